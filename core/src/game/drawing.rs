//! A position as somebody draws it: `.` not shot, `O` a miss, `X` a hit, and `#` a sunk ship.

use super::picture::LAND;
use super::settings::Letters;
use crate::base::error::{Result, refuse};
use crate::base::message::Mention;
use crate::base::text::{counted, quoted};
use crate::rules::cell::{Cell, foreign_character, letter};
use crate::rules::grid::Grid;
use crate::rules::{Berth, Board, Rules};
use std::collections::BTreeSet;

/// In upper case. Word processors put the last ones in place of a dot and an x.
const UNSHOT: [char; 4] = ['.', '~', '·', '•'];
const HIT: [char; 2] = ['X', '×'];
const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];
const QUOTES: [char; 5] = ['"', '\'', '[', ']', '\u{feff}'];
/// What the lines around and between the rows are drawn with.
const BORDERS: [char; 5] = ['-', '+', '=', ':', '`'];

/// A line with so many letters that are no marks is a title, however many blanks follow it.
const LETTERS_OF_A_TITLE: usize = 4;

/// The marks of a drawn board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Drawing {
    pub misses: Grid,
    /// Those of the wrecks too.
    pub hits: Grid,
    pub wrecks: Grid,
}

/// What an empty value between two commas is.
#[derive(Clone, Copy, PartialEq)]
enum Blanks {
    Nothing,
    /// As a spreadsheet saves it.
    Unshot,
}

impl Drawing {
    /// `rules` are for the cells as they are named, so the drawing has them turned by `letters`.
    pub fn parse(text: &str, rules: &Rules, letters: Letters) -> Result<Drawing> {
        let read = |blanks| Drawing::read(text, rules, letters, blanks);
        let has_blanks = [",,", ";;", "\t\t"].iter().any(|blank| text.contains(blank));
        // Where neither reading works, the error is that of the likelier one.
        let likelier = |plain, with_blanks| if has_blanks { with_blanks } else { plain };
        read(Blanks::Nothing)
            .or_else(|plain| read(Blanks::Unshot).map_err(|error| likelier(plain, error)))
    }

    fn read(text: &str, rules: &Rules, letters: Letters, blanks: Blanks) -> Result<Drawing> {
        let board =
            if letters == Letters::Rows { rules.board().transposed() } else { rules.board() };
        let rows = rows_of(text, board, letters, blanks)?;
        let mut drawing = Drawing::default();
        for (index, row) in rows.iter().enumerate().take(board.height()) {
            for (column, &mark) in row.marks.iter().enumerate().take(board.width()) {
                drawing.add(letters.swap(Cell::at(column, index)), mark, rules)?;
            }
            if row.marks.len() != board.width() {
                let (label, cells) = (letters.row_label(index), counted(row.marks.len(), "cell"));
                refuse!("row {label} has {cells}, and the board is {board}");
            }
        }
        if rows.len() != board.height() {
            refuse!("the drawing has {}, and the board is {board}", counted(rows.len(), "row"));
        }
        check_labels(&rows, letters)?;
        Ok(drawing)
    }

    fn add(&mut self, cell: Cell, mark: char, rules: &Rules) -> Result<()> {
        let is_land = rules.land().contains(cell);
        match mark {
            _ if UNSHOT.contains(&mark) || is_land && mark == LAND => {}
            _ if is_land => refuse!("{cell} is land, which nobody can shoot at; draw {LAND} or ."),
            LAND => {
                refuse!([
                    "{cell} is drawn as land, but the rules have water there; add the cell to ",
                    Mention::Setting("land")
                ])
            }
            'O' => self.misses.insert(cell),
            _ if HIT.contains(&mark) => self.hits.insert(cell),
            '#' => {
                self.hits.insert(cell);
                self.wrecks.insert(cell);
            }
            _ => {
                let mark = mark.to_string();
                let shown = foreign_character(&mark)
                    .and_then(|cause| Some(cause.split_once(';')?.0.into()));
                let shown = shown.unwrap_or_else(|| format!("{} is not a mark", quoted(&mark)));
                refuse!(
                    "at {cell}, {shown}; draw . for a cell that is not shot, O for a miss, X for \
                     a hit, or # for a sunk ship"
                );
            }
        }
        Ok(())
    }

