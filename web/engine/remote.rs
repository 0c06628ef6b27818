//! A game against another device. The page holds it as all that was done and heard, in order.

use crate::Result;
use crate::play::{LoggedTurn, Table, frame_of, show_side};
use crate::sea::Sea;
use crate::settings::RulesForm;
use crate::ship::{self, Ship};
use battlesim::{Cell, Invitation, Match, RemoteMatch};
use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Story {
    invitation: Invitation,
    side: usize,
    /// Ours, and then the friend's.
    names: [String; 2],
    salt: [u8; 16],
    events: Vec<Event>,
    has_friend_left: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Event {
    Place(Vec<Ship>),
    Fire(Vec<usize>),
    Hear(String),
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct RemoteTable {
    rules: RulesForm,
    /// Its save is empty until every answer has been checked.
    table: Table,
    /// All that we have had to say in this game.
    lines: Vec<String>,
    is_friend_ready: bool,
    may_fire: bool,
    breakdown: Option<String>,
}

pub fn invite(form: &RulesForm) -> Result<Invitation> {
    Ok(Invitation::new(form.rules()?, form.has_rows_lettered()?))
}

pub fn follow(story: &Story) -> Result<RemoteTable> {
    let names = story.names.each_ref().map(String::as_str);
    let mut remote = RemoteMatch::new(&story.invitation, story.side, names, story.salt)?;
    let mut log = Vec::new();
    for event in &story.events {
        let shots_before = [0, 1].map(|seat| shots_fired(remote.game(), seat));
        // A move that is refused changes nothing, as when the second of two taps comes too late.
        let _ = apply(&mut remote, event);
        let game = remote.game();
        let shooter = (0..2).find(|&seat| shots_fired(game, seat) > shots_before[seat]);
        log.extend(shooter.map(|seat| LoggedTurn::last_of(game, seat)));
    }
    if story.has_friend_left {
        remote.hear_departure();
    }
    Ok(RemoteTable {
        rules: RulesForm::of_rules(remote.game().rules(), remote.game().has_rows_lettered()),
        table: table_of(&remote, story.side, log),
        lines: remote.take_lines(),
        is_friend_ready: remote.has_commitment(),
        may_fire: remote.may_fire(),
        breakdown: remote.breakdown().map(String::from),
    })
}

fn shots_fired(game: &Match, seat: usize) -> usize {
    game.view(seat).history().len()
}

fn apply(remote: &mut RemoteMatch, event: &Event) -> Result<()> {
    match event {
        Event::Place(ships) => remote.place(&ship::layout(ships)?)?,
        Event::Fire(indices) => {
            let frame = frame_of(remote.game());
            let cells: Result<Vec<Cell>> = indices.iter().map(|&index| frame.cell(index)).collect();
            remote.fire(&cells?)?;
        }
        Event::Hear(line) => remote.hear(line),
    }
    Ok(())
}

fn table_of(remote: &RemoteMatch, side: usize, log: Vec<LoggedTurn>) -> Table {
    let (game, viewer) = (remote.game(), Some(side));
    let mut sides = [0, 1].map(|seat| show_side(game, seat, viewer));
    if game.layout(1 - side).is_empty() {
        let ship_at = |cell| remote.ship_struck_at(cell);
        sides[side].target = Sea::naming(frame_of(game), game.view(side), &ship_at);
    }
    let save = if remote.is_verified() { game.to_json() } else { String::new() };
    let (shooter, winner) = (game.shooter(), game.winner());
    Table { save, viewer, shooter, shots_due: game.shots_due(), winner, sides, log }
}
