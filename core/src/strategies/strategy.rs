//! A named strategy, with the ways to play it.

use super::engine::Engine;
use super::engine::book::Booked;
use super::engine::opening::Opening;
use super::engine::plain::OneByOne;
use super::registry::Recipe;
use super::shooter::Shooter;
use super::targeter::Targeter;
use crate::base::error::{Error, Result};
use crate::base::rng::Rng;
use crate::base::simd::Simd;
use crate::base::stop::Stop;
use crate::game::view::View;
use crate::layouts::Habit;
use crate::rules::Rules;
use crate::rules::cell::Cell;
use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError, Weak};

/// What a strategy is made ready for.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub rules: &'a Rules,
    pub simd: Simd,
    pub stop: &'a Stop,
}

/// What the rest of the library must know of how a strategy shoots.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Nature {
    /// It may use randomness and memory.
    General,
    /// Its shot depends on the view alone.
    Deterministic,
    /// A program that hears only the answers, and may place its own fleet.
    Bot,
    /// It is asked about many games at once.
    Batched,
}

/// What a strategy takes its opponent's way of hiding to be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expectation {
    /// None that the library knows of.
    Unstated,
    Told(Habit),
    /// It finds out, and can use the fleets of earlier games.
    Inferred,
    /// The best habit there is, by which it would hide too: this one, or [`Habit::safest`].
    Guarded(Option<Habit>),
}

/// How what a strategy has learned suits some rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fit {
    /// It was fitted under them, or nothing was fitted.
    Own,
    /// The weights of `lookahead`, or the parameters of `tuned`, come from other rules.
    OtherWeights,
    OtherParameters,
}

type Maker<T> = Arc<dyn Fn(Context) -> Result<Box<T>> + Send + Sync>;

/// A strategy that can be run: your own, or a built-in one parsed from its name. It prints as its
/// name, and `NAME=STRATEGY` parses as a strategy under another.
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
    /// The name that it was made with.
    first_name: String,
    /// What parses as it, where that is not its first name, which has a digest in place of a path.
    spelling: Option<String>,
    expectation: Expectation,
    revision: u32,
    /// If it is built in.
    recipe: Option<Recipe>,
    fit: Arc<dyn Fn(&Rules) -> Fit + Send + Sync>,
    nature: Nature,
    /// Set once its bot has said `can many`.
    has_tables: Arc<AtomicBool>,
    shooter: Maker<dyn Shooter>,
    engine: Maker<dyn Engine>,
}

