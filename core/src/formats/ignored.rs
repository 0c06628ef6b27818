//! What the columns hold that a reader has no use for, to judge whether it is safe to ignore them.
//!
//! A column that looks as if it would change the result gets its file refused, until the user says
//! what it is. The judgement goes by its English heading and its first values.

use super::reader::{Column, NOT_AVAILABLE, Reader, is_total};
use crate::base::error::{Error, bad_input};
use crate::base::message::{Mention, Message, message};
use crate::base::text::{MOST_QUOTED, excerpt, quoted};

/// Columns beyond so many are not looked at.
pub const MOST_COLUMNS: usize = 200;
/// More values than this are not told apart.
const MOST_VALUES: usize = 32;

/// Words for who shoots.
pub const PLAYER: &str = "strategy strat agent player bot ai algorithm algo method model \
    policy solver shooter attacker opponent side team user who whose name label approach heuristic";
/// Words for one game among several.
pub const GAME: &str = "game match episode run trial session";
/// Words for how often a row occurs.
pub const COUNT: &str = "count counts cnt games n freq frequency weight times occurrences runs \
    trials tally qty quantity probability share percent total num numgames ngames gamecount";
/// Words for a number that is measured in a game or a shot.
const MEASURE: &str = "hit hits miss misses sunk sinks shot shots moves turn turns volley volleys \
    steps length accuracy rate score reward luck left remaining x y";
/// Words for what has no bearing on the play, whether it is a number or not.
const REMARK: &str = "time timestamp date day duration elapsed seconds secs sec ms us ns memory \
    note notes comment comments remark remarks description seed uuid hash host hostname machine \
    os cpu thread worker pid batch fold file filename path ship cell phase";

/// A column that is not read, and what its rows so far have held.
#[derive(Default)]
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
    /// Whether a row has the same value as the row before it in its group.
    pub repeats: bool,
    /// Whether each row has the number after that of the row before.
    pub counts_rows: bool,
    /// Whether a row has a lower number than the row before.
    pub falls: bool,
    /// The line and the label of the first row that the column calls a total.
    pub total: Option<(u64, String)>,
    last_number: Option<f64>,
    /// For each group, the index among `values` of its latest row's.
    last_of_group: Vec<Option<usize>>,
}

impl Ignored {
    pub fn new(reader: &Reader, column: Column) -> Ignored {
        let heading = reader.heading(column).into();
        Ignored { column, heading, is_numeric: true, counts_rows: true, ..Ignored::default() }
    }

    /// The columns whose names are not among `known`, and that the user has said nothing about.
    pub fn columns(reader: &Reader, known: &[&str]) -> Vec<Ignored> {
        let columns = reader.columns_besides(known).take(MOST_COLUMNS);
        columns.map(|column| Ignored::new(reader, column)).collect()
    }

    /// Takes in the current row. Rows of different groups are never pooled.
    pub fn note(&mut self, reader: &Reader, group: usize) {
        let text = reader.text_lossy(self.column);
        let text = if text == NOT_AVAILABLE { "" } else { &text };
        if self.total.is_none() && is_total(text) {
            self.total = Some((reader.line(), text.into()));
        }
        if self.has_many_values() && self.varies {
            return;
        }
        let known = self.values.iter().position(|value| value == text);
        let index = known.unwrap_or(self.values.len());
        if self.last_of_group.len() <= group {
            self.last_of_group.resize(group + 1, None);
        }
        let last = self.last_of_group[group].replace(index);
        self.varies |= last.is_some_and(|last| last != index);
        if self.has_many_values() {
            return;
        }
        self.repeats |= last == Some(index);
        self.rows += 1;
        let number = text.replace(',', ".").trim_end_matches('%').parse::<f64>().ok();
        self.is_numeric &= number.is_some() || text.is_empty();
        self.counts_rows &= self.last_number.is_none_or(|last| number == Some(last + 1.0));
        self.falls |= self.last_number.zip(number).is_some_and(|(last, number)| number < last);
        self.last_number = number;
        if known.is_none() {
            self.values.push(text.into());
        }
    }

    pub(crate) fn has_many_values(&self) -> bool {
        self.values.len() > MOST_VALUES
    }

    /// Whether the column sorts rows that would be pooled into a few classes.
    pub fn has_classes(&self) -> bool {
        let classes = self.values.iter().filter(|value| !value.is_empty()).count();
        let are_shared = 2 * self.rows >= 3 * self.values.len();
        self.varies && classes >= 2 && are_shared && !self.has_many_values()
    }

    /// Whether a word of the heading is one of `words`: `player_id` and `PlayerName` are `player`.
    pub fn is_called(&self, words: &str) -> bool {
        let is_listed = |word: &str| words.split_whitespace().any(|listed| listed == word);
        self.heading.split(|c: char| !c.is_alphabetic()).any(|word| {
            let mut endings = ["", "id", "name", "no", "number"].into_iter();
            endings.any(|ending| word.strip_suffix(ending).is_some_and(is_listed))
        })
    }

    /// Whether the heading shows that the column only describes its rows.
    pub fn is_harmless(&self) -> bool {
        // R and pandas write the names of the rows under such headings.
        let names_rows = ["", "...1", "unnamed: 0", "index", "id"].contains(&&*self.heading);
        names_rows || self.is_called(REMARK) || self.is_numeric && self.is_called(MEASURE)
    }

    /// The setting that reads the column as `ours`.
    pub fn naming(&self, ours: &str) -> Mention {
        Mention::given("column", format!("{ours}={}", excerpt(&self.heading, MOST_QUOTED)))
    }

    /// The setting that leaves the column unread.
    pub fn ignoring(&self) -> Mention {
        Mention::given("ignore", excerpt(&self.heading, MOST_QUOTED))
    }

    /// The remedy of keeping only some of the rows.
    pub fn filtering(&self) -> Message {
        let is_yes = |value: &&String| {
            ["1", "true", "yes", "won", "win"].iter().any(|yes| value.eq_ignore_ascii_case(yes))
        };
        let example = self.values.iter().find(is_yes).or(self.values.first());
        let value = excerpt(example.map_or("", String::as_str), MOST_QUOTED);
        message![
            "choose which rows to read, for example with ",
            Mention::given("where", format!("{}={value}", excerpt(&self.heading, MOST_QUOTED)))
        ]
    }

    /// Refuses the file, for the column may have this `meaning`.
    pub fn refusal(&self, reader: &Reader, meaning: &str, remedy: Message) -> Error {
        let (file, column) = (reader.file(), quoted(&self.heading));
        bad_input!([
            "{file}: the column {column} may be {meaning}. If so, ",
            remedy,
            "; if not, add ",
            self.ignoring(),
            " or delete the column",
        ])
    }
}
