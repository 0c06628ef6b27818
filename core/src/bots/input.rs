//! A child's standard input, which fails with `WouldBlock` when the child has stopped reading.

use std::io::{self, Write};
use std::process::ChildStdin;

pub(super) type Input = Box<dyn Write + Send>;

#[cfg(unix)]
pub(super) fn never_blocking(stdin: ChildStdin) -> io::Result<Input> {
    rustix::io::ioctl_fionbio(&stdin, true)?;
    Ok(Box::new(stdin))
}

#[cfg(not(unix))]
pub(super) fn never_blocking(stdin: ChildStdin) -> io::Result<Input> {
    Ok(Box::new(queue::Queue::before(stdin)?))
}

/// Where a pipe always blocks, a thread waits in our place.
#[cfg(any(not(unix), test))]
mod queue {
    use std::io::{self, Write};
    use std::sync::mpsc::{self, SyncSender, TrySendError};

    /// More than the questions of one game.
    const MOST_WRITES: usize = 1024;

    pub struct Queue(SyncSender<Vec<u8>>);

    impl Queue {
        pub fn before(mut pipe: impl Write + Send + 'static) -> io::Result<Queue> {
            let (sender, writes) = mpsc::sync_channel::<Vec<u8>>(MOST_WRITES);
            let pass_on = move || writes.iter().try_for_each(|bytes| pipe.write_all(&bytes));
            std::thread::Builder::new().spawn(pass_on)?;
            Ok(Queue(sender))
        }
    }

    impl Write for Queue {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            match self.0.try_send(bytes.to_vec()) {
                Ok(()) => Ok(bytes.len()),
                Err(TrySendError::Full(_)) => Err(io::ErrorKind::WouldBlock.into()),
                Err(TrySendError::Disconnected(_)) => Err(io::ErrorKind::BrokenPipe.into()),
            }
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::queue::Queue;
    use std::io::{self, Write};

    #[test]
    fn a_queue_refuses_to_wait_and_delivers_what_it_took() {
        let (reader, writer) = io::pipe().unwrap();
        let mut queue = Queue::before(writer).unwrap();
        let mut taken = 0;
        let refusal = loop {
            match queue.write(&[b'x'; 1000]) {
                Ok(count) => taken += count,
                Err(cause) => break cause,
            }
        };
        assert_eq!(refusal.kind(), io::ErrorKind::WouldBlock);
        drop(queue);
        assert_eq!(io::read_to_string(reader).unwrap().len(), taken);
    }
}
