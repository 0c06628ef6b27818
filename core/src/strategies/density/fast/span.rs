//! Some cells of a row or a column, with the room beside them.
//!
//! ```text
//!   blocked | before | span | after | blocked
//! ```

#[derive(Clone, Copy)]
pub(super) struct Span {
    /// The place of its first cell along the line.
    pub first: usize,
    pub length: usize,
    /// The free cells on each side of it.
    pub before: usize,
    pub after: usize,
}

impl Span {
    /// From `first` to `last` in a line that has a bit for each `free` cell.
    #[inline(always)]
    pub fn new(first: usize, last: usize, free: u32) -> Span {
        let before = (free << (31 - first) << 1).leading_ones() as usize;
        let after = (free >> last >> 1).trailing_ones() as usize;
        Span { first, length: last + 1 - first, before, after }
    }

    #[inline(always)]
    pub fn last(self) -> usize {
        self.first + self.length - 1
    }
}
