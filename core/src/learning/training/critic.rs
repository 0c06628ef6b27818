//! The baseline that a game's shots are measured against: its luck, and what its positions foretold.

use crate::base::regression::Regression;
use crate::luck::TERMS;
use crate::strategies::lookahead::sight::{OUTLOOK, WORTH};

/// The terms of the adjusted means, those that go by the network's own waits, and a 1.
pub(crate) const LUCK: usize = TERMS + WORTH + 1;
/// A position's outlook, then the shots so far less their luck.
pub(crate) const CONTEXT: usize = OUTLOOK + 1;
/// The fit rests on about this many of the latest games, and is not used before it has the fewest.
const MOST_GAMES: f64 = 20_000.0;
const FEWEST_GAMES: f64 = 300.0;
/// The critic is fitted again once the games have grown by this factor, and by this number.
const REFIT_FACTOR: f64 = 1.1;
const REFIT_GAMES: f64 = 60.0;
/// The penalty of the ridge regressions, and a further one that is divided by the games.
const RIDGE: f64 = 1e-6;
const EARLY_RIDGE: f64 = 0.3;
/// The share of the excesses that outlasts a fit.
const EXCESS_KEPT: f64 = 0.8;

#[derive(Clone, Default)]
pub struct Observed {
    shots: Regression<LUCK>,
    excess: Regression<CONTEXT>,
    /// Of the squared advantages, and their number.
    squares: f64,
    decisions: f64,
}

impl Observed {
    #[inline(always)]
    pub(crate) fn add_game(&mut self, luck: &[f32; LUCK], shots: f32) {
        self.shots.add(luck, shots);
    }

    #[inline(always)]
    pub(crate) fn add_decision(&mut self, context: &[f32; CONTEXT], excess: f32, advantage: f32) {
        self.excess.add(context, excess);
        self.squares += f64::from(advantage * advantage);
        self.decisions += 1.0;
    }
}

#[derive(Clone)]
pub struct Critic {
    luck: [f32; LUCK],
    excess: [f32; CONTEXT],
    /// The standard deviation of an advantage, once it has been seen.
    pub noise: Option<f32>,
}

impl Critic {
    /// The shots that these terms account for.
    #[inline(always)]
    pub fn luck(&self, terms: &[f32; LUCK]) -> f32 {
        self.luck.iter().zip(terms).map(|(weight, term)| weight * term).sum()
    }

    /// The shots beyond those that a game is expected to end with.
    #[inline(always)]
    pub fn excess(&self, context: &[f32; CONTEXT]) -> f32 {
        self.excess.iter().zip(context).map(|(weight, number)| weight * number).sum()
    }
}

/// A critic that follows the games as the play gets better.
pub struct CriticFit {
    pub critic: Critic,
    observed: Observed,
    /// The games behind the critic.
    fitted: f64,
}

impl Default for CriticFit {
    fn default() -> CriticFit {
        let critic = Critic { luck: [0.0; _], excess: [0.0; _], noise: None };
        CriticFit { critic, observed: Observed::default(), fitted: 0.0 }
    }
}

impl CriticFit {
    pub fn take_in(&mut self, more: &Observed) {
        /// Where nearly all is luck, the rest is not trusted beyond this.
        const LEAST_NOISE: f32 = 0.3;
        let CriticFit { critic, observed, fitted } = self;
        observed.shots.merge(&more.shots);
        observed.excess.merge(&more.excess);
        observed.squares += more.squares;
        observed.decisions += more.decisions;
        let games = observed.shots.count();
        if games < (REFIT_FACTOR * *fitted).max(*fitted + REFIT_GAMES) {
            return;
        }
        if *fitted > FEWEST_GAMES {
            let noise = (observed.squares / observed.decisions.max(1.0)).sqrt() as f32;
            critic.noise = Some(noise.max(LEAST_NOISE));
        }
        critic.luck = observed.shots.solve(RIDGE + EARLY_RIDGE / games).map(|weight| weight as f32);
        critic.excess = observed.excess.solve(RIDGE).map(|weight| weight as f32);
        (observed.squares, observed.decisions) = (0.0, 0.0);
        // The excesses were of an earlier critic, and the first ones are far off.
        observed.excess.fade(if *fitted > FEWEST_GAMES { EXCESS_KEPT } else { 0.0 });
        observed.shots.fade((MOST_GAMES / games).min(1.0));
        *fitted = observed.shots.count();
    }
}
