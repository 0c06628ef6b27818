use crate::{assert_fails, cell, rules, strategy};
use battlesim::{
    Berth, Cell, Control, Error, Game, Grade, Grader, Habit, History, Log, LoggedGame, Losses,
    Match, Part, Placer, Review, Rng, Rules, Run, Strategy, View,
};

fn review(reference: &str) -> Review {
    Review::against(strategy(reference)).worst(0)
}

fn grader(rules: &Rules, reference: &str, placer: &Placer) -> Grader {
    Grader::new(rules, &strategy(reference), placer, &Control::new()).unwrap()
}

/// A strategy's games from number `first` on, as a log has them.
fn logged(run: &Run, player: &Strategy, first: u64, games: u64) -> Vec<LoggedGame> {
    let game = |number: u64| {
        let history = History::from(run.replay(player, number).unwrap().game().view());
        LoggedGame::new(player.name(), &number.to_string(), history)
    };
    (first..first + games).map(game).collect()
}

fn all_layouts(rules: &Rules) -> Vec<Vec<Berth>> {
    let count = battlesim::count(rules, &Control::new()).unwrap().to_u128().unwrap();
    let mut all = Vec::new();
    let keep = |layout: &[Berth]| {
        all.push(layout.to_vec());
        Ok(())
    };
    Placer::All.deal(rules, 1, count as u64, keep).unwrap();
    all
}

/// The exact loss of a turn, from every layout that agrees, and the chance of its first cell.
fn by_brute_force(
    game: &LoggedGame,
    turn: usize,
    layouts: &[Vec<Berth>],
    reference: &str,
) -> (f64, f64) {
    let (rules, cells) = (game.history().rules(), &game.turns()[turn]);
    let mut reference = strategy(reference).prepare(rules).unwrap();
    let mut finish = |mut game: Game, first: &[Cell]| {
        for &cell in first {
            game.call(cell).unwrap();
        }
        while !game.is_won() {
            game.call(reference.aim(game.view(), &mut Rng::new(1)).unwrap()).unwrap();
        }
        game.view().history().len() as f64
    };
    let (mut agreeing, mut lost, mut hits) = (0.0, 0.0, 0.0);
    for layout in layouts {
        let mut played = Game::new(rules, layout).unwrap();
        let is_legal = game.before(turn).iter().all(|&(cell, _)| played.call(cell).is_ok());
        if is_legal && played.view().history() == game.before(turn) && !played.is_won() {
            agreeing += 1.0;
            lost += finish(played.clone(), cells) - finish(played, &[]);
            hits += f64::from(layout.iter().any(|berth| berth.contains(cells[0])));
        }
    }
    (lost / agreeing, hits / agreeing)
}

const SMALL_RULES: [&str; 7] = [
    "board 4, fleet 3,2",
    "board 4x3, fleet 2,2, reveal labels",
    "board 5x3, fleet 3,1, touch none, reveal hits",
    "board 4, fleet 3,2, reveal sinks, salvo 3",
    "board 4, fleet XX/X.,2, reveal wrecks, land B2",
    "board 4x3, fleet HX/X.,HX, reveal sinks",
    "board 4x3, fleet HXX,HX, reveal hits",
];

#[test]
fn the_losses_of_single_shots_agree_with_brute_force() {
    for text in SMALL_RULES {
        let (rules, layouts) = (rules(text), all_layouts(&rules(text)));
        let mut grader = grader(&rules, "density", &Placer::Uniform).standard_error(0.25);
        for game in logged(&Run::new(rules.clone()), &strategy("random"), 1, 2) {
            for turn in 0..game.turns().len() {
                let grade = grader.grade(&game, turn).unwrap();
                let (loss, chance) = by_brute_force(&game, turn, &layouts, "density");
                let at = format!("{text}, {:?}: {loss}, {grade:?}", game.before(turn));
                assert!((grade.loss - loss).abs() <= 4.5 * grade.error + 0.02, "{at}");
                assert!((grade.shots[0].chance - chance).abs() < 1e-9, "{at}");
            }
        }
    }
}