    /// The cells that were shot.
    pub fn shot(&self) -> Grid {
        self.misses | self.hits
    }

    /// The straight runs of wreckage that share no side with any other.
    pub fn lone_runs(&self) -> Vec<Berth> {
        let (mut left, mut runs) = (self.wrecks, Vec::new());
        while let Some(first) = left.first() {
            let mut joined = Grid::from_iter([first]);
            while !(joined.neighbours() & (left - joined)).is_empty() {
                joined |= joined.neighbours() & left;
            }
            let run = joined.iter().last().and_then(|last| Berth::between(first, last));
            runs.extend(run.filter(|run| run.cells() == joined));
            left -= joined;
        }
        runs
    }
}

fn is_mark(character: char) -> bool {
    UNSHOT.contains(&character) || HIT.contains(&character) || ['O', '#', LAND].contains(&character)
}

/// Whether a line of a file shows that the file is a drawing.
pub(crate) fn is_drawn_row(line: &str) -> bool {
    let marks = Row::of(line, &compact(line, Blanks::Nothing), 1).marks;
    // A lone dot may be that of a number.
    !marks.is_empty() && marks != ['.'] && marks.into_iter().all(is_mark)
}

/// A line in upper case, without what stands between its cells.
fn compact(line: &str, blanks: Blanks) -> String {
    let is_filler = |character: char| character.is_whitespace() || QUOTES.contains(&character);
    let line = line.replace('…', "...").to_uppercase();
    let values = line.split(DELIMITERS).map(|value| value.replace(is_filler, ""));
    let fills_blanks = blanks == Blanks::Unshot && line.contains(DELIMITERS);
    values.map(|value| if value.is_empty() && fills_blanks { ".".into() } else { value }).collect()
}

struct Row {
    /// Empty if it has none.
    label: String,
    marks: Vec<char>,
}

impl Row {
    /// From a `line` and its [compact] form. The label may stand at both ends.
    fn of(line: &str, compact: &str, width: usize) -> Row {
        let is_long = |marks: &str| marks.chars().count() > width;
        let mut rest = compact.trim_start_matches(|first: char| first.is_ascii_digit());
        if rest == compact && is_long(compact) {
            let is_letter = |first: char| first.is_ascii_alphabetic();
            // The rows O and X exist only on tall boards, and `rows_of` sees to those.
            rest =
                compact.strip_prefix(|first| is_letter(first) && !is_mark(first)).unwrap_or(rest);
        }
        Row::labelled(line, &compact[..compact.len() - rest.len()], rest, width)
    }

    fn labelled(line: &str, label: &str, mut rest: &str, width: usize) -> Row {
        let is_long = |marks: &str| marks.chars().count() > width;
        if !label.is_empty() {
            rest = rest.strip_suffix(label).filter(|_| is_long(rest)).unwrap_or(rest);
            rest = rest.strip_prefix([':', ')']).unwrap_or(rest);
            let has_full_stop = line.trim_start().to_uppercase().starts_with(&format!("{label}. "));
            rest =
                rest.strip_prefix('.').filter(|_| has_full_stop && is_long(rest)).unwrap_or(rest);
        }
        Row { label: label.into(), marks: rest.chars().collect() }
    }

    /// Whether it is meant as a row, even a wrong one, and not as a title, a key or a border.
    fn is_meant(&self, width: usize) -> bool {
        let marks = self.marks.iter().filter(|&&mark| is_mark(mark)).count();
        let letters =
            self.marks.iter().filter(|&&mark| mark.is_alphabetic() && !is_mark(mark)).count();
        let is_border = self.marks.iter().all(|mark| BORDERS.contains(mark));
        let has_its_length = self.marks.len() == width && letters <= 1;
        !is_border
            && letters < LETTERS_OF_A_TITLE
            && (has_its_length || 3 * marks > 2 * self.marks.len())
    }
}

