//! The state of a two-player game. One fleet may be on another machine.

use super::answer::Answer;
use super::referee::{Foul, Referee};
use super::settings::Settings;
use super::turns::{Ending, TurnOrder};
use super::view::View;
use crate::base::text::counted;
use crate::rules::cell::Cell;
use crate::rules::{Berth, Fleet};

/// What a person is told of a shot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Told {
    pub answer: Answer,
    /// The first ship of the name that is told, for namesakes must not be told apart.
    pub ship: Option<usize>,
}

impl Told {
    /// Has the referee answer a shot.
    pub fn by(referee: &mut Referee, cell: Cell) -> Result<Told, Foul> {
        let (shot, fleet) = (referee.fire(cell)?, referee.view().rules().fleet());
        let namesake =
            |ship| (0..fleet.len()).find(|&other| fleet.title(other) == fleet.title(ship));
        Ok(Told { answer: shot.answer, ship: shot.named_ship().and_then(namesake) })
    }

    pub fn title(self, fleet: &Fleet) -> Option<String> {
        self.ship.map(|ship| fleet.title(ship))
    }
}

pub(crate) struct Side {
    pub name: String,
    /// Its own fleet under fire, once that is placed and known here.
    pub fleet: Option<Referee>,
    /// What it knows of the other fleet.
    pub view: View,
    pub told: Vec<Told>,
}

pub(crate) struct TwoPlayerGame {
    pub settings: Settings,
    /// The first moves first.
    pub sides: [Side; 2],
    order: TurnOrder,
    /// How it ended, if not by the rules of play.
    pub upset: Option<String>,
}

impl TwoPlayerGame {
    pub fn new(settings: &Settings, names: [String; 2]) -> TwoPlayerGame {
        let side =
            |name| Side { name, fleet: None, view: View::new(&settings.rules), told: Vec::new() };
        TwoPlayerGame {
            settings: settings.clone(),
            sides: names.map(side),
            order: TurnOrder::new(settings.rules.turns(), 0),
            upset: None,
        }
    }

    pub fn set_fleet(&mut self, seat: usize, layout: &[Berth]) {
        self.sides[seat].fleet = Some(Referee::new(&self.settings.rules, layout));
    }

    /// The side to shoot, until the game is over.
    pub fn shooter(&self) -> Option<usize> {
        self.order.shooter().filter(|_| self.upset.is_none())
    }

    /// Fires at a fleet that is known here, and returns what is told of it.
    pub fn fire(&mut self, seat: usize, cell: Cell) -> Result<Told, Foul> {
        let told =
            Told::by(self.sides[1 - seat].fleet.as_mut().expect("the fleet is placed"), cell)?;
        self.record(seat, cell, told);
        Ok(told)
    }

    pub fn record(&mut self, seat: usize, cell: Cell, told: Told) {
        let side = &mut self.sides[seat];
        side.view.record(cell, told.answer);
        side.told.push(told);
        self.order.record(
            told.answer.is_hit(),
            side.view.hits().len() == self.settings.rules.fleet().area(),
        );
    }

    /// A side's last shot in words.
    pub fn last_shot(&self, seat: usize) -> Option<String> {
        let (side, letters) = (&self.sides[seat], self.settings.letters);
        let (&(cell, answer), told) = side.view.history().last().zip(side.told.last())?;
        let place = answer
            .wreck()
            .map_or(String::new(), |wreck| format!(" It lay at {}.", letters.swap_berth(wreck)));
        let sentence = answer.sentence(told.title(self.settings.rules.fleet()).as_deref());
        Some(format!("{} fired at {}. {sentence}{place}", side.name, letters.swap(cell)))
    }

    /// The result in words, once there is one.
    pub fn verdict(&self) -> Option<String> {
        self.upset.clone().or(self.order.ending().map(|ending| match ending {
            Ending::Winner(seat) => format!("{} won!", self.sides[seat].name),
            Ending::Draw => "The game is a draw: both fleets went down in one round.".into(),
        }))
    }

    /// A side's shots and accuracy.
    pub fn tally(&self, seat: usize) -> String {
        let Side { name, view, .. } = &self.sides[seat];
        let (shots, hits) = (view.history().len(), view.hits().len());
        format!(
            "{name}: {}, accuracy {:.0}%.",
            counted(shots, "shot"),
            100.0 * hits as f64 / shots.max(1) as f64
        )
    }
}
