//! A built-in strategy with its settings, from text and back.

use super::built_in::{Arguments, BuiltIn};
use crate::base::error::{Result, refuse};
use crate::base::text::{choose, joined, quoted, unknown};
use crate::layouts::Habit;
use crate::strategies::identity::{Origin, identity};
use crate::strategies::lookahead::weights::Weights;
use crate::strategies::parameter::Parameter;
use crate::strategies::strategy::{Expectation, Strategy};
use std::path::PathBuf;
use std::sync::Arc;

/// The parameters whose values are a habit and weights.
const EXPECT: &str = "expect";
const WEIGHTS: &str = "weights";
/// No longer a parameter, but the names in stored files may have it.
const REVISION: &str = "revision";

/// All that it takes to make a built-in strategy.
#[derive(Clone)]
pub struct Recipe {
    pub built_in: &'static BuiltIn,
    settings: Arguments,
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
        let is_named = |built_in: &&BuiltIn| built_in.name.eq_ignore_ascii_case(name);
        let Some(built_in) = BuiltIn::all().iter().find(is_named) else {
            return Err(unknown("strategy", name, Strategy::built_in().chain(["bot:COMMAND"])));
        };
        let values = built_in.parameters.iter().map(|parameter| parameter.value).collect();
        let settings = Arguments { values, habit: None, weights: None };
        let mut recipe = Recipe { built_in, settings };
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

    /// One for each parameter.
    pub fn values(&self) -> &[f64] {
        &self.settings.values
    }

    pub fn with_values(&self, values: &[f64]) -> Recipe {
        let mut recipe = self.clone();
        recipe.settings.values = values.into();
        recipe
    }

    /// Takes in `key=value`, and gives the key as it is spelt.
    fn set(&mut self, text: &str) -> Result<&'static str> {
        let BuiltIn { name, revision, parameters, .. } = self.built_in;
        let (key, value) = text.split_once('=').unwrap_or((text, ""));
        let is = |word: &str| key.trim().eq_ignore_ascii_case(word);
        if let Some(key) = [EXPECT, WEIGHTS].into_iter().find(|word| is(word)) {
            refuse!(
                "the parameter '{key}' is given twice, or in a place that allows only \
                 parameters with numbers"
            );
        }
        if is(REVISION) {
            refuse!(
                "{name} always plays at its current revision, which is {revision}; leave out {}. \
                 Version 0.2 plays the earlier revisions",
                quoted(text.trim())
            );
        }
        if parameters.is_empty() {
            let taken = if self.built_in.takes_habit() { "only 'expect'" } else { "none" };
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
        self.settings.values[index] = nearest;
        Ok(key)
    }

    fn expecting(mut self, habit: Habit) -> Result<Recipe> {
        self.check_takes(EXPECT, BuiltIn::takes_habit)?;
        // All but what is guarded expect uniform layouts anyway.
        if habit != Habit::UNIFORM || self.built_in.is_guarded {
            self.settings.habit = Some(habit);
        }
        Ok(self)
    }

    fn trained(mut self, weights: Weights) -> Result<Recipe> {
        self.check_takes(WEIGHTS, BuiltIn::takes_weights)?;
        self.settings.weights = Some(weights);
        Ok(self)
    }

    fn check_takes(&self, key: &str, takes: fn(&BuiltIn) -> bool) -> Result<()> {
        if !takes(self.built_in) {
            let able = BuiltIn::all().iter().filter(|other| takes(other)).map(|other| other.name);
            refuse!("{} takes no '{key}'; these do: {}", self.built_in.name, joined(able, ", "));
        }
        Ok(())
    }

    /// The name of the built-in strategy, with the settings that are not the defaults.
    fn name(&self) -> String {
        let Arguments { habit, weights, .. } = &self.settings;
        self.name_with(
            habit.as_ref().map(Habit::to_string),
            weights.as_ref().map(Weights::to_string),
        )
    }

