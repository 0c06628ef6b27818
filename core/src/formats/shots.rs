//! The shots file: one row for each shot of a game, with what the rules revealed.

use super::doubt::Doubts;
use super::ignored::{GAME, Ignored, PLAYER};
use super::options::TableOptions;
use super::reader::{Column, Reader, TextFile, at_line};
use super::table::{Table, row};
use crate::base::error::{Result, refuse};
use crate::base::game_numbers::MAX_GAMES;
use crate::game::answer::Effect;
use crate::game::history::{History, ToldShot};
use crate::game::referee::{Referee, Shot};
use crate::layouts::layout::parse_ends;
use crate::rules::Reveal;
use crate::rules::cell::{Cell, MAX_SIDE};
use std::path::Path;

/// The columns that are read.
const NAMES: [&str; 10] =
    ["shot", "cell", "result", "ship", "from", "to", "label", "row", "col", "column"];
const HEADERS: [&[&str]; 3] =
    [&["cell", "result"], &["row", "col", "result"], &["row", "column", "result"]];
/// Words for columns that repeat what the cell and the result say.
const RESTATED: &str = "x y hit miss sunk";

/// `luck` is that of each shot.
pub fn table(referee: &Referee, luck: Option<&[f64]>) -> Table {
    let rules = referee.view().rules();
    let (fleet, has_labels) = (rules.fleet(), rules.reveal() == Reveal::Labels);
    let row = |(number, shot): (usize, Shot)| {
        let ends =
            shot.answer.wreck().map(|berth| (berth.first().to_string(), berth.last().to_string()));
        let (ship, (from, to)) = (shot.named_ship().map(|ship| fleet.label(ship)), ends.unzip());
        let result = shot.answer.effect().to_string();
        let mut row = row![number, shot.cell.to_string(), result, ship, from, to];
        row.extend(rules.has_salvo().then(|| number.div_ceil(rules.volley_size()).into()));
        row.extend(has_labels.then(|| shot.answer.ship().into()));
        row.extend(luck.map(|luck| ((luck[number - 1] * 1e4).round() / 1e4).into()));
        row
    };
    let mut columns = vec!["shot,cell,result,ship,from,to"];
    columns.extend(rules.has_salvo().then_some("volley"));
    columns.extend(has_labels.then_some("label"));
    columns.extend(luck.map(|_| "luck"));
    Table::new(&columns.join(","), (1..).zip(referee.shots()).map(row))
}

impl History {
    /// Adds the shots of a shots file, or of another program's table, and gives warnings about
    /// columns that may have been misread. The path `-` is standard input.
    ///
    /// # Errors
    ///
    /// [`Error::Input`](crate::Error::Input), with the file, the line and the cause.
    pub fn add_file(
        &mut self,
        path: impl AsRef<Path>,
        options: &TableOptions,
    ) -> Result<Vec<String>> {
        options.check(&NAMES)?;
        let doubts = Doubts::default();
        read(TextFile::open(path.as_ref())?, options, &doubts, self)
            .map_err(|error| doubts.added_to(error))?;
        Ok(doubts.take())
    }
}

struct Row {
    number: Option<u64>,
    line: u64,
    report: ToldShot,
}

/// Adds the shots of a file to `history`, in the order of their numbers if they have any.
/// `doubts` may explain a refusal too.
pub fn read(
    file: TextFile,
    options: &TableOptions,
    doubts: &Doubts,
    history: &mut History,
) -> Result<()> {
    let Some(header) = HEADERS.iter().find_map(|names| file.find_header(names, options)) else {
        return Err(file.lacks_header(HEADERS[0], Some(options)));
    };
    let mut reader = Reader::below(header, file, options, doubts)?;
    options.check_used(reader.headings())?;
    let mut ignored = Ignored::columns(&reader, &[&NAMES[..], &["volley", "luck"]].concat());
    let rows = read_rows(&mut reader, options, &mut ignored, history);
    report_suspects(&reader, &ignored);
    add_in_order(rows?, &reader, history)
}

fn read_rows(
    reader: &mut Reader,
    options: &TableOptions,
    ignored: &mut [Ignored],
    history: &History,
) -> Result<Vec<Row>> {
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
        rows.push(Row { number, line: reader.line(), report });
    }
    Ok(rows)
}

fn read_report(reader: &Reader, options: &TableOptions, history: &History) -> Result<ToldShot> {
    let given = |name| reader.optional(name).map(|column| reader.given(column));
    let wreck = match (given("from")?, given("to")?) {
        (None, None) => None,
        (Some(from), Some(to)) => Some(parse_ends(&from, &to).map_err(|why| reader.error(why))?),
        _ => return Err(reader.error("give both 'from' and 'to', or neither")),
    };
    let cell = match reader.optional("cell")? {
        Some(column) => reader.parse(column)?,
        None if history.has_rows_lettered => {
            cell_from_row_and_column(reader, options)?.transposed()
        }
        None => cell_from_row_and_column(reader, options)?,
    };
    let result = reader.column("result")?;
    let effect =
        Effect::from_initial(&reader.text(result)).map_or_else(|| reader.parse(result), Ok)?;
    // Under other rules, a column of that name is another program's own.
    let label =
        given("label")?.filter(|_| history.rules().reveal() == Reveal::Labels).map(String::from);
    Ok(ToldShot { cell, effect, ship: given("ship")?.map(String::from), wreck, label })
}

fn cell_from_row_and_column(reader: &Reader, options: &TableOptions) -> Result<Cell> {
    let row = reader.column("row")?;
    let column = reader.optional("col")?.map_or_else(|| reader.column("column"), Ok)?;
    let letter = |axis: Column| match reader.text(axis).to_ascii_uppercase().as_bytes() {
        &[letter @ b'A'..=b'Z'] => Some(usize::from(letter - b'A')),
        _ => None,
    };
    // A letter and a number are a cell's usual name, which counts from 1.
    let usual = letter(row).or(letter(column)).map(|_| 1);
    let Some(first) = options.count_from.or(usual) else {
        let file = reader.file();
        refuse!(
            "{file}: its rows and columns may count from 0 or 1; add `count_from 0` or `count_from 1`"
        );
    };
    let index = |axis: Column| -> Result<usize> {
        if let Some(index) = letter(axis) {
            return Ok(index);
        }
        let number = reader.number(axis, first..=first + MAX_SIDE as u64 - 1)?;
        Ok((number - first) as usize)
    };
    Ok(Cell::at(index(column)?, index(row)?))
}

fn report_suspects(reader: &Reader, ignored: &[Ignored]) {
    for column in ignored.iter().filter(|column| column.varies) {
        if column.is_called(PLAYER) {
            column.advise_filtering(reader, "the player");
        } else if column.is_called(GAME) {
            column.advise_filtering(reader, "the game");
        } else if column.has_classes() && !column.is_called(RESTATED) {
            column.advise_filtering(reader, "the player or the game");
        }
    }
}

fn add_in_order(mut rows: Vec<Row>, reader: &Reader, history: &mut History) -> Result<()> {
    // Two players may share one run of numbers.
    let skips_are_expected = reader.is_filtered();
    rows.sort_by_key(|row| row.number);
    let mut last = None;
    for Row { number, line, report } in rows {
        let fault = |cause| at_line(reader.file(), line, cause);
        if let (Some(last), Some(number)) = (last, number) {
            if number == last {
                return Err(fault(format!("two shots have the number {number}")));
            }
            if number > last + 1 && !skips_are_expected {
                return Err(fault(format!("shot {} is missing", number - 1)));
            }
        }
        last = number;
        history.add(report).map_err(fault)?;
    }
    Ok(())
}
