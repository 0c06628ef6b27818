//! The shots of a game on a real board, which the page holds as typed, such as `E5 miss`.

use crate::Result;
use crate::sea::Frame;
use crate::settings::RulesForm;
use battlesim::{Answer, Cell, History, Reveal};

pub struct Shots {
    pub frame: Frame,
    pub history: History,
    /// The same shots, as if each ship had a label. A person hears which of two ships of one kind
    /// has sunk, and only such a history keeps that.
    labelled: History,
}

impl Shots {
    pub fn typed(form: &RulesForm, shots: &[String]) -> Result<Shots> {
        Shots::read(form, &|history| history.add_typed(&shots.join(",")))
    }

    pub fn read(form: &RulesForm, add: &dyn Fn(&mut History) -> Result<()>) -> Result<Shots> {
        let (rules, has_rows_lettered) = (form.rules()?, form.has_rows_lettered()?);
        let begin = if has_rows_lettered { History::with_rows_lettered } else { History::new };
        let frame = Frame::of_history(&rules, has_rows_lettered);
        let (mut history, mut labelled) =
            (begin(&rules), begin(&rules.with_reveal(Reveal::Labels)));
        add(&mut history)?;
        add(&mut labelled)?;
        Ok(Shots { frame, history, labelled })
    }

    /// The index of the ship that the shot at `cell` was said to strike.
    pub fn ship_at(&self, cell: Cell) -> Option<usize> {
        let &(_, answer) = self.labelled.shots().iter().find(|&&(shot, _)| shot == cell)?;
        Some(answer.ship()? - 1)
    }

    pub fn has_sunk(&self, ship: usize) -> bool {
        let sinks = |(_, answer): &(_, Answer)| answer.is_sunk() && answer.ship() == Some(ship + 1);
        self.labelled.shots().iter().any(sinks)
    }

    pub fn to_typed(&self) -> Vec<String> {
        let typed = |&(cell, answer): &(Cell, Answer)| {
            let named = self.ship_at(cell).and_then(|ship| self.naming(cell, answer, ship));
            named.unwrap_or_else(|| format!("{cell} {answer}"))
        };
        self.history.shots().iter().map(typed).collect()
    }

    /// A sinking typed with the name of its `ship`, if that says more than the answer does.
    pub fn naming(&self, cell: Cell, answer: Answer, ship: usize) -> Option<String> {
        let fleet = self.history.rules().fleet();
        let alike = fleet.shapes().iter().filter(|&&shape| Some(shape) == answer.shape());
        if !answer.is_sunk() || answer.ship().is_some() || alike.count() < 2 {
            return None;
        }
        let wreck = answer.wreck().map_or_else(String::new, |wreck| format!(" {wreck}"));
        let text = format!("{cell} sunk {}{wreck}", fleet.name(ship)?);
        // A name may be shared, or may read as an answer.
        let mut trial = self.labelled.after(0);
        trial.add_typed(&text).ok()?;
        matches!(trial.shots(), [(_, read)] if read.ship() == Some(ship + 1)).then_some(text)
    }
}
