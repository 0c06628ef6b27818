//! A board as the page draws it. The page knows a cell by its index in reading order.

use crate::Result;
use battlesim::{Answer, Berth, Board, Cell, Error, History, Rules, View};
use serde::{Deserialize, Serialize};

/// Takes the library's cells to the page's indices, and back.
#[derive(Clone, Copy)]
pub struct Frame {
    /// As it is drawn.
    board: Board,
    has_rows_lettered: bool,
    /// A [`History`] with lettered rows holds its board transposed; a match does not.
    is_transposed: bool,
}

impl Frame {
    pub fn new(rules: &Rules, has_rows_lettered: bool) -> Frame {
        Frame { board: rules.board(), has_rows_lettered, is_transposed: false }
    }

    pub fn of_history(rules: &Rules, has_rows_lettered: bool) -> Frame {
        Frame { board: rules.board(), has_rows_lettered, is_transposed: has_rows_lettered }
    }

    fn turn(self, cell: Cell) -> Cell {
        let transposed = Cell::new(cell.row(), cell.column());
        transposed.filter(|_| self.is_transposed).unwrap_or(cell)
    }

    pub fn index(self, cell: Cell) -> usize {
        let drawn = self.turn(cell);
        drawn.row() * self.board.width() + drawn.column()
    }

    pub fn indices(self, cells: impl IntoIterator<Item = Cell>) -> Vec<usize> {
        cells.into_iter().map(|cell| self.index(cell)).collect()
    }

    pub fn cell(self, index: usize) -> Result<Cell> {
        self.board.cell(index).map(|cell| self.turn(cell)).ok_or_else(off_the_board)
    }

    /// In the order of their indices.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        self.board.cells().iter().map(move |cell| self.turn(cell))
    }

    pub fn ship(self, berth: Berth) -> Ship {
        let (first, last) = (self.turn(berth.first()), self.turn(berth.last()));
        let down = first.row() != last.row();
        Ship { column: first.column(), row: first.row(), length: berth.length(), down }
    }

    pub fn ships(self, layout: &[Berth]) -> Vec<Ship> {
        layout.iter().map(|&berth| self.ship(berth)).collect()
    }
}

fn off_the_board() -> Error {
    Error::Input("that is off the board".into())
}

#[derive(Clone, Copy, Deserialize, Serialize)]
pub struct Ship {
    column: usize,
    row: usize,
    length: usize,
    down: bool,
}

impl Ship {
    fn berth(self) -> Option<Berth> {
        let reach = self.length.checked_sub(1)?;
        let (right, down) = if self.down { (0, reach) } else { (reach, 0) };
        let last = Cell::new(self.column.checked_add(right)?, self.row.checked_add(down)?)?;
        Berth::between(Cell::new(self.column, self.row)?, last)
    }
}

pub fn layout(ships: &[Ship]) -> Result<Vec<Berth>> {
    ships.iter().map(|ship| ship.berth().ok_or_else(off_the_board)).collect()
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
enum Mark {
    Unshot,
    /// Unshot, and shown by the touching rule to be empty.
    Clear,
    Miss,
    Hit,
    Sunk,
}

#[derive(Serialize)]
struct FleetEntry {
    name: String,
    length: usize,
    sunk: bool,
}

/// What a shooter knows of a fleet.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Sea {
    width: usize,
    height: usize,
    rows_lettered: bool,
    marks: Vec<Mark>,
    /// The sunk ships whose places were told.
    wrecks: Vec<Ship>,
    fleet: Vec<FleetEntry>,
}

impl Sea {
    /// Just what was said, for answers that tell more or less than the rules do.
    pub fn of_history(frame: Frame, history: &History) -> Sea {
        let mut marks = vec![Mark::Unshot; frame.board.area()];
        for &(cell, answer) in history.shots() {
            marks[frame.index(cell)] = mark_of(answer);
        }
        let rules = history.rules();
        let entry = |(ship, &length): (usize, &usize)| FleetEntry {
            name: ship_name(rules, ship),
            length,
            sunk: false,
        };
        Sea {
            width: frame.board.width(),
            height: frame.board.height(),
            rows_lettered: frame.has_rows_lettered,
            marks,
            wrecks: Vec::new(),
            fleet: rules.fleet().lengths().iter().enumerate().map(entry).collect(),
        }
    }

    /// A person hears which of two ships of one length has sunk, and a view does not. The `layout`,
    /// if there is one, serves only to tell that.
    pub fn of_view(frame: Frame, view: &View, layout: &[Berth]) -> Sea {
        let mut sea = Sea::of_history(frame, &History::from(view));
        for cell in view.unshot() - view.candidates() {
            sea.marks[frame.index(cell)] = Mark::Clear;
        }
        for cell in view.hits() - view.open_hits() {
            sea.marks[frame.index(cell)] = Mark::Sunk;
        }
        for &(cell, answer) in view.history().iter().filter(|(_, answer)| answer.is_sunk()) {
            sea.wrecks.extend(wreck_of(view, answer).map(|wreck| frame.ship(wreck)));
            let struck = layout.iter().position(|berth| berth.contains(cell));
            let numbered = answer.ship().map(|number| number - 1);
            if let Some(ship) = numbered.or(struck).filter(|_| answer.length().is_some()) {
                sea.fleet[ship].sunk = true;
            }
        }
        sea.sink_all_but_those_afloat(view);
        sea
    }

    fn sink_all_but_those_afloat(&mut self, view: &View) {
        let mut afloat: Vec<usize> = view.afloat().filter(|_| !view.is_won()).collect();
        for entry in self.fleet.iter_mut().filter(|entry| !entry.sunk) {
            match afloat.iter().position(|&length| length == entry.length) {
                Some(place) => _ = afloat.remove(place),
                None => entry.sunk = true,
            }
        }
    }
}

fn mark_of(answer: Answer) -> Mark {
    if answer.is_sunk() {
        Mark::Sunk
    } else if answer.is_hit() {
        Mark::Hit
    } else {
        Mark::Miss
    }
}

fn wreck_of(view: &View, sinking: Answer) -> Option<Berth> {
    let Some(number) = sinking.ship() else { return sinking.wreck() };
    let hits = view.hits_on(number);
    Berth::between(hits.first()?, hits.iter().last()?)
}

pub fn ship_name(rules: &Rules, ship: usize) -> String {
    let fleet = rules.fleet();
    fleet.name(ship).map_or_else(|| format!("{}-cell ship", fleet.lengths()[ship]), String::from)
}
