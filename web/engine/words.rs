//! The library's messages in the page's terms.

use battlesim::{Error, Mention};

pub fn of_error(error: &Error) -> String {
    error.message().render(word)
}

fn word(mention: &Mention) -> String {
    match mention {
        Mention::Switch("adjust") => "taking the luck out".into(),
        Mention::Setting("expect") => "the opponent's habit".into(),
        Mention::Setting("games") => "the number of games".into(),
        Mention::Given("placer", placer) => format!("\"{placer}\" layouts"),
        Mention::Given("turns", turns) => format!("\"{turns}\" turns"),
        Mention::Given("board", size) => format!("a board of {size}"),
        Mention::Call(name) => format!("the command \"battlesim {name}\""),
        // The page has no field for these.
        Mention::Setting(name) | Mention::Switch(name) => flag(name, ""),
        Mention::Given(name, value) => flag(name, value),
    }
}

fn flag(name: &str, value: &str) -> String {
    format!("the command's --{} {value}", name.replace('_', "-")).trim_end().into()
}
