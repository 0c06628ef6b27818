//! One shooter against one layout.

use super::targeter::Targeter;
use crate::base::error::{Error, Result};
use crate::base::rng::{Purpose, Rng, Streams};
use crate::base::stop::Stop;
use crate::game::referee::Referee;
use crate::game::score::{Outcome, Score};
use crate::game::view::View;
use crate::rules::Berth;
use crate::rules::cell::Cell;

/// Why a game did not go on.
#[derive(Debug)]
pub(crate) enum Fault {
    /// The game is lost, for this reason, but others can be played.
    Forfeit(Outcome, String),
    /// No more games can be played.
    Fatal(Error),
}

impl Fault {
    /// The cause in one line, without the evidence.
    pub fn cause(&self) -> &str {
        let (Fault::Forfeit(_, story) | Fault::Fatal(Error::Input(story) | Error::Failed(story))) =
            self;
        story.lines().next().unwrap_or_default()
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Fault {
        Fault::Fatal(error)
    }
}

/// Whatever takes shots: a [`Targeter`], or a bot, which can fail.
pub(crate) trait Shooter {
    /// Starts a game, with the shooter's own random stream.
    fn start(&mut self, rng: Rng) -> Result<(), Fault>;

    /// The shooter's own layout in a two-player game, if it wants to choose one.
    fn place(&mut self) -> Result<Option<Vec<Berth>>, Fault> {
        Ok(None)
    }

    fn aim(&mut self, view: &View) -> Result<Cell, Fault>;

    /// Ends a game that was not forfeited.
    fn finish(&mut self, _view: &View) -> Result<(), Fault> {
        Ok(())
    }
}

/// A targeter with its random stream.
pub(crate) struct Seeded<T>(T, Rng);

impl<T> Seeded<T> {
    pub fn new(targeter: T) -> Self {
        Seeded(targeter, Rng::new(0))
    }
}

impl<T: Targeter> Shooter for Seeded<T> {
    fn start(&mut self, rng: Rng) -> Result<(), Fault> {
        self.1 = rng;
        self.0.start(&mut self.1);
        Ok(())
    }

    #[inline]
    fn aim(&mut self, view: &View) -> Result<Cell, Fault> {
        Ok(self.0.aim(view, &mut self.1))
    }
}

/// The random stream of a strategy in one game.
pub(crate) fn strategy_rng(seed: u64, game: u64) -> Rng {
    Streams::new(seed, Purpose::Strategy).of(game)
}

/// Has a started shooter fire once.
#[inline]
pub(crate) fn take_shot<S: Shooter + ?Sized>(
    shooter: &mut S,
    referee: &mut Referee,
) -> Result<crate::game::referee::Shot, Fault> {
    let cell = shooter.aim(referee.view())?;
    referee.fire(cell).map_err(|foul| Fault::Forfeit(Outcome::Illegal, foul.cause(cell)))
}

/// Has a started shooter fire until the fleet is sunk.
#[inline]
pub(crate) fn sink_fleet<S: Shooter + ?Sized>(
    shooter: &mut S,
    referee: &mut Referee,
    stop: &Stop,
) -> Result<(), Fault> {
    while !referee.is_won() {
        stop.check()?;
        take_shot(shooter, referee)?;
    }
    shooter.finish(referee.view())
}

/// Plays a whole game.
#[inline]
pub(crate) fn play<S: Shooter + ?Sized>(
    shooter: &mut S,
    referee: &mut Referee,
    rng: Rng,
    stop: &Stop,
) -> Result<(), Fault> {
    shooter.start(rng)?;
    sink_fleet(shooter, referee, stop)
}

/// The score of a game that ended in this way.
pub(crate) fn score(ending: &Result<(), Fault>, referee: &Referee) -> Result<Score> {
    match ending {
        Ok(()) => Ok(Score::won(referee.view().history().len())),
        Err(Fault::Forfeit(outcome, _)) => {
            Ok(Score::forfeit(*outcome, referee.view().rules().board()))
        }
        Err(Fault::Fatal(error)) => Err(error.clone()),
    }
}
