//! What both ways of counting give.

/// The layouts that agree with a history, and how many cover each cell, in reading order.
#[derive(Clone, Debug, PartialEq)]
pub struct Counted {
    pub layouts: u128,
    pub covering: Vec<u128>,
}
