//! A log: a shots file that may hold many games, of several players.
//!
//! A row that cannot be read gets the file refused. A game whose rows do not fit together is left
//! out, so that one bad game does not hold up the others.

use super::ignored::{Ignored, PLAYER};
use super::options::TableOptions;
use super::reader::{Column, Reader, TextFile, at_line};
use super::shots::{HEADERS, NAMES, check_ignored, check_order, read_cell, read_report};
use crate::base::error::{Error, Result, refuse};
use crate::base::game_numbers::MAX_GAMES;
use crate::base::message::Mention::Setting;
use crate::base::message::{Message, message};
use crate::base::text::counted;
use crate::game::history::{History, ToldShot};
use crate::game::old_names::update_names;
use crate::review::log::{LoggedGame, shows_a_win};
use crate::rules::cell::Cell;
use crate::rules::grid::Grid;
use std::collections::BTreeMap;

/// The columns that a log may have beside those of one game.
const MORE_NAMES: [&str; 3] = ["player", "game", "volley"];
/// For a log that lacks those columns.
const ONLY_PLAYER: &str = "player";
const ONLY_GAME: &str = "1";

/// A game that cannot be graded.
#[derive(Clone, Debug, PartialEq)]
pub struct LeftOut {
    pub player: String,
    pub game: String,
    pub cause: Message,
}

struct LogRow {
    number: Option<u64>,
    volley: Option<u64>,
    line: u64,
    cell: Cell,
    /// A repeated shot may have any result, so a fault in this matters only for the others.
    report: Result<ToldShot>,
}

struct GameRows {
    player: String,
    name: String,
    rows: Vec<LogRow>,
    ignored: Vec<Ignored>,
}

/// The games in the order of their first rows. `start` is a history with no shot yet.
pub fn read(
    file: TextFile,
    options: &TableOptions,
    start: &History,
) -> Result<(Vec<LoggedGame>, Vec<LeftOut>)> {
    let names = [&NAMES[..], &MORE_NAMES].concat();
    options.check(&names)?;
    let mut reader = Reader::of_any(file, &HEADERS, options)?;
    let all = read_games(&mut reader, options, start, &[&names[..], &["luck"]].concat())?;
    if all.is_empty() {
        refuse!("{}: there is no shot below the header", reader.file());
    }
    // Two players may share one run of numbers.
    let may_skip = reader.is_filtered() || all.iter().any(|game| game.player != all[0].player);
    let (mut games, mut left_out) = (Vec::new(), Vec::new());
    for GameRows { player, name, mut rows, ignored } in all {
        check_ignored(&reader, &ignored, |column| {
            message!["add ", column.naming("game"), " or ", column.naming("player")]
        })?;
        rows.sort_by_key(|row| row.number);
        check_results(&rows)?;
        match turns_of(rows, start, reader.file(), may_skip) {
            Ok((history, turns)) => {
                games.push(LoggedGame::new(&player, &name, history).with_turns(turns));
            }
            Err(cause) => left_out.push(LeftOut { player, game: name, cause: cause.into() }),
        }
    }
    Ok((games, left_out))
}

fn read_games(
    reader: &mut Reader,
    options: &TableOptions,
    start: &History,
    known: &[&str],
) -> Result<Vec<GameRows>> {
    let (player, game) = (reader.optional("player")?, reader.optional("game")?);
    let (shot, volley) = (reader.optional("shot")?, reader.optional("volley")?);
    let mut across_games = Ignored::columns(reader, known);
    let mut games = Vec::new();
    let (mut indices, mut spellings) = (BTreeMap::new(), BTreeMap::new());
    while reader.next_row()? {
        let player = name_in(reader, player, ONLY_PLAYER)?;
        // Letter case does not matter in a name, and the first spelling stays.
        let player = spellings.entry(player.to_lowercase()).or_insert(player).clone();
        let name = name_in(reader, game, ONLY_GAME)?;
        let index = *indices.entry((player.clone(), name.to_lowercase())).or_insert(games.len());
        if index == games.len() {
            let ignored = Ignored::columns(reader, known);
            games.push(GameRows { player, name, rows: Vec::new(), ignored });
        }
        for column in across_games.iter_mut().chain(&mut games[index].ignored) {
            column.note(reader, 0);
        }
        let number_in = |column| reader.number(column, 0..=MAX_GAMES);
        games[index].rows.push(LogRow {
            number: shot.map(number_in).transpose()?,
            volley: volley.map(number_in).transpose()?,
            line: reader.line(),
            cell: read_cell(reader, options, start)?,
            report: read_report(reader, options, start),
        });
    }
    // The games of several players would be pooled as those of one.
    let may_be_player =
        |column: &&Ignored| column.varies && column.is_called(PLAYER) && !column.is_harmless();
    if let Some(column) = across_games.iter().find(may_be_player).filter(|_| player.is_none()) {
        return Err(column.refusal(
            reader,
            "the player",
            message!["add ", column.naming("player")],
        ));
    }
    Ok(games)
}

/// A spreadsheet may have saved `7` as `7.0` or `7E+00`. But `0e12` is a name, and `7,000` may be
/// seven thousand.
fn name_in(reader: &Reader, column: Option<Column>, default: &str) -> Result<String> {
    let Some(column) = column else { return Ok(default.into()) };
    let word = reader.word(column)?;
    let text = word.to_lowercase().replace(',', ".");
    let has_decimals = text.contains('.') && !text.contains('e') && !text.ends_with(".000");
    let number = text.parse::<f64>().ok().filter(|_| has_decimals || text.contains("e+"));
    let whole = number.filter(|number| number.fract() == 0.0 && number.abs() < MAX_GAMES as f64);
    Ok(whole.map_or(word.into(), |number| number.to_string()))
}

fn check_results(rows: &[LogRow]) -> Result<()> {
    let mut shot = Grid::new();
    for row in rows {
        if let Err(error) = &row.report
            && !shot.contains(row.cell)
        {
            return Err(error.clone());
        }
        shot.insert(row.cell);
    }
    Ok(())
}

/// The history of a game's `rows`, which are in order, and the cells of each turn.
fn turns_of(
    mut rows: Vec<LogRow>,
    start: &History,
    file: &str,
    may_skip: bool,
) -> Result<(History, Vec<Vec<Cell>>), Error> {
    let size = start.rules().volley_size();
    update_names(start.rules().fleet(), rows.iter_mut().flat_map(|row| &mut row.report));
    let mut history = start.clone();
    let mut turns: Vec<Vec<Cell>> = Vec::new();
    let (mut last_number, mut last_volley) = (None, None);
    for LogRow { number, volley, line, cell, report } in rows {
        check_order(last_number, number, may_skip).map_err(|cause| at_line(file, line, cause))?;
        let is_whole = turns.last().is_none_or(|turn| turn.len() == size);
        let starts_a_turn = if volley.is_some() { volley != last_volley } else { is_whole };
        (last_number, last_volley) = (number, volley);
        if starts_a_turn && shows_a_win(&history) {
            return Err(at_line(file, line, format!("{cell} is shot after the fleet has sunk")));
        }
        if starts_a_turn {
            turns.push(Vec::new());
        } else if is_whole {
            let cause =
                format!("the volley has more than {}; check the value of ", counted(size, "shot"));
            return Err(at_line(file, line, message![cause, Setting("salvo")]));
        }
        turns.last_mut().expect("a turn has begun").push(cell);
        if history.shots().iter().all(|&(earlier, _)| earlier != cell) {
            history.add(report?).map_err(|cause| at_line(file, line, cause))?;
        }
    }
    Ok((history, turns))
}
