//! Many games at once with one process of a bot, in rounds: a question for each table, then the
//! replies in any order.

use super::bot::{Bot, explain, lateness_hint};
use super::lines::{
    END_OF_ROUND, check_done, game_seed, parse_shot, parse_volley, shoot, split_table,
};
use super::process::{Deadline, MOMENT, Process, Silence};
use crate::base::error::Result;
use crate::base::rng::Rng;
use crate::base::text::{joined, quoted};
use crate::game::referee::Referee;
use crate::game::score::{Outcome, Score};
use crate::strategies::engine::{DealtGames, ShotLog};
use std::borrow::Cow;
use std::time::Duration;

/// Tables are numbered from 1 to this.
pub const MOST_TABLES: usize = 512;

/// What ended the play at all tables. Nothing that the bot says after it counts.
pub struct Mishap {
    pub outcome: Outcome,
    pub cause: String,
    /// The number of the table and its reply, if that was an illegal one to its question.
    table: Option<(usize, String)>,
}

impl Mishap {
    fn illegal(cause: String, table: Option<(usize, String)>) -> Mishap {
        Mishap { outcome: Outcome::Illegal, cause, table }
    }
}

struct OpenGame {
    /// `@17 `, for table 17.
    label: String,
    /// The index in the batch of the game that is played here.
    game: Option<usize>,
    referee: Referee,
    /// How many answers the bot has been told in that game.
    answers_told: usize,
    is_asked: bool,
    /// Whether a `done` would only repeat the end of the last game here, which does no harm.
    may_repeat_done: bool,
}

impl OpenGame {
    fn start(&mut self, dealt: DealtGames, index: usize, process: &mut Process) {
        self.game = Some(index);
        self.answers_told = 0;
        self.referee.reset(dealt.layouts.get(index));
        let mut rng = Rng::of_strategy(dealt.seed, dealt.games.number(index));
        process.tell(format_args!("{}game {}", self.label, game_seed(&mut rng)));
    }

    /// Queues the answers that the bot has not heard, and a question.
    fn ask(&mut self, process: &mut Process) {
        let view = self.referee.view();
        for (_, answer) in &view.history()[self.answers_told..] {
            process.tell(format_args!("{}{answer}", self.label));
        }
        self.answers_told = view.history().len();
        process.tell(format_args!("{}{}", self.label, self.question()));
        self.is_asked = true;
    }

    /// The lines of its game up to an illegal `reply`, each behind `>` if sent or `<` if received.
    fn exchange(&self, reply: &str) -> Vec<(char, String)> {
        let rules = self.referee.view().rules();
        let mut lines = Vec::new();
        for turn in self.referee.view().history().chunks(rules.volley_size()) {
            let size = if rules.has_salvo() { format!(" {}", turn.len()) } else { String::new() };
            lines.push(('>', format!("shoot{size}")));
            lines.push(('<', joined(turn.iter().map(|(cell, _)| cell), " ")));
            lines.extend(turn.iter().map(|(_, answer)| ('>', answer.to_string())));
        }
        lines.extend([('>', self.question().into()), ('<', reply.into())]);
        lines.into_iter().map(|(way, line)| (way, format!("{}{line}", self.label))).collect()
    }

    fn question(&self) -> Cow<'static, str> {
        if self.referee.is_won() { "over".into() } else { shoot(self.referee.view()) }
    }

    /// Takes in the reply to its question. An error is why that is illegal.
    fn hear(
        &mut self,
        reply: &str,
        scores: &mut [Option<Score>],
        log: &mut ShotLog,
    ) -> Result<(), String> {
        self.is_asked = false;
        if !self.referee.is_won() {
            let view = self.referee.view();
            if view.rules().has_salvo() {
                return self.referee.call_volley(&parse_volley(reply, view)?);
            }
            let cell = parse_shot(reply, view)?;
            return self.referee.fire(cell).map(drop).map_err(|foul| foul.cause(cell));
        }
        check_done(reply)?;
        let game = self.game.take().expect("a table that is asked has a game");
        scores[game] = Some(Score::won(self.referee.view().history().len()));
        log.copy(game, self.referee.view());
        self.may_repeat_done = true;
        Ok(())
    }
}

/// A bot at some tables, until the games run out or there is a mishap.
pub struct Tables<'a> {
    bot: &'a mut Bot,
    tables: Vec<OpenGame>,
    /// For all the replies of a round.
    round_time: Duration,
}

