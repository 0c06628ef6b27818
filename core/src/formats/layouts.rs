//! The layouts file: one row for each ship.

use super::berth_columns::{BerthColumns, cells_of, ends_of};
use super::grids;
use super::ignored::{COUNT, GAME, Ignored, PLAYER};
use super::options::TableOptions;
use super::reader::{Column, Header, Reader, TextFile, at_line};
use super::table::{Value, row};
use crate::base::error::{Result, refuse};
use crate::base::game_numbers::MAX_GAMES;
use crate::base::message::{Mention, message};
use crate::base::text::{grouped, quoted};
use crate::layouts::layout::{Layouts, check_berth, check_layout};
use crate::layouts::{LayoutList, Placer};
use crate::rules::cell::MAX_SIDE;
use crate::rules::{Berth, Board, Rules, parse_region, region_text};
use std::collections::HashMap;
use std::path::Path;

const MAX_ROWS: usize = 50_000_000;

pub fn columns(rules: &Rules) -> String {
    let mut columns = vec!["layout,ship,length,from,to,board"];
    columns.extend((!rules.fleet().is_straight()).then_some("cells"));
    columns.extend(rules.has_land().then_some("land"));
    columns.join(",")
}

pub fn rows(rules: &Rules, number: u64, layout: &[Berth]) -> impl Iterator<Item = Vec<Value>> {
    let land = rules.has_land().then(|| Value::from(region_text(rules.land())));
    layout.iter().enumerate().map(move |(ship, &berth)| {
        let (fleet, [from, to]) = (rules.fleet(), ends_of(Some(berth)));
        let mut row =
            row![number, fleet.label(ship), berth.length(), from, to, rules.board().to_string()];
        row.extend((!fleet.is_straight()).then(|| cells_of(Some(berth))));
        row.extend(land.clone());
        row
    })
}

impl Placer {
    /// The layouts of a layouts file, or of a file of grids. All must be legal under `rules`.
    pub fn from_file(path: impl AsRef<Path>, rules: &Rules) -> Result<Placer> {
        let list = read(TextFile::open(path.as_ref())?, rules, None)?;
        Ok(Placer::List(list.read_from(path.as_ref())))
    }
}

/// The columns that are read.
pub const NAMES: [&str; 8] = ["layout", "length", "from", "to", "board", "cells", "ship", "land"];
const WITH_ENDS: &[&str] = &["layout", "length", "from", "to"];
const WITH_CELLS: &[&str] = &["layout", "cells"];

/// Whether `file` is meant as a layouts file or a file of grids, even if it lacks some columns.
pub fn is_one(file: &TextFile, board: Board, options: &TableOptions) -> bool {
    let has = |&name| file.find_header(&[name], options).is_some();
    WITH_ENDS.iter().chain(WITH_CELLS).any(has) || grids::is_drawing(file, board)
}

/// `options` are the user's, where there can be any.
pub fn read(file: TextFile, rules: &Rules, options: Option<&TableOptions>) -> Result<LayoutList> {
    let given = options.cloned().unwrap_or_default();
    if let Some((header, options)) = find_header(&file, &given) {
        let reader = Reader::below(header, file, &options)?;
        options.check_used(reader.headings())?;
        return read_table(reader, rules);
    }
    if !grids::is_drawing(&file, rules.board()) {
        let required = if rules.fleet().is_straight() { WITH_ENDS } else { WITH_CELLS };
        return Err(file.lacks_header(required, options));
    }
    if given != TableOptions::new() {
        refuse!(
            "{}: it holds grids, which have no columns; leave out the options for \
             columns and rows",
            file.name()
        );
    }
    grids::read(file, rules)
}

/// The header, and the options to read below it. Without `layout`, `game` numbers the layouts.
fn find_header(file: &TextFile, options: &TableOptions) -> Option<(Header, TableOptions)> {
    let choices = [options.clone(), options.clone().column("layout", "game")];
    [WITH_ENDS, WITH_CELLS].into_iter().find_map(|required| {
        choices
            .iter()
            .find_map(|options| Some((file.find_header(required, options)?, options.clone())))
    })
}

