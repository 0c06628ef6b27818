//! Whole results for serde: the text of their file, and all that a file leaves out but for bots' logs.
//!
//! This form is for sending results between programs of one version. Only files are kept readable.

use super::Results;
use super::goal::Until;
use super::sheet::Sheet;
use super::writing::Extras;
use crate::game::score::Score;
use crate::luck::units::Luck;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

#[derive(Serialize, Deserialize)]
struct Parts {
    file: String,
    /// For each strategy, the shots and the number of its longest game.
    worst_games: Vec<Option<(u16, u64)>>,
    until: Until,
    within: Option<u32>,
    baseline: Option<usize>,
    sheets: Option<Vec<SheetParts>>,
    notes: Vec<String>,
}

/// The [`Score::index`] of each game, and any luck.
type SheetParts = (Vec<u16>, Option<Vec<Luck>>);

fn parts_of(Sheet { scores, luck }: &Sheet) -> SheetParts {
    (scores.iter().map(|score| score.index() as u16).collect(), luck.clone())
}

fn sheet_of((indices, luck): SheetParts) -> Sheet {
    Sheet {
        scores: indices.into_iter().map(|index| Score::from_index(index.into())).collect(),
        luck,
    }
}

impl Serialize for Results {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut extras = Extras::of(std::iter::once(self));
        if self.tally.paired(0, 0).is_some() {
            extras = extras.with_pairs();
        }
        let parts = Parts {
            file: extras.header() + &extras.lines(self),
            worst_games: self.tally.counts.iter().map(|counts| counts.worst).collect(),
            until: self.until,
            within: self.within,
            baseline: self.baseline,
            sheets: self.sheets.as_ref().map(|sheets| sheets.iter().map(parts_of).collect()),
            notes: self.notes.clone(),
        };
        parts.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Results {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Results, D::Error> {
        let Parts { file, worst_games, until, within, baseline, sheets, notes } =
            Parts::deserialize(deserializer)?;
        let mut results = Results::from_csv(&file).map_err(de::Error::custom)?;
        for (counts, worst) in results.tally.counts.iter_mut().zip(worst_games) {
            counts.worst = worst;
        }
        let sheets = sheets.map(|sheets| sheets.into_iter().map(sheet_of).collect());
        Ok(Results { until, within, baseline, sheets, notes, ..results })
    }
}
