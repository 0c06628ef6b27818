//! One solo game, shot by shot.

use crate::game::picture;
use crate::game::referee::{Referee, ship_at};
use crate::rules::cell::Cell;

pub(crate) const LEGEND: &str = "S ship, X hit, # sunk, O miss; > points at the last shot";

/// A picture of the board after each shot.
pub(crate) fn render(game: &Referee) -> String {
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
        pictures.push(picture::titled(&title, picture::grid(rules.board(), 2, mark)));
    }
    picture::bands(&pictures)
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
