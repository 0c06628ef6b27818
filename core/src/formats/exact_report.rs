//! Each cell's chance of holding a ship, and the least possible mean.

use crate::base::text::{counted, grouped, joined, printable};
use crate::exact::analysis::Analysis;
use crate::exact::odds::Odds;
use crate::exact::optimum::Optimum;
use crate::formats::table::{Table, row};
use crate::game::heat::{heat, percent};
use crate::game::picture;
use crate::game::settings::Letters;
use crate::layouts::Habit;
use crate::rules::cell::Cell;
use std::fmt;

const BEST_SHOTS: usize = 5;

impl Analysis {
    /// A row for each cell: `cell,probability,error`. With a strategy's advice, `shot` numbers the
    /// cells that it would shoot.
    pub fn to_table(&self) -> Table {
        let row = |cell: Cell| {
            let mut row = row![cell.to_string(), self.chance(cell), self.standard_error(cell)];
            let place = self.advice().iter().position(|&advised| advised == cell);
            row.extend(self.advice.as_ref().map(|_| place.map(|index| index + 1).into()));
            row
        };
        let last = if self.advice.is_some() { ",shot" } else { "" };
        Table::new(
            &format!("cell,probability,error{last}"),
            self.history.rules().board().cells().iter().map(row),
        )
    }

    fn map(&self, highest: Option<f64>) -> Vec<String> {
        let board = self.history.shown_rules().board();
        let letters = if self.history.has_rows_lettered { Letters::Rows } else { Letters::Columns };
        let mark = |cell| self.mark(letters.swap(cell), highest);
        let column_label = |column| letters.column_label(column);
        picture::labelled_grid(board, 4, column_label, |row| letters.row_label(row), mark)
    }

    /// What the map shows at `cell`. It is coloured against the `highest` chance, if that is given.
    fn mark(&self, cell: Cell, highest: Option<f64>) -> String {
        let chance = self.chance(cell);
        let answer =
            self.history.shots().iter().find(|&&(shot, _)| shot == cell).map(|&(_, answer)| answer);
        match (answer, highest) {
            (Some(answer), _) if answer.is_sunk() => "#".into(),
            (Some(answer), _) if answer.is_hit() => "X".into(),
            (Some(_), _) => "O".into(),
            _ if chance == 0.0 && self.standard_error(cell) == 0.0 => ".".into(),
            (None, None) => percent(chance),
            (None, Some(highest)) => {
                let (background, is_light) = heat(chance / highest);
                let ink = if is_light { 16 } else { 231 };
                format!("\x1b[38;5;{ink};48;5;{background}m{:>4}\x1b[0m", percent(chance))
            }
        }
    }

    fn write_method(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let cells = self.history.rules().board().cells().iter();
        let worst = 100.0 * cells.map(|cell| self.standard_error(cell)).fold(0.0, f64::max);
        if let Some((habit, _)) = &self.expected {
            if self.is_exact() {
                return writeln!(f, "The chances are exact, for the habit {habit}.");
            }
            return writeln!(
                f,
                "The chances are estimates for the habit {habit}: counting is out of reach, so they\n\
                 come from sampled layouts. The standard error is at most {worst:.2} points."
            );
        }
        let Odds::Sampled(sampled) = &self.odds else {
            let layouts =
                self.exact_layouts().map_or(String::new(), |count| counted(count, "layout"));
            return writeln!(f, "{layouts} left; the chances are exact.");
        };
        writeln!(
            f,
            "About {:.1e} layouts are left. The chances are estimates: counting is out of reach,\n\
             so they come from {} sampled layouts. The standard error is at most {worst:.2} points.",
            self.layouts(),
            grouped(sampled.draws)
        )
    }
}

impl fmt::Display for Analysis {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let rules = self.history.shown_rules();
        let best = self.likeliest();
        let highest =
            if f.alternate() { best.first().map(|&cell| self.chance(cell)) } else { None };
        let shots = counted(self.history.shots().len(), "shot");
        writeln!(f, "Rules: {rules}")?;
        writeln!(
            f,
            "Chance of a ship in %, after {shots} (O miss, X hit, # sinking shot, . empty)\n"
        )?;
        writeln!(f, "{}\n", self.map(highest).join("\n"))?;
        self.write_method(f)?;
        if best.is_empty() {
            return writeln!(f, "The whole fleet is sunk.");
        }
        let with_chance = |&cell: &Cell| format!("{cell} {:.1}%", 100.0 * self.chance(cell));
        let listed = |cells: &[Cell]| joined(cells.iter().map(with_chance), ", ");
        if rules.has_salvo() {
            writeln!(f, "A good next volley: {}", listed(self.volley()))?;
        } else {
            writeln!(f, "Best next shots: {}", listed(&best[..best.len().min(BEST_SHOTS)]))?;
        }
        match &self.advice {
            Some((strategy, cells)) => {
                writeln!(f, "{} would shoot: {}", printable(strategy), listed(cells))
            }
            None => Ok(()),
        }
    }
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
        writeln!(f, "Rules: {}", self.rules)?;
        if self.habit != Habit::UNIFORM {
            writeln!(f, "Habit: {}", self.habit)?;
        }
        let Some((history, best)) = &self.position else {
            return writeln!(f, "The least possible mean is {mean:.6} shots{sum}.");
        };
        if best.is_empty() {
            return writeln!(f, "The whole fleet is sunk.");
        }
        let fired = counted(history.shots().len(), "shot");
        writeln!(f, "After {fired}, the least possible mean is {mean:.6} more{sum}.")?;
        writeln!(f, "Best next shots: {}", joined(best, ", "))
    }
}
