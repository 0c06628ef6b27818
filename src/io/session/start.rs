//! How a session begins: with a new game, here or over the network.

use super::computer::Computer;
use super::fleet_draft::FleetDraft;
use super::opponent::Opponent;
use super::{COMPUTER_SEAT, Session, Sitting};
use crate::base::error::Result;
use crate::base::simd::Simd;
use crate::game::settings::name_or;
use crate::game::two_player::TwoPlayerGame;
use crate::io::network::remote::Remote;
use crate::io::network::wire::Link;
use crate::layouts::Dealer;

impl Session {
    pub fn new(sitting: &Sitting, seed: u64) -> Result<Session> {
        let rules = &sitting.settings.rules;
        rules.check_two_players()?;
        let simd = Simd::chosen()?;
        // The seed cannot shuffle a list of layouts, so it picks from the list.
        let game_number = sitting.placer.listed().map_or(1, |count| 1 + seed % count);
        let layout = Dealer::new(rules, &sitting.placer, simd)?.layout(seed, game_number);
        let Some(strategy) = &sitting.opponent else {
            let names = ["Player 1", "Player 2"].map(String::from);
            let game = TwoPlayerGame::new(&sitting.settings, names);
            return Session::with_game(sitting, game, Opponent::Person, seed);
        };
        let names = [sitting.name.clone(), name_or(strategy.name(), "")];
        let mut game = TwoPlayerGame::new(&sitting.settings, names);
        game.set_fleet(COMPUTER_SEAT, &layout);
        let computer = Computer::new(strategy, rules, seed, simd);
        Session::with_game(sitting, game, Opponent::Computer(computer), seed)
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
