//! How a session begins: with a new game, here or over the network.

use super::fleet_draft::FleetDraft;
use super::opponent::Opponent;
use super::options::SessionOptions;
use super::planner::Planner;
use super::{Phase, Session};
use crate::base::error::Result;
use crate::base::simd::Simd;
use crate::game::settings::name_or;
use crate::play::matches::{COMPUTER_SIDE, Match};
use crate::play::network::remote::Remote;
use crate::play::network::wire::Link;
use crate::system::entropy::fresh_seed;

impl Session {
    pub fn new(options: &SessionOptions, seed: u64) -> Result<Session> {
        options.settings.rules.check_two_players()?;
        // Two people need no layout, but this refuses a fleet that does not fit.
        let layout = options.computer_layout(seed, Simd::chosen()?)?;
        let names = match &options.opponent {
            Some(strategy) => [options.name.clone(), name_or(strategy.name(), "")],
            None => ["Player 1", "Player 2"].map(String::from),
        };
        let mut game = Match::unplaced(&options.settings, names, options.opponent.clone(), seed);
        if options.opponent.is_some() {
            game.state.set_fleet(COMPUTER_SIDE, &layout);
        }
        Session::local(options, game)
    }

    /// Another game with the same options. Only a fleet that was shown at the end is remembered.
    pub(super) fn next_game(&self) -> Result<Session> {
        let mut options = self.options.clone();
        if self.game.opponent().is_some()
            && self.phase() == Phase::Over
            && let Some(fleet) = &self.player().fleet
        {
            options.remember_fleet(fleet.layout());
        }
        Session::new(&options, fresh_seed())
    }

    /// A game against `name`, who sits at `seat` on the other end of `link`.
    pub fn remote(
        options: &SessionOptions,
        seed: u64,
        link: Link,
        name: String,
        seat: usize,
    ) -> Result<Session> {
        let remote = Remote::new(seat, rand::random());
        let names = remote.names(&options.name, &name);
        let game = Match::unplaced(&options.settings, names, None, seed);
        let opponent = Opponent::Remote(remote, link);
        Ok(Session { opponent, seat: 1 - seat, is_named: true, ..Session::local(options, game)? })
    }

    /// A session for `game`, against its strategy or a second person at this keyboard.
    pub(super) fn local(options: &SessionOptions, game: Match) -> Result<Session> {
        let simd = Simd::chosen()?;
        let opponent = game.opponent().map_or(Opponent::Person, |strategy| {
            Opponent::Computer(Planner::new(
                options.with_seen_fleets(strategy, game.seed),
                &game,
                simd,
            ))
        });
        Ok(Session {
            draft: FleetDraft::new(&game.state.settings, game.seed),
            game,
            seat: 0,
            called: Vec::new(),
            messages: Vec::new(),
            options: options.clone(),
            is_named: !matches!(opponent, Opponent::Person),
            opponent,
            simd,
            saved_after: None,
            is_handing_over: false,
            wants_hint: false,
            hint: None,
            benchmark: None,
        })
    }
}
