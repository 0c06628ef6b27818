//! A fleet while a person places it.

use super::action::Action;
use crate::base::error::Result;
use crate::base::simd::Simd;
use crate::game::settings::Settings;
use crate::layouts::{Dealer, Placer};
use crate::rules::cell::{Cell, MAX_SIDE};
use crate::rules::grid::Grid;
use crate::rules::{Berth, Board, Shape};

/// How a ship lies, from the way that its shape prints: mirrored or not, and then turned clockwise.
#[derive(Clone, Copy, Default)]
struct Orientation {
    is_mirrored: bool,
    quarter_turns: u8,
}

impl Orientation {
    fn rotated(self) -> Orientation {
        Orientation { quarter_turns: (self.quarter_turns + 1) % 4, ..self }
    }

    /// In a mirror, a clockwise turn goes the other way.
    fn mirrored(self) -> Orientation {
        Orientation { is_mirrored: !self.is_mirrored, quarter_turns: (4 - self.quarter_turns) % 4 }
    }

    /// The berth whose box has its top left `corner` there, unless that is beyond any board.
    fn berth(self, shape: Shape, corner: Cell) -> Option<Berth> {
        let moved = |cell: Cell| {
            let (mut width, mut height) = shape.sides();
            let (mut column, mut row) = (cell.column(), cell.row());
            if self.is_mirrored {
                column = width - 1 - column;
            }
            for _ in 0..self.quarter_turns {
                (column, row) = (height - 1 - row, column);
                (width, height) = (height, width);
            }
            Cell::new(corner.column() + column, corner.row() + row)
        };
        let all_moved = |cells: Grid| cells.iter().map(moved).collect::<Option<Grid>>();
        let printed = shape.berths(Board::new(MAX_SIDE, MAX_SIDE).ok()?).next()?;
        Berth::from_cells(all_moved(printed.cells())?, all_moved(printed.heads())?).ok()
    }
}

pub(super) struct FleetDraft {
    pub placed: Vec<Berth>,
    /// That of the next ship.
    orientation: Orientation,
    settings: Settings,
    seed: u64,
    dealer: Option<Dealer>,
    /// The last game whose layout was used. The computer has that of game 1.
    dealt: u64,
}

impl FleetDraft {
    pub fn new(settings: &Settings, seed: u64) -> FleetDraft {
        let settings = settings.clone();
        FleetDraft {
            placed: Vec::new(),
            orientation: Orientation::default(),
            settings,
            seed,
            dealer: None,
            dealt: 1,
        }
    }

    pub fn is_full(&self) -> bool {
        self.placed.len() == self.settings.rules.fleet().len()
    }

    pub fn next_shape(&self) -> Option<Shape> {
        self.settings.rules.fleet().shapes().get(self.placed.len()).copied()
    }

    /// Whether the next ship points down, if it is straight.
    pub fn points_down(&self) -> bool {
        self.orientation.quarter_turns % 2 == 1
    }

    /// Where the next ship would lie from this top left `corner`, unless that is beyond any board.
    pub fn next_berth(&self, corner: Cell) -> Option<Berth> {
        self.orientation.berth(self.next_shape()?, corner)
    }

    /// An error says why nothing has changed.
    pub fn obey(&mut self, action: Action) -> Result<(), String> {
        match action {
            Action::Rotate => self.orientation = self.orientation.rotated(),
            Action::Mirror => self.orientation = self.orientation.mirrored(),
            Action::Undo => {
                self.placed.pop().ok_or("there is no ship to take back")?;
            }
            Action::Random => self.place_at_random().map_err(|error| error.to_string())?,
            _ => self.place_next(action)?,
        }
        Ok(())
    }

    fn place_next(&mut self, action: Action) -> Result<(), String> {
        let shape =
            self.next_shape().ok_or("every ship is placed: press Enter to start, or undo")?;
        let title = self.settings.rules.fleet().title(self.placed.len());
        let wrong_ship = || format!("place the {title} first; it has {}", shape.in_words());
        let berth = match action {
            Action::At(cell) => self.next_berth(cell),
            Action::From { cell, down } if shape.is_straight() => {
                Orientation { is_mirrored: false, quarter_turns: down.into() }.berth(shape, cell)
            }
            Action::From { .. } => {
                return Err(format!("use rotate and mirror to turn the {title}, then give a cell"));
            }
            Action::Place(berth) if berth.shape() == shape => Some(berth),
            Action::Place(berth) if berth.heads().is_empty() => {
                match with_heads(berth, shape)[..] {
                    [] => return Err(wrong_ship()),
                    [only] => Some(only),
                    _ => return Err("list its cells with * after each head, as in A1*+B1".into()),
                }
            }
            _ => return Err(wrong_ship()),
        };
        let berth = berth.ok_or("the ship would be off the board")?;
        self.settings.check_berth(&self.placed, berth)?;
        self.placed.push(berth);
        Ok(())
    }

    fn place_at_random(&mut self) -> Result<()> {
        let make = |placer| Dealer::new(&self.settings.rules, &placer, Simd::widest());
        let dealer = match self.dealer.take() {
            Some(dealer) => dealer,
            None => make(Placer::Uniform).or_else(|_| make(Placer::Sequential))?,
        };
        let dealer = self.dealer.insert(dealer);
        self.dealt += 1;
        self.placed = dealer.layout(self.seed, self.dealt);
        Ok(())
    }

    /// Gives up the fleet, and is ready for the next person.
    pub fn take_layout(&mut self) -> Vec<Berth> {
        self.orientation = Orientation::default();
        std::mem::take(&mut self.placed)
    }
}

/// The berths of `shape` that lie on the same cells as `berth`.
fn with_heads(berth: Berth, shape: Shape) -> Vec<Berth> {
    let (cells, corner) = (berth.cells(), berth.far_corner());
    let board = Board::new(corner.column() + 1, corner.row() + 1).expect("a cell is on some board");
    shape.berths(board).filter(|other| other.cells() == cells).collect()
}
