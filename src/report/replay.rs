//! One solo game, shot by shot.

use super::rounded;
use crate::game::picture;
use crate::game::referee::{Referee, Shot, ship_at};
use crate::rules::cell::Cell;
use crate::rules::{Fleet, Rules};

pub(crate) fn legend(rules: &Rules) -> String {
    let heads = rules.fleet().has_heads().then_some(", H head");
    let land = rules.has_land().then(|| format!(", {} land", picture::LAND));
    let (heads, land) = (heads.unwrap_or_default(), land.unwrap_or_default());
    format!("S ship{heads}, X hit, # sunk, O miss{land}; > points at the last shot")
}

pub(crate) const LUCK_KEY: &str = "\
Luck is in shots: +1.00 means that an answer shortened the game by one shot more than
was to be expected, and -1.00 that it lengthened it. It says nothing of the aim.";

/// A picture of the board after each turn, with the `luck` of its shots if that is known. With
/// `only`, there is just the turn that has the shot of that number.
pub(crate) fn render(game: &Referee, luck: Option<&[f64]>, only: Option<usize>) -> String {
    let rules = game.view().rules();
    let mut referee = Referee::new(rules, game.layout());
    let mut pictures = Vec::new();
    let shots: Vec<_> = game.shots().collect();
    for (turn, volley) in shots.chunks(rules.volley_size()).enumerate() {
        for shot in volley {
            referee.fire(shot.cell).expect("the shots were legal the first time");
        }
        if only.is_some_and(|shot| (shot - 1) / rules.volley_size() != turn) {
            continue;
        }
        let mark = |cell| {
            let pointer = if volley.iter().any(|shot| shot.cell == cell) { '>' } else { ' ' };
            format!("{pointer}{}", symbol(&referee, cell))
        };
        let first = turn * rules.volley_size();
        let mut told =
            (first + 1..).zip(volley).map(|(number, shot)| caption(number, shot, rules.fleet()));
        let title =
            if rules.has_salvo() { Some(format!("Volley {}", turn + 1)) } else { told.next() };
        let mut lines = picture::grid(rules.board(), 2, mark);
        lines.extend(told);
        let luck = luck.map(|luck| luck[first..][..volley.len()].iter().sum());
        lines.extend(luck.map(|luck| format!("luck {} shots", signed(luck))));
        pictures.push(picture::titled(&title.unwrap_or_default(), lines));
    }
    picture::bands(&pictures)
}

fn caption(number: usize, shot: &Shot, fleet: &Fleet) -> String {
    let mut text = format!("{number}. {} {}", shot.cell, shot.answer.effect());
    if let Some(ship) = shot.named_ship() {
        text += &format!(" {}", fleet.label(ship));
        if shot.answer.ship().is_some() && fleet.distinct_title(ship) != fleet.title(ship) {
            text += &format!(" no. {}", ship + 1);
        }
    }
    text
}

fn signed(shots: f64) -> String {
    let sign = if shots >= 0.005 { "+" } else { "" };
    format!("{sign}{}", rounded(shots, 2))
}

/// Of a sunk ship that has heads, only those are marked as sunk.
fn symbol(referee: &Referee, cell: Cell) -> char {
    let is_unshot = referee.view().may_shoot(cell);
    let Some(ship) = ship_at(referee.layout(), cell) else {
        let is_land = referee.view().rules().land().contains(cell);
        return if is_land {
            picture::LAND
        } else if is_unshot {
            '.'
        } else {
            'O'
        };
    };
    let heads = referee.layout()[ship].heads();
    match (is_unshot, heads.contains(cell)) {
        (true, true) => 'H',
        (true, false) => 'S',
        (false, is_head) if referee.is_sunk(ship) && (is_head || heads.is_empty()) => '#',
        (false, _) => 'X',
    }
}
