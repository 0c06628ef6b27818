//! What a shooter has been told, and what follows from it.

use super::answer::Answer;
use super::knowledge::Knowledge;
use crate::base::text::joined;
use crate::rules::cell::{Cell, MAX_SIDE};
use crate::rules::grid::Grid;
use crate::rules::{Berth, Rules, Shape, Touch};
use std::fmt;

/// All that the rules have revealed in one game. A strategy sees nothing else.
///
/// Get one from a [`Game`](crate::Game), or build one by [`View::from_history`], [`View::parse`] or
/// [`View::from_drawing`]. It prints as its answered shots: `E5 miss, F6 hit`.
#[derive(Debug)]
pub struct View {
    rules: Rules,
    history: Vec<(Cell, Answer)>,
    known: Knowledge,
    /// These two follow from `known`. They are kept because most strategies read them at every shot.
    candidates: Grid,
    open_hits: Grid,
    pending: Vec<Cell>,
    /// The shots in this turn, if enough cells are left.
    volley_size: usize,
    /// Whether the referee has ended the game, which the answers do not always show.
    has_ended: bool,
}

impl Clone for View {
    fn clone(&self) -> View {
        let (history, pending) = (self.history.clone(), self.pending.clone());
        View { rules: self.rules.clone(), history, pending, ..*self }
    }

    /// It allocates nothing once the history has room, so a view can be copied at every shot.
    #[inline]
    fn clone_from(&mut self, other: &View) {
        let View { rules, history, known, candidates, open_hits, pending, volley_size, has_ended } =
            other;
        if self.rules != *rules {
            self.rules = rules.clone();
        }
        self.history.clone_from(history);
        self.pending.clone_from(pending);
        (self.candidates, self.open_hits) = (*candidates, *open_hits);
        (self.known, self.volley_size, self.has_ended) = (*known, *volley_size, *has_ended);
    }
}

impl View {
    /// The view before the first shot.
    pub fn new(rules: &Rules) -> View {
        let mut view = View {
            rules: rules.clone(),
            history: Vec::new(),
            known: Default::default(),
            candidates: Grid::new(),
            open_hits: Grid::new(),
            pending: Vec::new(),
            volley_size: 1,
            has_ended: false,
        };
        view.reset();
        view
    }

    /// Rebuilds a view from what its methods of the same names gave. It checks nothing.
    #[doc(hidden)]
    pub fn from_parts(
        rules: &Rules,
        history: &[(Cell, Answer)],
        pending: &[Cell],
        shots_left: usize,
    ) -> View {
        let mut view = View::new(rules);
        history.iter().for_each(|&(cell, answer)| view.record(cell, answer));
        pending.iter().for_each(|&cell| view.call(cell));
        view.volley_size = pending.len() + shots_left;
        view
    }

    pub(crate) fn reset(&mut self) {
        self.history.clear();
        self.pending.clear();
        self.volley_size = self.rules.volley_size();
        self.known = Knowledge::new(&self.rules);
        self.derive_sets();
        self.has_ended = false;
    }

    #[inline]
    fn derive_sets(&mut self) {
        self.candidates = self.known.unshot - self.known.blocked;
        self.open_hits = self.known.unsettled - self.known.blocked;
    }

    /// The rules of the game.
    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Every shot so far with its answer, in order.
    #[inline]
    pub fn history(&self) -> &[(Cell, Answer)] {
        &self.history
    }

    /// Under a salvo, the cells of this volley that have been called, and not yet answered.
    #[inline]
    pub fn pending(&self) -> &[Cell] {
        &self.pending
    }

    /// How many more cells this turn takes: 1, unless there is a salvo.
    #[inline]
    pub fn shots_left(&self) -> usize {
        let unanswered = self.rules.water_area() - self.history.len();
        self.volley_size.min(unanswered) - self.pending.len()
    }

    /// The cells that may still be shot. Land may not, nor a cell that is [pending](View::pending).
    #[inline]
    pub fn unshot(&self) -> Grid {
        self.known.unshot
    }

    /// The unshot cells, less those that the touching rule or a wreck shows to hold no ship afloat. A
    /// strategy is asked for a shot only while there is one.
    #[inline]
    pub fn candidates(&self) -> Grid {
        self.candidates
    }

