//! What mathematics can say for sure: counts of layouts, each cell's chance, and the best play.

pub(crate) mod analysis;
mod berth_sums;
mod cell_count;
pub(crate) mod count;
mod counted;
pub(crate) mod covers;
pub(crate) mod endgame;
mod group;
pub(crate) mod habit_odds;
mod numberings;
pub(crate) mod odds;
pub(crate) mod optimum;
mod piece_count;
mod pieces;
mod plane;
mod plane_count;
mod position;
mod rollout;
mod sampler;
mod ship_count;
pub(crate) mod solver;
#[cfg(test)]
mod tests;
mod triples;
pub(crate) mod volley;
mod weighted;
