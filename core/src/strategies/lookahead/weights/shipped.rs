//! The weights that come with the library. `scripts/weights.sh` trains them.

use super::Weights;
use crate::rules::{Reveal, Rules};
use std::sync::LazyLock;

macro_rules! shipped {
    ($name:literal) => {
        Weights::from_json(include_str!(concat!("shipped/", $name, ".json"))).expect("it is tested")
    };
}

static GENERAL: LazyLock<Weights> = LazyLock::new(|| shipped!("general"));
static AGAINST_HABITS: LazyLock<Weights> = LazyLock::new(|| shipped!("habits"));
static FOR_HEADS: LazyLock<Weights> = LazyLock::new(|| shipped!("heads"));
static SPECIAL: LazyLock<[Weights; 5]> = LazyLock::new(|| {
    [
        shipped!("classic"),
        shipped!("blind"),
        shipped!("apart"),
        shipped!("flotilla"),
        shipped!("salvo"),
    ]
});

impl Weights {
    /// The best for `rules`, against uniform layouts or against a habit.
    #[doc(hidden)]
    pub fn shipped(rules: &Rules, is_uniform: bool) -> Weights {
        if rules.fleet().has_heads() {
            return FOR_HEADS.clone();
        }
        let is_like_classic = |weights: &&Weights| {
            rules.reveal() != Reveal::Hits
                && weights.know(&rules.clone().with_reveal(Reveal::Names))
        };
        let special = match is_uniform {
            true => SPECIAL.iter().find(|weights| weights.know(rules)),
            false => Some(&*AGAINST_HABITS).filter(is_like_classic),
        };
        special.unwrap_or_else(|| &GENERAL).clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_preset_has_weights_that_were_trained_under_it() {
        for rules in Rules::presets().flat_map(Rules::preset) {
            let weights = Weights::shipped(&rules, true);
            assert!(weights.know(&rules) && weights != *GENERAL, "{rules}");
        }
        assert_eq!(Weights::shipped(&Rules::default(), false), *AGAINST_HABITS);
        assert_eq!(Weights::shipped(&"board 11".parse().unwrap(), true), *GENERAL);
    }
}
