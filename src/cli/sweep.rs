//! `sweep`: a run for every combination of some settings.

use super::progress::Meter;
use super::report::Claimed;
use super::terminal::{self, note};
use super::wording::as_typed;
use super::{notes, run};
use crate::base::error::Result;
use crate::base::text::{counted, quoted};
use crate::experiments::defaults;
use crate::experiments::sweep::Sweep;
use crate::experiments::sweep::results::SweepResults;
use crate::runner::results::Results;
use crate::runner::run::Run;
use crate::strategies::strategy::Strategy;

pub(super) const EXAMPLES: &str = "Examples:
  battlesim sweep --vary board=8,10,12 --vary touch=any,corners,none --output sweep.csv
  battlesim sweep --vary fleet=5+4+3,3+3+2+2 --strategy hunt,density --format csv
  battlesim sweep --vary fleet=4+3,XXX/.X.+3 --vary land=none,E5:F6,A1+J10
  battlesim sweep --vary touch=any,none --baseline hunt --change touch --format markdown
  battlesim sweep --vary rules=classic,russian --vary density:hit=4,8,16 --adjust --games 10k";

#[derive(clap::Args)]
#[group(id = "sweep")]
pub(super) struct Args {
    /// What to vary, and its values, such as board=8,10,12. KEY is rules, board, fleet, land,
    /// touch, reveal, salvo, placer, or a parameter such as density:hit. Write a fleet as 5+4+3,
    /// and land as B2+E5:F6 or none. May be repeated
    #[arg(long, value_name = "KEY=A,B,C", required = true, value_parser = parse_variation)]
    vary: Vec<(String, Vec<String>)>,
    #[command(flatten)]
    run: run::Args,
}

fn parse_variation(text: &str) -> Result<(String, Vec<String>), String> {
    let Some((key, values)) = text.split_once('=') else {
        return Err(format!("{} has no '='; write it as board=8,10,12", quoted(text)));
    };
    Ok((key.trim().to_lowercase(), values.split(',').map(String::from).collect()))
}

impl Args {
    fn run(&self, added: &[Strategy]) -> Result<Run> {
        let Args { vary, run: flags } = self;
        // A strategy whose parameter is varied takes the place of the usual ones.
        let varied = Vec::from_iter(vary.iter().filter_map(|(key, _)| key.split_once(':')));
        let is_varied =
            |name: &&str| varied.iter().any(|(other, _)| other.eq_ignore_ascii_case(name));
        let names = added.iter().map(Strategy::name).filter(is_varied);
        let names = names.chain(varied.is_empty().then_some(defaults::STRATEGIES));
        let default = Vec::from_iter(names.map(String::from));
        flags.run(flags.setup.rules.preset.rules(), &default, added)
    }

    fn sweep(&self, run: Run) -> Result<Sweep> {
        let Args { vary, run: flags } = self;
        let mut sweep = Sweep::new(run);
        let placer = Some(flags.placer_text()?).filter(|&placer| placer != defaults::PLACER);
        let placer = placer.map(|placer| ("placer", placer.into()));
        for (key, value) in flags.setup.rules.overrides().into_iter().chain(placer) {
            sweep = sweep.vary(key, [value]);
        }
        for (key, values) in vary {
            sweep = sweep.vary(key, values);
        }
        Ok(flags.gaps.change.as_deref().into_iter().fold(sweep, Sweep::change))
    }
}

pub(super) fn execute(args: Args, added: &[Strategy]) -> Result<()> {
    let (meter, flags) = (Meter::new("games"), &args.run);
    let run = args.run(added)?.control(meter.control_with_forecast());
    let strategies = run.strategies.clone();
    let (report, seed) = (Claimed::new(&run.files)?, run.seed);
    let results = args.sweep(run)?.play()?;
    let seconds = meter.finish();
    let results = flags.within.applied(results, SweepResults::within);
    let reported = report.write(seed, seconds, |page| page.sweep(&results));
    if flags.save.prints() {
        terminal::print(&results.to_csv())?;
    } else if flags.setup.format.is_for_people() {
        let mut text = String::new();
        results.write(&mut text, &as_typed).expect("a string takes any text");
        terminal::print(&text)?;
    } else {
        flags.setup.format.print_either(
            &results,
            || results.to_table(),
            || results.paper_table(),
        )?;
    }
    if results.unplayable() > 0 {
        let settings = counted(results.unplayable(), "setting");
        notes::warn(&format!("{settings} cannot be played; the notes in the results say why."));
    }
    if !results.is_finished() {
        note(&format!("Interrupted.{}", flags.save.resume_hint()));
    }
    notes::misfits(&strategies, Vec::from_iter(results.runs().map(Results::rules)));
    let summaries = || results.runs().flat_map(Results::summaries);
    notes::forfeits(summaries().map(|summary| summary.forfeits()).sum());
    if !flags.save.resume {
        let games = summaries().map(|summary| summary.games()).sum();
        notes::speed(games, seconds, flags.setup.threads.count());
    }
    flags.save.tell(results.notes(), || results.to_csv());
    reported
}
