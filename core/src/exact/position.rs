//! A view from shots and answers, checked.

use super::odds::{Effort, Odds, OddsTables};
use super::refusal::impossibility;
use crate::base::error::{Error, Result};
use crate::base::message::Message;
use crate::base::simd::Simd;
use crate::game::answer::Answer;
use crate::game::history::History;
use crate::game::referee::{Foul, check_shot};
use crate::game::view::View;
use crate::layouts::Habit;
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
            return Err(impossibility(&History::from(&view), &Habit::UNIFORM, Message::default()));
        }
        Ok(view)
    }

    /// The view after shots as a view prints them, or as people type them.
    ///
    /// ```
    /// # use battlesim_core as battlesim;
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

    /// The view of a [drawn board](History::add_drawing), to try a strategy on. A view has an order
    /// of shots, so this one has the misses first, then the wrecks, then the other hits. A straight
    /// run of `#` that touches no other is read as one ship. To analyse a drawing, use a [`History`],
    /// which assumes neither.
    ///
    /// ```
    /// # use battlesim_core as battlesim;
    /// use battlesim::View;
    ///
    /// let view = View::from_drawing(&"board 4x3, fleet 3,2".parse()?, "##.. \n o... \n .x..")?;
    /// assert_eq!(view.open_hits().to_string(), "B3");
    /// # Ok::<(), battlesim::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Input`] for a drawing of another size, with other marks, or that does not show
    /// what the rules tell: which ships sank, or under [`Reveal::Ships`](crate::Reveal::Ships) and labels
    /// which were hit. Also those of [`View::from_history`].
    pub fn from_drawing(rules: &Rules, drawing: &str) -> Result<View> {
        let mut history = History::new(rules);
        history.add_drawing(drawing)?;
        if rules.fleet().is_straight() {
            history.facts.whole_wrecks = history.facts.drawing.lone_runs();
        }
        View::from_history(rules, &history.shots_for_a_strategy()?)
    }
}
