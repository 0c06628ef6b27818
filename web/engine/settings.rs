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
        let rules = Rules::preset(name)?;
        Ok(RulesForm {
            preset: name.into(),
            board: rules.board().to_string(),
            fleet: rules.fleet().to_string(),
            touch: rules.touch().to_string(),
            reveal: rules.reveal().to_string(),
            turns: rules.turns().to_string(),
            salvo: rules.salvo().to_string(),
            letters: if Rules::preset_letters_rows(name) { "rows" } else { "columns" }.into(),
        })
    }

    pub fn rules(&self) -> Result<Rules> {
        Ok(Rules::new(self.board.parse()?, self.fleet.parse()?)?
            .with_touch(self.touch.parse()?)
            .with_reveal(self.reveal.parse()?)
            .with_turns(self.turns.parse()?)
            .with_salvo(self.salvo.parse()?))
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
