//! What a shot at each cell promises, for one position after another of a game. Each gets the effort
//! of a strategy's shot, where an analysis would take seconds under crowded rules.

use super::draws::DrawTables;
use super::effort::Effort;
use super::habit_odds::HabitCounter;
use super::odds::{Odds, OddsSource};
use super::refusal::no_answer;
use super::shot_outlook;
use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::game::history::History;

#[derive(Clone, Copy, Default)]
pub(crate) struct ShotOdds {
    pub chance: f64,
    pub bits: f64,
    /// Whether it is proved that no ship lies there.
    pub is_empty: bool,
}

pub(crate) struct ShotOddsCounter {
    counter: HabitCounter,
    control: Control,
}

impl ShotOddsCounter {
    pub fn new(draws: &DrawTables, control: &Control) -> ShotOddsCounter {
        ShotOddsCounter { counter: draws.habit_tables.clone().counter(), control: control.clone() }
    }

    /// For each cell in reading order, in a position that is possible. `draws` is the one that it was made with.
    pub fn of(&mut self, history: &History, draws: &DrawTables) -> Result<Vec<ShotOdds>> {
        match self.within(Effort::QUICK, history, draws) {
            Err(Error::Failed(_)) => self.within(Effort::THOROUGH, history, draws),
            found => found,
        }
    }

    fn within(
        &mut self,
        effort: Effort,
        history: &History,
        draws: &DrawTables,
    ) -> Result<Vec<ShotOdds>> {
        let board = history.rules().board();
        self.counter.assume(&history.facts());
        let effort = Effort { by_berth: true, tries_graph: true, ..effort };
        let odds = self.counter.odds_under(history.shots(), effort, &self.control)?;
        let by_berth = match odds {
            Odds::Impossible | Odds::Unknown => return Err(no_answer()),
            _ if draws.is_sequential => {
                draws.survey_berths(history, effort, &self.control.stop)?.chances()
            }
            _ => odds.by_berth(),
        };
        let mut chances = vec![0.0; board.area()];
        for &(berth, chance) in &by_berth {
            berth.iter().for_each(|cell| chances[board.index(cell)] += chance);
        }
        let outlooks = shot_outlook::of_every_cell(history, &by_berth, |index| chances[index]);
        let is_counted = !matches!(odds, Odds::Sampled(_));
        let of_cell = |index: usize| ShotOdds {
            chance: chances[index].min(1.0),
            bits: outlooks[index].bits,
            is_empty: is_counted && odds.chance(index) == Some((0.0, 0.0)),
        };
        Ok((0..board.area()).map(of_cell).collect())
    }
}
