//! How a game's luck is recorded.

/// How many measures of its luck a game has.
pub const SUMS: usize = 4;
pub const LUCK_PER_SHOT: f64 = 1000.0;
/// Nearly 10,000 shots, which no game comes near.
pub const MOST_LUCK: i32 = 9_999_999;

/// The shots that luck saved in a game, in thousandths, by each measure.
pub type Luck = [i32; SUMS];

/// The version of the measures, which files record. Any change to them raises it, for sums of
/// different measures must never be added up.
pub const LUCK_VERSION: u8 = 2;
