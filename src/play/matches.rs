//! A game of two sides that its caller steps through, with no thread, clock or file.

use super::computer::Computer;
use super::saved_game::{self, MAX_BYTES, SavedGame};
use crate::base::error::{Error, Result, bad_input, refuse};
use crate::base::rng::DEFAULT_SEED;
use crate::base::simd::Simd;
use crate::base::stop::Stop;
use crate::base::text::{counted, excerpt, quoted};
use crate::game::answer::Answer;
use crate::game::referee::{Foul, Referee};
use crate::game::settings::{Letters, Settings, name_or};
use crate::game::two_player::TwoPlayerGame;
use crate::game::view::View;
use crate::layouts::layout::check_layout;
use crate::luck::REFERENCES;
use crate::rules::cell::Cell;
use crate::rules::{Berth, Rules};
use crate::runner::run::Run;
use crate::strategies::shooter::Fault;
use crate::strategies::strategy::{Context, Strategy};
use std::fmt;

/// Against the computer, the person moves first.
pub(super) const COMPUTER_SIDE: usize = 1;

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
    pub(super) state: TwoPlayerGame,
    pub(super) seed: u64,
    opponent: Option<Strategy>,
    /// The strategy's turns that are known, fired or not. A loaded game may have some ahead.
    pub(super) plan: Vec<Vec<Cell>>,
    /// Made when the plan runs out.
    computer: Option<Computer>,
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
        let mut game = Match::unplaced(&settings, names, None, DEFAULT_SEED);
        for (side, ships) in layouts.into_iter().enumerate() {
            let layout = check_layout(rules, ships.to_vec()).map_err(Error::IllegalLayout)?;
            game.state.set_fleet(side, &layout);
        }
        Ok(game)
    }

    /// A game whose fleets are still to be placed. Its opponent may be a bot.
    pub(super) fn unplaced(
        settings: &Settings,
        names: [String; 2],
        opponent: Option<Strategy>,
        seed: u64,
    ) -> Match {
        let state = TwoPlayerGame::new(settings, names);
        Match { state, seed, opponent, plan: Vec::new(), computer: None }
    }

    /// Has `strategy` shoot for side 1. The `seed` decides its randomness, or, if it uses none, the
    /// symmetry of the board that it plays under.
    ///
    /// # Errors
    ///
    /// [`Error::Input`] for a bot, or once side 1 has fired.
    pub fn against(self, strategy: Strategy, seed: u64) -> Result<Match> {
        check_not_a_bot(&strategy)?;
        if self.state.sides[COMPUTER_SIDE].shots_fired() > 0 {
            refuse!("a strategy cannot take over a side that has fired");
        }
        Ok(Match { seed, opponent: Some(strategy), plan: Vec::new(), computer: None, ..self })
    }

    /// Letters the rows and numbers the columns, in [`Match::last_turn`] and for whoever loads the
    /// game. A [`Cell`] keeps its column and row, and so does the land.
    #[must_use]
    pub fn with_rows_lettered(mut self) -> Match {
        self.state.settings.letters = Letters::Rows;
        self
    }

    /// Whether the rows are lettered.
    pub fn has_rows_lettered(&self) -> bool {
        self.state.settings.letters == Letters::Rows
    }

    /// The rules of the game.
    pub fn rules(&self) -> &Rules {
        &self.state.settings.rules
    }

    /// The strategy that shoots for side 1, if one does.
    pub fn opponent(&self) -> Option<&Strategy> {
        self.opponent.as_ref()
    }

    /// A side's name.
    pub fn name(&self, side: usize) -> &str {
        &self.state.sides[side].name
    }

    /// A side's own ships, in the order of the fleet.
    pub fn layout(&self, side: usize) -> &[Berth] {
        // Only over the network is a fleet not known.
        self.state.sides[side].fleet.as_ref().map_or(&[], Referee::layout)
    }

    /// What a side knows of the other's fleet.
    pub fn view(&self, side: usize) -> &View {
        &self.state.sides[side].view
    }

    /// A side's shots with their answers, a turn at a time. Without a salvo, each has one shot.
    pub fn turns(&self, side: usize) -> Vec<&[(Cell, Answer)]> {
        let mut later = self.view(side).history();
        let mut turns = Vec::new();
        for &size in &self.state.sides[side].volleys {
            let (turn, rest) = later.split_at(size);
            turns.push(turn);
            later = rest;
        }
        turns
    }

    /// A side's last turn in words, such as `Ann fired at E5. Miss.`
    pub fn last_turn(&self, side: usize) -> Option<String> {
        (self.state.sides[side].shots_fired() > 0).then(|| self.state.last_turn(side))
    }

    /// The side to shoot, until the game is over.
    pub fn shooter(&self) -> Option<usize> {
        self.state.shooter()
    }

    /// The number of cells that the shooter must name: 1 without a salvo, and 0 after the end.
    pub fn shots_due(&self) -> usize {
        self.shooter().map_or(0, |side| self.state.volley_size(side))
    }

    /// The side that has won. A game that is over without one is a draw.
    pub fn winner(&self) -> Option<usize> {
        self.state.winner()
    }

    /// Fires the whole turn of the person who is to shoot.
    ///
    /// # Errors
    ///
    /// [`Error::IllegalShot`], which changes nothing, unless a person is to shoot and these are
    /// [`Match::shots_due`] cells that may be shot.
    pub fn fire(&mut self, cells: &[Cell]) -> Result<()> {
        let side = self.shooter().ok_or(Foul::AfterTheEnd)?;
        if side == COMPUTER_SIDE && self.opponent.is_some() {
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
        let is_its_turn = self.shooter() == Some(COMPUTER_SIDE);
        let Some(strategy) = self.opponent.as_ref().filter(|_| is_its_turn) else {
            return Err(Error::IllegalShot("it is no strategy's turn".into()));
        };
        if self.planned_turn().is_none() {
            let mut computer = match self.computer.take() {
                Some(computer) => computer,
                None => self.start_computer(strategy)?,
            };
            self.plan.push(computer.next_turn(self.shots_due()).map_err(fault_to_error)?);
            self.computer = Some(computer);
        }
        let cells = self.planned_turn().expect("the turn is planned").to_vec();
        self.fire_for(COMPUTER_SIDE, &cells)
    }

    /// The strategy's next turn, if that is known already.
    pub(super) fn planned_turn(&self) -> Option<&[Cell]> {
        let turns_fired = self.state.sides[COMPUTER_SIDE].volleys.len();
        self.plan.get(turns_fired).map(Vec::as_slice)
    }

    fn start_computer(&self, strategy: &Strategy) -> Result<Computer> {
        let context =
            Context { rules: self.rules(), simd: Simd::chosen()?, stop: &Stop::default() };
        let mut computer = Computer::new(strategy, context, self.seed)?;
        computer.start(self.layout(1 - COMPUTER_SIDE), &self.plan).map_err(fault_to_error)?;
        Ok(computer)
    }

    fn fire_for(&mut self, side: usize, cells: &[Cell]) -> Result<()> {
        let letters = self.state.settings.letters;
        match self.state.fire(side, cells) {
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
        let shots = self.state.sides[side].cells();
        pilot.shot_by_shot(REFERENCES[0], (DEFAULT_SEED, 1), self.layout(1 - side), &shots)
    }

    /// The text of a saved game, which `battlesim play --load` reads.
    pub fn to_json(&self) -> String {
        saved_game::to_json(&self.state, self.seed, self.opponent.as_ref(), &self.plan)
    }

    /// Loads a saved game. It goes on against the current revision of its opponent.
    ///
    /// # Errors
    ///
    /// [`Error::Input`] for text that is no saved game or is damaged, or whose opponent is neither
    /// a person nor a built-in strategy.
    pub fn from_json(text: &str) -> Result<Match> {
        if text.len() as u64 > MAX_BYTES {
            refuse!("cannot load the game: it is over 1 MB, so it is not a saved game");
        }
        let cannot_load = |cause: &str| bad_input!("cannot load the game: {cause}");
        let saved = saved_game::parse(text.as_bytes(), true)
            .map_err(|cause| cannot_load(&excerpt(&cause, 200)))?;
        let opponent = saved.parse_opponent(&[]).map_err(|cause| cannot_load(&cause.message()))?;
        opponent.iter().try_for_each(check_not_a_bot)?;
        Ok(Match::from_saved(saved, opponent))
    }

    pub(super) fn from_saved(saved: SavedGame, opponent: Option<Strategy>) -> Match {
        let SavedGame { state, seed, revision, mut plan, .. } = saved;
        // What another revision planned is not how this one plays.
        if opponent.as_ref().and_then(saved_game::saved_revision) != revision {
            plan.truncate(state.sides[COMPUTER_SIDE].volleys.len());
        }
        Match { state, seed, opponent, plan, computer: None }
    }
}

fn fault_to_error(fault: Fault) -> Error {
    match fault {
        Fault::Fatal(error) => error,
        Fault::Forfeit(_, story) => Error::Strategy(format!("the strategy forfeited: {story}")),
    }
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
