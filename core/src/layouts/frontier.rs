//! Building layouts cell by cell in reading order.
//!
//! At the first undecided cell a ship either starts or does not. All that the cells so far mean for
//! the rest is which cells they have used up, so many beginnings share one future. That *frontier* is
//! a `skyline` for straight ships, and a `window` for any others.

use super::skyline::Skyline;
use super::window::Window;
use crate::rules::cell::{Cell, MAX_SIDE};
use crate::rules::grid::Grid;
use crate::rules::{Berth, Rules};

/// Only the [`Scan`] that made it can read it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Frontier([u8; MAX_SIDE]);

enum Profile {
    Skyline(Skyline),
    Window(Window),
}

/// The moves between frontiers. A wide board is turned, to keep the frontier short.
pub(crate) struct Scan {
    profile: Profile,
    turned: bool,
    /// The cells of a ship of each kind.
    sizes: Vec<usize>,
}

impl Scan {
    /// A scan for ships that lie within `usable`. `None` for tall shapes on a wide board.
    pub fn new(rules: &Rules, usable: &Grid) -> Option<Scan> {
        let turned = rules.board().width() > rules.board().height();
        let (rules, usable) = match turned {
            true => (rules.transposed(), usable.iter().map(Cell::transposed).collect()),
            false => (rules.clone(), *usable),
        };
        let profile = match rules.fleet().is_straight() {
            true => {
                Profile::Skyline(Skyline { board: rules.board(), usable, touch: rules.touch() })
            }
            false => Profile::Window(Window::new(&rules, &usable, turned)?),
        };
        let sizes = rules.fleet().kinds().iter().map(|(shape, _)| shape.size()).collect();
        Some(Scan { profile, turned, sizes })
    }

    pub fn start(&self) -> Frontier {
        Frontier(match &self.profile {
            Profile::Skyline(skyline) => skyline.start(),
            Profile::Window(window) => window.start(),
        })
    }

    /// The first undecided cell, on the board as it is scanned.
    #[inline]
    pub fn next_cell(&self, frontier: &Frontier) -> Option<Cell> {
        match &self.profile {
            Profile::Skyline(skyline) => skyline.next_cell(&frontier.0),
            Profile::Window(window) => window.next_cell(&frontier.0),
        }
    }

    /// The frontier after leaving that `cell` empty.
    #[inline]
    pub fn skip(&self, frontier: Frontier, cell: Cell) -> Frontier {
        Frontier(match &self.profile {
            Profile::Skyline(skyline) => skyline.skip(frontier.0, cell),
            Profile::Window(window) => window.skip(frontier.0),
        })
    }

    /// Hands `visit` each way to start a ship of this `kind` at that `cell`: the berth on the real
    /// board, and the frontier after it. It stops at the first `None`.
    #[inline]
    pub fn each_start(
        &self,
        frontier: Frontier,
        cell: Cell,
        kind: usize,
        mut visit: impl FnMut(Berth, Frontier) -> Option<()>,
    ) -> Option<()> {
        match &self.profile {
            Profile::Skyline(skyline) => (skyline.starts(frontier.0, cell, self.sizes[kind]))
                .try_for_each(|(berth, next)| {
                    visit(berth.mapped(|cell| self.real(cell)), Frontier(next))
                }),
            Profile::Window(window) => (window.starts(frontier.0, kind))
                .try_for_each(|(berth, next)| visit(berth, Frontier(next))),
        }
    }

    /// Takes a cell from the board as it is scanned to the real one, or back.
    #[inline]
    pub fn real(&self, cell: Cell) -> Cell {
        if self.turned { cell.transposed() } else { cell }
    }

    /// Whether a ship may still come to lie on a usable cell of the real board.
    pub fn is_undecided(&self, frontier: &Frontier, cell: Cell) -> bool {
        match &self.profile {
            Profile::Skyline(skyline) => skyline.is_undecided(&frontier.0, self.real(cell)),
            Profile::Window(window) => window.is_undecided(&frontier.0, self.real(cell)),
        }
    }

    /// How much of [`Scan::room`] a ship of this `kind` uses up.
    pub fn footprint(&self, kind: usize) -> usize {
        match &self.profile {
            Profile::Skyline(skyline) => skyline.footprint(self.sizes[kind]),
            Profile::Window(_) => self.sizes[kind],
        }
    }

    /// An upper bound on the footprints of the ships that still fit.
    #[inline]
    pub fn room(&self, frontier: &Frontier) -> usize {
        match &self.profile {
            Profile::Skyline(skyline) => skyline.room(&frontier.0),
            Profile::Window(window) => window.room(&frontier.0),
        }
    }
}
