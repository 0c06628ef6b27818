//! Berths to and from text: `F7-H7` for a straight ship, and `B1*+A2+B2+C2` for any other.

use super::berth::Berth;
use super::cell::Cell;
use super::grid::Grid;
use crate::base::error::{Error, Result, bad_input, refuse};
use crate::base::text::{joined, quoted};
use std::fmt;
use std::str::FromStr;

/// Follows a cell that is a head.
const HEAD: char = '*';

impl Berth {
    /// Reads the two ends of a straight ship, in either order.
    pub(crate) fn from_ends(from: &str, to: &str) -> Result<Berth> {
        let (from, to) = (from.parse()?, to.parse()?);
        Berth::between(from, to).ok_or_else(|| {
            bad_input!(
                "{from}-{to} is bent: the two ends of a ship must be in one row or one column"
            )
        })
    }

    /// Its heads and then its other cells, each in reading order.
    pub(crate) fn heads_first(self) -> impl Iterator<Item = Cell> {
        self.heads().iter().chain(self.cells() - self.heads())
    }
}

fn from_listed_cells(text: &str) -> Result<Berth> {
    let [mut cells, mut heads] = [Grid::new(); 2];
    for word in text.split('+').map(str::trim) {
        let cell = word.trim_end_matches(HEAD).parse()?;
        if cells.contains(cell) {
            refuse!("{} is not a ship: it has {cell} twice", quoted(text));
        }
        cells.insert(cell);
        heads.extend(word.ends_with(HEAD).then_some(cell));
    }
    Berth::from_cells(cells, heads)
        .map_err(|cause| bad_input!("{} is not a ship: {cause}", quoted(text)))
}

impl fmt::Display for Berth {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.is_straight() {
            return write!(f, "{}-{}", self.first(), self.last());
        }
        let heads = self.heads();
        let word =
            |cell| if heads.contains(cell) { format!("{cell}{HEAD}") } else { cell.to_string() };
        f.write_str(&joined(self.heads_first().map(word), "+"))
    }
}

impl fmt::Debug for Berth {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Ends and cells may come in any order, and a ship of one cell may be just `C3`.
impl FromStr for Berth {
    type Err = Error;

    fn from_str(text: &str) -> Result<Berth> {
        if text.contains(['+', HEAD]) {
            return from_listed_cells(text);
        }
        if let Ok(cell) = text.parse() {
            return Ok(Berth::single(cell));
        }
        // A cell may hold a hyphen of its own, as in `A-1`.
        for (at, _) in text.match_indices('-').take(3) {
            if let Ok(berth) = Berth::from_ends(&text[..at], &text[at + 1..]) {
                return Ok(berth);
            }
        }
        let (from, to) = text.split_once('-').unwrap_or((text, text));
        Berth::from_ends(from, to)
    }
}
