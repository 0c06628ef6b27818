//! An analysis as the page shows it.

use crate::sea::Frame;
use battlesim::{Analysis, Cell};
use serde::Serialize;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Chances {
    /// That of a ship on each cell.
    cells: Vec<f64>,
    /// The number left: in digits if it was counted, and otherwise estimated.
    layouts: String,
    is_counted: bool,
    is_sampled: bool,
    /// The cells to shoot next.
    best: Vec<usize>,
}

impl Chances {
    pub fn new(frame: Frame, analysis: &Analysis, best: &[Cell]) -> Chances {
        let count = analysis.exact_layouts();
        Chances {
            cells: frame.cells().map(|cell| analysis.chance(cell)).collect(),
            is_counted: count.is_some(),
            is_sampled: frame.cells().any(|cell| analysis.standard_error(cell) > 0.0),
            layouts: count
                .map_or_else(|| analysis.layouts().to_string(), |count| count.to_string()),
            best: frame.indices(best.iter().copied()),
        }
    }
}
