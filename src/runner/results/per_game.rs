//! The per-game file: one row for each game and strategy.

use super::Results;
use super::basis::Basis;
use super::setup::is_digest_of_all;
use super::sheet::Sheet;
use super::tally::Counts;
use crate::base::error::{Error, Result};
use crate::base::game_numbers::GameNumbers;
use crate::base::text::counted;
use crate::formats::reader::{Column, Reader};
use crate::formats::table::csv_line;
use crate::game::score::{Outcome, Score};
use crate::luck::units::{Luck, MOST_LUCK, SUMS};
use crate::system::output::Output;
use std::fs::File;
use std::io::{BufWriter, Read, Seek, SeekFrom, Write};
use std::sync::Arc;

const COLUMNS: &str = "game,strategy,shots,outcome,setup";
pub(crate) const LUCK_COLUMNS: [&str; SUMS] =
    ["luck_density", "luck_tuned", "luck_parity", "luck_hunt"];
/// Each measure of luck is this wide, so that the size of a file follows from its tally.
const LUCK_WIDTH: usize = 8;

/// Where a file has the luck of its games.
#[derive(Clone, Copy)]
pub(crate) struct LuckColumns([Column; SUMS]);

impl LuckColumns {
    pub fn find(reader: &Reader) -> Result<Option<LuckColumns>> {
        let mut found = Vec::new();
        for name in LUCK_COLUMNS {
            found.extend(reader.optional(name)?);
        }
        Ok(found.try_into().ok().map(LuckColumns))
    }

    /// That of the current row.
    pub fn read(self, reader: &Reader) -> Result<Luck> {
        let mut luck = Luck::default();
        for (own, column) in luck.iter_mut().zip(self.0) {
            *own = reader.signed_number(column, MOST_LUCK as u64)? as i32;
        }
        Ok(luck)
    }
}

/// What the games of the current row are.
pub(crate) fn basis(reader: &Reader) -> Result<Basis> {
    let Some(setup) = reader.given(reader.optional("setup")?) else { return Ok(Basis::Sample) };
    // A per-game file cannot show that it has every layout.
    if is_digest_of_all(&setup.to_lowercase()) {
        return Ok(Basis::Part);
    }
    match reader.given(reader.optional("basis")?) {
        None => Ok(Basis::Sample),
        Some(text) => match text.parse().map_err(|cause| reader.error(cause))? {
            Basis::Exact | Basis::All => Ok(Basis::Part),
            basis => Ok(basis),
        },
    }
}

/// Turns scores into rows. All but the numbers is prepared, for there may be billions.
pub(crate) struct RowWriter {
    pub header: String,
    /// `,strategy,` for each strategy.
    middles: Vec<String>,
    /// `,outcome,setup` for each outcome.
    tails: Vec<String>,
    /// The bytes of a row after its tail: any luck, and the line end.
    end_size: usize,
}

impl RowWriter {
    pub fn new<'a>(
        strategies: impl Iterator<Item = &'a str>,
        setup: &str,
        basis: Basis,
        is_adjusted: bool,
    ) -> RowWriter {
        let middle = |name: &str| format!(",{},", csv_line(&[name.into()]).trim_end_matches('\n'));
        let (mut header, end) = match basis {
            Basis::Stopped | Basis::List(_) => {
                (format!("{COLUMNS},basis"), format!("{setup},{basis}"))
            }
            _ => (COLUMNS.into(), setup.into()),
        };
        if is_adjusted {
            header += &format!(",{}", LUCK_COLUMNS.join(","));
        }
        RowWriter {
            header: header + "\n",
            end_size: if is_adjusted { SUMS * (1 + LUCK_WIDTH) + 1 } else { 1 },
            middles: strategies.map(middle).collect(),
            tails: Outcome::CHOICES.iter().map(|(word, _)| format!(",{word},{end}")).collect(),
        }
    }

    /// The size of a file that has just the games of `results`.
    fn bytes(&self, results: &Results) -> u64 {
        let (first, end) = (results.shard.games(results.planned).start, results.remaining().start);
        let digits: u64 =
            (0..13).map(|power| end.saturating_sub(first.max(10_u64.pow(power)))).sum();
        let rows = |(middle, counts): (&String, &Counts)| {
            let rest = |score: &Score| {
                middle.len()
                    + score.shots().to_string().len()
                    + self.tails[score.outcome() as usize].len()
                    + self.end_size
            };
            digits
                + counts
                    .by_score
                    .iter()
                    .map(|(score, count)| rest(score) as u64 * count)
                    .sum::<u64>()
        };
        self.header.len() as u64
            + self.middles.iter().zip(&results.tally.counts).map(rows).sum::<u64>()
    }

    /// Whether the first `bytes` of `file` end with the last strategy's row for `game`.
    fn ends_with(&self, mut file: File, bytes: u64, game: u64) -> std::io::Result<bool> {
        let start = format!("\n{game}{}", self.middles[self.middles.len() - 1]);
        let longest_tail = self.tails.iter().map(String::len).max().unwrap_or(0);
        let longest_row = start.len() + 4 + longest_tail + self.end_size;
        let mut end = vec![0; bytes.min(longest_row as u64) as usize];
        file.seek(SeekFrom::Start(bytes - end.len() as u64))?;
        file.read_exact(&mut end)?;
        if !end.ends_with(b"\n") {
            return Ok(false);
        }
        let end = String::from_utf8_lossy(&end[..end.len().saturating_sub(self.end_size)]);
        let rest = end
            .rsplit_once(&start)
            .map(|(_, rest)| rest.trim_start_matches(|c: char| c.is_ascii_digit()));
        Ok(self.tails.iter().any(|tail| rest == Some(tail)))
    }

    /// There is a sheet for each strategy.
    pub fn write(
        &self,
        to: &mut impl Write,
        games: GameNumbers,
        sheets: &[Sheet],
    ) -> std::io::Result<()> {
        let (mut game_digits, mut shot_digits) = (itoa::Buffer::new(), itoa::Buffer::new());
        for (index, game) in games.iter().enumerate() {
            let game = game_digits.format(game);
            for (middle, Sheet { scores, luck }) in self.middles.iter().zip(sheets) {
                let (shots, outcome) = (scores[index].shots(), scores[index].outcome());
                for part in [game, middle, shot_digits.format(shots), &self.tails[outcome as usize]]
                {
                    to.write_all(part.as_bytes())?;
                }
                for measure in luck.iter().flat_map(|luck| luck[index]) {
                    write!(to, ",{measure:0LUCK_WIDTH$}")?;
                }
                to.write_all(b"\n")?;
            }
        }
        Ok(())
    }
}

