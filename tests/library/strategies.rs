//! Asking strategies for shots, and building on them.

use crate::{assert_fails, cell, rules, strategy};
use battlesim::*;

fn assert_same_games(rules: &Rules, a: Strategy, b: Strategy, games: u64) {
    let run = Run::new(rules.clone()).strategy(a.with_name("a")).strategy(b.with_name("b"));
    let results = run.games(games).keep_scores().play().unwrap();
    assert_eq!(results.scores("a").unwrap(), results.scores("b").unwrap());
    assert_eq!(results.summaries()[0].forfeits(), 0);
}

fn passing_through(inner: Strategy) -> Strategy {
    Strategy::wrapping("wrapped", inner, |view, rng, inner| inner.aim(view, rng))
}

#[test]
fn a_wrapper_that_changes_nothing_plays_the_same_games() {
    for name in Strategy::built_in() {
        assert_same_games(
            &rules("board 4x3, fleet 3,2"),
            passing_through(strategy(name)),
            strategy(name),
            100,
        );
    }
}

#[test]
fn every_strategy_goes_on_from_somebody_elses_shots() {
    let rules = rules("board 4x3, fleet 3,2, reveal sinks");
    for name in Strategy::built_in() {
        let now_and_then = Strategy::wrapping("mixed", strategy(name), |view, rng, inner| {
            if rng.below(2) == 0 {
                Ok(rng.pick(view.unshot()).unwrap())
            } else {
                inner.aim(view, rng)
            }
        });
        let run = Run::new(rules.clone()).strategy(now_and_then).games(100);
        let results = run.clone().threads(1).play().unwrap();
        assert_eq!(results, run.threads(3).play().unwrap(), "{name}");
        assert_eq!(results.summaries()[0].forfeits(), 0);
    }
}

#[test]
fn optimal_is_optimal_off_its_own_line_too() {
    // The likeliest cell is not among the best.
    let view = View::parse(&rules("board 4, fleet 3"), "C3 miss").unwrap();
    let shot = |name| strategy(name).aim(&view, &mut Rng::new(1)).unwrap();
    assert_eq!(shot("posterior"), cell("B2"));
    assert!(
        ["B1", "A2", "C1", "A3", "D2", "B4"].map(cell).contains(&shot("optimal")),
        "{}",
        shot("optimal")
    );
}

#[test]
fn a_view_that_has_no_shot_is_refused() {
    let (small, mut rng) = (rules("board 2x1, fleet 1"), Rng::new(1));
    let mut density = strategy("density").prepare(&small).unwrap();
    assert_fails!(density.aim(&View::new(&Rules::default()), &mut rng), Error::Input(_));
    assert_fails!(
        density.aim(&View::parse(&small, "A1 sunk 1").unwrap(), &mut rng),
        Error::IllegalShot(_)
    );
}

#[test]
fn a_served_strategy_speaks_the_protocol() {
    let serve = |lines: &str| {
        let mut said = Vec::new();
        strategy("density")
            .serve(lines.as_bytes(), &mut said)
            .map(|()| String::from_utf8(said).unwrap())
    };
    let start = "battlesim 1\nrules board=3x1 fleet=2 touch=any reveal=names later=x\ngame 5\n";
    let said = serve(&format!(
        "{start}novelty\nshoot\nhit ship=1\nshoot\nmiss\nshoot\nsunk 2\nover\nquit\nshoot\n"
    ));
    assert_eq!(said.unwrap(), "can salvo\ncan shapes\ncan land\nready density\nB1\nA1\nC1\ndone\n");
    for lines in ["shoot\n".into(), format!("{start}hit\n"), format!("{start}shoot\nsunk 7\n")] {
        assert_fails!(serve(&lines), Error::Input(_));
    }
}

#[cfg(all(unix, feature = "cli"))]
#[test]
fn a_bot_can_be_served_checked_wrapped_and_asked_about_its_own_games() {
    let command = format!("'{}' bot serve density", env!("CARGO_BIN_EXE_battlesim"));
    let bot = || Strategy::bot(&command, BotOptions::default()).unwrap();
    let rules = rules("board 6, fleet 3,2, reveal wrecks");
    assert_same_games(&rules, bot(), strategy("density"), 20);
    assert_same_games(&rules, passing_through(bot()), strategy("density"), 20);
    let run = Run::new(rules.clone()).games(3);
    assert_eq!(run.check_bot(&command, BotOptions::default()).unwrap().name, "density");
    assert_fails!(run.check_bot("echo hello", BotOptions::default()), Error::Strategy(_));

    let replay = run.replay(&strategy("density"), 1).unwrap();
    let (shots, mut prepared) = (replay.game().view().history(), bot().prepare(&rules).unwrap());
    for known in [3, 4, 1] {
        let view = View::from_history(&rules, &shots[..known]).unwrap();
        assert_eq!(prepared.aim(&view, &mut Rng::new(1)), Ok(shots[known].0));
    }
    assert_fails!(
        prepared.aim(&View::parse(&rules, "A1 miss").unwrap(), &mut Rng::new(1)),
        Error::Strategy(_)
    );
}

fn first_candidate(name: &str) -> Strategy {
    Strategy::deterministic(name, |view| view.candidates().first().unwrap())
}

