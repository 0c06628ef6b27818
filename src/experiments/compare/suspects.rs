//! Refuses another program's table of scores if a column or a row may have been misread.

use super::sample::Sample;
use crate::base::error::{Error, Result};
use crate::base::message::{Mention, Message, message};
use crate::base::text::quoted;
use crate::formats::ignored::{COUNT, GAME, Ignored, MOST_COLUMNS, PLAYER};
use crate::formats::reader::{Column, Reader, at_line, is_total};
use std::collections::BTreeSet;

const OUTCOME: &str = "won win winner outcome result finished completed success solved lost status";
const SETTING: &str = "size width height difficulty level variant version mode rules config depth";
/// Words for a single game, and never for a batch of them.
const ONE_GAME: &str = "game match episode";
/// Words for what follows from the counts of a histogram.
const DERIVED: &str = "total cumulative cum percent share probability";
/// A column of numbers may be a setting if it has so few values, each in so many rows.
const FEW_LEVELS: usize = 6;
const ROWS_PER_LEVEL: usize = 5;
/// A game may take as many shots as a few others together, but not as so many.
const FEWEST_ROWS_IN_A_SUM: u64 = 4;

/// What the rows so far have shown, besides their scores.
#[derive(Default)]
pub(super) struct Suspects {
    ignored: Vec<Ignored>,
    /// For each sample, the line of its first row and the number of its rows.
    samples: Vec<(u64, u64)>,
    /// Each sample and number of shots, until one of them comes twice. No histogram has that.
    scores: BTreeSet<(usize, u64)>,
    has_repeated_score: bool,
    rows: u64,
    sum_of_shots: u64,
    /// The line of the latest row, if it looks like a total with no label.
    unlabelled_total: Option<u64>,
}

impl Suspects {
    /// Starts to follow those of the `columns` that are new.
    pub fn watch(&mut self, reader: &Reader, columns: &[Column]) {
        for &column in columns.iter().take(MOST_COLUMNS) {
            if self.ignored.iter().all(|known| known.column != column) {
                self.ignored.push(Ignored::new(reader, column));
            }
        }
    }

    /// Takes in the current row, which is of the sample with this index.
    pub fn note(&mut self, reader: &Reader, sample: usize, shots: u64) {
        if self.samples.len() <= sample {
            self.samples.resize(sample + 1, (reader.line(), 0));
        }
        self.samples[sample].1 += 1;
        self.has_repeated_score = self.has_repeated_score || !self.scores.insert((sample, shots));

        let is_sum = shots == self.sum_of_shots && self.rows >= FEWEST_ROWS_IN_A_SUM;
        let lacks_its_number = |column: &Ignored| {
            let numbers_games = column.is_numeric && column.varies && numbers_games(column);
            numbers_games
                && !reader.text_lossy(column.column).contains(|c: char| c.is_ascii_digit())
        };
        let is_total = is_sum || self.ignored.iter().any(lacks_its_number);
        self.unlabelled_total = is_total.then(|| reader.line());
        self.rows += 1;
        self.sum_of_shots = self.sum_of_shots.saturating_add(shots);

        for column in &mut self.ignored {
            column.note(reader, sample);
        }
    }

    /// Refuses the table for the first thing in it that may make the `samples` wrong.
    pub fn check(
        &self,
        reader: &Reader,
        samples: &[Sample],
        strategy: Option<Column>,
        has_count: bool,
    ) -> Result<()> {
        if strategy.is_some_and(|column| !reader.chooses_rows_by(column)) {
            self.check_names(reader, samples)?;
        }
        self.check_totals(reader)?;
        if !has_count {
            self.check_counts(reader)?;
        }
        let suspects = || self.ignored.iter().filter(|column| !column.is_harmless());
        let pooling = suspects().find_map(|column| pooling(reader, column, strategy.is_some()));
        let repeat = || suspects().find_map(|column| repeated_game(reader, column));
        pooling.or_else(repeat).map_or(Ok(()), Err)
    }

    /// A strategy may well be called `median`, but then it has more than one row.
    fn check_names(&self, reader: &Reader, samples: &[Sample]) -> Result<()> {
        for (sample, &(line, rows)) in samples.iter().zip(&self.samples) {
            if rows == 1 && is_total(&sample.summary.name) {
                let remedy = message![
                    "choose the strategies with ",
                    Mention::given("where", "strategy=NAME")
                ];
                return Err(total(reader, line, &sample.summary.name, remedy));
            }
        }
        Ok(())
    }

