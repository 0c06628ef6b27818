//! The paths that a command is told to read and write.

use super::notes::warn;
use crate::base::error::{Result, refuse};
use std::path::{Path, PathBuf};

/// Endings that promise something other than CSV.
const OTHER_KINDS: &str =
    "png svg jpg jpeg gif pdf html json jsonl md xml xls xlsx ods parquet npy npz pkl tsv gz zip";

pub(super) fn is_stdout(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Whether the flag is given, and stands for standard output.
pub(super) fn prints(path: &Option<PathBuf>) -> bool {
    path.as_deref().is_some_and(is_stdout)
}

/// Refuses standard output as the `path` of this `flag`.
pub(super) fn check_is_named(flag: &str, path: &Option<PathBuf>) -> Result<()> {
    if prints(path) {
        refuse!("--{flag} needs a file name; only --output takes \"-\"");
    }
    Ok(())
}

/// The path, unless it stands for standard output.
pub(super) fn file(path: &Option<impl AsRef<Path>>) -> Option<&Path> {
    path.as_ref().map(AsRef::as_ref).filter(|path| !is_stdout(path))
}

/// As [`file`], and warns if its name is that of another kind than CSV.
pub(super) fn csv_file(path: &Option<impl AsRef<Path>>) -> Option<&Path> {
    let path = file(path)?;
    let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    if OTHER_KINDS.split(' ').any(|kind| kind == ending) {
        warn(&format!(
            "{} will hold CSV, whatever its name. Use --report for figures, or --format to print another format.",
            path.display()
        ));
    }
    Some(path)
}

/// The arguments, with each pattern such as `part?.csv` replaced by the files that match it.
/// Windows leaves that to the program. A file's own name, or one that matches nothing, stays.
pub(super) fn expanded(arguments: &[impl AsRef<Path>]) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for argument in arguments.iter().map(AsRef::as_ref) {
        let pattern = argument.to_str().filter(|_| !argument.exists());
        let matches = pattern.and_then(|pattern| glob::glob(pattern).ok()).into_iter().flatten();
        let files: Vec<PathBuf> = matches.flatten().filter(|path| path.is_file()).collect();
        if files.is_empty() {
            paths.push(argument.into());
        }
        paths.extend(files);
    }
    paths
}
