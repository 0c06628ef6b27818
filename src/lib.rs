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

// Much of the library is there for the command alone.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

// Each layer uses only those above it; `docs/architecture.md` has the map.
mod base;

mod rules;
mod stats;

mod placement;

mod view;

mod exact;

mod scoring;

mod strategy;

mod game;

mod bot;
mod engine;

mod sim;

mod duel;
mod files;
mod registry;

mod compare;
mod run;

mod merge;
mod report;
mod search;

mod player;

#[cfg(feature = "cli")]
mod play;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

#[cfg(all(feature = "cli", any(test, fuzzing)))]
#[doc(hidden)]
pub mod fuzzing;
#[cfg(test)]
mod testing;

pub use base::{cell::Cell, error::Error, grid::Grid, rng::Rng};
pub use engine::strategy::Strategy;
pub use placement::{LayoutList, Placer};
pub use player::{Player, Reply};
pub use rules::{Berth, Board, Fleet, Reveal, Rules, Touch, Turns};
pub use run::Run;
pub use search::tune::{Tune, Tuning};
pub use sim::results::Results;
pub use sim::summary::{Difference, Summary};
pub use strategy::{Parameter, Targeter};
pub use view::{Answer, View};
