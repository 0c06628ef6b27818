//! Games with a person, apart from how they are shown.

pub(crate) mod command;
mod computer;
mod dock;
pub(crate) mod game;
mod job;
pub(crate) mod lobby;
pub(crate) mod remote;
mod rival;
pub(crate) mod save;
pub(crate) mod session;
pub(crate) mod settings;
pub(crate) mod sight;
pub(crate) mod wire;
