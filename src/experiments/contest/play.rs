//! The course of a contest: its threads, its batches, and when it stops.

use super::Contest;
use super::bench::Bench;
use super::log::{self, Narrator};
use super::record::Scoreboard;
use super::single_games::{DuelGame, Fleets};
use super::standings::{Entrant, Standings, Terms};
use super::worker::{Arena, ContestWorker, Stretch};
use crate::base::error::{Result, refuse};
use crate::base::message::Mention::Setting;
use crate::base::simd::Simd;
use crate::base::text::{joined, quoted};
use crate::layouts::Dealer;
use crate::rules::{Rules, Salvo};
use crate::runner::bot_record::BotRecord;
use crate::runner::checkpoint::Checkpoint;
use crate::runner::files::Files;
use crate::runner::identity::StrategyId;
use crate::runner::results::stopping::{Verdict, next_look};
use crate::runner::schedule::{Schedule, block_for};
use crate::strategies::engine::largest_batch;
use crate::strategies::strategy::{Context, Strategy};
use crate::system::output::Output;
use std::io::Write;
use std::ops::ControlFlow;
use std::path::Path;

/// The text of a batch is held in memory.
const LOGGED_AT_ONCE: usize = 16;

impl Contest {
    /// Plays the games. A contest that is cancelled gives those that it has finished.
    ///
    /// # Errors
    ///
    /// Those of [`Run::play_watched`](crate::Run::play_watched).
    pub fn play(&self) -> Result<Standings> {
        self.play_narrated(None, |_| Ok(()))
    }

    /// As [`Contest::play`], and hands `tell` the story of each game, turn by turn.
    ///
    /// # Errors
    ///
    /// As for that, and any that `tell` gives.
    pub fn play_telling(&self, tell: impl FnMut(&str) -> Result<()>) -> Result<Standings> {
        let narrate = |game: &DuelGame| {
            log::narrate(game, game.sides.map(|side| self.run.strategies[side].name()))
        };
        self.play_narrated(Some(&narrate), tell)
    }

    /// As [`Contest::play_telling`], into a file, which stays as it was until a game is over.
    ///
    /// # Errors
    ///
    /// Those of [`Contest::play`] and [`Results::save`](crate::Results::save).
    pub fn play_logging(&self, path: impl AsRef<Path>) -> Result<Standings> {
        let files = Files { per_game: Some(path.as_ref().into()), ..self.run.files.clone() };
        files.check(&self.inputs())?;
        let output = Output::claim(path.as_ref(), files.replace())?;
        let mut opened = None;
        self.play_telling(|story| {
            let file = match &mut opened {
                Some(file) => file,
                None => opened.insert(output.open_at(0)?),
            };
            file.write_all(story.as_bytes()).map_err(|cause| output.failed(cause))
        })
    }

    pub(super) fn play_narrated(
        &self,
        narrator: Option<Narrator>,
        mut tell: impl FnMut(&str) -> Result<()>,
    ) -> Result<Standings> {
        self.check()?;
        let rules = [&self.rules_of(0)?, &self.rules_of(1)?];
        let mut standings = self.unplayed(rules);
        let mut checkpoint = Checkpoint::open(&self.run.files, &standings)?;
        let mut changed = Vec::new();
        if let Some(checkpoint) = &mut checkpoint
            && let Some(saved) = checkpoint.resumed.take()
        {
            changed = standings.resume(saved, checkpoint.output.name(), &self.run.files.vouched)?;
        }
        let dealer = |seat: usize| {
            let placer = self.placers[seat].clone().unwrap_or_default();
            Dealer::unless_stopped(rules[seat], &placer, Simd::chosen()?, &self.run.control.stop)
        };
        // A dealer may take seconds to make.
        let dealer_a = dealer(0)?;
        let are_alike = self.placers[0] == self.placers[1] && rules[0] == rules[1];
        let dealer_b = (!are_alike).then(|| dealer(1)).transpose()?;
        let fleets = Fleets { rules, dealers: [&dealer_a, dealer_b.as_ref().unwrap_or(&dealer_a)] };
        BotRecord::clear(&self.run.strategies);
        if !changed.is_empty() {
            self.play_again(changed, fleets, &mut standings)?;
        }
        let ending = self.play_rest(fleets, narrator, &mut standings, |standings, story| {
            if !story.is_empty() {
                tell(story)?;
            }
            checkpoint.iter_mut().try_for_each(|checkpoint| checkpoint.tick(standings))
        });
        self.record_bots(&mut standings);
        let saved = checkpoint.map_or(Ok(None), |checkpoint| checkpoint.finish(&standings));
        let note = ending.and(saved)?;
        standings.notes.extend(note);
        Ok(standings)
    }

    /// Plays the games so far again for the pairs of some `sides`. Until all are played the
    /// standings have no state to save, so an interrupt leaves the file as it was.
    fn play_again(
        &self,
        sides: Vec<usize>,
        fleets: Fleets,
        standings: &mut Standings,
    ) -> Result<()> {
        let contest = Contest { only: sides, ..self.clone() }.games(standings.games());
        let mut again =
            Standings { entrants: standings.entrants.clone(), ..contest.unplayed(fleets.rules) };
        contest.play_rest(fleets, None, &mut again, |_, _| Ok(()))?;
        self.run.control.stop.check()?;
        standings.scoreboard.replace_pairs(&again.scoreboard);
        for (side, entrant) in again.entrants.into_iter().enumerate() {
            if contest.only.contains(&side) || entrant.disqualification.is_some() {
                standings.entrants[side] = entrant;
            }
        }
        Ok(())
    }

