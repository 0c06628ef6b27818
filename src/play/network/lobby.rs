//! How two machines find each other.

use super::packet::Packet;
use super::wire::{self, Link, VERSION};
use crate::base::error::{Result, bad_input, failure};
use crate::base::stop::Stop;
use crate::base::text::{excerpt, quoted};
use crate::game::settings::{LATER_RULES, Settings, name_or};
use std::collections::VecDeque;
use std::io::{self, BufReader};
use std::net::{IpAddr, Shutdown, SocketAddr, TcpListener, TcpStream, ToSocketAddrs};
use std::sync::mpsc;
use std::time::Duration;

pub(crate) const GREETING_TIMEOUT: Duration = Duration::from_secs(10);
/// With more strangers than this at once, the one that came first is sent away.
const MOST_STRANGERS: usize = 64;
/// No two of these look alike.
const CODE_SYMBOLS: &[u8] = b"abcdefghjkmnpqrstuvwxyz23456789";
const CODE_LENGTH: usize = 8;
const ANY_PORT: u16 = 0;

pub(crate) struct Lobby {
    listener: TcpListener,
    pub address: SocketAddr,
    pub code: String,
}

impl Lobby {
    /// `bind` is an address with or without a port.
    pub fn open(bind: &str) -> Result<Lobby> {
        let (listener, address) = listen(bind, ANY_PORT)?;
        Ok(Lobby { listener, address, code: fresh_code(CODE_LENGTH) })
    }

    /// Waits for somebody who knows the code, and gives their name. Then nobody else can connect.
    pub fn wait(self, name: &str, settings: &Settings, stop: &Stop) -> Result<(Link, String)> {
        let (admit, guests) = mpsc::channel::<(_, String)>();
        let mut strangers = VecDeque::new();
        loop {
            stop.check()?;
            if let Ok((reader, guest)) = guests.try_recv() {
                let Ok(link) = Link::new(reader) else { continue };
                link.send(Packet::Welcome { name: name.into(), rules: settings.to_text() });
                return Ok((link, name_or(&guest, "Guest")));
            }
            let Ok((stream, _)) = self.listener.accept() else {
                std::thread::sleep(Duration::from_millis(20));
                continue;
            };
            strangers.extend(stream.try_clone());
            if strangers.len() > MOST_STRANGERS
                && let Some(first) = strangers.pop_front()
            {
                let _ = first.shutdown(Shutdown::Both);
            }
            let admit = admit.clone();
            let (code, needed) = (self.code.clone(), settings.later_rules());
            let _ = std::thread::Builder::new().spawn(move || {
                if let Some(guest) = greet(stream, &code, &needed) {
                    let _ = admit.send(guest);
                }
            });
        }
    }
}

pub(super) fn fresh_code(length: usize) -> String {
    let symbol = |_| char::from(CODE_SYMBOLS[rand::random_range(0..CODE_SYMBOLS.len())]);
    (0..length).map(symbol).collect()
}

/// A listener that never blocks. It has `default_port` unless `bind` gives a port.
pub(crate) fn listen(bind: &str, default_port: u16) -> Result<(TcpListener, SocketAddr)> {
    let open = || -> io::Result<_> {
        let listener = match host_without_port(bind) {
            Some(host) => TcpListener::bind((host, default_port))?,
            None => TcpListener::bind(bind)?,
        };
        listener.set_nonblocking(true)?;
        let address = listener.local_addr()?;
        Ok((listener, address))
    };
    open().map_err(|cause| {
        bad_input!(
            "cannot listen on {}: {cause}; write an address such as 0.0.0.0:4000",
            quoted(bind)
        )
    })
}

/// The IP address or the host name, if that is all that `bind` gives.
fn host_without_port(bind: &str) -> Option<&str> {
    let host = bind.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(bind);
    // A bare number was meant as a port, but the system would take it for an address.
    let is_name = !host.contains(':') && host.contains(char::is_alphabetic);
    (is_name || host.parse::<IpAddr>().is_ok()).then_some(host)
}

