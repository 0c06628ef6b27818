//! The command line: arguments, progress and printing. Each command is one call of the library.

mod args;
mod bot;
mod columns;
mod compare;
mod duel;
mod exact;
mod example;
mod habits;
mod help;
mod hide;
mod lists;
mod merge;
mod notes;
mod outputs;
mod place;
mod play;
pub(crate) mod plot_script;
mod position;
mod progress;
mod replay;
mod report;
mod review;
mod rules;
mod run;
pub(crate) mod serve;
mod solve;
mod strategies;
mod sweep;
mod terminal;
mod train;
mod tune;
mod values;
mod wording;

use crate::base::error::Result;
use crate::strategies::strategy::Strategy;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

/// Plays reproducible games of Battleship, and measures which strategy is better and by how much.
#[derive(Parser)]
#[command(name = "battlesim", version, args_conflicts_with_subcommands = true)]
#[command(after_help = run::EXAMPLES, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    task: Option<Commands>,
    #[command(flatten)]
    run: run::Args,
}

#[derive(Subcommand)]
enum Commands {
    /// Play solo games, and give each strategy's mean score (the default)
    ///
    /// In a solo game, one strategy fires at one layout until every ship has sunk. Its score is the
    /// number of shots, so lower is better. Every strategy meets the same layouts.
    Run(run::Args),
    /// Repeat a run under several rules, placers or parameters
    ///
    /// Each --vary lists the values of one thing. The sweep plays every combination of them.
    #[command(after_help = sweep::EXAMPLES)]
    Sweep(sweep::Args),
    /// Compare the strategies in saved results, pair by pair
    ///
    /// For each pair, it gives the difference in mean score, with a 95% interval and a p-value. It
    /// also reads scores that other programs wrote.
    Compare(compare::Args),
    /// Make an HTML report, with tables and figures, from saved results
    Report(report::Args),
    /// Show one solo game, shot by shot
    ///
    /// To see a game of an earlier run, give the same rules, placer and seed as that run had.
    Replay(replay::Args),
    /// Show where a strategy, or a player in recorded games, loses shots
    ///
    /// Give either --strategy or a file of games. Each shot is compared with the choice of a
    /// reference strategy. Its loss is the number of shots that it is expected to add to the game.
    Review(review::Args),
    /// Show or save layouts, which are ways to place the whole fleet
    ///
    /// These are the layouts that a run with the same seed and placer plays. If you give a position
    /// (a file, --shots or --clue), they are layouts that agree with it.
    Place(place::Args),
    /// Join the parts of a run that was split with --shard
    Merge(merge::Args),
    /// Count the legal layouts exactly
    ///
    /// If you give a position (a file, --shots or --clue), only the layouts that agree with it are
    /// counted.
    Count(exact::CountArgs),
    /// Show the chance that each cell holds a ship
    ///
    /// Give the position with a file, --shots or --clue. Without one, the chances are those before
    /// the first shot.
    Analyze(exact::AnalyzeArgs),
    /// Find the best possible play on a small board, or late in a game
    ///
    /// By default, the best play is the one with the lowest mean score. Where there are too many
    /// layouts to solve, --bounds gives a range for that mean.
    Solve(solve::Args),
    /// Search for the best values of a strategy's parameters
    ///
    /// It ends by printing the --strategy flag that plays with those values.
    Tune(tune::Args),
    /// Search for the layouts that cost a strategy the most shots
    Hide(hide::Args),
    /// Learn how somebody hides their ships, from their past layouts
    ///
    /// The result is a habit, which gives each layout a chance. A placer can hide by it, and a
    /// strategy can expect it.
    Learn(habits::LearnArgs),
    /// Find the safest way to hide against an opponent who knows your habit
    ///
    /// It also gives the value of the game, which is the mean score when both sides play their
    /// best. Both are exact on a very small board, and are estimates on any other.
    Equilibrium(habits::EquilibriumArgs),
    /// Train the strategy lookahead for your own rules
    ///
    /// It saves a file of weights, which you then play with --strategy lookahead:weights=FILE.
    Train(train::Args),
    /// Play two strategies against each other, and count their wins
    ///
    /// Each side hides a fleet and fires at the other's. They take turns to move first.
    Duel(duel::DuelArgs),
    /// Play a duel between every pair of strategies, and rate them
    Tournament(duel::TournamentArgs),
    /// Check a bot of your own, or run a strategy as a bot
    ///
    /// A bot is a program, in any language, that plays over standard input and output. `battlesim
    /// example bot.py` prints one to start from.
    Bot(bot::Args),
    /// Play against a strategy, or against a friend at the same keyboard
    Play(play::PlayArgs),
    /// Start a game over the network, and wait for a friend to join it
    Host(play::HostArgs),
    /// Join a game that a friend started with `battlesim host`
    Join(play::JoinArgs),
    /// Serve the browser page, so that friends can play from two browsers
    Serve(serve::Args),
    /// List the built-in strategies and their parameters
    #[command(after_help = "Examples:\n  battlesim strategies --format json")]
    Strategies(args::FormatArg),
    /// List the presets, which are named sets of rules
    #[command(after_help = "Examples:\n  battlesim presets --format markdown")]
    Presets(args::FormatArg),
    /// Print an example bot, or a script for figures or clusters
    Example(example::Args),
    /// Print a script that lets your shell complete commands and flags
    #[command(after_help = "Examples:\n  source <(battlesim completions bash)")]
    Completions {
        /// The shell to write it for
        shell: clap_complete::Shell,
    },
}