#[test]
fn a_shots_chance_allows_for_the_game_having_gone_on() {
    // Had B1 been the head, its hit would have ended the game. So the ship is on B1, C1 and D1.
    let rules = rules("board 4x1, fleet XHX, reveal hits");
    let game = LoggedGame::new("Ann", "1", History::parse(&rules, "B1 hit, D1 hit").unwrap());
    let shot = grader(&rules, "density", &Placer::Uniform).grade(&game, 1).unwrap().shots[0];
    assert!((shot.chance - 1.0).abs() < 1e-9 && shot.bits < 1e-9, "{shot:?}");
}

#[test]
fn a_habit_weights_the_layouts() {
    let rules = rules("board 4, fleet 3,2");
    let is_on_edge = |cell: Cell| [cell.row(), cell.column()].iter().any(|at| [0, 3].contains(at));
    let mut layouts = all_layouts(&rules);
    layouts.retain(|layout| layout.iter().all(|berth| berth.iter().all(is_on_edge)));
    let game = LoggedGame::new("Ann", "1", History::parse(&rules, "B1 miss, B2 miss").unwrap());
    let mut grader = grader(&rules, "density", &Habit::EDGE.into());
    for turn in 0..2 {
        let grade = grader.grade(&game, turn).unwrap();
        let (loss, chance) = by_brute_force(&game, turn, &layouts, "density");
        assert!((grade.loss - loss).abs() <= 4.0 * grade.error + 1e-9, "{loss}, {grade:?}");
        assert!((grade.shots[0].chance - chance).abs() < 1e-6);
        assert_eq!(grade.is_in(Part::Blunders), turn == 1);
    }
}

#[test]
fn a_strategys_parts_over_all_layouts_are_the_sums_of_its_exact_losses() {
    for text in SMALL_RULES {
        let (rules, layouts) = (rules(text), all_layouts(&rules(text)));
        let player = Strategy::deterministic("in-order", |view| view.candidates().first().unwrap());
        let run = Run::new(rules.clone()).placer(Placer::All).strategy(player.clone());
        let mut known = std::collections::HashMap::new();
        let mut sums = [0.0; 2];
        for game in logged(&run, &player, 1, layouts.len() as u64) {
            for turn in 0..game.turns().len() {
                let (loss, is_finishing) =
                    *known.entry(game.before(turn).to_vec()).or_insert_with(|| {
                        let view = View::from_parts(&rules, game.before(turn), &[], 1);
                        (
                            by_brute_force(&game, turn, &layouts, "density").0,
                            !view.open_hits().is_empty(),
                        )
                    });
                sums[usize::from(is_finishing)] += loss / layouts.len() as f64;
            }
        }
        let losses = review("density").strategies(&run).unwrap();
        for (part, sum) in [Part::Searching, Part::Finishing].into_iter().zip(sums) {
            let found = losses.part("in-order", part).unwrap();
            assert!((found.loss() - sum).abs() < 1e-9, "{text}, {part}: {sum}, {found:?}");
            assert_eq!(found.interval(), Some((found.loss(), found.loss())));
        }
    }
}

#[test]
fn nothing_gains_on_optimal() {
    let rules = rules("board 4, fleet 3");
    let run = Run::new(rules.clone()).placer(Placer::All).strategy(strategy("posterior"));
    let losses = review("optimal").strategies(&run).unwrap();
    assert_eq!(losses.part("posterior", Part::Total).unwrap().loss(), 2.0 / 16.0);

    let log = Log::new(logged(&Run::new(rules), &strategy("hunt"), 1, 10)).unwrap();
    let losses = review("optimal").log(&log, &run.placer(Placer::Uniform)).unwrap();
    let grades = Vec::from_iter(losses.graded().iter().flat_map(|(_, grades)| grades));
    assert!(grades.iter().all(|grade| grade.loss >= -4.0 * grade.error), "{grades:?}");
    assert!(grades.iter().any(|grade| grade.loss > 0.5));
}

