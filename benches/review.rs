//! Reviews against `density` under classic rules, on one thread.

use battlesim::{History, Log, LoggedGame, Review, Rules, Run, Strategy};
use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};

const GAMES: u64 = 2000;
const LOGGED_GAMES: u64 = 2;

fn strategy(name: &str) -> Strategy {
    name.parse().unwrap()
}

/// With the search for the costliest positions. The strategies' own time is a microsecond a game.
fn strategies(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("review of a strategy");
    group.sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(GAMES));
    let review = Review::against(strategy("density"));
    for name in ["random", "parity", "tuned"] {
        let run = Run::new(Rules::default()).strategy(strategy(name)).games(GAMES).threads(1);
        group.bench_function(name, |bencher| bencher.iter(|| review.strategies(&run).unwrap()));
    }
}

fn logs(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("review of a log");
    group.sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(LOGGED_GAMES));
    let (review, run) =
        (Review::against(strategy("density")), Run::new(Rules::default()).threads(1));
    for name in ["random", "parity"] {
        let game = |number: u64| {
            let replay = run.replay(&strategy(name), number).unwrap();
            LoggedGame::new(name, &number.to_string(), History::from(replay.game().view()))
        };
        let log = Log::new((1..=LOGGED_GAMES).map(game).collect()).unwrap();
        group.bench_function(name, |bencher| {
            bencher.iter(|| {
                let losses = review.log(&log, &run).unwrap();
                let mut grades = losses.graded().iter().flat_map(|(_, grades)| grades);
                assert!(grades.all(|grade| grade.error <= 0.15));
            });
        });
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10);
    targets = strategies, logs
}
criterion_main!(benches);
