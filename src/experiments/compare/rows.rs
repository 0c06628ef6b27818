//! The samples of a per-game file, or of another program's table.

use super::sample::{MAX_SAMPLES, MAX_SHOTS, SETTINGS, SHOT_BITS, Sample};
use super::suspects::Suspects;
use crate::base::error::{Error, Result, refuse};
use crate::base::game_numbers::MAX_GAMES;
use crate::base::text::{joined, printable, quoted};
use crate::formats::reader::{Column, Reader};
use crate::game::score::Outcome;
use crate::rules::{Fleet, parse_region, region_text};
use crate::runner::results::basis::Basis;
use crate::runner::results::per_game::{self, LUCK_COLUMNS, LuckColumns};
use crate::runner::results::setup::{NO_LAND, fields_of};
use crate::runner::results::summary::Summary;
use crate::stats::adjusted::{LuckyGame, Products};
use rustc_hash::FxHashMap;
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::Path;

/// The columns of another program's table that are read.
pub(super) const NAMES: [&str; 10] =
    ["shots", "strategy", "count", "board", "fleet", "land", "touch", "reveal", "salvo", "placer"];
/// Games that differ in these are of different strategies, whatever their names.
const VERSIONS: [&str; 2] = ["revision", "identity"];
/// What R and pandas call the counts of a histogram.
const FREQUENCY: [&str; 3] = ["freq", "frequency", "counts"];

/// The columns of a per-game file or of another program's output.
struct Columns {
    shots: Column,
    strategy: Option<Column>,
    /// With none, each row is one game. With several, each has the games of another strategy.
    counts: Vec<Column>,
    outcome: Option<Column>,
    /// Only where games can be paired.
    game: Option<Column>,
    luck: Option<LuckColumns>,
    /// What the `setup` of a per-game file stands for.
    in_words: Option<Column>,
    basis: Option<Column>,
    settings: Vec<(&'static str, Column)>,
    /// Those that say what a strategy's name stands for. A row may leave them empty.
    versions: Vec<(&'static str, Column)>,
    /// The others, unless the user has said what they are.
    unread: Vec<Column>,
}

impl Columns {
    fn of(reader: &Reader) -> Result<Columns> {
        let mut settings = Vec::new();
        for name in SETTINGS {
            settings.extend(reader.optional(name)?.map(|column| (name, column)));
        }
        let mut versions = Vec::new();
        for name in VERSIONS {
            versions.extend(reader.optional(name)?.map(|column| (name, column)));
        }
        let is_ours = reader.optional("setup")?.is_some();
        let known = [&NAMES[..], &["setup", "basis"], &VERSIONS, &LUCK_COLUMNS].concat();
        let mut unread: Vec<Column> = reader.columns_besides(&known).collect();
        let mut counts: Vec<Column> = reader.columns("count").collect();
        if let [first, second, ..] = counts[..]
            && reader.heading(first) == reader.heading(second)
        {
            refuse!("{}: two columns are named {}", reader.file(), quoted(reader.heading(first)));
        }
        // Beside other columns, a frequency might be that of a processor.
        let headed = unread.iter().filter(|&&column| !reader.heading(column).is_empty());
        if let [&only] = Vec::from_iter(headed)[..]
            && counts.is_empty()
            && FREQUENCY.contains(&reader.heading(only))
        {
            counts.push(only);
        }
        let outcome = reader.optional("outcome")?.filter(|_| is_ours);
        let game = reader.optional("game")?.filter(|_| is_ours && counts.is_empty());
        let in_words = if is_ours { reader.optional("setting")? } else { None };
        let is_read =
            |column| counts.contains(&column) || [outcome, game, in_words].contains(&Some(column));
        unread.retain(|&column| !is_read(column));
        Ok(Columns {
            shots: reader.column("shots")?,
            strategy: reader.optional("strategy")?,
            luck: LuckColumns::find(reader)?.filter(|_| is_ours),
            counts,
            outcome,
            game,
            in_words,
            basis: if is_ours { reader.optional("basis")? } else { None },
            settings,
            versions,
            unread,
        })
    }

    /// The name of the strategy whose games are in the current row and the column `count`.
    fn name<'a>(
        &self,
        reader: &'a Reader,
        count: Option<Column>,
        path: &'a Path,
    ) -> Result<Cow<'a, str>> {
        let strategy = self.strategy.map(|column| reader.word(column)).transpose()?;
        let heading = count.filter(|_| self.counts.len() > 1).map(|column| reader.heading(column));
        Ok(match (strategy, heading) {
            (Some(strategy), Some(heading)) => format!("{strategy} {heading}").into(),
            (Some(strategy), None) => strategy,
            (None, Some(heading)) => heading.into(),
            (None, None) => path.file_stem().unwrap_or_default().to_string_lossy(),
        })
    }

