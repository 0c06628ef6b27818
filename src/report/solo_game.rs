//! A replay, with its heading and its verdict.

use super::{replay, rounded};
use crate::base::text::{counted, grouped, printable};
use crate::formats::shots;
use crate::formats::table::Table;
use crate::runner::replay::Replay;
use std::fmt;

impl Replay {
    /// The rows of a shots file, with a column `luck` if that is known.
    pub fn to_table(&self) -> Table {
        shots::table(&self.game().referee, self.luck())
    }

    /// How the game ended, in words.
    pub fn verdict(&self) -> String {
        let name = printable(&self.strategy);
        let view = self.game().view();
        let mut shots = counted(view.history().len(), "shot");
        if view.rules().has_salvo() {
            let volleys = view.history().len().div_ceil(view.rules().volley_size());
            shots += &format!(" ({})", counted(volleys, "volley"));
        }
        match self.fault() {
            None => format!("{name} won in {shots}."),
            Some(cause) => {
                format!("{name} forfeited ({}) after {shots}: {cause}", self.score().outcome())
            }
        }
    }
}

impl fmt::Display for Replay {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "Rules: {}", self.game().view().rules())?;
        writeln!(f, "Game {}, placer {}, seed {}", grouped(self.number), self.placer, self.seed)?;
        writeln!(f, "{}", replay::legend(self.game().view().rules()))?;
        if self.luck().is_some() {
            writeln!(f, "{}", replay::LUCK_KEY)?;
        }
        let pictures = replay::render(&self.game().referee, self.luck(), self.shown_shot);
        writeln!(f, "\n{pictures}{}", self.verdict())?;
        let Some(adjusted) = self.adjusted_score().filter(|_| self.fault().is_none()) else {
            return Ok(());
        };
        let luck = adjusted - f64::from(self.score().shots());
        writeln!(
            f,
            "Luck {} {:.1} shots, as {} values them: with none, it would have scored {}.",
            if luck < 0.0 { "cost" } else { "saved" },
            luck.abs(),
            self.reference,
            rounded(adjusted, 1)
        )
    }
}
