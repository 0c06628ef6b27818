//! A position as the network sees it: some numbers for the whole, and some for each promising shot.
//!
//! Beyond the chance of a hit, they say what a miss would do for the search: which berths it rules
//! out, how hard those are to reach otherwise, and whether it keeps to the best lattice.
//!
//! A ship is *free*, or *whole*, until it is hit. A *lattice* is every n-th diagonal, which a ship of
//! length n must cross. The best finds the ship in the fewest shots on average, which are its *wait*.
//! `wounds`, `free_ship` and `crowd` work out the chances, from which `situation` describes the
//! position and `features` each shot, a `block` at a time. Ships of other shapes go through the same steps by a `berth_list`.
//! Where ships have heads, a shot's merit takes the place of its chance of a hit.
//!
//! Against uniform layouts, two fast paths do without the belief. That for a search gives the same
//! bits. That for a `line_of_hits` is only close, so training does not take it.

mod berth_list;
pub(crate) mod block;
mod crowd;
mod feature_map;
mod features;
mod free_ship;
mod line_of_hits;
pub mod names;
mod situation;
mod sketches;
#[cfg(test)]
mod tests;
mod wounds;

use crate::base::simd::Simd;
use crate::game::view::View;
use crate::rules::Rules;
use crate::rules::cell::Cell;
use crate::strategies::belief::{Belief, Believer};
use crate::strategies::chunk::Chunk;
use crate::strategies::merit::{Prospects, VITAL_HIT};
use block::Block;
use crowd::Crowd;
use feature_map::{FeatureMap, Frame};
use free_ship::FreeShip;
use line_of_hits::LineOfHits;
use names::{OF_A_POSITION, OF_A_SHOT, SOUGHT};
use sketches::{Sketches, Units};
use wounds::Wounds;

/// A cell with more than this chance of hitting a ship again is shot without a look at any other.
const CERTAIN: f32 = 0.999;
/// How many numbers [`Sight::outlook`] and [`Sight::worth_of_a_hit`] give.
pub const OUTLOOK: usize = 14;
pub const WORTH: usize = 8;
/// The values of [`Sight::promising`] for single shots, and for a volley, which must spread wider.
const PROMISING_SHOT: f32 = 0.55;
const PROMISING_CALL: f32 = 0.2;
/// A chance below this counts as none.
const NO_CHANCE: f32 = 1e-9;

pub type ShotFeatures = [f32; OF_A_SHOT];
pub type PositionFeatures = [f32; OF_A_POSITION];

/// One position at a time, with the working space to describe it.
pub struct Sight {
    simd: Simd,
    frame: Frame,
    /// A shot is promising if its chance of a hit is this share of the best.
    pub promising: f32,
    /// Whether the believer takes all layouts as equally likely. A search then does without it.
    pub expects_uniform: bool,
    line_of_hits: Option<LineOfHits>,
    /// The cell at each place.
    cells: Vec<Cell>,
    /// The candidates, as ones and as a list of places.
    open: Box<FeatureMap>,
    open_places: Vec<usize>,
    wounds: Box<Wounds>,
    /// Largest first.
    free: Vec<FreeShip>,
    /// Indices into `free`, shortest first.
    sought: Vec<usize>,
    crowd: Box<Crowd>,
    chances: Box<Chances>,
    sketches: Sketches,
    /// Only where ships have heads.
    prospects: Option<Prospects>,
    /// Whether a shot is sure to hit a vital cell. Then nothing else is looked at.
    pub is_certain: bool,
    pub position: PositionFeatures,
    /// The promising ones, in reading order. If there is but one, it has no features.
    pub shots: Vec<Cell>,
    shot_places: Vec<usize>,
    units: Units,
    /// The features of one chunk, and where that starts. The block is taken out while it is filled.
    block: Option<Box<Block>>,
    block_start: Option<usize>,
}

/// Each cell's chance of holding a ship.
#[derive(Default)]
struct Chances {
    /// Of any ship, with `spoken_for` counted only in part.
    all: FeatureMap,
    highest: f32,
    /// Of a free ship that lies on a cell already called in this volley, and so will be found.
    spoken_for: FeatureMap,
    has_calls: bool,
    /// Of any other free ship.
    free: FeatureMap,
}

/// The softsign function, which squeezes any number to between -1 and 1.
#[inline(always)]
pub(super) fn softsign(value: f32) -> f32 {
    value / (1.0 + value.abs())
}

