//! The results file: a histogram for each strategy, with all that decides the games.

use super::basis::Basis;
use super::goal::Until;
use super::setup::{MAX_SHARDS, Setup, Shard};
use super::tally::{ScoreCounts, Tally};
use super::writing::{COLUMNS, Extras, NEWEST_FORMAT, SALVO_FORMAT, format_of};
use super::{MAX_STRATEGIES, Results, StrategyInfo};
use crate::base::error::{Result, refuse};
use crate::base::game_numbers::MAX_GAMES;
use crate::base::message::Mention::Setting;
use crate::base::rng::MAX_SEED;
use crate::base::text::{printable, quoted};
use crate::formats::reader::{Reader, TextFile, at_line};
use crate::formats::sealed;
use crate::game::score::Score;
use crate::luck::units::LUCK_VERSION;
use crate::rules::Rules;
use crate::runner::identity::StrategyId;
use crate::stats::adjusted::Products;
use std::mem::take;
use std::{collections::HashMap, path::Path};

pub(crate) const MAX_RUNS: usize = 1000;

impl Results {
    /// Reads a results file that holds one run, finished or not. It has no single games, so
    /// differences are unpaired.
    ///
    /// # Errors
    ///
    /// [`Error::Input`](crate::Error::Input), with the file, the line and the cause.
    pub fn load(path: impl AsRef<Path>) -> Result<Results> {
        read_whole(Reader::open(path.as_ref(), &["shots"])?)
    }

    /// As [`Results::load`], from the text of a file.
    ///
    /// # Errors
    ///
    /// As for that.
    pub fn from_csv(text: &str) -> Result<Results> {
        read_whole(Reader::new(TextFile::of_text("the text", text)?, &["shots"])?)
    }

    /// The text of a results file.
    pub fn to_csv(&self) -> String {
        let extras = Extras::of([self].into_iter());
        extras.header() + &extras.lines(self)
    }
}

/// Whether a table with a `shots` column is one of our results files.
pub(crate) fn is_results(reader: &Reader) -> Result<bool> {
    let has = |name| reader.optional(name).map(|column| column.is_some());
    Ok(has("planned")? || has("count")? && has("games")? && has("strategies")?)
}

/// A run as a file has it.
pub(crate) struct Stored {
    pub results: Results,
    /// How many strategies the run has. If the results have fewer, the file was cut.
    pub strategies: usize,
    /// In a sweep's file, each strategy's index in the run and the totals that pair it.
    pairings: Vec<(usize, Vec<i128>)>,
}

impl Stored {
    /// Gives the strategies their order and their pairs again, if the file has those of them all.
    fn pair_up(&mut self) -> Option<()> {
        let Results { strategies, tally, .. } = &mut self.results;
        if self.pairings.len() != self.strategies || strategies.len() != self.strategies {
            return Some(());
        }
        let own = take(strategies).into_iter().zip(take(&mut tally.counts));
        let mut all: Vec<_> = take(&mut self.pairings).into_iter().zip(own).collect();
        all.sort_by_key(|&((index, _), _)| index);
        let (pairings, own): (Vec<_>, Vec<_>) =
            all.into_iter().map(|((_, totals), strategy)| (totals, strategy)).unzip();
        (*strategies, tally.counts) = own.into_iter().unzip();
        tally.pair_up(&pairings)
    }

    /// The results, unless some strategies are missing.
    pub fn whole(self, file: &str) -> Result<Results> {
        let found = self.results.strategies.len();
        if found > self.strategies {
            refuse!(
                "{file} has the rows of several runs with the same settings; keep each in a file of its own"
            );
        }
        if found < self.strategies {
            refuse!(
                "{file} is cut short or damaged: it has {found} of {} strategies",
                self.strategies
            );
        }
        Ok(self.results)
    }
}

/// The one whole run of a results file.
fn read_whole(reader: Reader) -> Result<Results> {
    let file = reader.file().to_owned();
    let Ok([run]) = <[Stored; 1]>::try_from(read(reader)?) else {
        refuse!(
            "{file} holds more than one run, as a sweep's file does, but a single run is needed here"
        );
    };
    run.whole(&file)
}

