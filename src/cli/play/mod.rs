//! `play`, `host` and `join`: games with a person.
//!
//! `screen` runs the full-screen game, whose frames `draw` paints. `plain` plays in lines of text.

mod draw;
mod plain;
mod screen;

use super::rules::RuleArgs;
use super::strategies::BotArgs;
use super::values::{Listed, Seed, parse_seed};
use super::{terminal, wording};
use crate::base::error::{Result, failure};
use crate::base::simd::Simd;
use crate::game::settings::{Letters, Settings, name_or};
use crate::layouts::{Dealer, Placer};
use crate::play::network::lobby::{self, Lobby};
use crate::play::session::options::SessionOptions;
use crate::play::session::{POLL_INTERVAL, Session};
use crate::strategies::strategy::Strategy;
use crate::system::entropy::fresh_seed;
use crate::system::output::{Output, Replace};
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Duration;

const BENCHMARK_TIME: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
#[command(after_help = "Examples:
  battlesim play
  battlesim play --opponent lookahead --rules russian
  battlesim play --opponent human
  battlesim play --load battlesim-save.json")]
pub(super) struct PlayArgs {
    /// Who you play against: a strategy, bot:COMMAND, or "human" for two people at one keyboard
    #[arg(long, default_value = "density")]
    opponent: String,
    /// How the opponent hides its fleet: uniform, sequential, edge, apart, people, file:PATH or
    /// habit:PATH [default: uniform, but robust hides by its safest habit]
    #[arg(long)]
    placer: Option<String>,
    /// Continue a saved game. It keeps its own rules, names and opponent
    #[arg(long, value_name = "FILE")]
    load: Option<PathBuf>,
    /// The file that the game is saved in when you ask to save [default: the loaded file, or
    /// battlesim-save.json]
    #[arg(long, value_name = "FILE", conflicts_with = "load")]
    save: Option<PathBuf>,
    /// Let a save replace an existing file, whatever it holds
    #[arg(long)]
    overwrite: bool,
    #[command(flatten)]
    shared: SessionArgs,
    #[command(flatten)]
    bots: BotArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

#[derive(clap::Args)]
#[command(after_help = "Examples:
  battlesim host --name Ann
  battlesim host --bind 0.0.0.0:4000 --rules compact")]
pub(super) struct HostArgs {
    /// The address or host name to listen on. Use 0.0.0.0 to let other machines connect. A free
    /// port is chosen unless you add one, as in 0.0.0.0:4000
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    bind: String,
    #[command(flatten)]
    shared: SessionArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

#[derive(clap::Args)]
#[command(after_help = "Examples:
  battlesim join 127.0.0.1:4000 --code k7m2x9qa --name Bob")]
pub(super) struct JoinArgs {
    /// The address and port that the host printed
    address: String,
    /// The join code that the host printed
    #[arg(long)]
    code: String,
    #[command(flatten)]
    shared: SessionArgs,
}

#[derive(clap::Args)]
struct SessionArgs {
    /// Your name in the game
    #[arg(long)]
    name: Option<String>,
    /// Whether the letter in a cell's name, such as B7, gives its column or its row [default: as in
    /// the preset]
    #[arg(long, value_name = "SIDE", value_parser = Listed::keywords(Letters::CHOICES))]
    letters: Option<Letters>,
    /// Play in lines of text, and not on the full screen. This suits screen readers and scripts
    #[arg(long)]
    plain: bool,
    /// The number that fixes the random choices of the first game. It has up to 12 digits, and
    /// `play` shows it when the game ends
    #[arg(long, default_value = "random", value_parser = parse_seed, allow_negative_numbers = true)]
    seed: Seed,
}

impl SessionArgs {
    fn seed(&self) -> u64 {
        if let Seed::Given(seed) = self.seed { seed } else { fresh_seed() }
    }

    fn name(&self, default: &str) -> String {
        name_or(self.name.as_deref().unwrap_or_default(), default)
    }

    fn options(&self, Settings { rules, letters }: Settings, default_name: &str) -> SessionOptions {
        let settings = Settings { rules, letters: self.letters.unwrap_or(letters) };
        SessionOptions {
            settings,
            opponent: None,
            added_strategies: Vec::new(),
            placer: None,
            seen_fleets: Vec::new(),
            name: self.name(default_name),
            save_path: "battlesim-save.json".into(),
            overwrite: false,
            placer_file: None,
            // A person must not wait, and a script wants the same lines on every machine.
            benchmark_time: if io::stdin().is_terminal() { BENCHMARK_TIME } else { Duration::MAX },
        }
    }

    fn show(&self, mut session: Session) -> Result<()> {
        let stop = terminal::catch_interrupts();
        while !session.is_ready()? {
            stop.check()?;
            std::thread::sleep(POLL_INTERVAL);
        }
        session.poll();
        let has_screen = io::stdin().is_terminal() && terminal::obeys_escapes();
        if has_screen && !self.plain {
            screen::run(&mut session, stop)?;
        } else {
            plain::run(&mut session, stop)?;
        }
        session.breakdown().map_or(Ok(()), |cause| Err(failure!("{cause}")))
    }
}

pub(super) fn play(args: PlayArgs, added: &[Strategy]) -> Result<()> {
    let mut options = args.shared.options(args.rules.settings(args.shared.letters)?, "You");
    let is_human = args.opponent.trim().eq_ignore_ascii_case("human");
    if !is_human {
        options.opponent = Some(args.bots.strategy(&args.opponent, added)?);
    }
    options.added_strategies = added.to_vec();
    if let Some(text) = &args.placer {
        let placer = Placer::read(text, &options.settings.rules)?;
        options.placer = Some(if placer == Placer::All { Placer::Uniform } else { placer });
        options.placer_file = text.split_once(':').map(|(_, path)| path.into());
    }
    options.overwrite = args.overwrite;
    if let Some(path) = args.save {
        // A refusal must come before the game, and not when there is one to save.
        options.check_is_no_input(&path)?;
        Output::claim(&path, Replace::with(args.overwrite))?;
        options.save_path = path;
    }
    args.shared.show(match &args.load {
        Some(path) => Session::load(&options, path)?,
        None => Session::new(&options, args.shared.seed())?,
    })
}

pub(super) fn host(args: HostArgs) -> Result<()> {
    let options = args.shared.options(args.rules.settings(args.shared.letters)?, "Host");
    options.settings.rules.check_two_players()?;
    Dealer::new(&options.settings.rules, &Placer::Uniform, Simd::chosen()?)?;
    let lobby = Lobby::open(&args.bind)?;
    let (address, note) = if lobby.address.ip().is_unspecified() {
        (
            format!("ADDRESS:{}", lobby.address.port()),
            ", with this machine's name or address for ADDRESS",
        )
    } else if lobby.address.ip().is_loopback() {
        (lobby.address.to_string(), " on this machine (--bind 0.0.0.0 lets others in)")
    } else {
        (lobby.address.to_string(), "")
    };
    terminal::print(&format!(
        "Waiting for the other player to run this{note}:\n  {} join {address} --code {}\n",
        wording::program(),
        lobby.code
    ))?;
    let (link, guest) =
        lobby.wait(&options.name, &options.settings, terminal::catch_interrupts())?;
    args.shared.show(Session::remote(&options, args.shared.seed(), link, guest, 1)?)
}

pub(super) fn join(args: JoinArgs) -> Result<()> {
    let (link, host, settings) =
        lobby::join(&args.address, &args.code, &args.shared.name("Guest"))?;
    args.shared.show(Session::remote(
        &args.shared.options(settings, "Guest"),
        args.shared.seed(),
        link,
        host,
        0,
    )?)
}
