//! `solve`: the best play, or bounds on it.

use super::args::SetupArgs;
use super::exact::expected;
use super::position::PositionArgs;
use super::progress::Meter;
use super::terminal::note;
use crate::base::control::Control;
use crate::base::error::{Result, refuse};
use crate::exact::{optimum, within};
use crate::experiments::bounds::solve_bounds;
use crate::experiments::defaults;
use crate::layouts::Habit;
use crate::runner::run::Run;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  battlesim solve --board 4 --fleet 3,2
  battlesim solve --board 5x2 --fleet 2 --shots \"B2 m\"
  battlesim solve --board 4 --fleet 3 --within 6
  battlesim solve --board 5x4 --fleet 3 --worst --format csv
  battlesim solve --bounds")]
#[command(mut_arg("threads", |arg| arg.help("How many threads --bounds uses [default: one for each core]")))]
#[command(mut_arg("seed", |arg| arg.help("The seed of the layouts that --bounds draws")))]
pub(super) struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// How the opponent is expected to hide: uniform, edge, apart, people, or the path of a habit
    /// file
    #[arg(long, value_name = "HABIT", default_value = defaults::PLACER)]
    expect: String,
    /// Find the play with the best chance to win within N more shots
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    #[arg(allow_negative_numbers = true, group = "question")]
    within: Option<u32>,
    /// Find the fewest shots that are sure to win, whatever the layout
    #[arg(long, group = "question")]
    worst: bool,
    /// Give a lower and an upper bound on the best possible mean score. This works on a board of
    /// any size
    #[arg(long, group = "question")]
    bounds: bool,
    #[command(flatten)]
    setup: SetupArgs,
}

pub(super) fn execute(args: Args) -> Result<()> {
    let Args { position, setup, .. } = &args;
    let (format, control) = (&setup.format, Control::new());
    let history = position.history(&setup.rules)?;
    let Some(habit) = expected(&args.expect)?.habit() else {
        refuse!(
            "solve needs the exact chance of each layout, so it does not work with --expect sequential"
        );
    };
    let is_whole_game = !position.is_given() && habit == Habit::UNIFORM;
    if let Some(shots) = args.within {
        let best = within::solve_within(&history, &habit, shots as usize, &control)?;
        format.print(&best, &best.to_table())
    } else if args.worst {
        let worst = within::solve_worst(&history, &habit, &control)?;
        format.print(&worst, &worst.to_table())
    } else if args.bounds && is_whole_game {
        bounds(&args)
    } else if args.bounds {
        refuse!(
            "--bounds is for a whole game against uniform layouts; leave out the position and --expect"
        )
    } else if is_whole_game {
        let optimum = optimum::solve(&position.rules(&setup.rules)?, &control)?;
        format.print(format!("{optimum}`--strategy optimal` achieves it.\n"), &optimum.to_table())
    } else {
        let optimum = optimum::solve_expecting(&history, &habit, &control)?;
        format.print(&optimum, &optimum.to_table())
    }
}

fn bounds(Args { position, setup, .. }: &Args) -> Result<()> {
    let meter = Meter::new("games");
    let run = Run::new(position.rules(&setup.rules)?).seed(setup.seed.resolve());
    let bounds = solve_bounds(&run.threads(setup.threads.count()).control(meter.control()))?;
    meter.finish();
    if let Some(how_sure) = bounds.how_sure().filter(|_| !setup.format.is_for_people()) {
        note(&how_sure);
    }
    setup.format.print(&bounds, &bounds.to_table())
}
