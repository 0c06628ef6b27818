//! What the columns hold that a reader has no use for, to judge whether it should have.

use super::reader::{Column, Reader};
use crate::base::text::excerpt;

const MOST_COLUMNS: usize = 200;
/// More values than this are not told apart.
const MOST_VALUES: usize = 32;

/// Words for who shoots.
pub const PLAYER: &str = "strategy strat agent player bot ai algorithm algo method model \
    policy solver shooter attacker opponent side team user who name label approach heuristic";
/// Words for one game among several.
pub const GAME: &str = "game match episode run trial session";

pub struct Ignored {
    pub column: Column,
    pub heading: String,
    /// The first few different values.
    pub values: Vec<String>,
    /// How many rows it took to find them.
    pub rows: usize,
    pub is_numeric: bool,
    /// Whether two rows of one group differ.
    pub varies: bool,
    /// Whether each row has the number after that of the row before.
    pub counts_rows: bool,
    last_number: Option<f64>,
    first_of_group: Vec<Option<usize>>,
}

impl Ignored {
    /// The columns whose names are not among `known`.
    pub fn columns(reader: &Reader, known: &[&str]) -> Vec<Ignored> {
        let new = |(column, heading): (Column, &str)| Ignored {
            column,
            heading: heading.into(),
            values: Vec::new(),
            rows: 0,
            is_numeric: true,
            varies: false,
            counts_rows: true,
            last_number: None,
            first_of_group: Vec::new(),
        };
        reader.columns_besides(known).take(MOST_COLUMNS).map(new).collect()
    }

    /// Takes in the current row. Rows of different groups are never pooled.
    pub fn note(&mut self, reader: &Reader, group: usize) {
        if self.has_many_values() && self.varies {
            return;
        }
        let text = reader.text(self.column);
        let known = self.values.iter().position(|value| *value == text);
        let index = known.unwrap_or(self.values.len());
        if self.first_of_group.len() <= group {
            self.first_of_group.resize(group + 1, None);
        }
        self.varies |= *self.first_of_group[group].get_or_insert(index) != index;
        if self.has_many_values() {
            return;
        }
        self.rows += 1;
        if known.is_some() {
            self.counts_rows = false;
            return;
        }
        let number = text.replace(',', ".").trim_end_matches('%').parse::<f64>().ok();
        self.is_numeric &= number.is_some() || text.is_empty();
        self.counts_rows &= self.last_number.is_none_or(|last| number == Some(last + 1.0));
        self.last_number = number;
        self.values.push(text.into());
    }

    pub fn has_many_values(&self) -> bool {
        self.values.len() > MOST_VALUES
    }

    /// Whether the column sorts rows that would be pooled into a few classes.
    pub fn has_classes(&self) -> bool {
        self.varies && !self.has_many_values() && self.values.len() < self.rows
    }

    /// Whether a word of the heading is one of `words`: `player_id` and `PlayerName` are `player`.
    pub fn is_called(&self, words: &str) -> bool {
        let is_listed = |word: &str| words.split_whitespace().any(|listed| listed == word);
        self.heading.split(|c: char| !c.is_alphabetic()).any(|word| {
            let mut stems = ["", "id", "name", "no", "number"].into_iter();
            stems.any(|ending| word.strip_suffix(ending).is_some_and(is_listed))
        })
    }

    pub fn advise_naming(&self, reader: &Reader, meaning: &'static str, ours: &str) {
        let remedy = format!("add `column {ours}={}`", excerpt(&self.heading, 60));
        reader.doubt(&self.heading, meaning, &remedy);
    }

    pub fn advise_filtering(&self, reader: &Reader, meaning: &'static str) {
        let is_yes = |value: &&String| {
            ["1", "true", "yes", "won", "win"].iter().any(|yes| value.eq_ignore_ascii_case(yes))
        };
        let example = self.values.iter().find(is_yes).or(self.values.first());
        let value = example.cloned().unwrap_or_default();
        reader.doubt(
            &self.heading,
            meaning,
            &format!(
                "choose rows, as with `where {}={}`",
                excerpt(&self.heading, 60),
                excerpt(&value, 60)
            ),
        );
    }
}
