//! `hide`: the layouts that cost a strategy the most.

use super::args::{BotArgs, DealArgs, FormatArg, RuleArgs, ThreadsArg, is_stdout};
use super::place::Listing;
use super::progress::Progress;
use super::terminal::note;
use super::{args, terminal};
use crate::base::error::Result;
use crate::base::text::{counted, printable};
use crate::io::output::Output;
use crate::io::table::{Format, Table, row};
use crate::lab::report::{decimals, fixed, range};
use crate::lab::run::Run;
use crate::lab::search::hide::{HiddenLayouts, hide};
use crate::layouts::Placer;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  battlesim hide --strategy density --output hard.csv
  battlesim hide --strategy \"bot:python3 bot.py\" --layouts 20 --games 10k --output hard.csv")]
pub(super) struct Args {
    /// The strategy to hide from
    #[arg(long, default_value = "density", value_parser = args::strategy_text())]
    strategy: String,
    /// Save a layouts file; "-" prints it in place of the summary
    #[arg(long, value_name = "FILE")]
    output: PathBuf,
    /// How many layouts to find; any that come out the same are dropped
    #[arg(long, value_name = "N", default_value = "1000", value_parser = args::parse_count)]
    #[arg(allow_negative_numbers = true)]
    layouts: u64,
    /// The games to spend in all
    #[arg(long, value_name = "N", default_value = "1M", value_parser = args::parse_count)]
    #[arg(allow_negative_numbers = true)]
    games: u64,
    #[command(flatten)]
    deal: DealArgs,
    #[command(flatten)]
    threads: ThreadsArg,
    #[command(flatten)]
    format: FormatArg,
    #[command(flatten)]
    bots: BotArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

pub(super) fn execute(args: Args) -> Result<()> {
    let (rules, strategy) = (args.rules.rules()?, args.bots.strategy(&args.strategy)?);
    let (placer, seed) = (args.deal.placer(&rules)?, args.deal.seed.resolve());
    args::spare_layouts(&args.deal.placer, Some(&args.output))?;
    let output = (!is_stdout(&args.output)).then(|| Output::claim(&args.output)).transpose()?;
    let run = Run::new(rules.clone())
        .placer(placer.clone())
        .seed(seed)
        .games(args.games)
        .threads(args.threads.count());
    let mut progress = Progress::new("games");
    let watch = &mut |done| progress.update(done, args.games);
    let HiddenLayouts { layouts, starts, before, after } =
        hide(&run, &strategy, args.layouts, terminal::catch_interrupts(), watch)?;
    progress.finish();
    let found = layouts.len() as u64;
    let listing =
        Listing { rules: &rules, placer: &Placer::of_layouts(&rules, layouts), seed, games: found };
    let Some(output) = output else { return listing.print(Format::Csv) };
    listing.save(&output)?;
    let cases = [(placer.to_string(), starts, before), ("hidden".into(), found, after)];
    terminal::print(&match args.format.format {
        Format::Table => {
            let decimals = decimals(after.interval());
            let rows = cases.map(|(name, count, mean)| {
                row![
                    name,
                    count,
                    fixed(Some(mean.value), decimals),
                    range(mean.interval(), decimals)
                ]
            });
            format!(
                "Rules: {rules}\nSeed {seed}\n\nShots for {} to win, on a seed that the search did not use\n{}",
                printable(strategy.name()),
                Table::new("placer,layouts,mean,95% interval", rows).render(Format::Table)
            )
        }
        format => {
            let rows = cases.map(|(name, count, mean)| {
                row![name, count, mean.value, mean.interval().unzip().0, mean.interval().unzip().1]
            });
            Table::new("placer,layouts,mean,ci_low,ci_high", rows).render(format)
        }
    })?;
    note(&format!(
        "Saved {} in {1}; play them with --placer file:{1}",
        counted(found, "layout"),
        args.output.display()
    ));
    Ok(())
}
