//! A board as the page draws it. The page knows a cell by its index in reading order.

use crate::Result;
use crate::ship::{self, Drawing, Ship};
use battlesim::{Answer, Berth, Board, Cell, Error, Fleet, Grid, History, Rules, Shape, View};
use serde::Serialize;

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
        let cell = self.board.cell(index).map(|cell| self.turn(cell));
        cell.ok_or_else(|| Error::Input("that is off the board".into()))
    }

    /// In the order of their indices.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        self.board.cells().iter().map(move |cell| self.turn(cell))
    }

    pub fn ship(self, berth: Berth) -> Ship {
        let turn = |cell| self.turn(cell);
        Ship::on(berth.iter().map(turn).collect(), berth.heads().iter().map(turn).collect())
    }

    pub fn ships(self, layout: &[Berth]) -> Vec<Ship> {
        layout.iter().map(|&berth| self.ship(berth)).collect()
    }
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
enum Mark {
    Unshot,
    /// Unshot, and shown by the touching rule or a wreck to hold no ship afloat.
    Clear,
    Land,
    Miss,
    Hit,
    Sunk,
}

#[derive(Serialize)]
struct FleetEntry {
    name: String,
    drawing: Drawing,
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
    /// The hits that were told with a ship's name.
    strikes: Vec<(usize, String)>,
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
        for cell in history.rules().land() {
            marks[frame.index(cell)] = Mark::Land;
        }
        let fleet = history.rules().fleet();
        let entry = |(index, &shape): (usize, &Shape)| FleetEntry {
            name: fleet.title(index),
            drawing: ship::drawing_of(shape),
            sunk: false,
        };
        Sea {
            width: frame.board.width(),
            height: frame.board.height(),
            rows_lettered: frame.has_rows_lettered,
            marks,
            strikes: Vec::new(),
            wrecks: Vec::new(),
            fleet: fleet.shapes().iter().enumerate().map(entry).collect(),
        }
    }

    /// A person hears which of two ships of one kind has sunk, and a view does not. The `layout`,
    /// if there is one, serves only to tell that.
    pub fn of_view(frame: Frame, view: &View, layout: &[Berth]) -> Sea {
        Sea::naming(frame, view, &|cell| layout.iter().position(|berth| berth.contains(cell)))
    }

    /// As [`Sea::of_view`], where `ship_at` knows the index of the ship that some hits struck.
    pub fn naming(frame: Frame, view: &View, ship_at: &dyn Fn(Cell) -> Option<usize>) -> Sea {
        let fleet = view.rules().fleet();
        let mut sea = Sea::of_history(frame, &History::from(view));
        for cell in view.unshot() - view.candidates() {
            sea.marks[frame.index(cell)] = Mark::Clear;
        }
        // Where ships have heads, the one hit that sank each must stand out from the rest of it.
        if !fleet.has_heads() {
            for cell in view.hits() & *view.blocked() {
                sea.marks[frame.index(cell)] = Mark::Sunk;
            }
        }
        let mut unnamed = Vec::new();
        for &(cell, answer) in view.history().iter().filter(|(_, answer)| answer.shape().is_some())
        {
            sea.strikes.push((frame.index(cell), name_told(fleet, answer, ship_at(cell))));
            if answer.is_sunk() {
                sea.wrecks.extend(wreck_of(view, answer).map(|wreck| frame.ship(wreck)));
                match answer.ship().map(|number| number - 1).or(ship_at(cell)) {
                    Some(ship) => sea.fleet[ship].sunk = true,
                    None => unnamed.extend(answer.shape()),
                }
            }
        }
        let named_as_sunk: Vec<bool> = sea.fleet.iter().map(|entry| entry.sunk).collect();
        sea.sink_all_but_those_afloat(view);
        // Nobody said which of these sank, so the list must not either.
        for shape in unnamed {
            let is_in_doubt = |&ship: &usize| fleet.shapes()[ship] == shape && !named_as_sunk[ship];
            let in_doubt = || (0..fleet.len()).filter(is_in_doubt);
            if in_doubt().any(|ship| !sea.fleet[ship].sunk) {
                in_doubt().for_each(|ship| sea.fleet[ship].name = either(fleet, in_doubt()));
            }
        }
        sea
    }

    /// Strikes out the ships that have sunk, told or not, for somebody who may see the `layout`.
    pub fn with_true_fleet(mut self, layout: &[Berth], hits: &Grid) -> Sea {
        for (entry, berth) in self.fleet.iter_mut().zip(layout) {
            entry.sunk = berth.is_sunk_by(hits);
        }
        self
    }

    fn sink_all_but_those_afloat(&mut self, view: &View) {
        let mut afloat: Vec<Shape> = view.shapes_afloat().filter(|_| !view.is_won()).collect();
        let ships = self.fleet.iter_mut().zip(view.rules().fleet().shapes());
        for (entry, shape) in ships.filter(|(entry, _)| !entry.sunk) {
            match afloat.iter().position(|other| other == shape) {
                Some(place) => _ = afloat.remove(place),
                None => entry.sunk = true,
            }
        }
    }
}

/// The ships of the kind that an answer tells.
pub fn ships_like(fleet: &Fleet, answer: Answer) -> impl Iterator<Item = usize> {
    (0..fleet.len()).filter(move |&ship| Some(fleet.shapes()[ship]) == answer.shape())
}

/// What an answer calls the ship that was struck. Without the `ship`, that is all that it may be.
pub fn name_told(fleet: &Fleet, answer: Answer, ship: Option<usize>) -> String {
    match answer.ship().map(|number| number - 1).or(ship) {
        Some(ship) => answer.title_of(ship, fleet),
        None => either(fleet, ships_like(fleet, answer)),
    }
}

fn either(fleet: &Fleet, ships: impl Iterator<Item = usize>) -> String {
    let mut titles: Vec<String> = ships.map(|ship| fleet.title(ship)).collect();
    titles.dedup();
    titles.join(" or ")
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
    // The hits on a ship that has heads need not be all of it, and do not show which are heads.
    let is_whole = !sinking.shape()?.has_heads();
    is_whole.then(|| Berth::from_cells(hits, Grid::new()).ok())?
}
