//! Warnings about columns that may have been misread.

use crate::base::error::Error;
use std::{cell::RefCell, rc::Rc};

/// The doubts of some readers. Clones share one list, which outlives a reader that fails.
#[derive(Clone, Default)]
pub struct Doubts(Rc<RefCell<Vec<String>>>);

impl Doubts {
    pub fn add(&self, warning: String) {
        self.0.borrow_mut().push(warning);
    }

    pub fn take(&self) -> Vec<String> {
        self.0.take()
    }

    /// A refusal with the doubts below it, for they may be its cause.
    pub fn added_to(&self, error: Error) -> Error {
        let Error::Input(message) = error else { return error };
        Error::Input([vec![message], self.take()].concat().join("\n"))
    }
}
