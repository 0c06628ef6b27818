//! Joins the files of a run's shards.

mod games;

use super::sweep::results::{SweepResults, named_like};
use crate::base::error::{Error, Result, refuse};
use crate::base::message::Mention::Switch;
use crate::base::message::{Mention, Message, message};
use crate::base::text::{counted, grouped, joined};
use crate::experiments::contest::file::MARKS;
use crate::formats::options::TableOptions;
use crate::formats::reader::{Reader, TextFile};
use crate::runner::checkpoint::{Checkpoint, Work};
use crate::runner::files::Files;
use crate::runner::identity::{Change, Mismatch, StrategyId};
use crate::runner::results::per_game_file::check_was_written_with;
use crate::runner::results::setup::Shard;
use crate::runner::results::summary::Summary;
use crate::runner::results::{Results, add_notes, file};
use crate::system::output::{Output, Replace};
use std::path::PathBuf;

/// Joins the files of a run's shards: their results files, their per-game files, or both.
#[derive(Clone, Debug)]
#[must_use]
pub struct Merge {
    paths: Vec<PathBuf>,
    pub(crate) to: Files,
}

/// What a [`Merge`] made.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Merged {
    /// The whole run.
    Results(Box<Results>),
    /// The whole of a sweep.
    Sweep(SweepResults),
    /// Only per-game files were given, which cannot show that the last games are there.
    Games(Vec<Summary>),
}

impl Merged {
    /// As [`Results::notes`].
    pub fn notes(&self) -> &[String] {
        match self {
            Merged::Results(results) => results.notes(),
            Merged::Sweep(sweep) => sweep.notes(),
            Merged::Games(_) => &[],
        }
    }

    /// As [`Results::baseline`].
    ///
    /// # Errors
    ///
    /// As for that. Per-game files alone have no gaps, and are refused.
    pub fn baseline(self, name: &str) -> Result<Merged> {
        Ok(match self {
            Merged::Results(results) => Merged::Results(Box::new(results.baseline(name)?)),
            Merged::Sweep(sweep) => Merged::Sweep(sweep.baseline(name)?),
            Merged::Games(_) => {
                refuse!(
                    "gaps to a baseline cannot be taken from per-game files alone; give the results files too"
                )
            }
        })
    }

    /// As [`SweepResults::change`].
    ///
    /// # Errors
    ///
    /// As for that. Anything but a sweep is refused.
    pub fn change(self, key: &str) -> Result<Merged> {
        let Merged::Sweep(sweep) = self else {
            refuse!(
                "a change in a gap is measured between the settings of a sweep, and these results are of one run"
            )
        };
        sweep.change(key).map(Merged::Sweep)
    }

    /// As [`Results::within`].
    #[must_use]
    pub fn within(self, shots: u32) -> Merged {
        match self {
            Merged::Results(results) => Merged::Results(Box::new(results.within(shots))),
            Merged::Sweep(sweep) => Merged::Sweep(sweep.within(shots)),
            Merged::Games(summaries) => {
                let limited = |summary| Summary { within: Some(shots), ..summary };
                Merged::Games(summaries.into_iter().map(limited).collect())
            }
        }
    }
}

impl Merge {
    /// The files may come in any order.
    pub fn new(paths: impl IntoIterator<Item = impl Into<PathBuf>>) -> Merge {
        Merge { paths: paths.into_iter().map(Into::into).collect(), to: Files::default() }
    }

    /// Saves the joined results at `path`, or the joined games if there are only per-game files.
    pub fn output(mut self, path: impl Into<PathBuf>) -> Merge {
        self.to.output = Some(path.into());
        self
    }

    /// Saves the joined per-game files at `path`.
    pub fn per_game(mut self, path: impl Into<PathBuf>) -> Merge {
        self.to.per_game = Some(path.into());
        self
    }

    /// As [`Run::vouch`](crate::Run::vouch).
    pub fn vouch(mut self, name: &str) -> Merge {
        self.to.vouched.push(name.into());
        self
    }

    /// Replaces the outputs whatever they hold. Without this, only the same run is replaced.
    pub fn overwrite(mut self) -> Merge {
        self.to.overwrite = true;
        self
    }

