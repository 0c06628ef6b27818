//! `bot check` and `bot serve`: both sides of the protocol.

use super::args::SeedArg;
use super::rules::RuleArgs;
use super::strategies::BotArgs;
use super::values::{parse_count, strategy_text};
use super::{notes, terminal};
use crate::base::error::Result;
use crate::bots::words;
use crate::runner::run::Run;
use crate::strategies::strategy::Strategy;
use std::io;

const EXAMPLES: &str = "Examples:
  battlesim bot check \"python3 bot.py\"
  battlesim bot check ./my-bot --rules russian --games 100
  battlesim bot serve density";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[command(subcommand)]
    task: BotCommand,
}

#[derive(clap::Subcommand)]
enum BotCommand {
    /// Play a few games with a bot, show its standard error, and explain its first fault
    Check(CheckArgs),
    /// Play a strategy as a bot, on standard input and output
    Serve(ServeArgs),
}

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
struct CheckArgs {
    /// The command that starts the bot
    #[arg(required = true)]
    command: Vec<String>,
    /// How many games
    #[arg(long, value_name = "N", default_value = "10", value_parser = parse_count)]
    #[arg(allow_negative_numbers = true)]
    games: u64,
    #[command(flatten)]
    seed: SeedArg,
    #[command(flatten)]
    bots: BotArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
struct ServeArgs {
    /// The strategy that plays
    #[arg(value_parser = strategy_text())]
    strategy: String,
    #[command(flatten)]
    bots: BotArgs,
}

pub(super) fn execute(args: Args, added: &[Strategy]) -> Result<()> {
    match args.task {
        BotCommand::Check(args) => check(args),
        BotCommand::Serve(args) => {
            args.bots.strategy(&args.strategy, added)?.serve(io::stdin().lock(), terminal::Stdout)
        }
    }
}

fn check(args: CheckArgs) -> Result<()> {
    let command = match &args.command[..] {
        [whole] => whole.clone(),
        several => words::join(several),
    };
    let mut options = args.bots.options();
    options.show_stderr = Some(notes::bot_stderr);
    let run = Run::new(args.rules.rules()?).games(args.games).seed(args.seed.resolve());
    let command = command.strip_prefix("bot:").unwrap_or(&command);
    terminal::print(&run.control(terminal::control()).check_bot(command, options)?.to_string())
}
