//! A contest's games one at a time: for a log, for bots that place their fleets, and where a side's
//! fire falls as its fleet sinks.

use super::Contest;
use super::bench::Bench;
use super::record::first_mover;
use crate::base::error::Result;
use crate::base::rng::Rng;
use crate::base::stop::Stop;
use crate::game::referee::Referee;
use crate::game::score::Outcome;
use crate::game::turns::{Ending, Finish, TurnOrder, turns_taken};
use crate::layouts::Dealer;
use crate::rules::{Berth, Rules, Salvo};
use crate::strategies::shooter::{self, Fault, Shooter};
use rustc_hash::FxHashMap;

/// The number of the solo game that is played from `seat` in a contest's `game`.
pub(super) fn solo_game(game: u64, seat: usize) -> u64 {
    2 * game - 1 + seat as u64
}

/// The fleets of sides A and B. Only in a duel can they differ.
#[derive(Clone, Copy)]
pub(super) struct Fleets<'a> {
    /// Each has that side's own fleet.
    pub rules: [&'a Rules; 2],
    pub dealers: [&'a Dealer; 2],
}

/// One side's shots at the other's fleet.
#[derive(Clone)]
pub(super) struct Attack {
    pub referee: Referee,
    pub finish: Finish,
    /// Why it forfeited.
    pub fault: Option<String>,
}

/// One game. Each side's shots are played out to the end, except under [`Salvo::SHIPS`].
pub(super) struct DuelGame {
    pub game: u64,
    /// The indices of the two strategies.
    pub sides: [usize; 2],
    pub first: usize,
    pub attacks: [Attack; 2],
    pub ending: Ending,
}

/// The games that have one number, one for each pair. Pairs share the solo games that are alike.
pub(super) struct Round<'a> {
    contest: &'a Contest,
    fleets: Fleets<'a>,
    bench: &'a Bench<'a>,
    stop: &'a Stop,
    game: u64,
    /// By side and seat, the layouts that bots have chosen.
    placed: FxHashMap<(usize, usize), Vec<Berth>>,
    /// By side, seat, and the opponent if that chose the layout.
    attacks: FxHashMap<(usize, usize, Option<usize>), Attack>,
    /// How each solo game ended that was played, by its side.
    pub outcomes: Vec<(usize, Outcome)>,
}

/// A side's random stream, once its game has begun, or the fault that ended that.
type GameRng = Result<Rng, Fault>;

impl<'a> Round<'a> {
    pub fn new(bench: &'a Bench<'a>, fleets: Fleets<'a>, stop: &'a Stop, game: u64) -> Self {
        let (placed, attacks) = (FxHashMap::default(), FxHashMap::default());
        Round {
            contest: bench.contest,
            fleets,
            bench,
            stop,
            game,
            placed,
            attacks,
            outcomes: Vec::new(),
        }
    }

