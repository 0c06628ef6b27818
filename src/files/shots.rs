//! The shots file: one row for each shot of a game, with what the rules revealed.

use super::table::{Table, row};
use crate::game::referee::{Referee, Shot};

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
