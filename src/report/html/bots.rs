//! The part of a page about each bot: its time per move, its faults, and the first of them.

use super::elements::{element, table};
use crate::base::text::grouped;
use crate::experiments::contest::details::FORFEITS;
use crate::experiments::contest::standings::Disqualification;
use crate::formats::paper::{decimals_of_two_digits, rounded};
use crate::formats::table::{Table, Value, row};
use crate::runner::bot_record::BotRecord;
use crate::runner::identity::StrategyId;
use std::time::Duration;

pub(super) struct Bot<'a> {
    pub name: String,
    /// The games that it forfeited in each way, where that is known.
    pub faults: Option<[u64; FORFEITS.len()]>,
    /// `None` if its games come from a file.
    pub record: Option<&'a BotRecord>,
    pub disqualification: Option<&'a Disqualification>,
}

pub(super) fn is_bot(id: &StrategyId) -> bool {
    id.revision == 0
}

fn milliseconds(time: Duration) -> Value {
    let number = 1000.0 * time.as_secs_f64();
    Value::Number(rounded(number, decimals_of_two_digits(number)))
}

impl Bot<'_> {
    fn row(&self) -> Vec<Value> {
        let log = self.record.map(|record| &record.log).filter(|log| log.moves > 0);
        let mut row = row![
            self.name.as_str(),
            log.map(|log| milliseconds(log.time.div_f64(log.moves as f64))),
            log.map(|log| milliseconds(log.longest_wait)),
        ];
        row.extend((0..FORFEITS.len()).map(|cause| self.faults.map(|faults| faults[cause]).into()));
        row.push(self.disqualification.map(|_| "disqualified").into());
        row
    }

    /// What went wrong first, if anything is known of that.
    fn story(&self, program: &str) -> String {
        let mut page = String::new();
        let fault = self
            .record
            .and_then(|record| record.log.first_fault.as_ref().zip(record.repeat.as_ref()));
        if let Some(out) = self.disqualification {
            page += &element("p", &format!("It is disqualified: {}.", out.reason));
            if fault.is_none() && self.record.is_some() {
                page += &element("pre", &out.error.to_string());
            }
        }
        if let Some((fault, repeat)) = fault {
            let (game, outcome) = (grouped(fault.game), fault.outcome);
            page +=
                &element("p", &format!("Its first fault ({outcome}) came in solo game {game}:"));
            page += &element("pre", &fault.story);
            page += &element("p", "To repeat that game:");
            page += &element("pre", &repeat.of(program));
        }
        if page.is_empty() { page } else { element("h4", &self.name) + &page }
    }
}

/// Nothing, if there is no bot. `counting` says more of how the faults are counted.
pub(super) fn section(bots: &[Bot], counting: &str, program: &str) -> String {
    if bots.is_empty() {
        return String::new();
    }
    let mut caption = format!("The games that each forfeited, by cause{counting}.");
    caption += match bots.iter().any(|bot| bot.record.is_some()) {
        true => {
            " Times and first faults are of the games played just now, and not of any that were resumed."
        }
        false => " A file does not hold the times, or the lines that led to a fault.",
    };
    let columns = "bot,ms per move,longest wait in ms,timeouts,crashes,illegal,note";
    let faults = Table::new(columns, bots.iter().map(Bot::row)).without_empty_columns();
    let stories = String::from_iter(bots.iter().map(|bot| bot.story(program)));
    element("h3", "Bots") + &table(&faults.with_caption(caption)) + &stories
}
