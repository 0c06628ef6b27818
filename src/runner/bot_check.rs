//! Whether a program keeps to the bot protocol.

use super::run::Run;
use crate::base::error::{Error, Result};
use crate::base::game_numbers::GameNumbers;
use crate::base::stop::Stop;
use crate::base::text::counted;
use crate::bots::Bot;
use crate::bots::program::{BotOptions, Program};
use crate::bots::tables::{MOST_TABLES, Tables};
use crate::game::referee::Referee;
use crate::game::score::{Outcome, Score};
use crate::layouts::Dealer;
use crate::layouts::layout::Layouts;
use crate::strategies::engine::{DealtGames, ShotLog};
use crate::strategies::shooter::{self, Fault, Shooter};
use std::fmt;
use std::time::Duration;

/// The most games that a bot which can play many at once plays again in that way.
const MOST_TOGETHER: usize = 2 * MOST_TABLES;

/// What a bot showed in games without a fault. It prints as a sentence or two.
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
    together: Option<Together>,
}

/// How a bot played its games again, many at once.
#[derive(Clone, Debug, PartialEq)]
struct Together {
    tables: usize,
    has_same_scores: bool,
}

impl Run {
    /// Has one process of a bot play the run's games, so set those to a few. A bot that can play
    /// many at once then plays them again in that way.
    ///
    /// # Errors
    ///
    /// [`Error::Strategy`] for its first fault, with the last lines that passed and the end of its
    /// standard error. [`Error::Input`] if it cannot be started, [`Error::DoesNotFit`] or
    /// [`Error::OutOfReach`] if the fleet cannot be placed, and [`Error::Cancelled`].
    pub fn check_bot(&self, command: &str, options: BotOptions) -> Result<BotCheck> {
        self.check_games_and_seed()?;
        let program = Program::new(command, options)?;
        let dealer = self.dealer()?;
        dealer.check_game(self.games)?;
        let stop = &self.control.stop;
        let mut bot = Bot::launch(&program, &self.rules, stop)?;
        let mut shots = 0;
        let mut can_place = false;
        let mut first_scores = Vec::new();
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
            if first_scores.len() < MOST_TOGETHER {
                first_scores.push(Some(Score::won(referee.view().history().len())));
            }
            self.control.report(game, self.games);
        }
        let mean = shots as f64 / self.games as f64;
        let mut together = None;
        if bot.can_many {
            together =
                Some(self.check_tables(&mut bot, &dealer, &first_scores, options.move_time)?);
        }
        Ok(BotCheck { name: bot.name.clone(), games: self.games, mean, can_place, together })
    }

    /// Has the bot play the first games again, many at once. `alone` has their scores.
    fn check_tables(
        &self,
        bot: &mut Bot,
        dealer: &Dealer,
        alone: &[Option<Score>],
        move_time: Duration,
    ) -> Result<Together> {
        let games = GameNumbers::consecutive(1, alone.len());
        let mut layouts = Layouts::new(&self.rules);
        dealer.deal(self.seed, games, &mut layouts);
        let stop = &self.control.stop;
        let dealt = DealtGames { seed: self.seed, games, layouts: &layouts, stop };
        let mut scores = vec![None; games.count];
        let log = &mut ShotLog::default();
        // With fewer tables than games, some are used twice.
        let mut tables = MOST_TABLES.min(games.count - games.count / 4);
        let mut mishap = Tables::new(bot, tables, move_time).play(dealt, 0, &mut scores, log)?;
        if mishap.as_ref().is_some_and(|mishap| mishap.outcome == Outcome::Timeout) {
            // It may only be slow, and a run would then give it fewer tables.
            tables = tables.min(2);
            scores.fill(None);
            let round_time = move_time.saturating_mul(2);
            mishap = Tables::new(bot, tables, round_time).play(dealt, 0, &mut scores, log)?;
        }
        let Some(mishap) = mishap else {
            return Ok(Together { tables, has_same_scores: scores == alone });
        };
        Err(Error::Strategy(format!(
            "the bot played one game at a time, but failed at {} ({}): {}{}",
            counted(tables, "table"),
            mishap.outcome,
            mishap.cause,
            bot.post_mortem()
        )))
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
        )?;
        let Some(Together { tables, has_same_scores }) = self.together else { return Ok(()) };
        let scores = if has_same_scores {
            "with the same scores"
        } else {
            "but with other scores, so its results will not reproduce"
        };
        writeln!(
            f,
            "It can play many games at once, and did so at {}, {scores}.",
            counted(tables, "table")
        )
    }
}
