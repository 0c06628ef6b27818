//! Limits on the work for one position.

use super::frontier_graph::Budget;
use crate::base::control::Control;

/// How much each method may do for one position. None of it goes by the clock.
#[derive(Clone, Copy)]
pub struct Effort {
    /// For counting ship by ship, roughly in nanoseconds.
    pub work: f64,
    /// For counting cell by cell, in words of memory.
    pub words: usize,
    /// For sampling, roughly in nanoseconds.
    pub sampling: usize,
    /// Whether a count gives the layouts of each berth too, which is slower.
    pub by_berth: bool,
    /// Whether to try a graph of frontiers first. It counts some positions that the other methods
    /// would sample, so it would change a strategy's shots.
    pub tries_graph: bool,
}

impl Effort {
    /// For every shot of a game. It decides the shots of `posterior`.
    pub const QUICK: Effort = Effort {
        work: 8e7,
        words: 200_000,
        sampling: 10_000_000,
        by_berth: false,
        tries_graph: false,
    };
    /// For one answer that somebody waits for.
    pub const THOROUGH: Effort = Effort {
        work: 5e9,
        words: 25_000_000,
        sampling: 600_000_000,
        by_berth: false,
        tries_graph: true,
    };
    /// For a rough answer in about a millisecond.
    pub const GLANCE: Effort =
        Effort { work: 2e6, words: 20_000, sampling: 1_000_000, ..Effort::QUICK };

    /// For each of so many `parts` of the work. They take their memory one after another.
    pub(crate) fn divided(self, parts: usize) -> Effort {
        Effort { work: self.work / parts as f64, sampling: self.sampling / parts, ..self }
    }

    /// For an answer that is exact or none.
    pub(super) fn without_sampling(self) -> Effort {
        Effort { sampling: 0, ..self }
    }

    /// The threads that so much [work](Effort::work) is worth.
    pub(super) fn threads_for(work: f64, control: &Control) -> usize {
        const WORK_PER_THREAD: f64 = 1e7;
        match (work / WORK_PER_THREAD) as usize {
            0 | 1 => 1,
            useful => useful.min(control.most_threads()),
        }
    }

    /// What a graph of frontiers may take, where counting ship by ship takes so much `work`. `None`
    /// if that is too little to be worth a try.
    pub(super) fn graph_budget(self, work: f64) -> Option<Budget> {
        /// A try that fails then costs a small part of that work.
        const WORK_PER_NODE: f64 = 3000.0;
        const FEWEST_NODES: usize = 300;
        /// With its edges. An entry takes a little over one word.
        const WORDS_PER_NODE: usize = 24;
        let worth = if work <= self.work { (work / WORK_PER_NODE) as usize } else { usize::MAX };
        let nodes = worth.min(self.words / WORDS_PER_NODE);
        (nodes >= FEWEST_NODES).then_some(Budget { nodes, entries: self.words })
    }

    /// The steps that a [graph of the clues](super::ship_graph) may take to build.
    pub(super) fn graph_steps(self) -> usize {
        const WORK_PER_STEP: f64 = 2000.0;
        (self.work / WORK_PER_STEP) as usize
    }

    /// The words of sets of berths that the search for the covers of the hits may write.
    pub(super) fn cover_words(self) -> usize {
        /// The search may take only a small part of the work.
        const WORK_PER_WORD: f64 = 100.0;
        /// The sets are kept, and these take 160 MB.
        const MOST_WORDS: f64 = 2e7;
        (self.work / WORK_PER_WORD).min(MOST_WORDS) as usize
    }
}
