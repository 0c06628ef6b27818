//! The state of a two-player game. One fleet may be on another machine.

use super::answer::Answer;
use super::referee::{Foul, Referee};
use super::settings::Settings;
use super::turns::{Ending, TurnOrder};
use super::view::View;
use crate::base::text::counted;
use crate::rules::cell::Cell;
use crate::rules::{Berth, Fleet, Rules};

/// What a person is told of a shot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Announcement {
    pub answer: Answer,
    /// The first ship of the name that is told, for namesakes must not be told apart.
    pub ship: Option<usize>,
}

impl Announcement {
    /// Has the referee answer a shot.
    pub fn of_shot(referee: &mut Referee, cell: Cell) -> Result<Announcement, Foul> {
        let shot = referee.fire(cell)?;
        let fleet = referee.view().rules().fleet();
        let namesake =
            |ship| (0..fleet.len()).find(|&other| fleet.title(other) == fleet.title(ship));
        Ok(Announcement { answer: shot.answer, ship: shot.named_ship().and_then(namesake) })
    }

    pub fn title(self, fleet: &Fleet) -> Option<String> {
        self.ship.map(|ship| fleet.title(ship))
    }
}

pub(crate) struct PlayerState {
    pub name: String,
    /// Its own fleet under fire, once that is placed and known here.
    pub fleet: Option<Referee>,
    /// What it knows of the other fleet.
    pub view: View,
    /// One for each of its shots.
    pub announcements: Vec<Announcement>,
}

impl PlayerState {
    fn new(name: String, rules: &Rules) -> PlayerState {
        PlayerState { name, fleet: None, view: View::new(rules), announcements: Vec::new() }
    }

    pub fn shots_fired(&self) -> usize {
        self.announcements.len()
    }

    /// Its shots and their accuracy, in words.
    pub fn accuracy(&self) -> String {
        let shots = self.shots_fired();
        let percent = 100.0 * self.view.hits().len() as f64 / shots.max(1) as f64;
        format!("{}: {}, accuracy {percent:.0}%.", self.name, counted(shots, "shot"))
    }
}

pub(crate) struct TwoPlayerGame {
    pub settings: Settings,
    /// The first moves first.
    pub sides: [PlayerState; 2],
    order: TurnOrder,
    /// How it ended, if not by the rules of play.
    pub early_end: Option<String>,
}

impl TwoPlayerGame {
    pub fn new(settings: &Settings, names: [String; 2]) -> TwoPlayerGame {
        TwoPlayerGame {
            settings: settings.clone(),
            sides: names.map(|name| PlayerState::new(name, &settings.rules)),
            order: TurnOrder::new(settings.rules.turns(), 0),
            early_end: None,
        }
    }

    pub fn set_fleet(&mut self, seat: usize, layout: &[Berth]) {
        self.sides[seat].fleet = Some(Referee::new(&self.settings.rules, layout));
    }

    /// The side to shoot, until the game is over.
    pub fn shooter(&self) -> Option<usize> {
        if self.early_end.is_some() { None } else { self.order.shooter() }
    }

    /// Fires at a fleet that is known here.
    pub fn fire(&mut self, seat: usize, cell: Cell) -> Result<Announcement, Foul> {
        let target = self.sides[1 - seat].fleet.as_mut().expect("the fleet is placed");
        let announcement = Announcement::of_shot(target, cell)?;
        self.record(seat, cell, announcement);
        Ok(announcement)
    }

    pub fn record(&mut self, seat: usize, cell: Cell, announcement: Announcement) {
        let side = &mut self.sides[seat];
        side.view.record(cell, announcement.answer);
        side.announcements.push(announcement);
        self.order.record(announcement.answer.is_hit(), side.view.is_won());
    }

    /// A side's last shot in words.
    pub fn last_shot(&self, seat: usize) -> Option<String> {
        let side = &self.sides[seat];
        let letters = self.settings.letters;
        let &(cell, answer) = side.view.history().last()?;
        let ship = side.announcements.last()?.title(self.settings.rules.fleet());
        let sentence = answer.sentence(ship.as_deref());
        let mut text = format!("{} fired at {}. {sentence}", side.name, letters.swap(cell));
        if let Some(wreck) = answer.wreck() {
            text += &format!(" It lay at {}.", letters.swap_berth(wreck));
        }
        Some(text)
    }

    /// The result in words, once there is one.
    pub fn verdict(&self) -> Option<String> {
        if let Some(cause) = &self.early_end {
            return Some(cause.clone());
        }
        Some(match self.order.ending()? {
            Ending::Winner(seat) => format!("{} won!", self.sides[seat].name),
            Ending::Draw => "The game is a draw: both fleets went down in one round.".into(),
        })
    }
}
