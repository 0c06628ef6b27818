//! What a run is to reach, if it may stop early.

/// A run looks at its results at fixed numbers of games, and stops once all that is given here holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Until {
    /// The largest half-width of any mean's interval.
    pub precision: Option<f64>,
    /// Every pair is told apart, or known to differ by less than this.
    pub margin: Option<f64>,
}
