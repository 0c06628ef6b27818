//! Rules as one line of text.

use super::rule_set::Rules;
use crate::base::error::{Error, Result, refuse};
use crate::base::text::{joined, quoted, unknown};
use std::fmt;
use std::str::FromStr;

/// Everything that bears on a solo game. `{:#}` adds the turn rule.
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Rules { board, touch, reveal, .. } = self;
        let fleet = joined(self.fleet.lengths(), ",");
        write!(f, "board {board}, fleet {fleet}, touch {touch}, reveal {reveal}")?;
        if self.has_salvo() {
            write!(f, ", salvo {}", self.salvo)?;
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
        const KEYS: [&str; 6] = ["board", "fleet", "touch", "reveal", "turns", "salvo"];
        let text = text.replace('=', " ").to_lowercase();
        let mut words = text.split_whitespace().map(|word| word.trim_end_matches(',')).peekable();
        if words.peek().is_none() {
            refuse!("the rules are empty: name a preset, such as classic");
        }
        // `salvo` is a rule if a value follows, and otherwise a preset.
        let has_value = words.clone().nth(1).is_some_and(|next| !KEYS.contains(&next));
        let is_preset = |&word: &&str| !KEYS.contains(&word) || word == "salvo" && !has_value;
        let mut rules = match words.next_if(is_preset) {
            Some(preset) => Rules::preset(preset)?,
            None => Rules::default(),
        };
        while let Some(key) = words.next() {
            let Some(value) = words.next() else {
                refuse!("the rule {} has no value", quoted(key))
            };
            match key {
                "board" => rules.board = value.parse()?,
                "fleet" => rules.fleet = value.parse()?,
                "touch" => rules.touch = value.parse()?,
                "reveal" => rules.reveal = value.parse()?,
                "turns" => rules.turns = value.parse()?,
                "salvo" => rules.salvo = value.parse()?,
                _ => return Err(unknown("rule", key, KEYS.into_iter())),
            }
        }
        let board = rules.board;
        rules.with_board(board)
    }
}
