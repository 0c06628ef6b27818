//! The search for a ship, when no hit is left to follow: the cells of a lattice, in random order,
//! up to the first that hits. `hunt`'s lattice is the whole board.

use super::boards::Boards;
use super::keys::{GREATEST_KEY, Keys, LEAST_KEY};
use super::packing::{MARGIN, Packing, Spot};
use crate::base::simd::vector::{Register, SmallDivisor, Vector};
use crate::rules::Rules;
use crate::strategies::shuffled::Variant;

/// The diagonals whose numbers are one short of a multiple of `spacing`.
struct Lattice<R> {
    spacing: usize,
    divisor: SmallDivisor,
    /// The least key on the lattice of each ship that is too long to slip through.
    first_keys: Vec<Vector<R>>,
    /// Its cells with keys below this have been shot, or were barred when their turn came.
    reached: Vector<R>,
    /// A mask of the lanes whose next search is on it.
    is_next: Vector<R>,
}

impl<R: Register> Lattice<R> {
    fn has(&self, diagonal: usize) -> bool {
        (diagonal + 1).is_multiple_of(self.spacing)
    }

    /// The least of a ship's `keys` that is on the lattice, if the first is on `diagonal`.
    #[inline(always)]
    fn least(&self, keys: &[Vector<R>], diagonal: Vector<R>) -> Vector<R> {
        if self.spacing == 1 {
            let mut least = keys[0];
            for &key in &keys[1..] {
                least = least.min(key);
            }
            return least;
        }
        let spacing = Vector::all(self.spacing as u32);
        let mut phase = diagonal - diagonal.divided_by(self.divisor).times_small(spacing);
        let mut least = Vector::all(GREATEST_KEY);
        for &key in keys {
            phase += Vector::all(1);
            let is_on_it = phase.equals(spacing);
            least = least.replaced(is_on_it, least.min(key));
            phase &= !is_on_it;
        }
        least
    }
}

pub(super) struct Search<R> {
    /// Those that may be used, the widest first.
    lattices: Vec<Lattice<R>>,
    /// The key and the cell of the hit that the next search will end with.
    next: (Vector<R>, Spot<R>),
    /// The words of the last of them.
    narrowest: Vec<u32>,
    /// Room for a limit for each diagonal, for the keys of one ship, and for two sets of cells.
    limits: Vec<Vector<R>>,
    ship_keys: Vec<Vector<R>>,
    hits: Vec<Vector<R>>,
    pool: Vec<Vector<R>>,
}

impl<R: Register> Search<R> {
    pub fn new(kind: Variant, rules: &Rules) -> Self {
        let (fleet, packing) = (rules.fleet(), Packing::new(rules.board()));
        let spacings = match kind {
            Variant::Random | Variant::Hunt => vec![1],
            Variant::Parity if !rules.identifies_wrecks() => vec![fleet.shortest()],
            Variant::Parity => fleet.kinds().iter().map(|(shape, _)| shape.size()).collect(),
        };
        let none = Vector::zero();
        let lattice = |spacing| {
            let caught = fleet.lengths().iter().filter(|&&length| length >= spacing);
            Lattice {
                spacing,
                divisor: SmallDivisor::new(spacing),
                first_keys: vec![none; caught.count()],
                reached: none,
                is_next: none,
            }
        };
        let lattices: Vec<_> = spacings.into_iter().map(lattice).collect();
        let narrowest = lattices.last().expect("a fleet has a ship");
        Search {
            narrowest: packing.pack(|column, row| narrowest.has(column + row)),
            lattices,
            next: (none, Spot::none()),
            limits: vec![none; packing.width + packing.height - 1],
            ship_keys: vec![none; fleet.longest()],
            hits: vec![none; packing.words() + 2 * MARGIN],
            pool: vec![none; packing.words()],
        }
    }

    /// Whether some lattice has this diagonal.
    pub fn covers(&self, diagonal: usize) -> bool {
        self.lattices.iter().any(|lattice| lattice.has(diagonal))
    }

    /// Plays the whole of `random`'s game, which ends at the greatest key of a ship cell.
    #[inline(always)]
    pub fn shoot_until_the_last_ship_cell(&mut self, keys: &Keys<R>, boards: &mut Boards<R>) {
        let mut last = Vector::all(LEAST_KEY);
        for ship in &boards.fleet.ships {
            for &key in keys.of_ship(ship, &mut self.ship_keys) {
                last = last.max(key);
            }
        }
        self.limits.fill(last);
        let last_cell = keys.cell_of(last);
        for (number, word) in boards.words.iter_mut().enumerate() {
            word.shot = keys.below(number, &self.limits) | last_cell.in_word(word.number);
        }
    }

