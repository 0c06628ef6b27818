//! Whose turn it is in a two-player game, and who wins. The sides are 0 and 1.

use super::score::Score;
use crate::rules::{Rules, Salvo, Turns};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Winner(usize),
    Draw,
}

impl Ending {
    /// What stepping through the turns would give. Under `streak` a turn ends with a miss, and
    /// both sides need as many hits, so there too the fewer shots win. It does not hold under
    /// [`Salvo::SHIPS`].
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
pub struct TurnOrder {
    rule: Turns,
    first: usize,
    next: usize,
    salvo: Salvo,
    /// Each side's ships afloat.
    afloat: [usize; 2],
    /// The same, when the volleys were last sized.
    firing: [usize; 2],
}

impl TurnOrder {
    pub fn new(rules: &Rules, first: usize) -> TurnOrder {
        let afloat = [rules.fleet().len(); 2];
        let (rule, salvo) = (rules.turns(), rules.salvo());
        TurnOrder { rule, first, next: first, salvo, afloat, firing: afloat }
    }

    /// The shots in a side's next turn, if enough cells are left.
    pub fn volley_size(&self, side: usize) -> usize {
        self.salvo.shots(self.firing[side])
    }

    fn is_in_mid_round(&self) -> bool {
        self.rule == Turns::Rounds && self.next != self.first
    }

    /// The side to shoot, until the game is over.
    pub fn shooter(&self) -> Option<usize> {
        self.ending().is_none().then_some(self.next)
    }

    pub fn ending(&self) -> Option<Ending> {
        match self.afloat {
            _ if self.is_in_mid_round() => None,
            [0, 0] => Some(Ending::Draw),
            [0, _] => Some(Ending::Winner(1)),
            [_, 0] => Some(Ending::Winner(0)),
            _ => None,
        }
    }

    /// Takes in the shooter's turn, which leaves the other side so many ships `afloat`.
    pub fn record(&mut self, hit: bool, afloat: usize) {
        self.afloat[1 - self.next] = afloat;
        if !(hit && self.rule == Turns::Streak) {
            self.next = 1 - self.next;
        }
        // Both volleys of a round are sized before either lands.
        if !self.is_in_mid_round() {
            self.firing = self.afloat;
        }
    }
}
