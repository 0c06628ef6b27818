//! The list of ships.

use super::shape::Shape;
use crate::base::error::{Error, Result, refuse};
use crate::base::text::{joined, printable, quoted};
use std::{cmp::Reverse, fmt, str::FromStr, sync::Arc};

pub(crate) const MAX_SHIPS: usize = 64;
/// As many as there are lengths of straight ships.
pub(crate) const MAX_KINDS: usize = 26;
const MAX_NAME: usize = 40;

/// From 1 to 64 ships of at most 26 [shapes](Shape), kept largest first. It parses from `5,4,3,3,2`,
/// `Carrier:5,Patrol Boat:2` or `3x2,XXX/.X.,2`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fleet(
    /// Views are compared at every shot, and clones of an `Arc` are told at once.
    Arc<Ships>,
);

#[derive(Debug, PartialEq, Eq)]
struct Ships {
    shapes: Vec<Shape>,
    names: Vec<Option<String>>,
    // The rest follows from the shapes.
    lengths: Vec<usize>,
    kinds: Vec<(Shape, usize)>,
    area: usize,
    vital_area: usize,
    is_straight: bool,
}

impl Fleet {
    /// A fleet of straight ships without names.
    ///
    /// # Errors
    ///
    /// [`Error::Input`] unless there are 1 to 64 lengths, each from 1 to 26.
    pub fn from_lengths(lengths: &[usize]) -> Result<Fleet> {
        let shapes: Result<Vec<_>> =
            lengths.iter().map(|&length| Shape::straight(length)).collect();
        Fleet::from_shapes(&shapes?)
    }

    /// A fleet of ships without names.
    ///
    /// # Errors
    ///
    /// [`Error::Input`] unless there are 1 to 64 ships, of at most 26 different shapes.
    pub fn from_shapes(shapes: &[Shape]) -> Result<Fleet> {
        Fleet::of_ships(shapes.iter().map(|&shape| (None, shape)).collect())
    }

    fn of_ships(mut ships: Vec<(Option<String>, Shape)>) -> Result<Fleet> {
        if ships.is_empty() {
            refuse!("a fleet needs at least one ship");
        }
        if ships.len() > MAX_SHIPS {
            refuse!("a fleet has at most {MAX_SHIPS} ships, not {}", ships.len());
        }
        ships.sort_by_key(|&(_, shape)| Reverse(shape));
        let (names, shapes): (Vec<_>, Vec<_>) = ships.into_iter().unzip();
        let fleet = Fleet(Arc::new(Ships {
            names,
            lengths: shapes.iter().map(|shape| shape.size()).collect(),
            kinds: shapes.chunk_by(|a, b| a == b).map(|same| (same[0], same.len())).collect(),
            area: shapes.iter().map(|shape| shape.size()).sum(),
            vital_area: shapes.iter().map(|shape| shape.vital_size()).sum(),
            is_straight: shapes.iter().all(|shape| shape.is_straight()),
            shapes,
        }));
        if fleet.kinds().len() > MAX_KINDS {
            refuse!(
                "a fleet has at most {MAX_KINDS} different shapes, not {}",
                fleet.kinds().len()
            );
        }
        for (name, &shape) in fleet.0.names.iter().zip(fleet.shapes()) {
            let Some(name) = name else { continue };
            if let Some(other) = fleet.shape_of(name).filter(|&other| other != shape) {
                let both =
                    if other.is_straight() && shape.is_straight() { "lengths" } else { "shapes" };
                refuse!("the ship name '{name}' has two {both}, {other} and {shape}");
            }
        }
        Ok(fleet)
    }

    /// The ships' shapes, largest first.
    #[inline]
    pub fn shapes(&self) -> &[Shape] {
        &self.0.shapes
    }

    /// The number of cells of each ship, in the same order.
    #[inline]
    pub fn lengths(&self) -> &[usize] {
        &self.0.lengths
    }

    /// Whether every ship is a straight line with no heads.
    #[inline]
    pub fn is_straight(&self) -> bool {
        self.0.is_straight
    }

    /// Whether some ship sinks before all its cells are hit.
    #[inline]
    pub fn has_heads(&self) -> bool {
        self.vital_area() < self.area()
    }

    /// The number of ships.
    #[inline]
    #[doc(hidden)]
    #[allow(clippy::len_without_is_empty)]
    pub fn len(&self) -> usize {
        self.0.shapes.len()
    }

    pub(crate) fn longest(&self) -> usize {
        self.lengths()[0]
    }

    pub(crate) fn shortest(&self) -> usize {
        self.lengths()[self.len() - 1]
    }

    /// The number of cells that the ships cover.
    #[inline]
    #[doc(hidden)]
    pub fn area(&self) -> usize {
        self.0.area
    }

    /// The number of cells that must be hit to sink them all.
    #[inline]
    #[doc(hidden)]
    pub fn vital_area(&self) -> usize {
        self.0.vital_area
    }

    /// Each shape with its number of ships, largest first.
    #[inline]
    pub fn kinds(&self) -> &[(Shape, usize)] {
        &self.0.kinds
    }

