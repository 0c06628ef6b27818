//! A saved game: a JSON file with a format number and a checksum.

use crate::base::error::{Result, bad_input};
use crate::base::text::{digest, excerpt, joined, printable};
use crate::bots::strategy_text::parse_named;
use crate::game::referee::Referee;
use crate::game::settings::{Settings, SettingsText, name_or};
use crate::game::two_player::{PlayerState, TwoPlayerGame};
use crate::layouts::layout::parse_layout;
use crate::rules::Salvo;
use crate::rules::cell::Cell;
use crate::strategies::strategy::Strategy;
use serde::{Deserialize, Serialize};
use std::{fs::File, io::Read, path::Path};

/// The newest format. A save has the oldest that can hold it.
const FORMAT: u64 = 3;
/// What a save calls an opponent who is a person.
const HUMAN: &str = "human";
pub(crate) const MAX_BYTES: u64 = 1 << 20;
/// Every save has this key, whatever its format.
const FORMAT_KEY: &str = "battlesim_save";

#[derive(Serialize, Deserialize)]
struct Envelope {
    battlesim_save: u64,
    game: Body,
    checksum: String,
}

/// Cells have their columns lettered, whatever the players see.
#[derive(Serialize, Deserialize)]
struct Body {
    rules: SettingsText,
    seed: u64,
    opponent: String,
    /// Of an opponent that has had earlier ones. Without it, the game is against the first.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    revision: Option<u32>,
    names: [String; 2],
    layouts: [String; 2],
    shots: [String; 2],
    /// The computer's shots that are known and not yet fired.
    plan: String,
}

impl Body {
    fn checksum(&self) -> String {
        digest(serde_json::to_vec(self).unwrap_or_default())
    }
}

pub(crate) struct SavedGame {
    pub state: TwoPlayerGame,
    pub seed: u64,
    /// The name of a strategy, or `human`.
    pub opponent: String,
    /// That of the opponent, unless it was the first.
    pub revision: Option<u32>,
    /// The computer's turns, fired or not.
    pub plan: Vec<Vec<Cell>>,
}

impl SavedGame {
    /// The current revision of the opponent, or `None` for a person. It may be one of `added`.
    pub fn parse_opponent(&self, added: &[Strategy]) -> Result<Option<Strategy>> {
        if self.opponent == HUMAN {
            return Ok(None);
        }
        let find = |text: &str| match added.iter().find(|strategy| strategy.name() == text) {
            Some(strategy) => Ok(strategy.clone()),
            None => without_revision(text).parse(),
        };
        parse_named(&self.opponent, find).map(Some)
    }

    /// Whether this is the game of `state` and `seed`, as it stands now or as it stood earlier.
    pub fn leads_to(&self, state: &TwoPlayerGame, seed: u64) -> bool {
        let side_leads_to = |(saved, current): (&PlayerState, &PlayerState)| {
            layout_text(saved) == layout_text(current)
                && current.cells().starts_with(&saved.cells())
        };
        self.seed == seed
            && self.state.settings.to_text() == state.settings.to_text()
            && self.state.sides.iter().zip(&state.sides).all(side_leads_to)
    }
}

/// Version 0.2 could save an opponent such as `tuned:revision=1`. Strategies have no such parameter.
fn without_revision(strategy: &str) -> String {
    let is_revision = |parameter: &str| {
        parameter
            .split_once('=')
            .is_some_and(|(key, _)| key.trim().eq_ignore_ascii_case("revision"))
    };
    joined(strategy.split(':').filter(|part| !is_revision(part)), ":")
}

/// A save leaves out the first revision.
pub(crate) fn saved_revision(strategy: &Strategy) -> Option<u32> {
    Some(strategy.revision()).filter(|&revision| revision > 1)
}

fn layout_text(side: &PlayerState) -> String {
    joined(side.fleet.iter().flat_map(Referee::layout), " ")
}

/// A file may not start a program, so it need not show a named bot's command either.
pub(crate) fn saved_name(strategy: &Strategy) -> String {
    if strategy.is_bot() { strategy.name().into() } else { strategy.as_typed() }
}

fn read_bytes(path: &Path) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_BYTES).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Version 0.1 reads format 1, and version 0.2 also format 2.
fn oldest_format(settings: &Settings, revision: Option<u32>) -> u64 {
    if settings.rules.has_land() || !settings.rules.fleet().is_straight() {
        3
    } else if !settings.later_rules().is_empty() || revision.is_some() {
        2
    } else {
        1
    }
}

