//! Work that depends only on the rules, done once for all the threads of a strategy.

use super::context::Context;
use crate::base::error::{Error, Result};
use crate::rules::Rules;
use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

/// Remembers what `make` gave under the last `capacity` sets of rules, a refusal included.
pub(super) fn cached<T: Send + Sync>(
    capacity: usize,
    make: impl Fn(Context) -> Result<T> + Send + Sync,
) -> impl Fn(Context) -> Result<Arc<T>> + Send + Sync {
    let entries = Mutex::new(VecDeque::<(Rules, Result<Arc<T>>)>::new());
    move |context: Context| {
        let mut entries = entries.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, known)) = entries.iter().find(|(rules, _)| rules == context.rules) {
            return known.clone();
        }
        if entries.len() == capacity {
            entries.pop_front();
        }
        let made = make(context).map(Arc::new);
        // Cancelled work may be taken up again.
        if !matches!(made, Err(Error::Cancelled)) {
            entries.push_back((context.rules.clone(), made.clone()));
        }
        made
    }
}
