//! Chooses how to draw a placer's layouts under given rules.

use super::diagram::LayoutDiagram;
use super::habit::draw::{WeightedIndex, WeightedRedraw};
use super::habit::side_by_side::SideBySide;
use super::habit::{Habit, Weighting};
use super::index::{self, LayoutIndex};
use super::layout::Layouts;
use super::list::LayoutList;
use super::paths::LayoutPaths;
use super::placer::Placer;
use super::redraw::Redraw;
use super::sequential::Sequential;
use crate::base::error::{Error, Result};
use crate::base::game_numbers::MAX_GAMES;
use crate::base::message::Mention::Setting;
use crate::base::message::Message;
use crate::base::message::{Mention, message};
use crate::base::rng::{Purpose, Rng, Streams};
use crate::base::simd::Simd;
use crate::base::stop::Stop;
use crate::base::text::counted;
use crate::rules::grid::Grid;
use crate::rules::{Berth, Rules};

pub(super) enum Method {
    Redraw(Redraw),
    /// Uniform, for a fleet that is too crowded to redraw.
    DiagramAtRandom(LayoutDiagram),
    /// Uniform, where the diagram would be too large as well.
    PathsAtRandom(LayoutPaths),
    Sequential(Sequential),
    List(LayoutList),
    /// Every layout of a few ships.
    IndexInOrder(Box<dyn LayoutIndex>),
    /// Every layout of many ships.
    DiagramInOrder(LayoutDiagram),
    Weighted(WeightedRedraw),
    /// The same layouts, where each takes many attempts.
    SideBySide(SideBySide),
    /// One of a habit's kinds by its share, and then a layout of that.
    Kinds(WeightedIndex, Vec<Method>),
}

impl Method {
    pub fn choose(rules: &Rules, placer: &Placer, simd: Simd, stop: &Stop) -> Result<Method> {
        let method = match placer {
            Placer::Uniform => uniform(rules, &rules.water(), "", simd, stop),
            Placer::Edge => uniform(
                rules,
                &(rules.board().border() - rules.land()),
                "along the border of",
                simd,
                stop,
            ),
            Placer::Sequential => sequential(rules, stop),
            Placer::All => all(rules, simd, stop),
            Placer::List(list) => list.checked(rules).map(Method::List),
            Placer::Habit(habit) => by_habit(rules, habit, simd, stop),
        };
        // Work that was stopped gives up, and would pass for work that is out of reach.
        stop.check()?;
        method
    }

    /// The number of layouts, if it deals each of them once.
    pub fn all(&self) -> Option<u64> {
        match self {
            Method::IndexInOrder(index) => Some(index.len()),
            Method::DiagramInOrder(diagram) => Some(diagram.len() as u64),
            _ => None,
        }
    }

    /// `rank` counts the layouts before this one, where they come in order.
    pub fn draw(&self, rng: &mut Rng, rank: u64, layout: &mut [Berth]) {
        match self {
            Method::Redraw(redraw) => redraw.draw(rng, layout),
            Method::DiagramAtRandom(diagram) => diagram.read(rng.below_u128(diagram.len()), layout),
            Method::PathsAtRandom(paths) => paths.read(rng.below_u128(paths.len()), layout),
            Method::Sequential(sequential) => sequential.draw(rng, layout),
            Method::List(list) => layout.copy_from_slice(list.for_game(rank + 1)),
            Method::DiagramInOrder(diagram) => diagram.read(rank.into(), layout),
            Method::IndexInOrder(index) => index.read(rank, &mut |found| {
                layout.copy_from_slice(found);
                false
            }),
            Method::Weighted(redraw) => redraw.draw(rng, layout),
            Method::SideBySide(redraw) => redraw.plain.draw(rng, layout),
            Method::Kinds(shares, kinds) => kinds[shares.draw(rng)].draw(rng, rank, layout),
        }
    }