    /// How many games the current row has in the column `count`.
    fn games(&self, reader: &Reader, count: Option<Column>) -> Result<u64> {
        match count {
            None => Ok(1),
            // A table with a column for each strategy leaves its zeros out.
            Some(_) if self.counts.len() > 1 && reader.given(count).is_none() => Ok(0),
            Some(column) => reader.number(column, 0..=MAX_GAMES),
        }
    }

    fn row_is_of(&self, reader: &Reader, name: &str, sample: &Sample) -> bool {
        let agrees = |&(setting, column): &(_, _)| {
            sample.traits.get(setting).is_some_and(|value| {
                *value == reader.text(column)
                    || spelling(reader, setting, column).as_ref() == Ok(value)
            })
        };
        let may_agree = |version: &(_, Column)| {
            let is_known = sample.traits.contains_key(version.0);
            !is_known || reader.given(Some(version.1)).is_none() || agrees(version)
        };
        name == sample.summary.name
            && self.settings.iter().all(agrees)
            && self.versions.iter().all(may_agree)
    }

    /// The index of the current row's sample, which is added if it is new.
    fn find_sample(&self, reader: &Reader, name: &str, samples: &mut Vec<Sample>) -> Result<usize> {
        if let Some(index) = samples.iter().position(|sample| self.row_is_of(reader, name, sample))
        {
            return Ok(index);
        }
        let value = |&(name, column)| Ok((name, spelling(reader, name, column)?));
        let mut traits: BTreeMap<_, _> = self.settings.iter().map(value).collect::<Result<_>>()?;
        if let Some((words, setup)) = reader.given(self.in_words).zip(traits.get("setup")) {
            traits.extend(fields_of(&words, setup).into_iter().flatten());
        }
        let summary = Summary::of(name, &Default::default(), per_game::basis(reader)?);
        let sample = Sample {
            summary,
            traits,
            games: Vec::new(),
            lucky_games: Vec::new(),
            luck_version: None,
            run: None,
        };
        check_new(&sample, samples).map_err(|cause| reader.error(cause))?;
        samples.push(sample);
        Ok(samples.len() - 1)
    }

    /// As [`Columns::find_sample`], and the sample takes what the row says of its version and basis.
    fn join_sample(&self, reader: &Reader, name: &str, samples: &mut Vec<Sample>) -> Result<usize> {
        let index = self.find_sample(reader, name, samples)?;
        let Sample { summary, traits, .. } = &mut samples[index];
        for &(name, column) in &self.versions {
            if !traits.contains_key(name) && reader.given(Some(column)).is_some() {
                traits.insert(name, reader.setting(column)?);
            }
        }
        // Of files that were joined, one of version 0.1 may come first.
        if summary.basis == Basis::Sample {
            summary.basis = per_game::basis(reader)?;
        }
        Ok(index)
    }

    /// All that [`Columns::join_sample`] goes by, so rows with one key belong to one sample.
    fn write_key(&self, reader: &Reader, name: &str, key: &mut String) {
        name.clone_into(key);
        let columns = self.settings.iter().chain(&self.versions).map(|&(_, column)| column);
        for column in columns.chain(self.basis) {
            key.push('\0');
            key.push_str(&reader.text(column));
        }
    }

    /// Adds the current row, which stands for `count` games of so many `shots`.
    fn add_row(&self, reader: &Reader, sample: &mut Sample, shots: u64, count: u64) -> Result<()> {
        let Sample { summary, games, lucky_games, luck_version, .. } = sample;
        summary.histogram.add(shots as u32, count);
        let outcome = self.outcome.map_or(Ok(Outcome::Won), |column| reader.parse(column))?;
        if outcome != Outcome::Won {
            summary.forfeits += count;
        }
        if let Some(column) = self.game {
            let number = reader.number(column, 0..=MAX_GAMES)?;
            games.push(number << SHOT_BITS | shots);
            if let Some(luck) = self.luck {
                let version = luck.version(reader)?;
                let game = LuckyGame { number, shots: shots as u32, luck: luck.read(reader)? };
                // Files that were joined may differ, and the gap then rules out an adjusted mean.
                if *luck_version.get_or_insert(version) == version {
                    lucky_games.push(game);
                }
            }
        }
        Ok(())
    }
}

