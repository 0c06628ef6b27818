//! Which berths agree with what was heard, and the ways in which ships can cover the hits.
//!
//! What a shot on a ship is answered depends only on that ship's berth and on the shots before. So
//! a layout explains a history just when each berth does, and every hit is covered. Where the
//! rules hide the end, the layout must also have been afloat when the last turn began.

use crate::game::answer::Answer;
use crate::game::clue::{Clue, UNBOUNDED};
use crate::game::facts::Facts;
use crate::layouts::berth_table::{BerthId, BerthSet, BerthTable, most_ways};
use crate::layouts::habit::Weighting;
use crate::rules::cell::Cell;
use crate::rules::grid::Grid;
use crate::rules::{Berth, Reveal, Rules, Touch};

/// See [`Evidence::favour`].
const FAVOUR_PER_HIT: u32 = 6;
const MOST_FAVOURED_HITS: usize = 6;

/// What a history says of where the ships can lie.
pub(crate) struct Evidence<const W: usize> {
    pub rules: Rules,
    /// The berths of each kind before any shot.
    allowed: Vec<BerthSet<W>>,
    facts: Facts,
    heard: Vec<(Cell, Answer)>,
    /// For each kind of ship.
    pub berths: Vec<BerthSet<W>>,
    pub hits: Grid,
    /// The hits, with the sinkings first: they leave the fewest choices.
    pub to_cover: Vec<Cell>,
    pub survived: Survived,
    /// Those that a layout of these berths may still break.
    pub clues: Vec<Clue>,
}

/// Hits after which the game went on, if the answers do not show that they left a ship afloat.
#[derive(Clone, Copy, Default)]
pub(crate) struct Survived(pub Option<Grid>);

impl Survived {
    fn of(rules: &Rules, facts: &Facts, history: &[(Cell, Answer)]) -> Survived {
        if !rules.hides_the_end() {
            return Survived(None);
        }
        let last_turn = if facts.has_next_turn { 0 } else { rules.volley_size() };
        let earlier = &history[..history.len().saturating_sub(last_turn)];
        let hits = earlier.iter().filter(|(_, answer)| answer.is_hit()).map(|&(cell, _)| cell);
        let drawn = if facts.went_on { facts.drawing.hits } else { Grid::new() };
        let hits = drawn | hits.collect();
        Survived((hits.len() >= rules.fleet().vital_area()).then_some(hits))
    }

    /// Whether they would have sunk a whole `layout`.
    #[inline]
    pub fn rules_out(&self, mut layout: impl Iterator<Item = Berth>) -> bool {
        self.0.as_ref().is_some_and(|hits| layout.all(|berth| berth.is_sunk_by(hits)))
    }
}

impl<const W: usize> Evidence<W> {
    pub fn new(table: &BerthTable<W>, rules: &Rules) -> Self {
        Evidence::within(table.everywhere(), rules)
    }

    /// For ships that lie only on the `allowed` berths of their kinds.
    pub fn within(allowed: Vec<BerthSet<W>>, rules: &Rules) -> Self {
        Evidence {
            rules: rules.clone(),
            survived: Survived::default(),
            facts: Facts::default(),
            clues: Vec::new(),
            heard: Vec::new(),
            berths: allowed.clone(),
            allowed,
            hits: Grid::new(),
            to_cover: Vec::new(),
        }
    }

    /// For ships that lie only on the berths that have some weight.
    pub fn weighted(table: &BerthTable<W>, weighting: &Weighting, rules: &Rules) -> Self {
        let mut allowed = table.everywhere();
        for (berths, weights) in allowed.iter_mut().zip(&weighting.weights) {
            for (number, &weight) in weights.iter().enumerate() {
                if weight == 0.0 {
                    berths.remove(number);
                }
            }
        }
        Evidence::within(allowed, rules)
    }

    /// From now on, every history comes with these `facts`.
    pub fn assume(&mut self, table: &BerthTable<W>, facts: &Facts) {
        self.facts.clone_from(facts);
        self.restart(table);
    }