/// Both fleets must be placed.
pub(crate) fn to_json(
    game: &TwoPlayerGame,
    seed: u64,
    opponent: Option<&Strategy>,
    plan: &[Vec<Cell>],
) -> String {
    let sides = game.sides.each_ref();
    // Where volleys go by the ships afloat, their sizes are not known ahead.
    let is_sized = game.settings.rules.salvo() != Salvo::SHIPS;
    let unfired = plan.get(sides[1].volleys.len()..).filter(|_| is_sized).unwrap_or_default();
    let body = Body {
        rules: game.settings.to_text(),
        seed,
        opponent: opponent.map_or(HUMAN.into(), saved_name),
        revision: opponent.and_then(saved_revision),
        names: sides.map(|side| side.name.clone()),
        layouts: sides.map(layout_text),
        shots: sides.map(|side| joined(side.cells(), " ")),
        plan: joined(unfired.iter().flatten(), " "),
    };
    let format = oldest_format(&game.settings, body.revision);
    let envelope = Envelope { battlesim_save: format, checksum: body.checksum(), game: body };
    serde_json::to_string_pretty(&envelope).unwrap_or_default() + "\n"
}

pub(crate) fn read(path: &Path) -> Result<SavedGame> {
    let name = printable(&path.display().to_string());
    let bytes = read_bytes(path).map_err(|cause| bad_input!("cannot read {name}: {cause}"))?;
    parse(&bytes, true).map_err(|cause| bad_input!("cannot load {name}: {}", excerpt(&cause, 200)))
}

/// Only a fuzzer, which could never hit on the checksum, leaves it unchecked.
pub(crate) fn parse(bytes: &[u8], checks_sum: bool) -> Result<SavedGame, String> {
    let damaged = |cause: String| format!("it is damaged: {cause}");
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let json: serde_json::Value = serde_json::from_slice(bytes)
        .map_err(|cause| format!("it is damaged, or is not a saved game: {cause}"))?;
    match json[FORMAT_KEY].as_u64() {
        Some(1..=FORMAT) => {}
        Some(format) if format > FORMAT => {
            return Err(format!("format {format} is newer than this battlesim reads; upgrade it"));
        }
        _ => return Err("it is not a saved game".into()),
    }
    let Envelope { game: body, checksum, .. } =
        serde_json::from_value(json).map_err(|cause| damaged(cause.to_string()))?;
    let is_intact = !checks_sum || checksum == body.checksum();
    let saved = replay(body).map_err(damaged)?;
    if !is_intact {
        return Err(damaged("the checksum does not match".into()));
    }
    Ok(saved)
}

fn replay(body: Body) -> Result<SavedGame, String> {
    let settings = body.rules.parse().map_err(|cause| cause.to_string())?;
    let mut game = TwoPlayerGame::new(&settings, body.names.map(|name| name_or(&name, "Player")));
    for (seat, layout) in body.layouts.iter().enumerate() {
        game.set_fleet(seat, &parse_layout(&settings.rules, layout)?);
    }
    let shots = [parse_cells(&body.shots[0])?, parse_cells(&body.shots[1])?];
    game.replay([&shots[0], &shots[1]])?;
    // The computer has the second seat, and its plan starts with what it has fired.
    let mut fired = shots[1].iter().copied();
    let mut plan: Vec<Vec<Cell>> =
        game.sides[1].volleys.iter().map(|&size| fired.by_ref().take(size).collect()).collect();
    let mut unshot = game.sides[1].view.unshot();
    for volley in parse_cells(&body.plan)?.chunks(settings.rules.volley_size()) {
        if settings.rules.salvo() == Salvo::SHIPS
            || volley.len() < settings.rules.volley_size().min(unshot.len())
        {
            return Err("the plan does not follow the turns".into());
        }
        for &cell in volley {
            if !unshot.contains(cell) {
                return Err(format!("{cell} cannot be shot"));
            }
            unshot.remove(cell);
        }
        plan.push(volley.to_vec());
    }
    Ok(SavedGame {
        state: game,
        seed: body.seed,
        opponent: body.opponent,
        revision: body.revision,
        plan,
    })
}

fn parse_cells(text: &str) -> Result<Vec<Cell>, String> {
    let cells: Result<Vec<Cell>> = text.split_whitespace().map(str::parse).collect();
    cells.map_err(|cause| cause.to_string())
}
