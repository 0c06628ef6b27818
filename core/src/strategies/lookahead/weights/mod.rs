//! What `lookahead` has learned, as a value and as a file.

mod json;
mod shipped;

use super::network::{Network, Sums};
use crate::base::error::Result;
use crate::base::text::digest;
use crate::rules::Rules;
use crate::strategies::fit::Fit;
use json::{LARGEST, PARTS};
use std::fmt;
use std::sync::Arc;

/// What `lookahead` has learned about some rules. `Train` makes them, and
/// [`Strategy::with_weights`](crate::Strategy::with_weights) plays by them. They print as a digest.
#[derive(Clone, PartialEq)]
pub struct Weights(Arc<Contents>);

#[derive(PartialEq)]
struct Contents {
    network: Network,
    rules: Vec<Rules>,
    digest: String,
}

impl Weights {
    /// Rounds `network` as its file will. It was trained under `rules`.
    #[doc(hidden)]
    pub fn new(network: &Network, rules: Vec<Rules>) -> Weights {
        let rounded = |weight: f32| (weight.clamp(-LARGEST, LARGEST) * PARTS).round() / PARTS + 0.0;
        let rows = network.0.iter().map(|row| Sums::from_fn(|sum| rounded(row.get(sum))));
        let network = Network(rows.collect());
        let digest = digest(json::write(&network, &[]).into_bytes());
        Weights(Arc::new(Contents { network, rules, digest }))
    }

    #[doc(hidden)]
    pub fn network(&self) -> &Network {
        &self.0.network
    }

    /// The rules that they were trained under.
    pub fn rules(&self) -> &[Rules] {
        &self.0.rules
    }

    fn know(&self, rules: &Rules) -> bool {
        self.rules().iter().any(|known| known.plays_as(rules))
    }

    pub(crate) fn fit(&self, rules: &Rules, is_trainable: bool) -> Fit {
        if self.know(rules) { Fit::Good } else { Fit::OtherWeights { is_trainable } }
    }

    /// Reads the text of a weights file.
    ///
    /// # Errors
    ///
    /// [`Error::Input`](crate::Error::Input), with the cause.
    pub fn from_json(text: &str) -> Result<Weights> {
        let (network, rules) = json::read(text)?;
        Ok(Weights::new(&network, rules))
    }

    /// The text of a weights file.
    pub fn to_json(&self) -> String {
        json::write(self.network(), self.rules())
    }
}

impl fmt::Display for Weights {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.0.digest)
    }
}

impl fmt::Debug for Weights {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Weights").field(&self.0.digest).finish()
    }
}
