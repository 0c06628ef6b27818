//! The command, as a user meets it.

mod compare;
mod replay;
mod run;
mod stable;
mod support;
