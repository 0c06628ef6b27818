//! Cells, boards, fleets and the rules of a game. They are checked once, so a
//! [`Rules`] value is always well formed.
//!
//! `rule_set` joins a `board`, a `fleet`, a `salvo` and the `choices`. `preset` names some sets,
//! and `text` reads them. `cell`, `berth` and `grid` are the geometry.

mod berth;
mod board;
pub mod cell;
mod choices;
mod fleet;
pub mod grid;
mod preset;
mod rule_set;
mod salvo;
mod symmetry;
mod text;

pub use berth::Berth;
pub use berth::Spacing;
pub use board::Board;
pub use choices::{Reveal, Touch, Turns};
pub use fleet::Fleet;
pub use rule_set::Rules;
pub use salvo::Salvo;

pub(crate) use fleet::MAX_SHIPS;
pub(crate) use preset::BOXED_FLEET;
pub use preset::{PRESETS, Preset};
pub use symmetry::Symmetry;
pub use text::RulesDraft;
