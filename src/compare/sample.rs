//! One strategy's games from any file that has a `shots` column.

use crate::base::error::{Result, refuse};
use crate::base::games::MAX_GAMES;
use crate::base::text::{counted, grouped, printable, quoted};
use crate::files::reader::{Column, Reader};
use crate::files::results::{self, Stored};
use crate::game::score::Outcome;
use crate::sim::{setup::basis_of_rows, summary::Basis};
use crate::stats::Moments;
use crate::{Summary, registry};
use std::collections::BTreeMap;
use std::path::Path;

pub(super) const MAX_SAMPLES: usize = 500;
/// A game's number and its shots share 64 bits.
const SHOT_BITS: u32 = 20;
const MAX_SHOTS: u64 = (1 << SHOT_BITS) - 1;
/// Games under different values of these are never pooled.
pub(super) const SETTINGS: [&str; 6] = ["board", "fleet", "touch", "reveal", "placer", "setup"];

pub(super) struct Sample {
    pub summary: Summary,
    /// What the file says of where the games come from.
    pub traits: BTreeMap<&'static str, String>,
    /// Each game's number and shots, in order, where the file has them and a `setup`.
    games: Vec<u64>,
}

impl Sample {
    /// The differences game by game, if both played the same games of the same setup.
    pub fn paired_with(&self, other: &Sample) -> Option<Moments> {
        let alike = self.games.len() == other.games.len()
            && self.traits.get("setup") == other.traits.get("setup");
        let mut moments = Moments::default();
        for (&a, &b) in self.games.iter().zip(&other.games).filter(|_| alike) {
            (a >> SHOT_BITS == b >> SHOT_BITS).then_some(())?;
            moments.add(a as i64 - b as i64, 1);
        }
        (moments.count > 0).then_some(moments)
    }
}

/// The samples of a file. What is doubtful in it goes to `warnings`.
pub(super) fn read(reader: Reader, path: &Path, warnings: &mut Vec<String>) -> Result<Vec<Sample>> {
    let file = reader.file().to_owned();
    let mut samples = if results::is_results(&reader)? {
        results::read(reader)?.into_iter().flat_map(|run| of_run(run, &file, warnings)).collect()
    } else {
        of_rows(reader, path)?
    };
    samples.retain(|sample| sample.summary.games() > 0);
    if samples.iter().any(|sample| sample.summary.basis == Basis::Stretch) {
        warnings.push(format!("{file} is from --games all, so it is no sample; only the results file of the whole run is exact"));
    }
    if samples
        .iter()
        .any(|sample| sample.traits.get("placer").is_some_and(|placer| placer.starts_with("file:")))
    {
        warnings.push(format!("{file} is from a layouts file; if its layouts repeated, the intervals are about them alone"));
    }
    samples.iter_mut().for_each(|sample| drop(sample.traits.insert("file", file.clone())));
    Ok(samples)
}

fn of_run(
    Stored { mut results, strategies }: Stored,
    file: &str,
    warnings: &mut Vec<String>,
) -> Vec<Sample> {
    let found = results.entrants.len();
    if found < strategies {
        warnings
            .push(format!("{file} has {found} of its {strategies} strategies; is it cut short?"));
    }
    if !results.is_finished() {
        let (played, due) = (grouped(results.tally.games), counted(results.due(), "game"));
        warnings.push(format!("{file} is unfinished: it has {played} of {due}"));
    }
    registry::recall_determinism(&mut results);
    let mut traits = BTreeMap::from(results.setup.fields());
    traits.extend([("setup", results.setup.digest()), ("shard", results.shard.to_string())]);
    let sample = |(summary, entrant): (Summary, &crate::sim::results::Entrant)| {
        let mut traits = traits.clone();
        traits.insert("revision", entrant.revision.to_string());
        Sample { summary, traits, games: Vec::new() }
    };
    results.summaries().into_iter().zip(&results.entrants).map(sample).collect()
}

/// The columns of a per-game file or of another program's output.
struct Columns {
    shots: Column,
    strategy: Option<Column>,
    count: Option<Column>,
    outcome: Option<Column>,
    /// Only where games can be paired.
    game: Option<Column>,
    settings: Vec<(&'static str, Column)>,
}

impl Columns {
    fn of(reader: &Reader) -> Result<Columns> {
        let mut settings = Vec::new();
        for name in SETTINGS {
            settings.extend(reader.optional(name)?.map(|column| (name, column)));
        }
        let (count, ours) = (reader.optional("count")?, reader.optional("setup")?.is_some());
        Ok(Columns {
            shots: reader.column("shots")?,
            strategy: reader.optional("strategy")?,
            count,
            outcome: reader.optional("outcome")?.filter(|_| ours),
            game: reader.optional("game")?.filter(|_| ours && count.is_none()),
            settings,
        })
    }

