//! The bot's side of the protocol, for any strategy.

use super::lines::EXTRA_RULES;
use crate::base::error::{Result, bad_input, failure, refuse};
use crate::base::rng::Rng;
use crate::base::text::{joined, printable, quoted};
use crate::game::view::View;
use crate::rules::cell::Cell;
use crate::rules::{Reveal, Rules};
use crate::strategies::prepared::PreparedStrategy;
use crate::strategies::strategy::Strategy;
use std::collections::VecDeque;
use std::io::{BufRead, Write};

impl Strategy {
    /// Plays as a bot until `quit` or the end of `input`. Its randomness comes from each game's
    /// seed, so a strategy that uses some plays other games than it does in a run.
    ///
    /// # Errors
    ///
    /// [`Error::Input`](crate::Error::Input) for a line that breaks the protocol, [`Error::Failed`](crate::Error::Failed) if a stream fails, and
    /// those of [`Strategy::prepare`] and [`PreparedStrategy::aim`].
    pub fn serve(&self, input: impl BufRead, mut output: impl Write) -> Result<()> {
        let mut server: Option<Server> = None;
        for line in input.lines() {
            let line = line.map_err(|cause| failure!("cannot read the referee's line: {cause}"))?;
            let (word, rest) = line.trim().split_once(' ').unwrap_or((line.trim(), ""));
            let reply = match (word, &mut server) {
                ("battlesim", _) => {
                    let abilities = joined(EXTRA_RULES.map(|(word, ..)| word), "\ncan ");
                    Some(format!("can {abilities}\nready {}", printable(self.name())))
                }
                ("rules", _) => {
                    server = Some(Server::new(self, &known_rules(rest)?)?);
                    None
                }
                ("quit", _) => break,
                (_, Some(server)) => server.hear(word, rest)?,
                ("game" | "shoot", None) => refuse!("'{word}' came before 'rules'"),
                (_, None) => None,
            };
            if let Some(reply) = reply {
                let sent = writeln!(output, "{reply}").and_then(|()| output.flush());
                sent.map_err(|cause| failure!("cannot write to the referee: {cause}"))?;
            }
        }
        Ok(())
    }
}

/// A later protocol may add `key=value` words, which a bot must ignore.
fn known_rules(words: &str) -> Result<Rules> {
    let is_known = |word: &&str| {
        let keys = ["board=", "fleet=", "touch=", "reveal=", "salvo=", "land="];
        keys.iter().any(|key| word.starts_with(key))
    };
    words.split_whitespace().filter(is_known).collect::<Vec<_>>().join(" ").parse()
}

struct Server {
    strategy: PreparedStrategy,
    view: View,
    rng: Rng,
    /// The shots of its last turn that are not answered yet.
    awaited: VecDeque<Cell>,
}

impl Server {
    fn new(strategy: &Strategy, rules: &Rules) -> Result<Server> {
        Ok(Server {
            strategy: strategy.prepare(rules)?,
            view: View::new(rules),
            rng: Rng::new(0),
            awaited: VecDeque::new(),
        })
    }

    /// Takes in a line of a game, and gives the reply if it needs one.
    fn hear(&mut self, word: &str, rest: &str) -> Result<Option<String>> {
        let has_labels = self.view.rules().reveal() == Reveal::Labels;
        let is_known =
            |value: &&str| !value.contains('=') || has_labels && value.starts_with("ship=");
        let values: Vec<_> = rest.split_whitespace().filter(is_known).collect();
        match word {
            "game" => self.start(values.first().unwrap_or(&""))?,
            "miss" | "hit" | "sunk" => self.record(&format!("{word} {}", values.join(" ")))?,
            "shoot" => return self.shoot(values.first().unwrap_or(&"1")).map(Some),
            "over" => return Ok(Some("done".into())),
            _ => {}
        }
        Ok(None)
    }

    fn start(&mut self, seed: &str) -> Result<()> {
        let seed =
            seed.parse().map_err(|_| bad_input!("a game's seed cannot be {}", quoted(seed)))?;
        self.rng = Rng::new(seed);
        self.view.reset();
        self.awaited.clear();
        self.strategy.start(&mut self.rng)
    }

    fn shoot(&mut self, count: &str) -> Result<String> {
        if self.view.rules().has_salvo() {
            let Ok(count @ 1..) = count.parse() else {
                refuse!("a volley cannot have {} shots", quoted(count))
            };
            self.view.set_volley_size(count);
        }
        self.awaited = self.strategy.volley(&self.view, &mut self.rng)?.into();
        Ok(joined(&self.awaited, " "))
    }

    fn record(&mut self, text: &str) -> Result<()> {
        let answer = text.parse()?;
        let Some(cell) = self.awaited.pop_front() else {
            refuse!("the answer '{answer}' came without a shot")
        };
        let wrong = |cause| bad_input!("{cell} cannot be answered '{answer}': {cause}");
        self.view.check_answer(cell, answer).map_err(wrong)?;
        self.view.record(cell, answer);
        Ok(())
    }
}
