//! The library's defaults and limits, under the names that the package has for them.

use battlesim::{BotOptions, defaults};
use pyo3::prelude::*;

pub fn add_to(module: &Bound<PyModule>) -> PyResult<()> {
    module.add("DEFAULT_RULES", defaults::RULES)?;
    module.add("DEFAULT_PLACER", defaults::PLACER)?;
    module.add("DEFAULT_STRATEGIES", defaults::STRATEGIES)?;
    module.add("DEFAULT_STRATEGY", defaults::STRATEGY)?;
    module.add("DEFAULT_TUNE_STRATEGY", defaults::TUNE_STRATEGY)?;
    module.add("DEFAULT_SEED", defaults::SEED)?;
    module.add("DEFAULT_GAMES", defaults::GAMES)?;
    module.add("DEFAULT_MARGIN", defaults::MARGIN)?;
    module.add("DEFAULT_DUEL_MARGIN", defaults::DUEL_MARGIN)?;
    module.add("DEFAULT_TUNE_GAMES", defaults::TUNE_GAMES)?;
    module.add("DEFAULT_TRAIN_GAMES", defaults::TRAIN_GAMES)?;
    module.add("DEFAULT_EQUILIBRIUM_GAMES", defaults::EQUILIBRIUM_GAMES)?;
    module.add("DEFAULT_HIDE_GAMES", defaults::HIDE_GAMES)?;
    module.add("DEFAULT_HIDE_LAYOUTS", defaults::HIDE_LAYOUTS)?;
    module.add("DEFAULT_REFERENCE", defaults::REFERENCE)?;
    module.add("DEFAULT_REVIEW_GAMES", defaults::REVIEW_GAMES)?;
    module.add("DEFAULT_REVIEW_WORST", defaults::REVIEW_WORST)?;
    module.add("DEFAULT_STANDARD_ERROR", defaults::STANDARD_ERROR)?;
    module.add("DEFAULT_MOVE_TIME", BotOptions::default().move_time.as_secs_f64())?;
    module.add("DEFAULT_START_TIME", BotOptions::default().start_time.as_secs_f64())?;
    module.add("MAX_GAMES", battlesim::MAX_GAMES)?;
    module.add("MAX_SEED", battlesim::MAX_SEED)?;
    module.add("MAX_THREADS", battlesim::MAX_THREADS)?;
    module.add("MAX_SLOTS", battlesim::MAX_SLOTS)?;
    module.add("PLOT_SCRIPT", battlesim::plot_script())
}
