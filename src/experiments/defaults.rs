//! What the command and the Python package use for a setting that is not given.
//!
//! A count is text as people type it, which [`whole_number`](crate::whole_number) reads.

pub use crate::base::rng::DEFAULT_SEED as SEED;
pub use crate::runner::run::DEFAULT_GAMES as GAMES;

/// The preset.
pub const RULES: &str = "classic";
/// The placer, and the habit that is expected.
pub const PLACER: &str = "uniform";
/// The strategies of a run or a sweep.
pub const STRATEGIES: &str = "random,hunt,parity,density";
/// The strategy to replay, or to hide from.
pub const STRATEGY: &str = "density";
/// The strategy to tune.
pub const TUNE_STRATEGY: &str = "tuned";
/// The difference that is too small to matter in a run, in shots.
pub const MARGIN: f64 = 0.05;
/// The lead that is too small to matter in a duel, in percentage points.
pub const DUEL_MARGIN: f64 = 0.5;
/// The budget of a [`Tune`](crate::Tune).
pub const TUNE_GAMES: &str = "20M";
/// The budget of a [`Train`](crate::Train).
pub const TRAIN_GAMES: &str = "500k";
/// The budget of an [`Equilibrium`](crate::Equilibrium).
pub const EQUILIBRIUM_GAMES: &str = "300k";
/// The budget of a [`Hide`](crate::Hide).
pub const HIDE_GAMES: &str = "1M";
pub use crate::experiments::search::hide::DEFAULT_LAYOUTS as HIDE_LAYOUTS;

/// The reference of a [`Review`](crate::Review).
pub const REFERENCE: &str = "tuned";
/// The games of each strategy in a review.
pub const REVIEW_GAMES: u64 = 10_000;
pub use crate::experiments::review::DEFAULT_WORST as REVIEW_WORST;
pub use crate::review::grader::DEFAULT_STANDARD_ERROR as STANDARD_ERROR;
