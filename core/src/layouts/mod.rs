//! Drawing layouts.

mod attempts;
pub mod berth_table;
mod dealer;
mod diagram;
pub mod forward;
pub mod frontier;
pub mod habit;
mod index;
pub mod labels;
mod lanes;
pub mod layout;
mod list;
mod method;
mod pair;
mod paths;
mod placer;
mod redraw;
mod sequential;
mod sieve;
mod source;
#[cfg(test)]
mod tests;
pub mod ways;

pub use dealer::{Dealer, kind_of_game};
pub use habit::Habit;
pub use list::LayoutList;
pub use list::ListSize;
pub(crate) use method::{does_not_fit, habit_does_not_fit};
pub use placer::Placer;
