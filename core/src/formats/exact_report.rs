//! Each cell's chance of holding a ship, and the ship cells of a region.

use crate::base::text::{counted, grouped, joined, printable};
use crate::exact::analysis::Analysis;
use crate::exact::odds::Odds;
use crate::exact::question::Question;
use crate::formats::table::{Table, row};
use crate::game::heat::{heat, percent};
use crate::game::picture;
use crate::layouts::Placer;
use crate::rules::cell::Cell;
use crate::rules::region_text;
use std::fmt;

/// In the 256-colour palette.
const BLACK: u8 = 16;
const WHITE: u8 = 231;
const BEST_SHOTS: usize = 5;

impl Analysis {
    /// A row for each cell: `cell,probability,error`. With a strategy's advice, `shot` numbers the
    /// cells that it would shoot. `sinks,bits` follow, and `land` if there is some.
    pub fn to_table(&self) -> Table {
        let rules = self.history.rules();
        let land = rules.has_land().then(|| region_text(rules.land()));
        let row = |cell: Cell| {
            let mut row = row![cell.to_string(), self.chance(cell), self.standard_error(cell)];
            let place = self.advice().iter().position(|&advised| advised == cell);
            row.extend(self.advice.as_ref().map(|_| place.map(|index| index + 1).into()));
            row.extend(row![self.sinking_chance(cell), self.bits(cell)]);
            row.extend(land.clone().map(Into::into));
            row
        };
        let shot = if self.advice.is_some() { ",shot" } else { "" };
        let last = if rules.has_land() { ",land" } else { "" };
        Table::new(
            &format!("cell,probability,error{shot},sinks,bits{last}"),
            rules.board().cells().iter().map(row),
        )
    }

    fn map(&self, highest: Option<f64>) -> Vec<String> {
        let board = self.history.shown_rules().board();
        let letters = self.history.letters();
        let mark = |cell| self.mark(letters.swap(cell), highest);
        let column_label = |column| letters.column_label(column);
        picture::labelled_grid(board, 4, column_label, |row| letters.row_label(row), mark)
    }

    /// What the map shows at `cell`. It is coloured against the `highest` chance, if that is given.
    fn mark(&self, cell: Cell, highest: Option<f64>) -> String {
        let chance = self.chance(cell);
        let answer =
            self.history.shots().iter().find(|&&(shot, _)| shot == cell).map(|&(_, answer)| answer);
        let drawing = &self.history.facts.drawing;
        match (answer, highest) {
            _ if self.history.rules().land().contains(cell) => picture::LAND.into(),
            _ if drawing.wrecks.contains(cell) => "#".into(),
            _ if drawing.hits.contains(cell) => "X".into(),
            _ if drawing.misses.contains(cell) => "O".into(),
            (Some(answer), _) if answer.is_sunk() => "#".into(),
            (Some(answer), _) if answer.is_hit() => "X".into(),
            (Some(_), _) => "O".into(),
            _ if chance == 0.0 && self.standard_error(cell) == 0.0 => ".".into(),
            (None, None) => percent(chance),
            (None, Some(highest)) => {
                let (background, is_light) = heat(chance / highest);
                let ink = if is_light { BLACK } else { WHITE };
                format!("\x1b[38;5;{ink};48;5;{background}m{:>4}\x1b[0m", percent(chance))
            }
        }
    }

    /// The shot that tells most, and the one that is likeliest to sink a ship.
    fn write_outlooks(&self, f: &mut fmt::Formatter) -> fmt::Result {
        /// Values that differ by less are equal but for rounding, and the first of them is shown.
        const ROUNDING: f64 = 1e-12;
        let best = |value: fn(&Analysis, Cell) -> f64| {
            let values = self.history.unshot().iter().map(|cell| (cell, value(self, cell)));
            let best =
                values.reduce(|best, next| if next.1 > best.1 + ROUNDING { next } else { best });
            best.filter(|&(_, value)| value > 0.0)
        };
        if let Some((cell, bits)) = best(Analysis::bits) {
            writeln!(f, "Most informative shot: {cell}, {bits:.3} bits")?;
        }
        if let Some((cell, chance)) = best(Analysis::sinking_chance) {
            writeln!(f, "Likeliest to sink a ship: {cell} {:.1}%", 100.0 * chance)?;
        }
        Ok(())
    }

