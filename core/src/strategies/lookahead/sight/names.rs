//! The features by name, in order. A weights file has a row for each, so they may never change.
//!
//! Where ships have heads, `chance` is a shot's merit, and `wounded_short` its chance of a vital hit.

pub const OF_A_SHOT: usize = 82;
pub(crate) const OF_A_POSITION: usize = 38;
/// From this feature of a shot on, they say what a miss would do for the search.
pub(super) const OF_A_MISS: usize = 11;
/// How many of the shortest lengths that are searched for have features of their own.
pub(super) const SOUGHT: usize = 3;

#[rustfmt::skip]
pub const SHOT: [&str; OF_A_SHOT] = [
    // The chance of a hit, as a part of the highest and as it is.
    "relative_chance", "chance",
    // The chance of hitting a ship that was hit before, and parts of that.
    "wounded", "wounded_squared", "wounded_root", "sinking", "wounded_short", "wounded_called",
    "wounded_per_cell_left", "wounded_per_length",
    // The chance of a whole ship that the volley finds anyway.
    "spoken_for",
    // The chance of any other whole ship, by what it is worth and what it tells of the rest.
    "whole", "whole_squared", "at_stake", "saved", "news", "margins", "ships_around",
    // For the three shortest lengths that are searched for: the berths that cross the cell, and the
    // detour from the best lattice.
    "first_chance", "first_chance_squared", "first_crossing", "first_at_stake", "first_both_ways",
    "first_detour", "first_small_detour", "first_detour_at_stake", "second_chance",
    "second_chance_squared", "second_crossing", "second_at_stake", "second_both_ways",
    "second_detour", "second_small_detour", "second_detour_at_stake", "third_chance",
    "third_chance_squared", "third_crossing", "third_at_stake", "third_both_ways", "third_detour",
    "third_small_detour", "third_detour_at_stake",
    // The share of their berths that the cell has after so many rounds.
    "first_share_1", "second_share_1", "first_share_2", "second_share_2", "first_share_3",
    "second_share_3", "first_share_5", "second_share_5", "first_share_8", "second_share_8",
    // Where the cell lies on the board.
    "on_edge", "one_from_edge", "two_from_edge", "depth",
    // At each distance in columns and rows: the cells that are no candidates, the berths of the
    // shortest length, the cells that the most and that any of those cross, their last shares, and
    // the chances of ships that were hit.
    "closed_0_1", "closed_1_1", "closed_0_2", "closed_1_2", "closed_2_2", "closed_0_3",
    "closed_1_3", "closed_2_3", "closed_3_3", "closed_0_4", "crossing_0_1", "crossing_1_1",
    "crossing_0_2", "crossing_1_2", "most_0_1", "most_1_1", "most_0_2", "most_1_2", "any_0_1",
    "any_1_1", "share_0_1", "share_1_1", "share_0_2", "wounded_0_1", "wounded_1_1", "wounded_0_2",
];

#[rustfmt::skip]
pub(crate) const POSITION: [&str; OF_A_POSITION] = [
    "one",
    // The ships that were hit.
    "most_wounded", "is_finishing", "highest_chance", "cells_left", "several_wounded",
    // The whole ships.
    "whole_ships", "none_whole", "one_whole", "two_whole", "singles", "singles_at_stake",
    // The rules and the turn.
    "apart", "apart_at_corners", "blind", "salvo", "called", "volley_filled", "open", "area",
    // The three shortest lengths that are searched for.
    "first_ships", "first_is_usual", "first_shortness", "first_stake", "first_wait", "first_berths",
    "second_ships", "second_is_usual", "second_shortness", "second_stake", "second_wait",
    "second_berths", "third_ships", "third_is_usual", "third_shortness", "third_stake",
    "third_wait", "third_berths",
];

/// Fills a list of features from the front.
pub(super) struct Writer<const N: usize> {
    features: [f32; N],
    written: usize,
}

impl<const N: usize> Writer<N> {
    #[inline(always)]
    pub fn new() -> Self {
        Writer { features: [0.0; N], written: 0 }
    }

    #[inline(always)]
    pub fn put<const M: usize>(&mut self, more: [f32; M]) {
        self.features[self.written..][..M].copy_from_slice(&more);
        self.written += M;
    }

    #[inline(always)]
    pub fn finish(self) -> [f32; N] {
        debug_assert_eq!(self.written, N);
        self.features
    }
}
