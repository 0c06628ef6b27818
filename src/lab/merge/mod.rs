//! Joins the files of a run's shards.

mod games;

use super::results::setup::Shard;
use super::results::summary::Summary;
use super::results::tally::Tally;
use super::results::{Results, file};
use super::run::Files;
use crate::base::error::{Result, refuse};
use crate::base::text::{counted, grouped, joined};
use crate::io::output::resolved;
use crate::io::reader::Reader;
use std::path::PathBuf;

pub(crate) enum Merged {
    Results(Box<Results>),
    /// Only per-game files were given.
    Games(Vec<Summary>),
}

/// With only per-game files, those are joined into whichever of `to` is named.
pub(crate) fn merge(paths: &[PathBuf], to: &Files) -> Result<Merged> {
    let outputs: Vec<_> =
        [&to.results, &to.per_game].into_iter().flatten().map(|path| resolved(path)).collect();
    let (mut shards, mut parts) = (Vec::new(), Vec::new());
    for path in paths {
        if outputs.contains(&resolved(path)) {
            refuse!("{} is both a part and the output; name another output", path.display());
        }
        let reader = Reader::open(path, &["shots"])?;
        let file = reader.file().to_owned();
        if !file::is_results(&reader)? {
            parts.push(games::Part::peek(reader, path)?);
            continue;
        }
        for run in file::read(reader)? {
            shards.push((run.whole(&file)?, file.clone()));
        }
    }
    let [output, per_game] = to.claim()?;
    if shards.is_empty() {
        if output.is_some() && per_game.is_some() {
            refuse!(
                "per-game files alone make no results file; give the shards' results files too"
            );
        }
        return games::join(parts, per_game.or(output).as_ref(), None)
            .map(|joined| Merged::Games(joined.summaries()));
    }
    let mut results = join_results(shards)?;
    if parts.is_empty() != per_game.is_none() {
        refuse!("to join per-game files beside results files, give both them and --per-game FILE");
    }
    if !parts.is_empty() {
        results.tally = games::join(parts, per_game.as_ref(), Some(&results))?.tally;
    }
    output.map_or(Ok(()), |output| output.replace(&file::to_csv(&results)))?;
    Ok(Merged::Results(Box::new(results)))
}

/// The first few of some faults.
fn listed(faults: &[String]) -> String {
    const MOST: usize = 20;
    let more =
        faults.len().checked_sub(MOST + 1).map(|more| format!("and {} more", grouped(more + 1)));
    joined(faults.iter().take(MOST).cloned().chain(more), "\n  ")
}

fn join_results(mut shards: Vec<(Results, String)>) -> Result<Results> {
    shards.sort_by_key(|(results, _)| results.shard.index);
    check_settings(&shards)?;
    let (mut faults, mut next, count) = (Vec::new(), 1, shards[0].0.shard.count);
    let missing = |first: u64, end: u64| match end.saturating_sub(first) {
        0 => None,
        1 => Some(format!("shard {first} of {count} is missing")),
        _ => Some(format!("shards {first} to {} of {count} are missing", end - 1)),
    };
    for same in shards.chunk_by(|a, b| a.0.shard == b.0.shard) {
        let (results @ Results { shard: Shard { index, .. }, .. }, file) = &same[0];
        faults.extend(missing(next, *index));
        next = index + 1;
        if same.len() > 1 {
            faults.push(format!(
                "shard {index} is repeated: {}",
                joined(same.iter().map(|(_, file)| file), ", ")
            ));
        } else if !results.is_finished() {
            let (played, due) = (grouped(results.tally.games), counted(results.due(), "game"));
            faults.push(format!("shard {index} is unfinished: {file} has {played} of {due}; run it again with --resume"));
        }
    }
    faults.extend(missing(next, count + 1));
    if !faults.is_empty() {
        refuse!("cannot merge:\n  {}", listed(&faults));
    }
    let mut whole = Results {
        shard: Shard::WHOLE,
        tally: Tally::empty(shards[0].0.entrants.len()),
        ..shards[0].0.clone()
    };
    for (shard, _) in &shards {
        whole.tally.merge(&shard.tally);
        // A shard of version 0.1 does not say what its games are, but another may.
        for (own, told) in whole.entrants.iter_mut().zip(&shard.entrants) {
            if own.basis == whole.setup.presumed_basis() {
                own.basis = told.basis;
            }
        }
    }
    Ok(whole)
}

fn check_settings(shards: &[(Results, String)]) -> Result<()> {
    let difference = |own: &Results, other: &Results| {
        let sizes = [
            ("--games", own.planned, other.planned),
            ("a number of shards of", own.shard.count, other.shard.count),
        ];
        let size = || {
            sizes
                .into_iter()
                .find(|(_, a, b)| a != b)
                .map(|(name, a, b)| (name, grouped(a), grouped(b)))
        };
        own.first_difference(other).or_else(size)
    };
    // Boyer and Moore's vote, so that it is the odd ones out that are named.
    let (mut usual, mut lead) = (&shards[0], 0);
    for shard in shards {
        usual = if lead == 0 { shard } else { usual };
        lead += if difference(&shard.0, &usual.0).is_none() { 1 } else { -1 };
    }
    let fault = |(results, file): &(Results, String)| {
        difference(results, &usual.0).map(|(name, own, other)| {
            format!("{file} has {name} {own}, and {} has {other}", usual.1)
        })
    };
    let faults: Vec<_> = shards.iter().filter_map(fault).collect();
    if !faults.is_empty() {
        refuse!("cannot merge mixed settings:\n  {}", listed(&faults));
    }
    Ok(())
}
