//! One solo game, a shot at a time.

use super::answer::Answer;
use super::referee::{Foul, Referee};
use super::view::View;
use crate::base::error::{Error, Result};
use crate::base::game_numbers::check_game_number;
use crate::base::simd::Simd;
use crate::layouts::layout::check_layout;
use crate::layouts::{Dealer, Placer};
use crate::rules::cell::Cell;
use crate::rules::{Berth, Rules};

/// A layout under fire, a shot at a time.
///
/// ```
/// # use battlesim_core as battlesim;
/// use battlesim::{Game, Rules};
///
/// let rules: Rules = "board 4, fleet 2".parse()?;
/// let mut game = Game::new(&rules, &["B2-C2".parse()?])?;
/// for cell in ["A1", "B2", "C2"] {
///     game.fire(cell.parse()?)?;
/// }
/// assert_eq!(game.view().to_string(), "A1 miss, B2 hit, C2 sunk 2");
/// assert!(game.is_won());
/// # Ok::<(), battlesim::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    #[doc(hidden)]
    pub referee: Referee,
}

impl Game {
    /// A game against these ships, which may come in any order.
    ///
    /// # Errors
    ///
    /// [`Error::IllegalLayout`] if they are not the fleet, or break the rules.
    pub fn new(rules: &Rules, layout: &[Berth]) -> Result<Game> {
        let layout = check_layout(rules, layout.to_vec()).map_err(Error::IllegalLayout)?;
        Ok(Game { referee: Referee::new(rules, &layout) })
    }

    /// Game 1 of a run on uniform layouts with this seed.
    ///
    /// # Errors
    ///
    /// As for [`Game::numbered`].
    pub fn from_seed(rules: &Rules, seed: u64) -> Result<Game> {
        Game::numbered(rules, &Placer::Uniform, seed, 1)
    }

    /// The game that has this `number`, from 1, in a run with this placer and seed.
    ///
    /// # Errors
    ///
    /// [`Error::DoesNotFit`] or [`Error::OutOfReach`] if the placer cannot place the fleet, and
    /// [`Error::Input`] if there is no such game.
    pub fn numbered(rules: &Rules, placer: &Placer, seed: u64, number: u64) -> Result<Game> {
        check_game_number(number)?;
        let dealer = Dealer::new(rules, placer, Simd::chosen()?)?;
        dealer.check_game(number)?;
        Ok(Game { referee: Referee::new(rules, &dealer.layout(seed, number)) })
    }

    /// Fires at `cell`, and gives what the rules reveal.
    ///
    /// # Errors
    ///
    /// A [`Foul`], which changes nothing. Under a salvo there always is one: use [`Game::call`].
    #[inline]
    pub fn fire(&mut self, cell: Cell) -> Result<Answer, Foul> {
        if self.is_won() {
            return Err(Foul::AfterTheEnd);
        }
        if self.view().rules().has_salvo() {
            return Err(Foul::OutsideAVolley);
        }
        Ok(self.referee.fire(cell)?.answer)
    }

    /// Adds `cell` to this turn's volley, under any rules. It gives nothing until the volley is
    /// whole, and then each of its shots with its answer.
    ///
    /// ```
    /// # use battlesim_core as battlesim;
    /// use battlesim::Game;
    ///
    /// let mut game = Game::new(&"board 4, fleet 2, salvo 2".parse()?, &["B2-C2".parse()?])?;
    /// assert_eq!(game.call("B2".parse()?)?.len(), 0);
    /// assert_eq!(game.call("A1".parse()?)?.len(), 2);
    /// assert_eq!(game.view().to_string(), "B2 hit, A1 miss");
    /// # Ok::<(), battlesim::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// A [`Foul`], which changes nothing.
    #[inline]
    pub fn call(&mut self, cell: Cell) -> Result<&[(Cell, Answer)], Foul> {
        if self.is_won() {
            return Err(Foul::AfterTheEnd);
        }
        let answered = self.view().history().len();
        self.referee.call(cell)?;
        Ok(&self.view().history()[answered..])
    }

    /// What the shooter knows.
    #[inline]
    pub fn view(&self) -> &View {
        self.referee.view()
    }

    /// Whether every ship is sunk.
    #[inline]
    pub fn is_won(&self) -> bool {
        self.referee.is_won()
    }

    /// Where the ships lie, in the order of [`Fleet::lengths`](crate::Fleet::lengths).
    pub fn layout(&self) -> &[Berth] {
        self.referee.layout()
    }
}