impl Strategy {
    /// A strategy that plays with targeters from `make`, one for each thread.
    pub fn new<T: Targeter + 'static>(
        name: &str,
        make: impl Fn(&Rules) -> T + Send + Sync + 'static,
    ) -> Strategy {
        Strategy::of_shooters(name, Nature::General, move |context| Ok(make(context.rules)))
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

    /// The revision that results files record. A bot has 0.
    pub fn revision(&self) -> u32 {
        self.revision
    }

    /// Whether its shots are known to depend on the view alone.
    pub fn is_deterministic(&self) -> bool {
        self.nature == Nature::Deterministic
    }

    /// This strategy under another name in tables and files.
    #[must_use]
    pub fn with_name(self, name: &str) -> Strategy {
        Strategy { name: name.into(), ..self }
    }

    /// What stands for it on a command line: `NAME=STRATEGY` if it has been given another name.
    #[doc(hidden)]
    pub fn as_typed(&self) -> String {
        let own = self.spelling.as_ref().unwrap_or(&self.first_name);
        if self.name == self.first_name { own.clone() } else { format!("{}={own}", self.name) }
    }

    pub(super) fn with_spelling(self, text: &str) -> Strategy {
        Strategy { spelling: Some(text.trim().into()), ..self }
    }

    pub(super) fn with_expectation(self, expectation: Expectation) -> Strategy {
        Strategy { expectation, ..self }
    }

    pub(super) fn recipe(&self) -> Option<&Recipe> {
        self.recipe.as_ref()
    }

    pub(super) fn with_recipe(self, recipe: Recipe) -> Strategy {
        Strategy { recipe: Some(recipe), ..self }
    }

    pub(super) fn with_fit(self, fit: impl Fn(&Rules) -> Fit + Send + Sync + 'static) -> Strategy {
        Strategy { fit: Arc::new(fit), ..self }
    }

    /// A line to pass on, if under `rules` it plays by what was fitted under others.
    pub fn misfit(&self, rules: &Rules) -> Option<String> {
        let takes_weights = self.recipe.as_ref().is_some_and(|own| own.built_in.takes_weights());
        let (what, remedy) = match (self.fit)(rules) {
            Fit::Own => return None,
            Fit::OtherWeights if takes_weights => {
                ("weights that were learned", "; `train` teaches lookahead these")
            }
            Fit::OtherWeights => ("weights that were learned", ""),
            Fit::OtherParameters => ("parameters that were fitted", "; `tune` fits them to these"),
        };
        Some(format!("{self} uses {what} under other rules{remedy}."))
    }

    #[doc(hidden)]
    pub fn expectation(&self) -> &Expectation {
        &self.expectation
    }

    /// The command that starts it, if it is a bot.
    #[doc(hidden)]
    pub fn command(&self) -> Option<&str> {
        self.first_name.strip_prefix("bot:").filter(|_| self.is_bot())
    }

    /// A strategy that has one way to play a single game, and another for a batch.
    pub(super) fn of_parts<S: Shooter + 'static, E: Engine + 'static>(
        name: &str,
        nature: Nature,
        make: impl Fn(Context) -> Result<S> + Send + Sync + 'static,
        engine: impl Fn(&Rules, S) -> E + Send + Sync + 'static,
    ) -> Strategy {
        let make = Arc::new(make);
        let make_for_engine = make.clone();
        Strategy::of_makers(
            name,
            nature,
            Arc::new(move |context| Ok(Box::new(make(context)?))),
            Arc::new(move |context| Ok(Box::new(engine(context.rules, make_for_engine(context)?)))),
        )
    }

    fn of_makers(
        name: &str,
        nature: Nature,
        shooter: Maker<dyn Shooter>,
        engine: Maker<dyn Engine>,
    ) -> Strategy {
        Strategy {
            name: name.into(),
            first_name: name.into(),
            spelling: None,
            expectation: Expectation::Unstated,
            revision: 1,
            recipe: None,
            fit: Arc::new(|_| Fit::Own),
            nature,
            has_tables: Arc::default(),
            shooter,
            engine,
        }
    }

    pub(super) fn of_shooters<S: Shooter + 'static>(
        name: &str,
        nature: Nature,
        make: impl Fn(Context) -> Result<S> + Send + Sync + 'static,
    ) -> Strategy {
        Strategy::of_parts(name, nature, make, OneByOne::new)
    }

    pub(crate) fn of_bot<S: Shooter + 'static, E: Engine + 'static>(
        name: &str,
        launch: impl Fn(Context) -> Result<S> + Send + Sync + 'static,
        engine: impl Fn(&Rules, S) -> E + Send + Sync + 'static,
        has_tables: Arc<AtomicBool>,
    ) -> Strategy {
        let bot = Strategy::of_parts(name, Nature::Bot, launch, engine);
        Strategy { has_tables, revision: 0, ..bot }
    }

    /// Whether it is a bot that has been seen to play many games at once.
    #[doc(hidden)]
    pub fn has_tables(&self) -> bool {
        self.has_tables.load(Ordering::Relaxed)
    }

    /// The targeters may keep scratch space, but their shots must depend on the view alone.
    pub(super) fn of_views<T: Targeter + 'static>(
        name: &str,
        make: impl Fn(Context) -> Result<T> + Send + Sync + 'static,
    ) -> Strategy {
        let engine = |rules: &Rules, targeter| OneByOne::new(rules, Booked::new(targeter));
        Strategy::of_parts(name, Nature::Deterministic, make, engine)
    }

    /// As [`Strategy::of_views`], for a dear strategy. Its engines share `tables` and an opening.
    pub(crate) fn of_tables<A: Send + Sync + 'static, T: Targeter + 'static>(
        name: &str,
        tables: impl Fn(Context) -> Result<A> + Send + Sync + 'static,
        make: impl Fn(Context, Arc<A>) -> T + Send + Sync + 'static,
    ) -> Strategy {
        let shared = shared(tables);
        let prepare = Arc::new(move |context: Context| {
            shared(context).map(|(tables, opening)| (make(context, tables), opening))
        });
        let prepare_engine = prepare.clone();
        Strategy {
            engine: Arc::new(move |context| {
                let (targeter, opening): (T, _) = prepare_engine(context)?;
                Ok(Box::new(OneByOne::new(
                    context.rules,
                    Booked::sharing(targeter, opening, context.stop),
                )))
            }),
            ..Strategy::of_shooters(name, Nature::Deterministic, move |context| {
                prepare(context).map(|(targeter, _)| targeter)
            })
        }
    }

    /// As [`Strategy::of_tables`], for targeters that use randomness, and so have no opening.
    pub(super) fn of_random_tables<A: Send + Sync + 'static, T: Targeter + 'static>(
        name: &str,
        tables: impl Fn(Context) -> Result<A> + Send + Sync + 'static,
        make: impl Fn(Context, Arc<A>) -> T + Send + Sync + 'static,
    ) -> Strategy {
        let shared = shared(tables);
        Strategy::of_shooters(name, Nature::General, move |context| {
            Ok(make(context, shared(context)?.0))
        })
    }

    /// A deterministic strategy that plays as the one that `choose` gives for the rules.
    pub(super) fn of_choice(
        name: &str,
        choose: impl Fn(Context) -> Result<Strategy> + Send + Sync + 'static,
    ) -> Strategy {
        let chosen = shared(choose);
        let choose =
            Arc::new(move |context: Context| chosen(context).map(|(strategy, _)| strategy));
        let choose_engine = choose.clone();
        let shooter = Arc::new(move |context: Context| choose(context)?.shooter(context));
        let engine = Arc::new(move |context: Context| choose_engine(context)?.engine(context));
        Strategy::of_makers(name, Nature::Deterministic, shooter, engine)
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

    #[doc(hidden)]
    pub fn is_bot(&self) -> bool {
        self.nature == Nature::Bot
    }

    /// Whether its engine must be handed whole blocks of [`BATCH_SIZE`](super::batched::BATCH_SIZE) games.
    #[doc(hidden)]
    pub fn is_batched(&self) -> bool {
        self.nature == Nature::Batched
    }

    /// Whether both are clones of one strategy, whatever their names.
    #[doc(hidden)]
    pub fn has_engine_of(&self, other: &Strategy) -> bool {
        Arc::ptr_eq(&self.engine, &other.engine)
    }

    /// The plain form, for one game at a time.
    #[doc(hidden)]
    pub fn shooter(&self, context: Context) -> Result<Box<dyn Shooter>> {
        (self.shooter)(context)
    }

    #[doc(hidden)]
    pub fn engine(&self, context: Context) -> Result<Box<dyn Engine>> {
        (self.engine)(context)
    }
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.name)
    }
}

