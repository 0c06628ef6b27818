//! A built-in strategy with its settings, from text and back.

use super::{BUILT_IN, BuiltIn};
use crate::base::error::{Result, refuse};
use crate::base::text::{choose, joined, quoted, unknown};
use crate::layouts::Habit;
use crate::strategies::lookahead::weights::Weights;
use crate::strategies::parameter::Parameter;
use crate::strategies::strategy::{Expectation, Strategy};

/// The parameters whose values are a habit, weights and a revision.
const EXPECT: &str = "expect";
const WEIGHTS: &str = "weights";
const REVISION: &str = "revision";

#[derive(Clone)]
pub struct Recipe {
    pub built_in: &'static BuiltIn,
    /// One for each parameter.
    pub values: Vec<f64>,
    pub revision: u32,
    pub habit: Option<Habit>,
    pub weights: Option<Weights>,
}

/// What gives the values that stand for files.
pub struct Readers {
    pub habit: fn(&str) -> Result<Habit>,
    pub weights: fn(&str) -> Result<Weights>,
}

impl Recipe {
    /// With any numbers for parameters, such as `density:hit=12`.
    pub fn parse(text: &str) -> Result<Recipe> {
        let mut parts = text.trim().split(':');
        let name = parts.next().unwrap_or_default().trim();
        let Some(built_in) = BUILT_IN.iter().find(|own| own.name.eq_ignore_ascii_case(name)) else {
            return Err(unknown("strategy", name, Strategy::built_in().chain(["bot:COMMAND"])));
        };
        let values = built_in.parameters.iter().map(|parameter| parameter.value).collect();
        let revision = built_in.revision;
        let mut recipe = Recipe { built_in, values, revision, habit: None, weights: None };
        let mut given = Vec::new();
        for part in parts {
            let key = recipe.set(part)?;
            if given.contains(&key) {
                refuse!("the parameter '{key}' is given twice");
            }
            given.push(key);
        }
        Ok(recipe)
    }