    /// The index of `shape` among the [kinds](Fleet::kinds), if the fleet has such a ship.
    #[inline]
    pub fn kind_of(&self, shape: Shape) -> Option<usize> {
        self.kinds().iter().position(|&(other, _)| other == shape)
    }

    /// The same ships without their names.
    #[doc(hidden)]
    pub fn unnamed(&self) -> Fleet {
        Fleet::from_shapes(self.shapes()).expect("they are a fleet already")
    }

    /// The name of the ship with this index in [`Fleet::shapes`], if it has one.
    pub fn name(&self, ship: usize) -> Option<&str> {
        self.0.names.get(ship)?.as_deref()
    }

    /// What files call a ship: its name, or else its shape.
    #[doc(hidden)]
    pub fn label(&self, ship: usize) -> String {
        self.name(ship).map_or_else(|| self.shapes()[ship].to_string(), String::from)
    }

    /// What a person hears a ship called.
    #[doc(hidden)]
    pub fn title(&self, ship: usize) -> String {
        match (self.name(ship), self.shapes()[ship]) {
            (Some(name), _) => name.into(),
            (None, length) if length.is_straight() => format!("{length}-cell ship"),
            (None, shape) => format!("{shape} ship"),
        }
    }

    /// As [`Fleet::title`], with the ship's number if another has that title too.
    #[doc(hidden)]
    pub fn distinct_title(&self, ship: usize) -> String {
        let title = self.title(ship);
        let namesakes = (0..self.len()).filter(|&other| self.title(other) == title);
        if namesakes.count() > 1 { format!("{title} no. {}", ship + 1) } else { title }
    }

    /// The ships of this name, in any letter case.
    fn ships_named(&self, name: &str) -> impl Iterator<Item = usize> {
        (0..self.len()).filter(|&ship| self.name(ship).is_some_and(|given| same_name(given, name)))
    }

    /// The only ship of this name.
    pub(crate) fn only_ship_named(&self, name: &str) -> Option<usize> {
        let mut ships = self.ships_named(name);
        ships.next().filter(|_| ships.next().is_none())
    }

    /// The shape of the ships of this name.
    pub(crate) fn shape_of(&self, name: &str) -> Option<Shape> {
        self.ships_named(name).next().map(|ship| self.shapes()[ship])
    }
}

fn same_name(a: &str, b: &str) -> bool {
    a.to_lowercase() == b.to_lowercase()
}

impl fmt::Display for Fleet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let ship = |(name, shape): (&Option<String>, &Shape)| match name {
            Some(name) => format!("{name}:{shape}"),
            None => shape.to_string(),
        };
        f.write_str(&joined(self.0.names.iter().zip(self.shapes()).map(ship), ","))
    }
}

impl FromStr for Fleet {
    type Err = Error;

    fn from_str(text: &str) -> Result<Fleet> {
        // Results files write `5+4+3+3+2`.
        let separator = if text.contains([',', ':']) { ',' } else { '+' };
        Fleet::of_ships(text.split(separator).map(parse_ship).collect::<Result<_>>()?)
    }
}

fn parse_ship(text: &str) -> Result<(Option<String>, Shape)> {
    let (name, shape) = match text.split_once(':') {
        Some((name, shape)) => (Some(name.trim()), shape.parse()?),
        None => (None, text.parse()?),
    };
    if let Some(name) = name {
        if !name.starts_with(char::is_alphabetic) {
            refuse!("the ship name {} must start with a letter", quoted(name));
        }
        if name.chars().count() > MAX_NAME || printable(name) != name {
            refuse!(
                "the ship name {} must be at most {MAX_NAME} printable characters",
                quoted(name)
            );
        }
    }
    Ok((name.map(String::from), shape))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ships_are_sorted_with_their_names() {
        let fleet: Fleet = "Patrol Boat:2, 3 ,Carrier : 5".parse().unwrap();
        assert_eq!(fleet.to_string(), "Carrier:5,3,Patrol Boat:2");
        assert_eq!(fleet.shape_of("patrol boat"), Shape::straight(2).ok());
        assert_eq!(
            "2,x/x/x,xx/.x,Barge:2x2,4".parse::<Fleet>().unwrap().to_string(),
            "4,Barge:2x2,3,XX/X.,2"
        );
        assert_eq!("5+4+3".parse::<Fleet>(), "3,4,5".parse());
    }

    #[test]
    fn a_bad_fleet_is_refused_with_its_cause() {
        let too_many = ["1"; 65].join(",");
        for (text, cause) in [
            ("", "not a ship"),
            ("3,,2", "not a ship"),
            ("0", "length 0"),
            ("27", "length 27"),
            ("=A:3", "start with a letter"),
            ("A\x1b:3", "printable"),
            ("Sub:3,sub:2", "two lengths"),
            ("Sub:4,sub:2x2", "two shapes"),
            (&(joined(1..=26, ",") + ",2x2"), "at most 26 different shapes"),
            (&too_many, "at most 64"),
        ] {
            let error = text.parse::<Fleet>().unwrap_err().to_string();
            assert!(error.contains(cause), "{text}: {error}");
        }
    }
}
