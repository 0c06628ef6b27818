//! A game between two machines.
//!
//! `lobby` connects them, `wire` carries their messages, and `remote` checks what the other side
//! says.

pub(crate) mod lobby;
pub(crate) mod remote;
pub(crate) mod wire;