impl Commands {
    fn execute(self, added: &[Strategy]) -> Result<()> {
        match self {
            Commands::Run(args) => run::execute(args, added),
            Commands::Sweep(args) => sweep::execute(args, added),
            Commands::Example(args) => example::execute(args),
            Commands::Compare(args) => compare::execute(args),
            Commands::Report(args) => report::execute(args),
            Commands::Replay(args) => replay::execute(args, added),
            Commands::Review(args) => review::execute(args, added),
            Commands::Place(args) => place::execute(args),
            Commands::Count(args) => exact::count(args),
            Commands::Analyze(args) => exact::analyze(args, added),
            Commands::Solve(args) => solve::execute(args),
            Commands::Tune(args) => tune::execute(args, added),
            Commands::Train(args) => train::execute(args),
            Commands::Hide(args) => hide::execute(args, added),
            Commands::Learn(args) => habits::learn(args),
            Commands::Equilibrium(args) => habits::equilibrium(args),
            Commands::Merge(args) => merge::execute(args),
            Commands::Play(args) => play::play(args, added),
            Commands::Host(args) => play::host(args),
            Commands::Join(args) => play::join(args),
            Commands::Serve(args) => serve::execute(args),
            Commands::Duel(args) => duel::duel(args, added),
            Commands::Tournament(args) => duel::tournament(args, added),
            Commands::Bot(args) => bot::execute(args, added),
            Commands::Strategies(arg) => lists::strategies(arg, added),
            Commands::Presets(arg) => lists::presets(arg),
            Commands::Completions { shell } => {
                let mut script = Vec::new();
                let program = wording::program();
                clap_complete::generate(shell, &mut Cli::command(), program, &mut script);
                terminal::print(&String::from_utf8_lossy(&script))
            }
        }
    }
}

/// The whole `battlesim` command, with strategies of your own beside the built-in ones.
///
/// ```no_run
/// use battlesim::{Command, Strategy};
///
/// fn main() -> std::process::ExitCode {
///     let mine = Strategy::deterministic("mine", |view| view.candidates().first().unwrap());
///     Command::new().strategy(mine).main()
/// }
/// ```
///
/// That program takes `duel mine density`, `replay --strategy mine --game 7` and `bot serve mine`.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Command {
    added: Vec<Strategy>,
}

impl Command {
    /// The command with only the built-in strategies.
    pub fn new() -> Command {
        Command::default()
    }

    /// Adds a strategy, which the command line can then name.
    pub fn strategy(mut self, strategy: Strategy) -> Command {
        self.added.push(strategy);
        self
    }

    /// Does what the process's arguments say.
    pub fn main(&self) -> ExitCode {
        self.run(std::env::args_os()).into()
    }

    /// Does what `args` say, the first of which is the program, and gives the exit status. It takes
    /// over the standard streams and Ctrl-C for the rest of the process.
    pub fn run(&self, args: impl IntoIterator<Item = impl Into<OsString>>) -> u8 {
        let args: Vec<OsString> = args.into_iter().map(Into::into).collect();
        let program = args.first().and_then(|path| Path::new(path).file_stem());
        if let Some(name) = program.filter(|_| !self.added.is_empty()) {
            wording::set_program(name.to_string_lossy().into());
        }
        wording::set_arguments(
            args.iter().skip(1).map(|word| word.to_string_lossy().into()).collect(),
        );
        let matches = help::with_groups(Cli::command()).try_get_matches_from(args);
        let cli = match matches.and_then(|matches| Cli::from_arg_matches(&matches)) {
            Ok(cli) => cli,
            Err(help_or_error) => {
                let _ = help_or_error.print();
                return help_or_error.exit_code() as u8;
            }
        };
        let task = cli.task.unwrap_or(Commands::Run(cli.run));
        exit_status(strategies::check_added(&self.added).and_then(|()| task.execute(&self.added)))
    }
}

/// Tells of any error.
fn exit_status(ending: Result<()>) -> u8 {
    if terminal::pipe_closed() {
        return 0;
    }
    if let Err(error) = &ending {
        terminal::note(&format!("error: {}", wording::with_flags(&error.message())));
    }
    match ending {
        _ if terminal::interrupted() => 130,
        Ok(()) => 0,
        Err(error) if error.is_bad_input() => 2,
        Err(_) => 1,
    }
}
