//! Boards as lines of text.

use crate::rules::cell::{Cell, letter};
use crate::rules::{Berth, Board, Rules};

/// How wide a band of pictures may be.
const PAGE: usize = 80;
const GAP: usize = 3;
/// The mark of a cell of land.
pub const LAND: char = '^';

/// Draws the `mark` of each cell, right-aligned in `width` characters, under lettered columns.
pub fn grid<M: std::fmt::Display>(
    board: Board,
    width: usize,
    mark: impl Fn(Cell) -> M,
) -> Vec<String> {
    labelled_grid(board, width, |column| letter(column).into(), |row| (row + 1).to_string(), mark)
}

/// As [`grid`], with any labels.
pub fn labelled_grid<M: std::fmt::Display>(
    board: Board,
    width: usize,
    column_label: impl Fn(usize) -> String,
    row_label: impl Fn(usize) -> String,
    mark: impl Fn(Cell) -> M,
) -> Vec<String> {
    let mut head = String::from("  ");
    for column in 0..board.width() {
        head += &format!("{:>width$}", column_label(column));
    }
    let mut lines = vec![head];
    for row in 0..board.height() {
        let mut line = format!("{:>2}", row_label(row));
        for column in 0..board.width() {
            line += &format!("{:>width$}", mark(Cell::at(column, row)));
        }
        lines.push(line);
    }
    lines
}

/// A fleet, each ship drawn with its number, and with a star before that at a head.
pub fn fleet(rules: &Rules, layout: &[Berth]) -> Vec<String> {
    let land = rules.land();
    let mark = |cell| match layout.iter().position(|berth| berth.contains(cell)) {
        Some(ship) if layout[ship].heads().contains(cell) => format!("*{}", ship + 1),
        Some(ship) => (ship + 1).to_string(),
        None if land.contains(cell) => LAND.into(),
        None => ".".into(),
    };
    let has_heads = layout.iter().any(|berth| berth.shape().has_heads());
    grid(rules.board(), 2 + usize::from(layout.len() > 9) + usize::from(has_heads), mark)
}

pub fn titled(title: &str, picture: Vec<String>) -> Vec<String> {
    [vec![title.into()], picture].concat()
}

fn width(picture: &[String]) -> usize {
    picture.iter().map(|line| line.chars().count()).max().unwrap_or(0)
}

/// How many pictures as wide as this one go in a band.
pub fn in_a_band(picture: &[String]) -> usize {
    ((PAGE + GAP) / (width(picture) + GAP)).max(1)
}

/// Pictures side by side as far as the page allows, with an empty line after each band.
pub fn bands(pictures: &[Vec<String>]) -> String {
    let Some(widest) = pictures.iter().max_by_key(|picture| width(picture)) else {
        return String::new();
    };
    let width = width(widest) + GAP;
    let mut text = String::new();
    for band in pictures.chunks(in_a_band(widest)) {
        let height = band.iter().map(Vec::len).max().unwrap_or(0);
        for row in 0..height {
            let mut line = String::new();
            for picture in band {
                let part = picture.get(row).map_or("", String::as_str);
                // By hand, for a format's width cannot go beyond 65,535, and a title can.
                line += part;
                line += &" ".repeat(width - part.chars().count());
            }
            text += line.trim_end();
            text.push('\n');
        }
        text.push('\n');
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pictures_may_differ_in_height() {
        let short = vec!["a".to_owned()];
        let tall = vec!["b".to_owned(), "c".to_owned()];
        assert_eq!(bands(&[tall.clone(), short.clone()]), "b   a\nc\n\n");
        assert_eq!(bands(&[short, tall]), "a   b\n    c\n\n");
    }

    #[test]
    fn a_title_may_be_of_any_length() {
        let title = "x".repeat(70_000);
        assert_eq!(bands(&[titled(&title, vec!["A".into()])]), format!("{title}\nA\n\n"));
    }
}
