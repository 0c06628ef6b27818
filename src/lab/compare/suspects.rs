//! Which of the ignored columns of a table of scores may matter.

use crate::io::ignored::{GAME, Ignored, PLAYER};
use crate::io::reader::Reader;

const COUNT: &str = "count counts cnt games n freq frequency weight times occurrences runs trials \
    tally qty quantity probability share percent";
const OUTCOME: &str = "won win winner outcome result finished completed success solved lost status";
const SETTING: &str = "size width height difficulty level variant version mode rules config";

/// What is known of the columns that were read.
pub(super) struct Shape {
    pub has_count: bool,
    pub has_strategy: bool,
    pub samples: usize,
    /// Each sample's shots rise from row to row, as in a histogram.
    pub is_histogram: bool,
}

/// How the shots change from one row of a sample to the next.
#[derive(Default)]
pub(super) struct Trend {
    last: Option<(usize, u64)>,
    rises: u64,
    has_fallen: bool,
}

impl Trend {
    pub fn note(&mut self, sample: usize, shots: u64) {
        match self.last.replace((sample, shots)) {
            Some((other, _)) if other != sample => {}
            Some((_, before)) if shots > before => self.rises += 1,
            Some(_) => self.has_fallen = true,
            None => {}
        }
    }

    pub fn is_rising(&self) -> bool {
        self.rises >= 2 && !self.has_fallen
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
        } else if may_be_strategy(column) || column.varies && column.is_called(SETTING) {
            column.advise_filtering(reader, "a player or a setting");
        } else if column.is_called(GAME) && repeats && !may_be_pooled {
            column.advise_filtering(reader, "the game, of which several rows are counted");
        }
    }
}

fn may_be_count(column: &Ignored, shape: &Shape) -> bool {
    if shape.has_count || !column.is_numeric || column.values == ["1"] || column.values == [""] {
        return false;
    }
    let is_an_index = column.counts_rows || column.is_called(GAME);
    let has_other_meaning = [OUTCOME, PLAYER, SETTING].iter().any(|words| column.is_called(words));
    let fits_histogram = shape.is_histogram && column.varies && !is_an_index && !has_other_meaning;
    column.is_called(COUNT) || fits_histogram
}
