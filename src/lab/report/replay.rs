//! One solo game, shot by shot.

use crate::game::picture;
use crate::game::referee::{Referee, ship_at};

pub(crate) const LEGEND: &str = "S ship, X hit, # sunk, O miss; > points at the last shot";

/// A picture of the board after each shot.
pub(crate) fn render(game: &Referee) -> String {
    let (rules, layout) = (game.view().rules(), game.layout());
    let mut referee = Referee::new(rules, layout);
    let mut pictures = Vec::new();
    for (number, shot) in (1..).zip(game.shots()) {
        referee.fire(shot.cell).expect("the shots were legal the first time");
        let view = referee.view();
        let mark = |cell| {
            let symbol = match (ship_at(layout, cell), view.may_shoot(cell)) {
                (None, true) => '.',
                (None, false) => 'O',
                (Some(_), true) => 'S',
                (Some(ship), false) if referee.is_sunk(ship) => '#',
                (Some(_), false) => 'X',
            };
            format!("{}{symbol}", if cell == shot.cell { '>' } else { ' ' })
        };
        let ship = shot
            .named_ship()
            .map_or(String::new(), |ship| format!(" {}", rules.fleet().label(ship)));
        let title = format!("{number}. {} {}{ship}", shot.cell, shot.answer.effect());
        pictures.push(picture::titled(&title, picture::grid(rules.board(), 2, mark)));
    }
    picture::bands(&pictures)
}
