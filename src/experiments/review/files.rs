//! The tables of a review, and the files that hold them.

use super::Review;
use super::losses::{Losses, PlayerLosses};
use crate::base::error::Result;
use crate::formats::table::{Format, Table, Value, row};
use crate::review::grader::Grade;
use crate::review::log::LoggedGame;
use crate::rules::cell::Cell;
use crate::runner::files::inputs_of;
use crate::system::output::Output;
use std::path::{Path, PathBuf};
use std::slice;

const PER_SHOT_COLUMNS: &str = "player,game,shot,cell,result,chance,bits,reference_cell,loss,error";

impl Review {
    /// Claims the outputs, does `work`, and saves what that gives unless it was cancelled.
    pub(super) fn saving(
        &self,
        inputs: Vec<&Path>,
        work: impl FnOnce() -> Result<Losses>,
    ) -> Result<Losses> {
        self.files.check(&[inputs, inputs_of(slice::from_ref(&self.reference), [])].concat())?;
        let claim = |path: &Option<PathBuf>| {
            path.as_deref().map(|path| Output::claim(path, self.files.replace())).transpose()
        };
        let (output, per_shot) = (claim(&self.files.output)?, claim(&self.files.per_game)?);
        let losses = work()?;
        if let Some(output) = output.filter(|_| losses.is_finished) {
            output.replace(&losses.to_table().render(Format::Csv))?;
        }
        if let Some(output) = per_shot.filter(|_| losses.is_finished) {
            output.replace(&losses.per_shot_table().render(Format::Csv))?;
        }
        Ok(losses)
    }
}

impl Losses {
    /// A row for each part of each player: `player,against,games,part,shots,loss,ci_low,ci_high`.
    pub fn to_table(&self) -> Table {
        let mut rows = Vec::new();
        for PlayerLosses { name, games, parts } in &self.players {
            for of in parts {
                let (low, high) = of.interval().unzip();
                let (against, part) = (self.against.as_str(), of.part.to_string());
                rows.push(row![
                    name.as_str(),
                    against,
                    *games,
                    part,
                    of.shots,
                    of.loss(),
                    low,
                    high
                ]);
            }
        }
        Table::new("player,against,games,part,shots,loss,ci_low,ci_high", rows)
    }

    /// A row for each shot of a log: `player,game,shot,cell,result,chance,bits,reference_cell,loss,error`.
    /// Under a salvo there is also `volley`, and a volley's last row has its loss.
    pub fn per_shot_table(&self) -> Table {
        let mut rows = Vec::new();
        for (game, grades) in self.graded() {
            for (volley, grade) in (1_usize..).zip(grades) {
                for index in 0..grade.shots.len() {
                    let mut row = shot_row(game, grade, index);
                    row.extend(self.rules.has_salvo().then(|| volley.into()));
                    rows.push(row);
                }
            }
        }
        let last = if self.rules.has_salvo() { ",volley" } else { "" };
        Table::new(&format!("{PER_SHOT_COLUMNS}{last}"), rows)
    }
}

fn shot_row(game: &LoggedGame, grade: &Grade, index: usize) -> Vec<Value> {
    let shot = &grade.shots[index];
    let result = shot.answer.map_or("repeat".into(), |answer| answer.effect().to_string());
    let is_last = index + 1 == grade.shots.len();
    row![
        game.player(),
        game.name(),
        grade.first_shot + index,
        shot.cell.to_string(),
        result,
        shot.chance,
        shot.bits,
        grade.reference.get(index).map(Cell::to_string),
        is_last.then_some(grade.loss),
        is_last.then_some(grade.error),
    ]
}
