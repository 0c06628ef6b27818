//! Extra terms for ships that may not touch.
//!
//! There the other ships' true places leave a ship few berths, so its chance given them is a noisy
//! guess at its chance given the answers alone. Two kinds of term make up for that.
//!
//! - A *pair correction* is its chance given all the others, less its chance given all but one
//!   partner. The second is the mean of the first over the partner's places, so the mean of the
//!   difference is zero. This is Rao-Blackwellisation over two ships at once.
//! - A *placement* term is a value of the berth that a first hit finds, less the mean value of the
//!   open berths that cross the shot. The values say how much of the search a ship there rules out.
//!
//! The weights were picked from a few hundred products by forward selection on games of `density`.
//! They are part of the measures of luck, whose version results files record.

use super::bitboard::count;
use super::extra_sums::{ExtraSums, Shot};
use super::outlook::{COUNT_SCALE, GUESSES};
use super::terms::add;
use super::tracker::{Berths, Ship, Tracker};
use crate::layouts::berth_table::BerthId;

/// The values of a berth.
const VALUES: usize = 7;
/// The terms of a ship that has been hit.
const LATER_HIT: usize = 5;
/// Brings the chance of a first hit to about 1.
const CHANCE_SCALE: f32 = 10.0;

/// A ship and a partner, given the answers and the true places of all the others.
#[derive(Clone, Copy)]
struct Pair {
    /// The berths of the ship, and those of the partner, that the others rule out.
    blocked: [Berths; 2],
    /// The ways to place both.
    ways: u32,
    /// Those in which the ship crosses the shot in hand.
    crossing: u32,
}

/// Sums of a ship's pair corrections over its partners.
#[derive(Default)]
struct Corrections {
    all: f32,
    of_unhit: f32,
    /// With each partner counted by its length.
    by_length: f32,
}

/// The unhit ships of one kind.
#[derive(Clone, Copy)]
struct Sought {
    /// The first of them, which has heard the same as the rest.
    ship: Ship,
    ships: f32,
}

#[derive(Clone, Default)]
pub(super) struct Crowding {
    /// By ship, then partner.
    pairs: Vec<Pair>,
    /// Working space: the indices of the ships afloat, and the kinds that have unhit ships.
    afloat: Vec<usize>,
    sought: Vec<Sought>,
}

impl Crowding {
    #[inline(always)]
    pub fn start(&mut self, game: &Tracker) {
        let ships = &game.ships;
        self.pairs.clear();
        for (index, ship) in ships.iter().enumerate() {
            for (other, partner) in ships.iter().enumerate() {
                let blocked =
                    [blocked_without(game, ship, partner), blocked_without(game, partner, ship)];
                let mut ways = 0;
                if other < index {
                    ways = self.pairs[other * ships.len() + index].ways;
                } else if other > index {
                    let open = partner.heard - blocked[1];
                    for number in (ship.heard - blocked[0]).iter() {
                        let clashing = game.chart.table.clashing(BerthId { number, ..ship.id });
                        ways += (open - clashing[partner.id.kind]).len() as u32;
                    }
                }
                self.pairs.push(Pair { blocked, ways, crossing: 0 });
            }
        }
    }

    /// Adds the terms of a shot that the `game` has yet to record.
    #[inline(always)]
    pub fn fire(&mut self, game: &Tracker, shot: &Shot, sums: &mut ExtraSums) {
        self.afloat.clear();
        self.sought.clear();
        for (index, &ship) in game.ships.iter().enumerate().filter(|(_, ship)| ship.is_afloat()) {
            self.afloat.push(index);
            if ship.hits > 0 {
                continue;
            }
            match self.sought.iter_mut().find(|sought| sought.ship.id.kind == ship.id.kind) {
                Some(sought) => sought.ships += 1.0,
                None => self.sought.push(Sought { ship, ships: 1.0 }),
            }
        }
        for place in 0..self.afloat.len() {
            self.add_terms(game, shot, self.afloat[place], sums);
        }
        self.update_pairs(game.ships.len(), shot.struck);
    }

