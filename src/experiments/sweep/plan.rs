//! From what a sweep varies to the runs that it plays.

use super::results::Fields;
use crate::base::error::{Error, Result, bad_input, refuse};
use crate::base::text::{grouped, quoted, unknown};
use crate::layouts::Placer;
use crate::rules::{Rules, RulesDraft};
use crate::runner::identity::BUILT_IN;
use crate::runner::results::MAX_STRATEGIES;
use crate::runner::results::file::MAX_RUNS;
use crate::runner::results::setup::land_field;
use crate::strategies::parameter::Parameter;
use crate::strategies::registry::{self, BuiltIn};
use crate::strategies::strategy::Strategy;
use std::path::Path;

const KEYS: [&str; 8] = ["rules", "board", "fleet", "land", "touch", "reveal", "salvo", "placer"];

/// A key and its values, as they were typed.
#[derive(Clone, Debug)]
pub(super) struct Variation {
    pub key: String,
    pub values: Vec<String>,
}

impl Variation {
    /// Whether it is of a strategy's parameter, such as `density:hit`.
    fn is_of_a_strategy(&self) -> bool {
        self.key.contains(':')
    }
}

/// One combination of the varied values.
#[derive(Clone)]
pub(super) struct Variant {
    preset: Rules,
    /// The rules that take the place of the preset's, by name.
    changes: Vec<(String, String)>,
    placer: Placer,
    /// In place of the placer. It can be read only once the rules are known.
    layouts_file: Option<String>,
}

impl Variant {
    fn set(&mut self, key: &str, value: &str) -> Result<()> {
        match key {
            "rules" => self.preset = Rules::preset(value)?,
            "placer" => match value.strip_prefix("file:") {
                Some(path) if Path::new(path).is_file() => self.layouts_file = Some(path.into()),
                Some(path) => refuse!(
                    "a sweep reads its layouts again for each setting, so it needs an ordinary file, and {} is not one",
                    quoted(path)
                ),
                None => self.placer = Placer::read(value, &self.preset)?,
            },
            _ if KEYS.contains(&key) => {
                self.draft()?.set(key, value)?;
                self.changes.push((key.into(), value.into()));
            }
            _ => return Err(unknown("setting", key, KEYS.into_iter().chain(["density:hit"]))),
        }
        Ok(())
    }

    fn draft(&self) -> Result<RulesDraft> {
        let mut draft = RulesDraft::new(self.preset.clone());
        self.changes.iter().try_for_each(|(name, value)| draft.set(name, value))?;
        Ok(draft)
    }

    pub fn fields(&self) -> Fields {
        let columns = self.draft().expect("each change was checked").columns();
        let [board, fleet, touch, reveal, _, salvo, land] = columns.map(|(_, value)| value);
        let file = self.layouts_file.as_ref().map(|path| format!("file:{path}"));
        let placer = file.unwrap_or_else(|| self.placer.to_string());
        [board, fleet, touch, reveal, salvo, placer, land_field(land)]
    }

    pub fn rules_and_placer(&self) -> Result<(Rules, Placer)> {
        let rules = self.draft()?.finish()?;
        let placer = match &self.layouts_file {
            Some(path) => Placer::from_file(path, &rules)?,
            None => self.placer.clone(),
        };
        Ok((rules, placer))
    }
}

/// Every combination, the first key changing slowest. Those that play alike come once.
pub(super) fn variants(
    rules: &Rules,
    placer: &Placer,
    variations: &[Variation],
) -> Result<Vec<Variant>> {
    for (index, Variation { key, values }) in variations.iter().enumerate() {
        if variations[..index].iter().any(|earlier| earlier.key == *key) {
            refuse!("the setting {} is given twice; list all its values once", quoted(key));
        }
        if values.is_empty() || key != "land" && values.iter().any(String::is_empty) {
            refuse!("the setting {} lacks a value", quoted(key));
        }
    }
    let of_settings = || variations.iter().filter(|variation| !variation.is_of_a_strategy());
    let count = of_settings()
        .fold(1_usize, |count, variation| count.saturating_mul(variation.values.len()));
    if count > MAX_RUNS {
        refuse!(
            "a sweep has at most {} settings, and this one has {}",
            grouped(MAX_RUNS),
            grouped(count)
        );
    }
    let mut variants = vec![Variant {
        preset: rules.clone(),
        changes: Vec::new(),
        placer: placer.clone(),
        layouts_file: None,
    }];
    for Variation { key, values } in of_settings() {
        let mut longer = Vec::new();
        for (variant, value) in
            variants.iter().flat_map(|variant| values.iter().map(move |value| (variant, value)))
        {
            let mut variant = variant.clone();
            variant.set(key, value).map_err(|cause| of_variation(key, value, &cause))?;
            longer.push(variant);
        }
        variants = longer;
    }
    let mut seen = std::collections::BTreeSet::new();
    variants.retain(|variant| seen.insert(variant.fields()));
    Ok(variants)
}

