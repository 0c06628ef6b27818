//! What is said on standard error about games and bots.

use super::terminal::note;
use crate::base::text::{counted, grouped};

pub(super) fn speed(games: u64, seconds: f64, threads: usize) -> String {
    let (rate, threads) = (grouped((games as f64 / seconds).round()), counted(threads, "thread"));
    format!("Played {} in {seconds:.2} s on {threads}: {rate} a second.", counted(games, "game"))
}

pub(super) fn forfeit_hint(forfeits: u64) {
    if forfeits > 0 {
        note(&format!(
            "warning: {}; `battlesim bot check COMMAND` explains a bot's faults.",
            counted(forfeits, "forfeit")
        ));
    }
}

/// Passes on a line of a bot's standard error.
pub(super) fn bot_stderr(line: &str) {
    note(&format!("bot: {line}"));
}
