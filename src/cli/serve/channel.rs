//! Turns the bytes of one connection into messages, and back. It has no socket.
//!
//! A browser begins with an HTTP request, and may go on to a WebSocket. A terminal begins with `{`,
//! and sends a message to a line.

use super::site::{Reply, Site, refusal};
use crate::play::network::wire::MAX_LINE;
use std::io::{self, Read, Write};
use tungstenite::handshake::machine::TryParse;
use tungstenite::handshake::server::Request;
use tungstenite::protocol::{Role, WebSocketConfig, WebSocketContext};
use tungstenite::{Error, Message};

const MAX_MESSAGE: usize = MAX_LINE as usize;
/// The library's own is 128 KB for each connection.
const READ_BUFFER_SIZE: usize = 1024;

/// What has come in and what is to go out, as a stream that never blocks.
#[derive(Default)]
struct Buffers {
    input: Vec<u8>,
    output: Vec<u8>,
}

impl Read for Buffers {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        if self.input.is_empty() {
            return Err(io::ErrorKind::WouldBlock.into());
        }
        let count = self.input.as_slice().read(bytes)?;
        self.input.drain(..count);
        Ok(count)
    }
}

impl Write for Buffers {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.output.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

enum Framing {
    Undecided,
    Lines,
    WebSocket(Box<WebSocketContext>),
    /// Nothing more is taken in, and what is left goes out.
    Closed,
}

pub(crate) struct Channel<'a> {
    framing: Framing,
    buffers: Buffers,
    /// It follows the buffered output. The page is large, so it is not copied.
    body: &'a [u8],
}

impl<'a> Channel<'a> {
    pub fn new() -> Channel<'a> {
        Channel { framing: Framing::Undecided, buffers: Buffers::default(), body: &[] }
    }

    pub fn is_closed(&self) -> bool {
        matches!(self.framing, Framing::Closed)
    }

    pub fn take_in(&mut self, bytes: &[u8]) {
        if !self.is_closed() {
            self.buffers.input.extend(bytes);
        }
    }

    /// The next whole message, if one has come. An error is the reason to refuse the client.
    pub fn next_message(&mut self, site: &'a Site) -> Result<Option<Vec<u8>>, String> {
        if matches!(self.framing, Framing::Undecided) {
            self.decide_framing(site);
        }
        match &mut self.framing {
            Framing::Undecided | Framing::Closed => Ok(None),
            Framing::Lines => next_line(&mut self.buffers.input),
            Framing::WebSocket(socket) => loop {
                match socket.read(&mut self.buffers) {
                    Ok(Message::Text(text)) => return Ok(Some(text.as_bytes().into())),
                    Ok(Message::Ping(_) | Message::Pong(_)) => {}
                    Ok(Message::Close(_)) => {
                        self.close();
                        return Ok(None);
                    }
                    Err(Error::Io(_)) => return Ok(None),
                    Err(Error::Capacity(_)) => return Err(too_long()),
                    Ok(_) | Err(_) => return Err("that is no WebSocket message of text".into()),
                }
            },
        }
    }

    fn decide_framing(&mut self, site: &'a Site) {
        let input = &mut self.buffers.input;
        if input.starts_with(b"{") {
            self.framing = Framing::Lines;
            return;
        }
        let reply = match Request::try_parse(input) {
            Ok(Some((length, request))) => {
                input.drain(..length);
                site.answer(&request)
            }
            Ok(None) if input.len() <= MAX_MESSAGE => return,
            Ok(None) => refusal("431 Request Header Fields Too Large", "The request is too long."),
            Err(_) => refusal("400 Bad Request", "battlesim answers only GET, in HTTP/1.1."),
        };
        self.reply(reply);
    }

    pub(super) fn reply(&mut self, reply: Reply<'a>) {
        match reply {
            Reply::Upgrade(head) => {
                let limits = WebSocketConfig::default()
                    .read_buffer_size(READ_BUFFER_SIZE)
                    .write_buffer_size(0)
                    .max_frame_size(Some(MAX_MESSAGE))
                    .max_message_size(Some(MAX_MESSAGE));
                let socket = WebSocketContext::new(Role::Server, Some(limits));
                self.buffers.output = head;
                self.framing = Framing::WebSocket(Box::new(socket));
            }
            Reply::Final { head, body } => {
                self.buffers.output = head.into();
                self.body = body.as_bytes();
                self.close();
            }
        }
    }

    pub fn send(&mut self, message: String) {
        match &mut self.framing {
            Framing::Undecided | Framing::Closed => {}
            Framing::Lines => self.buffers.output.extend((message + "\n").bytes()),
            // A buffer takes everything, so this fails only if the client has said goodbye.
            Framing::WebSocket(socket) => _ = socket.write(&mut self.buffers, message.into()),
        }
    }

    pub fn close(&mut self) {
        if let Framing::WebSocket(socket) = &mut self.framing {
            let _ = socket.close(&mut self.buffers, None);
        }
        self.framing = Framing::Closed;
        self.buffers.input = Vec::new();
    }

    /// The bytes of messages that wait to go out.
    pub(super) fn backlog(&self) -> usize {
        self.buffers.output.len()
    }

    /// Writes everything that waits, or fails, as when `stream` would block.
    pub fn write_to(&mut self, stream: &mut impl Write) -> io::Result<()> {
        while !self.buffers.output.is_empty() {
            let count = stream.write(&self.buffers.output)?;
            self.buffers.output.drain(..count);
        }
        while !self.body.is_empty() {
            self.body = &self.body[stream.write(self.body)?..];
        }
        Ok(())
    }
}

fn next_line(input: &mut Vec<u8>) -> Result<Option<Vec<u8>>, String> {
    let end = input.iter().position(|&byte| byte == b'\n');
    if end.unwrap_or(input.len()) > MAX_MESSAGE {
        return Err(too_long());
    }
    Ok(end.map(|end| input.drain(..=end).collect()))
}

fn too_long() -> String {
    format!("a message may have at most {} KB", MAX_MESSAGE >> 10)
}
