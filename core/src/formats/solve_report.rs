//! How the best play prints for people, and as a table for programs.

use crate::base::text::{counted, grouped, joined};
use crate::exact::optimum::Optimum;
use crate::exact::within::{BestChance, WorstCase};
use crate::formats::table::{Table, row};
use crate::game::history::History;
use crate::layouts::Habit;
use crate::rules::cell::Cell;
use std::fmt;

const SUNK: &str = "The whole fleet is sunk.";

fn write_heading(f: &mut fmt::Formatter, rules: &str, habit: &Habit) -> fmt::Result {
    writeln!(f, "Rules: {rules}")?;
    if *habit != Habit::UNIFORM {
        writeln!(f, "Habit: {habit}")?;
    }
    Ok(())
}

/// The first words of a sentence about a position, and those for some further `shots`.
fn in_words(history: &History, shots: usize) -> (String, String) {
    match history.shots().is_empty() && history.facts().is_empty() {
        true => ("From the start".into(), counted(shots, "shot")),
        false => (format!("After {}", history.summary()), counted(shots, "more shot")),
    }
}

fn write_best_shots(f: &mut fmt::Formatter, best: &[Cell]) -> fmt::Result {
    writeln!(f, "Best next shots: {}", joined(best, ", "))
}

impl Optimum {
    /// One row: `layouts,total_shots,mean`. For a position, `best` has every best shot.
    pub fn to_table(&self) -> Table {
        let mut row = row![self.layouts(), self.total_shots(), self.mean()];
        row.extend(self.position.as_ref().map(|(_, best)| joined(best, " ").into()));
        let last = if self.position.is_some() { ",best" } else { "" };
        Table::new(&format!("layouts,total_shots,mean{last}"), [row])
    }
}

impl fmt::Display for Optimum {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (mean, layouts) = (self.mean(), counted(self.layouts(), "layout"));
        let sum = match self.total_shots() {
            Some(shots) => format!(": {} over {layouts}", grouped(shots)),
            None => format!(", over {layouts} by their chances"),
        };
        let rules = self.position.as_ref().map(|(history, _)| history.rules_text());
        write_heading(f, &rules.unwrap_or_else(|| self.rules.to_string()), &self.habit)?;
        let Some((history, best)) = &self.position else {
            return writeln!(f, "The least possible mean is {mean:.6} shots{sum}.");
        };
        if best.is_empty() {
            return writeln!(f, "{SUNK}");
        }
        let fired = history.summary();
        writeln!(f, "After {fired}, the least possible mean is {mean:.6} more{sum}.")?;
        write_best_shots(f, best)
    }
}

impl BestChance {
    /// One row: `layouts,won,chance,best`.
    pub fn to_table(&self) -> Table {
        let row = row![self.layouts(), self.won(), self.chance(), joined(self.best_shots(), " ")];
        Table::new("layouts,won,chance,best", [row])
    }
}

impl fmt::Display for BestChance {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write_heading(f, &self.history.rules_text(), &self.habit)?;
        let (position, shots) = in_words(&self.history, self.shots);
        if self.chance() == 0.0 {
            return writeln!(f, "{position}, no strategy can win within {shots}.");
        }
        if self.best_shots().is_empty() {
            return writeln!(f, "{SUNK}");
        }
        let (percent, layouts) = (100.0 * self.chance(), counted(self.layouts(), "layout"));
        let share = match self.won() {
            Some(won) => format!(": {} of {layouts}", grouped(won)),
            None => format!(", over {layouts} by their chances"),
        };
        writeln!(f, "{position}, the best chance to win within {shots} is {percent:.4}%{share}.")?;
        write_best_shots(f, self.best_shots())
    }
}

impl WorstCase {
    /// One row: `layouts,shots,best`.
    pub fn to_table(&self) -> Table {
        let row = row![self.layouts(), self.shots(), joined(self.best_shots(), " ")];
        Table::new("layouts,shots,best", [row])
    }
}

impl fmt::Display for WorstCase {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write_heading(f, &self.history.rules_text(), &self.habit)?;
        if self.shots() == 0 {
            return writeln!(f, "{SUNK}");
        }
        let (position, shots) = in_words(&self.history, self.shots());
        let layouts = counted(self.layouts(), "layout");
        writeln!(f, "{position}, the best play is sure to win within {shots}, over {layouts}.")?;
        write_best_shots(f, self.best_shots())
    }
}
