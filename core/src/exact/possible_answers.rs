//! What may be said to a shot, after the shots so far.

use crate::base::error::Result;
use crate::base::simd::Simd;
use crate::exact::odds::{Effort, Odds, OddsTables};
use crate::game::answer::Answer;
use crate::game::history::History;
use crate::rules::cell::Cell;
use crate::rules::grid::Grid;
use std::collections::BTreeSet;

impl History {
    /// The answers that some layout gives to a shot at `cell`, each telling just what the rules do:
    /// a miss first, then hits, then sinkings. There are none for a cell that cannot be shot. Where
    /// counting is out of reach, an answer is left out only if it is proved impossible.
    ///
    /// ```
    /// # use battlesim_core as battlesim;
    /// use battlesim::History;
    ///
    /// let history = History::parse(&"board 4x1, fleet 2".parse()?, "B1 hit")?;
    /// assert_eq!(history.possible_answers("C1".parse()?)?, ["miss".parse()?, "sunk 2".parse()?]);
    /// # Ok::<(), battlesim::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Input`](crate::Error::Input) if `BATTLESIM_SIMD` names what this CPU lacks.
    pub fn possible_answers(&self, cell: Cell) -> Result<Vec<Answer>> {
        if !self.unshot().contains(cell) {
            return Ok(Vec::new());
        }
        let mut counter = OddsTables::new(self.rules(), Simd::chosen()?).counter();
        counter.assume(&self.facts());
        let mut answers = Vec::new();
        for answer in self.answers_of_single_ships(cell) {
            let shots = [self.shots(), &[(cell, answer)]].concat();
            if counter.odds(&shots, Effort::QUICK) != Odds::Impossible {
                answers.push(answer);
            }
        }
        Ok(answers)
    }

    /// A miss, and what any ship would answer from any berth that avoids the misses.
    fn answers_of_single_ships(&self, cell: Cell) -> BTreeSet<Answer> {
        let rules = self.rules();
        let hits = self.hits() | Grid::from_iter([cell]);
        let room = self.unshot() | hits;
        let mut answers = BTreeSet::from([Answer::MISS]);
        for (ship, &shape) in rules.fleet().shapes().iter().enumerate() {
            for berth in shape.berths(rules.board()) {
                if berth.contains(cell) && berth.is_within(&room) {
                    let sinks = berth.sinks_at(cell, &hits);
                    answers.insert(Answer::to_hit(ship, berth, sinks, rules.reveal()));
                }
            }
        }
        answers
    }
}
