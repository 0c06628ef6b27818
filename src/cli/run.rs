//! `run`: solo games.

use super::args::{GapArgs, PlacerArg, SaveArgs, SetupArgs, WithinArg};
use super::progress::Meter;
use super::report::Claimed;
use super::strategies::BotArgs;
use super::terminal::{self, note};
use super::values::{HowMany, parse_how_many, parse_positive, strategy_text};
use super::wording::flag_if_given;
use super::{notes, outputs, wording};
use crate::base::error::{Result, refuse};
use crate::base::game_numbers::MAX_GAMES;
use crate::base::rng::DEFAULT_SEED;
use crate::base::text::{counted, grouped};
use crate::experiments::defaults;
use crate::layouts::Placer;
use crate::rules::Rules;
use crate::runner::results::Results;
use crate::runner::results::setup::Shard;
use crate::runner::results::summary::Summary;
use crate::runner::run::Run;
use crate::strategies::strategy::Strategy;
use std::path::PathBuf;

pub(super) const EXAMPLES: &str = "Examples:
  battlesim --games 1000000 --strategy hunt
  battlesim --rules compact --strategy parity,density --output results.csv
  battlesim --board 12 --fleet 6,4,4,2 --touch none --format csv
  battlesim --strategy parity,density --until-decided
  battlesim --strategy tuned,lookahead --adjust --until-precision 0.02
  battlesim --strategy hunt,density --baseline hunt --format latex --report report.html
  battlesim --games 1e10 --shard 3/100 --output part3.csv --resume";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// How many games each strategy plays, such as 1000000, 1e6 or 1M. With "all", it plays every
    /// layout once [default: 100000]
    #[arg(long, value_name = "N", value_parser = parse_how_many, allow_negative_numbers = true)]
    games: Option<HowMany>,
    /// The strategies to play, separated by commas. NAME=STRATEGY gives one a name of your own. May
    /// be repeated [default: random,hunt,parity,density]
    #[arg(long, value_name = "LIST", value_parser = strategy_text())]
    strategy: Vec<String>,
    #[command(flatten)]
    pub placer: PlacerArg,
    /// Also give adjusted means, from which most of the luck is removed. They need far fewer games
    /// for the same precision
    #[arg(long)]
    adjust: bool,
    /// Play until the 95% interval of every mean is no wider than ± SHOTS. --games is then an upper
    /// limit
    #[arg(long, value_name = "SHOTS", value_parser = parse_positive, allow_negative_numbers = true)]
    until_precision: Option<f64>,
    /// Play until the ranking is known, with at most a 5% chance of error. --games is then an upper
    /// limit
    #[arg(long)]
    until_decided: bool,
    /// With --until-decided, treat a difference smaller than this as a tie
    #[arg(long, value_name = "SHOTS", default_value_t = defaults::MARGIN, requires = "until_decided")]
    #[arg(value_parser = parse_positive, allow_negative_numbers = true)]
    margin: f64,
    #[command(flatten)]
    pub save: SaveArgs,
    /// Also save the score of every game as CSV
    #[arg(long, value_name = "FILE")]
    per_game: Option<PathBuf>,
    /// Split the games into N shards, and play only shard I. `battlesim merge` joins the shards
    #[arg(long, value_name = "I/N", conflicts_with_all = ["until_precision", "until_decided"])]
    shard: Option<Shard>,
    #[command(flatten)]
    pub within: WithinArg,
    #[command(flatten)]
    pub gaps: GapArgs,
    #[command(flatten)]
    pub setup: SetupArgs,
    #[command(flatten)]
    bots: BotArgs,
}

impl Args {
    pub fn placer_text(&self) -> Result<&str> {
        self.placer.text_for_whole(self.games)
    }

    /// A run on uniform layouts, of the `default` strategies unless others are given.
    pub fn run(&self, rules: Rules, default: &[String], added: &[Strategy]) -> Result<Run> {
        if self.shard.is_some() {
            self.setup.seed.check_is_given("shard")?;
        }
        if self.save.resume {
            self.setup.seed.check_is_given("resume")?;
        }
        let mut run = Run::new(rules).threads(self.setup.threads.count());
        let lists = if self.strategy.is_empty() { default } else { &self.strategy };
        for strategy in self.bots.strategies(lists, added)? {
            run = run.strategy(strategy);
        }
        if self.adjust {
            run = run.adjust();
        }
        if let Some(shots) = self.until_precision {
            run = run.until_precision(shots).games(MAX_GAMES);
        }
        if self.until_decided {
            run = run.until_decided(self.margin).games(MAX_GAMES);
        }
        if let Some(games) = self.games.and_then(HowMany::number) {
            run = run.games(games);
        }
        run.baseline.clone_from(&self.gaps.baseline);
        run.files = self.save.files();
        outputs::check_is_named("per-game", &self.per_game)?;
        run.files.per_game = outputs::csv_file(&self.per_game).map(PathBuf::from);
        Ok(run.shard(self.shard.unwrap_or(Shard::WHOLE)).seed(self.setup.seed.resolve()))
    }

