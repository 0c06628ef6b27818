//! Games under a salvo, one in each lane.
//!
//! No answer comes during a volley, so a strategy is a list of *pools*: sets of cells, each with an
//! order. A volley takes the first cells of each pool in turn until it is whole.

use super::boards::Boards;
use super::first_cells::{FirstCells, Order};
use super::keys::Keys;
use super::packing::{MARGIN, Packing};
use crate::base::simd::vector::{Register, Vector};
use crate::rules::{Rules, Touch};
use crate::strategies::shuffled::Variant;

#[derive(Clone, Copy)]
enum Pool {
    LineEnds,
    BesideOpenHits,
    Lattice,
    BesideHits,
    Candidates,
    Unshot,
}

impl Pool {
    fn all_of(kind: Variant) -> &'static [(Pool, Order)] {
        match kind {
            Variant::Random => &[(Pool::Unshot, Order::Random)],
            Variant::Hunt => &[
                (Pool::BesideOpenHits, Order::Reading),
                (Pool::Candidates, Order::Random),
                (Pool::Unshot, Order::Reading),
            ],
            Variant::Parity => &[
                (Pool::LineEnds, Order::Reading),
                (Pool::BesideOpenHits, Order::Reading),
                (Pool::Lattice, Order::Random),
                (Pool::BesideHits, Order::Random),
                (Pool::Unshot, Order::Reading),
            ],
        }
    }
}

pub(super) struct Volleys<R> {
    size: u32,
    pools: &'static [(Pool, Order)],
    first_cells: FirstCells<R>,
    /// For each ship, the words of the lattice that is searched while it is the shortest afloat.
    lattices: Vec<Vec<u32>>,
    /// The cells of each ship, one set after another.
    ships: Vec<Vector<R>>,
    /// The cells of the sunk ships.
    wrecks: Vec<Vector<R>>,
    known: Known<R>,
    /// Room for the cells that one pool gives, and for the first of those.
    called: Vec<Vector<R>>,
    next: Vec<Vector<R>>,
}

/// Sets as they were before this volley, between margins.
struct Known<R> {
    open: Vec<Vector<R>>,
    hits: Vec<Vector<R>>,
    wrecks: Vec<Vector<R>>,
}

impl<R: Register> Volleys<R> {
    pub fn new(kind: Variant, rules: &Rules) -> Self {
        let (packing, fleet) = (Packing::new(rules.board()), rules.fleet());
        let set = vec![Vector::zero(); packing.words()];
        let with_margins = vec![Vector::zero(); packing.words() + 2 * MARGIN];
        let lattice =
            |&spacing| packing.pack(|column, row| (column + row + 1).is_multiple_of(spacing));
        Volleys {
            size: rules.volley_size() as u32,
            pools: Pool::all_of(kind),
            first_cells: FirstCells::new(packing),
            lattices: fleet.lengths().iter().map(lattice).collect(),
            ships: set.repeat(fleet.len()),
            wrecks: set.clone(),
            known: Known {
                open: with_margins.clone(),
                hits: with_margins.clone(),
                wrecks: with_margins,
            },
            called: set.clone(),
            next: set,
        }
    }

    /// Plays the games of `boards`, which have just been reset.
    #[inline(never)]
    pub fn sink_the_fleet(&mut self, keys: &Keys<R>, boards: &mut Boards<R>) {
        R::run(
            #[inline(always)]
            || {
                self.reset(keys, boards);
                while self.take_turn(boards) {}
            },
        );
    }

    #[inline(always)]
    fn reset(&mut self, keys: &Keys<R>, boards: &Boards<R>) {
        for number in 0..boards.words.len() {
            self.first_cells.set_keys(number, keys.of_word(number));
        }
        let sets = self.ships.chunks_exact_mut(boards.words.len());
        for (set, ship) in sets.zip(&boards.fleet.ships) {
            for (cells, word) in set.iter_mut().zip(&boards.words) {
                *cells = ship.cells.in_word(word.number);
            }
        }
        self.wrecks.fill(Vector::zero());
    }

    /// Fires a volley in each game that is not over, and says whether there was one.
    #[inline(always)]
    fn take_turn(&mut self, boards: &mut Boards<R>) -> bool {
        let mut unhit = Vector::zero();
        for word in &boards.words {
            unhit |= word.unhit;
        }
        self.hear_the_answers(boards);
        let mut wanted = Vector::all(self.size) & !unhit.is_zero();
        for &(pool, order) in self.pools {
            if !wanted.any() {
                break;
            }
            self.list(pool, boards);
            self.first_cells.keep(order, &mut self.called, &mut wanted);
            for (called, word) in self.called.iter_mut().zip(&mut boards.words) {
                word.shot |= *called;
                *called &= word.unhit;
            }
            self.record_volley(order, boards);
        }
        unhit.any()
    }

    /// Brings `known` up to date, and bars the cells that the touching rule shows to be empty.
    #[inline(always)]
    fn hear_the_answers(&mut self, boards: &mut Boards<R>) {
        let (known, packing) = (&mut self.known, boards.packing);
        for (number, word) in boards.words.iter().enumerate() {
            known.open[MARGIN + number] = boards.open[MARGIN + number];
            known.hits[MARGIN + number] = word.ships & !word.unhit;
            known.wrecks[MARGIN + number] = self.wrecks[number];
        }
        if boards.touch == Touch::Any {
            return;
        }
        for (number, word) in boards.words.iter_mut().enumerate() {
            if boards.locates_wrecks {
                word.allowed &= !packing.neighbours(&known.wrecks[number..]);
            }
            if boards.touch == Touch::None {
                word.allowed &= !packing.diagonals(&known.hits[number..]);
            }
        }
    }

