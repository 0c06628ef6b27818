//! What a game with a person is played under.

use crate::base::error::{Result, refuse};
use crate::base::text::{excerpt, keywords};
use crate::layouts::layout::check_berth;
use crate::rules::cell::{Cell, letter};
use crate::rules::grid::Grid;
use crate::rules::{Berth, Reveal, Rules, region_text};
use serde::{Deserialize, Serialize};
use std::fmt;

/// In characters.
const LONGEST_NAME: usize = 20;
/// The rules that version 0.1 does not know.
pub const LATER_RULES: [&str; 4] = ["salvo", "labels", "shapes", "land"];

/// Which side of the board is lettered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Letters {
    Columns,
    Rows,
}

keywords!(Letters, "lettered side", "columns" => Columns, "rows" => Rows);

impl Letters {
    /// Takes a cell to the one that has its name where the columns are lettered, or back.
    pub fn swap(self, cell: Cell) -> Cell {
        if self == Letters::Rows { cell.transposed() } else { cell }
    }

    pub fn swap_berth(self, berth: Berth) -> Berth {
        berth.mapped(|cell| self.swap(cell))
    }

    fn swap_all(self, cells: Grid) -> Grid {
        cells.iter().map(|cell| self.swap(cell)).collect()
    }

    pub fn column_label(self, index: usize) -> String {
        match self {
            Letters::Columns => letter(index).into(),
            Letters::Rows => (index + 1).to_string(),
        }
    }

    pub fn row_label(self, index: usize) -> String {
        match self {
            Letters::Columns => (index + 1).to_string(),
            Letters::Rows => letter(index).into(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    pub rules: Rules,
    pub letters: Letters,
}

impl Settings {
    /// These settings with other `land`, whose cells are as the person names them.
    pub fn with_named_land(self, land: Grid) -> Result<Settings> {
        let Settings { rules, letters } = self;
        let board = rules.board();
        if let Some(cell) = land.iter().find(|&cell| !board.contains(letters.swap(cell))) {
            refuse!("the land at {cell} is off the {board} board, whose {letters} are lettered");
        }
        Ok(Settings { rules: rules.with_land(letters.swap_all(land))?, letters })
    }

    /// Says why a ship may not join `placed`, with cells as the person names them.
    pub fn check_berth(&self, placed: &[Berth], berth: Berth) -> Result<(), String> {
        let letters = self.letters;
        let board = self.rules.board();
        if !board.contains(berth.far_corner()) {
            return Err(format!("{} is off the board", letters.swap_berth(berth)));
        }
        let rules =
            if letters == Letters::Rows { self.rules.transposed() } else { self.rules.clone() };
        let placed: Vec<Berth> = placed.iter().map(|&berth| letters.swap_berth(berth)).collect();
        check_berth(&rules, &placed, letters.swap_berth(berth))
    }

    /// Those of [`LATER_RULES`] that are in force.
    pub fn later_rules(&self) -> Vec<&'static str> {
        let rules = &self.rules;
        let has_labels = rules.reveal() == Reveal::Labels;
        let in_force =
            [rules.has_salvo(), has_labels, !rules.fleet().is_straight(), rules.has_land()];
        LATER_RULES.into_iter().zip(in_force).filter_map(|(rule, is)| is.then_some(rule)).collect()
    }

    pub fn to_text(&self) -> SettingsText {
        let [board, fleet, touch, reveal, turns, salvo, land] =
            self.rules.values().map(|(_, value)| value);
        let (letters, salvo) = (self.letters.to_string(), self.rules.has_salvo().then_some(salvo));
        SettingsText { board, fleet, touch, reveal, turns, letters, salvo, land }
    }
}

/// All the rules, with the land as the person names it.
impl fmt::Display for Settings {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let land = self.letters.swap_all(self.rules.land());
        write!(f, "{:#}", self.rules.clone().with_land(Grid::new()).map_err(|_| fmt::Error)?)?;
        if !land.is_empty() {
            write!(f, ", land {}", region_text(land))?;
        }
        Ok(())
    }
}

/// [`Settings`] as saved games and the network have them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SettingsText {
    board: String,
    fleet: String,
    touch: String,
    reveal: String,
    turns: String,
    letters: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    salvo: Option<String>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    land: String,
}

impl SettingsText {
    pub fn parse(&self) -> Result<Settings> {
        let SettingsText { board, fleet, touch, reveal, turns, salvo, land, .. } = self;
        let values = [
            ("board", board),
            ("fleet", fleet),
            ("touch", touch),
            ("reveal", reveal),
            ("turns", turns),
            ("land", land),
        ];
        let salvo = salvo.as_ref().map(|salvo| ("salvo", salvo));
        let rules = Rules::default().with_values(values.into_iter().chain(salvo))?;
        rules.check_two_players()?;
        Ok(Settings { rules, letters: self.letters.parse()? })
    }
}

/// A name that is safe and short enough to show, or else `default`.
pub fn name_or(name: &str, default: &str) -> String {
    if name.trim().is_empty() { default.into() } else { excerpt(name.trim(), LONGEST_NAME) }
}
