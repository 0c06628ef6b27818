//! A position as somebody draws it.

use super::answer::Answer;
use crate::base::error::{Result, refuse};
use crate::base::text::{counted, quoted};
use crate::rules::cell::Cell;
use crate::rules::grid::Grid;
use crate::rules::{Berth, Reveal, Rules};

/// The marks of a drawn board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Drawing {
    pub misses: Grid,
    /// Those of the wrecks too.
    pub hits: Grid,
    pub wrecks: Grid,
}

/// Shots that lead to the position: the misses, then the wrecks one by one, then the other hits.
pub(crate) fn shots(rules: &Rules, drawing: &str) -> Result<Vec<(Cell, Answer)>> {
    let [misses, mut sunk, hits] = marks(rules, drawing)?;
    let reveal = rules.reveal();
    if !hits.is_empty() && matches!(reveal, Reveal::Ships | Reveal::Labels) {
        refuse!(
            "a drawing cannot say which ship a hit struck, as reveal={reveal} does; list the shots"
        );
    }
    let lengths = rules.fleet().lengths();
    let mut afloat = Vec::from_iter(0..lengths.len());
    let mut shots: Vec<_> = misses.iter().map(|cell| (cell, Answer::MISS)).collect();
    while let Some(first) = sunk.first() {
        let wreck = wreck_from(first, sunk)?;
        // A wreck that is no ship of the fleet is found out when the answers are checked.
        let place = afloat.iter().position(|&ship| lengths[ship] == wreck.length());
        let ship = place.map_or(0, |place| afloat.remove(place));
        for cell in wreck.iter() {
            shots.push((cell, Answer::to_hit(ship, wreck, cell == wreck.last(), reveal)));
        }
        sunk -= wreck.cells();
    }
    shots.extend(hits.iter().map(|cell| (cell, Answer::HIT)));
    Ok(shots)
}

/// The cells that are marked as misses, as wrecks and as other hits.
fn marks(rules: &Rules, drawing: &str) -> Result<[Grid; 3]> {
    let board = rules.board();
    let rows: Vec<&str> = drawing.lines().map(str::trim).filter(|row| !row.is_empty()).collect();
    if rows.len() != board.height() {
        refuse!("the drawing has {}, and the board is {board}", counted(rows.len(), "row"));
    }
    let [mut misses, mut sunk, mut hits] = [Grid::new(); 3];
    for (row, text) in rows.into_iter().enumerate() {
        let marks: Vec<char> = text.chars().filter(|mark| !mark.is_whitespace()).collect();
        if marks.len() != board.width() {
            refuse!(
                "row {} has {}, and the board is {board}",
                row + 1,
                counted(marks.len(), "cell")
            );
        }
        for (column, mark) in marks.into_iter().enumerate() {
            let cell = Cell::at(column, row);
            match mark {
                '.' | '~' => {}
                'o' | 'O' => misses.insert(cell),
                'x' | 'X' => hits.insert(cell),
                '#' => sunk.insert(cell),
                _ => refuse!(
                    "{cell} is {}: draw . unshot, o miss, x hit or # sunk",
                    quoted(&mark.to_string())
                ),
            }
        }
    }
    Ok([misses, sunk, hits])
}

/// The run of `sunk` cells that starts at `first`.
fn wreck_from(first: Cell, sunk: Grid) -> Result<Berth> {
    let is_sunk = |cell: &Cell| sunk.contains(*cell);
    let (right, down) =
        if first.offset(1, 0).is_some_and(|cell| is_sunk(&cell)) { (1, 0) } else { (0, 1) };
    let mut last = first;
    while let Some(next) = last.offset(right, down).filter(is_sunk) {
        last = next;
    }
    let wreck = Berth::span(first, last);
    if !(wreck.cells().neighbours() & (sunk - wreck.cells())).is_empty() {
        refuse!("the wreck at {wreck} touches another, so the drawing is unclear; list the shots");
    }
    Ok(wreck)
}