/// The layouts and habit files that the varied placers name.
pub(super) fn input_files(variations: &[Variation]) -> impl Iterator<Item = &Path> {
    let placers = variations.iter().filter(|variation| variation.key == "placer");
    let values = placers.flat_map(|variation| &variation.values);
    values.filter_map(|placer| Some(Path::new(placer.split_once(':')?.1)))
}

fn of_variation(key: &str, value: &str, cause: &Error) -> Error {
    let hint = if key == "fleet" { "; here a fleet is written 5+4+3, or XXX/.X.+2" } else { "" };
    let varied = quoted(&format!("{key}={value}"));
    bad_input!(["cannot vary {varied}: ", cause.message(), hint])
}

/// A strategy, with the values that the sweep has given its parameters if it is built in.
struct Contender {
    strategy: Strategy,
    given: Vec<(String, String)>,
}

impl Contender {
    fn is_built_in(&self, name: &str) -> bool {
        Strategy::built_in().any(|known| known == name)
            && self.strategy.identity().starts_with(BUILT_IN)
            && family_of(&self.strategy.as_typed()) == name
    }

    fn is_of(&self, name: &str) -> bool {
        self.is_built_in(name) || family_of(self.strategy.name()) == name
    }

    fn with(&self, name: &str, parameter: &str, value: &str) -> Result<Contender> {
        if !self.is_built_in(name) {
            let strategy = self.strategy.with_parameter(parameter, value)?;
            return Ok(Contender { strategy, given: Vec::new() });
        }
        let strategy = format!("{}:{parameter}={value}", self.strategy.as_typed()).parse()?;
        let value = value.parse().map_or(value.to_lowercase(), |number: f64| number.to_string());
        let given = [self.given.clone(), vec![(parameter.trim().into(), value)]].concat();
        Ok(Contender { strategy, given })
    }

    /// A built-in strategy's name leaves out its defaults. Here it has every value that is varied.
    fn labelled(self) -> Strategy {
        let Contender { strategy, given } = self;
        let mut parts = Vec::from_iter(strategy.name().split(':').map(String::from));
        let key_of = |part: &String| part.split('=').next().unwrap_or_default().to_owned();
        for (key, value) in given {
            if parts.iter().any(|part| key_of(part) == key) {
                continue;
            }
            parts.push(format!("{key}={value}"));
            let built_in = BuiltIn::all().iter().find(|built_in| built_in.name == parts[0]);
            let numbers = built_in.map_or(&[][..], |built_in| built_in.parameters);
            let keys = numbers.iter().map(Parameter::name).chain(["expect"]);
            let place = |part: &String| keys.clone().take_while(|&key| key != key_of(part)).count();
            parts[1..].sort_by_key(place);
        }
        strategy.with_name(&parts.join(":"))
    }
}

/// What comes before the parameters.
fn family_of(name: &str) -> String {
    name.split(':').next().unwrap_or_default().trim().to_lowercase()
}

/// `strategies`, with each whose parameter is varied replaced by one for each value. A built-in one
/// that is varied and not among them comes last.
pub(super) fn strategies(
    strategies: Vec<Strategy>,
    variations: &[Variation],
) -> Result<Vec<Strategy>> {
    let unvaried = |strategy| Contender { strategy, given: Vec::new() };
    let mut contenders = Vec::from_iter(strategies.into_iter().map(unvaried));
    for Variation { key, values } in
        variations.iter().filter(|variation| variation.is_of_a_strategy())
    {
        let (name, parameter) = key.split_once(':').expect("it is of a strategy");
        let name = name.trim();
        if !contenders.iter().any(|contender| contender.is_of(name)) {
            contenders.push(unvaried(registry::parse(name)?));
        }
        let mut longer = Vec::new();
        for contender in contenders {
            if !contender.is_of(name) {
                longer.push(contender);
                continue;
            }
            for value in values {
                let varied = contender.with(name, parameter, value);
                longer.push(varied.map_err(|cause| of_variation(key, value, &cause))?);
            }
        }
        contenders = longer;
        if contenders.len() > MAX_STRATEGIES {
            break;
        }
    }
    Ok(contenders.into_iter().map(Contender::labelled).collect())
}
