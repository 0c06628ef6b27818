//! The command, as a user meets it.

#[cfg(unix)]
mod bots;
mod compare;
mod duel;
mod replay;
mod run;
mod stable;
mod support;
