//! One client's socket, with the limits on its rate and its silence.

use super::channel::Channel;
use super::site::Site;
use crate::play::network::lobby::GREETING_TIMEOUT;
use crate::play::network::wire::LONGEST_SILENCE;
use mio::net::TcpStream;
use std::io::{self, ErrorKind, Read};
use std::net::{IpAddr, Shutdown};
use std::time::{Duration, Instant};

/// A client may send this much in each `RATE_PERIOD`, which is more than any whole game.
const MAX_RATE_KB: usize = 256;
const RATE_PERIOD: Duration = Duration::from_secs(10);
/// A client that is further behind than a whole game has stopped reading.
const MAX_BACKLOG: usize = 256 << 10;
const READ_SIZE: usize = 4096;

/// What has come from a client.
pub(super) enum Arrival {
    Nothing,
    Message(Vec<u8>),
    /// The reason to refuse it.
    Offence(String),
    End,
}

pub(super) struct Connection<'a> {
    stream: TcpStream,
    pub from: IpAddr,
    pub channel: Channel<'a>,
    /// It is dropped then, unless a message comes first.
    pub deadline: Instant,
    period_start: Instant,
    bytes_in_period: usize,
}

impl<'a> Connection<'a> {
    pub fn new(stream: TcpStream, from: IpAddr, now: Instant) -> Connection<'a> {
        let deadline = now + GREETING_TIMEOUT;
        let channel = Channel::new();
        Connection { stream, from, channel, deadline, period_start: now, bytes_in_period: 0 }
    }

    /// Reads until there is something to tell. The socket has no more only after `Nothing`.
    pub fn receive(&mut self, site: &'a Site, now: Instant) -> Arrival {
        if now - self.period_start >= RATE_PERIOD {
            (self.period_start, self.bytes_in_period) = (now, 0);
        }
        let mut bytes = [0; READ_SIZE];
        loop {
            match self.channel.next_message(site) {
                Ok(Some(message)) => {
                    self.deadline = now + LONGEST_SILENCE;
                    return Arrival::Message(message);
                }
                Ok(None) => {}
                Err(reason) => return Arrival::Offence(reason),
            }
            if self.bytes_in_period > MAX_RATE_KB << 10 {
                return self.too_fast();
            }
            match self.stream.read(&mut bytes) {
                Ok(0) => return Arrival::End,
                Ok(count) => {
                    self.bytes_in_period += count;
                    self.channel.take_in(&bytes[..count]);
                }
                Err(error) if error.kind() == ErrorKind::WouldBlock => return Arrival::Nothing,
                Err(_) => return Arrival::End,
            }
        }
    }

    fn too_fast(&self) -> Arrival {
        if self.channel.is_closed() {
            return Arrival::Nothing;
        }
        let seconds = RATE_PERIOD.as_secs();
        Arrival::Offence(format!("a player may send at most {MAX_RATE_KB} KB in {seconds} seconds"))
    }

    /// Writes as much as the socket takes. After an error, the connection is of no more use.
    pub fn flush(&mut self, now: Instant) -> io::Result<()> {
        match self.channel.write_to(&mut self.stream) {
            // The client closes first, for a socket that is closed with unread bytes loses our last.
            Ok(()) if self.channel.is_closed() => {
                self.deadline = self.deadline.min(now + GREETING_TIMEOUT);
                self.stream.shutdown(Shutdown::Write)
            }
            Err(error) if error.kind() == ErrorKind::WouldBlock => {
                if self.channel.backlog() > MAX_BACKLOG {
                    return Err(error);
                }
                // A slow download goes on for as long as it moves.
                if self.channel.is_closed() {
                    self.deadline = now + LONGEST_SILENCE;
                }
                Ok(())
            }
            outcome => outcome,
        }
    }
}
