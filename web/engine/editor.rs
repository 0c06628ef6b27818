//! What the rules editor draws, from fields that are still being filled in.

use crate::Result;
use crate::sea::{Frame, Sea};
use crate::settings::RulesForm;
use crate::ship::{self, Drawing};
use battlesim::{Fleet, History};
use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
pub struct FleetText {
    fleet: String,
}

#[derive(Serialize)]
pub struct ListedShip {
    name: String,
    drawing: Drawing,
    /// Its part of the fleet's text.
    text: String,
}

pub fn read_fleet(input: &FleetText) -> Result<Vec<ListedShip>> {
    let fleet: Fleet = input.fleet.parse()?;
    let listed = |(index, text): (usize, &str)| ListedShip {
        name: fleet.title(index),
        drawing: ship::drawing_of(fleet.shapes()[index]),
        text: text.into(),
    };
    Ok(fleet.to_string().split(',').enumerate().map(listed).collect())
}

/// The board with its land.
pub fn chart(form: &RulesForm) -> Result<Sea> {
    let rules = form.without_fleet()?;
    Ok(Sea::of_history(Frame::new(&rules, form.has_rows_lettered()?), &History::new(&rules)))
}
