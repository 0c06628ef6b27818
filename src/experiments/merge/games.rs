//! Joins per-game files, a row at a time.

use crate::base::error::{Result, refuse};
use crate::base::game_numbers::{GameNumbers, MAX_GAMES};
use crate::base::message::Mention::Switch;
use crate::base::message::message;
use crate::base::text::{grouped, quoted};
use crate::formats::reader::{Column, Reader};
use crate::game::score::Score;
use crate::rules::cell::MAX_SIDE;
use crate::runner::identity::{Change, StrategyId};
use crate::runner::results::basis::Basis;
use crate::runner::results::per_game::{LuckColumns, RowForm, RowWriter};
use crate::runner::results::sheet::Sheet;
use crate::runner::results::summary::Summary;
use crate::runner::results::tally::Tally;
use crate::runner::results::{MAX_STRATEGIES, Results, per_game};
use crate::system::output::Output;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

const GAMES_AT_ONCE: usize = 10_000;
const MOST_SHOTS: u64 = MAX_SIDE.pow(2) as u64;
const BUFFER_BYTES: usize = 1 << 18;

/// A per-game file with some of a run's games, as far as the first of them shows it.
pub(super) struct PerGamePart {
    path: PathBuf,
    /// 0 if it holds none.
    first_game: u64,
    form: RowForm,
}

struct GameColumns {
    game: Column,
    strategy: Column,
    shots: Column,
    outcome: Column,
    setup: Column,
    luck: Option<LuckColumns>,
    /// The revision and the identity, if the file has them.
    id: Option<(Column, Column)>,
}

impl GameColumns {
    fn find(reader: &Reader) -> Result<GameColumns> {
        Ok(GameColumns {
            game: reader.column("game")?,
            strategy: reader.column("strategy")?,
            shots: reader.column("shots")?,
            outcome: reader.column("outcome")?,
            setup: reader.column("setup")?,
            luck: LuckColumns::find(reader)?,
            id: reader.optional("revision")?.zip(reader.optional("identity")?),
        })
    }

    /// Whether the row has another revision or identity than `id`, or spells them otherwise.
    fn may_differ_from(&self, reader: &Reader, id: &StrategyId) -> bool {
        self.id.is_some_and(|(revision, identity)| {
            reader.text_lossy(revision).parse() != Ok(id.revision)
                || reader.text_lossy(identity) != id.identity.as_deref().unwrap_or_default()
        })
    }
}

impl PerGamePart {
    pub fn peek(mut reader: Reader, path: &Path) -> Result<PerGamePart> {
        let columns = GameColumns::find(&reader)?;
        if !path.is_file() {
            refuse!(
                "{}: a per-game file is read twice, so it must be a file and not a pipe",
                reader.file()
            );
        }
        let mut first_game = 0;
        let mut form = RowForm {
            strategies: Vec::new(),
            setup: String::new(),
            setting: None,
            basis: Basis::Sample,
            luck_version: None,
            has_ids: false,
        };
        while reader.next_row()? && form.strategies.len() < MAX_STRATEGIES {
            let game = reader.number(columns.game, 1..=MAX_GAMES)?;
            let name = reader.word(columns.strategy)?.into_owned();
            let is_another_game = first_game != 0 && game != first_game;
            if is_another_game || form.strategies.iter().any(|id| id.name == name) {
                break;
            }
            first_game = game;
            form.setup = reader.word(columns.setup)?.to_lowercase();
            form.setting = reader.given(reader.optional("setting")?).map(String::from);
            form.basis = per_game::basis(&reader)?;
            let id = per_game::strategy_id(&reader, &name)?;
            form.has_ids = id.is_some();
            form.luck_version = columns.luck.map(|luck| luck.version(&reader)).transpose()?;
            form.strategies.push(id.unwrap_or(StrategyId { name, ..StrategyId::default() }));
        }
        Ok(PerGamePart { path: path.into(), first_game, form })
    }
}

/// The games of the parts that have been read so far.
pub(super) struct MergedGames<'a> {
    form: RowForm,
    vouched: &'a [String],
    pub tally: Tally,
}