impl Sight {
    pub fn new(rules: &Rules, simd: Simd) -> Sight {
        let frame = Frame::new(rules.board());
        let fleet = rules.fleet();
        let free_ship = |&(shape, _): &_| FreeShip::new(frame, shape, !fleet.is_straight());
        Sight {
            simd,
            frame,
            promising: if rules.has_salvo() { PROMISING_CALL } else { PROMISING_SHOT },
            expects_uniform: false,
            line_of_hits: None,
            cells: frame.cells(),
            open: Box::default(),
            open_places: Vec::new(),
            wounds: Box::default(),
            free: fleet.kinds().iter().map(free_ship).collect(),
            sought: Vec::new(),
            crowd: Box::default(),
            chances: Box::default(),
            sketches: Sketches::new(frame),
            prospects: fleet.has_heads().then(|| Prospects::new(rules)),
            is_certain: false,
            position: [0.0; _],
            shots: Vec::new(),
            shot_places: Vec::new(),
            units: Units::default(),
            block: Some(Box::default()),
            block_start: None,
        }
    }

    /// From now on takes both fast paths. The believer must take all layouts as equally likely.
    pub fn take_shortcuts(&mut self, rules: &Rules) {
        (self.expects_uniform, self.line_of_hits) = (true, LineOfHits::new(rules));
    }

    /// Finds the promising shots in `view`. `None` if the `believer` leaves none.
    pub fn update(&mut self, view: &View, believer: &mut dyn Believer) -> Option<()> {
        self.shots.clear();
        self.is_certain = false;
        self.frame.list(view.candidates(), &mut self.open_places);
        self.frame.clear(&mut self.open);
        self.open_places.iter().for_each(|&place| self.open[place] = 1.0);
        self.frame.clear(&mut self.chances.spoken_for);
        self.chances.has_calls = !view.pending().is_empty();
        if self.take_shortcut(view).is_none() {
            self.take_belief(view, believer.believe(view)?);
        }
        if self.is_certain {
            return Some(());
        }
        self.find_chances(view);
        if self.chances.highest < NO_CHANCE {
            return None;
        }
        self.pick_promising();
        Some(())
    }

    /// Works out the features of the position, and readies those of its shots. It must follow an
    /// [`update`](Sight::update) with the same `view` that found no certain shot.
    pub fn describe(&mut self, view: &View) {
        self.weigh_free_ships();
        self.describe_position(view);
        if self.shots.len() > 1 {
            self.describe_shots();
        }
    }

    /// Takes in the wounded ships, and unless a shot is then certain, the free ones.
    fn take_belief(&mut self, view: &View, belief: &Belief) {
        self.wounds.update(self.frame, view, &belief.wounded);
        if let Some(prospects) = &mut self.prospects {
            prospects.update(view, belief);
        }
        self.look_for_a_certain_shot();
        if !self.is_certain {
            for (ship, berths) in self.free.iter_mut().zip(&belief.free) {
                ship.take_berths(self.frame, berths, view.pending(), &mut self.chances.spoken_for);
            }
        }
    }

    /// Does the same without a belief, if the view alone shows which hits are on ships afloat.
    fn take_shortcut(&mut self, view: &View) -> Option<()> {
        let fleet = view.rules().fleet();
        if !self.expects_uniform || !fleet.is_straight() || self.chances.has_calls {
            return None;
        }
        let unsunk_hits = view.hits().len() + view.afloat().sum::<usize>();
        match unsunk_hits.checked_sub(fleet.area())? {
            0 => self.take_search(view),
            hits if hits == view.open_hits().len() => self.take_line_of_hits(view),
            _ => None,
        }
    }

    /// With every hit on a sunk ship, all open berths of a ship are equally likely.
    fn take_search(&mut self, view: &View) -> Option<()> {
        self.wounds.update(self.frame, view, &[]);
        self.simd.run(
            #[inline(always)]
            || {
                for (ship, &afloat) in self.free.iter_mut().zip(view.afloat_by_kind()) {
                    ship.take_open_berths(self.frame, &self.open, afloat.into())?;
                }
                Some(())
            },
        )
    }

    fn take_line_of_hits(&mut self, view: &View) -> Option<()> {
        let line = self.line_of_hits.as_mut()?;
        self.simd.run(
            #[inline(always)]
            || line.believe(view),
        )?;
        self.wounds.update(self.frame, view, &line.wounded);
        self.look_for_a_certain_shot();
        let line = self.line_of_hits.as_ref()?;
        if !self.is_certain {
            self.wounds.map_entries(self.frame, &line.wounded);
            self.simd.run(
                #[inline(always)]
                || {
                    for (ship, &unhit) in self.free.iter_mut().zip(&line.unhit) {
                        ship.take_berths_beside(self.frame, &self.open, &self.wounds, unhit);
                    }
                },
            );
        }
        Some(())
    }

