//! The side of a game that is on another machine, and that is not taken at its word.

use super::packet::Packet;
use crate::base::text::{counted, joined};
use crate::game::answer::Answer;
use crate::game::referee::Referee;
use crate::game::two_player::{Announcement, PlayerState, TwoPlayerGame};
use crate::layouts::layout::{parse_berth, parse_layout};
use crate::rules::cell::Cell;
use crate::rules::{Berth, Reveal, Rules, Salvo};
use sha2::{Digest, Sha256};
use std::mem::take;

const IMPOSSIBLE_ANSWER: &str = "lied: no fleet could give that answer";

pub(crate) struct Remote {
    /// The other machine's seat.
    pub seat: usize,
    salt: String,
    commitment: Option<String>,
    /// The shots of our turn, until all are answered, and the answers so far.
    awaited: Vec<Cell>,
    answers: Vec<Announcement>,
    /// What is still to be sent.
    pub outbox: Vec<Packet>,
}

fn hex(bytes: &[u8]) -> String {
    joined(bytes.iter().map(|byte| format!("{byte:02x}")), "")
}

fn commitment(salt: &str, layout: &str) -> String {
    hex(&Sha256::digest(format!("{salt}\n{layout}")))
}

impl Remote {
    /// The `salt` hides our layout in its hash, so it must be random, and new for each game.
    pub fn new(seat: usize, salt: [u8; 16]) -> Remote {
        Remote {
            seat,
            salt: hex(&salt),
            commitment: None,
            awaited: Vec::new(),
            answers: Vec::new(),
            outbox: Vec::new(),
        }
    }

    /// The names by seat, which must differ for messages to make sense.
    pub fn names(&self, ours: &str, theirs: &str) -> [String; 2] {
        let mut names = [ours, ours].map(String::from);
        names[self.seat] = if theirs == ours { format!("{theirs} (other)") } else { theirs.into() };
        names
    }

