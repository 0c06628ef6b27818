//! Deals a placer's layouts by game number.

use super::habit::draw::WeightedIndex;
use super::labels::Twins;
use super::layout::Layouts;
use super::method::{Method, too_many};
use super::placer::Placer;
use crate::base::error::{Result, refuse};
use crate::base::game_numbers::{GameNumbers, MAX_GAMES};
use crate::base::rng::{Purpose, Streams};
use crate::base::simd::Simd;
use crate::base::stop::Stop;
use crate::base::text::{counted, grouped};
use crate::rules::{Berth, Rules};

impl Placer {
    /// Hands `each` the layouts of games 1 to `games`, as a run with this seed meets them. The
    /// ships are in the order of [`Fleet::lengths`](crate::Fleet::lengths).
    pub fn deal(
        &self,
        rules: &Rules,
        seed: u64,
        games: u64,
        each: impl FnMut(&[Berth]) -> Result<()>,
    ) -> Result<()> {
        let dealer = Dealer::new(rules, self, Simd::chosen()?)?;
        dealer.check_game(games)?;
        dealer.deal_each(seed, games, each)
    }
}

/// A placer made ready for one set of rules.
pub struct Dealer {
    method: Method,
    ships: usize,
    twins: Twins,
    /// How many games in a row have one layout, each with another numbering: 1, unless it deals all.
    numberings: u64,
    simd: Simd,
}

/// With fewer games than this, most lanes would idle.
const FEWEST_FOR_LANES: usize = 8;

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
        let (method, twins) = (Method::choose(rules, placer, simd, stop)?, Twins::of(rules));
        let mut numberings = 1;
        if let Some(layouts) = method.all() {
            numberings = twins.numberings(&[]).ok_or_else(too_many)?;
            if layouts.saturating_mul(numberings) > MAX_GAMES {
                return Err(too_many());
            }
        }
        Ok(Dealer { method, ships: rules.fleet().len(), twins, numberings, simd })
    }

    /// The number of layouts, if it deals each of them once.
    pub fn all(&self) -> Option<u64> {
        Some(self.method.all()? * self.numberings)
    }

    pub fn check_game(&self, game: u64) -> Result<()> {
        if let Some(layouts) = self.all()
            && game > layouts
        {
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
            Method::Redraw(redraw) if redraw.has_lanes() && games.count >= FEWEST_FOR_LANES => {
                redraw.deal_in_lanes(streams, games, layouts, self.simd);
            }
            Method::SideBySide(_) | Method::Kinds(..) if games.count >= FEWEST_FOR_LANES => {
                let streams = games.iter().map(|game| streams.of(game)).enumerate().collect();
                self.method.draw_each(streams, layouts);
            }
            Method::IndexInOrder(index) if games.step == 1 && games.count > 0 => {
                let mut dealt = 0;
                index.read((games.first - 1) / self.numberings, &mut |layout| {
                    let copies = self.numberings - (games.number(dealt) - 1) % self.numberings;
                    for _ in 0..copies.min((games.count - dealt) as u64) {
                        layouts.get_mut(dealt).copy_from_slice(layout);
                        dealt += 1;
                    }
                    dealt < games.count
                });
            }
            _ => {
                for (slot, game) in games.iter().enumerate() {
                    self.draw(streams, game, layouts.get_mut(slot));
                }
            }
        }
        if !self.twins.is_empty() {
            for (slot, game) in games.iter().enumerate() {
                self.number_twins(seed, game, layouts.get_mut(slot));
            }
        }
    }

    /// Deals the numbers of ships of one kind, which their order might otherwise give away.
    pub fn number_twins(&self, seed: u64, game: u64, layout: &mut [Berth]) {
        if self.numberings > 1 {
            self.twins.number((game - 1) % self.numberings, &[], layout);
        } else {
            self.twins.shuffle(&mut Streams::new(seed, Purpose::Labels).of(game), layout);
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
        self.number_twins(seed, game, &mut layout);
        layout
    }

    fn draw(&self, streams: Streams, game: u64, layout: &mut [Berth]) {
        self.method.draw(&mut streams.of(game), (game - 1) / self.numberings, layout);
    }
}

/// The index of the kind that a game's layout is drawn from, given the `shares` of a habit's kinds.
pub(crate) fn kind_of_game(shares: &WeightedIndex, seed: u64, game: u64) -> usize {
    shares.draw(&mut Streams::new(seed, Purpose::Layout).of(game))
}
