//! Games that somebody recorded.

use crate::base::error::{Result, refuse};
use crate::formats::log::LeftOut;
use crate::review::log::LoggedGame;
use crate::rules::Rules;
use std::path::PathBuf;

/// Recorded games under one set of rules, for [`Review::log`](crate::Review::log).
#[derive(Clone, Debug, PartialEq)]
pub struct Log {
    pub(crate) rules: Rules,
    pub(crate) games: Vec<LoggedGame>,
    pub(crate) left_out: Vec<LeftOut>,
    /// The file that it was read from, which no output may replace.
    pub(crate) source: Option<PathBuf>,
    /// Whether the games were transposed after their ships were hidden, to name the cells as the
    /// players did.
    pub(crate) is_transposed: bool,
}

impl Log {
    /// A log of these games.
    ///
    /// # Errors
    ///
    /// [`Error::Input`](crate::Error::Input) if there is none, or if their rules differ.
    pub fn new(games: Vec<LoggedGame>) -> Result<Log> {
        let Some(rules) = games.first().map(|game| game.history().rules().clone()) else {
            refuse!("a log needs at least one game");
        };
        if let Some(other) = games.iter().find(|game| *game.history().rules() != rules) {
            refuse!(
                "all games of a log need the same rules, but the first has {rules}, and another has {}",
                other.history().rules()
            );
        }
        Ok(Log { rules, games, left_out: Vec::new(), source: None, is_transposed: false })
    }

    /// The rules of its games.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Its games, less those whose rows do not fit together.
    pub fn games(&self) -> &[LoggedGame] {
        &self.games
    }
}
