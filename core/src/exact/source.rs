//! Attempts at a layout of a position, under one kind of a habit.
//!
//! An attempt gives a layout with a weight, or fails. Where the weights have a known ceiling, keeping
//! each layout with the chance weight / ceiling makes exact draws: that is rejection sampling.

use super::covers::{Covers, Evidence};
use super::effort::Effort;
use super::position_diagram::PositionDiagram;
use super::sampler::{Proposal, Sampled, Target};
use super::ship_graph::{PathWeights, ShipGraph};
use super::weighted_proposal::WeightedProposal;
use crate::base::rng::Rng;
use crate::base::stop::Stop;
use crate::game::answer::Answer;
use crate::layouts::berth_table::{BerthId, BerthTable};
use crate::layouts::habit::Weighting;
use crate::rules::cell::Cell;

/// A trial passes once so many layouts are found.
pub(super) const WANTED: usize = 8;
/// A method that passes within so many attempts is quick enough to try no other.
pub(super) const SHORT_TRIAL: usize = 2000;

/// The attempts of a trial that decides whether a method is within `effort` at all.
pub(super) fn long_trial(effort: Effort) -> usize {
    const NANOSECONDS_PER_ATTEMPT: usize = 50;
    (effort.sampling / NANOSECONDS_PER_ATTEMPT).max(SHORT_TRIAL)
}

/// A position under one kind of a habit.
#[derive(Clone, Copy)]
pub(super) struct KindPosition<'a, const W: usize> {
    /// For the rules as the kind has [narrowed](Weighting::narrowed) them.
    pub table: &'a BerthTable<W>,
    pub weighting: &'a Weighting,
    pub evidence: &'a Evidence<W>,
}

enum Method {
    /// It fails where ships clash.
    Graph(ShipGraph),
    /// With the weight from each branch on.
    Diagram(PositionDiagram, Vec<f64>),
    /// Sequential importance sampling, whose weights have no useful ceiling.
    Stepwise,
}

pub(super) struct Source {
    method: Method,
    /// The weights of attempts are in this unit. It is 0 only if there is no layout.
    pub unit: f64,
}

impl Source {
    /// The quickest that `effort` allows. The choice depends on the position alone.
    pub fn choose<const W: usize>(
        position: KindPosition<W>,
        effort: Effort,
        stop: &Stop,
    ) -> Source {
        let mut by_graph = Source::by_graph(position, effort);
        let passes = |source: &mut Source, attempts| {
            source.unit == 0.0 || source.trial(position, attempts, stop).count() == WANTED
        };
        (by_graph.take_if(|source| passes(source, SHORT_TRIAL)))
            .or_else(|| Source::by_diagram(position, effort, stop))
            .or_else(|| by_graph.take_if(|source| passes(source, long_trial(effort))))
            .unwrap_or_else(|| Source::stepwise(position, stop))
    }

    fn by_graph<const W: usize>(position: KindPosition<W>, effort: Effort) -> Option<Source> {
        let KindPosition { table, weighting, evidence } = position;
        let ships = evidence.rules.fleet().len();
        let mut covers = Covers::default();
        covers.find(table, evidence, effort.cover_words())?;
        let of_cover = |placed: &[BerthId]| {
            let ceiling = touching_ceiling(weighting, placed.len(), ships);
            weighting.of_placed(&table.kinds, placed) * ceiling
        };
        let weights = PathWeights { of_berth: &|id| weighting.of(id), of_cover: &of_cover };
        let graph = ShipGraph::new(table, evidence, &covers, &weights, effort.graph_steps())?;
        let is_sound = graph.is_empty() || graph.weight.is_normal();
        is_sound.then_some(Source { unit: graph.weight, method: Method::Graph(graph) })
    }

    fn by_diagram<const W: usize>(
        position: KindPosition<W>,
        effort: Effort,
        stop: &Stop,
    ) -> Option<Source> {
        let KindPosition { table, weighting, evidence } = position;
        let ships = evidence.rules.fleet().len();
        let diagram = PositionDiagram::new(table, evidence, effort.words, stop)?;
        let onward = diagram.onward(|id| weighting.of(id));
        let unit = diagram.total(&onward) * touching_ceiling(weighting, 0, ships);
        let is_sound = diagram.is_empty() || unit.is_normal();
        is_sound.then_some(Source { method: Method::Diagram(diagram, onward), unit })
    }

