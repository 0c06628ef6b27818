//! What the page's forms offer, and what their fields mean.

use crate::{Result, habits};
use battlesim::{BuiltIn, Error, Rules, Strategy};
use serde::{Deserialize, Serialize};

/// Each field as the command's flag of that name takes it.
#[derive(Deserialize, Serialize)]
pub struct RulesForm {
    pub preset: String,
    board: String,
    fleet: String,
    touch: String,
    reveal: String,
    turns: String,
    salvo: String,
    letters: String,
}

impl RulesForm {
    fn of_preset(name: &str) -> Result<RulesForm> {
        let values = Rules::preset(name)?.values().map(|(_, value)| value);
        let [board, fleet, touch, reveal, turns, salvo, _] = values;
        let letters = if Rules::preset_letters_rows(name) { "rows" } else { "columns" }.into();
        Ok(RulesForm { preset: name.into(), board, fleet, touch, reveal, turns, salvo, letters })
    }

    pub fn rules(&self) -> Result<Rules> {
        Rules::default().with_values([
            ("board", &self.board),
            ("fleet", &self.fleet),
            ("touch", &self.touch),
            ("reveal", &self.reveal),
            ("turns", &self.turns),
            ("salvo", &self.salvo),
        ])
    }

    pub fn has_rows_lettered(&self) -> Result<bool> {
        match self.letters.as_str() {
            "rows" => Ok(true),
            "columns" => Ok(false),
            _ => Err(Error::Input("the lettered side must be 'columns' or 'rows'".into())),
        }
    }
}

#[derive(Serialize)]
pub struct Catalog {
    presets: Vec<RulesForm>,
    strategies: Vec<Offer>,
    placers: Vec<&'static str>,
}

#[derive(Serialize)]
struct Offer {
    name: &'static str,
    about: &'static str,
}

pub fn catalog() -> Result<Catalog> {
    let offer = |built_in: &BuiltIn| Offer { name: built_in.name, about: built_in.about };
    Ok(Catalog {
        presets: Rules::presets().map(RulesForm::of_preset).collect::<Result<_>>()?,
        strategies: BuiltIn::all().iter().map(offer).collect(),
        placers: habits::HABITS.into_iter().chain(["sequential"]).collect(),
    })
}

/// A built-in strategy, with any name and parameters.
pub fn strategy(text: &str) -> Result<Strategy> {
    let strategy: Strategy = text.parse()?;
    let is_bot = strategy.revision() == 0;
    if is_bot {
        return Err(Error::Input("a page cannot start a bot; use the command".into()));
    }
    Ok(strategy)
}
