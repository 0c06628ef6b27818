//! One game from the names to the verdict, driven by commands. It never waits for anything.

pub(crate) mod command;
mod computer;
mod fleet_draft;
mod job;
mod rival;
pub(crate) mod sight;

use crate::base::error::{Result, refuse};
use crate::base::simd::Simd;
use crate::base::text::{excerpt, quoted};
use crate::exact::odds::Odds;
use crate::game::referee::check_shot;
use crate::game::settings::{Settings, name_or};
use crate::game::two_player::TwoPlayerGame;
use crate::io::entropy::fresh_seed;
use crate::io::network::remote::Remote;
use crate::io::network::wire::Link;
use crate::io::saved_game;
use crate::io::saved_game::Saved;
use crate::layouts::{Dealer, Placer};
use crate::rules::cell::Cell;
use crate::strategies::shooter::Fault;
use crate::strategies::strategy::Strategy;
use command::{Command, HELP};
use computer::Computer;
use fleet_draft::FleetDraft;
use job::Job;
use rival::Rival;
use std::path::{Path, PathBuf};
use std::time::Duration;

const HUMAN: &str = "human";

/// What outlasts a game.
#[derive(Clone)]
pub(crate) struct Sitting {
    pub settings: Settings,
    /// `None` for a second person.
    pub opponent: Option<Strategy>,
    /// For the computer's fleet.
    pub placer: Placer,
    pub name: String,
    pub save_path: PathBuf,
    /// How long the built-in strategies may take over the enemy's layout at the end.
    pub benchmark_time: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    Naming,
    /// Nothing may be shown until the next person is at the keyboard.
    HandOver,
    Placing,
    Aiming,
    Waiting,
    Over,
}

pub(crate) struct Session {
    game: TwoPlayerGame,
    /// Whose game is shown.
    seat: usize,
    draft: FleetDraft,
    /// Everything said so far.
    pub news: Vec<String>,
    sitting: Sitting,
    rival: Rival,
    seed: u64,
    simd: Simd,
    /// Each side's shots at the last save or load.
    saved_after: Option<[usize; 2]>,
    /// That a save would replace another game.
    was_warned: bool,
    is_named: bool,
    is_handing_over: bool,
    wants_hint: bool,
    hint: Option<Job<Odds>>,
    benchmark: Option<Job<String>>,
}

impl Session {
    fn with(sitting: &Sitting, game: TwoPlayerGame, rival: Rival, seed: u64) -> Result<Session> {
        let seat = if let Rival::Remote(remote, _) = &rival { 1 - remote.seat } else { 0 };
        Ok(Session {
            draft: FleetDraft::new(&game.settings, seed),
            game,
            seat,
            news: Vec::new(),
            sitting: sitting.clone(),
            is_named: !matches!(rival, Rival::Person),
            rival,
            seed,
            simd: Simd::chosen()?,

            saved_after: None,
            was_warned: false,
            is_handing_over: false,
            wants_hint: false,
            hint: None,
            benchmark: None,
        })
    }

    pub fn new(sitting: &Sitting, seed: u64) -> Result<Session> {
        let (rules, simd) = (&sitting.settings.rules, Simd::chosen()?);
        let layout = Dealer::new(rules, &sitting.placer, simd)?
            .layout(seed, sitting.placer.listed().map_or(1, |count| 1 + seed % count));
        let Some(strategy) = &sitting.opponent else {
            return Session::with(
                sitting,
                TwoPlayerGame::new(&sitting.settings, ["Player 1", "Player 2"].map(String::from)),
                Rival::Person,
                seed,
            );
        };
        let mut game = TwoPlayerGame::new(
            &sitting.settings,
            [sitting.name.clone(), name_or(strategy.name(), "")],
        );
        game.set_fleet(1, &layout);
        Session::with(
            sitting,
            game,
            Rival::Computer(Computer::new(strategy, rules, seed, simd)),
            seed,
        )
    }

    /// A game against `name`, who sits at `seat` on the other end of `link`.
    pub fn remote(
        sitting: &Sitting,
        seed: u64,
        link: Link,
        name: String,
        seat: usize,
    ) -> Result<Session> {
        let mut names = [sitting.name.clone(), sitting.name.clone()];
        names[seat] = if name == sitting.name { format!("{name} (other)") } else { name };
        Session::with(
            sitting,
            TwoPlayerGame::new(&sitting.settings, names),
            Rival::Remote(Remote::new(seat), link),
            seed,
        )
    }

