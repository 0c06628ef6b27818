//! A strategy hears shots in order, so for it alone a drawing must be turned into such shots.

use super::draws::DrawTables;
use super::effort::Effort;
use super::odds::OddsTables;
use crate::base::control::Control;
use crate::base::error::{Result, refuse};
use crate::base::rng::Rng;
use crate::base::simd::Simd;
use crate::game::answer::Answer;
use crate::game::drawing::Drawing;
use crate::game::history::History;
use crate::layouts::Placer;
use crate::rules::cell::Cell;
use crate::rules::grid::Grid;
use crate::rules::{Berth, Reveal};
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// Sums of chances that are nearer than this differ only by rounding.
const ROUNDING: f64 = 1e-9;

impl History {
    /// Shots that lead to the position: the drawing's misses, then its wrecks one by one, then its
    /// other hits, and then the ordered shots. It refuses where their answers would be made up.
    pub(crate) fn shots_for_a_strategy(&self) -> Result<Vec<(Cell, Answer)>> {
        let (drawing, reveal) = (self.facts.drawing, self.rules().reveal());
        if !self.facts.clues.is_empty() {
            refuse!("a strategy hears only the answers to shots, so it cannot be given clues");
        }
        if self.facts.is_empty() {
            return Ok(self.shots().to_vec());
        }
        if drawing.hits != drawing.wrecks && reveal.names_every_hit() {
            refuse!(
                "under reveal={reveal} a strategy is told which ship a hit struck, and a \
                 drawing does not show that; list the shots instead"
            );
        }
        let layout = self.any_layout()?;
        self.check_sinkings(&layout)?;
        let mut shots = Vec::from_iter(drawing.misses.iter().map(|cell| (cell, Answer::MISS)));
        let mut hits = Grid::new();
        for cell in hits_in_order(&drawing, &layout) {
            hits.insert(cell);
            let ship = layout.iter().position(|berth| berth.contains(cell)).expect("it is a hit");
            let sinks = layout[ship].sinks_at(cell, &hits);
            shots.push((cell, Answer::to_hit(ship, layout[ship], sinks, reveal)));
        }
        shots.extend(self.shots());
        Ok(shots)
    }

    /// One that agrees. Unless numbers were told, the drawn wrecks have the lowest of their kinds.
    fn any_layout(&self) -> Result<Vec<Berth>> {
        let (rules, control) = (self.rules(), Control::one_thread());
        let tables = DrawTables::new(rules, &Placer::Uniform, control)?;
        let mut layout = vec![Berth::default(); rules.fleet().len()];
        tables.at(self, Effort::QUICK, &control.stop)?.draw(&mut Rng::new(0), &mut layout);
        if self.shots().iter().all(|(_, answer)| answer.ship().is_none()) {
            let is_afloat = |berth: &Berth| !berth.is_sunk_by(&self.facts.drawing.hits);
            layout.sort_by_key(|berth| (Reverse(berth.shape()), is_afloat(berth), berth.first()));
        }
        Ok(layout)
    }

    /// Refuses a drawing whose sinkings another layout would have announced otherwise than `layout`.
    fn check_sinkings(&self, layout: &[Berth]) -> Result<()> {
        let (rules, Drawing { hits, wrecks, .. }) = (self.rules(), self.facts.drawing);
        if wrecks.is_empty() || rules.reveal() == Reveal::Hits {
            return Ok(());
        }
        let mut counter = OddsTables::new(rules, Simd::chosen()?).counter();
        counter.assume(&self.facts());
        let odds = counter.odds(self.shots(), Effort { by_berth: true, ..Effort::QUICK });
        let by_berth = odds.by_berth().into_iter().chain(layout.iter().map(|&berth| (berth, -1.0)));
        let mut surplus = BTreeMap::new();
        for (berth, chance) in by_berth.filter(|(berth, _)| berth.is_sunk_by(&hits)) {
            let told = Answer::to_hit(0, berth, true, rules.reveal());
            // Wrecks without heads fill the same cells, however they lie.
            let head = (berth.heads() & wrecks).first();
            *surplus.entry((told.shape(), head, head.and(told.wreck()))).or_insert(0.0) += chance;
        }
        if surplus.values().any(|surplus: &f64| surplus.abs() > ROUNDING) {
            refuse!(
                "the drawing does not show which ships have sunk, and a strategy must be \
                 told that; list the shots instead"
            );
        }
        Ok(())
    }
}

fn hits_in_order(drawing: &Drawing, layout: &[Berth]) -> Vec<Cell> {
    let mut wrecks = layout.to_vec();
    wrecks.retain(|berth| berth.is_within(&drawing.wrecks));
    wrecks.sort_by_key(|berth| berth.first());
    let mut cells: Vec<Cell> = wrecks.iter().flat_map(|berth| berth.iter()).collect();
    let heads = drawing.wrecks - cells.iter().copied().collect();
    cells.extend((drawing.hits - drawing.wrecks).iter().chain(heads));
    cells
}
