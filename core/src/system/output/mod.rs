//! A file to be written: checked before the work, and untouched until there is something to save.

#[cfg(unix)]
mod descriptor;
mod lock;
#[cfg(unix)]
pub mod pipe;
mod stream;

use crate::base::error::{Error, Result, bad_input, failure, refuse};
use lock::Lock;
use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use stream::Stream;

pub struct Output {
    /// As the user named it.
    name: PathBuf,
    /// With links followed, so that replacing the file keeps a link to it.
    path: PathBuf,
    kind: Kind,
}

enum Kind {
    File { _lock: Lock },
    Stream(Stream),
}

impl Output {
    /// Checks that `name` can be written, and keeps other runs away from it. What it holds is the
    /// caller's to judge; [`Output::claim_whatever_it_holds`] spares an unfinished run.
    pub fn claim_whatever_it_holds(name: &Path) -> Result<Output> {
        let cannot = |cause: io::Error| bad_input!("cannot write {}: {cause}", name.display());
        let is_folder = name.is_dir() || name.to_string_lossy().ends_with(std::path::is_separator);
        if is_folder || name.file_name().is_none() {
            refuse!("cannot write {}: name a file, not a folder", name.display());
        }
        match fs::metadata(name) {
            Ok(file) if !file.is_file() || Stream::is_already_open(name) => {
                let kind = Kind::Stream(Stream::default());
                return Ok(Output { name: name.into(), path: name.into(), kind });
            }
            Ok(_) => drop(OpenOptions::new().append(true).open(name).map_err(cannot)?),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            Err(error) => return Err(cannot(error)),
        }
        let path = resolved(name);
        let Some(lock) = Lock::take(beside(&path, "lock")).map_err(cannot)? else {
            return Err(Error::OutputInUse(format!(
                "cannot write {}: another run is writing it",
                name.display()
            )));
        };
        Ok(Output { name: name.into(), path, kind: Kind::File { _lock: lock } })
    }

    pub fn name(&self) -> &Path {
        &self.name
    }

    /// Whether it is an ordinary file, which can be saved again and again.
    pub fn is_file(&self) -> bool {
        matches!(self.kind, Kind::File { .. })
    }

    /// Whether it is an ordinary file with something in it.
    pub fn has_content(&self) -> bool {
        self.is_file() && fs::metadata(&self.path).is_ok_and(|file| file.len() > 0)
    }

    /// Replaces the file in one step that survives a crash. A failure leaves the old one.
    pub fn replace(&self, text: &str) -> Result<()> {
        self.replace_with(|file| {
            file.write_all(text.as_bytes()).map_err(|cause| self.failed(cause))
        })
    }

    /// As [`Output::replace`], with what `write` writes.
    pub fn replace_with(&self, write: impl FnOnce(&mut File) -> Result<()>) -> Result<()> {
        if let Kind::Stream(stream) = &self.kind {
            write(&mut self.open_at(0)?)?;
            return stream.finish().map_err(|cause| self.failed(cause));
        }
        let draft = beside(&self.path, "tmp");
        let _ = fs::remove_file(&draft);
        let mut file = File::create_new(&draft).map_err(|cause| self.failed(cause))?;
        let written = write(&mut file)
            .and_then(|()| self.install(&file, &draft).map_err(|cause| self.failed(cause)));
        if written.is_err() {
            let _ = fs::remove_file(&draft);
        }
        written
    }

    fn install(&self, file: &File, draft: &Path) -> io::Result<()> {
        if let Ok(old) = fs::metadata(&self.path) {
            let _ = file.set_permissions(old.permissions());
        }
        file.sync_all()?;
        fs::rename(draft, &self.path)?;
        // Not every system can sync a folder; the file is whole either way.
        let _ = self.path.parent().map(|folder| File::open(folder)?.sync_all());
        Ok(())
    }

    /// Opens the file to grow, cut back to its first `keep` bytes. A stream is never cut.
    pub fn open_at(&self, keep: u64) -> Result<File> {
        let open = || {
            if let Kind::Stream(stream) = &self.kind {
                return stream.open(&self.path);
            }
            let file = OpenOptions::new().create(true).append(true).open(&self.path)?;
            OpenOptions::new().write(true).open(&self.path)?.set_len(keep)?;
            Ok(file)
        };
        open().map_err(|cause| self.failed(cause))
    }

    pub fn failed(&self, cause: io::Error) -> Error {
        failure!("cannot write {}: {cause}", self.name.display())
    }
}

/// The absolute path with links followed, whether or not the file exists yet.
pub fn resolved(name: &Path) -> PathBuf {
    fs::canonicalize(name).unwrap_or_else(|_| {
        let path = std::path::absolute(name).unwrap_or_else(|_| name.into());
        let folder = path.parent().and_then(|folder| fs::canonicalize(folder).ok());
        let Some((folder, file)) = folder.zip(path.file_name()) else { return path };
        folder.join(fs::read_link(&path).unwrap_or_else(|_| file.into()))
    })
}

/// A hidden file beside `path`.
fn beside(path: &Path, extension: &str) -> PathBuf {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    path.with_file_name(format!(".{name}.{extension}"))
}
