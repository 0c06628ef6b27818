//! A strategy with a parameter, and a search for its best value:
//! `cargo run --release --example tune_strategy`.

use battlesim::{Cell, Error, Grid, Parameter, Rules, Run, Strategy, Tune, View};

/// Shoots beside a hit if it can. Otherwise it shoots the cell that has the most candidates next to
/// it, less `pull` for each step from the centre.
fn aim(view: &View, pull: f64) -> Cell {
    let (open, board) = (view.candidates(), view.rules().board());
    let score = |cell: Cell| {
        let room = (Grid::from_iter([cell]).neighbours() & open).len() as f64;
        let across = cell.column() as f64 - (board.width() - 1) as f64 / 2.0;
        let down = cell.row() as f64 - (board.height() - 1) as f64 / 2.0;
        room - pull * (across.abs() + down.abs())
    };
    let beside_a_hit = view.open_hits().neighbours() & open;
    let choices = if beside_a_hit.is_empty() { open } else { beside_a_hit };
    choices.iter().max_by(|&a, &b| score(a).total_cmp(&score(b))).expect("a ship is still afloat")
}

fn roomy(values: &[f64]) -> Strategy {
    let pull = values[0];
    Strategy::deterministic("roomy", move |view| aim(view, pull))
}

fn main() -> Result<(), Error> {
    let budget = Run::new(Rules::default()).games(50_000);
    let pull = Parameter::new("pull", 1.0, -1.0..=1.0);
    let tuning = Tune::new(roomy).parameter(pull).search(&budget)?;
    print!("{tuning}");
    println!("The fitted pull is {:.2}.", tuning.values()[0]);
    Ok(())
}
