//! The extra terms, for the rules under which the ledger's own leave much of the luck in.

use super::crowding::Crowding;
use super::extra_sums::{ExtraSums, Shot};
use super::probing;
use super::terms::Ledger;
use super::tracker::{Chart, Tracker};
use crate::layouts::habit::Weighting;
use crate::rules::cell::Cell;
use crate::rules::{Berth, Reveal, Rules, Touch};

#[derive(Clone)]
enum Family {
    Crowding(Crowding),
    Probing,
}

/// Follows one game after another beside a [`Ledger`].
#[derive(Clone)]
pub(super) struct ExtraLedger {
    game: Tracker,
    family: Family,
    sums: ExtraSums,
}

impl ExtraLedger {
    /// `None` where the layouts of this kind of a habit have no extra terms.
    pub fn of_kind(rules: &Rules, weighting: &Weighting) -> Option<ExtraLedger> {
        let rules = weighting.narrowed(rules);
        let family = match (rules.touch(), rules.reveal()) {
            (Touch::Any, Reveal::Hits) => Family::Probing,
            (Touch::Any, _) => return None,
            _ => Family::Crowding(Crowding::default()),
        };
        let game = Tracker::new(Chart::new(&rules, &weighting.uniform_within()?)?);
        Some(ExtraLedger { game, family, sums: [[0.0; _]; _] })
    }

    pub fn is_for_probing(&self) -> bool {
        matches!(self.family, Family::Probing)
    }

    #[inline(always)]
    pub fn start(&mut self, layout: &[Berth]) {
        self.game.start(layout);
        self.sums = [[0.0; _]; _];
        if let Family::Crowding(crowding) = &mut self.family {
            crowding.start(&self.game);
        }
    }

    /// Takes in the shot that the `ledger` has just taken in.
    #[inline(always)]
    pub fn fire(&mut self, cell: Cell, ledger: &Ledger) {
        let (outlook, kinds) = ledger.last_outlook();
        let shot = Shot { cell, struck: self.game.ship_at(cell), outlook, kinds };
        match &mut self.family {
            Family::Crowding(crowding) => crowding.fire(&self.game, &shot, &mut self.sums),
            Family::Probing => probing::fire(&self.game, &shot, &mut self.sums),
        }
        self.game.record(cell, shot.struck);
    }

    /// The sums over the shots so far.
    pub fn terms(&self) -> &[f32] {
        self.sums.as_flattened()
    }
}
