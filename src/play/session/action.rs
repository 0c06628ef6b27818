//! What a person can ask for, by a key, a click or a typed line.

use crate::base::text::{joined, quoted};
use crate::game::settings::Letters;
use crate::layouts::layout::parse_berth;
use crate::rules::Berth;
use crate::rules::cell::{Cell, foreign_character, parse_list};
use std::path::PathBuf;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Name(String),
    /// Fires there, or puts the top left corner of the next ship there.
    At(Cell),
    /// Calls these cells for a volley.
    Call(Vec<Cell>),
    /// Starts the next ship there, if it is straight.
    From {
        cell: Cell,
        down: bool,
    },
    /// Puts the next ship there.
    Place(Berth),
    /// Turns the next ship a quarter turn clockwise.
    Rotate,
    /// Exchanges the next ship's left and right.
    Mirror,
    /// Takes back the last ship, or the last cell of a volley.
    Undo,
    Random,
    /// Accepts the fleet, or ends a hand-over.
    Proceed,
    Hint,
    Save(Option<PathBuf>),
    Load(Option<PathBuf>),
    New,
    Help,
    Quit,
}

pub(crate) const HELP: &str = "Type a cell such as F7, or: hint, save [FILE], load [FILE], new, quit. \
    While placing: A1 across, A1 down, A1-A5, rotate, undo, random.";

pub(crate) const SHAPES_HELP: &str = "For a shaped ship, use rotate and mirror, and give the top \
    left corner of the box around it. Or list its cells, as in A1+B1+A2, with * after a head.";

impl Action {
    pub fn parse(line: &str, letters: Letters) -> Result<Action, String> {
        let line = line.trim();
        let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let path = if rest.is_empty() { None } else { Some(rest.trim().into()) };
        Ok(match (first.to_lowercase().as_str(), rest) {
            ("" | "ok" | "yes" | "y" | "start", "") => Action::Proceed,
            ("rotate", "") => Action::Rotate,
            ("mirror" | "flip", "") => Action::Mirror,
            ("undo", "") => Action::Undo,
            ("random" | "*", "") => Action::Random,
            ("hint" | "?", "") => Action::Hint,
            ("new", "") => Action::New,
            ("help", "") => Action::Help,
            ("quit" | "exit" | "q", "") => Action::Quit,
            ("save", _) => Action::Save(path),
            ("load", _) => Action::Load(path),
            _ if line.contains('+') => Action::Place(letters.swap_berth(parse_berth(line)?)),
            _ => Action::parse_place(line, letters).ok_or_else(|| {
                let advice = foreign_character(line).unwrap_or_else(|| "try F7, or help".into());
                format!("{} is neither a cell nor a command; {advice}", quoted(line))
            })?,
        })
    }

    /// Several cells, such as `A1 B2 C3`.
    pub fn parse_volley(line: &str, letters: Letters) -> Option<Action> {
        let cells = parse_list(line).ok().filter(|cells| cells.len() > 1)?;
        Some(Action::Call(cells.into_iter().map(|cell| letters.swap(cell)).collect()))
    }

    /// `F7`, `A1 down`, `A1 A5`, `A1-A5` or `A1 B1 A2`.
    fn parse_place(line: &str, letters: Letters) -> Option<Action> {
        if let Some(cell) = parse_cell(line, letters) {
            return Some(Action::At(cell));
        }
        if let Some(action) = Action::parse_start_and_way(line, letters) {
            return Some(action);
        }
        let as_a_list = |_| parse_berth(&joined(line.split_whitespace(), "+"));
        let berth = parse_berth(line).or_else(as_a_list).ok()?;
        Some(Action::Place(letters.swap_berth(berth)))
    }

    /// A cell, and then a direction or the last cell.
    fn parse_start_and_way(line: &str, letters: Letters) -> Option<Action> {
        let (start, way) = line.rsplit_once(char::is_whitespace)?;
        let cell = parse_cell(start, letters)?;
        match way.to_lowercase().as_str() {
            "across" | "a" | "right" | "h" | "horizontal" => {
                Some(Action::From { cell, down: false })
            }
            "down" | "d" | "v" | "vertical" => Some(Action::From { cell, down: true }),
            _ => Berth::between(cell, parse_cell(way, letters)?).map(Action::Place),
        }
    }
}

fn parse_cell(text: &str, letters: Letters) -> Option<Cell> {
    text.parse().ok().map(|cell| letters.swap(cell))
}
