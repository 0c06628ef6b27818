//! Independent layouts of a position, each with its true chance.
//!
//! A draw picks a kind of the habit, makes an attempt with that kind's `Source`, and keeps the
//! layout with a chance in proportion to its weight. Otherwise it starts again from the kind. Where
//! too few would be kept, every layout is kept, and comes with its weight.

use super::covers::Evidence;
use super::effort::Effort;
use super::habit_odds::HabitTables;
use super::numberings;
use super::refusal::{impossibility, no_answer};
use super::sampler::WeightSums;
use super::sequential_weight::SequentialWeight;
use super::source::{KindPosition, SHORT_TRIAL, Source, WANTED, long_trial};
use crate::base::control::Control;
use crate::base::error::{Result, refuse};
use crate::base::message::Message;
use crate::base::rng::Rng;
use crate::base::simd::Simd;
use crate::base::stop::Stop;
use crate::game::history::History;
use crate::layouts::berth_table::{BerthId, BerthTable, with_width};
use crate::layouts::habit::Weighting;
use crate::layouts::habit::draw::WeightedIndex;
use crate::layouts::labels::Twins;
use crate::layouts::layout::sort_as_fleet;
use crate::layouts::{Habit, Placer};
use crate::rules::cell::Cell;
use crate::rules::{Berth, Reveal, Rules};
use std::collections::BTreeMap;
use std::sync::Arc;

/// What draws need under one set of rules and one placer, whatever the position. Threads share it.
pub struct DrawTables {
    habit: Habit,
    pub(super) habit_tables: Arc<HabitTables>,
    pub(super) is_sequential: bool,
    prepare: Box<Prepare>,
}

type Prepare = dyn Fn(&History, Effort, &Stop) -> Option<Box<dyn Attempts>> + Send + Sync;

/// The habit whose layouts are those of `placer`, if not always with the same chances.
pub(super) fn habit_of(placer: &Placer) -> Result<Habit> {
    match placer {
        Placer::Sequential | Placer::All => Ok(Habit::UNIFORM),
        Placer::List(_) => refuse!(
            "work on a position needs the chance of every layout, which a list of \
             layouts does not give; use uniform, sequential or a habit"
        ),
        _ => Ok(placer.habit().expect("the other placers are habits")),
    }
}

impl DrawTables {
    /// A habit of several kinds may take seconds, for each kind's layouts are weighed.
    pub fn new(rules: &Rules, placer: &Placer, control: &Control) -> Result<DrawTables> {
        let habit = habit_of(placer)?;
        let tables = HabitTables::under(rules, &habit, Simd::chosen()?, Effort::THOROUGH, control)?;
        let is_sequential = *placer == Placer::Sequential;
        let prepare = with_width!(rules, W => preparer::<W>(rules, &tables, is_sequential));
        Ok(DrawTables { habit, habit_tables: tables, is_sequential, prepare })
    }

    /// Gets ready to draw from a position under the same rules. With [`Effort::QUICK`], that
    /// typically takes as long as a few hundred draws.
    pub fn at(&self, history: &History, effort: Effort, stop: &Stop) -> Result<Draws> {
        let attempts = (self.prepare)(history, effort, stop);
        stop.check()?;
        let Some(attempts) = attempts else {
            return Err(impossibility(history, &self.habit, Message::default()));
        };
        let mut draws = Draws {
            attempts,
            rejects: false,
            is_exact: false,
            twins: Twins::of(&history.rules().clone().with_reveal(Reveal::Labels)),
            told: numberings::told_ships(history.shots()),
        };
        let (found, kept) = draws.trial(history.rules().fleet().len(), effort, stop)?;
        if found == 0 {
            return Err(no_answer());
        }
        draws.rejects = draws.attempts.are_bounded() && kept >= WANTED as f64;
        draws.is_exact = draws.rejects && self.habit_tables.has_exact_weights();
        Ok(draws)
    }

