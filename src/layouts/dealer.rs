//! Chooses how to draw layouts under given rules, and deals them by game number.

use super::diagram::LayoutDiagram;
use super::index::LayoutIndex;
use super::layout::Layouts;
use super::redraw::Redraw;
use super::sequential::Sequential;
use super::{LayoutList, Placer, index};
use crate::base::error::{Error, Result, refuse};
use crate::base::game_numbers::{GameNumbers, MAX_GAMES};
use crate::base::rng::{Purpose, Streams};
use crate::base::simd::Simd;
use crate::base::stop::Stop;
use crate::base::text::{counted, grouped, joined};
use crate::rules::grid::Grid;
use crate::rules::{Berth, Rules};

/// A placer made ready for one set of rules.
pub(crate) struct Dealer {
    method: Method,
    ships: usize,
    simd: Simd,
}

enum Method {
    Redraw(Redraw),
    LayoutDiagram(LayoutDiagram),
    Sequential(Sequential),
    List(LayoutList),
    LayoutIndex(Box<dyn LayoutIndex>),
    InOrder(LayoutDiagram),
}

/// With fewer games than this, most lanes would idle.
const FEWEST_FOR_LANES: usize = 16;

impl Dealer {
    /// The method, and any refusal, depend on the rules alone: trial draws use a fixed stream.
    pub fn new(rules: &Rules, placer: &Placer, simd: Simd) -> Result<Dealer> {
        Dealer::unless_stopped(rules, placer, simd, &Stop::default())
    }

    /// As [`Dealer::new`], which may take seconds.
    pub fn unless_stopped(
        rules: &Rules,
        placer: &Placer,
        simd: Simd,
        stop: &Stop,
    ) -> Result<Dealer> {
        let method = match placer {
            Placer::Uniform => uniform(rules, &rules.board().cells(), "", simd, stop),
            Placer::Edge => {
                uniform(rules, &rules.board().border(), "along the border of", simd, stop)
            }
            Placer::Sequential => sequential(rules, stop),
            Placer::All => all(rules, simd, stop),
            Placer::List(list) => list.checked(rules).map(Method::List),
        };
        // Work that was stopped gives up, and would pass for work that is out of reach.
        stop.check()?;
        Ok(Dealer { method: method?, ships: rules.fleet().len(), simd })
    }

    /// The number of layouts, if it deals each of them once.
    pub fn all(&self) -> Option<u64> {
        self.method.all().map(|layouts| layouts as u64)
    }

    pub fn check_game(&self, game: u64) -> Result<()> {
        if let Some(layouts) = self.all().filter(|&layouts| game > layouts) {
            refuse!(
                "there is no game {}: these rules have {}",
                grouped(game),
                counted(layouts, "layout")
            );
        }
        Ok(())
    }

    /// Replaces `layouts` by those of `games`.
    pub fn deal(&self, seed: u64, games: GameNumbers, layouts: &mut Layouts) {
        layouts.resize(games.count);
        let streams = Streams::new(seed, Purpose::Layout);
        match &self.method {
            Method::Redraw(redraw) if games.count >= FEWEST_FOR_LANES => self.simd.run(
                #[inline(always)]
                || redraw.deal_in_lanes(streams, games, layouts),
            ),
            Method::LayoutIndex(by_rank) if games.step == 1 && games.count > 0 => {
                let mut index = 0;
                by_rank.read(games.first - 1, &mut |layout| {
                    layouts.get_mut(index).copy_from_slice(layout);
                    index += 1;
                    index < games.count
                });
            }
            _ => {
                for (index, game) in games.iter().enumerate() {
                    self.draw(streams, game, layouts.get_mut(index));
                }
            }
        }
    }

    /// Hands `each` the layouts of games 1 to `games`.
    pub fn deal_each(
        &self,
        seed: u64,
        games: u64,
        mut each: impl FnMut(&[Berth]) -> Result<()>,
    ) -> Result<()> {
        const AT_ONCE: u64 = 4096;
        let mut layouts = Layouts::of_ships(self.ships);
        for done in (0..games).step_by(AT_ONCE as usize) {
            let count = AT_ONCE.min(games - done) as usize;
            self.deal(seed, GameNumbers::consecutive(done + 1, count), &mut layouts);
            layouts.iter().try_for_each(&mut each)?;
        }
        Ok(())
    }

    /// The layout of one game.
    pub fn layout(&self, seed: u64, game: u64) -> Vec<Berth> {
        let mut layout = vec![Berth::default(); self.ships];
        self.draw(Streams::new(seed, Purpose::Layout), game, &mut layout);
        layout
    }

