//! What the person at the keyboard may see. Screens get at a game only through this.

use super::{Phase, Session};
use crate::base::text::joined;
use crate::game::referee::ship_at;
use crate::game::settings::Settings;
use crate::rules::cell::Cell;
use crate::rules::{Berth, Reveal};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    Water,
    Miss,
    Hit,
    Sunk,
    Ship,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Waters {
    Own,
    Enemy,
}

impl Session {
    pub fn settings(&self) -> &Settings {
        &self.game.settings
    }

    fn owner(&self, waters: Waters) -> usize {
        if waters == Waters::Own { self.seat } else { 1 - self.seat }
    }

    /// Whether the boards may be shown at all.
    pub fn shows_boards(&self) -> bool {
        !matches!(self.phase(), Phase::Naming | Phase::HandOver)
    }

    pub fn title(&self, waters: Waters) -> String {
        match self.game.sides[self.owner(waters)].name.as_str() {
            "You" => "Your fleet".into(),
            name => format!("{name}'s fleet"),
        }
    }

    pub fn mark(&self, waters: Waters, cell: Cell) -> Mark {
        let (owner, phase) = (self.owner(waters), self.phase());
        let is_open = self.shows_boards() && (waters == Waters::Own || phase == Phase::Over);
        let view = &self.game.sides[1 - owner].view;
        let fleet = self.game.sides[owner].fleet.as_ref().filter(|_| is_open);
        let unlaunched: &[Berth] =
            if is_open && waters == Waters::Own { &self.draft.placed } else { &[] };
        let ship = ship_at(fleet.map_or(unlaunched, |fleet| fleet.layout()), cell);
        match (view.may_shoot(cell), fleet) {
            (true, _) => {
                if ship.is_some() {
                    Mark::Ship
                } else {
                    Mark::Water
                }
            }
            (false, Some(fleet)) => {
                ship.map_or(
                    Mark::Miss,
                    |ship| if fleet.is_sunk(ship) { Mark::Sunk } else { Mark::Hit },
                )
            }
            (false, None) if !view.hits().contains(cell) => Mark::Miss,
            (false, None) => {
                if view.blocked().contains(cell) {
                    Mark::Sunk
                } else {
                    Mark::Hit
                }
            }
        }
    }

    /// The cell that was shot last.
    pub fn last_shot(&self, waters: Waters) -> Option<Cell> {
        self.game.sides[1 - self.owner(waters)].view.history().last().map(|&(cell, _)| cell)
    }

    /// The ships afloat, as far as they are known.
    pub fn afloat(&self, waters: Waters) -> String {
        let (owner, rules) = (self.owner(waters), &self.game.settings.rules);
        let (fleet, shooter) = (rules.fleet(), &self.game.sides[1 - owner]);
        let known = self.game.sides[owner]
            .fleet
            .as_ref()
            .filter(|_| waters == Waters::Own || self.phase() == Phase::Over);
        let mut afloat: Vec<usize> = (0..fleet.len())
            .filter(|&ship| !known.is_some_and(|known| known.is_sunk(ship)))
            .collect();
        let sinkings = shooter.told.iter().filter(|told| told.answer.is_sunk() && known.is_none());
        match rules.reveal() {
            Reveal::Hits if known.is_none() => {
                return format!("Hit: {} of {} cells", shooter.view.hits().len(), fleet.area());
            }
            Reveal::Sinks if known.is_none() => {
                return format!(
                    "Afloat: {} of {}",
                    fleet.len().saturating_sub(sinkings.count()),
                    fleet.len()
                );
            }
            _ => {}
        }
        for title in sinkings.map(|told| told.title(fleet)) {
            afloat
                .iter()
                .position(|&ship| Some(fleet.title(ship)) == title)
                .map(|index| afloat.remove(index));
        }
        let lengths = joined(afloat.iter().map(|&ship| fleet.lengths()[ship]), " ");
        format!(
            "Afloat: {} of {}{}",
            afloat.len(),
            fleet.len(),
            if afloat.is_empty() { lengths } else { format!(" ({lengths})") }
        )
    }

    /// Where the next ship would lie from `cell`, and whether it may.
    pub fn preview(&self, cell: Cell) -> Option<(Berth, bool)> {
        let berth = self
            .draft
            .next_berth(cell, self.draft.points_down)
            .filter(|_| self.phase() == Phase::Placing)?;
        Some((berth, self.game.settings.check_berth(&self.draft.placed, berth).is_ok()))
    }

    pub fn is_fleet_placed(&self) -> bool {
        self.draft.is_full()
    }

    /// The last lines of a game that is over, and whether they are complete.
    pub fn epilogue(&self) -> (Vec<String>, bool) {
        let tallies = format!("{} {}", self.game.tally(self.seat), self.game.tally(1 - self.seat));
        let (shots, other) = (self.benchmark(), &self.game.sides[1 - self.seat].name);
        let needed = shots.map(|shots| {
            format!("Shots needed for {other}'s fleet: {}", shots.map_or("...", String::as_str))
        });
        ([tallies].into_iter().chain(needed).collect(), shots != Some(None))
    }

    /// Whose turn it is, and what for.
    pub fn status(&self) -> String {
        let [own, other] = [self.seat, 1 - self.seat].map(|seat| &self.game.sides[seat].name);
        let (fleet, ship) = (self.game.settings.rules.fleet(), self.draft.placed.len());
        let you = if own == "You" { String::new() } else { format!("{own}: ") };
        match self.phase() {
            Phase::Naming => format!("{own}, what is your name?"),
            Phase::HandOver => format!("Pass the keyboard to {own}, then press Enter."),
            Phase::Placing if self.is_fleet_placed() => {
                format!("{you}Every ship is placed. Press Enter to start.")
            }
            Phase::Placing => {
                let way = if self.draft.points_down { "down" } else { "across" };
                format!(
                    "{you}Place the {} (length {}, {way}), or all at random.",
                    fleet.title(ship),
                    fleet.lengths()[ship]
                )
            }
            Phase::Aiming => format!("{you}Your turn to fire."),
            Phase::Waiting => format!("Waiting for {other}..."),
            Phase::Over => self.game.verdict().unwrap_or_default() + &self.disclosure(),
        }
    }
}