    #[inline(always)]
    fn add_terms(&mut self, game: &Tracker, shot: &Shot, index: usize, sums: &mut ExtraSums) {
        let ship = &game.ships[index];
        let crossing = ship.heard & game.chart.table.crossing(shot.cell)[ship.id.kind];
        // No one partner makes room for a berth that two ships block.
        let in_question = crossing - ship.blocked_twice;
        if in_question == Berths::EMPTY {
            return;
        }
        let open = ship.open().len() as f32;
        let open_crossing = (crossing - ship.blocked).len() as f32;
        let mut corrections = Corrections::default();
        let [mut placement, mut mean_values, mut corrected_values] = [[0.0; VALUES]; 3];
        for number in in_question.iter() {
            let is_open = !ship.blocked.contains(number);
            let berth_chance = f32::from(is_open) / open;
            let correction = self.correct(game, index, number, berth_chance, &mut corrections);
            if ship.hits == 0 {
                let values = self.values(game, shot, ship, number);
                add(&mut placement, values, f32::from(number == ship.id.number));
                add(&mut mean_values, values, f32::from(is_open) / open_crossing.max(1.0));
                add(&mut corrected_values, values, correction);
            }
        }
        let is_struck = f32::from(shot.struck == Some(index));
        let chance = open_crossing / open;
        let surprise = is_struck - chance;
        let heard_chance = crossing.len() as f32 / ship.heard.len() as f32;
        let mut sums = shot.sums_of::<LATER_HIT>(ship, sums);
        if ship.hits > 0 {
            let would_sink = f32::from(ship.hits + 1 == ship.length);
            sums.add([heard_chance], surprise);
            sums.add([1.0, heard_chance, shot.outlook.wait, would_sink], corrections.of_unhit);
            return;
        }
        let kind = shot.kind(ship);
        let (left, rest) = (kind.prospect.left, kind.waits_for_the_rest.to_array()[0]);
        let heard_crossing = COUNT_SCALE * kind.prospect.crossing;
        let is_another_wounded = f32::from(game.ships.iter().any(Ship::is_wounded));
        let partners = (self.afloat.len() - 1).max(1) as f32;
        let first_hit = [
            rest,
            rest * is_another_wounded,
            chance,
            CHANCE_SCALE * heard_chance * kind.prospect.savings[1],
            left * open * kind.prospect.per_berth,
            left * heard_crossing,
        ];
        sums.add(first_hit, surprise);
        sums.add([1.0, heard_crossing], corrections.of_unhit);
        sums.add([1.0, heard_crossing, rest], corrections.by_length);
        sums.add([left / partners], corrections.all);
        add(&mut placement, mean_values, -is_struck);
        sums.add(placement, 1.0);
        sums.add(mean_values, surprise);
        sums.add(corrected_values, 1.0);
    }

    /// Adds the pair corrections to the `chance` of one berth of the ship of this `index`, which
    /// crosses the shot, and gives their sum.
    #[inline(always)]
    fn correct(
        &mut self,
        game: &Tracker,
        index: usize,
        number: usize,
        chance: f32,
        corrections: &mut Corrections,
    ) -> f32 {
        let ship = &game.ships[index];
        let clashing = game.chart.table.clashing(BerthId { number, ..ship.id });
        let pairs = &mut self.pairs[index * game.ships.len()..][..game.ships.len()];
        let [mut sum, mut of_unhit, mut by_length] = [0.0; 3];
        for &other in &self.afloat {
            let (partner, pair) = (&game.ships[other], &mut pairs[other]);
            if other == index || pair.blocked[0].contains(number) {
                continue;
            }
            let ways = (partner.heard - pair.blocked[1] - clashing[partner.id.kind]).len() as u32;
            pair.crossing += ways;
            let correction = chance - ways as i32 as f32 / pair.ways as i32 as f32;
            sum += correction;
            of_unhit += f32::from(partner.hits == 0) * correction;
            by_length += f32::from(partner.length as u8) * correction;
        }
        corrections.of_unhit += of_unhit;
        corrections.by_length += COUNT_SCALE * by_length;
        corrections.all += sum;
        sum
    }

    /// The values of a berth for an unhit `ship`.
    #[inline(always)]
    fn values(&self, game: &Tracker, shot: &Shot, ship: &Ship, number: usize) -> [f32; VALUES] {
        let id = BerthId { number, ..ship.id };
        // Ruling out a share of a ship's berths takes about that share off its squared wait.
        let (mut shares, mut squared_waits) = (0.0, [0.0; GUESSES]);
        for sought in &self.sought {
            let others = sought.ships - f32::from(sought.ship.id.kind == id.kind);
            let ruled_out = sought.ship.heard & game.chart.table.clashing(id)[sought.ship.id.kind];
            let kind = shot.kind(&sought.ship);
            let share = others * ruled_out.len() as f32 * kind.prospect.per_berth;
            shares += COUNT_SCALE * share;
            add(&mut squared_waits, kind.squared_waits.to_array(), share);
        }
        let kind = shot.kind(ship);
        let (left, rest) = (kind.prospect.left, kind.waits_for_the_rest.to_array());
        let saving =
            |guess: usize| if rest[guess] > 0.0 { squared_waits[guess] / rest[guess] } else { 0.0 };
        let (footprint, free) = (game.chart.footprint(id), game.unshot & !game.barred);
        [
            saving(0),
            saving(1),
            saving(2),
            left * saving(1),
            left * shares,
            left * COUNT_SCALE * count(footprint.sides & free),
            rest[0] * count(footprint.ends & free),
        ]
    }

    /// Keeps the ways of each pair that agree with the answer.
    #[inline(always)]
    fn update_pairs(&mut self, ships: usize, struck: Option<usize>) {
        for (place, &index) in self.afloat.iter().enumerate() {
            for &other in &self.afloat[..place] {
                let (one_way, other_way) = (index * ships + other, other * ships + index);
                let (pair, reverse) = (&self.pairs[one_way], &self.pairs[other_way]);
                let ways = match struck {
                    Some(struck) if struck == index => pair.crossing,
                    Some(struck) if struck == other => reverse.crossing,
                    _ => pair.ways - pair.crossing - reverse.crossing,
                };
                for way in [one_way, other_way] {
                    (self.pairs[way].ways, self.pairs[way].crossing) = (ways, 0);
                }
            }
        }
    }
}

/// The berths of `ship` that the others would rule out if its `partner` were taken away.
#[inline(always)]
fn blocked_without(game: &Tracker, ship: &Ship, partner: &Ship) -> Berths {
    ship.blocked_twice | (ship.blocked - game.chart.table.clashing(partner.id)[ship.id.kind])
}
