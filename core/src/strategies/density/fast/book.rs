//! The top of the decision tree, laid out for lanes: a step down it is one load, whatever the answer.
//!
//! Games that have heard the same answers get the same next shot. Each game adds only the first
//! position that is new to the book: its own ending is unlikely to come again.

use crate::base::prefetch::prefetch;
use crate::rules::cell::Cell;

/// The most kinds of answer that a book tells apart.
const MOST_ANSWERS: u32 = 16;
/// 16 MB for each thread.
const MOST_ENTRIES: usize = 1 << 22;
const CODE_BITS: u32 = 10;

/// A position: the code of its shot, and above that where the entries for its answers start.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Entry(u32);

impl Entry {
    /// A position that is not in the book. All its answers lead to such positions.
    pub const MISSING: Entry = Entry(0);

    fn new(code: u32, answers: u32) -> Entry {
        Entry(answers << CODE_BITS | code)
    }

    #[inline(always)]
    pub fn code(self) -> u32 {
        self.0 % (1 << CODE_BITS)
    }

    /// The index of the entry that follows `answer`.
    #[inline(always)]
    pub fn after(self, answer: u32) -> u32 {
        (self.0 >> CODE_BITS) + answer
    }
}

/// The way to a position: the index of the entry before it, and the answer that was heard there.
#[derive(Clone, Copy)]
pub(super) struct BookLink {
    pub from: u32,
    pub answer: u32,
}

pub(super) struct LaneBook {
    entries: Vec<Entry>,
    /// How many kinds of answer it tells apart.
    pub answers: u32,
}

impl LaneBook {
    /// The index of an entry that is always missing.
    pub const OUTSIDE: u32 = 0;
    /// Where the answers start of every position after which nothing is written yet. Half of all
    /// positions are such, and take no room for answers.
    const UNEXPLORED: u32 = MOST_ANSWERS;
    /// The index of an entry that stands before the first shot, and leads to it by answer 0.
    pub const ROOT: u32 = 2 * MOST_ANSWERS;

    pub fn new(answers: u32) -> LaneBook {
        let mut entries = vec![Entry::MISSING; 3 * MOST_ANSWERS as usize];
        entries[Self::ROOT as usize] = Entry::new(0, Self::UNEXPLORED);
        LaneBook { entries, answers: answers.min(MOST_ANSWERS) }
    }

    #[inline(always)]
    pub fn entry(&self, index: u32) -> Entry {
        self.entries[index as usize]
    }

    /// Starts to fetch the entries that follow `entry`. Most of the book is not in the cache.
    #[inline(always)]
    pub fn prefetch_after(&self, entry: Entry) {
        prefetch(&self.entries, entry.after(0) as usize);
    }

    /// Writes down the `shot` that `link` leads to, if there is room.
    pub fn add(&mut self, link: BookLink, shot: Cell) {
        if link.from == Self::OUTSIDE {
            return;
        }
        let mut before = self.entry(link.from);
        if before.after(0) == Self::UNEXPLORED {
            if self.entries.len() + self.answers as usize > MOST_ENTRIES {
                return;
            }
            before = Entry::new(before.code(), self.entries.len() as u32);
            self.entries[link.from as usize] = before;
            self.entries.resize(self.entries.len() + self.answers as usize, Entry::MISSING);
        }
        let entry = &mut self.entries[before.after(link.answer) as usize];
        if *entry == Entry::MISSING {
            *entry = Entry::new(shot.code().into(), Self::UNEXPLORED);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_book_keeps_what_it_has_and_grows_no_more() {
        const ANSWERS: u32 = 4;
        let shot = |depth: usize| Cell::at(depth % 26, 25);
        let mut book = LaneBook::new(ANSWERS);
        let (mut from, mut depth) = (LaneBook::ROOT, 0);
        loop {
            let answer = depth as u32 % ANSWERS;
            book.add(BookLink { from, answer }, shot(depth));
            from = book.entry(from).after(answer);
            if book.entry(from) == Entry::MISSING {
                break;
            }
            assert_eq!(book.entry(from).code(), u32::from(shot(depth).code()));
            depth += 1;
        }
        assert_eq!(book.entries.len(), MOST_ENTRIES);
        assert_eq!(depth, (MOST_ENTRIES - 3 * MOST_ANSWERS as usize) / ANSWERS as usize);
    }
}
