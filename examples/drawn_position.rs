//! A `Targeter`, tried on positions that are drawn: `cargo test --example drawn_position`.

use battlesim::{Cell, Error, Rng, Strategy, Targeter, View};

/// Shoots the cell that has the most open hits in its row and column, among those beside one.
struct Finisher;

impl Targeter for Finisher {
    fn aim(&mut self, view: &View, rng: &mut Rng) -> Cell {
        let hits = view.open_hits();
        let in_line = |cell: &Cell| {
            hits.iter()
                .filter(|hit| hit.row() == cell.row() || hit.column() == cell.column())
                .count()
        };
        let best = (hits.neighbours() & view.candidates()).iter().max_by_key(in_line);
        best.or_else(|| rng.pick(view.candidates())).expect("a ship is still afloat")
    }
}

/// `o` is a miss, `x` a hit, and `#` a sunk ship.
fn wounded_ship() -> Result<View, Error> {
    let drawing = "
        # # . . .
        . . . . .
        o x x . .
        . . . . .";
    View::from_drawing(&"board 5x4, fleet 3,2".parse()?, drawing)
}

fn main() -> Result<(), Error> {
    let view = wounded_ship()?;
    let mut rng = Rng::new(1);
    let best = "posterior".parse::<Strategy>()?.aim(&view, &mut rng)?;
    println!(
        "After {view}: Finisher shoots {}, and posterior {best}.",
        Finisher.aim(&view, &mut rng)
    );
    Ok(())
}

#[test]
fn it_goes_on_along_a_line_of_hits() -> Result<(), Error> {
    assert_eq!(Finisher.aim(&wounded_ship()?, &mut Rng::new(1)), "D3".parse()?);
    Ok(())
}
