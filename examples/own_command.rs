//! The whole command, with one more strategy:
//!
//! ```console
//! cargo run --release --example own_command -- duel mine density
//! cargo run --release --example own_command -- replay --strategy mine --game 7
//! ```

use battlesim::{Cell, Command, Strategy, View};

/// Shoots beside a hit if it can, and else in reading order, one colour of a checkerboard first.
fn aim(view: &View) -> Cell {
    let open = view.candidates();
    let beside_a_hit = (view.open_hits().neighbours() & open).first();
    let by_colour = open.iter().min_by_key(|cell| (cell.column() + cell.row()) % 2);
    beside_a_hit.or(by_colour).expect("a ship is still afloat")
}

fn main() -> std::process::ExitCode {
    Command::new().strategy(Strategy::deterministic("mine", aim)).main()
}
