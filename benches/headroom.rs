//! What one step of rollouts would gain over `lookahead` under classic rules, by the ships afloat:
//! `cargo bench --bench headroom`. A number after `--` multiplies the games.
//!
//! In one position of each game, the shots that score next best get their loss as `review` defines it.
//! Where the layouts are few, that is exact. Elsewhere the best of several noisy losses looks better than it
//! is, so `high` is biased upwards. `low` grades the same choice on fresh layouts, and so is what those
//! rollouts really gain. Perfect ones would gain something between the two.

use battlesim::{
    Berth, Cell, Control, Error, Game, Habit, History, Placer, Rng, Rules, Strategy, View, Weights,
    draw_layouts,
};
use battlesim_core::base::{game_numbers::GameNumbers, simd::Simd, stop::Stop};
use battlesim_core::layouts::{Dealer, layout::Layouts};
use battlesim_core::luck::{LuckModel, Pilot, units::LUCK_PER_SHOT};
use battlesim_core::review::split::{Scored, Splitter};
use battlesim_core::strategies::belief::{BeliefTables, Believer};
use battlesim_core::strategies::lookahead::sight::Sight;
use battlesim_core::strategies::{engine::DealtGames, strategy::Context};

const SEED: u64 = 20270105;
/// For one ship afloat, for two, and so on.
const GAMES: [u64; 5] = [600, 60, 10, 10, 10];
/// The shots that are tried in place of `lookahead`'s.
const OTHER_SHOTS: usize = 3;
/// A position with more layouts than this gets two samples of the given size.
const MOST_LISTED: usize = 10_000;
const SAMPLE: u64 = 500;
/// The measure of luck that was fitted to `tuned`.
const MEASURE: usize = 1;

/// A position, and the shots to try there.
type Decision = (View, Vec<Cell>);

struct Judge {
    sight: Sight,
    believer: Box<dyn Believer>,
    weights: Weights,
    splitter: Splitter,
    luck: LuckModel,
}

impl Judge {
    /// The shots that score best, other than the `chosen` one.
    fn other_shots(&mut self, view: &View, chosen: Cell) -> Vec<Cell> {
        let (sight, mut sums) = (&mut self.sight, Vec::new());
        if sight.update(view, &mut *self.believer).is_none() || sight.shots.len() == 1 {
            return Vec::new();
        }
        sight.describe(view);
        self.weights.network().sum_shots(sight, &mut sums);
        let mut scored = Vec::from_iter(sums.iter().map(|sums| sums.score()).zip(&sight.shots));
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));
        let cells = scored.into_iter().map(|(_, &cell)| cell);
        cells.filter(|&cell| cell != chosen).take(OTHER_SHOTS).collect()
    }

    /// The mean loss of each shot over the `layouts`. The luck is taken out of a sample.
    fn losses<'a>(
        &mut self,
        (view, cells): &Decision,
        layouts: impl Iterator<Item = &'a [Berth]>,
        is_sample: bool,
    ) -> Result<Vec<f64>, Error> {
        let mut all = Layouts::new(view.rules());
        layouts.for_each(|layout| all.push(layout));
        let games = GameNumbers::consecutive(1, all.len());
        let dealt = DealtGames { seed: SEED, games, layouts: &all, stop: &Stop::default() };
        let luck = Some(&self.luck).filter(|_| is_sample);
        let mut losses = vec![0.0; cells.len()];
        for (loss, &cell) in losses.iter_mut().zip(cells) {
            let shots = Vec::from_iter(view.history().iter().map(|shot| shot.0).chain([cell]));
            for index in 0..all.len() {
                let game = self.splitter.split(dealt, index, &shots, Scored::default(), luck)?;
                let turn = &game.turns[shots.len() - 1];
                let luck = f64::from(turn.luck[MEASURE]) / LUCK_PER_SHOT;
                *loss += (f64::from(turn.loss) + luck) / all.len() as f64;
            }
        }
        Ok(losses)
    }

    /// The low and the high estimate of what the best shot gains.
    fn gain(&mut self, decision: &Decision, rng: &mut Rng) -> Result<[f64; 2], Error> {
        let history = History::from(&decision.0);
        let mut draw = |placer| {
            draw_layouts(&history, placer, SAMPLE, rng.index(1 << 30) as u64, &Control::new())
        };
        let listed = draw(&Placer::All).ok().filter(|all| all.iter().len() <= MOST_LISTED);
        let losses = match &listed {
            Some(all) => self.losses(decision, all.iter(), false)?,
            None => self.losses(decision, draw(&Placer::Uniform)?.iter(), true)?,
        };
        let best = losses.into_iter().zip(&decision.1).min_by(|a, b| a.0.total_cmp(&b.0));
        let Some((loss, &cell)) = best.filter(|&(loss, _)| loss < 0.0) else { return Ok([0.0; 2]) };
        if listed.is_some() {
            return Ok([-loss; 2]);
        }
        let fresh = draw(&Placer::Uniform)?;
        Ok([-self.losses(&(decision.0.clone(), vec![cell]), fresh.iter(), true)?[0], -loss])
    }
}

/// The mean, and the half-width of its 95% interval.
fn estimate(values: &[f64]) -> String {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    let variance = values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (count - 1.0);
    format!("{mean:.4} ± {:.4}", 1.96 * (variance / count).sqrt())
}

fn main() -> Result<(), Error> {
    let factor: u64 = std::env::args().find_map(|word| word.parse().ok()).unwrap_or(1);
    let (rules, simd, placer) = (Rules::default(), Simd::chosen()?, Placer::Uniform);
    let context = Context { rules: &rules, simd, stop: &Stop::default() };
    let strategy: Strategy = "lookahead".parse()?;
    let mut judge = Judge {
        sight: Sight::new(&rules, simd),
        believer: BeliefTables::new(&rules, Habit::UNIFORM.weightings(&rules)?).believer(simd),
        weights: Weights::shipped(&rules, true),
        splitter: Splitter::new(&strategy, context)?,
        luck: Pilot::deal(1, context, &placer, &Dealer::new(&rules, &placer, simd)?)?.model()?,
    };
    let (mut lookahead, mut rng) = (strategy.prepare(&rules)?, Rng::new(SEED));
    for (afloat, games) in (1..).zip(GAMES) {
        let (mut lows, mut highs) = (Vec::new(), Vec::new());
        for number in 1..=factor * games {
            let mut game = Game::numbered(&rules, &placer, SEED, number)?;
            let mut decisions = Vec::new();
            while !game.is_won() {
                let (view, cell) = (game.view(), lookahead.aim(game.view(), &mut rng)?);
                if view.afloat().count() == afloat {
                    decisions.push((view.clone(), judge.other_shots(view, cell)));
                }
                game.fire(cell).expect("the shot is legal");
            }
            decisions.retain(|(_, cells)| !cells.is_empty());
            let [low, high] = match decisions.len() {
                0 => [0.0; 2],
                count => judge.gain(&decisions[rng.index(count)], &mut rng)?,
            };
            lows.push(low * decisions.len() as f64);
            highs.push(high * decisions.len() as f64);
        }
        println!("afloat_{afloat}: low {}, high {}", estimate(&lows), estimate(&highs));
    }
    Ok(())
}
