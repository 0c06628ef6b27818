//! Names such as `/dev/stdout` and `/dev/fd/3`, which stand for something already open.
//!
//! The file behind one may be a log that others write to, so it is only ever added to.

use std::fs::{self, File};
use std::io;
use std::os::fd::AsFd;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

/// As many as the system follows.
const MOST_LINKS: usize = 40;

/// Whether `name`, or a link on the way from it, is in a folder of descriptors.
pub(super) fn is_descriptor(name: &Path) -> bool {
    let follow = |path: &PathBuf| Some(path.parent()?.join(fs::read_link(path).ok()?));
    let links = std::iter::successors(std::path::absolute(name).ok(), follow);
    links.take(MOST_LINKS).any(|path| path.parent().is_some_and(holds_descriptors))
}

fn holds_descriptors(folder: &Path) -> bool {
    let Ok(folder) = fs::canonicalize(folder) else { return false };
    folder == Path::new("/dev/fd") || folder.starts_with("/proc") && folder.ends_with("fd")
}

/// Our standard output or error, if `path` is a descriptor of the same file. Opened anew, it would have a
/// position of its own, and what we print would land on top of what it has written.
pub(super) fn standard_stream(path: &Path) -> Option<File> {
    if !is_descriptor(path) {
        return None;
    }
    let wanted = fs::metadata(path).ok()?;
    let is_wanted = |stream: &File| {
        stream.metadata().is_ok_and(|file| file.dev() == wanted.dev() && file.ino() == wanted.ino())
    };
    let stdout = io::stdout().as_fd().try_clone_to_owned();
    let stderr = io::stderr().as_fd().try_clone_to_owned();
    [stdout, stderr].into_iter().flatten().map(File::from).find(is_wanted)
}
