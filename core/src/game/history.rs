//! A history as a person gives it, which may be wrong or leave things out.

use super::answer::{Answer, Effect};
use super::clue::{Clue, Subject};
use super::drawing::Drawing;
use super::facts::Facts;
use super::settings::Letters;
use super::view::View;
use crate::base::error::{Error, Result, refuse};
use crate::base::number::whole_number;
use crate::base::text::{counted, joined, quoted};
use crate::layouts::layout::parse_berth;
use crate::rules::cell::Cell;
use crate::rules::cell::foreign_character;
use crate::rules::grid::Grid;
use crate::rules::region_text;
use crate::rules::{Berth, Fleet, Reveal, Rules, Shape};

/// One shot with what was said of it.
pub(crate) struct ToldShot {
    pub cell: Cell,
    pub effect: Effect,
    /// A name or a shape.
    pub ship: Option<String>,
    pub wreck: Option<Berth>,
    /// The ship's number.
    pub label: Option<String>,
}

/// All that a person knows of a position, for [`analyze`](crate::analyze) and its kin: a
/// [drawing](History::add_drawing), then shots in order, and any [clues](History::add_clue).
///
/// An answer may leave out a ship's name or place, which is then taken as not known. A
/// [`View`] has just what the rules tell.
///
/// ```
/// # use battlesim_core as battlesim;
/// use battlesim::{Control, History, count_position};
///
/// let mut history = History::new(&"board 5x2, fleet 3,2".parse()?);
/// history.add_drawing("# # . . . \n O . . . .")?;
/// history.add_typed("D2 hit")?;
/// history.add_clue("E1:E2 >= 1")?;
/// assert_eq!(count_position(&history, &Control::new())?.to_u128(), Some(1));
/// # Ok::<(), battlesim::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct History {
    rules: Rules,
    shots: Vec<(Cell, Answer)>,
    /// The cells of a volley that is not whole yet.
    pending: Vec<Cell>,
    pub(crate) facts: Facts,
    pub(crate) has_rows_lettered: bool,
}

impl History {
    /// No shot yet.
    pub fn new(rules: &Rules) -> History {
        History {
            rules: rules.clone(),
            shots: Vec::new(),
            pending: Vec::new(),
            facts: Facts::default(),
            has_rows_lettered: false,
        }
    }

    /// No shot yet, on a board whose rows are lettered and whose columns are numbered. Cells keep
    /// their names, so it is the transposed board that [`History::rules`] has. Only maps are turned
    /// back. The land of `rules` stays where it lies on the table.
    pub fn with_rows_lettered(rules: &Rules) -> History {
        History { has_rows_lettered: true, ..History::new(&rules.transposed()) }
    }

    /// The rules with the board as it lies on the table.
    pub(crate) fn shown_rules(&self) -> Rules {
        if self.has_rows_lettered { self.rules.transposed() } else { self.rules.clone() }
    }

    pub(crate) fn letters(&self) -> Letters {
        if self.has_rows_lettered { Letters::Rows } else { Letters::Columns }
    }

    /// The rules with the board as it lies, and with the land as the person names it.
    pub(crate) fn rules_text(&self) -> String {
        let mut text =
            self.shown_rules().with_land(Grid::new()).expect("the fleet fitted").to_string();
        if self.rules.has_land() {
            text += &format!(", land {}", region_text(self.rules.land()));
        }
        text
    }

    /// Reads shots as [`History::add_typed`] does.
    ///
    /// # Errors
    ///
    /// As for that.
    pub fn parse(rules: &Rules, text: &str) -> Result<History> {
        let mut history = History::new(rules);
        history.add_typed(text)?;
        Ok(history)
    }

    /// The rules of the game.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Every shot with its answer, in order. Those of a drawing have no order, and are not here.
    pub fn shots(&self) -> &[(Cell, Answer)] {
        &self.shots
    }

    /// The position after the first so many of those shots, without any clues.
    #[must_use]
    pub fn after(&self, shots: usize) -> History {
        History {
            rules: self.rules.clone(),
            shots: self.shots[..shots.min(self.shots.len())].to_vec(),
            pending: Vec::new(),
            facts: Facts { clues: Vec::new(), ..self.facts.clone() },
            has_rows_lettered: self.has_rows_lettered,
        }
    }

    /// Starts from a drawn board, a line to a row: `.` is not shot, `O` a miss, `X` a hit, and `#` a
    /// cell of a sunk ship. Labels, spaces, commas and letter case do not matter.
    ///
    /// Where sinkings are announced, an `X` is on a ship afloat, unless a clue counts the sunk ships
    /// or ships have heads. Of a ship with heads, only the head that sank it is `#`.
    ///
    /// # Errors
    ///
    /// [`Error::Input`] for a drawing of another size or with other marks, or if something else was
    /// added first.
    pub fn add_drawing(&mut self, text: &str) -> Result<()> {
        if !self.shots.is_empty() || !self.facts.is_empty() {
            refuse!("a position has at most one drawing, which comes before any shots and clues");
        }
        self.facts.drawing = Drawing::parse(text, &self.rules, self.letters())?;
        Ok(())
    }

