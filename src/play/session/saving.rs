//! Saves a session's game, and takes a saved one up again.

use super::computer::Computer;
use super::opponent::Opponent;
use super::{Session, Sitting};
use crate::base::error::{Result, bad_input, refuse};
use crate::base::simd::Simd;
use crate::base::text::{excerpt, quoted};
use crate::bots::strategy_text::parse_named;
use crate::game::two_player::PlayerState;
use crate::play::saved_game::{self, HUMAN, SavedGame, saved_name};
use crate::strategies::strategy::Strategy;
use std::path::{Path, PathBuf};

impl Session {
    pub fn load(sitting: &Sitting, path: &Path) -> Result<Session> {
        let SavedGame { game, seed, opponent, plan } = saved_game::read(path)?;
        let has_same_rules = game.settings.rules == sitting.settings.rules;
        let sitting = Sitting {
            settings: game.settings.clone(),
            opponent: saved_opponent(sitting, &opponent)?,
            placer: sitting.placer.clone().filter(|_| has_same_rules),
            seen_fleets: if has_same_rules { sitting.seen_fleets.clone() } else { Vec::new() },
            save_path: path.into(),
            ..sitting.clone()
        };
        let opponent = match (&sitting.opponent, &game.sides[0].fleet) {
            (Some(strategy), Some(fleet)) => {
                let mut computer = Computer::new(strategy, &sitting, seed, Simd::chosen()?);
                computer.attack(fleet.layout(), plan);
                Opponent::Computer(computer)
            }
            _ => Opponent::Person,
        };
        let mut session = Session::with_game(&sitting, game, opponent, seed)?;
        session.news.push(format!("Loaded {}.", shortened(path)));
        session.is_named = true;
        session.mark_saved();
        if sitting.opponent.is_none()
            && let Some(shooter) = session.game.shooter()
        {
            session.seat = shooter;
            session.is_handing_over = true;
        }
        Ok(session)
    }

    /// Loads a game in place of this one.
    pub(super) fn reload(&mut self, named: Option<PathBuf>) -> Result<()> {
        let path = named.unwrap_or(self.sitting.save_path.clone());
        // A pipe or a device could keep the game waiting for ever.
        if path.exists() && !path.is_file() {
            refuse!("cannot load {}: it is not a file", shortened(&path));
        }
        *self = Session::load(&self.sitting, &path)?;
        Ok(())
    }

    pub(super) fn save(&mut self, named: Option<PathBuf>) -> Result<()> {
        if self.game.sides.iter().any(|side| side.fleet.is_none()) {
            refuse!("a game can be saved once both fleets are placed");
        }
        let is_unasked = named.is_none() && self.saved_after.is_none();
        let path = named.unwrap_or(self.sitting.save_path.clone());
        let would_replace = is_unasked && path.is_file() && saved_game::read(&path).is_ok();
        if would_replace && !self.was_warned {
            self.was_warned = true;
            refuse!(
                "{} holds another game; save again to replace it, or type save FILE",
                path.display()
            );
        }
        let plan = match &self.opponent {
            Opponent::Computer(computer) => computer.plan.as_slice(),
            Opponent::Person | Opponent::Remote(..) => &[],
        };
        saved_game::write(&path, &self.game, self.seed, self.sitting.opponent.as_ref(), plan)?;
        self.news.push(format!("Saved {}.", shortened(&path)));
        self.sitting.save_path = path;
        self.mark_saved();
        Ok(())
    }

    /// Whether nothing has happened since a save or a load.
    pub fn is_saved(&self) -> bool {
        self.saved_after == Some(self.shots_fired())
    }

    fn mark_saved(&mut self) {
        self.saved_after = Some(self.shots_fired());
    }

    fn shots_fired(&self) -> [usize; 2] {
        self.game.sides.each_ref().map(PlayerState::shots_fired)
    }
}

/// The strategy that a saved game calls `name`, or `None` for a person.
fn saved_opponent(sitting: &Sitting, name: &str) -> Result<Option<Strategy>> {
    if name == HUMAN {
        return Ok(None);
    }
    if let Some(chosen) = &sitting.opponent
        && saved_name(chosen) == name
    {
        return Ok(Some(chosen.clone()));
    }
    let strategy = parse_named(name, |text| {
        match sitting.own_strategies.iter().find(|own| own.name() == text) {
            Some(own) => Ok(own.clone()),
            None => text.parse(),
        }
    });
    let strategy = strategy.map_err(|cause| {
        bad_input!("{cause}\nIf the game is against a bot of that name, give it with `opponent`")
    })?;
    if strategy.is_bot() {
        refuse!(
            "the game is against {}, and a file may not start a program; name it with `opponent`",
            quoted(name)
        );
    }
    Ok(Some(strategy))
}

fn shortened(path: &Path) -> String {
    excerpt(&path.to_string_lossy(), 60)
}
