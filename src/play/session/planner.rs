//! Plans the computer's turns on another thread, so that the screen never waits for a strategy.
//!
//! The computer's shots do not depend on the person's, so the thread plays its whole game ahead,
//! and a save keeps the turns that are known. Only where volleys go by the ships afloat must it
//! wait to be told the size of each.

use crate::base::error::failure;
use crate::base::simd::Simd;
use crate::base::stop::Stop;
use crate::play::computer::Computer;
use crate::play::matches::{COMPUTER_SIDE, Match};
use crate::rules::cell::Cell;
use crate::rules::{Berth, Salvo};
use crate::strategies::shooter::Fault;
use crate::strategies::strategy::{Context, Strategy};
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::thread::JoinHandle;

/// What the thread is told.
enum Request {
    /// The person's layout, and the turns that are planned already.
    Start(Vec<Berth>, Vec<Vec<Cell>>),
    /// The size of the next volley, under [`Salvo::SHIPS`].
    Volley(usize),
    Quit,
}

/// What the thread sends back.
enum Update {
    Ready,
    Turn(Vec<Cell>),
    Fault(Fault),
}

pub(super) struct Planner {
    /// Whether the strategy has started.
    pub is_ready: bool,
    /// Why no more turns will come.
    pub fault: Option<Fault>,
    requests: Sender<Request>,
    updates: Receiver<Update>,
    /// Whether the thread has been told the size of a volley that it has not sent yet.
    awaits_volley: bool,
    stop: Stop,
    thread: Option<JoinHandle<()>>,
}

impl Planner {
    /// Starts the thread, which makes `strategy` ready while the person places a fleet.
    pub fn new(strategy: Strategy, game: &Match, simd: Simd) -> Planner {
        let (requests, thread_requests) = mpsc::channel();
        let (thread_updates, updates) = mpsc::channel();
        let stop = Stop::default();
        let thread_stop = stop.clone();
        let rules = game.rules().clone();
        let seed = game.seed;
        let thread = std::thread::spawn(move || {
            let context = Context { rules: &rules, simd, stop: &thread_stop };
            let ending = play_ahead(&strategy, context, seed, &thread_requests, &thread_updates);
            if let Err(fault) = ending {
                let _ = thread_updates.send(Update::Fault(fault));
            }
        });
        Planner {
            is_ready: false,
            fault: None,
            requests,
            updates,
            awaits_volley: false,
            stop,
            thread: Some(thread),
        }
    }

    /// Sets the computer to shoot at the person's fleet, which must be placed.
    pub fn start(&self, game: &Match) {
        let layout = game.layout(1 - COMPUTER_SIDE).to_vec();
        let _ = self.requests.send(Request::Start(layout, game.plan.clone()));
    }

    /// Asks for the turn that is due, where the thread cannot know its size.
    pub fn request_turn(&mut self, game: &Match) {
        if game.rules().salvo() == Salvo::SHIPS && !self.awaits_volley {
            let _ = self.requests.send(Request::Volley(game.shots_due()));
            self.awaits_volley = true;
        }
    }

    /// Adds the turns that have come to the plan of `game`.
    pub fn poll(&mut self, game: &mut Match) {
        loop {
            match self.updates.try_recv() {
                Ok(Update::Ready) => self.is_ready = true,
                Ok(Update::Turn(cells)) => {
                    game.plan.push(cells);
                    self.awaits_volley = false;
                }
                Ok(Update::Fault(fault)) => self.fault = Some(fault),
                Err(TryRecvError::Empty) => return,
                Err(TryRecvError::Disconnected) => {
                    self.fault.get_or_insert_with(|| failure!("the opponent has stopped").into());
                    return;
                }
            }
        }
    }
}

/// Waits for the thread, so that no bot outlives the game.
impl Drop for Planner {
    fn drop(&mut self) {
        self.stop.request();
        let _ = self.requests.send(Request::Quit);
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}

fn play_ahead(
    strategy: &Strategy,
    context: Context,
    seed: u64,
    requests: &Receiver<Request>,
    updates: &Sender<Update>,
) -> Result<(), Fault> {
    let mut computer = Computer::new(strategy, context, seed)?;
    let _ = updates.send(Update::Ready);
    let Ok(Request::Start(layout, plan)) = requests.recv() else { return Ok(()) };
    computer.start(&layout, &plan)?;
    while !computer.has_won() {
        context.stop.check()?;
        let shots = if context.rules.salvo() == Salvo::SHIPS {
            let Ok(Request::Volley(shots)) = requests.recv() else { return Ok(()) };
            shots
        } else {
            context.rules.volley_size()
        };
        let _ = updates.send(Update::Turn(computer.next_turn(shots)?));
    }
    computer.finish()
}
