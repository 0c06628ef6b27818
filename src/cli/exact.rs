//! `count`, `analyze` and `solve`.

use super::args::{FormatArg, SeedArg, ThreadsArg};
use super::columns::CellColumnArgs;
use super::notes::warn;
use super::progress::Meter;
use super::rules::RuleArgs;
use super::strategies::BotArgs;
use super::terminal::{self, note};
use super::values::{Listed, strategy_text};
use crate::base::control::Control;
use crate::base::error::{Result, refuse};
use crate::exact::{analysis, count, optimum};
use crate::formats::options::TableOptions;
use crate::formats::table::{Format, Table, Value};
use crate::game::history::History;
use crate::game::settings::Letters;
use crate::layouts::Habit;
use crate::rules::Rules;
use crate::strategies::strategy::Strategy;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  battlesim count
  battlesim count --board 8 --touch none")]
pub(super) struct CountArgs {
    #[command(flatten)]
    shared: ExactArgs,
}

#[derive(clap::Args)]
#[command(after_help = "Examples:
  battlesim analyze
  battlesim analyze --shots \"E5 miss, F6 hit, F7 sunk Patrol Boat\"
  battlesim analyze --shots \"E5 m, F6 h\" --strategy lookahead --letters rows
  battlesim analyze --shots \"A1 m, C1 h\" --expect edge
  battlesim analyze shots.csv --rules compact --format csv")]
pub(super) struct AnalyzeArgs {
    #[command(flatten)]
    position: PositionArgs,
    /// Also give this strategy's next shot
    #[arg(long, value_parser = strategy_text())]
    strategy: Option<String>,
    #[command(flatten)]
    seed: SeedArg,
    #[command(flatten)]
    shared: ExactArgs,
    #[command(flatten)]
    bots: BotArgs,
}

/// The shots of a game so far.
#[derive(clap::Args)]
struct PositionArgs {
    /// A shots file, with the columns "cell" and "result"; "-" is standard input
    file: Option<PathBuf>,
    /// Shots after those of the file: each a cell, then miss, hit or sunk (or m, h, s), then the ship if known
    #[arg(long, value_name = "LIST", num_args = 1..)]
    shots: Vec<String>,
    #[command(flatten)]
    columns: CellColumnArgs,
    /// Which side of the board is lettered
    #[arg(long, value_name = "SIDE", default_value = "columns")]
    #[arg(value_parser = Listed::keywords(Letters::CHOICES))]
    letters: Letters,
    /// How the opponent hides: uniform, edge, apart, people, or the path of a habit file
    #[arg(long, value_name = "HABIT", default_value = "uniform")]
    expect: String,
}

#[derive(clap::Args)]
#[command(after_help = "Examples:
  battlesim solve --board 4 --fleet 3,2
  battlesim solve --board 5x4 --fleet 3 --format csv
  battlesim solve --board 5x2 --fleet 2 --shots \"B2 m\"")]
#[command(mut_arg("threads", |arg| arg.help("Has no effect: this command works on one thread")))]
pub(super) struct SolveArgs {
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    shared: ExactArgs,
}

#[derive(clap::Args)]
struct ExactArgs {
    #[command(flatten)]
    format: FormatArg,
    #[command(flatten)]
    threads: ThreadsArg,
    #[command(flatten)]
    rules: RuleArgs,
}

pub(super) fn count(CountArgs { shared }: CountArgs) -> Result<()> {
    let meter = Meter::new("steps");
    let control = meter.attach(Control::new().threads(shared.threads.count()));
    let layouts = count::count(&shared.rules.rules()?, &control)?.to_string();
    meter.finish();
    terminal::print(&match shared.format.format {
        Format::Table => layouts + "\n",
        format => Table::new("layouts", [vec![Value::Number(layouts)]]).render(format),
    })
}

impl PositionArgs {
    fn history(&self, rules: Rules) -> Result<History> {
        let mut history = match self.letters {
            Letters::Columns => History::new(&rules),
            Letters::Rows => History::with_rows_lettered(&rules),
        };
        let options = self.columns.options();
        if let Some(path) = &self.file {
            let text = path.to_string_lossy();
            if !path.exists() && History::parse(&rules, &text).is_ok() {
                refuse!("there is no such file; to type shots, write --shots \"{text}\"");
            }
            history.add_file(path, &options)?;
        } else if options != TableOptions::new() {
            refuse!("--column, --where, --ignore and --count-from need a shots file");
        }
        history.add_typed(&self.shots.join(" "))?;
        if let Some(shot) = history.first_overheard() {
            let reveal = rules.reveal();
            warn(&format!(
                "shot {shot} tells more than reveal={reveal} does. It is used, but are the rules right?"
            ));
        }
        Ok(history)
    }
}

pub(super) fn analyze(args: AnalyzeArgs, added: &[Strategy]) -> Result<()> {
    let strategy =
        args.strategy.as_ref().map(|text| args.bots.strategy(text, added)).transpose()?;
    let history = args.position.history(args.shared.rules.rules()?)?;
    let control = Control::new().threads(args.shared.threads.count());
    let mut analysis = analysis::analyze_with(&history, &args.position.expect.parse()?, &control)?;
    if let Some(strategy) = &strategy {
        analysis = analysis.with_advice(strategy, args.seed.resolve())?;
    }
    let format = &args.shared.format;
    if !analysis.is_exact() && !format.is_for_people() {
        note("Counting is out of reach, so the chances are sampled; see the column 'error'.");
    }
    let map = if terminal::has_colour() { format!("{analysis:#}") } else { analysis.to_string() };
    format.print(map, &analysis.to_table())
}

pub(super) fn solve(SolveArgs { position, shared }: SolveArgs) -> Result<()> {
    let rules = shared.rules.rules()?;
    let history = position.history(rules.clone())?;
    let habit: Habit = position.expect.parse()?;
    if position.file.is_some() || !position.shots.is_empty() || habit != Habit::UNIFORM {
        let optimum = optimum::solve_expecting(&history, &habit, &Control::new())?;
        return shared.format.print(&optimum, &optimum.to_table());
    }
    let optimum = optimum::solve(&rules, &Control::new())?;
    shared
        .format
        .print(format!("{optimum}`--strategy optimal` achieves it.\n"), &optimum.to_table())
}