    fn row_is_of(&self, reader: &Reader, sample: &Sample) -> bool {
        let agrees = |(name, column): &(_, _)| {
            reader.text(*column).eq_ignore_ascii_case(&sample.traits[name])
        };
        self.strategy.is_none_or(|column| reader.text(column) == sample.summary.name)
            && self.settings.iter().all(agrees)
    }

    fn new_sample(&self, reader: &Reader, path: &Path) -> Result<Sample> {
        let stem = || Ok(path.file_stem().unwrap_or_default().to_string_lossy());
        let name = self.strategy.map_or_else(stem, |column| reader.word(column))?;
        let value = |&(name, column)| Ok((name, reader.word(column)?.to_lowercase()));
        let traits: BTreeMap<_, _> = self.settings.iter().map(value).collect::<Result<_>>()?;
        let summary = Summary::of(
            &name,
            &Default::default(),
            basis_of_rows(traits.get("setup").map_or("", String::as_str)),
        );
        Ok(Sample { summary, traits, games: Vec::new() })
    }
}

fn of_rows(mut reader: Reader, path: &Path) -> Result<Vec<Sample>> {
    let columns = Columns::of(&reader)?;
    let (mut samples, mut total): (Vec<Sample>, u64) = (Vec::new(), 0);
    while reader.next_row()? {
        let index = match samples.iter().position(|sample| columns.row_is_of(&reader, sample)) {
            Some(index) => index,
            None => {
                let sample = columns.new_sample(&reader, path)?;
                check_new(&sample, &samples).map_err(|cause| reader.error(cause))?;
                samples.push(sample);
                samples.len() - 1
            }
        };
        let Sample { summary, games, .. } = &mut samples[index];
        let count = columns.count.map_or(Ok(1), |column| reader.number(column, 0..=MAX_GAMES))?;
        let shots = reader.number(columns.shots, u64::from(count > 0)..=MAX_SHOTS)?;
        total += count;
        if total > 10 * MAX_GAMES {
            return Err(reader.error("the counts add up to over 10^13 games"));
        }
        summary.histogram.add(shots as u32, count);
        if columns.outcome.map_or(Ok(Outcome::Won), |column| reader.parse(column))? != Outcome::Won
        {
            summary.forfeits += count;
        }
        if let Some(column) = columns.game {
            games.push(reader.number(column, 0..=MAX_GAMES)? << SHOT_BITS | shots);
        }
    }
    if samples.is_empty() {
        refuse!("{}: there is no row below the header", reader.file());
    }
    for sample in &mut samples {
        sample.games.sort_unstable();
        if let Some(pair) =
            sample.games.windows(2).find(|pair| pair[0] >> SHOT_BITS == pair[1] >> SHOT_BITS)
        {
            return refuse_repeat(path, sample, pair[0] >> SHOT_BITS);
        }
    }
    Ok(samples)
}

fn check_new(sample: &Sample, known: &[Sample]) -> Result<(), String> {
    let setup = |sample: &Sample| sample.traits.get("setup").cloned().unwrap_or_default();
    if known
        .iter()
        .map(setup)
        .any(|whole| whole.len() > setup(sample).len() && whole.starts_with(&setup(sample)))
    {
        return Err(format!("the setup {} is cut short", quoted(&setup(sample))));
    }
    if known.len() == MAX_SAMPLES {
        return Err(format!("there are over {MAX_SAMPLES} strategies and settings"));
    }
    Ok(())
}

/// Reads the file again for the line, which was not kept.
fn refuse_repeat<T>(path: &Path, sample: &Sample, game: u64) -> Result<T> {
    let cause = format!("game {game} of {} comes twice", quoted(&sample.summary.name));
    if path.is_file() {
        let mut reader = Reader::open(path, &["shots"])?;
        let (columns, column, mut seen) = (Columns::of(&reader)?, reader.column("game")?, false);
        while reader.next_row()? {
            let is_it =
                columns.row_is_of(&reader, sample) && reader.number(column, game..=game).is_ok();
            if is_it && std::mem::replace(&mut seen, true) {
                return Err(reader.error(cause));
            }
        }
    }
    refuse!("{}: {cause}", printable(&path.display().to_string()))
}
