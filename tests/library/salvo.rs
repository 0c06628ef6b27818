//! Salvos and labels.

use crate::{assert_fails, cell, rules, strategy};
use battlesim::*;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};

fn scores(rules: &Rules, strategy: Strategy, games: u64) -> Vec<Score> {
    let name = strategy.name().to_owned();
    let run = Run::new(rules.clone()).strategy(strategy).games(games).keep_scores();
    run.play().unwrap().scores(&name).unwrap().to_vec()
}

fn mean(rules: &Rules, strategy: Strategy, games: u64) -> Summary {
    Run::new(rules.clone()).strategy(strategy).games(games).play().unwrap().summaries().remove(0)
}

struct Batch<F>(F);

impl<F: Fn(&View) -> Cell> BatchTargeter for Batch<F> {
    fn aim(&mut self, positions: &mut [Position]) -> Result<Vec<Cell>, BatchError> {
        Ok(positions.iter().map(|position| self.0(position.view)).collect())
    }
}

struct Single<F>(F);

impl<F: Fn(&View) -> Cell> Targeter for Single<F> {
    fn aim(&mut self, view: &View, _: &mut Rng) -> Cell {
        self.0(view)
    }
}

/// The same function as each kind of strategy.
fn in_every_form(aim: fn(&View) -> Cell) -> [Strategy; 4] {
    [
        Strategy::new("single", move |_| Single(aim)),
        Strategy::deterministic("function", aim),
        Strategy::batched("batch", move |_| Batch(aim)),
        Strategy::wrapping("wrapper", Strategy::deterministic("inner", aim), |view, rng, inner| {
            inner.aim(view, rng)
        }),
    ]
}

#[test]
fn no_strategy_hears_an_answer_before_its_volley_is_whole() {
    static CHECKED: AtomicUsize = AtomicUsize::new(0);
    let spy = |view: &View| {
        assert_eq!(view.history().len() % 4, 0);
        // All that it shows follows from the earlier volleys alone.
        let before = View::from_history(view.rules(), view.history()).unwrap();
        let pending: Grid = view.pending().iter().copied().collect();
        assert_eq!(view.candidates(), before.candidates() - pending);
        assert_eq!((view.hits(), view.open_hits()), (before.hits(), before.open_hits()));
        assert!(view.afloat().eq(before.afloat()) && !view.is_won());
        CHECKED.fetch_add(pending.len(), Ordering::Relaxed);
        view.candidates().first().unwrap()
    };
    for strategy in in_every_form(spy) {
        let rules = rules("board 5, fleet 3,2,2, touch none, reveal labels, salvo 4");
        CHECKED.store(0, Ordering::Relaxed);
        assert_eq!(mean(&rules, strategy, 40).forfeits(), 0);
        assert!(CHECKED.load(Ordering::Relaxed) > 100);
    }
}

#[test]
fn a_volley_is_the_same_against_any_layout_that_gave_the_same_earlier_answers() {
    let rules = rules("board 4x3, fleet 2,2, salvo 3");
    for name in Strategy::built_in() {
        let mut volleys = std::collections::HashMap::new();
        let run = Run::new(rules.clone()).placer(Placer::All);
        let strategy = strategy(name);
        for number in 1..=40 {
            let mut game = Game::numbered(&rules, &Placer::All, 1, number).unwrap();
            let replayed = run.replay(&strategy, number).unwrap();
            let history = replayed.game().view().history();
            for (earlier, volley) in history.chunks(3).enumerate() {
                let cells: Vec<_> = volley.iter().map(|&(cell, _)| cell).collect();
                let heard: Vec<_> =
                    cells.iter().map(|&cell| game.call(cell).unwrap().len()).collect();
                assert_eq!(heard, [0, 0, 3]);
                if strategy.is_deterministic() {
                    let known =
                        volleys.entry(history[..3 * earlier].to_vec()).or_insert(cells.clone());
                    assert_eq!(*known, cells, "{name}");
                }
            }
            assert_eq!(game.view().history(), history);
        }
    }
}