    /// The command that replays each strategy's worst game.
    fn replays(&self, results: &Results, strategies: &[Strategy]) -> String {
        let placer = if results.placer() == "all" { "all" } else { &self.placer.text };
        let placer =
            flag_if_given("placer", Some(placer).filter(|&placer| placer != defaults::PLACER));
        let seed = flag_if_given("seed", Some(results.seed()).filter(|&seed| seed != DEFAULT_SEED));
        let (program, rules) = (wording::program(), self.setup.rules.flags());
        let mut commands = String::new();
        for (summary, strategy) in results.summaries().iter().zip(strategies) {
            let Some(game) = summary.worst_game() else { continue };
            let strategy = flag_if_given("strategy", Some(strategy.as_typed()));
            commands +=
                &format!("  {program} replay{strategy} --game {game}{rules}{placer}{seed}\n");
        }
        if commands.is_empty() {
            commands
        } else {
            format!("\nTo see the worst games:\n{commands}")
        }
    }

    fn print(&self, results: &Results, strategies: &[Strategy]) -> Result<()> {
        if self.save.prints() {
            terminal::print(&results.to_csv())?;
        } else if self.setup.format.is_for_people() {
            return terminal::print(&format!(
                "{results}{}{}",
                results.histograms(),
                self.replays(results, strategies)
            ));
        } else {
            self.setup.format.print_either(
                results,
                || results.to_table(),
                || results.paper_table(),
            )?;
        }
        // The table for people has it already, and so has the caption of one for a paper.
        if let Some(caveat) = results
            .caveat()
            .filter(|_| self.save.prints() || !self.setup.format.format.is_for_paper())
        {
            note(&caveat);
        }
        Ok(())
    }

    fn note_early_end(&self, results: &Results) {
        let has_goal = self.until_precision.is_some() || self.until_decided;
        if !results.is_finished() {
            let (done, due) = (grouped(results.games()), counted(results.games_due(), "game"));
            let hint = if has_goal { "" } else { self.save.resume_hint() };
            note(&format!("Interrupted after {done} of {due}.{hint}"));
        } else if results.missed_goal() && results.placer().starts_with("file:") {
            note("The run reached --games, or the end of its layouts, before it reached its goal.");
        } else if results.missed_goal() {
            note("The run reached --games before it reached its goal.");
        }
    }
}

/// Whether a run has taken so long, and so long for each shot, that `--adjust` would save time.
fn would_gain_by_adjusting(so_far: &Results, resumed: u64, seconds: f64, threads: usize) -> bool {
    const PATIENCE: f64 = 3.0;
    // Adjusting costs about twenty times this, and saves at least twenty times the games.
    const SECONDS_PER_SHOT: f64 = 5e-9;
    if seconds < PATIENCE {
        return false;
    }
    let shots_per_game: f64 = so_far.summaries().iter().filter_map(Summary::mean).sum();
    let shots = shots_per_game * (so_far.games() - resumed) as f64;
    seconds * threads as f64 > shots * SECONDS_PER_SHOT
}

pub(super) fn execute(args: Args, added: &[Strategy]) -> Result<()> {
    if args.gaps.change.is_some() {
        refuse!("--change is for a sweep; a run has only one setting, so nothing changes");
    }
    let rules = args.setup.rules.rules()?;
    let placer = Placer::read(args.placer_text()?, &rules)?;
    let run = args.run(rules, &[defaults::STRATEGIES.into()], added)?.placer(placer);
    let strategies = run.strategies.clone();
    let report = Claimed::new(&run.files)?;
    let meter = Meter::new("games");
    let mut resumed = None;
    let mut may_hint = !args.adjust && !args.until_decided && run.placer.can_adjust();
    let results = run.control(meter.control()).play_watched(|so_far| {
        if resumed.is_none() && so_far.games() > 0 {
            note(&format!("Resuming after {}.", counted(so_far.games(), "game")));
        }
        let resumed = *resumed.get_or_insert(so_far.games());
        let threads = args.setup.threads.count();
        if may_hint && would_gain_by_adjusting(so_far, resumed, meter.seconds(), threads) {
            meter.note("With --adjust, far fewer games would give the same precision.");
            may_hint = false;
        }
    })?;
    let seconds = meter.finish();
    let results = args.within.applied(results, Results::within);
    let reported = report.write(results.seed(), seconds, |page| page.run(&results));
    args.print(&results, &strategies)?;
    notes::misfits(&strategies, [results.rules()]);
    args.note_early_end(&results);
    let summaries = results.summaries();
    notes::forfeits(summaries.iter().map(Summary::forfeits).sum());
    let played = (results.games() - resumed.unwrap_or(0)) * summaries.len() as u64;
    notes::speed(played, seconds, args.setup.threads.count());
    args.save.tell(results.notes(), || results.to_csv());
    if args.save.output.is_none() {
        note("Add --output FILE to save the results as CSV.");
    }
    reported
}