/// Every run in a results file; people join files end to end.
pub(crate) fn read(mut reader: Reader) -> Result<Vec<Stored>> {
    if !is_results(&reader)? {
        let file = reader.file();
        refuse!([
            "{file} is not a results file; give a file that was saved with ",
            Setting("output"),
        ]);
    }
    let mut runs: Vec<Stored> = Vec::new();
    let mut last_lines = HashMap::new();
    let of_run = COLUMNS.split(',').skip(4).filter(|&name| name != "revision");
    let of_run: Vec<_> = of_run.filter_map(|name| reader.column(name).ok()).collect();
    let (mut last, mut index) = (Vec::new(), 0);
    while reader.next_row()? {
        check_is_no_total(&reader)?;
        // Of files that were joined, only some may have these columns.
        let optional = [reader.optional("salvo")?, reader.optional("land")?];
        let columns = || of_run.iter().chain(optional.iter().flatten());
        let settings = || columns().map(|&column| reader.text(column));
        // Most rows repeat the settings of the row before, which take long to read.
        if runs.is_empty() || !settings().eq(last.iter().map(String::as_str)) {
            let run = read_run(&reader)?;
            last = settings().map(String::from).collect();
            index = runs.iter().rposition(|known| is_same_run(known, &run)).unwrap_or_else(|| {
                runs.push(run);
                runs.len() - 1
            });
        }
        if runs.len() > MAX_RUNS {
            return Err(reader.error(format!("a results file holds at most {MAX_RUNS} runs")));
        }
        let strategy = add_row(&reader, &mut runs[index].results)?;
        last_lines.insert((index, strategy), reader.line());
        if let Some(text) = reader.given(reader.optional("pairs")?) {
            let split =
                |numbers: &[i128]| Some((*numbers.first()? as usize, numbers[1..].to_vec()));
            let pairings = &mut runs[index].pairings;
            pairings.resize(pairings.len().max(strategy + 1), Default::default());
            pairings[strategy] =
                sealed::parse("pairs", &text, split).map_err(|cause| reader.error(cause))?;
        }
    }
    if runs.is_empty() {
        refuse!("{}: there is no row below the header; is the file cut short?", reader.file());
    }
    for (index, Stored { results, .. }) in runs.iter().enumerate() {
        for (strategy, counts) in results.tally.counts.iter().enumerate() {
            let (sum, games) = (counts.by_score.values().sum::<u64>(), results.tally.games);
            let name = quoted(&results.strategies[strategy].id.name);
            let cause = if sum != games {
                format!("the counts of {name} add up to {sum}, not to its {games} games")
            } else if results
                .tally
                .luck_version()
                .is_some_and(|version| !counts.has_own_luck(version))
            {
                format!("the 'luck' of {name} is missing, or does not match its games")
            } else {
                continue;
            };
            let line = last_lines[&(index, strategy)];
            return Err(at_line(reader.file(), line, format!("{cause}; is the file cut short?")));
        }
    }
    for run in &mut runs {
        let tally = &mut run.results.tally;
        *tally = Tally::unpaired(tally.games, take(&mut tally.counts));
        if run.pair_up().is_none() {
            refuse!(
                "{}: the column 'pairs' does not match the games of {}; was the file edited?",
                reader.file(),
                run.results.setup
            );
        }
    }
    Ok(runs)
}

/// A spreadsheet's sums have numbers where a run has them, and no words.
fn check_is_no_total(reader: &Reader) -> Result<()> {
    let is_empty = |name| reader.column(name).map(|column| reader.text(column).is_empty());
    let is_number =
        |name| reader.column(name).map(|column| reader.text(column).parse::<f64>().is_ok());
    let has_no_words = (is_empty("outcome")? || is_number("outcome")?)
        && (is_empty("touch")? || is_number("touch")?);
    // A row that is cut short lacks its last values too.
    let is_labelled = reader.text(reader.column("strategy")?).to_lowercase().starts_with("total");
    if has_no_words
        && (is_labelled || !is_empty("format")? || is_empty("shots")? && !is_empty("count")?)
    {
        return Err(
            reader.error("this row is not part of a run; if it is a total or a note, delete it")
        );
    }
    Ok(())
}

/// The row's format number, which must be at most the `newest` that this version knows.
pub(crate) fn read_format(reader: &Reader, newest: u64) -> Result<u64> {
    let format = reader.number(reader.column("format")?, 1..=u64::MAX)?;
    if format > newest {
        return Err(
            reader.error(format!("format {format} is newer than this battlesim reads; upgrade it"))
        );
    }
    Ok(format)
}

/// The row's board, fleet, touching rule, reveal rule and any land, and those of the `others`.
pub(crate) fn read_rules(reader: &Reader, others: &[&str]) -> Result<Rules> {
    let mut values = Vec::new();
    for name in ["board", "fleet", "touch", "reveal"].iter().chain(others) {
        values.push((name, reader.setting(reader.column(name)?)?));
    }
    values.extend(reader.given(reader.optional("land")?).map(|land| (&"land", land.into())));
    Rules::default().with_values(values).map_err(|cause| reader.error(cause))
}

/// A spreadsheet shows a long seed as `1.2E+11`, and saves it so.
pub(crate) fn read_seed(reader: &Reader) -> Result<u64> {
    let column = reader.column("seed")?;
    let text = reader.word(column)?;
    if text.contains(['e', 'E']) && text.starts_with(|first: char| first.is_ascii_digit()) {
        return Err(reader.error(format!(
            "'seed' is {}, which a spreadsheet may have rounded; write the run's seed in plain digits",
            quoted(&text)
        )));
    }
    reader.number(column, 0..=MAX_SEED)
}