    /// Every hit.
    #[inline]
    pub fn hits(&self) -> Grid {
        self.known.hits
    }

    /// The hits that are not yet put down to a sunk ship.
    #[inline]
    pub fn open_hits(&self) -> Grid {
        self.open_hits
    }

    /// The shapes of the ships that are not known to have sunk, largest first.
    #[inline]
    pub fn shapes_afloat(&self) -> impl DoubleEndedIterator<Item = Shape> {
        let kinds = self.rules.fleet().kinds().iter().zip(self.afloat_by_kind());
        kinds.flat_map(|(&(shape, _), &afloat)| std::iter::repeat_n(shape, afloat.into()))
    }

    /// The numbers of cells of those ships, which for straight ones are their lengths.
    #[inline]
    pub fn afloat(&self) -> impl Iterator<Item = usize> {
        self.shapes_afloat().map(Shape::size)
    }

    /// Whether every ship is sunk.
    pub fn is_won(&self) -> bool {
        let fleet = self.rules.fleet();
        let sinkings = || self.history.iter().filter(|(_, answer)| answer.is_sunk()).count();
        self.has_ended
            || self.known.hits.len() == fleet.area()
            || fleet.has_heads() && sinkings() == fleet.len()
    }

    /// Takes in whether the game is won, for rules that [hide the end](Rules::hides_the_end).
    #[inline(always)]
    #[doc(hidden)]
    pub fn set_won(&mut self, is_won: bool) {
        self.has_ended = is_won;
    }

    /// For each of the fleet's kinds, the number of ships that are not known to have sunk.
    #[inline(always)]
    pub(crate) fn afloat_by_kind(&self) -> &[u8] {
        &self.known.afloat[..self.rules.fleet().kinds().len()]
    }

    /// The same by length, for a fleet of straight ships.
    #[inline(always)]
    pub(crate) fn afloat_by_length(&self) -> [u8; MAX_SIDE + 1] {
        let mut by_length = [0; _];
        for (&(shape, _), &afloat) in self.rules.fleet().kinds().iter().zip(&self.known.afloat) {
            by_length[shape.size()] = afloat;
        }
        by_length
    }

    #[inline(always)]
    #[doc(hidden)]
    pub fn may_shoot(&self, cell: Cell) -> bool {
        self.known.unshot.contains(cell)
    }

    /// The hits that `hunt` treats as open: it does not reason about runs of hits.
    #[inline(always)]
    pub(crate) fn unsettled(&self) -> &Grid {
        &self.known.unsettled
    }

    /// The cells that no ship afloat can use.
    #[inline(always)]
    #[doc(hidden)]
    pub fn blocked(&self) -> &Grid {
        &self.known.blocked
    }

    /// The hits on the ship that has this number, where the rules tell which they are.
    pub fn hits_on(&self, ship: usize) -> Grid {
        self.labelled(ship).collect()
    }

    fn labelled(&self, ship: usize) -> impl Iterator<Item = Cell> {
        let on_it = self.history.iter().filter(move |(_, answer)| answer.ship() == Some(ship));
        on_it.map(|&(cell, _)| cell)
    }

    /// The stretch from the first to the last of `cell` and the hits on the ship of this number.
    fn span_with(&self, ship: usize, cell: Cell) -> Option<Berth> {
        let widen = |(first, last): (Cell, Cell), hit: Cell| (first.min(hit), last.max(hit));
        let (first, last) = self.labelled(ship).fold((cell, cell), widen);
        Berth::between(first, last)
    }

    /// Says why `answer` cannot be that to a shot at `cell`, as far as that shows without a search
    /// for a layout.
    #[doc(hidden)]
    pub fn check_answer(&self, cell: Cell, answer: Answer) -> Result<(), String> {
        let reveal = self.rules.reveal();
        if !answer.is_told_under(reveal) {
            return Err(format!(
                "that is not what reveal={reveal} tells: it says too much or too little \
                 about the ship"
            ));
        }
        if let Some(shape) =
            answer.shape().filter(|&shape| self.rules.fleet().kind_of(shape).is_none())
        {
            return Err(format!("the fleet has no ship of {}", shape.in_words()));
        }
        if let Some(ship) = answer.ship() {
            self.check_label(cell, answer, ship)?;
        }
        if let Some(wreck) = answer.wreck() {
            let mut hits = self.hits();
            hits.insert(cell);
            if !wreck.contains(cell)
                || !wreck.sinks_at(cell, &hits)
                || Some(wreck.shape()) != answer.shape()
            {
                return Err(format!("that ship cannot have sunk at {wreck}"));
            }
        }
        Ok(())
    }

