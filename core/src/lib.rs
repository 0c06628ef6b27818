//! The core of battlesim: rules, layouts, games and strategies.
//!
//! This is a crate of its own so that its vector code, which is slow to compile, is built once and
//! then left alone. Depend on `battlesim`, which exports the stable part. Anything else here may
//! change in any release.

// Each module uses only those above it; `docs/methods/architecture.md` has the map.
pub mod base;

pub mod rules;

pub mod layouts;

pub mod game;

pub mod exact;

pub mod strategies;

pub mod luck;

pub mod review;

pub mod learning;

pub mod system;

pub mod formats;

pub mod bots;

#[cfg(test)]
mod testing;

// The stable part.
pub use base::control::{Control, Progress};
pub use base::error::Error;
pub use base::message::{Mention, Message};
pub use base::number::whole_number;
pub use base::rng::Rng;
pub use bots::program::BotOptions;
pub use exact::analysis::{Analysis, analyze, analyze_against, analyze_expecting, analyze_with};
pub use exact::count::{LayoutCount, count, count_position};
pub use exact::drawn_layouts::{DrawnLayouts, draw_layouts};
pub use exact::many_positions::{CellChances, analyze_many};
pub use exact::optimum::{Optimum, solve, solve_expecting, solve_position};
pub use exact::question::{Question, ask};
pub use exact::within::{BestChance, WorstCase, solve_within, solve_worst};
pub use formats::options::TableOptions;
pub use formats::table::{Format, Table, Value};
pub use game::answer::Answer;
pub use game::batch::GameBatch;
pub use game::history::History;
pub use game::player::{Player, Reply};
pub use game::referee::Foul;
pub use game::score::{Outcome, Score};
pub use game::solo::Game;
pub use game::view::View;
pub use layouts::{Habit, LayoutList, Placer};
pub use review::grader::{Grade, GradedShot, Grader};
pub use review::log::LoggedGame;
pub use review::parts::Part;
pub use rules::cell::Cell;
pub use rules::grid::{Grid, GridIter};
pub use rules::{Berth, Board, Fleet, Reveal, Rules, Salvo, Shape, Touch, Turns};
pub use strategies::batched::{BatchError, BatchTargeter, Position};
pub use strategies::lookahead::weights::Weights;
pub use strategies::parameter::Parameter;
pub use strategies::prepared::PreparedStrategy;
pub use strategies::registry::BuiltIn;
pub use strategies::strategy::Strategy;
pub use strategies::targeter::Targeter;
