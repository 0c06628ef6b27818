//! Plays a batch down the decision tree of a deterministic strategy.
//!
//! Games that have heard the same answers get the same next shot, so they form one branch, and
//! the shot is chosen once. A branch splits where its layouts answer differently. The walk goes
//! depth first, a few branches at a time, so its memory does not grow with the tree.

use super::{Batch, Engine};
use crate::base::error::Result;
use crate::base::simd::Simd;
use crate::game::referee::{answer_to_hit, ship_at};
use crate::game::score::{Outcome, Score};
use crate::{Answer, Cell, Rules, View};

/// A strategy whose shot depends on the view alone.
pub(crate) trait Policy {
    /// How many positions it likes to be given at once.
    const WIDTH: usize;

    /// Writes the shot for each branch.
    fn aim(&mut self, branches: &mut [Box<Branch>], shots: &mut [Cell]);
}

/// The games that have reached one position.
pub(crate) struct Branch {
    pub view: View,
    /// Where the policy keeps the position, if it does. A new branch inherits its parent's.
    pub bookmark: Option<u32>,
    /// The games' places in [`Tree::games`].
    start: usize,
    end: usize,
    cells_afloat: usize,
}

impl Branch {
    pub fn games(&self) -> usize {
        self.end - self.start
    }
}

// A branch is large and moves often, so each stays in its box.
#[allow(clippy::vec_box)]
pub(crate) struct Tree<P> {
    policy: P,
    rules: Rules,
    simd: Simd,
    /// Indices into the batch, arranged so that each branch has a range of them.
    games: Vec<u32>,
    current: Vec<Box<Branch>>,
    waiting: Vec<Box<Branch>>,
    spare: Vec<Box<Branch>>,
    struck: Vec<(u32, u32)>,
    answered_hits: Vec<(Answer, u32)>,
}

impl<P: Policy> Engine for Tree<P> {
    fn play(&mut self, batch: Batch, scores: &mut [Score]) -> Result<()> {
        self.games.clear();
        self.games.extend(0..batch.games.count as u32);
        self.struck.resize(batch.games.count, (0, 0));
        self.waiting.clear();
        let view = View::new(&self.rules);
        self.spare.pop(); // The root takes its place, so the pool does not grow with the batches.
        let (end, cells_afloat) = (batch.games.count, self.rules.fleet().area());
        self.waiting.push(Box::new(Branch { view, bookmark: None, start: 0, end, cells_afloat }));
        let mut shots = vec![Cell::at(0, 0); P::WIDTH];
        let mut current = std::mem::take(&mut self.current);
        while !self.waiting.is_empty() {
            batch.stop.check()?;
            current.extend(self.waiting.drain(self.waiting.len().saturating_sub(P::WIDTH)..));
            self.policy.aim(&mut current, &mut shots);
            self.simd.run(
                #[inline(always)]
                || {
                    for (branch, &cell) in current.drain(..).zip(&shots) {
                        self.fire(branch, cell, batch, scores);
                    }
                },
            );
        }
        self.current = current;
        Ok(())
    }
}

impl<P: Policy> Tree<P> {
    pub fn new(rules: &Rules, policy: P, simd: Simd) -> Self {
        Tree {
            policy,
            rules: rules.clone(),
            simd,
            games: Vec::new(),
            current: Vec::new(),
            waiting: Vec::new(),
            spare: Vec::new(),
            struck: Vec::new(),
            answered_hits: Vec::new(),
        }
    }

    /// Fires at `cell` in every game of `branch`, and queues a branch for each answer.
    #[inline(always)]
    fn fire(&mut self, mut branch: Box<Branch>, cell: Cell, batch: Batch, scores: &mut [Score]) {
        if !branch.view.may_shoot(cell) {
            return self.finish(
                branch,
                Score::forfeit(Outcome::Illegal, self.rules.board()),
                scores,
            );
        }
        // The misses move to the front of the range, without a branch to mispredict.
        let games = &mut self.games[branch.start..branch.end];
        let (mut missed, mut struck) = (0, 0);
        for index in 0..games.len() {
            let game = games[index];
            let ship = ship_at(batch.layouts.get(game as usize), cell);
            games[missed] = game;
            self.struck[struck] = (game, ship.unwrap_or(usize::MAX) as u32);
            missed += usize::from(ship.is_none());
            struck += usize::from(ship.is_some());
        }
        let mut answer = Answer::MISS;
        if struck > 0 {
            let (mut hits, reveal) = (*branch.view.hits_ref(), self.rules.reveal());
            hits.insert(cell);
            let answered = |&(game, ship): &(u32, u32)| {
                let berth = batch.layouts.get(game as usize)[ship as usize];
                (answer_to_hit(berth, &hits, reveal), game)
            };
            if games.len() == 1 {
                answer = answered(&self.struck[0]).0;
            } else {
                self.answered_hits.clear();
                self.answered_hits.extend(self.struck[..struck].iter().map(answered));
                answer = self.split_off_hits(&mut branch, cell, scores);
            }
        }
        self.advance(branch, cell, answer, scores);
    }

    /// Gives the games in `answered_hits` a branch for each answer. The last answer that `branch` has
    /// games for stays with it, and is returned.
    #[inline(always)]
    fn split_off_hits(&mut self, branch: &mut Branch, cell: Cell, scores: &mut [Score]) -> Answer {
        // There are few distinct answers, so one pass for each is quicker than sorting.
        while let Some(&(answer, _)) = self.answered_hits.first() {
            let (mut start, mut kept) = (branch.end, 0);
            for index in (0..self.answered_hits.len()).rev() {
                let (own, game) = self.answered_hits[index];
                self.games[start - 1] = game;
                start -= usize::from(own == answer);
            }
            for index in 0..self.answered_hits.len() {
                self.answered_hits[kept] = self.answered_hits[index];
                kept += usize::from(self.answered_hits[index].0 != answer);
            }
            self.answered_hits.truncate(kept);
            if start == branch.start {
                return answer;
            }
            let child = self.copy_of(branch, start);
            branch.end = start;
            self.advance(child, cell, answer, scores);
        }
        Answer::MISS
    }

    /// A branch with the games of `branch` from `start` on.
    #[inline(always)]
    fn copy_of(&mut self, branch: &Branch, start: usize) -> Box<Branch> {
        let Branch { bookmark, end, cells_afloat, .. } = *branch;
        let Some(mut copy) = self.spare.pop() else {
            return Box::new(Branch {
                view: branch.view.clone(),
                bookmark,
                start,
                end,
                cells_afloat,
            });
        };
        copy.view.copy_from(&branch.view);
        (copy.bookmark, copy.start, copy.end, copy.cells_afloat) =
            (bookmark, start, end, cells_afloat);
        copy
    }

    #[inline(always)]
    fn advance(
        &mut self,
        mut branch: Box<Branch>,
        cell: Cell,
        answer: Answer,
        scores: &mut [Score],
    ) {
        branch.cells_afloat -= usize::from(answer.is_hit());
        if branch.cells_afloat == 0 {
            let score = Score::won(branch.view.history().len() + 1);
            return self.finish(branch, score, scores);
        }
        branch.view.record(cell, answer);
        self.waiting.push(branch);
    }

    #[inline(always)]
    fn finish(&mut self, branch: Box<Branch>, score: Score, scores: &mut [Score]) {
        self.games[branch.start..branch.end].iter().for_each(|&game| scores[game as usize] = score);
        self.spare.push(branch);
    }
}
