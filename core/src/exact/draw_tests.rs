use super::draws::DrawTables;
use super::effort::Effort;
use crate::base::control::Control;
use crate::base::rng::Rng;
use crate::base::stop::Stop;
use crate::game::history::History;
use crate::layouts::Placer;
use crate::layouts::layout::canonical;
use crate::rules::{Berth, Reveal};
use crate::testing::*;
use std::collections::BTreeMap;

#[test]
fn draws_from_shots_have_their_true_chances() {
    let mut rng = Rng::new(1);
    for round in 0..60 {
        let rules = [random_rules, random_variant][round % 2](&mut rng, 4, 3);
        let habit =
            if round % 3 == 0 { Default::default() } else { random_habit(&rules, &mut rng) };
        let Some(all) = chances_by_habit(&rules, &habit) else { continue };
        let shots = random_shots(rules.board(), rng.index(8), &mut rng);
        let view = view_of(&rules, &all[rng.index(all.len())].0, shots);
        let key = |layout: &[Berth]| match rules.reveal() {
            Reveal::Labels => layout.to_vec(),
            _ => canonical(layout),
        };
        let left = agreeing(&all, &view);
        let total: f64 = left.iter().map(|(_, chance)| chance).sum();
        let mut seen: BTreeMap<_, _> =
            left.iter().map(|(layout, chance)| (key(layout), (0, chance / total))).collect();
        let tables = DrawTables::new(&rules, &Placer::from(habit), &Control::new()).unwrap();
        let draws = tables.at(&History::from(&view), Effort::QUICK, &Stop::default()).unwrap();
        let mut layout = vec![Berth::default(); rules.fleet().len()];
        for _ in 0..5000 {
            assert_eq!(draws.draw(&mut rng, &mut layout), 1.0);
            seen.get_mut(&key(&layout)).unwrap().0 += 1;
        }
        assert!(draws.is_exact());
        assert_fits(seen.into_values());
    }
}