/// The samples, and any reason why they may be wrong and so must be refused.
pub(super) fn read(
    mut reader: Reader,
    path: &Path,
    warnings: &mut Vec<String>,
) -> Result<(Vec<Sample>, Option<Error>)> {
    let mut columns = Columns::of(&reader)?;
    let mut headings = Vec::new();
    let mut suspects = Suspects::default();
    let mut samples = Vec::new();
    let mut total = 0;
    let (mut key, mut sample_of_key) = (String::new(), FxHashMap::default());
    while reader.next_row()? {
        // A joined file's next header may bring or drop a column.
        if reader.headings() != headings {
            headings = reader.headings().to_vec();
            columns = Columns::of(&reader)?;
            suspects.watch(&reader, &columns.unread);
            sample_of_key.clear();
        }
        for place in 0..columns.counts.len().max(1) {
            let count_column = columns.counts.get(place).copied();
            let name = columns.name(&reader, count_column, path)?;
            columns.write_key(&reader, &name, &mut key);
            let index = match sample_of_key.get(&key) {
                Some(&index) => index,
                None => {
                    let index = columns.join_sample(&reader, &name, &mut samples)?;
                    sample_of_key.insert(key.clone(), index);
                    index
                }
            };
            let count = columns.games(&reader, count_column)?;
            let shots = reader.number(columns.shots, u64::from(count > 0)..=MAX_SHOTS)?;
            total += count;
            if total > 10 * MAX_GAMES {
                return Err(reader.error("the counts add up to over 10^13 games"));
            }
            columns.add_row(&reader, &mut samples[index], shots, count)?;
            if place == 0 {
                suspects.note(&reader, index, shots);
            }
        }
    }
    if samples.is_empty() {
        refuse!("{}: there is no row below the header", reader.file());
    }
    for sample in &mut samples {
        sample.games.sort_unstable();
        let is_repeat = |pair: &&[u64]| pair[0] >> SHOT_BITS == pair[1] >> SHOT_BITS;
        if let Some(pair) = sample.games.windows(2).find(is_repeat) {
            return refuse_repeat(path, sample, pair[0] >> SHOT_BITS);
        }
        warnings.extend(sum_luck(sample).err().map(|why| format!("{}: {why}", reader.file())));
    }
    // Our per-game file has a row for each game, as the check for repeats has shown.
    let is_ours = columns.game.is_some() && columns.outcome.is_some();
    let check = || suspects.check(&reader, &samples, columns.strategy, !columns.counts.is_empty());
    let suspicion = if is_ours { None } else { check().err() };
    Ok((samples, suspicion))
}

/// The value of the setting with this `name`. Land and shapes are spelt as our own files have them.
fn spelling(reader: &Reader, name: &str, column: Column) -> Result<String> {
    if name == "land" && reader.given(Some(column)).is_none() {
        return Ok(NO_LAND.into());
    }
    let text = reader.setting(column)?;
    let ours = match name {
        "land" => parse_region(&text).ok().map(region_text),
        "fleet" if text.contains('x') => {
            text.parse().ok().map(|fleet: Fleet| joined(fleet.shapes(), "+"))
        }
        _ => None,
    };
    Ok(ours.unwrap_or(text))
}

/// Luck has a mean of zero only over games that were not picked by how they went.
fn sum_luck(sample: &mut Sample) -> Result<(), String> {
    let games = &mut sample.lucky_games;
    games.sort_unstable_by_key(|game| game.number);
    let (Some(first), Some(last)) = (games.first(), games.last()) else { return Ok(()) };
    let span = last.number - first.number + 1;
    if span != games.len() as u64 || span != sample.summary.games() {
        let name = quoted(&sample.summary.name);
        return Err(format!(
            "{name} is not adjusted, because some of its games are missing, lack their luck, or have luck from another version"
        ));
    }
    let products = Products::of(games.iter().copied(), games.iter().copied());
    sample.summary.luck = sample.luck_version.map(|version| products.with_version(version));
    Ok(())
}

fn check_new(sample: &Sample, known: &[Sample]) -> Result<(), String> {
    let setup = |sample: &Sample| sample.traits.get("setup").cloned().unwrap_or_default();
    let begins_with_it =
        |whole: String| whole.len() > setup(sample).len() && whole.starts_with(&setup(sample));
    if known.iter().map(setup).any(begins_with_it) {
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
            let name = columns.name(&reader, None, path)?;
            let is_it = columns.row_is_of(&reader, &name, sample)
                && reader.number(column, game..=game).is_ok();
            if is_it && std::mem::replace(&mut seen, true) {
                return Err(reader.error(cause));
            }
        }
    }
    refuse!("{}: {cause}", printable(&path.display().to_string()))
}
