//! The review of a strategy, on the seeded games of a run.

use super::Review;
use super::losses::{Losses, PlayerLosses};
use super::tally::{LossTally, PartSum, set_total, sum_game};
use super::worst::SUSPECTS_PER_POSITION;
use crate::base::error::{Result, refuse};
use crate::base::game_numbers::GameNumbers;
use crate::base::message::Mention::Setting;
use crate::base::message::message;
use crate::base::simd::Simd;
use crate::base::stop::Stop;
use crate::base::text::{counted, quoted};
use crate::game::history::History;
use crate::game::referee::Referee;
use crate::layouts::Placer;
use crate::layouts::layout::Layouts;
use crate::review::log::LoggedGame;
use crate::review::parts::Part;
use crate::review::split::{Scored, Splitter, TurnLoss};
use crate::rules::cell::Cell;
use crate::runner::results::Results;
use crate::runner::results::basis::Basis;
use crate::runner::results::sheet::Sheet;
use crate::runner::results::stopping::next_look;
use crate::runner::results::tally::Tally;
use crate::runner::run::Run;
use crate::runner::run::worker::Groundwork;
use crate::runner::schedule::Schedule;
use crate::stats::Estimate;
use crate::strategies::engine::{DealtGames, Engine, ShotLog};
use crate::strategies::strategy::{Context, Strategy};
use std::ops::ControlFlow;

/// Every shot of a batch is kept.
const LARGEST_BATCH: usize = 512;

/// One game, as a worker reports it.
struct Reviewed {
    number: u64,
    /// The strategy's and the reference's.
    scored: [Scored; 2],
    sums: Vec<PartSum>,
    shots: Vec<Cell>,
    /// The index of a turn that may be among the costliest.
    suspect: Option<usize>,
}

/// One strategy's games so far.
struct Findings {
    /// Of the strategy and the reference, as a run of both has them.
    results: Results,
    tally: LossTally,
    suspects: Vec<(LoggedGame, usize)>,
}

impl Review {
    /// Reviews each strategy of `run` on its games, and takes the luck out if it is to
    /// [`adjust`](Run::adjust). The total is the difference that the run would give beside the
    /// reference, and [`Run::until_precision`] applies to that. Files and shards play no part.
    ///
    /// # Errors
    ///
    /// Those of [`Run::play_watched`] that are not about files, and of
    /// [`Grader::new`](crate::Grader::new).
    pub fn strategies(&self, run: &Run) -> Result<Losses> {
        self.check()?;
        run.check()?;
        if self.files.per_game.is_some() {
            refuse!([Setting("per_shot"), " is for a log or a saved game"]);
        }
        self.saving(run.inputs(), || self.losses_of_strategies(run))
    }

    fn losses_of_strategies(&self, run: &Run) -> Result<Losses> {
        let groundwork = run.groundwork()?;
        let mut losses = Losses {
            rules: run.rules.clone(),
            against: self.reference.name().into(),
            placer: run.placer.to_string(),
            seed: run.seed,
            is_adjusted: run.is_adjusted,
            players: Vec::new(),
            is_of_a_log: false,
            graded: Vec::new(),
            mistakes: Vec::new(),
            notes: Vec::new(),
            is_finished: true,
        };
        // Few layouts of a list agree with a position, so they would judge with hindsight.
        let is_list = matches!(run.placer, Placer::List(_));
        let drawing = if is_list { run.bare().placer(Placer::Uniform) } else { run.bare() };
        for (index, strategy) in run.strategies.iter().enumerate() {
            let earlier: u64 = losses.players.iter().map(|player| player.games).sum();
            let to_come = (run.strategies.len() - index) as u64;
            let report =
                |done, expected| run.control.report(earlier + done, earlier + to_come * expected);
            let findings = self.play(run, strategy, &groundwork, report)?;
            let suspects = findings.suspects.iter().map(|(game, turn)| (game, *turn));
            losses.mistakes.extend(self.race(&drawing, suspects.collect())?);
            self.sum_up(run, strategy, &findings, &mut losses);
        }
        if is_list && !losses.mistakes.is_empty() {
            losses.notes.push(message!["the costliest positions are measured on uniform layouts"]);
        }
        Ok(losses)
    }

