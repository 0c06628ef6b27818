//! How many berths of the ships afloat cross each cell, a line at a time.
//!
//! Within a volley, a berth that covers no hit is dropped once a cell of it is called, for that cell
//! will find the ship. A berth on a hit stays: if the ship lies there, all its cells are needed.

use super::parameters::Values;
use super::shapes;
use super::survey::Survey;
use crate::game::view::View;
use crate::rules::cell::{Cell, MAX_SIDE};
use crate::rules::{Board, Rules, Shape};
use crate::strategies::geometry::Spacings;
use std::cmp::Reverse;

/// Hits in one berth beyond this many add no weight.
const MOST_HITS: usize = 4;
/// The limit of [`Scoring::cap`].
pub(super) const MOST_FOR_HITS: u32 = 15_000;

/// How much each berth and cell counts. The limits on the parameters keep a score under 2^31.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scoring {
    /// A berth counts this many times over for each open hit that it covers.
    pub hit: u32,
    /// For ships of 2, 3, 4 and more cells: of a berth that covers no open hit, and of one that does.
    pub ships: [[u32; 2]; 4],
    /// How fast the lattice's bonus fades with each further ship afloat.
    pub fade: f32,
    /// The bonus for every n-th diagonal, where the shortest ship afloat has n = 2, 3 or more cells.
    pub lattices: [f32; 3],
    /// The share of that bonus that holds while a hit is open.
    pub wounded: f32,
    /// The bonus for each side of the board that a cell lies on.
    pub edge: f32,
}

impl Scoring {
    pub const PLAIN: Scoring = Scoring {
        hit: 8,
        ships: [[1; 2]; 4],
        fade: 0.0,
        lattices: [0.0; 3],
        wounded: 0.0,
        edge: 0.0,
    };

    /// The weights for the values of `density`'s parameters, in the order that they are listed in.
    pub fn new(values: &[f64]) -> Scoring {
        let values = Values::from_list(values);
        let lattices = [values.lattice2, values.lattice3, values.lattice4];
        // What can have no effect is zeroed, so that weights that act as plain ones equal them.
        let has_lattice = lattices != [0.0; 3];
        Scoring {
            hit: values.hit.round() as u32,
            ships: ship_weights(&values),
            fade: if has_lattice { values.fade as f32 } else { 0.0 },
            lattices: lattices.map(|bonus| bonus as f32),
            wounded: if has_lattice { values.wounded as f32 } else { 0.0 },
            edge: values.edge as f32,
        }
    }

    /// A volley cannot wait for its first answers, and should spread wider: under a salvo a hit
    /// counts half as much.
    pub fn under(&self, rules: &Rules) -> Scoring {
        Scoring { hit: if rules.has_salvo() { (self.hit / 2).max(2) } else { self.hit }, ..*self }
    }

    /// Whether they are the plain ones, but perhaps for a lighter hit.
    pub(crate) fn are_plain(&self) -> bool {
        self.hit <= Scoring::PLAIN.hit
            && Scoring { hit: Scoring::PLAIN.hit, ..*self } == Scoring::PLAIN
    }

    /// The most that the hits in one berth multiply its weight by.
    #[inline(always)]
    pub fn cap(&self) -> u32 {
        self.hit.pow(MOST_HITS as u32).min(MOST_FOR_HITS)
    }

    /// The weights of a berth off the open hits and on them.
    ///
    /// A ship of one cell adds the same to every cell, so it is left out.
    #[inline(always)]
    pub fn ship(&self, length: usize) -> [u32; 2] {
        length.checked_sub(2).map_or([0; 2], |index| self.ships[index.min(3)])
    }

    /// The same in a fleet that is not all straight, where a ship of one cell counts as one of two.
    pub(super) fn shape(&self, shape: Shape) -> [u32; 2] {
        self.ship(shape.size().max(2))
    }

    /// The bonus for the lattice of `spacing`.
    #[inline(always)]
    pub(crate) fn lattice_bonus(&self, spacing: usize) -> f32 {
        spacing.checked_sub(2).map_or(0.0, |index| self.lattices[index.min(2)])
    }

    /// The factor for a cell on a lattice with this bonus.
    #[inline(always)]
    pub(crate) fn lattice_factor(&self, bonus: f32, afloat: u32, is_wounded: bool) -> f32 {
        let share = if is_wounded { self.wounded } else { 1.0 };
        1.0 + bonus * share / (1.0 + self.fade * (afloat.max(1) - 1) as i32 as f32)
    }

    /// The factor for where a cell lies on the board.
    pub(crate) fn edge_factor(&self, board: Board, cell: Cell) -> f32 {
        let is_side = |at: usize, side: usize| u8::from(at == 0 || at + 1 == side);
        let sides = is_side(cell.column(), board.width()) + is_side(cell.row(), board.height());
        1.0 + self.edge * f32::from(sides)
    }
}