    /// Goes back to before the first of the ordered shots.
    fn restart(&mut self, table: &BerthTable<W>) {
        let Facts { drawing, clues, excused, .. } = &self.facts;
        self.heard.clear();
        self.clues.clear();
        self.berths.clone_from(&self.allowed);
        self.hits = drawing.hits - *excused;
        self.to_cover.clear();
        if self.facts.is_empty() {
            return;
        }
        self.to_cover.extend(self.hits & drawing.wrecks);
        self.to_cover.extend(self.hits - drawing.wrecks);
        for id in self.berth_ids() {
            let berth = table.berth(id);
            let is_too_much = |clue: &Clue| clue.share(berth) > clue.most;
            if !self.facts.allows(&self.rules, berth) || clues.iter().any(is_too_much) {
                self.berths[id.kind].remove(id.number);
            }
        }
    }

    /// The clues, less the bounds that no layout of the berths can pass.
    fn binding_clues(&self, table: &BerthTable<W>) -> Vec<Clue> {
        let mut binding = Vec::new();
        for mut clue in self.facts.clues.iter().copied() {
            let mut most = 0;
            for (kind, berths) in table.kinds.iter().zip(&self.berths) {
                let shares = berths.iter().map(|number| clue.share(kind.berths[number]));
                most += kind.ships * shares.max().unwrap_or(0);
            }
            if clue.most >= most.min(clue.cells().len()) {
                clue.most = UNBOUNDED;
            }
            if (clue.least, clue.most) != (0, UNBOUNDED) {
                binding.push(clue);
            }
        }
        binding
    }

    pub fn meets_clues(&self, table: &BerthTable<W>, layout: &[BerthId]) -> bool {
        self.clues.iter().all(|clue| clue.holds(layout.iter().map(|&id| table.berth(id))))
    }

    /// How much a sampler should favour a berth on a hit. One that explains more hits leaves more
    /// ships free, and so has more layouts.
    pub fn favour(&self, berth: Berth) -> u32 {
        let hits = berth.iter().filter(|&cell| self.hits.contains(cell)).count();
        FAVOUR_PER_HIT.pow(hits.min(MOST_FAVOURED_HITS) as u32 - 1)
    }

    /// Every berth that agrees, kind by kind.
    pub fn berth_ids(&self) -> Vec<BerthId> {
        let mut ids = Vec::new();
        for (kind, berths) in self.berths.iter().enumerate() {
            ids.extend(berths.iter().map(|number| BerthId { kind, number }));
        }
        ids
    }

    /// As [`Evidence::berth_ids`], less those too near a hit, which must be another ship's.
    pub fn spaced_berths(&self, table: &BerthTable<W>) -> Vec<BerthId> {
        let (mut ids, touch) = (self.berth_ids(), self.rules.touch());
        let margin = |berth: Berth| berth.claim(touch) - berth.cells();
        ids.retain(|&id| touch == Touch::Any || (margin(table.berth(id)) & self.hits).is_empty());
        ids
    }

    /// Moves to `history`, which is quick if it goes on from the last one.
    pub fn update(&mut self, table: &BerthTable<W>, history: &[(Cell, Answer)]) {
        if !history.starts_with(&self.heard) {
            self.restart(table);
        }
        self.survived = Survived::of(&self.rules, &self.facts, history);
        for &(cell, answer) in &history[self.heard.len()..] {
            self.heard.push((cell, answer));
            if answer.is_hit() {
                self.hits.insert(cell);
                if answer.is_sunk() {
                    self.to_cover.insert(0, cell);
                } else {
                    self.to_cover.push(cell);
                }
            }
            for (kind, &crossing) in table.crossing(cell).iter().enumerate() {
                if !answer.is_hit() {
                    self.berths[kind] = self.berths[kind] - crossing;
                    continue;
                }
                for number in (self.berths[kind] & crossing).iter() {
                    if !self.explains(table.berth(BerthId { kind, number }), cell, answer) {
                        self.berths[kind].remove(number);
                    }
                }
            }
            if answer.ship().is_some() {
                self.take_in_label(table, cell, answer);
            }
        }
        if !self.facts.clues.is_empty() {
            self.clues = self.binding_clues(table);
        }
    }