    /// Joins the files.
    ///
    /// # Errors
    ///
    /// [`Error::Mismatch`] for results that are missing, repeated, unfinished or of other settings.
    /// [`Error::Input`] for a file that is damaged, or per-game files that do not join.
    /// [`Error::OutputInUse`], and [`Error::Failed`] if saving fails.
    pub fn join(&self) -> Result<Merged> {
        let Merge { paths, to } = self;
        to.check(&Vec::from_iter(paths.iter().map(PathBuf::as_path)))?;
        let (mut shards, mut parts) = (Vec::new(), Vec::new());
        let mut is_sweep = true;
        for path in paths {
            let text = TextFile::open(path)?;
            if text.find_header(&MARKS, &TableOptions::new()).is_some() {
                refuse!(
                    "{} holds a duel or a tournament, and only runs can be merged",
                    text.name()
                );
            }
            let reader = Reader::new(text, &["shots"])?;
            let file = reader.file().to_owned();
            is_sweep &= reader.optional("pairs")?.is_some();
            if !file::is_results(&reader)? {
                parts.push(games::PerGamePart::peek(reader, path)?);
                continue;
            }
            for run in file::read(reader)? {
                shards.push((run.whole(&file)?, file.clone()));
            }
        }
        if shards.is_empty() {
            if to.output.is_some() && to.per_game.is_some() {
                refuse!(
                    "a results file cannot be made from per-game files alone; give the shards' results files too"
                );
            }
            let path = to.per_game.as_ref().or(to.output.as_ref());
            let output = path.map(|path| Output::claim(path, to.replace())).transpose()?;
            let games = games::join(parts, output.as_ref(), None, &to.vouched)?;
            return Ok(Merged::Games(games.summaries()));
        }
        if is_sweep && to.per_game.is_none() {
            let sweep = join_sweep(shards, &to.vouched)?;
            save(Checkpoint::open(to, &sweep)?, &sweep)?;
            return Ok(Merged::Sweep(sweep));
        }
        let mut results = join_results(shards, &to.vouched)?;
        if parts.is_empty() != to.per_game.is_none() {
            refuse!([
                "to join both results files and per-game files, give both kinds of file, and name the joined per-game file with ",
                Mention::given("per_game", "FILE")
            ]);
        }
        let checkpoint = Checkpoint::open(to, &results)?;
        if let Some(path) = &to.per_game {
            let output = Output::claim(path, Replace::Anything)?;
            if output.has_content() && !to.overwrite {
                let replaced =
                    checkpoint.as_ref().and_then(|checkpoint| checkpoint.replaced.as_ref());
                check_was_written_with(&output, replaced.or(Some(&results)))?;
            }
            results.tally = games::join(parts, Some(&output), Some(&results), &to.vouched)?.tally;
        }
        save(checkpoint, &results)?;
        Ok(Merged::Results(Box::new(results)))
    }
}

impl Results {
    /// Joins the results of a run's shards, in any order. Unlike files, they keep their pairing and
    /// any scores.
    ///
    /// # Errors
    ///
    /// [`Error::Mismatch`] for shards that are missing, repeated, unfinished or of other settings.
    pub fn merge(shards: impl IntoIterator<Item = Results>) -> Result<Results> {
        let named =
            shards.into_iter().zip(1..).map(|(shard, number)| (shard, format!("part {number}")));
        join_results(named.collect(), &[])
    }
}

/// Joined work is finished, so a checkpoint that opened for it always takes it.
fn save<W: Work>(checkpoint: Option<Checkpoint<W>>, work: &W) -> Result<()> {
    checkpoint.map_or(Ok(()), |checkpoint| checkpoint.finish(work).map(drop))
}

/// Joins the shards of each setting.
fn join_sweep(shards: Vec<(Results, String)>, vouched: &[String]) -> Result<SweepResults> {
    let mut settings: Vec<Vec<(Results, String)>> = Vec::new();
    for shard in shards {
        match settings.iter_mut().find(|alike| alike[0].0.setup == shard.0.setup) {
            Some(alike) => alike.push(shard),
            None => settings.push(vec![shard]),
        }
    }
    let runs = settings.into_iter().map(|shards| join_results(named_alike(shards), vouched));
    Ok(SweepResults::of_runs(runs.collect::<Result<_>>()?))
}

/// The shards of one setting, all with the fullest names that any gives to its strategies.
fn named_alike(shards: Vec<(Results, String)>) -> Vec<(Results, String)> {
    let letters = |shard: &&Results| shard.ids().map(|id| id.name.len()).sum::<usize>();
    let fullest = shards.iter().map(|(shard, _)| shard).max_by_key(letters);
    let fullest = fullest.expect("a setting has a shard").clone();
    shards.into_iter().map(|(shard, file)| (named_like(&shard, &fullest), file)).collect()
}

/// An error with the first few of some faults below its `heading`.
fn mismatch(heading: &str, mut faults: Vec<Message>) -> Error {
    const MOST: usize = 20;
    if faults.len() > MOST {
        let more = grouped(faults.split_off(MOST).len());
        faults.push(message!["and {more} more"]);
    }
    Error::Mismatch(message!["{heading}:\n  ", Message::joined(faults, "\n  ")])
}

