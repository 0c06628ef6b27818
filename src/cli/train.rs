//! `train`: weights for `lookahead` under any rules.

use super::args::{OverwriteArg, PlacerArg, SetupArgs};
use super::progress::Meter;
use super::terminal::{self, note};
use super::values::parse_count;
use super::wording::flag_if_given;
use super::{notes, outputs};
use crate::base::error::{Error, Result};
use crate::experiments::defaults;
use crate::experiments::search::train::Train;
use crate::experiments::search::train::course::Course;
use crate::experiments::search::train::files::unchecked_path;
use crate::strategies::lookahead::weights::Weights;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  battlesim train --board 12 --fleet 6,4,4,2 --output mine.json
  battlesim --board 12 --fleet 6,4,4,2 --strategy tuned,lookahead:weights=mine.json --adjust")]
pub(super) struct Args {
    /// How many games to play in all. Up to a tenth of them are used to measure the result
    #[arg(long, value_name = "N", default_value = defaults::TRAIN_GAMES, value_parser = parse_count)]
    #[arg(allow_negative_numbers = true)]
    games: u64,
    /// Save the best weights as JSON. With "-", print the JSON in place of the summary
    #[arg(long, value_name = "WEIGHTS")]
    output: PathBuf,
    /// Start from the weights in this file [default: the built-in weights for these rules]
    #[arg(long, value_name = "WEIGHTS")]
    start: Option<PathBuf>,
    /// Continue an interrupted training, from the file that it left beside the --output file
    #[arg(long)]
    resume: bool,
    #[command(flatten)]
    replace: OverwriteArg,
    /// Used only to train the built-in weights. It may change in any release
    #[arg(long, hide = true)]
    course: Option<Course>,
    #[command(flatten)]
    placer: PlacerArg,
    #[command(flatten)]
    setup: SetupArgs,
}

pub(super) fn execute(args: Args) -> Result<()> {
    let run = args.setup.budget(&args.placer, args.games)?;
    let mut train = Train::new();
    train.course = args.course;
    if let Some(path) = &args.start {
        train = train.start(Weights::load(path)?);
    }
    train.files = args.replace.files(outputs::file(&Some(&args.output)));
    train.files.resume = args.resume;
    let habit = args.placer.text.strip_prefix("habit:").unwrap_or(&args.placer.text);
    let expect = if habit == defaults::PLACER { String::new() } else { format!(":expect={habit}") };
    let meter = Meter::new("games");
    let training = train.search(&run.control(meter.control()));
    let training = training.inspect_err(|error| note_interruption(error, &args.output))?;
    note(&format!("Trained for {:.1} s.", meter.finish()));
    if outputs::is_stdout(&args.output) {
        return terminal::print(&training.weights().to_json());
    }
    let strategy = format!("lookahead{expect}:weights={}", args.output.display());
    let for_people =
        format!("{training}\n{}\n", flag_if_given("strategy", Some(strategy)).trim_start());
    args.setup.format.print(for_people, &training.to_table())
}

fn note_interruption(error: &Error, output: &Path) {
    let unchecked = unchecked_path(output);
    if *error != Error::Cancelled || !unchecked.is_file() {
        return notes::nothing_saved(error);
    }
    note(&format!(
        "{} was not changed. The weights so far are in {}, and have not been measured. \
         To continue, run the same command with --resume.",
        output.display(),
        unchecked.display()
    ));
}
