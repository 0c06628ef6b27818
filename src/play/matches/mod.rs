//! A game of two sides that its caller steps through, with no thread, clock or file.

mod gunner;

use crate::base::error::{Error, Result, bad_input, refuse};
use crate::base::rng::DEFAULT_SEED;
use crate::base::text::{counted, excerpt, quoted};
use crate::game::answer::Answer;
use crate::game::referee::Foul;
use crate::game::settings::{Letters, Settings, name_or};
use crate::game::two_player::TwoPlayerGame;
use crate::game::view::View;
use crate::layouts::layout::check_layout;
use crate::luck::REFERENCES;
use crate::play::saved_game::{self, HUMAN, MAX_BYTES, SavedGame};
use crate::rules::cell::Cell;
use crate::rules::{Berth, Rules};
use crate::runner::run::Run;
use crate::strategies::strategy::Strategy;
use gunner::Gunner;
use std::fmt;

const STRATEGY_SIDE: usize = 1;

/// A game between two people, or a person and a strategy, as `battlesim play` plays and saves it.
///
/// The sides are 0, which moves first, and 1. A method that is given any other side panics.
///
/// ```
/// use battlesim::{Game, Match, Rules};
///
/// let rules = Rules::default();
/// let fleets = [Game::from_seed(&rules, 1)?, Game::from_seed(&rules, 2)?];
/// let layouts = [fleets[0].layout(), fleets[1].layout()];
/// let mut game = Match::new(&rules, ["Ann", "hunt"], layouts)?.against("hunt".parse()?, 7)?;
/// game.fire(&["E5".parse()?])?;
/// game.fire_by_strategy()?;
///
/// let loaded = Match::from_json(&game.to_json())?;
/// assert_eq!((loaded.shooter(), loaded.turns(1).len()), (Some(0), 1));
/// # Ok::<(), battlesim::Error>(())
/// ```
pub struct Match {
    game: TwoPlayerGame,
    seed: u64,
    opponent: Option<Strategy>,
    /// The strategy's turns that are known, fired or not. A loaded game may have some ahead.
    plan: Vec<Vec<Cell>>,
    /// Made when the plan runs out.
    gunner: Option<Gunner>,
}

impl Match {
    /// A game between two people, whose names are cut to 20 characters.
    ///
    /// # Errors
    ///
    /// [`Error::IllegalLayout`] for ships that are not the fleet, or break the rules.
    /// [`Error::Input`] for a salvo under [`Turns::Streak`](crate::Turns::Streak).
    pub fn new(rules: &Rules, names: [&str; 2], layouts: [&[Berth]; 2]) -> Result<Match> {
        rules.check_two_players()?;
        let settings = Settings { rules: rules.clone(), letters: Letters::Columns };
        let names = [name_or(names[0], "Player 1"), name_or(names[1], "Player 2")];
        let mut game = TwoPlayerGame::new(&settings, names);
        for (side, ships) in layouts.into_iter().enumerate() {
            let layout = check_layout(rules, ships.to_vec()).map_err(Error::IllegalLayout)?;
            game.set_fleet(side, &layout);
        }
        Ok(Match { game, seed: DEFAULT_SEED, opponent: None, plan: Vec::new(), gunner: None })
    }

    /// Has `strategy` shoot for side 1. The `seed` decides its randomness, or, if it uses none, the
    /// symmetry of the board that it plays under.
    ///
    /// # Errors
    ///
    /// [`Error::Input`] for a bot, or once side 1 has fired.
    pub fn against(self, strategy: Strategy, seed: u64) -> Result<Match> {
        check_not_a_bot(&strategy)?;
        if self.game.sides[STRATEGY_SIDE].shots_fired() > 0 {
            refuse!("a strategy cannot take over a side that has fired");
        }
        Ok(Match { seed, opponent: Some(strategy), plan: Vec::new(), gunner: None, ..self })
    }

    /// Letters the rows and numbers the columns, in [`Match::last_turn`] and for whoever loads the
    /// game. A [`Cell`] keeps its column and row.
    #[must_use]
    pub fn with_rows_lettered(mut self) -> Match {
        self.game.settings.letters = Letters::Rows;
        self
    }

    /// Whether the rows are lettered.
    pub fn has_rows_lettered(&self) -> bool {
        self.game.settings.letters == Letters::Rows
    }

    /// The rules of the game.
    pub fn rules(&self) -> &Rules {
        &self.game.settings.rules
    }

    /// The strategy that shoots for side 1, if one does.
    pub fn opponent(&self) -> Option<&Strategy> {
        self.opponent.as_ref()
    }

    /// A side's name.
    pub fn name(&self, side: usize) -> &str {
        &self.game.sides[side].name
    }

    /// A side's own ships, in the order of the fleet.
    pub fn layout(&self, side: usize) -> &[Berth] {
        self.game.sides[side].fleet.as_ref().expect("both fleets are placed").layout()
    }

    /// What a side knows of the other's fleet.
    pub fn view(&self, side: usize) -> &View {
        &self.game.sides[side].view
    }

    /// A side's shots with their answers, a turn at a time. Without a salvo, each has one shot.
    pub fn turns(&self, side: usize) -> Vec<&[(Cell, Answer)]> {
        let mut later = self.view(side).history();
        let mut turns = Vec::new();
        for &size in &self.game.sides[side].volleys {
            let (turn, rest) = later.split_at(size);
            turns.push(turn);
            later = rest;
        }
        turns
    }

