//! Layouts built ship by ship, largest first, as most other programs build them.

use crate::base::rng::Rng;
use crate::rules::grid::Grid;
use crate::rules::{Berth, Rules, Touch};

/// Blind tries for one ship before its free berths are listed. Both ways are uniform.
const TRIES: usize = 16;

pub(super) struct Sequential {
    /// For each ship.
    berths: Vec<Vec<Berth>>,
    board: Grid,
    touch: Touch,
}

impl Sequential {
    pub fn new(rules: &Rules) -> Sequential {
        let all = |&shape| rules.berths(shape).collect();
        let berths = rules.fleet().shapes().iter().map(all).collect();
        Sequential { berths, board: rules.board().cells(), touch: rules.touch() }
    }

    /// Whether dead ends are rare enough for [`Sequential::draw`] to finish soon.
    pub fn is_practical(&self, mut rng: Rng) -> bool {
        const WORK: usize = 10_000_000;
        const WANTED: usize = 4;
        if self.berths.iter().any(Vec::is_empty) {
            return false;
        }
        let work_per_attempt: usize = self.berths.iter().map(|all| all.len() + 4 * TRIES).sum();
        let mut layout = vec![Berth::default(); self.berths.len()];
        let mut found = 0;
        for _ in 0..WORK / work_per_attempt {
            if self.attempt(&mut rng, &mut layout) {
                found += 1;
            }
            if found == WANTED {
                return true;
            }
        }
        false
    }

    pub fn draw(&self, rng: &mut Rng, layout: &mut [Berth]) {
        while !self.attempt(rng, layout) {}
    }

    /// Writes a layout, or says `false` at a dead end.
    fn attempt(&self, rng: &mut Rng, layout: &mut [Berth]) -> bool {
        let mut free = self.board;
        for (slot, all) in layout.iter_mut().zip(&self.berths) {
            let Some(berth) = draw_berth(all, &free, rng) else { return false };
            *slot = berth;
            free -= berth.claim(self.touch);
        }
        true
    }
}

/// One of `all` that lies within `free`, each as likely.
fn draw_berth(all: &[Berth], free: &Grid, rng: &mut Rng) -> Option<Berth> {
    for _ in 0..TRIES {
        let berth = all[rng.index(all.len())];
        if berth.is_within(free) {
            return Some(berth);
        }
    }
    let fitting = || all.iter().copied().filter(|berth| berth.is_within(free));
    fitting().nth(rng.index(fitting().count()))
}
