//! Help with a game on a real board. The page holds it as typed shots, such as `E5 miss`.

use crate::chances::Chances;
use crate::sea::{Frame, Sea};
use crate::settings::RulesForm;
use crate::ship::{self, Drawing};
use crate::{Result, habits};
use battlesim::{Analysis, Answer, Fleet, History, View};
use serde::{Deserialize, Serialize};

/// That of `battlesim analyze`.
const SEED: u64 = 1;

#[derive(Deserialize)]
pub struct Position {
    rules: RulesForm,
    shots: Vec<String>,
    /// How the opponent hides.
    expect: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Assessment {
    sea: Sea,
    chances: Chances,
    /// Whose choice the best cells are. Without one, they are the likeliest.
    strategy: Option<String>,
    is_won: bool,
    shots: Vec<String>,
    last_cell: Option<usize>,
    shots_file: String,
}

pub fn assess(position: &Position) -> Result<Assessment> {
    let (frame, history) = read(&position.rules, &position.shots)?;
    let analysis = habits::analyze_for(&history, &position.expect)?;
    let view = View::from_history(history.rules(), history.shots());
    let is_won = view.as_ref().is_ok_and(View::is_won) || leaves_no_shot(&history, &analysis)?;
    let (sea, chances, strategy) = match view {
        Ok(mut view) => {
            view.set_won(is_won);
            let strategy = habits::best_strategy(&position.expect)?;
            let advised = analysis.clone().with_advice(&strategy, SEED)?;
            let chances = Chances::new(frame, &advised, advised.advice());
            (Sea::of_view(frame, &view, &[]), chances, Some(strategy.name().into()))
        }
        // A file may tell less than the rules do, and then no strategy can be asked.
        Err(_) => {
            let chances = Chances::new(frame, &analysis, analysis.volley());
            (Sea::of_history(frame, &history), chances, None)
        }
    };
    Ok(Assessment {
        sea,
        chances,
        strategy,
        is_won,
        shots: typed_shots(&history),
        last_cell: history.shots().last().map(|&(cell, _)| frame.index(cell)),
        shots_file: history.to_csv(),
    })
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
    let (frame, history) = read(&question.rules, &question.shots)?;
    let cell = frame.cell(question.cell)?;
    let choice = |answer: Answer| Choice {
        shot: format!("{cell} {answer}"),
        effect: effect_of(answer),
        detail: detail_of(history.rules().fleet(), answer),
        drawing: answer.shape().filter(|shape| !shape.is_straight()).map(|shape| {
            answer
                .wreck()
                .map_or_else(|| ship::drawing_of(shape), |wreck| frame.ship(wreck).drawing)
        }),
    };
    Ok(history.possible_answers(cell)?.into_iter().map(choice).collect())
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

fn detail_of(fleet: &Fleet, answer: Answer) -> String {
    if let Some(number) = answer.ship() {
        return fleet.distinct_title(number - 1);
    }
    let alike = (0..fleet.len()).filter(|&ship| Some(fleet.shapes()[ship]) == answer.shape());
    let mut names: Vec<String> = alike.map(|ship| fleet.title(ship)).collect();
    names.dedup();
    match answer.wreck() {
        Some(wreck) => format!("{} at {}", names.join(" or "), wreck.to_string().replace('+', " ")),
        None => names.join(" or "),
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
    let (_, mut history) = read(&file.rules, &[])?;
    history.add_csv(&file.name, &file.text)?;
    Ok(ReadShots { shots: typed_shots(&history) })
}

fn read(form: &RulesForm, shots: &[String]) -> Result<(Frame, History)> {
    let (rules, has_rows_lettered) = (form.rules()?, form.has_rows_lettered()?);
    let mut history =
        if has_rows_lettered { History::with_rows_lettered(&rules) } else { History::new(&rules) };
    history.add_typed(&shots.join(","))?;
    Ok((Frame::of_history(&rules, has_rows_lettered), history))
}

fn typed_shots(history: &History) -> Vec<String> {
    history.shots().iter().map(|(cell, answer)| format!("{cell} {answer}")).collect()
}
