//! The command line: arguments, progress and printing. It is no part of the library's interface.

mod args;
mod bot;
mod columns;
mod compare;
mod duel;
mod exact;
mod hide;
mod lists;
mod merge;
mod notes;
mod place;
mod play;
mod progress;
mod replay;
mod run;
mod terminal;
mod train;
mod tune;

use crate::base::error::Result;
use clap::{CommandFactory, Parser, Subcommand};
use std::process::ExitCode;

/// Plays seeded Battleship games, and says which strategy is better, by how much, and how surely.
#[derive(Parser)]
#[command(name = "battlesim", version, args_conflicts_with_subcommands = true)]
#[command(after_help = run::EXAMPLES, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    run: run::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Play solo games and sum up each strategy (the default)
    Run(run::Args),
    /// Compare the strategies of saved results, pair by pair
    Compare(compare::Args),
    /// Show one solo game, shot by shot
    Replay(replay::Args),
    /// Show or save the layouts of games 1 to N
    Place(place::Args),
    /// Join the shards of a run
    Merge(merge::Args),
    /// Count the layouts exactly
    Count(exact::CountArgs),
    /// Show each cell's chance of holding a ship, after some shots
    Analyze(exact::AnalyzeArgs),
    /// Find the least possible mean on a small board
    Solve(exact::SolveArgs),
    /// Fit a strategy's parameters to some rules
    Tune(tune::Args),
    /// Search for the layouts that cost a strategy the most
    Hide(hide::Args),
    /// Learn the weights of lookahead
    #[command(hide = true)]
    Train(train::Args),
    /// Play two strategies against each other
    Duel(duel::DuelArgs),
    /// Play every pair of some strategies, and rate them
    Tournament(duel::TournamentArgs),
    /// Test a bot, which is a strategy in any language
    Bot(bot::Args),
    /// Play against a strategy, or against a friend at the same keyboard
    Play(play::PlayArgs),
    /// Wait for a friend to join a game over the network
    Host(play::HostArgs),
    /// Join a friend's game
    Join(play::JoinArgs),
    /// List the built-in strategies
    #[command(after_help = "Examples:\n  battlesim strategies --format json")]
    Strategies(args::FormatArg),
    /// List the named rule sets
    #[command(after_help = "Examples:\n  battlesim presets --format markdown")]
    Presets(args::FormatArg),
    /// Print a completion script for a shell
    #[command(after_help = "Examples:\n  source <(battlesim completions bash)")]
    Completions {
        /// The shell to write it for
        shell: clap_complete::Shell,
    },
}

impl Command {
    fn execute(self) -> Result<()> {
        match self {
            Command::Run(args) => run::execute(args),
            Command::Compare(args) => compare::execute(args),
            Command::Replay(args) => replay::execute(args),
            Command::Place(args) => place::execute(args),
            Command::Count(args) => exact::count(args),
            Command::Analyze(args) => exact::analyze(args),
            Command::Solve(args) => exact::solve(args),
            Command::Tune(args) => tune::execute(args),
            Command::Train(args) => train::execute(args),
            Command::Hide(args) => hide::execute(args),
            Command::Merge(args) => merge::execute(args),
            Command::Play(args) => play::play(args),
            Command::Host(args) => play::host(args),
            Command::Join(args) => play::join(args),
            Command::Duel(args) => duel::duel(args),
            Command::Tournament(args) => duel::tournament(args),
            Command::Bot(args) => bot::execute(args),
            Command::Strategies(arg) => terminal::print(&lists::strategies(arg.format)),
            Command::Presets(arg) => terminal::print(&lists::presets().render(arg.format)),
            Command::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "battlesim", &mut script);
                terminal::print(&String::from_utf8_lossy(&script))
            }
        }
    }
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    let cli = Cli::parse();
    let ending = cli.command.unwrap_or(Command::Run(cli.run)).execute();
    ExitCode::from(match ending {
        _ if terminal::pipe_closed() => 0,
        Ok(()) if terminal::interrupted() => 130,
        Ok(()) => 0,
        Err(error) => {
            terminal::note(&format!("error: {error}"));
            match error {
                _ if terminal::interrupted() => 130,
                _ if error.is_bad_input() => 2,
                _ => 1,
            }
        }
    })
}
