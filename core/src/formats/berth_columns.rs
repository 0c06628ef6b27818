//! Where the ship of a row lies: between `from` and `to` if it is straight, or on its `cells`.

use super::reader::{Column, Reader};
use super::table::Value;
use crate::base::error::Result;
use crate::base::text::{joined, quoted};
use crate::layouts::layout::parse_ends;
use crate::rules::cell::Cell;
use crate::rules::grid::Grid;
use crate::rules::{Berth, Rules, Shape};

/// What may stand between cells, as in a list that a program has printed.
const SEPARATORS: [char; 11] = [' ', '\u{a0}', ',', ';', '+', '[', ']', '(', ')', '\'', '"'];

/// The values of `from` and `to`. Only a straight ship has ends.
pub(super) fn ends_of(berth: Option<Berth>) -> [Value; 2] {
    let straight = berth.filter(|berth| berth.is_straight());
    [Berth::first, Berth::last].map(|end| straight.map(|berth| end(berth).to_string()).into())
}

/// The value of `cells`.
pub(super) fn cells_of(berth: Option<Berth>) -> Value {
    berth.map(|berth| joined(berth.heads_first(), " ")).into()
}

#[derive(Clone, Copy)]
pub(super) struct BerthColumns {
    from: Option<Column>,
    to: Option<Column>,
    pub cells: Option<Column>,
    ship: Option<Column>,
}

impl BerthColumns {
    pub fn find(reader: &Reader) -> Result<BerthColumns> {
        let [from, to, cells] = ["from", "to", "cells"].map(|name| reader.optional(name));
        Ok(BerthColumns {
            from: from?,
            to: to?,
            cells: cells?,
            ship: reader.columns("ship").next(),
        })
    }

    /// The berth of the current row, if it gives one.
    pub fn read(self, reader: &Reader, rules: &Rules) -> Result<Option<Berth>, String> {
        let ends = match (reader.given(self.from), reader.given(self.to)) {
            (None, None) => Ok(None),
            (Some(from), Some(to)) => parse_ends(&from, &to).map(Some),
            _ => Err("give both 'from' and 'to', or neither".into()),
        };
        // Beside the ends of straight ships, a column `cells` may be another program's own.
        let is_settled = rules.fleet().is_straight() && ends != Ok(None);
        let Some(cells) = self.cells.filter(|_| !is_settled) else { return ends };
        let Some(text) = reader.given(Some(cells)) else { return ends };
        let name = reader.given(self.ship);
        let named = name.and_then(|name| rules.fleet().shape_of(&name).or(name.parse().ok()));
        let ends = ends.ok().flatten();
        let berth = listed_berth(&text, named.or(ends.map(Berth::shape)), rules)?;
        match ends {
            Some(ends) if berth.is_straight() && ends != berth => {
                Err(format!("its cells are {berth}, but its ends are {ends}"))
            }
            _ => Ok(Some(berth)),
        }
    }
}

/// The berth on the cells in `text`. Those that have a star are its heads, or else the first are.
///
/// The cells do not show how many heads there are, so the kind that the row has `named` decides
/// between ships of the fleet that differ only in that.
fn listed_berth(text: &str, named: Option<Shape>, rules: &Rules) -> Result<Berth, String> {
    let (listed, starred) = parse_cells(text, rules)?;
    let cells = Grid::from_iter(listed.iter().copied());
    let has_its_heads = |berth: &Berth| match starred.is_empty() {
        true => listed.iter().take(berth.shape().vital_size()).all(|&cell| berth.is_vital(cell)),
        false => berth.heads() == starred,
    };
    let mut found = Vec::new();
    for &(shape, _) in rules.fleet().kinds().iter().filter(|kind| kind.0.size() == listed.len()) {
        let berths =
            shape.berths_sunk_at(starred.first().unwrap_or(listed[0]), &cells, rules.board());
        found
            .extend(berths.into_iter().filter(|berth| berth.is_within(&cells)).find(has_its_heads));
    }
    // A number may be that of the ship and not its length, so it only breaks a tie.
    if let Some(named) = named.filter(|named| !named.is_straight() || found.len() > 1) {
        if found.iter().all(|berth| berth.shape() != named) && !found.is_empty() {
            return Err(format!(
                "{} is named as {named}, but is {}; correct the cells or the column 'ship'",
                quoted(text),
                found[0].shape()
            ));
        }
        found.retain(|berth| berth.shape() == named);
    }
    match found[..] {
        [only] => Ok(only),
        [] => {
            let fleet = rules.fleet().unnamed();
            let hint = if fleet.has_heads() {
                "; heads come first in a list of cells, unless each has a *"
            } else {
                ""
            };
            Err(format!("{} is no ship of the fleet {fleet}{hint}", quoted(text)))
        }
        [one, other, ..] => Err(format!(
            "{} may be the ship {} or {}; say which in the column 'ship'",
            quoted(text),
            one.shape(),
            other.shape()
        )),
    }
}

/// The cells in their order, and those of them that have a star.
fn parse_cells(text: &str, rules: &Rules) -> Result<(Vec<Cell>, Grid), String> {
    let (mut listed, mut starred) = (Vec::new(), Grid::new());
    for word in text.split(SEPARATORS).filter(|word| !word.is_empty()) {
        let cell: Cell = word.trim_matches('*').parse().map_err(|error| format!("{error}"))?;
        if !rules.board().contains(cell) {
            return Err(format!("{cell} is off the {} board", rules.board()));
        }
        if listed.contains(&cell) {
            return Err(format!("{} has {cell} twice", quoted(text)));
        }
        listed.push(cell);
        starred.extend(word.contains('*').then_some(cell));
    }
    Ok((listed, starred))
}
