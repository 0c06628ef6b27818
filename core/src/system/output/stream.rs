//! A device, a pipe or an open descriptor, which can be neither locked nor replaced.

#[cfg(unix)]
use super::descriptor;
#[cfg(unix)]
use super::pipe::Relay;
use std::fs::{File, OpenOptions};
use std::io;
use std::path::Path;

#[derive(Default)]
pub(super) struct Stream {
    #[cfg(unix)]
    relays: std::sync::Mutex<Vec<Relay>>,
}

#[cfg(unix)]
impl Stream {
    pub fn is_already_open(name: &Path) -> bool {
        descriptor::is_descriptor(name)
    }

    pub fn open(&self, path: &Path) -> io::Result<File> {
        use std::os::unix::fs::FileTypeExt;

        if let Some(stream) = descriptor::standard_stream(path) {
            return Ok(stream);
        }
        if !path.metadata()?.file_type().is_fifo() {
            return OpenOptions::new().append(true).open(path);
        }
        let (relay, file) = Relay::start(path)?;
        self.relays.lock().expect("no holder panics").push(relay);
        Ok(file)
    }

    /// Waits until what was written has left this process.
    pub fn finish(&self) -> io::Result<()> {
        let relays = std::mem::take(&mut *self.relays.lock().expect("no holder panics"));
        relays.into_iter().try_for_each(Relay::finish)
    }
}

#[cfg(not(unix))]
impl Stream {
    pub fn is_already_open(_: &Path) -> bool {
        false
    }

    pub fn open(&self, path: &Path) -> io::Result<File> {
        OpenOptions::new().append(true).open(path)
    }

    pub fn finish(&self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        let _ = self.finish();
    }
}
