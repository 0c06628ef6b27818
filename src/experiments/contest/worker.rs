//! One thread's share of a contest.

use super::Contest;
use super::bench::Bench;
use super::log::Narrator;
use super::record::{Scoreboard, first_mover};
use super::single_games::{Round, solo_game};
use crate::base::error::Result;
use crate::base::game_numbers::GameNumbers;
use crate::base::simd::Simd;
use crate::base::stop::Stop;
use crate::game::score::{Outcome, Score};
use crate::game::turns::Ending;
use crate::layouts::Dealer;
use crate::layouts::layout::Layouts;
use crate::runner::results::stopping::between_looks;
use crate::strategies::engine::{DealtGames, Engine, ShotLog};
use crate::strategies::shooter::Shooter;
use crate::strategies::strategy::{Context, Strategy};

/// What every thread of a contest knows.
#[derive(Clone)]
pub(super) struct Arena<'a> {
    pub contest: &'a Contest,
    /// For the fleets of sides A and B.
    pub dealers: [&'a Dealer; 2],
    pub bench: &'a Bench<'a>,
    pub narrator: Option<Narrator<'a>>,
    pub stop: Stop,
}

/// Some consecutive games.
pub(super) struct Stretch {
    pub scoreboard: Scoreboard,
    pub log: String,
    /// For each bot, whether each of its solo games timed out.
    pub timeouts: Vec<Vec<bool>>,
}

/// A side has none if it was taken out before its first game here.
enum Players {
    /// Whole batches of solo games, on the fast paths.
    Engines(Vec<Option<Box<dyn Engine>>>),
    Shooters(Vec<Option<Box<dyn Shooter>>>),
}

pub(super) struct ContestWorker<'a> {
    arena: Arena<'a>,
    players: Players,
}

impl<'a> ContestWorker<'a> {
    pub fn new(arena: Arena<'a>, is_game_by_game: bool, simd: Simd) -> Result<ContestWorker<'a>> {
        let context = Context { rules: &arena.contest.run.rules, simd, stop: &arena.stop };
        let players = if is_game_by_game {
            Players::Shooters(arena.for_each_side(|strategy| strategy.shooter(context))?)
        } else {
            Players::Engines(arena.for_each_side(|strategy| strategy.engine(context))?)
        };
        Ok(ContestWorker { arena, players })
    }

    /// In a duel that may stop early, each part ends at a look or with the last game.
    pub fn play(&mut self, games: GameNumbers) -> Result<Vec<Stretch>> {
        let arena = &self.arena;
        let mut parts = Vec::new();
        match &mut self.players {
            Players::Engines(engines) => {
                let scores =
                    [arena.solo_scores(engines, games, 0)?, arena.solo_scores(engines, games, 1)?];
                for part in arena.parts(games) {
                    parts.push(arena.decide(&scores, (part.first - games.first) as usize, part));
                }
            }
            Players::Shooters(shooters) => {
                for part in arena.parts(games) {
                    parts.push(arena.play_one_by_one(shooters, part)?);
                }
            }
        }
        Ok(parts)
    }
}

impl Arena<'_> {
    /// What `make` gives for each side that is still in.
    pub fn for_each_side<T>(
        &self,
        make: impl Fn(&Strategy) -> Result<T>,
    ) -> Result<Vec<Option<T>>> {
        let made = |(side, strategy)| match self.bench.is_in(side) {
            true => self.bench.judge(side, make(strategy)),
            false => Ok(None),
        };
        self.contest.run.strategies.iter().enumerate().map(made).collect()
    }

    fn parts(&self, games: GameNumbers) -> Vec<GameNumbers> {
        if self.contest.margin.is_some() { between_looks(games) } else { vec![games] }
    }

    fn unplayed(&self, games: GameNumbers) -> Stretch {
        let mut scoreboard = Scoreboard::new(self.contest.pairs());
        scoreboard.games = games.count as u64;
        Stretch {
            scoreboard,
            log: String::new(),
            timeouts: vec![Vec::new(); self.contest.run.strategies.len()],
        }
    }

    /// For each side, its scores from `seat`, or none if it never sits there.
    fn solo_scores(
        &self,
        engines: &mut [Option<Box<dyn Engine>>],
        games: GameNumbers,
        seat: usize,
    ) -> Result<Vec<Vec<Score>>> {
        let seed = self.contest.run.seed;
        let mut layouts = Layouts::new(&self.contest.run.rules);
        let games = GameNumbers { first: solo_game(games.first, seat), step: 2, ..games };
        self.dealers[1 - seat].deal(seed, games, &mut layouts);
        let dealt = DealtGames { seed, games, layouts: &layouts, stop: &self.stop };
        let pairs = self.contest.pairs();
        let mut scores = vec![Vec::new(); engines.len()];
        for (side, engine) in engines.iter_mut().enumerate() {
            if !self.bench.is_in(side) {
                *engine = None;
            }
            if let Some(engine) = engine
                && pairs.iter().any(|pair| pair[seat] == side)
            {
                let played = dealt.play(&mut **engine, &mut ShotLog::default());
                scores[side] = self.bench.judge(side, played)?.unwrap_or_default();
            }
        }
        Ok(scores)
    }

    /// The results of `games`, whose solo `scores` come after so many that are `skipped`.
    fn decide(&self, scores: &[Vec<Vec<Score>>; 2], skipped: usize, games: GameNumbers) -> Stretch {
        let mut played = self.unplayed(games);
        let scores_of =
            |side: usize, seat: usize| scores[seat][side].get(skipped..).unwrap_or_default();
        for (pair, [a, b]) in self.contest.pairs().into_iter().enumerate() {
            for ((game, &a), &b) in games.iter().zip(scores_of(a, 0)).zip(scores_of(b, 1)) {
                let ending =
                    Ending::of_scores(self.contest.run.rules.turns(), first_mover(game), [a, b]);
                played.scoreboard.add(pair, game, ending, [a, b].map(Score::is_forfeit));
            }
        }
        for (side, timeouts) in played.timeouts.iter_mut().enumerate() {
            if self.contest.run.strategies[side].is_bot() {
                let solo_scores = (0..games.count)
                    .flat_map(|index| [0, 1].map(|seat| scores_of(side, seat).get(index)));
                timeouts
                    .extend(solo_scores.flatten().map(|score| score.outcome() == Outcome::Timeout));
            }
        }
        played
    }

    fn play_one_by_one(
        &self,
        shooters: &mut [Option<Box<dyn Shooter>>],
        games: GameNumbers,
    ) -> Result<Stretch> {
        let mut played = self.unplayed(games);
        let pairs = self.contest.pairs();
        for game in games.iter() {
            let mut round = Round::new(self.bench, self.dealers, &self.stop, game);
            for (pair, &sides) in pairs.iter().enumerate() {
                let are_in = sides.iter().all(|&side| self.bench.is_in(side));
                if are_in
                    && let Ok([Some(a), Some(b)]) = shooters.get_disjoint_mut(sides)
                    && let Some(duel) = round.play(sides, [&mut **a, &mut **b])?
                {
                    let forfeits = duel.attacks.each_ref().map(|attack| attack.score.is_forfeit());
                    played.scoreboard.add(pair, game, duel.ending, forfeits);
                    played.log.extend(self.narrator.map(|narrate| narrate(&duel)));
                }
            }
            for (side, score) in round.scores {
                played.timeouts[side].push(score.outcome() == Outcome::Timeout);
            }
        }
        Ok(played)
    }
}
