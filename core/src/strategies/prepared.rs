//! Asking a strategy for its shot in any position, and building one strategy on another.

use super::engine::plain::one_by_one;
use super::identity::Origin;
use super::shooter::{Fault, Shooter, next_call};
use super::strategy::{Context, Nature, Strategy};
use crate::base::error::{Error, Result, refuse};
use crate::base::rng::Rng;
use crate::base::simd::Simd;
use crate::base::stop::Stop;
use crate::base::text::{joined, quoted};
use crate::game::referee::{Foul, check_shot, check_volley};
use crate::game::view::View;
use crate::rules::Rules;
use crate::rules::cell::Cell;
use std::fmt;
use std::sync::Arc;

/// A strategy with its tables and working space, ready to be asked for shots under some rules.
///
/// ```
/// # use battlesim_core as battlesim;
/// use battlesim::{Game, Rng, Rules, Strategy};
///
/// let rules = Rules::default();
/// let mut density = "density".parse::<Strategy>()?.prepare(&rules)?;
/// let (mut game, mut rng) = (Game::from_seed(&rules, 7)?, Rng::new(1));
/// while !game.is_won() {
///     game.fire(density.aim(game.view(), &mut rng)?)?;
/// }
/// # Ok::<(), battlesim::Error>(())
/// ```
pub struct PreparedStrategy {
    strategy: Strategy,
    rules: Rules,
    shooter: Box<dyn Shooter>,
    /// The number of the game in hand, and the stream as that began.
    started: Option<(u64, Rng)>,
    /// The last view in this game for which it gave a whole turn, as a bot always does, with those
    /// shots.
    last_asked: Option<(View, Vec<Cell>)>,
}

impl Strategy {
    /// Gets ready to be asked for shots.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfReach`] or [`Error::DoesNotFit`] where `optimal` cannot play.
    /// [`Error::Input`] or [`Error::Strategy`] for a bot that does not start.
    pub fn prepare(&self, rules: &Rules) -> Result<PreparedStrategy> {
        self.prepare_in(Context { rules, simd: Simd::chosen()?, stop: &Stop::default() })
    }

    pub(crate) fn prepare_in(&self, context: Context) -> Result<PreparedStrategy> {
        Ok(PreparedStrategy {
            strategy: self.clone(),
            rules: context.rules.clone(),
            shooter: self.shooter(context)?,
            started: None,
            last_asked: None,
        })
    }

    /// Its shot in one position. For more than one, [`Strategy::prepare`] is much faster.
    ///
    /// # Errors
    ///
    /// Those of [`Strategy::prepare`] and [`PreparedStrategy::aim`].
    pub fn aim(&self, view: &View, rng: &mut Rng) -> Result<Cell> {
        self.prepare(view.rules())?.aim(view, rng)
    }

    /// A strategy that chooses each shot by `aim`, which may ask `inner` for its own. An error
    /// from `aim` ends the run, as [`Error::Strategy`].
    ///
    /// ```
    /// # use battlesim_core as battlesim;
    /// use battlesim::{Rng, Rules, Strategy, View};
    ///
    /// let corner = "A1".parse()?;
    /// let corner_first = Strategy::wrapping("corner-first", "density".parse()?, move |view, rng, density| {
    ///     if view.history().is_empty() { Ok(corner) } else { density.aim(view, rng) }
    /// });
    /// assert_eq!(corner_first.aim(&View::new(&Rules::default()), &mut Rng::new(1))?, corner);
    /// # Ok::<(), battlesim::Error>(())
    /// ```
    pub fn wrapping(
        name: &str,
        inner: Strategy,
        aim: impl Fn(&View, &mut Rng, &mut PreparedStrategy) -> Result<Cell> + Send + Sync + 'static,
    ) -> Strategy {
        let aim = Arc::new(aim);
        let definition = format!("{name}\n{}", inner.identity());
        let input_files = inner.input_files().to_vec();
        let first_name = name.to_owned();
        let make = move |context: Context| {
            let inner = inner.prepare_in(context)?;
            Ok(Wrapper { name: first_name.clone(), inner, aim: aim.clone() })
        };
        Strategy::from_parts(name, Nature::General, make, one_by_one)
            .with_origin(Origin::User, definition)
            .with_input_files(input_files)
    }
}

impl PreparedStrategy {
    /// Begins a new game, for a strategy that uses randomness or memory. The first game begins by
    /// itself.
    ///
    /// # Errors
    ///
    /// [`Error::Strategy`] if a bot does not start again.
    pub fn start(&mut self, rng: &mut Rng) -> Result<()> {
        let last = self.started.as_ref().map_or(0, |&(game, _)| game);
        self.start_game(last + 1, rng)
    }

    fn start_game(&mut self, game: u64, rng: &mut Rng) -> Result<()> {
        self.started = Some((game, rng.clone()));
        self.last_asked = None;
        self.shooter.start(game, rng).map_err(|fault| self.failure(fault))
    }

