//! A fleet while a person places it.

use super::action::Action;
use crate::base::error::Result;
use crate::base::simd::Simd;
use crate::game::settings::Settings;
use crate::layouts::{Dealer, Placer};
use crate::rules::Berth;
use crate::rules::cell::Cell;

pub(super) struct FleetDraft {
    pub placed: Vec<Berth>,
    /// The way that the next ship points.
    pub points_down: bool,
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
            points_down: false,
            settings,
            seed,
            dealer: None,
            dealt: 1,
        }
    }

    pub fn is_full(&self) -> bool {
        self.placed.len() == self.settings.rules.fleet().len()
    }

    /// Where the next ship would lie from `cell`, unless that is beyond any board.
    pub fn next_berth(&self, cell: Cell, down: bool) -> Option<Berth> {
        let length = *self.settings.rules.fleet().lengths().get(self.placed.len())?;
        let reach = length as isize - 1;
        let last = if down { cell.offset(0, reach)? } else { cell.offset(reach, 0)? };
        Berth::between(cell, last)
    }

    /// An error says why nothing has changed.
    pub fn obey(&mut self, action: Action) -> Result<(), String> {
        match action {
            Action::Rotate => self.points_down = !self.points_down,
            Action::Undo => {
                self.placed.pop().ok_or("there is no ship to take back")?;
            }
            Action::Random => self.place_at_random().map_err(|error| error.to_string())?,
            _ => self.place_next(action)?,
        }
        Ok(())
    }

    fn place_next(&mut self, action: Action) -> Result<(), String> {
        if self.is_full() {
            return Err("every ship is placed: press Enter to start, or undo".into());
        }
        let fleet = self.settings.rules.fleet();
        let ship = self.placed.len();
        let berth = match action {
            Action::At(cell) => self.next_berth(cell, self.points_down),
            Action::From { cell, down } => self.next_berth(cell, down),
            Action::Between(berth) if berth.length() == fleet.lengths()[ship] => Some(berth),
            _ => {
                return Err(format!(
                    "place the {} first; it has length {}",
                    fleet.title(ship),
                    fleet.lengths()[ship]
                ));
            }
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
        self.points_down = false;
        std::mem::take(&mut self.placed)
    }
}
