//! One square of a board.

use crate::base::error::{Error, Result, bad_input};
use crate::base::text::quoted;
use std::{fmt, str::FromStr};

/// The longest side of a board: one letter for each column.
pub const MAX_SIDE: usize = 26;

/// One square of a board. Cells sort in reading order.
///
/// ```
/// # use battlesim_core as battlesim;
/// let cell: battlesim::Cell = "f7".parse()?;
/// assert_eq!((cell.column(), cell.row()), (5, 6));
/// assert_eq!(cell.to_string(), "F7");
/// # Ok::<(), battlesim::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u16);

impl Cell {
    /// The cell at a column and row, both counted from 0; `None` beyond `Z26`.
    pub fn new(column: usize, row: usize) -> Option<Cell> {
        (column < MAX_SIDE && row < MAX_SIDE).then(|| Cell::at(column, row))
    }

    #[inline(always)]
    #[doc(hidden)]
    pub const fn at(column: usize, row: usize) -> Cell {
        Cell((row << 5 | column) as u16)
    }

    /// The column, from 0 for `A`.
    #[inline(always)]
    pub fn column(self) -> usize {
        usize::from(self.0 & 31)
    }

    /// The row, from 0 at the top.
    #[inline(always)]
    pub fn row(self) -> usize {
        usize::from(self.0 >> 5)
    }

    /// The row and column in ten bits, which sort as cells do.
    #[inline(always)]
    pub(crate) const fn code(self) -> u16 {
        self.0
    }

    #[inline(always)]
    pub(crate) fn from_code(code: u16) -> Cell {
        Cell(code)
    }

    /// The cell with its row and column exchanged.
    pub(crate) fn transposed(self) -> Cell {
        Cell::at(self.row(), self.column())
    }

    /// The cell so many columns right and rows down, unless that is off the largest board.
    #[inline]
    #[doc(hidden)]
    pub fn offset(self, right: isize, down: isize) -> Option<Cell> {
        Cell::new(self.column().checked_add_signed(right)?, self.row().checked_add_signed(down)?)
    }
}

/// The letter of the column with this index.
pub(crate) fn letter(index: usize) -> char {
    char::from(b'A' + index as u8)
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&format!("{}{}", letter(self.column()), self.row() + 1))
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Cell {
    type Err = Error;

    fn from_str(text: &str) -> Result<Cell> {
        parse(text.trim().as_bytes()).ok_or_else(|| {
            let usual = || "write a letter and a number, such as F7".into();
            let cause = foreign_character(text).unwrap_or_else(usual);
            bad_input!("{} is not a cell: {cause}", quoted(text))
        })
    }
}

/// Names the first character of `text` that is not ASCII, for it may look just like one that is.
pub fn foreign_character(text: &str) -> Option<String> {
    let character = text.trim().chars().find(|character| !character.is_ascii())?;
    let kind = match character {
        '\u{370}'..='\u{3ff}' => "a Greek letter",
        '\u{400}'..='\u{52f}' => "a Cyrillic letter",
        '\u{ff01}'..='\u{ff5e}' => "a full-width character",
        _ => "not a plain letter or digit",
    };
    let (shown, code) = (quoted(&character.to_string()), u32::from(character));
    Some(format!("{shown} (U+{code:04X}) is {kind}; use the Latin A to Z, and 0 to 9"))
}

fn parse(text: &[u8]) -> Option<Cell> {
    let (letter, number) = match text {
        [letter, rest @ ..] if letter.is_ascii_alphabetic() => {
            (letter, rest.trim_ascii().strip_prefix(b"-").unwrap_or(rest))
        }
        [rest @ .., letter] if letter.is_ascii_alphabetic() => {
            (letter, rest.trim_ascii().strip_suffix(b"-").unwrap_or(rest))
        }
        _ => return None,
    };
    let digits = str::from_utf8(number.trim_ascii()).ok().filter(|d| !d.starts_with('+'))?;
    let row = digits.parse::<usize>().ok()?.checked_sub(1)?;
    Cell::new(usize::from(letter.to_ascii_uppercase() - b'A'), row)
}

/// The cells of a line such as `A1 B2, C3`, or else the word that is none.
pub fn parse_list(line: &str) -> Result<Vec<Cell>, &str> {
    let words = line.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty());
    words.map(|word| word.parse().map_err(|_| word)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_names_the_same_cell() {
        for text in ["F7", "f7", "F 7", "F-7", "F07", "7F", " 7 f ", "F - 7"] {
            assert_eq!(text.parse(), Ok(Cell::at(5, 6)), "{text}");
        }
    }

    #[test]
    fn a_character_that_only_looks_right_is_named() {
        for (text, cause) in [
            ("\u{410}5", "(U+0410) is a Cyrillic letter"),
            ("\u{392}2", "(U+0392) is a Greek letter"),
            ("A\u{ff15}", "(U+FF15) is a full-width character"),
            ("A\u{200b}5", "'<U+200B>' (U+200B) is not"),
        ] {
            let error = text.parse::<Cell>().unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }

    #[test]
    fn anything_else_is_refused() {
        for text in ["", "F", "7", "F0", "F27", "FF7", "F+7", "F--7", "É7", "F7x", "F1 2", "-7F"] {
            assert!(text.parse::<Cell>().is_err(), "{text}");
        }
    }
}
