//! Placing a fleet.

use crate::Result;
use crate::sea::{self, Frame, Sea, Ship};
use crate::settings::RulesForm;
use battlesim::{Berth, Error, Fleet, Game, Habit, Placer, Rules, View};
use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
pub struct Deal {
    rules: RulesForm,
    seed: u64,
    /// Hide the fleet as well as the library knows how.
    safest: bool,
}

#[derive(Serialize)]
pub struct Dealt {
    sea: Sea,
    ships: Vec<Ship>,
}

pub fn deal(input: &Deal) -> Result<Dealt> {
    let rules = input.rules.rules()?;
    let frame = Frame::new(&rules, input.rules.has_rows_lettered()?);
    let habit = if input.safest { Habit::safest(&rules) } else { Habit::UNIFORM };
    let ships = frame.ships(&draw(&rules, habit, input.seed)?);
    Ok(Dealt { sea: Sea::of_view(frame, &View::new(&rules), &[]), ships })
}

/// A fleet that is too crowded for `habit` is drawn uniformly, or else placed ship by ship.
pub fn draw(rules: &Rules, habit: Habit, seed: u64) -> Result<Vec<Berth>> {
    let mut game = Game::numbered(rules, &habit.into(), seed, 1);
    for placer in [Placer::Uniform, Placer::Sequential] {
        if let Err(Error::OutOfReach(_)) = game {
            game = Game::numbered(rules, &placer, seed, 1);
        }
    }
    Ok(game?.layout().to_vec())
}

#[derive(Deserialize)]
pub struct Draft {
    rules: RulesForm,
    ships: Vec<Ship>,
}

/// For each ship, whether it lies where the rules forbid beside some other.
pub fn clashes(draft: &Draft) -> Result<Vec<bool>> {
    let rules = draft.rules.rules()?;
    let layout = sea::layout(&draft.ships)?;
    let mut clashes = vec![false; layout.len()];
    for second in 0..layout.len() {
        for first in 0..second {
            let pair = [layout[first], layout[second]];
            let fleet = Fleet::from_lengths(&pair.map(Berth::length))?;
            if Game::new(&rules.clone().with_fleet(fleet)?, &pair).is_err() {
                clashes[first] = true;
                clashes[second] = true;
            }
        }
    }
    Ok(clashes)
}
