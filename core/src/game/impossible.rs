//! Why a shot of a history cannot have been answered as it was.

use super::answer::Answer;
use super::history::History;
use crate::base::text::{counted, joined};
use crate::rules::cell::Cell;
use crate::rules::grid::Grid;
use crate::rules::{Berth, Spacing};

impl History {
    /// Why no layout explains the shot at `index`, which is the first such shot.
    pub(crate) fn why_impossible(&self, index: usize) -> String {
        let shots = &self.shots()[..=index];
        let unexplained = "no layout explains it after the shots before it";
        // The causes below are those of straight ships, whose hits are all among the shots.
        if !self.rules().fleet().is_straight() || !self.facts.drawing.hits.is_empty() {
            return unexplained.into();
        }
        let cause = fault_of_label(shots)
            .or_else(|| self.fault_of_sinking(shots))
            .or_else(|| self.fault_of_hit(shots));
        let cause = cause.unwrap_or(unexplained.into());
        match shots[index].1.length() {
            Some(length) => format!("{}, and {cause}", self.ships_of_length(length)),
            None => cause,
        }
    }

    /// Fleets differ in what they call their ships, which is a common cause.
    fn ships_of_length(&self, length: usize) -> String {
        let fleet = self.rules().fleet();
        let ships = (0..fleet.len()).filter(|&ship| fleet.lengths()[ship] == length);
        let mut names: Vec<_> = ships.filter_map(|ship| fleet.name(ship)).collect();
        names.dedup();
        let cells = counted(length, "cell");
        match names[..] {
            [] => format!("the ship has {cells}"),
            [name] => format!("this fleet's {name} has {cells}"),
            _ => format!("this fleet's {} have {cells}", joined(names, " and ")),
        }
    }

    fn fault_of_sinking(&self, shots: &[(Cell, Answer)]) -> Option<String> {
        let &(cell, answer) = shots.last().filter(|(_, answer)| answer.is_sunk())?;
        let (fleet, hits) = (self.rules().fleet(), hits(shots));
        if let Some(wreck) = answer.wreck() {
            if !wreck.contains(cell) {
                return Some(format!("{cell} is not in {wreck}"));
            }
            if answer.length().is_some_and(|length| length != wreck.length()) {
                return Some(format!("{wreck} has {}", counted(wreck.length(), "cell")));
            }
            if let Some(whole) = wreck.iter().find(|&cell| !hits.contains(cell)) {
                return Some(format!("{whole} of {wreck} was not hit"));
            }
        }
        let line = longest_line(cell, &hits);
        let short = format!("{cell} is in a line of only {}", counted(line, "hit"));
        let Some(length) = answer.length() else {
            let cells = counted(fleet.shortest(), "cell");
            return (line < fleet.shortest())
                .then(|| format!("the shortest ship has {cells}, and {short}"));
        };
        let sank_one =
            |(_, other): &&(Cell, Answer)| other.is_sunk() && other.length() == Some(length);
        let ships = fleet.lengths().iter().filter(|&&other| other == length).count();
        if shots.iter().filter(sank_one).count() > ships {
            return Some("every ship of that length is already sunk".into());
        }
        (line < length).then_some(short)
    }

    fn fault_of_hit(&self, shots: &[(Cell, Answer)]) -> Option<String> {
        let &(cell, answer) = shots.last().filter(|(_, answer)| answer.is_hit())?;
        let (fleet, touch, hits) = (self.rules().fleet(), self.rules().touch(), hits(shots));
        if hits.len() > fleet.area() {
            return Some(format!("the whole fleet has only {}", counted(fleet.area(), "cell")));
        }
        let clashes = |&other: &Cell| {
            let is_in_line = Berth::between(cell, other).is_some();
            !is_in_line && Spacing::new(touch).clash(Berth::single(cell), Berth::single(other))
        };
        if let Some(other) = hits.iter().find(clashes) {
            return Some(format!(
                "its ship would touch the ship at {other}, which touch={touch} forbids"
            ));
        }
        let shot: Grid = shots.iter().map(|&(cell, _)| cell).collect();
        let room = longest_line(cell, &(self.rules().water() - (shot - hits)));
        let needed = answer.length().unwrap_or(fleet.shortest());
        (room < needed).then(|| format!("there is room for only {} there", counted(room, "cell")))
    }
}

fn fault_of_label(shots: &[(Cell, Answer)]) -> Option<String> {
    let (&(cell, answer), earlier) = shots.split_last()?;
    let (ship, length) = (answer.ship()?, answer.length()?);
    let is_within_reach =
        |other| Berth::between(cell, other).is_some_and(|to| to.length() <= length);
    let mut on_it = earlier.iter().filter(|(_, other)| other.ship() == Some(ship));
    let (far, _) = on_it.find(|&&(other, _)| !is_within_reach(other))?;
    Some(format!("it cannot reach from its hit at {far} to {cell}"))
}

fn hits(shots: &[(Cell, Answer)]) -> Grid {
    shots.iter().filter(|(_, answer)| answer.is_hit()).map(|&(cell, _)| cell).collect()
}

/// The length of the longest unbroken line of `cells` through `cell`.
fn longest_line(cell: Cell, cells: &Grid) -> usize {
    let reach = |right: isize, down: isize| {
        let onward = (1..).map_while(|steps| cell.offset(right * steps, down * steps));
        onward.take_while(|&next| cells.contains(next)).count()
    };
    let across = reach(-1, 0) + reach(1, 0);
    let down = reach(0, -1) + reach(0, 1);
    1 + across.max(down)
}
