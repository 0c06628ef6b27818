//! The shots file: one row for each shot of a game, with what the rules revealed.

use super::reader::{Reader, at_line};
use super::table::{Table, row};
use crate::base::error::Result;
use crate::base::games::MAX_GAMES;
use crate::game::referee::{Referee, Shot};
use crate::placement::layout::parse_ends;
use crate::view::testimony::{Report, Testimony};

pub(crate) fn table(referee: &Referee) -> Table {
    let fleet = referee.view().rules().fleet();
    let row = |(number, shot): (u64, Shot)| {
        let ends =
            shot.answer.wreck().map(|berth| (berth.first().to_string(), berth.last().to_string()));
        let (ship, (from, to)) = (shot.named_ship().map(|ship| fleet.label(ship)), ends.unzip());
        row![number, shot.cell.to_string(), shot.answer.effect().to_string(), ship, from, to]
    };
    Table::new("shot,cell,result,ship,from,to", (1..).zip(referee.shots()).map(row))
}

pub(crate) const REQUIRED: [&str; 2] = ["cell", "result"];

/// Adds the shots of a file to `testimony`, in the order of their numbers if they have any.
pub(crate) fn read(mut reader: Reader, testimony: &mut Testimony) -> Result<()> {
    let (cell, result) = (reader.column("cell")?, reader.column("result")?);
    let [number, ship, from, to] = ["shot", "ship", "from", "to"].map(|name| reader.optional(name));
    let (number, ship, from, to) = (number?, ship?, from?, to?);
    let mut shots = Vec::new();
    while reader.next_row()? {
        let wreck = match (reader.given(from), reader.given(to)) {
            (None, None) => None,
            (Some(from), Some(to)) => {
                Some(parse_ends(&from, &to).map_err(|cause| reader.error(cause))?)
            }
            _ => return Err(reader.error("give both 'from' and 'to', or neither")),
        };
        let ship = reader.given(ship).map(String::from);
        let report =
            Report { cell: reader.parse(cell)?, effect: reader.parse(result)?, ship, wreck };
        let number =
            number.map_or(Ok(reader.line()), |column| reader.number(column, 0..=MAX_GAMES))?;
        if shots.len() == testimony.rules().board().area() {
            return Err(reader.error("there are more shots than the board has cells"));
        }
        shots.push((number, reader.line(), report));
    }
    shots.sort_by_key(|&(number, ..)| number);
    let (mut last, is_numbered) = (None, number.is_some());
    for (number, line, report) in shots {
        let fault = |cause| at_line(reader.file(), line, cause);
        match last.replace(number).map(|last| number - last).filter(|_| is_numbered) {
            Some(0) => return Err(fault(format!("two shots have the number {number}"))),
            Some(2..) => return Err(fault(format!("shot {} is missing", number - 1))),
            _ => testimony.add(report).map_err(fault)?,
        }
    }
    Ok(())
}
