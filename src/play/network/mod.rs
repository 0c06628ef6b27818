//! A game between two machines.

pub(crate) mod lobby;
pub(crate) mod remote;
pub(crate) mod wire;
