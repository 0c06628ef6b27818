//! The flags that give a position.

use super::columns::CellColumnArgs;
use super::notes::warn;
use super::rules::RuleArgs;
use super::values::Listed;
use crate::base::error::{Result, refuse};
use crate::formats::options::TableOptions;
use crate::game::history::History;
use crate::game::settings::Letters;
use crate::rules::Rules;
use std::path::PathBuf;

#[derive(clap::Args)]
pub(super) struct PositionArgs {
    /// A drawing of the board (. unshot, O miss, X hit, # sunk), or a shots file with the columns
    /// "cell" and "result"; "-" is standard input
    pub file: Option<PathBuf>,
    /// Shots after those of the file: each a cell, then miss, hit or sunk (or m, h, s), then the ship if known
    #[arg(long, value_name = "LIST", num_args = 1..)]
    shots: Vec<String>,
    /// How many of some cells hold a ship, as "A1:B2 >= 1" or "A1 C3 E4 = 1", or how many ships have
    /// sunk, as "sunk = 1"; may be repeated
    #[arg(long = "clue", value_name = "CLUE")]
    clues: Vec<String>,
    #[command(flatten)]
    columns: CellColumnArgs,
    /// Which side of the board is lettered
    #[arg(long, value_name = "SIDE", default_value = "columns")]
    #[arg(value_parser = Listed::keywords(Letters::CHOICES))]
    letters: Letters,
}

impl PositionArgs {
    pub fn is_given(&self) -> bool {
        self.file.is_some() || !self.shots.is_empty() || !self.clues.is_empty()
    }

    pub fn rules(&self, rules: &RuleArgs) -> Result<Rules> {
        rules.rules_lettered(self.letters)
    }

    pub fn history(&self, rules: &RuleArgs) -> Result<History> {
        let rules = self.rules(rules)?;
        let mut history = match self.letters {
            Letters::Columns => History::new(&rules),
            Letters::Rows => History::with_rows_lettered(&rules),
        };
        let options = self.columns.options();
        if let Some(path) = &self.file {
            let text = path.to_string_lossy();
            if !path.exists() && History::parse(&rules, &text).is_ok() {
                refuse!("there is no such file; to type shots, write --shots \"{text}\"");
            }
            history.add_file(path, &options)?;
        } else if options != TableOptions::new() {
            refuse!("--column, --where, --ignore and --count-from need a shots file");
        }
        history.add_typed(&self.shots.join(" "))?;
        for clue in &self.clues {
            history.add_clue(clue)?;
        }
        if let Some(shot) = history.first_overheard() {
            let reveal = rules.reveal();
            warn(&format!(
                "shot {shot} tells more than reveal={reveal} does. It is used, but are the rules right?"
            ));
        }
        Ok(history)
    }
}
