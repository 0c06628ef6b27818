//! A file that long work saves again and again.

use crate::base::error::{Result, refuse};
use crate::runner::run::Files;
use crate::system::output::Output;
use std::io::{self, BufWriter, Write};
use std::time::{Duration, Instant};

const BETWEEN_SAVES: Duration = Duration::from_secs(2);
/// A large file is saved less often, so that saving takes at most about one part in this many.
const WORK_PER_SAVE: u32 = 20;

pub(crate) struct Checkpoint {
    pub output: Output,
    /// Whether the work goes on from what the file holds.
    pub is_resumed: bool,
    due: Instant,
}

impl Checkpoint {
    /// Checks the file, if there is one, and does not change it.
    pub fn open(files: &Files) -> Result<Option<Checkpoint>> {
        let [output, _] = files.claim()?;
        if files.resume && !output.as_ref().is_some_and(Output::is_file) {
            refuse!("`resume` needs `output` with the name of a file");
        }
        Ok(output.map(|output| Checkpoint {
            is_resumed: files.resume && output.has_content(),
            output,
            due: Instant::now() + BETWEEN_SAVES,
        }))
    }

    pub fn is_due(&self) -> bool {
        self.output.is_file() && Instant::now() >= self.due
    }

    /// Replaces the file by these pieces of text.
    pub fn save(&mut self, pieces: impl IntoIterator<Item = String>) -> Result<()> {
        let start = Instant::now();
        self.output.replace_with(|file| {
            let mut file = BufWriter::new(file);
            let written: io::Result<()> =
                pieces.into_iter().try_for_each(|text| file.write_all(text.as_bytes()));
            written.and_then(|()| file.flush()).map_err(|cause| self.output.failed(cause))
        })?;
        self.due = Instant::now() + BETWEEN_SAVES.max(WORK_PER_SAVE * start.elapsed());
        Ok(())
    }
}
