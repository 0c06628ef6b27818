//! The strategy that a review measures against, as it takes over games that others began.

use crate::base::error::{Result, refuse};
use crate::base::game_numbers::GameNumbers;
use crate::base::message::Mention::Setting;
use crate::base::rng::{Rng, mix};
use crate::base::stop::Stop;
use crate::base::text::quoted;
use crate::game::referee::Referee;
use crate::game::score::Score;
use crate::game::view::View;
use crate::layouts::layout::Layouts;
use crate::rules::Berth;
use crate::rules::cell::Cell;
use crate::strategies::engine::{DealtGames, Engine, ShotLog};
use crate::strategies::shooter::{self, Fault, Shooter};
use crate::strategies::strategy::{Context, Strategy};
use rustc_hash::FxHashMap;

/// About 4 MB for each thread.
const MOST_CACHED: usize = 200_000;

/// A game that the reference is to finish.
pub(super) struct Rollout<'a> {
    pub layout: &'a [Berth],
    /// The shots so far, which end with a whole turn.
    pub fired: &'a [Cell],
    /// The reference's randomness.
    pub rng: Rng,
}

pub(super) struct Reference {
    shooter: Box<dyn Shooter>,
    /// Until it turns out that it cannot take games over.
    engine: Option<Box<dyn Engine>>,
    referee: Referee,
    stop: Stop,
}

impl Reference {
    pub fn new(strategy: &Strategy, context: Context) -> Result<Reference> {
        if strategy.is_bot() {
            refuse!([
                Setting("against"),
                format!(
                    " needs a strategy that can take over a game. The bot {} cannot, because it \
                     hears only the answers to its own shots; use a built-in strategy",
                    quoted(strategy.name())
                )
            ]);
        }
        let mut shooter = strategy.shooter(context)?;
        let mut engine = None;
        if strategy.is_deterministic() {
            engine = Some(strategy.engine(context)?);
            shooter = Box::new(Cached { shooter, shots: FxHashMap::default() });
        }
        let referee = Referee::new(context.rules, &[]);
        Ok(Reference { shooter, engine, referee, stop: context.stop.clone() })
    }

    /// Has it begin afresh, as it does in a rollout with this `rng`.
    pub fn start(&mut self, game: u64, rng: &mut Rng) -> Result<()> {
        unless_fatal(self.shooter.start(game, rng))
    }

    /// The cells of its next turn in `game`. There are none if it would forfeit.
    pub fn turn(&mut self, game: &Referee, rng: &mut Rng) -> Result<Vec<Cell>> {
        let mut after = game.clone();
        unless_fatal(shooter::take_turn(&mut *self.shooter, &mut after, rng))?;
        let shots = &after.view().history()[game.view().history().len()..];
        Ok(shots.iter().map(|&(cell, _)| cell).collect())
    }

    /// The score of each whole game, with its shots too if the `log` is kept.
    pub fn finish(
        &mut self,
        game: u64,
        rollouts: &[Rollout],
        log: &mut ShotLog,
    ) -> Result<Vec<Score>> {
        self.finish_together(rollouts, log)
            .unwrap_or_else(|| self.finish_one_by_one(game, rollouts, log))
    }

    /// The fast path, if the strategy has one.
    fn finish_together(
        &mut self,
        rollouts: &[Rollout],
        log: &mut ShotLog,
    ) -> Option<Result<Vec<Score>>> {
        let mut engine = self.engine.take()?;
        let mut layouts = Layouts::new(self.referee.view().rules());
        rollouts.iter().for_each(|rollout| layouts.push(rollout.layout));
        let fired = Vec::from_iter(rollouts.iter().map(|rollout| rollout.fired));
        let games = GameNumbers::consecutive(1, rollouts.len());
        let batch = DealtGames { seed: 0, games, layouts: &layouts, stop: &self.stop };
        let mut scores = vec![Score::default(); games.count];
        let ending = engine.take_over(batch, &fired, &mut scores, log)?;
        self.engine = Some(engine);
        Some(ending.map(|()| scores))
    }

