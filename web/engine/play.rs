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

/// The library's message for text that is no JSON is its parser's.
fn read_game(save: &str) -> Result<Match> {
    Match::from_json(save).map_err(|error| match serde_json::from_slice(save.as_bytes()) {
        Ok::<serde_json::Value, _>(_) => error,
        Err(_) => Error::Input("that is no saved game, or it is damaged or cut short".into()),
    })
}

#[derive(Deserialize)]
pub struct Turn {
    save: String,
    cells: Vec<usize>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Table {
    pub save: String,
    /// The side of the only person at this device. Two who share it have none.
    pub viewer: Option<usize>,
    pub shooter: Option<usize>,
    pub shots_due: usize,
    pub winner: Option<usize>,
    pub sides: [Side; 2],
    pub log: Vec<LoggedTurn>,
}

#[derive(Serialize)]
pub struct LoggedTurn {
    seat: usize,
    cells: Vec<usize>,
    text: String,
}

impl LoggedTurn {
    pub fn last_of(game: &Match, seat: usize) -> LoggedTurn {
        let shots = game.turns(seat).pop().unwrap_or_default();
        let cells = frame_of(game).indices(shots.iter().map(|&(cell, _)| cell));
        LoggedTurn { seat, cells, text: game.last_turn(seat).unwrap_or_default() }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Side {
    name: String,
    ships: Vec<Ship>,
    /// What it knows of the other fleet.
    pub target: Sea,
    shots: usize,
    hits: usize,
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
    show(game)
}

pub fn load(input: &Saved) -> Result<Table> {
    show(take_up(&input.save)?)
}

pub fn fire(input: &Turn) -> Result<Table> {
    let mut game = take_up(&input.save)?;
    let frame = frame_of(&game);
    let cells: Result<Vec<Cell>> = input.cells.iter().map(|&index| frame.cell(index)).collect();
    game.fire(&cells?)?;
    show(game)
}

pub fn fire_by_strategy(input: &Saved) -> Result<Table> {
    let mut game = take_up(&input.save)?;
    game.fire_by_strategy()?;
    show(game)
}

pub fn hint(input: &Saved) -> Result<Chances> {
    let game = Match::from_json(&input.save)?;
    let side = game.shooter().ok_or_else(|| Error::Input("the game is over".into()))?;
    let view = game.view(side);
    let mut best = habits::best_strategy(habits::UNIFORM)?.prepare(game.rules())?;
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
        _ => read_game(save),
    }
}

fn show(game: Match) -> Result<Table> {
    let viewer = game.opponent().map(|_| 0);
    let table = Table {
        save: game.to_json(),
        viewer,
        shooter: game.shooter(),
        shots_due: game.shots_due(),
        winner: game.winner(),
        sides: [0, 1].map(|side| show_side(&game, side, viewer)),
        log: log_of(&game)?,
    };
    LAST_GAME.set(Some(game));
    Ok(table)
}

pub fn show_side(game: &Match, side: usize, viewer: Option<usize>) -> Side {
    let frame = frame_of(game);
    let (view, other_fleet) = (game.view(side), game.layout(1 - side));
    let mut target = Sea::of_view(frame, view, other_fleet);
    if game.shooter().is_none() || viewer == Some(1 - side) {
        target = target.with_true_fleet(other_fleet, &view.hits());
    }
    Side {
        name: game.name(side).into(),
        ships: frame.ships(game.layout(side)),
        target,
        shots: view.history().len(),
        hits: view.hits().len(),
    }
}

/// Plays the game again, to hear each turn in its order.
fn log_of(game: &Match) -> Result<Vec<LoggedTurn>> {
    let (names, layouts) = ([game.name(0), game.name(1)], [game.layout(0), game.layout(1)]);
    let mut replay = Match::new(game.rules(), names, layouts)?;
    if game.has_rows_lettered() {
        replay = replay.with_rows_lettered();
    }
    let mut turns = [0, 1].map(|side| game.turns(side).into_iter());
    let mut log = Vec::new();
    while let Some(seat) = replay.shooter()
        && let Some(turn) = turns[seat].next()
    {
        let cells: Vec<Cell> = turn.iter().map(|&(cell, _)| cell).collect();
        replay.fire(&cells)?;
        log.push(LoggedTurn::last_of(&replay, seat));
    }
    Ok(log)
}
