use super::*;
use crate::base::game_numbers::GameNumbers;
use crate::base::rng::Rng;
use crate::base::stop::Stop;
use crate::game::referee::Referee;
use crate::layouts::layout::Layouts;
use crate::layouts::{Dealer, Placer};
use crate::rules::Salvo;
use crate::rules::cell::Cell;
use crate::rules::grid::Grid;
use crate::strategies::shooter;
use crate::strategies::shooter::Shooter;
use crate::strategies::shuffled::hunt::Hunt;
use crate::strategies::shuffled::parity::Parity;
use crate::strategies::shuffled::random::Random;
use crate::testing::{random_rules, with_any_land};

/// The hits of a game in order, and all the cells that it shot.
type Trace = (Vec<Cell>, Grid);

/// More than any vector has lanes, and no multiple of them.
const GAMES: usize = 37;

/// The cells of word `number` of a set.
fn cells_of(packing: Packing, number: usize, word: u32) -> impl Iterator<Item = Cell> {
    let top = number * packing.rows_per_word;
    let bits = (0..32).filter(move |bit| word >> bit & 1 == 1);
    bits.map(move |bit| Cell::at(bit % packing.width, top + bit / packing.width))
}

fn plain_trace(kind: Variant, rules: &Rules, batch: DealtGames, index: usize) -> Trace {
    let mut shooter: Box<dyn Shooter> = match kind {
        Variant::Random => Box::new(Random::new(rules)),
        Variant::Hunt => Box::new(Hunt::new(rules)),
        Variant::Parity => Box::new(Parity::new(rules)),
    };
    let mut referee = Referee::new(rules, batch.layouts.get(index));
    shooter::play(&mut *shooter, &mut referee, batch.seed, batch.games.number(index), batch.stop)
        .unwrap();
    let history = referee.view().history();
    let hits = history.iter().filter(|(_, answer)| answer.is_hit());
    (hits.map(|&(cell, _)| cell).collect(), history.iter().map(|&(cell, _)| cell).collect())
}

struct FastTraces<'a>(Variant, &'a Rules, DealtGames<'a>);

impl RegisterTask for FastTraces<'_> {
    type Output = Vec<Trace>;

    fn run<R: Register>(self) -> Vec<Trace> {
        let FastTraces(kind, rules, batch) = self;
        let mut engine = ShuffledEngine::<R>::new(kind, rules);
        let packing = engine.boards.packing;
        let streams = Streams::new(batch.seed, Purpose::Strategy);
        engine.keys.prepare(streams);
        let mut traces = vec![Trace::default(); GAMES];
        for (index, traces) in traces.chunks_mut(Vector::<R>::LANES).enumerate() {
            let mut steps = Vec::new();
            let first = index * Vector::<R>::LANES;
            R::run(
                #[inline(always)]
                || engine.play_lanes(streams, batch, first, |hit| steps.push(hit)),
            );
            for (lane, (hits, shot)) in traces.iter_mut().enumerate() {
                for hit in &steps {
                    let number = hit.word.lanes()[lane] as usize;
                    hits.extend(cells_of(packing, number, hit.bit.lanes()[lane]));
                }
                for (number, word) in engine.boards.words.iter().enumerate() {
                    shot.extend(cells_of(packing, number, (word.shot | word.ships).lanes()[lane]));
                }
                *shot -= rules.land();
            }
        }
        traces
    }
}

fn check(kind: Variant, rules: &Rules, batch: DealtGames) {
    let mut plain: Vec<_> = (0..GAMES).map(|game| plain_trace(kind, rules, batch, game)).collect();
    if kind == Variant::Random || rules.has_salvo() {
        // A step fires many hits.
        plain.iter_mut().for_each(|(hits, _)| hits.clear());
    }
    let plain_scores: Vec<_> = plain.iter().map(|(_, shot)| Score::won(shot.len())).collect();
    for simd in Simd::available() {
        let fast = simd.with_registers(FastTraces(kind, rules, batch));
        assert!(fast == plain, "{kind:?}, {rules}, {simd:?}");
        let scores = batch.scores_of(&mut [simd.with_registers(Build(kind, rules))]).unwrap();
        assert_eq!(scores[0], plain_scores, "{kind:?}, {rules}, {simd:?}");
    }
}

fn check_all(rules: &Rules, rng: &mut Rng) {
    let games = GameNumbers { first: 1 + rng.next_u64() % 1_000_000, step: 2, count: GAMES };
    let mut layouts = Layouts::new(rules);
    Dealer::new(rules, &Placer::Uniform, Simd::widest()).unwrap().deal(7, games, &mut layouts);
    let batch = DealtGames { seed: 7, games, layouts: &layouts, stop: &Stop::default() };
    for kind in [Variant::Random, Variant::Hunt, Variant::Parity] {
        check(kind, rules, batch);
    }
}

#[test]
fn the_lanes_fire_the_shots_of_the_plain_targeter_with_the_hits_in_their_order() {
    let mut rng = Rng::new(3);
    for round in 0..100 {
        let rules = random_rules(&mut rng, if round % 4 == 0 { 26 } else { 9 }, 8);
        let rules = if round % 3 == 0 { with_any_land(rules, &mut rng) } else { rules };
        check_all(&rules, &mut rng);
    }
}

#[test]
fn the_lanes_fire_the_volleys_of_the_plain_targeter() {
    let mut rng = Rng::new(4);
    for round in 0..150 {
        let rules = random_rules(&mut rng, if round % 8 == 0 { 26 } else { 9 }, 8);
        let rules = if round % 3 == 0 { with_any_land(rules, &mut rng) } else { rules };
        let most_shots = if round % 5 == 0 { 60 } else { 6 };
        let salvo = Salvo::new(2 + rng.index(most_shots)).unwrap();
        check_all(&rules.with_salvo(if round % 7 == 0 { Salvo::SHIPS } else { salvo }), &mut rng);
    }
}
