//! Runs, contests, searches and exact answers as calls.

use crate::{assert_fails, cell, rules, strategy};
use battlesim::*;
use std::sync::{Arc, Mutex};

fn run() -> Run {
    Run::new(rules("board 6, fleet 3,2"))
        .strategy(strategy("hunt"))
        .strategy(strategy("density"))
        .games(3000)
}

fn cancelled() -> Control {
    let control = Control::new();
    control.cancel();
    control
}

#[test]
fn kept_scores_are_those_of_the_replays_and_of_the_summary() {
    let results = run().keep_scores().play().unwrap();
    let scores = results.scores("hunt").unwrap();
    for game in [1, 1500, 3000] {
        assert_eq!(
            run().replay(&strategy("hunt"), game).unwrap().score(),
            scores[game as usize - 1]
        );
    }
    let total: f64 = scores.iter().map(|score| f64::from(score.shots())).sum();
    assert_eq!(results.summaries()[0].mean(), Some(total / 3000.0));
    assert_eq!(run().play().unwrap().scores("hunt"), None);
    assert_fails!(run().games(600_000_000).keep_scores().play(), Error::Input(_));
}

#[test]
fn results_are_saved_loaded_merged_and_compared() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let whole = run().play().unwrap();
    let shard = |index| run().shard(Shard::new(index, 2).unwrap());
    shard(1).play().unwrap().save(path("1")).unwrap();
    shard(2).output(path("2")).play().unwrap();
    let merged = Merge::new([path("2"), path("1")]).output(path("all")).join().unwrap();
    assert_eq!(merged.to_table(), whole.to_table());
    assert_eq!(Results::load(path("all")).unwrap().to_csv(), whole.to_csv());
    assert_eq!(Results::from_csv(&whole.to_csv()), Results::load(path("all")));
    assert_fails!(Merge::new([path("1")]).join(), Error::Mismatch(_));
    assert_fails!(Results::merge([]), Error::Mismatch(_));
    assert_fails!(
        run().seed(2).output(path("all")).resume().play_watched(|_| ()),
        Error::Mismatch(_)
    );

    let from_file = compare(&[path("all")], &TableOptions::new()).unwrap();
    let loaded = Results::load(path("all")).unwrap();
    assert_eq!(from_file.to_table(), Comparison::of([&loaded]).unwrap().to_table());
    assert!(Comparison::of([&whole]).unwrap().pairs[0].difference.is_paired());
    let paired = Comparison::of([&run().keep_scores().play().unwrap()]).unwrap();
    assert_eq!(Some(paired.pairs[0].difference), whole.difference("hunt", "density"));
}

#[test]
fn a_cancelled_run_is_saved_unfinished_and_is_then_spared() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("r.csv");
    let control = Control::new();
    let long = run().games(1_000_000_000).output(&path);
    let watch = |so_far: &Results| {
        if so_far.games() > 0 {
            control.cancel();
        }
    };
    let part = long.clone().control(control.clone()).play_watched(watch).unwrap();
    assert!(!part.is_finished());
    assert_eq!(Results::load(&path).unwrap().games(), part.games());
    assert_fails!(run().output(&path).play_watched(|_| ()), Error::OutputInUse(_));
    part.save(&path).unwrap();
    assert_fails!(run().seed(2).play().unwrap().save(&path), Error::OutputInUse(_));
    assert!(run().output(&path).overwrite().play().unwrap().is_finished());
}

#[test]
fn saving_replaces_only_an_earlier_state_of_the_same_results() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("r.csv");
    let play = |games| run().games(games).play().unwrap();
    play(10).save(&path).unwrap();
    play(20).save(&path).unwrap();
    assert_fails!(play(10).save(&path), Error::OutputInUse(_));
    assert_fails!(Habit::UNIFORM.save(Rules::default().board(), &path), Error::OutputInUse(_));
    play(10).save_over(&path).unwrap();
    assert_eq!(Results::load(&path).unwrap().games(), 10);
}