    /// A side's last turn in words, such as `Ann fired at E5. Miss.`
    pub fn last_turn(&self, side: usize) -> Option<String> {
        (self.game.sides[side].shots_fired() > 0).then(|| self.game.last_turn(side))
    }

    /// The side to shoot, until the game is over.
    pub fn shooter(&self) -> Option<usize> {
        self.game.shooter()
    }

    /// The number of cells that the shooter must name: 1 without a salvo, and 0 after the end.
    pub fn shots_due(&self) -> usize {
        self.shooter().map_or(0, |side| self.game.volley_size(side))
    }

    /// The side that has won. A game that is over without one is a draw.
    pub fn winner(&self) -> Option<usize> {
        self.game.winner()
    }

    /// Fires the whole turn of the person who is to shoot.
    ///
    /// # Errors
    ///
    /// [`Error::IllegalShot`], which changes nothing, unless a person is to shoot and these are
    /// [`Match::shots_due`] cells that may be shot.
    pub fn fire(&mut self, cells: &[Cell]) -> Result<()> {
        let side = self.shooter().ok_or(Foul::AfterTheEnd)?;
        if side == STRATEGY_SIDE && self.opponent.is_some() {
            return Err(Error::IllegalShot("it is the strategy's turn".into()));
        }
        if cells.len() != self.shots_due() {
            let due = counted(self.shots_due(), "shot");
            return Err(Error::IllegalShot(format!("this turn has {due}, not {}", cells.len())));
        }
        self.fire_for(side, cells)
    }

    /// Has the strategy fire one turn.
    ///
    /// # Errors
    ///
    /// [`Error::IllegalShot`] unless it is to shoot, [`Error::Strategy`] if it fails, and those of
    /// [`Strategy::prepare`].
    pub fn fire_by_strategy(&mut self) -> Result<()> {
        let is_its_turn = self.shooter() == Some(STRATEGY_SIDE);
        let Some(strategy) = self.opponent.as_ref().filter(|_| is_its_turn) else {
            return Err(Error::IllegalShot("it is no strategy's turn".into()));
        };
        let turn = self.game.sides[STRATEGY_SIDE].volleys.len();
        if turn == self.plan.len() {
            let mut gunner = match self.gunner.take() {
                Some(gunner) => gunner,
                None => Gunner::new(strategy, self.rules(), self.layout(0), self.seed, &self.plan)?,
            };
            self.plan.push(gunner.next_turn(self.shots_due())?);
            self.gunner = Some(gunner);
        }
        let cells = self.plan[turn].clone();
        self.fire_for(STRATEGY_SIDE, &cells)
    }

    fn fire_for(&mut self, side: usize, cells: &[Cell]) -> Result<()> {
        let letters = self.game.settings.letters;
        match self.game.fire(side, cells) {
            Ok(_) => Ok(()),
            Err((cell, foul)) => {
                Err(Error::IllegalShot(format!("{} is {foul}", letters.swap(cell))))
            }
        }
    }

    /// The shots that luck saved a side with each of its shots, or cost it if negative. It takes
    /// the other fleet to be hidden uniformly, and values a hit as `density` does.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfReach`] where the fleet is too crowded to draw uniformly.
    pub fn luck(&self, side: usize) -> Result<Vec<f64>> {
        let run = Run::new(self.rules().clone()).adjust();
        let pilot = run.pilot(&run.dealer()?)?.expect("the run is adjusted");
        let shots = self.game.sides[side].cells();
        pilot.shot_by_shot(REFERENCES[0], (DEFAULT_SEED, 1), self.layout(1 - side), &shots)
    }

    /// The text of a saved game, which `battlesim play --load` reads.
    pub fn to_json(&self) -> String {
        saved_game::to_json(&self.game, self.seed, self.opponent.as_ref(), &self.plan)
    }

    /// Takes up a saved game.
    ///
    /// # Errors
    ///
    /// [`Error::Input`] for text that is no saved game or is damaged, or whose opponent is neither
    /// a person nor a built-in strategy.
    pub fn from_json(text: &str) -> Result<Match> {
        if text.len() as u64 > MAX_BYTES {
            refuse!("cannot load the game: it is over 1 MB, so it is no saved game");
        }
        let SavedGame { game, seed, opponent, plan } = saved_game::parse(text.as_bytes(), true)
            .map_err(|cause| bad_input!("cannot load the game: {}", excerpt(&cause, 200)))?;
        let opponent = saved_opponent(&opponent)?;
        Ok(Match { game, seed, opponent, plan, gunner: None })
    }
}

/// `None` for a person.
fn saved_opponent(name: &str) -> Result<Option<Strategy>> {
    if name == HUMAN {
        return Ok(None);
    }
    let strategy = name.parse().map_err(|cause| bad_input!("cannot load the game: {cause}"))?;
    check_not_a_bot(&strategy)?;
    Ok(Some(strategy))
}

fn check_not_a_bot(strategy: &Strategy) -> Result<()> {
    if strategy.is_bot() {
        refuse!("{} is a bot, which only the command plays against", quoted(strategy.name()));
    }
    Ok(())
}

impl fmt::Debug for Match {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Match")
            .field("names", &[self.name(0), self.name(1)])
            .field("shooter", &self.shooter())
            .finish_non_exhaustive()
    }
}
