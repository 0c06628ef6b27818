//! One thread's share of a contest.

use super::Contest;
use super::bench::Bench;
use super::log::Narrator;
use super::record::{Scoreboard, first_mover};
use super::single_games::{Fleets, Round, solo_game};
use super::standings::Forfeit;
use crate::base::error::Result;
use crate::base::game_numbers::GameNumbers;
use crate::base::simd::Simd;
use crate::base::stop::Stop;
use crate::game::referee::ship_at;
use crate::game::score::Outcome;
use crate::game::turns::{Ending, Finish, turns_taken};
use crate::layouts::layout::Layouts;
use crate::rules::{Rules, Turns};
use crate::runner::results::stopping::between_looks;
use crate::strategies::engine::{DealtGames, Engine, ShotLog};
use crate::strategies::shooter::Shooter;
use crate::strategies::strategy::{Context, Strategy};

/// What every thread of a contest knows.
#[derive(Clone)]
pub(super) struct Arena<'a> {
    pub contest: &'a Contest,
    pub fleets: Fleets<'a>,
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
    /// Each forfeit with its side, where the games were played one by one.
    pub forfeits: Vec<(usize, Forfeit)>,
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
        let players = if is_game_by_game {
            Players::Shooters(arena.for_each_side(simd, Strategy::shooter)?)
        } else {
            Players::Engines(arena.for_each_side(simd, Strategy::engine)?)
        };
        Ok(ContestWorker { arena, players })
    }

    /// In a duel that may stop early, each part ends at a look or with the last game.
    pub fn play(&mut self, games: GameNumbers) -> Result<Vec<Stretch>> {
        let arena = &self.arena;
        let mut parts = Vec::new();
        match &mut self.players {
            Players::Engines(engines) => {
                let finishes =
                    [arena.solo_games(engines, games, 0)?, arena.solo_games(engines, games, 1)?];
                for part in arena.parts(games) {
                    parts.push(arena.decide(&finishes, (part.first - games.first) as usize, part));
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
    /// What `make` gives for each side that is still in, under the rules of the fleet it shoots at.
    pub fn for_each_side<T>(
        &self,
        simd: Simd,
        make: impl Fn(&Strategy, Context) -> Result<T>,
    ) -> Result<Vec<Option<T>>> {
        // Fleets differ only in a duel, where the first side shoots at B's.
        let context = |side| Context {
            rules: self.fleets.rules[usize::from(side == 0)],
            simd,
            stop: &self.stop,
        };
        let made = |(side, strategy)| match self.bench.is_in(side) {
            true => self.bench.judge(side, make(strategy, context(side))),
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
            forfeits: Vec::new(),
            timeouts: vec![Vec::new(); self.contest.run.strategies.len()],
        }
    }

    /// For each side, how its games from `seat` ended. It has none if it never sits there.
    fn solo_games(
        &self,
        engines: &mut [Option<Box<dyn Engine>>],
        games: GameNumbers,
        seat: usize,
    ) -> Result<Vec<Vec<Finish>>> {
        let seed = self.contest.run.seed;
        let rules = self.fleets.rules[1 - seat];
        let mut layouts = Layouts::new(rules);
        let games = GameNumbers { first: solo_game(games.first, seat), step: 2, ..games };
        self.fleets.dealers[1 - seat].deal(seed, games, &mut layouts);
        let dealt = DealtGames { seed, games, layouts: &layouts, stop: &self.stop };
        let pairs = self.contest.pairs();
        let mut finishes = vec![Vec::new(); engines.len()];
        for (side, engine) in engines.iter_mut().enumerate() {
            if !self.bench.is_in(side) {
                *engine = None;
            }
            if let Some(engine) = engine
                && pairs.iter().any(|pair| pair[seat] == side)
            {
                let played = play_solo(&mut **engine, rules, dealt);
                finishes[side] = self.bench.judge(side, played)?.unwrap_or_default();
            }
        }
        Ok(finishes)
    }

    /// The results of `games`, whose `finishes` come after so many that are `skipped`.
    fn decide(
        &self,
        finishes: &[Vec<Vec<Finish>>; 2],
        skipped: usize,
        games: GameNumbers,
    ) -> Stretch {
        let mut played = self.unplayed(games);
        let rule = self.contest.run.rules.turns();
        let finishes_of =
            |side: usize, seat: usize| finishes[seat][side].get(skipped..).unwrap_or_default();
        for (pair, [a, b]) in self.contest.pairs().into_iter().enumerate() {
            for ((game, &a), &b) in games.iter().zip(finishes_of(a, 0)).zip(finishes_of(b, 1)) {
                let ending = Ending::of_finishes(rule, first_mover(game), [a, b]);
                played.scoreboard.add(pair, game, ending, [a, b]);
            }
        }
        for (side, timeouts) in played.timeouts.iter_mut().enumerate() {
            if self.contest.run.strategies[side].is_bot() {
                let in_order = (0..games.count)
                    .flat_map(|index| [0, 1].map(|seat| finishes_of(side, seat).get(index)));
                timeouts
                    .extend(in_order.flatten().map(|finish| finish.outcome == Outcome::Timeout));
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
            let mut round = Round::new(self.bench, self.fleets, &self.stop, game);
            for (pair, &sides) in pairs.iter().enumerate() {
                let are_in = sides.iter().all(|&side| self.bench.is_in(side));
                if are_in
                    && let Ok([Some(a), Some(b)]) = shooters.get_disjoint_mut(sides)
                    && let Some(duel) = round.play(sides, [&mut **a, &mut **b])?
                {
                    let finishes = duel.attacks.each_ref().map(|attack| attack.finish);
                    played.scoreboard.add(pair, game, duel.ending, finishes);
                    for seat in (0..2).filter(|&seat| finishes[seat].is_forfeit()) {
                        let forfeit = Forfeit { solo_game: solo_game(game, seat), sides };
                        played.forfeits.push((sides[seat], forfeit));
                    }
                    played.log.extend(self.narrator.map(|narrate| narrate(&duel)));
                }
            }
            for (side, outcome) in round.outcomes {
                played.timeouts[side].push(outcome == Outcome::Timeout);
            }
        }
        Ok(played)
    }
}

/// Plays solo games, and counts the turns that each would take in a duel.
fn play_solo(engine: &mut dyn Engine, rules: &Rules, dealt: DealtGames) -> Result<Vec<Finish>> {
    let (rule, volley_size, area) = (rules.turns(), rules.volley_size(), rules.fleet().area());
    let mut log = ShotLog::default();
    // Under `streak` the turns go by the misses, and with heads a score does not tell those.
    if rule == Turns::Streak && rules.fleet().has_heads() {
        log.keep(dealt.games.count);
    }
    let scores = dealt.play(engine, &mut log)?;
    let hits = |game: usize| {
        let Some(shots) = log.games().get(game) else { return area };
        shots.iter().filter_map(|&cell| ship_at(dealt.layouts.get(game), cell)).count()
    };
    let finishes = scores.into_iter().enumerate().map(|(game, score)| {
        let turns = turns_taken(rule, volley_size, score.shots().into(), hits(game));
        Finish { outcome: score.outcome(), turns }
    });
    Ok(finishes.collect())
}
