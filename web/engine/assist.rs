//! Help with a game on a real board.

use crate::Result;
use crate::chances::Chances;
use crate::habits::{self, Conflict};
use crate::sea::{self, Sea};
use crate::settings::RulesForm;
use crate::ship::{self, Drawing};
use crate::shots::Shots;
use battlesim::{Analysis, Answer, Cell, Fleet, History, View};
use serde::{Deserialize, Serialize};

/// That of `battlesim analyze`.
const SEED: u64 = 1;

#[derive(Deserialize)]
pub struct Position {
    rules: RulesForm,
    shots: Vec<String>,
    /// How the opponent hides.
    expect: String,
    /// The number of shots in volleys of other sizes, which came first.
    since: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Assessment {
    sea: Sea,
    chances: Chances,
    /// Whose choice the best cells are. Without one, they are the likeliest.
    strategy: Option<String>,
    /// Why the habit that was expected is left aside.
    conflict: Option<Conflict>,
    is_won: bool,
    volley_size: usize,
    /// How many shots of the volley under way are in.
    entered: usize,
    shots: Vec<String>,
    /// That of each shot.
    cells: Vec<usize>,
    shots_file: String,
}

pub fn assess(position: &Position) -> Result<Assessment> {
    let shots = Shots::typed(&position.rules, &position.shots)?;
    let (frame, history) = (shots.frame, &shots.history);
    let (analysis, conflict) = habits::analyze_for(history, &position.expect)?;
    // A file may tell less than the rules do, and then there is no view for a strategy.
    let mut view = View::from_history(history.rules(), history.shots()).ok();
    let is_won = view.as_ref().is_some_and(View::is_won) || leaves_no_shot(history, &analysis)?;
    view.iter_mut().for_each(|view| view.set_won(is_won));

    // A volley is called before any of it is answered, so its advice stands while it is entered.
    let fired: Vec<Cell> = history.shots().iter().map(|&(cell, _)| cell).collect();
    let volley_size = history.rules().volley_size();
    let entered = fired.len().saturating_sub(position.since) % volley_size;
    let before_volley = match entered {
        0 => (analysis.clone(), conflict),
        _ => habits::analyze_for(&history.after(fired.len() - entered), &position.expect)?,
    };
    let (mut best, strategy) = advice(before_volley, &position.expect, view.is_some())?;
    best.retain(|cell| !is_won && !fired.contains(cell));
    best.truncate(volley_size - entered);

    Ok(Assessment {
        sea: match &view {
            Some(view) => Sea::naming(frame, view, &|cell| shots.ship_at(cell)),
            None => Sea::of_history(frame, history),
        },
        chances: Chances::new(frame, &analysis, &best),
        strategy,
        conflict,
        is_won,
        volley_size,
        entered,
        shots: shots.to_typed(),
        cells: frame.indices(fired),
        shots_file: history.to_csv(),
    })
}

/// The cells of the next turn, and the strategy that chose them.
fn advice(
    (analysis, conflict): (Analysis, Option<Conflict>),
    expect: &str,
    has_view: bool,
) -> Result<(Vec<Cell>, Option<String>)> {
    if !has_view {
        return Ok((analysis.volley().to_vec(), None));
    }
    let strategy =
        habits::best_strategy(if conflict.is_some() { habits::UNIFORM } else { expect })?;
    Ok((analysis.with_advice(&strategy, SEED)?.advice().to_vec(), Some(strategy.name().into())))
}

/// Whether the game is over on every layout that is left. With heads, ships may still have unshot
/// cells then, and where the rules hide the end no answer says so.
fn leaves_no_shot(history: &History, analysis: &Analysis) -> Result<bool> {
    let Some(&cell) = analysis.likeliest().first() else { return Ok(true) };
    Ok(history.rules().hides_the_end() && history.possible_answers(cell)?.is_empty())
}

#[derive(Deserialize)]
pub struct Question {
    rules: RulesForm,
    shots: Vec<String>,
    cell: usize,
}

#[derive(Serialize)]
pub struct Choice {
    /// To add to the position.
    shot: String,
    effect: &'static str,
    /// What else is told, such as the ship's name.
    detail: String,
    /// Of a ship that is not straight, if its kind is told. A wreck is drawn as it lies.
    drawing: Option<Drawing>,
}

pub fn answers(question: &Question) -> Result<Vec<Choice>> {
    let shots = Shots::typed(&question.rules, &question.shots)?;
    let (frame, fleet) = (shots.frame, shots.history.rules().fleet());
    let cell = frame.cell(question.cell)?;
    let mut choices = Vec::new();
    for answer in shots.history.possible_answers(cell)? {
        let choice = |shot: String, ship: Option<usize>| Choice {
            shot,
            effect: effect_of(answer),
            detail: detail_of(fleet, answer, ship),
            drawing: answer.shape().filter(|shape| !shape.is_straight()).map(|shape| {
                let as_it_lies = answer.wreck().map(|wreck| frame.ship(wreck).drawing);
                as_it_lies.unwrap_or_else(|| ship::drawing_of(shape))
            }),
        };
        let afloat = sea::ships_like(fleet, answer).filter(|&ship| !shots.has_sunk(ship));
        let named = |ship| Some(choice(shots.naming(cell, answer, ship)?, Some(ship)));
        match afloat.map(named).collect::<Option<Vec<_>>>() {
            Some(each_ship) if !each_ship.is_empty() => choices.extend(each_ship),
            _ => choices.push(choice(format!("{cell} {answer}"), None)),
        }
    }
    Ok(choices)
}

fn effect_of(answer: Answer) -> &'static str {
    if answer.is_sunk() {
        "sunk"
    } else if answer.is_hit() {
        "hit"
    } else {
        "miss"
    }
}

fn detail_of(fleet: &Fleet, answer: Answer, ship: Option<usize>) -> String {
    let name = sea::name_told(fleet, answer, ship);
    match answer.wreck() {
        Some(wreck) => format!("{name} at {}", wreck.to_string().replace('+', " ")),
        None => name,
    }
}

#[derive(Deserialize)]
pub struct ShotsFile {
    rules: RulesForm,
    name: String,
    text: String,
}

#[derive(Serialize)]
pub struct ReadShots {
    shots: Vec<String>,
}

pub fn read_shots(file: &ShotsFile) -> Result<ReadShots> {
    let shots = Shots::read(&file.rules, &|history| history.add_csv(&file.name, &file.text))?;
    Ok(ReadShots { shots: shots.to_typed() })
}