impl MergedGames<'_> {
    pub fn summaries(&self) -> Vec<Summary> {
        let summaries = self.form.strategies.iter().zip(&self.tally.counts);
        summaries.map(|(id, counts)| Summary::of(&id.name, counts, self.form.basis)).collect()
    }

    fn add(
        &mut self,
        part: &PerGamePart,
        write: &mut impl FnMut(GameNumbers, &[Sheet]) -> Result<()>,
    ) -> Result<()> {
        let mut reader = Reader::open(&part.path, &["shots"])?;
        let columns = GameColumns::find(&reader)?;
        if part.form.luck_version.is_some() != self.tally.is_adjusted() {
            refuse!([
                "mixed settings: only some per-game files come from a run with ",
                Switch("adjust"),
                format!("; see {}", reader.file())
            ]);
        }
        let mut sheets =
            vec![Sheet::empty(part.form.luck_version.is_some()); self.form.strategies.len()];
        // The strategy whose row comes next. At 0, every game so far is whole.
        let mut strategy = 0;
        while reader.next_row()? {
            if strategy == 0 && sheets[0].scores.len() == GAMES_AT_ONCE {
                self.flush(&mut sheets, write)?;
            }
            let game = self.tally.games + 1 + sheets[strategy].scores.len() as u64;
            self.check_row(&reader, &columns, game, &self.form.strategies[strategy])?;
            let outcome = reader.parse(columns.outcome)?;
            let shots = reader.number(columns.shots, 1..=MOST_SHOTS)?;
            let Sheet { scores, luck } = &mut sheets[strategy];
            scores.push(Score::new(outcome, shots as usize));
            if let (Some(luck), Some(columns)) = (luck, columns.luck) {
                if Some(columns.version(&reader)?) != self.form.luck_version {
                    let cause =
                        "mixed settings: this row's luck comes from another version of battlesim";
                    return Err(reader.error(cause));
                }
                luck.push(columns.read(&reader)?);
            }
            strategy = (strategy + 1) % sheets.len();
        }
        if strategy != 0 {
            return Err(reader.error("the last game lacks some strategies; is the file cut short?"));
        }
        self.flush(&mut sheets, write)
    }

    /// Writes and counts whole games, and empties `sheets`.
    fn flush(
        &mut self,
        sheets: &mut [Sheet],
        write: &mut impl FnMut(GameNumbers, &[Sheet]) -> Result<()>,
    ) -> Result<()> {
        let games = GameNumbers::consecutive(self.tally.games + 1, sheets[0].scores.len());
        write(games, sheets)?;
        self.tally.merge(&Tally::of(games, sheets));
        sheets.fill(Sheet::empty(self.tally.is_adjusted()));
        Ok(())
    }

    /// The reader's row must be that of `strategy` in game `due`.
    fn check_row(
        &self,
        reader: &Reader,
        columns: &GameColumns,
        due: u64,
        strategy: &StrategyId,
    ) -> Result<()> {
        let found = reader.number(columns.game, 1..=MAX_GAMES)?;
        let cause = if !reader.word(columns.setup)?.eq_ignore_ascii_case(&self.form.setup) {
            format!(
                "mixed settings: the setup is {}, not {}",
                quoted(&reader.text(columns.setup)),
                quoted(&self.form.setup)
            )
        } else if found < due {
            format!("game {} is repeated", grouped(found))
        } else if found > due {
            format!(
                "games {} to {} are missing before it; is a shard missing or unfinished?",
                grouped(due),
                grouped(found - 1)
            )
        } else if reader.word(columns.strategy)? != strategy.name {
            format!(
                "mixed settings: the strategy is {}, not {}",
                quoted(&reader.text(columns.strategy)),
                quoted(&strategy.name)
            )
        } else if self.form.has_ids
            && columns.may_differ_from(reader, strategy)
            && let Some(found) = per_game::strategy_id(reader, &strategy.name)?
            && let Some(change) = strategy.change_from(&found, self.vouched)
        {
            let mut cause = message!["mixed settings: this row has {change}"];
            if let Change::Identity { .. } = change {
                cause.push(change.remedy());
            }
            return Err(reader.error(cause));
        } else {
            return Ok(());
        };
        Err(reader.error(cause))
    }

    fn check_against(&self, results: &Results) -> Result<()> {
        if self.tally.games != results.tally.games {
            refuse!(
                "the per-game files end at game {}, and the run at game {}",
                grouped(self.tally.games),
                grouped(results.tally.games)
            );
        }
        let mut counts = self.tally.counts.iter().zip(&results.tally.counts);
        if counts.any(|(ours, theirs)| ours.by_score != theirs.by_score || ours.luck != theirs.luck)
        {
            refuse!("the scores or the luck in the per-game files do not match the results files");
        }
        Ok(())
    }
}

/// The form that all the parts must have. The `results` say most of it, if there are any.
fn common_form(parts: &[PerGamePart], results: Option<&Results>) -> Result<RowForm> {
    let forms = || parts.iter().map(|part| &part.form);
    let Some(first) = forms().find(|form| form.has_ids).or(forms().next()) else {
        refuse!("the per-game files hold no game")
    };
    let mut form = results.map_or_else(|| first.clone(), RowForm::of);
    let names = |form: &RowForm| Vec::from_iter(form.strategies.iter().map(|id| id.name.clone()));
    if form.setup != first.setup || names(&form) != names(first) {
        refuse!(
            "mixed settings: the per-game files and the results files come from different runs"
        );
    }
    // A file of version 0.1 passes for a sample, whatever it is.
    if let Some(stated) = forms().map(|form| form.basis).find(|&basis| basis != Basis::Sample) {
        form.basis = stated;
    }
    Ok(form)
}

/// The games must be all from the first on, and those of `results` if there are any.
pub(super) fn join<'a>(
    mut parts: Vec<PerGamePart>,
    output: Option<&Output>,
    results: Option<&Results>,
    vouched: &'a [String],
) -> Result<MergedGames<'a>> {
    parts.retain(|part| part.first_game > 0);
    parts.sort_by_key(|part| part.first_game);
    let form = common_form(&parts, results)?;
    // Rows that did not say what their names stood for must not seem to now.
    let has_ids = results.is_some() || parts.iter().all(|part| part.form.has_ids);
    let rows = RowWriter::new(&RowForm { has_ids, ..form.clone() });
    let tally = Tally::awaiting(form.strategies.len(), form.luck_version);
    let mut merged = MergedGames { form, vouched, tally };
    let mut copy = |to: &mut dyn Write| {
        let failed = |cause| output.expect("only a file can fail").failed(cause);
        let mut to = BufWriter::with_capacity(BUFFER_BYTES, to);
        to.write_all(rows.header.as_bytes()).map_err(failed)?;
        for part in &parts {
            merged.add(part, &mut |games, sheets| {
                rows.write(&mut to, games, sheets).map_err(failed)
            })?;
        }
        if let Some(results) = results {
            merged.check_against(results)?;
        }
        to.flush().map_err(failed)
    };
    match output {
        Some(output) => output.replace_with(|file| copy(file))?,
        None => copy(&mut io::sink())?,
    }
    Ok(merged)
}
