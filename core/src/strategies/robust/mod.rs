//! `robust`: it shoots so that no layout is much worse for it than another.
//!
//! While no ship is wounded, it follows an order of cells from a `search_game` over the berths that are
//! `sought`. It finishes a ship by the scores of `lookahead`'s network, with some noise.

mod search_game;
mod sought;

use super::belief::{Belief, BeliefTables, has_room};
use super::cache::cached;
use super::engine::plain::one_by_one;
use super::lookahead::scorer::Scorer;
use super::lookahead::weights::Weights;
use super::strategy::{Context, Expectation, Nature, Strategy};
use super::targeter::Targeter;
use crate::base::error::Result;
use crate::base::rng::Rng;
use crate::game::view::View;
use crate::layouts::Habit;
use crate::layouts::habit::Weighting;
use crate::rules::Rules;
use crate::rules::cell::Cell;
use search_game::SearchGame;

/// Noise may choose a cell that has only this share of the best chance.
const PROMISING: f32 = 0.2;
/// The most that is added to a score, roughly in shots. Ships that touch mislead a shooter that always
/// finishes them alike.
const NOISE: f32 = 0.22;
/// It searches if fewer ships than this are expected to be wounded.
const HARDLY_WOUNDED: f64 = 0.1;

/// The shares of other hiders, beside 1 for the habit.
const UNIFORM_SHARE: f64 = 0.2;
const EDGE_SHARE: f64 = 0.002;

/// It expects `habit`, or else [`Habit::safest`].
pub(crate) fn strategy(name: &str, habit: Option<Habit>) -> Strategy {
    let expectation = Expectation::Guarded(habit.clone());
    let tables = cached(1, move |Context { rules, .. }: Context| {
        let habit = habit.clone().unwrap_or_else(|| Habit::safest(rules));
        Ok(BeliefTables::new(rules, guarded(rules, &habit)?))
    });
    let make = move |context: Context| {
        let weights = Weights::shipped(context.rules, false);
        let mut scorer = Scorer::new(context, &*tables(context)?, weights);
        scorer.sight.promising = PROMISING;
        Ok(Robust { scorer, game: SearchGame::default(), plan: Vec::new(), hits: 0 })
    };
    Strategy::from_parts(name, Nature::General, make, one_by_one)
        .with_fit(|rules| Weights::shipped(rules, false).fit(rules, false))
        .with_expectation(expectation)
}

/// The kinds of `habit`, and of hiders who would profit from a shooter that is sure of it.
fn guarded(rules: &Rules, habit: &Habit) -> Result<Vec<Weighting>> {
    let mut kinds = habit.weightings(rules)?;
    kinds.push(Weighting::uniform(rules, UNIFORM_SHARE));
    let edges = Habit::EDGE.weightings(rules)?.into_iter().filter(has_room);
    kinds.extend(edges.map(|edge| edge.with_share(EDGE_SHARE)));
    Ok(kinds)
}

struct Robust {
    scorer: Scorer,
    game: SearchGame,
    /// The cells to shoot until one hits, with the next at the end.
    plan: Vec<Cell>,
    /// The hits that there were when the plan was made.
    hits: usize,
}

impl Robust {
    /// The next shot of a search, unless a ship is to be finished. With heads there is no search, for a
    /// first hit then says little of how soon a ship sinks.
    fn search(&mut self, view: &View, rng: &mut Rng) -> Option<Cell> {
        let is_open = |cell: &Cell| view.may_shoot(*cell);
        if view.hits().len() != self.hits || !self.plan.last().is_some_and(is_open) {
            self.plan.clear();
            self.hits = view.hits().len();
            let belief = self.scorer.belief(view)?;
            if wounded_ships(view, belief) < HARDLY_WOUNDED && !view.rules().fleet().has_heads() {
                self.plan = self.game.plan(view, belief, rng);
            }
        }
        self.plan.pop()
    }
}

/// How many ships are expected to have been hit, and to have cells that may still be shot.
fn wounded_ships(view: &View, belief: &Belief) -> f64 {
    let wounded = belief.wounded.iter();
    let afloat = wounded.filter(|(berth, _)| berth.iter().any(|cell| view.may_shoot(cell)));
    afloat.map(|(_, chance)| chance).sum()
}

impl Targeter for Robust {
    fn start(&mut self, _: &mut Rng) {
        self.plan.clear();
    }

    fn aim(&mut self, view: &View, rng: &mut Rng) -> Cell {
        let searched = self.search(view, rng);
        searched.unwrap_or_else(|| self.scorer.best_cell(view, |_| NOISE * rng.fraction() as f32))
    }
}
