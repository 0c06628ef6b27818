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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct NodeId(u32);

impl NodeId {
    /// Where a game is that has left the book. It leads only to itself.
    pub const OUTSIDE: NodeId = NodeId(0);
    /// Stands before the first shot, and leads to it by a miss.
    pub const ROOT: NodeId = NodeId(1);
}

#[derive(Clone, Copy)]
struct BookNode {
    shot: Cell,
    /// The nodes after a miss, and after a hit that tells no more.
    next: [NodeId; 2],
}

pub(crate) struct Book {
    nodes: Vec<BookNode>,
    /// The nodes after all other answers.
    after_others: FxHashMap<(NodeId, Answer), NodeId>,
}

impl Book {
    pub fn new() -> Book {
        let blank = BookNode { shot: Cell::at(0, 0), next: [NodeId::OUTSIDE; 2] };
        // One for `OUTSIDE`, and one for `ROOT`.
        Book { nodes: vec![blank; 2], after_others: FxHashMap::default() }
    }

    #[inline(always)]
    pub fn shot(&self, node: NodeId) -> Cell {
        self.nodes[node.0 as usize].shot
    }

    /// The node after a miss or a bare hit.
    #[inline(always)]
    pub fn after_bare(&self, node: NodeId, hit: bool) -> NodeId {
        self.nodes[node.0 as usize].next[usize::from(hit)]
    }

    #[inline]
    pub fn after(&self, node: NodeId, answer: Answer) -> NodeId {
        if answer.is_bare() {
            return self.after_bare(node, answer.is_hit());
        }
        self.after_others.get(&(node, answer)).copied().unwrap_or(NodeId::OUTSIDE)
    }

    /// Writes down the `shot` that follows `answer` at `node`, if there is room.
    #[inline]
    pub fn add(&mut self, node: NodeId, answer: Answer, shot: Cell) -> NodeId {
        if node == NodeId::OUTSIDE || self.nodes.len() >= MOST_POSITIONS {
            return NodeId::OUTSIDE;
        }
        let new = NodeId(self.nodes.len() as u32);
        let link = if answer.is_bare() {
            &mut self.nodes[node.0 as usize].next[usize::from(answer.is_hit())]
        } else {
            self.after_others.entry((node, answer)).or_insert(NodeId::OUTSIDE)
        };
        if *link != NodeId::OUTSIDE {
            return *link;
        }
        *link = new;
        self.nodes.push(BookNode { shot, next: [NodeId::OUTSIDE; 2] });
        new
    }
}

/// Asks a deterministic shooter only about positions that are not in its book.
pub(crate) struct Booked<S> {
    shooter: S,
    book: Book,
    node: NodeId,
    /// How many new positions a game may add.
    per_game: usize,
    /// How many more this game may add.
    room: usize,
}

impl<S> Booked<S> {
    /// What is kept changes no result. The dearer a shot, the more are worth keeping.
    pub fn new(shooter: S, per_game: usize) -> Self {
        Booked { shooter, book: Book::new(), node: NodeId::ROOT, per_game, room: 0 }
    }
}

impl<S: Shooter> Shooter for Booked<S> {
    fn start(&mut self, game: u64, rng: &mut Rng) -> Result<(), Fault> {
        self.node = NodeId::ROOT;
        self.room = self.per_game;
        self.shooter.start(game, rng)
    }

    fn aim(&mut self, view: &View, rng: &mut Rng) -> Result<Cell, Fault> {
        let answer = view.history().last().map_or(Answer::MISS, |&(_, answer)| answer);
        let next = self.book.after(self.node, answer);
        if next != NodeId::OUTSIDE {
            self.node = next;
            return Ok(self.book.shot(next));
        }
        let shot = self.shooter.aim(view, rng)?;
        if self.room == 0 {
            self.node = NodeId::OUTSIDE;
        } else {
            self.room -= 1;
            self.node = self.book.add(self.node, answer, shot);
        }
        Ok(shot)
    }
}
