//! All the terms of a batch of games, by the quickest way that the rules allow.

use super::extra::ExtraLedger;
use super::extra_sums::EXTRA_TERMS;
use super::lockstep::Lockstep;
use super::terms::{Ledger, TERMS};
use crate::base::error::Result;
use crate::base::simd::{LANES, Simd};
use crate::layouts::habit::Weighting;
use crate::layouts::habit::draw::WeightedIndex;
use crate::layouts::kind_of_game;
use crate::rules::cell::Cell;
use crate::rules::{Berth, Rules};
use crate::strategies::engine::DealtGames;

/// The ledger's terms, and then the extra ones.
pub(super) const ALL_TERMS: usize = TERMS + EXTRA_TERMS;
/// Fewer games are quicker one by one than in lockstep.
const FEWEST_IN_LOCKSTEP: usize = 16;

/// A ledger for each kind of a habit, for the games of one seed.
pub struct Ledgers {
    each: Vec<Ledger>,
    shares: WeightedIndex,
    seed: u64,
}

impl Ledgers {
    pub fn new(rules: &Rules, kinds: &[Weighting], seed: u64) -> Ledgers {
        let each = kinds.iter().map(|kind| Ledger::of_kind(rules, kind)).collect();
        Ledgers { each, shares: WeightedIndex::new(kinds.iter().map(|kind| kind.share)), seed }
    }

    fn kind_of(&self, game: u64) -> usize {
        kind_of_game(&self.shares, self.seed, game)
    }

    pub fn of_game(&mut self, game: u64) -> &mut Ledger {
        let kind = self.kind_of(game);
        &mut self.each[kind]
    }
}

/// Works out terms under one set of rules and one habit.
#[derive(Clone)]
pub(super) struct TermCounter {
    rules: Rules,
    kinds: Vec<Weighting>,
    simd: Simd,
    /// For each kind.
    extras: Vec<Option<ExtraLedger>>,
    lockstep: Option<Lockstep>,
}

impl TermCounter {
    pub fn new(rules: &Rules, kinds: Vec<Weighting>, simd: Simd) -> TermCounter {
        let extras = Vec::from_iter(kinds.iter().map(|kind| ExtraLedger::of_kind(rules, kind)));
        let lockstep = match (&kinds[..], &extras[..]) {
            ([kind], [None]) => Lockstep::of_kind(rules, kind),
            _ => None,
        };
        TermCounter { rules: rules.clone(), kinds, simd, extras, lockstep }
    }

    /// The plain twin, if this is not that already.
    #[cfg(test)]
    pub fn plain(&self) -> Option<TermCounter> {
        self.lockstep.as_ref().map(|_| TermCounter { lockstep: None, ..self.clone() })
    }

    pub fn has_probing_terms(&self) -> bool {
        self.extras.iter().flatten().any(ExtraLedger::is_for_probing)
    }

    /// Hands `visit` the index and the terms of each game, in an order that only the games decide.
    /// Terms that the rules lack are left off the end.
    pub fn each_game(
        &self,
        dealt: DealtGames,
        shots: &[Vec<Cell>],
        visit: &mut dyn FnMut(usize, &[f32]),
    ) -> Result<()> {
        match self.lockstep.as_ref().filter(|_| shots.len() >= FEWEST_IN_LOCKSTEP) {
            Some(lockstep) => self.in_lockstep(&mut lockstep.clone(), dealt, shots, visit),
            None => self.one_by_one(dealt, shots, visit),
        }
    }

    fn in_lockstep(
        &self,
        lockstep: &mut Lockstep,
        dealt: DealtGames,
        shots: &[Vec<Cell>],
        visit: &mut dyn FnMut(usize, &[f32]),
    ) -> Result<()> {
        // Games of about one length leave few lanes idle.
        let mut order = Vec::from_iter(shots.iter().map(Vec::len).zip(0..));
        order.sort_by_key(|&(length, _)| length);
        for group in order.chunks(LANES) {
            dealt.stop.check()?;
            let game = |&(_, index): &(usize, usize)| (dealt.layouts.get(index), &shots[index][..]);
            lockstep.follow(&Vec::from_iter(group.iter().map(game)), self.simd);
            for (lane, &(_, index)) in group.iter().enumerate() {
                visit(index, &lockstep.terms(lane));
            }
        }
        Ok(())
    }

    fn one_by_one(
        &self,
        dealt: DealtGames,
        shots: &[Vec<Cell>],
        visit: &mut dyn FnMut(usize, &[f32]),
    ) -> Result<()> {
        let mut ledgers = Ledgers::new(&self.rules, &self.kinds, dealt.seed);
        let (mut extras, mut terms) = (self.extras.clone(), Vec::new());
        for (index, shots) in shots.iter().enumerate() {
            dealt.stop.check()?;
            let kind = ledgers.kind_of(dealt.games.number(index));
            let (ledger, extra) = (&mut ledgers.each[kind], &mut extras[kind]);
            follow(ledger, extra, dealt.layouts.get(index), shots, self.simd);
            terms.clear();
            terms.extend(ledger.terms());
            terms.extend(extra.iter().flat_map(ExtraLedger::terms));
            visit(index, &terms);
        }
        Ok(())
    }
}

#[inline(never)]
fn follow(
    ledger: &mut Ledger,
    extra: &mut Option<ExtraLedger>,
    layout: &[Berth],
    shots: &[Cell],
    simd: Simd,
) {
    simd.run(
        #[inline(always)]
        || {
            ledger.start(layout);
            if let Some(extra) = extra {
                extra.start(layout);
            }
            for &shot in shots {
                ledger.fire(shot);
                if let Some(extra) = extra {
                    extra.fire(shot, ledger);
                }
            }
        },
    );
}
