//! A kind of ship.
//!
//! Shapes are interned: each that is not straight is stored once for the whole program, and a
//! [`Shape`] is its number. That keeps berths and answers as small as they are for straight ships.
//! The numbers depend on the order in which shapes were first seen, so nothing prints or sorts by them.

use super::cell::{Cell, MAX_SIDE, foreign_character};
use super::form::Form;
use super::grid::Grid;
use crate::base::error::{Error, Result, bad_input, refuse};
use crate::base::text::{counted, grouped, quoted};
use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;
use std::sync::{Mutex, PoisonError};

/// A straight ship's number is its length, and the interned shapes come after those.
const FIRST_INTERNED: usize = MAX_SIDE + 1;

/// The orientations of each interned shape.
static FORMS: boxcar::Vec<Vec<Form>> = boxcar::Vec::new();
/// The interned shapes, by their first orientations.
static INTERNED: Mutex<BTreeMap<Form, Shape>> = Mutex::new(BTreeMap::new());

/// A kind of ship, whichever way it is turned or mirrored. Shapes sort by their sizes.
///
/// It parses from a length (`4`), a rectangle (`3x2`) or a drawing (`XXX/.X.`). In a drawing, `H` is a
/// head: a ship that has heads sinks when they are all hit.
///
/// ```
/// # use battlesim_core as battlesim;
/// use battlesim::Shape;
///
/// let tee: Shape = "X./XX/X.".parse()?;
/// assert_eq!((tee.size(), tee.to_string()), (4, "XXX/.X.".to_owned()));
/// assert_eq!("XXXX".parse::<Shape>()?, "4".parse()?);
/// # Ok::<(), battlesim::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Shape(pub(super) u16);

impl Shape {
    /// Stands where there is no shape. Its size is 0.
    pub(crate) const NONE: Shape = Shape(0);

    /// A straight ship.
    ///
    /// # Errors
    ///
    /// [`Error::Input`] unless the length is 1 to 26.
    pub fn straight(length: usize) -> Result<Shape> {
        if !(1..=MAX_SIDE).contains(&length) {
            refuse!("a ship cannot have length {length}: lengths are 1 to {MAX_SIDE}");
        }
        Ok(Shape(length as u16))
    }

    /// The shape of some `cells`, among which are the `heads`.
    pub(super) fn of(cells: Grid, heads: Grid) -> Result<Shape> {
        Form::check(cells)?;
        let (form, _) = Form::of(cells, heads);
        if form.is_straight() {
            return Shape::straight(form.cells.len());
        }
        let forms = form.orientations();
        let mut interned = INTERNED.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&shape) = interned.get(&forms[0]) {
            return Ok(shape);
        }
        let Ok(number) = u16::try_from(FIRST_INTERNED + interned.len()) else {
            refuse!(
                "one program can use at most {} different shapes of ship; start it again to \
                 use others",
                grouped(interned.len())
            );
        };
        interned.insert(forms[0].clone(), Shape(number));
        FORMS.push(forms);
        Ok(Shape(number))
    }

    /// Whether it is a straight line with no heads.
    #[inline(always)]
    pub fn is_straight(self) -> bool {
        usize::from(self.0) < FIRST_INTERNED
    }

    /// A number that no other shape has while the program runs.
    pub(crate) fn code(self) -> u16 {
        self.0
    }

    /// Its orientations. None is stored for a straight ship.
    #[inline]
    pub(super) fn forms(self) -> &'static [Form] {
        if self.is_straight() { &[] } else { &FORMS[usize::from(self.0) - FIRST_INTERNED] }
    }

    /// The number of its cells.
    #[inline]
    pub fn size(self) -> usize {
        self.forms().first().map_or(self.0.into(), |form| form.cells.len())
    }

    /// The number of the cells that must be hit to sink it: its heads, or else all.
    #[inline]
    pub fn vital_size(self) -> usize {
        self.forms().first().map_or(self.0.into(), |form| form.vital.len())
    }

    /// Whether it sinks before all its cells are hit.
    pub fn has_heads(self) -> bool {
        self.vital_size() < self.size()
    }

    /// `length 4`, or `shape 3x2`.
    #[doc(hidden)]
    pub fn in_words(self) -> String {
        format!("{} {self}", if self.is_straight() { "length" } else { "shape" })
    }

    /// The longer and the shorter side of the box around it.
    pub fn sides(self) -> (usize, usize) {
        self.forms().first().map_or((self.size(), 1), |form| (form.width, form.height))
    }
}

