//! The referee's side of the protocol, for one game at a time.

use super::lines::{
    END_OF_ROUND, EXTRA_RULES, check_done, game_seed, parse_shot, parse_volley, rules_line, shoot,
    split_table,
};
use super::process::{Deadline, MOMENT, Process, Silence, wait_until};
use super::process_tree::SpawnError;
use super::program::Program;
use crate::base::error::{Error, Result, bad_input, failure, refuse};
use crate::base::rng::Rng;
use crate::base::stop::Stop;
use crate::base::text::{MOST_QUOTED, excerpt, quoted};
use crate::game::score::Outcome;
use crate::game::view::View;
use crate::layouts::layout::parse_layout;
use crate::rules::cell::Cell;
use crate::rules::{Berth, Rules};
use crate::strategies::bot_log::BotFault;
use crate::strategies::shooter::{Fault, Shooter};
use std::fmt::Display;
use std::time::Duration;

/// After this many timeouts in a row, a run would only be waiting.
pub const MOST_TIMEOUTS: usize = 5;

/// How long we wait for our own interrupt, when a bot has ended as if by one.
const WAIT_AFTER_SIGNAL: Duration = Duration::from_secs(3);

/// A program as a shooter. It is started again after each fault.
pub struct Bot {
    pub(super) program: Program,
    pub(super) rules: Rules,
    pub(super) stop: Stop,
    /// `None` after a fault, until the next game.
    process: Option<Process>,
    /// What it calls itself, made safe for a terminal.
    pub name: String,
    can_place: bool,
    /// Whether it plays many games at once.
    pub can_many: bool,
    /// Those of the [`EXTRA_RULES`] that it has said it can play under.
    extra_rules: [bool; EXTRA_RULES.len()],
    /// The number of the game that it plays alone.
    game: u64,
    /// How many answers it has been told in this game.
    answers_told: usize,
    /// Whether it has answered nothing yet in this game.
    is_fresh: bool,
    pub(super) is_in_game: bool,
    /// Whether any of its processes has answered a question.
    pub(super) has_answered: bool,
    has_been_ready: bool,
    has_crashed: bool,
    pub(super) timeouts_in_a_row: usize,
}

impl Bot {
    /// Starts the program, and waits until it is ready.
    pub fn launch(program: &Program, rules: &Rules, stop: &Stop) -> Result<Bot> {
        let mut bot = Bot {
            program: program.clone(),
            rules: rules.clone(),
            stop: stop.clone(),
            process: None,
            name: String::new(),
            can_place: false,
            can_many: false,
            extra_rules: Default::default(),
            game: 0,
            answers_told: 0,
            is_fresh: true,
            is_in_game: false,
            has_answered: false,
            has_been_ready: false,
            has_crashed: false,
            timeouts_in_a_row: 0,
        };
        bot.process = Some(bot.greet()?);
        Ok(bot)
    }

    /// Has a process ready for play: a new one, unless the last was left in good order.
    pub(super) fn begin_play(&mut self) -> Result<()> {
        // The protocol has no word for a game that is given up.
        self.process.take_if(|process| self.is_in_game || process.has_said_more());
        if self.process.is_none() {
            self.process = Some(self.greet()?);
        }
        self.is_in_game = true;
        Ok(())
    }

    pub(super) fn process(&mut self) -> &mut Process {
        self.process.as_mut().expect("a game is started before it is played")
    }

    /// Ends the process, and gives its last lines.
    pub fn post_mortem(&mut self) -> String {
        self.process.take().map(Process::post_mortem).unwrap_or_default()
    }

    fn greet(&mut self) -> Result<Process> {
        let command = quoted(&self.program.command);
        let spawned = Process::spawn(self.program.to_command(), self.program.options.show_stderr);
        let mut process = spawned.map_err(|error| match error {
            SpawnError::Program(cause) => bad_input!("cannot start the bot {command}: {cause}"),
            SpawnError::System(cause) => failure!(
                "the system has no room for the bot {command}: {cause}; use fewer threads or \
                 bots, or raise the system's limits with ulimit"
            ),
        })?;
        process.tell("battlesim 1");
        let readiness = self.wait_until_ready(&mut process);
        self.stop.check()?;
        if let Err(cause) = readiness {
            let evidence = process.post_mortem();
            return Err(Error::Strategy(format!(
                "the bot {command} did not start: {cause}{evidence}"
            )));
        }
        self.has_been_ready = true;
        for ((word, what, applies), can) in EXTRA_RULES.into_iter().zip(self.extra_rules) {
            if applies(&self.rules) && !can {
                refuse!(
                    "the bot {command} cannot play {what}: it must say 'can {word}' before 'ready'"
                );
            }
        }
        process.tell(rules_line(&self.rules));
        Ok(process)
    }