    /// `report` hears of the games so far, and of those to expect.
    fn play(
        &self,
        run: &Run,
        strategy: &Strategy,
        groundwork: &Groundwork,
        report: impl Fn(u64, u64),
    ) -> Result<Findings> {
        let planned = groundwork.dealer.all().unwrap_or(run.most_games());
        let mut pair = run.clone();
        pair.strategies = vec![strategy.clone(), self.reference.clone()];
        let mut findings = Findings {
            results: pair.empty_results(planned),
            tally: LossTally::new(&run.rules, run.is_adjusted),
            suspects: Vec::new(),
        };
        let make_worker = |stop| {
            let mut worker = ReviewWorker::new(&pair, groundwork, stop)?;
            Ok(move |(): &(), games| worker.review(games))
        };
        let schedule = Schedule {
            games: 1..planned + 1,
            largest_batch: LARGEST_BATCH,
            strategies: &pair.strategies[..1],
            interrupt: &run.control.stop,
        };
        pair.pool_plan(planned).with_workers(make_worker, |workers| {
            schedule.run(workers, &(), |games| {
                for game in games.into_iter().flatten() {
                    if findings.suspects.len() < SUSPECTS_PER_POSITION * self.worst {
                        findings.suspects.extend(game.suspect_in(&pair, groundwork));
                    }
                    findings.add(&game, run.is_adjusted);
                    // Part of a list is no sample of it.
                    if run.placer.listed().is_none() && findings.is_precise_enough() {
                        findings.results.planned = game.number;
                        return Ok(ControlFlow::Break(()));
                    }
                }
                report(findings.tally.games(), findings.expected_games());
                Ok(ControlFlow::Continue(()))
            })
        })?;
        Ok(findings)
    }

    fn sum_up(&self, run: &Run, strategy: &Strategy, findings: &Findings, losses: &mut Losses) {
        let (results, games) = (&findings.results, findings.tally.games());
        losses.is_finished &= games == results.planned;
        let Some(total) = findings.total() else { return };
        let is_deterministic = strategy.is_deterministic() && self.reference.is_deterministic();
        let basis = Basis::of(&run.placer, is_deterministic).after(games, games == results.planned);
        let mut parts = findings.tally.parts(basis);
        set_total(&mut parts, total, run.is_adjusted);
        losses.players.push(PlayerLosses { name: strategy.name().into(), games, parts });
        losses.notes.extend(basis.caveat(games).map(Into::into));
        for summary in results.summaries().iter().filter(|summary| summary.forfeits() > 0) {
            let (name, forfeits) = (quoted(summary.name()), counted(summary.forfeits(), "game"));
            losses.notes.push(message![
                "{name} forfeited {forfeits}; each is scored as a shot at every cell, and its loss is put on the turn of the forfeit"
            ]);
        }
    }
}

impl Findings {
    fn add(&mut self, game: &Reviewed, is_adjusted: bool) {
        let sheets = game.scored.map(|Scored { score, luck }| Sheet {
            scores: vec![score],
            luck: is_adjusted.then(|| vec![luck]),
        });
        self.results.tally.merge(&Tally::of(GameNumbers::consecutive(game.number, 1), &sheets));
        self.tally.add(&game.sums);
    }

    fn total(&self) -> Option<Estimate> {
        Some(self.results.difference_of(&self.results.summaries(), 0, 1)?.estimate)
    }

    /// The total's half-width over the one that is wanted, if any is.
    fn imprecision(&self) -> Option<f64> {
        let wanted = self.results.until.precision?;
        // Where all games are alike, the rule of three bounds the share of others that were missed.
        let unseen = 3.0 * self.results.spread() / self.tally.games() as f64;
        Some(self.total()?.half_width().unwrap_or(unseen) / wanted)
    }