/// [`Scoring::ships`], in hundredths unless all are one.
fn ship_weights(values: &Values) -> [[u32; 2]; 4] {
    let Values { ship2, ship3, ship4, ship5, long, .. } = *values;
    let weights = [[ship2, 1.0], [ship3, long], [ship4, long * long], [ship5, long * long * long]];
    let hundredths = |weight: f64| (100.0 * weight).round().max(1.0) as u32;
    let weights = weights.map(|pair| pair.map(hundredths));
    if weights == [[100; 2]; 4] { Scoring::PLAIN.ships } else { weights }
}

pub(crate) fn is_on_lattice(cell: Cell, spacing: usize) -> bool {
    cell.column().abs_diff(cell.row()).is_multiple_of(spacing)
}

/// One row or column, as sets of places along it.
#[derive(Clone, Copy, Default)]
struct Line {
    usable: u32,
    open_hits: u32,
    called: u32,
}

/// The ships afloat of one length.
#[derive(Clone, Copy, Default)]
struct Ships {
    length: usize,
    /// What a berth counts for all of them together, by the number of open hits that it covers.
    weights: [u32; MOST_HITS + 1],
}

/// The ships afloat that have more than one cell.
fn ships_afloat(survey: &Survey, longest: usize, weights: &Scoring) -> Vec<Ships> {
    let mut all = Vec::new();
    for length in 2..=longest {
        let count = u32::from(survey.ships[length]);
        if count > 0 {
            let [off_hits, on_hits] = weights.ship(length);
            let weight = |hits: usize| match hits {
                0 => count * off_hits,
                _ => count * on_hits * weights.hit.pow(hits as u32).min(weights.cap()),
            };
            all.push(Ships { length, weights: std::array::from_fn(weight) });
        }
    }
    all
}

/// The rows and the columns of the board.
fn lines(view: &View, survey: &Survey) -> [[Line; MAX_SIDE]; 2] {
    let board = view.rules().board();
    let open_hits = survey.open_hits;
    let [mut rows, mut columns] = [[Line::default(); MAX_SIDE]; 2];
    for (number, row) in rows[..board.height()].iter_mut().enumerate() {
        row.usable = !survey.blocked.row(number) & ((1 << board.width()) - 1);
        row.open_hits = open_hits.row(number);
        for (place, column) in columns[..board.width()].iter_mut().enumerate() {
            column.usable |= (row.usable >> place & 1) << number;
        }
    }
    for hit in open_hits {
        columns[hit.column()].open_hits |= 1 << hit.row();
    }
    for cell in view.pending() {
        rows[cell.row()].called |= 1 << cell.column();
        columns[cell.column()].called |= 1 << cell.row();
    }
    [rows, columns]
}

/// Gives each place of `line` the weight of the berths along it that cross that place.
fn score_line(line: Line, afloat: &[Ships], scores: &mut [u32]) {
    // A berth raises the score where it starts, and lowers it again after its end.
    let mut steps = [0i32; MAX_SIDE + 1];
    for ships in afloat {
        let mut starts = line.usable;
        for offset in 1..ships.length {
            starts &= line.usable >> offset;
        }
        while starts != 0 {
            let start = starts.trailing_zeros() as usize;
            starts &= starts - 1;
            let places = ((1 << ships.length) - 1) << start;
            let covered = line.open_hits & places;
            let weight = match covered {
                0 if line.called & places != 0 => 0,
                0 => ships.weights[0],
                _ => ships.weights[MOST_HITS.min(covered.count_ones() as usize)],
            };
            steps[start] += weight as i32;
            steps[start + ships.length] -= weight as i32;
        }
    }
    let mut sum = 0;
    for (score, step) in scores.iter_mut().zip(steps) {
        sum += step;
        *score = sum as u32;
    }
}

/// The factor that scales a cell's score for the lattice and the edges.
fn bonuses(board: Board, survey: &Survey, weights: &Scoring) -> impl Fn(Cell) -> f32 {
    let spacing = survey.lengths().next().unwrap_or(1);
    let afloat = survey.lengths().count() as u32;
    bonuses_for(board, weights, spacing, afloat, !survey.open_hits.is_empty())
}

/// The same for the lattice of `spacing`, with so many ships `afloat`.
fn bonuses_for(
    board: Board,
    weights: &Scoring,
    spacing: usize,
    afloat: u32,
    is_wounded: bool,
) -> impl Fn(Cell) -> f32 {
    let on_lattice = weights.lattice_factor(weights.lattice_bonus(spacing), afloat, is_wounded);
    move |cell| {
        let lattice_factor = if is_on_lattice(cell, spacing) { on_lattice } else { 1.0 };
        lattice_factor * weights.edge_factor(board, cell)
    }
}

/// A number that sorts as the product does.
#[inline(always)]
pub(crate) fn scaled(score: u32, factor: f32) -> u32 {
    (score as i32 as f32 * factor).to_bits()
}