    /// Hands `each` the layouts that the sampling of `effort` finds, with their weights, for an
    /// estimate. It gives the sums of those, and their number.
    pub(super) fn survey(
        &self,
        history: &History,
        effort: Effort,
        stop: &Stop,
        each: &mut dyn FnMut(&[Berth], WeightSums),
    ) -> Result<(WeightSums, usize)> {
        let Draws { attempts, twins, .. } = self.at(history, effort.without_sampling(), stop)?;
        let (mut rng, mut placed) = (Rng::new(1), Vec::new());
        let mut layout = vec![Berth::default(); history.rules().fleet().len()];
        let (mut total, mut found, mut unit) = (WeightSums::default(), 0, None);
        for _ in 0..effort.sampling / attempts.nanoseconds() {
            stop.check()?;
            let weight = attempts.make(&mut rng, &mut placed, &twins, &mut layout);
            let Some(weight) = weight.filter(|weight| weight.is_normal()) else { continue };
            // In units of the first weight, the squares neither overflow nor vanish.
            let drawn = WeightSums::of(weight / *unit.get_or_insert(weight));
            each(&layout, drawn);
            total.add(drawn);
            found += 1;
        }
        if found == 0 { Err(no_answer()) } else { Ok((total, found)) }
    }

    /// The same survey, with the weights summed by berth.
    pub(super) fn survey_berths(
        &self,
        history: &History,
        effort: Effort,
        stop: &Stop,
    ) -> Result<BerthSurvey> {
        let mut by_berth = BTreeMap::<Berth, WeightSums>::new();
        let (total, draws) = self.survey(history, effort, stop, &mut |layout, drawn| {
            layout.iter().for_each(|&berth| by_berth.entry(berth).or_default().add(drawn));
        })?;
        Ok(BerthSurvey { by_berth, total, draws })
    }
}

/// The weights of some sampled layouts: of those that have a ship at each berth, and of all.
pub(super) struct BerthSurvey {
    pub by_berth: BTreeMap<Berth, WeightSums>,
    pub total: WeightSums,
    pub draws: usize,
}

impl BerthSurvey {
    /// The estimated chance of a ship at each berth.
    pub fn chances(&self) -> Vec<(Berth, f64)> {
        self.by_berth.iter().map(|(&berth, sums)| (berth, sums.share_of(self.total).0)).collect()
    }
}

/// Draws the layouts that agree with one position. Threads may share it.
pub struct Draws {
    attempts: Box<dyn Attempts>,
    /// Whether a layout is kept by its weight, which is then 1.
    rejects: bool,
    is_exact: bool,
    twins: Twins,
    /// The ships whose numbers were told, and a cell of each.
    told: (Vec<usize>, Vec<Cell>),
}

impl Draws {
    /// Whether every layout comes with just its true chance. Otherwise the draws have weights, or
    /// the shares of a habit's kinds are estimates.
    pub fn is_exact(&self) -> bool {
        self.is_exact
    }

    /// Writes a layout in the order of the fleet, and gives its weight, which is 1 where draws are
    /// exact. Only ratios of weights mean anything. The result depends on the position and `rng` alone.
    pub fn draw(&self, rng: &mut Rng, layout: &mut [Berth]) -> f64 {
        let mut placed = Vec::with_capacity(layout.len());
        let weight = loop {
            match self.attempts.make(rng, &mut placed, &self.twins, layout) {
                Some(weight) if !self.rejects => break weight,
                Some(weight) if weight >= 1.0 || rng.fraction() < weight => break 1.0,
                _ => {}
            }
        };
        numberings::put_told_ships(&self.told, layout);
        weight
    }

    /// The layouts that some attempts from a fixed stream find, and the sum of their weights.
    fn trial(&self, ships: usize, effort: Effort, stop: &Stop) -> Result<(usize, f64)> {
        let (mut rng, mut placed) = (Rng::new(0), Vec::new());
        let mut layout = vec![Berth::default(); ships];
        let (mut found, mut kept) = (0, 0.0);
        // Finding a layout takes far longer than failing to, and gets only a part of the effort.
        const PARTS: usize = 10;
        let most_found = match self.attempts.are_bounded() {
            true => (effort.sampling / PARTS / self.attempts.nanoseconds()).max(SHORT_TRIAL),
            false => 1,
        };
        for _ in 0..long_trial(effort) {
            stop.check()?;
            if let Some(weight) =
                self.attempts.make(&mut rng, &mut placed, &self.twins, &mut layout)
            {
                found += 1;
                kept += weight;
            }
            if kept >= WANTED as f64 || found == most_found {
                break;
            }
        }
        Ok((found, kept))
    }
}

