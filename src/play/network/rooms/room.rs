//! Two seats, and what each has said in the game under way.

use super::messages::{Notice, Presence};
use super::outbox::{Client, Outbox};
use crate::game::settings::{LATER_RULES, SettingsText, name_or};
use crate::play::network::packet::Packet;
use crate::play::network::remote_match::Invitation;
use std::net::IpAddr;
use std::time::Instant;

pub(super) const HOST: usize = 0;
pub(super) const GUEST: usize = 1;
/// For what one side says in one game. That is under 70 KB on the largest board.
const MAX_LOG_KB: usize = 128;

pub(super) struct Seat {
    name: String,
    /// The secret by which a page comes back to it. A terminal has none, and cannot come back.
    pub token: Option<String>,
    pub client: Option<Client>,
    /// Its packets in this game, one to a line.
    log: String,
    wants_rematch: bool,
    pub has_left: bool,
}

impl Seat {
    pub fn new(name: &str, default_name: &str, token: Option<String>) -> Seat {
        let name = name_or(name, default_name);
        Seat {
            name,
            token,
            client: None,
            log: String::new(),
            wants_rematch: false,
            has_left: false,
        }
    }
}

pub(super) struct Room {
    /// Never parsed here, for a program remembers every shape that it has met.
    rules: SettingsText,
    pub needs: Vec<&'static str>,
    /// The host's, and then the guest's once there is one.
    pub seats: Vec<Seat>,
    /// The number of rematches so far.
    game: u32,
    pub opened_from: IpAddr,
    pub last_used: Instant,
}

impl Room {
    pub fn new(invitation: Invitation, host: Seat, opened_from: IpAddr, now: Instant) -> Room {
        let is_needed = |rule: &&str| invitation.needs.iter().any(|needed| needed == rule);
        let needs = LATER_RULES.into_iter().filter(is_needed).collect();
        let rules = invitation.rules;
        Room { rules, needs, seats: vec![host], game: 0, opened_from, last_used: now }
    }

    pub fn is_empty(&self) -> bool {
        self.seats.iter().all(|seat| seat.client.is_none())
    }

    fn client_opposite(&self, seat: usize) -> Option<Client> {
        self.seats.get(1 - seat)?.client
    }

    /// Seats `client`, and sends what it has missed after `heard` packets of the game `game`.
    pub fn sit(&mut self, seat: usize, client: Client, game: u32, heard: usize, out: &mut Outbox) {
        let client = Some(client);
        self.seats[seat].client = client;
        if seat == GUEST {
            let name = self.seats[HOST].name.clone();
            out.send(client, &Packet::Welcome { name, rules: self.rules.clone() });
        }
        self.tell_game(seat, out);
        if let Some(other) = self.seats.get(1 - seat) {
            for line in other.log.lines().skip(if game == self.game { heard } else { 0 }) {
                out.send_line(client, line);
            }
            self.tell_about(1 - seat, out);
            self.tell_about(seat, out);
        }
    }

    /// The seat has lost its connection, or has given up its place if it `has_left`.
    pub fn vacate(&mut self, seat: usize, has_left: bool, out: &mut Outbox) {
        let vacated = &mut self.seats[seat];
        vacated.client = None;
        vacated.has_left = has_left || vacated.token.is_none();
        self.tell_about(seat, out);
    }

    /// The client of a terminal whose opponent has left. It learns that only by losing its connection.
    pub fn deserted_terminal(&self) -> Option<Client> {
        let guest = self.seats.get(GUEST)?;
        guest.client.filter(|_| guest.token.is_none() && self.seats[HOST].has_left)
    }

    pub fn relay(&mut self, seat: usize, packet: &Packet, out: &mut Outbox) -> Result<(), String> {
        let line = packet.to_line();
        let log = &mut self.seats[seat].log;
        if log.len() + line.len() >= MAX_LOG_KB << 10 {
            return Err(format!("a player may send at most {MAX_LOG_KB} KB in one game"));
        }
        log.extend([&line, "\n"]);
        out.send_line(self.client_opposite(seat), &line);
        Ok(())
    }

    /// The next game begins when both have asked for it.
    pub fn ask_for_rematch(&mut self, seat: usize, after_game: u32, out: &mut Outbox) {
        if after_game != self.game {
            return;
        }
        self.seats[seat].wants_rematch = true;
        if self.seats.get(1 - seat).is_some_and(|other| other.wants_rematch) {
            self.game += 1;
            for each in [HOST, GUEST] {
                self.seats[each].log.clear();
                self.seats[each].wants_rematch = false;
                self.tell_game(each, out);
            }
            self.tell_about(1 - seat, out);
        }
        self.tell_about(seat, out);
    }

    /// The host moves first in the first game, and then they take turns at that.
    fn tell_game(&self, seat: usize, out: &mut Outbox) {
        let Seat { client, log, .. } = &self.seats[seat];
        let side = (seat + self.game as usize) % 2;
        out.send(*client, &Notice::Seated { game: self.game, side, said: log.lines().count() });
    }

    fn tell_about(&self, seat: usize, out: &mut Outbox) {
        let Seat { name, client, wants_rematch, has_left, .. } = &self.seats[seat];
        let presence = match client {
            Some(_) => Presence::Here,
            None if *has_left => Presence::Left,
            None => Presence::Away,
        };
        let notice = Notice::Friend { name, presence, rematch: *wants_rematch };
        out.send(self.client_opposite(seat), &notice);
    }
}
