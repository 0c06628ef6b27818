//! Uses the library as the documentation of release 0.1 showed it.

use battlesim::{
    Answer, Berth, Board, Cell, Error, Fleet, Grid, Parameter, Placer, Player, Reply, Reveal, Rng,
    Rules, Run, Strategy, Targeter, Touch, Tune, Turns, View,
};
use std::fmt::{Debug, Display};
use std::str::FromStr;
use std::sync::{Arc, Mutex};

/// Shoots A1 for ever. It has only the method that the trait requires.
struct Stubborn;

impl Targeter for Stubborn {
    fn aim(&mut self, _: &View, _: &mut Rng) -> Cell {
        cell("A1")
    }
}

fn cell(text: &str) -> Cell {
    text.parse().unwrap()
}

fn grid(cells: &str) -> Grid {
    cells.split_whitespace().map(cell).collect()
}

fn rules(board: &str, fleet: &str) -> Rules {
    Rules::new(board.parse().unwrap(), fleet.parse().unwrap()).unwrap()
}

fn in_order() -> Strategy {
    Strategy::deterministic("in-order", |view| view.candidates().first().unwrap())
}

fn small_run() -> Run {
    Run::new(rules("5", "3,2")).strategy(in_order()).games(10)
}

fn dealt(placer: &Placer, rules: &Rules, games: u64) -> Result<Vec<Vec<Berth>>, Error> {
    let mut layouts = Vec::new();
    placer.deal(rules, 7, games, |layout| {
        layouts.push(layout.to_vec());
        Ok(())
    })?;
    Ok(layouts)
}

#[track_caller]
fn assert_bad_input<T: Debug>(result: Result<T, Error>) {
    assert!(result.as_ref().is_err_and(Error::is_bad_input), "{result:?}");
}

#[track_caller]
fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() < 0.005, "{found} is not {expected}");
}

#[test]
fn errors_print_their_message() {
    assert_eq!(Error::Input(String::from("wrong").into()).to_string(), "wrong");
    assert_eq!(Error::Failed(String::from("broken")).to_string(), "broken");
}

#[test]
fn cells() {
    let f7 = Cell::new(5, 6).unwrap();
    assert_eq!((f7.column(), f7.row()), (5, 6));
    assert_eq!(format!("{f7} {f7:?} {f7:>3}"), "F7 F7  F7");
    assert_eq!(["f7", "F 7", "F-7", "F07", "7F"].map(cell), [f7; 5]);
    assert!(cell("Z1") < cell("A2"));
    assert_eq!([Cell::new(26, 0), Cell::new(0, 26)], [None, None]);
    assert_bad_input("A27".parse::<Cell>());
}

#[test]
fn grids() {
    const EMPTY: Grid = Grid::new();
    assert!(EMPTY.is_empty() && EMPTY == Grid::default() && EMPTY.first().is_none());
    let mut cells = grid("A2 C1");
    cells.insert(cell("B1"));
    cells.remove(cell("C1"));
    assert!(cells.contains(cell("B1")) && !cells.contains(cell("C1")) && !cells.is_empty());
    assert_eq!((cells.len(), cells.first()), (2, Some(cell("B1"))));
    assert_eq!(Vec::from_iter(cells.iter()), [cell("B1"), cell("A2")]);
    assert_eq!(format!("{cells:?}"), "{B1, A2}");
    assert_eq!(grid("A1 Z26").neighbours(), grid("B1 A2 Y26 Z25"));

    let (a, b) = (grid("A1 B1"), grid("B1 C1"));
    assert_eq!([a | b, a & b, a - b], [grid("A1 B1 C1"), grid("B1"), grid("A1")]);
    let [mut union, mut common, mut rest] = [a; 3];
    union |= b;
    common &= b;
    rest -= b;
    assert_eq!([union, common, rest], [a | b, a & b, a - b]);
}

#[test]
fn random_numbers() {
    let mut rng = Rng::new(7);
    assert_eq!(rng.next_u32(), 280_372_318);
    assert_eq!(rng.next_u64(), 12_524_690_093_917_953_167);
    assert_eq!(rng.below(1000), 568);
    assert_eq!(rng.pick(Rules::default().board().cells()), Some(cell("A10")));
    assert_eq!((rng.below(0), rng.pick(Grid::new())), (0, None));
    assert_ne!(rng, Rng::new(7));
}