    /// Hits with one label are on one berth, and hits with two labels are not.
    fn take_in_label(&mut self, table: &BerthTable<W>, cell: Cell, answer: Answer) {
        for &(earlier, told) in self.heard.iter().filter(|(_, told)| told.ship().is_some()) {
            let both = table.crossing(cell).iter().zip(table.crossing(earlier));
            for (berths, (&here, &there)) in self.berths.iter_mut().zip(both) {
                let is_same_ship = told.ship() == answer.ship();
                let ruled_out =
                    if is_same_ship { (here | there) - (here & there) } else { here & there };
                *berths = *berths - ruled_out;
            }
        }
    }

    /// A person may leave out a ship's name or place, and then any will do.
    fn explains(&self, berth: Berth, cell: Cell, answer: Answer) -> bool {
        (self.rules.reveal() == Reveal::Hits
            || berth.sinks_at(cell, &self.hits) == answer.is_sunk())
            && answer.shape().is_none_or(|shape| shape == berth.shape())
            && answer.wreck().is_none_or(|wreck| wreck == berth)
    }
}

/// Some ships that cover every hit, each at least one.
pub(crate) struct Cover<'a, const W: usize> {
    /// Where those ships lie.
    pub placed: &'a [BerthId],
    /// The kinds of the other ships, in order.
    pub free: &'a [usize],
    /// The berths left for each kind.
    pub berths: &'a [BerthSet<W>],
}

/// The most ships that all the kept covers may have, which take 16 bytes each. Only the largest
/// effort comes near it, so it changes no strategy's shots.
const MOST_KEPT_SHIPS: usize = 1 << 25;

/// How far a listing may search, for each layout that it is allowed to find. Strategies' shots
/// depend on both.
const SET_WORDS_PER_LAYOUT: usize = 1000;
const STEPS_PER_LAYOUT: f64 = 500.0;

/// Every [`Cover`] of a position, end to end.
#[derive(Default)]
pub(crate) struct Covers<const W: usize> {
    /// Where each cover's placed ships and free ships end.
    ends: Vec<(usize, usize)>,
    placed: Vec<BerthId>,
    free: Vec<usize>,
    berths: Vec<BerthSet<W>>,
    search: CoverSearch<W>,
}

