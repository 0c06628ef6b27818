//! One thread's share of a contest.

use super::record::Scoreboard;
use super::{Contest, Narrator, first_mover};
use crate::base::error::Result;
use crate::base::game_numbers::GameNumbers;
use crate::base::simd::Simd;
use crate::base::stop::Stop;
use crate::game::referee::Referee;
use crate::game::score::Score;
use crate::game::turns::Ending;
use crate::layouts::Dealer;
use crate::layouts::layout::Layouts;
use crate::strategies::engine::{DealtGames, Engine};
use crate::strategies::shooter;
use crate::strategies::shooter::Shooter;
use crate::strategies::strategy::Context;

/// One game, with each side's shots played out to the end.
pub(super) struct DuelGame {
    pub game: u64,
    /// The indices of the two strategies.
    pub sides: [usize; 2],
    pub first: usize,
    /// Each side's shots, at the other's fleet.
    pub attacks: [Referee; 2],
    /// Why a side forfeited.
    pub faults: [Option<String>; 2],
    pub ending: Ending,
    scores: [Score; 2],
}

enum Players {
    /// Whole batches of solo games, on the fast paths.
    Engines(Vec<Box<dyn Engine>>),
    /// A game at a time, for a log or for bots that place their fleets.
    Shooters(Vec<Box<dyn Shooter>>),
}

pub(super) struct Worker<'a> {
    setting: Setting<'a>,
    players: Players,
}

struct Setting<'a> {
    contest: &'a Contest,
    /// For the fleets of sides A and B.
    dealers: &'a [Dealer; 2],
    narrator: Option<Narrator<'a>>,
    stop: Stop,
}

fn solo_game(game: u64, seat: usize) -> u64 {
    2 * game - 1 + seat as u64
}

impl<'a> Worker<'a> {
    pub fn new(
        contest: &'a Contest,
        dealers: &'a [Dealer; 2],
        narrator: Option<Narrator<'a>>,
        simd: Simd,
        stop: Stop,
    ) -> Result<Worker<'a>> {
        let context = Context { rules: &contest.rules, simd, stop: &stop };
        let strategies = contest.strategies.iter();
        let players = if contest.may_place() || narrator.is_some() {
            Players::Shooters(strategies.map(|own| own.shooter(context)).collect::<Result<_>>()?)
        } else {
            Players::Engines(strategies.map(|own| own.engine(context)).collect::<Result<_>>()?)
        };
        Ok(Worker { setting: Setting { contest, dealers, narrator, stop }, players })
    }

    pub fn play(&mut self, games: GameNumbers) -> Result<(Scoreboard, String)> {
        let setting = &self.setting;
        let contest = setting.contest;
        let mut scoreboard = Scoreboard::new(contest.pairs());
        let mut log = String::new();
        scoreboard.games = games.count as u64;
        match &mut self.players {
            Players::Engines(engines) => {
                // The last side never sits as A, and the first never as B.
                let last = engines.len() - 1;
                let as_a = setting.solo_scores(&mut engines[..last], games, 0)?;
                let as_b = setting.solo_scores(&mut engines[1..], games, 1)?;
                for (pair, [a, b]) in contest.pairs().into_iter().enumerate() {
                    for ((game, &a), &b) in games.iter().zip(&as_a[a]).zip(&as_b[b - 1]) {
                        scoreboard.add(pair, contest.rules.turns(), game, [a, b]);
                    }
                }
            }
            Players::Shooters(shooters) => {
                for game in games.iter() {
                    for (pair, sides) in contest.pairs().into_iter().enumerate() {
                        let played = setting.duel_game(shooters, sides, game)?;
                        scoreboard.add(pair, contest.rules.turns(), game, played.scores);
                        log.extend(setting.narrator.map(|narrate| narrate(&played)));
                    }
                }
            }
        }
        Ok((scoreboard, log))
    }
}

impl Setting<'_> {
    fn solo_scores(
        &self,
        engines: &mut [Box<dyn Engine>],
        games: GameNumbers,
        seat: usize,
    ) -> Result<Vec<Vec<Score>>> {
        let (seed, mut layouts) = (self.contest.seed, Layouts::new(&self.contest.rules));
        let games = GameNumbers { first: solo_game(games.first, seat), step: 2, ..games };
        self.dealers[1 - seat].deal(seed, games, &mut layouts);
        DealtGames { seed, games, layouts: &layouts, stop: &self.stop }.scores_of(engines)
    }

    fn duel_game(
        &self,
        shooters: &mut [Box<dyn Shooter>],
        sides: [usize; 2],
        game: u64,
    ) -> Result<DuelGame> {
        let Contest { rules, seed, .. } = self.contest;
        let mut attacks = [0, 1].map(|seat| {
            Referee::new(rules, &self.dealers[1 - seat].layout(*seed, solo_game(game, seat)))
        });
        let mut starts = Vec::new();
        for seat in 0..2 {
            let shooter = &mut *shooters[sides[seat]];
            let may_place = self.contest.placers[seat].is_none();
            let start = shooter::start(shooter, *seed, solo_game(game, seat)).and_then(|rng| {
                if may_place && let Some(layout) = shooter.place()? {
                    attacks[1 - seat].reset(&layout);
                }
                Ok(rng)
            });
            starts.push(start);
        }
        let mut scores = [Score::default(); 2];
        let mut endings = [Ok(()), Ok(())];
        for (seat, start) in starts.into_iter().enumerate() {
            let (shooter, attack) = (&mut *shooters[sides[seat]], &mut attacks[seat]);
            endings[seat] = start
                .and_then(|mut rng| shooter::sink_fleet(shooter, attack, &mut rng, &self.stop));
            scores[seat] = shooter::score(&endings[seat], attack)?;
        }
        let faults = endings.map(|ending| ending.err().map(|fault| fault.cause().into()));
        let first = first_mover(game);
        Ok(DuelGame {
            game,
            sides,
            first,
            attacks,
            faults,
            ending: Ending::of_scores(rules.turns(), first, scores),
            scores,
        })
    }
}
