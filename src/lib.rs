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
//! | Look at one game, or check a bot | [`Run::replay`], [`Run::check_bot`] |
//! | Search | [`Tune`], [`Train`], [`Hide`], [`Equilibrium`] |
//! | Hide by a habit, expect one, or learn one | [`Habit`], [`Strategy::expecting`], [`Learn`] |
//! | Work with saved results | [`Results::load`], [`compare`], [`Merge`] |
//! | Follow or cancel long work | [`Control`] |
//! | Have the whole command, with your strategies | `Command`, with the feature `cli` |

// Each layer uses only those above it; `docs/architecture.md` has the map.
mod base;

mod rules;

mod layouts;

mod game;

mod exact;

mod strategies;

mod io;

mod lab;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

#[cfg(all(feature = "cli", any(test, fuzzing)))]
#[doc(hidden)]
pub mod fuzzing;
#[cfg(test)]
mod testing;

pub use base::control::{Control, Progress};
pub use base::error::Error;
pub use base::rng::Rng;

pub use rules::cell::Cell;
pub use rules::grid::{Grid, GridIter};
pub use rules::{Berth, Board, Fleet, Reveal, Rules, Salvo, Touch, Turns};

pub use layouts::{Habit, LayoutList, Placer};

pub use game::answer::Answer;
pub use game::batch::GameBatch;
pub use game::history::History;
pub use game::player::{Player, Reply};
pub use game::referee::Foul;
pub use game::score::{Outcome, Score};
pub use game::solo::Game;
pub use game::view::View;

pub use exact::analysis::{Analysis, analyze, analyze_expecting};
pub use exact::count::{LayoutCount, count};
pub use exact::optimum::{Optimum, solve, solve_expecting, solve_position};

pub use strategies::batched::{BatchError, BatchTargeter, Position};
pub use strategies::lookahead::weights::Weights;
pub use strategies::parameter::Parameter;
pub use strategies::prepared::PreparedStrategy;
pub use strategies::registry::BuiltIn;
pub use strategies::strategy::Strategy;
pub use strategies::targeter::Targeter;

pub use io::bot::program::BotOptions;
pub use io::options::TableOptions;
pub use io::table::{Format, Table, Value};

pub use lab::bot_check::BotCheck;
pub use lab::compare::by_setting::{ComparisonBySetting, compare_by_setting};
pub use lab::compare::{Comparison, Pair, compare};
pub use lab::contest::Contest;
pub use lab::contest::record::Record;
pub use lab::contest::standings::{Disqualification, Rating, Standings};
pub use lab::learn::{Learn, Learned};
pub use lab::listing::LayoutListing;
pub use lab::matches::Match;
pub use lab::merge::{Merge, Merged};
pub use lab::replay::Replay;
pub use lab::results::Results;
pub use lab::results::setup::Shard;
pub use lab::results::summary::{Difference, Summary};
pub use lab::run::Run;
pub use lab::search::equilibrium::{Bound, Equilibrium, GameValue};
pub use lab::search::hide::{Cost, HiddenLayouts, Hide};
pub use lab::search::train::{Train, Training};
pub use lab::search::tune::{Tune, Tuning};
pub use lab::sweep::Sweep;
pub use lab::sweep::results::SweepResults;

#[cfg(feature = "cli")]
pub use cli::Command;
