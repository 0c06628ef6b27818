//! One side of a game, for programs that want the game engine alone.

use super::answer::Answer;
use super::picture;
use super::referee::Referee;
use crate::base::error::{Result, bad_input};
use crate::base::rng::Rng;
use crate::base::simd::Simd;
use crate::layouts::{Dealer, Placer};
use crate::rules::Rules;
use crate::rules::cell::Cell;
use crate::rules::grid::Grid;
use std::fmt;

/// A fleet placed at random, and a gun that fires at random.
///
/// ```
/// # use battlesim_core as battlesim;
/// use battlesim::Player;
///
/// let (mut ann, mut bob) = (Player::new(), Player::new());
/// while bob.ships_remaining() > 0 {
///     let target = ann.next_target().unwrap();
///     println!("{target}: {}", bob.incoming(&target)?);
/// }
/// # Ok::<(), battlesim::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Player {
    fleet: Referee,
    untried: Grid,
    rng: Rng,
}

impl Player {
    /// A player whose layout, that of game 1 of a run, and whose targets follow from `seed`.
    pub fn with_rules(rules: &Rules, seed: u64) -> Result<Player> {
        let layout = Dealer::new(rules, &Placer::Uniform, Simd::widest())?.layout(seed, 1);
        Ok(Player {
            fleet: Referee::new(rules, &layout),
            untried: rules.water(),
            rng: Rng::of_strategy(seed, 1),
        })
    }

    /// The number of its own ships that are afloat.
    pub fn ships_remaining(&self) -> usize {
        self.fleet.ships_afloat()
    }

    /// The grid of its own fleet, each ship drawn with its number. A head has a `*`, and land is `^`.
    pub fn display(&self) -> String {
        picture::fleet(self.fleet.view().rules(), self.fleet.layout()).join("\n") + "\n"
    }

    /// A uniformly random cell that it has not tried, such as `"F7"`; `None` when none is left.
    pub fn next_target(&mut self) -> Option<String> {
        let cell = self.rng.pick(self.untried)?;
        self.untried.remove(cell);
        Some(cell.to_string())
    }

    /// Takes a shot at a cell such as `"F7"`. A bad or repeated one is an error and changes nothing.
    pub fn incoming(&mut self, reference: &str) -> Result<Reply> {
        let cell: Cell = reference.parse()?;
        let shot = self.fleet.fire(cell).map_err(|foul| bad_input!("{cell} is {foul}"))?;
        let ship = shot.title(self.fleet.view().rules().fleet());
        Ok(Reply { answer: shot.answer, ship })
    }
}

/// What a [`Player`] says to a shot, as far as the rules reveal it. It prints as `Miss.`,
/// `Hit the Cruiser.` or `Sunk the Cruiser.`
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reply {
    answer: Answer,
    ship: Option<String>,
}

impl Reply {
    /// Whether the shot struck a ship, sinking it or not.
    pub fn is_hit(&self) -> bool {
        self.answer.is_hit()
    }

    /// Whether a sinking was announced.
    pub fn is_sunk(&self) -> bool {
        self.answer.is_sunk()
    }
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.answer.sentence(self.ship.as_deref()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::HashSet;

    #[test]
    fn sizes_are_kept_replaced_or_refused() {
        let rows =
            |size| Player::with_size(size).map(|player| player.display().lines().count() - 1);
        assert_eq!([5, 26, 27, usize::MAX].map(rows), [5, 26, 12, 12].map(Ok));
        assert!([0, 3, 4].into_iter().all(|size| rows(size).is_err()));
    }

    #[test]
    fn every_cell_is_targeted_once_and_the_answers_name_the_ships() {
        let (mut gunner, mut target) = (Player::new(), Player::new());
        assert_eq!(target.ships_remaining(), 9);
        let cells: HashSet<_> = std::iter::from_fn(|| gunner.next_target()).collect();
        let replies: Vec<_> =
            cells.iter().map(|cell| target.incoming(cell).unwrap().to_string()).collect();
        let times = |text| replies.iter().filter(|reply| *reply == text).count();
        assert_eq!(["Miss.", "Hit the Battleship.", "Sunk the Cruiser."].map(times), [81, 3, 2]);
        assert_eq!((cells.len(), target.ships_remaining()), (100, 0));
    }

    #[test]
    fn a_bad_or_repeated_reference_changes_nothing() {
        let mut player = Player::with_rules(&crate::testing::rules("2x1 2 any sinks"), 1).unwrap();
        assert_eq!(player.incoming("a1").unwrap().to_string(), "Hit.");
        assert!(["A1", "C1", "A0", "", "é7"].iter().all(|cell| player.incoming(cell).is_err()));
        assert_eq!(player.ships_remaining(), 1);
        assert_eq!(player.incoming("B1").unwrap().to_string(), "Sunk a ship.");
    }
}
