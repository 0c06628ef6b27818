//! A strategy that answers for many positions at once.

use super::engine::{DealtGames, Engine, ShotLog};
use super::shooter::{Fault, Shooter, filler};
use super::strategy::{Context, Nature, Strategy};
use crate::base::error::{Error, Result};
use crate::base::rng::Rng;
use crate::base::text::{counted, printable, quoted};
use crate::game::referee::Referee;
use crate::game::score::{Outcome, Score};
use crate::game::view::View;
use crate::rules::Rules;
use crate::rules::cell::Cell;

/// The games that start together. It decides which positions a strategy sees side by side.
pub const BATCH_SIZE: usize = 2048;

/// Why a [`BatchTargeter`] could not answer.
pub type BatchError = Box<dyn std::error::Error + Send + Sync>;

/// One game of a batch, as its strategy sees it.
#[derive(Debug)]
#[non_exhaustive]
pub struct Position<'a> {
    /// The number of the solo game.
    pub game: u64,
    /// What the rules have revealed.
    pub view: &'a View,
    /// The game's own random stream, as a [`Targeter`](crate::Targeter) would have it.
    pub rng: &'a mut Rng,
    forfeit: Option<(Outcome, String)>,
}

impl<'a> Position<'a> {
    /// A position to test a [`BatchTargeter`] on.
    pub fn new(game: u64, view: &'a View, rng: &'a mut Rng) -> Position<'a> {
        Position { game, view, rng, forfeit: None }
    }

    /// Loses this game alone, for this `cause`. The shot that is given for it is not fired.
    #[doc(hidden)]
    pub fn forfeit(&mut self, outcome: Outcome, cause: String) {
        self.forfeit = Some((outcome, cause));
    }
}

/// A way to choose the shots of many games at once, as a neural network would.
///
/// Games 1 to 2,048 of a run start together, then the next 2,048, and so on to its last game. Each
/// call has those of one block that are not over, in order. So the calls do not depend on the clock,
/// the threads or the shards. A replay, a game with a person, a wrapping strategy, and a contest
/// with a log, under [`Salvo::SHIPS`](crate::Salvo::SHIPS) or with a bot that places its fleet ask about one position at a time.
pub trait BatchTargeter {
    /// A shot for each of `positions`, in the order given. A cell that is not in
    /// [`View::unshot`] forfeits its game. Under a salvo, a call gives one cell of each volley, as
    /// [`Targeter::aim`](crate::Targeter::aim) does.
    ///
    /// # Errors
    ///
    /// Any error ends the work with an [`Error::Strategy`] that has its message.
    fn aim(&mut self, positions: &mut [Position]) -> Result<Vec<Cell>, BatchError>;
}

impl Strategy {
    /// A strategy that plays with batch targeters from `make`, one for each thread.
    ///
    /// ```
    /// # use battlesim_core as battlesim;
    /// use battlesim::{BatchError, BatchTargeter, Cell, Position, Rng, Rules, Strategy, View};
    ///
    /// struct InOrder;
    ///
    /// impl BatchTargeter for InOrder {
    ///     fn aim(&mut self, positions: &mut [Position]) -> Result<Vec<Cell>, BatchError> {
    ///         let first = |position: &Position| position.view.candidates().first();
    ///         Ok(positions.iter().map(first).collect::<Option<_>>().ok_or("no cell is left")?)
    ///     }
    /// }
    ///
    /// let in_order = Strategy::batched("in-order", |_| InOrder);
    /// let view = View::parse(&Rules::default(), "A1 miss")?;
    /// assert_eq!(in_order.aim(&view, &mut Rng::new(1))?, "B1".parse()?);
    /// # Ok::<(), battlesim::Error>(())
    /// ```
    pub fn batched<T: BatchTargeter + 'static>(
        name: &str,
        make: impl Fn(&Rules) -> T + Send + Sync + 'static,
    ) -> Strategy {
        let first_name = name.to_owned();
        let make = move |context: Context| {
            Ok(Batched { name: first_name.clone(), targeter: make(context.rules), game: 0 })
        };
        Strategy::from_parts(name, Nature::Batched, make, |context, batched| {
            Ok(Box::new(InStep { batched, rules: context.rules.clone(), slots: Vec::new() }))
        })
    }
}

struct Batched<T> {
    name: String,
    targeter: T,
    /// The game in hand, where it plays one at a time.
    game: u64,
}