    /// Starts new games for [`Search::find_whole_ship`].
    #[inline(always)]
    pub fn reset(&mut self, keys: &Keys<R>, boards: &Boards<R>) {
        for (index, ship) in boards.fleet.ships.iter().enumerate() {
            let ship_keys = keys.of_ship(ship, &mut self.ship_keys);
            let (left, top) = ship.first();
            for lattice in &mut self.lattices {
                if index < lattice.first_keys.len() {
                    lattice.first_keys[index] = lattice.least(ship_keys, left + top);
                }
            }
        }
        for lattice in &mut self.lattices {
            lattice.reached = Vector::all(LEAST_KEY);
        }
    }

    /// Finds where the next search will end, if no other ship is hit before it. A search waits until
    /// none is wounded, so this holds for as many steps as the shortest ship has cells.
    #[inline(always)]
    pub fn look_ahead(&mut self, keys: &Keys<R>, boards: &Boards<R>) {
        let ships = &boards.fleet.ships;
        let (mut found, mut undecided) = (Vector::zero(), Vector::all(!0));
        for lattice in &mut self.lattices {
            let (caught, shorter) = ships.split_at(lattice.first_keys.len());
            // The widest lattice that no ship afloat can slip through is the one to use.
            let mut chosen = undecided;
            for ship in shorter {
                chosen &= !ship.is_whole();
            }
            undecided &= !chosen;
            let mut first = Vector::all(GREATEST_KEY);
            for (ship, &key) in caught.iter().zip(&lattice.first_keys) {
                first = first.replaced(key.below(first) & ship.is_whole(), key);
            }
            lattice.is_next = chosen;
            found |= first & chosen;
        }
        self.next = (found, keys.cell_of(found));
    }

    /// The next hit in the lanes that are `searching`, in which no ship may be wounded. The misses
    /// on the way are left for [`Search::mark_misses`]: they decide no later hit.
    #[inline(always)]
    pub fn find_whole_ship(&mut self, searching: Vector<R>) -> Spot<R> {
        let (key, cell) = self.next;
        for lattice in &mut self.lattices {
            lattice.reached = lattice.reached.replaced(lattice.is_next & searching, key);
        }
        cell
    }

    /// Marks the misses of the searches so far. It must be called before any more cells are barred.
    #[inline(always)]
    pub fn mark_misses(&mut self, keys: &Keys<R>, boards: &mut Boards<R>) {
        self.limits.fill(Vector::all(LEAST_KEY));
        for (index, lattice) in self.lattices.iter().enumerate() {
            let mut diagonal = lattice.spacing - 1;
            while let Some(limit) = self.limits.get_mut(diagonal) {
                *limit = if index == 0 { lattice.reached } else { limit.max(lattice.reached) };
                diagonal += lattice.spacing;
            }
        }
        for (number, word) in boards.words.iter_mut().enumerate() {
            word.shot |= keys.below(number, &self.limits) & word.allowed;
        }
    }

    /// The next hit in the lanes that are `searching`, where ships may have been left wounded. It
    /// goes through every key, and marks its own misses.
    #[inline(always)]
    pub fn find_any_ship(
        &mut self,
        keys: &Keys<R>,
        boards: &mut Boards<R>,
        searching: Vector<R>,
    ) -> Spot<R> {
        let mut on_lattice = Vector::zero();
        for (number, word) in boards.words.iter().enumerate() {
            on_lattice |= word.unhit & Vector::all(self.narrowest[number]);
            self.hits[MARGIN + number] = word.ships & !word.unhit;
        }
        // Where the rest of the lattice misses, the search goes on beside the hits.
        let spent = searching & on_lattice.is_zero();
        let mut first = Vector::all(GREATEST_KEY);
        for (number, word) in boards.words.iter_mut().enumerate() {
            let lattice = Vector::all(self.narrowest[number]);
            let beside = boards.packing.neighbours(&self.hits[number..]) & word.allowed;
            word.shot |= lattice & spent;
            self.pool[number] = lattice.replaced(spent, beside) & searching;
            first = first.min(keys.least(number, self.pool[number] & word.unhit));
        }
        self.limits.fill(first);
        for (number, word) in boards.words.iter_mut().enumerate() {
            word.shot |= keys.below(number, &self.limits) & self.pool[number];
        }
        keys.cell_of(first)
    }
}
