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

/// Plays seeded Battleship games, and says which strategy is better, by how much, and how surely.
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
    /// Play solo games and sum up each strategy (the default)
    Run(run::Args),
    /// Do a run for every combination of some settings
    #[command(after_help = sweep::EXAMPLES)]
    Sweep(sweep::Args),
    /// Compare the strategies of saved results, pair by pair
    Compare(compare::Args),
    /// Make one page of HTML, with tables and figures, from saved results
    Report(report::Args),
    /// Show one solo game, shot by shot
    Replay(replay::Args),
    /// Say where a strategy, or the players of a log, lose shots
    Review(review::Args),
    /// Show or save the layouts of games 1 to N
    Place(place::Args),
    /// Join the shards of a run
    Merge(merge::Args),
    /// Count the layouts exactly
    Count(exact::CountArgs),
    /// Show each cell's chance of holding a ship, after some shots
    Analyze(exact::AnalyzeArgs),
    /// Find the best play on a small board or from a position, or bound it on any board
    Solve(solve::Args),
    /// Fit a strategy's parameters to some rules
    Tune(tune::Args),
    /// Search for the layouts that cost a strategy the most
    Hide(hide::Args),
    /// Fit a habit of hiding to layouts, or to counts by cell
    Learn(habits::LearnArgs),
    /// Find the hider's best habit, and the value of the game
    Equilibrium(habits::EquilibriumArgs),
    /// Teach lookahead some rules
    Train(train::Args),
    /// Play two strategies against each other
    Duel(duel::DuelArgs),
    /// Play every pair of some strategies, and rate them
    Tournament(duel::TournamentArgs),
    /// Test a bot, which is a strategy in any language, or be one
    Bot(bot::Args),
    /// Play against a strategy, or against a friend at the same keyboard
    Play(play::PlayArgs),
    /// Wait for a friend to join a game over the network
    Host(play::HostArgs),
    /// Join a friend's game
    Join(play::JoinArgs),
    /// Serve the page, so that friends can play from two browsers
    Serve(serve::Args),
    /// List the built-in strategies
    #[command(after_help = "Examples:\n  battlesim strategies --format json")]
    Strategies(args::FormatArg),
    /// List the named rule sets
    #[command(after_help = "Examples:\n  battlesim presets --format markdown")]
    Presets(args::FormatArg),
    /// Print an example bot, or a script for figures or clusters
    Example(example::Args),
    /// Print a completion script for a shell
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
