//! One side's game, turn by turn, beside what the best strategy would have done.

use crate::chances::Chances;
use crate::play::frame_of;
use crate::sea::Sea;
use crate::{Result, habits, host};
use battlesim::{Cell, Error, History, Match, Rng, View, analyze};
use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
pub struct Subject {
    save: String,
    side: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ReviewedTurn {
    /// Before the turn.
    sea: Sea,
    chances: Chances,
    fired: Vec<usize>,
    /// Those of them that hit.
    struck: Vec<usize>,
    /// The hits to expect from the strategy's cells, less those from the cells that were fired.
    given_away: f64,
    of_turns: usize,
}

/// Each side's luck, shot by shot, in shots saved.
type Luck = [Vec<f64>; 2];

/// Reports each turn as it is ready.
pub fn review(subject: &Subject) -> Result<Luck> {
    let game = Match::from_json(&subject.save)?;
    if subject.side > 1 {
        return Err(Error::Input("a game has two sides".into()));
    }
    let (rules, frame) = (game.rules(), frame_of(&game));
    let mut strategy = habits::best_strategy("uniform")?.prepare(rules)?;
    let turns = game.turns(subject.side);
    let mut earlier = Vec::new();
    for &turn in &turns {
        let view = View::from_history(rules, &earlier)?;
        let analysis = analyze(&History::from(&view))?;
        let mut best = strategy.volley(&view, &mut Rng::new(1))?;
        best.truncate(turn.len());
        let fired: Vec<Cell> = turn.iter().map(|&(cell, _)| cell).collect();
        let hits = turn.iter().filter(|(_, answer)| answer.is_hit());
        let due = |cells: &[Cell]| cells.iter().map(|&cell| analysis.chance(cell)).sum::<f64>();
        host::report(ReviewedTurn {
            sea: Sea::of_view(frame, &view, game.layout(1 - subject.side)),
            chances: Chances::new(frame, &analysis, &best),
            given_away: due(&best) - due(&fired),
            fired: frame.indices(fired),
            struck: frame.indices(hits.map(|&(cell, _)| cell)),
            of_turns: turns.len(),
        });
        earlier.extend_from_slice(turn);
    }
    Ok([game.luck(0)?, game.luck(1)?])
}
