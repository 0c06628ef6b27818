use super::*;
use crate::base::game_numbers::GameNumbers;
use crate::base::rng::Rng;
use crate::base::stop::Stop;
use crate::game::referee::Referee;
use crate::layouts::layout::Layouts;
use crate::layouts::{Dealer, Placer};
use crate::rules::cell::Cell;
use crate::strategies::shooter;
use crate::strategies::shooter::Shooter;
use crate::strategies::sweep::hunt::Hunt;
use crate::strategies::sweep::parity::Parity;
use crate::strategies::sweep::random::Random;
use crate::testing::random_rules;

/// Each hit of a game, with all the cells shot by then.
type Trace = Vec<(Cell, Grid)>;

fn shot_in<W: Word>(boards: &Boards<W>, lane: usize) -> Grid {
    let bits = |cell: &Cell| boards.rows[MARGIN + cell.row()].shot[lane].into();
    boards
        .rules
        .board()
        .cells()
        .iter()
        .filter(|cell| bits(cell) >> cell.column() & 1 == 1)
        .collect()
}

fn plain_trace(kind: SweepKind, rules: &Rules, batch: DealtGames, index: usize) -> Trace {
    let mut shooter: Box<dyn Shooter> = match kind {
        SweepKind::Random => Box::new(Random::new(rules)),
        SweepKind::Hunt => Box::new(Hunt::new(rules)),
        SweepKind::Parity => Box::new(Parity::new(rules)),
    };
    let mut referee = Referee::new(rules, batch.layouts.get(index));
    shooter::play(&mut *shooter, &mut referee, batch.seed, batch.games.number(index), batch.stop)
        .unwrap();
    let mut shot = Grid::new();
    let hits = referee.view().history().iter().filter_map(|&(cell, answer)| {
        shot.insert(cell);
        answer.is_hit().then_some((cell, shot))
    });
    hits.collect()
}

fn check<W: Word>(kind: SweepKind, rules: &Rules, batch: DealtGames) {
    let plain: Vec<_> = (0..LANES).map(|lane| plain_trace(kind, rules, batch, lane)).collect();
    for simd in Simd::available() {
        let mut sweep = SweepEngine::<W>::new(kind, rules, simd);
        let mut traces = vec![Trace::new(); LANES];
        let watch = |boards: &Boards<W>, hits: &Shots<W>| {
            for lane in (0..LANES).filter(|&lane| hits.column[lane] != W::ZERO) {
                traces[lane].push((hits.cell(lane), shot_in(boards, lane)));
            }
        };
        simd.run(
            #[inline(always)]
            || sweep.play_lanes(batch, 0, watch),
        );
        for (lane, plain) in plain.iter().enumerate() {
            assert_eq!(shot_in(&sweep.boards, lane), plain.last().unwrap().1, "{kind:?}, {rules}");
        }
        // `random` goes to the end in one step.
        assert!(kind == SweepKind::Random || traces == plain, "{kind:?}, {rules}");
    }
}

#[test]
fn a_sweep_fires_the_shots_of_the_plain_targeter_between_each_two_hits() {
    let mut rng = Rng::new(3);
    for round in 0..150 {
        let rules = random_rules(&mut rng, if round % 4 == 0 { 26 } else { 9 }, 8);
        let games = GameNumbers { first: 1 + rng.next_u64() % 1_000_000, step: 2, count: LANES };
        let mut layouts = Layouts::new(&rules);
        Dealer::new(&rules, &Placer::Uniform, Simd::widest()).unwrap().deal(7, games, &mut layouts);
        let batch = DealtGames { seed: 7, games, layouts: &layouts, stop: &Stop::default() };
        for kind in [SweepKind::Random, SweepKind::Hunt, SweepKind::Parity] {
            if rules.board().width() <= 16 {
                check::<u16>(kind, &rules, batch);
            } else {
                check::<u32>(kind, &rules, batch);
            }
        }
    }
}
