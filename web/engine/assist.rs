//! Help with a game on a real board. The page holds it as typed shots, such as `E5 miss`.

use crate::chances::Chances;
use crate::sea::{Frame, Sea, ship_name};
use crate::settings::RulesForm;
use crate::{Result, habits};
use battlesim::{Answer, History, Rules, View};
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
    let (sea, chances, strategy) = match View::from_history(history.rules(), history.shots()) {
        Ok(view) => {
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
        is_won: analysis.likeliest().is_empty(),
        shots: typed_shots(&history),
        last_cell: history.shots().last().map(|&(cell, _)| frame.index(cell)),
        shots_file: history.to_csv(),
    })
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
}

pub fn answers(question: &Question) -> Result<Vec<Choice>> {
    let (frame, history) = read(&question.rules, &question.shots)?;
    let cell = frame.cell(question.cell)?;
    let choice = |answer: Answer| Choice {
        shot: format!("{cell} {answer}"),
        effect: effect_of(answer),
        detail: detail_of(history.rules(), answer),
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

fn detail_of(rules: &Rules, answer: Answer) -> String {
    let lengths = rules.fleet().lengths();
    let mut names: Vec<String> = (0..lengths.len())
        .filter(|&ship| Some(lengths[ship]) == answer.length())
        .map(|ship| ship_name(rules, ship))
        .collect();
    names.dedup();
    if let Some(number) = answer.ship() {
        let name = ship_name(rules, number - 1);
        let namesakes = (0..lengths.len()).filter(|&ship| ship_name(rules, ship) == name);
        return if namesakes.count() > 1 { format!("{name} no. {number}") } else { name };
    }
    match answer.wreck() {
        Some(wreck) => format!("{} at {wreck}", names.join(" or ")),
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
