use super::*;
use crate::base::rng::Rng;
use crate::rules::Reveal;
use crate::testing::*;

/// The belief's chances beside the exact ones, for the unshot cells of random positions.
fn beside_exact(rules: &Rules, rng: &mut Rng) -> Vec<(f64, f64)> {
    let (board, habit) = (rules.board(), random_habit(rules, rng));
    let Some(all) = chances_by_habit(rules, &habit) else { return Vec::new() };
    let mut believer =
        BeliefTables::new(rules, habit.weightings(rules).unwrap()).believer(Simd::widest());
    let mut pairs = Vec::new();
    for _ in 0..4 {
        let shots = random_shots(board, rng.index(board.area() / 2 + 1), rng);
        let view = view_of(rules, &all[rng.index(all.len())].0, shots);
        let believed = believer.believe(&view).unwrap().chances(board);
        let exact = chances_among(board, &agreeing(&all, &view));
        let unshot = view.unshot().iter().map(|cell| board.index(cell));
        pairs.extend(unshot.map(|index| (believed[index], exact[index])));
    }
    pairs
}

#[test]
fn with_one_ship_a_belief_is_exact() {
    let mut rng = Rng::new(1);
    let pairs: Vec<_> =
        (0..200).flat_map(|_| beside_exact(&random_rules(&mut rng, 7, 1), &mut rng)).collect();
    assert!(pairs.len() > 1000 && pairs.iter().all(|(found, exact)| (found - exact).abs() < 1e-6));
}

#[test]
fn with_one_shaped_ship_or_land_it_is_exact_too() {
    let mut rng = Rng::new(4);
    let variants = Vec::from_iter((0..60).map(|_| random_variant(&mut rng, 6, 1)));
    // A belief is not asked about a game that is over, which those rules do not show.
    let variants = variants.iter().filter(|rules| !rules.hides_the_end());
    let pairs: Vec<_> = variants.flat_map(|rules| beside_exact(rules, &mut rng)).collect();
    assert!(pairs.len() > 300 && pairs.iter().all(|(found, exact)| (found - exact).abs() < 1e-6));
}

#[test]
#[ignore = "long"]
fn with_more_ships_it_is_near() {
    let mut rng = Rng::new(2);
    for &(_, reveal) in Reveal::CHOICES {
        let rules = rules("6 3,2,2 any names").with_reveal(reveal);
        let pairs: Vec<_> = (0..5).flat_map(|_| beside_exact(&rules, &mut rng)).collect();
        let errors = pairs.iter().map(|(found, exact)| (found - exact).abs());
        let mean = errors.sum::<f64>() / pairs.len() as f64;
        // Where no ship is named, the covers that a belief leaves out count for more.
        let allowed = if matches!(reveal, Reveal::Hits | Reveal::Sinks) { 0.06 } else { 0.03 };
        assert!(mean < allowed, "{reveal}: {mean}");
    }
}

#[test]
fn with_up_to_one_hit_the_scales_for_uniform_layouts_agree_with_a_panel() {
    let (mut rng, mut compared) = (Rng::new(3), 0);
    for _ in 0..100 {
        let rules = random_rules(&mut rng, 9, 4);
        let believer = |kinds| {
            BeliefTables::new(&rules, vec![Weighting::uniform(&rules, 1.0); kinds])
                .believer(Simd::widest())
        };
        let (board, mut quick, mut weigher) = (rules.board(), believer(1), believer(2));
        let shots = random_shots(board, rng.index(board.area() / 2 + 1), &mut rng);
        let layouts = deal(&rules, 1);
        let is_hit = |cell: &_| layouts.get(0).iter().any(|ship| ship.contains(*cell));
        let (hits, misses): (Vec<_>, Vec<_>) = shots.into_iter().partition(is_hit);
        let view = view_of(&rules, layouts.get(0), misses.into_iter().chain(hits.first().copied()));
        let chances = |believer: &mut dyn Believer| Some(believer.believe(&view)?.chances(board));
        let (Some(quick), Some(weigher)) = (chances(&mut *quick), chances(&mut *weigher)) else {
            continue;
        };
        assert!(
            quick.iter().zip(weigher).all(|(found, other)| (found - other).abs() < 1e-3),
            "{rules}"
        );
        compared += 1;
    }
    assert!(compared > 90, "{compared}");
}
