//! The fast path of [`WeightedRedraw`], for a kind under which nearly every attempt fails.
//!
//! Where an attempt ends cannot be foreseen, so a CPU that makes one at a time mostly waits. Here
//! many games make their attempts together, ship by ship, and those that fail drop out of a list
//! without a branch. Each game takes the same random numbers as it would alone. It is only for kinds
//! that have no factor for lying alongside.

use super::contact::touch;
use super::draw::{ShipDraw, WeightedRedraw};
use crate::base::rng::Rng;
use crate::rules::Berth;
use std::hint::select_unpredictable;

/// The games that are in hand at once.
const AT_ONCE: usize = 64;
/// So many of the highest random bits nearly always settle which berth is drawn.
const GUIDE_BITS: u32 = 12;
const GUIDE_SIZE: usize = 1 << GUIDE_BITS;

/// A guide table: the berth for each value of those bits, or [`Berth::NONE`] if the rest matter.
type Guide = [Berth; GUIDE_SIZE];

pub struct SideBySide {
    pub plain: WeightedRedraw,
    /// For each ship.
    guides: Vec<Guide>,
}

/// A game that has no layout yet.
struct Waiting {
    index: usize,
    rng: Rng,
    layout: Vec<Berth>,
}

impl SideBySide {
    pub fn new(plain: WeightedRedraw) -> SideBySide {
        SideBySide { guides: plain.ships.iter().map(guide_of).collect(), plain }
    }

    /// Draws a layout from each of the `streams`, and hands it to `found` with the stream's index.
    pub fn draw(&self, streams: Vec<(usize, Rng)>, found: &mut dyn FnMut(usize, &[Berth])) {
        let mut to_come = streams.into_iter();
        let mut games = Vec::new();
        loop {
            for (index, rng) in to_come.by_ref().take(AT_ONCE - games.len()) {
                games.push(Waiting { index, rng, layout: vec![Berth::NONE; self.guides.len()] });
            }
            if games.is_empty() {
                return;
            }
            // The places in `games` of those whose attempt goes on, in order.
            let mut places: [u8; AT_ONCE] = std::array::from_fn(|place| place as u8);
            let mut going = games.len();
            for ship in 0..self.guides.len() {
                let places = &mut places[..going];
                // A known number of earlier ships needs no loop, and most attempts end early.
                going = match ship {
                    0 => self.place_ship(0, &mut games, places),
                    1 => self.place_ship(1, &mut games, places),
                    2 => self.place_ship(2, &mut games, places),
                    _ => self.place_ship(ship, &mut games, places),
                };
            }
            for &place in places[..going].iter().rev() {
                let game = games.swap_remove(place.into());
                found(game.index, &game.layout);
            }
        }
    }

    /// Draws the ship with this index for the games at `places`. It moves the places of those that
    /// go on to the front, and says how many they are.
    #[inline(always)]
    fn place_ship(&self, index: usize, games: &mut [Waiting], places: &mut [u8]) -> usize {
        let (ship, guide) = (&self.plain.ships[index], &self.guides[index]);
        let going_on = &ship.going_on[..=index];
        let spacing = self.plain.spacing;
        let mut going = 0;
        for turn in 0..places.len() {
            let place = places[turn];
            let game = &mut games[usize::from(place)];
            let mut rng = game.rng.clone();
            let mut berth = guide[(rng.next_u64() >> (u64::BITS - GUIDE_BITS)) as usize];
            if berth == Berth::NONE {
                berth = draw_unguided(ship, &mut game.rng);
                rng = game.rng.clone();
            }
            game.layout[index] = berth;
            let mut clashes = false;
            let mut touched = 0;
            for &other in &game.layout[..index] {
                clashes |= spacing.clash(other, berth);
                touched += usize::from(touch(other, berth));
            }
            let mut fails = clashes;
            if index > 0 {
                // The coin is always tossed, but its number is used up only where it is needed.
                let chance = going_on[touched];
                let mut after_toss = rng.clone();
                fails |= after_toss.fraction() >= chance;
                rng = select_unpredictable(!clashes & (chance < 1.0), after_toss, rng);
            }
            game.rng = rng;
            places[going] = place;
            going += usize::from(!fails);
        }
        going
    }
}

#[cold]
#[inline(never)]
fn draw_unguided(ship: &ShipDraw, rng: &mut Rng) -> Berth {
    ship.berths[ship.distribution.draw(rng)]
}

fn guide_of(ship: &ShipDraw) -> Guide {
    let index_at = |bits: usize| ship.distribution.index_at(bits as f64 / GUIDE_SIZE as f64);
    std::array::from_fn(|bits| {
        // A lone berth takes no random number, so it is left to the plain draw.
        let is_settled = ship.berths.len() > 1 && index_at(bits) == index_at(bits + 1);
        if is_settled { ship.berths[index_at(bits)] } else { Berth::NONE }
    })
}
