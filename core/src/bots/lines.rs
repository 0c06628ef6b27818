//! What a bot is asked in a game, and what its replies mean.

use crate::base::rng::Rng;
use crate::base::text::{joined, quoted};
use crate::game::referee::{check_shot, check_volley};
use crate::game::view::View;
use crate::rules::Rules;
use crate::rules::cell::{self, Cell};
use std::borrow::Cow;

/// Tells the bot that no more comes until it has replied.
pub(super) const END_OF_ROUND: &str = "go";

/// A bot's word after `can`, what a message calls it, and whether some rules need it.
type ExtraRule = (&'static str, &'static str, fn(&Rules) -> bool);

/// The rules that a bot plays under only if it says that it can.
pub(super) const EXTRA_RULES: [ExtraRule; 3] = [
    ("salvo", "a salvo", Rules::has_salvo),
    ("shapes", "against shaped ships", |rules| !rules.fleet().is_straight()),
    ("land", "with land", Rules::has_land),
];

/// Land is listed cell by cell, so that a bot need not read rectangles.
pub(super) fn rules_line(rules: &Rules) -> String {
    let (board, fleet) = (rules.board(), rules.fleet().unnamed());
    let (touch, reveal) = (rules.touch(), rules.reveal());
    let mut line = format!("rules board={board} fleet={fleet} touch={touch} reveal={reveal}");
    line.extend(rules.has_salvo().then(|| format!(" salvo={}", rules.salvo())));
    line.extend(rules.has_land().then(|| format!(" land={}", joined(rules.land(), ","))));
    line
}

/// The number of the table that a line starts with, and the rest of the line.
pub(super) fn split_table(line: &str) -> Option<(usize, &str)> {
    let (table, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    Some((table.strip_prefix('@')?.parse().ok()?, rest.trim_start()))
}

/// The cell that a bot's line shoots at, or why it is no shot.
pub fn parse_shot(line: &str, view: &View) -> Result<Cell, String> {
    let cell = line
        .parse()
        .map_err(|_| format!("it answered 'shoot' with {}, which is not a cell", quoted(line)))?;
    check_shot(view, cell).map(|()| cell).map_err(|foul| foul.cause(cell))
}

/// What a bot is asked for its next turn.
pub(super) fn shoot(view: &View) -> Cow<'static, str> {
    if view.rules().has_salvo() {
        format!("shoot {}", view.shots_left()).into()
    } else {
        "shoot".into()
    }
}

/// The cells that a bot's line calls, or why they are no volley.
pub fn parse_volley(line: &str, view: &View) -> Result<Vec<Cell>, String> {
    let cells = cell::parse_list(line).map_err(|word| {
        format!(
            "it answered '{}' with {}, and {} is not a cell",
            shoot(view),
            quoted(line),
            quoted(word)
        )
    })?;
    check_volley(view, &cells).map(|()| cells)
}

/// Why a bot's line is no reply to `over`, if it is none.
pub(super) fn check_done(line: &str) -> Result<(), String> {
    if line == "done" {
        return Ok(());
    }
    Err(format!("it answered 'over' with {}, not 'done'; does it answer twice?", quoted(line)))
}

/// The seed that a bot hears, from the stream of its game. It is exact as a float, for languages that
/// have no other numbers.
pub(super) fn game_seed(rng: &mut Rng) -> u64 {
    rng.next_u64() >> (u64::BITS - f64::MANTISSA_DIGITS)
}
