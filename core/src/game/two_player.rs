//! The state of a two-player game. One fleet may be on another machine.

use super::answer::Answer;
use super::referee::{Foul, Referee};
use super::settings::Settings;
use super::turns::{Ending, TurnOrder};
use super::view::View;
use crate::base::text::{counted, joined};
use crate::rules::cell::Cell;
use crate::rules::{Berth, Fleet, Rules};

/// What a person is told of a shot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Announcement {
    pub answer: Answer,
    /// The first ship of the name that is told, for only `labels` tells namesakes apart.
    pub ship: Option<usize>,
}

impl Announcement {
    /// Has the referee answer a shot.
    pub fn of_shot(referee: &mut Referee, cell: Cell) -> Result<Announcement, Foul> {
        let shot = referee.fire(cell)?;
        let fleet = referee.view().rules().fleet();
        let namesake =
            |ship| (0..fleet.len()).find(|&other| fleet.title(other) == fleet.title(ship));
        let is_labelled = shot.answer.ship().is_some();
        let ship = if is_labelled { shot.ship } else { shot.named_ship().and_then(namesake) };
        Ok(Announcement { answer: shot.answer, ship })
    }

    pub fn title(self, fleet: &Fleet) -> Option<String> {
        self.ship.map(|ship| self.answer.title_of(ship, fleet))
    }
}

pub struct PlayerState {
    pub name: String,
    /// Its own fleet under fire, once that is placed and known here.
    pub fleet: Option<Referee>,
    /// What it knows of the other fleet.
    pub view: View,
    /// One for each of its shots.
    pub announcements: Vec<Announcement>,
    /// The number of shots in each of its turns.
    pub volleys: Vec<usize>,
}

impl PlayerState {
    fn new(name: String, rules: &Rules) -> PlayerState {
        PlayerState {
            name,
            fleet: None,
            view: View::new(rules),
            announcements: Vec::new(),
            volleys: Vec::new(),
        }
    }

    pub fn shots_fired(&self) -> usize {
        self.announcements.len()
    }

    /// The cells of all its shots.
    pub fn cells(&self) -> Vec<Cell> {
        self.view.history().iter().map(|&(cell, _)| cell).collect()
    }

    /// The shots of its last turn.
    pub fn last_volley(&self) -> &[(Cell, Answer)] {
        &self.view.history()[self.shots_fired() - self.volleys.last().unwrap_or(&0)..]
    }

    /// Its shots and their accuracy, in words.
    pub fn accuracy(&self) -> String {
        let shots = self.shots_fired();
        let percent = 100.0 * self.view.hits().len() as f64 / shots.max(1) as f64;
        format!("{}: {}, accuracy {percent:.0}%.", self.name, counted(shots, "shot"))
    }
}

pub struct TwoPlayerGame {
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
            order: TurnOrder::new([&settings.rules; 2], 0),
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

    /// The shots in a side's next turn. Where its fleet is on another machine, and sinkings are not
    /// told, there may be fewer.
    pub fn volley_size(&self, seat: usize) -> usize {
        self.order.volley_size(seat).min(self.sides[seat].view.unshot().len())
    }

    /// Fires a turn's shots at a fleet that is known here. A foul changes nothing.
    pub fn fire(&mut self, seat: usize, cells: &[Cell]) -> Result<Vec<Announcement>, (Cell, Foul)> {
        let mut target = self.sides[1 - seat].fleet.clone().expect("the fleet is placed");
        let mut announcements = Vec::new();
        for &cell in cells {
            announcements
                .push(Announcement::of_shot(&mut target, cell).map_err(|foul| (cell, foul))?);
        }
        let has_won = target.is_won();
        self.sides[1 - seat].fleet = Some(target);
        self.record(seat, cells, &announcements, has_won);
        Ok(announcements)
    }

