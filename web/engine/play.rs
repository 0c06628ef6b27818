//! A game of two sides. The page holds it as the text of a saved game.

use crate::chances::Chances;
use crate::sea::{Frame, Sea};
use crate::settings::{self, RulesForm};
use crate::ship::{self, Ship};
use crate::{Result, fleet, habits};
use battlesim::{Cell, Error, Habit, History, Match, Rng, analyze};
use serde::{Deserialize, Serialize};
use std::cell::RefCell;

thread_local! {
    /// The game last shown, so that its strategy keeps its tables and its random stream.
    static LAST_GAME: RefCell<Option<Match>> = const { RefCell::new(None) };
}

#[derive(Deserialize)]
pub struct Plan {
    rules: RulesForm,
    opponent: Option<String>,
}

#[derive(Deserialize)]
pub struct Start {
    rules: RulesForm,
    names: [String; 2],
    /// One for each person.
    fleets: Vec<Vec<Ship>>,
    opponent: Option<String>,
    seed: u64,
}

#[derive(Deserialize)]
pub struct Saved {
    pub save: String,
}

#[derive(Deserialize)]
pub struct Turn {
    save: String,
    cells: Vec<usize>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Table {
    save: String,
    has_strategy: bool,
    shooter: Option<usize>,
    shots_due: usize,
    winner: Option<usize>,
    sides: [Side; 2],
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Side {
    name: String,
    ships: Vec<Ship>,
    /// What it knows of the other fleet.
    target: Sea,
    shots: usize,
    hits: usize,
    last_cells: Vec<usize>,
    last_turn: Option<String>,
}

/// Fails as the game would, before anybody has placed a fleet for it.
pub fn prepare(plan: &Plan) -> Result<()> {
    let rules = plan.rules.rules()?;
    let layout = fleet::draw(&rules, Habit::UNIFORM, 1)?;
    Match::new(&rules, ["", ""], [&layout, &layout])?;
    plan.opponent.iter().try_for_each(|text| settings::strategy(text)?.prepare(&rules).map(drop))
}

pub fn start(input: &Start) -> Result<Table> {
    let rules = input.rules.rules()?;
    let names = input.names.each_ref().map(String::as_str);
    let mut game = match (&input.opponent, &input.fleets[..]) {
        (None, [first, second]) => {
            Match::new(&rules, names, [&ship::layout(first)?, &ship::layout(second)?])?
        }
        (Some(opponent), [own]) => {
            let strategy = settings::strategy(opponent)?;
            let hidden = fleet::draw(&rules, strategy.own_habit(&rules), input.seed)?;
            Match::new(&rules, [names[0], strategy.name()], [&ship::layout(own)?, &hidden])?
                .against(strategy, input.seed)?
        }
        _ => return Err(Error::Input("each person must place one fleet".into())),
    };
    if input.rules.has_rows_lettered()? {
        game = game.with_rows_lettered();
    }
    Ok(show(game))
}

pub fn load(input: &Saved) -> Result<Table> {
    take_up(&input.save).map(show)
}

pub fn fire(input: &Turn) -> Result<Table> {
    let mut game = take_up(&input.save)?;
    let frame = frame_of(&game);
    let cells: Result<Vec<Cell>> = input.cells.iter().map(|&index| frame.cell(index)).collect();
    game.fire(&cells?)?;
    Ok(show(game))
}

pub fn fire_by_strategy(input: &Saved) -> Result<Table> {
    let mut game = take_up(&input.save)?;
    game.fire_by_strategy()?;
    Ok(show(game))
}

pub fn hint(input: &Saved) -> Result<Chances> {
    let game = Match::from_json(&input.save)?;
    let side = game.shooter().ok_or_else(|| Error::Input("the game is over".into()))?;
    let view = game.view(side);
    let mut best = habits::best_strategy("uniform")?.prepare(game.rules())?;
    let mut cells = best.volley(view, &mut Rng::new(1))?;
    cells.truncate(game.shots_due());
    Ok(Chances::new(frame_of(&game), &analyze(&History::from(view))?, &cells))
}

pub fn frame_of(game: &Match) -> Frame {
    Frame::new(game.rules(), game.has_rows_lettered())
}

fn take_up(save: &str) -> Result<Match> {
    match LAST_GAME.take() {
        Some(game) if game.to_json() == save => Ok(game),
        _ => Match::from_json(save),
    }
}

fn show(game: Match) -> Table {
    let table = Table {
        save: game.to_json(),
        has_strategy: game.opponent().is_some(),
        shooter: game.shooter(),
        shots_due: game.shots_due(),
        winner: game.winner(),
        sides: [0, 1].map(|side| show_side(&game, side)),
    };
    LAST_GAME.set(Some(game));
    table
}

fn show_side(game: &Match, side: usize) -> Side {
    let frame = frame_of(game);
    let view = game.view(side);
    let last_shots = game.turns(side).pop().unwrap_or_default();
    Side {
        name: game.name(side).into(),
        ships: frame.ships(game.layout(side)),
        target: Sea::of_view(frame, view, game.layout(1 - side)),
        shots: view.history().len(),
        hits: view.hits().len(),
        last_cells: frame.indices(last_shots.iter().map(|&(cell, _)| cell)),
        last_turn: game.last_turn(side),
    }
}