/// It plays as `inner`, but takes the first cell that might do while it `is_finishing` or is not.
fn flawed(inner: &str, is_finishing: bool) -> Strategy {
    Strategy::wrapping("flawed", strategy(inner), move |view, rng, inner| {
        let beside_a_hit = (view.open_hits().neighbours() & view.candidates()).iter().last();
        match (view.open_hits().is_empty(), is_finishing) {
            (true, false) => Ok(view.candidates().first().unwrap()),
            (false, true) => beside_a_hit.map_or_else(|| inner.aim(view, rng), Ok),
            _ => inner.aim(view, rng),
        }
    })
}

#[test]
fn a_part_that_is_played_as_the_reference_plays_it_loses_exactly_nothing() {
    let parts = [Part::Searching, Part::Finishing];
    for (reference, is_adjusted) in [("density", false), ("density", true), ("parity", false)] {
        for is_finishing in [false, true] {
            let run = Run::new(rules("board 6, fleet 4,3")).games(300);
            let run = if is_adjusted { run.adjust() } else { run };
            let losses =
                review(reference).strategies(&run.strategy(flawed(reference, is_finishing)));
            let part = |part| losses.as_ref().unwrap().part("flawed", part).unwrap();
            let (flawed, sound) =
                (parts[usize::from(is_finishing)], parts[usize::from(!is_finishing)]);
            assert_eq!((part(sound).loss(), part(sound).interval()), (0.0, Some((0.0, 0.0))));
            assert!((part(flawed).loss() - part(Part::Total).loss()).abs() < 1e-9);
            assert!(part(flawed).interval().unwrap().0 > 0.0, "{reference}: {:?}", part(flawed));
        }
    }
}

#[test]
fn the_total_is_the_paired_difference_of_a_run_and_the_sum_of_each_breakdown() {
    let forfeiting = Strategy::deterministic("forfeiting", |view| match view.history().len() {
        9 => view.history()[0].0,
        _ => view.candidates().first().unwrap(),
    });
    let drawing_at_each_shot = Strategy::wrapping("any", strategy("random"), |view, rng, _| {
        Ok(rng.pick(view.candidates()).unwrap())
    });
    let cases = [
        (strategy("parity"), strategy("density"), Placer::Uniform, false),
        (strategy("hunt"), strategy("density:hit=3"), Placer::Uniform, true),
        (strategy("density"), strategy("hunt"), Placer::Edge, true),
        (strategy("random"), drawing_at_each_shot, Placer::Sequential, false),
        (forfeiting, strategy("density"), Placer::Uniform, false),
    ];
    for text in ["board 5, fleet 3,2", "board 5x4, fleet 3,2, salvo 2, reveal labels"] {
        for (player, reference, placer, is_adjusted) in cases.clone() {
            let run = Run::new(rules(text)).games(60).seed(5).placer(placer);
            let run = if is_adjusted { run.adjust() } else { run }.strategy(player.clone());
            let losses = Review::against(reference.clone()).worst(0).strategies(&run).unwrap();
            let results = run.strategy(reference.clone()).play().unwrap();
            let gap = results.difference(player.name(), reference.name()).unwrap();
            let part = |part| losses.part(player.name(), part).unwrap();
            let total = part(Part::Total);
            assert_eq!((total.loss(), total.interval()), (gap.mean(), gap.interval()), "{player}");
            assert_eq!(Some(total.shots()), results.summaries()[0].mean());
            for [a, b] in [[Part::Searching, Part::Finishing], [Part::Afloat(1), Part::Afloat(2)]] {
                assert!((part(a).loss() + part(b).loss() - total.loss()).abs() < 1e-9, "{player}");
            }
        }
    }
}

