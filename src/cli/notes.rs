//! What is said on standard error about games, bots and files.

use super::terminal::note;
use super::wording::command;
use crate::base::error::Error;
use crate::base::text::{counted, grouped};
use crate::rules::Rules;
use crate::strategies::strategy::Strategy;
use std::collections::BTreeSet;
use std::path::Path;

pub(super) fn warn(message: &str) {
    note(&format!("warning: {message}"));
}

pub(super) fn speed(games: u64, seconds: f64, threads: usize) {
    let rate = grouped((games as f64 / seconds).round());
    let threads = counted(games.clamp(1, threads as u64), "thread");
    note(&format!(
        "Played {} in {seconds:.2} s on {threads}: {rate} a second.",
        counted(games, "game")
    ));
}

pub(super) fn forfeits(forfeits: u64) {
    if forfeits > 0 {
        let (forfeits, check) = (counted(forfeits, "forfeit"), command("bot check COMMAND"));
        warn(&format!("the results include {forfeits}. To see what a bot did wrong, run {check}."));
    }
}

/// Says which strategies play by what was not fitted under all of these `rules`.
pub(super) fn misfits<'a>(
    strategies: &[Strategy],
    rules: impl IntoIterator<Item = &'a Rules> + Clone,
) {
    for strategy in strategies {
        let lines = rules.clone().into_iter().filter_map(|rules| strategy.misfit(rules));
        BTreeSet::from_iter(lines).iter().for_each(|line| note(line));
    }
}

/// Says how things stand, if a search that saves only at its end was interrupted.
pub(super) fn nothing_saved(error: &Error) {
    if *error == Error::Cancelled {
        note(
            "The search was not finished, so nothing was saved or replaced. Run the command again to start over.",
        );
    }
}

/// A pipe or a device is not said to be saved, for nothing may have read it.
pub(super) fn saved(path: &Path) {
    if path.is_file() {
        note(&format!("Saved {}.", path.display()));
    }
}

/// Passes on a line of a bot's standard error.
pub(super) fn bot_stderr(line: &str) {
    note(&format!("bot: {line}"));
}
