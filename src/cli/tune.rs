//! `tune`: better values for a strategy's parameters.

use super::args::{DealArgs, FormatArg, RuleArgs, ThreadsArg};
use super::progress::Progress;
use super::terminal::note;
use super::{args, terminal};
use crate::base::error::{Result, refuse};
use crate::base::text::grouped;
use crate::io::table::{Format, Table, row};
use crate::lab::report::{decimals, gain, summary};
use crate::lab::run::Run;
use crate::lab::search::tune::Tune;
use crate::strategies::parameter::Parameter;
use crate::strategies::registry;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  battlesim tune --rules compact
  battlesim tune --strategy density --placer edge --games 10M")]
pub(super) struct Args {
    /// The strategy, with the values to start from
    #[arg(long, default_value = "tuned")]
    strategy: String,
    /// The games to spend in all; a tenth of them measure the winner
    #[arg(long, value_name = "N", default_value = "20M", value_parser = args::parse_count)]
    #[arg(allow_negative_numbers = true)]
    games: u64,
    #[command(flatten)]
    deal: DealArgs,
    #[command(flatten)]
    threads: ThreadsArg,
    #[command(flatten)]
    format: FormatArg,
    #[command(flatten)]
    rules: RuleArgs,
}

pub(super) fn execute(args: Args) -> Result<()> {
    let rules = args.rules.rules()?;
    if args.strategy.trim().starts_with("bot:") {
        refuse!("a bot has no parameters to tune; `battlesim strategies` lists those that do");
    }
    let (entry, start) = registry::parse_built_in(&args.strategy)?;
    if start.is_empty() {
        refuse!(
            "{} has no parameters to tune; `battlesim strategies` lists those that do",
            entry.name
        );
    }
    let (name, start) = (
        entry.strategy(&start).name().to_owned(),
        crate::strategies::density::parameters::resolved(&start, &rules),
    );
    let parameters =
        entry.parameters.iter().zip(&start).map(|(own, &value)| Parameter { value, ..own.clone() });
    let tune = parameters.fold(Tune::new(|values| entry.strategy(values)), Tune::parameter);
    let (placer, seed) = (args.deal.placer(&rules)?, args.deal.seed.resolve());
    let run = Run::new(rules.clone())
        .placer(placer.clone())
        .seed(seed)
        .games(args.games)
        .threads(args.threads.count());
    let mut progress = Progress::new("games");
    let tuning = tune.search_watched(&run, terminal::catch_interrupts(), |done| {
        progress.update(done, args.games)
    })?;
    note(&format!("Searched for {:.1} s.", progress.finish()));
    let (fitted, measured) = (entry.strategy(tuning.values()), &tuning.measured);
    let (difference, summaries) = (tuning.gain(), measured.summaries());
    if args.format.format != Format::Table {
        let (low, high) = difference.interval().unzip();
        let row = row![
            fitted.name(),
            measured.tally.games,
            summaries[1].mean(),
            difference.mean(),
            low,
            high
        ];
        return terminal::print(
            &Table::new("strategy,games,mean,gain,ci_low,ci_high", [row])
                .render(args.format.format),
        );
    }
    let doubt = match difference.interval() {
        Some((low, _)) if low > 0.0 => "",
        _ => "That is no proof of a gain: try more --games, or keep the start.\n",
    };
    terminal::print(&format!(
        "Rules: {rules}\nStart: {name}, placer {placer}, seed {seed}\n\nShots to win, on {} layouts that the search never saw\n{}\nGain: {}.\n{doubt}\n--strategy {}\n",
        grouped(measured.tally.games),
        summary::table(&summaries, false).render(Format::Table),
        gain(&difference, decimals(difference.interval())),
        fitted.name()
    ))
}