    /// Takes in what the bot says about itself. An error is why it never got ready.
    fn wait_until_ready(&mut self, process: &mut Process) -> Result<(), String> {
        let allowance = self.program.options.start_time;
        let mut deadline = Deadline::after(allowance);
        let mut has_spoken = self.has_been_ready;
        while !self.stop.is_requested() {
            let line = self.ask_process(process, &mut deadline).map_err(|silence| {
                let seconds = allowance.as_secs_f64();
                let hint = lateness_hint(process, has_spoken);
                let late =
                    format!("it did not say 'ready' within its start time of {seconds} s{hint}");
                explain(silence, late).1
            })?;
            if deadline.has_passed() {
                break;
            }
            has_spoken = true;
            let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((&line, ""));
            match word {
                "can" => {
                    let says = |ability| rest.split_whitespace().any(|word| word == ability);
                    self.can_place |= says("place");
                    self.can_many |= says("many");
                    for (can, (word, ..)) in self.extra_rules.iter_mut().zip(EXTRA_RULES) {
                        *can |= says(word);
                    }
                }
                "ready" => {
                    self.name = excerpt(rest.trim(), MOST_QUOTED);
                    return Ok(());
                }
                _ => return Err(not_a_greeting(&line)),
            }
        }
        Err("it never said 'ready'".into())
    }

    /// Waits for a line. If the bot has ended instead, that may be by an interrupt that is on its
    /// way to us too, as when a scheduler signals every process of a job. So we wait for it: long if
    /// the exit status says so, and otherwise for a moment, unless the bot is known to crash.
    fn ask_process(
        &mut self,
        process: &mut Process,
        deadline: &mut Deadline,
    ) -> Result<String, Silence> {
        let line = process.ask(deadline, &self.stop);
        if line == Err(Silence::Ended) {
            if process.was_interrupted() {
                wait_until(WAIT_AFTER_SIGNAL, || self.stop.is_requested());
            } else if !self.has_crashed {
                wait_until(MOMENT, || self.stop.is_requested());
            }
            self.has_crashed = true;
        }
        line
    }

    /// Queues a line of a game that is played alone, which is at table 1 if there are tables.
    fn tell(&mut self, line: impl Display) {
        let table = if self.can_many { "@1 " } else { "" };
        self.process().tell(format_args!("{table}{line}"));
    }

    /// What a line says of a game that is played alone, unless it lacks that game's table.
    fn reply_in<'a>(&self, line: &'a str) -> Option<&'a str> {
        if !self.can_many {
            return Some(line);
        }
        split_table(line).filter(|&(table, _)| table == 1).map(|(_, reply)| reply)
    }

    /// Sends the answers that it has not heard, and a question.
    fn ask(&mut self, view: Option<&View>, question: &str) -> Result<String, Fault> {
        for (_, answer) in view.map_or(&[][..], View::history).iter().skip(self.answers_told) {
            self.tell(answer);
            self.answers_told += 1;
        }
        self.tell(question);
        if self.can_many {
            self.process().tell(END_OF_ROUND);
        }
        let mut deadline = Deadline::after(self.program.options.move_time);
        let mut line = self.next_line(&mut deadline, question)?;
        // A second `done` belongs to the last game, and must not spoil this one.
        if std::mem::take(&mut self.is_fresh) && self.reply_in(&line) == Some("done") {
            line = self.next_line(&mut deadline, question)?;
        }
        self.has_answered = true;
        if question.starts_with("shoot") {
            self.program.log.add_moves(1, deadline.time_taken());
        }
        self.reply_in(&line).map(str::to_owned).ok_or_else(|| {
            let line = quoted(&line);
            let cause = format!("it answered '@1 {question}' with {line}, which lacks '@1 '");
            self.forfeit(Outcome::Illegal, cause)
        })
    }

    /// Waits for a line in reply to `question`.
    fn next_line(&mut self, deadline: &mut Deadline, question: &str) -> Result<String, Fault> {
        let mut process = self.process.take().expect("a game is started before it is played");
        let line = self.ask_process(&mut process, deadline);
        self.process = Some(process);
        self.stop.check()?;
        let silence = match line {
            Ok(line) => return Ok(line),
            Err(silence) => silence,
        };
        let wanted = if question == "over" { " with 'done'" } else { "" };
        let seconds = self.program.options.move_time.as_secs_f64();
        let has_answered = self.has_answered;
        let hint = lateness_hint(self.process(), has_answered);
        let late = format!(
            "it did not answer '{question}'{wanted} within its move time of {seconds} s{hint}"
        );
        let (outcome, cause) = explain(silence, late);
        Err(self.forfeit(outcome, cause))
    }

    /// Ends the process, and logs a fault. The story's first line is the cause, and the others are
    /// the evidence.
    pub(super) fn log_fault(&mut self, game: u64, outcome: Outcome, cause: String) -> String {
        let story = cause + &self.post_mortem();
        let (rules, move_time) = (self.rules.clone(), self.program.options.move_time);
        self.program.log.add_fault(BotFault {
            game,
            outcome,
            story: story.clone(),
            rules,
            move_time,
        });
        story
    }

    fn forfeit(&mut self, outcome: Outcome, cause: String) -> Fault {
        let story = self.log_fault(self.game, outcome, cause);
        self.timeouts_in_a_row =
            if outcome == Outcome::Timeout { self.timeouts_in_a_row + 1 } else { 0 };
        if self.timeouts_in_a_row < MOST_TIMEOUTS {
            return Fault::Forfeit(outcome, story);
        }
        let command = quoted(&self.program.command);
        Fault::Fatal(Error::Strategy(format!(
            "the bot {command} timed out in {MOST_TIMEOUTS} games in a row: {story}"
        )))
    }
}

