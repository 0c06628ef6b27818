//! Whose turn it is in a two-player game, and who wins. The sides are 0 and 1.

use super::score::Outcome;
use crate::rules::{Rules, Salvo, Turns};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Winner(usize),
    Draw,
}

/// How one side's attack on the other's fleet ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Finish {
    pub outcome: Outcome,
    /// Those that it took, unless it forfeited.
    pub turns: u16,
}

impl Finish {
    #[inline]
    pub fn is_forfeit(self) -> bool {
        self.outcome != Outcome::Won
    }
}

/// The turns in which so many `shots` and `hits` sank a fleet, in volleys of one size.
#[inline]
pub fn turns_taken(rule: Turns, volley_size: usize, shots: usize, hits: usize) -> u16 {
    let turns = match (rule, volley_size) {
        // Each turn but the last ends with a miss.
        (Turns::Streak, _) => shots - hits + 1,
        (_, 1) => shots,
        _ => shots.div_ceil(volley_size),
    };
    turns as u16
}

impl Ending {
    /// What stepping through the turns would give, where each side has played to its own end: the
    /// fewer turns win. That needs attacks that do not depend on each other, so under
    /// [`Salvo::SHIPS`] it holds only for a forfeit.
    #[inline]
    pub fn of_finishes(rule: Turns, first: usize, finishes: [Finish; 2]) -> Ending {
        let [a, b] =
            finishes.map(|finish| if finish.is_forfeit() { u16::MAX } else { finish.turns });
        if a != b {
            Ending::Winner(usize::from(b < a))
        } else if rule == Turns::Rounds || finishes[0].is_forfeit() {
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
    /// Each side's `rules` have its own fleet, and differ in nothing else.
    pub fn new(rules: [&Rules; 2], first: usize) -> TurnOrder {
        let afloat = rules.map(|rules| rules.fleet().len());
        let (rule, salvo) = (rules[0].turns(), rules[0].salvo());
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
