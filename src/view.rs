//! What a shooter has been told, and what follows from it.

use crate::base::cell::{Cell, MAX_SIDE};
use crate::base::grid::Grid;
use crate::rules::{Berth, Reveal, Rules, Touch};
use std::fmt;

/// What a strategy hears after a shot. It prints as in the bot protocol: `sunk 3 F7-H7`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Answer {
    effect: Effect,
    /// 0 where the rules do not reveal it.
    length: u8,
    wreck: Option<Berth>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Effect {
    Miss,
    Hit,
    Sunk,
}

crate::base::text::keywords!(Effect, "result", "miss" => Miss, "hit" => Hit, "sunk" => Sunk);

impl Answer {
    pub(crate) const MISS: Answer = Answer { effect: Effect::Miss, length: 0, wreck: None };

    pub(crate) fn new(effect: Effect, length: Option<usize>, wreck: Option<Berth>) -> Answer {
        Answer { effect, length: length.unwrap_or(0) as u8, wreck }
    }

    /// What `reveal` tells of a hit on the ship at `berth`.
    #[inline(always)]
    pub(crate) fn to_hit(berth: Berth, sank: bool, reveal: Reveal) -> Answer {
        let named = match reveal {
            Reveal::Hits | Reveal::Sinks => false,
            Reveal::Names | Reveal::Wrecks => sank,
            Reveal::Ships => true,
        };
        Answer::new(
            if sank && reveal != Reveal::Hits { Effect::Sunk } else { Effect::Hit },
            named.then_some(berth.length()),
            (sank && reveal == Reveal::Wrecks).then_some(berth),
        )
    }

    #[inline(always)]
    pub(crate) fn effect(self) -> Effect {
        self.effect
    }

    /// Whether the shot struck a ship, sinking it or not.
    #[inline(always)]
    pub fn is_hit(self) -> bool {
        self.effect != Effect::Miss
    }

    /// Whether a sinking was announced.
    #[inline(always)]
    pub fn is_sunk(self) -> bool {
        self.effect == Effect::Sunk
    }

    /// The length of the ship, where the rules reveal it.
    #[inline(always)]
    pub fn length(self) -> Option<usize> {
        (self.length > 0).then_some(self.length.into())
    }

    /// Where the sunk ship lay, where the rules reveal it.
    #[inline(always)]
    pub fn wreck(self) -> Option<Berth> {
        self.wreck
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.effect)?;
        self.length().map_or(Ok(()), |length| write!(f, " {length}"))?;
        self.wreck.map_or(Ok(()), |wreck| write!(f, " {wreck}"))
    }
}

/// All that the rules have revealed in one game. A strategy sees nothing else.
#[derive(Clone, Debug)]
pub struct View {
    rules: Rules,
    history: Vec<(Cell, Answer)>,
    known: Knowledge,
}

#[derive(Clone, Copy, Debug, Default)]
struct Knowledge {
    unshot: Grid,
    hits: Grid,
    /// Hits that the announcements alone have not closed.
    unsettled: Grid,
    /// Cells that no ship afloat can use: misses, barred cells and proven wrecks.
    blocked: Grid,
    /// The number of ships of each length that are not known to have sunk.
    afloat: [u8; MAX_SIDE + 1],
    /// The hits so far, less the announced lengths of the sunk ships.
    wounds: i16,
}

impl View {
    /// The view before the first shot.
    pub(crate) fn new(rules: &Rules) -> View {
        let mut view =
            View { rules: rules.clone(), history: Vec::new(), known: Default::default() };
        view.reset();
        view
    }

    pub(crate) fn reset(&mut self) {
        self.history.clear();
        self.known = Knowledge { unshot: self.rules.board().cells(), ..Default::default() };
        self.rules.fleet().lengths().iter().for_each(|&length| self.known.afloat[length] += 1);
    }