    /// Adds a clue that holds after the shots so far. `A1:B2 >= 1` counts the ship cells of a
    /// rectangle, `A1 C3 E4 = 1` those of some cells, and `sunk <= 2` the ships that have sunk.
    ///
    /// # Errors
    ///
    /// [`Error::Input`] for text that is no clue, or for a cell off the board.
    pub fn add_clue(&mut self, text: &str) -> Result<()> {
        let mut clue: Clue = text.parse()?;
        match &mut clue.subject {
            Subject::ShipCells(region) => self.check_on_board(*region)?,
            Subject::SunkShips(hits) => *hits = self.hits(),
        }
        self.facts.add_clue(clue);
        Ok(())
    }

    pub(crate) fn check_on_board(&self, region: Grid) -> Result<()> {
        if let Some(cell) = (region - self.rules.board().cells()).first() {
            let (region, board) = (region_text(region), self.shown_rules().board());
            refuse!("{cell}, in {}, is off the {board} board", quoted(&region));
        }
        Ok(())
    }

    /// Such as `5 shots and 2 clues`.
    pub(crate) fn summary(&self) -> String {
        let shots = counted(self.shots.len() + self.facts.drawing.shot().len(), "shot");
        match self.facts.clues.len() {
            0 => shots,
            clues => format!("{shots} and {}", counted(clues, "clue")),
        }
    }

    /// Those of the drawing too.
    pub(crate) fn hits(&self) -> Grid {
        let hits = self.shots.iter().filter(|(_, answer)| answer.is_hit());
        self.facts.drawing.hits | hits.map(|&(cell, _)| cell).collect()
    }

    /// The number of the first shot that tells more than the rules reveal, which suggests that they
    /// are not the right ones.
    pub fn first_overheard(&self) -> Option<usize> {
        let tells_more = |&(cell, answer): &(Cell, Answer)| {
            let told =
                Answer::to_hit(0, Berth::single(cell), answer.is_sunk(), self.rules.reveal());
            told.length().is_none() && answer.length().is_some()
                || told.wreck().is_none() && answer.wreck().is_some()
                || told.ship().is_none() && answer.ship().is_some()
        };
        self.shots.iter().position(tells_more).map(|index| index + 1)
    }

    pub(crate) fn unshot(&self) -> Grid {
        let answered = self.shots.iter().map(|&(cell, _)| cell);
        self.rules.water()
            - self.facts.drawing.shot()
            - answered.chain(self.pending.iter().copied()).collect()
    }

    /// The same, where it is known that the game went on.
    pub(crate) fn with_next_turn(mut self) -> History {
        self.facts.has_next_turn = true;
        self
    }

    /// What is known beside the ordered shots.
    pub(crate) fn facts(&self) -> Facts {
        Facts { went_on: self.shots.len() >= self.rules.volley_size(), ..self.facts.clone() }
    }

    pub(crate) fn pending(&self) -> &[Cell] {
        &self.pending
    }

    /// Adds a shot, or says why it is none. Whether a layout explains it is another question.
    pub(crate) fn add(
        &mut self,
        ToldShot { cell, effect, ship, wreck, label }: ToldShot,
    ) -> Result<(), String> {
        let board = self.rules.board();
        if !board.contains(cell) {
            return Err(format!("{cell} is off the {board} board"));
        }
        if self.rules.land().contains(cell) {
            return Err(format!("{cell} is land, which nobody can shoot at"));
        }
        if let Some(earlier) = self.shots.iter().position(|&(other, _)| other == cell) {
            return Err(format!("{cell} was already shot, in shot {}", earlier + 1));
        }
        if self.facts.drawing.shot().contains(cell) {
            return Err(format!("{cell} was already shot, in the drawing"));
        }
        match effect {
            Effect::Miss if ship.is_some() || label.is_some() => {
                return Err(format!("{cell} is a miss, but names a ship"));
            }
            Effect::Miss | Effect::Hit if wreck.is_some() => {
                return Err(format!("{cell} sank nothing, but gives a ship's ends"));
            }
            Effect::Sunk if self.rules.reveal() == Reveal::Hits => {
                return Err(format!(
                    "{cell} is 'sunk', but reveal=hits never announces a sinking; write 'hit', \
                     or change the reveal rule"
                ));
            }
            _ => {}
        }
        let shape = ship.as_deref().map(|ship| self.shape_of(ship)).transpose()?;
        let index = self.labelled_ship(ship.as_deref(), shape, label.as_deref())?;
        let shape = shape.or(index.map(|index| self.rules.fleet().shapes()[index]));
        self.pending.retain(|&called| called != cell);
        self.shots.push((cell, Answer::new(effect, shape, wreck).labelled(index)));
        Ok(())
    }