    /// What they have done if they go before `game` is over and checked.
    pub fn desertion(game: &TwoPlayerGame) -> &'static str {
        match game.shooter() {
            None => "left without showing their fleet, so their answers are unchecked",
            Some(_) => "has left, or the connection was lost",
        }
    }

    pub fn commit(&mut self, layout: &[Berth]) {
        self.outbox.push(Packet::Commit { hash: commitment(&self.salt, &joined(layout, " ")) });
    }

    pub fn has_commitment(&self) -> bool {
        self.commitment.is_some()
    }

    /// Whether we may shoot, if it is our turn.
    pub fn is_ready(&self) -> bool {
        self.has_commitment() && self.awaited.is_empty()
    }

    pub fn fire(&mut self, rules: &Rules, cells: Vec<Cell>) {
        self.outbox.push(if rules.has_salvo() {
            Packet::Volley { cells: cells.iter().map(Cell::to_string).collect() }
        } else {
            Packet::Shot { cell: cells[0].to_string() }
        });
        self.awaited = cells;
    }

    /// Takes in a message, and gives the seat whose turn it settled, if any. An error says what
    /// the other side did wrong.
    pub fn hear(
        &mut self,
        game: &mut TwoPlayerGame,
        message: Packet,
    ) -> Result<Option<usize>, String> {
        let local_seat = 1 - self.seat;
        let has_begun = self.commitment.is_some() && game.sides[local_seat].fleet.is_some();
        let is_their_turn = has_begun && game.shooter() == Some(self.seat);
        let shooter = match message {
            Packet::Commit { hash } if self.commitment.is_none() => {
                self.commitment = Some(hash);
                return Ok(None);
            }
            Packet::Shot { cell } if is_their_turn => {
                self.answer_turn(game, &[cell])?;
                self.seat
            }
            Packet::Volley { cells } if is_their_turn => {
                self.answer_turn(game, &cells)?;
                self.seat
            }
            Packet::Answer { result, ship, wreck, over } if !self.awaited.is_empty() => {
                let rules = &game.settings.rules;
                let announcement = parse_announcement(rules, &result, ship, wreck.as_deref());
                self.answers.push(announcement.ok_or(IMPOSSIBLE_ANSWER)?);
                if self.answers.len() < self.awaited.len() {
                    return Ok(None);
                }
                self.take_answers(game, over)?;
                local_seat
            }
            Packet::Reveal { salt, layout } if game.shooter().is_none() => {
                self.audit(game, &salt, &layout)?;
                return Ok(None);
            }
            _ => return Err("broke the rules by speaking out of turn".into()),
        };
        if game.shooter().is_none()
            && let Some(fleet) = &game.sides[local_seat].fleet
        {
            let layout = joined(fleet.layout(), " ");
            self.outbox.push(Packet::Reveal { salt: self.salt.clone(), layout });
        }
        Ok(Some(shooter))
    }

    fn answer_turn(&mut self, game: &mut TwoPlayerGame, cells: &[String]) -> Result<(), String> {
        let cells: Result<Vec<Cell>, _> = cells.iter().map(|cell| cell.parse()).collect();
        let cells = cells.map_err(|_| "broke the rules by firing at no cell")?;
        let (rules, due) = (&game.settings.rules, game.volley_size(self.seat));
        // We may have sunk ships without knowing it. The audit will show.
        let may_be_fewer = rules.salvo() == Salvo::SHIPS && rules.reveal() == Reveal::Hits;
        if cells.len() != due && !(may_be_fewer && (1..due).contains(&cells.len())) {
            return Err(format!(
                "broke the rules by firing {}, not {due}",
                counted(cells.len(), "shot")
            ));
        }
        let announcements = game
            .fire(self.seat, &cells)
            .map_err(|(_, foul)| format!("broke the rules by firing at a cell that is {foul}"))?;
        let ends_unseen =
            game.settings.rules.hides_the_end() && game.sides[self.seat].view.is_won();
        for (number, Announcement { answer, ship }) in (1..).zip(announcements) {
            let over = ends_unseen && number == cells.len();
            let result = answer.effect().to_string();
            let wreck = answer.wreck().map(|wreck| wreck.to_string());
            self.outbox.push(Packet::Answer { result, ship, wreck, over });
        }
        Ok(())
    }

    /// Records the answers to our turn, with which they may have said that the game `is_over`.
    fn take_answers(&mut self, game: &mut TwoPlayerGame, is_over: bool) -> Result<(), String> {
        let rules = game.settings.rules.clone();
        let local_seat = 1 - self.seat;
        let (cells, answers) = (take(&mut self.awaited), take(&mut self.answers));
        let mut view = game.sides[local_seat].view.clone();
        for (&cell, &Announcement { answer, .. }) in cells.iter().zip(&answers) {
            // A ship with heads can still be hit when every ship has sunk.
            let is_one_too_many = answer.is_hit() && view.hits().len() == rules.fleet().area()
                || answer.is_sunk() && view.is_won();
            if view.check_answer(cell, answer).is_err() || is_one_too_many {
                return Err(IMPOSSIBLE_ANSWER.into());
            }
            view.record(cell, answer);
        }
        if is_over && !(rules.hides_the_end() && view.hits().len() >= rules.fleet().vital_area()) {
            return Err(IMPOSSIBLE_ANSWER.into());
        }
        game.record(local_seat, &cells, &answers, is_over);
        if view.hits().len() + view.unshot().len() < rules.fleet().area() {
            return Err("lied: the cells that are left cannot hold the fleet".into());
        }
        Ok(())
    }

    /// Holds the fleet that they show against their commitment and every answer of theirs.
    fn audit(&self, game: &mut TwoPlayerGame, salt: &str, layout: &str) -> Result<(), String> {
        // With a line break in the salt, one hash could stand for two layouts.
        if salt.contains('\n') || self.commitment != Some(commitment(salt, layout)) {
            return Err(
                "lied: the fleet that they show is not the one that they committed to".into()
            );
        }
        let layout = parse_layout(&game.settings.rules, layout)
            .map_err(|_| "lied: their fleet is not a legal one")?;
        let mut referee = Referee::new(&game.settings.rules, &layout);
        let local = &game.sides[1 - self.seat];
        let mut first_lie = None;
        // Every shot is fired, even after a lie, for the fleet is then shown with its damage.
        for (&(cell, _), &announcement) in local.view.history().iter().zip(&local.announcements) {
            if Announcement::of_shot(&mut referee, cell) != Ok(announcement) {
                first_lie.get_or_insert(game.settings.letters.swap(cell));
            }
        }
        let is_true_end = is_true_end(local, &referee);
        game.sides[self.seat].fleet = Some(referee);
        if let Some(cell) = first_lie {
            return Err(format!("lied about the shot at {cell}"));
        }
        if !is_true_end {
            return Err("lied about whether their whole fleet was sunk".into());
        }
        if !game.has_true_volleys() {
            return Err(
                "broke the rules by not firing a shot for each of their ships afloat".into()
            );
        }
        Ok(())
    }
}

/// Whether `attacker` was told of its win just when it sank the last ship of `target`, if it did.
fn is_true_end(attacker: &PlayerState, target: &Referee) -> bool {
    let last_turn = attacker.last_volley().iter().map(|&(cell, _)| cell).collect();
    let earlier_hits = attacker.view.hits() - last_turn;
    let had_won_earlier = target.layout().iter().all(|ship| ship.is_sunk_by(&earlier_hits));
    attacker.view.is_won() == target.is_won() && !had_won_earlier
}

/// Reads the fields of a [`Packet::Answer`].
fn parse_announcement(
    rules: &Rules,
    result: &str,
    ship: Option<usize>,
    wreck: Option<&str>,
) -> Option<Announcement> {
    let effect = result.parse().ok()?;
    let shape = match ship {
        Some(ship) => Some(*rules.fleet().shapes().get(ship)?),
        None => None,
    };
    let wreck = wreck.map(parse_berth).transpose().ok()?;
    let label = ship.filter(|_| rules.reveal() == Reveal::Labels);
    Some(Announcement { answer: Answer::new(effect, shape, wreck).labelled(label), ship })
}
