//! Where the ships probably lie, for a hider who has a habit: quick, and approximate.
//!
//! It lists the simplest ways to cover the hits, and takes the ships that were not hit as
//! independent of each other. Each kind of the habit counts by how well it foretold the answers.
//! Only `+ - * /` are used, in a fixed order, so every CPU gives the same bits.

mod panel;
mod scene;
#[cfg(test)]
mod tests;

use crate::game::view::View;
use crate::layouts::berth_table::with_width;
use crate::layouts::habit::Weighting;
use crate::rules::{Berth, Board, Rules};
use panel::{LANES, Panel, Scratch};
use scene::{Geometry, Scene};
use std::sync::Arc;

/// Uniform layouts get this share, so that they count once the answers rule the habit out.
const FALLBACK: f64 = 1e-15;

#[derive(Default)]
pub(crate) struct Belief {
    /// The berths of ships that were hit, each with its chance.
    pub wounded: Vec<(Berth, f64)>,
    /// For each length, longest first, the berths of ships that were not hit, with their chances.
    pub free: Vec<Vec<(Berth, f64)>>,
}

impl Belief {
    /// Each cell's chance of holding a ship, in reading order.
    pub fn chances(&self, board: Board) -> Vec<f64> {
        let mut chances = vec![0.0; board.area()];
        for (berth, chance) in self.wounded.iter().chain(self.free.iter().flatten()) {
            berth.iter().for_each(|cell| chances[board.index(cell)] += chance);
        }
        chances
    }

    /// Makes chances of weights that have this `total`.
    fn divide(&mut self, total: f64) {
        let per_weight = 1.0 / total;
        for (_, weight) in self.wounded.iter_mut().chain(self.free.iter_mut().flatten()) {
            *weight *= per_weight;
        }
    }
}

pub(crate) trait Believer {
    /// `None` where the hits can be covered in too many ways, or in none.
    fn believe(&mut self, view: &View) -> Option<&Belief>;
}

/// What the believers in one habit under one set of rules share.
pub(crate) struct BeliefTables(Box<dyn Fn() -> Box<dyn Believer> + Send + Sync>);

impl BeliefTables {
    pub fn new(rules: &Rules, mut kinds: Vec<Weighting>) -> BeliefTables {
        let is_uniform = |kind: &Weighting| {
            kind.touching == 1.0 && kind.uniform_within() == Some(rules.board().cells())
        };
        if !kinds.iter().any(is_uniform) {
            kinds.push(Weighting::uniform(rules, FALLBACK));
        }
        with_width!(rules, W => {
            let geometry = Arc::new(Geometry::<W>::new(rules));
            let panels: Arc<[Panel]> =
                kinds.chunks(LANES).map(|kinds| Panel::new(&geometry, kinds)).collect();
            let reveal = rules.reveal();
            BeliefTables(Box::new(move || {
                let (scratch, belief) = Default::default();
                let scene = Scene::new(geometry.clone(), reveal);
                Box::new(Workspace { panels: panels.clone(), scene, scratch, belief })
            }))
        })
    }

    /// Working space for one thread.
    pub fn believer(&self) -> Box<dyn Believer> {
        (self.0)()
    }
}

struct Workspace<const W: usize> {
    panels: Arc<[Panel]>,
    scene: Scene<W>,
    scratch: Scratch,
    belief: Belief,
}

impl<const W: usize> Believer for Workspace<W> {
    fn believe(&mut self, view: &View) -> Option<&Belief> {
        let Workspace { panels, scene, scratch, belief } = self;
        scene.update(view)?;
        scene.list_berths(belief);
        let total: f64 = panels.iter().map(|panel| panel.weigh(scene, scratch, belief)).sum();
        if !total.is_normal() {
            return None;
        }
        belief.divide(total);
        Some(belief)
    }
}
