//! With one ship there are so few layouts that whole strategies can be tried on them all.
//!
//! That pays, for the search is then one long line of misses, and a plain rule may happen on a
//! perfect lattice that scores for one shot at a time would lose.

use crate::base::error::Result;
use crate::base::game_numbers::GameNumbers;
use crate::layouts::layout::Layouts;
use crate::rules::Berth;
use crate::strategies::engine::{DealtGames, ShotLog};
use crate::strategies::registry;
use crate::strategies::strategy::{Context, Strategy};

const RIVALS: [&str; 4] = ["posterior", "density", "tuned", "adaptive"];

/// `own`, or a rival that needs fewer shots over every layout.
pub(super) fn best_strategy(own: &Strategy, context: Context) -> Result<Strategy> {
    let Context { rules, stop, .. } = context;
    let &[length] = rules.fleet().lengths() else { return Ok(own.clone()) };
    let mut layouts = Layouts::new(rules);
    Berth::all(rules.board(), length).for_each(|berth| layouts.push(&[berth]));
    let games = GameNumbers::consecutive(1, layouts.len());
    let dealt = DealtGames { seed: 0, games, layouts: &layouts, stop };
    let total_shots = |strategy: &Strategy| -> Result<u64> {
        let scores = dealt.play(&mut *strategy.engine(context)?, &mut ShotLog::default())?;
        Ok(scores.iter().map(|score| u64::from(score.shots())).sum())
    };
    let (mut best, mut fewest) = (own.clone(), total_shots(own)?);
    for name in RIVALS {
        let rival = registry::parse(name)?;
        let shots = total_shots(&rival)?;
        if shots < fewest {
            (best, fewest) = (rival, shots);
        }
    }
    Ok(best)
}

#[cfg(test)]
mod tests {
    use super::RIVALS;
    use crate::lab::run::Run;
    use crate::layouts::Placer;

    #[test]
    fn against_one_ship_lookahead_loses_to_no_rival() {
        for text in ["board 7 fleet 2", "board 14x13 fleet 4", "board 6 fleet 5 salvo 2"] {
            let mean = |name: &str| {
                let run = Run::new(text.parse().unwrap()).placer(Placer::All);
                run.strategy(name.parse().unwrap()).play().unwrap().summaries()[0].mean()
            };
            let own = mean("lookahead");
            assert!(RIVALS.iter().all(|rival| own <= mean(rival)), "{text}");
        }
    }
}
