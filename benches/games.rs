//! Games a second on one thread. `BATTLESIM_SIMD` chooses the instruction set.

use battlesim::{Cell, Placer, Rng, Rules, Run, Strategy, Targeter, View};
use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use std::hint::black_box;
use std::time::{Duration, Instant};

/// What a user might write first: beside a hit if it can, and else anywhere.
struct OwnHunt;

impl Targeter for OwnHunt {
    fn aim(&mut self, view: &View, rng: &mut Rng) -> Cell {
        let beside_a_hit = view.open_hits().neighbours() & view.candidates();
        rng.pick(beside_a_hit).or_else(|| rng.pick(view.candidates())).unwrap()
    }
}

/// Enough games for a run to take a tenth of a second, which hides its start-up.
fn games_for(run: &Run, fewest: u64) -> u64 {
    let is_long_enough = |&games: &u64| {
        let start = Instant::now();
        run.clone().games(games).play().unwrap();
        start.elapsed() > Duration::from_millis(100)
    };
    (0..).map(|power| fewest * 4u64.pow(power)).find(is_long_enough).unwrap()
}

/// `fewest` games must get a slow strategy past its expensive opening, which games share.
fn strategies_under(
    criterion: &mut Criterion,
    title: &str,
    rules: &Rules,
    strategies: &[Strategy],
    fewest: u64,
) {
    let mut group = criterion.benchmark_group(title);
    group.sampling_mode(SamplingMode::Flat);
    for strategy in strategies.iter().cloned() {
        let name = strategy.name().to_owned();
        let run = Run::new(rules.clone()).strategy(strategy).threads(1);
        if run.clone().games(1).play().is_err() {
            continue; // These rules are out of the strategy's reach.
        }
        let games = games_for(&run, fewest);
        let run = run.games(games);
        group.throughput(Throughput::Elements(games));
        group.bench_function(name, |bencher| {
            bencher.iter(|| assert_eq!(run.play().unwrap().summaries()[0].games(), games));
        });
    }
}

fn strategies(criterion: &mut Criterion) {
    let built_in = Strategy::built_in().map(|name| name.parse().unwrap());
    let all: Vec<_> = built_in.chain([Strategy::new("own-targeter", |_| OwnHunt)]).collect();
    let classic = Rules::default();
    strategies_under(criterion, "classic", &classic, &all, 10_000);
    strategies_under(
        criterion,
        "26x26",
        &classic.with_board("26".parse().unwrap()).unwrap(),
        &all,
        10,
    );
    let quick = ["hunt", "parity", "density", "tuned"].map(|name| name.parse().unwrap());
    for preset in Rules::presets().filter(|&preset| preset != "classic") {
        strategies_under(criterion, preset, &Rules::preset(preset).unwrap(), &quick, 10_000);
    }
    for (title, rules) in [
        ("land", "classic land C3 H3 C8 H8"),
        ("shapes", "board 10, fleet XXX/.X.,XXX/X..,XX./.XX,2x2,XX/X."),
        ("pentominoes", "board 10, fleet XXXX/X...,XXX/X.X,XXX/XX.,.XX/XX./.X.,XXX/.X./.X."),
    ] {
        strategies_under(criterion, title, &rules.parse().unwrap(), &quick, 10_000);
    }
}

fn placement(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("placement");
    for (preset, placer, layouts) in [
        ("classic", Placer::Uniform, 1_000_000),
        ("classic", Placer::Sequential, 100_000),
        ("classic", Placer::Edge, 100_000),
        ("compact", Placer::Uniform, 100_000),
        ("russian", Placer::Uniform, 10_000),
    ] {
        let rules = Rules::preset(preset).unwrap();
        let consume = |layout: &[_]| {
            black_box(layout);
            Ok(())
        };
        group.throughput(Throughput::Elements(layouts));
        group.bench_function(format!("{preset}/{placer}"), |bencher| {
            bencher.iter(|| placer.deal(&rules, 1, layouts, consume).unwrap());
        });
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10).warm_up_time(Duration::from_secs(1));
    targets = strategies, placement
}
criterion_main!(benches);
