//! What is revealed, and games that are played through the one referee: one, many in step, or two
//! sides against each other.

pub(crate) mod answer;
pub(crate) mod batch;
pub(crate) mod drawing;
pub(crate) mod heat;
pub(crate) mod history;
mod impossible;
pub(crate) mod knowledge;
pub(crate) mod picture;
pub(crate) mod player;
pub(crate) mod referee;
pub(crate) mod score;
#[cfg_attr(not(feature = "cli"), allow(dead_code))] // Only the command uses all of it.
pub(crate) mod settings;
pub(crate) mod solo;
pub(crate) mod turns;
#[cfg_attr(not(feature = "cli"), allow(dead_code))] // Only the command uses all of it.
pub(crate) mod two_player;
pub(crate) mod view;
