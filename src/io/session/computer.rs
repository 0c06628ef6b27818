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

enum News {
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
    target: Option<Sender<(Vec<Berth>, Vec<Cell>)>>,
    news: Receiver<News>,
    stop: Stop,
    thread: Option<JoinHandle<()>>,
}

impl Computer {
    pub fn new(strategy: &Strategy, rules: &Rules, seed: u64, simd: Simd) -> Computer {
        let ((target, targets), (tell, news), stop) =
            (mpsc::channel(), mpsc::channel(), Stop::default());
        let (own, rules, own_stop) = (strategy.clone(), rules.clone(), stop.clone());
        let thread = std::thread::spawn(move || {
            let context = Context { rules: &rules, simd, stop: &own_stop };
            if let Err(fault) = think(&own, context, seed, &targets, &tell) {
                let _ = tell.send(News::Fault(fault));
            }
        });
        Computer {
            plan: Vec::new(),
            is_ready: false,
            fault: None,
            target: Some(target),
            news,
            stop,
            thread: Some(thread),
        }
    }

    /// Sets it to shoot at `layout`, starting with the shots of `plan`.
    pub fn attack(&mut self, layout: &[Berth], plan: Vec<Cell>) {
        self.plan.clone_from(&plan);
        let _ = self.target.take().map(|target| target.send((layout.to_vec(), plan)));
    }

    pub fn poll(&mut self) {
        loop {
            match self.news.try_recv() {
                Ok(News::Ready) => self.is_ready = true,
                Ok(News::Shot(cell)) => self.plan.push(cell),
                Ok(News::Fault(fault)) => self.fault = Some(fault),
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
        self.target = None;
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

fn think(
    strategy: &Strategy,
    context: Context,
    seed: u64,
    targets: &Receiver<(Vec<Berth>, Vec<Cell>)>,
    tell: &Sender<News>,
) -> Result<(), Fault> {
    let mut shooter = strategy.shooter(context)?;
    let _ = tell.send(News::Ready);
    let Ok((layout, plan)) = targets.recv() else { return Ok(()) };
    // Or a person could learn where a deterministic strategy looks last.
    let symmetries = Symmetry::all(context.rules.board());
    let symmetry = symmetries
        [if strategy.is_deterministic() { Rng::new(seed).index(symmetries.len()) } else { 0 }];
    let mut referee = Referee::new(
        context.rules,
        &Vec::from_iter(layout.iter().map(|&berth| symmetry.berth(berth))),
    );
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
        let _ = tell.send(News::Shot(
            symmetry.undo(shooter::take_shot(&mut *shooter, &mut referee, &mut rng)?.cell),
        ));
    }
    shooter.finish(referee.view())
}
