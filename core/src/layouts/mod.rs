//! Layouts of a fleet, and the ways to pick one for each game.
//!
//! A `placer` says where layouts come from, `method` chooses an algorithm for it, and `dealer`
//! deals by game number. Uniform layouts come from rejection sampling in `redraw`, whose fast paths
//! are `lanes`, and `sieve` with its `mesh`. Crowded fleets are counted cell by cell (`frontier`,
//! `ways`, `forward`) and read by rank from a `diagram` or from `paths`. The other placers use
//! `sequential`, `index`, `list` and `habit`.

mod attempts;
pub(crate) mod berth_table;
mod dealer;
mod diagram;
pub(crate) mod forward;
pub(crate) mod frontier;
pub mod habit;
mod index;
pub(crate) mod labels;
mod lanes;
pub mod layout;
mod list;
mod mesh;
mod method;
mod pair;
mod paths;
mod placer;
mod redraw;
mod sequential;
mod sieve;
mod skyline;
mod source;
#[cfg(test)]
mod tests;
pub(crate) mod ways;
mod window;

pub use dealer::Dealer;
pub(crate) use dealer::kind_of_game;
pub use habit::Habit;
pub use list::{LayoutList, ListSize};
pub(crate) use method::{does_not_fit, habit_does_not_fit};
pub use placer::Placer;
