//! One thread's share of a run.

use super::Run;
use crate::base::error::Result;
use crate::base::game_numbers::GameNumbers;
use crate::base::simd::Simd;
use crate::base::stop::Stop;
use crate::layouts::Dealer;
use crate::layouts::layout::Layouts;
use crate::luck::LuckModel;
use crate::rules::Rules;
use crate::runner::results::sheet::Sheet;
use crate::runner::results::stopping::between_looks;
use crate::runner::results::tally::Tally;
use crate::runner::schedule::whole_block_for;
use crate::runner::workers::{PoolPlan, Workers};
use crate::strategies::engine::{DealtGames, Engine, ShotLog};
use crate::strategies::strategy::{Context, Strategy};
use std::sync::Arc;

/// Threads that keep a strategy's engine from one run to the next.
pub(crate) type RunWorkers<'a> = Workers<'a, Arc<Job>, Played>;

impl Run {
    /// Lends `lead` this run's threads, for runs of at most so many `games` under its rules.
    pub(crate) fn with_workers<R>(
        &self,
        games: u64,
        lead: impl FnOnce(&mut RunWorkers) -> Result<R>,
    ) -> Result<R> {
        let simd = Simd::chosen()?;
        let make_worker = |stop| {
            let mut worker = RunWorker::new(&self.rules, simd, stop);
            Ok(move |job: &Arc<Job>, games| worker.play(job, games))
        };
        self.pool_plan(games).with_workers(make_worker, lead)
    }

    pub(crate) fn pool_plan(&self, most_batches: u64) -> PoolPlan<'_> {
        let Run { threads, on_this_thread, .. } = *self;
        let bots = self.strategies.iter().filter(|strategy| strategy.is_bot()).count();
        PoolPlan { threads, on_this_thread, most_batches, bots, interrupt: &self.control.stop }
    }
}

/// Some consecutive games.
pub(crate) struct Played {
    pub games: GameNumbers,
    /// For each strategy.
    pub sheets: Vec<Sheet>,
    pub tally: Tally,
}

impl Played {
    fn new(games: GameNumbers, sheets: Vec<Sheet>) -> Played {
        Played { games, tally: Tally::of(games, &sheets), sheets }
    }

    /// Just `games`, which are among these.
    fn part(&self, games: GameNumbers) -> Played {
        let skipped = (games.first - self.games.first) as usize;
        let sheets = self.sheets.iter().map(|sheet| sheet.part(skipped..skipped + games.count));
        Played::new(games, sheets.collect())
    }

    /// Parts that each end at a look of the stopping rules, or with the last game.
    pub fn split_at_looks(self) -> Vec<Played> {
        match &between_looks(self.games)[..] {
            [_] => vec![self],
            parts => parts.iter().map(|&games| self.part(games)).collect(),
        }
    }
}

/// What may take seconds to make for some rules and a placer, and serves any run on them.
pub(crate) struct Groundwork {
    pub dealer: Dealer,
    /// For a run that is adjusted.
    pub luck: Option<LuckModel>,
}

/// What the threads must know of a run.
pub(crate) struct Job {
    pub strategies: Vec<Strategy>,
    pub groundwork: Arc<Groundwork>,
    pub seed: u64,
    /// Of the whole run, whatever the shard.
    pub last_game: u64,
}

pub(super) struct RunWorker {
    rules: Rules,
    simd: Simd,
    stop: Stop,
    layouts: Layouts,
    log: ShotLog,
    /// Those of the last job, each with its engine at the same index.
    strategies: Vec<Strategy>,
    engines: Vec<Box<dyn Engine>>,
}

impl RunWorker {
    pub fn new(rules: &Rules, simd: Simd, stop: Stop) -> RunWorker {
        RunWorker {
            rules: rules.clone(),
            simd,
            stop,
            layouts: Layouts::new(rules),
            log: ShotLog::default(),
            strategies: Vec::new(),
            engines: Vec::new(),
        }
    }

    pub fn play(&mut self, job: &Job, wanted: GameNumbers) -> Result<Played> {
        self.prepare(&job.strategies)?;
        // A shard may begin or end within a block, which a strategy must see whole all the same.
        let block = whole_block_for(&job.strategies);
        let first = wanted.first - (wanted.first - 1) % block;
        let last = wanted.number(wanted.count - 1).next_multiple_of(block).min(job.last_game);
        let games = GameNumbers::consecutive(first, (last - first + 1) as usize);
        let Groundwork { dealer, luck } = &*job.groundwork;
        dealer.deal(job.seed, games, &mut self.layouts);
        let dealt = DealtGames { seed: job.seed, games, layouts: &self.layouts, stop: &self.stop };
        let mut sheets = Vec::new();
        for engine in &mut self.engines {
            self.log.keep(if luck.is_some() { games.count } else { 0 });
            let scores = dealt.play(&mut **engine, &mut self.log)?;
            let luck = luck.as_ref().map(|model| model.luck_of(dealt, &self.log)).transpose()?;
            sheets.push(Sheet { scores, luck });
        }
        let played = Played::new(games, sheets);
        Ok(if games.count == wanted.count { played } else { played.part(wanted) })
    }

    /// Makes engines for `strategies`, and keeps those that it has, with their books and bots.
    fn prepare(&mut self, strategies: &[Strategy]) -> Result<()> {
        let both = self.strategies.iter().zip(strategies);
        let kept = both.take_while(|(old, new)| old.has_engine_of(new)).count();
        self.strategies.truncate(kept);
        self.engines.truncate(kept);
        let context = Context { rules: &self.rules, simd: self.simd, stop: &self.stop };
        for strategy in &strategies[kept..] {
            self.engines.push(strategy.engine(context)?);
            self.strategies.push(strategy.clone());
        }
        Ok(())
    }
}
