//! Which of the ignored columns of a table of scores may matter.

use crate::formats::ignored::{GAME, Ignored, PLAYER};
use crate::formats::reader::Reader;
use std::collections::BTreeSet;

const COUNT: &str = "count counts cnt games n freq frequency weight times occurrences runs trials \
    tally qty quantity probability share percent total num numgames ngames gamecount";
const OUTCOME: &str = "won win winner outcome result finished completed success solved lost status";
const SETTING: &str = "size width height difficulty level variant version mode rules config depth";
const FEW_LEVELS: usize = 6;

/// What is known of the columns that were read.
pub(super) struct Shape {
    pub has_count: bool,
    pub has_strategy: bool,
    pub samples: usize,
    /// No sample has the same shots in two rows.
    pub is_histogram: bool,
}

/// Looks for a sample with the same shots in two rows, which no histogram has.
#[derive(Default)]
pub(super) struct Repeats {
    seen: BTreeSet<(usize, u64)>,
    found: bool,
}

impl Repeats {
    pub fn note(&mut self, sample: usize, shots: u64) {
        self.found = self.found || !self.seen.insert((sample, shots));
    }

    /// Two rows to a sample say too little.
    pub fn allow_histogram(&self, samples: usize) -> bool {
        !self.found && self.seen.len() >= samples + 2
    }
}

pub(super) fn report(reader: &Reader, ignored: &[Ignored], shape: &Shape) {
    let may_be_strategy = |column: &Ignored| {
        let has_labels = !column.is_numeric && column.has_classes() && !column.is_called(GAME);
        column.varies && column.is_called(PLAYER) || has_labels
    };
    let may_be_pooled = ignored.iter().any(may_be_strategy);
    for column in ignored {
        let repeats = column.varies && column.rows > column.values.len() * shape.samples;
        if may_be_count(column, shape) {
            column.advise_naming(reader, "the number of games", "count");
        } else if column.is_called(OUTCOME) && column.values.len() > 1 {
            column.advise_filtering(reader, "whether the game was won");
        } else if may_be_strategy(column) && !shape.has_strategy {
            column.advise_naming(reader, "the strategy", "strategy");
        } else if may_be_strategy(column) || may_be_setting(column) {
            column.advise_filtering(reader, "a player or a setting");
        } else if column.is_called(GAME) && repeats && !may_be_pooled {
            column.advise_filtering(reader, "the game, of which several rows are counted");
        }
    }
}

/// By its name, or as a few numbers that each come many times.
fn may_be_setting(column: &Ignored) -> bool {
    let has_levels = column.has_classes()
        && column.values.len() <= FEW_LEVELS
        && column.rows >= 5 * column.values.len();
    column.varies && column.is_called(SETTING) || has_levels && !column.is_called(GAME)
}

fn may_be_count(column: &Ignored, shape: &Shape) -> bool {
    if shape.has_count || !column.is_numeric || column.values == ["1"] || column.values == [""] {
        return false;
    }
    let is_an_index = column.counts_rows || column.is_called(GAME);
    let has_other_meaning = [OUTCOME, PLAYER, SETTING].iter().any(|words| column.is_called(words));
    let is_whole = |value: &String| value.bytes().all(|byte| byte.is_ascii_digit());
    let holds_counts = column.varies && column.values.iter().all(is_whole);
    let fits_histogram = shape.is_histogram && holds_counts && !is_an_index && !has_other_meaning;
    column.is_called(COUNT) || fits_histogram
}
