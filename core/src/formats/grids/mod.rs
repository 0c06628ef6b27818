//! Layouts that are drawn as grids.

mod lines;
mod ships;

use super::reader::{TextFile, at_line};
use crate::base::error::{Result, refuse};
use crate::base::text::counted;
use crate::layouts::LayoutList;
use crate::layouts::layout::Layouts;
use crate::rules::{Board, Rules};
use lines::{Line, is_water};

/// How many lines of titles and labels a grid may have.
const MOST_CAPTIONS: usize = 100;

struct Row {
    line: u64,
    marks: Vec<String>,
}

pub(super) fn is_drawing(file: &TextFile, board: Board) -> bool {
    file.first_lines().any(|text| match Line::of(&text, board.width()) {
        Line::Marks(marks) => marks.iter().filter(|mark| mark.chars().count() > 1).count() <= 1,
        _ => false,
    })
}

pub(super) fn read(file: TextFile, rules: &Rules) -> Result<LayoutList> {
    let (name, board) = (file.name().to_owned(), rules.board());
    let water_is_empty = !draws_water(&file, board);
    let mut layouts = Layouts::new(rules);
    let mut finish = |rows: Vec<Row>| -> Result<()> {
        let Some(line) = rows.first().map(|row| row.line) else { return Ok(()) };
        let number = layouts.len() + 1;
        let fault = |line, cause| at_line(&name, line, format!("layout {number}: {cause}"));
        let marks = without_labels(rows, board).map_err(|(line, cause)| fault(line, cause))?;
        layouts.push(&ships::find(&marks, rules).map_err(|cause| fault(line, cause))?);
        Ok(())
    };
    let mut rows = Vec::new();
    file.for_each_line(|line, text| {
        match Line::of(text, board.width()) {
            Line::Rule => {}
            Line::Marks(marks) => rows.push(Row { line, marks }),
            Line::EmptyCells if water_is_empty => {
                rows.push(Row { line, marks: vec![String::new(); board.width()] });
            }
            Line::Blank | Line::Title | Line::EmptyCells => finish(std::mem::take(&mut rows))?,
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

/// In a spreadsheet, water may be left empty. Otherwise an empty row parts two layouts.
fn draws_water(file: &TextFile, board: Board) -> bool {
    file.first_lines().any(|text| match Line::of(&text, board.width()) {
        Line::Marks(marks) if !are_labels(marks.iter().filter(|mark| !mark.is_empty())) => {
            marks.iter().skip(1).any(|mark| !mark.is_empty() && is_water(mark))
        }
        _ => false,
    })
}

/// The marks of the board's cells in reading order, or a line and what is wrong with it.
fn without_labels(mut rows: Vec<Row>, board: Board) -> Result<Vec<String>, (u64, String)> {
    let is_caption = |row: &Row| {
        let mut filled = row.marks.iter().filter(|mark| !mark.is_empty()).peekable();
        let are_column_labels = filled.peek().is_some() && are_labels(filled);
        are_column_labels || !row.marks.iter().any(|mark| is_water(mark))
    };
    if rows.len() > board.height() && is_caption(&rows[0]) {
        rows.remove(0);
    }
    let has_room_for_labels = rows.iter().all(|row| row.marks.len() > board.width());
    let has_labels = has_room_for_labels && are_labels(rows.iter().map(|row| &row.marks[0]));
    for Row { line, marks } in &mut rows {
        if has_labels {
            marks.remove(0);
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
            "the grid has {found}, but the board is {board}; a blank line parts two layouts"
        );
        return Err((rows[0].line, cause));
    }
    Ok(rows.into_iter().flat_map(|row| row.marks).collect())
}

/// Whether the marks count up from 0, 1 or A.
fn are_labels<'a>(marks: impl Iterator<Item = &'a String> + Clone) -> bool {
    let count_from =
        |first: usize| marks.clone().zip(first..).all(|(mark, number)| mark.parse() == Ok(number));
    let is_letter =
        |(mark, letter): (&String, char)| mark.eq_ignore_ascii_case(&letter.to_string());
    count_from(0) || count_from(1) || marks.clone().zip('A'..).all(is_letter)
}