#[test]
fn boards_and_fleets() {
    let board = Board::new(3, 2).unwrap();
    assert_eq!((board.width(), board.height(), board.to_string()), (3, 2, "3x2".into()));
    assert_eq!(board.cells(), grid("A1 B1 C1 A2 B2 C2"));
    assert!(board.contains(cell("C2")) && !board.contains(cell("B3")));
    assert_eq!(["3x2".parse(), "4".parse()], [Ok(board), Board::new(4, 4)]);
    assert_bad_input(Board::new(0, 5));
    assert_bad_input(Board::new(5, 27));
    assert_bad_input("big".parse::<Board>());

    let fleet: Fleet = "Patrol Boat:2,5".parse().unwrap();
    assert_eq!(fleet.lengths(), [5, 2]);
    assert_eq!(fleet.to_string(), "5,Patrol Boat:2");
    assert_eq!("5+4".parse::<Fleet>().unwrap().lengths(), [5, 4]);
    for wrong in ["", "0", "27", "1st:3", "Twin:3,Twin:2", &["1"; 65].join(",")] {
        assert_bad_input(wrong.parse::<Fleet>());
    }
}

#[test]
fn the_words_of_the_rules() {
    fn check<T: FromStr<Err = Error> + Display + Debug + PartialEq>(values: &[T], words: &str) {
        assert_eq!(Vec::from_iter(values.iter().map(T::to_string)).join(" "), words);
        assert_eq!(Vec::from_iter(words.split(' ').map(|word| word.parse::<T>().unwrap())), values);
        assert_bad_input("other".parse::<T>());
    }
    let touches = [Touch::Any, Touch::Corners, Touch::None];
    let reveals = [Reveal::Hits, Reveal::Sinks, Reveal::Names, Reveal::Wrecks, Reveal::Ships];
    let turns = [Turns::Alternate, Turns::Streak, Turns::Rounds];
    check(&touches, "any corners none");
    check(&reveals, "hits sinks names wrecks ships");
    check(&turns, "alternate streak rounds");
    assert_eq!(touches.map(|touch| touch as u8), [0, 1, 2]);
    assert_eq!(reveals.map(|reveal| reveal as u8), [0, 1, 2, 3, 4]);
    assert_eq!(turns.map(|turns| turns as u8), [0, 1, 2]);
}

#[test]
fn presets_and_other_rules() {
    let described = |rules: Rules| format!("{rules}, {}", rules.turns());
    for (name, expected) in [
        ("classic", "board 10x10, fleet 5,4,3,3,2, touch any, reveal names, rounds"),
        ("streak", "board 10x10, fleet 5,4,3,3,2, touch any, reveal names, streak"),
        ("blind", "board 10x10, fleet 5,4,3,3,2, touch any, reveal hits, alternate"),
        ("compact", "board 8x8, fleet 5,4,3,3,2, touch none, reveal wrecks, streak"),
        ("flotilla", "board 10x10, fleet 4,3,3,2,2,2,1,1,1, touch any, reveal ships, streak"),
        ("russian", "board 10x10, fleet 4,3,3,2,2,2,1,1,1,1, touch none, reveal wrecks, streak"),
    ] {
        assert_eq!(described(Rules::preset(name).unwrap()), expected);
    }
    assert_eq!(Rules::preset("classic"), Ok(Rules::default()));
    let plain = rules("5", "3,2");
    assert_eq!(described(plain.clone()), "board 5x5, fleet 3,2, touch any, reveal names, rounds");
    let wide = Board::new(7, 2).unwrap();
    let own = plain.with_touch(Touch::None).with_reveal(Reveal::Sinks).with_turns(Turns::Streak);
    let own = own.with_board(wide).unwrap();
    assert_eq!((own.board(), own.fleet().lengths()), (wide, &[3, 2][..]));
    assert_eq!(
        (own.touch(), own.reveal(), own.turns()),
        (Touch::None, Reveal::Sinks, Turns::Streak)
    );

    let tiny = Board::new(2, 2).unwrap();
    assert_bad_input(Rules::preset("other"));
    assert_bad_input(Rules::new(tiny, own.fleet().clone()));
    assert_bad_input(own.with_board(tiny));
}