    fn check_label(&self, cell: Cell, answer: Answer, ship: usize) -> Result<(), String> {
        let Some(&shape) = self.rules.fleet().shapes().get(ship - 1) else {
            return Err(format!("the fleet has no ship {ship}"));
        };
        if answer.shape() != Some(shape) {
            return Err(format!("ship {ship} has {}", shape.in_words()));
        }
        let mut hits = self.hits_on(ship);
        hits.insert(cell);
        let holds_them = |berth: &Berth| berth.contains(cell) && (hits - berth.cells()).is_empty();
        let berths: Vec<Berth> = shape.berths(self.rules.board()).filter(holds_them).collect();
        if berths.is_empty() {
            return Err(format!("ship {ship} cannot lie on all of {hits}"));
        }
        if berths.iter().all(|berth| berth.sinks_at(cell, &hits) != answer.is_sunk()) {
            return Err(format!("that is hit {} of {} on ship {ship}", hits.len(), shape.size()));
        }
        Ok(())
    }

    /// Takes in the answer to a shot at a cell that has none yet.
    #[inline(always)]
    #[doc(hidden)]
    pub fn record(&mut self, cell: Cell, answer: Answer) {
        self.history.push((cell, answer));
        let height = self.rules.board().height();
        if !answer.is_hit() {
            self.candidates.remove_whole(cell, height);
            self.known.record(&self.rules, cell, Answer::MISS);
        } else if answer.is_sunk()
            || self.rules.touch() == Touch::None
            || !self.rules.fleet().is_straight()
        {
            self.record_telling_hit(cell, answer);
        } else {
            self.candidates.remove_whole(cell, height);
            if !self.known.blocked.contains(cell) {
                self.open_hits.insert_whole(cell, height);
            }
            self.known.record(&self.rules, cell, Answer::HIT);
        }
    }

    /// Takes in a hit that may tell of other cells too.
    #[inline(never)]
    fn record_telling_hit(&mut self, cell: Cell, answer: Answer) {
        if self.rules.fleet().is_straight() {
            let answer = match answer.ship() {
                // The labels of the earlier hits show where the ship lay.
                Some(ship) if answer.is_sunk() => {
                    Answer::new(answer.effect(), answer.shape(), self.span_with(ship, cell))
                }
                _ => answer,
            };
            self.known.record(&self.rules, cell, answer);
        } else {
            self.known.record_for_shapes(&self.rules, &self.history);
        }
        self.derive_sets();
    }

    /// Only between volleys.
    pub(crate) fn set_volley_size(&mut self, shots: usize) {
        self.volley_size = shots;
    }

    /// Whether the cells that are pending are all that this turn takes.
    #[inline(always)]
    pub(crate) fn is_volley_whole(&self) -> bool {
        self.shots_left() == 0
    }

    /// Adds an unshot cell to the volley.
    #[inline(always)]
    pub(crate) fn call(&mut self, cell: Cell) {
        self.known.unshot.remove(cell);
        self.candidates.remove_whole(cell, self.rules.board().height());
        self.pending.push(cell);
    }

    /// Takes in the answer to each cell that is pending, in the order called.
    #[inline(always)]
    pub(crate) fn answer_volley(&mut self, mut answer: impl FnMut(Cell) -> Answer) {
        for index in 0..self.pending.len() {
            let cell = self.pending[index];
            self.record(cell, answer(cell));
        }
        self.pending.clear();
    }

    /// The view before any cell of this volley was called.
    pub(crate) fn before_the_volley(&self) -> View {
        let mut view = self.clone();
        view.known.unshot.extend(view.pending.drain(..));
        view.derive_sets();
        view
    }

