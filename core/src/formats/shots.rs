//! The shots file: one row for each shot of a game, with what the rules revealed.

use super::berth_columns::{BerthColumns, cells_of, ends_of};
use super::cells::Place;
use super::drawing_file;
use super::ignored::{GAME, Ignored, PLAYER};
use super::options::TableOptions;
use super::reader::{NOT_AVAILABLE, Reader, TextFile, at_line};
use super::table::{Table, row};
use crate::base::error::{Error, Result, refuse};
use crate::base::game_numbers::MAX_GAMES;
use crate::base::message::{Mention, Message, message};
use crate::game::answer::Effect;
use crate::game::history::{History, ToldShot};
use crate::game::old_names::update_names;
use crate::game::referee::{Referee, Shot};
use crate::rules::Reveal;
use crate::rules::cell::Cell;
use std::path::Path;

/// The columns that are read.
pub(super) const NAMES: [&str; 11] =
    ["shot", "cell", "result", "ship", "from", "to", "cells", "label", "row", "col", "column"];
pub(super) const HEADERS: [&[&str]; 3] =
    [&["cell", "result"], &["row", "col", "result"], &["row", "column", "result"]];
/// Words for the number of a shot.
const ORDER: &str = "turn move step order";
/// Words for what a player makes of the game, which changes as it goes on.
const STATE: &str = "mode state status outcome hit miss sunk";

/// `luck` is that of each shot.
pub fn table(referee: &Referee, luck: Option<&[f64]>) -> Table {
    let rules = referee.view().rules();
    let (fleet, has_labels) = (rules.fleet(), rules.reveal() == Reveal::Labels);
    let row = |(number, shot): (usize, Shot)| {
        let ship = shot.named_ship().map(|ship| fleet.label(ship));
        let [from, to] = ends_of(shot.answer.wreck());
        let result = shot.answer.effect().to_string();
        let mut row = row![number, shot.cell.to_string(), result, ship, from, to];
        row.extend(rules.has_salvo().then(|| number.div_ceil(rules.volley_size()).into()));
        row.extend(has_labels.then(|| shot.answer.ship().into()));
        row.extend(luck.map(|luck| ((luck[number - 1] * 1e4).round() / 1e4).into()));
        row.extend((!fleet.is_straight()).then(|| cells_of(shot.answer.wreck())));
        row
    };
    let mut columns = vec!["shot,cell,result,ship,from,to"];
    columns.extend(rules.has_salvo().then_some("volley"));
    columns.extend(has_labels.then_some("label"));
    columns.extend(luck.map(|_| "luck"));
    columns.extend((!fleet.is_straight()).then_some("cells"));
    Table::new(&columns.join(","), (1..).zip(referee.shots()).map(row))
}

impl History {
    /// Adds the shots of a shots file or of another program's table, or else the file's
    /// [drawing](History::add_drawing). The path `-` is standard input.
    ///
    /// # Errors
    ///
    /// [`Error::Input`], with the file, the line and the cause.
    pub fn add_file(&mut self, path: impl AsRef<Path>, options: &TableOptions) -> Result<()> {
        options.check(&NAMES)?;
        let file = TextFile::open(path.as_ref())?;
        if drawing_file::is_one(&file, options) {
            return drawing_file::read(file, options, self);
        }
        let may_be_meant_as_a_drawing = file.find_header(&["result"], options).is_none();
        read(file, options, self).map_err(|error| match error {
            Error::Input(cause) if may_be_meant_as_a_drawing => Error::Input(message![
                cause,
                ". If the file is a drawing, use only the marks . O X and #"
            ]),
            error => error,
        })
    }
}

struct ShotRow {
    number: Option<u64>,
    line: u64,
    report: ToldShot,
}

/// Adds the shots of a file to `history`, in the order of their numbers if they have any.
pub fn read(file: TextFile, options: &TableOptions, history: &mut History) -> Result<()> {
    let mut reader = Reader::of_any(file, &HEADERS, options)?;
    let mut ignored = Ignored::columns(&reader, &[&NAMES[..], &["volley", "luck"]].concat());
    let rows = read_rows(&mut reader, options, &mut ignored, history);
    // Several games in one file may be why the rows were refused.
    check_ignored(&reader, &ignored, Ignored::filtering)?;
    add_in_order(rows?, &reader, history)
}

