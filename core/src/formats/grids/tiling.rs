//! Finds the layouts that cover some cells of a drawing, by backtracking.

use crate::layouts::layout::check_berth;
use crate::rules::cell::Cell;
use crate::rules::grid::Grid;
use crate::rules::{Berth, Rules};
use std::collections::BTreeMap;

const MOST_STEPS: usize = 100_000;
const STAR: char = '*';

/// Up to two layouts that cover `cells` and agree with the `marks`, which are in reading order.
/// `None` if the search would take too long.
pub(super) fn layouts(marks: &[String], cells: Grid, rules: &Rules) -> Option<Vec<Vec<Berth>>> {
    let mut tiling = Tiling { marks, rules, placed: Vec::new(), found: Vec::new(), steps: 0 };
    let mut starting: BTreeMap<Cell, Vec<Berth>> = BTreeMap::new();
    for &(shape, _) in rules.fleet().kinds() {
        for berth in shape.berths(rules.board()) {
            if berth.is_within(&cells) && tiling.is_drawn(berth) {
                starting.entry(berth.first()).or_default().push(berth);
            }
        }
    }
    tiling.cover(cells, &starting);
    (tiling.steps <= MOST_STEPS).then_some(tiling.found)
}

struct Tiling<'a> {
    marks: &'a [String],
    rules: &'a Rules,
    placed: Vec<Berth>,
    found: Vec<Vec<Berth>>,
    steps: usize,
}

impl Tiling<'_> {
    /// The first cell that is left can only be the first cell of a ship. `starting` has the berths
    /// by their first cells.
    fn cover(&mut self, left: Grid, starting: &BTreeMap<Cell, Vec<Berth>>) {
        self.steps += 1;
        if self.found.len() == 2 || self.steps > MOST_STEPS {
            return;
        }
        let Some(first) = left.first() else {
            if !self.borrows_a_head() {
                self.found.push(self.placed.clone());
            }
            return;
        };
        for &berth in starting.get(&first).into_iter().flatten() {
            if berth.is_within(&left) && self.has_room_for(berth) {
                self.placed.push(berth);
                self.cover(left - berth.cells(), starting);
                self.placed.pop();
            }
        }
    }

    fn has_room_for(&self, berth: Berth) -> bool {
        let placed = self.placed.iter().filter(|other| other.shape() == berth.shape()).count();
        let is_missing = |&(shape, ships): &(_, usize)| shape == berth.shape() && placed < ships;
        self.rules.fleet().kinds().iter().any(is_missing)
            && check_berth(self.rules, &self.placed, berth).is_ok()
    }

    fn mark(&self, cell: Cell) -> &str {
        &self.marks[self.rules.board().index(cell)]
    }

    /// The mark of the first of its cells that is no head.
    fn body_mark(&self, berth: Berth) -> &str {
        self.mark((berth.cells() - berth.heads()).first().expect("a ship is not all heads"))
    }

    /// Whether its body has one mark, which does not stand for a head. A head may have any mark but
    /// a starred one of another ship.
    fn is_drawn(&self, berth: Berth) -> bool {
        let (body, heads) = (self.body_mark(berth), berth.heads());
        let stands_for_a_head = body.eq_ignore_ascii_case("H") || body.contains(STAR);
        let fits = |cell| match self.mark(cell) {
            mark if !heads.contains(cell) => mark == body,
            mark => !mark.contains(STAR) || ["", body].contains(&mark.trim_matches(STAR)),
        };
        berth.iter().all(fits) && !(stands_for_a_head && self.rules.fleet().has_heads())
    }

    /// Whether some head has the mark of another ship's body, and not that of its own.
    fn borrows_a_head(&self) -> bool {
        let is_of_a_body = |mark| self.placed.iter().any(|&berth| self.body_mark(berth) == mark);
        self.placed.iter().any(|&berth| {
            let mut marks = berth.heads().iter().map(|head| self.mark(head));
            marks.any(|mark| mark != self.body_mark(berth) && is_of_a_body(mark))
        })
    }
}
