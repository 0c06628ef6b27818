//! A file's next contents, which take its place in one step that survives a crash.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;
use tempfile::TempPath;

const FIRST_PAUSE: Duration = Duration::from_millis(10);

/// It is deleted unless it is installed or kept.
pub struct Draft {
    pub file: File,
    path: TempPath,
}

impl Draft {
    /// Replaces any draft that a killed run has left at `path`.
    pub(super) fn create(path: PathBuf) -> io::Result<Draft> {
        let _ = fs::remove_file(&path);
        Ok(Draft { file: File::create_new(&path)?, path: TempPath::try_from_path(path)? })
    }

    /// Makes the draft survive a crash, with the permissions of the file that it is to replace.
    pub(super) fn sync(&self, target: &Path) -> io::Result<()> {
        if let Ok(old) = fs::metadata(target) {
            let _ = self.file.set_permissions(old.permissions());
        }
        self.file.sync_all()
    }

    /// Renames the draft to `target`. On Windows that fails while a virus scanner or a sync client
    /// has either file open, so it tries again after pauses that double, up to the `longest`.
    pub(super) fn rename(
        self,
        target: &Path,
        longest: Duration,
    ) -> Result<(), tempfile::PathPersistError> {
        let mut renamed = self.path.persist(target);
        let mut pause = FIRST_PAUSE;
        while pause <= longest
            && let Err(failed) = renamed
        {
            std::thread::sleep(pause);
            pause *= 2;
            renamed = failed.path.persist(target);
        }
        // Not every system can sync a folder; the file is whole either way.
        let _ = target.parent().map(|folder| File::open(folder)?.sync_all());
        renamed
    }
}
