//! A strategy or bot as the opponent.
//!
//! Its shots do not depend on the person's, so a thread plays its whole solo game ahead, through
//! the referee, and the shots are handed out turn by turn. A save keeps those that are known.

use crate::base::error::{Result, failure};
use crate::base::rng::Rng;
use crate::base::simd::Simd;
use crate::base::stop::Stop;
use crate::game::referee::Referee;
use crate::rules::cell::Cell;
use crate::rules::{Berth, Rules, Symmetry};
use crate::strategies::shooter;
use crate::strategies::shooter::Fault;
use crate::strategies::strategy::{Context, Strategy};
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::thread::JoinHandle;

/// The person's layout is that of solo game 2, as for side B of a duel.
const GAME: u64 = 2;

/// What the thread is to shoot at.
struct Attack {
    layout: Vec<Berth>,
    /// The shots to start with.
    plan: Vec<Cell>,
}

/// What the thread sends back.
enum Update {
    Ready,
    Shot(Cell),
    Fault(Fault),
}

pub(super) struct Computer {
    /// Its shots so far as they are known, fired or not.
    pub plan: Vec<Cell>,
    pub is_ready: bool,
    /// Why there are no more.
    pub fault: Option<Fault>,
    attack_sender: Option<Sender<Attack>>,
    updates: Receiver<Update>,
    stop: Stop,
    thread: Option<JoinHandle<()>>,
}

impl Computer {
    pub fn new(strategy: &Strategy, rules: &Rules, seed: u64, simd: Simd) -> Computer {
        let (attack_sender, attacks) = mpsc::channel();
        let (update_sender, updates) = mpsc::channel();
        let stop = Stop::default();
        let thread = std::thread::spawn({
            let strategy = strategy.clone();
            let rules = rules.clone();
            let stop = stop.clone();
            move || {
                let context = Context { rules: &rules, simd, stop: &stop };
                if let Err(fault) = play_ahead(&strategy, context, seed, &attacks, &update_sender) {
                    let _ = update_sender.send(Update::Fault(fault));
                }
            }
        });
        Computer {
            plan: Vec::new(),
            is_ready: false,
            fault: None,
            attack_sender: Some(attack_sender),
            updates,
            stop,
            thread: Some(thread),
        }
    }

    /// Sets it to shoot at `layout`, starting with the shots of `plan`.
    pub fn attack(&mut self, layout: &[Berth], plan: Vec<Cell>) {
        self.plan.clone_from(&plan);
        if let Some(sender) = self.attack_sender.take() {
            let _ = sender.send(Attack { layout: layout.to_vec(), plan });
        }
    }

    pub fn poll(&mut self) {
        loop {
            match self.updates.try_recv() {
                Ok(Update::Ready) => self.is_ready = true,
                Ok(Update::Shot(cell)) => self.plan.push(cell),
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
impl Drop for Computer {
    fn drop(&mut self) {
        self.stop.request();
        self.attack_sender = None;
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}

fn play_ahead(
    strategy: &Strategy,
    context: Context,
    seed: u64,
    attacks: &Receiver<Attack>,
    updates: &Sender<Update>,
) -> Result<(), Fault> {
    let mut shooter = strategy.shooter(context)?;
    let _ = updates.send(Update::Ready);
    let Ok(Attack { layout, plan }) = attacks.recv() else { return Ok(()) };
    // The board is turned, or a person could learn where a deterministic strategy looks last.
    let symmetries = Symmetry::all(context.rules.board());
    let choice =
        if strategy.is_deterministic() { Rng::new(seed).index(symmetries.len()) } else { 0 };
    let symmetry = symmetries[choice];
    let turned: Vec<Berth> = layout.iter().map(|&berth| symmetry.berth(berth)).collect();
    let mut referee = Referee::new(context.rules, &turned);
    let mut rng = shooter::start(&mut *shooter, seed, GAME)?;
    for cell in plan.into_iter().map(|cell| symmetry.cell(cell)) {
        context.stop.check()?;
        // Others shoot by the view alone, but a bot hears only the answers, so it must shoot alike.
        if strategy.is_bot() && shooter.aim(referee.view(), &mut rng)? != cell {
            return Err(failure!("the bot does not repeat the shots of the saved game").into());
        }
        let _ = referee.fire(cell);
    }
    while !referee.is_won() {
        context.stop.check()?;
        let shot = shooter::take_shot(&mut *shooter, &mut referee, &mut rng)?;
        let _ = updates.send(Update::Shot(symmetry.undo(shot.cell)));
    }
    shooter.finish(referee.view())
}
