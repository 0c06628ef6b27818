//! The per-game file: one row for each game and strategy.

use super::Results;
use super::basis::Basis;
use super::setup::is_digest_of_all;
use super::sheet::Sheet;
use crate::base::error::Result;
use crate::base::game_numbers::{GameNumbers, MAX_GAMES};
use crate::base::text::quoted;
use crate::formats::reader::{Column, Reader};
use crate::formats::sealed::{self, FIRST_VERSION};
use crate::formats::table::{csv_line, row};
use crate::game::score::Outcome;
use crate::luck::units::{LUCK_VERSION, Luck, MOST_LUCK, SUMS};
use crate::runner::identity::StrategyId;
use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;

const COLUMNS: &str = "game,strategy,shots,outcome,setup";
pub(crate) const LUCK_COLUMNS: [&str; SUMS] =
    ["luck_density", "luck_tuned", "luck_parity", "luck_hunt"];
/// Each measure of luck is this wide, so that the size of a file follows from its tally.
const LUCK_WIDTH: usize = 8;

/// Where a file has the luck of its games.
#[derive(Clone, Copy)]
pub(crate) struct LuckColumns {
    measures: [Column; SUMS],
    version: Option<Column>,
}

impl LuckColumns {
    pub fn find(reader: &Reader) -> Result<Option<LuckColumns>> {
        let mut found = Vec::new();
        for name in LUCK_COLUMNS {
            found.extend(reader.optional(name)?);
        }
        let version = reader.optional("luck")?;
        Ok(found.try_into().ok().map(|measures| LuckColumns { measures, version }))
    }

    /// The version of the measures in the current row. One that does not say has the first.
    pub fn version(self, reader: &Reader) -> Result<u8> {
        let Some(text) = reader.given(self.version) else { return Ok(FIRST_VERSION) };
        sealed::read_version(&text, LUCK_VERSION).ok_or_else(|| {
            let text = quoted(&text);
            reader.error(format!("'luck' is {text}, which is damaged or of a newer battlesim"))
        })
    }

