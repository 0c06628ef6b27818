//! Games with a person: a match, a session at a terminal, the network, and saved games.

mod computer;
mod log;
pub(crate) mod matches;
pub(crate) mod network;
#[cfg_attr(not(feature = "cli"), allow(dead_code))] // Only the command uses all of it.
pub(crate) mod saved_game;
#[cfg(feature = "cli")]
pub(crate) mod session;