impl fmt::Debug for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Strategy").field(&self.name).finish()
    }
}

/// What the engines of a dear strategy share, under the rules that it last played.
struct Shared<A> {
    rules: Rules,
    tables: Result<Arc<A>>,
    opening: Weak<Opening>,
}

/// Makes `tables` only when the rules change, and hands them out with an opening.
fn shared<A: Send + Sync>(
    tables: impl Fn(Context) -> Result<A> + Send + Sync,
) -> impl Fn(Context) -> Result<(Arc<A>, Arc<Opening>)> + Send + Sync {
    let last: Mutex<Option<Shared<A>>> = Mutex::new(None);
    move |context: Context| {
        let mut last = last.lock().unwrap_or_else(PoisonError::into_inner);
        // A refusal holds for every engine, but cancelled work may be taken up again.
        last.take_if(|last| {
            last.rules != *context.rules || matches!(last.tables, Err(Error::Cancelled))
        });
        let shared = last.get_or_insert_with(|| Shared {
            rules: context.rules.clone(),
            tables: tables(context).map(Arc::new),
            opening: Weak::new(),
        });
        // The opening lasts as long as some engine does.
        let opening = shared.opening.upgrade().unwrap_or_default();
        shared.opening = Arc::downgrade(&opening);
        Ok((shared.tables.clone()?, opening))
    }
}

struct Function<F>(Arc<F>);

impl<F: Fn(&View) -> Cell> Targeter for Function<F> {
    fn aim(&mut self, view: &View, _: &mut Rng) -> Cell {
        (self.0)(view)
    }
}
