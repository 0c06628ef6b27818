//! The side of a game that is on another machine, and that is not taken at its word.

use super::wire::Message;
use crate::base::text::joined;
use crate::game::answer::Answer;
use crate::game::referee::Referee;
use crate::game::two_player::{Told, TwoPlayerGame};
use crate::layouts::layout::{parse_berth, parse_layout};
use crate::rules::cell::Cell;
use crate::rules::{Berth, Reveal};
use sha2::{Digest, Sha256};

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
        let (seat, own) = (self.seat, 1 - self.seat);
        let has_begun = self.commitment.is_some() && game.sides[own].fleet.is_some();
        let shooter = match (message, self.awaited) {
            (Message::Commit { hash }, _) if self.commitment.is_none() => {
                self.commitment = Some(hash);
                return Ok(None);
            }
            (Message::Shot { cell }, _) if has_begun && game.shooter() == Some(seat) => {
                let cell = cell.parse().map_err(|_| "broke the rules by firing at no cell")?;
                let Told { answer, ship } = game.fire(seat, cell).map_err(|foul| {
                    format!("broke the rules by firing at a cell that is {foul}")
                })?;
                let wreck = answer.wreck().map(|wreck| wreck.to_string());
                self.outbox.push(Message::Answer {
                    result: answer.effect().to_string(),
                    ship,
                    wreck,
                });
                seat
            }
            (Message::Answer { result, ship, wreck }, Some(cell)) => {
                let told = told(game, own, cell, &result, ship, wreck)
                    .ok_or("lied: no fleet could give that answer")?;
                self.awaited = None;
                game.record(own, cell, told);
                let view = &game.sides[own].view;
                if view.hits().len() + view.unshot().len() < game.settings.rules.fleet().area() {
                    return Err("lied: the cells that are left cannot hold the fleet".into());
                }
                own
            }
            (Message::Reveal { salt, layout }, _) if game.shooter().is_none() => {
                return self.audit(game, &salt, &layout).map(|()| None);
            }
            _ => return Err("broke the rules by speaking out of turn".into()),
        };
        if let Some(fleet) = game.sides[own].fleet.as_ref().filter(|_| game.shooter().is_none()) {
            self.outbox.push(Message::Reveal {
                salt: self.salt.clone(),
                layout: joined(fleet.layout(), " "),
            });
        }
        Ok(Some(shooter))
    }

    fn audit(&self, game: &mut TwoPlayerGame, salt: &str, layout: &str) -> Result<(), String> {
        // With a line break in the salt, one hash could stand for two layouts.
        if salt.contains('\n') || self.commitment != Some(commitment(salt, layout)) {
            return Err(
                "lied: the fleet that they show is not the one that they committed to".into()
            );
        }
        let layout = parse_layout(&game.settings.rules, layout)
            .map_err(|_| "lied: their fleet is not a legal one")?;
        let (mut referee, own) =
            (Referee::new(&game.settings.rules, &layout), &game.sides[1 - self.seat]);
        let mut lie = None;
        for (&(cell, _), &told) in own.view.history().iter().zip(&own.told) {
            if Told::by(&mut referee, cell) != Ok(told) {
                lie.get_or_insert(game.settings.letters.swap(cell));
            }
        }
        game.sides[self.seat].fleet = Some(referee);
        lie.map_or(Ok(()), |cell| Err(format!("lied about the shot at {cell}")))
    }
}

/// The answer to a shot of `seat` at `cell`, if it has the form that the rules give it.
fn told(
    game: &TwoPlayerGame,
    seat: usize,
    cell: Cell,
    result: &str,
    ship: Option<usize>,
    wreck: Option<String>,
) -> Option<Told> {
    let (rules, mut hits) = (&game.settings.rules, game.sides[seat].view.hits());
    let length =
        ship.map_or(Some(None), |ship| rules.fleet().lengths().get(ship).copied().map(Some))?;
    let answer = Answer::new(
        result.parse().ok()?,
        length,
        wreck.as_deref().map(parse_berth).transpose().ok()?,
    );
    let form = match answer.is_hit() {
        true => Answer::to_hit(Berth::single(cell), answer.is_sunk(), rules.reveal()),
        false => Answer::MISS,
    };
    hits.insert(cell);
    let lies_on_hits = |wreck: Berth| {
        wreck.contains(cell) && wreck.is_within(&hits) && Some(wreck.length()) == length
    };
    let is_sound = form.length().is_some() == length.is_some()
        && form.wreck().is_some() == answer.wreck().is_some_and(lies_on_hits)
        && form.wreck().is_some() == wreck.is_some()
        && !(answer.is_sunk() && rules.reveal() == Reveal::Hits);
    is_sound.then_some(Told { answer, ship })
}
