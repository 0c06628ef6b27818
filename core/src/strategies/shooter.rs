//! Whatever takes shots, and its game against one layout.

use super::targeter::Targeter;
use crate::base::error::{Error, Result};
use crate::base::rng::Rng;
use crate::base::stop::Stop;
use crate::game::referee::Referee;
use crate::game::score::{Outcome, Score};
use crate::game::view::View;
use crate::rules::Berth;
use crate::rules::cell::Cell;

/// Why a game did not go on.
#[derive(Debug)]
pub enum Fault {
    /// The game is lost, for this reason, but others can be played.
    Forfeit(Outcome, String),
    /// No more games can be played.
    Fatal(Error),
}

impl Fault {
    /// The cause, and on further lines the evidence.
    pub fn story(&self) -> String {
        match self {
            Fault::Forfeit(_, story) => story.clone(),
            Fault::Fatal(error) => error.to_string(),
        }
    }

    /// The cause alone.
    pub fn cause(&self) -> String {
        self.story().lines().next().unwrap_or_default().into()
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Fault {
        Fault::Fatal(error)
    }
}

/// Whatever takes shots: a [`Targeter`], or something that can fail, such as a bot.
pub trait Shooter {
    /// Starts the game that has this number.
    fn start(&mut self, game: u64, rng: &mut Rng) -> Result<(), Fault>;

    fn can_place(&self) -> bool {
        false
    }

    /// The shooter's own layout in a two-player game, if it wants to choose one.
    fn place(&mut self) -> Result<Option<Vec<Berth>>, Fault> {
        Ok(None)
    }

    fn aim(&mut self, view: &View, rng: &mut Rng) -> Result<Cell, Fault>;

    /// Under a salvo, a whole volley, if it wants to choose that at once.
    fn volley(&mut self, _view: &View, _rng: &mut Rng) -> Result<Option<Vec<Cell>>, Fault> {
        Ok(None)
    }

    /// Ends a game that was not forfeited.
    fn finish(&mut self, _view: &View) -> Result<(), Fault> {
        Ok(())
    }
}

impl<T: Targeter> Shooter for T {
    fn start(&mut self, _game: u64, rng: &mut Rng) -> Result<(), Fault> {
        Targeter::start(self, rng);
        Ok(())
    }

    #[inline]
    fn aim(&mut self, view: &View, rng: &mut Rng) -> Result<Cell, Fault> {
        Ok(Targeter::aim(self, view, rng))
    }

    #[inline]
    fn volley(&mut self, view: &View, rng: &mut Rng) -> Result<Option<Vec<Cell>>, Fault> {
        Ok(Targeter::volley(self, view, rng))
    }
}

/// Starts a game of a run, and gives the shooter's random stream for the rest of it.
pub fn start<S: Shooter + ?Sized>(shooter: &mut S, seed: u64, game: u64) -> Result<Rng, Fault> {
    let mut rng = Rng::of_strategy(seed, game);
    shooter.start(game, &mut rng)?;
    Ok(rng)
}

fn illegal(cause: String) -> Fault {
    Fault::Forfeit(Outcome::Illegal, cause)
}

/// Has a started shooter fire one shot, or under a salvo one volley.
#[inline(always)]
pub fn take_turn<S: Shooter + ?Sized>(
    shooter: &mut S,
    referee: &mut Referee,
    rng: &mut Rng,
) -> Result<(), Fault> {
    if referee.view().rules().has_salvo() {
        return fire_volley(shooter, referee, rng);
    }
    fire_shot(shooter, referee, rng)
}

#[inline(always)]
fn fire_shot<S: Shooter + ?Sized>(
    shooter: &mut S,
    referee: &mut Referee,
    rng: &mut Rng,
) -> Result<(), Fault> {
    let cell = shooter.aim(referee.view(), rng)?;
    referee.fire(cell).map(drop).map_err(|foul| illegal(foul.cause(cell)))
}

#[inline(never)]
fn fire_volley<S: Shooter + ?Sized>(
    shooter: &mut S,
    referee: &mut Referee,
    rng: &mut Rng,
) -> Result<(), Fault> {
    if let Some(cells) = shooter.volley(referee.view(), rng)? {
        return referee.call_volley(&cells).map_err(illegal);
    }
    loop {
        let cell = next_call(shooter, referee.view(), rng)?;
        if referee.call(cell).map_err(|foul| illegal(foul.cause(cell)))? {
            return Ok(());
        }
    }
}

/// The next cell of a volley, from a shooter that may know nothing of salvos.
pub(crate) fn next_call<S: Shooter + ?Sized>(
    shooter: &mut S,
    view: &View,
    rng: &mut Rng,
) -> Result<Cell, Fault> {
    if let Some(cell) = filler(view) {
        return Ok(cell);
    }
    let cell = shooter.aim(view, rng)?;
    if !view.pending().contains(&cell) {
        return Ok(cell);
    }
    shooter.aim(&view.as_if_missed(view.pending().iter().copied().collect()), rng)
}

/// Once every candidate is called, the game is as good as won, and any cell will fill the volley.
#[inline(always)]
pub(crate) fn filler(view: &View) -> Option<Cell> {
    if view.candidates().is_empty() { view.unshot().first() } else { None }
}

/// Has a started shooter fire until the fleet is sunk.
#[inline]
pub fn sink_fleet<S: Shooter + ?Sized>(
    shooter: &mut S,
    referee: &mut Referee,
    rng: &mut Rng,
    stop: &Stop,
) -> Result<(), Fault> {
    let has_salvo = referee.view().rules().has_salvo();
    while !referee.is_won() {
        stop.check()?;
        if has_salvo {
            fire_volley(shooter, referee, rng)?;
        } else {
            fire_shot(shooter, referee, rng)?;
        }
    }
    shooter.finish(referee.view())
}

/// Plays a whole game of a run.
#[inline]
pub fn play<S: Shooter + ?Sized>(
    shooter: &mut S,
    referee: &mut Referee,
    seed: u64,
    game: u64,
    stop: &Stop,
) -> Result<(), Fault> {
    let mut rng = start(shooter, seed, game)?;
    sink_fleet(shooter, referee, &mut rng, stop)
}

/// The score of a game that ended in this way.
pub fn score(ending: &Result<(), Fault>, referee: &Referee) -> Result<Score> {
    let view = referee.view();
    match ending {
        Ok(()) => Ok(Score::won(view.history().len())),
        Err(Fault::Forfeit(outcome, _)) => Ok(Score::forfeit(*outcome, view.rules())),
        Err(Fault::Fatal(error)) => Err(error.clone()),
    }
}
