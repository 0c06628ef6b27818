//! Each cell's chance of holding a ship.

use crate::base::text::{counted, grouped, joined};
use crate::exact::odds::Odds;
use crate::game::history::History;
use crate::game::picture;
use crate::io::table::{Format, Table, row};
use crate::rules::cell::Cell;
use crate::rules::grid::Grid;

const BEST_SHOTS: usize = 5;

/// A background from the 256-colour palette, dark blue to yellow, and whether it is a light one.
/// The order is one of brightness, so it needs no colour vision.
pub(crate) fn heat(share_of_highest: f64) -> (u8, bool) {
    const RAMP: [u8; 8] = [17, 18, 25, 31, 37, 78, 149, 226];
    let step = ((share_of_highest * RAMP.len() as f64) as usize).min(RAMP.len() - 1);
    (RAMP[step], step >= 4)
}

/// A chance in whole percent, in which only a certainty is 0 or 100.
pub(crate) fn percent(chance: f64) -> String {
    match (100.0 * chance).round() {
        0.0 if chance > 0.0 => "<1".into(),
        100.0 if chance < 1.0 => "99".into(),
        whole => whole.to_string(),
    }
}

/// `odds` must have chances.
pub(crate) fn render(history: &History, odds: &Odds, format: Format, colour: bool) -> String {
    let board = history.rules().board();
    let chance = |cell: Cell| odds.chance(board.index(cell)).unwrap_or_default();
    if format != Format::Table {
        let row = |cell: Cell| row![cell.to_string(), chance(cell).0, chance(cell).1];
        return Table::new("cell,probability,error", board.cells().iter().map(row)).render(format);
    }
    let mut left: Grid =
        history.unshot().iter().filter(|&cell| chance(cell) != (0.0, 0.0)).collect();
    let next_best = || odds.likeliest(board, left).inspect(|&cell| left.remove(cell));
    let best: Vec<Cell> = std::iter::from_fn(next_best).take(BEST_SHOTS).collect();
    let mark = |cell| match history.shots().iter().find(|&&(shot, _)| shot == cell) {
        Some((_, answer)) if answer.is_sunk() => "#".into(),
        Some((_, answer)) => if answer.is_hit() { "X" } else { "O" }.into(),
        None if chance(cell) == (0.0, 0.0) => ".".into(),
        None if colour => {
            let (background, is_light) = heat(chance(cell).0 / chance(best[0]).0);
            let (ink, text) = (if is_light { 16 } else { 231 }, percent(chance(cell).0));
            format!("\x1b[38;5;{ink};48;5;{background}m{text:>4}\x1b[0m")
        }
        None => percent(chance(cell).0),
    };
    let map = picture::grid(board, 4, mark).join("\n");
    let layouts = match odds {
        Odds::Sampled(sampled) => {
            let worst = sampled.chances.iter().fold(0.0, |worst, &(_, error)| error.max(worst));
            format!(
                "About {:.1e} layouts are left. The chances are estimates: counting is out of reach,\n\
                 so they come from {} sampled layouts. The standard error is at most {:.2} points.",
                sampled.layouts,
                grouped(sampled.draws),
                100.0 * worst
            )
        }
        Odds::Exact(exact) => {
            format!("{} left; the chances are exact.", counted(exact.layouts, "layout"))
        }
        Odds::Impossible | Odds::Unknown => String::new(),
    };
    let advice = match best.is_empty() {
        true => "The whole fleet is sunk.".into(),
        false => format!(
            "Best next shots: {}",
            joined(best.iter().map(|&cell| format!("{cell} {:.1}%", 100.0 * chance(cell).0)), ", ")
        ),
    };
    format!(
        "Rules: {}\nChance of a ship in %, after {} (O miss, X hit, # sinking shot, . empty)\n\n{map}\n\n{layouts}\n{advice}\n",
        history.rules(),
        counted(history.shots().len(), "shot")
    )
}
