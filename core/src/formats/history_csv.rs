//! A history to and from a shots file that is held in memory.

use super::berth_columns::{cells_of, ends_of};
use super::options::TableOptions;
use super::reader::TextFile;
use super::shots;
use super::table::{Format, Table, row};
use crate::base::error::Result;
use crate::base::text::printable;
use crate::game::answer::Answer;
use crate::game::history::History;
use crate::rules::{Fleet, Reveal};

impl History {
    /// As [`History::add_file`], from the `text` of a file. Messages call it by its `name`.
    ///
    /// # Errors
    ///
    /// As for that.
    pub fn add_csv(&mut self, name: &str, text: &str) -> Result<()> {
        shots::read(TextFile::of_text(&printable(name), text)?, &TableOptions::new(), self)
    }

    /// The text of a shots file, which has the ordered shots and no drawing or clue.
    ///
    /// ```
    /// # use battlesim_core as battlesim;
    /// use battlesim::{History, Rules};
    ///
    /// let history = History::parse(&Rules::default(), "F6 hit, F7 sunk 2")?;
    /// let csv = "shot,cell,result,ship,from,to\n1,F6,hit,,,\n2,F7,sunk,Patrol Boat,,\n";
    /// assert_eq!(history.to_csv(), csv);
    /// # Ok::<(), battlesim::Error>(())
    /// ```
    pub fn to_csv(&self) -> String {
        let has_labels = self.rules().reveal() == Reveal::Labels;
        let has_shapes = !self.rules().fleet().is_straight();
        let mut rows = Vec::new();
        for (number, &(cell, answer)) in (1_usize..).zip(self.shots()) {
            let [from, to] = ends_of(answer.wreck());
            let ship = ship_label(self.rules().fleet(), answer);
            let mut row =
                row![number, cell.to_string(), answer.effect().to_string(), ship, from, to];
            row.extend(has_labels.then(|| answer.ship().into()));
            row.extend(has_shapes.then(|| cells_of(answer.wreck())));
            rows.push(row);
        }
        let mut columns = vec!["shot,cell,result,ship,from,to"];
        columns.extend(has_labels.then_some("label"));
        columns.extend(has_shapes.then_some("cells"));
        Table::new(&columns.join(","), rows).render(Format::Csv)
    }
}

/// The ship's name if the answer leaves only one, and otherwise its shape.
fn ship_label(fleet: &Fleet, answer: Answer) -> Option<String> {
    if let Some(number) = answer.ship() {
        return Some(fleet.label(number - 1));
    }
    let shape = answer.shape()?;
    let mut alike = (0..fleet.len()).filter(|&ship| fleet.shapes()[ship] == shape);
    let label = fleet.label(alike.next()?);
    Some(if alike.all(|ship| fleet.label(ship) == label) { label } else { shape.to_string() })
}
