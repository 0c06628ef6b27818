//! How fleets are hidden, and how to seek them.

use crate::Result;
use battlesim::{Analysis, Error, Habit, History, Strategy, analyze, analyze_expecting};
use std::cell::RefCell;

pub const HABITS: [&str; 4] = ["uniform", "people", "apart", "edge"];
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

pub fn analyze_for(history: &History, expect: &str) -> Result<Analysis> {
    if expect == INFER { analyze(history) } else { analyze_expecting(history, &named(expect)?) }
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
