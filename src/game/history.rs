//! A history as a person gives it, which may be wrong or leave things out.

use super::answer::{Answer, Effect};
use crate::base::number::whole_number;
use crate::base::text::{counted, joined, quoted};
use crate::layouts::layout::parse_berth;
use crate::rules::cell::Cell;
use crate::rules::grid::Grid;
use crate::rules::{Berth, Reveal, Rules, Spacing};

/// One shot with what was said of it.
pub(crate) struct ToldShot {
    pub cell: Cell,
    pub effect: Effect,
    /// A name or a length.
    pub ship: Option<String>,
    pub wreck: Option<Berth>,
}

pub(crate) struct History {
    rules: Rules,
    history: Vec<(Cell, Answer)>,
}

impl History {
    pub fn new(rules: &Rules) -> History {
        History { rules: rules.clone(), history: Vec::new() }
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn history(&self) -> &[(Cell, Answer)] {
        &self.history
    }

    /// The number of the first shot that tells more than the rules reveal.
    pub fn first_overheard(&self) -> Option<usize> {
        let tells_more = |&(cell, answer): &(Cell, Answer)| {
            let told = Answer::to_hit(Berth::single(cell), answer.is_sunk(), self.rules.reveal());
            told.length().is_none() && answer.length().is_some()
                || told.wreck().is_none() && answer.wreck().is_some()
        };
        self.history.iter().position(tells_more).map(|index| index + 1)
    }

    pub fn unshot(&self) -> Grid {
        self.rules.board().cells() - self.history.iter().map(|&(cell, _)| cell).collect()
    }

    /// Adds a shot, or says why it is none. Whether a layout explains it is another question.
    pub fn add(&mut self, ToldShot { cell, effect, ship, wreck }: ToldShot) -> Result<(), String> {
        let board = self.rules.board();
        if !board.contains(cell) {
            return Err(format!("{cell} is off the {board} board"));
        }
        if let Some(earlier) = self.history.iter().position(|&(other, _)| other == cell) {
            return Err(format!("{cell} was already shot, in shot {}", earlier + 1));
        }
        match effect {
            Effect::Miss if ship.is_some() => {
                return Err(format!("{cell} is a miss, but names a ship"));
            }
            Effect::Miss | Effect::Hit if wreck.is_some() => {
                return Err(format!("{cell} sank nothing, but gives a ship's ends"));
            }
            Effect::Sunk if self.rules.reveal() == Reveal::Hits => {
                return Err(format!(
                    "{cell} is 'sunk', which reveal=hits never tells; write 'hit', or add --reveal"
                ));
            }
            _ => {}
        }
        let length = ship.map(|ship| self.length_of(&ship)).transpose()?;
        self.history.push((cell, Answer::new(effect, length, wreck)));
        Ok(())
    }

    fn length_of(&self, ship: &str) -> Result<usize, String> {
        let fleet = self.rules.fleet();
        let length = whole_number(ship)
            .map(|length| length as usize)
            .filter(|length| fleet.lengths().contains(length));
        length.or_else(|| fleet.length_of(ship)).ok_or_else(|| {
            let mut labels: Vec<_> = (0..fleet.len()).map(|ship| fleet.label(ship)).collect();
            labels.dedup();
            format!(
                "the fleet has no ship {}; give a length, or one of: {}",
                quoted(ship),
                joined(labels, ", ")
            )
        })
    }

    /// Why no layout explains the shot at `index`, which is the first such shot.
    pub fn why_impossible(&self, index: usize) -> String {
        let shots = &self.history[..=index];
        let cause = self.fault_of_sinking(shots).or_else(|| self.fault_of_hit(shots));
        let cause = cause.unwrap_or("no layout explains it after the shots before it".into());
        match shots[index].1.length() {
            Some(length) => format!("{}, and {cause}", self.ships_of_length(length)),
            None => cause,
        }
    }

    /// Fleets differ in what they call their ships, which is a common cause.
    fn ships_of_length(&self, length: usize) -> String {
        let fleet = self.rules.fleet();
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
        let (fleet, hits) = (self.rules.fleet(), hits(shots));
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
        let ships = fleet.lengths().iter().filter(|&&own| own == length).count();
        if shots.iter().filter(sank_one).count() > ships {
            return Some("every ship of that length is already sunk".into());
        }
        (line < length).then_some(short)
    }

    fn fault_of_hit(&self, shots: &[(Cell, Answer)]) -> Option<String> {
        let &(cell, answer) = shots.last().filter(|(_, answer)| answer.is_hit())?;
        let (fleet, touch, hits) = (self.rules.fleet(), self.rules.touch(), hits(shots));
        if hits.len() > fleet.area() {
            return Some(format!("the whole fleet has only {}", counted(fleet.area(), "cell")));
        }
        let clashes = |&other: &Cell| {
            let is_in_line = Berth::between(cell, other).is_some();
            !is_in_line && Spacing::new(touch).clash(Berth::single(cell), Berth::single(other))
        };
        if let Some(other) = hits.iter().find(clashes) {
            return Some(format!(
                "its ship would touch that at {other}, which touch={touch} forbids"
            ));
        }
        let shot: Grid = shots.iter().map(|&(cell, _)| cell).collect();
        let room = longest_line(cell, &(self.rules.board().cells() - (shot - hits)));
        let needed = answer.length().unwrap_or(fleet.shortest());
        (room < needed).then(|| format!("there is room for only {} there", counted(room, "cell")))
    }

    /// Adds typed shots, such as `E5 miss, F6 hit, F7 sunk Patrol Boat F6-F7`. Commas may be left
    /// out, and `E5=miss` or `E5:miss` will do.
    pub fn add_typed(&mut self, text: &str) -> Result<(), String> {
        for item in text.split([',', ';', '\n']) {
            let words: Vec<&str> =
                item.split([' ', '\t', '\r', '=', ':']).filter(|word| !word.is_empty()).collect();
            let mut words = &words[..];
            while !words.is_empty() {
                let number = self.history.len() + 1;
                let report = take_report(&mut words);
                report
                    .and_then(|report| self.add(report))
                    .map_err(|cause| format!("shot {number}: {cause}"))?;
            }
        }
        Ok(())
    }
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

fn take_report(words: &mut &[&str]) -> Result<ToldShot, String> {
    let result_in =
        |words: &[&str]| (0..words.len()).find_map(|at| Some((at, words[at].parse().ok()?)));
    let Some((at, effect)) = result_in(words) else {
        return Err(format!(
            "{} needs miss, hit or sunk, as in 'F7 hit'",
            quoted(&words.join(" "))
        ));
    };
    let cell = words[..at].join(" ").parse().map_err(|error| format!("{error}"))?;
    let rest = &words[at + 1..];
    let (mut told, later) =
        rest.split_at(result_in(rest).map_or(rest.len(), |(next, _)| next.saturating_sub(1)));
    *words = later;
    let wreck = told.last().and_then(|word| parse_berth(word).ok());
    told = &told[..told.len() - usize::from(wreck.is_some())];
    Ok(ToldShot { cell, effect, ship: (!told.is_empty()).then(|| told.join(" ")), wreck })
}