fn rows_of(text: &str, board: Board, letters: Letters, blanks: Blanks) -> Result<Vec<Row>> {
    let width = board.width();
    let alphabet: String = (0..width).map(letter).collect();
    let numbers = |first: usize| String::from_iter((first..first + width).map(|n| n.to_string()));
    let (mut rows, mut has_header) = (Vec::<Row>::new(), false);
    for line in text.lines() {
        let (marks, heading) = (compact(line, blanks), compact(line, Blanks::Nothing));
        if heading == alphabet && letters == Letters::Rows && width > 1 {
            refuse!([
                "the drawing has letters on its columns, not on its rows; leave out ",
                Mention::Setting("letters")
            ]);
        }
        if width > 1 && [&alphabet, &numbers(0), &numbers(1)].contains(&&heading) {
            has_header = true;
            continue;
        }
        if rows.is_empty() && is_other_header(line, width) {
            let usual = if letters == Letters::Rows { "1, 2, 3" } else { "A, B, C" };
            refuse!(
                "the columns are labelled {}; they must run {usual} from the left",
                quoted(line.trim())
            );
        }
        let is_lettered = rows.first().is_some_and(|first| first.label == "A");
        let label = letters.row_label(rows.len().min(board.height() - 1));
        let mut row = match marks.strip_prefix(&label).filter(|_| is_lettered) {
            Some(rest) => Row::labelled(line, &label, rest, width),
            None => Row::of(line, &marks, width),
        };
        // The header shows that a blank after the last column is no cell.
        if has_header && blanks == Blanks::Unshot && line.trim_end().ends_with(DELIMITERS) {
            let is_long = row.marks.len() == width + 1;
            row.marks.pop_if(|_| is_long);
        }
        if row.is_meant(width) && (width > 1 || heading != "A") {
            rows.push(row);
        }
    }
    // Among labelled rows, a spreadsheet's empty row is only a gap.
    if blanks == Blanks::Unshot && rows.iter().any(|row| !row.label.is_empty()) {
        rows.retain(|row| !row.label.is_empty() || row.marks.iter().any(|&mark| mark != '.'));
    }
    Ok(rows)
}

/// Whether `line` has a label of its own for each column. If those were passed over as a title, the
/// cells would get other names than their owner uses.
fn is_other_header(line: &str, width: usize) -> bool {
    let is_gap = |character: char| {
        character.is_whitespace() || DELIMITERS.contains(&character) || QUOTES.contains(&character)
    };
    let line = line.to_uppercase();
    let labels = Vec::from_iter(line.split(is_gap).filter(|label| !label.is_empty()));
    let is_letter = |label: &&str| label.len() == 1 && label.starts_with(char::is_alphabetic);
    let is_number = |label: &&str| label.parse::<u8>().is_ok();
    let are_distinct = BTreeSet::from_iter(&labels).len() == labels.len();
    let are_marks = labels.iter().flat_map(|label| label.chars()).all(is_mark);
    width > 1
        && labels.len() == width
        && are_distinct
        && !are_marks
        && (labels.iter().all(is_letter) || labels.iter().all(is_number))
}

