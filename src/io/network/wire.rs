//! The messages between two machines: one JSON object to a line.

use crate::game::settings::SettingsText;
use serde::{Deserialize, Serialize};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, TryRecvError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

pub(crate) const VERSION: u32 = 1;
/// Room for 64 ships with the longest names.
const MAX_LINE: u64 = 1 << 15;
const PING: Duration = Duration::from_secs(5);
const SILENCE: Duration = Duration::from_secs(60);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "say", rename_all = "lowercase")]
pub(crate) enum Message {
    Hello { version: u32, code: String, name: String },
    Refused { reason: String },
    Welcome { name: String, rules: SettingsText },
    Commit { hash: String },
    Shot { cell: String },
    Answer { result: String, ship: Option<usize>, wreck: Option<String> },
    Reveal { salt: String, layout: String },
    Ping,
}

pub(crate) fn send(mut stream: &TcpStream, message: &Message) -> io::Result<()> {
    stream.write_all((serde_json::to_string(message)? + "\n").as_bytes())
}

/// The next line, or `None` if it is no message. An endless line comes in parts.
pub(crate) fn receive(reader: &mut impl BufRead) -> io::Result<Option<Message>> {
    let mut line = Vec::new();
    match reader.take(MAX_LINE).read_until(b'\n', &mut line)? {
        0 => Err(io::ErrorKind::UnexpectedEof.into()),
        _ => Ok(serde_json::from_slice(&line).ok()),
    }
}

/// A connection that never blocks its user. What is no message is passed over.
pub(crate) struct Link {
    outgoing: Option<Sender<Message>>,
    incoming: Receiver<Message>,
    writer: Option<JoinHandle<()>>,
}

impl Link {
    pub(crate) fn new(mut reader: BufReader<TcpStream>) -> io::Result<Link> {
        let stream = reader.get_ref().try_clone()?;
        stream.set_nodelay(true)?;
        stream.set_read_timeout(Some(SILENCE))?;
        stream.set_write_timeout(Some(PING))?;
        let ((outgoing, to_send), (received, incoming)) = (mpsc::channel(), mpsc::sync_channel(16));
        thread::spawn(move || {
            while let Ok(message) = receive(&mut reader) {
                if message
                    .filter(|message| *message != Message::Ping)
                    .is_some_and(|message| received.send(message).is_err())
                {
                    break;
                }
            }
        });
        let writer = thread::spawn(move || {
            let next = || match to_send.recv_timeout(PING) {
                Err(RecvTimeoutError::Timeout) => Some(Message::Ping),
                message => message.ok(),
            };
            let _ = std::iter::from_fn(next).try_for_each(|message| send(&stream, &message));
            let _ = stream.shutdown(Shutdown::Write);
        });
        Ok(Link { outgoing: Some(outgoing), incoming, writer: Some(writer) })
    }

    /// A failure shows as the end of what comes in.
    pub(crate) fn send(&self, message: Message) {
        if let Some(outgoing) = &self.outgoing {
            let _ = outgoing.send(message);
        }
    }

    pub(crate) fn receive(&self) -> Result<Message, TryRecvError> {
        self.incoming.try_recv()
    }
}

/// Waits until the last message has gone out.
impl Drop for Link {
    fn drop(&mut self) {
        self.outgoing = None;
        let _ = self.writer.take().map(JoinHandle::join);
    }
}
