//! How fleets are hidden, and how to seek them.

use crate::Result;
use battlesim::{Analysis, Error, Habit, History, Strategy, analyze, analyze_expecting};
use serde::Serialize;
use std::cell::RefCell;

pub const HABITS: [&str; 4] = [UNIFORM, "people", "apart", "edge"];
pub const UNIFORM: &str = "uniform";
/// In place of a habit: the seeker is to find that out.
const INFER: &str = "infer";

thread_local! {
    /// The seeker last asked for, with what it expects. It keeps its tables.
    static LAST_SEEKER: RefCell<Option<(String, Strategy)>> = const { RefCell::new(None) };
}

/// The library would take any other word for the path of a file.
fn named(name: &str) -> Result<Habit> {
    if !HABITS.contains(&name) {
        return Err(Error::Input(format!("no habit is called '{name}'").into()));
    }
    name.parse()
}

/// What rules a habit out.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Conflict {
    Answers,
    Rules,
}

/// A habit is only a guess, so where it is ruled out, the fleet is taken to be hidden uniformly.
pub fn analyze_for(history: &History, expect: &str) -> Result<(Analysis, Option<Conflict>)> {
    let habit = if expect == INFER { Habit::unknown(history.rules())? } else { named(expect)? };
    let conflict = match analyze_expecting(history, &habit) {
        Ok(analysis) => return Ok((analysis.narrowed_to_the_habit(), None)),
        Err(error) if habit == Habit::UNIFORM => return Err(error),
        // Sampling fails where it finds no layout.
        Err(Error::Impossible { .. } | Error::Failed(_)) => Conflict::Answers,
        Err(_) => Conflict::Rules,
    };
    Ok((analyze(history)?, Some(conflict)))
}

pub fn best_strategy(expect: &str) -> Result<Strategy> {
    let strategy = match LAST_SEEKER.take() {
        Some((expected, strategy)) if expected == expect => strategy,
        _ if expect == INFER => "adaptive".parse()?,
        _ => Strategy::expecting("lookahead", &named(expect)?)?,
    };
    LAST_SEEKER.set(Some((expect.into(), strategy.clone())));
    Ok(strategy)
}
