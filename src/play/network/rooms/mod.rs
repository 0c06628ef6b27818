//! The games of a server, with no socket or clock.
//!
//! The server knows no rule and no fleet. It gives out seats, and passes the packets of each side
//! to the other. It also keeps them, so that a side that comes back can catch up.

mod messages;
pub(crate) mod outbox;
mod room;
#[cfg(test)]
mod tests;

use super::lobby::{check_guest, fresh_code};
use super::packet::Packet;
use messages::{Notice, Request};
use outbox::{Client, Outbox};
use qrcodegen::{QrCode, QrCodeEcc};
use room::{GUEST, HOST, Room, Seat};
use std::collections::HashMap;
use std::net::IpAddr;
use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

const MAX_ROOMS: usize = 1000;
/// Loopback has no such limit, for everybody behind a proxy comes from there.
const MAX_ROOMS_PER_ADDRESS: usize = 100;
/// How long a room is kept with nobody in it.
const HOURS_KEPT: u64 = 12;
/// That is 79 bits.
const CODE_LENGTH: usize = 16;
const TOKEN_LENGTHS: RangeInclusive<usize> = 16..=64;
const MAX_LINK_LENGTH: usize = 200;

/// An error is the reason for a refusal.
type Outcome<T = ()> = Result<T, String>;

#[derive(Default)]
pub(crate) struct Rooms {
    by_code: HashMap<String, Room>,
    /// The code and the seat of each client that has one.
    seated: HashMap<Client, (String, usize)>,
    pub outbox: Outbox,
}

impl Rooms {
    /// Takes in a message. Afterwards the client has a seat, or is to be closed.
    pub fn hear(&mut self, client: Client, from: IpAddr, message: &[u8], now: Instant) {
        let outcome = match (serde_json::from_slice(message), self.seated.get(&client).cloned()) {
            (Ok(request), Some((code, seat))) => self.obey(client, &code, seat, request),
            (Ok(request), None) => self.admit(client, from, request, now),
            // As between terminals, so that a later version can add messages.
            (Err(_), Some(_)) => Ok(()),
            (Err(_), None) => Err("that is no message of battlesim's".into()),
        };
        if let Err(reason) = outcome {
            self.refuse(client, reason);
        }
    }

    /// Sends a client away. A page keeps its seat.
    pub fn refuse(&mut self, client: Client, reason: String) {
        self.outbox.send(Some(client), &Packet::Refused { reason });
        self.dismiss(client, false);
    }

    /// Takes in that a connection has ended.
    pub fn disconnect(&mut self, client: Client) {
        self.dismiss(client, false);
    }

    /// Pings every seat, and forgets the rooms that have been empty for too long.
    pub fn tick(&mut self, now: Instant) {
        for &client in self.seated.keys() {
            self.outbox.send(Some(client), &Packet::Ping);
        }
        self.by_code.retain(|_, room| {
            if !room.is_empty() {
                room.last_used = now;
            }
            now - room.last_used < Duration::from_secs(HOURS_KEPT * 3600)
        });
    }

    /// Answers the first message of a client.
    fn admit(&mut self, client: Client, from: IpAddr, request: Request, now: Instant) -> Outcome {
        match request {
            Request::Open { invitation, name, token, link } => {
                self.check_space(from)?;
                let host = Seat::new(&name, "Host", Some(checked_token(token)?));
                let code = fresh_code(CODE_LENGTH);
                let qr = link.map(|link| qr_rows(&(link + &code))).transpose()?.unwrap_or_default();
                self.outbox.send(Some(client), &Notice::Opened { code: &code, qr });
                self.by_code.insert(code.clone(), Room::new(invitation, host, from, now));
                self.sit(client, code, HOST, 0, 0);
            }
            Request::Join { code, name, token, game, heard } => {
                let (code, room) = self.find(&code)?;
                let token = Some(checked_token(token)?);
                let seat = match room.seats.iter().position(|seat| seat.token == token) {
                    Some(seat) if room.seats[seat].has_left => Err("you have left this game")?,
                    Some(seat) => seat,
                    None => add_guest(room, &name, token)?,
                };
                if let Some(earlier) = room.seats[seat].client {
                    self.refuse(earlier, "this game is now open in another tab".into());
                }
                self.sit(client, code, seat, game, heard);
            }
            Request::Packet(Packet::Hello { version, code, name, can }) => {
                let (code, room) = self.find(&code)?;
                check_guest(version, &can, &room.needs)?;
                let seat = add_guest(room, &name, None)?;
                self.sit(client, code, seat, 0, 0);
            }
            _ => return Err("open or join a game first".into()),
        }
        Ok(())
    }

