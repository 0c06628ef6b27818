//! Each cell's chance of holding a ship, for a hider who has a habit.
//!
//! A kind counts by its share, times the part of its whole weight that agrees with the answers.

mod mixture;
#[cfg(test)]
mod tests;

use super::endgame::Endgame;
use super::numberings;
use super::odds::{Effort, Odds, OddsCounter, OddsSource, OddsTables};
use super::weighted::{Weighed, WeightedCounter, WeightedWorkspace};
use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::base::simd::Simd;
use crate::game::answer::Answer;
use crate::game::facts::Facts;
use crate::layouts::berth_table::{BerthTable, with_width};
use crate::layouts::habit::Weighting;
use crate::layouts::layout::canonical;
use crate::layouts::{Habit, habit_does_not_fit};
use crate::rules::cell::Cell;
use crate::rules::grid::Grid;
use crate::rules::{Berth, Rules};
use mixture::{Part, mixed};
use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

/// Working space for one kind.
enum KindCounter {
    /// For a kind that is uniform, given misses at the cells that it never uses.
    Uniform {
        counter: Box<dyn OddsCounter>,
        misses: Vec<(Cell, Answer)>,
    },
    Weighted(Box<dyn WeightedCounter>),
}

impl KindCounter {
    /// The odds, and the weight of the layouts that are left.
    fn weigh(
        &mut self,
        history: &[(Cell, Answer)],
        effort: Effort,
        control: &Control,
    ) -> Result<(Odds, f64)> {
        let stop = &control.stop;
        let odds = match self {
            KindCounter::Uniform { counter, misses } => {
                counter.odds_under(&[misses, history].concat(), effort, control)?
            }
            KindCounter::Weighted(counter) => match counter.ship_by_ship(history, effort, stop) {
                Some(Weighed { total: 0.0, .. }) => Odds::Impossible,
                Some(Weighed { total, covering, mut by_berth }) => {
                    let chances = covering.iter().map(|weight| (weight / total).min(1.0));
                    by_berth.iter_mut().for_each(|(_, weight)| *weight /= total);
                    return Ok((Odds::Weighted(chances.collect(), by_berth), total));
                }
                None => counter.sample(history, effort, stop).map_or(Odds::Unknown, Odds::Sampled),
            },
        };
        stop.check()?;
        let weight = match &odds {
            Odds::Exact(counted) => counted.layouts as f64,
            Odds::Sampled(sampled) => sampled.layouts,
            _ => 0.0,
        };
        Ok((odds, weight))
    }
}

/// The weight of all the layouts of a kind.
#[derive(Clone, Copy)]
struct Whole {
    weight: f64,
    /// `None` where it is exact.
    relative_variance: Option<f64>,
}

struct KindTables {
    weighting: Arc<Weighting>,
    /// 1 for the only kind, where it cancels.
    whole: Whole,
    counter: Box<dyn Fn() -> KindCounter + Send + Sync>,
}

/// Answers questions about positions under one set of rules and one habit. Threads share it.
pub(crate) struct HabitTables {
    rules: Rules,
    kinds: Vec<KindTables>,
}

impl HabitTables {
    /// `effort` is for the whole weights of the kinds together.
    pub fn new(rules: &Rules, habit: &Habit, simd: Simd, effort: Effort) -> Result<Arc<Self>> {
        HabitTables::under(rules, habit, simd, effort, Control::one_thread())
    }

    /// As [`HabitTables::new`], with threads and cancelling.
    pub fn under(
        rules: &Rules,
        habit: &Habit,
        simd: Simd,
        effort: Effort,
        control: &Control,
    ) -> Result<Arc<Self>> {
        let mut tables = HabitTables::of_weightings(rules, habit.weightings(rules)?, simd);
        let count = tables.kinds.len();
        for kind in &mut tables.kinds {
            let effort = if count == 1 { Effort::GLANCE } else { effort.divided(count) };
            let (odds, weight) = (kind.counter)().weigh(&[], effort, control)?;
            let relative_variance = match odds {
                Odds::Impossible => return Err(habit_does_not_fit(rules, habit)),
                _ if count == 1 => continue,
                Odds::Unknown => {
                    let cause = format!(
                        "sampling found no layout for one of the kinds of the habit {habit}; the \
                         fleet may be too crowded for it"
                    );
                    return Err(Error::OutOfReach(cause.into()));
                }
                Odds::Sampled(sampled) => Some(sampled.relative_variance),
                Odds::Exact(_) | Odds::Weighted(..) => None,
            };
            kind.whole = Whole { weight, relative_variance };
        }
        Ok(Arc::new(tables))
    }

    fn of_weightings(rules: &Rules, weightings: Vec<Weighting>, simd: Simd) -> HabitTables {
        let kinds = with_width!(rules, W => kinds::<W>(rules, weightings, simd));
        HabitTables { rules: rules.clone(), kinds }
    }

    /// Working space for one thread.
    pub fn counter(self: Arc<Self>) -> HabitCounter {
        let counters = self.kinds.iter().map(|kind| (kind.counter)()).collect();
        HabitCounter { tables: self, counters }
    }

    /// As [`Endgame::new`], with each layout as likely as the habit makes it.
    pub fn endgame(&self, unshot: Grid, berths: &[Berth]) -> Option<Endgame> {
        let layouts = berths.chunks_exact(self.rules.fleet().len());
        // In one order, so that equal layouts get equal bits.
        let weights: Vec<f64> = layouts.map(|layout| self.weight(&canonical(layout))).collect();
        Some(Endgame::new(&self.rules, unshot, berths)?.weighted(&weights))
    }

