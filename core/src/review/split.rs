//! Shares the gap between a strategy and the reference among the turns of a game.
//!
//! Let c(t) be the score if the strategy plays the first t turns, and the reference the rest, on the
//! same layout. By the performance difference lemma, c(t + 1) - c(t) is an unbiased estimate of the
//! loss of that turn. These add up to the gap exactly. Where both choose the same cells, the
//! difference is zero and needs no rollout.

use super::blunders::BlunderTest;
use super::parts::TurnKind;
use super::reference::{Reference, Rollout};
use crate::base::error::Result;
use crate::base::game_numbers::GameNumbers;
use crate::base::rng::Rng;
use crate::game::referee::Referee;
use crate::game::score::Score;
use crate::layouts::layout::Layouts;
use crate::luck::LuckModel;
use crate::luck::units::Luck;
use crate::rules::cell::Cell;
use crate::strategies::engine::{DealtGames, ShotLog};
use crate::strategies::strategy::{Context, Strategy};

/// A score, with its luck if that is wanted.
#[derive(Clone, Copy, Default)]
pub struct Scored {
    pub score: Score,
    pub luck: Luck,
}

pub struct TurnLoss {
    pub kind: TurnKind,
    pub loss: i32,
    /// The luck of the game that has this turn, less that of the game without it.
    pub luck: Luck,
}

pub struct SplitGame {
    pub reference: Scored,
    /// A forfeit is a last turn, whose shots make up the score.
    pub turns: Vec<TurnLoss>,
}

pub struct Splitter {
    reference: Reference,
    blunders: BlunderTest,
    referee: Referee,
    log: ShotLog,
}

impl Splitter {
    pub fn new(reference: &Strategy, context: Context) -> Result<Splitter> {
        Ok(Splitter {
            reference: Reference::new(reference, context)?,
            blunders: BlunderTest::new(context.rules),
            referee: Referee::new(context.rules, &[]),
            log: ShotLog::default(),
        })
    }

    /// Splits the game at `index` of `dealt`, in which the strategy fired `shots` and `scored` so.
    pub fn split(
        &mut self,
        dealt: DealtGames,
        index: usize,
        shots: &[Cell],
        scored: Scored,
        luck: Option<&LuckModel>,
    ) -> Result<SplitGame> {
        let (mut kinds, rollouts) = self.follow(dealt, index, shots)?;
        let mut outcomes = self.roll_out(dealt, index, &rollouts, luck)?;
        if scored.score.is_forfeit() {
            let penalty = usize::from(scored.score.shots()) - shots.len();
            kinds.push(TurnKind { differs: true, ..TurnKind::new(self.referee.view(), penalty) });
            outcomes.push(scored);
        }
        let mut steps = outcomes.windows(2);
        let mut turns = Vec::with_capacity(kinds.len());
        for kind in kinds {
            let step = if kind.differs { steps.next() } else { None };
            let (before, after) = step.map(|step| (step[0], step[1])).unwrap_or_default();
            turns.push(TurnLoss {
                kind,
                loss: i32::from(after.score.shots()) - i32::from(before.score.shots()),
                luck: std::array::from_fn(|sum| after.luck[sum] - before.luck[sum]),
            });
        }
        Ok(SplitGame { reference: outcomes[0], turns })
    }

    /// Goes through the game beside the reference. There is a rollout from the start, and one after
    /// each turn that differs.
    fn follow<'a>(
        &mut self,
        dealt: DealtGames<'a>,
        index: usize,
        shots: &'a [Cell],
    ) -> Result<(Vec<TurnKind>, Vec<Rollout<'a>>)> {
        let (game, layout) = (dealt.games.number(index), dealt.layouts.get(index));
        self.referee.reset(layout);
        let mut at_start = Rng::of_strategy(dealt.seed, game);
        let mut rollouts = vec![Rollout { layout, fired: &[], rng: at_start.clone() }];
        let mut rng = at_start.clone();
        self.reference.start(game, &mut rng)?;
        let mut kinds = Vec::new();
        for cells in shots.chunks(self.referee.view().rules().volley_size()) {
            let view = self.referee.view();
            let kind = TurnKind {
                blunders: cells
                    .iter()
                    .filter(|&&cell| self.blunders.is_blunder(view, cell))
                    .count(),
                differs: self.reference.turn(&self.referee, &mut rng)? != cells,
                ..TurnKind::new(view, cells.len())
            };
            kinds.push(kind);
            for &cell in cells {
                self.referee.fire(cell)?;
            }
            if !kind.differs {
                continue;
            }
            // Both strategies have one random stream, which keeps them in step where they search
            // alike. Once they do not, the strategy's shots would give the reference's plan away.
            if !kind.is_finishing {
                at_start = Rng::new(at_start.next_u64());
            }
            let fired = &shots[..self.referee.view().history().len()];
            rollouts.push(Rollout { layout, fired, rng: at_start.clone() });
            rng = at_start.clone();
            self.reference.start(game, &mut rng)?;
        }
        Ok((kinds, rollouts))
    }

    fn roll_out(
        &mut self,
        dealt: DealtGames,
        index: usize,
        rollouts: &[Rollout],
        luck: Option<&LuckModel>,
    ) -> Result<Vec<Scored>> {
        let (game, count) = (dealt.games.number(index), rollouts.len());
        self.log.keep(if luck.is_some() { count } else { 0 });
        let scores = self.reference.finish(game, rollouts, &mut self.log)?;
        let mut lucks = vec![Luck::default(); count];
        if let Some(model) = luck {
            let mut layouts = Layouts::new(self.referee.view().rules());
            rollouts.iter().for_each(|rollout| layouts.push(rollout.layout));
            // All have the number of this game, so luck that they share cancels exactly.
            let games = GameNumbers { first: game, step: 0, count };
            lucks = model.luck_of(DealtGames { games, layouts: &layouts, ..dealt }, &self.log)?;
        }
        Ok(scores.into_iter().zip(lucks).map(|(score, luck)| Scored { score, luck }).collect())
    }
}