/// Refuses a guest of another `version`, or one that `can` not play all the `needed` rules.
pub(super) fn check_guest(version: u32, can: &[String], needed: &[&str]) -> Result<(), String> {
    if version != VERSION {
        return Err("the two versions of battlesim cannot play together".into());
    }
    match needed.iter().find(|&rule| !can.iter().any(|known| known == rule)) {
        Some(rule) => {
            Err(format!("this game has the rule '{rule}', which your battlesim lacks; upgrade it"))
        }
        None => Ok(()),
    }
}

/// The connection and the name of a guest who gives the code, and knows the `needed` rules.
fn greet(stream: TcpStream, code: &str, needed: &[&str]) -> Option<(BufReader<TcpStream>, String)> {
    stream.set_nonblocking(false).ok()?;
    stream.set_read_timeout(Some(GREETING_TIMEOUT)).ok()?;
    let mut reader = BufReader::new(stream);
    let reason = match wire::receive(&mut reader) {
        Ok(Some(Packet::Hello { version, code: given, name, can }))
            if given.trim().eq_ignore_ascii_case(code) =>
        {
            match check_guest(version, &can, needed) {
                Ok(()) => return Some((reader, name)),
                Err(reason) => reason,
            }
        }
        Ok(Some(Packet::Hello { .. })) => "the join code is wrong".into(),
        _ => "this is a battlesim game; use `battlesim join`".into(),
    };
    let _ = wire::send(reader.get_ref(), &Packet::Refused { reason });
    let _ = reader.get_ref().shutdown(Shutdown::Both);
    None
}

/// The connection to a host, with the host's name and settings.
pub(crate) fn join(address: &str, code: &str, name: &str) -> Result<(Link, String, Settings)> {
    let shown = quoted(address);
    let addresses = address.to_socket_addrs().map_err(|cause| {
        bad_input!(
            "{shown} is not an address ({cause}); write it as the host printed it, with the port"
        )
    })?;
    let failed = |cause| failure!("cannot join {shown}: {cause}; is the host still waiting?");
    let mut reader = BufReader::new(connect_to_any(addresses).map_err(failed)?);
    reader.get_ref().set_read_timeout(Some(GREETING_TIMEOUT)).map_err(failed)?;
    let can = LATER_RULES.map(String::from).into();
    let hello = Packet::Hello { version: VERSION, code: code.into(), name: name.into(), can };
    wire::send(reader.get_ref(), &hello).map_err(failed)?;
    match wire::receive(&mut reader).map_err(failed)? {
        Some(Packet::Welcome { name, rules }) => {
            let settings = rules
                .parse()
                .map_err(|cause| failure!("the host's rules cannot be read: {cause}"))?;
            Ok((Link::new(reader).map_err(failed)?, name_or(&name, "Host"), settings))
        }
        Some(Packet::Refused { reason }) => {
            Err(bad_input!("the host refused: {}", excerpt(&reason, 200)))
        }
        _ => Err(failure!("{shown} is not a battlesim host")),
    }
}

/// The first connection that can be made, or else the last error.
fn connect_to_any(addresses: impl Iterator<Item = SocketAddr>) -> io::Result<TcpStream> {
    let mut last_error = io::ErrorKind::NotFound.into();
    for address in addresses {
        match TcpStream::connect_timeout(&address, GREETING_TIMEOUT) {
            Ok(stream) => return Ok(stream),
            Err(error) => last_error = error,
        }
    }
    Err(last_error)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_or_an_address_needs_no_port() {
        for bind in ["localhost", "localhost:0", "127.0.0.1"] {
            assert!(listen(bind, ANY_PORT).unwrap().1.ip().is_loopback(), "{bind}");
        }
        for bind in ["::1", "[::1]"] {
            assert_eq!(host_without_port(bind), Some("::1"));
        }
        for bind in ["localhost:4000", "[::1]:4000", "127.0.0.1:4000", "4000", "0", ""] {
            assert_eq!(host_without_port(bind), None, "{bind}");
        }
    }
}
