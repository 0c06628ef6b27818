//! What the page's forms offer, and what their fields mean.

use crate::{Result, habits};
use battlesim::{BuiltIn, Error, Fleet, Rules, Strategy};
use serde::{Deserialize, Serialize};

/// Each field as the command's flag of that name takes it.
#[derive(Deserialize, PartialEq, Serialize)]
pub struct RulesForm {
    pub preset: String,
    board: String,
    fleet: String,
    touch: String,
    reveal: String,
    turns: String,
    salvo: String,
    /// Its cells are named as the board is lettered.
    land: String,
    letters: String,
}

impl RulesForm {
    fn of_preset(name: &str) -> Result<RulesForm> {
        let form = RulesForm::of_rules(&Rules::preset(name)?, Rules::preset_letters_rows(name));
        Ok(RulesForm { preset: name.into(), ..form })
    }

    pub fn of_rules(rules: &Rules, has_rows_lettered: bool) -> RulesForm {
        let values = |rules: &Rules| rules.values().map(|(_, value)| value);
        let [board, fleet, touch, reveal, turns, salvo, mut land] = values(rules);
        if has_rows_lettered {
            [.., land] = values(&rules.transposed());
        }
        let letters = if has_rows_lettered { "rows" } else { "columns" }.into();
        let preset = String::new();
        RulesForm { preset, board, fleet, touch, reveal, turns, salvo, land, letters }
    }

    pub fn rules(&self) -> Result<Rules> {
        let rules = Rules::default().with_values([
            ("board", &self.board),
            ("fleet", &self.fleet),
            ("touch", &self.touch),
            ("reveal", &self.reveal),
            ("turns", &self.turns),
            ("salvo", &self.salvo),
        ])?;
        self.add_land(rules)
    }

    /// The board and its land, whatever may be wrong with the other fields.
    pub fn without_fleet(&self) -> Result<Rules> {
        self.add_land(Rules::new(self.board.parse()?, Fleet::from_lengths(&[1])?)?)
    }

    fn add_land(&self, rules: Rules) -> Result<Rules> {
        let land = [("land", &self.land)];
        if self.has_rows_lettered()? {
            return Ok(rules.transposed().with_values(land)?.transposed());
        }
        rules.with_values(land)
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
