//! Parts the marks of a grid into the ships of a fleet. Land may have any mark.

use super::lines::is_water;
use super::tiling;
use crate::base::text::{counted, joined};
use crate::game::picture::LAND;
use crate::layouts::layout::check_layout;
use crate::rules::grid::Grid;
use crate::rules::{Berth, Rules, Touch};
use std::collections::BTreeSet;

/// The one layout that `marks`, in reading order, can stand for.
pub(super) fn find(marks: &[String], rules: &Rules) -> Result<Vec<Berth>, String> {
    let cells = ship_cells(marks, rules);
    let area = rules.fleet().area();
    if cells.len() == area {
        return layout_on(marks, cells, rules);
    }
    // Water has some other mark. It is one that leaves as many cells as the fleet has.
    let besides = |water: &String| marked(marks, rules, |mark| mark != water);
    let choices = BTreeSet::from_iter(marks).into_iter().map(besides);
    let choices = choices.filter(|ships| ships.len() == area && cells == rules.water());
    let mut readings: Vec<_> = choices.map(|ships| layout_on(marks, ships, rules)).collect();
    readings.sort_by_key(Result::is_err);
    if let [Ok(_), Ok(_), ..] = readings[..] {
        return Err("it is ambiguous which mark is water; write water as . ~ 0 _ or -".into());
    }
    readings.into_iter().next().unwrap_or_else(|| Err(wrong_area(marks, cells, rules)))
}

/// Why the ships' `cells` may be more or fewer than the fleet has.
fn wrong_area(marks: &[String], cells: Grid, rules: &Rules) -> String {
    let mark = |cell| &marks[rules.board().index(cell)];
    let drawn_as_land = cells.iter().find(|&cell| *mark(cell) == LAND.to_string());
    let is_of_a_ship = |&land: &_| cells.iter().any(|cell| mark(cell) == mark(land));
    let hint = match (drawn_as_land, rules.land().iter().find(is_of_a_ship)) {
        (Some(cell), _) => format!("the rules have no land at {cell}"),
        (None, Some(cell)) => format!("no ship can lie on the land at {cell}"),
        (None, None) => "write water as . ~ 0 _ or -".into(),
    };
    let (found, area) = (counted(cells.len(), "cell"), rules.fleet().area());
    format!("ships cover {found}, but the fleet has {area}; {hint}")
}

/// The one layout that covers `cells`, with a single mark along each ship.
fn layout_on(marks: &[String], cells: Grid, rules: &Rules) -> Result<Vec<Berth>, String> {
    let fleet = rules.fleet();
    let heads = if fleet.has_heads() { ", with a * on each head" } else { "" };
    let remedy = || format!("give each ship a mark of its own{heads}");
    let layouts = |rules| {
        let too_many = || format!("too many ships touch to tell them apart; {}", remedy());
        tiling::layouts(marks, cells, rules).ok_or_else(too_many)
    };
    let mut found = layouts(rules)?;
    if let [first, second] = &found[..] {
        let only_in =
            |a: &[Berth], b: &[Berth]| joined(a.iter().filter(|ship| !b.contains(ship)), " ");
        let (one, other) = (only_in(first, second), only_in(second, first));
        return Err(format!(
            "it is ambiguous, because the ships may be {one} or {other}; {}",
            remedy()
        ));
    }
    let touching = rules.clone().with_touch(Touch::Any);
    if found.is_empty() {
        // The check below then says which ships touch.
        found = layouts(&touching)?;
    }
    let Some(layout) = found.pop() else {
        let ships = if fleet.is_straight() { "straight ships of lengths" } else { "the shapes" };
        let heads = if fleet.has_heads() { "; H and * mark only heads" } else { "" };
        return Err(format!("the marks do not make {ships} [{}]{heads}", fleet.unnamed()));
    };
    check_layout(rules, layout)
}

/// The cells in the water whose marks are `wanted`.
fn marked(marks: &[String], rules: &Rules, wanted: impl Fn(&str) -> bool) -> Grid {
    rules.water().iter().filter(|&cell| wanted(&marks[rules.board().index(cell)])).collect()
}

fn ship_cells(marks: &[String], rules: &Rules) -> Grid {
    // Ships may be numbered from 0, where water has another mark.
    let with_zero = marked(marks, rules, |mark| mark == "0" || !is_water(mark));
    let zero_is_ship = with_zero.len() == rules.fleet().area() && with_zero != rules.water();
    if zero_is_ship { with_zero } else { marked(marks, rules, |mark| !is_water(mark)) }
}
