//! Whoever is on the other side.

use super::computer::Computer;
use crate::game::two_player::TwoPlayerGame;
use crate::io::network::remote::Remote;
use crate::io::network::wire::Link;
use std::sync::mpsc::TryRecvError;

pub(super) enum Rival {
    Computer(Computer),
    Person,
    Remote(Remote, Link),
}

impl Rival {
    /// If something happened: the seat that fired, if any did. An error is how the other side
    /// ended the game.
    pub fn step(
        &mut self,
        game: &mut TwoPlayerGame,
        is_their_turn: bool,
    ) -> Result<Option<Option<usize>>, String> {
        match self {
            Rival::Person => Ok(None),
            Rival::Computer(computer) => {
                computer.poll();
                match (computer.plan.get(game.sides[1].told.len()), &computer.fault) {
                    _ if !is_their_turn => Ok(None),
                    (Some(&cell), _) => {
                        game.fire(1, cell).map(|_| Some(Some(1))).map_err(|foul| foul.cause(cell))
                    }
                    (None, None) => Ok(None),
                    (None, Some(fault)) => Err(format!("forfeited: {}", fault.cause())),
                }
            }
            Rival::Remote(remote, link) => match link.receive() {
                Ok(message) => remote.hear(game, message).map(Some),
                Err(TryRecvError::Empty) => Ok(None),
                Err(_) if game.shooter().is_none() => {
                    Err("left without showing their fleet, so their answers are unchecked".into())
                }
                Err(_) => Err("has left, or the connection was lost".into()),
            },
        }
    }
}
