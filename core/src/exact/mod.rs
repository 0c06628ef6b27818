//! What mathematics can say for sure: counts of layouts, each cell's chance, and the best play.
//!
//! `analysis`, `count` and `optimum` are the entry points. `odds` gives the chances, by
//! `ship_count` or `cell_count` where counting is in reach and by `sampler` elsewhere; `habit_odds`
//! does so under a habit. `solver` finds the best play of an `endgame`.

pub mod analysis;
mod berth_sums;
mod by_cell;
mod cell_count;
pub mod count;
mod counted;
pub mod covers;
mod effort;
pub mod endgame;
mod group;
pub mod habit_odds;
mod numberings;
pub mod odds;
pub mod optimum;
mod piece_count;
mod pieces;
mod position;
mod possible_answers;
mod sampler;
mod shift_count;
mod ship_count;
pub mod solver;
#[cfg(test)]
mod tests;
mod triples;
mod uniform_proposal;
pub mod volley;
mod weighted;
mod weighted_proposal;
mod work;
