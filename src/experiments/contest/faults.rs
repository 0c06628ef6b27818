//! The command that repeats a bot's first fault in a contest.

use super::Contest;
use super::standings::{Forfeit, Standings};
use crate::runner::bot_record::{self, BotRecord};
use crate::runner::command_line::{CommandLine, as_typed};
use crate::strategies::bot_log::BotFault;

impl Contest {
    /// Gives each bot of the `standings` what has been logged of it.
    pub(super) fn record_bots(&self, standings: &mut Standings) {
        let last_game = 2 * standings.games();
        for (entrant, bot) in standings.entrants.iter_mut().zip(&self.run.strategies) {
            let repeat = |fault: &BotFault| match entrant.first_forfeit {
                Some(forfeit) if forfeit.solo_game == fault.game => self.duel_up_to(forfeit),
                _ => {
                    // Side A has the odd solo games, against the fleet of side B.
                    let placer =
                        self.placers[(fault.game % 2) as usize].clone().unwrap_or_default();
                    bot_record::replay(bot, fault, &placer, self.run.seed)
                }
            };
            entrant.bot = BotRecord::take(bot, last_game, repeat);
        }
    }

    /// A game that was played by itself may depend on the opponent, or fail in placing a fleet, so
    /// only a duel repeats it.
    fn duel_up_to(&self, Forfeit { solo_game, sides }: Forfeit) -> CommandLine {
        let [a, b] = sides.map(|side| self.run.strategies[side].as_typed());
        let line = CommandLine::new("duel").argument(&a).argument(&b).rules(&self.run.rules);
        line.setting_if("fleet-a", self.fleets[0].as_ref())
            .setting_if(
                "fleet-b",
                self.fleets[1].as_ref().filter(|&fleet| fleet != self.run.rules.fleet()),
            )
            .setting_if("placer-a", self.placers[0].as_ref().map(as_typed))
            .setting_if("placer-b", self.placers[1].as_ref().map(as_typed))
            .seed(self.run.seed)
            .setting("games", solo_game.div_ceil(2))
            .setting("log", "-")
    }
}
