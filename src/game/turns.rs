//! Whose shot it is in a two-player game, and who wins. The sides are 0 and 1.

use super::score::Score;
use crate::rules::Turns;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Winner(usize),
    Draw,
}

impl Ending {
    /// What stepping through the turns would give. Under `streak` a turn ends with a miss, and
    /// both sides need as many hits, so there too the fewer shots win.
    #[inline]
    pub fn of_scores(rule: Turns, first: usize, scores: [Score; 2]) -> Ending {
        let [a, b] = scores.map(|score| if score.is_forfeit() { u16::MAX } else { score.shots() });
        if a != b {
            Ending::Winner(usize::from(b < a))
        } else if rule == Turns::Rounds || scores[0].is_forfeit() {
            Ending::Draw
        } else {
            Ending::Winner(first)
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TurnOrder {
    rule: Turns,
    first: usize,
    next: usize,
    /// Whether each side has sunk the other's fleet.
    finished: [bool; 2],
}

impl TurnOrder {
    pub fn new(rule: Turns, first: usize) -> TurnOrder {
        TurnOrder { rule, first, next: first, finished: [false; 2] }
    }

    /// The side to shoot, until the game is over.
    pub fn shooter(&self) -> Option<usize> {
        self.ending().is_none().then_some(self.next)
    }

    pub fn ending(&self) -> Option<Ending> {
        let in_mid_round = self.rule == Turns::Rounds && self.next != self.first;
        match self.finished {
            _ if in_mid_round => None,
            [false, false] => None,
            [true, true] => Some(Ending::Draw),
            [_, second] => Some(Ending::Winner(second.into())),
        }
    }

    /// Takes in the shooter's shot, which is `last` if it sank the last ship.
    pub fn record(&mut self, hit: bool, last: bool) {
        self.finished[self.next] |= last;
        if !(hit && self.rule == Turns::Streak) {
            self.next = 1 - self.next;
        }
    }
}
