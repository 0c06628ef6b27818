//! Whether a program keeps to the bot protocol.

use super::run::{Run, check_games_and_seed};
use crate::base::error::{Error, Result};
use crate::base::stop::Stop;
use crate::base::text::counted;
use crate::game::referee::Referee;
use crate::io::bot::{Bot, BotOptions, Program};
use crate::strategies::shooter::{self, Fault, Shooter};
use std::fmt;

/// What a bot showed in games without a fault. It prints as a sentence.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BotCheck {
    /// What it calls itself, made safe for a terminal.
    pub name: String,
    /// The games that it played.
    pub games: u64,
    /// Its mean shots in them.
    pub mean: f64,
    /// Whether it places its own fleet in duels.
    pub can_place: bool,
}

impl Run {
    /// Has one process of a bot play the run's games, so set those to a few.
    ///
    /// # Errors
    ///
    /// [`Error::Strategy`] for its first fault, with the last lines that passed and the end of its
    /// standard error. [`Error::Input`] if it cannot be started, [`Error::DoesNotFit`] or
    /// [`Error::OutOfReach`] if the fleet cannot be placed, and [`Error::Cancelled`].
    pub fn check_bot(&self, command: &str, options: BotOptions) -> Result<BotCheck> {
        check_games_and_seed(self.games, self.seed)?;
        let program = Program::new(command, options)?;
        let dealer = self.dealer()?;
        dealer.check_game(self.games)?;
        let stop = &self.control.stop;
        let mut bot = Bot::launch(&program, &self.rules, stop)?;
        let mut shots = 0;
        let mut can_place = false;
        for game in 1..=self.games {
            let mut referee = Referee::new(&self.rules, &dealer.layout(self.seed, game));
            match play(&mut bot, &mut referee, self.seed, game, stop) {
                Ok(has_placed) => can_place |= has_placed,
                Err(Fault::Forfeit(outcome, story)) => {
                    return Err(Error::Strategy(format!(
                        "the bot forfeited game {game} ({outcome}): {story}"
                    )));
                }
                Err(Fault::Fatal(error)) => return Err(error),
            }
            shots += referee.view().history().len();
            self.control.report(game, self.games);
        }
        let mean = shots as f64 / self.games as f64;
        Ok(BotCheck { name: bot.name().into(), games: self.games, mean, can_place })
    }
}

/// Says whether the bot placed a fleet. It meets games with and without `place`.
fn play(
    bot: &mut Bot,
    referee: &mut Referee,
    seed: u64,
    game: u64,
    stop: &Stop,
) -> Result<bool, Fault> {
    let mut rng = shooter::start(bot, seed, game)?;
    let has_placed = game % 2 == 1 && bot.place()?.is_some();
    shooter::sink_fleet(bot, referee, &mut rng, stop)?;
    Ok(has_placed)
}

impl fmt::Display for BotCheck {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let BotCheck { name, mean, .. } = self;
        let games = counted(self.games, "game");
        let placing = if self.can_place {
            "places its own fleet in duels"
        } else {
            "leaves placing to battlesim"
        };
        writeln!(
            f,
            "OK: '{name}' played {games} without a fault, in {mean:.1} shots on average, and {placing}."
        )
    }
}
