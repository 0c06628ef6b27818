//! The paths that a command is told to write.

use super::notes::warn;
use crate::base::error::{Result, refuse};
use crate::layouts::Habit;
use crate::strategies::lookahead::weights::Weights;
use crate::system::output::resolved;
use std::path::Path;

/// Endings that promise something other than CSV.
const OTHER_KINDS: &str =
    "png svg jpg jpeg gif pdf html json jsonl md xml xls xlsx ods parquet npy npz pkl tsv gz zip";

pub(super) fn is_stdout(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// The path, unless it stands for standard output.
pub(super) fn file(path: &Option<impl AsRef<Path>>) -> Option<&Path> {
    path.as_ref().map(AsRef::as_ref).filter(|path| !is_stdout(path))
}

/// Refuses an output that is the file which `placer` reads.
pub(super) fn spare_layouts(placer: &str, output: &Path) -> Result<()> {
    match placer.split_once(':') {
        Some(("file", input)) => spare("the layouts file", input.as_ref(), output),
        Some(("habit", input)) => spare("the habit file", input.as_ref(), output),
        _ => Ok(()),
    }
}

/// Refuses an output that is the `input`, which is called `what`.
pub(super) fn spare(what: &str, input: &Path, output: &Path) -> Result<()> {
    if resolved(input) == resolved(output) {
        refuse!("{} is both {what} and an output; name another output", output.display());
    }
    Ok(())
}

/// Refuses to put CSV in place of a habit or weights, which a strategy may be reading. Warns if the
/// file is only named as another kind.
pub(super) fn expect_csv(path: &Path) -> Result<()> {
    if path.is_file() && (Habit::load(path).is_ok() || Weights::load(path).is_ok()) {
        refuse!("{} holds a habit or weights; name another output", path.display());
    }
    let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    if OTHER_KINDS.split(' ').any(|kind| kind == ending) {
        warn(&format!(
            "{} will hold CSV, whatever its name; scripts/plot.py draws figures, and `format` prints other forms",
            path.display()
        ));
    }
    Ok(())
}

/// Checks an output for CSV, before the work.
pub(super) fn check_csv(placer: &str, output: &Path) -> Result<()> {
    spare_layouts(placer, output)?;
    expect_csv(output)
}
