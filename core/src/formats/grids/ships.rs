//! Parts the marks of a grid into the ships of a fleet.

use super::lines::is_water;
use crate::base::text::{counted, joined};
use crate::layouts::layout::{check_berth, check_layout};
use crate::rules::cell::Cell;
use crate::rules::grid::Grid;
use crate::rules::{Berth, Rules, Touch};
use std::collections::BTreeSet;

const MOST_STEPS: usize = 100_000;
const REMEDY: &str = "give each ship a mark of its own";

/// The one layout that `marks`, in reading order, can stand for.
pub(super) fn find(marks: &[String], rules: &Rules) -> Result<Vec<Berth>, String> {
    let cells = ship_cells(marks, rules);
    let area = rules.fleet().area();
    if cells.len() == area {
        return layout_on(marks, cells, rules);
    }
    // Water has some other mark. It is one that leaves as many cells as the fleet has.
    let board = rules.board();
    let besides = |water: &String| -> Grid {
        board.cells().iter().filter(|&cell| marks[board.index(cell)] != *water).collect()
    };
    let choices = BTreeSet::from_iter(marks).into_iter().map(besides);
    let choices = choices.filter(|ships| ships.len() == area && cells == board.cells());
    let mut readings: Vec<_> = choices.map(|ships| layout_on(marks, ships, rules)).collect();
    readings.sort_by_key(Result::is_err);
    if let [Ok(_), Ok(_), ..] = readings[..] {
        return Err("it is ambiguous which mark is water; write water as . ~ 0 _ or -".into());
    }
    readings.into_iter().next().unwrap_or_else(|| {
        let found = counted(cells.len(), "cell");
        Err(format!("ships cover {found}, but the fleet has {area}; water is . ~ 0 _ or -"))
    })
}

/// The one layout that covers `cells`, with a single mark along each ship.
fn layout_on(marks: &[String], cells: Grid, rules: &Rules) -> Result<Vec<Berth>, String> {
    let mut found = layouts(marks, cells, rules)?;
    if let [first, second] = &found[..] {
        let only_in =
            |a: &[Berth], b: &[Berth]| joined(a.iter().filter(|ship| !b.contains(ship)), " ");
        let (one, other) = (only_in(first, second), only_in(second, first));
        return Err(format!("it is ambiguous, for the ships may be {one} or {other}; {REMEDY}"));
    }
    if found.is_empty() {
        // The check below then says which ships touch.
        found = layouts(marks, cells, &rules.clone().with_touch(Touch::Any))?;
    }
    let Some(layout) = found.pop() else {
        let lengths = joined(rules.fleet().lengths(), ",");
        return Err(format!("the marks do not make straight ships of lengths [{lengths}]"));
    };
    check_layout(rules, layout)
}

fn ship_cells(marks: &[String], rules: &Rules) -> Grid {
    let board = rules.board();
    let marked = |is_ship: fn(&str) -> bool| -> Grid {
        board.cells().iter().filter(|&cell| is_ship(&marks[board.index(cell)])).collect()
    };
    // Ships may be numbered from 0, where water has another mark.
    let with_zero = marked(|mark| mark == "0" || !is_water(mark));
    let zero_is_ship = with_zero.len() == rules.fleet().area() && with_zero != board.cells();
    if zero_is_ship { with_zero } else { marked(|mark| !is_water(mark)) }
}

/// Up to two layouts that cover `cells`.
fn layouts(marks: &[String], cells: Grid, rules: &Rules) -> Result<Vec<Vec<Berth>>, String> {
    let mut search = Tiling { marks, rules, placed: Vec::new(), found: Vec::new(), steps: 0 };
    search.cover(cells);
    if search.steps > MOST_STEPS {
        return Err(format!("too many ships touch to tell them apart; {REMEDY}"));
    }
    Ok(search.found)
}

struct Tiling<'a> {
    marks: &'a [String],
    rules: &'a Rules,
    placed: Vec<Berth>,
    found: Vec<Vec<Berth>>,
    steps: usize,
}

impl Tiling<'_> {
    /// The first cell that is left can only be the first cell of a ship.
    fn cover(&mut self, left: Grid) {
        self.steps += 1;
        if self.found.len() == 2 || self.steps > MOST_STEPS {
            return;
        }
        let Some(first) = left.first() else {
            self.found.push(self.placed.clone());
            return;
        };
        for berth in self.berths_from(first) {
            if berth.is_within(&left) && self.allows(berth) {
                self.placed.push(berth);
                self.cover(left - berth.cells());
                self.placed.pop();
            }
        }
    }

    /// Where the ships that are not yet placed could lie.
    fn berths_from(&self, first: Cell) -> Vec<Berth> {
        let mut berths = Vec::new();
        for &(shape, ships) in self.rules.fleet().kinds() {
            let length = shape.size();
            if self.placed.iter().filter(|berth| berth.length() == length).count() < ships {
                let reach = length as isize - 1;
                let ends = [first.offset(reach, 0), first.offset(0, reach)];
                berths.extend(ends.into_iter().flatten().map(|last| Berth::span(first, last)));
            }
        }
        // A ship of one cell lies both across and down.
        berths.dedup();
        berths
    }

    fn allows(&self, berth: Berth) -> bool {
        let mark = |cell| &self.marks[self.rules.board().index(cell)];
        berth.iter().all(|cell| mark(cell) == mark(berth.first()))
            && check_berth(self.rules, &self.placed, berth).is_ok()
    }
}
