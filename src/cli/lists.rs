//! `strategies` and `presets`.

use super::args::FormatArg;
use crate::base::error::Result;
use crate::base::text::joined;
use crate::formats::table::{Format, Table, row};
use crate::rules::Rules;
use crate::strategies::parameter::Parameter;
use crate::strategies::registry::BuiltIn;
use crate::strategies::strategy::Strategy;

fn with_default(parameter: &Parameter) -> String {
    match parameter.start() {
        Some(value) => format!("{}={value}", parameter.name()),
        None => parameter.name().into(),
    }
}

pub(super) fn strategies(format: FormatArg, added: &[Strategy]) -> Result<()> {
    let mut rows = Vec::new();
    let mut defaults = String::new();
    for built_in in BuiltIn::all() {
        let expect = if built_in.is_guarded { "expect" } else { "expect=uniform" };
        let expect = built_in.takes_habit().then(|| expect.to_owned());
        let weights = built_in.takes_weights().then(|| "weights".to_owned());
        let numbers = built_in.parameters.iter().map(with_default);
        let parameters = joined(numbers.chain(expect).chain(weights), ":");
        if !parameters.is_empty() {
            defaults += &format!("  {}:{parameters}\n", built_in.name);
        }
        rows.push(row![built_in.name, built_in.revision, built_in.about, parameters]);
    }
    for strategy in added {
        rows.push(row![strategy.name(), strategy.revision(), "Added by this program", ""]);
    }
    let brief =
        Table::new("strategy,revision,description", rows.iter().map(|row| row[..3].to_vec()));
    let heading = "Parameters, with their defaults unless those go by the rules:";
    let for_people = format!("{}\n{heading}\n{defaults}", brief.render(Format::Table));
    format.print(for_people, &Table::new("strategy,revision,description,parameters", rows))
}

pub(super) fn presets(format: FormatArg) -> Result<()> {
    let mut rows = Vec::new();
    for name in Rules::presets() {
        let rules = Rules::preset(name)?;
        let (board, fleet) = (rules.board().to_string(), rules.fleet().to_string());
        let (touch, reveal) = (rules.touch().to_string(), rules.reveal().to_string());
        let (turns, salvo) = (rules.turns().to_string(), rules.salvo().to_string());
        rows.push(row![name, board, touch, reveal, turns, fleet, salvo]);
    }
    let table = Table::new("preset,board,touch,reveal,turns,fleet,salvo", rows);
    format.print(table.render(Format::Table), &table)
}