    /// The game of two sides, or `None` if one of them was disqualified.
    ///
    /// A side's attack is a solo game, which is kept for the other pairs that would repeat it.
    /// Under [`Salvo::SHIPS`] the two attacks depend on each other, so they are played turn by turn.
    pub fn play(
        &mut self,
        sides: [usize; 2],
        mut players: [&mut dyn Shooter; 2],
    ) -> Result<Option<DuelGame>> {
        let Round { contest, bench, stop, .. } = *self;
        let rule = contest.run.rules.turns();
        let is_turn_by_turn = contest.run.rules.salvo() == Salvo::SHIPS;
        let places =
            [0, 1].map(|seat| players[seat].can_place() && contest.placers[seat].is_none());
        let keys =
            [0, 1].map(|seat| (sides[seat], seat, places[1 - seat].then_some(sides[1 - seat])));
        let mut streams = [0, 1].map(|seat| {
            let is_needed = is_turn_by_turn || !self.attacks.contains_key(&keys[seat]);
            is_needed.then(|| self.start(&mut *players[seat], sides[seat], seat, places[seat]))
        });
        let mut referees = [0, 1].map(|seat| self.referee(seat, sides[1 - seat]));
        let (mut played_out, mut turns) = (None, [0; 2]);
        if is_turn_by_turn && let [Some(a), Some(b)] = &mut streams {
            played_out = self.take_turns(&mut players, &mut referees, [a, b], &mut turns)?;
        }
        for (seat, (stream, mut referee)) in streams.into_iter().zip(referees).enumerate() {
            let Some(stream) = stream else { continue };
            let (earlier, volley_size) =
                (referee.view().history().len(), referee.view().shots_left());
            let ending = stream.and_then(|mut rng| match played_out {
                Some(_) => players[seat].finish(referee.view()),
                None => shooter::sink_fleet(&mut *players[seat], &mut referee, &mut rng, stop),
            });
            if let Some(score) = bench.judge(sides[seat], shooter::score(&ending, &referee))? {
                let fault = ending.err().map(|fault| fault.cause());
                let (shots, hits) =
                    (referee.view().history().len() - earlier, referee.view().hits().len());
                let turns = turns[seat] + turns_taken(rule, volley_size.max(1), shots, hits);
                let finish = Finish { outcome: score.outcome(), turns };
                self.attacks.insert(keys[seat], Attack { referee, finish, fault });
                self.outcomes.push((sides[seat], finish.outcome));
            }
        }
        let [Some(a), Some(b)] = keys.map(|key| self.attacks.get(&key).cloned()) else {
            return Ok(None);
        };
        let (first, finishes) = (first_mover(self.game), [a.finish, b.finish]);
        let ending = played_out.filter(|_| !finishes.into_iter().any(Finish::is_forfeit));
        let ending = ending.unwrap_or(Ending::of_finishes(rule, first, finishes));
        Ok(Some(DuelGame { game: self.game, sides, first, attacks: [a, b], ending }))
    }

    /// Begins a side's solo game, and has it place its fleet if it `places`.
    fn start(
        &mut self,
        player: &mut dyn Shooter,
        side: usize,
        seat: usize,
        places: bool,
    ) -> GameRng {
        let seed = self.contest.run.seed;
        let rng = shooter::start(player, seed, solo_game(self.game, seat))?;
        if places && let Some(mut layout) = player.place()? {
            self.fleets.dealers[seat].number_twins(
                seed,
                solo_game(self.game, 1 - seat),
                &mut layout,
            );
            self.placed.entry((side, seat)).or_insert(layout);
        }
        Ok(rng)
    }

    /// For the shots from `seat` at the fleet of `opponent`.
    fn referee(&self, seat: usize, opponent: usize) -> Referee {
        let Round { contest, fleets: Fleets { rules, dealers }, .. } = *self;
        let dealt = || dealers[1 - seat].layout(contest.run.seed, solo_game(self.game, seat));
        let layout = self.placed.get(&(opponent, 1 - seat)).cloned().unwrap_or_else(dealt);
        Referee::new(rules[1 - seat], &layout)
    }

    /// Plays turn by turn to the end, or up to a fault, which takes the place of that side's stream.
    /// It counts each side's `turns`.
    fn take_turns(
        &self,
        players: &mut [&mut dyn Shooter; 2],
        referees: &mut [Referee; 2],
        streams: [&mut GameRng; 2],
        turns: &mut [u16; 2],
    ) -> Result<Option<Ending>> {
        let mut order = TurnOrder::new(self.fleets.rules, first_mover(self.game));
        while let Some(seat) = order.shooter() {
            self.stop.check()?;
            let Ok(rng) = &mut *streams[seat] else { return Ok(None) };
            let attack = &mut referees[seat];
            attack.set_volley_size(order.volley_size(seat));
            if let Err(fault) = shooter::take_turn(&mut *players[seat], attack, rng) {
                *streams[seat] = Err(fault);
                return Ok(None);
            }
            turns[seat] += 1;
            // Whether it hit matters only under `streak`, which has no salvo.
            order.record(false, attack.ships_afloat());
        }
        Ok(order.ending())
    }
}
