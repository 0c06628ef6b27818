//! `count` and `analyze`.

use super::args::{FormatArg, SeedArg, ThreadsArg};
use super::position::PositionArgs;
use super::progress::Meter;
use super::rules::RuleArgs;
use super::strategies::BotArgs;
use super::terminal::{self, note};
use super::values::strategy_text;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::exact::{analysis, count, question};
use crate::experiments::defaults;
use crate::formats::table::{Format, Table, Value};
use crate::layouts::{Habit, Placer};
use crate::strategies::strategy::Strategy;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  battlesim count
  battlesim count --board 8 --touch none
  battlesim count --shots \"E5 miss, F6 hit\" --clue \"A1:E5 >= 2\"")]
pub(super) struct CountArgs {
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    shared: ExactArgs,
}

#[derive(clap::Args)]
#[command(after_help = "Examples:
  battlesim analyze
  battlesim analyze --shots \"E5 miss, F6 hit, F7 sunk Patrol Boat\"
  battlesim analyze --shots \"E5 m, F6 h\" --strategy lookahead --letters rows
  battlesim analyze --shots \"A1 m, C1 h\" --expect edge
  battlesim analyze board.txt --clue \"sunk = 1\" --ask B2:D4
  battlesim analyze shots.csv --rules compact --format csv")]
pub(super) struct AnalyzeArgs {
    #[command(flatten)]
    position: PositionArgs,
    /// How the opponent is expected to hide: uniform, sequential, edge, apart, people, or the path
    /// of a habit file
    #[arg(long, value_name = "HABIT", default_value = defaults::PLACER)]
    expect: String,
    /// Ask how many cells of this region, such as B2:D4, hold a ship. The chance of each number is
    /// printed in place of the map
    #[arg(long, value_name = "CELLS", conflicts_with = "strategy")]
    ask: Option<String>,
    /// Also show where this strategy would fire next
    #[arg(long, value_parser = strategy_text())]
    strategy: Option<String>,
    #[command(flatten)]
    seed: SeedArg,
    #[command(flatten)]
    shared: ExactArgs,
    #[command(flatten)]
    bots: BotArgs,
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

pub(super) fn count(CountArgs { position, shared }: CountArgs) -> Result<()> {
    let history = position.history(&shared.rules)?;
    let meter = Meter::new("steps");
    let control = meter.attach(Control::new().threads(shared.threads.count()));
    let layouts = count::count_position(&history, &control)?.to_string();
    meter.finish();
    terminal::print(&match shared.format.format {
        Format::Table => layouts + "\n",
        format => Table::new("layouts", [vec![Value::Number(layouts)]]).render(format),
    })
}

pub(super) fn analyze(args: AnalyzeArgs, added: &[Strategy]) -> Result<()> {
    let strategy =
        args.strategy.as_ref().map(|text| args.bots.strategy(text, added)).transpose()?;
    let history = args.position.history(&args.shared.rules)?;
    let control = Control::new().threads(args.shared.threads.count());
    let (placer, format) = (expected(&args.expect)?, &args.shared.format);
    let note_if_sampled = |is_exact: bool| {
        if !is_exact && !format.is_for_people() {
            note(
                "Exact counting would take too long, so the chances are sampled; see the column 'error'.",
            );
        }
    };
    if let Some(region) = &args.ask {
        let question = question::ask(&history, region, &placer, &control)?;
        note_if_sampled(question.is_exact());
        return format.print(&question, &question.to_table());
    }
    let mut analysis = analysis::analyze_against(&history, &placer, &control)?;
    if let Some(strategy) = &strategy {
        analysis = analysis.with_advice(strategy, args.seed.resolve())?;
    }
    note_if_sampled(analysis.is_exact());
    let map = if terminal::has_colour() { format!("{analysis:#}") } else { analysis.to_string() };
    format.print(map, &analysis.to_table())
}

/// The value of `--expect`.
pub(super) fn expected(text: &str) -> Result<Placer> {
    match text.parse() {
        Ok(Placer::Sequential) => Ok(Placer::Sequential),
        _ => Ok(text.parse::<Habit>()?.into()),
    }
}
