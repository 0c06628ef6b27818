//! `review`: where a strategy or a player loses shots.

use super::args::{OverwriteArg, PlacerArg, SetupArgs};
use super::columns::CellColumnArgs;
use super::exact::expected;
use super::progress::Meter;
use super::strategies::BotArgs;
use super::terminal::{self, note};
use super::values::{HowMany, Listed, parse_how_many, parse_positive, strategy_text};
use super::wording::{flag_if_given, program, with_flags};
use super::{notes, outputs};
use crate::base::error::{Result, refuse};
use crate::base::game_numbers::MAX_GAMES;
use crate::base::rng::DEFAULT_SEED;
use crate::base::text::joined;
use crate::experiments::defaults;
use crate::experiments::review::Review;
use crate::experiments::review::log::Log;
use crate::experiments::review::losses::{Losses, Mistake};
use crate::formats::options::TableOptions;
use crate::formats::table::Format;
use crate::game::settings::Letters;
use crate::layouts::Placer;
use crate::rules::Rules;
use crate::runner::run::Run;
use crate::strategies::strategy::Strategy;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  battlesim review --strategy parity
  battlesim review --strategy \"bot:python3 bot.py\" --against density --games 2000 --adjust
  battlesim review people.csv --column player=subject --per-shot graded.csv
  battlesim review saved.json")]
pub(super) struct Args {
    /// A CSV file with the shots of one or more games, or a saved game. With "-", read standard
    /// input
    #[arg(conflicts_with_all = ["strategy", "games", "placer", "adjust", "until_precision"])]
    file: Option<PathBuf>,
    /// The reference strategy, with which each shot is compared. It may be any strategy but a bot
    #[arg(long, value_name = "STRATEGY", default_value = defaults::REFERENCE, value_parser = strategy_text())]
    #[arg(hide_possible_values = true)]
    against: String,
    /// How many of the worst mistakes to show
    #[arg(long, value_name = "N", default_value_t = defaults::REVIEW_WORST, allow_negative_numbers = true)]
    worst: usize,
    /// The standard error to aim for in the loss of a single shot. Doubling it cuts the time to a
    /// quarter
    #[arg(long, value_name = "SHOTS", default_value_t = defaults::STANDARD_ERROR)]
    #[arg(value_parser = parse_positive, allow_negative_numbers = true)]
    standard_error: f64,
    /// Save the losses as CSV. With "-", print the CSV in place of the summary
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    replace: OverwriteArg,
    #[command(flatten)]
    setup: SetupArgs,
    #[command(flatten)]
    played: PlayedArgs,
    #[command(flatten)]
    logged: LoggedArgs,
    #[command(flatten)]
    bots: BotArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Reviewing a strategy")]
struct PlayedArgs {
    /// The strategies to review, separated by commas. NAME=STRATEGY gives one a name of your own.
    /// May be repeated
    #[arg(long, value_name = "LIST", value_parser = strategy_text())]
    strategy: Vec<String>,
    /// How many games each strategy plays, such as 1000, 1e5 or 10k. With "all", it plays every
    /// layout once [default: 10000]
    #[arg(long, value_name = "N", value_parser = parse_how_many, allow_negative_numbers = true)]
    games: Option<HowMany>,
    #[command(flatten)]
    placer: PlacerArg,
    /// Remove most of the luck from the losses. They then need far fewer games for the same
    /// precision
    #[arg(long)]
    adjust: bool,
    /// Play until the 95% interval of the total loss is no wider than ± SHOTS. --games is then an
    /// upper limit
    #[arg(long, value_name = "SHOTS", value_parser = parse_positive, allow_negative_numbers = true)]
    until_precision: Option<f64>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Reviewing a file of games")]
struct LoggedArgs {
    /// Also save the loss of every shot as CSV
    #[arg(long, value_name = "FILE")]
    per_shot: Option<PathBuf>,
    /// How the opponent is expected to hide: uniform, sequential, edge, apart, people, or the path
    /// of a habit file [default: uniform]
    #[arg(long, value_name = "HABIT")]
    expect: Option<String>,
    /// Whether the letter in a cell's name, such as B7, gives its column or its row [default:
    /// columns]
    #[arg(long, value_name = "SIDE", value_parser = Listed::keywords(Letters::CHOICES))]
    letters: Option<Letters>,
    #[command(flatten)]
    columns: CellColumnArgs,
}

impl Args {
    fn run_of_strategies(&self, added: &[Strategy]) -> Result<Run> {
        let (played, logged) = (&self.played, &self.logged);
        if played.strategy.is_empty() {
            refuse!("give a --strategy to review, or a file of games");
        }
        if logged.per_shot.is_some() || logged.expect.is_some() || logged.letters.is_some() {
            refuse!("--per-shot, --expect and --letters need a file of games");
        }
        if logged.columns.options() != TableOptions::new() {
            refuse!("--column, --where, --ignore and --count-from need a file of games");
        }
        let mut run = self.setup.run()?.games(defaults::REVIEW_GAMES);
        run.placer = Placer::read(played.placer.text_for_whole(played.games)?, &run.rules)?;
        run.strategies = self.bots.strategies(&played.strategy, added)?;
        if played.adjust {
            run = run.adjust();
        }
        if let Some(shots) = played.until_precision {
            run = run.until_precision(shots).games(MAX_GAMES);
        }
        if let Some(games) = played.games.and_then(HowMany::number) {
            run = run.games(games);
        }
        Ok(run)
    }