    fn is_precise_enough(&self) -> bool {
        let games = self.tally.games();
        games == next_look(games) && self.imprecision().is_some_and(|ratio| ratio <= 1.0)
    }

    fn expected_games(&self) -> u64 {
        let needed = self.imprecision().map(|ratio| self.tally.games() as f64 * ratio * ratio);
        needed.map_or(u64::MAX, |games| games as u64).min(self.results.planned)
    }
}

impl Reviewed {
    fn suspect_in(&self, pair: &Run, groundwork: &Groundwork) -> Option<(LoggedGame, usize)> {
        let turn = self.suspect?;
        let layout = groundwork.dealer.layout(pair.seed, self.number);
        let mut referee = Referee::new(&pair.rules, &layout);
        for &cell in &self.shots {
            referee.fire(cell).expect("the shots were legal the first time");
        }
        let (player, name) = (pair.strategies[0].name(), self.number.to_string());
        Some((LoggedGame::new(player, &name, History::from(referee.view())), turn))
    }
}

/// The largest losses on one layout are mostly luck, so any turn that lost there will do. Every
/// second game offers a blunder if it has one, for few shots cost more than a wasted one.
fn suspect_among(turns: &[TurnLoss], game: u64) -> Option<usize> {
    let losing = Vec::from_iter((0..turns.len()).filter(|&turn| turns[turn].loss > 0));
    let blunder = losing.iter().find(|&&turn| turns[turn].kind.blunders > 0);
    let any = losing.get(game as usize / 2 % losing.len().max(1));
    blunder.filter(|_| game.is_multiple_of(2)).or(any).copied()
}

/// One thread's share of a review.
struct ReviewWorker<'a> {
    /// Of the strategy and the reference.
    pair: &'a Run,
    groundwork: &'a Groundwork,
    stop: Stop,
    engine: Box<dyn Engine>,
    splitter: Splitter,
}

impl<'a> ReviewWorker<'a> {
    fn new(pair: &'a Run, groundwork: &'a Groundwork, stop: Stop) -> Result<ReviewWorker<'a>> {
        let context = Context { rules: &pair.rules, simd: Simd::chosen()?, stop: &stop };
        let splitter = Splitter::new(&pair.strategies[1], context)?;
        let engine = pair.strategies[0].engine(context)?;
        Ok(ReviewWorker { pair, groundwork, stop, engine, splitter })
    }

    fn review(&mut self, games: GameNumbers) -> Result<Vec<Reviewed>> {
        let (rules, seed, model) =
            (&self.pair.rules, self.pair.seed, self.groundwork.luck.as_ref());
        let (mut layouts, mut log) = (Layouts::new(rules), ShotLog::default());
        self.groundwork.dealer.deal(seed, games, &mut layouts);
        log.keep(games.count);
        let dealt = DealtGames { seed, games, layouts: &layouts, stop: &self.stop };
        let scores = dealt.play(&mut *self.engine, &mut log)?;
        let lucks = model.map(|model| model.luck_of(dealt, &log)).transpose()?;
        let parts = Part::all(rules);
        let mut reviewed = Vec::new();
        for (index, shots) in log.games().iter().enumerate() {
            let number = games.number(index);
            let luck = lucks.as_ref().map(|lucks| lucks[index]).unwrap_or_default();
            let scored = Scored { score: scores[index], luck };
            let split = self.splitter.split(dealt, index, shots, scored, model)?;
            let turns = split.turns.iter().map(|turn| (turn.kind, turn.loss.into(), turn.luck));
            // A forfeit has no shot to show.
            let fired = split.turns.len() - usize::from(scored.score.is_forfeit());
            reviewed.push(Reviewed {
                number,
                scored: [scored, split.reference],
                sums: sum_game(&parts, turns),
                shots: shots.clone(),
                suspect: suspect_among(&split.turns[..fired], number),
            });
        }
        Ok(reviewed)
    }
}