#[test]
fn a_strategy_that_knows_nothing_of_salvos_plays_them() {
    let rules = rules("board 5, fleet 3,2, salvo 4");
    let by_history =
        |view: &View| view.rules().board().cells().iter().nth(view.history().len()).unwrap();
    let expected =
        scores(&rules, Strategy::deterministic("own", |view| view.unshot().first().unwrap()), 300);
    assert!(expected.iter().all(|score| score.shots() % 4 == 0 || score.shots() == 25));
    for strategy in in_every_form(by_history) {
        assert_eq!(scores(&rules, strategy, 300), expected);
    }
    let [single, function, batch, _] = in_every_form(|_| cell("A1"));
    for stuck in [single, function, batch] {
        assert_eq!(mean(&rules, stuck, 10).forfeits(), 10);
    }
}

struct Volleys(fn(&View) -> Vec<Cell>);

impl Targeter for Volleys {
    fn aim(&mut self, _: &View, _: &mut Rng) -> Cell {
        panic!("it chooses whole volleys")
    }

    fn volley(&mut self, view: &View, _: &mut Rng) -> Option<Vec<Cell>> {
        Some(self.0(view))
    }
}

#[test]
fn a_targeter_may_choose_a_whole_volley_which_must_be_one() {
    let rules = rules("board 5, fleet 3,2, salvo 4");
    let of = |choose: fn(&View) -> Vec<Cell>| Strategy::new("volleys", move |_| Volleys(choose));
    let in_order = of(|view| view.unshot().iter().take(view.shots_left()).collect());
    let expected =
        scores(&rules, Strategy::deterministic("own", |view| view.unshot().first().unwrap()), 99);
    assert_eq!(scores(&rules, in_order.clone(), 99), expected);
    let wrapped = Strategy::wrapping("wrapper", in_order, |view, rng, inner| inner.aim(view, rng));
    assert_eq!(scores(&rules, wrapped, 99), expected);
    let fault = |choose| {
        Run::new(rules.clone()).replay(&of(choose), 1).unwrap().fault().unwrap().to_owned()
    };
    assert!(fault(|_| vec![cell("A1")]).contains("1 cell for a volley of 4"));
    assert!(fault(|_| vec![cell("A1"); 4]).contains("A1 twice"));
    assert!(fault(|_| ["A1", "B1", "C1", "F1"].map(cell).into()).contains("off the board"));
}

#[test]
fn a_game_answers_no_shot_outside_a_volley_and_the_last_volley_lands_whole() {
    let mut game =
        Game::new(&rules("board 4x1, fleet 1, salvo 3"), &["A1".parse().unwrap()]).unwrap();
    assert_eq!(game.fire(cell("A1")), Err(Foul::OutsideAVolley));
    assert_eq!(game.call(cell("A1")).unwrap(), []);
    assert_eq!(game.call(cell("A1")), Err(Foul::Repeated));
    assert_eq!((game.view().pending(), game.view().shots_left()), (&[cell("A1")][..], 2));
    assert!(!game.is_won());
    game.call(cell("C1")).unwrap();
    game.call(cell("B1")).unwrap();
    assert_eq!(game.view().to_string(), "A1 sunk 1, C1 miss, B1 miss");
    assert_eq!(game.call(cell("D1")), Err(Foul::AfterTheEnd));
    assert!(View::from_history(game.view().rules(), game.view().history()).unwrap().is_won());
}

/// Some cells of the classic board, a bit each in reading order. Unoptimised, a `Grid` is far slower.
fn bits(cells: Grid) -> u128 {
    cells.rows()[..10].iter().rev().fold(0, |bits, &row| bits << 10 | u128::from(row))
}

/// The five cells with the most berths, each counting eight times for an open hit.
fn five_best(view: &View) -> Vec<Cell> {
    static BERTHS_BY_LENGTH: LazyLock<[Vec<u128>; 6]> = LazyLock::new(|| {
        let board = Rules::default().board();
        std::array::from_fn(|length| {
            Berth::all(board, length).map(|berth| bits(berth.cells())).collect()
        })
    });
    let open_hits = bits(view.open_hits());
    let usable = bits(view.candidates()) | open_hits;
    let mut scores = [0_u32; 100];
    for length in view.afloat() {
        for &berth in &BERTHS_BY_LENGTH[length] {
            let mut left = if berth & !usable == 0 { berth } else { continue };
            let hits = (berth & open_hits).count_ones();
            let weight = 1 << (3 * if hits < 4 { hits } else { 4 });
            while left != 0 {
                scores[left.trailing_zeros() as usize] += weight;
                left &= left - 1;
            }
        }
    }
    let mut unshot = bits(view.unshot());
    let take_best = |_| {
        let mut best = unshot.trailing_zeros() as usize;
        for index in 0..100 {
            if unshot >> index & 1 == 1 && scores[index] > scores[best] {
                best = index;
            }
        }
        unshot &= !(1 << best);
        view.rules().board().cell(best).unwrap()
    };
    (0..view.shots_left()).map(take_best).collect()
}

