//! Whoever is on the other side.

use super::planner::Planner;
use crate::game::two_player::TwoPlayerGame;
use crate::play::matches::{COMPUTER_SIDE, Match};
use crate::play::network::remote::Remote;
use crate::play::network::wire::Link;
use std::sync::mpsc::TryRecvError;

pub(super) enum Opponent {
    Computer(Planner),
    Person,
    Remote(Remote, Link),
}

/// What has come from the other side.
pub(super) enum Incoming {
    Nothing,
    /// A message, with the seat whose turn it has settled, if any.
    Settled(Option<usize>),
    /// They have ended the game. The words follow their name: "has left".
    EarlyEnd(String),
}

impl Opponent {
    /// Takes one thing that they have done into `game`.
    pub fn step(&mut self, game: &mut Match, is_their_turn: bool) -> Incoming {
        match self {
            Opponent::Person => Incoming::Nothing,
            Opponent::Computer(planner) => {
                planner.poll(game);
                if is_their_turn { fire_as_planned(planner, game) } else { Incoming::Nothing }
            }
            Opponent::Remote(remote, link) => hear_next(remote, link, &mut game.state),
        }
    }
}

fn fire_as_planned(planner: &mut Planner, game: &mut Match) -> Incoming {
    if game.planned_turn().is_some() {
        return match game.fire_by_strategy() {
            Ok(()) => Incoming::Settled(Some(COMPUTER_SIDE)),
            Err(error) => Incoming::EarlyEnd(format!("forfeited: {error}")),
        };
    }
    planner.request_turn(game);
    match &planner.fault {
        Some(fault) => Incoming::EarlyEnd(format!("forfeited: {}", fault.cause())),
        None => Incoming::Nothing,
    }
}

fn hear_next(remote: &mut Remote, link: &Link, game: &mut TwoPlayerGame) -> Incoming {
    match link.receive() {
        Ok(message) => {
            remote.hear(game, message).map_or_else(Incoming::EarlyEnd, Incoming::Settled)
        }
        Err(TryRecvError::Empty) => Incoming::Nothing,
        Err(TryRecvError::Disconnected) => Incoming::EarlyEnd(Remote::desertion(game).into()),
    }
}
