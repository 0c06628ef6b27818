//! Placing a fleet.

use crate::Result;
use crate::sea::{Frame, Sea};
use crate::settings::RulesForm;
use crate::ship::{self, Ship};
use battlesim::{Berth, Error, Fleet, Game, Grid, Habit, Placer, Rules, View};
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

/// What a ship runs into, where the rules forbid it to lie.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Clash {
    Land,
    Ship,
}

/// Asks the referee about each ship alone, and about each pair on open water.
pub fn clashes(draft: &Draft) -> Result<Vec<Option<Clash>>> {
    let rules = draft.rules.rules()?;
    let open_water = rules.clone().with_land(Grid::new())?;
    let layout = ship::layout(&draft.ships)?;
    let mut clashes = vec![None; layout.len()];
    for second in 0..layout.len() {
        if !may_lie(&rules, &[layout[second]])? {
            clashes[second] = Some(Clash::Land);
        }
        for first in 0..second {
            if !may_lie(&open_water, &[layout[first], layout[second]])? {
                clashes[first].get_or_insert(Clash::Ship);
                clashes[second].get_or_insert(Clash::Ship);
            }
        }
    }
    Ok(clashes)
}

fn may_lie(rules: &Rules, ships: &[Berth]) -> Result<bool> {
    let shapes: Vec<_> = ships.iter().map(|berth| berth.shape()).collect();
    let rules = rules.clone().with_fleet(Fleet::from_shapes(&shapes)?)?;
    Ok(Game::new(&rules, ships).is_ok())
}