    /// Takes in a turn's shots, and what was said of each. Where the rules
    /// [hide the end](Rules::hides_the_end), only `has_won` shows that they sank the last ship.
    pub fn record(
        &mut self,
        seat: usize,
        cells: &[Cell],
        announcements: &[Announcement],
        has_won: bool,
    ) {
        let side = &mut self.sides[seat];
        for (&cell, announcement) in cells.iter().zip(announcements) {
            side.view.record(cell, announcement.answer);
        }
        side.view.set_won(has_won);
        side.announcements.extend(announcements);
        side.volleys.push(cells.len());
        let has_hit = announcements.iter().any(|announcement| announcement.answer.is_hit());
        self.order.record(has_hit, self.ships_afloat(1 - seat));
    }

    /// Of a fleet on another machine, those that are not known to have sunk.
    fn ships_afloat(&self, seat: usize) -> usize {
        let attacker = &self.sides[1 - seat];
        match &self.sides[seat].fleet {
            Some(fleet) => fleet.ships_afloat(),
            None if attacker.view.is_won() => 0,
            None => {
                let sunk = attacker.announcements.iter().filter(|heard| heard.answer.is_sunk());
                self.settings.rules.fleet().len().saturating_sub(sunk.count()).max(1)
            }
        }
    }

    /// Plays each side's `shots` in the turns that the rules give, in a game that has not begun.
    /// Both fleets must be placed.
    pub fn replay(&mut self, shots: [&[Cell]; 2]) -> Result<(), String> {
        while let Some(seat) = self.shooter() {
            let rest = &shots[seat][self.sides[seat].shots_fired()..];
            let Some(cells) = rest.get(..self.volley_size(seat)) else { break };
            self.fire(seat, cells).map_err(|(cell, foul)| format!("{cell} is {foul}"))?;
        }
        if (0..2).any(|seat| self.sides[seat].shots_fired() < shots[seat].len()) {
            return Err("the shots do not follow the turns: one side has too many".into());
        }
        Ok(())
    }

    /// Whether each turn had the shots that the rules give it. Both fleets must be known.
    pub fn has_true_volleys(&self) -> bool {
        let mut again = TwoPlayerGame::new(&self.settings, Default::default());
        for (seat, side) in self.sides.iter().enumerate() {
            again.set_fleet(seat, side.fleet.as_ref().expect("the fleet is known").layout());
        }
        let is_replayed = again.replay([&self.sides[0].cells(), &self.sides[1].cells()]).is_ok();
        is_replayed && (0..2).all(|seat| again.sides[seat].volleys == self.sides[seat].volleys)
    }

    /// A side's last turn in words. Of a volley, only the hits get a sentence.
    pub fn last_turn(&self, seat: usize) -> String {
        let side = &self.sides[seat];
        let letters = self.settings.letters;
        let shots = side.last_volley();
        let announcements = &side.announcements[side.shots_fired() - shots.len()..];
        let cells = joined(shots.iter().map(|&(cell, _)| letters.swap(cell)), " ");
        let mut text = format!("{} fired at {cells}.", side.name);
        if let [only] = announcements {
            return format!("{text} {}", self.in_words(*only));
        }
        if !shots.iter().any(|(_, answer)| answer.is_hit()) {
            text += " All missed.";
        }
        for (&(cell, answer), &announcement) in shots.iter().zip(announcements) {
            if answer.is_hit() {
                text += &format!(" {}: {}", letters.swap(cell), self.in_words(announcement));
            }
        }
        text
    }

    fn in_words(&self, announcement: Announcement) -> String {
        let ship = announcement.title(self.settings.rules.fleet());
        let mut text = announcement.answer.sentence(ship.as_deref());
        if let Some(wreck) = announcement.answer.wreck() {
            text += &format!(" It lay at {}.", self.settings.letters.swap_berth(wreck));
        }
        text
    }

    /// The side that has won by the rules of play.
    pub fn winner(&self) -> Option<usize> {
        match self.order.ending()? {
            Ending::Winner(seat) => Some(seat),
            Ending::Draw => None,
        }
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