    fn log(&self, path: &Path) -> Result<Log> {
        let letters = self.logged.letters.unwrap_or(Letters::Columns);
        let (rules, options) =
            (self.setup.rules.rules_lettered(letters)?, self.logged.columns.options());
        match letters {
            Letters::Columns => Log::load(path, &rules, &options),
            Letters::Rows => Log::load_with_rows_lettered(path, &rules, &options),
        }
    }

    /// The command that shows a strategy's mistake in its game.
    fn replay(&self, run: &Run, mistake: &Mistake) -> String {
        let name = mistake.game.player();
        let strategy = run.strategies.iter().find(|strategy| strategy.name() == name);
        let placer = if run.placer == Placer::All { "all" } else { &self.played.placer.text };
        let flags = [
            flag_if_given("strategy", strategy.map(Strategy::as_typed)),
            flag_if_given("game", Some(mistake.game.name())),
            flag_if_given("shot", Some(mistake.grade.first_shot)),
            self.setup.rules.flags(),
            flag_if_given("placer", Some(placer).filter(|&placer| placer != defaults::PLACER)),
            flag_if_given("seed", Some(run.seed).filter(|&seed| seed != DEFAULT_SEED)),
        ];
        format!("  {} replay{}\n", program(), flags.concat())
    }

    /// The command that shows the chances before a player's mistake.
    fn analyze(&self, Mistake { game, turn, .. }: &Mistake) -> String {
        let shots = game.before(*turn).iter().map(|(cell, answer)| format!("{cell} {answer}"));
        let shots = Some(joined(shots, ", ")).filter(|shots| !shots.is_empty());
        let mut flags = flag_if_given("shots", shots);
        // A saved game has its own rules, and they may be those of no preset.
        let usual = Rules::default().solo().values();
        for ((name, value), (_, usual)) in game.history().rules().solo().values().iter().zip(usual)
        {
            flags += &flag_if_given(name, Some(value).filter(|&value| *value != usual));
        }
        flags += &flag_if_given("expect", self.logged.expect.as_ref());
        format!("  {} analyze{flags}\n", program())
    }

    fn review(&self, reference: Strategy) -> Result<Review> {
        outputs::check_is_named("per-shot", &self.logged.per_shot)?;
        let shows_positions = self.setup.format.is_for_people() && !outputs::prints(&self.output);
        let worst = if shows_positions { self.worst } else { 0 };
        let mut review =
            Review::against(reference).standard_error(self.standard_error).worst(worst);
        review.files = self.replace.files(outputs::csv_file(&self.output));
        review.files.per_game = outputs::csv_file(&self.logged.per_shot).map(PathBuf::from);
        Ok(review)
    }

    fn print(&self, losses: &Losses, command: impl Fn(&Mistake) -> String) -> Result<()> {
        if outputs::prints(&self.output) {
            terminal::print(&losses.to_table().render(Format::Csv))?;
        } else {
            self.setup.format.print(losses.render(command), &losses.to_table())?;
        }
        losses.notes().iter().for_each(|line| notes::warn(&with_flags(line)));
        if !losses.is_finished() {
            note(
                "Interrupted. The review covers only the games that were finished, and nothing was saved.",
            );
            return Ok(());
        }
        [&self.output, &self.logged.per_shot]
            .into_iter()
            .filter_map(outputs::file)
            .for_each(notes::saved);
        Ok(())
    }
}

pub(super) fn execute(args: Args, added: &[Strategy]) -> Result<()> {
    let reference = args.bots.strategy(&args.against, added)?;
    let review = args.review(reference.clone())?;
    let Some(path) = &args.file else {
        let meter = Meter::new("games");
        let run = args.run_of_strategies(added)?.control(meter.control());
        let losses = review.strategies(&run)?;
        meter.finish();
        notes::misfits(&[&run.strategies[..], &[reference]].concat(), [&run.rules]);
        return args.print(&losses, |mistake| args.replay(&run, mistake));
    };
    let (log, meter) = (args.log(path)?, Meter::new("turns"));
    let placer = expected(args.logged.expect.as_deref().unwrap_or(defaults::PLACER))?;
    let run = args.setup.run()?.placer(placer).control(meter.control());
    let losses = review.log(&log, &run)?;
    meter.finish();
    notes::misfits(&[reference], [log.rules()]);
    args.print(&losses, |mistake| args.analyze(mistake))
}