#[test]
#[ignore = "long"]
fn adjusted_parts_have_honest_and_narrower_intervals() {
    let run = Run::new(rules("board 6, fleet 4,3,2"));
    let player = Strategy::deterministic("beside", |view| {
        let beside_a_hit = view.open_hits().neighbours() & view.candidates();
        beside_a_hit.first().or(view.candidates().first()).unwrap()
    });
    let run = run.strategy(player);
    let exact = review("density").strategies(&run.clone().placer(Placer::All)).unwrap();
    let width = |losses: &Losses, part| {
        let (low, high) = losses.part("beside", part).unwrap().interval().unwrap();
        let truth = exact.part("beside", part).unwrap().loss();
        ((low..=high).contains(&truth), high - low)
    };
    let plain = review("density").strategies(&run.clone().games(200)).unwrap();
    let mut held = 0;
    for seed in 1..=20 {
        let adjusted = review("density").strategies(&run.clone().games(200).seed(seed).adjust());
        for part in [Part::Searching, Part::Finishing] {
            let (holds, adjusted) = width(adjusted.as_ref().unwrap(), part);
            held += usize::from(holds);
            assert!(adjusted < width(&plain, part).1, "{part}");
        }
    }
    assert!(held >= 35, "{held} of 40");
}

#[test]
fn blunders_are_counted_and_cannot_hit() {
    let rules = rules("board 5x1, fleet 2");
    let order = ["B1", "A1", "E1", "C1", "D1"].map(cell);
    let player = Strategy::deterministic("fixed", move |view| order[view.history().len()]);
    let run = Run::new(rules).placer(Placer::All).strategy(player);
    // A1 after a miss at B1 in two layouts, E1 with the ship on B1 in one, and C1 with it on E1 in one.
    let blunders = review("density").strategies(&run).unwrap().part("fixed", Part::Blunders);
    assert_eq!(blunders.map(|of| (of.shots(), of.loss())), Some((1.0, 1.0)));
}

#[test]
fn bad_luck_is_no_mistake_and_a_planted_one_is_found() {
    let rules = rules("board 6, fleet 3,2");
    // At its first chance, it shoots where the last ship cannot be.
    let player = Strategy::wrapping("planted", strategy("density"), |view, rng, density| {
        let is_last_wounded = view.afloat().eq([2]) && view.hits().len() == 4;
        let far = view.candidates() - view.hits().neighbours();
        match far.first() {
            Some(far) if is_last_wounded && view.history().last().unwrap().1.is_hit() => Ok(far),
            _ => density.aim(view, rng),
        }
    });
    let run = Run::new(rules.clone()).games(30).strategy(player).strategy(strategy("density"));
    let losses = review("density").worst(2).standard_error(0.4).strategies(&run).unwrap();
    assert_eq!(losses.mistakes().len(), 2);
    for mistake in losses.mistakes() {
        assert_eq!((mistake.game.player(), mistake.grade.loss), ("planted", 1.0));
        assert!(mistake.grade.is_in(Part::Blunders) && mistake.grade.is_in(Part::Afloat(1)));
    }

    // Against its own mirror image it often loses on the true layout, and never on average.
    let rules = crate::rules("board 5x1, fleet 2");
    let mirrored = Strategy::wrapping("mirrored", strategy("optimal"), |view, rng, optimal| {
        let shot = optimal.aim(view, rng)?;
        let is_first = view.history().is_empty();
        Ok(if is_first { Cell::new(4 - shot.column(), 0).unwrap() } else { shot })
    });
    let run = Run::new(rules).games(40).strategy(mirrored);
    let losses = review("optimal").worst(3).strategies(&run).unwrap();
    assert_ne!(losses.part("mirrored", Part::Searching).unwrap().interval(), Some((0.0, 0.0)));
    assert_eq!(losses.mistakes(), []);
}

#[test]
fn grades_are_the_same_at_once_in_pieces_after_a_cancel_and_on_any_threads() {
    let rules = rules("board 5, fleet 3,2");
    let run = Run::new(rules.clone()).seed(3);
    let log = Log::new(logged(&run, &strategy("hunt"), 1, 2)).unwrap();
    for reference in ["density", "parity"] {
        let review = review(reference).worst(1).standard_error(0.6);
        let at_once = review.log(&log, &run.clone().on_this_thread()).unwrap();
        assert_eq!(review.log(&log, &run.clone().threads(3)).unwrap(), at_once);
        let played = |threads| {
            review.strategies(&run.clone().strategy(strategy("hunt")).games(20).threads(threads))
        };
        assert_eq!(played(1).unwrap(), played(3).unwrap());

        let (game, grades) = &at_once.graded()[1];
        let mut pieces: Vec<Grade> = Vec::new();
        for turn in (0..game.turns().len()).rev() {
            let control = Control::new();
            let grader = Grader::new(&rules, &strategy(reference), &Placer::Uniform, &control);
            let mut grader = grader.unwrap().seed(3).standard_error(0.6);
            pieces.insert(0, grader.grade(game, turn).unwrap());
            control.cancel();
            assert_fails!(grader.grade(game, turn), Error::Cancelled);
        }
        assert_eq!(pieces, *grades);
    }
}

