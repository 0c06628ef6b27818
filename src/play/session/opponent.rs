//! Whoever is on the other side.

use super::COMPUTER_SEAT;
use super::computer::Computer;
use crate::game::two_player::TwoPlayerGame;
use crate::play::network::remote::Remote;
use crate::play::network::wire::Link;
use std::sync::mpsc::TryRecvError;

pub(super) enum Opponent {
    Computer(Computer),
    Person,
    Remote(Remote, Link),
}

/// What has come from the other side.
pub(super) enum Incoming {
    Nothing,
    /// A message that settles no shot.
    Message,
    /// A turn of this seat has its answers.
    AnsweredShot {
        seat: usize,
    },
    /// They have ended the game. The words follow their name: "has left".
    EarlyEnd(String),
}

impl Opponent {
    /// Takes one thing that they have done into `game`.
    pub fn step(&mut self, game: &mut TwoPlayerGame, is_their_turn: bool) -> Incoming {
        match self {
            Opponent::Person => Incoming::Nothing,
            Opponent::Computer(computer) => {
                computer.poll();
                if is_their_turn { fire_as_planned(computer, game) } else { Incoming::Nothing }
            }
            Opponent::Remote(remote, link) => hear_next(remote, link, game),
        }
    }
}

fn fire_as_planned(computer: &mut Computer, game: &mut TwoPlayerGame) -> Incoming {
    let turn = game.sides[COMPUTER_SEAT].volleys.len();
    if let Some(cells) = computer.turn(turn, game.volley_size(COMPUTER_SEAT)) {
        return match game.fire(COMPUTER_SEAT, cells) {
            Ok(_) => Incoming::AnsweredShot { seat: COMPUTER_SEAT },
            Err((cell, foul)) => Incoming::EarlyEnd(foul.cause(cell)),
        };
    }
    match &computer.fault {
        Some(fault) => Incoming::EarlyEnd(format!("forfeited: {}", fault.cause())),
        None => Incoming::Nothing,
    }
}

fn hear_next(remote: &mut Remote, link: &Link, game: &mut TwoPlayerGame) -> Incoming {
    match link.receive() {
        Ok(message) => match remote.hear(game, message) {
            Ok(Some(seat)) => Incoming::AnsweredShot { seat },
            Ok(None) => Incoming::Message,
            Err(offence) => Incoming::EarlyEnd(offence),
        },
        Err(TryRecvError::Empty) => Incoming::Nothing,
        Err(TryRecvError::Disconnected) => {
            let cause = match game.shooter() {
                None => "left without showing their fleet, so their answers are unchecked",
                Some(_) => "has left, or the connection was lost",
            };
            Incoming::EarlyEnd(cause.into())
        }
    }
}
