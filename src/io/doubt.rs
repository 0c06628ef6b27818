//! Warnings about columns that may have been misread.

use crate::base::text::quoted;
use std::{cell::RefCell, fmt, rc::Rc};

/// What the user can do. It prints without naming a flag.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Remedy {
    Name { ours: String, theirs: Option<String> },
    Filter { column: String, value: String },
    CountFrom,
}

impl fmt::Display for Remedy {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Remedy::Name { ours, .. } => write!(f, "name it as the column '{ours}'"),
            Remedy::Filter { column, value } => {
                write!(f, "keep only the rows where {} is {}", quoted(column), quoted(value))
            }
            Remedy::CountFrom => f.write_str("say which"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Doubt {
    pub file: String,
    pub column: String,
    /// What the column may be, such as `the strategy`.
    pub meaning: &'static str,
    pub remedy: Remedy,
}

impl Doubt {
    /// The warning, with `advice` as the words for its remedy.
    pub fn sentence(&self, advice: impl fmt::Display) -> String {
        let Doubt { file, column, meaning, .. } = self;
        let column = quoted(column);
        format!("{file}: the column {column} is ignored, but may be {meaning}; if so, {advice}")
    }
}

/// The doubts of some readers. Clones share one list, which outlives a reader that fails.
#[derive(Clone, Default)]
pub(crate) struct Doubts(Rc<RefCell<Vec<Doubt>>>);

impl Doubts {
    pub fn add(&self, doubt: Doubt) {
        self.0.borrow_mut().push(doubt);
    }

    pub fn take(&self) -> Vec<Doubt> {
        self.0.take()
    }
}
