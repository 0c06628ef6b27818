//! The layouts file: one row for each ship.

use super::grids;
use super::ignored::{COUNT, GAME, Ignored, PLAYER};
use super::options::TableOptions;
use super::reader::{Header, Reader, TextFile, at_line};
use super::table::{Value, row};
use crate::base::error::{Result, refuse};
use crate::base::game_numbers::MAX_GAMES;
use crate::base::message::{Mention, message};
use crate::base::text::{grouped, quoted};
use crate::layouts::layout::{Layouts, check_berth, check_layout, parse_ends};
use crate::layouts::{LayoutList, Placer};
use crate::rules::{Berth, Board, Rules};
use std::collections::HashMap;
use std::path::Path;

pub const COLUMNS: &str = "layout,ship,length,from,to,board";
const MAX_ROWS: usize = 50_000_000;

pub fn rows(rules: &Rules, number: u64, layout: &[Berth]) -> impl Iterator<Item = Vec<Value>> {
    layout.iter().enumerate().map(move |(ship, berth)| {
        let (from, to) = (berth.first().to_string(), berth.last().to_string());
        row![number, rules.fleet().label(ship), berth.length(), from, to, rules.board().to_string()]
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
pub const NAMES: [&str; 5] = ["layout", "length", "from", "to", "board"];
const REQUIRED: [&str; 4] = ["layout", "length", "from", "to"];

/// Whether `file` is meant as a layouts file or a file of grids, even if it lacks some columns.
pub fn is_one(file: &TextFile, board: Board, options: &TableOptions) -> bool {
    let has = |name| file.find_header(&[name], options).is_some();
    REQUIRED.into_iter().any(has) || grids::is_drawing(file, board)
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
        return Err(file.lacks_header(&REQUIRED, options));
    }
    if given != TableOptions::new() {
        refuse!("{}: it holds grids, which have no columns to name or choose by", file.name());
    }
    grids::read(file, rules)
}

/// The header, and the options to read below it. Without `layout`, `game` numbers the layouts.
fn find_header(file: &TextFile, options: &TableOptions) -> Option<(Header, TableOptions)> {
    let choices = [options.clone(), options.clone().column("layout", "game")];
    choices.into_iter().find_map(|options| Some((file.find_header(&REQUIRED, &options)?, options)))
}

/// Refuses a column that may say how often each layout occurs, for each would be played once.
fn check_counts(reader: &Reader, columns: &[Ignored]) -> Result<()> {
    let differs_by_layout = |column: &&Ignored| column.values.len() > 1 && !column.varies;
    let mut suspects = columns.iter().filter(differs_by_layout);
    match suspects.find(|column| column.is_numeric && !column.is_harmless()) {
        Some(column) => refuse!(
            "{}: the column {} may be how often each layout occurs. If so, repeat each layout \
             that often, under new numbers; in any case, delete the column",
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

/// Layouts go in the order of their numbers, so a file may be sorted in any way.
fn read_table(mut reader: Reader, rules: &Rules) -> Result<LayoutList> {
    let [layout, length, from, to] = REQUIRED.map(|name| reader.column(name));
    let (layout, length, from, to, board) =
        (layout?, length?, from?, to?, reader.optional("board")?);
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
        let berth = parse_ends(&reader.word(from)?, &reader.word(to)?).map_err(fault)?;
        let length = reader.number(length, 1..=26)?;
        if length != berth.length() as u64 {
            return Err(fault(format!("{berth} has length {}, not {length}", berth.length())));
        }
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
