//! Where a strategy or a player loses shots.

use super::{aligned, fixed, in_shots, most_decimals, range, rounded};
use crate::base::text::{counted, grouped, joined, printable};
use crate::experiments::review::losses::{Losses, Mistake, PartLoss, PlayerLosses};
use crate::formats::table::row;
use crate::game::picture;
use crate::review::grader::GradedShot;
use crate::review::parts::Part;
use crate::rules::cell::Cell;
use std::fmt;

const MEANING: &str = "\
A shot's loss is how much longer it makes the game than the reference's shot would, luck aside.
Searching is with no hit open. A blunder is a shot where no ship afloat could be.
";
const MISTAKES: &str = "
The positions that cost most, each confirmed on fresh layouts
O miss, X hit, # sinking shot; ! the shot that was fired, + the reference's";

impl Losses {
    /// The report for people, with the lines that `more` gives below the picture of each mistake.
    pub(crate) fn render(&self, more: impl Fn(&Mistake) -> String) -> String {
        let placer = if self.is_of_a_log { "expecting" } else { "placer" };
        let against = printable(&self.against);
        let mut text = format!("Rules: {}\n", self.rules);
        text += &format!("Against {against}, {placer} {}, seed {}\n\n", self.placer, self.seed);
        for player in &self.players {
            text += &format!("{}\n", self.losses_of(player));
        }
        text += MEANING;
        if !self.mistakes.is_empty() {
            let both = if self.rules.has_salvo() { ", = both" } else { "" };
            text += &format!("{MISTAKES}{both}\n");
        }
        for mistake in &self.mistakes {
            text += &format!("\n{}\n{}", self.picture_of(mistake), more(mistake));
        }
        text
    }

    fn losses_of(&self, player: &PlayerLosses) -> String {
        let (name, games) = (printable(&player.name), counted(player.games, "game"));
        let unsure = player.parts.iter().filter(|of| !of.loss.is_exact());
        let decimals = most_decimals(unsure.map(PartLoss::interval)).clamp(2, 4);
        let is_shown = |of: &&PartLoss| match of.part {
            Part::Afloat(_) => of.shots > 0.0 && self.rules.fleet().len() > 1,
            _ => true,
        };
        let rows = player.parts.iter().filter(is_shown).map(|of| {
            let part = match of.part {
                Part::Afloat(ships) => format!("  with {} afloat", counted(ships, "ship")),
                Part::Blunders => "  in blunders".into(),
                part => part.to_string(),
            };
            let loss = fixed(Some(of.loss()), decimals);
            row![part, fixed(Some(of.shots), 2), loss, range(of.interval(), decimals)]
        });
        let table = aligned("part,shots,loss,95% interval", rows);
        let total =
            player.parts.iter().find(|of| of.part == Part::Total).expect("there is a total");
        let loss = match total.interval() {
            Some((low, high)) if low < high => in_shots(total.loss(), total.interval()),
            _ => format!("{} shots", rounded(total.loss(), decimals)),
        };
        let adjusted = if self.is_adjusted { ", adjusted" } else { "" };
        format!("{name} loses {loss} a game, over {games}{adjusted}\n{table}")
    }

    fn picture_of(&self, Mistake { game, turn, grade }: &Mistake) -> String {
        let fired = &game.turns()[*turn];
        let mark = |cell: Cell| {
            let earlier = game.before(*turn).iter().find(|&&(shot, _)| shot == cell);
            match (earlier, fired.contains(&cell), grade.reference.contains(&cell)) {
                (Some((_, answer)), ..) if answer.is_sunk() => '#',
                (Some((_, answer)), ..) if answer.is_hit() => 'X',
                (Some(_), ..) => 'O',
                (None, true, true) => '=',
                (None, true, false) => '!',
                (None, false, true) => '+',
                _ if self.rules.land().contains(cell) => picture::LAND,
                _ => '.',
            }
        };
        let board = picture::grid(self.rules.board(), 2, mark).join("\n");
        let (player, name) = (printable(game.player()), printable(game.name()));
        let when = match self.rules.has_salvo() {
            true => format!("volley {}", turn + 1),
            false => format!("shot {}", grade.first_shot),
        };
        let with_chance =
            |shot: &GradedShot| format!("{} ({:.0}%)", shot.cell, 100.0 * shot.chance);
        format!(
            "{player}, game {name}, {when}: loses {} shots (standard error {}, on {} layouts)\n\
             {board}\nIt fired at {}, and {} would fire at {}.",
            rounded(grade.loss, 2),
            rounded(grade.error, 2),
            grouped(grade.layouts),
            joined(grade.shots.iter().map(with_chance), " "),
            printable(&self.against),
            joined(&grade.reference, " "),
        )
    }
}

impl fmt::Display for Losses {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.render(|_| String::new()))
    }
}
