//! What a report tells of a bot, and no file keeps.

use super::command_line::{CommandLine, as_typed};
use crate::bots::program::BotOptions;
use crate::layouts::Placer;
use crate::strategies::bot_log::{BotFault, BotLog};
use crate::strategies::strategy::Strategy;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct BotRecord {
    pub log: BotLog,
    /// What plays the game of its first fault again.
    pub repeat: Option<CommandLine>,
}

impl BotRecord {
    /// What was logged of a bot since the last call. Threads may have played on beyond the
    /// `last_game` that counts. `repeat` gives the command for a fault.
    pub fn take(
        strategy: &Strategy,
        last_game: u64,
        repeat: impl FnOnce(&BotFault) -> CommandLine,
    ) -> Option<BotRecord> {
        // A page has no bots, and no room for their code.
        if cfg!(target_family = "wasm") {
            return None;
        }
        let mut log = strategy.bot_log()?.take();
        log.first_fault.take_if(|fault| fault.game > last_game);
        let usual = BotOptions::default().move_time.as_secs_f64();
        let in_time = |fault: &BotFault| {
            repeat(fault).unless_usual("move-time", fault.move_time.as_secs_f64(), usual)
        };
        Some(BotRecord { repeat: log.first_fault.as_ref().map(in_time), log })
    }

    /// Drops what was logged in earlier games.
    pub fn clear(strategies: &[Strategy]) {
        strategies.iter().filter_map(Strategy::bot_log).for_each(|log| drop(log.take()));
    }
}

/// The command that replays the solo game of a fault.
pub(crate) fn replay(bot: &Strategy, fault: &BotFault, placer: &Placer, seed: u64) -> CommandLine {
    let line = CommandLine::new("replay").setting("strategy", bot.as_typed());
    let line = line.setting("game", fault.game).rules(&fault.rules.solo());
    line.unless_usual("placer", as_typed(placer), as_typed(&Placer::Uniform)).seed(seed)
}
