//! A strategy that builds on `density`: `cargo run --release --example wrap_density`.

use battlesim::{Error, Grid, Placer, Rules, Run, Strategy};

fn main() -> Result<(), Error> {
    // Tries some cells of the border first, and leaves hits and the rest of the game to `density`.
    let probes: Grid = "C1 H1 A3 J3 A8 J8 C10 H10".parse()?;
    let density: Strategy = "density".parse()?;
    let border_first = Strategy::wrapping(
        "border-first",
        density.clone(),
        move |view, rng, density| match (probes & view.candidates()).first() {
            Some(probe) if view.open_hits().is_empty() => Ok(probe),
            _ => density.aim(view, rng),
        },
    );
    let run = Run::new(Rules::default()).placer(Placer::Edge).games(5000);
    print!("{}", run.strategy(border_first).strategy(density).play()?);
    Ok(())
}
