//! A view from shots and answers, checked.

use super::analysis::impossibility;
use super::odds::{Effort, Odds, OddsTables};
use crate::base::error::{Error, Result};
use crate::base::simd::Simd;
use crate::game::answer::Answer;
use crate::game::drawing;
use crate::game::history::History;
use crate::game::referee::{Foul, check_shot};
use crate::game::view::View;
use crate::rules::Rules;
use crate::rules::cell::Cell;

impl View {
    /// The view after these shots and answers. It counts the layouts that give them, which may take
    /// a tenth of a second. Where that is out of reach, it takes the answers on trust.
    ///
    /// # Errors
    ///
    /// [`Error::IllegalShot`] for a cell that cannot be shot. [`Error::Impossible`] for an answer
    /// that tells more or less than the rules do, or that no layout gives. [`Error::DoesNotFit`] if
    /// the rules have no layout at all.
    pub fn from_history(rules: &Rules, history: &[(Cell, Answer)]) -> Result<View> {
        let mut view = View::new(rules);
        for (shot, &(cell, answer)) in (1..).zip(history) {
            // The rest of a volley lands after the last ship has sunk.
            let is_over = view.is_won() && !rules.has_salvo();
            let legality = if is_over { Err(Foul::AfterTheEnd) } else { check_shot(&view, cell) };
            if let Err(foul) = legality {
                return Err(Error::IllegalShot(format!("shot {shot}: {cell} is {foul}")));
            }
            if let Err(cause) = view.check_answer(cell, answer) {
                let message = format!("shot {shot} ({cell} {answer}) is impossible: {cause}");
                return Err(Error::Impossible { shot, message: message.into() });
            }
            view.record(cell, answer);
        }
        let mut odds_counter = OddsTables::new(rules, Simd::chosen()?).counter();
        if odds_counter.odds(history, Effort::QUICK) == Odds::Impossible {
            return Err(impossibility(&History::from(&view), &mut *odds_counter));
        }
        Ok(view)
    }

    /// The view after shots as a view prints them, or as people type them.
    ///
    /// ```
    /// use battlesim::{Rules, View};
    ///
    /// let view = View::parse(&Rules::default(), "E5 miss, F6 hit, F7 sunk Patrol Boat")?;
    /// assert_eq!(view.afloat().collect::<Vec<_>>(), [5, 4, 3, 3]);
    /// # Ok::<(), battlesim::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Input`] for text that is no list of shots, and those of [`View::from_history`].
    pub fn parse(rules: &Rules, shots: &str) -> Result<View> {
        View::from_history(rules, History::parse(rules, shots)?.shots())
    }

    /// The view of a drawn board, a line to a row: `.` is unshot, `o` a miss, `x` a hit, and `#` a
    /// cell of a sunk ship. The history has the misses first, then the wrecks, then the other hits.
    /// A straight run of `#` is read as one ship.
    ///
    /// ```
    /// use battlesim::View;
    ///
    /// let view = View::from_drawing(&"board 4x3, fleet 3,2".parse()?, "##.. \n o... \n .x..")?;
    /// assert_eq!(view.open_hits().to_string(), "B3");
    /// # Ok::<(), battlesim::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Input`] for a drawing of another size, with other marks, or that is unclear: wrecks
    /// that touch, or a hit under [`Reveal::Ships`](crate::Reveal::Ships) or labels. Also those of
    /// [`View::from_history`].
    pub fn from_drawing(rules: &Rules, drawing: &str) -> Result<View> {
        View::from_history(rules, &drawing::shots(rules, drawing)?)
    }
}
