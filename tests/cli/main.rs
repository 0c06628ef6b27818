//! The command, as a user meets it.

#[cfg(unix)]
mod bots;
mod compare;
mod duel;
mod exact;
mod long_runs;
mod replay;
mod run;
mod stable;
mod support;