#[test]
fn a_shots_own_answer_plays_no_part() {
    let rules = rules("board 5, fleet 3,2");
    let [miss, hit] = ["C3 miss, A1 miss", "C3 miss, A1 hit"].map(|shots| {
        let game = LoggedGame::new("Ann", "1", History::parse(&rules, shots).unwrap());
        grader(&rules, "density", &Placer::Uniform).standard_error(0.5).grade(&game, 1).unwrap()
    });
    assert_eq!((miss.loss, miss.error), (hit.loss, hit.error));
    assert!(miss.error > 0.0);
}

#[test]
fn a_match_is_graded_by_its_own_volleys() {
    let rules = rules("board 4, fleet 2,1, salvo ships, turns alternate");
    let fleet: Vec<Berth> = ["A1-B1", "D4"].map(|berth| berth.parse().unwrap()).into();
    let mut game = Match::new(&rules, ["Ann", "Bob"], [&fleet, &fleet]).unwrap();
    for volley in ["D4 C3", "A1", "A1 C1", "C2"] {
        game.fire(&Vec::from_iter(volley.split(' ').map(cell))).unwrap();
    }
    let mut grader = grader(&rules, "density", &Placer::Uniform).standard_error(0.5);
    let grade = grader.grade(&game.logged(1), 1).unwrap();
    assert_eq!((grade.first_shot, grade.shots.len(), grade.reference.len()), (2, 1, 1));
    assert!(grade.is_in(Part::Blunders) == (grade.shots[0].chance == 0.0));
    assert_fails!(grader.grade(&game.logged(1), 2), Error::Input(_));
}

/// The interval of each review of so many games of `parity`, and that of their plain mean.
fn intervals(rules: &Rules, reviews: u64, standard_error: f64) -> Vec<[(f64, f64); 2]> {
    const GAMES: u64 = 50;
    let interval = |seed| {
        let run = Run::new(rules.clone()).seed(seed).strategy(strategy("parity")).games(GAMES);
        let log = Log::new(logged(&run, &strategy("parity"), 1, GAMES)).unwrap();
        let losses = review("density").standard_error(standard_error).log(&log, &run).unwrap();
        let total = losses.part("parity", Part::Total).unwrap().interval().unwrap();
        [total, run.play().unwrap().summaries()[0].interval().unwrap()]
    };
    (1..=reviews).map(interval).collect()
}

#[test]
#[ignore = "long"]
fn fifty_classic_games_pin_a_players_skill_down_twice_as_well_as_their_scores() {
    let [(low, high), plain] = intervals(&Rules::default(), 1, 0.4)[0];
    assert!((low..high).contains(&6.71), "{low} to {high}");
    assert!(high - low <= (plain.1 - plain.0) / 2.0, "{low} to {high}, against {plain:?}");
}

#[test]
#[ignore = "long"]
fn the_interval_of_a_log_holds_the_true_gap_95_times_in_100() {
    let rules = rules("board 4, fleet 3,2");
    let run = Run::new(rules.clone()).strategy(strategy("parity")).strategy(strategy("density"));
    let gap = run.games(500_000).play().unwrap().difference("parity", "density").unwrap().mean();
    let all = intervals(&rules, 100, 1.0);
    let held = all.iter().filter(|[(low, high), _]| (*low..*high).contains(&gap)).count();
    assert!((89..=99).contains(&held), "{held} of 100");
}
