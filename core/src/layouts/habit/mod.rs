//! How somebody hides: a placer, and what a shooter may expect.
//!
//! A habit is a mixture of kinds. `weighting` turns a `kind` into a weight for each berth, and
//! `draw` samples layouts by those. `people` and `safest` are built in, and `json` is the file.

mod contact;
pub mod draw;
mod json;
mod kind;
mod people;
mod safest;
pub(crate) mod side_by_side;
#[cfg(test)]
mod tests;
mod weighting;

use super::source::Source;
use crate::base::error::{Result, refuse};
use crate::base::message::Mention;
use crate::base::text::digest;
use crate::rules::{Board, Rules};
pub use contact::{alongside, pairs, touch};
pub use kind::{HabitKind, MAX_KINDS};
use std::fmt;
use std::path::Path;
use std::sync::Arc;
pub use weighting::Weighting;

/// How somebody hides: a mixture of kinds, each with a weight for every berth and factors for
/// the pairs of ships that touch.
///
/// It parses from `uniform`, `edge`, `apart`, `people` or the path of a habit file, and prints as
/// its name or a digest. It is a [`Placer`](crate::Placer), and what a shooter can be told to expect.
///
/// ```
/// # use battlesim_core as battlesim;
/// use battlesim::{Habit, Rng, Rules, Strategy, View};
///
/// let edge: Habit = "edge".parse()?;
/// let told = Strategy::expecting("lookahead", &edge)?;
/// let first = told.aim(&View::new(&Rules::default()), &mut Rng::new(1))?;
/// assert!([first.row(), first.column()].iter().any(|line| [0, 9].contains(line)));
/// # Ok::<(), battlesim::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Habit(Form, pub(super) Source);

/// No number in a habit is a NaN.
impl Eq for Habit {}

#[derive(Clone, Debug, Default, PartialEq)]
enum Form {
    #[default]
    Uniform,
    Edge,
    Apart,
    People,
    Given(Arc<Given>),
}

#[derive(Debug, PartialEq)]
struct Given {
    board: Board,
    kinds: Vec<HabitKind>,
    digest: String,
}

const NAMED: [(&str, Habit); 4] = [
    ("uniform", Habit::UNIFORM),
    ("edge", Habit::EDGE),
    ("apart", Habit::APART),
    ("people", Habit::PEOPLE),
];

impl Habit {
    /// Every layout equally likely.
    pub const UNIFORM: Habit = Habit(Form::Uniform, Source(None));
    /// Uniform among the layouts in which every ship lies wholly along the border.
    pub const EDGE: Habit = Habit(Form::Edge, Source(None));
    /// Uniform among the layouts in which no ships touch, even at corners.
    pub const APART: Habit = Habit(Form::Apart, Source(None));
    /// Each cell of a 10x10 board holds a ship as often as it does in people's games.
    pub const PEOPLE: Habit = Habit(Form::People, Source(None));

    /// The habit of this name, in any letter case.
    pub(crate) fn named(word: &str) -> Option<Habit> {
        let is_it = |(name, _): &(&str, Habit)| name.eq_ignore_ascii_case(word.trim());
        NAMED.into_iter().find(is_it).map(|(_, habit)| habit)
    }

    pub(crate) fn names() -> impl Iterator<Item = &'static str> {
        NAMED.into_iter().map(|(name, _)| name)
    }

    /// There must be 1 to [`MAX_KINDS`] of `kinds`, with numbers that a file may hold.
    #[doc(hidden)]
    pub fn of_kinds(board: Board, kinds: Vec<HabitKind>) -> Habit {
        let digest = digest(json::write(board, &kinds).into_bytes());
        Habit(Form::Given(Arc::new(Given { board, kinds, digest })), Source(None))
    }

    pub(crate) fn read_from(self, path: &Path) -> Habit {
        Habit(self.0, Source(Some(path.into())))
    }

    /// The board that it is for, unless it is one of those with a name.
    pub fn board(&self) -> Option<Board> {
        if let Form::Given(given) = &self.0 { Some(given.board) } else { None }
    }

    pub(crate) fn is_named(&self) -> bool {
        !matches!(self.0, Form::Given(_))
    }

    /// Whether it is plainly uniform, by name or as a file.
    #[doc(hidden)]
    pub fn is_uniform(&self) -> bool {
        match &self.0 {
            Form::Given(given) => given.kinds == [HabitKind::default()],
            form => *form == Form::Uniform,
        }
    }

    /// Its kinds on this board.
    #[doc(hidden)]
    pub fn kinds(&self, board: Board) -> Result<Vec<HabitKind>> {
        Ok(match &self.0 {
            Form::Uniform => vec![HabitKind::default()],
            Form::Edge => {
                let inner = board.cells() - board.border();
                vec![HabitKind::of_cells(inner.iter().map(|cell| (cell, 0.0)))]
            }
            Form::Apart => vec![HabitKind { touching: 0.0, ..Default::default() }],
            Form::People => vec![people::kind(board)?],
            Form::Given(given) if given.board == board => given.kinds.clone(),
            Form::Given(given) => {
                let theirs = given.board;
                let remedy = Mention::given("board", theirs);
                refuse!(["the habit is for a {theirs} board, not {board}; add ", remedy])
            }
        })
    }

    /// The same habit, once the rows and the columns of `board` have changed places.
    #[doc(hidden)]
    pub fn transposed(&self, board: Board) -> Result<Habit> {
        if !matches!(self.0, Form::People | Form::Given(_)) {
            return Ok(self.clone());
        }
        let kinds = self.kinds(board)?.into_iter().map(HabitKind::transposed);
        Ok(Habit::of_kinds(board.transposed(), kinds.collect()))
    }

    /// Its kinds under these rules, with shares that sum to 1.
    #[doc(hidden)]
    pub fn weightings(&self, rules: &Rules) -> Result<Vec<Weighting>> {
        let kinds = self.kinds(rules.board())?;
        let total: f64 = kinds.iter().map(|kind| kind.share).sum();
        let used = kinds.iter().filter(|kind| kind.share > 0.0);
        used.map(|kind| Weighting::new(rules, kind, kind.share / total)).collect()
    }

    /// Reads the text of a habit file.
    ///
    /// # Errors
    ///
    /// [`Error::Input`](crate::Error::Input), with the cause.
    pub fn from_json(text: &str) -> Result<Habit> {
        let (board, kinds) = json::read(text)?;
        Ok(Habit::of_kinds(board, kinds))
    }

    /// The text of a habit file for this board.
    ///
    /// # Errors
    ///
    /// [`Error::Input`](crate::Error::Input) if the habit is for another board.
    pub fn to_json(&self, board: Board) -> Result<String> {
        Ok(json::write(board, &self.kinds(board)?))
    }
}

impl fmt::Display for Habit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Form::Given(given) = &self.0 {
            return f.pad(&given.digest);
        }
        let (name, _) = NAMED.into_iter().find(|(_, habit)| habit == self).expect("it has a name");
        f.pad(name)
    }
}
