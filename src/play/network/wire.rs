//! A connection between two machines, which carries one JSON object to a line.

use super::packet::Packet;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender, TryRecvError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

pub(crate) const VERSION: u32 = 1;
/// Room for 64 ships with the longest names.
pub(crate) const MAX_LINE: u64 = 1 << 15;
pub(crate) const PING_INTERVAL: Duration = Duration::from_secs(5);
pub(crate) const LONGEST_SILENCE: Duration = Duration::from_secs(60);

pub(crate) fn send(mut stream: &TcpStream, message: &Packet) -> io::Result<()> {
    stream.write_all((message.to_line() + "\n").as_bytes())
}

/// The next line, or `None` if it is no message. An endless line comes in parts.
pub(crate) fn receive(reader: &mut impl BufRead) -> io::Result<Option<Packet>> {
    let mut line = Vec::new();
    match reader.take(MAX_LINE).read_until(b'\n', &mut line)? {
        0 => Err(io::ErrorKind::UnexpectedEof.into()),
        _ => Ok(serde_json::from_slice(&line).ok()),
    }
}

/// A connection that never blocks its user. What is no message is passed over.
pub(crate) struct Link {
    outgoing: Option<Sender<Packet>>,
    incoming: Receiver<Packet>,
    writer: Option<JoinHandle<()>>,
}

impl Link {
    pub(crate) fn new(reader: BufReader<TcpStream>) -> io::Result<Link> {
        let stream = reader.get_ref().try_clone()?;
        stream.set_nodelay(true)?;
        stream.set_read_timeout(Some(LONGEST_SILENCE))?;
        stream.set_write_timeout(Some(PING_INTERVAL))?;
        let (outgoing, to_send) = mpsc::channel();
        let (received, incoming) = mpsc::sync_channel(16);
        thread::spawn(move || keep_reading(reader, &received));
        let writer = thread::spawn(move || keep_writing(&stream, &to_send));
        Ok(Link { outgoing: Some(outgoing), incoming, writer: Some(writer) })
    }

    /// A failure shows as the end of what comes in.
    pub(crate) fn send(&self, message: Packet) {
        if let Some(outgoing) = &self.outgoing {
            let _ = outgoing.send(message);
        }
    }

    pub(crate) fn receive(&self) -> Result<Packet, TryRecvError> {
        self.incoming.try_recv()
    }
}

/// Waits until the last message has gone out.
impl Drop for Link {
    fn drop(&mut self) {
        self.outgoing = None;
        if let Some(writer) = self.writer.take() {
            let _ = writer.join();
        }
    }
}

fn keep_reading(mut reader: BufReader<TcpStream>, received: &SyncSender<Packet>) {
    while let Ok(line) = receive(&mut reader) {
        if let Some(message) = line
            && message != Packet::Ping
            && received.send(message).is_err()
        {
            break;
        }
    }
}

/// Pings when there is nothing to send, so that the other side does not give up.
fn keep_writing(stream: &TcpStream, to_send: &Receiver<Packet>) {
    loop {
        let message = match to_send.recv_timeout(PING_INTERVAL) {
            Ok(message) => message,
            Err(RecvTimeoutError::Timeout) => Packet::Ping,
            Err(RecvTimeoutError::Disconnected) => break,
        };
        if send(stream, &message).is_err() {
            break;
        }
    }
    let _ = stream.shutdown(Shutdown::Write);
}
