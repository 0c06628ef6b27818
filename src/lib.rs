//! Fast, reproducible research on Battleship strategies.
//!
//! A [`Run`] plays seeded solo games of one or more [`Strategy`] values under some [`Rules`], and
//! gives [`Results`] with error bars. To write a strategy, implement [`Targeter`]: it gets a
//! [`View`] of what the rules have revealed, and never the layout.
//!
//! ```
//! use battlesim::{Cell, Rng, Rules, Run, Strategy, Targeter, View};
//!
//! struct Cluster;
//!
//! impl Targeter for Cluster {
//!     fn aim(&mut self, view: &View, rng: &mut Rng) -> Cell {
//!         let near = view.open_hits().neighbours() & view.candidates();
//!         rng.pick(near).or_else(|| rng.pick(view.candidates())).unwrap()
//!     }
//! }
//!
//! let results = Run::new(Rules::default())
//!     .strategy(Strategy::new("cluster", |_| Cluster))
//!     .strategy("random".parse()?)
//!     .games(1000)
//!     .play()?;
//! assert!(results.difference("cluster", "random").unwrap().mean() < -25.0);
//! # Ok::<(), battlesim::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Step through a game, or many | [`Game`], [`GameBatch`] |
//! | Build a position | [`View::from_drawing`], [`View::parse`], [`View::from_history`] |
//! | Ask a strategy for a shot, or build on one | [`Strategy::aim`], [`Strategy::wrapping`] |
//! | Answer for many positions at once | [`BatchTargeter`] |
//! | Vary the rules, or a parameter | [`Sweep`] |
//! | Play duels and tournaments | [`Contest`] |
//! | Step through a game of two sides, and save it | [`Match`] |
//! | Get exact answers | [`count`], [`analyze`], [`solve`] |
//! | Ask about shots, a drawing or clues | [`History`], [`count_position`], [`ask`], [`draw_layouts`], [`analyze_many`] |
//! | Look at one game, or check a bot | [`Run::replay`], [`Run::check_bot`] |
//! | See where a strategy or a player loses shots | [`Review`], [`Grader`] |
//! | Search | [`Tune`], [`Train`], [`Hide`], [`Equilibrium`] |
//! | Hide by a habit, expect one, or learn one | [`Habit`], [`Strategy::expecting`], [`Learn`] |
//! | Work with saved results | [`Results::load`], [`compare`], [`Merge`] |
//! | Publish them | [`Results::paper_table`], [`HtmlReport`] |
//! | Have other processes play the games | [`Executor`] |
//! | Follow or cancel long work | [`Control`] |
//! | Have the whole command, with your strategies | `Command`, with the feature `cli` |

// Each module uses only those above it; `docs/methods/architecture.md` has the map.
use battlesim_core::{
    base, bots, exact, formats, game, layouts, learning, luck, review, rules, strategies, system,
};

mod stats;

mod runner;

mod experiments;

mod report;

mod play;

#[cfg(feature = "cli")]
mod cli;

#[cfg(all(feature = "cli", any(test, fuzzing)))]
#[doc(hidden)]
pub mod fuzzing;
#[cfg(test)]
#[path = "../core/src/testing.rs"]
#[allow(dead_code)] // These tests need only a part of it.
mod testing;

#[doc(inline)]
pub use battlesim_core::{
    Analysis, Answer, BatchError, BatchTargeter, Berth, Board, BotOptions, BuiltIn, Cell,
    CellChances, Control, DrawnLayouts, Error, Fleet, Format, Foul, Game, GameBatch, Grid,
    GridIter, Habit, History, LayoutCount, LayoutList, Mention, Message, Optimum, Outcome,
    Parameter, Placer, Player, Position, PreparedStrategy, Progress, Question, Reply, Reveal, Rng,
    Rules, Salvo, Score, Shape, Strategy, Table, TableOptions, Targeter, Touch, Turns, Value, View,
    Weights, analyze, analyze_against, analyze_expecting, analyze_many, analyze_with, ask, count,
    count_position, draw_layouts, solve, solve_expecting, solve_position, whole_number,
};

#[doc(inline)]
pub use battlesim_core::{BestChance, WorstCase, solve_within, solve_worst};
#[doc(inline)]
pub use battlesim_core::{Grade, GradedShot, Grader, LoggedGame, Part};
// For the page, which prints commands too.
#[doc(hidden)]
pub use bots::words::join as shell_command;
// For the page, which plays over the network too.
#[doc(hidden)]
pub use play::network::remote_match::{Invitation, RemoteMatch};

pub use base::{game_numbers::MAX_GAMES, pool::MAX_THREADS, rng::MAX_SEED};
pub use experiments::bounds::{Bounds, solve_bounds};
pub use experiments::compare::by_setting::{ComparisonBySetting, compare_by_setting};
pub use experiments::compare::{Comparison, Pair, compare};
pub use experiments::contest::Contest;
pub use experiments::contest::details::GameDetails;
pub use experiments::contest::record::Record;
pub use experiments::contest::standings::{Disqualification, Rating, Standings};
pub use experiments::defaults;
pub use experiments::learn::{Learn, Learned};
pub use experiments::merge::{Merge, Merged};
pub use experiments::review::Review;
pub use experiments::review::log::Log;
pub use experiments::review::losses::{Losses, Mistake, PartLoss};
pub use experiments::search::equilibrium::{Bound, Equilibrium, GameValue};
pub use experiments::search::hide::{Cost, HiddenLayouts, Hide};
pub use experiments::search::train::{Train, Training};
pub use experiments::search::tune::{Tune, Tuning};
pub use experiments::sweep::Sweep;
pub use experiments::sweep::results::SweepResults;
pub use game::batch::MAX_SLOTS;
pub use play::matches::Match;
pub use report::html::HtmlReport;
pub use runner::bot_check::BotCheck;
pub use runner::executor::{Executor, PendingTask, Task, TaskResults};
pub use runner::listing::LayoutListing;
pub use runner::replay::Replay;
pub use runner::results::Results;
pub use runner::results::setup::Shard;
pub use runner::results::summary::{Difference, Summary};
pub use runner::run::Run;
pub use runner::run::parts::{PreparedRun, RunPart};

#[cfg(feature = "cli")]
pub use cli::Command;
// For the Python package, which draws the same figures.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::plot_script::plot_script;
