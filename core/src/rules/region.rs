//! Sets of cells as people write them: `B2 C2 E5:F6`, where a colon joins the corners of a rectangle.

use super::cell::Cell;
use super::grid::Grid;
use crate::base::error::{Result, refuse};
use crate::base::text::{joined, quoted};

/// A smaller rectangle is printed cell by cell.
const SMALLEST_RECTANGLE: usize = 3;

/// Reads cells and rectangles, with spaces, commas or `+` between them.
pub fn parse_region(text: &str) -> Result<Grid> {
    let text = joined(text.split(':').map(str::trim), ":");
    let mut region = Grid::new();
    for word in text.replace([',', '+', ';'], " ").split_whitespace() {
        region |= match word.split_once(':') {
            Some((from, to)) => rectangle(from.parse()?, to.parse()?),
            None if word.is_ascii() && word.parse::<Cell>().is_err() => {
                let word = quoted(word);
                refuse!("{word} is not a cell, such as B2, or a rectangle, such as E5:F6");
            }
            None => Grid::from_iter([word.parse()?]),
        };
    }
    Ok(region)
}

/// The cells between two opposite corners.
fn rectangle(a: Cell, b: Cell) -> Grid {
    let between = |a: usize, b: usize| a.min(b)..a.max(b) + 1;
    Grid::block(between(a.column(), b.column()), between(a.row(), b.row()))
}

/// The one text for `region`. From each first cell that is left, a rectangle grows right and then down.
pub fn region_text(mut region: Grid) -> String {
    let mut words = Vec::new();
    while let Some(first) = region.first() {
        let mut last = first;
        for (right, down) in [(1, 0), (0, 1)] {
            let is_inside = |&corner: &Cell| (rectangle(first, corner) - region).is_empty();
            while let Some(corner) = last.offset(right, down).filter(is_inside) {
                last = corner;
            }
        }
        let cells = rectangle(first, last);
        let is_small = cells.len() < SMALLEST_RECTANGLE;
        words.push(if is_small { cells.to_string() } else { format!("{first}:{last}") });
        region -= cells;
    }
    words.join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::rng::Rng;

    #[test]
    fn a_region_has_one_text_however_it_is_typed() {
        for text in ["B2 C2 E5:F6", "f6 : e5,c2+b2", "E5 F5 F6:E6 B2:C2 B2"] {
            assert_eq!(region_text(parse_region(text).unwrap()), "B2 C2 E5:F6");
        }
        assert!(["B", "B2:", "B2:C3:D4", "A27"].iter().all(|text| parse_region(text).is_err()));
    }

    #[test]
    fn any_region_reads_back() {
        let mut rng = Rng::new(1);
        for _ in 0..50 {
            let gaps = 1 + rng.below(8);
            let cells = Grid::block(20..26, 18..26);
            let region: Grid = cells.iter().filter(|_| rng.below(gaps) > 0).collect();
            assert_eq!(parse_region(&region_text(region)), Ok(region));
        }
    }
}
