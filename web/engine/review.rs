//! One side's game, turn by turn, and what each turn lost as `battlesim review` grades it.

use crate::chances::Chances;
use crate::play::{Saved, frame_of};
use crate::sea::Sea;
use crate::{Result, host};
use battlesim::{Control, Error, Grader, History, Match, Part, Placer, View, analyze, defaults};
use serde::{Deserialize, Serialize};

#[derive(Serialize)]
pub struct Record {
    /// The strategy that the turns are graded against.
    reference: &'static str,
    sides: [Vec<PlayedTurn>; 2],
}

#[derive(Serialize)]
struct PlayedTurn {
    /// Before the turn.
    sea: Sea,
    fired: Vec<usize>,
    /// Those of them that hit.
    struck: Vec<usize>,
}

/// All that can be shown before any turn is graded.
pub fn record(input: &Saved) -> Result<Record> {
    let game = Match::from_json(&input.save)?;
    let sides = [0, 1].map(|side| played_turns(&game, side));
    Ok(Record { reference: defaults::REFERENCE, sides })
}

fn played_turns(game: &Match, side: usize) -> Vec<PlayedTurn> {
    let frame = frame_of(game);
    let mut played = Vec::new();
    for (turn, view) in game.turns(side).into_iter().zip(views_before_turns(game, side)) {
        let hits = turn.iter().filter(|(_, answer)| answer.is_hit());
        played.push(PlayedTurn {
            sea: Sea::of_view(frame, &view, game.layout(1 - side)),
            fired: frame.indices(turn.iter().map(|&(cell, _)| cell)),
            struck: frame.indices(hits.map(|&(cell, _)| cell)),
        });
    }
    played
}

fn views_before_turns(game: &Match, side: usize) -> Vec<View> {
    let mut view = View::new(game.rules());
    let mut views = Vec::new();
    for turn in game.turns(side) {
        views.push(view.clone());
        turn.iter().for_each(|&(cell, answer)| view.record(cell, answer));
    }
    views
}

#[derive(Deserialize)]
pub struct Subject {
    save: String,
    side: usize,
    /// How many turns are graded already. A grade does not depend on the others.
    graded: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct GradedTurn {
    /// Its best cells are the reference's.
    chances: Chances,
    /// In shots.
    loss: f64,
    error: f64,
    is_finishing: bool,
}

/// Reports each turn as it is ready.
pub fn grade(subject: &Subject) -> Result<()> {
    let game = Match::from_json(&subject.save)?;
    if subject.side > 1 {
        return Err(Error::Input("a game has two sides".into()));
    }
    let (frame, logged) = (frame_of(&game), game.logged(subject.side));
    let reference = defaults::REFERENCE.parse()?;
    let mut grader = Grader::new(game.rules(), &reference, &Placer::Uniform, &Control::new())?;
    let views = views_before_turns(&game, subject.side);
    for (turn, view) in views.iter().enumerate().skip(subject.graded) {
        let grade = grader.grade(&logged, turn)?;
        host::report(GradedTurn {
            chances: Chances::new(frame, &analyze(&History::from(view))?, &grade.reference),
            loss: grade.loss,
            error: grade.error,
            is_finishing: grade.is_in(Part::Finishing),
        });
    }
    Ok(())
}

/// The shots that luck saved each side.
pub fn luck(input: &Saved) -> Result<[f64; 2]> {
    let game = Match::from_json(&input.save)?;
    Ok([game.luck(0)?.iter().sum(), game.luck(1)?.iter().sum()])
}
