//! What a person can ask for, by a key, a click or a typed line.

use crate::base::text::quoted;
use crate::game::settings::Letters;
use crate::layouts::layout::parse_berth;
use crate::rules::Berth;
use crate::rules::cell::Cell;
use std::path::PathBuf;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    Name(String),
    /// Fires there, or starts the next ship there.
    At(Cell),
    /// Starts the next ship there, going down or not.
    From(Cell, bool),
    /// Puts the next ship there.
    Between(Berth),
    Rotate,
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

impl Command {
    pub fn parse(line: &str, letters: Letters) -> Result<Command, String> {
        let line = line.trim();
        let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let path = (!rest.is_empty()).then(|| rest.trim().into());
        Ok(match (first.to_lowercase().as_str(), rest) {
            ("" | "ok" | "yes" | "y" | "start", "") => Command::Proceed,
            ("rotate", "") => Command::Rotate,
            ("undo", "") => Command::Undo,
            ("random" | "*", "") => Command::Random,
            ("hint" | "?", "") => Command::Hint,
            ("new", "") => Command::New,
            ("help", "") => Command::Help,
            ("quit" | "exit" | "q", "") => Command::Quit,
            ("save", _) => Command::Save(path),
            ("load", _) => Command::Load(path),
            _ => Command::place(line, letters).ok_or_else(|| {
                format!("{} is neither a cell nor a command; try F7, or help", quoted(line))
            })?,
        })
    }

    fn place(line: &str, letters: Letters) -> Option<Command> {
        let cell = |text: &str| text.parse().ok().map(|cell| letters.swap(cell));
        let directed = || {
            let (start, way) = line.rsplit_once(char::is_whitespace)?;
            match way.to_lowercase().as_str() {
                "across" | "a" | "right" | "h" | "horizontal" => {
                    Some(Command::From(cell(start)?, false))
                }
                "down" | "d" | "v" | "vertical" => Some(Command::From(cell(start)?, true)),
                _ => Berth::between(cell(start)?, cell(way)?).map(Command::Between),
            }
        };
        let between =
            || parse_berth(line).ok().map(|berth| Command::Between(letters.swap_berth(berth)));
        cell(line).map(Command::At).or_else(directed).or_else(between)
    }
}
