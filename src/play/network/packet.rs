//! The messages between the two sides of a game.

use crate::game::settings::SettingsText;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "say", rename_all = "lowercase")]
pub(crate) enum Packet {
    /// `can` has the rules that the guest knows, beyond those of version 0.1.
    Hello {
        version: u32,
        code: String,
        name: String,
        #[serde(default)]
        can: Vec<String>,
    },
    Refused {
        reason: String,
    },
    Welcome {
        name: String,
        rules: SettingsText,
    },
    Commit {
        hash: String,
    },
    Shot {
        cell: String,
    },
    /// Under a salvo. An answer follows for each cell, in order.
    Volley {
        cells: Vec<String>,
    },
    Answer {
        result: String,
        ship: Option<usize>,
        wreck: Option<String>,
        /// Where the rules hide the end, whether the whole fleet is sunk after this turn.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        over: bool,
    },
    Reveal {
        salt: String,
        layout: String,
    },
    Ping,
}

impl Packet {
    /// Its JSON, which has no line feed.
    pub fn to_line(&self) -> String {
        serde_json::to_string(self).expect("a packet has only text and numbers")
    }
}