    /// Its unit is a typical weight, so that those of draws are near 1.
    fn stepwise<const W: usize>(position: KindPosition<W>, stop: &Stop) -> Source {
        let source = Source { method: Method::Stepwise, unit: 1.0 };
        let largest = source.trial(position, SHORT_TRIAL, stop).reduce(f64::max);
        Source { unit: largest.unwrap_or(1.0), ..source }
    }

    /// The weights of the first few layouts that so many `attempts` find, from a fixed stream.
    fn trial<const W: usize>(
        &self,
        position: KindPosition<W>,
        attempts: usize,
        stop: &Stop,
    ) -> impl Iterator<Item = f64> {
        let (mut rng, mut placed) = (Rng::new(0), Vec::new());
        (0..attempts)
            .take_while(|_| !stop.is_requested())
            .filter_map(move |_| self.attempt(position, &mut rng, &mut placed))
            .take(WANTED)
    }

    /// Roughly what an attempt takes.
    pub fn nanoseconds<const W: usize>(&self, position: KindPosition<W>) -> usize {
        const PER_SHIP: usize = 100;
        match self.method {
            Method::Stepwise => WeightedProposal::nanoseconds(position.table, position.evidence),
            _ => PER_SHIP * position.evidence.rules.fleet().len(),
        }
    }

    /// Whether no weight is above 1.
    pub fn is_bounded(&self) -> bool {
        !matches!(self.method, Method::Stepwise)
    }

    /// Replaces `placed` by a layout, and gives its weight.
    pub fn attempt<const W: usize>(
        &self,
        KindPosition { table, weighting, evidence }: KindPosition<W>,
        rng: &mut Rng,
        placed: &mut Vec<BerthId>,
    ) -> Option<f64> {
        placed.clear();
        let weight = match &self.method {
            Method::Graph(graph) => {
                let on_hits = graph.draw(rng, placed, |id, earlier| {
                    let clashing = table.clashing(id);
                    earlier.iter().any(|other| clashing[other.kind].contains(other.number))
                })?;
                touching_share(table, weighting, placed, on_hits)
            }
            Method::Diagram(diagram, onward) => {
                diagram.draw(onward, rng, placed);
                touching_share(table, weighting, placed, 0)
            }
            Method::Stepwise => {
                let mut proposal = WeightedProposal::new(table, weighting, evidence);
                let (layout, weight) = proposal.draw(rng)?;
                placed.extend(layout);
                evidence.meets_clues(table, placed).then_some(weight / self.unit)?
            }
        };
        let is_over = evidence.survived.rules_out(placed.iter().map(|&id| table.berth(id)));
        (!is_over).then_some(weight)
    }
}

/// Estimates the chances of a position with clues, which the other proposals know nothing of.
pub(super) fn sample<const W: usize>(
    position: KindPosition<W>,
    history: &[(Cell, Answer)],
    effort: Effort,
    stop: &Stop,
) -> Option<Sampled> {
    if effort.sampling == 0 {
        return None;
    }
    // An estimate can use weights, so it does not wait for attempts that seldom succeed.
    let source = Source::choose(position, effort.without_sampling(), stop);
    let attempts =
        if source.unit == 0.0 { 0 } else { effort.sampling / source.nanoseconds(position) };
    let mut proposal = SourceProposal { source, position, placed: Vec::new() };
    Target::new(position.table, position.evidence, history).sample(&mut proposal, attempts, stop)
}

struct SourceProposal<'a, const W: usize> {
    source: Source,
    position: KindPosition<'a, W>,
    placed: Vec<BerthId>,
}

impl<const W: usize> Proposal for SourceProposal<'_, W> {
    fn draw(&mut self, rng: &mut Rng) -> Option<(&[BerthId], f64)> {
        let weight = self.source.attempt(self.position, rng, &mut self.placed)? * self.source.unit;
        weight.is_normal().then_some((&self.placed, weight))
    }
}

/// The most that touching can multiply a layout's weight by, through all but its `first` ships.
fn touching_ceiling(weighting: &Weighting, first: usize, ships: usize) -> f64 {
    let pairs: usize = (first..ships).sum();
    std::iter::repeat_n(weighting.heaviest_pair(), pairs).product()
}

/// What it does multiply it by, as a share of that.
fn touching_share<const W: usize>(
    table: &BerthTable<W>,
    weighting: &Weighting,
    placed: &[BerthId],
    first: usize,
) -> f64 {
    let mut share = 1.0;
    if !weighting.weighs_pairs() {
        return share;
    }
    for (ship, &id) in placed.iter().enumerate().skip(first) {
        for &other in &placed[..ship] {
            share *=
                weighting.of_pair(table.berth(id), table.berth(other)) / weighting.heaviest_pair();
        }
    }
    share
}
