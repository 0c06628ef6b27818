//! An error as data, which `src/engine/messages.ts` puts in the page's words.

use battlesim::{Error, Mention};
use serde::Serialize;

/// No message has it, for they quote what is not printable.
const GAP: &str = "\0";

#[derive(Serialize)]
pub struct Refusal {
    /// What comes before, between and after the mentions.
    texts: Vec<String>,
    /// The name of each setting or call, with any value.
    mentions: Vec<(&'static str, Option<String>)>,
}

pub fn of_error(error: &Error) -> Refusal {
    let message = error.message();
    let as_data = |mention: &Mention| match *mention {
        Mention::Setting(name) | Mention::Switch(name) | Mention::Call(name) => (name, None),
        Mention::Given(name, ref value) => (name, Some(value.clone())),
    };
    Refusal {
        texts: message.render(|_| GAP.into()).split(GAP).map(String::from).collect(),
        mentions: message.mentions().map(as_data).collect(),
    }
}