/// The best lead, or else the candidate with the highest score, the first in reading order among
/// equals.
pub fn best_cell(view: &View, weights: &Scoring) -> Option<Cell> {
    if !view.rules().fleet().is_straight() {
        return best_cell_for_shapes(view, &weights.under(view.rules()));
    }
    let (board, survey) = (view.rules().board(), Survey::of(view));
    let (width, height, weights) = (board.width(), board.height(), &weights.under(view.rules()));
    let afloat = ships_afloat(&survey, view.rules().fleet().longest(), weights);
    let [rows, columns] = lines(view, &survey);
    let [mut across, mut down] = [[[0; MAX_SIDE]; MAX_SIDE]; 2];
    for row in 0..height {
        score_line(rows[row], &afloat, &mut across[row][..width]);
    }
    for column in 0..width {
        score_line(columns[column], &afloat, &mut down[column][..height]);
    }
    let plain =
        |cell: Cell| 1 + across[cell.row()][cell.column()] + down[cell.column()][cell.row()];
    let bonuses = (!weights.are_plain()).then(|| bonuses(board, &survey, weights));
    let score =
        |cell| bonuses.as_ref().map_or(plain(cell), |factor| scaled(plain(cell), factor(cell)));
    let lead = survey.best_lead(view, plain);
    lead.or_else(|| view.candidates().iter().min_by_key(|&cell| Reverse(score(cell))))
}

fn best_cell_for_shapes(view: &View, weights: &Scoring) -> Option<Cell> {
    let (board, spacings) = (view.rules().board(), Spacings::new(view.rules()));
    let scores = shapes::scores(view, weights.hit, |shape| weights.shape(shape));
    let factor = bonuses_for_shapes(view, weights, &spacings);
    let score = |cell| match scores[board.index(cell)] {
        score if weights.are_plain() => score,
        score => scaled(score, factor(cell)),
    };
    view.candidates().iter().min_by_key(|&cell| Reverse(score(cell)))
}

/// As [`bonuses`], where the lattice is the widest that meets every berth of the ships afloat.
pub(super) fn bonuses_for_shapes(
    view: &View,
    weights: &Scoring,
    spacings: &Spacings,
) -> impl Fn(Cell) -> f32 {
    let (afloat, is_wounded) = (view.afloat().count() as u32, !view.open_hits().is_empty());
    bonuses_for(
        view.rules().board(),
        weights,
        spacings.widest(view.afloat_by_kind()),
        afloat,
        is_wounded,
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::rng::Rng;
    use crate::game::referee::Referee;
    use crate::rules::Berth;
    use crate::strategies::density::parameters::resolved;
    use crate::strategies::registry::Recipe;
    use crate::testing::{deal, random_rules, with_any_salvo};

    fn best_by_every_berth(view: &View, weights: &Scoring) -> Option<Cell> {
        let (board, weights) = (view.rules().board(), &weights.under(view.rules()));
        let survey = Survey::of(view);
        let (usable, open_hits) = (board.cells() - survey.blocked, survey.open_hits);
        let mut scores = [[1; MAX_SIDE]; MAX_SIDE];
        for length in survey.lengths() {
            let [off_hits, on_hits] = weights.ship(length);
            for berth in Berth::all(board, length).filter(|berth| berth.is_within(&usable)) {
                let hits = berth.iter().filter(|&cell| open_hits.contains(cell));
                let for_hits = hits.fold(1, |product, _| weights.cap().min(product * weights.hit));
                if for_hits == 1 && view.pending().iter().any(|&cell| berth.contains(cell)) {
                    continue;
                }
                let weight = if for_hits > 1 { for_hits * on_hits } else { off_hits };
                for cell in berth.iter() {
                    scores[cell.row()][cell.column()] += weight;
                }
            }
        }
        let factor = bonuses(board, &survey, weights);
        let score = |cell: Cell| scaled(scores[cell.row()][cell.column()], factor(cell));
        let lead = survey.best_lead(view, |cell| scores[cell.row()][cell.column()]);
        lead.or_else(|| view.candidates().iter().min_by_key(|&cell| Reverse(score(cell))))
    }

    #[test]
    fn lines_give_the_cell_that_a_walk_through_every_berth_does() {
        let mut rng = Rng::new(3);
        for round in 0..120 {
            let rules = random_rules(&mut rng, if round % 10 == 0 { 26 } else { 9 }, 7);
            let rules = if round % 4 == 0 { with_any_salvo(rules, &mut rng) } else { rules };
            let text = ["density", "tuned", "tuned:hit=40:edge=-0.3:long=1"][round % 3];
            let weights = Scoring::new(&resolved(Recipe::parse(text).unwrap().values(), &rules));
            let layouts = deal(&rules, 1);
            let mut referee = Referee::new(&rules, layouts.get(0));
            while !referee.is_won() {
                let view = referee.view();
                let best = best_cell(view, &weights);
                assert_eq!(best, best_by_every_berth(view, &weights), "{rules}: {view}");
                // Stray shots leave wounds that `density` itself would not.
                let shot = if rng.below(2) == 0 { best } else { rng.pick(view.candidates()) };
                referee.call(shot.or(view.unshot().first()).unwrap()).unwrap();
            }
        }
    }
}
