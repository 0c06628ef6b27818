//! Questions about positions, on one thread: draws, chances, and counts with clues.

use battlesim::{Control, Habit, History, Placer, Rules, Run};
use battlesim::{analyze_many, analyze_with, count_position, draw_layouts};
use criterion::{Criterion, Throughput, criterion_group, criterion_main};

const BATCH: u64 = 10_000;

fn one_thread() -> Control {
    Control::new().threads(1)
}

/// The position before each shot of some classic games.
fn positions(strategy: &str, games: u64) -> Vec<History> {
    let (run, mut all) = (Run::new(Rules::default()).games(games), Vec::new());
    let keep = |_, view: &_, _| {
        all.push(History::from(view));
        Ok(())
    };
    run.each_position(&strategy.parse().unwrap(), keep).unwrap();
    all
}

/// Each batch includes the work of getting ready for its position.
fn draws(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("exact draws");
    for strategy in ["density", "random"] {
        let positions = positions(strategy, 3);
        let draw = |history| {
            let drawn = draw_layouts(history, &Placer::Uniform, BATCH, 1, &one_thread());
            assert!(drawn.unwrap().is_exact());
        };
        group.throughput(Throughput::Elements(BATCH * positions.len() as u64));
        group.bench_function(strategy, |bencher| bencher.iter(|| positions.iter().for_each(draw)));
    }
}

fn chances(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("exact chances");
    for strategy in ["density", "hunt"] {
        let positions = positions(strategy, 200);
        group.throughput(Throughput::Elements(positions.len() as u64));
        group.bench_function(strategy, |bencher| {
            bencher.iter(|| analyze_many(&positions, &Habit::UNIFORM, &one_thread()).unwrap());
        });
    }
}

fn three_clues(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("three clues");
    // Loose clues on an empty board rule out the least, and so are the slowest.
    for (name, shots, clues) in [
        ("loose", "", ["A1:E10 >= 5", "A1:J5 <= 12", "C3:H8 >= 4"]),
        ("sonar", "E5 miss, F6 miss", ["A1:C3 >= 1", "H1:J3 = 0", "D7:F9 = 2"]),
        ("after a hit", "E5 miss, F6 hit", ["A1:E10 >= 5", "A1:J5 <= 12", "C3:H8 >= 4"]),
    ] {
        let mut history = History::parse(&Rules::default(), shots).unwrap();
        clues.iter().for_each(|clue| history.add_clue(clue).unwrap());
        let analyze = || analyze_with(&history, &Habit::UNIFORM, &one_thread()).unwrap();
        group.bench_function(name, |bencher| bencher.iter(|| assert!(analyze().is_exact())));
    }
}

/// The row and column sums of the first layouts of seed 1.
fn puzzles(criterion: &mut Criterion) {
    let (rules, mut layouts) = (Rules::preset("russian").unwrap(), Vec::new());
    let keep = |layout: &[_]| {
        layouts.push(layout.to_vec());
        Ok(())
    };
    Placer::Uniform.deal(&rules, 1, 5, keep).unwrap();
    let mut group = criterion.benchmark_group("russian sums");
    for (number, layout) in (1..).zip(layouts) {
        let cells = || layout.iter().flat_map(|berth| berth.iter());
        let mut history = History::new(&rules);
        for (index, letter) in ('A'..='J').enumerate() {
            let in_row = cells().filter(|cell| cell.row() == index).count();
            let in_column = cells().filter(|cell| cell.column() == index).count();
            history.add_clue(&format!("A{0}:J{0} = {in_row}", index + 1)).unwrap();
            history.add_clue(&format!("{letter}1:{letter}10 = {in_column}")).unwrap();
        }
        group.bench_function(format!("layout {number}"), |bencher| {
            bencher.iter(|| count_position(&history, &one_thread()).unwrap());
        });
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10);
    targets = draws, chances, three_clues, puzzles
}
criterion_main!(benches);
