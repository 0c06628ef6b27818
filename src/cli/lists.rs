//! `strategies` and `presets`.

use crate::base::text::joined;
use crate::io::table::{Format, Table, row};
use crate::rules::{PRESETS, Preset};
use crate::strategies::registry::{ENTRIES, Entry};

pub(super) fn strategies(format: Format) -> String {
    let parameters = |entry: &Entry| {
        joined(
            entry.parameters.iter().map(|own| match own.value.is_nan() {
                true => own.name.to_string(),
                false => format!("{}={}", own.name, own.value),
            }),
            ":",
        )
    };
    let row = |entry: &Entry| row![entry.name, entry.revision, entry.about, parameters(entry)];
    if format != Format::Table {
        return Table::new("strategy,revision,description,parameters", ENTRIES.iter().map(row))
            .render(format);
    }
    let table = Table::new(
        "strategy,revision,description",
        ENTRIES.iter().map(|entry| row(entry)[..3].to_vec()),
    );
    let with_parameters = ENTRIES.iter().filter(|entry| !entry.parameters.is_empty());
    let defaults = with_parameters.map(|entry| format!("  {}:{}\n", entry.name, parameters(entry)));
    format!(
        "{}\nParameters, with their defaults unless those go by the rules:\n{}",
        table.render(format),
        joined(defaults, "")
    )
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
