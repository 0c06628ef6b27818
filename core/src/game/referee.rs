//! What a shot does to a layout, and what the shooter is told of it.

use super::answer::Answer;
use super::view::View;
use crate::base::error::Error;
use crate::base::text::{counted, keywords};
use crate::rules::cell::{Cell, MAX_SIDE};
use crate::rules::{Berth, Fleet, Reveal, Rules};

/// The ship of `layout` that lies on `cell`.
#[inline(always)]
pub fn ship_at(layout: &[Berth], cell: Cell) -> Option<usize> {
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
    /// Under a salvo, it would be answered before its volley is whole.
    OutsideAVolley,
    /// It is land.
    Land,
}

keywords!(Foul, "foul", "off the board" => OffBoard, "already shot" => Repeated, "after the end of the game" => AfterTheEnd,
    "outside a volley: under salvo rules, cells are called in volleys" => OutsideAVolley, "land" => Land);

impl std::error::Error for Foul {}

impl From<Foul> for Error {
    fn from(foul: Foul) -> Error {
        Error::IllegalShot(format!("the shot is {foul}"))
    }
}

impl Foul {
    #[doc(hidden)]
    pub fn cause(self, cell: Cell) -> String {
        format!("it fired at {cell}, which is {self}")
    }
}

/// One shot, with the truth about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shot {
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

    /// What a person hears that ship called.
    pub fn title(&self, fleet: &Fleet) -> Option<String> {
        self.named_ship().map(|ship| self.answer.title_of(ship, fleet))
    }
}

/// A layout, and how much of it is left.
#[derive(Clone, Debug)]
struct Target {
    layout: Vec<Berth>,
    /// By a cell's code, the number of the ship on it, counted from 1, or else 0.
    ship_numbers: [u8; 32 * MAX_SIDE],
    /// The vital cells that have not been hit: in all, and for each ship.
    cells_afloat: usize,
    unhit: Vec<u8>,
}

impl Target {
    fn empty() -> Target {
        Target { layout: Vec::new(), ship_numbers: [0; _], cells_afloat: 0, unhit: Vec::new() }
    }

    #[inline(always)]
    fn ship_on(&self, cell: Cell) -> Option<usize> {
        usize::from(self.ship_numbers[usize::from(cell.code())]).checked_sub(1)
    }

    /// `cell` must not have been shot before.
    #[inline(always)]
    fn strike(&mut self, cell: Cell, reveal: Reveal) -> Shot {
        let ship = self.ship_on(cell);
        let mut answer = Answer::MISS;
        if let Some(ship) = ship {
            let is_vital = self.layout[ship].is_vital(cell);
            self.unhit[ship] -= u8::from(is_vital);
            self.cells_afloat -= usize::from(is_vital);
            let sank = is_vital & (self.unhit[ship] == 0);
            let is_bare = !sank && !reveal.names_every_hit();
            answer = if is_bare {
                Answer::HIT
            } else {
                Answer::to_hit(ship, self.layout[ship], sank, reveal)
            };
        }
        Shot { cell, answer, ship }
    }
}

/// A layout under fire.
#[derive(Clone, Debug)]
pub struct Referee {
    target: Target,
    view: View,
}

impl Referee {
    pub fn new(rules: &Rules, layout: &[Berth]) -> Referee {
        let mut referee = Referee { target: Target::empty(), view: View::new(rules) };
        referee.reset(layout);
        referee
    }

    /// Starts another game under the same rules.
    pub fn reset(&mut self, layout: &[Berth]) {
        let target = &mut self.target;
        layout.clone_into(&mut target.layout);
        target.ship_numbers.fill(0);
        for (number, berth) in (1..).zip(layout) {
            berth.iter().for_each(|cell| target.ship_numbers[usize::from(cell.code())] = number);
        }
        target.unhit.clear();
        target.unhit.extend(layout.iter().map(|berth| berth.shape().vital_size() as u8));
        target.cells_afloat = self.view.rules().fleet().vital_area();
        self.view.reset();
    }

    /// What the shooter knows.
    #[inline]
    pub fn view(&self) -> &View {
        &self.view
    }

    pub fn layout(&self) -> &[Berth] {
        &self.target.layout
    }

    #[inline]
    pub fn is_won(&self) -> bool {
        self.target.cells_afloat == 0
    }

    #[inline]
    pub fn is_sunk(&self, ship: usize) -> bool {
        self.target.unhit[ship] == 0
    }

    pub fn ships_afloat(&self) -> usize {
        self.target.unhit.iter().filter(|&&cells| cells > 0).count()
    }

