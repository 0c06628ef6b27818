//! What a server and its clients say to each other, besides the packets of a game.

use crate::play::network::packet::Packet;
use crate::play::network::remote_match::Invitation;
use serde::{Deserialize, Serialize};

/// From a client.
#[derive(Deserialize)]
#[serde(tag = "say", rename_all = "lowercase")]
pub(super) enum Request {
    /// Opens a room, and takes the host's seat. The code will be put at the end of `link`.
    Open {
        invitation: Invitation,
        name: String,
        token: String,
        link: Option<String>,
    },
    /// Takes the seat that belongs to `token`, or else the free one. The client has `heard` so many
    /// of the other side's packets in the room's game with the number `game`.
    Join {
        code: String,
        name: String,
        token: String,
        #[serde(default)]
        game: u32,
        #[serde(default)]
        heard: usize,
    },
    /// Asks for another game after this one.
    Rematch {
        game: u32,
    },
    Leave,
    #[serde(untagged)]
    Packet(Packet),
}

/// To a client. A terminal passes over these.
#[derive(Serialize)]
#[serde(tag = "say", rename_all = "lowercase")]
pub(super) enum Notice<'a> {
    /// `qr` has the rows of the link's QR code, with `1` for a dark square.
    Opened { code: &'a str, qr: Vec<String> },
    /// The room's game is number `game`, and has `said` packets of this client's. `side` 0 moves first.
    Seated { game: u32, side: usize, said: usize },
    /// The other player, of whom each change is told.
    Friend { name: &'a str, presence: Presence, rematch: bool },
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Presence {
    Here,
    Away,
    Left,
}
