//! One solo game, shot by shot.

use super::rounded;
use crate::game::picture;
use crate::game::referee::{Referee, ship_at};
use crate::rules::cell::Cell;

pub(crate) const LEGEND: &str = "S ship, X hit, # sunk, O miss; > points at the last shot";

/// A picture of the board after each shot, with the `luck` of each if that is known.
pub(crate) fn render(game: &Referee, luck: Option<&[f64]>) -> String {
    let rules = game.view().rules();
    let mut referee = Referee::new(rules, game.layout());
    let mut pictures = Vec::new();
    for (number, shot) in (1..).zip(game.shots()) {
        referee.fire(shot.cell).expect("the shots were legal the first time");
        let mark = |cell| {
            let pointer = if cell == shot.cell { '>' } else { ' ' };
            format!("{pointer}{}", symbol(&referee, cell))
        };
        let mut title = format!("{number}. {} {}", shot.cell, shot.answer.effect());
        if let Some(ship) = shot.named_ship() {
            title += &format!(" {}", rules.fleet().label(ship));
        }
        let mut lines = picture::grid(rules.board(), 2, mark);
        lines.extend(luck.map(|luck| format!("luck {}", signed(luck[number - 1]))));
        pictures.push(picture::titled(&title, lines));
    }
    picture::bands(&pictures)
}

fn signed(shots: f64) -> String {
    let sign = if shots >= 0.005 { "+" } else { "" };
    format!("{sign}{}", rounded(shots, 2))
}

fn symbol(referee: &Referee, cell: Cell) -> char {
    let is_unshot = referee.view().may_shoot(cell);
    match ship_at(referee.layout(), cell) {
        None if is_unshot => '.',
        None => 'O',
        Some(_) if is_unshot => 'S',
        Some(ship) if referee.is_sunk(ship) => '#',
        Some(_) => 'X',
    }
}