/// Labels that are not the usual ones would give the cells other names than their owner uses.
fn check_labels(rows: &[Row], letters: Letters) -> Result<()> {
    let first = usize::from(rows[0].label.parse() != Ok(0_usize));
    for (index, Row { label, .. }) in rows.iter().enumerate() {
        let has_its_letter = *label == letter(index).to_string();
        if has_its_letter && letters == Letters::Columns {
            refuse!([
                "the drawing has letters on its rows; add ",
                Mention::given("letters", "rows")
            ]);
        }
        if !label.is_empty() && !has_its_letter && label.parse() != Ok(first + index) {
            let (place, label) = (index + 1, quoted(label));
            refuse!("row {place} from the top has the label {label}; put the rows in order");
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::cells;

    fn parse(text: &str, letters: Letters) -> Result<Drawing> {
        let rules: Rules = "board 4x3, fleet 2, land D3".parse().unwrap();
        let named = if letters == Letters::Rows { rules.transposed() } else { rules };
        Drawing::parse(text, &named, letters)
    }

    #[test]
    fn a_drawing_reads_the_same_however_it_is_typed() {
        let expected =
            Drawing { misses: cells("A2"), hits: cells("B2 A3 B3"), wrecks: cells("A3 B3") };
        for text in [
            "....\nOX..\n##..",
            "My game, so far\n\n  A B C D\n1 . . . .\n2 o x . .\n3 # # . ^\n\nX is a hit, O a miss",
            "abcd\r\n1….\r\n2ox~~\r\n3##..\r\n",
            "., ., ., .,\nO, X, ., .,\n#, #, ., .,",
            ",A,B,C,D\n1,,,,\n2,O,X,,\n3,#,#,,",
            "Saved game,,,,,\n,A,B,C,D,\n1,,,,,\n,,,,,\n2,O,X,,,\n3,#,#,,,",
            ";;;\nO;X;;\n#;#;;\n",
            "| | A | B | C | D |\n|-|---|---|---|---|\n|1|.|.|.|.|\n|2|O|X|.|.|\n|3|#|#|.|.|",
            "  0 1 2 3\n0: . . . . 0\n1: O X . . 1\n2: # # . . 2",
            "```\n1. . . . .\n2. O X . .\n3. # # . .\n```",
            "[['.', '.', '.', '.'],\n ['O', 'X', '.', '.'],\n ['#', '#', '.', '.']]",
        ] {
            assert_eq!(parse(text, Letters::Columns), Ok(expected), "{text}");
            assert!(text.lines().any(is_drawn_row), "{text}");
        }
        let lettered = parse("  1234\nA ....\nB OX..\nC ##.^", Letters::Rows).unwrap();
        assert_eq!((lettered.misses, lettered.wrecks), (cells("B1"), cells("C1 C2")));
    }

    #[test]
    fn a_wrong_drawing_is_refused_with_its_cause() {
        for (text, cause) in [
            ("", "has 0 rows"),
            ("....\n....\n....\n....", "has 4 rows"),
            ("....\n...\n....", "row 2 has 3 cells"),
            ("1 . . . .\n2 . . . . .\n3 . . . .", "row 2 has 5 cells"),
            ("....\nX....\n....", "row 2 has 5 cells"),
            ("....\n0...\n....", "row 2 has 3 cells"),
            ("....\n.H..\n....", "at B2, 'H' is not a mark"),
            (",,,\nO,?,,\n,,,", "at B2, '?' is not a mark"),
            ("----\n-X--\n----", "'-' is not a mark"),
            ("....\n.\u{425}..\n....", "Cyrillic"),
            ("....\n....\n...O", "D3 is land"),
            ("^...\n....\n....", "A1 is drawn as land"),
            ("3 ....\n2 ....\n1 ....", "has the label '3'"),
            ("  D C B A\n1 . . . .\n2 O X . .\n3 . . . .", "labelled 'D C B A'"),
            (",B,C,D,E\n1,.,.,.,.\n2,O,X,.,.\n3,.,.,.,.", "must run A, B, C"),
            ("4 3 2 1\n....\nOX..\n....", "labelled '4 3 2 1'"),
            ("A ....\nB ....\nC ....", "letters rows"),
        ] {
            let error = parse(text, Letters::Columns).unwrap_err().to_string();
            assert!(error.contains(cause), "{text}: {error}");
        }
    }
}
