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
    /// A file with the position. It is a drawing of the board (. not shot, O miss, X hit, # sunk),
    /// or CSV with the columns "cell" and "result". With "-", read standard input
    pub file: Option<PathBuf>,
    /// The shots so far, such as "E5 miss, F6 hit, F7 sunk". You may write m, h and s, and add the
    /// ship if it is known. These shots follow those of the file
    #[arg(long, value_name = "LIST", num_args = 1..)]
    shots: Vec<String>,
    /// Something else that is known. "A1:B2 >= 1" and "A1 C3 E4 = 1" say how many of those cells
    /// hold a ship. "sunk = 1" says how many ships have sunk. May be repeated
    #[arg(long = "clue", value_name = "CLUE")]
    clues: Vec<String>,
    #[command(flatten)]
    columns: CellColumnArgs,
    /// Whether the letter in a cell's name, such as B7, gives its column or its row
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
            refuse!(
                "--column, --where, --ignore and --count-from need a shots file, and none was given"
            );
        }
        history.add_typed(&self.shots.join(" "))?;
        for clue in &self.clues {
            history.add_clue(clue)?;
        }
        if let Some(shot) = history.first_overheard() {
            let reveal = rules.reveal();
            warn(&format!(
                "the answer to shot {shot} tells more than the rule reveal={reveal} allows. The answer is used, but check that the rules are right."
            ));
        }
        Ok(history)
    }
}