    /// Becomes `other`, a view under the same rules, without allocating.
    #[inline]
    pub(crate) fn copy_from(&mut self, other: &View) {
        self.history.clone_from(&other.history);
        self.known = other.known;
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

    /// The cells that may still be shot.
    #[inline]
    pub fn unshot(&self) -> Grid {
        self.known.unshot
    }

    /// The unshot cells, less those that the touching rule shows to be empty. Until the game is
    /// won there is always one.
    #[inline]
    pub fn candidates(&self) -> Grid {
        self.known.unshot - self.known.blocked
    }

    /// Every hit.
    #[inline]
    pub fn hits(&self) -> Grid {
        self.known.hits
    }

    /// The hits that are not yet put down to a sunk ship.
    #[inline]
    pub fn open_hits(&self) -> Grid {
        self.known.unsettled - self.known.blocked
    }

    /// The lengths of the ships that are not known to have sunk, longest first.
    pub fn afloat(&self) -> impl Iterator<Item = usize> {
        let lengths = (1..=self.rules.fleet().longest()).rev();
        lengths.flat_map(|length| std::iter::repeat_n(length, self.afloat_of(length)))
    }

    #[inline(always)]
    pub(crate) fn afloat_of(&self, length: usize) -> usize {
        self.known.afloat[length].into()
    }

    #[inline(always)]
    pub(crate) fn may_shoot(&self, cell: Cell) -> bool {
        self.known.unshot.contains(cell)
    }

    #[inline(always)]
    pub(crate) fn unshot_ref(&self) -> &Grid {
        &self.known.unshot
    }

    #[inline(always)]
    pub(crate) fn hits_ref(&self) -> &Grid {
        &self.known.hits
    }

    /// The hits that `hunt` treats as open: it does not reason about runs of hits.
    #[inline(always)]
    pub(crate) fn unsettled(&self) -> &Grid {
        &self.known.unsettled
    }

    /// The cells that no ship afloat can use.
    #[inline(always)]
    pub(crate) fn blocked(&self) -> &Grid {
        &self.known.blocked
    }

    /// Takes in the answer to a shot at an unshot cell.
    #[inline(always)]
    pub(crate) fn record(&mut self, cell: Cell, answer: Answer) {
        self.history.push((cell, answer));
        let known = &mut self.known;
        known.unshot.remove(cell);
        if !answer.is_hit() {
            return known.blocked.insert(cell);
        }
        known.hits.insert(cell);
        known.unsettled.insert(cell);
        known.wounds += 1;
        if self.rules.touch() == Touch::None {
            for (right, down) in [(-1, -1), (1, -1), (-1, 1), (1, 1)] {
                cell.offset(right, down)
                    .into_iter()
                    .for_each(|corner| known.blocked.insert(corner));
            }
        }
        if answer.is_sunk() {
            self.record_sinking(cell, answer);
        }
    }

    #[inline(always)]
    fn record_sinking(&mut self, cell: Cell, answer: Answer) {
        let known = &mut self.known;
        if self.rules.locates_wrecks() {
            let wreck = answer.wreck().unwrap_or_else(|| {
                let [across, down] = [false, true].map(|down| known.run_through(cell, down));
                if across.length() > 1 { across } else { down }
            });
            wreck.iter().for_each(|cell| known.unsettled.remove(cell));
            known.blocked |= wreck.claim(self.rules.touch());
            known.strike_off(wreck.length());
        } else if let Some(length) = answer.length() {
            known.strike_off(length);
            known.wounds -= length as i16;
            if known.wounds == 0 {
                known.blocked |= std::mem::take(&mut known.unsettled);
            } else {
                known.block_common_cells(cell, length);
            }
        } else {
            known.record_unnamed_sinking(cell);
        }
    }
}

impl Knowledge {
    fn strike_off(&mut self, length: usize) {
        self.afloat[length] = self.afloat[length].saturating_sub(1);
    }

    /// The longest run through `cell` of hits that are no proven wreck.
    #[inline]
    fn run_through(&self, cell: Cell, down: bool) -> Berth {
        let end = |step: isize| {
            let (right, down) = if down { (0, step) } else { (step, 0) };
            let usable = |next: &Cell| self.hits.contains(*next) && !self.blocked.contains(*next);
            let run = std::iter::successors(Some(cell), |at| at.offset(right, down).filter(usable));
            run.last().unwrap_or(cell)
        };
        Berth::between(end(-1), end(1)).expect("both ends are in line with the cell")
    }

    /// Blocks the cells common to every run of `length` hits through `cell`.
    fn block_common_cells(&mut self, cell: Cell, length: usize) {
        let runs = [false, true].map(|down| self.run_through(cell, down));
        self.blocked.insert(cell);
        let run = match runs.map(|run| run.length() >= length) {
            [true, false] => runs[0],
            [false, true] => runs[1],
            _ => return,
        };
        let at = run.iter().take_while(|&other| other != cell).count();
        let (first_start, last_start) =
            (at.saturating_sub(length - 1), at.min(run.length() - length));
        run.iter().take(first_start + length).skip(last_start).for_each(|c| self.blocked.insert(c));
    }

    fn record_unnamed_sinking(&mut self, cell: Cell) {
        let room = [false, true].map(|down| self.run_through(cell, down).length());
        let afloat = self.afloat;
        let mut possible = (1..=room[0].max(room[1])).filter(|&length| afloat[length] > 0);
        let shortest = possible.next().unwrap_or(1);
        if possible.next().is_none() {
            self.strike_off(shortest);
        }
        self.block_common_cells(cell, shortest);
        self.unsettled = Grid::new();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{cells, rules, view_after};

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
