//! A game between two machines.
//!
//! `packet` has their messages, and `remote` checks what the other side says. Neither knows of
//! sockets, so the page uses them too, through `remote_match`. Between terminals, `lobby` makes
//! the connection and `wire` carries the messages. Between pages, `rooms` does both.

#[cfg(feature = "cli")]
pub(crate) mod lobby;
pub(crate) mod packet;
pub(crate) mod remote;
pub(crate) mod remote_match;
#[cfg(feature = "cli")]
pub(crate) mod rooms;
#[cfg(feature = "cli")]
pub(crate) mod wire;
