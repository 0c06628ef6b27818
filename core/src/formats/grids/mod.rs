//! Layouts that are drawn as grids, or that have a whole board in each row.

mod lines;
mod ships;
mod tiling;

use super::messages::{NOT_UTF_8, at_line, is_garbled};
use super::reader::TextFile;
use crate::base::error::{Result, refuse};
use crate::base::text::counted;
use crate::layouts::LayoutList;
use crate::layouts::layout::Layouts;
use crate::rules::{Board, Rules};
use lines::{GridLine, is_water};

/// How many lines of titles and labels a grid may have.
const MOST_CAPTIONS: usize = 100;

struct GridRow {
    line: u64,
    marks: Vec<String>,
}

pub(super) fn is_drawing(file: &TextFile, board: Board) -> bool {
    file.first_lines().any(|text| match GridLine::of(&text, board.width()) {
        GridLine::Marks(marks) => marks.iter().filter(|mark| mark.chars().count() > 1).count() <= 1,
        _ => false,
    })
}

pub(super) fn read(file: TextFile, rules: &Rules) -> Result<LayoutList> {
    let (name, board) = (file.name().to_owned(), rules.board());
    let water_is_empty = !draws_water(&file, board);
    let mut layouts = Layouts::new(rules);
    let mut finish = |rows: Vec<GridRow>| -> Result<()> {
        let Some(line) = rows.first().map(|row| row.line) else { return Ok(()) };
        let number = layouts.len() + 1;
        let fault = |line, cause| at_line(&name, line, format!("layout {number}: {cause}"));
        let marks = without_labels(rows, board).map_err(|(line, cause)| fault(line, cause))?;
        layouts.push(&ships::find(&marks, rules).map_err(|cause| fault(line, cause))?);
        Ok(())
    };
    let mut rows = Vec::new();
    let mut has_row_names = false;
    file.for_each_line(|line, text| {
        match GridLine::of(text, board.width()) {
            GridLine::Rule => {}
            // R and pandas put a header above whole boards, and name the rows below an empty heading.
            GridLine::Marks(marks) if is_header_of_boards(&marks, board) => {
                has_row_names = marks[0].is_empty();
            }
            GridLine::Marks(marks)
                if is_whole_board(&marks[usize::from(has_row_names)..], board) =>
            {
                finish(std::mem::take(&mut rows))?;
                let cells = &marks[usize::from(has_row_names)..][..board.area()];
                let row = |marks: &[String]| GridRow { line, marks: marks.to_vec() };
                finish(cells.chunks(board.width()).map(row).collect())?;
            }
            GridLine::Marks(marks) => rows.push(GridRow { line, marks }),
            GridLine::EmptyCells if water_is_empty => {
                rows.push(GridRow { line, marks: vec![String::new(); board.width()] });
            }
            GridLine::Blank | GridLine::Title | GridLine::EmptyCells => {
                finish(std::mem::take(&mut rows))?
            }
        }
        if rows.len() > board.height() + MOST_CAPTIONS {
            finish(std::mem::take(&mut rows))?;
        }
        Ok(())
    })?;
    finish(rows)?;
    if layouts.len() == 0 {
        refuse!("{name}: there is no layout in it");
    }
    Ok(LayoutList::new(rules, layouts))
}

/// Whether the marks are those of every cell, and too many for one row with its label.
fn is_whole_board(marks: &[String], board: Board) -> bool {
    let Some((cells, padding)) = marks.split_at_checked(board.area()) else { return false };
    let filled = cells.iter().filter(|mark| !mark.is_empty()).count();
    filled > board.width() + 1 && padding.iter().all(String::is_empty)
}

fn is_header_of_boards(marks: &[String], board: Board) -> bool {
    let labels = &marks[usize::from(marks[0].is_empty())..];
    is_whole_board(labels, board) && are_labels(labels.iter())
}

/// In a spreadsheet, water may be left empty. Otherwise an empty row parts two layouts.
fn draws_water(file: &TextFile, board: Board) -> bool {
    file.first_lines().any(|text| match GridLine::of(&text, board.width()) {
        GridLine::Marks(marks) if !are_labels(marks.iter().filter(|mark| !mark.is_empty())) => {
            marks.iter().skip(1).any(|mark| !mark.is_empty() && is_water(mark))
        }
        _ => false,
    })
}

/// The marks of the board's cells in reading order, or a line and what is wrong with it.
fn without_labels(mut rows: Vec<GridRow>, board: Board) -> Result<Vec<String>, (u64, String)> {
    if rows.len() > board.height() && is_caption(&rows[0], &rows[1..]) {
        rows.remove(0);
    }
    let has_room_for_labels = rows.iter().all(|row| row.marks.len() > board.width());
    let has_labels = has_room_for_labels && are_labels(rows.iter().map(|row| &row.marks[0]));
    for GridRow { line, marks } in &mut rows {
        if has_labels {
            marks.remove(0);
        }
        if marks.iter().any(|mark| is_garbled(mark)) {
            return Err((*line, format!("the row {NOT_UTF_8}")));
        }
        while marks.len() > board.width() && marks.last().is_some_and(String::is_empty) {
            marks.pop();
        }
        if marks.len() != board.width() {
            let cells = counted(marks.len(), "cell");
            return Err((*line, format!("the row has {cells}, but the board is {board}")));
        }
    }
    if rows.len() != board.height() {
        let found = counted(rows.len(), "row");
        let cause = format!(
            "the grid has {found}, but the board is {board}; put a blank line between two layouts"
        );
        return Err((rows[0].line, cause));
    }
    Ok(rows.into_iter().flat_map(|row| row.marks).collect())
}

/// Whether `row` has the labels of the columns, or a short title, for the rows `below` it.
fn is_caption(row: &GridRow, below: &[GridRow]) -> bool {
    let mut filled = row.marks.iter().filter(|mark| !mark.is_empty()).peekable();
    let are_column_labels = filled.peek().is_some() && are_labels(filled);
    // Where water is a letter, it is in most rows.
    let is_usual =
        |mark| 2 * below.iter().filter(|row| row.marks.contains(mark)).count() > below.len();
    let has_water = row.marks.iter().any(|mark| is_water(mark));
    let is_like_the_rest =
        row.marks.len() == below[0].marks.len() && row.marks.iter().any(is_usual);
    are_column_labels || !has_water && !is_like_the_rest
}

/// Whether the marks count up from 0, 1 or A, or from R's V1 or X1.
fn are_labels<'a>(marks: impl Iterator<Item = &'a String> + Clone) -> bool {
    let is_number = |(mark, number): (&String, usize)| {
        mark.trim_start_matches(['V', 'X']).parse() == Ok(number)
    };
    let count_from = |first: usize| marks.clone().zip(first..).all(is_number);
    let is_letter =
        |(mark, letter): (&String, char)| mark.eq_ignore_ascii_case(&letter.to_string());
    count_from(0) || count_from(1) || marks.clone().zip('A'..).all(is_letter)
}