    fn check_space(&self, from: IpAddr) -> Outcome {
        if self.by_code.len() >= MAX_ROOMS {
            return Err(format!("this server has {MAX_ROOMS} games, and no room for another"));
        }
        let opened = self.by_code.values().filter(|room| room.opened_from == from);
        if !from.is_loopback() && opened.count() >= MAX_ROOMS_PER_ADDRESS {
            return Err(format!("one address may have at most {MAX_ROOMS_PER_ADDRESS} games open"));
        }
        Ok(())
    }

    fn find(&mut self, typed_code: &str) -> Outcome<(String, &mut Room)> {
        let code = typed_code.trim().to_ascii_lowercase();
        let room = self.by_code.get_mut(&code).ok_or(
            "there is no such game: the code is wrong, the game has ended, or the server was restarted",
        )?;
        Ok((code, room))
    }

    fn sit(&mut self, client: Client, code: String, seat: usize, game: u32, heard: usize) {
        let room = self.by_code.get_mut(&code).expect("the room was just found");
        room.sit(seat, client, game, heard, &mut self.outbox);
        self.seated.insert(client, (code, seat));
    }

    /// Answers a client that has a seat.
    fn obey(&mut self, client: Client, code: &str, seat: usize, request: Request) -> Outcome {
        let room = self.by_code.get_mut(code).expect("a room is kept while somebody is in it");
        match request {
            Request::Open { .. } | Request::Join { .. } | Request::Packet(Packet::Hello { .. }) => {
                return Err("you already have a seat".into());
            }
            // A player must not be able to speak as the server does.
            Request::Packet(Packet::Ping | Packet::Refused { .. } | Packet::Welcome { .. }) => {}
            Request::Packet(packet) => room.relay(seat, &packet, &mut self.outbox)?,
            Request::Rematch { game } => room.ask_for_rematch(seat, game, &mut self.outbox),
            Request::Leave => self.dismiss(client, true),
        }
        Ok(())
    }

    fn dismiss(&mut self, client: Client, has_left: bool) {
        self.outbox.close(client);
        let Some((code, seat)) = self.seated.remove(&client) else { return };
        let room = self.by_code.get_mut(&code).expect("a room is kept while somebody is in it");
        room.vacate(seat, has_left, &mut self.outbox);
        if let Some(terminal) = room.deserted_terminal() {
            self.dismiss(terminal, true);
        } else if room.seats.iter().all(|seat| seat.has_left) {
            self.by_code.remove(&code);
        }
    }
}

fn add_guest(room: &mut Room, name: &str, token: Option<String>) -> Outcome<usize> {
    if room.seats.len() > GUEST {
        return Err("this game already has its two players".into());
    }
    room.seats.push(Seat::new(name, "Guest", token));
    Ok(GUEST)
}

fn checked_token(token: String) -> Outcome<String> {
    if !TOKEN_LENGTHS.contains(&token.len()) {
        let (least, most) = TOKEN_LENGTHS.into_inner();
        return Err(format!("a token must have from {least} to {most} characters"));
    }
    Ok(token)
}

fn qr_rows(link: &str) -> Outcome<Vec<String>> {
    if link.len() > MAX_LINK_LENGTH {
        return Err(format!("a link may have at most {MAX_LINK_LENGTH} characters"));
    }
    let qr = QrCode::encode_text(link, QrCodeEcc::Medium).expect("a code holds far more");
    let square = |x, y| if qr.get_module(x, y) { '1' } else { '0' };
    Ok((0..qr.size()).map(|y| (0..qr.size()).map(|x| square(x, y)).collect()).collect())
}
