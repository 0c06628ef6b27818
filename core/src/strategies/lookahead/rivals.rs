//! With one ship or a tiny board, there are so few layouts that whole strategies can be tried on them all.
//!
//! That pays, for the search is then mostly one line of misses, and a plain rule may happen on a
//! perfect lattice that scores for one shot at a time would lose.

use crate::base::error::Result;
use crate::base::game_numbers::GameNumbers;
use crate::layouts::layout::Layouts;
use crate::layouts::{Dealer, Placer};
use crate::rules::Shape;
use crate::strategies::density::parameters::{BY_THE_RULES, PLAIN};
use crate::strategies::engine::{DealtGames, ShotLog};
use crate::strategies::fit::Fit;
use crate::strategies::strategy::{Context, Strategy};
use crate::strategies::{adaptive, density, posterior, tuned};

pub const RIVALS: [&str; 4] = ["posterior", "density", "tuned", "adaptive"];

fn rivals() -> [Strategy; RIVALS.len()] {
    [
        posterior::strategy("", None),
        density::strategy("", &PLAIN.to_list()),
        tuned::strategy("", &BY_THE_RULES.to_list()),
        adaptive::strategy("", Vec::new()),
    ]
}

/// One ship on the largest board has 1,300.
const MOST_LAYOUTS: u64 = 2000;
/// Ships that could overlap would have at most so many layouts, or the true ones are not counted.
const MOST_OVERLAPPING_LAYOUTS: f64 = 10.0 * MOST_LAYOUTS as f64;

/// Every layout, where there are few.
fn few_layouts(Context { rules, simd, stop }: Context) -> Result<Option<Layouts>> {
    // Most rules are ruled out without the cost of counting.
    let berths = |&shape: &Shape| rules.berths(shape).count() as f64;
    if rules.fleet().shapes().iter().map(berths).product::<f64>() > MOST_OVERLAPPING_LAYOUTS {
        return Ok(None);
    }
    let dealer = Dealer::unless_stopped(rules, &Placer::All, simd, stop)?;
    Ok(dealer.all().filter(|&count| count <= MOST_LAYOUTS).map(|count| {
        let mut layouts = Layouts::new(rules);
        dealer.deal(0, GameNumbers::consecutive(1, count as usize), &mut layouts);
        layouts
    }))
}

/// `learned`, or a rival that needs fewer shots over every layout.
pub(super) fn best_strategy(learned: &Strategy, context: Context) -> Result<Strategy> {
    let Some(layouts) = few_layouts(context)? else { return Ok(learned.clone()) };
    let games = GameNumbers::consecutive(1, layouts.len());
    let dealt = DealtGames { seed: 0, games, layouts: &layouts, stop: context.stop };
    let total_shots = |strategy: &Strategy| -> Result<u64> {
        let scores = dealt.play(&mut *strategy.engine(context)?, &mut ShotLog::default())?;
        Ok(scores.iter().map(|score| u64::from(score.shots())).sum())
    };
    let (mut best, mut fewest) = (learned.clone(), total_shots(learned)?);
    for (name, rival) in RIVALS.into_iter().zip(rivals()) {
        let shots = total_shots(&rival)?;
        if shots < fewest {
            (best, fewest) = (rival.with_fit(move |_| Fit::Rival(name)), shots);
        }
    }
    Ok(best)
}