/// A per-game file that grows as a run goes.
pub(crate) struct PerGameFile {
    output: Arc<Output>,
    rows: RowWriter,
    /// How much of the existing file belongs to this run.
    keep: u64,
    file: Option<BufWriter<File>>,
}

impl PerGameFile {
    /// Goes on after the games of `results`, which the file must have. Later rows are dropped.
    pub fn after(output: Output, results: &Results) -> Result<PerGameFile> {
        let writer = |basis| {
            let names = results.strategies.iter().map(|strategy| &*strategy.name);
            RowWriter::new(names, &results.setup.digest(), basis, results.tally.is_adjusted())
        };
        let rows = writer(results.strategies[0].basis);
        if results.tally.games == 0 {
            return Ok(PerGameFile { output: Arc::new(output), rows, keep: 0, file: None });
        }
        let has_the_games = |rows: &RowWriter| {
            let last = results.remaining().start - 1;
            let ends_well =
                || rows.ends_with(File::open(output.name())?, rows.bytes(results), last);
            output.is_file() && ends_well().unwrap_or(false)
        };
        // A file goes on as it began: that of a stopped run with its basis, one of version 0.1 without.
        let writers = [rows, writer(Basis::Stopped), writer(Basis::Sample)];
        let Some(rows) = writers.into_iter().find(has_the_games) else {
            let (name, games) = (output.name().display(), counted(results.tally.games, "game"));
            return Err(Error::Mismatch(format!(
                "cannot resume {name}: it is missing, or lacks the run's {games} as they were written; leave out `per_game`, or start over with `overwrite`"
            )));
        };
        let keep = rows.bytes(results);
        Ok(PerGameFile { output: Arc::new(output), rows, keep, file: None })
    }

    pub fn append(&mut self, games: GameNumbers, sheets: &[Sheet]) -> Result<()> {
        let file = match &mut self.file {
            Some(file) => file,
            None => {
                let mut file = BufWriter::with_capacity(1 << 18, self.output.open_at(self.keep)?);
                let header = if self.keep == 0 { &self.rows.header } else { "" };
                file.write_all(header.as_bytes()).map_err(|cause| self.output.failed(cause))?;
                self.file.insert(file)
            }
        };
        let written = self.rows.write(file, games, sheets).and_then(|()| file.flush());
        written.map_err(|cause| self.output.failed(cause))
    }

    /// A task that makes the rows so far survive a crash.
    pub fn syncer(&mut self) -> Result<impl FnOnce() -> Result<()> + use<>> {
        self.append(GameNumbers::consecutive(1, 0), &[])?;
        let output = self.output.clone();
        let file =
            self.file.as_ref().filter(|_| output.is_file()).map(|file| file.get_ref().try_clone());
        Ok(move || {
            file.map_or(Ok(()), |file| file?.sync_data()).map_err(|cause| output.failed(cause))
        })
    }
}