    /// Its shot in this position, whoever fired the earlier ones. Only a bot must have fired them
    /// itself, for it hears nothing but the answers. Under a salvo this is the next cell to
    /// [`call`](crate::Game::call).
    ///
    /// # Errors
    ///
    /// [`Error::Input`] for a view under other rules. [`Error::IllegalShot`] if the game is won, or
    /// the strategy's cell cannot be shot. [`Error::Strategy`] if the strategy fails, or is a bot
    /// that would not have fired those shots.
    pub fn aim(&mut self, view: &View, rng: &mut Rng) -> Result<Cell> {
        if !view.rules().plays_as(&self.rules) {
            refuse!(
                "the view has other rules than the strategy: the strategy is ready for {}, \
                 and the view has {}",
                self.rules,
                view.rules()
            );
        }
        if view.is_won() {
            return Err(Foul::AfterTheEnd.into());
        }
        if self.started.is_none() {
            self.start(rng)?;
        }
        if let Some(cell) = self.rest_of_volley(view) {
            return Ok(cell);
        }
        if !self.strategy.is_bot() {
            return self.ask(view, rng);
        }
        let before = view.before_the_volley();
        if !self.has_followed(&before) {
            self.play_up_to(&before)?;
        }
        let first = self.ask(&before, rng)?;
        if view.pending().is_empty() {
            return Ok(first);
        }
        self.rest_of_volley(view).ok_or_else(|| {
            let pending = joined(view.pending(), " ");
            Error::Strategy(format!(
                "a bot chooses its whole volley at once, and its volley does not begin with \
                 the pending cells {pending}"
            ))
        })
    }

    /// All the cells that it would call in this turn, after any that are pending.
    ///
    /// # Errors
    ///
    /// As for [`PreparedStrategy::aim`].
    pub fn volley(&mut self, view: &View, rng: &mut Rng) -> Result<Vec<Cell>> {
        let (mut view, earlier) = (view.clone(), view.pending().len());
        loop {
            view.call(self.aim(&view, rng)?);
            if view.is_volley_whole() {
                return Ok(view.pending()[earlier..].to_vec());
            }
        }
    }

    /// The next cell of the volley that it last gave, if `view` is part of the way through that.
    fn rest_of_volley(&self, view: &View) -> Option<Cell> {
        let (asked, cells) = self.last_asked.as_ref().filter(|_| !view.pending().is_empty())?;
        let rest = cells.strip_prefix(view.pending())?;
        rest.first().copied().filter(|_| asked.history() == view.history())
    }

    fn ask(&mut self, view: &View, rng: &mut Rng) -> Result<Cell> {
        if view.rules().has_salvo()
            && view.pending().is_empty()
            && let Some(cells) =
                self.shooter.volley(view, rng).map_err(|fault| self.failure(fault))?
        {
            check_volley(view, &cells).map_err(|cause| self.illegal(&cause))?;
            return Ok(self.last_asked.insert((view.clone(), cells)).1[0]);
        }
        let cell = next_call(&mut *self.shooter, view, rng).map_err(|fault| self.failure(fault))?;
        if self.strategy.is_bot() {
            self.last_asked = Some((view.clone(), vec![cell]));
        }
        check_shot(view, cell).map_err(|foul| self.illegal(&foul.cause(cell)))?;
        Ok(cell)
    }

    /// Whether `view` is the last one that the bot saw, and the answers to its shots there.
    fn has_followed(&self, view: &View) -> bool {
        let Some((asked, shots)) = &self.last_asked else { return view.history().is_empty() };
        let later = view.history().strip_prefix(asked.history());
        later.is_some_and(|later| later.iter().map(|(cell, _)| cell).eq(shots))
    }

    /// Has a bot play its game again from the start, on the same seed, as far as `view`.
    fn play_up_to(&mut self, view: &View) -> Result<()> {
        let (game, mut rng) = self.started.clone().expect("a game has begun");
        if self.last_asked.is_some() {
            self.start_game(game, &mut rng)?;
        }
        let mut earlier = View::new(&self.rules);
        let mut bot_shots = Vec::new().into_iter();
        for (number, &(cell, answer)) in (1..).zip(view.history()) {
            if bot_shots.len() == 0 {
                self.ask(&earlier, &mut rng)?;
                bot_shots = self.last_asked.clone().expect("a bot was asked").1.into_iter();
            }
            if let Some(shot) = bot_shots.next().filter(|&shot| shot != cell) {
                return Err(Error::Strategy(format!(
                    "a bot hears only the answers to its own shots, and its shot {number} is {shot}, not {cell}"
                )));
            }
            earlier.record(cell, answer);
        }
        if bot_shots.len() > 0 {
            return Err(Error::Strategy("the view ends within one of the bot's volleys".into()));
        }
        Ok(())
    }

    fn illegal(&self, cause: &str) -> Error {
        Error::IllegalShot(format!("{}: {cause}", quoted(self.strategy.name())))
    }

    fn failure(&self, fault: Fault) -> Error {
        match fault {
            Fault::Forfeit(outcome, story) => Error::Strategy(format!(
                "{} forfeited ({outcome}): {story}",
                quoted(self.strategy.name())
            )),
            Fault::Fatal(error) => error,
        }
    }
}

impl fmt::Debug for PreparedStrategy {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("PreparedStrategy").field(&self.strategy.name()).finish()
    }
}

struct Wrapper<F> {
    name: String,
    inner: PreparedStrategy,
    aim: Arc<F>,
}

impl<F: Fn(&View, &mut Rng, &mut PreparedStrategy) -> Result<Cell>> Shooter for Wrapper<F> {
    fn start(&mut self, game: u64, rng: &mut Rng) -> Result<(), Fault> {
        Ok(self.inner.start_game(game, rng)?)
    }

    fn aim(&mut self, view: &View, rng: &mut Rng) -> Result<Cell, Fault> {
        let blame = |error: Error| match error {
            Error::Cancelled | Error::Strategy(_) => error,
            _ => Error::Strategy(format!("the strategy {} failed: {error}", quoted(&self.name))),
        };
        Ok((self.aim)(view, rng, &mut self.inner).map_err(blame)?)
    }

    fn finish(&mut self, view: &View) -> Result<(), Fault> {
        if self.inner.strategy.is_bot() && !self.inner.has_followed(view) {
            return Ok(());
        }
        self.inner.shooter.finish(view)
    }
}