impl<'a> Tables<'a> {
    pub fn new(bot: &'a mut Bot, count: usize, round_time: Duration) -> Tables<'a> {
        let table = |number| OpenGame {
            label: format!("@{number} "),
            game: None,
            referee: Referee::new(&bot.rules, &[]),
            answers_told: 0,
            is_asked: false,
            may_repeat_done: true,
        };
        let tables = (1..=count).map(table).collect();
        Tables { bot, tables, round_time }
    }

    /// Plays the games from index `first` that have no score, and scores those that are won.
    pub fn play(
        &mut self,
        dealt: DealtGames,
        first: usize,
        scores: &mut [Option<Score>],
        log: &mut ShotLog,
    ) -> Result<Option<Mishap>> {
        self.bot.begin_play()?;
        let unplayed: Vec<_> =
            (first..scores.len()).filter(|&game| scores[game].is_none()).collect();
        let mut unplayed = unplayed.into_iter();
        loop {
            let questions = self.ask_round(dealt, &mut unplayed);
            if questions == 0 {
                self.bot.is_in_game = false;
                return Ok(None);
            }
            let heard = self.hear_round(questions, scores, log);
            dealt.stop.check()?;
            if let Err(mishap) = heard {
                return Ok(Some(mishap));
            }
        }
    }

    /// Starts a game at each free table, and asks at all that have one. Gives their number.
    fn ask_round(
        &mut self,
        dealt: DealtGames,
        unplayed: &mut impl Iterator<Item = usize>,
    ) -> usize {
        let process = self.bot.process();
        let mut questions = 0;
        for table in &mut self.tables {
            if table.game.is_none() {
                let Some(game) = unplayed.next() else { continue };
                table.start(dealt, game, process);
            }
            table.ask(process);
            questions += 1;
        }
        if questions > 0 {
            process.tell(END_OF_ROUND);
            process.send();
        }
        questions
    }

    fn hear_round(
        &mut self,
        questions: usize,
        scores: &mut [Option<Score>],
        log: &mut ShotLog,
    ) -> Result<(), Mishap> {
        let mut deadline = Deadline::after(self.round_time);
        let stop = self.bot.stop.clone();
        let moves =
            self.tables.iter().filter(|table| table.is_asked && !table.referee.is_won()).count();
        let mut replies = 0;
        while replies < questions {
            let line = match self.bot.process().listen(&mut deadline, &stop) {
                Ok(line) => line,
                Err(silence) => return Err(self.mishap_of(silence)),
            };
            let stray = |what| Mishap::illegal(format!("it said {}, {what}", quoted(line)), None);
            let (number, reply) = split_table(line)
                .ok_or_else(|| stray("which has no table number, such as '@1', at its start"))?;
            let unasked = || stray("but that table was not waiting for a reply");
            let table = self.tables.get_mut(number.wrapping_sub(1)).ok_or_else(unasked)?;
            if std::mem::take(&mut table.may_repeat_done) && reply == "done" {
                continue;
            }
            if !table.is_asked {
                return Err(unasked());
            }
            table.hear(reply, scores, log).map_err(|cause| {
                Mishap::illegal(format!("at table {number}, {cause}"), Some((number, reply.into())))
            })?;
            self.bot.has_answered = true;
            replies += 1;
        }
        self.bot.program.log.add_moves(moves, deadline.time_taken());
        Ok(())
    }

    fn mishap_of(&mut self, silence: Silence) -> Mishap {
        let number = 1 + self.tables.iter().take_while(|table| !table.is_asked).count();
        let seconds = self.round_time.as_secs_f64();
        let hint = lateness_hint(self.bot.process(), true);
        let late = format!("it did not answer at table {number} within {seconds} s{hint}");
        let (outcome, cause) = explain(silence, late);
        Mishap { outcome, cause, table: None }
    }

    /// The index of the game that is surely to blame, if one is. It has the bot quit.
    ///
    /// An illegal reply may be a stray line of another game. The table's own is then still to come.
    pub(super) fn culprit(&mut self, mishap: &Mishap) -> Option<usize> {
        let (number, reply) = mishap.table.clone()?;
        let stop = self.bot.stop.clone();
        let process = self.bot.process();
        process.tell("quit");
        let mut deadline = Deadline::after(MOMENT);
        while !deadline.has_passed() {
            match process.listen(&mut deadline, &stop).map(split_table) {
                Ok(Some((other, _))) if other != number => {}
                Err(Silence::Ended) => {
                    // The lines of the other tables have crowded out those of this game.
                    let table = &self.tables[number - 1];
                    process.recall(&table.exchange(&reply));
                    return table.game;
                }
                _ => break,
            }
        }
        None
    }

    /// Logs the shots of the games that are in play.
    pub(super) fn log_unfinished(&self, log: &mut ShotLog) {
        for table in &self.tables {
            if let Some(game) = table.game {
                log.copy(game, table.referee.view());
            }
        }
    }

    /// The index of the last game that is in play.
    pub(super) fn last_game(&self) -> Option<usize> {
        self.tables.iter().filter_map(|table| table.game).max()
    }
}