#[test]
#[ignore = "long"]
fn density_needs_half_a_volley_fewer_than_its_five_best_cells() {
    let rules = rules("classic, salvo 5");
    let games = 20_000;
    let plain = mean(&rules, Strategy::new("five-best", |_| Volleys(five_best)), games);
    let density = mean(&rules, strategy("density"), games);
    assert!(density.volleys().unwrap() + 0.5 < plain.volleys().unwrap());
}

#[test]
#[ignore = "long"]
fn density_gains_from_labels() {
    let [names, labels] =
        ["classic", "hasbro"].map(|name| mean(&rules(name), strategy("density"), 200_000));
    assert!(labels.interval().unwrap().1 + 0.1 < names.interval().unwrap().0);
}

#[test]
fn labels_tell_twins_apart_and_locate_their_wrecks() {
    let rules = rules("board 4x2, fleet 2,2, reveal labels");
    let view = View::parse(&rules, "B1 hit 2 ship=1, C1 hit ship=2, A1 sunk ship=1").unwrap();
    assert_eq!(view.to_string(), "B1 hit 2 ship=1, C1 hit 2 ship=2, A1 sunk 2 ship=1");
    assert_eq!((view.open_hits(), view.hits_on(1).len()), (view.hits_on(2), 2));
    for shots in ["A1 hit ship=1, B2 sunk ship=1", "A1 hit ship=1, B1 hit ship=1", "A1 hit 2"] {
        assert_fails!(View::parse(&rules, shots), Error::Impossible { .. });
    }
    assert_fails!(View::parse(&rules, "A1 hit ship=3"), Error::Input(_));
}

#[test]
fn analysis_under_labels_agrees_with_trying_every_layout() {
    let rules = rules("board 4, fleet 3,2,2,1,1, reveal labels");
    let mut all = Vec::new();
    let total = count(&rules, &Control::new()).unwrap().to_u128().unwrap() as u64;
    Placer::All
        .deal(&rules, 1, total, |layout| {
            all.push(Game::new(&rules, layout).unwrap());
            Ok(())
        })
        .unwrap();
    for seed in 0..4 {
        let (mut game, mut rng, mut left) =
            (Game::from_seed(&rules, seed).unwrap(), Rng::new(seed), all.clone());
        while !game.is_won() {
            let shot = rng.pick(game.view().unshot()).unwrap();
            let answer = game.fire(shot);
            left.retain_mut(|other| other.fire(shot) == answer);
            let analysis = analyze(&game.view().into()).unwrap();
            assert_eq!(analysis.exact_layouts().unwrap().to_u128(), Some(left.len() as u128));
            for cell in game.view().unshot() {
                let covers = |other: &&Game| other.layout().iter().any(|ship| ship.contains(cell));
                let chance = left.iter().filter(covers).count() as f64 / left.len() as f64;
                assert!((analysis.chance(cell) - chance).abs() < 1e-12);
            }
        }
    }
}

#[test]
#[ignore = "long"]
fn german_layouts_cover_each_cell_as_often_as_the_analysis_says() {
    const LAYOUTS: u64 = 20_000;
    let rules = rules("german");
    let analysis = analyze(&History::new(&rules)).unwrap();
    let mut covered = [[0.0; 10]; 10];
    let take_in = |layout: &[Berth]| {
        Game::new(&rules, layout).unwrap();
        for cell in layout.iter().flat_map(|ship| ship.iter()) {
            covered[cell.row()][cell.column()] += 1.0 / LAYOUTS as f64;
        }
        Ok(())
    };
    Placer::Uniform.deal(&rules, 1, LAYOUTS, take_in).unwrap();
    for cell in rules.board().cells() {
        let chance = analysis.chance(cell);
        let error =
            (chance * (1.0 - chance) / LAYOUTS as f64).sqrt().hypot(analysis.standard_error(cell));
        assert!((covered[cell.row()][cell.column()] - chance).abs() < 4.0 * error, "{cell}");
    }
}