impl Ord for Shape {
    /// Among shapes of one size, the straight one is the greatest.
    #[inline]
    fn cmp(&self, other: &Shape) -> Ordering {
        if self == other || self.is_straight() && other.is_straight() {
            return self.0.cmp(&other.0);
        }
        let by_size = self.size().cmp(&other.size());
        by_size.then_with(|| other.forms().first().cmp(&self.forms().first()))
    }
}

impl PartialOrd for Shape {
    #[inline]
    fn partial_cmp(&self, other: &Shape) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.forms().first() {
            None => self.0.fmt(f),
            Some(form) if form.is_rectangle() => f.pad(&format!("{}x{}", form.width, form.height)),
            Some(form) => f.pad(&form.drawing()),
        }
    }
}

impl fmt::Debug for Shape {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Shape {
    type Err = Error;

    fn from_str(text: &str) -> Result<Shape> {
        if let Ok(length) = text.trim().parse() {
            return Shape::straight(length);
        }
        let marks: String = text.split_whitespace().collect();
        let is_drawing = marks.starts_with(['.', '/', 'x', 'X', 'h', 'H']) || marks.contains('/');
        let shape = if is_drawing { drawn(&marks) } else { rectangle(&marks) };
        shape.map_err(|cause| bad_input!("{} is not a ship: {cause}", quoted(text.trim())))
    }
}

fn check_sides(width: usize, height: usize) -> Result<()> {
    if width.max(height) > MAX_SIDE {
        refuse!("it is {width}x{height}, and no side may be longer than {MAX_SIDE}");
    }
    Ok(())
}

fn rectangle(text: &str) -> Result<Shape> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or_default();
    let (Ok(width), Ok(height)) = (width.parse(), height.parse()) else {
        refuse!("write a fleet as 5,4,3 or Carrier:5,Cruiser:3, and a shape as 3x2 or XXX/.X.");
    };
    check_sides(width, height)?;
    Shape::of(Grid::block(0..width, 0..height), Grid::new())
}

fn drawn(text: &str) -> Result<Shape> {
    let rows: Vec<&str> = text.split('/').collect();
    let width = rows[0].chars().count();
    check_sides(width, rows.len())?;
    let [mut cells, mut heads] = [Grid::new(); 2];
    for (row, marks) in rows.into_iter().enumerate() {
        if marks.chars().count() != width {
            let length = counted(marks.chars().count(), "mark");
            refuse!("it is ragged: row {} has {length}, and row 1 has {width}", row + 1);
        }
        for (column, mark) in marks.chars().enumerate() {
            match mark {
                '.' => {}
                'x' | 'X' => cells.insert(Cell::at(column, row)),
                'h' | 'H' => heads.insert(Cell::at(column, row)),
                _ => {
                    let mark = mark.to_string();
                    let key = "X is a cell of the ship, H a head, and . a gap";
                    let usual = || format!("{} is none of X, H and . ({key})", quoted(&mark));
                    refuse!("{}", foreign_character(&mark).unwrap_or_else(usual));
                }
            }
        }
    }
    Shape::of(cells | heads, heads)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_of_a_shape_prints_alike() {
        for (printed, forms, orientations) in [
            ("4", "1x4 4x1 XXXX x/x/x/x HHHH ..../XXXX", 0),
            ("3x2", "2x3 XX/XX/XX 3×2", 2),
            ("XXX/X..", "X./X./XX ..X/XXX", 8),
            ("X./.X", ".X/X.", 2),
            ("HXX", "XXH X/X/H", 4),
            ("..H../XXXXX/..X../.XXX.", ".X../.X.X/HXXX/.X.X/.X..", 4),
        ] {
            for form in forms.split(' ') {
                let shape: Shape = form.parse().unwrap();
                assert_eq!(
                    (shape.to_string(), shape.forms().len()),
                    (printed.into(), orientations)
                );
                assert_eq!(printed.parse(), Ok(shape));
            }
        }
    }

    #[test]
    fn a_bad_shape_is_refused_with_its_cause() {
        for (text, cause) in [
            ("XXX/X", "ragged: row 2 has 1 mark"),
            ("XX/", "ragged"),
            ("../..", "no cell"),
            ("0x3", "no cell"),
            ("X.X", "not connected"),
            ("XX/../XX", "not connected"),
            ("9x8", "72 cells, and a ship has at most 64"),
            ("27x2", "no side may be longer than 26"),
            (&"X".repeat(27), "no side may be longer than 26"),
            ("XO/XX", "'O' is none of"),
            ("X\u{425}", "Cyrillic"),
            ("3x", "write a fleet as"),
        ] {
            let error = text.parse::<Shape>().unwrap_err().to_string();
            assert!(error.contains(cause), "{text}: {error}");
        }
    }
}