    fn look_for_a_certain_shot(&mut self) {
        let is_certain = |&&place: &&usize| match &self.prospects {
            Some(prospects) => prospects.vital(self.cells[place]) > CERTAIN,
            None => self.wounds.chances[place] > CERTAIN,
        };
        let certain = self.open_places.iter().find(is_certain);
        self.is_certain = certain.is_some();
        self.shots.extend(certain.map(|&place| self.cells[place]));
    }

    fn pick_promising(&mut self) {
        let least = self.promising * self.chances.highest;
        self.shot_places.clone_from(&self.open_places);
        // Each is written whether it is kept or not, for a branch would often be foretold wrongly.
        let mut kept = 0;
        for &place in &self.open_places {
            self.shot_places[kept] = place;
            kept += usize::from(self.chances.all[place] >= least);
        }
        self.shot_places.truncate(kept);
        self.shots.extend(self.shot_places.iter().map(|&place| self.cells[place]));
    }

    fn find_chances(&mut self, view: &View) {
        let (frame, touch) = (self.frame, view.rules().touch());
        for ship in self.free.iter_mut().filter(|ship| ship.ships > 0.0) {
            if ship.is_shaped {
                ship.count_shaped_crossings(frame);
            } else {
                self.simd.run(
                    #[inline(always)]
                    || ship.count_crossings(frame),
                );
            }
        }
        if view.rules().fleet().is_straight() {
            self.simd.run(
                #[inline(always)]
                || self.crowd.update(frame, touch, &self.open, &mut self.free),
            );
        } else {
            self.crowd.update_shaped(frame, view.rules(), &mut self.free);
        }
        self.simd.run(
            #[inline(always)]
            || self.add_up_chances(),
        );
        if let Some(prospects) = &self.prospects {
            for &place in &self.open_places {
                self.chances.all[place] = prospects.merit(self.cells[place]) / VITAL_HIT;
            }
            self.chances.highest = self.highest(&self.chances.all);
        }
    }

    #[inline(always)]
    fn add_up_chances(&mut self) {
        /// A cell that may lie on a ship which the volley finds is still better than none.
        const SPOKEN_FOR: f32 = 0.3;
        let (frame, chances) = (self.frame, &mut *self.chances);
        for at in frame.starts() {
            let mut free = Chunk::ZERO;
            for ship in self.free.iter().filter(|ship| ship.ships > 0.0) {
                free = free + ship.chances.at(at) * ship.ships;
            }
            let all = self.wounds.chances.at(at) + free + chances.spoken_for.at(at) * SPOKEN_FOR;
            chances.free.set(at, free);
            chances.all.set(at, all.at_most(1.0) * self.open.at(at));
        }
        chances.highest = frame.highest(&chances.all);
    }

    /// A game lasts until its last ship is found. The wait for that is taken as the root of the sum
    /// of the squares of each one's wait. The chance of being last is taken to go by the cube of a wait.
    fn weigh_free_ships(&mut self) {
        /// A length is searched for if more than this share of a ship is expected to be free.
        const LIKELY_SHARE: f32 = 0.3;
        let (mut squares, mut total_cubed_waits, mut likeliest) = (0.0, 0.0, 0.0_f32);
        for ship in self.free.iter_mut().filter(|ship| ship.ships > 0.0) {
            ship.time_lattices(&self.open_places);
            squares += ship.ships * ship.wait * ship.wait;
            ship.chance_last = ship.ships * ship.wait * ship.wait * ship.wait;
            total_cubed_waits += ship.chance_last;
            likeliest = likeliest.max(ship.ships * f32::from(ship.length > 1));
        }
        self.sought.clear();
        for (index, ship) in self.free.iter_mut().enumerate().rev() {
            if ship.ships == 0.0 {
                continue;
            }
            let others = (squares - ship.ships.min(1.0) * ship.wait * ship.wait).max(0.0);
            ship.saving = (others + ship.wait * ship.wait).sqrt() - others.sqrt();
            // A doubtful ship may have berths only where nothing is left to shoot, and so no wait.
            ship.chance_last /= total_cubed_waits.max(f32::MIN_POSITIVE);
            let is_likely = ship.ships > LIKELY_SHARE * likeliest.min(1.0);
            if ship.length > 1 && is_likely && self.sought.len() < SOUGHT {
                self.sought.push(index);
            }
        }
    }

    fn highest(&self, map: &FeatureMap) -> f32 {
        self.simd.run(
            #[inline(always)]
            || self.frame.highest(map),
        )
    }

    /// The `nth` shortest length that is searched for.
    fn sought(&self, nth: usize) -> Option<&FreeShip> {
        self.sought.get(nth).map(|&index| &self.free[index])
    }
}