/// Refuses a column that may say how often each layout occurs, for each would be played once.
fn check_counts(reader: &Reader, columns: &[Ignored]) -> Result<()> {
    let differs_by_layout = |column: &&Ignored| column.values.len() > 1 && !column.varies;
    let mut suspects = columns.iter().filter(differs_by_layout);
    match suspects.find(|column| column.is_numeric && !column.is_harmless()) {
        Some(column) => refuse!(
            "{}: the column {} may be how often each layout occurs, which a layouts file \
             cannot say. Delete the column. If it does hold counts, first repeat each \
             layout that often, under new numbers",
            reader.file(),
            quoted(&column.heading)
        ),
        None => Ok(()),
    }
}

/// Why two fleets may have come under one number.
fn pooling_hint(reader: &Reader) -> String {
    let ignored = Ignored::columns(reader, &NAMES);
    let suspect = ignored.iter().find(|column| column.is_called(GAME) || column.is_called(PLAYER));
    suspect.map_or_else(String::new, |column| {
        let heading = quoted(&column.heading);
        format!("; the column {heading} is ignored, so give each layout a number of its own")
    })
}

/// Refuses a row of layout `number` that names another board or other land than the rules have.
fn check_sea(
    reader: &Reader,
    [board, land]: [Option<Column>; 2],
    rules: &Rules,
    number: u64,
) -> Result<()> {
    if let Some(column) = board.filter(|_| reader.given(board).is_some())
        && let board = reader.parse::<Board>(column)?
        && board != rules.board()
    {
        let ours = rules.board();
        return Err(reader.error(message![
            "layout {number}: it is for a {board} board, not {ours}; add ",
            Mention::given("board", board)
        ]));
    }
    // A value that names no cells is of another program's column.
    match reader.given(land).and_then(|text| parse_region(&text).ok()) {
        Some(land) if land != rules.land() => Err(reader.error(message![
            "layout {number}: it is for other land than the rules have; to use its land, give ",
            Mention::given("land", region_text(land))
        ])),
        _ => Ok(()),
    }
}

/// Layouts go in the order of their numbers, so a file may be sorted in any way.
fn read_table(mut reader: Reader, rules: &Rules) -> Result<LayoutList> {
    let (layout, length) = (reader.column("layout")?, reader.optional("length")?);
    let (board, land) = (reader.optional("board")?, reader.optional("land")?);
    let place = BerthColumns::find(&reader)?;
    let mut counts = Ignored::columns(&reader, &NAMES);
    counts.retain(|column| column.is_called(COUNT) && !column.is_called(GAME));
    let mut groups = HashMap::new();
    let mut ships = Vec::new();
    while reader.next_row()? {
        let number = reader.number(layout, 0..=MAX_GAMES)?;
        for column in &mut counts {
            let next = groups.len();
            column.note(&reader, *groups.entry(number).or_insert(next));
        }
        let fault = |cause: String| reader.error(format!("layout {number}: {cause}"));
        check_sea(&reader, [board, land], rules, number)?;
        let Some(berth) = place.read(&reader, rules).map_err(fault)? else {
            let empty = if place.cells.is_some() { "cells" } else { "from" };
            return Err(fault(format!("'{empty}' has no value; is the file cut short?")));
        };
        if let Some(column) = length
            && let length = reader.number(column, 1..=MAX_SIDE.pow(2) as u64)?
            && length != berth.length() as u64
        {
            return Err(fault(format!("{berth} has length {}, not {length}", berth.length())));
        }
        if ships.len() == MAX_ROWS {
            return Err(
                reader.error(format!("a layouts file has at most {} rows", grouped(MAX_ROWS)))
            );
        }
        ships.push((number, reader.line() as u32, berth));
    }
    if ships.is_empty() {
        refuse!("{}: there is no layout in it", reader.file());
    }
    check_counts(&reader, &counts)?;
    ships.sort_unstable();
    let mut layouts = Layouts::new(rules);
    for ships in ships.chunk_by(|a, b| a.0 == b.0) {
        let (number, first_line, _) = ships[0];
        let fault = |line: u32, cause| {
            let is_pooled = ships.len() > rules.fleet().len();
            let hint = if is_pooled { pooling_hint(&reader) } else { String::new() };
            at_line(reader.file(), line.into(), format!("layout {number}: {cause}{hint}"))
        };
        let mut placed = Vec::new();
        for &(_, line, berth) in ships {
            check_berth(rules, &placed, berth).map_err(|cause| fault(line, cause))?;
            placed.push(berth);
        }
        layouts.push(&check_layout(rules, placed).map_err(|cause| fault(first_line, cause))?);
    }
    Ok(LayoutList::new(rules, layouts))
}
