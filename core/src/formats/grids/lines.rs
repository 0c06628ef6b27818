//! One line of a drawing.

use crate::formats::reader::NOT_AVAILABLE;
use std::collections::BTreeSet;

const WATER: [&str; 8] = ["", ".", "~", "0", "_", "-", "·", "-1"];
const DELIMITERS: [char; 3] = [',', ';', '\t'];

pub(super) fn is_water(mark: &str) -> bool {
    WATER.contains(&mark)
}

pub(super) enum GridLine {
    Blank,
    /// Nothing but delimiters.
    EmptyCells,
    /// A border, such as `+---+---+`.
    Rule,
    Title,
    /// The cells of a row, perhaps after its label.
    Marks(Vec<String>),
}

impl GridLine {
    pub fn of(text: &str, width: usize) -> GridLine {
        let is_border = text.contains(['+', '|']) && text.contains("--");
        if is_border && !text.contains(char::is_alphanumeric) {
            return GridLine::Rule;
        }
        let text = text.replace(['|', '[', ']', '"', '\'', '\u{feff}'], " ");
        let is_delimited = text.contains(DELIMITERS);
        let words: Vec<&str> = if is_delimited {
            text.split(DELIMITERS).map(str::trim).collect()
        } else {
            text.split_whitespace().collect()
        };
        if words.iter().all(|word| word.is_empty()) {
            return if words.len() >= width.max(2) {
                GridLine::EmptyCells
            } else {
                GridLine::Blank
            };
        }
        let characters = |word: &str| word.chars().map(String::from).collect::<Vec<_>>();
        let fills_row = |word: &str| word.chars().count() == width;
        match words[..] {
            [row] if fills_row(row) => GridLine::Marks(characters(row)),
            [label, row] if !is_delimited && is_label(label) && fills_row(row) => {
                GridLine::Marks([vec![label.into()], characters(row)].concat())
            }
            _ if is_title(&words) => GridLine::Title,
            [row] if width > 1 => GridLine::Marks(characters(row)),
            _ => GridLine::Marks(words.into_iter().map(mark).collect()),
        }
    }
}

/// Programs write an array of numbers as `1.0` or `1.000e+00`, and R an empty cell as `NA`.
fn mark(word: &str) -> String {
    match word.parse::<f64>() {
        Ok(number) if word.contains(['.', 'e', 'E']) => number.to_string(),
        _ if word == NOT_AVAILABLE => String::new(),
        _ => word.into(),
    }
}

fn is_label(word: &str) -> bool {
    word.len() <= 2 && word.chars().all(char::is_alphanumeric)
}

/// A row with a word among its water is a damaged one, and must not be passed over as a title.
fn is_title(words: &[&str]) -> bool {
    let zeros = words.iter().filter(|word| mark(word) == "0").count();
    words.iter().any(|word| is_prose(word)) && 2 * zeros <= words.len()
}

fn is_prose(word: &str) -> bool {
    let letters: BTreeSet<char> = word.chars().filter(|c| c.is_alphabetic()).collect();
    // A title does no harm if its letters cannot be decoded.
    let undecoded = word.matches(char::REPLACEMENT_CHARACTER).count();
    letters.len() + undecoded >= 3 && !word.contains("..") && !word.contains("~~")
}
