//! The layouts file: one row for each ship.

use super::doubt::Doubts;
use super::grids;
use super::ignored::{GAME, Ignored, PLAYER};
use super::options::TableOptions;
use super::reader::{Reader, TextFile, at_line};
use super::table::{Value, row};
use crate::base::error::{Result, refuse};
use crate::base::game_numbers::MAX_GAMES;
use crate::base::text::{grouped, quoted};
use crate::layouts::layout::{Layouts, check_berth, check_layout, parse_ends};
use crate::layouts::{LayoutList, Placer};
use crate::rules::{Berth, Board, Rules};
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
        read(TextFile::open(path.as_ref())?, rules).map(Placer::List)
    }
}

const REQUIRED: [&str; 4] = ["layout", "length", "from", "to"];

pub fn read(file: TextFile, rules: &Rules) -> Result<LayoutList> {
    let plain = TableOptions::default();
    let by_game = TableOptions::new().column("layout", "game");
    for options in [&plain, &by_game] {
        if let Some(header) = file.find_header(&REQUIRED, options) {
            return read_table(Reader::below(header, file, options, &Doubts::default())?, rules);
        }
    }
    if grids::is_drawing(&file, rules.board()) {
        return grids::read(file, rules);
    }
    Err(file.lacks_header(&REQUIRED, None))
}

/// Why two fleets may have come under one number.
fn pooling_hint(reader: &Reader) -> String {
    let ignored = Ignored::columns(reader, &REQUIRED);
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
    let mut ships = Vec::new();
    while reader.next_row()? {
        let number = reader.number(layout, 0..=MAX_GAMES)?;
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
            return Err(fault(format!(
                "it is for a {board} board, not {}; add `board {board}`",
                rules.board()
            )));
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
