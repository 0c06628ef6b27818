//! The side of a game that is on another machine, and that is not taken at its word.

use super::wire::Message;
use crate::base::text::joined;
use crate::game::answer::Answer;
use crate::game::referee::Referee;
use crate::game::two_player::{Announcement, TwoPlayerGame};
use crate::layouts::layout::{parse_berth, parse_layout};
use crate::rules::cell::Cell;
use crate::rules::{Berth, Fleet};
use sha2::{Digest, Sha256};

const IMPOSSIBLE_ANSWER: &str = "lied: no fleet could give that answer";

pub(crate) struct Remote {
    /// The other machine's seat.
    pub seat: usize,
    salt: String,
    commitment: Option<String>,
    /// Our shot, until it is answered.
    awaited: Option<Cell>,
    /// What is still to be sent.
    pub outbox: Vec<Message>,
}

fn hex(bytes: &[u8]) -> String {
    joined(bytes.iter().map(|byte| format!("{byte:02x}")), "")
}

fn commitment(salt: &str, layout: &str) -> String {
    hex(&Sha256::digest(format!("{salt}\n{layout}")))
}

impl Remote {
    pub fn new(seat: usize) -> Remote {
        Remote {
            seat,
            salt: hex(&rand::random::<[u8; 16]>()),
            commitment: None,
            awaited: None,
            outbox: Vec::new(),
        }
    }

    pub fn commit(&mut self, layout: &[Berth]) {
        self.outbox.push(Message::Commit { hash: commitment(&self.salt, &joined(layout, " ")) });
    }

    /// Whether we may shoot, if it is our turn.
    pub fn is_ready(&self) -> bool {
        self.commitment.is_some() && self.awaited.is_none()
    }

    pub fn fire(&mut self, cell: Cell) {
        self.awaited = Some(cell);
        self.outbox.push(Message::Shot { cell: cell.to_string() });
    }

    /// Takes in a message, and gives the seat whose shot it settled, if any. An error says what
    /// the other side did wrong.
    pub fn hear(
        &mut self,
        game: &mut TwoPlayerGame,
        message: Message,
    ) -> Result<Option<usize>, String> {
        let own_seat = 1 - self.seat;
        let has_begun = self.commitment.is_some() && game.sides[own_seat].fleet.is_some();
        let shooter = match (message, self.awaited) {
            (Message::Commit { hash }, _) if self.commitment.is_none() => {
                self.commitment = Some(hash);
                return Ok(None);
            }
            (Message::Shot { cell }, _) if has_begun && game.shooter() == Some(self.seat) => {
                self.answer_shot(game, &cell)?;
                self.seat
            }
            (Message::Answer { result, ship, wreck }, Some(cell)) => {
                let fleet = game.settings.rules.fleet();
                let announcement = parse_announcement(fleet, &result, ship, wreck.as_deref());
                self.take_answer(game, cell, announcement.ok_or(IMPOSSIBLE_ANSWER)?)?;
                own_seat
            }
            (Message::Reveal { salt, layout }, _) if game.shooter().is_none() => {
                self.audit(game, &salt, &layout)?;
                return Ok(None);
            }
            _ => return Err("broke the rules by speaking out of turn".into()),
        };
        if game.shooter().is_none()
            && let Some(fleet) = &game.sides[own_seat].fleet
        {
            let layout = joined(fleet.layout(), " ");
            self.outbox.push(Message::Reveal { salt: self.salt.clone(), layout });
        }
        Ok(Some(shooter))
    }

    fn answer_shot(&mut self, game: &mut TwoPlayerGame, cell: &str) -> Result<(), String> {
        let cell = cell.parse().map_err(|_| "broke the rules by firing at no cell")?;
        let Announcement { answer, ship } = game
            .fire(self.seat, cell)
            .map_err(|foul| format!("broke the rules by firing at a cell that is {foul}"))?;
        let result = answer.effect().to_string();
        let wreck = answer.wreck().map(|wreck| wreck.to_string());
        self.outbox.push(Message::Answer { result, ship, wreck });
        Ok(())
    }

    /// Records the answer to our shot at `cell`.
    fn take_answer(
        &mut self,
        game: &mut TwoPlayerGame,
        cell: Cell,
        announcement: Announcement,
    ) -> Result<(), String> {
        let own_seat = 1 - self.seat;
        if game.sides[own_seat].view.check_answer(cell, announcement.answer).is_err() {
            return Err(IMPOSSIBLE_ANSWER.into());
        }
        self.awaited = None;
        game.record(own_seat, cell, announcement);
        let view = &game.sides[own_seat].view;
        if view.hits().len() + view.unshot().len() < game.settings.rules.fleet().area() {
            return Err("lied: the cells that are left cannot hold the fleet".into());
        }
        Ok(())
    }

    /// Holds the fleet that they show against their commitment and every answer of theirs.
    fn audit(&self, game: &mut TwoPlayerGame, salt: &str, layout: &str) -> Result<(), String> {
        // With a line break in the salt, one hash could stand for two layouts.
        if salt.contains('\n') || self.commitment != Some(commitment(salt, layout)) {
            return Err(
                "lied: the fleet that they show is not the one that they committed to".into()
            );
        }
        let layout = parse_layout(&game.settings.rules, layout)
            .map_err(|_| "lied: their fleet is not a legal one")?;
        let mut referee = Referee::new(&game.settings.rules, &layout);
        let own = &game.sides[1 - self.seat];
        let mut first_lie = None;
        // Every shot is fired, even after a lie, for the fleet is then shown with its damage.
        for (&(cell, _), &announcement) in own.view.history().iter().zip(&own.announcements) {
            if Announcement::of_shot(&mut referee, cell) != Ok(announcement) {
                first_lie.get_or_insert(game.settings.letters.swap(cell));
            }
        }
        game.sides[self.seat].fleet = Some(referee);
        match first_lie {
            Some(cell) => Err(format!("lied about the shot at {cell}")),
            None => Ok(()),
        }
    }
}

/// Reads the fields of a [`Message::Answer`].
fn parse_announcement(
    fleet: &Fleet,
    result: &str,
    ship: Option<usize>,
    wreck: Option<&str>,
) -> Option<Announcement> {
    let effect = result.parse().ok()?;
    let length = match ship {
        Some(ship) => Some(*fleet.lengths().get(ship)?),
        None => None,
    };
    let wreck = wreck.map(parse_berth).transpose().ok()?;
    Some(Announcement { answer: Answer::new(effect, length, wreck), ship })
}