    /// The same, with a habit and weights as they print.
    fn name_with(&self, habit: Option<String>, weights: Option<String>) -> String {
        let mut name = self.built_in.name.to_owned();
        for (parameter, &value) in self.built_in.parameters.iter().zip(self.values()) {
            if value != parameter.value && !value.is_nan() {
                name += &format!(":{}={value}", parameter.name);
            }
        }
        if let Some(habit) = habit {
            name += &format!(":{EXPECT}={habit}");
        }
        if let Some(weights) = weights {
            name += &format!(":{WEIGHTS}={weights}");
        }
        name
    }

    pub fn strategy(&self) -> Strategy {
        let name = self.name();
        let mut strategy = (self.built_in.build)(&name, &self.settings);
        if let Some(habit) = self.settings.told().filter(|_| !self.built_in.is_guarded) {
            strategy = strategy.with_expectation(Expectation::Told(habit));
        }
        let recipe = self.clone();
        let with_weights =
            move |weights: &Weights| Ok(recipe.clone().trained(weights.clone())?.strategy());
        strategy
            .with_revision(self.built_in.revision)
            .with_origin(Origin::BuiltIn, name)
            .taking_weights(Arc::new(with_weights))
    }
}

impl Strategy {
    /// The names of the built-in strategies.
    pub fn built_in() -> impl Iterator<Item = &'static str> {
        BuiltIn::all().iter().map(|entry| entry.name)
    }

    /// A built-in strategy with any parameters, which is told to expect a habit, as by `expect=`.
    ///
    /// # Errors
    ///
    /// [`Error::Input`](crate::Error::Input) unless it is `posterior`, `lookahead` or `robust`.
    pub fn expecting(strategy: &str, habit: &Habit) -> Result<Strategy> {
        Ok(Recipe::parse(strategy)?.expecting(habit.clone())?.strategy())
    }

    /// The identity that a row stands for in a file that records none, if `name` is one that a
    /// built-in strategy gives itself. No file is read.
    #[doc(hidden)]
    pub fn identity_of_built_in(name: &str, revision: u32) -> Option<String> {
        let (name, named_revision) = split_off(name, REVISION);
        let revision = named_revision.map_or(Some(revision), |text| text.parse().ok())?;
        let (others, habit) = split_off(&name, EXPECT);
        let (others, weights) = split_off(&others, WEIGHTS);
        let recipe = Recipe::parse(&others).ok()?;
        let built_in = recipe.built_in;

        let is_digest =
            |text: &str| text.len() == 16 && text.bytes().all(|b| b.is_ascii_hexdigit());
        let is_habit = |text: &str| is_digest(text) || Habit::names().any(|name| name == text);
        let habit = habit.filter(|text| built_in.takes_habit() && is_habit(text));
        let weights = weights.filter(|text| built_in.takes_weights() && is_digest(text));
        // Revision 0 is a bot's, whatever it is called.
        let is_built_in = revision > 0 && recipe.name_with(habit, weights) == name;
        is_built_in.then(|| identity(Origin::BuiltIn, &name, revision))
    }
}

/// A built-in strategy with any numbers for parameters, such as `density:hit=12`.
pub fn parse(text: &str) -> Result<Strategy> {
    Ok(Recipe::parse(text)?.strategy())
}

/// As [`parse`], with any `expect=` and `weights=` too.
pub fn parse_with(text: &str, readers: Readers) -> Result<Strategy> {
    let (others, habit) = split_off(text, EXPECT);
    let (others, weights) = split_off(&others, WEIGHTS);
    let mut recipe = Recipe::parse(&others)?;
    let mut files = Vec::new();
    if let Some(source) = habit.as_deref().map(str::trim) {
        let habit = (readers.habit)(source)?;
        if !habit.is_named() {
            files.push(PathBuf::from(source.strip_prefix("habit:").unwrap_or(source)));
        }
        recipe = recipe.expecting(habit)?;
    }
    if let Some(path) = weights.as_deref().map(str::trim) {
        recipe.check_takes(WEIGHTS, BuiltIn::takes_weights)?;
        recipe = recipe.trained((readers.weights)(path)?)?;
        files.push(path.into());
    }
    if files.is_empty() {
        return Ok(recipe.strategy());
    }
    Ok(recipe.strategy().with_spelling(text).with_input_files(files))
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
