//! The list of ships.

use super::cell::MAX_SIDE;
use crate::base::error::{Error, Result, refuse};
use crate::base::text::{joined, printable, quoted};
use std::{cmp::Reverse, fmt, str::FromStr, sync::Arc};

pub(crate) const MAX_SHIPS: usize = 64;
const MAX_NAME: usize = 40;

/// From 1 to 64 ships, kept longest first. It parses from `5,4,3,3,2` or `Carrier:5,Patrol Boat:2`.
#[derive(Clone, Debug, Eq)]
pub struct Fleet {
    lengths: Arc<[usize]>,
    names: Arc<[Option<String>]>,
}

impl PartialEq for Fleet {
    /// Clones are told at once, for views are compared at every shot.
    #[inline]
    fn eq(&self, other: &Fleet) -> bool {
        let is_clone =
            Arc::ptr_eq(&self.lengths, &other.lengths) && Arc::ptr_eq(&self.names, &other.names);
        is_clone || (self.lengths == other.lengths && self.names == other.names)
    }
}

impl Fleet {
    /// A fleet of ships without names.
    ///
    /// # Errors
    ///
    /// [`Error::Input`] unless there are 1 to 64 lengths, each from 1 to 26.
    pub fn from_lengths(lengths: &[usize]) -> Result<Fleet> {
        Fleet::of_ships(lengths.iter().map(|&length| (None, length)).collect())
    }

    fn of_ships(mut ships: Vec<(Option<String>, usize)>) -> Result<Fleet> {
        if ships.is_empty() {
            refuse!("a fleet needs at least one ship");
        }
        if ships.len() > MAX_SHIPS {
            refuse!("a fleet has at most {MAX_SHIPS} ships, not {}", ships.len());
        }
        if let Some((_, length)) = ships.iter().find(|(_, length)| !(1..=MAX_SIDE).contains(length))
        {
            refuse!("a ship cannot have length {length}: lengths are 1 to {MAX_SIDE}");
        }
        ships.sort_by_key(|&(_, length)| Reverse(length));
        let (names, lengths): (Vec<_>, Vec<_>) = ships.into_iter().unzip();
        let fleet = Fleet { lengths: lengths.into(), names: names.into() };
        for (name, &length) in fleet.names.iter().zip(fleet.lengths()) {
            let Some(name) = name else { continue };
            if let Some(other) = fleet.length_of(name).filter(|&other| other != length) {
                refuse!("the ship name '{name}' has two lengths, {other} and {length}");
            }
        }
        Ok(fleet)
    }

    /// The ships' lengths, longest first.
    #[inline]
    pub fn lengths(&self) -> &[usize] {
        &self.lengths
    }

    /// The number of ships.
    #[inline]
    #[doc(hidden)]
    #[allow(clippy::len_without_is_empty)]
    pub fn len(&self) -> usize {
        self.lengths.len()
    }

    pub(crate) fn longest(&self) -> usize {
        self.lengths[0]
    }

    pub(crate) fn shortest(&self) -> usize {
        self.lengths[self.len() - 1]
    }

    /// The number of cells that the ships cover.
    #[doc(hidden)]
    pub fn area(&self) -> usize {
        self.lengths.iter().sum()
    }

    /// Each length with its number of ships, longest first.
    #[doc(hidden)]
    pub fn kinds(&self) -> Vec<(usize, usize)> {
        self.lengths.chunk_by(|a, b| a == b).map(|same| (same[0], same.len())).collect()
    }

    pub(crate) fn unnamed(&self) -> Fleet {
        Fleet { lengths: self.lengths.clone(), names: vec![None; self.len()].into() }
    }

    /// The name of the ship with this index in [`Fleet::lengths`], if it has one.
    pub fn name(&self, ship: usize) -> Option<&str> {
        self.names.get(ship)?.as_deref()
    }

    /// What files call a ship: its name, or else its length.
    #[doc(hidden)]
    pub fn label(&self, ship: usize) -> String {
        self.name(ship).map_or_else(|| self.lengths[ship].to_string(), String::from)
    }

    /// What a person hears a ship called.
    #[doc(hidden)]
    pub fn title(&self, ship: usize) -> String {
        self.name(ship).map_or_else(|| format!("{}-cell ship", self.lengths[ship]), String::from)
    }

    /// As [`Fleet::title`], with the ship's number if another has that title too.
    #[doc(hidden)]
    pub fn distinct_title(&self, ship: usize) -> String {
        let title = self.title(ship);
        let namesakes = (0..self.len()).filter(|&other| self.title(other) == title);
        if namesakes.count() > 1 { format!("{title} no. {}", ship + 1) } else { title }
    }

    /// The only ship of this name, in any letter case.
    pub(crate) fn only_ship_named(&self, name: &str) -> Option<usize> {
        let named = |ship: &usize| self.name(*ship).is_some_and(|given| same_name(given, name));
        let mut ships = (0..self.len()).filter(named);
        ships.next().filter(|_| ships.next().is_none())
    }

    /// The length of the ships of this name, in any letter case.
    pub(crate) fn length_of(&self, name: &str) -> Option<usize> {
        let named = |ship: &usize| self.name(*ship).is_some_and(|given| same_name(given, name));
        (0..self.len()).find(named).map(|ship| self.lengths[ship])
    }
}

fn same_name(a: &str, b: &str) -> bool {
    a.to_lowercase() == b.to_lowercase()
}

impl fmt::Display for Fleet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let ship = |(name, length): (&Option<String>, &usize)| match name {
            Some(name) => format!("{name}:{length}"),
            None => length.to_string(),
        };
        f.write_str(&joined(self.names.iter().zip(self.lengths()).map(ship), ","))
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

fn parse_ship(text: &str) -> Result<(Option<String>, usize)> {
    let (name, length) = match text.split_once(':') {
        Some((name, length)) => (Some(name.trim()), length),
        None => (None, text),
    };
    let Ok(length) = length.trim().parse::<usize>() else {
        refuse!("{} is not a ship: write a fleet as 5,4,3 or Carrier:5,Cruiser:3", quoted(text));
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
    Ok((name.map(String::from), length))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ships_are_sorted_with_their_names() {
        let fleet: Fleet = "Patrol Boat:2, 3 ,Carrier : 5".parse().unwrap();
        assert_eq!(fleet.to_string(), "Carrier:5,3,Patrol Boat:2");
        assert_eq!(fleet.length_of("patrol boat"), Some(2));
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
            (&too_many, "at most 64"),
        ] {
            let error = text.parse::<Fleet>().unwrap_err().to_string();
            assert!(error.contains(cause), "{text}: {error}");
        }
    }
}
