//! One thread's share of a contest.

use super::record::Scoreboard;
use super::{Contest, Narrator, first_mover};
use crate::base::error::Result;
use crate::base::game_numbers::GameNumbers;
use crate::base::rng::Rng;
use crate::base::simd::Simd;
use crate::base::stop::Stop;
use crate::game::referee::Referee;
use crate::game::score::Score;
use crate::game::turns::{Ending, TurnOrder};
use crate::layouts::Dealer;
use crate::layouts::layout::Layouts;
use crate::rules::Salvo;
use crate::strategies::engine::{DealtGames, Engine};
use crate::strategies::shooter;
use crate::strategies::shooter::{Fault, Shooter};
use crate::strategies::strategy::Context;

/// One game. Each side's shots are played out to the end, except under [`Salvo::SHIPS`].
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
}

enum Players {
    /// Whole batches of solo games, on the fast paths.
    Engines(Vec<Box<dyn Engine>>),
    /// A game at a time: see [`Contest::needs_single_games`].
    Shooters(Vec<Box<dyn Shooter>>),
}

pub(super) struct Worker<'a> {
    setting: Setting<'a>,
    players: Players,
}

struct Setting<'a> {
    contest: &'a Contest,
    /// For the fleets of sides A and B.
    dealers: [&'a Dealer; 2],
    narrator: Option<Narrator<'a>>,
    stop: Stop,
}

fn solo_game(game: u64, seat: usize) -> u64 {
    2 * game - 1 + seat as u64
}

impl<'a> Worker<'a> {
    pub fn new(
        contest: &'a Contest,
        dealers: [&'a Dealer; 2],
        narrator: Option<Narrator<'a>>,
        simd: Simd,
        stop: Stop,
    ) -> Result<Worker<'a>> {
        let context = Context { rules: &contest.rules, simd, stop: &stop };
        let strategies = contest.strategies.iter();
        let players = if contest.needs_single_games() || narrator.is_some() {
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
                        let ending =
                            Ending::of_scores(contest.rules.turns(), first_mover(game), [a, b]);
                        scoreboard.add(pair, game, ending, [a, b].map(Score::is_forfeit));
                    }
                }
            }
            Players::Shooters(shooters) => {
                for game in games.iter() {
                    for (pair, sides) in contest.pairs().into_iter().enumerate() {
                        let played = setting.duel_game(shooters, sides, game)?;
                        let forfeits = played.faults.each_ref().map(Option::is_some);
                        scoreboard.add(pair, game, played.ending, forfeits);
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
        let mut players = shooters.get_disjoint_mut(sides).expect("a pair has two strategies");
        let mut streams = [0, 1].map(|seat| {
            let rng = shooter::start(&mut **players[seat], *seed, solo_game(game, seat))?;
            if self.contest.placers[seat].is_none()
                && let Some(mut layout) = players[seat].place()?
            {
                self.dealers[seat].number_twins(*seed, solo_game(game, 1 - seat), &mut layout);
                attacks[1 - seat].reset(&layout);
            }
            Ok(rng)
        });
        let first = first_mover(game);
        let mut played_out = None;
        if rules.salvo() == Salvo::SHIPS {
            played_out = self.take_turns(first, &mut players, &mut attacks, &mut streams)?;
        }
        let mut scores = [Score::default(); 2];
        let mut faults = [None, None];
        for (seat, stream) in streams.into_iter().enumerate() {
            let (shooter, attack) = (&mut **players[seat], &mut attacks[seat]);
            let ending = stream.and_then(|mut rng| match played_out {
                Some(_) => shooter.finish(attack.view()),
                None => shooter::sink_fleet(shooter, attack, &mut rng, &self.stop),
            });
            scores[seat] = shooter::score(&ending, attack)?;
            faults[seat] = ending.err().map(|fault| fault.cause().into());
        }
        let ending = played_out.filter(|_| faults == [None, None]);
        let ending = ending.unwrap_or(Ending::of_scores(rules.turns(), first, scores));
        Ok(DuelGame { game, sides, first, attacks, faults, ending })
    }

    /// Plays turn by turn to the end, or up to a fault, which takes the place of that side's stream.
    fn take_turns(
        &self,
        first: usize,
        players: &mut [&mut Box<dyn Shooter>; 2],
        attacks: &mut [Referee; 2],
        streams: &mut [Result<Rng, Fault>; 2],
    ) -> Result<Option<Ending>> {
        let mut order = TurnOrder::new(&self.contest.rules, first);
        while let Some(seat) = order.shooter() {
            self.stop.check()?;
            let Ok(rng) = &mut streams[seat] else { return Ok(None) };
            let attack = &mut attacks[seat];
            attack.set_volley_size(order.volley_size(seat));
            if let Err(fault) = shooter::take_turn(&mut **players[seat], attack, rng) {
                streams[seat] = Err(fault);
                return Ok(None);
            }
            // Whether it hit matters only under `streak`, which has no salvo.
            order.record(false, attack.ships_afloat());
        }
        Ok(order.ending())
    }
}
