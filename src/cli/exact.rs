//! `count`, `analyze` and `solve`.

use super::args::{FormatArg, RuleArgs, ThreadsArg};
use super::columns::ColumnArgs;
use super::progress::Progress;
use super::terminal::note;
use super::{columns, terminal};
use crate::base::error::{Error, Result, failure, refuse};
use crate::base::simd::Simd;
use crate::base::stop::Stop;
use crate::base::text::{counted, grouped};
use crate::exact;
use crate::exact::odds::{Effort, Odds, OddsTables};
use crate::exact::solver::Solution;
use crate::game::history::History;
use crate::io::doubt::Doubts;
use crate::io::reader::TextFile;
use crate::io::shots;
use crate::io::table::{Format, Table, Value, row};
use crate::lab::report::odds;
use crate::layouts::does_not_fit;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  battlesim count
  battlesim count --board 8 --touch none")]
pub(super) struct CountArgs {
    #[command(flatten)]
    shared: Shared,
}

#[derive(clap::Args)]
#[command(after_help = "Examples:
  battlesim analyze
  battlesim analyze --shots \"E5 miss, F6 hit, F7 sunk Patrol Boat\"
  battlesim analyze shots.csv --rules compact --format csv")]
pub(super) struct AnalyzeArgs {
    /// A shots file, with the columns "cell" and "result"; "-" is standard input
    file: Option<PathBuf>,
    /// Shots after those of the file: each a cell, then miss, hit or sunk, then the ship if known
    #[arg(long, value_name = "LIST", num_args = 1..)]
    shots: Vec<String>,
    #[command(flatten)]
    columns: ColumnArgs,
    /// The number of the first row and column, in a file with "row" and "col" in place of "cell"
    #[arg(long, value_name = "0|1", requires = "file")]
    #[arg(value_parser = clap::value_parser!(u64).range(0..=1))]
    count_from: Option<u64>,
    #[command(flatten)]
    shared: Shared,
}

#[derive(clap::Args)]
#[command(after_help = "Examples:
  battlesim solve --board 4 --fleet 3,2
  battlesim solve --board 5x4 --fleet 3 --format csv")]
pub(super) struct SolveArgs {
    #[command(flatten)]
    shared: Shared,
}

#[derive(clap::Args)]
#[command(mut_arg("threads", |arg| arg.help("Has no effect: this command works on one thread")))]
struct Shared {
    #[command(flatten)]
    format: FormatArg,
    #[command(flatten)]
    _threads: ThreadsArg,
    #[command(flatten)]
    rules: RuleArgs,
}

pub(super) fn count(CountArgs { shared }: CountArgs) -> Result<()> {
    let layouts = exact::count::count(&shared.rules.rules()?, &Default::default())?.to_string();
    terminal::print(&match shared.format.format {
        Format::Table | Format::Csv => layouts + "\n",
        format => Table::new("layouts", [vec![Value::Number(layouts)]]).render(format),
    })
}

pub(super) fn analyze(args: AnalyzeArgs) -> Result<()> {
    let AnalyzeArgs { file, shots, columns, count_from, shared } = args;
    let (rules, format) = (shared.rules.rules()?, shared.format.format);
    let mut testimony = History::new(&rules);
    if let Some(path) = file {
        let text = path.to_string_lossy();
        if !path.exists() && History::new(&rules).add_typed(&text).is_ok() {
            refuse!("there is no such file; to type shots, write --shots \"{text}\"");
        }
        let mut options = columns.options(&shots::NAMES)?;
        options.count_from = count_from;
        let doubts = Doubts::default();
        let read = shots::read(TextFile::open(&path)?, &options, &doubts, &mut testimony);
        columns::warn(&doubts);
        read?;
    } else if !columns.is_empty() {
        refuse!("--column and --where need a shots file");
    }
    testimony.add_typed(&shots.join(" "))?;
    if let Some(shot) = testimony.first_overheard() {
        note(&format!(
            "warning: shot {shot} tells more than reveal={} does. It is used, but are the rules right?",
            rules.reveal()
        ));
    }
    let (history, mut counter) =
        (testimony.shots(), OddsTables::new(&rules, Simd::chosen()?).counter());
    let odds = counter.odds(history, Effort::THOROUGH);
    match odds {
        Odds::Impossible => {
            let shots = counter.first_impossible(history);
            let (cell, answer) = history[..shots].last().ok_or_else(|| does_not_fit(&rules, ""))?;
            let cause = testimony.why_impossible(shots - 1);
            refuse!("shot {shots} ({cell} {answer}) is impossible: {cause} ({rules})")
        }
        Odds::Unknown => {
            return Err(failure!(
                "there is no answer: counting is out of reach, and sampling found no layout"
            ));
        }
        Odds::Sampled(_) if format != Format::Table => {
            note("Counting is out of reach, so the chances are sampled; see the column 'error'.")
        }
        _ => {}
    }
    terminal::print(&odds::render(&testimony, &odds, format, terminal::has_colour()))
}

pub(super) fn solve(SolveArgs { shared }: SolveArgs) -> Result<()> {
    let rules = shared.rules.rules()?;
    let Solution { layouts, total_shots, .. } =
        Solution::new(&rules, Simd::chosen()?, &Stop::default())?;
    let mean = total_shots as f64 / layouts as f64;
    terminal::print(&match shared.format.format {
        Format::Table => format!(
            "Rules: {rules}\nThe least possible mean is {mean:.6} shots: {} over {}.\n`--strategy optimal` achieves it.\n",
            grouped(total_shots),
            counted(layouts, "layout")
        ),
        format => Table::new("layouts,total_shots,mean", [row![layouts, total_shots, mean]])
            .render(format),
    })
}