    /// The shots so far, in order.
    pub fn shots(&self) -> impl Iterator<Item = Shot> {
        let shot = |&(cell, answer)| Shot { cell, answer, ship: ship_at(self.layout(), cell) };
        self.view.history().iter().map(shot)
    }

    /// Answers a shot at once, so under a salvo it is only for going over a game again. A foul
    /// changes nothing.
    #[inline(always)]
    pub fn fire(&mut self, cell: Cell) -> Result<Shot, Foul> {
        check_shot(&self.view, cell)?;
        if self.target.ship_on(cell).is_none() {
            // Apart, so that the usual shot takes few instructions.
            self.view.record(cell, Answer::MISS);
            return Ok(Shot { cell, answer: Answer::MISS, ship: None });
        }
        let shot = self.target.strike(cell, self.view.rules().reveal());
        self.view.record(cell, shot.answer);
        self.view.set_won(self.is_won());
        Ok(shot)
    }

    /// Adds `cell` to the volley. If that is then whole, it is answered, and this says so. A foul
    /// changes nothing.
    #[inline(always)]
    pub fn call(&mut self, cell: Cell) -> Result<bool, Foul> {
        check_shot(&self.view, cell)?;
        self.view.call(cell);
        let is_whole = self.view.is_volley_whole();
        if is_whole {
            let reveal = self.view.rules().reveal();
            self.view.answer_volley(|cell| self.target.strike(cell, reveal).answer);
            self.view.set_won(self.is_won());
        }
        Ok(is_whole)
    }

    /// Calls a whole volley, or says why `cells` are none. No cell may be pending.
    #[inline]
    pub fn call_volley(&mut self, cells: &[Cell]) -> Result<(), String> {
        check_volley(&self.view, cells)?;
        cells
            .iter()
            .try_for_each(|&cell| self.fire(cell).map(drop).map_err(|foul| foul.cause(cell)))
    }

    /// Only between volleys.
    pub fn set_volley_size(&mut self, shots: usize) {
        self.view.set_volley_size(shots);
    }
}

#[inline(always)]
pub fn check_shot(view: &View, cell: Cell) -> Result<(), Foul> {
    match view.may_shoot(cell) {
        true => Ok(()),
        false => Err(foul_at(view.rules(), cell)),
    }
}

/// Why a cell that may not be shot is a foul.
#[cold]
fn foul_at(rules: &Rules, cell: Cell) -> Foul {
    if rules.land().contains(cell) {
        Foul::Land
    } else if rules.board().contains(cell) {
        Foul::Repeated
    } else {
        Foul::OffBoard
    }
}

/// Says why `cells` are not the rest of the volley of `view`.
pub(crate) fn check_volley(view: &View, cells: &[Cell]) -> Result<(), String> {
    let due = view.shots_left();
    if cells.len() != due {
        return Err(format!("it called {} for a volley of {due}", counted(cells.len(), "cell")));
    }
    for (index, &cell) in cells.iter().enumerate() {
        check_shot(view, cell).map_err(|foul| foul.cause(cell))?;
        if cells[..index].contains(&cell) {
            return Err(format!("it called {cell} twice in one volley"));
        }
    }
    Ok(())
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
            ("labels", "miss, hit 2 ship=2, sunk 2 ship=2"),
        ] {
            let view =
                view_after(&rules(&format!("4 3,2 any {reveal}")), "A1-C1 A2-B2", "D4 B2 A2");
            assert_eq!(joined(view.history().iter().map(|(_, answer)| answer), ", "), told);
        }
    }

    #[test]
    fn a_ship_with_heads_sinks_at_the_last_of_them() {
        for (reveal, told) in [("hits", "hit hit hit hit"), ("sinks", "hit hit sunk hit")] {
            let rules = rules(&format!("4 HXXH,1 any {reveal}"));
            let view = view_after(&rules, "A1*+B1+C1+D1* D4", "A1 B1 D1 C1");
            assert_eq!(joined(view.history().iter().map(|(_, answer)| answer), " "), told);
            assert!(!view.is_won() && view_after(&rules, "A1*+B1+C1+D1* D4", "A1 D1 D4").is_won());
        }
    }

    #[test]
    fn nobody_can_shoot_at_land() {
        let mut referee =
            Referee::new(&"board 3, fleet 2, land C3".parse().unwrap(), &[berth("A1-B1")]);
        assert_eq!(referee.fire(Cell::at(2, 2)), Err(Foul::Land));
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
