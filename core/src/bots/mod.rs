//! Any program as a shooter, by the protocol in `docs/reference/bots.md`.
//!
//! `program` says what to start, and `process` runs it. `bot` and `tables` referee one game or
//! many, in the messages of `lines`, and `engine` plays batches with them. `serve` is the other
//! side.

mod bot;
mod engine;
mod input;
pub mod limits;
pub mod lines;
mod process;
mod process_tree;
pub mod program;
mod serve;
mod stderr;
pub mod strategy_text;
pub mod tables;
#[cfg(all(test, unix))]
mod tests;
pub mod words;

pub use bot::{Bot, MOST_TIMEOUTS};

use crate::base::error::Result;
use crate::strategies::identity::Origin;
use crate::strategies::strategy::{Context, Nature, Strategy};
use engine::BotEngine;
use program::{BotOptions, Program};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

impl Strategy {
    /// A program that speaks the bot protocol. `command` is split into words as a shell would split
    /// it, and no shell runs it. If it begins `cd FOLDER &&`, the rest starts in that folder. The files
    /// in it are read now, for its [identity](Strategy::identity).
    ///
    /// # Errors
    ///
    /// [`Error::Input`](crate::Error::Input) for a command that is empty or has an open quote.
    pub fn bot(command: &str, options: BotOptions) -> Result<Strategy> {
        let program = Program::new(command, options)?;
        let definition = program.definition();
        let input_files = program.input_files();
        let log = program.log.clone();
        let has_tables = Arc::new(AtomicBool::new(false));
        let heard = has_tables.clone();
        let launch = move |context: Context| {
            let bot = Bot::launch(&program, context.rules, context.stop)?;
            heard.store(bot.can_many, Ordering::Relaxed);
            Ok(bot)
        };
        let name = format!("bot:{}", command.trim());
        let strategy = Strategy::from_parts(&name, Nature::Bot, launch, |context, bot| {
            Ok(Box::new(BotEngine::new(context.rules, bot)))
        });
        Ok(strategy
            .with_revision(0)
            .with_tables_flag(has_tables)
            .with_bot_log(log)
            .with_origin(Origin::Program, definition)
            .with_input_files(input_files))
    }
}
