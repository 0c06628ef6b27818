//! The cells that are left of the ships that were hit.

use super::feature_map::{FeatureMap, Frame};
use crate::game::view::View;
use crate::rules::Berth;

#[derive(Default)]
pub(super) struct Wounds {
    /// Each cell's chance of holding such a ship.
    pub chances: FeatureMap,
    /// The parts of that in which the shot sinks the ship, in which the ship has just two cells,
    /// and in which no cell that was called in this volley is on it. Where ships have heads, the
    /// chance of a vital hit takes the place of `short`.
    pub sinking: FeatureMap,
    pub short: FeatureMap,
    pub uncalled: FeatureMap,
    /// The chance, over the vital cells that the ship has left, and over its length.
    pub per_cell_left: FeatureMap,
    pub per_length: FeatureMap,
    /// How many of their vital cells are expected to be left, and in how many ships.
    pub cells_left: f32,
    pub ships: f32,
    /// How many berths are in doubt.
    pub berths: usize,
    /// For each way that another ship may lie, the chance that it first meets such a ship on a cell,
    /// unless that is its own first. Only [`Wounds::map_entries`] sets them.
    pub entries: [FeatureMap; 2],
}

impl Wounds {
    pub fn update(&mut self, frame: Frame, view: &View, berths: &[(Berth, f64)]) {
        let Wounds { chances, sinking, short, uncalled, per_cell_left, per_length, .. } = self;
        frame.clear(short);
        if self.berths > 0 {
            for map in [chances, sinking, uncalled, per_cell_left, per_length] {
                frame.clear(map);
            }
        }
        (self.cells_left, self.ships, self.berths) = (0.0, 0.0, 0);
        for &(berth, chance) in berths {
            let left = || berth.iter().filter(|&cell| view.may_shoot(cell));
            let chance = chance as f32;
            let count = berth.vital().filter(|&cell| view.may_shoot(cell)).count();
            if count == 0 || chance < 1e-8 {
                continue;
            }
            let is_called = view.pending().iter().any(|&cell| berth.contains(cell));
            self.cells_left += chance * count as f32;
            self.ships += chance;
            self.berths += 1;
            let (per_cell_left, per_length) =
                (chance / count as f32, chance / berth.length() as f32);
            for cell in left() {
                let place = frame.place(cell);
                self.chances[place] += chance;
                self.sinking[place] += chance * f32::from(count == 1 && berth.is_vital(cell));
                self.short[place] += chance * f32::from(berth.length() == 2);
                self.uncalled[place] += chance * f32::from(!is_called);
                self.per_cell_left[place] += per_cell_left;
                self.per_length[place] += per_length;
            }
        }
    }

    /// Sets the `entries` of these straight `berths`.
    pub fn map_entries(&mut self, frame: Frame, berths: &[(Berth, f64)]) {
        self.entries.iter_mut().for_each(|entries| frame.clear(entries));
        for &(berth, chance) in berths {
            let (way, chance) = (usize::from(berth.is_down()), chance as f32);
            self.entries[way][frame.place(berth.first())] += chance;
            berth.iter().for_each(|cell| self.entries[1 - way][frame.place(cell)] += chance);
        }
    }
}