    /// The luck of the current row.
    pub fn read(self, reader: &Reader) -> Result<Luck> {
        let mut luck = Luck::default();
        for (own, column) in luck.iter_mut().zip(self.measures) {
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

/// What the current row says of its strategy. A file of version 0.2 or earlier has only the name.
pub(crate) fn strategy_id(reader: &Reader, name: &str) -> Result<Option<StrategyId>> {
    let revision = reader.optional("revision")?;
    let Some(column) = revision.filter(|_| reader.given(revision).is_some()) else {
        return Ok(None);
    };
    let revision = reader.number(column, 0..=u32::MAX.into())? as u32;
    StrategyId::read(reader, name, revision, reader.optional("identity")?).map(Some)
}

/// What all the rows of a file have in common.
#[derive(Clone)]
pub(crate) struct RowForm {
    pub strategies: Vec<StrategyId>,
    pub setup: String,
    /// The setup in words, which rows have beside their identity.
    pub setting: Option<String>,
    pub basis: Basis,
    /// That of the measures of luck, in a run that is adjusted.
    pub luck_version: Option<u8>,
    /// Whether rows end with their revision and their identity.
    pub has_ids: bool,
}

impl RowForm {
    pub fn of(results: &Results) -> RowForm {
        RowForm {
            strategies: results.ids().cloned().collect(),
            setup: results.setup.digest(),
            setting: Some(results.setup.in_words()),
            basis: results.strategies[0].basis,
            luck_version: results.tally.luck_version(),
            has_ids: true,
        }
    }
}

/// Turns scores into rows. All but the numbers is prepared, for there may be billions.
pub(crate) struct RowWriter {
    pub header: String,
    setup: String,
    /// `,strategy,` for each strategy.
    names: Vec<String>,
    /// `,outcome,setup` for each outcome.
    outcomes: Vec<String>,
    /// The bytes that a row's luck takes.
    luck_size: usize,
    /// What follows the luck, for each strategy.
    ends: Vec<String>,
}

impl RowWriter {
    pub fn new(form: &RowForm) -> RowWriter {
        let mut columns = vec![COLUMNS];
        let mut setup = form.setup.clone();
        if matches!(form.basis, Basis::Stopped | Basis::List(_)) {
            columns.push("basis");
            setup += &format!(",{}", form.basis);
        }
        if form.luck_version.is_some() {
            columns.extend(LUCK_COLUMNS);
        }
        // A file that does not say passes for the first version, so any other is always named.
        let version = form.luck_version.filter(|&version| form.has_ids || version > FIRST_VERSION);
        let setting = form.setting.as_ref().filter(|_| form.has_ids);
        columns.extend(form.has_ids.then_some("revision,identity"));
        columns.extend(version.map(|_| "luck"));
        columns.extend(setting.map(|_| "setting"));
        let name =
            |id: &StrategyId| format!(",{},", csv_line(&[id.name.as_str().into()]).trim_end());
        let end = |id: &StrategyId| {
            let mut values =
                if form.has_ids { row![id.revision, id.identity.as_deref()] } else { Vec::new() };
            values.extend(version.map(|version| sealed::version_text(version).into()));
            values.extend(setting.cloned().map(Into::into));
            if values.is_empty() { "\n".into() } else { format!(",{}", csv_line(&values)) }
        };
        RowWriter {
            header: columns.join(",") + "\n",
            setup: form.setup.clone(),
            names: form.strategies.iter().map(name).collect(),
            outcomes: Outcome::CHOICES.iter().map(|(word, _)| format!(",{word},{setup}")).collect(),
            luck_size: if form.luck_version.is_some() { SUMS * (1 + LUCK_WIDTH) } else { 0 },
            ends: form.strategies.iter().map(end).collect(),
        }
    }

    pub fn of(results: &Results) -> RowWriter {
        RowWriter::new(&RowForm::of(results))
    }

    /// Each way in which a file of these results may have been begun, today's first. That of a
    /// stopped run has its basis, and earlier versions wrote fewer columns.
    pub fn all_forms(results: &Results) -> Vec<RowWriter> {
        let form = RowForm::of(results);
        let mut writers = Vec::new();
        for has_ids in [true, false] {
            for basis in [form.basis, Basis::Stopped, Basis::Sample] {
                writers.push(RowWriter::new(&RowForm { has_ids, basis, ..form.clone() }));
            }
        }
        writers
    }

    /// The size of a file that has just the games of `results`.
    pub fn bytes(&self, results: &Results) -> u64 {
        let (first, end) = (results.first_game(), results.remaining().start);
        // A game's number has a digit for each power of ten that it reaches.
        let reaching = |power| end.saturating_sub(first.max(10_u64.pow(power)));
        let digits: u64 = (0..=MAX_GAMES.ilog10()).map(reaching).sum();
        let mut bytes = self.header.len() as u64;
        for (strategy, counts) in results.tally.counts.iter().enumerate() {
            let fixed = self.names[strategy].len() + self.luck_size + self.ends[strategy].len();
            bytes += digits;
            for (score, count) in &counts.by_score {
                let shots = score.shots().to_string().len();
                let outcome = self.outcomes[score.outcome() as usize].len();
                bytes += (fixed + shots + outcome) as u64 * count;
            }
        }
        bytes
    }

    /// Whether the file at `path` begins with this header, and a row of this setup if it has one.
    pub fn begins(&self, path: &Path) -> bool {
        let first_row = || {
            let mut lines = BufReader::new(File::open(path).ok()?).lines();
            let has_header = lines.next()?.ok()? == self.header.trim_end();
            has_header.then(|| lines.next())
        };
        first_row()
            .is_some_and(|row| row.is_none_or(|row| row.is_ok_and(|row| row.contains(&self.setup))))
    }

    /// Whether the file at `path` has the last row of `results` just where that was written.
    pub fn has_games(&self, path: &Path, results: &Results) -> bool {
        const MOST_DIGITS_OF_SHOTS: usize = 3;
        let last = self.names.len() - 1;
        let start = format!("\n{}{}", results.remaining().start - 1, self.names[last]);
        let longest_outcome = self.outcomes.iter().map(String::len).max().unwrap_or(0);
        let end_size = self.luck_size + self.ends[last].len();
        let longest_row = start.len() + MOST_DIGITS_OF_SHOTS + longest_outcome + end_size;
        let Ok(bytes) = read_before(path, self.bytes(results), longest_row) else { return false };
        let text = String::from_utf8_lossy(&bytes[..bytes.len().saturating_sub(end_size)]);
        let Some((_, score)) = text.rsplit_once(&start) else { return false };
        let outcome = score.trim_start_matches(|c: char| c.is_ascii_digit());
        bytes.ends_with(self.ends[last].as_bytes())
            && self.outcomes.iter().any(|known| known == outcome)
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
            for (strategy, Sheet { scores, luck }) in sheets.iter().enumerate() {
                let (shots, outcome) = (scores[index].shots(), scores[index].outcome());
                for part in [
                    game,
                    &self.names[strategy],
                    shot_digits.format(shots),
                    &self.outcomes[outcome as usize],
                ] {
                    to.write_all(part.as_bytes())?;
                }
                for measure in luck.iter().flat_map(|luck| luck[index]) {
                    write!(to, ",{measure:0LUCK_WIDTH$}")?;
                }
                to.write_all(self.ends[strategy].as_bytes())?;
            }
        }
        Ok(())
    }
}

/// The number of the game in the last whole row of a file.
pub(super) fn last_game(path: &Path) -> Option<u64> {
    const ENOUGH_FOR_TWO_ROWS: usize = 1 << 16;
    let size = path.metadata().ok().filter(|file| file.is_file())?.len();
    let end = read_before(path, size, ENOUGH_FOR_TWO_ROWS).ok()?;
    // What follows the last line end is nothing, or a row that a kill has cut short.
    String::from_utf8_lossy(&end).rsplit('\n').nth(1)?.split(',').next()?.parse().ok()
}

/// Up to `count` bytes of a file, ending at the offset `end`.
fn read_before(path: &Path, end: u64, count: usize) -> std::io::Result<Vec<u8>> {
    let mut bytes = vec![0; end.min(count as u64) as usize];
    let mut file = File::open(path)?;
    file.seek(SeekFrom::Start(end - bytes.len() as u64))?;
    file.read_exact(&mut bytes)?;
    Ok(bytes)
}
