//! A named strategy, with the ways to play it.

use super::bot_log::SharedBotLog;
pub use super::context::Context;
use super::engine::Engine;
use super::engine::book::Booked;
use super::engine::plain::one_by_one;
use super::fit::Fit;
use super::identity::{Origin, identity};
use super::lookahead::weights::Weights;
use super::shooter::Shooter;
use super::targeter::Targeter;
use crate::base::error::{Result, refuse};
use crate::base::rng::Rng;
use crate::game::view::View;
use crate::layouts::Habit;
use crate::rules::Rules;
use crate::rules::cell::Cell;
use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// What the rest of the library must know of how a strategy shoots.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Nature {
    /// It may use randomness and memory.
    General,
    /// Its shot depends on the view alone.
    Deterministic,
    /// A program that hears only the answers, and may place its own fleet.
    Bot,
    /// It is asked about many games at once.
    Batched,
    /// It is asked about many games at once, and looks at each alone.
    BatchedApart,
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

type Maker<T> = Arc<dyn Fn(Context) -> Result<Box<T>> + Send + Sync>;
type WithParameter = Arc<dyn Fn(&str, &str) -> Result<Strategy> + Send + Sync>;
type WithWeights = Arc<dyn Fn(&Weights) -> Result<Strategy> + Send + Sync>;

/// A strategy that can be run: your own, or a built-in one parsed from its name. It prints as its
/// name, and `NAME=STRATEGY` parses as a strategy under another.
///
/// ```
/// # use battlesim_core as battlesim;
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
    origin: Origin,
    /// What its identity covers, beside its origin and revision.
    definition: String,
    input_files: Vec<PathBuf>,
    /// Makes it again with other weights, if it is built in.
    with_weights: Option<WithWeights>,
    /// Makes it again with another value of a parameter, if it is of a family.
    with_parameter: Option<WithParameter>,
    fit: Arc<dyn Fn(&Rules) -> Fit + Send + Sync>,
    nature: Nature,
    /// Set once its bot has said `can many`.
    has_tables: Arc<AtomicBool>,
    bot_log: Option<SharedBotLog>,
    shooter: Maker<dyn Shooter>,
    engine: Maker<dyn Engine>,
}

