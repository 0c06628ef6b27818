//! Going on from a results file.

use crate::base::error::{Error, Result};
use crate::base::game_numbers::MAX_GAMES;
use crate::base::text::grouped;
use crate::runner::results::Results;
use crate::runner::results::setup::Shard;
use crate::system::output::Output;
use std::path::Path;

/// Gives `results`, which have no games yet, those of the file.
pub(super) fn load(output: &Output, results: &mut Results) -> Result<()> {
    if !output.has_content() {
        return Ok(());
    }
    take_over(Results::load(output.name())?, results, output.name())
}

/// Gives `results`, which have no games yet, those that were `saved` at `path`.
pub(crate) fn take_over(saved: Results, results: &mut Results, path: &Path) -> Result<()> {
    let name = path.display();
    let differs = |(setting, theirs, ours)| {
        Error::Mismatch(format!(
            "cannot resume {name}: it has {setting} {theirs}, and this run has {ours}"
        ))
    };
    if let Some(difference) = saved.first_difference(results) {
        return Err(differs(difference));
    }
    if saved.shard != results.shard {
        return Err(differs(("shard", saved.shard.to_string(), results.shard.to_string())));
    }
    // A run with a goal and no cap plans the most games that there can be.
    let fewest = if saved.planned == MAX_GAMES { saved.tally.games } else { saved.planned };
    if results.planned != saved.planned && (results.planned < fewest || saved.shard != Shard::WHOLE)
    {
        let error = differs(("`games`", grouped(saved.planned), grouped(results.planned)));
        return Err(Error::Mismatch(format!(
            "{error}; only a run without shards can change, and only to more games"
        )));
    }
    // Without new games, it is still the run that ended because of what it saw.
    if saved.was_stopped() && results.planned == saved.planned {
        results.strategies = saved.strategies;
    }
    results.tally = saved.tally;
    Ok(())
}
