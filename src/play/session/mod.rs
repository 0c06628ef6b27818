//! One game from the names to the verdict, driven by actions. It never waits for anything.

pub(crate) mod action;
pub(crate) mod background;
mod computer;
mod fleet_draft;
mod obey;
mod opponent;
mod saving;
mod start;
pub(crate) mod visible;

use crate::base::error::Result;
use crate::base::simd::Simd;
use crate::exact::odds::Odds;
use crate::game::settings::Settings;
use crate::game::two_player::{PlayerState, TwoPlayerGame};
use crate::layouts::Placer;
use crate::rules::Berth;
use crate::rules::cell::Cell;
use crate::strategies::shooter::Fault;
use crate::strategies::strategy::Strategy;
use background::Task;
use fleet_draft::FleetDraft;
use opponent::{Incoming, Opponent};
use std::path::PathBuf;
use std::time::Duration;

/// Against the computer, the person moves first.
const COMPUTER_SEAT: usize = 1;

/// What outlasts a game.
#[derive(Clone)]
pub(crate) struct Sitting {
    pub settings: Settings,
    /// `None` for a second person.
    pub opponent: Option<Strategy>,
    /// Those that a user's program adds, which a saved game may name.
    pub own_strategies: Vec<Strategy>,
    /// For the computer's fleet, unless it is left to choose.
    pub placer: Option<Placer>,
    /// The person's fleets in the games that were played to the end.
    pub seen_fleets: Vec<Vec<Berth>>,
    pub name: String,
    pub save_path: PathBuf,
    /// How long the built-in strategies may take over the enemy's layout at the end.
    pub benchmark_time: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    Naming,
    /// Nothing may be shown until the next person is at the keyboard.
    HandOver,
    Placing,
    Aiming,
    Waiting,
    Over,
}

pub(crate) struct Session {
    game: TwoPlayerGame,
    /// Whose game is shown.
    seat: usize,
    draft: FleetDraft,
    /// The cells that the person has chosen for a volley that is not whole yet.
    called: Vec<Cell>,
    /// Everything said so far.
    pub news: Vec<String>,
    sitting: Sitting,
    opponent: Opponent,
    seed: u64,
    simd: Simd,
    /// Each side's shots at the last save or load.
    saved_after: Option<[usize; 2]>,
    /// That a save would replace another game.
    was_warned: bool,
    is_named: bool,
    is_handing_over: bool,
    wants_hint: bool,
    hint: Option<Task<Odds>>,
    benchmark: Option<Task<String>>,
}

impl Session {
    /// Whether the opponent has started, or why it cannot.
    pub fn is_ready(&mut self) -> Result<bool> {
        let Opponent::Computer(computer) = &mut self.opponent else { return Ok(true) };
        computer.poll();
        match &computer.fault {
            Some(Fault::Fatal(error)) if !computer.is_ready => Err(error.clone()),
            _ => Ok(computer.is_ready),
        }
    }

    pub fn is_remote(&self) -> bool {
        matches!(self.opponent, Opponent::Remote(..))
    }

    /// The person at the keyboard.
    fn own(&self) -> &PlayerState {
        &self.game.sides[self.seat]
    }

    fn enemy(&self) -> &PlayerState {
        &self.game.sides[1 - self.seat]
    }

    pub fn phase(&self) -> Phase {
        if self.game.early_end.is_some() {
            return Phase::Over;
        }
        let Some(shooter) = self.game.shooter() else {
            // Another machine has yet to show its fleet.
            return if self.enemy().fleet.is_some() { Phase::Over } else { Phase::Waiting };
        };
        let awaits_remote =
            matches!(&self.opponent, Opponent::Remote(remote, _) if !remote.is_ready());
        if self.is_handing_over {
            Phase::HandOver
        } else if !self.is_named {
            Phase::Naming
        } else if self.own().fleet.is_none() {
            Phase::Placing
        } else if shooter == self.seat && !awaits_remote {
            Phase::Aiming
        } else {
            Phase::Waiting
        }
    }

    /// Takes in whatever the other side has done.
    pub fn poll(&mut self) {
        while self.phase() != Phase::Over {
            let is_their_turn = self.phase() == Phase::Waiting;
            match self.opponent.step(&mut self.game, is_their_turn) {
                Incoming::Nothing => break,
                Incoming::Message => {}
                Incoming::AnsweredShot { seat } => self.report_shot(seat),
                Incoming::EarlyEnd(cause) => {
                    self.game.early_end = Some(format!("{} {cause}.", self.enemy().name));
                }
            }
        }
        if let Opponent::Remote(remote, link) = &mut self.opponent {
            for message in remote.outbox.drain(..) {
                link.send(message);
            }
        }
        self.tend_tasks();
    }

    fn report_shot(&mut self, seat: usize) {
        self.news.push(self.game.last_turn(seat));
        if seat == self.seat {
            self.hint = None;
        }
    }

    /// Starts the hint and the benchmark when they are due.
    fn tend_tasks(&mut self) {
        if self.wants_hint && self.hint.is_none() {
            self.hint = Some(background::hint(&self.own().view, self.simd));
        }
        if self.phase() == Phase::Over
            && self.benchmark.is_none()
            && let Some(fleet) = &self.enemy().fleet
        {
            let rules = &self.game.settings.rules;
            self.benchmark =
                Some(background::benchmark(rules, fleet.layout(), self.seed, self.simd));
        }
        if let Some(benchmark) = &self.benchmark {
            benchmark.hurry_after(self.sitting.benchmark_time);
        }
    }

    /// Why a game over the network came to no proper end.
    pub fn breakdown(&self) -> Option<&str> {
        if self.is_remote() { self.game.early_end.as_deref() } else { None }
    }
}
