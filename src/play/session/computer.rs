//! A strategy or bot as the opponent.
//!
//! Its shots do not depend on the person's, so a thread plays its whole solo game ahead, through
//! the referee, and the shots are handed out turn by turn. A save keeps those that are known. Only
//! where its volleys go by its ships afloat must it wait to be told the size of each.

use super::Sitting;
use crate::base::error::{Result, failure};
use crate::base::rng::Rng;
use crate::base::simd::Simd;
use crate::base::stop::Stop;
use crate::game::referee::Referee;
use crate::rules::cell::Cell;
use crate::rules::{Berth, Salvo, Symmetry};
use crate::strategies::shooter::{Fault, Shooter};
use crate::strategies::strategy::{Context, Expectation, Strategy};
use crate::strategies::{adaptive, shooter};
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::thread::JoinHandle;

/// The person's layout is that of solo game 2, as for side B of a duel.
const GAME: u64 = 2;

/// What the thread is to shoot at.
struct Attack {
    layout: Vec<Berth>,
    /// The turns to start with.
    plan: Vec<Vec<Cell>>,
    /// Those of its later volleys, under [`Salvo::SHIPS`].
    sizes: Receiver<usize>,
}

/// What the thread sends back.
enum Update {
    Ready,
    Turn(Vec<Cell>),
    Fault(Fault),
}

pub(super) struct Computer {
    /// Its turns so far as they are known, fired or not.
    pub plan: Vec<Vec<Cell>>,
    pub is_ready: bool,
    /// Why there are no more.
    pub fault: Option<Fault>,
    attack_sender: Option<Sender<Attack>>,
    size_sender: Option<Sender<usize>>,
    /// How many of its turns have a known size.
    sized: usize,
    updates: Receiver<Update>,
    stop: Stop,
    thread: Option<JoinHandle<()>>,
}

impl Computer {
    pub fn new(strategy: &Strategy, sitting: &Sitting, seed: u64, simd: Simd) -> Computer {
        let rules = sitting.settings.rules.clone();
        let symmetry = strategy.turning(&rules, seed);
        let strategy = remembering(strategy, &sitting.seen_fleets, symmetry);
        let (attack_sender, attacks) = mpsc::channel();
        let (update_sender, updates) = mpsc::channel();
        let stop = Stop::default();
        let thread = std::thread::spawn({
            let stop = stop.clone();
            move || {
                let context = Context { rules: &rules, simd, stop: &stop };
                if let Err(fault) =
                    play_ahead(&strategy, context, seed, symmetry, &attacks, &update_sender)
                {
                    let _ = update_sender.send(Update::Fault(fault));
                }
            }
        });
        Computer {
            plan: Vec::new(),
            is_ready: false,
            fault: None,
            attack_sender: Some(attack_sender),
            size_sender: None,
            sized: 0,
            updates,
            stop,
            thread: Some(thread),
        }
    }

    /// Sets it to shoot at `layout`, starting with the turns of `plan`.
    pub fn attack(&mut self, layout: &[Berth], plan: Vec<Vec<Cell>>) {
        let (size_sender, sizes) = mpsc::channel();
        (self.size_sender, self.sized) = (Some(size_sender), plan.len());
        self.plan.clone_from(&plan);
        if let Some(sender) = self.attack_sender.take() {
            let _ = sender.send(Attack { layout: layout.to_vec(), plan, sizes });
        }
    }

    /// The shots of the turn that has this index and `size`, once they are known.
    pub fn turn(&mut self, index: usize, size: usize) -> Option<&[Cell]> {
        if let Some(sender) = &self.size_sender
            && self.sized == index
        {
            let _ = sender.send(size);
            self.sized += 1;
        }
        self.plan.get(index).map(Vec::as_slice)
    }

    pub fn poll(&mut self) {
        loop {
            match self.updates.try_recv() {
                Ok(Update::Ready) => self.is_ready = true,
                Ok(Update::Turn(cells)) => self.plan.push(cells),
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
        (self.attack_sender, self.size_sender) = (None, None);
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}

/// `strategy`, which is told of the person's earlier `fleets` if it can use them.
fn remembering(strategy: &Strategy, fleets: &[Vec<Berth>], symmetry: Symmetry) -> Strategy {
    if *strategy.expectation() != Expectation::Inferred {
        return strategy.clone();
    }
    adaptive::strategy(strategy.name(), fleets.iter().map(|fleet| symmetry.layout(fleet)).collect())
}

fn play_ahead(
    strategy: &Strategy,
    context: Context,
    seed: u64,
    symmetry: Symmetry,
    attacks: &Receiver<Attack>,
    updates: &Sender<Update>,
) -> Result<(), Fault> {
    let mut shooter = strategy.shooter(context)?;
    let _ = updates.send(Update::Ready);
    let Ok(Attack { layout, plan, sizes }) = attacks.recv() else { return Ok(()) };
    let mut referee = Referee::new(context.rules, &symmetry.layout(&layout));
    let mut rng = shooter::start(&mut *shooter, seed, GAME)?;
    for turn in plan {
        context.stop.check()?;
        let cells: Vec<_> = turn.into_iter().map(|cell| symmetry.cell(cell)).collect();
        referee.set_volley_size(cells.len());
        // Others shoot by the view alone, but a bot hears only the answers, so it must shoot alike.
        if !strategy.is_bot() {
            let _ = referee.call_volley(&cells);
        } else if take_turn(&mut *shooter, &mut referee, &mut rng)? != cells {
            return Err(failure!("the bot does not repeat the shots of the saved game").into());
        }
    }
    while !referee.is_won() {
        context.stop.check()?;
        if context.rules.salvo() == Salvo::SHIPS {
            let Ok(size) = sizes.recv() else { return Ok(()) };
            referee.set_volley_size(size);
        }
        let cells = take_turn(&mut *shooter, &mut referee, &mut rng)?;
        let _ =
            updates.send(Update::Turn(cells.into_iter().map(|cell| symmetry.undo(cell)).collect()));
    }
    shooter.finish(referee.view())
}

/// Gives the cells that it shot at.
fn take_turn(
    shooter: &mut dyn Shooter,
    referee: &mut Referee,
    rng: &mut Rng,
) -> Result<Vec<Cell>, Fault> {
    let earlier = referee.view().history().len();
    shooter::take_turn(shooter, referee, rng)?;
    Ok(referee.shots().skip(earlier).map(|shot| shot.cell).collect())
}
