//! What decides the games of a run.

use super::basis::Basis;
use crate::base::error::{Error, Result, refuse};
use crate::base::rng::DEFAULT_SEED;
use crate::base::text::{digest, grouped, joined};
use crate::formats::table::Value;
use crate::layouts::Placer;
use crate::rules::Rules;
use std::fmt;

/// Runs with equal setups meet the same layouts and hear the same answers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Setup {
    /// Without the ships' names and the turn rule, which do not bear on a solo game.
    pub rules: Rules,
    pub placer: String,
    pub seed: u64,
}

impl Setup {
    pub fn new(rules: &Rules, placer: &Placer, seed: u64) -> Setup {
        Setup { rules: rules.solo(), placer: placer.to_string(), seed }
    }

    /// Whether the games go through every layout in order.
    pub fn is_all(&self) -> bool {
        self.placer == Placer::All.to_string()
    }

    /// What the games of a file are that does not say.
    pub fn presumed_basis(&self) -> Basis {
        if self.is_all() {
            Basis::UnknownAll
        } else if self.placer.starts_with("file:") {
            Basis::UnknownList
        } else {
            Basis::Sample
        }
    }

    /// Each setting's name and value, in the order that files have them.
    pub fn fields(&self) -> [(&'static str, String); 8] {
        let [board, fleet, touch, reveal, _, salvo, (_, land)] = self.rules.columns();
        let (placer, seed) = (("placer", self.placer.clone()), ("seed", self.seed.to_string()));
        [board, fleet, touch, reveal, placer, seed, salvo, ("land", land_field(land))]
    }

    /// The `setup` of a per-game file.
    pub fn digest(&self) -> String {
        digest_of(&self.fields())
    }

    /// The `setting` of a per-game file: what is not the default, as in `board=8x8;seed=5`.
    pub fn in_words(&self) -> String {
        let fields = self.fields().into_iter().zip(Setup::default().fields());
        let unusual = fields.filter(|(field, usual)| field != usual);
        let words = joined(unusual.map(|((name, value), _)| format!("{name}={value}")), ";");
        if words.is_empty() { "default".into() } else { words }
    }
}

impl Default for Setup {
    fn default() -> Setup {
        Setup::new(&Rules::default(), &Placer::Uniform, DEFAULT_SEED)
    }
}

/// A letter comes first, or a spreadsheet might see a number.
fn digest_of(fields: &[(&str, String)]) -> String {
    let letter = if fields.contains(&("placer", Placer::All.to_string())) { ALL } else { 's' };
    let said = fields.iter().filter(|(name, value)| !is_implied(name, value));
    format!("{letter}{}", digest(joined(said.map(|(_, value)| value), ",").bytes()))
}

/// The [`Setup::fields`] that [`Setup::in_words`] stands for, if they have this `digest`.
pub(crate) fn fields_of(words: &str, digest: &str) -> Option<[(&'static str, String); 8]> {
    let given = |name| words.split(';').find_map(|part| part.strip_prefix(name)?.strip_prefix('='));
    let fields = Setup::default().fields();
    let fields = fields.map(|(name, usual)| (name, given(name).map_or(usual, String::from)));
    (digest_of(&fields) == digest).then_some(fields)
}

/// What labels and messages say where there is no land.
pub(crate) const NO_LAND: &str = "none";

/// The land of [`Rules::columns`], as a label has it.
pub(crate) fn land_field(land: String) -> String {
    if land.is_empty() { NO_LAND.into() } else { land }
}

/// Such a field in the column `land`, which is empty where there is none.
pub(crate) fn land_value(field: &str) -> Value {
    (field != NO_LAND).then_some(field).into()
}

/// Whether a setting goes without saying: single shots, or open water.
pub(crate) fn is_implied(name: &str, value: &str) -> bool {
    matches!((name, value), ("salvo", "1") | ("land", NO_LAND))
}

impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}, placer {}, seed {}", self.rules, self.placer, self.seed)
    }
}

/// Starts the digest of a setup whose games go through every layout in order.
const ALL: char = 'a';

/// Whether a digest is that of a setup whose games go through every layout in order.
pub(crate) fn is_digest_of_all(digest: &str) -> bool {
    digest
        .strip_prefix(ALL)
        .is_some_and(|rest| rest.len() == 16 && u64::from_str_radix(rest, 16).is_ok())
}

pub(crate) const MAX_SHARDS: u64 = 1_000_000;

/// One of some consecutive parts of a run's games. It prints and parses as `3/100`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shard {
    pub(crate) index: u64,
    pub(crate) count: u64,
}

impl Shard {
    /// The whole run.
    pub const WHOLE: Shard = Shard { index: 1, count: 1 };

    /// Part `index` of `count`, from 1.
    ///
    /// # Errors
    ///
    /// [`Error::Input`] unless `index` is from 1 to `count`, and that is at most a million.
    pub fn new(index: u64, count: u64) -> Result<Shard> {
        if count > MAX_SHARDS || !(1..=count).contains(&index) {
            refuse!(
                "write a shard as I/N, such as 3/10, with I from 1 to N, and N at most {}",
                grouped(MAX_SHARDS)
            );
        }
        Ok(Shard { index, count })
    }

    /// The numbers of its games, in a run of `planned`.
    pub fn games(self, planned: u64) -> std::ops::Range<u64> {
        let end = |index| (u128::from(index) * u128::from(planned) / u128::from(self.count)) as u64;
        end(self.index - 1) + 1..end(self.index) + 1
    }
}

impl std::str::FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Shard> {
        let (index, count) = text.split_once('/').unwrap_or_default();
        let number = |digits: &str| digits.trim().parse().unwrap_or(0);
        Shard::new(number(index), number(count))
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}