    pub fn load(sitting: &Sitting, path: &Path) -> Result<Session> {
        let Saved { game, seed, opponent, plan } = saved_game::read(path)?;
        let same = sitting.opponent.clone().filter(|own| own.name() == opponent);
        let strategy = (opponent != HUMAN)
            .then(|| same.clone().map_or_else(|| opponent.parse(), Ok))
            .transpose()?;
        if same.is_none() && strategy.as_ref().is_some_and(Strategy::is_bot) {
            refuse!(
                "the game is against {}, and a file may not start a program; name it with `opponent`",
                quoted(&opponent)
            );
        }
        let placer = if game.settings.rules == sitting.settings.rules {
            sitting.placer.clone()
        } else {
            Placer::Uniform
        };
        let sitting = Sitting {
            settings: game.settings.clone(),
            opponent: strategy,
            placer,
            save_path: path.into(),
            ..sitting.clone()
        };
        let mut rival = Rival::Person;
        if let Some((strategy, fleet)) = sitting.opponent.as_ref().zip(game.sides[0].fleet.as_ref())
        {
            let mut computer =
                Computer::new(strategy, &sitting.settings.rules, seed, Simd::chosen()?);
            computer.attack(fleet.layout(), plan);
            rival = Rival::Computer(computer);
        }
        let mut session = Session::with(&sitting, game, rival, seed)?;
        session.news.push(format!("Loaded {}.", excerpt(&path.to_string_lossy(), 60)));
        session.is_named = true;
        session.mark_saved();
        if let Some(shooter) = session.game.shooter().filter(|_| sitting.opponent.is_none()) {
            (session.seat, session.is_handing_over) = (shooter, true);
        }
        Ok(session)
    }

    /// Whether the opponent has started, or why it cannot.
    pub fn is_ready(&mut self) -> Result<bool> {
        let Rival::Computer(computer) = &mut self.rival else { return Ok(true) };
        computer.poll();
        match &computer.fault {
            Some(Fault::Fatal(error)) if !computer.is_ready => Err(error.clone()),
            _ => Ok(computer.is_ready),
        }
    }

    /// Whether nothing has happened since a save or a load.
    pub fn is_saved(&self) -> bool {
        self.saved_after == Some(self.game.sides.each_ref().map(|side| side.told.len()))
    }

    fn mark_saved(&mut self) {
        self.saved_after = Some(self.game.sides.each_ref().map(|side| side.told.len()));
    }

    pub fn is_remote(&self) -> bool {
        matches!(self.rival, Rival::Remote(..))
    }

    pub fn phase(&self) -> Phase {
        let [own, other] =
            [self.seat, 1 - self.seat].map(|seat| self.game.sides[seat].fleet.is_some());
        match (self.game.shooter(), &self.rival) {
            _ if self.game.upset.is_some() => Phase::Over,
            (None, _) => {
                if other {
                    Phase::Over
                } else {
                    Phase::Waiting
                }
            }
            _ if self.is_handing_over => Phase::HandOver,
            _ if !self.is_named => Phase::Naming,
            _ if !own => Phase::Placing,
            (_, Rival::Remote(remote, _)) if !remote.is_ready() => Phase::Waiting,
            (shooter, _) => {
                if shooter == Some(self.seat) {
                    Phase::Aiming
                } else {
                    Phase::Waiting
                }
            }
        }
    }

    /// The command that a typed line stands for just now.
    pub fn understand(&self, line: &str) -> Result<Command, String> {
        match Command::parse(line, self.game.settings.letters) {
            Ok(Command::Quit) if line.trim() == "quit" => Ok(Command::Quit),
            _ if self.phase() == Phase::Naming => Ok(Command::Name(line.into())),
            command => command,
        }
    }

    /// An error says why nothing has changed. Quitting is up to the caller.
    pub fn obey(&mut self, command: Command) -> Result<(), String> {
        let said = |error: crate::base::error::Error| error.to_string();
        match (command, self.phase()) {
            (Command::Help, _) => self.news.push(HELP.into()),
            (Command::New | Command::Save(_) | Command::Load(_), _) if self.is_remote() => {
                return Err(
                    "a game over the network cannot be saved, loaded or started again".into()
                );
            }
            (Command::New, _) => *self = Session::new(&self.sitting, fresh_seed()).map_err(said)?,
            (Command::Load(path), _) => self.reload(path).map_err(said)?,
            (Command::Save(path), _) => self.save(path).map_err(said)?,
            (Command::Name(name), Phase::Naming) => self.take_name(&name)?,
            (Command::Proceed, Phase::HandOver) => self.is_handing_over = false,
            (_, Phase::HandOver) => return Err("press Enter first".into()),
            (Command::Proceed, Phase::Placing) if self.draft.is_full() => self.launch(),
            (command, Phase::Placing) => self.draft.obey(command)?,
            (Command::Hint, Phase::Aiming | Phase::Waiting) => self.wants_hint ^= true,
            (Command::At(cell), Phase::Aiming) => self.fire(cell)?,
            (_, Phase::Aiming) => return Err("give a cell to fire at, such as F7".into()),
            (_, Phase::Over) => return Err("the game is over".into()),
            _ => return Err("it is not your turn".into()),
        }
        self.poll();
        Ok(())
    }

    fn take_name(&mut self, name: &str) -> Result<(), String> {
        let name = name_or(name, &self.game.sides[self.seat].name);
        if self.seat == 1 && name == self.game.sides[0].name {
            return Err("the two names must differ".into());
        }
        (self.game.sides[self.seat].name, self.is_named) = (name, true);
        Ok(())
    }

