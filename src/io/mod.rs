//! The world outside: files, tables, bots, the network, and a sitting with a person.

pub(crate) mod bot;
pub(crate) mod cell_counts;
pub(crate) mod doubt;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod entropy;
mod grids;
mod habit;
mod history_csv;
pub(crate) mod ignored;
mod json;
pub(crate) mod layouts;
#[cfg(feature = "cli")]
pub(crate) mod network;
pub(crate) mod options;
pub(crate) mod output;
pub(crate) mod reader;
#[cfg_attr(not(feature = "cli"), allow(dead_code))] // Only the command uses all of it.
pub(crate) mod saved_game;
pub(crate) mod sealed;
#[cfg(feature = "cli")]
pub(crate) mod session;
pub(crate) mod shots;
pub(crate) mod strategy_text;
pub(crate) mod table;