/// Hides the width of the sets of berths.
trait Attempts: Send + Sync {
    /// Writes a layout with its `twins` in a random order, and gives its weight. `placed` is working
    /// space.
    fn make(
        &self,
        rng: &mut Rng,
        placed: &mut Vec<BerthId>,
        twins: &Twins,
        layout: &mut [Berth],
    ) -> Option<f64>;

    /// Whether no weight is above 1.
    fn are_bounded(&self) -> bool;

    /// Roughly what an attempt takes.
    fn nanoseconds(&self) -> usize;
}

/// One kind of the habit.
struct Kind<const W: usize> {
    rules: Rules,
    table: Arc<BerthTable<W>>,
    weighting: Arc<Weighting>,
    /// Takes a weight within the kind to a chance.
    scale: f64,
}

impl<const W: usize> Kind<W> {
    fn position<'a>(&'a self, evidence: &'a Evidence<W>) -> KindPosition<'a, W> {
        KindPosition { table: &self.table, weighting: &self.weighting, evidence }
    }
}

/// The kinds that may have a layout in one position.
struct Mixture<const W: usize> {
    kinds: Vec<(Arc<Kind<W>>, Evidence<W>, Source)>,
    distribution: WeightedIndex,
    sequential: Option<Arc<SequentialWeight<W>>>,
}

fn preparer<const W: usize>(
    rules: &Rules,
    tables: &HabitTables,
    is_sequential: bool,
) -> Box<Prepare> {
    // Kinds share their tables: one for the rules as they are, and one for ships that never touch.
    let mut berth_tables: [Option<Arc<BerthTable<W>>>; 2] = [None, None];
    let mut kinds = Vec::new();
    for (weighting, scale) in tables.scaled_kinds() {
        let narrowed = weighting.narrowed(rules);
        let table = &mut berth_tables[usize::from(narrowed != *rules)];
        let table = table.get_or_insert_with(|| BerthTable::new(&narrowed).into()).clone();
        kinds.push(Arc::new(Kind { rules: narrowed, table, weighting, scale }));
    }
    let sequential = is_sequential.then(|| Arc::new(SequentialWeight::new(kinds[0].table.clone())));
    Box::new(move |history, effort, stop| {
        let mut possible = Vec::new();
        for kind in &kinds {
            let mut evidence = Evidence::weighted(&kind.table, &kind.weighting, &kind.rules);
            evidence.assume(&kind.table, &history.facts());
            evidence.update(&kind.table, history.shots());
            let source =
                Source::choose(kind.position(&evidence), effort.divided(kinds.len()), stop);
            if source.unit > 0.0 {
                possible.push((kind.clone(), evidence, source));
            }
        }
        if possible.is_empty() {
            return None;
        }
        let distribution =
            WeightedIndex::new(possible.iter().map(|(kind, _, source)| kind.scale * source.unit));
        Some(Box::new(Mixture { kinds: possible, distribution, sequential: sequential.clone() }))
    })
}

impl<const W: usize> Attempts for Mixture<W> {
    fn make(
        &self,
        rng: &mut Rng,
        placed: &mut Vec<BerthId>,
        twins: &Twins,
        layout: &mut [Berth],
    ) -> Option<f64> {
        let (kind, evidence, source) = self.kinds.get(self.distribution.draw(rng))?;
        let weight = source.attempt(kind.position(evidence), rng, placed)?;
        for (berth, &id) in layout.iter_mut().zip(&*placed) {
            *berth = kind.table.berth(id);
        }
        sort_as_fleet(layout);
        twins.shuffle(rng, layout);
        let Some(sequential) = &self.sequential else { return Some(weight) };
        let of_this_order = sequential.of(layout);
        // The numbers of twins do not tell which was placed first.
        twins.shuffle(rng, layout);
        Some(weight * of_this_order)
    }

    fn are_bounded(&self) -> bool {
        self.kinds.iter().all(|(_, _, source)| source.is_bounded())
    }

    fn nanoseconds(&self) -> usize {
        let each = self
            .kinds
            .iter()
            .map(|(kind, evidence, source)| source.nanoseconds(kind.position(evidence)));
        each.fold(1, usize::max)
    }
}
