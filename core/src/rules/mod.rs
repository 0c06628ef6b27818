//! Cells, boards, fleets and the rules of a game. They are checked once, so a
//! [`Rules`] value is always well formed.
//!
//! `rule_set` joins a `board`, its land, a `fleet`, a `salvo` and the `choices`. `preset` names some
//! sets, and `text` reads them. A ship has a `shape`, which has a `form` for each way that it can be
//! turned, and lies at a `berth`. `cell`, `grid`, `region` and `spacing` are the rest of the geometry.

mod berth;
mod berth_text;
mod board;
pub mod cell;
mod choices;
mod fleet;
mod form;
pub mod grid;
mod preset;
mod region;
mod rule_set;
mod salvo;
mod shape;
mod spacing;
mod symmetry;
mod text;

pub use berth::Berth;
pub use board::Board;
pub use choices::{Reveal, Touch, Turns};
pub use fleet::Fleet;
pub use region::{parse_region, region_text};
pub use rule_set::Rules;
pub use salvo::Salvo;
pub use shape::Shape;
pub use spacing::Spacing;

pub(crate) use fleet::{MAX_KINDS, MAX_SHIPS};
pub(crate) use preset::BOXED_FLEET;
pub use preset::{PRESETS, Preset};
pub use symmetry::Symmetry;
pub use text::RulesDraft;
