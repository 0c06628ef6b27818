//! Drawing layouts.

mod attempts;
pub(crate) mod berth_table;
mod dealer;
mod diagram;
pub(crate) mod frontier;
pub(crate) mod habit;
mod index;
pub(crate) mod labels;
mod lanes;
pub(crate) mod layout;
mod list;
mod method;
mod pair;
mod paths;
mod placer;
mod redraw;
mod sequential;
mod sieve;
#[cfg(test)]
mod tests;
pub(crate) mod ways;

pub(crate) use dealer::{Dealer, kind_of_game};
pub use habit::Habit;
pub use list::LayoutList;
pub(crate) use list::ListSize;
pub(crate) use method::{does_not_fit, habit_does_not_fit};
pub use placer::Placer;