    /// Each kind, with the factor that takes the weight of a layout to its chance.
    pub fn scaled_kinds(&self) -> impl Iterator<Item = (Arc<Weighting>, f64)> {
        self.kinds
            .iter()
            .map(|kind| (kind.weighting.clone(), kind.weighting.share / kind.whole.weight))
    }

    /// Whether the weights of an endgame are exact.
    pub fn has_exact_weights(&self) -> bool {
        self.kinds.iter().all(|kind| kind.whole.relative_variance.is_none())
    }

    /// In proportion to the chance of `layout`.
    fn weight(&self, layout: &[Berth]) -> f64 {
        let each = |KindTables { weighting, whole, .. }: &KindTables| {
            weighting.share * weighting.of_layout(layout) / whole.weight
        };
        self.kinds.iter().map(each).sum()
    }
}

/// The weight of all the layouts of a kind, and each cell's odds before any shot.
pub fn whole_weight(
    rules: &Rules,
    weighting: &Weighting,
    simd: Simd,
    effort: Effort,
) -> (Odds, f64) {
    let tables = HabitTables::of_weightings(rules, vec![weighting.clone()], simd);
    let whole = (tables.kinds[0].counter)().weigh(&[], effort, Control::one_thread());
    whole.expect("it starts no thread, and nobody can cancel it")
}

fn kinds<const W: usize>(rules: &Rules, weightings: Vec<Weighting>, simd: Simd) -> Vec<KindTables> {
    // Kinds share their tables: one for the rules as they are, and one for ships that never touch.
    let berth_tables = [const { OnceLock::<Arc<BerthTable<W>>>::new() }; 2];
    let odds_tables = [const { OnceLock::<Arc<OddsTables>>::new() }; 2];
    let kind = |weighting: Weighting| {
        let weighting = Arc::new(weighting);
        let narrowed = weighting.narrowed(rules);
        let which = usize::from(narrowed != *rules);
        let counter: Box<dyn Fn() -> KindCounter + Send + Sync> = match weighting.uniform_within() {
            Some(usable) => {
                let tables = odds_tables[which]
                    .get_or_init(|| OddsTables::new(&narrowed, simd).into())
                    .clone();
                let unused = rules.water() - usable;
                Box::new(move || KindCounter::Uniform {
                    counter: tables.counter(),
                    misses: unused.iter().map(|cell| (cell, Answer::MISS)).collect(),
                })
            }
            None => {
                let table = berth_tables[which].get_or_init(|| BerthTable::new(&narrowed).into());
                let (table, weighting, rules) = (table.clone(), weighting.clone(), narrowed);
                Box::new(move || {
                    let workspace =
                        WeightedWorkspace::new(table.clone(), weighting.clone(), &rules);
                    KindCounter::Weighted(Box::new(workspace))
                })
            }
        };
        KindTables { weighting, whole: Whole { weight: 1.0, relative_variance: None }, counter }
    };
    weightings.into_iter().map(kind).collect()
}

pub(crate) struct HabitCounter {
    pub tables: Arc<HabitTables>,
    /// For each kind.
    counters: Vec<KindCounter>,
}

impl HabitCounter {
    /// As [`OddsCounter::layouts`], for those that the habit allows.
    pub fn layouts(&mut self, history: &[(Cell, Answer)], most: usize) -> Option<Vec<Berth>> {
        let rules = &self.tables.rules;
        let mut all = BTreeSet::new();
        for counter in &mut self.counters {
            let berths = match counter {
                KindCounter::Uniform { counter, misses } => {
                    counter.layouts(&[misses, history].concat(), most)?
                }
                KindCounter::Weighted(counter) => counter.layouts(history, most)?,
            };
            // A counter also lists layouts that a factor of 0 for ships alongside rules out.
            let layouts = berths.chunks_exact(rules.fleet().len()).map(canonical);
            all.extend(layouts.filter(|layout| self.tables.weight(layout) > 0.0));
            if all.len() > most {
                return None;
            }
        }
        numberings::expand(rules, history, all.into_iter().flatten().collect(), most)
    }

    /// The odds, and a number in proportion to the chance of the history.
    pub fn weigh(
        &mut self,
        history: &[(Cell, Answer)],
        effort: Effort,
        control: &Control,
    ) -> Result<(Odds, f64)> {
        let effort = effort.divided(self.counters.len());
        let mut parts = Vec::new();
        let mut is_in_doubt = false;
        for (kind, counter) in self.tables.kinds.iter().zip(&mut self.counters) {
            let (odds, weight) = counter.weigh(history, effort, control)?;
            let mut relative_variance = kind.whole.relative_variance;
            if let Odds::Sampled(sampled) = &odds {
                *relative_variance.get_or_insert(0.0) += sampled.relative_variance;
            }
            is_in_doubt |= odds == Odds::Unknown;
            let weight = kind.weighting.share * weight / kind.whole.weight;
            if weight > 0.0 {
                parts.push(Part { odds, weight, relative_variance });
            }
        }
        let weight = parts.iter().fold(0.0, |sum, part| sum + part.weight);
        let odds = match parts.len() {
            0 if is_in_doubt => Odds::Unknown,
            0 => Odds::Impossible,
            1 if !is_in_doubt => parts.remove(0).odds,
            _ => mixed(&parts, self.tables.rules.board().area(), is_in_doubt),
        };
        Ok((odds, weight))
    }
}

impl OddsSource for HabitCounter {
    fn assume(&mut self, facts: &Facts) {
        for counter in &mut self.counters {
            match counter {
                KindCounter::Uniform { counter, .. } => counter.assume(facts),
                KindCounter::Weighted(counter) => counter.assume(facts),
            }
        }
    }

    fn odds_under(
        &mut self,
        history: &[(Cell, Answer)],
        effort: Effort,
        control: &Control,
    ) -> Result<Odds> {
        Ok(self.weigh(history, effort, control)?.0)
    }
}
