//! A bot's batch of games: many at once if it can, and always with the scores of one at a time.

use super::bot::Bot;
use super::tables::{MOST_TABLES, Tables};
use crate::base::error::Result;
use crate::game::referee::Referee;
use crate::game::score::{Outcome, Score};
use crate::rules::Rules;
use crate::strategies::engine::{DealtGames, Engine, ShotLog};
use crate::strategies::shooter;

pub(super) struct BotEngine {
    bot: Bot,
    referee: Referee,
    /// How many tables to use. A mishap halves it, for it wastes the play at all of them, and it
    /// grows by one for each game that all of them have won.
    tables: f64,
    /// Whether this process has had many tables. A stray line from those could still come, and a
    /// game that is played alone would take the blame.
    has_had_tables: bool,
}

impl BotEngine {
    pub fn new(rules: &Rules, bot: Bot) -> BotEngine {
        let referee = Referee::new(rules, &[]);
        BotEngine { bot, referee, tables: MOST_TABLES as f64, has_had_tables: false }
    }

    fn prefers_tables(&self, games_left: usize) -> bool {
        self.has_had_tables || (self.bot.can_many && self.tables >= 2.0 && games_left >= 2)
    }

    /// Plays the games from index `first` that have no score, up to the first mishap. If no game is
    /// surely to blame for that, it gives the index of the last one that may be.
    fn play_together(
        &mut self,
        batch: DealtGames,
        first: usize,
        scores: &mut [Option<Score>],
        log: &mut ShotLog,
    ) -> Result<Option<usize>> {
        let count = (self.tables as usize).min(scores.len() - first);
        // A round within the time of one move shows that no move took longer.
        let round_time = self.bot.program.options.move_time;
        let mut tables = Tables::new(&mut self.bot, count, round_time);
        let mishap = tables.play(batch, first, scores, log)?;
        self.has_had_tables = mishap.is_none();
        let Some(mishap) = mishap else { return Ok(None) };
        tables.log_unfinished(log);
        let culprit = tables.culprit(&mishap);
        let last_game = tables.last_game();
        self.tables = (self.tables / 2.0).max(1.0);
        let Some(culprit) = culprit else {
            self.bot.post_mortem();
            return Ok(last_game);
        };
        self.bot.log_fault(batch.games.number(culprit), Outcome::Illegal, mishap.cause);
        scores[culprit] = Some(Score::forfeit(Outcome::Illegal, &self.bot.rules));
        Ok(None)
    }

    fn play_alone(&mut self, batch: DealtGames, index: usize, log: &mut ShotLog) -> Result<Score> {
        self.referee.reset(batch.layouts.get(index));
        let game = batch.games.number(index);
        let ending = shooter::play(&mut self.bot, &mut self.referee, batch.seed, game, batch.stop);
        log.copy(index, self.referee.view());
        shooter::score(&ending, &self.referee)
    }
}

impl Engine for BotEngine {
    fn play(&mut self, batch: DealtGames, scores: &mut [Score], log: &mut ShotLog) -> Result<()> {
        let mut known = vec![None; scores.len()];
        let mut last_suspect = None;
        // Games are settled in order, so "in a row" means what it does for one at a time.
        for (index, score) in scores.iter_mut().enumerate() {
            while known[index].is_none()
                && last_suspect.is_none_or(|last| index > last)
                && self.prefers_tables(known.len() - index)
            {
                last_suspect = self.play_together(batch, index, &mut known, log)?;
            }
            *score = match known[index] {
                Some(score) => {
                    self.bot.timeouts_in_a_row = 0;
                    score
                }
                None => self.play_alone(batch, index, log)?,
            };
            if !score.is_forfeit() {
                self.tables = (self.tables + 1.0 / self.tables).min(MOST_TABLES as f64);
            }
        }
        Ok(())
    }
}
