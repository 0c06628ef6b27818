//! A [`Match`] at a terminal, from the names to the verdict, driven by actions.
//!
//! It adds what a match lacks: placing the fleets, passing the keyboard, hints, files, and an
//! opponent on another thread or machine. It never waits for anything.

pub(crate) mod action;
pub(crate) mod background;
mod fleet_draft;
mod obey;
mod opponent;
pub(crate) mod options;
mod planner;
mod saving;
mod start;
pub(crate) mod visible;

use crate::base::error::Result;
use crate::base::simd::Simd;
use crate::exact::odds::Odds;
use crate::game::two_player::PlayerState;
use crate::play::matches::Match;
use crate::rules::cell::Cell;
use crate::strategies::shooter::Fault;
use background::Task;
use fleet_draft::FleetDraft;
use opponent::{Incoming, Opponent};
use options::SessionOptions;
use std::time::Duration;

/// How often a screen should call [`Session::poll`].
pub(crate) const POLL_INTERVAL: Duration = Duration::from_millis(20);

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
    game: Match,
    /// Whose game is shown.
    seat: usize,
    draft: FleetDraft,
    /// The cells that the person has chosen for a volley that is not whole yet.
    called: Vec<Cell>,
    /// Everything said so far.
    pub messages: Vec<String>,
    options: SessionOptions,
    opponent: Opponent,
    simd: Simd,
    /// Each side's shots at the last save or load.
    saved_after: Option<[usize; 2]>,
    is_named: bool,
    is_handing_over: bool,
    wants_hint: bool,
    hint: Option<Task<Odds>>,
    benchmark: Option<Task<String>>,
}

impl Session {
    /// Whether the opponent has started, or why it cannot.
    pub fn is_ready(&mut self) -> Result<bool> {
        let Opponent::Computer(planner) = &mut self.opponent else { return Ok(true) };
        planner.poll(&mut self.game);
        match &planner.fault {
            Some(Fault::Fatal(error)) if !planner.is_ready => Err(error.clone()),
            _ => Ok(planner.is_ready),
        }
    }

    pub fn is_remote(&self) -> bool {
        matches!(self.opponent, Opponent::Remote(..))
    }

    /// The person at the keyboard.
    fn player(&self) -> &PlayerState {
        &self.game.state.sides[self.seat]
    }

    fn enemy(&self) -> &PlayerState {
        &self.game.state.sides[1 - self.seat]
    }

    pub fn phase(&self) -> Phase {
        if self.game.state.early_end.is_some() {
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
        } else if self.player().fleet.is_none() {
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
                Incoming::Settled(None) => {}
                Incoming::Settled(Some(seat)) => self.report_shot(seat),
                Incoming::EarlyEnd(cause) => {
                    self.game.state.early_end = Some(format!("{} {cause}.", self.enemy().name));
                }
            }
        }
        if let Opponent::Remote(remote, link) = &mut self.opponent {
            for message in remote.outbox.drain(..) {
                link.send(message);
            }
        }
        self.update_tasks();
    }

    fn report_shot(&mut self, seat: usize) {
        self.messages.push(self.game.state.last_turn(seat));
        if seat == self.seat {
            self.hint = None;
        }
    }

    /// Starts the hint and the benchmark when they are due.
    fn update_tasks(&mut self) {
        if self.wants_hint && self.hint.is_none() {
            self.hint = Some(background::hint(&self.player().view, self.simd));
        }
        if self.phase() == Phase::Over
            && self.benchmark.is_none()
            && let Some(fleet) = &self.enemy().fleet
        {
            let rules = self.game.rules();
            self.benchmark =
                Some(background::benchmark(rules, fleet.layout(), self.game.seed, self.simd));
        }
        if let Some(benchmark) = &self.benchmark {
            benchmark.hurry_after(self.options.benchmark_time);
        }
    }

    /// Why a game over the network came to no proper end.
    pub fn breakdown(&self) -> Option<&str> {
        if self.is_remote() { self.game.state.early_end.as_deref() } else { None }
    }
}
