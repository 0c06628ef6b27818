//! What the person at the keyboard may see. Screens get at a game only through this.

use super::background::{Task, TaskState};
use super::{Phase, Session};
use crate::base::text::{counted, joined};
use crate::exact::odds::Odds;
use crate::game::referee::{Referee, ship_at};
use crate::game::settings::Settings;
use crate::game::two_player::PlayerState;
use crate::game::view::View;
use crate::rules::cell::Cell;
use crate::rules::{Berth, Fleet, Reveal, Shape};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    Water,
    Miss,
    Hit,
    Sunk,
    Ship,
    /// One that has not been hit.
    Head,
    HitHead,
    Land,
    /// Chosen for a volley that is not whole yet.
    Called,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WhichBoard {
    Own,
    Enemy,
}

/// Where the next ship would lie.
pub(crate) struct Preview {
    pub berth: Berth,
    pub is_legal: bool,
}

impl Session {
    pub fn settings(&self) -> &Settings {
        &self.game.state.settings
    }

    fn owner(&self, which: WhichBoard) -> &PlayerState {
        match which {
            WhichBoard::Own => self.player(),
            WhichBoard::Enemy => self.enemy(),
        }
    }

    fn attacker(&self, which: WhichBoard) -> &PlayerState {
        match which {
            WhichBoard::Own => self.enemy(),
            WhichBoard::Enemy => self.player(),
        }
    }

    /// The fleet on a board, if it is placed and no secret.
    fn known_fleet(&self, which: WhichBoard) -> Option<&Referee> {
        let is_secret = which == WhichBoard::Enemy && self.phase() != Phase::Over;
        if is_secret { None } else { self.owner(which).fleet.as_ref() }
    }

    /// Whether the boards may be shown at all.
    pub fn shows_boards(&self) -> bool {
        !matches!(self.phase(), Phase::Naming | Phase::HandOver)
    }

    pub fn title(&self, which: WhichBoard) -> String {
        match self.owner(which).name.as_str() {
            "You" => "Your fleet".into(),
            name => format!("{name}'s fleet"),
        }
    }

    pub fn mark(&self, which: WhichBoard, cell: Cell) -> Mark {
        let view = &self.attacker(which).view;
        let is_shown = self.shows_boards();
        if view.rules().land().contains(cell) {
            return Mark::Land;
        }
        if is_shown && let Some(fleet) = self.known_fleet(which) {
            let of_water = if view.may_shoot(cell) { Mark::Water } else { Mark::Miss };
            return mark_among(fleet.layout(), view, cell).unwrap_or(of_water);
        }
        if which == WhichBoard::Enemy && self.called.contains(&cell) {
            return Mark::Called;
        }
        let known_ships = match which {
            WhichBoard::Own if is_shown => self.draft.placed.clone(),
            _ => view.history().iter().filter_map(|(_, answer)| answer.wreck()).collect(),
        };
        mark_among(&known_ships, view, cell).unwrap_or_else(|| mark_by_answers(view, cell))
    }

    /// The cell that is likeliest to hold a ship, of those that are worth a shot.
    pub fn likeliest(&self, odds: &Odds) -> Option<Cell> {
        let cells = self.player().view.candidates() - self.called.iter().copied().collect();
        odds.likeliest(self.game.rules().board(), cells)
    }

    /// Whether `cell` was shot in the last turn.
    pub fn is_newly_shot(&self, which: WhichBoard, cell: Cell) -> bool {
        self.attacker(which).last_volley().iter().any(|&(shot, _)| shot == cell)
    }

    /// The ships afloat, as far as they are known.
    pub fn afloat(&self, which: WhichBoard) -> String {
        let rules = self.game.rules();
        let fleet = rules.fleet();
        let mut afloat: Vec<usize> = (0..fleet.len()).collect();
        if let Some(known) = self.known_fleet(which) {
            afloat.retain(|&ship| !known.is_sunk(ship));
            return list_afloat(fleet, &afloat);
        }
        let attacker = self.attacker(which);
        let sinkings = attacker.announcements.iter().filter(|heard| heard.answer.is_sunk());
        match rules.reveal() {
            Reveal::Hits => {
                format!("Hit: {} of {} cells", attacker.view.hits().len(), fleet.area())
            }
            Reveal::Sinks => {
                let left = fleet.len().saturating_sub(sinkings.count());
                format!("Afloat: {left} of {}", fleet.len())
            }
            _ => {
                for title in sinkings.filter_map(|sinking| Some(fleet.title(sinking.ship?))) {
                    if let Some(index) = afloat.iter().position(|&ship| fleet.title(ship) == title)
                    {
                        afloat.remove(index);
                    }
                }
                list_afloat(fleet, &afloat)
            }
        }
    }

    /// The next ship, with the top left corner of its box at `cell`.
    pub fn preview(&self, cell: Cell) -> Option<Preview> {
        if self.phase() != Phase::Placing {
            return None;
        }
        let berth = self.draft.next_berth(cell)?;
        let is_legal = self.game.state.settings.check_berth(&self.draft.placed, berth).is_ok();
        Some(Preview { berth, is_legal })
    }