    /// The index of the ship that has this number, or under `labels` that has this name or shape
    /// to itself.
    fn labelled_ship(
        &self,
        name: Option<&str>,
        shape: Option<Shape>,
        label: Option<&str>,
    ) -> Result<Option<usize>, String> {
        let fleet = self.rules.fleet();
        let alike: Vec<_> =
            (0..fleet.len()).filter(|&ship| Some(fleet.shapes()[ship]) == shape).collect();
        let named = match alike[..] {
            [only] => Some(only),
            _ => name.and_then(|name| fleet.only_ship_named(name)),
        };
        let Some(label) = label else {
            return Ok(named.filter(|_| self.rules.reveal() == Reveal::Labels));
        };
        let number = whole_number(label).filter(|number| (1..=fleet.len() as u64).contains(number));
        let Some(index) = number.map(|number| number as usize - 1) else {
            let ships = fleet.len();
            return Err(format!("the ships have the numbers 1 to {ships}, not {}", quoted(label)));
        };
        if let Some(name) = name
            && (!alike.contains(&index) || named.is_some_and(|named| named != index))
        {
            let title = fleet.title(index);
            return Err(format!("ship {} is the {title}, not {}", index + 1, quoted(name)));
        }
        Ok(Some(index))
    }

    fn shape_of(&self, ship: &str) -> Result<Shape, String> {
        let fleet = self.rules.fleet();
        // A spreadsheet may have saved a length as 3.0.
        let text = whole_number(ship).map_or(ship.into(), |length| length.to_string());
        let shape = || text.parse().ok().filter(|&shape| fleet.kind_of(shape).is_some());
        fleet.shape_of(ship).or_else(shape).ok_or_else(|| {
            let mut labels: Vec<_> = (0..fleet.len()).map(|ship| fleet.label(ship)).collect();
            labels.dedup();
            format!(
                "the fleet has no ship {}; give a length, or one of: {}",
                quoted(ship),
                joined(labels, ", ")
            )
        })
    }

    /// Adds typed shots, such as `E5 miss, F6 hit, F7 sunk Patrol Boat F6-F7`. Commas may be left
    /// out, and `E5=miss`, `E5:miss` or `E5 m` will do. A ship's number comes last: `F6 hit ship=4`.
    ///
    /// # Errors
    ///
    /// [`Error::Input`] at the first that is no shot, or is off the board or repeated.
    pub fn add_typed(&mut self, text: &str) -> Result<()> {
        for item in text.split([',', ';', '\n']) {
            let words: Vec<&str> =
                item.split([' ', '\t', '\r', '=', ':']).filter(|word| !word.is_empty()).collect();
            let mut words = &words[..];
            while !words.is_empty() {
                let number = self.shots.len() + 1;
                let report = take_report(&mut words, self.rules.fleet());
                report
                    .and_then(|report| self.add(report))
                    .map_err(|cause| Error::Input(format!("shot {number}: {cause}").into()))?;
            }
        }
        Ok(())
    }
}

impl From<&View> for History {
    fn from(view: &View) -> History {
        History {
            shots: view.history().to_vec(),
            pending: view.pending().to_vec(),
            ..History::new(view.rules())
        }
    }
}

/// A result may be its first letter alone, but only straight after a cell: `H 5` is a cell too.
fn result_at(words: &[&str], at: usize) -> Option<Effect> {
    let is_cell = |words: &[&str]| words.join(" ").parse::<Cell>().is_ok();
    let follows_a_cell = at > 0 && (is_cell(&words[..at]) || is_cell(&words[at - 1..at]));
    words[at].parse().ok().or(Effect::from_initial(words[at]).filter(|_| follows_a_cell))
}

fn take_report(words: &mut &[&str], fleet: &Fleet) -> Result<ToldShot, String> {
    let result_in =
        |words: &[&str]| (0..words.len()).find_map(|at| Some((at, result_at(words, at)?)));
    let Some((at, effect)) = result_in(words) else {
        let shot = quoted(&words.join(" "));
        return Err(match foreign_character(words[0]) {
            Some(cause) => format!("{shot} is not a shot: {cause}"),
            None => format!("{shot} needs miss, hit or sunk, as in 'F7 hit'"),
        });
    };
    let cell = words[..at].join(" ").parse().map_err(|error| format!("{error}"))?;
    let rest = &words[at + 1..];
    let (mut told, later) =
        rest.split_at(result_in(rest).map_or(rest.len(), |(next, _)| next.saturating_sub(1)));
    *words = later;
    let mut label = None;
    if let [before @ .., key, number] = told
        && key.eq_ignore_ascii_case("ship")
        && number.starts_with(|first: char| first.is_ascii_digit())
        && fleet.shape_of(&told.join(" ")).is_none()
    {
        (told, label) = (before, Some(number.to_string()));
    }
    let wreck = told.last().and_then(|word| parse_berth(word).ok());
    told = &told[..told.len() - usize::from(wreck.is_some())];
    Ok(ToldShot { cell, effect, ship: (!told.is_empty()).then(|| told.join(" ")), wreck, label })
}
