//! Where the ships probably lie: quick, and approximate.
//!
//! It lists ways to cover the hits, and takes the ships that were not hit as independent of each
//! other. Each kind of the hider's habit counts by how well it foretold the answers.
//! Only `+ - * /` are used, in a fixed order, so every CPU gives the same bits.
//!
//! `guesses` lists the ways to cover the hits, and `scene` the berths that they leave. `uniform`
//! weighs those for uniform layouts and `habit` for a habit. The result is in `chances`.

mod chances;
mod guesses;
mod habit;
mod scene;
#[cfg(test)]
mod tests;
mod uniform;

use crate::base::simd::Simd;
use crate::game::answer::Answer;
use crate::game::view::View;
use crate::layouts::berth_table::with_width;
use crate::layouts::habit::Weighting;
use crate::rules::Rules;
use crate::rules::cell::Cell;
pub use chances::Belief;
use habit::{HabitWeigher, KINDS, Scratch};
use scene::{Geometry, Scene};
use std::sync::Arc;
use uniform::UniformWeigher;

/// Uniform layouts get this share, so that they count once the answers rule the habit out.
const FALLBACK: f64 = 1e-15;

/// Whether a kind leaves each ship some berth. The border may have none, for shapes or with land.
pub(super) fn has_room(kind: &Weighting) -> bool {
    kind.weights.iter().all(|berths| berths.iter().any(|&weight| weight > 0.0))
}

pub trait Believer {
    /// `None` where no way to cover the hits is found.
    fn believe(&mut self, view: &View) -> Option<&Belief>;
}

/// What the believers in one habit under one set of rules share.
pub struct BeliefTables(Box<dyn Fn(Simd) -> Box<dyn Believer> + Send + Sync>);

impl BeliefTables {
    pub fn new(rules: &Rules, mut kinds: Vec<Weighting>) -> BeliefTables {
        let uniform = Weighting::uniform(rules, FALLBACK);
        let is_uniform = |kind: &Weighting| !kind.weighs_pairs() && kind.weights == uniform.weights;
        if !kinds.iter().any(is_uniform) {
            kinds.push(uniform);
        }
        with_width!(rules, W => {
            let geometry = Arc::new(Geometry::<W>::new(rules, &kinds));
            let groups = || kinds.chunks(KINDS).map(|kinds| HabitWeigher::new(&geometry, kinds)).collect();
            let weighers = match kinds.len() {
                1 => Weighers::Uniform(UniformWeigher::new(&geometry.table)),
                _ => Weighers::Habit(groups(), Scratch::default()),
            };
            let rules = rules.clone();
            BeliefTables(Box::new(move |simd| {
                let scene = Scene::new(geometry.clone(), &rules);
                let belief = Belief::default();
                Box::new(Workspace { weighers: weighers.clone(), scene, belief, heard: None, simd })
            }))
        })
    }

    /// Working space for one thread.
    pub fn believer(&self, simd: Simd) -> Box<dyn Believer> {
        (self.0)(simd)
    }
}

/// What weighs the berths.
#[derive(Clone)]
enum Weighers {
    Uniform(UniformWeigher),
    Habit(Arc<[HabitWeigher]>, Scratch),
}

struct Workspace<const W: usize> {
    weighers: Weighers,
    scene: Scene<W>,
    belief: Belief,
    /// What the belief rests on. All cells of a volley are called by the same one.
    heard: Option<Vec<(Cell, Answer)>>,
    simd: Simd,
}

impl<const W: usize> Workspace<W> {
    fn update(&mut self, view: &View) -> Option<()> {
        let Workspace { weighers, scene, belief, simd, .. } = self;
        scene.update(view)?;
        scene.list_berths(belief);
        let total: f64 = match weighers {
            Weighers::Uniform(uniform) => simd.run(
                #[inline(always)]
                || uniform.weigh(scene, belief),
            ),
            Weighers::Habit(groups, scratch) => {
                groups.iter().map(|weigher| weigher.weigh(scene, scratch, belief)).sum()
            }
        };
        total.is_normal().then(|| belief.divide(total))
    }
}

impl<const W: usize> Believer for Workspace<W> {
    fn believe(&mut self, view: &View) -> Option<&Belief> {
        if self.heard.as_deref() != Some(view.history()) {
            let mut heard = self.heard.take().unwrap_or_default();
            self.update(view)?;
            view.history().clone_into(&mut heard);
            self.heard = Some(heard);
        }
        Some(&self.belief)
    }
}
