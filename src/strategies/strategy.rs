//! A named strategy, with the ways to play it.

use super::engine::Engine;
use super::engine::book::Booked;
use super::engine::plain::OneByOne;
use super::shooter::{Seeded, Shooter};
use super::targeter::Targeter;
use crate::base::error::{Error, Result};
use crate::base::rng::Rng;
use crate::base::simd::Simd;
use crate::base::stop::Stop;
use crate::game::view::View;
use crate::rules::Rules;
use crate::rules::cell::Cell;
use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

/// What a strategy is made ready for.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub rules: &'a Rules,
    pub simd: Simd,
    pub stop: &'a Stop,
}

type Maker<T> = Arc<dyn Fn(Context) -> Result<Box<T>> + Send + Sync>;

/// A strategy that can be run: your own, or a built-in one parsed from its name.
///
/// ```
/// use battlesim::Strategy;
///
/// let hunt: Strategy = "hunt".parse()?;
/// let in_order = Strategy::deterministic("in-order", |view| view.candidates().first().unwrap());
/// assert_eq!([hunt.name(), in_order.name()], ["hunt", "in-order"]);
/// # Ok::<(), battlesim::Error>(())
/// ```
#[derive(Clone)]
pub struct Strategy {
    name: String,
    revision: u32,
    deterministic: bool,
    is_bot: bool,
    shooter: Maker<dyn Shooter>,
    engine: Maker<dyn Engine>,
}

impl Strategy {
    /// A strategy that plays with targeters from `make`, one for each thread.
    pub fn new<T: Targeter + 'static>(
        name: &str,
        make: impl Fn(&Rules) -> T + Send + Sync + 'static,
    ) -> Strategy {
        Strategy::of_shooters(name, move |context| Ok(Seeded::new(make(context.rules))))
    }

    /// A strategy whose shot depends on the view alone. Games that have heard the same answers
    /// share one call of `aim`, which makes a slow strategy much faster.
    pub fn deterministic(
        name: &str,
        aim: impl Fn(&View) -> Cell + Send + Sync + 'static,
    ) -> Strategy {
        let aim = Arc::new(aim);
        Strategy::of_views(name, move |_| Ok(Function(aim.clone())))
    }

    /// Sets the revision that results files record, which is 1 at first. Raise it whenever the
    /// shots change, so that old and new games are never joined.
    #[must_use]
    pub fn with_revision(self, revision: u32) -> Strategy {
        Strategy { revision, ..self }
    }

    /// The name in tables and files.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn of_shooters<S: Shooter + 'static>(
        name: &str,
        make: impl Fn(Context) -> Result<S> + Send + Sync + 'static,
    ) -> Strategy {
        let make = Arc::new(make);
        let make_for_engine = make.clone();
        Strategy {
            name: name.into(),
            revision: 1,
            deterministic: false,
            is_bot: false,
            shooter: Arc::new(move |context| Ok(Box::new(make(context)?))),
            engine: Arc::new(move |context| {
                Ok(Box::new(OneByOne::new(context.rules, make_for_engine(context)?)))
            }),
        }
    }

    /// A program that hears only the answers, and may place its own fleet.
    pub(crate) fn of_bot<S: Shooter + 'static>(
        name: &str,
        launch: impl Fn(Context) -> Result<S> + Send + Sync + 'static,
    ) -> Strategy {
        Strategy { revision: 0, is_bot: true, ..Strategy::of_shooters(name, launch) }
    }

    /// The targeters may keep scratch space, but their shots must depend on the view alone.
    pub(crate) fn of_views<T: Targeter + 'static>(
        name: &str,
        make: impl Fn(Context) -> Result<T> + Send + Sync + 'static,
    ) -> Strategy {
        let make = Arc::new(make);
        let make_for_engine = make.clone();
        Strategy {
            deterministic: true,
            engine: Arc::new(move |context| {
                let shooter = Booked::new(Seeded::new(make_for_engine(context)?));
                Ok(Box::new(OneByOne::new(context.rules, shooter)))
            }),
            ..Strategy::of_shooters(name, move |context| make(context).map(Seeded::new))
        }
    }

    /// As [`Strategy::of_views`], where one thread makes `tables` for all.
    pub(crate) fn of_tables<A: Send + Sync + 'static, T: Targeter + 'static>(
        name: &str,
        tables: impl Fn(Context) -> Result<A> + Send + Sync + 'static,
        make: impl Fn(Context, Arc<A>) -> T + Send + Sync + 'static,
    ) -> Strategy {
        let last: Mutex<Option<(Rules, Result<Arc<A>>)>> = Mutex::new(None);
        Strategy::of_views(name, move |context| {
            let mut last = last.lock().unwrap_or_else(PoisonError::into_inner);
            // A refusal holds for every thread, but a failure may have been a stop.
            last.take_if(|(rules, made)| {
                rules != context.rules || matches!(made, Err(Error::Failed(_)))
            });
            let (_, made) =
                last.get_or_insert_with(|| (context.rules.clone(), tables(context).map(Arc::new)));
            made.clone().map(|tables| make(context, tables))
        })
    }

    /// Has batches played by an engine that gives the same scores faster.
    pub(crate) fn with_fast_path(
        self,
        engine: impl Fn(&Rules, Simd) -> Box<dyn Engine> + Send + Sync + 'static,
    ) -> Strategy {
        Strategy {
            engine: Arc::new(move |context| Ok(engine(context.rules, context.simd))),
            ..self
        }
    }

    pub(crate) fn renamed(self, name: &str) -> Strategy {
        Strategy { name: name.into(), ..self }
    }

    pub(crate) fn revision(&self) -> u32 {
        self.revision
    }

    pub(crate) fn is_bot(&self) -> bool {
        self.is_bot
    }

    pub(crate) fn is_deterministic(&self) -> bool {
        self.deterministic
    }

    /// The plain form, for one game at a time.
    pub(crate) fn shooter(&self, context: Context) -> Result<Box<dyn Shooter>> {
        (self.shooter)(context)
    }

    pub(crate) fn engine(&self, context: Context) -> Result<Box<dyn Engine>> {
        (self.engine)(context)
    }
}

impl fmt::Debug for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Strategy").field(&self.name).finish()
    }
}

struct Function<F>(Arc<F>);

impl<F: Fn(&View) -> Cell> Targeter for Function<F> {
    fn aim(&mut self, view: &View, _: &mut Rng) -> Cell {
        (self.0)(view)
    }
}
