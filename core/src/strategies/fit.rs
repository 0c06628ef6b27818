//! How a strategy suits some rules.

/// Anything but `Good` is worth telling the user.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fit {
    /// It was fitted under them, or nothing was fitted.
    Good,
    /// Its weights were learned under other rules. Only some strategies can be given new ones.
    OtherWeights { is_trainable: bool },
    /// Its parameters were fitted under other rules.
    OtherParameters,
    /// It has no parameters that beat those of plain `density`.
    PlainDensity,
    /// It hands the game to this strategy, which needs fewer shots over every layout.
    Rival(&'static str),
}

impl Fit {
    /// What to say of the strategy that has this name.
    pub fn note(self, name: &str) -> Option<String> {
        let other_weights = "uses weights that were learned under other rules";
        Some(match self {
            Fit::Good => return None,
            Fit::OtherWeights { is_trainable: false } => format!("{name} {other_weights}."),
            Fit::OtherWeights { is_trainable: true } => {
                format!("{name} {other_weights}; `train` can learn weights for these rules.")
            }
            Fit::OtherParameters => format!(
                "{name} uses parameters that were fitted under other rules; `tune` can fit \
                 them to these rules."
            ),
            Fit::PlainDensity => format!(
                "{name} plays as density under these rules, because it has no better parameters for them; `tune` can look for some."
            ),
            Fit::Rival(rival) => format!(
                "{name} plays as {rival} under these rules, because that needs fewer shots on average."
            ),
        })
    }
}
