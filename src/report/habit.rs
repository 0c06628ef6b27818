//! What `learn` and `equilibrium` found.

use super::{aligned, fixed, in_shots, range};
use crate::base::text::counted;
use crate::experiments::learn::Learned;
use crate::experiments::search::equilibrium::{Bound, GameValue};
use crate::formats::table::{Table, row};
use crate::layouts::Habit;
use crate::layouts::habit::HabitKind;
use std::fmt;

impl Learned {
    fn kinds(&self) -> Vec<HabitKind> {
        self.habit().kinds(self.rules.board()).expect("it was fitted to this board")
    }

    /// One row: `layouts,kinds,held_back,gain,ci_low,ci_high`.
    pub fn to_table(&self) -> Table {
        let held_back = self.trial.as_ref().map_or(0, |trial| trial.layouts);
        let (low, high) = self.gain().and_then(|gain| gain.interval()).unzip();
        let gain = self.gain().map(|gain| gain.mean());
        let row = row![self.layouts, self.kinds().len(), held_back, gain, low, high];
        Table::new("layouts,kinds,held_back,gain,ci_low,ci_high", [row])
    }
}

impl fmt::Display for Learned {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let layouts = counted(self.layouts, "layout");
        writeln!(f, "Rules: {}", self.rules)?;
        if self.is_from_counts {
            return writeln!(
                f,
                "Fitted to counts that amount to {layouts}. Counts say nothing of touching, and none\n\
                 can be held back to measure a gain."
            );
        }
        if *self.habit() == Habit::UNIFORM {
            return writeln!(
                f,
                "No habit shows beyond luck in {layouts}, so the result is uniform."
            );
        }
        let row = |(number, kind): (u64, &HabitKind)| {
            row![number, fixed(Some(100.0 * kind.share), 0), fixed(Some(kind.touching), 2)]
        };
        let kinds = self.kinds();
        let table = aligned("kind,share %,factor for touching", (1..).zip(&kinds).map(row));
        writeln!(f, "Fitted to {layouts}\n\n{table}")?;
        let Some(trial) = &self.trial else {
            return writeln!(f, "They are too few to hold any back and measure a gain.");
        };
        writeln!(
            f,
            "Gain: {}, for lookahead on {} held back from a first fit.",
            in_shots(trial.gain.mean(), trial.gain.interval()),
            counted(trial.layouts, "layout")
        )
    }
}

impl GameValue {
    /// One row: `lower,upper,exact`.
    pub fn to_table(&self) -> Table {
        let row = row![self.lower().mean, self.upper().mean, self.is_exact()];
        Table::new("lower,upper,exact", [row])
    }
}

impl fmt::Display for GameValue {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "Rules: {}", self.rules)?;
        let Some(reply) = &self.best_reply else {
            return writeln!(
                f,
                "The value of the game is exactly {:.6} shots. No seeker needs fewer against this\n\
                 habit, and the best needs no more against any layout.",
                self.lower().mean
            );
        };
        let row = |end: &str, Bound { mean, interval }: Bound, what: &str| {
            row![end, fixed(Some(mean), 2), range(interval, 2), what]
        };
        let rows = [
            row("lower", self.lower(), &format!("{reply} against the habit")),
            row("upper", self.upper(), "robust:expect=HABIT on the worst layouts found"),
        ];
        let table = aligned("end,shots,95% interval,from", rows);
        writeln!(f, "Seed {}\n\n{table}", self.seed)?;
        if *self.habit() == Habit::UNIFORM {
            writeln!(
                f,
                "The fleet is too crowded to be drawn by weights, so the habit is uniform."
            )?;
        }
        writeln!(
            f,
            "Both ends are estimates: a better seeker would lower the first, and a longer search for\n\
             layouts could raise the second. For a better seeker, train lookahead against the habit."
        )
    }
}
