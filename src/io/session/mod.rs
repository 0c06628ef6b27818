//! Games with a person, apart from how they are shown.

pub(crate) mod command;
mod computer;
mod fleet_draft;
mod job;
mod rival;
pub(crate) mod session;
pub(crate) mod sight;
