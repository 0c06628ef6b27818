//! The name of each feature, and its index among a shot's features.

use super::scorer::FEATURES;

/// In order. They head the columns of a table of weights.
pub(super) const NAMES: [&str; FEATURES] = [
    // The chance of a hit, as a part of the highest and as it is.
    "relative_chance",
    "chance",
    // The chance of hitting a ship that was hit before, and of sinking it.
    "wounded",
    "wounded_squared",
    "wounded_root",
    "sinking",
    // The first of those, for each length.
    "wounded_2",
    "wounded_3",
    "wounded_4",
    "wounded_5",
    // For each length, the berths of a ship not yet hit that cross the cell.
    "crossing_2",
    "crossing_squared_2",
    "crossing_at_stake_2",
    "both_ways_2",
    "crossing_3",
    "crossing_squared_3",
    "crossing_at_stake_3",
    "both_ways_3",
    "crossing_4",
    "crossing_squared_4",
    "crossing_at_stake_4",
    "both_ways_4",
    "crossing_5",
    "crossing_squared_5",
    "crossing_at_stake_5",
    "both_ways_5",
    // For the two shortest such ships, the detour from the cheapest lattice, and the share of
    // the berths that the cell has after so many rounds.
    "shortest_detour",
    "shortest_small_detour",
    "shortest_detour_at_stake",
    "shortest_share_1",
    "shortest_share_2",
    "shortest_share_3",
    "shortest_share_6",
    "second_detour",
    "second_small_detour",
    "second_detour_at_stake",
    "second_share_1",
    "second_share_2",
    "second_share_3",
    "second_share_6",
    // The cells that are no candidates, at each distance in columns and rows.
    "closed_0_1",
    "closed_1_1",
    "closed_0_2",
    "closed_1_2",
    "closed_2_2",
    "closed_0_3",
    "closed_1_3",
    "closed_2_3",
    "closed_3_3",
    "closed_0_4",
    // Where the cell lies on the board.
    "on_edge",
    "one_from_edge",
    "two_from_edge",
    "depth",
    // How far the closed cells around it are of its own colour on a chessboard.
    "closed_colour",
    // At each distance, the cells that one, two, three or the most berths of the shortest cross.
    "once_0_1",
    "twice_0_1",
    "thrice_0_1",
    "most_0_1",
    "once_1_1",
    "most_1_1",
    "once_0_2",
    "most_0_2",
    "most_1_2",
];

pub(super) const RELATIVE_CHANCE: usize = of("relative_chance");
pub(super) const CHANCE: usize = of("chance");
pub(super) const WOUNDED: usize = of("wounded");
pub(super) const WOUNDED_SQUARED: usize = of("wounded_squared");
pub(super) const WOUNDED_ROOT: usize = of("wounded_root");
pub(super) const SINKING: usize = of("sinking");
pub(super) const CLOSED_COLOUR: usize = of("closed_colour");

// The first of each run of features.
pub(super) const WOUNDED_BY_LENGTH: usize = of("wounded_2");
pub(super) const CROSSING: [usize; 4] =
    [of("crossing_2"), of("crossing_3"), of("crossing_4"), of("crossing_5")];
pub(super) const DETOURS: [usize; 2] = [of("shortest_detour"), of("second_detour")];
pub(super) const SHARES: [usize; 2] = [of("shortest_share_1"), of("second_share_1")];
pub(super) const CLOSED: usize = of("closed_0_1");
pub(super) const EDGES: usize = of("on_edge");
pub(super) const CROSSED_NEARBY: usize = of("once_0_1");

/// From here on, the features say what a miss would do for the search.
pub(super) const OF_A_MISS: usize = CROSSING[0];

/// A name that is not in the list fails to compile.
const fn of(name: &str) -> usize {
    let mut index = 0;
    while !NAMES[index].eq_ignore_ascii_case(name) {
        index += 1;
    }
    index
}
