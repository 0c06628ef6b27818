//! The text of a habit file. Digests are of what [`write`] gives, so that may never change.

use super::kind::MAX_KINDS;
use super::kind::{HabitKind, RANGE};
use crate::base::error::{Error, Result, bad_input, refuse};
use crate::base::text::{MOST_OF_A_LINE, excerpt};
use crate::rules::cell::Cell;
use crate::rules::{Berth, Board};
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::str::FromStr;

const FORMAT: u64 = 1;
/// Only a habit with a factor for lying alongside has this one.
const FORMAT_WITH_ALONGSIDE: u64 = 2;

/// What a habit file has, whatever its format.
#[derive(Deserialize)]
struct Versioned {
    battlesim_habit: Option<u64>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct HabitText {
    battlesim_habit: u64,
    board: String,
    kinds: Vec<KindText>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct KindText {
    #[serde(default = "one")]
    share: f64,
    #[serde(default = "one")]
    touching: f64,
    #[serde(default, skip_serializing_if = "Entries::is_empty")]
    alongside: Entries,
    #[serde(default)]
    cells: Entries,
    #[serde(default)]
    berths: Entries,
    #[serde(default = "one")]
    unlisted: f64,
}

fn one() -> f64 {
    1.0
}

/// An object of numbers, in order. A map would hide a key that is given twice.
#[derive(Default)]
struct Entries(Vec<(String, f64)>);

impl Serialize for Entries {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, number)| (key, number)))
    }
}

impl<'de> Deserialize<'de> for Entries {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Entries, D::Error> {
        deserializer.deserialize_map(Entries::default())
    }
}

impl<'de> Visitor<'de> for Entries {
    type Value = Entries;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object of numbers")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Entries, A::Error> {
        while let Some(entry) = map.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
    }
}

impl Entries {
    fn of(numbers: &BTreeMap<impl Display, f64>) -> Entries {
        Entries(numbers.iter().map(|(place, &number)| (place.to_string(), number)).collect())
    }

    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// `last` gives the cell of a place that is furthest from A1, if it is a place on the board.
    fn parse<Place>(
        self,
        board: Board,
        last: fn(Place) -> Option<Cell>,
    ) -> Result<BTreeMap<Place, f64>>
    where
        Place: Copy + Display + Ord + FromStr<Err = Error>,
    {
        let mut numbers = BTreeMap::new();
        for (key, number) in self.0 {
            let place: Place = key.parse()?;
            if last(place).is_some_and(|cell| !board.contains(cell)) {
                refuse!("{place} is off the {board} board");
            }
            if numbers.insert(place, checked(place, number)?).is_some() {
                refuse!("{place} is given twice");
            }
        }
        Ok(numbers)
    }
}

fn checked(name: impl Display, number: f64) -> Result<f64> {
    if number != 0.0 && !RANGE.contains(&number) {
        refuse!(
            "{name} must be 0, or from {:e} to {:e}, not {number:?}",
            RANGE.start(),
            RANGE.end()
        );
    }
    Ok(number.abs())
}

impl KindText {
    fn parse(self, board: Board) -> Result<HabitKind> {
        Ok(HabitKind {
            share: checked("'share'", self.share)?,
            touching: checked("'touching'", self.touching)?,
            alongside: self.alongside.parse(board, |_| None)?,
            cells: self.cells.parse(board, Some)?,
            berths: self.berths.parse(board, |berth: Berth| Some(berth.far_corner()))?,
            unlisted: checked("'unlisted'", self.unlisted)?,
        })
    }
}

pub(super) fn read(text: &str) -> Result<(Board, Vec<HabitKind>)> {
    // Backticks would name a setting.
    let in_words =
        |cause: serde_json::Error| excerpt(&cause.to_string().replace('`', "'"), MOST_OF_A_LINE);
    let versioned: Versioned = serde_json::from_str(text)
        .map_err(|cause| bad_input!("it is damaged, or no habit file: {}", in_words(cause)))?;
    match versioned.battlesim_habit {
        Some(FORMAT | FORMAT_WITH_ALONGSIDE) => {}
        None | Some(0) => refuse!("it is no habit file: it lacks \"battlesim_habit\": {FORMAT}"),
        Some(format) => refuse!("format {format} is newer than this battlesim reads; upgrade it"),
    }
    let habit: HabitText =
        serde_json::from_str(text).map_err(|cause| Error::Input(in_words(cause).into()))?;
    let board = habit.board.parse()?;
    if !(1..=MAX_KINDS).contains(&habit.kinds.len()) {
        refuse!("a habit has 1 to {MAX_KINDS} kinds, not {}", habit.kinds.len());
    }
    let mut kinds = Vec::new();
    for (number, kind) in (1..).zip(habit.kinds) {
        kinds.push(kind.parse(board).map_err(|cause| bad_input!("kind {number}: {cause}"))?);
    }
    if kinds.iter().all(|kind| kind.share == 0.0) {
        refuse!("every kind has a share of 0");
    }
    Ok((board, kinds))
}

pub(super) fn write(board: Board, kinds: &[HabitKind]) -> String {
    let text = |kind: &HabitKind| KindText {
        share: kind.share,
        touching: kind.touching,
        alongside: Entries::of(&kind.alongside),
        cells: Entries::of(&kind.cells),
        berths: Entries::of(&kind.berths),
        unlisted: kind.unlisted,
    };
    let has_alongside = kinds.iter().any(|kind| !kind.alongside.is_empty());
    let format = if has_alongside { FORMAT_WITH_ALONGSIDE } else { FORMAT };
    let kinds = kinds.iter().map(text).collect();
    let habit = HabitText { battlesim_habit: format, board: board.to_string(), kinds };
    serde_json::to_string_pretty(&habit).expect("every key is text") + "\n"
}