#[test]
fn an_identity_tells_what_a_name_stands_for() {
    let different = [
        strategy("density"),
        strategy("density:hit=12"),
        strategy("density").with_revision(2),
        strategy("lookahead"),
        strategy("lookahead:expect=edge"),
        strategy("density=hunt"),
        strategy("density=bot:density"),
        first_candidate("density"),
        first_candidate("density").with_revision(2),
        first_candidate("other").with_name("density"),
        passing_through(strategy("hunt")),
        passing_through(strategy("parity")),
    ];
    let identities = different.map(|strategy| strategy.identity());
    assert_eq!(std::collections::BTreeSet::from_iter(&identities).len(), identities.len());
    assert_eq!(String::from_iter(identities.iter().map(|text| &text[..1])), "bbbbbbpuuuuu");
    assert_eq!(strategy("m=HUNT").identity(), strategy("hunt").identity());
    assert_eq!(strategy("density:hit=8").identity(), strategy("density").identity());
    // Files hold it.
    assert_eq!(strategy("hunt").identity(), "b48717d2739e4a0a1");
}

#[test]
fn a_stored_name_has_the_identity_of_the_built_in_strategy_that_wrote_it() {
    let data = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/format-1");
    let (habit, weights) = (format!("{data}/habit.json"), format!("{data}/weights.json"));
    let with_files =
        strategy(&format!("lookahead:weights={weights}:effort=2:expect=habit:{habit}"));
    let retrained = with_files.with_weights(&Weights::load(&weights).unwrap()).unwrap();
    assert_eq!(retrained.identity(), with_files.identity());
    let files = [habit, weights].map(std::path::PathBuf::from);
    assert_eq!(passing_through(retrained.with_name("x")).input_files(), files);

    let stored = Strategy::identity_of_built_in;
    let others = ["hunt", "tuned:edge=0.1:hit=12", "robust:expect=uniform"].map(strategy);
    for current in others.iter().chain([&with_files]) {
        assert_eq!(stored(current.name(), current.revision()), Some(current.identity()));
        assert_ne!(stored(current.name(), current.revision() + 1).unwrap(), current.identity());
    }
    assert_eq!(stored("tuned:revision=1", 1).unwrap(), stored("tuned", 1).unwrap());
    for name in ["m", "Hunt", "density:hit=8", "hunt:expect=edge", "lookahead:weights=w", "bot:x"] {
        assert_eq!(stored(name, 1), None, "{name}");
    }
    assert_eq!(stored("hunt", 0), None);
}

#[test]
fn a_strategy_says_when_it_plays_as_another() {
    for (name, text) in
        [("tuned", "board 4 fleet 1"), ("tuned", "reveal sinks"), ("tuned:hit=8", "reveal sinks")]
    {
        let (rules, tuned) = (rules(text), strategy(name));
        let note = tuned.misfit(&rules).unwrap();
        assert!(note.starts_with(&format!("{name} plays as density")), "{note}");
        assert_same_games(&rules, tuned, strategy("density"), 20);
    }
    assert_eq!(strategy("tuned").misfit(&Rules::default()), None);

    let (rules, lookahead) = (rules("board 6x4 fleet 3,2"), strategy("lookahead:effort=1"));
    let note = lookahead.misfit(&rules).unwrap();
    let (_, rest) = note.split_once("plays as ").unwrap();
    assert_same_games(&rules, lookahead, strategy(rest.split(' ').next().unwrap()), 20);
}

#[test]
fn an_old_revision_cannot_be_asked_for() {
    let error = "tuned:revision=1".parse::<Strategy>().unwrap_err().to_string();
    assert!(error.contains("leave out 'revision=1'"), "{error}");
}

#[test]
fn a_sweep_varies_the_parameters_of_a_family() {
    let skip = Strategy::family("Skip", [("cells", 0.0), ("back", 0.0)], |values| {
        let (cells, is_backwards) = (values[0] as usize, values[1] > 0.0);
        Strategy::deterministic("any", move |view| {
            let open = Vec::from_iter(view.candidates().iter());
            let index = cells.min(open.len() - 1);
            open[if is_backwards { open.len() - 1 - index } else { index }]
        })
    });
    let run = Run::new(rules("board 4, fleet 2")).games(30);
    let sweep = Sweep::new(run.clone().strategy(skip.clone().with_revision(3)));
    let results = sweep.clone().vary("Skip:back", [1]).vary("Skip:cells", [0, 5]).play().unwrap();
    let summaries = results.runs().next().unwrap().summaries();
    assert_eq!(summaries[0].name(), "Skip:cells=0:back=1");
    assert_ne!(summaries[0].mean(), summaries[1].mean());

    let member = skip.with_parameter("cells", 5).unwrap().with_parameter("back", 1).unwrap();
    assert_ne!(member.identity(), skip.identity());
    assert_eq!(skip.with_parameter("cells", 0).unwrap().identity(), skip.identity());
    assert_eq!(run.strategy(member).play().unwrap().summaries()[0], summaries[1]);
    let unknown = sweep.vary("skip:cell", [1]).play().unwrap_err();
    assert!(unknown.to_string().contains("did you mean 'cells'"), "{unknown}");
}