    fn write_method(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let cells = self.history.rules().board().cells().iter();
        let worst = 100.0 * cells.map(|cell| self.standard_error(cell)).fold(0.0, f64::max);
        if let Some((placer, _)) = &self.expected {
            let placer = in_words(placer);
            if self.is_exact() {
                return writeln!(f, "The chances are exact, for {placer}.");
            }
            return writeln!(
                f,
                "The chances are estimates for {placer}: counting is out of reach, so they\n\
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

/// Such as `the habit edge`.
fn in_words(placer: &Placer) -> String {
    placer
        .habit()
        .map_or_else(|| format!("the placer {placer}"), |habit| format!("the habit {habit}"))
}

impl fmt::Display for Analysis {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let rules = self.history.rules();
        let best = self.likeliest();
        let chances = self.history.unshot().iter().map(|cell| self.chance(cell));
        let highest = chances.reduce(f64::max).filter(|_| f.alternate());
        let sunk =
            if self.history.facts.drawing.wrecks.is_empty() { "sinking shot" } else { "sunk" };
        let land =
            if rules.has_land() { format!(", {} land", picture::LAND) } else { String::new() };
        let (text, shots) = (self.history.rules_text(), self.history.summary());
        writeln!(f, "Rules: {text}")?;
        writeln!(
            f,
            "Chance of a ship in %, after {shots} (O miss, X hit, # {sunk}, . empty{land})\n"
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
        } else if rules.fleet().has_heads() {
            let with_chance =
                |&cell: &Cell| format!("{cell} {:.1}%", 100.0 * self.vital_chance(cell));
            let cells = joined(best.iter().take(BEST_SHOTS).map(with_chance), ", ");
            writeln!(f, "Likeliest cells that must be hit: {cells}")?;
        } else {
            writeln!(f, "Best next shots: {}", listed(&best[..best.len().min(BEST_SHOTS)]))?;
        }
        self.write_outlooks(f)?;
        match &self.advice {
            Some((strategy, cells)) => {
                writeln!(f, "{} would shoot: {}", printable(strategy), listed(cells))
            }
            None => Ok(()),
        }
    }
}

impl Question {
    /// A row for each answer: `ship_cells,probability,error`.
    pub fn to_table(&self) -> Table {
        let answers = self.chances().iter().zip(self.standard_errors()).enumerate();
        let rows = answers.map(|(cells, (&chance, &error))| row![cells, chance, error]);
        Table::new("ship_cells,probability,error", rows)
    }
}

impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "Rules: {}", self.history.rules_text())?;
        writeln!(
            f,
            "Ship cells in {}, after {}\n",
            region_text(self.region),
            self.history.summary()
        )?;
        writeln!(f, "cells   chance")?;
        for (cells, (chance, error)) in
            self.chances().iter().zip(self.standard_errors()).enumerate()
        {
            let error =
                if self.is_exact() { String::new() } else { format!(" ± {:.2}", 100.0 * error) };
            writeln!(f, "{cells:>5}  {:>6.2}%{error}", 100.0 * chance)?;
        }
        let method =
            if self.is_exact() { "exact" } else { "estimates, with their standard errors" };
        let placer = match &self.placer {
            Placer::Uniform | Placer::All => String::new(),
            placer => format!(", for {}", in_words(placer)),
        };
        writeln!(f, "\nThe chances are {method}{placer}.")?;
        writeln!(f, "The entropy of the answer is {:.3} bits.", self.bits())
    }
}
