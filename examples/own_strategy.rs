//! A new strategy, compared with `hunt`: `cargo run --release --example own_strategy`.

use battlesim::{Cell, Error, Grid, Rng, Rules, Run, Strategy, Targeter, View};

/// Finishes off what it has hit, and otherwise searches one colour of a checkerboard.
struct Checkers {
    dark: Grid,
}

impl Checkers {
    fn new(rules: &Rules) -> Checkers {
        let is_dark = |cell: &Cell| (cell.column() + cell.row()) % 2 == 1;
        Checkers { dark: rules.board().cells().iter().filter(is_dark).collect() }
    }
}

impl Targeter for Checkers {
    fn aim(&mut self, view: &View, rng: &mut Rng) -> Cell {
        let open = view.candidates();
        let choices = [view.open_hits().neighbours() & open, self.dark & open, open];
        choices.into_iter().find_map(|cells| rng.pick(cells)).expect("a ship is still afloat")
    }
}

fn main() -> Result<(), Error> {
    let results = Run::new(Rules::default())
        .strategy(Strategy::new("checkers", Checkers::new))
        .strategy("hunt".parse()?)
        .games(100_000)
        .play()?;
    print!("{results}");
    Ok(())
}
