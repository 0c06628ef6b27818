//! A fleet while a person places it.

use super::command::Command;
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
        FleetDraft {
            placed: Vec::new(),
            points_down: false,
            settings: settings.clone(),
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
        let reach = *self.settings.rules.fleet().lengths().get(self.placed.len())? as isize - 1;
        Berth::between(cell, if down { cell.offset(0, reach) } else { cell.offset(reach, 0) }?)
    }

    /// An error says why nothing has changed.
    pub fn obey(&mut self, command: Command) -> Result<(), String> {
        let (fleet, ship) = (self.settings.rules.fleet(), self.placed.len());
        let berth = match command {
            Command::Rotate => {
                self.points_down ^= true;
                return Ok(());
            }
            Command::Undo => {
                return self.placed.pop().map(drop).ok_or("there is no ship to take back".into());
            }
            Command::Random => return self.place_at_random().map_err(|error| error.to_string()),
            _ if self.is_full() => {
                return Err("every ship is placed: press Enter to start, or undo".into());
            }
            Command::At(cell) => self.next_berth(cell, self.points_down),
            Command::From(cell, down) => self.next_berth(cell, down),
            Command::Between(berth) if berth.length() == fleet.lengths()[ship] => Some(berth),
            _ => {
                return Err(format!(
                    "place the {} first; it has length {}",
                    fleet.title(ship),
                    fleet.lengths()[ship]
                ));
            }
        };
        let berth = berth.ok_or("the ship would be off the board")?;
        self.settings.check_berth(&self.placed, berth).map(|()| self.placed.push(berth))
    }

    fn place_at_random(&mut self) -> Result<()> {
        let make = |placer| Dealer::new(&self.settings.rules, &placer, Simd::widest());
        let dealer = self
            .dealer
            .take()
            .map_or_else(|| make(Placer::Uniform).or_else(|_| make(Placer::Sequential)), Ok)?;
        self.dealt += 1;
        self.placed = self.dealer.insert(dealer).layout(self.seed, self.dealt);
        Ok(())
    }

    /// Gives up the fleet, and is ready for the next person.
    pub fn launch(&mut self) -> Vec<Berth> {
        self.points_down = false;
        std::mem::take(&mut self.placed)
    }
}