/// What the games of the current row are. It must be something that their placer can give.
fn read_basis(reader: &Reader, setup: &Setup) -> Result<Basis> {
    let presumed = setup.presumed_basis();
    let Some(text) = reader.given(reader.optional("basis")?) else { return Ok(presumed) };
    let basis = text.parse().map_err(|cause| reader.error(cause))?;
    let fits = match basis {
        Basis::Exact | Basis::All | Basis::UnknownAll => presumed == Basis::UnknownAll,
        Basis::List(_) | Basis::UnknownList => presumed == Basis::UnknownList,
        Basis::Sample | Basis::Stopped | Basis::Part => presumed != Basis::UnknownAll,
    };
    if !fits {
        return Err(reader.error(format!(
            "the basis '{basis}' is not possible with the placer {}",
            quoted(&setup.placer)
        )));
    }
    Ok(basis)
}

fn is_same_run(a: &Stored, b: &Stored) -> bool {
    let key = |run: &Stored| {
        (run.strategies, run.results.planned, run.results.shard, run.results.tally.games)
    };
    key(a) == key(b) && a.results.setup == b.results.setup
}

/// The run that the current row belongs to, without any strategy yet.
fn read_run(reader: &Reader) -> Result<Stored> {
    let column = |name| reader.column(name);
    let number = |name, range| reader.number(column(name)?, range);
    let format = read_format(reader, NEWEST_FORMAT)?;
    let has_salvo = format == SALVO_FORMAT || reader.given(reader.optional("salvo")?).is_some();
    let rules = read_rules(reader, if has_salvo { &["salvo"] } else { &[] })?;
    if format == NEWEST_FORMAT && format_of(&rules) != format {
        return Err(reader.error("'land' is missing, though the run had some"));
    }
    let placer = printable(&reader.word(column("placer")?)?.to_lowercase());
    let (planned, count) = (number("planned", 1..=MAX_GAMES)?, number("shards", 1..=MAX_SHARDS)?);
    let mut results = Results {
        setup: Setup { rules: rules.solo(), placer, seed: read_seed(reader)? },
        planned,
        shard: Shard { index: number("shard", 1..=count)?, count },
        strategies: Vec::new(),
        tally: Tally::empty(0, false),
        until: Until::default(),
        within: None,
        baseline: None,
        bots: Default::default(),
        sheets: None,
        notes: Vec::new(),
    };
    results.tally.games = number("games", 0..=results.games_due())?;
    let strategies = number("strategies", 1..=MAX_STRATEGIES as u64)? as usize;
    Ok(Stored { results, strategies, pairings: Vec::new() })
}

/// Adds the current row's count, and returns the index of its strategy.
fn add_row(reader: &Reader, results: &mut Results) -> Result<usize> {
    let column = |name| reader.column(name);
    let name = reader.word(column("strategy")?)?;
    let revision = reader.number(column("revision")?, 0..=u32::MAX.into())? as u32;
    let basis = read_basis(reader, &results.setup)?;
    let id = StrategyId::read(reader, &name, revision, reader.optional("identity")?)?;
    let known = results.ids().position(|known| *known == id);
    let index = known.unwrap_or_else(|| {
        results.strategies.push(StrategyInfo { id, basis });
        results.tally.counts.push(ScoreCounts::default());
        results.strategies.len() - 1
    });
    if results.strategies[index].basis != basis {
        return Err(reader.error(format!("the rows of {} differ in their basis", quoted(&name))));
    }
    if index >= MAX_STRATEGIES {
        return Err(reader.error(format!("a run has at most {MAX_STRATEGIES} strategies")));
    }
    if let Some(text) = reader.given(reader.optional("luck")?) {
        let read = |version, sums: &[i128]| Some(Products::from_list(sums)?.with_version(version));
        let luck = sealed::parse_up_to(LUCK_VERSION, "luck", &text, read)
            .map_err(|cause| reader.error(cause))?;
        results.tally.counts[index].luck = Some(luck);
    }
    let (count, rules) = (reader.number(column("count")?, 0..=MAX_GAMES)?, &results.setup.rules);
    if count > 0 {
        let (fewest, most) = rules.possible_shots();
        let shots = reader.number(column("shots")?, fewest as u64..=most as u64)?;
        let score = Score::new(reader.parse(column("outcome")?)?, shots as usize);
        if results.tally.counts[index].by_score.insert(score, count).is_some() {
            return Err(
                reader.error(format!("{} has a second row for {shots} shots", quoted(&name)))
            );
        }
    }
    Ok(index)
}
