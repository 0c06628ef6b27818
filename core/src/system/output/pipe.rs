//! Writing to a pipe whose reader may never come, or never read.
//!
//! Nothing can end a blocked write. So writers get a socket, and a thread passes on what arrives
//! there. After an interrupt that thread may discard the rest, which lets a run end in good order.

use crate::base::stop::Stop;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags};
use rustix::io::Errno;
use std::fs::File;
use std::io::{self, BufReader, Write};
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// How long a reader may keep us waiting after an interrupt.
const GRACE: Duration = Duration::from_secs(1);
const TICK: Duration = Duration::from_millis(20);

struct Interrupt {
    stop: Stop,
    on_giving_up: fn(&Path),
}

static INTERRUPT: OnceLock<Interrupt> = OnceLock::new();

/// From now on, no pipe is waited for long once `stop` is requested.
pub fn give_up_pipes_after(stop: Stop, on_giving_up: fn(&Path)) {
    INTERRUPT.get_or_init(|| Interrupt { stop, on_giving_up });
}

pub(super) struct Relay {
    entrance: UnixStream,
    thread: JoinHandle<io::Result<()>>,
}

impl Relay {
    /// The relay, and the file that feeds it.
    pub fn start(path: &Path) -> io::Result<(Relay, File)> {
        let pipe = Pipe { path: path.into(), file: open(path)?, interrupted_at: None };
        let (entrance, exit) = UnixStream::pair()?;
        let file = File::from(OwnedFd::from(entrance.try_clone()?));
        let thread = thread::Builder::new().spawn(move || pass_on(&exit, pipe))?;
        Ok((Relay { entrance, thread }, file))
    }

    /// Waits until all that was written has been passed on, or given up.
    pub fn finish(self) -> io::Result<()> {
        let _ = self.entrance.shutdown(Shutdown::Write);
        self.thread.join().expect("relaying does not panic")
    }
}

fn pass_on(exit: &UnixStream, mut pipe: Pipe) -> io::Result<()> {
    let mut source = BufReader::with_capacity(1 << 16, exit);
    let mut ending = io::copy(&mut source, &mut pipe).map(drop);
    if let Some(interrupt) = INTERRUPT.get().filter(|_| ending.is_err() && pipe.is_given_up()) {
        (interrupt.on_giving_up)(&pipe.path);
        ending = Ok(());
    }
    if ending.is_err() {
        // The writer then meets a broken pipe, as we did.
        let _ = exit.shutdown(Shutdown::Both);
    }
    let _ = io::copy(&mut source, &mut io::sink());
    ending
}

/// `None` while the pipe has no reader.
fn open(path: &Path) -> io::Result<Option<File>> {
    let flags = OFlags::WRONLY | OFlags::NONBLOCK | OFlags::CLOEXEC;
    match rustix::fs::open(path, flags, Mode::empty()) {
        Ok(descriptor) => Ok(Some(descriptor.into())),
        Err(Errno::NXIO) => Ok(None),
        Err(cause) => Err(cause.into()),
    }
}

struct Pipe {
    path: PathBuf,
    file: Option<File>,
    interrupted_at: Option<Instant>,
}

impl Pipe {
    fn is_given_up(&mut self) -> bool {
        let is_interrupted = INTERRUPT.get().is_some_and(|interrupt| interrupt.stop.is_requested());
        is_interrupted && self.interrupted_at.get_or_insert_with(Instant::now).elapsed() > GRACE
    }
}

impl Write for Pipe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        loop {
            if let Some(file) = &mut self.file {
                match file.write(bytes) {
                    Err(cause) if cause.kind() == io::ErrorKind::WouldBlock => {}
                    written => return written,
                }
                if has_room_within(file, TICK) {
                    continue;
                }
            } else {
                thread::sleep(TICK);
                self.file = open(&self.path)?;
            }
            if self.is_given_up() {
                return Err(io::ErrorKind::TimedOut.into());
            }
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Waits until a write to `stream` would not block, and says whether that time came.
pub fn has_room_within(stream: impl std::os::fd::AsFd, most: Duration) -> bool {
    let most = Timespec::try_from(most).ok();
    poll(&mut [PollFd::new(&stream, PollFlags::OUT)], most.as_ref()) != Ok(0)
}