    fn launch(&mut self) {
        let layout = self.draft.launch();
        self.game.set_fleet(self.seat, &layout);
        match &mut self.rival {
            Rival::Computer(computer) => computer.attack(&layout, Vec::new()),
            Rival::Remote(remote, _) => remote.commit(&layout),
            Rival::Person => {
                self.is_named = self.seat == 1;
                self.hand_over();
            }
        }
    }

    fn hand_over(&mut self) {
        (self.seat, self.is_handing_over, self.wants_hint) = (1 - self.seat, true, false);
    }

    fn fire(&mut self, cell: Cell) -> Result<(), String> {
        let name = self.game.settings.letters.swap(cell);
        let refusal = |foul| format!("{name} is {foul}");
        check_shot(&self.game.sides[self.seat].view, cell).map_err(refusal)?;
        if let Rival::Remote(remote, _) = &mut self.rival {
            remote.fire(cell);
            return Ok(());
        }
        self.game.fire(self.seat, cell).map_err(refusal)?;
        self.report_shot(self.seat);
        if matches!(self.rival, Rival::Person) && self.game.shooter() == Some(1 - self.seat) {
            self.hand_over();
        }
        Ok(())
    }

    fn report_shot(&mut self, seat: usize) {
        self.news.extend(self.game.last_shot(seat));
        self.hint.take_if(|_| seat == self.seat);
    }

    fn reload(&mut self, named: Option<PathBuf>) -> Result<()> {
        let path = named.unwrap_or(self.sitting.save_path.clone());
        // A pipe or a device could keep the game waiting for ever.
        if path.exists() && !path.is_file() {
            refuse!("cannot load {}: it is not a file", excerpt(&path.to_string_lossy(), 60));
        }
        *self = Session::load(&self.sitting, &path)?;
        Ok(())
    }

    fn save(&mut self, named: Option<PathBuf>) -> Result<()> {
        if self.game.sides.iter().any(|side| side.fleet.is_none()) {
            refuse!("a game can be saved once both fleets are placed");
        }
        let path = named.clone().unwrap_or(self.sitting.save_path.clone());
        let is_unasked = named.is_none() && self.saved_after.is_none();
        let would_replace = is_unasked && path.is_file() && saved_game::read(&path).is_ok();
        if would_replace && !std::mem::replace(&mut self.was_warned, true) {
            refuse!(
                "{} holds another game; save again to replace it, or type save FILE",
                path.display()
            );
        }
        let plan =
            if let Rival::Computer(computer) = &self.rival { &computer.plan[..] } else { &[] };
        saved_game::write(
            &path,
            &self.game,
            self.seed,
            self.sitting.opponent.as_ref().map_or(HUMAN, Strategy::name),
            plan,
        )?;
        self.news.push(format!("Saved {}.", excerpt(&path.to_string_lossy(), 60)));
        self.sitting.save_path = path;
        self.mark_saved();
        Ok(())
    }

    /// Takes in whatever the other side has done.
    pub fn poll(&mut self) {
        while self.phase() != Phase::Over {
            let is_their_turn = self.phase() == Phase::Waiting;
            match self.rival.step(&mut self.game, is_their_turn) {
                Ok(Some(shooter)) => shooter.into_iter().for_each(|seat| self.report_shot(seat)),
                Ok(None) => break,
                Err(deed) => {
                    self.game.upset =
                        Some(format!("{} {deed}.", self.game.sides[1 - self.seat].name))
                }
            }
        }
        if let Rival::Remote(remote, link) = &mut self.rival {
            remote.outbox.drain(..).for_each(|message| link.send(message));
        }
        if self.wants_hint && self.hint.is_none() {
            self.hint = Some(job::hint(&self.game.sides[self.seat].view, self.simd));
        }
        if let Some(fleet) = self.game.sides[1 - self.seat]
            .fleet
            .as_ref()
            .filter(|_| self.phase() == Phase::Over && self.benchmark.is_none())
        {
            self.benchmark = Some(job::benchmark(
                &self.game.settings.rules,
                fleet.layout(),
                self.seed,
                self.simd,
            ));
        }
        if let Some(benchmark) = &self.benchmark {
            benchmark.hurry_after(self.sitting.benchmark_time);
        }
    }

    /// `Some(None)` while a hint is being worked out.
    pub fn hint(&self) -> Option<Option<&Odds>> {
        let is_shown = self.wants_hint && matches!(self.phase(), Phase::Aiming | Phase::Waiting);
        is_shown.then(|| self.hint.as_ref().and_then(Job::outcome))
    }

    /// Why a game over the network came to no proper end.
    pub fn breakdown(&self) -> Option<&str> {
        self.game.upset.as_deref().filter(|_| self.is_remote())
    }

    /// `Some(None)` while the built-in strategies are still playing the enemy's layout.
    fn benchmark(&self) -> Option<Option<&String>> {
        self.benchmark.as_ref().map(Job::outcome)
    }

    /// What can be told only at the end.
    fn disclosure(&self) -> String {
        match self.rival {
            Rival::Remote(..) if self.game.upset.is_some() => String::new(),
            Rival::Remote(..) => {
                format!(" Every answer of {}'s was true.", self.game.sides[1 - self.seat].name)
            }
            _ => format!(" The seed was {}.", self.seed),
        }
    }
}
