//! What is revealed, and games that are played through the one referee: one, many in step, or two
//! sides against each other.
//!
//! The `referee` gives an `answer` to each shot, and a `view` holds what the shooter was told.
//! `solo`, `batch` and `two_player` play games with them. A `history` is a position that a
//! person gives: shots, and `facts`, which are a `drawing` and `clue`s.

pub mod answer;
pub mod batch;
pub(crate) mod clue;
pub(crate) mod drawing;
pub(crate) mod facts;
pub mod heat;
pub mod history;
mod impossible;
pub(crate) mod knowledge;
pub(crate) mod old_names;
pub mod picture;
pub(crate) mod player;
pub mod referee;
pub mod score;
pub mod settings;
pub mod solo;
pub mod turns;
pub mod two_player;
pub mod view;
mod wrecks;
