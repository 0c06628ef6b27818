//! The samples of a per-game file, or of another program's table.

use super::sample::{MAX_SAMPLES, MAX_SHOTS, SETTINGS, SHOT_BITS, Sample};
use super::suspects;
use super::suspects::{Repeats, Shape};
use crate::base::error::{Result, refuse};
use crate::base::game_numbers::MAX_GAMES;
use crate::base::text::{printable, quoted};
use crate::formats::ignored::Ignored;
use crate::formats::reader::{Column, Reader};
use crate::game::score::Outcome;
use crate::runner::results::basis::Basis;
use crate::runner::results::per_game::{self, LUCK_COLUMNS, LuckColumns};
use crate::runner::results::summary::Summary;
use crate::stats::adjusted::{LuckyGame, Products};
use std::collections::BTreeMap;
use std::path::Path;

/// The columns of a per-game file or of another program's output.
struct Columns {
    shots: Column,
    strategy: Option<Column>,
    count: Option<Column>,
    outcome: Option<Column>,
    /// Only where games can be paired.
    game: Option<Column>,
    luck: Option<LuckColumns>,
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
            luck: LuckColumns::find(reader)?.filter(|_| ours),
            settings,
        })
    }

    /// The columns that play no part in a sample.
    fn ignored(&self, reader: &Reader) -> Vec<Ignored> {
        let mut known = [&super::NAMES[..], &["setup", "basis"], &LUCK_COLUMNS].concat();
        known.extend(self.outcome.map(|_| "outcome"));
        known.extend(self.game.map(|_| "game"));
        Ignored::columns(reader, &known)
    }

    fn row_is_of(&self, reader: &Reader, sample: &Sample) -> bool {
        let agrees = |(name, column): &(_, _)| {
            let text = reader.text(*column);
            let is_same =
                |own: &String| text.eq_ignore_ascii_case(own) || text.to_lowercase() == *own;
            sample.traits.get(name).is_some_and(is_same)
        };
        self.strategy.is_none_or(|column| reader.text(column) == sample.summary.name)
            && self.settings.iter().all(agrees)
    }

    fn new_sample(&self, reader: &Reader, path: &Path) -> Result<Sample> {
        let stem = || Ok(path.file_stem().unwrap_or_default().to_string_lossy());
        let name = self.strategy.map_or_else(stem, |column| reader.word(column))?;
        let value = |&(name, column)| Ok((name, reader.word(column)?.to_lowercase()));
        let traits: BTreeMap<_, _> = self.settings.iter().map(value).collect::<Result<_>>()?;
        let summary = Summary::of(&name, &Default::default(), per_game::basis(reader)?);
        Ok(Sample { summary, traits, games: Vec::new(), lucky_games: Vec::new(), run: None })
    }
}

pub(super) fn read(mut reader: Reader, path: &Path) -> Result<Vec<Sample>> {
    let mut columns = Columns::of(&reader)?;
    let mut width = reader.headings().len();
    let mut ignored = columns.ignored(&reader);
    let mut repeats = Repeats::default();
    let mut has_total = false;
    let (mut samples, mut total): (Vec<Sample>, u64) = (Vec::new(), 0);
    while reader.next_row()? {
        // A joined file's next header may bring or drop a column.
        if reader.headings().len() != width {
            width = reader.headings().len();
            columns = Columns::of(&reader)?;
            let mut added = columns.ignored(&reader);
            added.retain(|new| ignored.iter().all(|old| old.heading != new.heading));
            ignored.extend(added);
        }
        let index = match samples.iter().position(|sample| columns.row_is_of(&reader, sample)) {
            Some(index) => index,
            None => {
                let sample = columns.new_sample(&reader, path)?;
                check_new(&sample, &samples).map_err(|cause| reader.error(cause))?;
                samples.push(sample);
                samples.len() - 1
            }
        };
        let Sample { summary, games, lucky_games, .. } = &mut samples[index];
        // Of files that were joined, one of version 0.1 may come first.
        if summary.basis == Basis::Sample {
            summary.basis = per_game::basis(&reader)?;
        }
        let count = columns.count.map_or(Ok(1), |column| reader.number(column, 0..=MAX_GAMES))?;
        let shots = reader.number(columns.shots, u64::from(count > 0)..=MAX_SHOTS)?;
        repeats.note(index, shots);
        if !has_total && let Some(word) = word_for_total(&reader, &columns, &ignored) {
            has_total = true;
            let word = quoted(&word);
            reader.warn(&format!("the row {word} is counted too; if it is a total, delete it"));
        }
        for column in &mut ignored {
            column.note(&reader, index);
        }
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
            let number = reader.number(column, 0..=MAX_GAMES)?;
            games.push(number << SHOT_BITS | shots);
            if let Some(luck) = columns.luck {
                let (shots, luck) = (shots as u32, luck.read(&reader)?);
                lucky_games.push(LuckyGame { number, shots, luck });
            }
        }
    }
    if samples.is_empty() {
        refuse!("{}: there is no row below the header", reader.file());
    }
    let shape = Shape {
        has_count: columns.count.is_some(),
        has_strategy: columns.strategy.is_some(),
        samples: samples.len(),
        is_histogram: repeats.allow_histogram(samples.len()),
    };
    suspects::report(&reader, &ignored, &shape);
    for sample in &mut samples {
        sample.games.sort_unstable();
        if let Some(pair) =
            sample.games.windows(2).find(|pair| pair[0] >> SHOT_BITS == pair[1] >> SHOT_BITS)
        {
            return refuse_repeat(path, sample, pair[0] >> SHOT_BITS);
        }
        sum_luck(sample, &reader);
    }
    Ok(samples)
}

/// Luck has a mean of zero only over games that were not picked by how they went.
fn sum_luck(sample: &mut Sample, reader: &Reader) {
    let games = &mut sample.lucky_games;
    games.sort_unstable_by_key(|game| game.number);
    let (Some(first), Some(last)) = (games.first(), games.last()) else { return };
    let span = last.number - first.number + 1;
    if span == games.len() as u64 && span == sample.summary.games() {
        sample.summary.luck = Some(Products::of(games.iter().copied(), games.iter().copied()));
    } else {
        let name = quoted(&sample.summary.name);
        reader.warn(&format!(
            "some games of {name} are missing or lack their luck, so it is not adjusted"
        ));
    }
}

/// What marks the current row as a spreadsheet's sum of the others, if anything does.
fn word_for_total(reader: &Reader, columns: &Columns, ignored: &[Ignored]) -> Option<String> {
    const WORDS: [&str; 7] = ["total", "grand total", "sum", "average", "avg", "mean", "median"];
    let mut labels = columns.strategy.into_iter().chain(ignored.iter().map(|own| own.column));
    labels.find_map(|column| {
        let text = reader.text(column);
        let label = text.trim_end_matches(':');
        WORDS.iter().any(|word| label.eq_ignore_ascii_case(word)).then(|| text.to_string())
    })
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
