//! Rules to and from text. Every front end and every file reads its rules through here.

use super::grid::Grid;
use super::region::{parse_region, region_text};
use super::rule_set::Rules;
use crate::base::error::{Error, Result, refuse};
use crate::base::text::{joined, quoted, unknown};
use std::fmt;
use std::str::FromStr;

const NAMES: [&str; 7] = ["board", "fleet", "touch", "reveal", "turns", "salvo", "land"];

/// Rules that are being changed. On the way, a ship or the land may not fit the board.
#[derive(Clone)]
pub struct RulesDraft(Rules);

impl RulesDraft {
    pub fn new(rules: Rules) -> RulesDraft {
        RulesDraft(rules)
    }

    pub fn set(&mut self, name: &str, value: &str) -> Result<()> {
        match name {
            "board" => self.0.board = value.parse()?,
            "fleet" => self.0.fleet = value.parse()?,
            "touch" => self.0.touch = value.parse()?,
            "reveal" => self.0.reveal = value.parse()?,
            "turns" => self.0.turns = value.parse()?,
            "salvo" => self.0.salvo = value.parse()?,
            "land" if value.trim().eq_ignore_ascii_case("none") => self.0.set_land(Grid::new()),
            "land" => self.0.set_land(parse_region(value)?),
            _ => return Err(unknown("rule", name, NAMES.into_iter())),
        }
        Ok(())
    }

    /// As [`Rules::columns`].
    pub fn columns(&self) -> [(&'static str, String); NAMES.len()] {
        self.0.columns()
    }

    pub fn finish(self) -> Result<Rules> {
        self.0.checked()
    }
}

impl Rules {
    /// These rules with some changes, each a name and a value as the command's flags take them.
    ///
    /// ```
    /// # use battlesim_core as battlesim;
    /// use battlesim::Rules;
    ///
    /// let rules = Rules::default().with_values([("board", "4"), ("fleet", "Tug:2")])?;
    /// assert_eq!(rules.values()[0], ("board", "4x4".to_owned()));
    /// assert_eq!(Rules::default().with_values(rules.values())?, rules);
    /// # Ok::<(), battlesim::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Input`] for a name or a value that makes no sense, or a ship or land that
    /// does not fit the board.
    pub fn with_values(
        self,
        changes: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>,
    ) -> Result<Rules> {
        let mut draft = RulesDraft::new(self);
        for (name, value) in changes {
            draft.set(name.as_ref(), value.as_ref())?;
        }
        draft.finish()
    }

    /// The name and the value of each rule: `board`, `fleet`, `touch`, `reveal`, `turns`, `salvo`
    /// and `land`, which is empty where there is none.
    pub fn values(&self) -> [(&'static str, String); NAMES.len()] {
        let Rules { board, fleet, touch, reveal, turns, salvo, .. } = self;
        let land = region_text(self.land());
        let values: [&dyn fmt::Display; _] = [board, fleet, touch, reveal, turns, salvo, &land];
        std::array::from_fn(|index| (NAMES[index], values[index].to_string()))
    }

    /// As [`Rules::values`], for a table. The fleet has no names, and `+` between its shapes.
    #[doc(hidden)]
    pub fn columns(&self) -> [(&'static str, String); NAMES.len()] {
        let [board, _, touch, reveal, turns, salvo, land] = self.values();
        [board, ("fleet", joined(self.fleet.shapes(), "+")), touch, reveal, turns, salvo, land]
    }
}

/// Everything that bears on a solo game. `{:#}` adds the turn rule.
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Rules { board, touch, reveal, .. } = self;
        let fleet = self.fleet.unnamed();
        write!(f, "board {board}, fleet {fleet}, touch {touch}, reveal {reveal}")?;
        if self.has_salvo() {
            write!(f, ", salvo {}", self.salvo)?;
        }
        if self.has_land() {
            write!(f, ", land {}", region_text(self.land()))?;
        }
        if f.alternate() {
            write!(f, ", turns {}", self.turns)?;
        }
        Ok(())
    }
}

/// What rules print, or a preset with any changes: `compact, board 9, turns rounds`. What is not
/// given is classic.
impl FromStr for Rules {
    type Err = Error;

    fn from_str(text: &str) -> Result<Rules> {
        let text = text.replace('=', " ").to_lowercase();
        let mut words = text.split_whitespace().map(|word| word.trim_end_matches(',')).peekable();
        if words.peek().is_none() {
            refuse!("the rules are empty: name a preset, such as classic");
        }
        // `salvo` is a rule if a value follows, and otherwise a preset.
        let has_value = words.clone().nth(1).is_some_and(|next| !NAMES.contains(&next));
        let is_preset = |&word: &&str| !NAMES.contains(&word) || word == "salvo" && !has_value;
        let mut draft = RulesDraft::new(match words.next_if(is_preset) {
            Some(preset) => Rules::preset(preset)?,
            None => Rules::default(),
        });
        while let Some(key) = words.next() {
            let Some(value) = words.next() else {
                refuse!("the rule {} has no value", quoted(key))
            };
            let mut value = value.to_owned();
            // Land alone may take several words.
            while let Some(more) = words.next_if(|next| key == "land" && !NAMES.contains(next)) {
                value = format!("{value} {more}");
            }
            draft.set(key, &value)?;
        }
        draft.finish()
    }
}
