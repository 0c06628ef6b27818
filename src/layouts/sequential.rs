//! Layouts built ship by ship, longest first, as most other programs build them.

use crate::base::rng::Rng;
use crate::rules::grid::Grid;
use crate::rules::{Berth, Rules, Touch};

/// Blind tries for one ship before its free berths are listed. Both ways are uniform.
const TRIES: usize = 16;

pub(super) struct Sequential {
    berths: Vec<Vec<Berth>>,
    board: Grid,
    touch: Touch,
}

impl Sequential {
    pub fn new(rules: &Rules) -> Sequential {
        let all = |&length| Berth::all(rules.board(), length).collect();
        let berths = rules.fleet().lengths().iter().map(all).collect();
        Sequential { berths, board: rules.board().cells(), touch: rules.touch() }
    }

    /// Whether dead ends are rare enough for [`Sequential::draw`] to finish soon.
    pub fn is_practical(&self, mut rng: Rng) -> bool {
        const WORK: usize = 10_000_000;
        const WANTED: usize = 4;
        let attempts = WORK / self.berths.iter().map(|all| all.len() + 4 * TRIES).sum::<usize>();
        let mut layout = vec![Berth::default(); self.berths.len()];
        (0..attempts).filter_map(|_| self.attempt(&mut rng, &mut layout)).nth(WANTED - 1).is_some()
    }

    pub fn draw(&self, rng: &mut Rng, layout: &mut [Berth]) {
        while self.attempt(rng, layout).is_none() {}
    }

    fn attempt(&self, rng: &mut Rng, layout: &mut [Berth]) -> Option<()> {
        let mut free = self.board;
        for (slot, all) in layout.iter_mut().zip(&self.berths) {
            let fits = |berth: &Berth| berth.is_within(&free);
            *slot = (0..TRIES).map(|_| all[rng.index(all.len())]).find(fits).or_else(|| {
                let left = || all.iter().copied().filter(fits);
                left().nth(rng.index(left().count()))
            })?;
            free -= slot.claim(self.touch);
        }
        Some(())
    }
}