    /// Takes in `key=value`, and gives the key as it is spelt.
    fn set(&mut self, text: &str) -> Result<&'static str> {
        let BuiltIn { name, revision: latest, parameters, .. } = self.built_in;
        let (key, value) = text.split_once('=').unwrap_or((text, ""));
        let is = |word: &str| key.trim().eq_ignore_ascii_case(word);
        if let Some(key) = [EXPECT, WEIGHTS].into_iter().find(|word| is(word)) {
            refuse!("the parameter '{key}' is given twice, or where only numbers can go");
        }
        if is(REVISION) {
            let Some(revision) =
                value.trim().parse().ok().filter(|own| (1..=*latest).contains(own))
            else {
                let known = joined(1..=*latest, " and ");
                refuse!("{name} has no revision {}, only {known}", quoted(value.trim()));
            };
            self.revision = revision;
            return Ok(REVISION);
        }
        if parameters.is_empty() {
            let taken = if self.built_in.takes_habit { "only 'expect'" } else { "none" };
            refuse!("unknown parameter {}: {name} takes {taken}", quoted(text));
        }
        let keys: Vec<_> = parameters.iter().map(Parameter::name).zip(0..).collect();
        let index: usize = choose("parameter", key, &keys)?;
        let parameter = &parameters[index];
        let key = parameter.name();
        let Ok(value) = value.trim().parse() else {
            refuse!("the parameter '{key}' needs a number, as in {name}:{key}={}", parameter.high);
        };
        parameter.check(value)?;
        let nearest = parameter.nearest(value);
        if nearest != value {
            let step = 1.0 / parameter.parts;
            refuse!("the parameter '{key}' goes in steps of {step}; try {nearest}");
        }
        self.values[index] = nearest;
        Ok(key)
    }

    pub fn expecting(self, habit: Habit) -> Result<Recipe> {
        // All but what is guarded expect uniform layouts anyway.
        if habit == Habit::UNIFORM && self.built_in.takes_habit && !self.built_in.is_guarded {
            return Ok(self);
        }
        self.check_takes(EXPECT, |built_in| built_in.takes_habit)?;
        Ok(Recipe { habit: Some(habit), ..self })
    }

    pub fn trained(self, weights: Weights) -> Result<Recipe> {
        self.check_takes(WEIGHTS, BuiltIn::takes_weights)?;
        Ok(Recipe { weights: Some(weights), ..self })
    }

    fn check_takes(&self, key: &str, takes: fn(&BuiltIn) -> bool) -> Result<()> {
        let name = self.built_in.name;
        if !takes(self.built_in) {
            let able = BUILT_IN.iter().filter(|own| takes(own)).map(|own| own.name);
            refuse!("{name} takes no '{key}'; these do: {}", joined(able, ", "));
        }
        if self.revision != self.built_in.revision {
            refuse!(
                "revision {} of {name} takes no '{key}'; leave the revision out",
                self.revision
            );
        }
        Ok(())
    }

    /// The name of the built-in strategy, with the settings that are not the defaults.
    fn name(&self) -> String {
        let mut name = self.built_in.name.to_owned();
        for (parameter, &value) in self.built_in.parameters.iter().zip(&self.values) {
            if value != parameter.value && !value.is_nan() {
                name += &format!(":{}={value}", parameter.name);
            }
        }
        if let Some(habit) = &self.habit {
            name += &format!(":{EXPECT}={habit}");
        }
        if self.revision != self.built_in.revision {
            name += &format!(":{REVISION}={}", self.revision);
        }
        if let Some(weights) = &self.weights {
            name += &format!(":{WEIGHTS}={weights}");
        }
        name
    }

    /// The habit that it is told, unless that makes no difference.
    pub(super) fn told(&self) -> Option<Habit> {
        self.habit.clone().filter(|habit| !habit.is_uniform())
    }

    pub fn strategy(&self) -> Strategy {
        let strategy = (self.built_in.build)(&self.name(), self);
        let strategy = match self.told().filter(|_| !self.built_in.is_guarded) {
            Some(habit) => strategy.with_expectation(Expectation::Told(habit)),
            None => strategy,
        };
        strategy.with_revision(self.revision).with_recipe(self.clone())
    }
}

/// As [`Recipe::parse`], with any `expect=` and `weights=` too.
pub fn parse_with(text: &str, readers: Readers) -> Result<Strategy> {
    let (others, habit) = split_off(text, EXPECT);
    let (others, weights) = split_off(&others, WEIGHTS);
    let mut recipe = Recipe::parse(&others)?;
    if let Some(habit) = habit {
        recipe = recipe.expecting((readers.habit)(&habit)?)?;
    }
    if let Some(weights) = weights {
        recipe.check_takes(WEIGHTS, BuiltIn::takes_weights)?;
        recipe = recipe.trained((readers.weights)(weights.trim())?)?;
    }
    let has_files = recipe.weights.is_some() || recipe.habit.iter().any(|own| !own.is_named());
    Ok(if has_files { recipe.strategy().with_spelling(text) } else { recipe.strategy() })
}

/// `text` without the parameter `key`, and the value of that. A path may have colons, so the value
/// goes on up to the next parameter.
fn split_off(text: &str, key: &str) -> (String, Option<String>) {
    let mut parts: Vec<&str> = text.split(':').collect();
    let is_it =
        |part: &&str| part.split('=').next().unwrap_or_default().trim().eq_ignore_ascii_case(key);
    let Some(first) = parts[1..].iter().position(is_it).map(|index| index + 1) else {
        return (text.into(), None);
    };
    let more = parts[first + 1..].iter().take_while(|part| !part.contains('=')).count();
    let whole = parts.drain(first..=first + more).collect::<Vec<_>>().join(":");
    (parts.join(":"), Some(whole.split_once('=').unwrap_or_default().1.into()))
}