#[test]
fn a_strategy_of_ones_own_is_not_the_built_in_one_of_that_name() {
    let folder = tempfile::tempdir().unwrap();
    let small = Run::new(rules("board 4, fleet 2")).output(folder.path().join("r.csv")).resume();
    small.clone().strategy(strategy("density")).games(10).play().unwrap();
    let own = Strategy::deterministic("density", |view| view.candidates().first().unwrap());
    assert_fails!(small.strategy(own).games(20).play(), Error::Mismatch(_));
}

#[test]
fn an_error_in_a_wrapper_is_the_strategys() {
    let broken = Strategy::wrapping("broken", strategy("hunt"), |_, _, _| "?".parse());
    assert_fails!(run().strategy(broken).play_watched(|_| ()), Error::Strategy(_));
}

#[test]
fn other_work_can_be_cancelled_too() {
    assert_fails!(count(&rules("russian"), &cancelled()), Error::Cancelled);
    assert_fails!(solve(&rules("board 4, fleet 3,2"), &cancelled()), Error::Cancelled);
    assert_fails!(
        Hide::new(strategy("density")).search(&run().games(100_000).control(cancelled())),
        Error::Cancelled
    );
    assert_fails!(run().control(cancelled()).replay(&strategy("hunt"), 1), Error::Cancelled);
}

#[test]
fn progress_rises_to_the_total() {
    let seen = Arc::new(Mutex::new(Vec::new()));
    let log = seen.clone();
    let control = Control::new()
        .on_progress(move |progress| log.lock().unwrap().push((progress.done, progress.total)));
    let tune = Tune::built_in("density", &rules("board 6, fleet 3,2")).unwrap();
    let tuning = tune.search(&run().games(80_000).control(control)).unwrap();
    let seen = seen.lock().unwrap();
    assert!(
        seen.len() > 45 && seen.is_sorted() && seen.last() == Some(&(80_000, 80_000)),
        "{seen:?}"
    );
    assert_eq!(strategy(tuning.name()).name(), tuning.name());
}

#[test]
fn stopping_rules_end_at_the_same_game_on_any_thread() {
    let open_ended = run().games(1_000_000_000);
    for goal in [open_ended.clone().until_precision(0.1), open_ended.clone().until_decided(0.05)] {
        let results = goal.clone().threads(3).play().unwrap();
        assert!(results.is_finished() && !results.missed_goal());
        assert_eq!(goal.clone().on_this_thread().play().unwrap(), results);
        assert!(goal.games(2).play().unwrap().missed_goal());
    }
    assert_fails!(open_ended.clone().until_precision(f64::NAN).play(), Error::Input(_));
    assert_fails!(
        open_ended.until_precision(1.0).shard(Shard::new(1, 2).unwrap()).play(),
        Error::Input(_)
    );
}

#[test]
fn a_run_on_this_thread_uses_no_other() {
    let here = std::thread::current().id();
    let own = Strategy::deterministic("here", move |view| {
        assert_eq!(std::thread::current().id(), here);
        view.unshot().first().unwrap()
    });
    assert_eq!(run().strategy(own).on_this_thread().play().unwrap().games(), 3000);
}

#[test]
fn a_tournament_rates_its_strategies_and_has_the_records_of_its_duels() {
    let small = rules("board 6, fleet 3,2");
    let tournament =
        Contest::tournament(small.clone(), ["random", "hunt", "density"].map(strategy)).games(500);
    let standings = tournament.play().unwrap();
    assert!(standings.ratings().is_sorted_by_key(|rating| rating.interval.unwrap().0));
    let duel = Contest::duel(small, strategy("hunt"), strategy("density")).games(500);
    let mut stories = 0;
    let told = duel.play_telling(|story| {
        stories += story.matches("moves first").count();
        Ok(())
    });
    let record = standings.records()[2];
    assert_eq!(
        (record.sides, record.wins, stories),
        ([1, 2], told.unwrap().records()[0].wins, 500)
    );
    assert_fails!(tournament.placer_a(Placer::Edge).play(), Error::Input(_));
    assert_fails!(duel.games(0).play(), Error::Input(_));
}

