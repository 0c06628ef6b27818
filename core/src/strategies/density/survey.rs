//! What `density` makes of a view, before it counts berths.
//!
//! Under `labels` each wounded ship is known with its hits. Its berths give chances of their own,
//! and the rest of the count is of the ships that are whole.

use crate::game::view::View;
use crate::rules::cell::{Cell, MAX_SIDE};
use crate::rules::grid::Grid;
use crate::rules::{Berth, Reveal};

/// The chance of what is sure.
pub(super) const SURE: u32 = 1 << 16;
/// The bits of a cell's code.
const CODES: u16 = 0x3ff;

/// One number that sorts by `chance`, then by `score`, and then puts the first cell highest. To compare
/// such numbers needs no branch.
#[inline(always)]
pub(super) fn sorting_key(chance: u32, score: u32, cell: Cell) -> u64 {
    u64::from(chance) << 42 | u64::from(score) << 10 | u64::from(!cell.code() & CODES)
}

#[inline(always)]
pub(super) fn cell_of_key(key: u64) -> Cell {
    Cell::from_code(!key as u16 & CODES)
}

pub(crate) struct Survey {
    /// Cells that no berth that is counted may use.
    pub blocked: Grid,
    pub open_hits: Grid,
    /// The number of ships of each length whose berths are counted.
    pub ships: [u8; MAX_SIDE + 1],
    /// Each cell that a wounded ship may lie on, with the chance, under `labels`.
    leads: Vec<(Cell, u32)>,
}

impl Survey {
    pub fn of(view: &View) -> Survey {
        let mut survey = Survey {
            blocked: *view.blocked(),
            open_hits: view.open_hits(),
            ships: view.afloat_by_length(),
            leads: Vec::new(),
        };
        if view.rules().reveal() == Reveal::Labels && !survey.open_hits.is_empty() {
            survey.follow_labels(view);
        }
        survey
    }

    fn follow_labels(&mut self, view: &View) {
        // Each wounded ship's number, with its first and its last hit.
        let mut wounds = Vec::<(usize, Cell, Cell)>::new();
        for &(cell, answer) in
            view.history().iter().filter(|(cell, _)| self.open_hits.contains(*cell))
        {
            let Some(ship) = answer.ship() else { continue };
            match wounds.iter_mut().find(|(other, ..)| *other == ship) {
                Some((_, first, last)) => (*first, *last) = (cell.min(*first), cell.max(*last)),
                None => wounds.push((ship, cell, cell)),
            }
        }
        self.blocked |= std::mem::take(&mut self.open_hits);
        let free = view.rules().board().cells() - self.blocked;
        for (ship, first, last) in wounds {
            let length = view.rules().fleet().lengths()[ship - 1];
            self.ships[length] -= 1;
            self.add_leads(Berth::span(first, last), length, &free);
        }
    }

    /// For a ship of `length` whose hits stretch over `span`.
    fn add_leads(&mut self, span: Berth, length: usize, free: &Grid) {
        let missing = length - span.length();
        let room = |end: Cell, (right, down): (isize, isize)| {
            let onward =
                (1..=missing as isize).map_while(|steps| end.offset(right * steps, down * steps));
            onward.take_while(|&cell| free.contains(cell)).count()
        };
        // For each way that it may lie: a step along it, and the room before and after the span.
        let ways = [(1, 0), (0, 1)].map(|(right, down)| {
            let may_lie_so = span.length() == 1 || span.is_down() == (down == 1);
            let sides = || [room(span.first(), (-right, -down)), room(span.last(), (right, down))];
            (
                (right, down),
                may_lie_so.then(sides).filter(|[before, after]| before + after >= missing),
            )
        });
        let berths = |[before, after]: [usize; 2]| before + after + 1 - missing;
        let all: usize = ways.iter().filter_map(|&(_, sides)| sides).map(berths).sum();
        let Some(each) = SURE.checked_div(all as u32) else { return };
        for ((right, down), sides) in ways {
            let Some(sides @ [before, after]) = sides else { continue };
            for (end, room, sign) in [(span.first(), before, -1), (span.last(), after, 1)] {
                for distance in 1..=room {
                    let steps = sign * distance as isize;
                    let crossing = berths(sides).min(room + 1 - distance) as u32;
                    self.add_lead(end.offset(right * steps, down * steps), crossing * each);
                }
            }
        }
        for gap in span.iter().filter(|&cell| free.contains(cell)) {
            self.add_lead(Some(gap), SURE);
        }
    }

    #[inline(always)]
    fn add_lead(&mut self, cell: Option<Cell>, chance: u32) {
        match self.leads.iter_mut().find(|(other, _)| Some(*other) == cell) {
            Some((_, sum)) => *sum += chance,
            None => self.leads.extend(cell.map(|cell| (cell, chance))),
        }
    }

    /// The likeliest cell of a wounded ship that may still be shot. Among equals it has the highest
    /// `score` for the other ships, and then comes first in reading order.
    #[inline]
    pub fn best_lead(&self, view: &View, score: impl Fn(Cell) -> u32) -> Option<Cell> {
        let leads = self.leads.iter().filter(|&&(cell, _)| view.may_shoot(cell));
        leads.map(|&(cell, chance)| sorting_key(chance, score(cell), cell)).max().map(cell_of_key)
    }

    /// The lengths of the ships whose berths are counted, shortest first.
    pub fn lengths(&self) -> impl Iterator<Item = usize> {
        (1..=MAX_SIDE).flat_map(|length| std::iter::repeat_n(length, self.ships[length].into()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::rng::Rng;
    use crate::game::referee::Referee;
    use crate::testing::{deal, random_rules};
    use std::collections::BTreeMap;

    #[test]
    fn leads_have_the_chances_that_a_list_of_each_wounded_ships_berths_gives() {
        let mut rng = Rng::new(1);
        for _ in 0..300 {
            let rules = random_rules(&mut rng, 8, 5).with_reveal(Reveal::Labels);
            let mut referee = Referee::new(&rules, deal(&rules, 1).get(0));
            while !referee.is_won() {
                let view = referee.view();
                let mut chances = BTreeMap::<Cell, f64>::new();
                for (ship, &length) in (1..).zip(rules.fleet().lengths()) {
                    let hits = view.hits_on(ship);
                    let fits = |berth: &Berth| {
                        !hits.is_empty() && berth.cells() - view.candidates() == hits
                    };
                    let berths: Vec<_> = Berth::all(rules.board(), length).filter(fits).collect();
                    for cell in berths.iter().flat_map(|berth| berth.cells() - hits) {
                        *chances.entry(cell).or_default() += 1.0 / berths.len() as f64;
                    }
                }
                let leads = Survey::of(view).leads;
                assert_eq!(leads.len(), chances.len(), "{rules}: {view}");
                for (cell, chance) in leads {
                    assert!((f64::from(chance) / f64::from(SURE) - chances[&cell]).abs() < 1e-3);
                }
                referee.fire(rng.pick(view.unshot()).unwrap()).unwrap();
            }
        }
    }
}
