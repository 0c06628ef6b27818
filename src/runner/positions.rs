//! Every position of a run's games, with the shot that a strategy fired there.

use super::run::Run;
use crate::base::error::Result;
use crate::base::game_numbers::GameNumbers;
use crate::base::simd::Simd;
use crate::game::referee::Referee;
use crate::game::view::View;
use crate::layouts::layout::Layouts;
use crate::rules::cell::Cell;
use crate::strategies::batched::BATCH_SIZE;
use crate::strategies::engine::{DealtGames, ShotLog};
use crate::strategies::strategy::{Context, Strategy};

impl Run {
    /// Plays this run's games with `strategy`, on the calling thread, and hands `each` the game's
    /// number, the position and the shot, for every legal shot in order. A learner can imitate them.
    ///
    /// ```
    /// use battlesim::{Rules, Run};
    ///
    /// let mut shots = 0;
    /// let run = Run::new(Rules::default()).games(10);
    /// run.each_position(&"hunt".parse()?, |_game, view, shot| {
    ///     shots += u32::from(view.unshot().contains(shot));
    ///     Ok(())
    /// })?;
    /// let results = run.strategy("hunt".parse()?).play()?;
    /// assert_eq!(results.summaries()[0].mean(), Some(f64::from(shots) / 10.0));
    /// # Ok::<(), battlesim::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`Run::replay`], and any that `each` gives.
    pub fn each_position(
        &self,
        strategy: &Strategy,
        mut each: impl FnMut(u64, &View, Cell) -> Result<()>,
    ) -> Result<()> {
        self.check_games_and_seed()?;
        let (dealer, rules, stop) = (self.dealer()?, &self.rules, &self.control.stop);
        let total = dealer.all().unwrap_or(self.games);
        let mut engine = strategy.engine(Context { rules, simd: Simd::chosen()?, stop })?;
        let (mut layouts, mut log) = (Layouts::new(rules), ShotLog::default());
        let mut referee = Referee::new(rules, &[]);
        for first in (1..=total).step_by(BATCH_SIZE) {
            stop.check()?;
            let count = (total - first + 1).min(BATCH_SIZE as u64) as usize;
            let games = GameNumbers::consecutive(first, count);
            dealer.deal(self.seed, games, &mut layouts);
            log.keep(count);
            let dealt = DealtGames { seed: self.seed, games, layouts: &layouts, stop };
            dealt.play(&mut *engine, &mut log)?;
            for (index, shots) in log.games().iter().enumerate() {
                referee.reset(layouts.get(index));
                for &shot in shots {
                    each(games.number(index), referee.view(), shot)?;
                    referee.call(shot)?;
                }
            }
            self.control.report(games.number(count - 1), total);
        }
        Ok(())
    }
}
