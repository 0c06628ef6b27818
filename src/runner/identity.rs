//! Whether a name stands for the same strategy in a file as it does now, or in another file.

use crate::base::error::Result;
use crate::base::message::{Mention, Message, message};
use crate::base::text::{printable, quoted};
use crate::formats::reader::{Column, Reader};
use crate::strategies::strategy::Strategy;
use std::fmt;

/// The last version of battlesim that plays the earlier revisions of the built-in strategies.
const VERSION_WITH_EARLIER_REVISIONS: &str = "0.2.0";
/// The first letter of a built-in strategy's identity.
pub(crate) const BUILT_IN: char = 'b';
/// An identity is a letter and a digest.
const IDENTITY_LENGTH: usize = 17;

/// A strategy as files record it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct StrategyId {
    pub name: String,
    pub revision: u32,
    /// Unknown for a name that is not built in, in a file from before identities.
    pub identity: Option<String>,
}

/// How a strategy differs from an earlier one of the same name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Change {
    Revision { name: String, from: u32, to: u32, is_built_in: bool },
    Identity { name: String },
}

impl StrategyId {
    pub fn of(strategy: &Strategy) -> StrategyId {
        let (name, revision) = (strategy.name().into(), strategy.revision());
        StrategyId { name, revision, identity: Some(strategy.identity()) }
    }

    /// That of the reader's row. Where `column` has no identity, a built-in name implies one.
    pub fn read(
        reader: &Reader,
        name: &str,
        revision: u32,
        column: Option<Column>,
    ) -> Result<StrategyId> {
        let stated = reader.given(column).map(|text| text.to_lowercase());
        if let Some(text) = stated.as_ref().filter(|text| text.len() != IDENTITY_LENGTH) {
            return Err(
                reader.error(format!("the identity {} is cut short or damaged", quoted(text)))
            );
        }
        let identity = stated.or_else(|| Strategy::identity_of_built_in(name, revision));
        Ok(StrategyId { name: name.into(), revision, identity })
    }

    /// How it differs from the `earlier` one. The user may have `vouched` for its identity.
    pub fn change_from(&self, earlier: &StrategyId, vouched: &[String]) -> Option<Change> {
        let name = self.name.clone();
        if self.revision != earlier.revision {
            let is_built_in = self.is_built_in() && earlier.is_built_in();
            return Some(Change::Revision {
                name,
                from: earlier.revision,
                to: self.revision,
                is_built_in,
            });
        }
        let differs = self.identity.as_ref()? != earlier.identity.as_ref()?;
        (differs && !vouched.contains(&name)).then_some(Change::Identity { name })
    }

    fn is_built_in(&self) -> bool {
        self.identity.as_ref().is_some_and(|identity| identity.starts_with(BUILT_IN))
    }

    /// Takes the identity that the `saved` strategy has, which differs if the user vouched for it.
    /// Where the file has none, this gives a note.
    pub fn go_on_from(&mut self, saved: &StrategyId) -> Option<String> {
        self.identity = saved.identity.clone().or(self.identity.take());
        saved.unchecked_note()
    }

    /// What to tell the user, if this strategy of a file could be matched only by its name.
    pub fn unchecked_note(&self) -> Option<String> {
        self.identity.is_none().then(|| {
            format!(
                "The file does not record which strategy {} was, so it was matched by its name \
                 and revision alone.",
                quoted(&self.name)
            )
        })
    }
}

impl Change {
    /// What the user can do to go on all the same, as the end of a sentence.
    pub fn remedy(&self) -> Message {
        match self {
            Change::Revision { from, to, is_built_in: true, .. } if from < to => format!(
                "; battlesim {VERSION_WITH_EARLIER_REVISIONS} has revision {from}, and can finish the run"
            ).into(),
            Change::Revision { .. } => Message::default(),
            Change::Identity { name } => {
                message!["; if it plays just the same, add ", Mention::given("vouch", printable(name))]
            }
        }
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Change::Revision { name, from, to, .. } => {
                write!(f, "{} with revision {from}, not {to}", quoted(name))
            }
            Change::Identity { name } => {
                write!(f, "another strategy under the name {}", quoted(name))
            }
        }
    }
}

/// How saved work differs from the work in hand. It prints as what follows "the file has".
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Mismatch {
    Setting {
        name: &'static str,
        saved: String,
        own: String,
    },
    Strategy(Change),
    /// The file does not say what this name stood for.
    Unrecorded {
        name: String,
    },
}

impl Mismatch {
    /// The first of some named settings in which they differ.
    pub fn first(
        saved: impl IntoIterator<Item = (&'static str, String)>,
        own: impl IntoIterator<Item = (&'static str, String)>,
    ) -> Option<Mismatch> {
        let ((name, saved), (_, own)) = saved.into_iter().zip(own).find(|(a, b)| a != b)?;
        Some(Mismatch::Setting { name, saved, own })
    }

    /// The first strategy that differs from its saved one.
    pub fn changed<'a>(
        own: impl Iterator<Item = &'a StrategyId>,
        saved: impl Iterator<Item = &'a StrategyId>,
        vouched: &[String],
    ) -> Option<Mismatch> {
        own.zip(saved)
            .find_map(|(id, saved)| id.change_from(saved, vouched))
            .map(Mismatch::Strategy)
    }

    /// The first strategy that matches its saved one only by name. That is enough to go on with a
    /// file, and not enough to replace it.
    pub fn unrecorded<'a>(
        own: impl Iterator<Item = &'a StrategyId>,
        saved: impl Iterator<Item = &'a StrategyId>,
        vouched: &[String],
    ) -> Option<Mismatch> {
        let mut both = own.zip(saved).filter(|(id, _)| !vouched.contains(&id.name));
        let (id, _) = both.find(|(id, saved)| id.identity.is_some() && saved.identity.is_none())?;
        Some(Mismatch::Unrecorded { name: id.name.clone() })
    }

    pub fn remedy(&self) -> Message {
        match self {
            Mismatch::Setting { .. } | Mismatch::Unrecorded { .. } => Message::default(),
            Mismatch::Strategy(change) => change.remedy(),
        }
    }
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Mismatch::Setting { name, saved, own } => write!(f, "{name} {saved}, not {own}"),
            Mismatch::Strategy(change) => change.fmt(f),
            Mismatch::Unrecorded { name } => {
                write!(f, "no record of what {} stood for", quoted(name))
            }
        }
    }
}
