//! The text of a weights file. Digests are of what [`write`] gives, so that may never change.

use crate::base::error::{Error, Result, bad_input, refuse};
use crate::base::message::Mention::Call;
use crate::base::text::{MOST_OF_A_LINE, excerpt, joined, quoted};
use crate::rules::Rules;
use crate::strategies::lookahead::network::{Network, SUMS, Sums};
use crate::strategies::lookahead::sight::names::{POSITION, SHOT};
use serde::Deserialize;

const FORMAT: u64 = 1;
/// A weight is a whole number of this part of one.
pub(super) const PARTS: f32 = 100.0;
pub(super) const LARGEST: f32 = 1000.0;

/// What a weights file has, whatever its format.
#[derive(Deserialize)]
struct Versioned {
    battlesim_weights: Option<u64>,
}

#[derive(Deserialize)]
struct WeightsText {
    rules: Vec<String>,
    /// Each feature's name, with its weights.
    weights: Vec<(String, Vec<i32>)>,
}

fn features() -> impl Iterator<Item = String> {
    let of_a_position = POSITION.iter().map(|name| format!("position.{name}"));
    SHOT.iter().map(|name| format!("shot.{name}")).chain(of_a_position)
}

pub(super) fn write(network: &Network, rules: &[Rules]) -> String {
    let row = |(name, row): (String, &Sums)| {
        let weights = (0..SUMS).map(|sum| (row.get(sum) * PARTS).round() as i32);
        format!("[\"{name}\", [{}]]", joined(weights, ","))
    };
    let rules = joined(rules.iter().map(|rules| format!("\"{rules}\"")), ",\n");
    let weights = joined(features().zip(&network.0).map(row), ",\n");
    format!(
        "{{\"battlesim_weights\": {FORMAT},\n\"rules\": [\n{rules}\n],\n\"weights\": [\n{weights}\n]}}\n"
    )
}

fn damaged(cause: serde_json::Error) -> Error {
    bad_input!("it is damaged, or no weights file: {}", excerpt(&cause.to_string(), MOST_OF_A_LINE))
}

pub(super) fn read(text: &str) -> Result<(Network, Vec<Rules>)> {
    match serde_json::from_str::<Versioned>(text).map_err(damaged)?.battlesim_weights {
        Some(FORMAT) => {}
        Some(format) if format > FORMAT => {
            refuse!("format {format} is newer than this battlesim reads; upgrade it")
        }
        _ => refuse!(["it is no weights file; ", Call("train"), " writes those"]),
    }
    let WeightsText { rules, weights } = serde_json::from_str(text).map_err(damaged)?;
    let mut rows = weights.into_iter();
    let mut network = Network(Vec::new());
    for feature in features() {
        let Some((_, row)) = rows.next().filter(|(name, _)| *name == feature) else {
            refuse!("it is damaged: the weights of {feature} are missing, or out of order");
        };
        let largest = (LARGEST * PARTS) as u32;
        if row.len() != SUMS || row.iter().any(|weight| weight.unsigned_abs() > largest) {
            refuse!("it is damaged: {feature} needs {SUMS} weights from -{largest} to {largest}");
        }
        network.0.push(Sums::from_fn(|sum| row[sum] as f32 / PARTS));
    }
    if let Some((name, _)) = rows.next() {
        refuse!("it is damaged: {} is one feature too many", quoted(&name));
    }
    Ok((network, rules.iter().map(|rules| rules.parse()).collect::<Result<_>>()?))
}
