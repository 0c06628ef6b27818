//! The top of a deterministic strategy's decision tree, kept from game to game.
//!
//! Games that have heard the same answers get the same next shot, so it is worked out once. Each
//! game adds only the first few positions that are new to the book: its own ending is unlikely to
//! come again.

use super::Engine;
use super::opening::Opening;
use super::plain::one_by_one;
use crate::base::error::Result;
use crate::base::prefetch::prefetch;
use crate::base::rng::Rng;
use crate::base::stop::Stop;
use crate::game::answer::Answer;
use crate::game::view::View;
use crate::rules::Rules;
use crate::rules::cell::Cell;
use crate::strategies::context::Context;
use crate::strategies::targeter::Targeter;
use rustc_hash::FxHashMap;
use std::sync::{Arc, Mutex, PoisonError, Weak};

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

    pub fn positions(&self) -> usize {
        self.nodes.len()
    }

    #[inline(always)]
    pub fn shot(&self, node: NodeId) -> Cell {
        self.nodes[node.0 as usize].shot
    }

    /// Starts to fetch the nodes that usually follow `node`.
    #[inline]
    pub fn prefetch_after(&self, node: NodeId) {
        for next in self.nodes[node.0 as usize].next {
            prefetch(&self.nodes, next.0 as usize);
        }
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

/// How many new positions a game adds to the book. What is kept changes no result.
const ADDED_PER_GAME: usize = 6;
/// The slower a shot, the more are worth keeping.
const ADDED_PER_SLOW_GAME: usize = 24;

/// Asks a deterministic targeter only about positions that are not in its book.
pub(crate) struct Booked<T> {
    targeter: T,
    /// For a slow strategy: what its other engines have worked out, and what cuts its search short.
    shared: Option<(Arc<Opening>, Stop)>,
    book: Book,
    node: NodeId,
    /// How many more positions this game may add.
    room: usize,
}

impl<T> Booked<T> {
    pub fn new(targeter: T) -> Self {
        Booked { targeter, shared: None, book: Book::new(), node: NodeId::ROOT, room: 0 }
    }
}

/// Makes the engines of a slow deterministic strategy. Each has a book, and all share an opening.
pub(crate) fn sharing_an_opening<T: Targeter + 'static>()
-> impl Fn(Context, T) -> Result<Box<dyn Engine>> + Send + Sync {
    // The opening lasts as long as some engine does.
    let last: Mutex<Option<(Rules, Weak<Opening>)>> = Mutex::new(None);
    move |context: Context, targeter: T| {
        let mut last = last.lock().unwrap_or_else(PoisonError::into_inner);
        let same_rules = last.as_ref().filter(|(rules, _)| rules == context.rules);
        let opening = same_rules.and_then(|(_, opening)| opening.upgrade()).unwrap_or_default();
        *last = Some((context.rules.clone(), Arc::downgrade(&opening)));
        let shared = Some((opening, context.stop.clone()));
        one_by_one(context, Booked { shared, ..Booked::new(targeter) })
    }
}

impl<T: Targeter> Booked<T> {
    fn work_out(&mut self, view: &View, rng: &mut Rng) -> Cell {
        match &self.shared {
            Some((opening, stop)) => opening.shot(view, stop, || self.targeter.aim(view, rng)),
            None => self.targeter.aim(view, rng),
        }
    }
}

impl<T: Targeter> Targeter for Booked<T> {
    fn start(&mut self, rng: &mut Rng) {
        self.node = NodeId::ROOT;
        self.room = if self.shared.is_some() { ADDED_PER_SLOW_GAME } else { ADDED_PER_GAME };
        self.targeter.start(rng);
    }

    #[inline]
    fn aim(&mut self, view: &View, rng: &mut Rng) -> Cell {
        if self.node == NodeId::OUTSIDE {
            return self.targeter.aim(view, rng);
        }
        // Volleys have so many answers that games soon part, and only the opening of a slow strategy is shared.
        if view.rules().has_salvo() {
            return self.work_out(view, rng);
        }
        let answer = view.history().last().map_or(Answer::MISS, |&(_, answer)| answer);
        let next = self.book.after(self.node, answer);
        if next != NodeId::OUTSIDE {
            self.node = next;
            return self.book.shot(next);
        }
        let shot = self.work_out(view, rng);
        self.room -= 1;
        let added = self.book.add(self.node, answer, shot);
        self.node = if self.room == 0 { NodeId::OUTSIDE } else { added };
        shot
    }
}
