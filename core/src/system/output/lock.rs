//! Keeps two runs from writing one file.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io;
use std::path::PathBuf;

/// The system drops the lock when the process ends, so one left by a killed run bars nobody.
pub(super) struct Lock {
    path: PathBuf,
    _file: File,
}

impl Lock {
    /// `None` if another process holds it.
    pub fn take(path: PathBuf) -> io::Result<Option<Lock>> {
        loop {
            // Windows cannot lock a file that is opened only to append.
            let file = OpenOptions::new().create(true).write(true).truncate(false).open(&path)?;
            // Some network file systems have no locks; a run there goes on without one.
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                return Ok(None);
            }
            if !is_unlinked(&file)? {
                return Ok(Some(Lock { path, _file: file }));
            }
        }
    }
}

/// Whether the last holder removed the file between our opening and locking it.
#[cfg(unix)]
fn is_unlinked(file: &File) -> io::Result<bool> {
    Ok(std::os::unix::fs::MetadataExt::nlink(&file.metadata()?) == 0)
}

#[cfg(not(unix))]
fn is_unlinked(_: &File) -> io::Result<bool> {
    Ok(false)
}

impl Drop for Lock {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}
