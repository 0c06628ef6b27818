//! The command, as a user meets it.

mod adjust;
#[cfg(unix)]
mod bots;
#[cfg(unix)]
mod class;
mod compare;
mod duel;
mod every_command;
mod exact;
mod habits;
mod honest_numbers;
mod identity;
mod inputs;
mod intervals;
mod long_runs;
mod network;
mod outputs;
mod plain;
mod positions;
#[cfg(unix)]
mod processes;
mod replay;
mod reports;
mod review;
mod run;
mod salvo;
#[cfg(unix)]
mod screen;
mod search;
mod serve;
mod shapes_and_land;
mod ship_names;
mod stable;
mod support;
mod sweep;
mod train;
mod variant_searches;
