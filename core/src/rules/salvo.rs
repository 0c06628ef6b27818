//! How many shots a turn has.

use super::cell::MAX_SIDE;
use crate::base::error::{Error, Result, refuse};
use crate::base::text::quoted;
use std::fmt;
use std::str::FromStr;

const MOST_SHOTS: usize = MAX_SIDE * MAX_SIDE;

/// How many shots a turn has. All the cells of such a **volley** are called before any is answered.
/// It prints and parses as `5` or `ships`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Salvo {
    /// `None` where it goes by the ships.
    shots: Option<u16>,
}

impl Salvo {
    /// One shot, which is the usual game.
    pub const SINGLE: Salvo = Salvo { shots: Some(1) };
    /// A shot for each of the shooter's own ships afloat, which in a solo game is all of them.
    pub const SHIPS: Salvo = Salvo { shots: None };

    /// The same number of shots in every turn.
    ///
    /// # Errors
    ///
    /// [`Error::Input`] unless that is from 1 to 676.
    pub fn new(shots: usize) -> Result<Salvo> {
        if !(1..=MOST_SHOTS).contains(&shots) {
            refuse!("a salvo has 1 to {MOST_SHOTS} shots, not {shots}");
        }
        Ok(Salvo { shots: Some(shots as u16) })
    }

    /// The shots in a turn of a side that has so many ships afloat.
    pub fn shots(self, ships_afloat: usize) -> usize {
        self.shots.map_or(ships_afloat, usize::from)
    }
}

impl Default for Salvo {
    fn default() -> Salvo {
        Salvo::SINGLE
    }
}

impl fmt::Display for Salvo {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.shots {
            Some(shots) => shots.fmt(f),
            None => f.pad("ships"),
        }
    }
}

impl FromStr for Salvo {
    type Err = Error;

    fn from_str(text: &str) -> Result<Salvo> {
        match text.trim().parse() {
            Ok(shots) => Salvo::new(shots),
            Err(_) if text.trim().eq_ignore_ascii_case("ships") => Ok(Salvo::SHIPS),
            Err(_) => refuse!(
                "{} is not a salvo: give a number of shots, such as 5, or 'ships'",
                quoted(text)
            ),
        }
    }
}