    /// Plays the games that the `standings` lack. `watch` sees them grow, with the story of the
    /// new games if there is a narrator.
    fn play_rest(
        &self,
        fleets: Fleets,
        narrator: Option<Narrator>,
        standings: &mut Standings,
        mut watch: impl FnMut(&Standings, &str) -> Result<()>,
    ) -> Result<()> {
        let simd = Simd::chosen()?;
        let stop = &self.run.control.stop;
        let bench = &Bench::new(self, &standings.entrants);
        let arena = Arena { contest: self, fleets, bench, narrator, stop: stop.clone() };
        if standings.terms.fleet_b.is_some() {
            self.check_that_no_bot_places(&arena, simd)?;
        }
        let is_game_by_game = narrator.is_some()
            || self.run.rules.salvo() == Salvo::SHIPS
            || !standings.is_finished() && self.bots_that_place(&arena, simd)?.contains(&true);
        let schedule = Schedule {
            games: standings.games() + 1..self.run.games + 1,
            largest_batch: if narrator.is_some() {
                LOGGED_AT_ONCE
            } else {
                let [of_a, of_b] =
                    fleets.rules.map(|rules| largest_batch(rules, self.run.strategies.len()));
                of_a.min(of_b)
            },
            strategies: if is_game_by_game { &[] } else { &self.run.strategies },
            interrupt: stop,
        };
        let pool_plan = self.run.pool_plan(self.run.games.div_ceil(block_for(schedule.strategies)));
        let make_worker = |stop| {
            let mut worker =
                ContestWorker::new(Arena { stop, ..arena.clone() }, is_game_by_game, simd)?;
            Ok(move |_: &(), games| worker.play(games))
        };
        self.run.control.report(standings.games(), self.run.games);
        let fold = |parts: Option<Vec<Stretch>>| {
            for part in parts.into_iter().flatten() {
                let flow = self.take_in(&part, standings, bench)?;
                watch(standings, &part.log)?;
                if flow.is_break() {
                    return Ok(flow);
                }
            }
            self.run.control.report(standings.games(), self.expected_games(standings));
            watch(standings, "").map(ControlFlow::Continue)
        };
        pool_plan.with_workers(make_worker, |workers| schedule.run(workers, &(), fold))
    }

    /// Adds some games to the standings, and says whether the contest ends with them.
    fn take_in(
        &self,
        part: &Stretch,
        standings: &mut Standings,
        bench: &Bench,
    ) -> Result<ControlFlow<()>> {
        standings.scoreboard.merge(&part.scoreboard);
        for (side, entrant) in standings.entrants.iter_mut().enumerate() {
            bench.count_timeouts(side, entrant, &part.timeouts[side])?;
            entrant.disqualification = bench.get(side).cloned();
        }
        for &(side, forfeit) in &part.forfeits {
            let first = standings.entrants[side].first_forfeit.get_or_insert(forfeit);
            *first = forfeit.min(*first);
        }
        let games = standings.games();
        if !bench.has_a_pair() {
            standings.scoreboard.games = standings.planned;
        } else if games == next_look(games)
            && standings.verdict().is_some_and(|verdict| verdict != Verdict::Open)
        {
            standings.planned = games;
        }
        Ok(if standings.is_finished() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    }

    /// A guess, where the duel has a goal.
    fn expected_games(&self, standings: &Standings) -> u64 {
        let Some(((lead, (low, high)), margin)) = standings.lead().zip(self.margin) else {
            return self.run.games;
        };
        let factor = ((high - low) / 2.0 / lead.abs().max(margin - lead.abs())).powi(2);
        ((standings.games() as f64 * factor.max(1.0)) as u64).min(self.run.games)
    }

    /// Whether each side can place its fleet. It starts the bots to hear that, if any is free to.
    fn bots_that_place(&self, arena: &Arena, simd: Simd) -> Result<Vec<bool>> {
        if !self.may_place() {
            return Ok(Vec::new());
        }
        let can_place = |side: &Strategy, context: Context| {
            Ok(side.is_bot() && side.shooter(context)?.can_place())
        };
        Ok(arena.for_each_side(simd, can_place)?.iter().map(|&can| can == Some(true)).collect())
    }

    /// A bot is told of one fleet, the one that it shoots at, so it could not place another.
    fn check_that_no_bot_places(&self, arena: &Arena, simd: Simd) -> Result<()> {
        for (seat, can_place) in self.bots_that_place(arena, simd)?.into_iter().enumerate() {
            if can_place && self.placers[seat].is_none() {
                let name = quoted(self.run.strategies[seat].name());
                refuse!([
                    format!(
                        "{name} cannot place its own fleet, because the two fleets differ and a bot is \
                     told only of the fleet that it shoots at; choose a placer for it with "
                    ),
                    Setting(["placer_a", "placer_b"][seat])
                ]);
            }
        }
        Ok(())
    }

    /// Each of the `rules` has that side's fleet.
    fn unplayed(&self, rules: [&Rules; 2]) -> Standings {
        let mut placers = self.placers.clone().map(Option::unwrap_or_default).to_vec();
        placers.dedup();
        let or_own = if self.may_place() { " (or a bot's own)" } else { "" };
        let placer = joined(placers, " against ") + or_own;
        let entrant = |strategy| Entrant { id: StrategyId::of(strategy), ..Entrant::default() };
        let fleet_b =
            Some(rules[1].fleet().unnamed()).filter(|fleet| *fleet != rules[0].fleet().unnamed());
        let (kind, rules, is_sample) = (self.kind, rules[0].clone(), self.is_sample());
        Standings {
            terms: Terms { kind, rules, fleet_b, placer, seed: self.run.seed, is_sample },
            planned: self.run.games,
            entrants: self.run.strategies.iter().map(entrant).collect(),
            scoreboard: Scoreboard::new(self.pairs()),
            margin: self.margin,
            notes: Vec::new(),
        }
    }
}