fn read_rows(
    reader: &mut Reader,
    options: &TableOptions,
    ignored: &mut [Ignored],
    history: &History,
) -> Result<Vec<ShotRow>> {
    let number = reader.optional("shot")?;
    let mut rows = Vec::new();
    while reader.next_row()? {
        for column in ignored.iter_mut() {
            column.note(reader, 0);
        }
        let report = read_report(reader, options, history)?;
        let number = number.map(|column| reader.number(column, 0..=MAX_GAMES)).transpose()?;
        if rows.len() == history.rules().board().area() {
            return Err(reader.error("there are more shots than the board has cells"));
        }
        rows.push(ShotRow { number, line: reader.line(), report });
    }
    Ok(rows)
}

pub(super) fn read_report(
    reader: &Reader,
    options: &TableOptions,
    history: &History,
) -> Result<ToldShot> {
    let given = |name| reader.optional(name).map(|column| reader.given(column));
    let mut place = BerthColumns::find(reader)?;
    // Where ships are straight, a column of that name is another program's own.
    place.cells.take_if(|_| history.rules().fleet().is_straight());
    let wreck = place.read(reader, history.rules()).map_err(|why| reader.error(why))?;
    let cell = read_cell(reader, options, history)?;
    let result = reader.column("result")?;
    let effect =
        Effect::from_initial(&reader.text(result)).map_or_else(|| reader.parse(result), Ok)?;
    // Under other rules, a column of that name is another program's own.
    let label =
        given("label")?.filter(|_| history.rules().reveal() == Reveal::Labels).map(String::from);
    let mut ship = given("ship")?.map(String::from);
    // `NA` is an empty value, unless a ship has that name.
    if effect == Effect::Sunk && history.rules().fleet().shape_of(NOT_AVAILABLE).is_some() {
        let text = reader.optional("ship")?.map(|column| reader.text(column).into_owned());
        ship = text.filter(|text| !text.is_empty());
    }
    Ok(ToldShot { cell, effect, ship, wreck, label })
}

pub(super) fn read_cell(
    reader: &Reader,
    options: &TableOptions,
    history: &History,
) -> Result<Cell> {
    let place = Place::read(reader)?;
    if let Place::Named(cell) = place {
        return Ok(cell);
    }
    let Some(first) = options.count_from.or(place.has_letter().then_some(1)) else {
        let numbers = match place {
            Place::Numbered(_) => "cells are numbered in reading order, and",
            _ => "cells are given as a row and then a column, and",
        };
        refuse!([
            format!("{}: its {numbers} the numbers may count from 0 or 1; add ", reader.file()),
            Mention::given("count_from", "0"),
            " or ",
            Mention::given("count_from", "1")
        ]);
    };
    let cell = place.cell(history.shown_rules().board(), first).map_err(|why| reader.error(why))?;
    Ok(if history.has_rows_lettered { cell.transposed() } else { cell })
}

/// Refuses shots that may be of several players or games, or out of order.
pub(super) fn check_ignored(
    reader: &Reader,
    ignored: &[Ignored],
    remedy: impl Fn(&Ignored) -> Message,
) -> Result<()> {
    let has_numbers = reader.optional("shot")?.is_some();
    for column in ignored.iter().filter(|column| column.varies) {
        if !has_numbers && column.is_called(ORDER) && column.falls && !column.has_classes() {
            let remedy = message!["add ", column.naming("shot")];
            return Err(column.refusal(reader, "the order of the shots", remedy));
        }
        if column.is_harmless() || column.is_called(STATE) {
            continue;
        }
        let has_two_sides = column.has_classes() && column.values.len() == 2;
        if column.is_called(PLAYER) || column.is_called(GAME) || has_two_sides {
            return Err(column.refusal(reader, "the player or the game", remedy(column)));
        }
    }
    Ok(())
}

fn add_in_order(mut rows: Vec<ShotRow>, reader: &Reader, history: &mut History) -> Result<()> {
    // Two players may share one run of numbers.
    let skips_are_expected = reader.is_filtered();
    rows.sort_by_key(|row| row.number);
    update_names(history.rules().fleet(), rows.iter_mut().map(|row| &mut row.report));
    let mut last = None;
    for ShotRow { number, line, report } in rows {
        let fault = |cause| at_line(reader.file(), line, cause);
        check_order(last, number, skips_are_expected).map_err(fault)?;
        last = number;
        history.add(report).map_err(fault)?;
    }
    Ok(())
}

/// Says why the shot with this `number` cannot come next after the `last`.
pub(super) fn check_order(
    last: Option<u64>,
    number: Option<u64>,
    may_skip: bool,
) -> Result<(), String> {
    match last.zip(number) {
        Some((last, number)) if number == last => {
            Err(format!("two shots have the number {number}"))
        }
        Some((last, number)) if number > last + 1 && !may_skip => {
            Err(format!("shot {} is missing", number - 1))
        }
        _ => Ok(()),
    }
}
