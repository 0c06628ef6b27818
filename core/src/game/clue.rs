//! Something that is known of a layout as a whole, such as a sonar's reading.

use crate::base::error::{Error, Result, bad_input, refuse};
use crate::base::text::quoted;
use crate::rules::grid::Grid;
use crate::rules::{Berth, parse_region, region_text};
use std::fmt;
use std::str::FromStr;

/// The upper bound of a clue that has none.
pub(crate) const UNBOUNDED: usize = usize::MAX;

/// Bounds on a number to which each ship adds its [share](Clue::share).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Clue {
    pub subject: Subject,
    pub least: usize,
    pub most: usize,
}

/// What a clue counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Subject {
    /// Those of these cells that hold a ship.
    ShipCells(Grid),
    /// The ships that these hits have sunk. A history fills them in when it takes the clue.
    SunkShips(Grid),
}

impl Clue {
    pub fn exactly(region: Grid, ship_cells: usize) -> Clue {
        Clue { subject: Subject::ShipCells(region), least: ship_cells, most: ship_cells }
    }

    /// What a ship at `berth` adds to the number.
    pub fn share(&self, berth: Berth) -> usize {
        match &self.subject {
            Subject::ShipCells(region) => {
                berth.iter().filter(|&cell| region.contains(cell)).count()
            }
            Subject::SunkShips(hits) => berth.is_sunk_by(hits).into(),
        }
    }

    /// Cells of which each adds at most 1 to the number, while no other adds anything.
    pub fn cells(&self) -> Grid {
        let (Subject::ShipCells(cells) | Subject::SunkShips(cells)) = self.subject;
        cells
    }

    pub fn holds(&self, layout: impl Iterator<Item = Berth>) -> bool {
        let number = layout.map(|berth| self.share(berth)).sum();
        (self.least..=self.most).contains(&number)
    }
}

impl fmt::Display for Clue {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.subject {
            Subject::ShipCells(region) => f.write_str(&region_text(region))?,
            Subject::SunkShips(_) => f.write_str("sunk")?,
        }
        match (self.least, self.most) {
            (least, UNBOUNDED) => write!(f, " >= {least}"),
            (least, most) if least == most => write!(f, " = {most}"),
            (_, most) => write!(f, " <= {most}"),
        }
    }
}

impl FromStr for Clue {
    type Err = Error;

    fn from_str(text: &str) -> Result<Clue> {
        parse(text).map_err(|cause| bad_input!("{} is not a clue: {cause}", quoted(text)))
    }
}

fn parse(text: &str) -> Result<Clue> {
    let is_sign = |character| "=<>!≤≥".contains(character);
    let (Some(start), Some((_, number))) = (text.find(is_sign), text.rsplit_once(is_sign)) else {
        refuse!("write cells or 'sunk', then =, <= or >=, then a number, as in 'A1:B2 >= 1'");
    };
    let sign: String = text[start..text.len() - number.len()].split_whitespace().collect();
    let Ok(number) = number.trim().parse::<u16>().map(usize::from) else {
        refuse!("it must end with a number of cells or ships, not {}", quoted(number.trim()));
    };
    let (least, most) = match sign.as_str() {
        "=" | "==" => (number, number),
        ">=" | "≥" => (number, UNBOUNDED),
        ">" => (number + 1, UNBOUNDED),
        "<=" | "≤" => (0, number),
        "<" if number > 0 => (0, number - 1),
        "<" => refuse!("no count is below 0"),
        _ => refuse!("its sign must be =, <= or >=, not {}", quoted(&sign)),
    };
    let subject = match text[..start].trim() {
        word if word.eq_ignore_ascii_case("sunk") => Subject::SunkShips(Grid::new()),
        region => Subject::ShipCells(parse_region(region)?),
    };
    if subject == Subject::ShipCells(Grid::new()) {
        refuse!("it names no cell");
    }
    Ok(Clue { subject, least, most })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clue_has_one_text_however_it_is_typed() {
        for (printed, forms) in [
            ("A1:B2 >= 1", ["b2:a1>=1", "A1, B1, A2, B2 > 0", "A1:B2 ≥ 1"]),
            ("A1 C3 = 1", ["c3 a1==1", "A1+C3 = 1", " A1 C3=01 "]),
            ("sunk <= 2", ["Sunk < 3", "sunk < = 2", "SUNK≤2"]),
        ] {
            for form in forms {
                assert_eq!(form.parse::<Clue>().unwrap().to_string(), printed);
            }
        }
        for text in ["", "A1", "= 1", "A1 != 1", "A1 = -1", "A1 = x", "A1 < 0", "1 <= A1 <= 2"] {
            assert!(text.parse::<Clue>().is_err(), "{text}");
        }
    }
}