fn not_a_greeting(line: &str) -> String {
    let hint = if line.contains('\0') {
        "that looks like UTF-16, and a bot must write UTF-8"
    } else {
        "other output belongs on standard error"
    };
    format!("it said {}, not 'ready'; {hint}", quoted(line))
}

/// What may have kept a line from us. A bot whose lines have come before does flush them.
pub(super) fn lateness_hint(process: &Process, has_been_heard: bool) -> String {
    let unfinished = process.unfinished_line();
    if !unfinished.is_empty() {
        format!("; it wrote {} and did not end the line", quoted(&unfinished))
    } else if has_been_heard {
        String::new()
    } else {
        "; does it flush its output after each line?".into()
    }
}

/// The outcome and its cause, which is `late` for a bot that only kept us waiting.
pub(super) fn explain(silence: Silence, late: String) -> (Outcome, String) {
    match silence {
        Silence::Late | Silence::Stopped => (Outcome::Timeout, late),
        Silence::NotReading => (Outcome::Timeout, "it has stopped reading its input".into()),
        Silence::Ended => (Outcome::Crash, "it exited or was killed".into()),
        Silence::Endless => (Outcome::Illegal, "it wrote a line of over 4 KB".into()),
    }
}

impl Shooter for Bot {
    fn start(&mut self, game: u64, rng: &mut Rng) -> Result<(), Fault> {
        self.game = game;
        self.begin_play()?;
        self.tell(format_args!("game {}", game_seed(rng)));
        self.is_fresh = true;
        self.answers_told = 0;
        Ok(())
    }

    fn can_place(&self) -> bool {
        self.can_place
    }

    fn place(&mut self) -> Result<Option<Vec<Berth>>, Fault> {
        if !self.can_place {
            return Ok(None);
        }
        let layout = self.ask(None, "place").map(|line| parse_layout(&self.rules, &line))?;
        layout.map(Some).map_err(|cause| {
            self.forfeit(Outcome::Illegal, format!("its layout is illegal: {cause}"))
        })
    }

    fn aim(&mut self, view: &View, _: &mut Rng) -> Result<Cell, Fault> {
        let line = self.ask(Some(view), "shoot")?;
        parse_shot(&line, view).map_err(|cause| self.forfeit(Outcome::Illegal, cause))
    }

    fn volley(&mut self, view: &View, _: &mut Rng) -> Result<Option<Vec<Cell>>, Fault> {
        let line = self.ask(Some(view), &shoot(view))?;
        parse_volley(&line, view).map(Some).map_err(|cause| self.forfeit(Outcome::Illegal, cause))
    }

    fn finish(&mut self, view: &View) -> Result<(), Fault> {
        let line = self.ask(Some(view), "over")?;
        check_done(&line).map_err(|cause| self.forfeit(Outcome::Illegal, cause))?;
        self.timeouts_in_a_row = 0;
        self.is_in_game = false;
        Ok(())
    }
}

impl Drop for Bot {
    fn drop(&mut self) {
        if let Some(mut process) = self.process.take() {
            process.tell("quit");
            process.close();
        }
    }
}
