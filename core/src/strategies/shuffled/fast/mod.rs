//! The fast path of `random`, `hunt` and `parity`.
//!
//! These strategies shoot in an order that only a hit changes. So a step fires all the misses up
//! to the next hit at once, as a set, and a game takes as many steps as the fleet has cells. A
//! game runs in each lane of a vector. Under a salvo, a step is a volley.

mod boards;
mod first_cells;
mod fleet;
mod keys;
mod packing;
mod search;
#[cfg(test)]
mod tests;
mod volleys;

use super::Variant;
use crate::base::error::Result;
use crate::base::rng::{Purpose, Streams};
use crate::base::simd::vector::{Register, Vector};
use crate::base::simd::{RegisterTask, Simd};
use crate::game::score::Score;
use crate::rules::{Rules, Touch};
use crate::strategies::engine::{DealtGames, Engine, ShotLog};
use boards::{Boards, Targets};
use keys::Keys;
use packing::{Packing, Spot};
use search::Search;
use volleys::Volleys;

/// `plain` plays the games whose shots are logged, for a step here fires its misses in no order.
/// It also plays fleets that are not all straight.
pub(crate) fn engine(
    kind: Variant,
    rules: &Rules,
    simd: Simd,
    plain: Box<dyn Engine>,
) -> Box<dyn Engine> {
    if !rules.fleet().is_straight() || is_plain_as_quick(kind, rules, simd) {
        return plain;
    }
    Box::new(FastUnlessLogged { fast: simd.with_registers(Build(kind, rules)), plain })
}

/// A volley in lanes goes through the whole board, and the plain `hunt` does not. With the few lanes
/// of portable vectors, that is as quick for small volleys on a large board.
fn is_plain_as_quick(kind: Variant, rules: &Rules, simd: Simd) -> bool {
    const WORDS_THAT_ALWAYS_PAY: usize = 4;
    let is_large =
        Packing::new(rules.board()).words() > WORDS_THAT_ALWAYS_PAY + rules.volley_size();
    kind == Variant::Hunt && rules.has_salvo() && simd.is_portable() && is_large
}

struct Build<'a>(Variant, &'a Rules);

impl RegisterTask for Build<'_> {
    type Output = Box<dyn Engine>;

    fn run<R: Register>(self) -> Box<dyn Engine> {
        Box::new(ShuffledEngine::<R>::new(self.0, self.1))
    }
}

struct FastUnlessLogged {
    fast: Box<dyn Engine>,
    plain: Box<dyn Engine>,
}

impl Engine for FastUnlessLogged {
    fn play(&mut self, batch: DealtGames, scores: &mut [Score], log: &mut ShotLog) -> Result<()> {
        let engine = if log.is_kept() { &mut self.plain } else { &mut self.fast };
        engine.play(batch, scores, log)
    }
}

struct ShuffledEngine<R> {
    kind: Variant,
    keys: Keys<R>,
    boards: Boards<R>,
    search: Search<R>,
    /// Under a salvo.
    volleys: Option<Volleys<R>>,
    /// Whether hits bar cells, so that each search must mark its misses at once.
    bars_cells: bool,
    /// Where a search goes through every key, lanes wait this many steps and search together.
    steps_between_searches: usize,
    /// The length of the shortest ship.
    shortest: u32,
}

impl<R: Register> Engine for ShuffledEngine<R> {
    fn play(&mut self, batch: DealtGames, scores: &mut [Score], _: &mut ShotLog) -> Result<()> {
        let lanes = Vector::<R>::LANES;
        let streams = Streams::new(batch.seed, Purpose::Strategy);
        self.keys.prepare(streams);
        for (index, scores) in scores.chunks_mut(lanes).enumerate() {
            batch.stop.check()?;
            let shots = R::run(
                #[inline(always)]
                || self.play_lanes(streams, batch, index * lanes, |_| ()),
            );
            for (score, &shots) in scores.iter_mut().zip(shots.lanes()) {
                *score = Score::won(shots as usize);
            }
        }
        Ok(())
    }
}

impl<R: Register> ShuffledEngine<R> {
    fn new(kind: Variant, rules: &Rules) -> Self {
        let (boards, search) = (Boards::new(kind, rules), Search::new(kind, rules));
        let leaves_wounded = boards.closes_all_on_sinking;
        let needs_key =
            |column, row| rules.has_salvo() || leaves_wounded || search.covers(column + row);
        let bars_cells = rules.touch() != Touch::Any;
        let waits = leaves_wounded || bars_cells;
        ShuffledEngine {
            kind,
            keys: Keys::new(boards.packing, needs_key),
            boards,
            search,
            volleys: rules.has_salvo().then(|| Volleys::new(kind, rules)),
            bars_cells,
            shortest: rules.fleet().shortest() as u32,
            steps_between_searches: if waits { rules.fleet().longest() } else { 1 },
        }
    }

    /// Plays the games of `batch` from index `first`, and returns their numbers of shots. Tests
    /// `watch` each hit.
    #[inline(always)]
    fn play_lanes(
        &mut self,
        streams: Streams,
        batch: DealtGames,
        first: usize,
        watch: impl FnMut(Spot<R>),
    ) -> Vector<R> {
        self.keys.shuffle(streams, batch.games, first);
        self.boards.fleet.reset(self.boards.packing, batch, first);
        if let Some(volleys) = &mut self.volleys {
            self.boards.reset();
            volleys.sink_the_fleet(&self.keys, &mut self.boards);
        } else if self.kind == Variant::Random {
            self.search.shoot_until_the_last_ship_cell(&self.keys, &mut self.boards);
        } else {
            self.sink_the_fleet(watch);
        }
        self.boards.shots()
    }

    #[inline(always)]
    fn sink_the_fleet(&mut self, mut watch: impl FnMut(Spot<R>)) {
        let ShuffledEngine { keys, boards, search, .. } = self;
        boards.reset();
        let leaves_wounded = boards.closes_all_on_sinking;
        if !leaves_wounded {
            search.reset(keys, boards);
        }
        // A copy stays in registers.
        let packing = boards.packing;
        // In steps: until the next search, and for how long what it has looked ahead to holds.
        let (mut hit, mut wait, mut foresight) = (Spot::none(), 0, 0_u32);
        loop {
            if wait == 0 || !hit.bit.any() {
                let searching = hit.bit.is_zero() & !boards.cells_left.is_zero();
                let found = if leaves_wounded {
                    search.find_any_ship(keys, boards, searching)
                } else {
                    if foresight == 0 {
                        search.look_ahead(keys, boards);
                        foresight = self.shortest;
                    }
                    search.find_whole_ship(searching)
                };
                if self.bars_cells {
                    search.mark_misses(keys, boards);
                }
                hit = hit.replaced(searching, found);
                wait = self.steps_between_searches;
            }
            (wait, foresight) = (wait - 1, foresight.saturating_sub(1));
            watch(hit);
            if !boards.count(hit) {
                break;
            }
            boards.record(hit, packing);
            hit = if self.kind == Variant::Parity {
                let hit = boards.follow(Targets::LineEnds, Vector::all(!0), packing);
                let waiting = hit.bit.is_zero();
                hit.replaced(waiting, boards.follow(Targets::Neighbours, waiting, packing))
            } else {
                boards.follow(Targets::Neighbours, Vector::all(!0), packing)
            };
        }
        if !leaves_wounded && !self.bars_cells {
            search.mark_misses(keys, boards);
        }
    }
}
