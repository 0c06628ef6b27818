//! Ways in which ships can cover the hits: all of them, or a fair sample where they are many.
//!
//! The hits are covered one after another. Whenever there are too many guesses, the likely ones are
//! kept, and evenly spaced ones among the rest stand for those between them (Fearnhead and
//! Clifford's resampling).

use crate::exact::covers::Evidence;
use crate::layouts::berth_table::{BerthId, BerthSet, BerthTable};
use crate::rules::cell::Cell;
use std::ops::Range;

/// How much likelier a guess is taken to be for each further hit that it explains.
const PER_HIT: f64 = 7.0;
/// Stands in for the number of open berths of a kind that has none.
const FEWEST_BERTHS: f64 = 0.3;

/// Some ships that cover every hit, each at least one.
pub(super) struct Cover<'a> {
    pub placed: &'a [BerthId],
    /// How many covers like it this one stands for.
    pub share: f64,
}

#[derive(Clone)]
struct Guess {
    /// Where its ships are in the list of them all.
    ships: Range<usize>,
    /// Roughly in proportion to the chance of all that it stands for.
    weight: f64,
    share: f64,
}

/// A guess, perhaps with one more ship.
#[derive(Clone, Copy)]
struct Extension {
    parent: usize,
    added: Option<BerthId>,
    weight: f64,
}

#[derive(Default)]
pub(super) struct Guesses<const W: usize> {
    guesses: Vec<Guess>,
    parents: Vec<Guess>,
    ships: Vec<BerthId>,
    extensions: Vec<Extension>,
    /// By the number of a berth of one kind on the hit in hand, what it multiplies a weight by.
    factors: Vec<f64>,
}

/// What the guesses go by.
pub(super) struct Inputs<'a, const W: usize> {
    pub table: &'a BerthTable<W>,
    pub evidence: &'a Evidence<W>,
    /// For each kind, the berths that cross no hit.
    pub open: &'a [BerthSet<W>],
    /// For each kind, by the number of a berth, its weight under the habit. The mean is 1.
    pub priors: &'a [Vec<f64>],
}

impl<const W: usize> Guesses<W> {
    /// Finds at most about `most` covers, and says whether there is any.
    pub fn find(&mut self, inputs: &Inputs<W>, most: usize) -> bool {
        self.ships.clear();
        self.guesses.clear();
        self.guesses.push(Guess { ships: 0..0, weight: 1.0, share: 1.0 });
        for &hit in &inputs.evidence.to_cover {
            if self.extend(inputs, hit) {
                self.resample(most);
            }
        }
        self.drop_sunk_fleets(inputs);
        !self.guesses.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = Cover<'_>> {
        let cover =
            |guess: &Guess| Cover { placed: &self.ships[guess.ships.clone()], share: guess.share };
        self.guesses.iter().map(cover)
    }

    /// A game that goes on has a ship afloat, even where no answer says so.
    fn drop_sunk_fleets(&mut self, Inputs { table, evidence, .. }: &Inputs<W>) {
        let fleet_size: usize = table.kinds.iter().map(|kind| kind.ships).sum();
        self.guesses.retain(|guess| {
            let placed = self.ships[guess.ships.clone()].iter().map(|&id| table.berth(id));
            placed.len() < fleet_size || !evidence.survived.rules_out(placed)
        });
    }

    /// Lists the ways for the guesses to cover `hit` too, and says whether any has to change.
    fn extend(&mut self, inputs: &Inputs<W>, hit: Cell) -> bool {
        let Inputs { table, evidence, open, priors } = inputs;
        let Guesses { guesses, ships, extensions, factors, .. } = self;
        let covers_it = |guess: &Guess| {
            ships[guess.ships.clone()].iter().any(|&id| table.berth(id).contains(hit))
        };
        extensions.clear();
        let mut lacking = Vec::new();
        for (parent, guess) in guesses.iter().enumerate() {
            if covers_it(guess) {
                extensions.push(Extension { parent, added: None, weight: guess.weight });
            } else {
                lacking.push(parent);
            }
        }
        if lacking.is_empty() {
            return false;
        }
        factors.resize(64 * W, 0.0);
        for (kind, &crossing) in table.crossing(hit).iter().enumerate() {
            let possible = evidence.berths[kind] & crossing;
            let per_berth = 1.0 / (open[kind].len() as f64).max(FEWEST_BERTHS);
            for number in possible.iter() {
                let cells = table.berth(BerthId { kind, number }).iter();
                let hits = cells.filter(|&cell| evidence.hits.contains(cell));
                let alone = priors[kind][number] * per_berth;
                factors[number] = hits.fold(alone, |factor, _| factor * PER_HIT);
            }
            for &parent in &lacking {
                let guess = &guesses[parent];
                let (mut berths, mut left) = (possible, table.kinds[kind].ships);
                for &id in &ships[guess.ships.clone()] {
                    berths = berths - table.clashing(id)[kind];
                    left -= usize::from(id.kind == kind);
                }
                for number in berths.iter().filter(|_| left > 0) {
                    let weight = guess.weight * left as f64 * factors[number];
                    let added = Some(BerthId { kind, number });
                    extensions.push(Extension { parent, added, weight });
                }
            }
        }
        true
    }

    /// Keeps at most about `most` of the extensions, as the new guesses.
    fn resample(&mut self, most: usize) {
        let Guesses { guesses, parents, ships, extensions, .. } = self;
        let total: f64 = extensions.iter().map(|extension| extension.weight).sum();
        let spacing = spacing(extensions, total, most);
        std::mem::swap(guesses, parents);
        guesses.clear();
        let mut passed = spacing / 2.0;
        for &Extension { parent, added, weight } in extensions.iter() {
            let Guess { ships: placed, mut share, .. } = parents[parent].clone();
            if weight < spacing {
                passed += weight;
                if passed < spacing {
                    continue;
                }
                passed -= spacing;
                share *= spacing / weight;
            }
            let mut placed = placed;
            if let Some(id) = added {
                let first = ships.len();
                ships.extend_from_within(placed);
                ships.push(id);
                placed = first..ships.len();
            }
            guesses.push(Guess { ships: placed, weight: weight.max(spacing) / total, share });
        }
    }
}

/// The weight that each of the lighter `extensions` that is kept stands for.
fn spacing(extensions: &[Extension], total: f64, most: usize) -> f64 {
    const PASSES: usize = 3;
    if extensions.len() <= most {
        return 0.0;
    }
    let mut spacing = total / most as f64;
    for _ in 0..PASSES {
        let (mut heavy, mut rest) = (0, 0.0);
        for extension in extensions {
            heavy += usize::from(extension.weight >= spacing);
            rest += if extension.weight < spacing { extension.weight } else { 0.0 };
        }
        spacing = rest / most.saturating_sub(heavy).max(1) as f64;
    }
    spacing
}
