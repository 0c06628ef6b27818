//! `bot check` and `bot serve`: both sides of the protocol.

use super::args::SeedArg;
use super::rules::RuleArgs;
use super::strategies::{BotArgs, EachArgs};
use super::values::{parse_count, strategy_text};
use super::{notes, terminal};
use crate::base::error::{Error, Result, refuse};
use crate::base::text::{counted, printable, quoted};
use crate::bots::program::BotOptions;
use crate::bots::strategy_text::{command_of, split_name};
use crate::bots::words;
use crate::runner::run::Run;
use crate::strategies::strategy::Strategy;
use std::io;
use std::path::Path;

const EXAMPLES: &str = "Examples:
  battlesim bot check \"python3 bot.py\"
  battlesim bot check ./my-bot --rules russian --games 1000
  battlesim bot check --each \"python3 {}\" class/*.py
  battlesim bot serve density";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[command(subcommand)]
    task: BotCommand,
}

#[derive(clap::Subcommand)]
enum BotCommand {
    /// Play some games with a bot, and explain its first fault. It can check many bots at once
    Check(CheckArgs),
    /// Run a strategy as a bot, which plays over standard input and output
    Serve(ServeArgs),
}

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
struct CheckArgs {
    /// The command that starts the bot. To check many bots, give each as bot:COMMAND, or use --each
    #[arg(required = true)]
    command: Vec<String>,
    #[command(flatten)]
    each: EachArgs,
    /// How many games each bot plays. The default almost always finds a fault that occurs in one
    /// game of ten
    #[arg(long, value_name = "N", default_value = "100", value_parser = parse_count)]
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

/// The command, if `text` is `bot:COMMAND` or `NAME=bot:COMMAND`.
fn marked_command(text: &str) -> Option<&str> {
    command_of(split_name(text).map_or(text, |(_, rest)| rest)).filter(|rest| !rest.is_empty())
}

impl CheckArgs {
    /// Whether the arguments are a bot each, and not the words of one command.
    fn has_many(&self) -> bool {
        let is_whole = |text: &str| {
            marked_command(text).is_some() || text.contains(' ') && !Path::new(text).exists()
        };
        self.each.template.is_some() || self.command.len() > 1 && is_whole(&self.command[0])
    }

    fn bots(&self) -> Result<Vec<Strategy>> {
        if self.each.template.is_some() {
            return self.bots.with_files(&self.each, &self.command, &[]);
        }
        let bot = |text: &String| match marked_command(text) {
            Some(_) => self.bots.strategy(text, &[]),
            None => Strategy::bot(text, self.bots.options()),
        };
        self.command.iter().map(bot).collect()
    }

    /// Whether the words of one command look like what a shell makes of `class/*.py`.
    fn has_only_files_of_one_kind(&self) -> bool {
        let paths = Vec::from_iter(self.command.iter().map(Path::new));
        let is_alike = |path: &&Path| path.is_file() && path.extension() == paths[0].extension();
        paths.len() > 1 && paths.iter().all(is_alike)
    }
}

fn check(args: CheckArgs) -> Result<()> {
    let run = Run::new(args.rules.rules()?).games(args.games).seed(args.seed.resolve());
    let (run, mut options) = (run.control(terminal::control()), args.bots.options());
    if args.has_many() {
        return check_many(&run, &args.bots()?, options);
    }
    if args.has_only_files_of_one_kind() {
        notes::warn(
            "this checks one bot, with the other files as its arguments; to check each file, add --each {}",
        );
    }
    let command = match &args.command[..] {
        [whole] => whole.clone(),
        several => words::join(several),
    };
    options.show_stderr = Some(notes::bot_stderr);
    let command = marked_command(&command).unwrap_or(&command);
    terminal::print(&run.check_bot(command, options)?.to_string())
}

/// A bot that fails does not keep the others from being checked.
fn check_many(run: &Run, bots: &[Strategy], options: BotOptions) -> Result<()> {
    if let Some(other) = bots.iter().find(|bot| !bot.is_bot()) {
        refuse!("{} is neither a file nor bot:COMMAND", quoted(other.name()));
    }
    let mut failed = Vec::new();
    for bot in bots {
        let name = printable(bot.name());
        let verdict = match run.check_bot(bot.command().expect("it is a bot"), options) {
            Ok(check) => check.to_string(),
            Err(error @ (Error::Strategy(_) | Error::Input(_))) => {
                failed.push(name.clone());
                format!("FAILED: {error}")
            }
            Err(error) => return Err(error),
        };
        terminal::print(&format!("{name}: {}\n", verdict.trim_end().replace('\n', "\n    ")))?;
    }
    if failed.is_empty() {
        return Ok(());
    }
    let all = counted(bots.len(), "bot");
    Err(Error::Strategy(format!("{} of {all} failed: {}", failed.len(), failed.join(", "))))
}
