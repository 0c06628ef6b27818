//! The command, as a user meets it.

#[cfg(unix)]
mod bots;
mod compare;
mod duel;
mod exact;
mod long_runs;
mod network;
mod plain;
mod replay;
mod run;
#[cfg(unix)]
mod screen;
mod search;
mod stable;
mod support;