    /// Writes the unshot cells of `pool` to `called`.
    #[inline(always)]
    fn list(&mut self, pool: Pool, boards: &Boards<R>) {
        if let Pool::Lattice = pool {
            self.list_lattice(boards);
        }
        let (known, packing) = (&self.known, boards.packing);
        for (number, (called, word)) in self.called.iter_mut().zip(&boards.words).enumerate() {
            let cells = match pool {
                Pool::LineEnds => packing.line_ends(&known.open[number..]) & word.allowed,
                Pool::BesideOpenHits => packing.neighbours(&known.open[number..]) & word.allowed,
                Pool::Lattice => *called & word.allowed,
                Pool::BesideHits => packing.neighbours(&known.hits[number..]) & word.allowed,
                Pool::Candidates => word.allowed,
                Pool::Unshot => Vector::all(boards.water[number]),
            };
            *called = cells & !word.shot;
        }
    }

    /// Writes the lattice of the shortest ship that is not known to have sunk to `called`.
    #[inline(always)]
    fn list_lattice(&mut self, boards: &Boards<R>) {
        for (ship, lattice) in self.ships.chunks_exact(self.called.len()).zip(&self.lattices) {
            let mut sunk = Vector::zero();
            if boards.closes_all_on_balance {
                sunk = !overlap(ship, &self.known.wrecks[MARGIN..]).is_zero();
            }
            for (called, &lattice) in self.called.iter_mut().zip(lattice) {
                *called = Vector::all(lattice).replaced(sunk, *called);
            }
        }
    }

    /// Takes in the hits that are `called`, in their `order`.
    ///
    /// The order tells only where a sinking can close the hits on other ships, and only if some of
    /// these hits are on ships that sink and some are not. There they land one at a time.
    #[inline(always)]
    fn record_volley(&mut self, order: Order, boards: &mut Boards<R>) {
        let closes_other_hits =
            boards.closes_all_on_sinking || boards.closes_all_on_balance && !boards.locates_wrecks;
        while overlap(&self.called, &self.called).any() {
            find_wrecks(&self.ships, &self.called, boards, &mut self.wrecks);
            let mut singly = Vector::zero();
            if closes_other_hits {
                singly = self.lanes_where_order_tells(boards);
            }
            if !singly.any() {
                return record(&self.called, &self.wrecks, boards);
            }
            for (next, &called) in self.next.iter_mut().zip(&self.called) {
                *next = called & singly;
            }
            self.first_cells.keep(order, &mut self.next, &mut Vector::all(1));
            for (&next, called) in self.next.iter().zip(&mut self.called) {
                *called -= next;
            }
            find_wrecks(&self.ships, &self.next, boards, &mut self.wrecks);
            record(&self.next, &self.wrecks, boards);
        }
    }

    /// A mask, given the `wrecks` once all that is `called` has landed.
    #[inline(always)]
    fn lanes_where_order_tells(&self, boards: &Boards<R>) -> Vector<R> {
        let [mut on_wrecks, mut on_others, mut wounds] = [Vector::zero(); 3];
        for ((&called, &wrecks), word) in self.called.iter().zip(&self.wrecks).zip(&boards.words) {
            on_wrecks |= called & wrecks;
            on_others |= called & !wrecks;
            wounds |= word.ships & !(word.unhit | wrecks);
        }
        let is_mixed = !(on_wrecks.is_zero() | on_others.is_zero());
        // With an earlier hit on a ship that stays afloat, the hits cannot balance the sinkings.
        if boards.closes_all_on_sinking { is_mixed } else { is_mixed & wounds.is_zero() }
    }
}

/// Zero in the lanes where the two sets have no cell in common.
#[inline(always)]
fn overlap<R: Register>(a: &[Vector<R>], b: &[Vector<R>]) -> Vector<R> {
    let mut common = Vector::zero();
    for (&a, &b) in a.iter().zip(b) {
        common |= a & b;
    }
    common
}

/// Writes the cells of the `ships` that are sunk once the new `hits` have landed.
#[inline(always)]
fn find_wrecks<R: Register>(
    ships: &[Vector<R>],
    hits: &[Vector<R>],
    boards: &Boards<R>,
    wrecks: &mut [Vector<R>],
) {
    wrecks.fill(Vector::zero());
    for ship in ships.chunks_exact(wrecks.len()) {
        let mut unhit = Vector::zero();
        for ((&cells, &hits), word) in ship.iter().zip(hits).zip(&boards.words) {
            unhit |= cells & word.unhit & !hits;
        }
        let is_sunk = unhit.is_zero();
        for (wrecks, &cells) in wrecks.iter_mut().zip(ship) {
            *wrecks |= cells & is_sunk;
        }
    }
}

/// Takes in new `hits` whose order does not tell, and which leave these `wrecks`.
#[inline(always)]
fn record<R: Register>(hits: &[Vector<R>], wrecks: &[Vector<R>], boards: &mut Boards<R>) {
    let mut wounds = Vector::zero();
    for ((&hits, &wrecks), word) in hits.iter().zip(wrecks).zip(&mut boards.words) {
        word.unhit -= hits;
        wounds |= word.ships & !(word.unhit | wrecks);
    }
    let mut closes = Vector::zero();
    if boards.closes_all_on_sinking {
        closes = !overlap(hits, wrecks).is_zero();
    } else if boards.closes_all_on_balance {
        closes = wounds.is_zero();
    }
    let located = Vector::all(if boards.locates_wrecks { !0 } else { 0 });
    for ((&hits, &wrecks), open) in hits.iter().zip(wrecks).zip(&mut boards.open[MARGIN..]) {
        *open = (*open | hits) & !(closes | wrecks & located);
    }
}
