//! The library, as a program meets it.

mod batches;
mod experiments;
mod games;
mod histories;
mod matches;
mod remote_matches;
mod review;
mod salvo;
mod strategies;
mod values;

use battlesim::{Cell, Rules, Strategy};

fn rules(text: &str) -> Rules {
    text.parse().unwrap()
}

fn cell(text: &str) -> Cell {
    text.parse().unwrap()
}

fn strategy(text: &str) -> Strategy {
    text.parse().unwrap()
}

/// Checks that a call failed with this kind of error.
#[macro_export]
macro_rules! assert_fails {
    ($call:expr, $kind:pat) => {{
        let error = $call.err();
        assert!(matches!(error, Some($kind)), "{error:?}");
    }};
}