    fn draw(&self, streams: Streams, game: u64, layout: &mut [Berth]) {
        let rng = &mut streams.of(game);
        match &self.method {
            Method::Redraw(redraw) => redraw.draw(rng, layout),
            Method::LayoutDiagram(all) => all.read(rng.below_u128(all.len()), layout),
            Method::Sequential(sequential) => sequential.draw(rng, layout),
            Method::List(list) => layout.copy_from_slice(list.for_game(game)),
            Method::InOrder(all) => all.read((game - 1).into(), layout),
            Method::LayoutIndex(by_rank) => by_rank.read(game - 1, &mut |found| {
                layout.copy_from_slice(found);
                false
            }),
        }
    }
}

impl Method {
    fn all(&self) -> Option<u128> {
        match self {
            Method::LayoutIndex(by_rank) => Some(by_rank.len().into()),
            Method::InOrder(diagram) => Some(diagram.len()),
            _ => None,
        }
    }
}

fn all(rules: &Rules, simd: Simd, stop: &Stop) -> Result<Method> {
    let in_order = || LayoutDiagram::new(rules, &rules.board().cells(), stop).map(Method::InOrder);
    let method = index::new(rules, simd, stop).map(Method::LayoutIndex).or_else(in_order);
    match method.map(|method| (method.all(), method)) {
        Some((Some(0), _)) => Err(does_not_fit(rules, "")),
        Some((layouts, method)) if layouts <= Some(MAX_GAMES.into()) => Ok(method),
        _ => Err(Error::OutOfReach(
            "these rules have too many layouts to play them all; give `games` a number".into(),
        )),
    }
}

fn trial_streams() -> Streams {
    Streams::new(0, Purpose::Other)
}

/// The numbers here decide which method a rule set gets, and so its layouts: none may change.
fn uniform(rules: &Rules, usable: &Grid, region: &str, simd: Simd, stop: &Stop) -> Result<Method> {
    const WANTED: usize = 8;
    let redraw = Redraw::new(rules, usable).ok_or_else(|| does_not_fit(rules, region))?;
    // An attempt costs about as much as this many tests of a pair of ships.
    let cost = rules.fleet().len() * (rules.fleet().len() + 15) / 2;
    if redraw.succeeds(trial_streams(), WANTED, 16_000_000 / cost, simd) {
        return Ok(Method::Redraw(redraw));
    }
    let diagram = LayoutDiagram::new(rules, usable, stop);
    stop.check()?;
    match diagram {
        Some(all) if all.len() == 0 => Err(does_not_fit(rules, region)),
        Some(all) => Ok(Method::LayoutDiagram(all)),
        None if redraw.succeeds(trial_streams(), WANTED, 160_000_000 / cost, simd) => {
            Ok(Method::Redraw(redraw))
        }
        None => {
            let works = Sequential::new(rules).is_practical(trial_streams().of(0));
            let also = if works { "`placer sequential` (which is not uniform), " } else { "" };
            Err(too_crowded(rules, "draw uniformly", also))
        }
    }
}

fn sequential(rules: &Rules, stop: &Stop) -> Result<Method> {
    let sequential = Sequential::new(rules);
    if sequential.is_practical(trial_streams().of(0)) {
        return Ok(Method::Sequential(sequential));
    }
    Err(match LayoutDiagram::new(rules, &rules.board().cells(), stop) {
        Some(all) if all.len() == 0 => does_not_fit(rules, ""),
        Some(_) => too_crowded(rules, "place ship by ship", "`placer uniform`, "),
        None => too_crowded(rules, "place ship by ship", ""),
    })
}

pub(crate) fn does_not_fit(rules: &Rules, region: &str) -> Error {
    let (fleet, board, touch) =
        (joined(rules.fleet().lengths(), ","), rules.board(), rules.touch());
    let region = if region.is_empty() { "on" } else { region };
    Error::DoesNotFit(format!(
        "the fleet {fleet} does not fit {region} a {board} board with touch={touch}; \
         use a larger board or a smaller fleet"
    ))
}

fn too_crowded(rules: &Rules, task: &str, also: &str) -> Error {
    let (board, touch) = (rules.board(), rules.touch());
    Error::OutOfReach(format!(
        "the fleet is too crowded to {task} on a {board} board with touch={touch}; \
         use {also}a larger board or a smaller fleet"
    ))
}