    /// Draws a habit's layout from each of the `streams`, into the slot that comes with it.
    pub fn draw_each(&self, streams: Vec<(usize, Rng)>, layouts: &mut Layouts) {
        match self {
            Method::SideBySide(redraw) => {
                redraw.draw(streams, &mut |slot, layout| {
                    layouts.get_mut(slot).copy_from_slice(layout)
                });
            }
            Method::Kinds(shares, kinds) => {
                let mut by_kind = vec![Vec::new(); kinds.len()];
                for (slot, mut rng) in streams {
                    by_kind[shares.draw(&mut rng)].push((slot, rng));
                }
                for (kind, streams) in kinds.iter().zip(by_kind) {
                    kind.draw_each(streams, layouts);
                }
            }
            _ => {
                for (slot, mut rng) in streams {
                    self.draw(&mut rng, 0, layouts.get_mut(slot));
                }
            }
        }
    }
}

/// For one layout of a habit. Users keep their habits, so it may never be lowered.
const MOST_WEIGHTED_ATTEMPTS: usize = 500_000;
/// With no more attempts than this for a layout, guide tables are not worth building.
const FEW_WEIGHTED_ATTEMPTS: usize = 50;

fn by_habit(rules: &Rules, habit: &Habit, simd: Simd, stop: &Stop) -> Result<Method> {
    let weightings = habit.weightings(rules)?;
    let mut kinds = Vec::new();
    for weighting in &weightings {
        stop.check()?;
        kinds.push(by_kind(rules, habit, weighting, simd, stop)?);
    }
    if kinds.len() == 1 {
        return Ok(kinds.remove(0));
    }
    Ok(Method::Kinds(WeightedIndex::new(weightings.iter().map(|kind| kind.share)), kinds))
}

fn by_kind(
    rules: &Rules,
    habit: &Habit,
    weighting: &Weighting,
    simd: Simd,
    stop: &Stop,
) -> Result<Method> {
    let narrowed = weighting.narrowed(rules);
    if let Some(usable) = weighting.uniform_within() {
        return uniform(&narrowed, &usable, "", simd, stop).map_err(|error| match error {
            Error::DoesNotFit(_) => habit_does_not_fit(rules, habit),
            other => other,
        });
    }
    let redraw = WeightedRedraw::new(&narrowed, weighting)
        .ok_or_else(|| habit_does_not_fit(rules, habit))?;
    if redraw.succeeds_within(FEW_WEIGHTED_ATTEMPTS) {
        return Ok(Method::Weighted(redraw));
    }
    if !redraw.succeeds_within(MOST_WEIGHTED_ATTEMPTS) {
        return Err(Error::OutOfReach(
            format!(
                "layouts of the habit {habit} cannot be drawn: almost every attempt fails. \
                 One of its kinds may have no layout, the fleet may be too crowded for its \
                 weights, or its factor 'touching' or 'alongside' may be too high"
            )
            .into(),
        ));
    }
    Ok(match weighting.weighs_alongside() {
        true => Method::Weighted(redraw),
        false => Method::SideBySide(SideBySide::new(redraw)),
    })
}

pub(crate) fn habit_does_not_fit(rules: &Rules, habit: &Habit) -> Error {
    does_not_fit(rules, &format!("as the habit {habit} hides it on"))
}

pub(super) fn too_many() -> Error {
    Error::OutOfReach(message![
        "these rules have too many layouts to play them all; give ",
        Setting("games"),
        " a number"
    ])
}

fn all(rules: &Rules, simd: Simd, stop: &Stop) -> Result<Method> {
    let (layouts, method) = match index::new(rules, simd, stop) {
        Some(index) => (index.len().into(), Method::IndexInOrder(index)),
        None => {
            let diagram = LayoutDiagram::new(rules, &rules.water(), stop).ok_or_else(too_many)?;
            (diagram.len(), Method::DiagramInOrder(diagram))
        }
    };
    if layouts == 0 {
        return Err(does_not_fit(rules, ""));
    }
    if layouts > u128::from(MAX_GAMES) {
        return Err(too_many());
    }
    Ok(method)
}

fn trial_streams() -> Streams {
    Streams::new(0, Purpose::Other)
}