impl Strategy {
    /// The constructor behind all others. `make` gives what plays one game at a time, and `engine`
    /// turns that into what plays a batch, with the same scores. It counts as the user's own until
    /// [`Strategy::with_origin`] says otherwise.
    pub(crate) fn from_parts<S: Shooter + 'static>(
        name: &str,
        nature: Nature,
        make: impl Fn(Context) -> Result<S> + Send + Sync + 'static,
        engine: impl Fn(Context, S) -> Result<Box<dyn Engine>> + Send + Sync + 'static,
    ) -> Strategy {
        let make = Arc::new(make);
        let make_for_engine = make.clone();
        Strategy {
            name: name.into(),
            first_name: name.into(),
            spelling: None,
            expectation: Expectation::Unstated,
            revision: 1,
            origin: Origin::User,
            definition: name.into(),
            input_files: Vec::new(),
            with_weights: None,
            with_parameter: None,
            fit: Arc::new(|_| Fit::Good),
            nature,
            has_tables: Arc::default(),
            bot_log: None,
            shooter: Arc::new(move |context| Ok(Box::new(make(context)?))),
            engine: Arc::new(move |context| engine(context, make_for_engine(context)?)),
        }
    }

    /// A strategy that plays with targeters from `make`, one for each thread.
    pub fn new<T: Targeter + 'static>(
        name: &str,
        make: impl Fn(&Rules) -> T + Send + Sync + 'static,
    ) -> Strategy {
        Strategy::from_parts(
            name,
            Nature::General,
            move |context| Ok(make(context.rules)),
            one_by_one,
        )
    }

    /// A strategy whose shot depends on the view alone. Games that have heard the same answers
    /// share one call of `aim`, which makes a slow strategy much faster.
    pub fn deterministic(
        name: &str,
        aim: impl Fn(&View) -> Cell + Send + Sync + 'static,
    ) -> Strategy {
        let aim = Arc::new(aim);
        let make = move |_: Context| Ok(Function(aim.clone()));
        Strategy::from_parts(name, Nature::Deterministic, make, |context, targeter| {
            one_by_one(context, Booked::new(targeter))
        })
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

    /// A digest of what its name stands for, which files record so that the games of different
    /// strategies are never joined. [`Strategy::with_name`] does not change it.
    ///
    /// | It starts with | For | And covers |
    /// |---|---|---|
    /// | `b` | A built-in strategy | Its own name, parameters, revision, habit and weights |
    /// | `p` | A bot | Its command, and the contents of the files in that |
    /// | `u` | Your own | The name that it was made with, its revision, and any strategy that it wraps |
    pub fn identity(&self) -> String {
        identity(self.origin, &self.definition, self.revision)
    }

    /// Says who wrote it, and gives the text that its identity covers.
    pub(crate) fn with_origin(self, origin: Origin, definition: String) -> Strategy {
        Strategy { origin, definition, ..self }
    }

    /// Has the identity of a user's own strategy cover the values that it was made from.
    #[doc(hidden)]
    #[must_use]
    pub fn with_parameter_values(mut self, values: &[f64]) -> Strategy {
        if self.origin == Origin::User {
            self.definition += &format!("\n{values:?}");
        }
        self
    }

    /// The files that it was made from, which no output may replace.
    #[doc(hidden)]
    pub fn input_files(&self) -> &[PathBuf] {
        &self.input_files
    }

    #[doc(hidden)]
    pub fn with_input_files(self, input_files: Vec<PathBuf>) -> Strategy {
        Strategy { input_files, ..self }
    }

    /// This built-in strategy, playing by other weights, as by `weights=`.
    ///
    /// # Errors
    ///
    /// [`Error::Input`](crate::Error::Input) unless it is `lookahead`.
    pub fn with_weights(&self, weights: &Weights) -> Result<Strategy> {
        let Some(with_weights) = &self.with_weights else {
            refuse!("{self} takes no weights; lookahead does")
        };
        Ok(with_weights(weights)?.with_input_files(self.input_files.clone()))
    }

    pub(super) fn taking_weights(self, with_weights: WithWeights) -> Strategy {
        Strategy { with_weights: Some(with_weights), ..self }
    }

    /// This strategy of a [family](Strategy::family), with another value of one parameter. Its name
    /// then has the value, as in `band:goal=4`, and it keeps its revision.
    ///
    /// # Errors
    ///
    /// [`Error::Input`](crate::Error::Input) unless it has that parameter, and the value is a number.
    pub fn with_parameter(&self, key: &str, value: impl ToString) -> Result<Strategy> {
        let Some(with_parameter) = &self.with_parameter else {
            refuse!(
                "{self} has no parameters to set: it is not built in, and was not made with \
                 parameters"
            )
        };
        let member = with_parameter(key, &value.to_string())?.with_revision(self.revision);
        if self.name == self.first_name {
            return Ok(member);
        }
        // It keeps the name that it was given, before the values.
        let values = member.name.find(':').map_or("", |start| &member.name[start..]);
        let name = format!("{}{values}", self.name.split(':').next().unwrap_or_default());
        Ok(member.with_name(&name))
    }

    pub(super) fn taking_parameters(self, name: &str, with_parameter: WithParameter) -> Strategy {
        let with_parameter = Some(with_parameter);
        Strategy {
            name: name.into(),
            first_name: name.into(),
            spelling: None,
            with_parameter,
            ..self
        }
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
        let text = self.spelling.as_ref().unwrap_or(&self.first_name);
        if self.name == self.first_name { text.clone() } else { format!("{}={text}", self.name) }
    }

    pub(super) fn with_spelling(self, text: &str) -> Strategy {
        Strategy { spelling: Some(text.trim().into()), ..self }
    }

    pub(super) fn with_expectation(self, expectation: Expectation) -> Strategy {
        Strategy { expectation, ..self }
    }

    pub(super) fn with_fit(self, fit: impl Fn(&Rules) -> Fit + Send + Sync + 'static) -> Strategy {
        Strategy { fit: Arc::new(fit), ..self }
    }

    pub(super) fn fit(&self, rules: &Rules) -> Fit {
        (self.fit)(rules)
    }

    /// A line to pass on, if under `rules` it plays as another strategy, or by what was fitted under
    /// other rules.
    pub fn misfit(&self, rules: &Rules) -> Option<String> {
        self.fit(rules).note(&self.name)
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

    /// `flag` is set once its bot has said `can many`.
    pub(crate) fn with_tables_flag(self, flag: Arc<AtomicBool>) -> Strategy {
        Strategy { has_tables: flag, ..self }
    }

    pub(crate) fn with_bot_log(self, log: SharedBotLog) -> Strategy {
        Strategy { bot_log: Some(log), ..self }
    }

    /// The times and the first fault of its bot, if it is one.
    #[doc(hidden)]
    pub fn bot_log(&self) -> Option<&SharedBotLog> {
        self.bot_log.as_ref()
    }

    /// Whether it is a bot that has been seen to play many games at once.
    #[doc(hidden)]
    pub fn has_tables(&self) -> bool {
        self.has_tables.load(Ordering::Relaxed)
    }

    #[doc(hidden)]
    pub fn is_bot(&self) -> bool {
        self.nature == Nature::Bot
    }

    /// Whether its engine is best handed `BATCH_SIZE` games at once.
    #[doc(hidden)]
    pub fn is_batched(&self) -> bool {
        matches!(self.nature, Nature::Batched | Nature::BatchedApart)
    }

    /// Whether its shots may depend on the other games of a block, which must then be played whole.
    #[doc(hidden)]
    pub fn needs_whole_blocks(&self) -> bool {
        self.nature == Nature::Batched
    }

    /// Says of a batched strategy that it looks at each position alone.
    #[doc(hidden)]
    #[must_use]
    pub fn with_games_apart(self) -> Strategy {
        Strategy { nature: Nature::BatchedApart, ..self }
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

struct Function<F>(Arc<F>);

impl<F: Fn(&View) -> Cell> Targeter for Function<F> {
    fn aim(&mut self, view: &View, _: &mut Rng) -> Cell {
        (self.0)(view)
    }
}
