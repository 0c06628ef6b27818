//! How a session begins: with a new game, here or over the network.

use super::computer::Computer;
use super::fleet_draft::FleetDraft;
use super::opponent::Opponent;
use super::{COMPUTER_SEAT, Phase, Session, Sitting};
use crate::base::error::Result;
use crate::base::simd::Simd;
use crate::game::settings::name_or;
use crate::game::two_player::TwoPlayerGame;
use crate::layouts::{Dealer, Habit, Placer};
use crate::play::network::remote::Remote;
use crate::play::network::wire::Link;
use crate::rules::Berth;
use crate::system::entropy::fresh_seed;

/// Habits change, so older fleets are forgotten.
const FLEETS_REMEMBERED: usize = 20;

impl Sitting {
    fn computers_layout(&self, seed: u64, simd: Simd) -> Result<Vec<Berth>> {
        let rules = &self.settings.rules;
        let deal = |placer: &Placer| {
            // The seed cannot shuffle a list of layouts, so it picks from the list.
            let game = placer.listed().map_or(1, |count| 1 + seed % count);
            Ok(Dealer::new(rules, placer, simd)?.layout(seed, game))
        };
        let own_habit =
            || self.opponent.as_ref().map_or(Habit::UNIFORM, |own| own.own_habit(rules));
        match &self.placer {
            Some(placer) => deal(placer),
            None if own_habit().is_uniform() => deal(&Placer::Uniform),
            // A crowded fleet can be drawn only uniformly.
            None => deal(&own_habit().into()).or_else(|_| deal(&Placer::Uniform)),
        }
    }
}

impl Session {
    pub fn new(sitting: &Sitting, seed: u64) -> Result<Session> {
        let rules = &sitting.settings.rules;
        rules.check_two_players()?;
        let simd = Simd::chosen()?;
        let layout = sitting.computers_layout(seed, simd)?;
        let Some(strategy) = &sitting.opponent else {
            let names = ["Player 1", "Player 2"].map(String::from);
            let game = TwoPlayerGame::new(&sitting.settings, names);
            return Session::with_game(sitting, game, Opponent::Person, seed);
        };
        let names = [sitting.name.clone(), name_or(strategy.name(), "")];
        let mut game = TwoPlayerGame::new(&sitting.settings, names);
        game.set_fleet(COMPUTER_SEAT, &layout);
        let computer = Computer::new(strategy, sitting, seed, simd);
        Session::with_game(sitting, game, Opponent::Computer(computer), seed)
    }

    /// The next game of the sitting. Only a fleet that was shown at the end of its game is remembered.
    pub(super) fn next_game(&self) -> Result<Session> {
        let mut sitting = self.sitting.clone();
        if let (Opponent::Computer(_), Phase::Over, Some(fleet)) =
            (&self.opponent, self.phase(), &self.own().fleet)
        {
            sitting.seen_fleets.push(fleet.layout().to_vec());
            sitting
                .seen_fleets
                .drain(..sitting.seen_fleets.len().saturating_sub(FLEETS_REMEMBERED));
        }
        Session::new(&sitting, fresh_seed())
    }

    /// A game against `name`, who sits at `seat` on the other end of `link`.
    pub fn remote(
        sitting: &Sitting,
        seed: u64,
        link: Link,
        name: String,
        seat: usize,
    ) -> Result<Session> {
        let mut names = [sitting.name.clone(), sitting.name.clone()];
        names[seat] = if name == sitting.name { format!("{name} (other)") } else { name };
        let game = TwoPlayerGame::new(&sitting.settings, names);
        Session::with_game(sitting, game, Opponent::Remote(Remote::new(seat), link), seed)
    }

    pub(super) fn with_game(
        sitting: &Sitting,
        game: TwoPlayerGame,
        opponent: Opponent,
        seed: u64,
    ) -> Result<Session> {
        let seat = match &opponent {
            Opponent::Remote(remote, _) => 1 - remote.seat,
            Opponent::Computer(_) | Opponent::Person => 0,
        };
        Ok(Session {
            draft: FleetDraft::new(&game.settings, seed),
            game,
            seat,
            called: Vec::new(),
            news: Vec::new(),
            sitting: sitting.clone(),
            is_named: !matches!(opponent, Opponent::Person),
            opponent,
            seed,
            simd: Simd::chosen()?,
            saved_after: None,
            was_warned: false,
            is_handing_over: false,
            wants_hint: false,
            hint: None,
            benchmark: None,
        })
    }
}