#[test]
fn placers_and_berths() {
    let (small, line) = (rules("5", "3,2"), rules("4x1", "2"));
    let told =
        |placer, rules, games| format!("{placer} {:?}", dealt(&placer, rules, games).unwrap());
    assert_eq!(Placer::default(), Placer::Uniform);
    assert_eq!(told(Placer::Uniform, &small, 2), "uniform [[C1-C3, A2-B2], [B1-D1, D4-E4]]");
    assert_eq!(told(Placer::Sequential, &small, 2), "sequential [[A2-C2, B4-B5], [C4-E4, C1-D1]]");
    assert_eq!(told(Placer::Edge, &small, 2), "edge [[E1-E3, B1-C1], [A1-C1, C5-D5]]");
    assert_eq!(told(Placer::All, &line, 3), "all [[A1-B1], [B1-C1], [C1-D1]]");

    let berth = dealt(&Placer::Uniform, &small, 1).unwrap()[0][0];
    assert_eq!((berth.first(), berth.last(), berth.length()), (cell("C1"), cell("C3"), 3));
    assert_eq!((berth.cells(), berth.to_string()), (grid("C1 C2 C3"), "C1-C3".into()));

    assert_bad_input(dealt(&Placer::All, &line, 4));
    assert_bad_input(dealt(&Placer::Uniform, &rules("3", "3,3,3,3"), 1));
    let own = Error::Failed("enough".into());
    assert_eq!(Placer::Uniform.deal(&small, 1, 5, |_| Err(own.clone())), Err(own));
}

#[test]
fn layouts_files() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/format-1/layouts.csv");
    let (classic, small) = (Rules::default(), rules("5", "3,2"));
    let placer = Placer::from_file(path, &classic).unwrap();
    assert!(matches!(placer, Placer::List(_)));
    assert_eq!(placer.to_string(), "file:4dc28d4ec5e2c0cd");
    let layouts = dealt(&placer, &classic, 4).unwrap();
    assert_eq!((layouts[0][0].to_string(), &layouts[3]), ("E6-E10".into(), &layouts[0]));
    let run = Run::new(classic.clone()).strategy("hunt".parse().unwrap()).placer(placer.clone());
    assert_eq!(run.games(3).play().unwrap().summaries()[0].mean(), Some(67.0));

    assert_bad_input(Placer::from_file(path, &small));
    assert_bad_input(Placer::from_file("no-such-file.csv", &classic));
    assert_bad_input(dealt(&placer, &small, 1));
    assert_bad_input(small_run().placer(placer).play());
}

#[test]
fn a_targeter_sees_what_the_rules_reveal() {
    struct Scripted {
        shots: Vec<Cell>,
        last_view: Arc<Mutex<Option<View>>>,
    }
    impl Targeter for Scripted {
        fn start(&mut self, _: &mut Rng) {
            self.shots = ["B2", "A2", "E5", "C3", "C2", "C1"].map(cell).to_vec();
        }
        fn aim(&mut self, view: &View, _: &mut Rng) -> Cell {
            *self.last_view.lock().unwrap() = Some(view.clone());
            self.shots.pop().unwrap()
        }
    }
    let last_view = Arc::new(Mutex::new(None));
    let shared = last_view.clone();
    let scripted =
        Strategy::new("scripted", move |_| Scripted { shots: vec![], last_view: shared.clone() });
    let rules = rules("5", "3,2").with_reveal(Reveal::Wrecks);
    let results = Run::new(rules.clone()).strategy(scripted).seed(7).games(1).play().unwrap();
    assert_eq!(results.summaries()[0].mean(), Some(6.0));

    let view = last_view.lock().unwrap().take().unwrap();
    assert_eq!(view.rules(), &rules);
    let told = view.history().iter().map(|(cell, answer)| format!("{cell} {answer}"));
    assert_eq!(Vec::from_iter(told), ["C1 hit", "C2 hit", "C3 sunk 3 C1-C3", "E5 miss", "A2 hit"]);
    assert_eq!((view.hits(), view.open_hits()), (grid("C1 C2 C3 A2"), grid("A2")));
    assert_eq!(view.unshot(), rules.board().cells() - grid("C1 C2 C3 E5 A2"));
    assert_eq!(view.candidates(), view.unshot());
    assert_eq!(Vec::from_iter(view.afloat()), [2]);
    let [hit, sunk, miss] = [1, 2, 3].map(|shot| view.history()[shot].1);
    assert_eq!([miss, hit, sunk].map(Answer::is_hit), [false, true, true]);
    assert_eq!([miss, hit, sunk].map(Answer::is_sunk), [false, false, true]);
    assert_eq!([miss, hit, sunk].map(Answer::length), [None, None, Some(3)]);
    assert_eq!((hit.wreck(), sunk.wreck().map(Berth::cells)), (None, Some(grid("C1 C2 C3"))));
    assert!(miss < hit && hit < sunk);
}