    /// The view if some `misses` among the pending cells had been answered so.
    pub(crate) fn as_if_missed(&self, misses: Grid) -> View {
        let mut view = self.clone();
        view.pending.retain(|&cell| !misses.contains(cell));
        for &cell in self.pending.iter().filter(|&&cell| misses.contains(cell)) {
            view.record(cell, Answer::MISS);
            view.volley_size -= 1;
        }
        view
    }
}

impl fmt::Display for View {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let shots = self.history.iter().map(|(cell, answer)| format!("{cell} {answer}"));
        f.pad(&joined(shots, ", "))
    }
}

#[cfg(test)]
mod tests {
    use crate::base::rng::Rng;
    use crate::game::referee::Referee;
    use crate::rules::Salvo;
    use crate::testing::{cells, deal, random_rules, random_variant, rules, view_after};

    #[test]
    fn the_sets_that_are_kept_follow_from_the_knowledge() {
        let mut rng = Rng::new(1);
        for round in 0..120 {
            let rules = if round % 3 == 0 {
                random_variant(&mut rng, 7, 4)
            } else {
                random_rules(&mut rng, 16, 6)
            };
            let rules = rules.with_salvo(Salvo::new(1 + rng.index(3)).unwrap());
            let (mut referee, mut unshot) =
                (Referee::new(&rules, deal(&rules, 1).get(0)), rules.water());
            while !referee.is_won() {
                let cell = rng.pick(unshot).unwrap();
                referee.call(cell).unwrap();
                unshot.remove(cell);
                assert_eq!(referee.view().unshot(), unshot);
                for view in [referee.view(), &referee.view().before_the_volley()] {
                    assert_eq!(view.candidates(), view.unshot() - *view.blocked(), "{rules}");
                    assert_eq!(view.open_hits(), *view.unsettled() - *view.blocked(), "{rules}");
                }
            }
        }
    }

    #[test]
    fn hits_stay_open_until_the_sunk_lengths_add_up() {
        let (rules, layout) = (rules("6 3,2 any names"), "A1-C1 A2-B2");
        let view = view_after(&rules, layout, "A1 A2 B2");
        assert_eq!((*view.unsettled(), view.open_hits()), (cells("A1 A2 B2"), cells("A1")));
        assert_eq!(view.afloat().collect::<Vec<_>>(), [3]);
        assert!(view_after(&rules, layout, "A1 A2 B2 B1 C1").unsettled().is_empty());
    }

    #[test]
    fn a_sinking_closes_only_what_every_possible_wreck_covers() {
        let view = view_after(&rules("6 3,3,2 any names"), "B1-D1 A1-A3 E5-F5", "A1 B1 D1 C1");
        assert_eq!(view.open_hits(), cells("A1 D1"));
        let view = view_after(&rules("6 3,2 any names"), "A1-C1 A2-B2", "B1 A2 B2");
        assert_eq!(view.open_hits(), cells("B1 A2"));
    }

    #[test]
    fn an_unnamed_sinking_is_identified_only_where_one_length_fits() {
        let rules = rules("6 4,3,2 any sinks");
        let view = view_after(&rules, "A1-D1 A3-C3 A5-B5", "A5 B5 A3 B3 C3 A1 B1");
        assert_eq!((view.afloat().collect(), view.open_hits()), (vec![4], cells("A1 B1")));
        let view = view_after(&rules, "A1-D1 A3-C3 A5-B5", "A3 B3 C3");
        assert_eq!((view.afloat().count(), *view.blocked()), (3, cells("B3 C3")));
        assert!(view.open_hits().is_empty());
    }

    #[test]
    fn the_touching_rule_bars_cells() {
        let barred = |text, shots| {
            let view = view_after(&rules(text), "B2-C2 A5-C5", shots);
            view.unshot() - view.candidates()
        };
        assert_eq!(barred("5 3,2 none hits", "B2"), cells("A1 C1 A3 C3"));
        assert_eq!(barred("5 3,2 corners sinks", "B2"), cells(""));
        assert_eq!(barred("5 3,2 corners sinks", "B2 C2"), cells("B1 C1 A2 D2 B3 C3"));
        assert_eq!(barred("5 3,2 corners hits", "B2 C2"), cells(""));
    }
}