    fn check_totals(&self, reader: &Reader) -> Result<()> {
        for column in self.ignored.iter().filter(|column| column.values.len() > 1) {
            if let Some((line, label)) = &column.total {
                return Err(total(reader, *line, label, message!["add ", column.ignoring()]));
            }
        }
        let Some(line) = self.unlabelled_total else { return Ok(()) };
        let cause = "the last row may be a total or an average of the others. If so, delete it; \
            if not, move it above another row";
        Err(at_line(reader.file(), line, cause))
    }

    fn check_counts(&self, reader: &Reader) -> Result<()> {
        let mut counts =
            Vec::from_iter(self.ignored.iter().filter(|column| self.may_count(column)));
        if counts.iter().any(|column| !column.is_called(DERIVED)) {
            counts.retain(|column| !column.is_called(DERIVED));
        }
        let Some(first) = counts.first() else { return Ok(()) };
        let mut remedy = message!["add ", first.naming("count")];
        if counts.len() > 1 {
            let all = Message::joined(counts.iter().map(|column| column.naming("count")), " ");
            remedy.push(message![", or ", all, " if each of those columns is a strategy"]);
        }
        Err(first.refusal(reader, "the number of games", remedy))
    }

    /// Whether the column may say how many games each row stands for, by its name or its values.
    fn may_count(&self, column: &Ignored) -> bool {
        let changes_nothing = column.values == ["1"] || column.values == [""];
        if !column.is_numeric || changes_nothing || column.is_harmless() {
            return false;
        }
        let has_row_per_game =
            self.ignored.iter().any(|other| other.varies && numbers_games(other));
        if column.is_called(COUNT) {
            // A list of games may say in every row how many there are.
            return column.varies || !has_row_per_game;
        }
        // Two rows to a sample say too little.
        let has_enough_rows = self.scores.len() >= self.samples.len() + 2;
        let may_be_histogram = !self.has_repeated_score && has_enough_rows && !has_row_per_game;
        let is_whole = |value: &String| value.bytes().all(|byte| byte.is_ascii_digit());
        let holds_counts =
            column.varies && !column.counts_rows && column.values.iter().all(is_whole);
        let has_other_meaning =
            [OUTCOME, PLAYER, SETTING].iter().any(|words| column.is_called(words));
        may_be_histogram && holds_counts && !has_other_meaning
    }
}

/// Whether the heading is that of a game's number, such as `game_id`, and not `game_count`.
fn numbers_games(column: &Ignored) -> bool {
    column.is_called(GAME) && !column.is_called(COUNT) && !column.is_harmless()
}

fn total(reader: &Reader, line: u64, label: &str, remedy: Message) -> Error {
    let label = quoted(label);
    let cause = message![
        "the row {label} may be a total of other rows. If so, delete it; if not, ",
        remedy
    ];
    at_line(reader.file(), line, cause)
}

/// The refusal of a column that may tell apart games which do not belong in one mean.
fn pooling(reader: &Reader, column: &Ignored, has_strategy: bool) -> Option<Error> {
    let has_few_levels = column.has_classes()
        && column.values.len() <= FEW_LEVELS
        && column.rows >= ROWS_PER_LEVEL * column.values.len();
    let has_labels = column.has_classes() && !column.is_numeric;
    let is_unexplained = (has_labels || has_few_levels) && !column.is_called(GAME);
    let is_player = column.varies && column.is_called(PLAYER) && !column.is_called(GAME);
    let is_setting = column.varies && column.is_called(SETTING);
    let is_outcome = column.is_called(OUTCOME) && column.values.len() > 1;
    if is_outcome {
        return Some(column.refusal(reader, "whether the game was won", column.filtering()));
    }
    if !(is_player || is_setting || is_unexplained) {
        return None;
    }
    let mut remedy = column.filtering();
    if !has_strategy {
        remedy = message!["add ", column.naming("strategy"), ", or ", remedy];
    }
    Some(column.refusal(reader, "a strategy or a setting", remedy))
}

/// The refusal of a column that gives one game several rows, as a log of its turns has.
fn repeated_game(reader: &Reader, column: &Ignored) -> Option<Error> {
    let has_repeats = column.varies && column.repeats && column.is_called(ONE_GAME);
    let remedy = "keep only the final row of each game";
    (has_repeats && numbers_games(column))
        .then(|| column.refusal(reader, "a game with several rows", remedy.into()))
}