impl<const W: usize> Covers<W> {
    /// Finds them all, unless that writes over `most_words` words of sets.
    pub fn find(
        &mut self,
        table: &BerthTable<W>,
        evidence: &Evidence<W>,
        most_words: usize,
    ) -> Option<()> {
        let Covers { ends, placed, free, berths, search } = self;
        ends.clear();
        placed.clear();
        free.clear();
        berths.clear();
        search.start(table, evidence, most_words);
        search.cover(table, &evidence.to_cover, &mut |cover| {
            if placed.len() + free.len() + cover.placed.len() + cover.free.len() > MOST_KEPT_SHIPS {
                return None;
            }
            placed.extend(cover.placed);
            free.extend(cover.free);
            berths.extend(cover.berths);
            ends.push((placed.len(), free.len()));
            Some(())
        })
    }

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = Cover<'_, W>> {
        let kinds = self.search.left.len();
        let mut starts = (0, 0);
        self.ends.iter().zip(self.berths.chunks_exact(kinds)).map(move |(&ends, berths)| {
            let (placed_start, free_start) = std::mem::replace(&mut starts, ends);
            let (placed_end, free_end) = ends;
            Cover {
                placed: &self.placed[placed_start..placed_end],
                free: &self.free[free_start..free_end],
                berths,
            }
        })
    }

    /// The berths that are left for each kind, cover after cover.
    #[inline(always)]
    pub fn all_berths(&self) -> &[BerthSet<W>] {
        &self.berths
    }

    /// Every layout, end to end, unless there are over `most`. No cover is kept, for there may be
    /// far more of them than of layouts.
    pub fn layouts(
        &mut self,
        table: &BerthTable<W>,
        evidence: &Evidence<W>,
        most: usize,
    ) -> Option<Vec<Berth>> {
        let mut berths = Vec::new();
        let mut found = 0;
        let mut steps = 0.0;
        self.search.start(table, evidence, SET_WORDS_PER_LAYOUT * W * most);
        self.search.cover(table, &evidence.to_cover, &mut |cover| {
            // Ships that fit nowhere can make for a long search with nothing to show.
            // The last ship always gives a layout, unless clues may refuse that.
            let unsure = cover.free.len().saturating_sub(evidence.clues.is_empty().into());
            steps += most_ways(&cover.free[..unsure], &|kind| cover.berths[kind].len());
            if steps > STEPS_PER_LAYOUT * most as f64 {
                return None;
            }
            let placed = &mut cover.placed.to_vec();
            let stack = &mut cover.berths.to_vec();
            let is_within_limit = table.each_way(cover.free, placed, stack, &mut |placed, _| {
                if evidence.meets_clues(table, placed) {
                    berths.extend(placed.iter().map(|&id| table.berth(id)));
                    found += 1;
                }
                found <= most
            });
            is_within_limit.then_some(())
        })?;
        Some(berths)
    }
}

/// Working space for going through the covers of a position.
#[derive(Default)]
struct CoverSearch<const W: usize> {
    placed: Vec<BerthId>,
    /// The ships of each kind that are not placed.
    left: Vec<usize>,
    free: Vec<usize>,
    stack: Vec<BerthSet<W>>,
    steps_left: usize,
    survived: Survived,
}

impl<const W: usize> CoverSearch<W> {
    fn start(&mut self, table: &BerthTable<W>, evidence: &Evidence<W>, most_words: usize) {
        self.placed.clear();
        self.left.clear();
        self.left.extend(table.kinds.iter().map(|kind| kind.ships));
        self.stack.clone_from(&evidence.berths);
        self.survived = evidence.survived;
        self.steps_left = most_words / (W * table.kinds.len());
    }

    /// Hands `visit` each way to cover `hits` as well. `None` if it or the search gives up.
    fn cover(
        &mut self,
        table: &BerthTable<W>,
        hits: &[Cell],
        visit: &mut dyn FnMut(Cover<W>) -> Option<()>,
    ) -> Option<()> {
        self.steps_left = self.steps_left.checked_sub(1)?;
        let is_open = |&cell: &Cell| !self.placed.iter().any(|&id| table.berth(id).contains(cell));
        let Some(first) = hits.iter().position(is_open) else {
            self.free.clear();
            for (kind, &left) in self.left.iter().enumerate() {
                self.free.extend(std::iter::repeat_n(kind, left));
            }
            let placed = self.placed.iter().map(|&id| table.berth(id));
            if self.free.is_empty() && self.survived.rules_out(placed) {
                return Some(());
            }
            return visit(Cover {
                placed: &self.placed,
                free: &self.free,
                berths: table.top(&self.stack),
            });
        };
        for (kind, &crossing) in table.crossing(hits[first]).iter().enumerate() {
            if self.left[kind] == 0 {
                continue;
            }
            self.left[kind] -= 1;
            for number in (table.top(&self.stack)[kind] & crossing).iter() {
                let id = BerthId { kind, number };
                self.placed.push(id);
                table.push(&mut self.stack, id);
                self.cover(table, &hits[first + 1..], visit)?;
                table.pop(&mut self.stack);
                self.placed.pop();
            }
            self.left[kind] += 1;
        }
        Some(())
    }
}