impl<T: BatchTargeter> Batched<T> {
    fn shots(&mut self, positions: &mut [Position]) -> Result<Vec<Cell>> {
        let cause = match self.targeter.aim(positions) {
            Ok(shots) if shots.len() == positions.len() => return Ok(shots),
            Ok(shots) => format!(
                "it gave {} for {}",
                counted(shots.len(), "shot"),
                counted(positions.len(), "position")
            ),
            Err(error) => error.to_string().lines().map(printable).collect::<Vec<_>>().join("\n"),
        };
        Err(Error::Strategy(format!("the strategy {} failed: {cause}", quoted(&self.name))))
    }
}

impl<T: BatchTargeter> Shooter for Batched<T> {
    fn start(&mut self, game: u64, _: &mut Rng) -> Result<(), Fault> {
        self.game = game;
        Ok(())
    }

    fn aim(&mut self, view: &View, rng: &mut Rng) -> Result<Cell, Fault> {
        let mut positions = [Position::new(self.game, view, rng)];
        let cell = self.shots(&mut positions)?[0];
        match positions[0].forfeit.take() {
            Some((outcome, cause)) => Err(Fault::Forfeit(outcome, cause)),
            None => Ok(cell),
        }
    }
}

struct InStep<T> {
    batched: Batched<T>,
    rules: Rules,
    slots: Vec<Slot>,
}

struct Slot {
    game: u64,
    referee: Referee,
    rng: Rng,
    /// `None` until the game is over.
    score: Option<Score>,
    /// What it is shown once, after naming a cell that is pending.
    as_if_missed: Option<Box<View>>,
}

impl Slot {
    fn position(&mut self) -> Position<'_> {
        let view = self.as_if_missed.as_deref().unwrap_or(self.referee.view());
        Position::new(self.game, view, &mut self.rng)
    }

    /// Does as [`next_call`](super::shooter::next_call) does, a step at a time.
    fn call(&mut self, cell: Cell) {
        let view = self.referee.view();
        if self.as_if_missed.take().is_none() && view.pending().contains(&cell) {
            let pending = view.pending().iter().copied().collect();
            self.as_if_missed = Some(Box::new(view.as_if_missed(pending)));
            return;
        }
        let mut called = self.referee.call(cell);
        while called == Ok(false)
            && let Some(cell) = filler(self.referee.view())
        {
            called = self.referee.call(cell);
        }
        if called.is_err() {
            self.score = Some(Score::forfeit(Outcome::Illegal, self.referee.view().rules()));
        } else if self.referee.is_won() {
            self.score = Some(Score::won(self.referee.view().history().len()));
        }
    }
}

impl<T: BatchTargeter> Engine for InStep<T> {
    fn play(&mut self, dealt: DealtGames, scores: &mut [Score], log: &mut ShotLog) -> Result<()> {
        for (block, scores) in scores.chunks_mut(BATCH_SIZE).enumerate() {
            self.start(dealt, block * BATCH_SIZE, scores.len());
            while self.slots.iter().any(|slot| slot.score.is_none()) {
                dealt.stop.check()?;
                self.step()?;
            }
            for (index, slot) in self.slots.iter().enumerate() {
                scores[index] = slot.score.unwrap_or_default();
                log.copy(block * BATCH_SIZE + index, slot.referee.view());
            }
        }
        Ok(())
    }
}

impl<T: BatchTargeter> InStep<T> {
    /// Starts `count` games from index `first`.
    fn start(&mut self, dealt: DealtGames, first: usize, count: usize) {
        let rules = &self.rules;
        self.slots.resize_with(count, || Slot {
            game: 0,
            referee: Referee::new(rules, &[]),
            rng: Rng::new(0),
            score: None,
            as_if_missed: None,
        });
        for (index, slot) in (first..).zip(&mut self.slots) {
            slot.game = dealt.games.number(index);
            slot.referee.reset(dealt.layouts.get(index));
            slot.rng = Rng::of_strategy(dealt.seed, slot.game);
            (slot.score, slot.as_if_missed) = (None, None);
        }
    }

    /// Fires one shot in each game that is not over.
    fn step(&mut self) -> Result<()> {
        let is_open = |slot: &&mut Slot| slot.score.is_none();
        let open = self.slots.iter_mut().filter(is_open);
        let mut positions: Vec<_> = open.map(Slot::position).collect();
        let shots = self.batched.shots(&mut positions)?;
        let forfeits = Vec::from_iter(
            positions.into_iter().map(|position| position.forfeit.map(|(outcome, _)| outcome)),
        );
        let open = self.slots.iter_mut().filter(is_open);
        for ((slot, cell), forfeit) in open.zip(shots).zip(forfeits) {
            match forfeit {
                Some(outcome) => slot.score = Some(Score::forfeit(outcome, &self.rules)),
                None => slot.call(cell),
            }
        }
        Ok(())
    }
}
