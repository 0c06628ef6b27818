//! Whether one strategy clearly beats another: a sequential test on paired games, which are the same
//! every time.

use crate::base::error::Result;
use crate::base::game_numbers::GameNumbers;
use crate::layouts::layout::Layouts;
use crate::layouts::{Dealer, Habit};
use crate::strategies::engine::{DealtGames, ShotLog};
use crate::strategies::strategy::{Context, Strategy};

/// Beyond the seeds that a run takes, so that no result is measured on these layouts.
const SEED: u64 = u64::MAX;
/// The cells on the boards of one round of games.
const CELLS_IN_A_ROUND: usize = 100_000;
const MOST_GAMES_IN_A_ROUND: usize = 2000;
const MOST_ROUNDS: usize = 40;
/// In standard errors: the lead that wins a trial, and the lag that ends it.
const WINNING_LEAD: f64 = 3.2;
const HOPELESS_LAG: f64 = 2.0;

/// On uniform layouts. With no clear lead after the last round, the answer is no.
pub(super) fn beats(challenger: &Strategy, holder: &Strategy, context: Context) -> Result<bool> {
    let Context { rules, simd, stop } = context;
    let Ok(dealer) = Dealer::unless_stopped(rules, &Habit::UNIFORM.into(), simd, stop) else {
        return stop.check().map(|()| false);
    };
    let (mut challenger, mut holder) = (challenger.engine(context)?, holder.engine(context)?);
    let count = (CELLS_IN_A_ROUND / rules.board().area()).min(MOST_GAMES_IN_A_ROUND);
    let mut layouts = Layouts::new(rules);
    let (mut sum, mut squares) = (0.0, 0.0);
    for round in 0..MOST_ROUNDS {
        stop.check()?;
        let games = GameNumbers::consecutive((1 + round * count) as u64, count);
        dealer.deal(SEED, games, &mut layouts);
        let dealt = DealtGames { seed: SEED, games, layouts: &layouts, stop };
        let new = dealt.play(&mut *challenger, &mut ShotLog::default())?;
        let old = dealt.play(&mut *holder, &mut ShotLog::default())?;
        for (new, old) in new.iter().zip(old) {
            let saved = f64::from(old.shots()) - f64::from(new.shots());
            sum += saved;
            squares += saved * saved;
        }
        let error = f64::sqrt(squares);
        if sum > WINNING_LEAD * error || sum < -HOPELESS_LAG * error {
            return Ok(sum > 0.0);
        }
    }
    Ok(false)
}
