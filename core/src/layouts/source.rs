//! Where layouts or a habit were read from, so that no output takes the place of that.

use std::path::PathBuf;

/// It plays no part in comparisons: the same layouts are equal wherever they came from.
#[derive(Clone, Debug, Default, Eq)]
pub(super) struct Source(pub Option<PathBuf>);

impl PartialEq for Source {
    fn eq(&self, _: &Source) -> bool {
        true
    }
}
