//! What a shot does to a layout, and what the shooter is told of it.

use super::answer::Answer;
use super::view::View;
use crate::base::error::Error;
use crate::base::text::keywords;
use crate::rules::cell::Cell;
use crate::rules::{Berth, Rules};

/// The ship of `layout` that lies on `cell`.
#[inline(always)]
pub(crate) fn ship_at(layout: &[Berth], cell: Cell) -> Option<usize> {
    // Collecting bits has no branch to mispredict.
    let ships =
        layout.iter().rev().fold(0, |ships, berth| 2 * ships + u64::from(berth.contains(cell)));
    (ships != 0).then_some(ships.trailing_zeros() as usize)
}

/// Why a cell may not be shot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Foul {
    /// It is not on the board.
    OffBoard,
    /// It was shot before.
    Repeated,
    /// The whole fleet is sunk.
    AfterTheEnd,
}

keywords!(Foul, "foul", "off the board" => OffBoard, "already shot" => Repeated, "after the end of the game" => AfterTheEnd);

impl std::error::Error for Foul {}

impl From<Foul> for Error {
    fn from(foul: Foul) -> Error {
        Error::IllegalShot(format!("the shot is {foul}"))
    }
}

impl Foul {
    pub(crate) fn cause(self, cell: Cell) -> String {
        format!("it fired at {cell}, which is {self}")
    }
}

/// One shot, with the truth about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shot {
    pub cell: Cell,
    pub answer: Answer,
    /// The ship that was struck, whether or not the rules reveal it.
    pub ship: Option<usize>,
}

impl Shot {
    /// The ship that was struck, if the rules reveal it.
    pub fn named_ship(&self) -> Option<usize> {
        self.ship.filter(|_| self.answer.length().is_some())
    }
}

/// A layout under fire.
#[derive(Clone, Debug)]
pub(crate) struct Referee {
    layout: Vec<Berth>,
    view: View,
    cells_afloat: usize,
    /// For each ship, its cells that have not been hit.
    unhit: Vec<u8>,
}

impl Referee {
    pub fn new(rules: &Rules, layout: &[Berth]) -> Referee {
        let mut referee = Referee {
            layout: Vec::new(),
            view: View::new(rules),
            cells_afloat: 0,
            unhit: Vec::new(),
        };
        referee.reset(layout);
        referee
    }

    /// Starts another game under the same rules.
    pub fn reset(&mut self, layout: &[Berth]) {
        self.layout.clear();
        self.layout.extend_from_slice(layout);
        self.unhit.clear();
        self.unhit.extend(layout.iter().map(|berth| berth.length() as u8));
        self.view.reset();
        self.cells_afloat = self.view.rules().fleet().area();
    }

    /// What the shooter knows.
    #[inline]
    pub fn view(&self) -> &View {
        &self.view
    }

    pub fn layout(&self) -> &[Berth] {
        &self.layout
    }

    #[inline]
    pub fn is_won(&self) -> bool {
        self.cells_afloat == 0
    }

    #[inline]
    pub fn is_sunk(&self, ship: usize) -> bool {
        self.unhit[ship] == 0
    }

    /// The shots so far, in order.
    pub fn shots(&self) -> impl Iterator<Item = Shot> {
        let shot = |&(cell, answer)| Shot { cell, answer, ship: ship_at(&self.layout, cell) };
        self.view.history().iter().map(shot)
    }

    /// Fires at `cell`. A foul changes nothing.
    #[inline(always)]
    pub fn fire(&mut self, cell: Cell) -> Result<Shot, Foul> {
        check_shot(&self.view, cell)?;
        let ship = ship_at(&self.layout, cell);
        let mut answer = Answer::MISS;
        if let Some(ship) = ship {
            self.unhit[ship] -= 1;
            self.cells_afloat -= 1;
            answer =
                Answer::to_hit(self.layout[ship], self.is_sunk(ship), self.view.rules().reveal());
        }
        self.view.record(cell, answer);
        Ok(Shot { cell, answer, ship })
    }
}

#[inline(always)]
pub(crate) fn check_shot(view: &View, cell: Cell) -> Result<(), Foul> {
    match view.may_shoot(cell) {
        true => Ok(()),
        false if view.rules().board().contains(cell) => Err(Foul::Repeated),
        false => Err(Foul::OffBoard),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::text::joined;
    use crate::testing::{berth, rules, view_after};

    #[test]
    fn each_reveal_rule_tells_what_it_should() {
        for (reveal, told) in [
            ("hits", "miss, hit, hit"),
            ("sinks", "miss, hit, sunk"),
            ("names", "miss, hit, sunk 2"),
            ("wrecks", "miss, hit, sunk 2 A2-B2"),
            ("ships", "miss, hit 2, sunk 2"),
        ] {
            let view =
                view_after(&rules(&format!("4 3,2 any {reveal}")), "A1-C1 A2-B2", "D4 B2 A2");
            assert_eq!(joined(view.history().iter().map(|(_, answer)| answer), ", "), told);
        }
    }

    #[test]
    fn a_foul_changes_nothing() {
        let mut referee = Referee::new(&rules("3 2 any names"), &[berth("A1-B1")]);
        referee.fire(Cell::at(0, 0)).unwrap();
        assert_eq!(referee.fire(Cell::at(0, 0)), Err(Foul::Repeated));
        assert_eq!(referee.fire(Cell::at(3, 0)), Err(Foul::OffBoard));
        assert!(!referee.is_won() && referee.view().history().len() == 1);
    }
}
