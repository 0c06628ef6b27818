//! `strategies` and `presets`.

use crate::files::table::{Table, row};
use crate::registry::ENTRIES;
use crate::rules::{PRESETS, Preset};

pub(super) fn strategies() -> Table {
    let rows = ENTRIES.iter().map(|entry| row![entry.name, entry.revision, entry.about]);
    Table::new("strategy,revision,description", rows)
}

pub(super) fn presets() -> Table {
    let row = |preset: &Preset| {
        let rules = preset.rules();
        let (board, fleet) = (rules.board().to_string(), rules.fleet().to_string());
        let (touch, reveal) = (rules.touch().to_string(), rules.reveal().to_string());
        row![preset.name, board, touch, reveal, rules.turns().to_string(), fleet]
    };
    Table::new("preset,board,touch,reveal,turns,fleet", PRESETS.iter().map(row))
}
