//! `bot check`: whether a program keeps to the protocol.

use super::args::{BotArgs, RuleArgs, SeedArg};
use super::{args, notes, terminal};
use crate::base::error::{Result, failure};
use crate::base::simd::Simd;
use crate::base::text::counted;
use crate::game::referee::Referee;
use crate::io::bot::{Bot, BotOptions, Program, words};
use crate::layouts::{Dealer, Placer};
use crate::strategies::shooter;
use crate::strategies::shooter::{Fault, Shooter};

const EXAMPLES: &str = "Examples:
  battlesim bot check \"python3 bot.py\"
  battlesim bot check ./my-bot --rules russian --games 100";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Play a few games with a bot, show its standard error, and explain its first fault
    Check(CheckArgs),
}

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
struct CheckArgs {
    /// The command that starts the bot
    #[arg(required = true)]
    command: Vec<String>,
    /// How many games
    #[arg(long, value_name = "N", default_value = "10", value_parser = args::parse_count)]
    #[arg(allow_negative_numbers = true)]
    games: u64,
    #[command(flatten)]
    seed: SeedArg,
    #[command(flatten)]
    bots: BotArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

pub(super) fn execute(Args { command: Command::Check(args) }: Args) -> Result<()> {
    let command = match &args.command[..] {
        [whole] => whole.clone(),
        several => words::join(several),
    };
    let options = BotOptions { show_stderr: Some(notes::bot_stderr), ..args.bots.options() };
    let program = Program::new(command.strip_prefix("bot:").unwrap_or(&command), options)?;
    let (rules, seed, stop) =
        (args.rules.rules()?, args.seed.resolve(), terminal::catch_interrupts());
    let dealer = Dealer::new(&rules, &Placer::Uniform, Simd::chosen()?)?;
    let (mut bot, mut shots, mut places) = (Bot::launch(&program, &rules, stop)?, 0, false);
    for game in 1..=args.games {
        let mut referee = Referee::new(&rules, &dealer.layout(seed, game));
        let mut play = || {
            let mut rng = shooter::start(&mut bot, seed, game)?;
            // A bot meets games with and without `place`.
            places |= game % 2 == 1 && bot.place()?.is_some();
            shooter::sink_fleet(&mut bot, &mut referee, &mut rng, stop)
        };
        match play() {
            Ok(()) => shots += referee.view().history().len(),
            Err(Fault::Forfeit(outcome, story)) => {
                return Err(failure!("the bot forfeited game {game} ({outcome}): {story}"));
            }
            Err(Fault::Fatal(error)) => return Err(error),
        }
    }
    let name = bot.name().to_owned();
    // Its last words come before the verdict.
    drop(bot);
    let (games, mean) = (counted(args.games, "game"), shots as f64 / args.games as f64);
    let placing =
        if places { "places its own fleet in duels" } else { "leaves placing to battlesim" };
    terminal::print(&format!(
        "OK: '{name}' played {games} without a fault, in {mean:.1} shots on average, and {placing}.\n"
    ))
}
