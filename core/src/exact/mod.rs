//! What mathematics can say for sure: counts of layouts, each cell's chance, and the best play.
//!
//! `analysis`, `count` and `optimum` are the entry points. `odds` gives the chances, by
//! `ship_count` or `cell_count` where counting is in reach and by `sampler` elsewhere; `habit_odds`
//! does so under a habit. `solver` finds the best play of an `endgame`.

pub mod analysis;
mod berth_sums;
mod by_cell;
mod cell_count;
mod clue_sums;
pub mod count;
mod counted;
pub mod covers;
#[cfg(test)]
mod draw_tests;
pub mod draws;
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
mod position_diagram;
mod possible_answers;
mod sampler;
mod sequential_weight;
mod shift_count;
mod ship_count;
mod ship_graph;
pub mod solver;
mod source;
#[cfg(test)]
mod tests;
mod triples;
mod uniform_proposal;
pub mod volley;
mod weighted;
mod weighted_proposal;
mod work;
