//! What mathematics can say for sure: counts of layouts, each cell's chance, and the best play.

pub mod analysis;
mod berth_sums;
mod cell_count;
pub mod count;
mod counted;
pub mod covers;
pub mod endgame;
mod group;
pub mod habit_odds;
mod numberings;
pub mod odds;
pub mod optimum;
mod piece_count;
mod pieces;
mod plane;
mod plane_count;
mod position;
mod possible_answers;
mod rollout;
mod sampler;
mod ship_count;
pub mod solver;
#[cfg(test)]
mod tests;
mod triples;
pub mod volley;
mod weighted;
