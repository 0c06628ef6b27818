//! The top of a deterministic strategy's decision tree, kept from game to game.
//!
//! Games that have heard the same answers get the same next shot, so it is worked out once. Each
//! game adds only the first few positions that are new to the book: its own ending is unlikely to
//! come again.

use crate::base::error::Result;
use crate::base::rng::Rng;
use crate::game::answer::Answer;
use crate::game::view::View;
use crate::rules::cell::Cell;
use crate::strategies::shooter::{Fault, Shooter};
use rustc_hash::FxHashMap;

/// About 10 MB for each thread.
const MOST_POSITIONS: usize = 1 << 19;

/// A position in the book.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Page(u32);

impl Page {
    /// Where a game is that has left the book. It leads only to itself.
    pub const NONE: Page = Page(0);
    /// Stands before the first shot, and leads to it by a miss.
    pub const COVER: Page = Page(1);
}

#[derive(Clone, Copy)]
struct Entry {
    shot: Cell,
    /// The pages after a miss, and after a hit that tells no more.
    next: [Page; 2],
}

pub(crate) struct Book {
    entries: Vec<Entry>,
    /// The pages after all other answers.
    others: FxHashMap<(Page, Answer), Page>,
}

impl Book {
    pub fn new() -> Book {
        let blank = Entry { shot: Cell::at(0, 0), next: [Page::NONE; 2] };
        Book { entries: vec![blank; 2], others: FxHashMap::default() }
    }

    #[inline(always)]
    pub fn shot(&self, page: Page) -> Cell {
        self.entries[page.0 as usize].shot
    }

    /// The page after a miss or a bare hit.
    #[inline(always)]
    pub fn after_bare(&self, page: Page, hit: bool) -> Page {
        self.entries[page.0 as usize].next[usize::from(hit)]
    }

    #[inline]
    pub fn after(&self, page: Page, answer: Answer) -> Page {
        if answer.is_bare() {
            return self.after_bare(page, answer.is_hit());
        }
        self.others.get(&(page, answer)).copied().unwrap_or(Page::NONE)
    }

    /// Writes down the `shot` that follows `answer` on `page`, if there is room.
    #[inline]
    pub fn add(&mut self, page: Page, answer: Answer, shot: Cell) -> Page {
        if page == Page::NONE || self.entries.len() >= MOST_POSITIONS {
            return Page::NONE;
        }
        let new = Page(self.entries.len() as u32);
        let link = match answer.is_bare() {
            true => &mut self.entries[page.0 as usize].next[usize::from(answer.is_hit())],
            false => self.others.entry((page, answer)).or_default(),
        };
        if *link != Page::NONE {
            return *link;
        }
        *link = new;
        self.entries.push(Entry { shot, next: [Page::NONE; 2] });
        new
    }
}

/// Asks a deterministic shooter only about positions that are not in its book.
pub(crate) struct Booked<S> {
    shooter: S,
    book: Book,
    page: Page,
    /// How many new positions a game may add, and how many more this one may.
    per_game: usize,
    room: usize,
}

impl<S> Booked<S> {
    /// What is kept changes no result. The dearer a shot, the more are worth keeping.
    pub fn new(shooter: S, per_game: usize) -> Self {
        Booked { shooter, book: Book::new(), page: Page::COVER, per_game, room: 0 }
    }
}

impl<S: Shooter> Shooter for Booked<S> {
    fn start(&mut self, game: u64, rng: &mut Rng) -> Result<(), Fault> {
        self.page = Page::COVER;
        self.room = self.per_game;
        self.shooter.start(game, rng)
    }

    fn aim(&mut self, view: &View, rng: &mut Rng) -> Result<Cell, Fault> {
        let answer = view.history().last().map_or(Answer::MISS, |&(_, answer)| answer);
        let known = self.book.after(self.page, answer);
        if known != Page::NONE {
            self.page = known;
            return Ok(self.book.shot(known));
        }
        let shot = self.shooter.aim(view, rng)?;
        if self.room == 0 {
            self.page = Page::NONE;
        } else {
            self.room -= 1;
            self.page = self.book.add(self.page, answer, shot);
        }
        Ok(shot)
    }
}
