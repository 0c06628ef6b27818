//! The per-game file: one row for each game and strategy.

use super::output::Output;
use super::table::csv_line;
use crate::base::error::Result;
use crate::base::games::Games;
use crate::game::score::{Outcome, Score};
use crate::sim::results::Results;
use std::fs::File;
use std::io::{BufWriter, Write};

pub(crate) const HEADER: &str = "game,strategy,shots,outcome,setup\n";

/// Turns scores into rows. All but the numbers is prepared, for there may be billions.
pub(crate) struct RowWriter {
    /// `,strategy,` for each strategy.
    middles: Vec<String>,
    /// `,outcome,setup` and a line end for each outcome.
    tails: Vec<String>,
}

impl RowWriter {
    pub fn new(results: &Results) -> RowWriter {
        let middle = |name: &str| format!(",{},", csv_line(&[name.into()]).trim_end_matches('\n'));
        let setup = results.setup.digest();
        RowWriter {
            middles: results.entrants.iter().map(|entrant| middle(&entrant.name)).collect(),
            tails: Outcome::CHOICES.iter().map(|(word, _)| format!(",{word},{setup}\n")).collect(),
        }
    }

    /// `scores` has a list for each strategy.
    pub fn write(
        &self,
        to: &mut impl Write,
        games: Games,
        scores: &[Vec<Score>],
    ) -> std::io::Result<()> {
        let (mut game_digits, mut shot_digits) = (itoa::Buffer::new(), itoa::Buffer::new());
        for (index, game) in games.iter().enumerate() {
            let game = game_digits.format(game);
            for (middle, scores) in self.middles.iter().zip(scores) {
                let (shots, outcome) = (scores[index].shots(), scores[index].outcome());
                for part in [game, middle, shot_digits.format(shots), &self.tails[outcome as usize]]
                {
                    to.write_all(part.as_bytes())?;
                }
            }
        }
        Ok(())
    }
}

/// A per-game file that grows as a run goes.
pub(crate) struct PerGameFile {
    output: Output,
    rows: RowWriter,
    /// How much of the existing file belongs to this run.
    keep: u64,
    file: Option<BufWriter<File>>,
}

impl PerGameFile {
    pub fn new(output: Output, results: &Results) -> PerGameFile {
        PerGameFile { output, rows: RowWriter::new(results), keep: 0, file: None }
    }

    pub fn append(&mut self, games: Games, scores: &[Vec<Score>]) -> Result<()> {
        let file = match &mut self.file {
            Some(file) => file,
            None => {
                let mut file = BufWriter::with_capacity(1 << 18, self.output.open_at(self.keep)?);
                let header = if self.keep == 0 { HEADER } else { "" };
                file.write_all(header.as_bytes()).map_err(|cause| self.output.failed(cause))?;
                self.file.insert(file)
            }
        };
        let written = self.rows.write(file, games, scores).and_then(|()| file.flush());
        written.map_err(|cause| self.output.failed(cause))
    }

    /// Makes the rows so far survive a crash.
    pub fn sync(&mut self) -> Result<()> {
        self.append(Games::consecutive(1, 0), &[])?;
        let file = self.file.as_ref().filter(|_| self.output.is_file());
        file.map_or(Ok(()), |file| file.get_ref().sync_data())
            .map_err(|cause| self.output.failed(cause))
    }
}