    /// Whether a ship is to be placed that is not straight.
    pub fn is_placing_a_shape(&self) -> bool {
        self.phase() == Phase::Placing
            && self.draft.next_shape().is_some_and(|shape| !shape.is_straight())
    }

    pub fn is_fleet_placed(&self) -> bool {
        self.draft.is_full()
    }

    /// Whether a volley has some of its cells.
    pub fn has_called(&self) -> bool {
        !self.called.is_empty()
    }

    pub fn hint(&self) -> TaskState<'_, Odds> {
        if !self.wants_hint || !matches!(self.phase(), Phase::Aiming | Phase::Waiting) {
            return TaskState::NotWanted;
        }
        self.hint.as_ref().map_or(TaskState::Working, Task::state)
    }

    /// The shots that the built-in strategies need for the enemy's layout.
    pub fn benchmark(&self) -> TaskState<'_, String> {
        self.benchmark.as_ref().map_or(TaskState::NotWanted, Task::state)
    }

    /// The last lines of a game that is over.
    pub fn epilogue(&self) -> Vec<String> {
        let accuracies = format!("{} {}", self.player().accuracy(), self.enemy().accuracy());
        let shots = match self.benchmark() {
            TaskState::NotWanted => return vec![accuracies],
            TaskState::Working => "...",
            TaskState::Done(shots) => shots,
        };
        vec![accuracies, format!("Shots needed for {}'s fleet: {shots}", self.enemy().name)]
    }

    /// Whose turn it is, and what for.
    pub fn status(&self) -> String {
        let name = &self.player().name;
        let you = if name == "You" { String::new() } else { format!("{name}: ") };
        match self.phase() {
            Phase::Naming => format!("{name}, what is your name?"),
            Phase::HandOver => format!("Pass the keyboard to {name}, then press Enter."),
            Phase::Placing if self.is_fleet_placed() => {
                format!("{you}Every ship is placed. Press Enter to start.")
            }
            Phase::Placing if self.is_placing_a_shape() => {
                let title = self.game.rules().fleet().title(self.draft.placed.len());
                format!("{you}Place the {title} by its top left corner, or all at random.")
            }
            Phase::Placing => {
                let fleet = self.game.rules().fleet();
                let ship = self.draft.placed.len();
                let way = if self.draft.points_down() { "down" } else { "across" };
                format!(
                    "{you}Place the {} (length {}, {way}), or all at random.",
                    fleet.title(ship),
                    fleet.lengths()[ship]
                )
            }
            Phase::Aiming if self.game.rules().has_salvo() => {
                let more = if self.called.is_empty() { "cell" } else { "more cell" };
                format!("{you}Your turn to fire: call {}.", counted(self.shots_left(), more))
            }
            Phase::Aiming => format!("{you}Your turn to fire."),
            Phase::Waiting => format!("Waiting for {}...", self.enemy().name),
            Phase::Over => self.game.state.verdict().unwrap_or_default() + &self.disclosure(),
        }
    }

    /// What can be told only at the end.
    fn disclosure(&self) -> String {
        if !self.is_remote() {
            format!(" The seed was {}.", self.game.seed)
        } else if self.game.state.early_end.is_none() {
            format!(" Every answer of {}'s was true.", self.enemy().name)
        } else {
            String::new()
        }
    }
}

/// The mark of `cell`, if one of some known `ships` lies there.
fn mark_among(ships: &[Berth], view: &View, cell: Cell) -> Option<Mark> {
    let ship = ships[ship_at(ships, cell)?];
    Some(match (view.may_shoot(cell), ship.heads().contains(cell)) {
        (true, true) => Mark::Head,
        (true, false) => Mark::Ship,
        (false, true) => Mark::HitHead,
        (false, false) if ship.is_sunk_by(&view.hits()) => Mark::Sunk,
        (false, false) => Mark::Hit,
    })
}

/// The mark of `cell` by the answers alone.
fn mark_by_answers(view: &View, cell: Cell) -> Mark {
    let Some(&(_, answer)) = view.history().iter().find(|&&(shot, _)| shot == cell) else {
        return Mark::Water;
    };
    let all_have_heads = view.rules().fleet().shapes().iter().all(|shape| shape.has_heads());
    if !answer.is_hit() {
        Mark::Miss
    } else if answer.is_sunk() && answer.shape().map_or(all_have_heads, Shape::has_heads) {
        Mark::HitHead
    } else if view.blocked().contains(cell) {
        Mark::Sunk
    } else {
        Mark::Hit
    }
}

/// With the ships' shapes, unless those are all one drawing.
fn list_afloat(fleet: &Fleet, afloat: &[usize]) -> String {
    let count = format!("Afloat: {} of {}", afloat.len(), fleet.len());
    if afloat.is_empty() || fleet.kinds().len() == 1 && !fleet.is_straight() {
        return count;
    }
    let shapes = joined(afloat.iter().map(|&ship| fleet.shapes()[ship]), " ");
    format!("{count} ({shapes})")
}