/// The numbers here decide which method a rule set gets, and so its layouts: none may change.
fn uniform(rules: &Rules, usable: &Grid, region: &str, simd: Simd, stop: &Stop) -> Result<Method> {
    const WANTED: usize = 8;
    // In tests of a pair of ships.
    const SHORT_TRIAL: usize = 16_000_000;
    const LONG_TRIAL: usize = 160_000_000;
    let redraw = Redraw::new(rules, usable).ok_or_else(|| does_not_fit(rules, region))?;
    // An attempt costs about as much as this many tests of a pair of ships.
    let cost = rules.fleet().len() * (rules.fleet().len() + 15) / 2;
    if redraw.succeeds(trial_streams(), WANTED, SHORT_TRIAL / cost, simd) {
        return Ok(Method::Redraw(redraw));
    }
    let method = match LayoutDiagram::if_small(rules, usable, stop) {
        Some(diagram) => Some(Method::DiagramAtRandom(diagram)),
        None if redraw.succeeds(trial_streams(), WANTED, LONG_TRIAL / cost, simd) => {
            let diagram = LayoutDiagram::new(rules, usable, stop);
            Some(diagram.map_or(Method::Redraw(redraw), Method::DiagramAtRandom))
        }
        None => diagram_or_paths(rules, usable, stop),
    };
    stop.check()?;
    match method {
        Some(Method::DiagramAtRandom(diagram)) if diagram.len() == 0 => {
            Err(does_not_fit(rules, region))
        }
        Some(Method::PathsAtRandom(paths)) if paths.len() == 0 => Err(does_not_fit(rules, region)),
        Some(method) => Ok(method),
        None => {
            let works = Sequential::new(rules).is_practical(trial_streams().of(0));
            let also = if works {
                message![Mention::given("placer", "sequential"), " (which is not uniform), "]
            } else {
                Message::default()
            };
            Err(too_crowded(rules, "draw uniformly", also))
        }
    }
}

/// The diagram, or if that is too large the paths. Those are built first, because they are quicker,
/// and may show that the diagram need not be tried.
fn diagram_or_paths(rules: &Rules, usable: &Grid, stop: &Stop) -> Option<Method> {
    match LayoutPaths::new(rules, usable, stop) {
        Some(paths) if LayoutDiagram::is_too_large_for(paths.states()) => {
            Some(Method::PathsAtRandom(paths))
        }
        paths => {
            let diagram = LayoutDiagram::new(rules, usable, stop);
            diagram.map(Method::DiagramAtRandom).or(paths.map(Method::PathsAtRandom))
        }
    }
}

fn sequential(rules: &Rules, stop: &Stop) -> Result<Method> {
    let sequential = Sequential::new(rules);
    if sequential.is_practical(trial_streams().of(0)) {
        return Ok(Method::Sequential(sequential));
    }
    Err(match LayoutDiagram::new(rules, &rules.water(), stop) {
        Some(diagram) if diagram.len() == 0 => does_not_fit(rules, ""),
        Some(_) => too_crowded(
            rules,
            "place ship by ship",
            message![Mention::given("placer", "uniform"), ", "],
        ),
        None => too_crowded(rules, "place ship by ship", Message::default()),
    })
}

/// `region` is such as "along the border of", or empty for the whole board.
pub(crate) fn does_not_fit(rules: &Rules, region: &str) -> Error {
    let fleet = rules.fleet().unnamed();
    let board = rules.board();
    let touch = rules.touch();
    let region = if region.is_empty() { "on" } else { region };
    let (land, less_land) = match rules.land().len() {
        0 => (String::new(), ""),
        cells => (format!("{} of land and ", counted(cells, "cell")), "less land, "),
    };
    Error::DoesNotFit(message![
        "the fleet {fleet} does not fit {region} a {board} board with {land}touch={touch}; \
         use {less_land}a larger board or a smaller fleet"
    ])
}

fn too_crowded(rules: &Rules, task: &str, also: Message) -> Error {
    let board = rules.board();
    let touch = rules.touch();
    Error::OutOfReach(message![
        "the fleet is too crowded to {task} on a {board} board with touch={touch}; use ",
        also,
        "a larger board or a smaller fleet"
    ])
}