fn join_results(mut shards: Vec<(Results, String)>, vouched: &[String]) -> Result<Results> {
    if shards.is_empty() {
        return Err(Error::Mismatch("cannot merge: there is no shard".into()));
    }
    shards.sort_by_key(|(results, _)| results.shard.index);
    check_settings(&shards, vouched)?;
    check_completeness(&shards)?;
    let mut shards = shards.into_iter().map(|(results, _)| results);
    let mut whole = Results { shard: Shard::WHOLE, ..shards.next().expect("there is a shard") };
    for shard in shards {
        append(&mut whole, shard);
    }
    Ok(whole)
}

fn append(whole: &mut Results, later: Results) {
    let unchecked = whole.ids().chain(later.ids()).filter_map(StrategyId::unchecked_note);
    let notes = Vec::from_iter(unchecked.chain(later.notes.clone()));
    add_notes(&mut whole.notes, notes);
    whole.tally.merge(&later.tally);
    // A shard of version 0.1 does not say what its games are, but another may.
    for (joined, told) in whole.strategies.iter_mut().zip(&later.strategies) {
        if joined.basis == whole.setup.presumed_basis() {
            joined.basis = told.basis;
        }
        joined.id.identity = joined.id.identity.take().or(told.id.identity.clone());
    }
    match (&mut whole.sheets, later.sheets) {
        (Some(joined), Some(later)) => {
            for (joined, later) in joined.iter_mut().zip(later) {
                joined.append(&later);
            }
        }
        _ => whole.sheets = None,
    }
}

/// The shards are in order.
fn check_completeness(shards: &[(Results, String)]) -> Result<()> {
    let count = shards[0].0.shard.count;
    let mut faults = Vec::new();
    let mut next = 1;
    let missing = |first: u64, end: u64| match end.saturating_sub(first) {
        0 => None,
        1 => Some(message!["shard {first} of {count} is missing"]),
        _ => Some(format!("shards {first} to {} of {count} are missing", end - 1).into()),
    };
    for same in shards.chunk_by(|a, b| a.0.shard == b.0.shard) {
        let (results @ Results { shard: Shard { index, .. }, .. }, file) = &same[0];
        faults.extend(missing(next, *index));
        next = index + 1;
        if same.len() > 1 {
            let files = joined(same.iter().map(|(_, file)| file), ", ");
            faults.push(message!["shard {index} is repeated: {files}"]);
        } else if !results.is_finished() {
            let (played, due) =
                (grouped(results.tally.games), counted(results.games_due(), "game"));
            faults.push(message![
                "shard {index} is unfinished: {file} has {played} of {due}; run it again with ",
                Switch("resume")
            ]);
        }
    }
    faults.extend(missing(next, count + 1));
    if !faults.is_empty() {
        return Err(mismatch("cannot merge", faults));
    }
    Ok(())
}

fn check_settings(shards: &[(Results, String)], vouched: &[String]) -> Result<()> {
    let sizes = |shard: &Results| {
        [
            ("planned games", grouped(shard.planned)),
            ("a number of shards of", grouped(shard.shard.count)),
        ]
    };
    let difference = |shard: &Results, usual: &Results| {
        usual.other_run(shard, vouched).or_else(|| Mismatch::first(sizes(shard), sizes(usual)))
    };
    // A shard without identities matches any others, so it must not be what they are held to.
    let is_identified = |shard: &Results| shard.ids().all(|id| id.identity.is_some());
    let has_identified = shards.iter().any(|(shard, _)| is_identified(shard));
    let voters = shards.iter().filter(|(shard, _)| is_identified(shard) || !has_identified);
    // Boyer and Moore's vote, so that it is the odd ones out that are named.
    let (mut usual, mut lead) = (&shards[0], 0);
    for shard in voters {
        usual = if lead == 0 { shard } else { usual };
        lead += if difference(&shard.0, &usual.0).is_none() { 1 } else { -1 };
    }
    let fault = |(results, file): &(Results, String)| {
        let mismatch = difference(results, &usual.0)?;
        let remedy = match mismatch {
            Mismatch::Strategy(Change::Identity { .. }) => mismatch.remedy(),
            _ => Message::default(),
        };
        let usual = &usual.1;
        Some(message!["unlike {usual}, {file} has {mismatch}", remedy])
    };
    let faults: Vec<_> = shards.iter().filter_map(fault).collect();
    if !faults.is_empty() {
        return Err(mismatch("cannot merge mixed settings", faults));
    }
    Ok(())
}
