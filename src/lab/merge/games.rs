//! Joins per-game files, a row at a time.

use crate::base::error::{Result, refuse};
use crate::base::game_numbers::{GameNumbers, MAX_GAMES};
use crate::base::text::{grouped, quoted};
use crate::game::score::Score;
use crate::io::output::Output;
use crate::io::reader::{Column, Reader};
use crate::lab::results::basis::Basis;
use crate::lab::results::per_game::RowWriter;
use crate::lab::results::summary::Summary;
use crate::lab::results::tally::Tally;
use crate::lab::results::{MAX_STRATEGIES, Results, per_game};
use crate::rules::cell::MAX_SIDE;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

const GAMES_AT_ONCE: usize = 10_000;

/// A per-game file, as far as its first game shows it.
pub(super) struct Part {
    path: PathBuf,
    first: u64,
    strategies: Vec<String>,
    setup: String,
    basis: Basis,
}

fn columns(reader: &Reader) -> Result<[Column; 5]> {
    let [a, b, c, d, e] =
        ["game", "strategy", "shots", "outcome", "setup"].map(|name| reader.column(name));
    Ok([a?, b?, c?, d?, e?])
}

impl Part {
    pub fn peek(mut reader: Reader, path: &Path) -> Result<Part> {
        let [game, strategy, _, _, setup] = columns(&reader)?;
        if !path.is_file() {
            refuse!("{}: a per-game file is read twice, so it must be a file", reader.file());
        }
        let mut part = Part {
            path: path.into(),
            first: 0,
            strategies: Vec::new(),
            setup: String::new(),
            basis: Basis::Sample,
        };
        while reader.next_row()? && part.strategies.len() < MAX_STRATEGIES {
            let (number, name) =
                (reader.number(game, 1..=MAX_GAMES)?, reader.word(strategy)?.into());
            if part.first != 0 && number != part.first || part.strategies.contains(&name) {
                break;
            }
            (part.first, part.setup) = (number, reader.word(setup)?.to_lowercase());
            part.basis = per_game::basis(&reader)?;
            part.strategies.push(name);
        }
        Ok(part)
    }
}

pub(super) struct Joined {
    strategies: Vec<String>,
    setup: String,
    basis: Basis,
    pub tally: Tally,
}

impl Joined {
    pub fn summaries(&self) -> Vec<Summary> {
        let summaries = self.strategies.iter().zip(&self.tally.counts);
        summaries.map(|(name, counts)| Summary::of(name, counts, self.basis)).collect()
    }

    fn add(
        &mut self,
        part: &Part,
        write: &mut impl FnMut(GameNumbers, &[Vec<Score>]) -> Result<()>,
    ) -> Result<()> {
        let mut reader = Reader::open(&part.path, &["shots"])?;
        let [game, strategy, shots, outcome, setup] = columns(&reader)?;
        let (mut scores, mut next) = (vec![Vec::new(); self.strategies.len()], 0);
        loop {
            let has_row = reader.next_row()?;
            let games = scores[scores.len() - 1].len();
            if next == 0 && (games == GAMES_AT_ONCE || !has_row) {
                let games = GameNumbers::consecutive(self.tally.games + 1, games);
                write(games, &scores)?;
                self.tally.merge(&Tally::of(games, &scores));
                scores.iter_mut().for_each(Vec::clear);
            }
            if !has_row {
                return if next == 0 {
                    Ok(())
                } else {
                    Err(reader.error("the last game lacks some strategies; is the file cut short?"))
                };
            }
            let (due, found) = (
                self.tally.games + 1 + scores[next].len() as u64,
                reader.number(game, 1..=MAX_GAMES)?,
            );
            let cause = if !reader.word(setup)?.eq_ignore_ascii_case(&self.setup) {
                format!(
                    "mixed settings: the setup is {}, not {}",
                    quoted(&reader.text(setup)),
                    quoted(&self.setup)
                )
            } else if found < due {
                format!("game {} is repeated", grouped(found))
            } else if found > due {
                format!(
                    "games {} to {} are missing before it; is a shard missing or unfinished?",
                    grouped(due),
                    grouped(found - 1)
                )
            } else if reader.word(strategy)? != self.strategies[next] {
                format!(
                    "mixed settings: the strategy is {}, not {}",
                    quoted(&reader.text(strategy)),
                    quoted(&self.strategies[next])
                )
            } else {
                scores[next].push(Score::new(
                    reader.parse(outcome)?,
                    reader.number(shots, 1..=MAX_SIDE.pow(2) as u64)? as usize,
                ));
                next = (next + 1) % scores.len();
                continue;
            };
            return Err(reader.error(cause));
        }
    }

    fn check_against(&self, results: &Results) -> Result<()> {
        let names = results.strategies.iter().map(|strategy| &strategy.name);
        if self.setup != results.setup.digest() || !names.eq(&self.strategies) {
            refuse!(
                "mixed settings: the per-game files and the results files are of different runs"
            );
        }
        if self.tally.games != results.tally.games {
            refuse!(
                "the per-game files end at game {}, and the run at game {}",
                grouped(self.tally.games),
                grouped(results.tally.games)
            );
        }
        if self
            .tally
            .counts
            .iter()
            .zip(&results.tally.counts)
            .any(|(a, b)| a.by_score != b.by_score)
        {
            refuse!("the scores of the per-game files are not those of the results files");
        }
        Ok(())
    }
}

/// The games must be all from the first on, and those of `results` if there are any.
pub(super) fn join(
    mut parts: Vec<Part>,
    output: Option<&Output>,
    results: Option<&Results>,
) -> Result<Joined> {
    parts.retain(|part| part.first > 0);
    parts.sort_by_key(|part| part.first);
    let Some(Part { strategies, setup, .. }) = parts.first() else {
        refuse!("the per-game files hold no game")
    };
    // A file of version 0.1 passes for a sample, whatever it is.
    let told = parts.iter().map(|part| part.basis).find(|&basis| basis != Basis::Sample);
    let basis =
        told.or(results.map(|results| results.strategies[0].basis)).unwrap_or(Basis::Sample);
    let rows = RowWriter::new(strategies.iter().map(String::as_str), setup, basis);
    let mut joined = Joined {
        strategies: strategies.clone(),
        setup: setup.clone(),
        basis,
        tally: Tally::empty(strategies.len()),
    };
    let mut copy = |to: &mut dyn Write| {
        let failed = |cause| output.expect("only a file can fail").failed(cause);
        let mut to = BufWriter::with_capacity(1 << 18, to);
        to.write_all(rows.header.as_bytes()).map_err(failed)?;
        for part in &parts {
            joined.add(part, &mut |games, scores| {
                rows.write(&mut to, games, scores).map_err(failed)
            })?;
        }
        results.map_or(Ok(()), |results| joined.check_against(results))?;
        to.flush().map_err(failed)
    };
    match output {
        Some(output) => output.replace_with(|file| copy(file))?,
        None => copy(&mut io::sink())?,
    }
    Ok(joined)
}
