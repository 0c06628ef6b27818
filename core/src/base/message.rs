//! A message that keeps the settings it names as data, so that each front end can use its own words.

use serde::{Deserialize, Serialize};
use std::fmt;
use std::ops::{Deref, Range};

/// A setting or a call that a [`Message`] names, by its name in the library.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mention {
    /// A setting that takes a value, such as `games`.
    Setting(&'static str),
    /// A setting that is on or off, such as `overwrite`.
    Switch(&'static str),
    /// A setting with a value, such as `placer` with `uniform`.
    Given(&'static str, String),
    /// A command, or the call that does its work, such as `analyze`.
    Call(&'static str),
}

impl Mention {
    /// A setting with this value.
    pub fn given(name: &'static str, value: impl ToString) -> Mention {
        Mention::Given(name, value.to_string())
    }
}

impl fmt::Display for Mention {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Mention::Setting(name) | Mention::Switch(name) | Mention::Call(name) => {
                write!(f, "`{name}`")
            }
            Mention::Given(name, value) => write!(f, "`{name} {value}`"),
        }
    }
}

/// The text of an [`Error`](crate::Error). It reads as a `str`, with each [`Mention`] in backticks.
///
/// ```
/// # use battlesim_core as battlesim;
/// use battlesim::{Habit, History, Mention, analyze_expecting};
///
/// let history = History::parse(&"board 3, fleet 2".parse()?, "B2 hit")?;
/// let error = analyze_expecting(&history, &Habit::EDGE).unwrap_err();
/// assert!(error.to_string().ends_with("leave out `expect`"));
/// let in_my_words = error.message().render(|mention| match mention {
///     Mention::Setting("expect") => "the habit".into(),
///     other => other.to_string(),
/// });
/// assert!(in_my_words.ends_with("leave out the habit"));
/// # Ok::<(), battlesim::Error>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub struct Message {
    text: String,
    /// Each with its place in the text, in order.
    mentions: Vec<(Range<usize>, Mention)>,
}

impl Message {
    /// The settings and calls that it names, in order.
    pub fn mentions(&self) -> impl Iterator<Item = &Mention> {
        self.mentions.iter().map(|(_, mention)| mention)
    }

    /// The text, with the caller's `word` for each mention.
    pub fn render(&self, word: impl Fn(&Mention) -> String) -> String {
        let mut text = String::new();
        let mut done = 0;
        for (place, mention) in &self.mentions {
            text += &self.text[done..place.start];
            text += &word(mention);
            done = place.end;
        }
        text + &self.text[done..]
    }

    #[doc(hidden)]
    pub fn push(&mut self, part: impl Into<Message>) {
        let (part, start) = (part.into(), self.text.len());
        for (place, mention) in part.mentions {
            self.mentions.push((start + place.start..start + place.end, mention));
        }
        self.text += &part.text;
    }

    #[doc(hidden)]
    pub fn joined(parts: impl IntoIterator<Item = impl Into<Message>>, separator: &str) -> Message {
        let mut whole = Message::default();
        for (index, part) in parts.into_iter().enumerate() {
            whole.push(if index > 0 { separator } else { "" });
            whole.push(part);
        }
        whole
    }
}

impl From<String> for Message {
    fn from(text: String) -> Message {
        Message { text, mentions: Vec::new() }
    }
}

impl From<&str> for Message {
    fn from(text: &str) -> Message {
        text.to_owned().into()
    }
}

impl From<Mention> for Message {
    fn from(mention: Mention) -> Message {
        let text = mention.to_string();
        Message { mentions: vec![(0..text.len(), mention)], text }
    }
}

impl From<Message> for String {
    fn from(message: Message) -> String {
        message.text
    }
}

impl Deref for Message {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.text)
    }
}

impl fmt::Debug for Message {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.text.fmt(f)
    }
}

/// Joins some parts into a [`Message`]: format strings, mentions, other messages, errors and text.
#[macro_export]
macro_rules! message {
    (@part $text:literal) => { format!($text) };
    (@part $other:expr) => { $other };
    ($($part:expr),+ $(,)?) => {{
        let mut whole = $crate::base::message::Message::default();
        $(whole.push($crate::base::message::message!(@part $part));)+
        whole
    }};
}

pub use message;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mentions_outlast_wrapping_and_other_peoples_text_stays_text() {
        let name = "é `seed`";
        let cause = message!["add ", Mention::given("board", 8), " or ", Mention::Switch("resume")];
        let whole = message!["{name}: ", cause];
        assert_eq!(&*whole, "é `seed`: add `board 8` or `resume`");
        assert_eq!(whole.render(|_| "X".into()), "é `seed`: add X or X");
    }
}
