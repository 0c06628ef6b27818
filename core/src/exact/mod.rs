//! What mathematics can say for sure: counts of layouts, each cell's chance, and the best play.
//!
//! `analysis`, `count`, `question`, `many_positions`, `drawn_layouts` and `optimum` are the entry
//! points, and `refusal` says what is wrong with a position. `odds` gives the chances: by `ship_count`,
//! `graph_count` or `cell_count` where counting is in reach, with clues by `clue_count` or a
//! `position_diagram`, and by `sampler` elsewhere. `habit_odds` does so under a habit. `draws` gives
//! single layouts from a `source`, and `solver` finds the best play of an `endgame`. `within` asks
//! `deadline` for the best play under a limit on the shots, and `lower_bound` is for games that are too
//! large to solve.

pub mod analysis;
mod berth_sums;
mod by_cell;
mod cell_count;
mod clue_count;
mod clue_sums;
pub mod count;
mod counted;
pub(crate) mod covers;
mod deadline;
pub mod drawn_layouts;
mod drawn_shots;
pub(crate) mod draws;
mod effort;
pub mod endgame;
mod fleet_steps;
mod frontier_graph;
mod graph_count;
mod group;
pub(crate) mod habit_odds;
#[cfg(test)]
mod limit_tests;
pub mod lower_bound;
pub(crate) mod many_positions;
mod numberings;
pub mod odds;
pub mod optimum;
mod piece_count;
mod pieces;
mod position;
mod position_diagram;
#[cfg(test)]
mod position_tests;
mod possible_answers;
pub mod question;
mod refusal;
mod sampler;
mod sequential_weight;
mod shift_count;
mod ship_count;
mod ship_graph;
pub(crate) mod shot_odds;
mod shot_outlook;
pub mod solver;
mod source;
#[cfg(test)]
mod tests;
mod triples;
mod uniform_proposal;
pub(crate) mod volley;
mod weighted;
mod weighted_proposal;
pub mod within;
mod work;
