//! `replay`: one solo game.

use super::args::{BotArgs, DealArgs, FormatArg, RuleArgs};
use super::terminal::note;
use super::{args, terminal};

use crate::base::error::Result;
use crate::base::simd::Simd;
use crate::base::text::{counted, grouped, printable};
use crate::game::referee::Referee;
use crate::io::shots;
use crate::io::table::Format;
use crate::lab::report::replay;
use crate::layouts::Dealer;
use crate::strategies::shooter;
use crate::strategies::shooter::Fault;
use crate::strategies::strategy::Context;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  battlesim replay --strategy hunt --game 488
  battlesim replay --rules compact --game 7 --format csv > shots.csv")]
pub(super) struct Args {
    /// The number of the game, from 1
    #[arg(long, value_name = "K", value_parser = args::parse_count, allow_negative_numbers = true)]
    game: u64,
    /// The strategy that shoots
    #[arg(long, default_value = "density", value_parser = args::strategy_text())]
    strategy: String,
    #[command(flatten)]
    deal: DealArgs,
    #[command(flatten)]
    format: FormatArg,
    #[command(flatten)]
    bots: BotArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

pub(super) fn execute(args: Args) -> Result<()> {
    let (rules, simd, strategy) =
        (args.rules.rules()?, Simd::chosen()?, args.bots.strategy(&args.strategy)?);
    let (placer, seed) = (args.deal.placer(&rules)?, args.deal.seed.resolve());
    let dealer = Dealer::new(&rules, &placer, simd)?;
    dealer.check_game(args.game)?;
    let layout = dealer.layout(seed, args.game);
    let (mut referee, stop) = (Referee::new(&rules, &layout), terminal::catch_interrupts());
    let mut shooter = strategy.shooter(Context { rules: &rules, simd, stop })?;
    let ending = shooter::play(&mut *shooter, &mut referee, seed, args.game, stop);
    let (name, shots) =
        (printable(strategy.name()), counted(referee.view().history().len(), "shot"));
    let verdict = match &ending {
        Ok(()) => format!("{name} won in {shots}."),
        Err(Fault::Forfeit(outcome, cause)) => {
            format!("{name} forfeited ({outcome}) after {shots}: {cause}")
        }
        Err(Fault::Fatal(error)) => return Err(error.clone()),
    };
    if args.format.format != Format::Table {
        ending.is_err().then(|| note(&verdict));
        return terminal::print(&shots::table(&referee).render(args.format.format));
    }
    let (game, legend, pictures) = (grouped(args.game), replay::LEGEND, replay::render(&referee));
    terminal::print(&format!(
        "Rules: {rules}\nGame {game}, placer {placer}, seed {seed}\n{legend}\n\n{pictures}{verdict}\n"
    ))
}
