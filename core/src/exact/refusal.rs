//! The part of a position that is proved impossible.

use super::effort::Effort;
use super::habit_odds::HabitTables;
use super::odds::{Odds, OddsSource, OddsTables};
use crate::base::error::{Error, Result, failure};
use crate::base::message::{Message, message};
use crate::base::simd::Simd;
use crate::base::text::{counted, joined};
use crate::game::answer::Answer;
use crate::game::facts::Facts;
use crate::game::history::History;
use crate::layouts::{Habit, does_not_fit, habit_does_not_fit};
use crate::rules::cell::Cell;
use crate::rules::grid::Grid;

pub(super) fn no_answer() -> Error {
    failure!(
        "there is no answer: counting is out of reach, and sampling found no layout \
         that agrees with the position. It may be impossible, so check its shots and \
         clues"
    )
}

/// The error for a history that has no layout under `habit`. Where only the habit is to blame, the
/// `remedy` follows.
pub(super) fn impossibility(history: &History, habit: &Habit, remedy: Message) -> Error {
    let found = || -> Result<Error> {
        let (rules, simd) = (history.rules(), Simd::chosen()?);
        let mut uniform = OddsTables::new(rules, simd).counter();
        if *habit == Habit::UNIFORM || rules_out(&mut *uniform, &history.facts(), history.shots()) {
            return Ok(against_the_rules(history, &mut *uniform));
        }
        let mut counter = HabitTables::new(rules, habit, simd, Effort::THOROUGH)?.counter();
        let Some(fault) = Fault::of(history, &mut counter) else {
            return Ok(habit_does_not_fit(rules, habit));
        };
        let what = fault.statement(history);
        Ok(fault.error(message!["{what} under the habit {habit}", remedy]))
    };
    found().unwrap_or_else(|error| error)
}

fn against_the_rules(history: &History, counter: &mut dyn OddsSource) -> Error {
    let Some(fault) = Fault::of(history, counter) else { return does_not_fit(history.rules(), "") };
    let cause = match &fault {
        Fault::Drawing => format!(": {}", fault_of_drawing(history, counter)),
        Fault::Shot(shot) => format!(": {}", history.why_impossible(shot - 1)),
        Fault::Clues(_) if history.unshot() == history.rules().water() => String::new(),
        Fault::Clues(_) => " after the shots".into(),
    };
    fault.error(format!("{}{cause} ({})", fault.statement(history), history.rules_text()).into())
}

enum Fault {
    Drawing,
    /// Its number.
    Shot(usize),
    /// Some that cannot all hold.
    Clues(Vec<String>),
}

impl Fault {
    /// The first part of an impossible history that no layout explains. `None` if there is no
    /// layout at all.
    fn of(history: &History, counter: &mut dyn OddsSource) -> Option<Fault> {
        let (facts, shots) = (history.facts(), history.shots());
        let without_clues = Facts { clues: Vec::new(), ..facts.clone() };
        if !facts.is_empty() && rules_out(counter, &Facts::default(), &[]) {
            return None;
        }
        let drawing = Facts { went_on: false, ..without_clues.clone() };
        let is_only_a_drawing = shots.is_empty() && facts.clues.is_empty();
        if !drawing.is_empty() && (is_only_a_drawing || rules_out(counter, &drawing, &[])) {
            return Some(Fault::Drawing);
        }
        if facts.clues.is_empty() || rules_out(counter, &without_clues, shots) {
            counter.assume(&without_clues);
            let shot = counter.first_impossible(shots).max(usize::from(!drawing.is_empty()));
            return (shot > 0).then_some(Fault::Shot(shot));
        }
        let needed = fewest(facts.clues.clone(), |clues| {
            rules_out(counter, &Facts { clues: clues.to_vec(), ..facts.clone() }, shots)
        });
        Some(Fault::Clues(needed.iter().map(|clue| format!("'{clue}'")).collect()))
    }

    fn statement(&self, history: &History) -> String {
        match self {
            Fault::Drawing => "the drawing is impossible".into(),
            Fault::Shot(shot) => {
                let (cell, answer) = history.shots()[shot - 1];
                format!("shot {shot} ({cell} {answer}) is impossible")
            }
            Fault::Clues(clues) => match &clues[..] {
                [clue] => format!("the clue {clue} is impossible"),
                _ => format!("the clues {} are impossible together", joined(clues, ", ")),
            },
        }
    }

    fn error(&self, message: Message) -> Error {
        let shot = if let &Fault::Shot(shot) = self { shot } else { 0 };
        Error::Impossible { shot, message }
    }
}

/// Whether a quick count proves that no layout explains all this.
fn rules_out(counter: &mut dyn OddsSource, facts: &Facts, shots: &[(Cell, Answer)]) -> bool {
    counter.assume(facts);
    counter.odds(shots, Effort::QUICK.without_sampling()) == Odds::Impossible
}

/// Some of the `parts` that are still impossible together, by the deletion filter of Chinneck and
/// Dravnieks: each goes if the rest are proved impossible without it.
fn fewest<T: Clone>(mut parts: Vec<T>, mut are_impossible: impl FnMut(&[T]) -> bool) -> Vec<T> {
    for index in (0..parts.len()).rev() {
        let rest = [&parts[..index], &parts[index + 1..]].concat();
        if are_impossible(&rest) {
            parts = rest;
        }
    }
    parts
}

fn fault_of_drawing(history: &History, counter: &mut dyn OddsSource) -> String {
    let facts = Facts { clues: Vec::new(), went_on: false, ..history.facts() };
    let (hits, fleet) = (facts.drawing.hits, history.rules().fleet());
    if hits.len() > fleet.area() {
        let (hits, cells) = (counted(hits.len(), "hit"), counted(fleet.area(), "cell"));
        return format!("it has {hits}, and the whole fleet has only {cells}");
    }
    let needed = Grid::from_iter(fewest(hits.iter().collect(), |cells| {
        let excused = hits - cells.iter().copied().collect();
        rules_out(counter, &Facts { excused, ..facts.clone() }, &[])
    }));
    let cause = match needed.len() {
        0 => "it leaves no room for the whole fleet".into(),
        1 if (needed & facts.drawing.wrecks).is_empty() => {
            format!("no layout explains the X at {needed}")
        }
        1 => format!("no layout explains the # at {needed}"),
        _ => format!("no layout explains all the hits at {needed}"),
    };
    counter.assume(&Facts { counts_wrecks: true, ..facts });
    match counter.odds(&[], Effort::QUICK) {
        Odds::Impossible | Odds::Unknown => cause,
        _ if history.facts().counts_wrecks => cause,
        _ => {
            cause
                + ". Mark every cell of a sunk ship with #, or add the clue 'sunk >= 0' if you do not know"
        }
    }
}