#[test]
fn layouts_from_memory_are_played_and_written() {
    let small = rules("board 6, fleet 3,2");
    let hidden = Hide::new(strategy("density")).layouts(30).search(&run()).unwrap();
    let placer = Placer::from_layouts(&small, hidden.layouts()).unwrap();
    let played = run().placer(placer.clone()).games(hidden.after().layouts).play().unwrap();
    assert_eq!(played.summaries()[1].mean(), Some(hidden.after().mean));
    let file = tempfile::NamedTempFile::new().unwrap();
    LayoutListing::new(small.clone(), placer.clone())
        .games(hidden.after().layouts)
        .save(file.path())
        .unwrap();
    assert_eq!(Placer::from_file(file.path(), &small).unwrap().to_string(), placer.to_string());
}

#[test]
fn exact_answers_come_as_data() {
    let line = rules("board 6x1, fleet 3,2");
    assert_eq!(count(&line, &Control::new()).unwrap().to_u128(), Some(6));
    assert_eq!(solve(&line, &Control::new()).unwrap().total_shots(), Some(32));
    let analysis = analyze(&History::new(&line)).unwrap();
    assert_eq!(analysis.likeliest(), ["B1", "E1", "C1", "D1", "A1", "F1"].map(cell));
    assert_eq!(["C1", "Z9"].map(|at| analysis.chance(cell(at))), [5.0 / 6.0, 0.0]);
    assert_fails!(
        analyze(&History::parse(&line, "A1 miss, B1 miss").unwrap()),
        Error::Impossible { shot: 2, .. }
    );
}

#[test]
fn adjusted_figures_reach_summaries_differences_comparisons_and_replays() {
    let run = Run::new(rules("board 6, fleet 3,2")).games(2000).keep_scores();
    let run = run.strategy(strategy("hunt")).strategy(strategy("density"));
    let (plain, adjusted) = (run.play().unwrap(), run.clone().adjust().play().unwrap());
    assert_eq!(plain.scores("hunt"), adjusted.scores("hunt"));
    assert_eq!(plain.difference("hunt", "density"), adjusted.plain_difference("hunt", "density"));
    assert_eq!(plain.adjusted_difference("hunt", "density"), None);

    let means = |results: &Results| {
        Vec::from_iter(results.summaries().iter().filter_map(Summary::adjusted_mean))
    };
    let gap = adjusted.adjusted_difference("hunt", "density").unwrap();
    assert_eq!(adjusted.difference("hunt", "density"), Some(gap));
    assert!((gap.mean() - (means(&adjusted)[0] - means(&adjusted)[1])).abs() < 1e-9);
    assert_eq!(adjusted.adjusted_difference("density", "hunt").unwrap().mean(), -gap.mean());
    let compared = Comparison::of([&adjusted]).unwrap().pairs[0].adjusted.unwrap();
    assert!(compared.is_paired());
    assert!((compared.interval().unwrap().0 - gap.interval().unwrap().0).abs() < 1e-9);
    assert_eq!(means(&Results::from_csv(&adjusted.to_csv()).unwrap()), means(&adjusted));

    assert_eq!(run.replay(&strategy("hunt"), 7).unwrap().luck(), None);
    let replay = run.clone().adjust().replay(&strategy("hunt"), 7).unwrap();
    assert_eq!(replay.luck().unwrap().len(), usize::from(replay.score().shots()));
    assert!(!Placer::Sequential.can_adjust());
    assert_fails!(run.placer(Placer::Sequential).adjust().play(), Error::Input(_));
}

#[test]
fn a_duel_of_equals_is_seldom_decided_for_either() {
    let is_wrong = |&seed: &u64| {
        let duel = Contest::duel(rules("board 4, fleet 2"), strategy("hunt"), strategy("hunt"));
        let duel = duel.until_decided(0.03).games(1_000_000).seed(seed).on_this_thread();
        let (_, (low, high)) = duel.play().unwrap().lead().unwrap();
        assert!(low > 0.0 || high < 0.0 || -0.03 < low && high < 0.03, "{low} to {high}");
        low > 0.0 || high < 0.0
    };
    assert!((1..=200).filter(is_wrong).count() <= 10);
}