#[test]
fn strategies() {
    let names: Vec<&'static str> = Strategy::built_in().collect();
    for name in "random hunt parity density tuned posterior lookahead optimal".split(' ') {
        assert!(names.contains(&name), "{name}");
        assert_eq!(name.parse::<Strategy>().unwrap().name(), name);
    }
    for name in ["density:hit=12", "bot:python3 bot.py"] {
        assert_eq!(name.parse::<Strategy>().unwrap().name(), name);
    }
    for wrong in ["other", "hunt:hit=2", "density:other=1", "density:hit=-1", "bot:"] {
        assert_bad_input(wrong.parse::<Strategy>());
    }
}

#[test]
fn results_of_a_sample() {
    let hunt = Run::new(Rules::default()).strategy("hunt".parse().unwrap());
    assert_eq!(hunt.play().unwrap().summaries()[0].mean(), Some(62.80033));
    let run = hunt.strategy("parity".parse().unwrap()).games(1000).seed(7);
    let results = run.play().unwrap();
    assert_eq!(run.threads(3).play().unwrap(), results);
    assert!(results.to_string().contains("50.10 to 51.17"), "{results}");

    let hunt = &results.summaries()[0];
    assert_eq!((hunt.name(), hunt.games(), hunt.forfeits()), ("hunt", 1000, 0));
    assert_eq!(hunt.mean(), Some(62.676));
    assert_near(hunt.sd().unwrap(), 13.4097);
    assert_near(hunt.interval().unwrap().0, 61.8439);
    assert_near(hunt.interval().unwrap().1, 63.5081);
    assert_eq!([0, 50, 90, 100].map(|at| hunt.percentile(at)), [32, 62, 81, 99].map(Some));

    let difference = results.difference("hunt", "parity").unwrap();
    assert!(difference.is_paired());
    assert_near(difference.mean(), 12.043);
    assert_near(difference.interval().unwrap().0, 11.28);
    assert_near(difference.interval().unwrap().1, 12.81);
    assert_eq!(results.difference("hunt", "other"), None);
}

#[test]
fn results_of_every_layout_and_of_forfeits() {
    let run = Run::new(rules("4x1", "2")).strategy(in_order()).placer(Placer::All);
    let exact = &run.play().unwrap().summaries()[0];
    assert_eq!(Vec::from_iter(exact.distribution()), [(2, 1), (3, 1), (4, 1)]);
    assert_eq!(exact.interval(), Some((3.0, 3.0)));

    let run = small_run().strategy(Strategy::new("stubborn", |_| Stubborn));
    let stubborn = &run.play().unwrap().summaries()[1];
    assert_eq!((stubborn.forfeits(), stubborn.mean(), stubborn.interval()), (10, Some(25.0), None));
}

#[test]
fn runs_save_and_resume() {
    let folder = tempfile::tempdir().unwrap();
    let (results, games) = (folder.path().join("results.csv"), folder.path().join("games.csv"));
    let saving = small_run().output(&results).per_game(games.clone()).resume();
    saving.play().unwrap();
    let resumed = saving.clone().games(20).play().unwrap();
    assert_eq!(resumed.summaries(), small_run().games(20).play().unwrap().summaries());
    assert_eq!(std::fs::read_to_string(games).unwrap().lines().count(), 21);

    assert_bad_input(saving.play());
    assert_bad_input(saving.games(20).seed(2).play());
    let revised = Run::new(rules("5", "3,2")).strategy(in_order().with_revision(2)).games(20);
    assert_bad_input(revised.output(&results).resume().play());
    assert_bad_input(small_run().resume().play());
    assert_bad_input(small_run().output(&results).per_game(&results).play());
    assert_bad_input(small_run().output(folder.path().join("absent/results.csv")).play());
}