    fn finish_one_by_one(
        &mut self,
        game: u64,
        rollouts: &[Rollout],
        log: &mut ShotLog,
    ) -> Result<Vec<Score>> {
        let Reference { shooter, referee, stop, .. } = self;
        let mut scores = Vec::with_capacity(rollouts.len());
        for (index, rollout) in rollouts.iter().enumerate() {
            referee.reset(rollout.layout);
            for &cell in rollout.fired {
                referee.fire(cell)?;
            }
            let rng = &mut rollout.rng.clone();
            let started = shooter.start(game, rng);
            let ending =
                started.and_then(|()| shooter::sink_fleet(&mut **shooter, referee, rng, stop));
            scores.push(shooter::score(&ending, referee)?);
            log.copy(index, referee.view());
        }
        // A search that is cut short may give a poor shot.
        stop.check()?;
        Ok(scores)
    }
}

fn unless_fatal(ending: Result<(), Fault>) -> Result<()> {
    match ending {
        Err(Fault::Fatal(error)) => Err(error),
        _ => Ok(()),
    }
}

/// Asks a deterministic strategy once about a position that many rollouts reach.
struct Cached {
    shooter: Box<dyn Shooter>,
    /// By the digest of the view.
    shots: FxHashMap<u64, Cell>,
}

impl Shooter for Cached {
    fn start(&mut self, game: u64, rng: &mut Rng) -> Result<(), Fault> {
        self.shooter.start(game, rng)
    }

    fn aim(&mut self, view: &View, rng: &mut Rng) -> Result<Cell, Fault> {
        let key = digest(view);
        if let Some(&shot) = self.shots.get(&key) {
            return Ok(shot);
        }
        if self.shots.len() == MOST_CACHED {
            self.shots.clear();
        }
        let shot = self.shooter.aim(view, rng)?;
        self.shots.insert(key, shot);
        Ok(shot)
    }

    fn volley(&mut self, view: &View, rng: &mut Rng) -> Result<Option<Vec<Cell>>, Fault> {
        self.shooter.volley(view, rng)
    }
}

/// A sum of a hash for each shot, as in Zobrist hashing.
fn digest(view: &View) -> u64 {
    let answered = view.history().iter().map(|&(cell, answer)| (cell, answer.code()));
    let pending = view.pending().iter().map(|&cell| (cell, u64::MAX));
    let mut sum = view.shots_left() as u64;
    for (number, (cell, answer)) in (1_u64..).zip(answered.chain(pending)) {
        sum = sum.wrapping_add(mix(mix(answer) ^ (number << 16 | u64::from(cell.code()))));
    }
    sum
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::simd::Simd;
    use crate::testing::{deal, random_rules, with_any_salvo};

    #[test]
    fn the_fast_path_finishes_any_game_as_the_plain_one_does() {
        let mut rng = Rng::new(1);
        for round in 0..60 {
            let rules = random_rules(&mut rng, if round % 20 == 0 { 20 } else { 8 }, 5);
            let rules = if round % 5 == 1 { with_any_salvo(rules, &mut rng) } else { rules };
            let layouts = deal(&rules, 70);
            let mut beginning = |layout| {
                let mut referee = Referee::new(&rules, layout);
                for _ in 0..rng.index(rules.water_area() + 1) {
                    if !referee.is_won() {
                        referee.fire(rng.pick(referee.view().unshot()).unwrap()).unwrap();
                    }
                }
                Vec::from_iter(referee.shots().map(|shot| shot.cell))
            };
            let beginnings = Vec::from_iter(layouts.iter().map(&mut beginning));
            let rollouts = layouts.iter().zip(&beginnings);
            let rollouts = Vec::from_iter(rollouts.map(|(layout, fired)| Rollout {
                layout,
                fired,
                rng: Rng::new(0),
            }));
            let strategy: Strategy = ["density", "tuned:hit=20"][round % 2].parse().unwrap();
            for simd in Simd::available() {
                let context = Context { rules: &rules, simd, stop: &Stop::default() };
                let mut reference = Reference::new(&strategy, context).unwrap();
                let [mut fast, mut plain] = [(); 2].map(|()| ShotLog::default());
                fast.keep(rollouts.len());
                plain.keep(rollouts.len());
                let scores = reference.finish_together(&rollouts, &mut fast).unwrap();
                assert_eq!(
                    scores,
                    reference.finish_one_by_one(1, &rollouts, &mut plain),
                    "{rules}"
                );
                assert_eq!(fast.games(), plain.games(), "{rules}");
            }
        }
    }
}
