//! A file to be written: checked before the work, and untouched until there is something to save.

mod contents;
#[cfg(unix)]
mod descriptor;
mod draft;
mod lock;
#[cfg(unix)]
pub mod pipe;
mod stream;
#[cfg(test)]
mod tests;

use crate::base::error::{Error, Result, bad_input, failure, refuse};
use crate::base::message::Mention::Switch;
use crate::base::message::message;
pub use draft::Draft;
use lock::Lock;
use same_file::{Handle, is_same_file};
use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;
use stream::Stream;

/// What an output may take the place of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Replace {
    /// Only an empty file.
    Nothing,
    Anything,
}

impl Replace {
    pub fn with(overwrite: bool) -> Replace {
        if overwrite { Replace::Anything } else { Replace::Nothing }
    }
}

/// How hard a save tries, if another program is holding the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Save {
    /// A later save will follow, so this one is skipped.
    Periodic,
    /// It waits for about five seconds, and then leaves the work in a file beside the output.
    Final,
}

impl Save {
    /// Of its draft. The last save must not depend on an earlier draft being free.
    fn ending(self) -> &'static str {
        if self == Save::Final { "new" } else { "tmp" }
    }

    /// The longest of the pauses between tries.
    fn longest_pause(self) -> Duration {
        Duration::from_millis(if self == Save::Final { 3000 } else { 50 })
    }
}

pub struct Output {
    /// As the user named it.
    name: PathBuf,
    /// With links followed, so that replacing the file keeps a link to it.
    path: PathBuf,
    kind: Destination,
}

enum Destination {
    File { _lock: Lock },
    Stream(Stream),
}

impl Output {
    /// Checks that `name` can be written and may be replaced, and keeps other runs away from it.
    pub fn claim(name: &Path, replace: Replace) -> Result<Output> {
        let cannot = |cause: io::Error| bad_input!("cannot write {}: {cause}", name.display());
        let is_folder = name.is_dir() || name.to_string_lossy().ends_with(std::path::is_separator);
        if is_folder || name.file_name().is_none() {
            refuse!("cannot write {}: name a file, not a folder", name.display());
        }
        match fs::metadata(name) {
            Ok(file) if !file.is_file() || Stream::is_already_open(name) => {
                let kind = Destination::Stream(Stream::default());
                return Ok(Output { name: name.into(), path: name.into(), kind });
            }
            Ok(_) => drop(OpenOptions::new().append(true).open(name).map_err(cannot)?),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            Err(error) => return Err(cannot(error)),
        }
        let path = resolved(name);
        let Some(lock) = Lock::take(beside(&path, "lock")).map_err(cannot)? else {
            return Err(Error::OutputInUse(
                format!("cannot write {}: another run is writing it", name.display()).into(),
            ));
        };
        let output = Output { name: name.into(), path, kind: Destination::File { _lock: lock } };
        if replace == Replace::Nothing && output.has_content() {
            return Err(output.refusal(&output.contents()));
        }
        Ok(output)
    }

    /// What the file holds, in a few words.
    pub fn contents(&self) -> String {
        contents::describe(&self.path)
    }

    /// The error for a file that may not be replaced, given what it holds.
    pub fn refusal(&self, held: &str) -> Error {
        Error::OutputInUse(message![
            format!("{} holds {held}; name another file, or add ", self.name.display()),
            Switch("overwrite"),
            " to replace it"
        ])
    }

    pub fn name(&self) -> &Path {
        &self.name
    }

    /// Whether it is an ordinary file, which can be saved again and again.
    pub fn is_file(&self) -> bool {
        matches!(self.kind, Destination::File { .. })
    }

    /// Whether it is an ordinary file with something in it.
    pub fn has_content(&self) -> bool {
        self.is_file() && fs::metadata(&self.path).is_ok_and(|file| file.len() > 0)
    }

    /// Replaces the file in one step that survives a crash. A failure leaves the old one.
    pub fn replace(&self, text: &str) -> Result<()> {
        self.save([text], Save::Final)
    }

    /// As [`Output::replace`], with these pieces of text.
    pub fn save(
        &self,
        pieces: impl IntoIterator<Item = impl AsRef<str>>,
        save: Save,
    ) -> Result<()> {
        let write = |file: &mut File| {
            let mut file = BufWriter::new(file);
            for text in pieces {
                file.write_all(text.as_ref().as_bytes())?;
            }
            file.flush()
        };
        self.write(|file| write(file).map_err(|cause| self.failed(cause)), save)
    }

    /// As [`Output::replace`], with what `write` writes.
    pub fn replace_with(&self, write: impl FnOnce(&mut File) -> Result<()>) -> Result<()> {
        self.write(write, Save::Final)
    }

    fn write(&self, write: impl FnOnce(&mut File) -> Result<()>, save: Save) -> Result<()> {
        if let Destination::Stream(stream) = &self.kind {
            write(&mut self.open_at(0)?)?;
            return stream.finish().map_err(|cause| self.failed(cause));
        }
        let mut draft = match Draft::create(beside(&self.path, save.ending())) {
            // The draft of the last save is still being held, so it could not be deleted.
            Err(_) if save == Save::Periodic && beside(&self.path, save.ending()).exists() => {
                return Ok(());
            }
            draft => draft.map_err(|cause| self.failed(cause))?,
        };
        write(&mut draft.file)?;
        self.install(draft, save)
    }

    /// An empty file beside this one, to be [installed](Output::install) in its place.
    pub fn draft(&self) -> Result<Draft> {
        Draft::create(beside(&self.path, Save::Final.ending())).map_err(|cause| self.failed(cause))
    }

    pub fn install(&self, draft: Draft, save: Save) -> Result<()> {
        draft.sync(&self.path).map_err(|cause| self.failed(cause))?;
        match draft.rename(&self.path, save.longest_pause()) {
            Err(failed) if save == Save::Final => {
                let kept = failed.path.keep().map_err(|cause| self.failed(cause.error))?;
                Err(failure!("{}; the work is in {}", self.failed(failed.error), kept.display()))
            }
            _ => Ok(()),
        }
    }

    /// Opens the file to grow, cut back to its first `keep` bytes. A stream is never cut.
    pub fn open_at(&self, keep: u64) -> Result<File> {
        let open = || {
            if let Destination::Stream(stream) = &self.kind {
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

/// Refuses an `output` that is one of the `inputs` under any name, or is our standard input.
pub fn check_is_no_input(
    output: &Path,
    inputs: impl IntoIterator<Item = impl AsRef<Path>>,
) -> Result<()> {
    // Only a regular file is lost by writing, and opening a pipe to compare it would wait.
    let is_output = |input: &Path| {
        input.is_file() && output.is_file() && is_same_file(input, output).unwrap_or(false)
    };
    let is_stdin =
        || Handle::stdin().is_ok_and(|stdin| Handle::from_path(output).ok() == Some(stdin));
    if inputs.into_iter().any(|input| is_output(input.as_ref())) || output.is_file() && is_stdin() {
        refuse!("{} is both an input and an output; name another output", output.display());
    }
    Ok(())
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
