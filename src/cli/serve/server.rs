//! One thread that waits on every socket, and carries messages between them and the rooms.

use super::channel::Channel;
use super::connection::{Arrival, Connection};
use super::site::{Site, refusal};
use crate::play::network::rooms::Rooms;
use crate::play::network::rooms::outbox::{Client, Order};
use crate::play::network::wire::PING_INTERVAL;
use mio::net::TcpListener;
use mio::{Events, Interest, Poll, Token};
use std::collections::{BTreeSet, HashMap};
use std::io::{self, ErrorKind};
use std::net::IpAddr;
use std::time::Instant;

const LISTENER: Client = 0;
const MAX_CONNECTIONS: usize = 4000;
/// Loopback has no such limit, for everybody behind a proxy comes from there.
const MAX_CONNECTIONS_PER_ADDRESS: usize = 400;
/// For the standard streams, the listener and the poll.
const SPARE_FILES: usize = 16;

pub(super) struct Server<'a> {
    site: &'a Site,
    poll: Poll,
    listener: TcpListener,
    connections: HashMap<Client, Connection<'a>>,
    last_client: Client,
    rooms: Rooms,
    /// Those that may have something to write.
    to_flush: BTreeSet<Client>,
}

impl<'a> Server<'a> {
    pub fn new(site: &'a Site, listener: std::net::TcpListener) -> io::Result<Server<'a>> {
        rlimit::increase_nofile_limit((MAX_CONNECTIONS + SPARE_FILES) as u64)?;
        let poll = Poll::new()?;
        let mut listener = TcpListener::from_std(listener);
        poll.registry().register(&mut listener, Token(LISTENER), Interest::READABLE)?;
        Ok(Server {
            site,
            poll,
            listener,
            connections: HashMap::new(),
            last_client: LISTENER,
            rooms: Rooms::default(),
            to_flush: BTreeSet::new(),
        })
    }

    /// Ends only if the system fails.
    pub fn run(&mut self) -> io::Result<()> {
        let mut events = Events::with_capacity(256);
        let mut next_tick = Instant::now() + PING_INTERVAL;
        loop {
            let wait = next_tick.saturating_duration_since(Instant::now());
            match self.poll.poll(&mut events, Some(wait)) {
                Err(error) if error.kind() != ErrorKind::Interrupted => return Err(error),
                _ => {}
            }
            let now = Instant::now();
            for event in &events {
                match event.token().0 {
                    LISTENER => self.accept(now),
                    client => self.receive(client, now),
                }
            }
            if now >= next_tick {
                next_tick = now + PING_INTERVAL;
                self.tick(now);
            }
            self.flush(now);
        }
    }

    fn accept(&mut self, now: Instant) {
        while let Ok((mut stream, address)) = self.listener.accept() {
            let from = address.ip().to_canonical();
            if self.is_full_for(from) {
                let mut channel = Channel::new();
                channel
                    .reply(refusal("503 Service Unavailable", "There are too many connections."));
                let _ = channel.write_to(&mut stream);
                continue;
            }
            self.last_client += 1;
            let (token, interest) =
                (Token(self.last_client), Interest::READABLE | Interest::WRITABLE);
            let _ = stream.set_nodelay(true);
            if self.poll.registry().register(&mut stream, token, interest).is_ok() {
                self.connections.insert(self.last_client, Connection::new(stream, from, now));
            }
        }
    }

    fn is_full_for(&self, from: IpAddr) -> bool {
        let from_there = self.connections.values().filter(|connection| connection.from == from);
        self.connections.len() >= MAX_CONNECTIONS
            || !from.is_loopback() && from_there.count() >= MAX_CONNECTIONS_PER_ADDRESS
    }

    fn receive(&mut self, client: Client, now: Instant) {
        self.to_flush.insert(client);
        while let Some(connection) = self.connections.get_mut(&client) {
            match connection.receive(self.site, now) {
                Arrival::Nothing => break,
                Arrival::Message(message) => {
                    self.rooms.hear(client, connection.from, &message, now)
                }
                Arrival::Offence(reason) => self.rooms.refuse(client, reason),
                Arrival::End => {
                    // A client may stop writing before it has read its answer.
                    let _ = connection.flush(now);
                    self.drop_client(client);
                }
            }
            // At once, so that a client who is refused is heard no more.
            self.carry_out_orders();
        }
    }

    fn tick(&mut self, now: Instant) {
        let overdue = self.connections.iter().filter(|(_, connection)| connection.deadline <= now);
        for client in Vec::from_iter(overdue.map(|(&client, _)| client)) {
            self.drop_client(client);
        }
        self.rooms.tick(now);
        self.carry_out_orders();
        // The listener gives no second sign for those who came when no file was left.
        self.accept(now);
    }

    fn carry_out_orders(&mut self) {
        for (client, order) in self.rooms.outbox.0.drain(..) {
            let Some(connection) = self.connections.get_mut(&client) else { continue };
            match order {
                Order::Send(message) => connection.channel.send(message),
                Order::Close => connection.channel.close(),
            }
            self.to_flush.insert(client);
        }
    }

    fn flush(&mut self, now: Instant) {
        while let Some(client) = self.to_flush.pop_first() {
            let Some(connection) = self.connections.get_mut(&client) else { continue };
            if connection.flush(now).is_err() {
                self.drop_client(client);
                self.carry_out_orders();
            }
        }
    }

    fn drop_client(&mut self, client: Client) {
        self.connections.remove(&client);
        self.rooms.disconnect(client);
    }
}
