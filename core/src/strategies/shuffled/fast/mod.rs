//! The fast path of `random`, `hunt` and `parity`.
//!
//! These strategies shoot in an order that only a hit changes. So a step fires all the misses up
//! to the next hit at once, as a set, and a game takes as many steps as the fleet has cells. A
//! game runs in each lane of a vector.

mod boards;
mod fleet;
mod keys;
mod packing;
mod search;
#[cfg(test)]
mod tests;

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
use packing::Spot;
use search::Search;

/// `plain` plays the games whose shots are logged, for a step here fires its misses in no order.
/// It plays salvos too, and fleets that are not all straight.
pub(crate) fn engine(
    kind: Variant,
    rules: &Rules,
    simd: Simd,
    plain: Box<dyn Engine>,
) -> Box<dyn Engine> {
    if rules.has_salvo() || !rules.fleet().is_straight() {
        return plain;
    }
    Box::new(FastUnlessLogged { fast: simd.with_registers(Build(kind, rules)), plain })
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
    /// Whether hits bar cells, so that each search must mark its misses at once.
    bars_cells: bool,
    /// Where a search goes through every key, lanes wait this many steps and search together.
    steps_between_searches: usize,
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
        let (boards, search) = (Boards::new(rules), Search::new(kind, rules));
        let leaves_wounded = boards.closes_all_on_sinking;
        let needs_key = |column, row| leaves_wounded || search.covers(column + row);
        let bars_cells = rules.touch() != Touch::Any;
        let waits = leaves_wounded || bars_cells;
        ShuffledEngine {
            kind,
            keys: Keys::new(boards.packing, needs_key),
            boards,
            search,
            bars_cells,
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
        if self.kind == Variant::Random {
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
        let mut wait = 0;
        while boards.cells_left.any() {
            let mut hit = Spot::none();
            if self.kind == Variant::Parity {
                hit = boards.follow(Targets::LineEnds, hit);
            }
            hit = boards.follow(Targets::Neighbours, hit);
            if wait == 0 || !hit.bit.any() {
                let searching = hit.bit.is_zero() & !boards.cells_left.is_zero();
                let found = if leaves_wounded {
                    search.find_any_ship(keys, boards, searching)
                } else {
                    search.find_whole_ship(keys, boards, searching)
                };
                if self.bars_cells {
                    search.mark_misses(keys, boards);
                }
                hit = hit.replaced(searching, found);
                wait = self.steps_between_searches;
            }
            wait -= 1;
            boards.record(hit);
            watch(hit);
        }
        if !leaves_wounded && !self.bars_cells {
            search.mark_misses(keys, boards);
        }
    }
}