#[test]
fn runs_that_are_refused() {
    for run in [
        Run::new(Rules::default()),
        small_run().games(0),
        small_run().games(1_000_000_000_001),
        small_run().seed(1_000_000_000_000),
        small_run().threads(0),
        small_run().threads(1025),
        small_run().strategy(in_order()),
        small_run().strategy(Strategy::new(" padded", |_| Stubborn)),
        small_run().strategy("bot:./no-such-program".parse().unwrap()),
        Run::new(rules("3", "3,3,3,3")).strategy(in_order()),
        Run::new(Rules::default()).strategy("optimal".parse().unwrap()).games(1),
    ] {
        assert_bad_input(run.play());
    }
}

#[test]
#[cfg(target_os = "linux")]
fn runs_that_fail() {
    for run in [
        small_run().output("/dev/full"),
        small_run().per_game("/dev/full"),
        small_run().strategy("bot:false".parse().unwrap()),
    ] {
        let result = run.play();
        assert!(result.as_ref().is_err_and(|error| !error.is_bad_input()), "{result:?}");
    }
}

#[test]
fn tuning() {
    // Above a half, it follows up its hits.
    let tune = Tune::new(|values| {
        let follows = values[0] > 0.5;
        Strategy::deterministic("switch", move |view| {
            let beside = (view.open_hits().neighbours() & view.candidates()).first();
            beside.filter(|_| follows).or(view.candidates().first()).unwrap()
        })
    });
    let budget = Run::new(rules("8", "4")).games(30_000);
    assert_bad_input(tune.search(&budget));
    assert_bad_input(tune.clone().parameter(Parameter::new("x", 2.0, 0.0..=1.0)).search(&budget));

    let tune = tune.parameter(Parameter::new("follows", 0.45, 0.0..=1.0));
    let tuning = tune.search(&budget).unwrap();
    assert!(matches!(tuning.values(), [value] if *value > 0.5), "{:?}", tuning.values());
    assert!(tuning.gain().interval().unwrap().0 > 0.0);
    assert_bad_input(tune.search(&budget.clone().games(999)));
    assert_bad_input(tune.search(&budget.placer(Placer::All)));
}

#[test]
fn players() {
    assert_eq!([Player::new(), Player::default()].map(|player| player.ships_remaining()), [9, 9]);
    let targets = |mut player: Player| std::iter::from_fn(|| player.next_target()).count();
    assert_eq!([8, 27].map(|size| targets(Player::with_size(size).unwrap())), [64, 144]);
    assert_bad_input(Player::with_size(0));
    assert_bad_input(Player::with_size(4));
    assert_bad_input(Player::with_rules(&rules("3", "3,3,3,3"), 1));

    let named = rules("5", "Cruiser:3,Boat:2").with_reveal(Reveal::Ships);
    let mut player = Player::with_rules(&named, 7).unwrap();
    let picture = player.display();
    let second_row = picture.lines().nth(2).unwrap();
    assert_eq!(Vec::from_iter(second_row.split_whitespace()), ["2", "2", "2", "1", ".", "."]);
    let replies = ["A1", "A2", "B2"].map(|target| player.incoming(target).unwrap());
    let sentences = replies.each_ref().map(Reply::to_string);
    assert_eq!(sentences, ["Miss.", "Hit the Boat.", "Sunk the Boat."]);
    assert_eq!(replies.each_ref().map(Reply::is_hit), [false, true, true]);
    assert_eq!(replies.each_ref().map(Reply::is_sunk), [false, false, true]);
    for wrong in ["A1", "F1", "other"] {
        assert_bad_input(player.incoming(wrong));
    }
    assert_eq!(player.ships_remaining(), 1);
}
