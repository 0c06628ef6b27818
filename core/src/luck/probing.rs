//! Extra terms for rules that do not tell when a ship sinks.
//!
//! There a strategy goes on *probing* the cells beside its hits, and may leave a wounded ship for
//! later. So the worth of a hit depends on the probes that are still due, and on the probes that
//! the ship will call for. The second gives *placement* terms: a value of the berth that a first
//! hit finds, less the mean value of the open berths that cross the shot.
//!
//! The weights were picked from several hundred products by forward selection on games of
//! `density`. They are part of the measures of luck, whose version results files record.

use super::bitboard::{Cells, DIRECTIONS, along_and_aside, count};
use super::extra_sums::{ExtraSums, Shot};
use super::outlook::COUNT_SCALE;
use super::terms::add;
use super::tracker::{Footprint, Ship, Tracker};
use crate::layouts::berth_table::BerthId;

/// The values of a berth.
const VALUES: usize = 11;
/// The terms of a ship that has been hit.
const LATER_HIT: usize = 6;
/// Brings a number of probes to about 1.
const PROBE_SCALE: f32 = 0.1;
/// A wounded ship has been left for later after so many shots without a hit.
const PATIENCE: usize = 4;
/// The longest run that is told from shorter ones.
const LONGEST_RUN: usize = 3;

/// What the answers show as a shot is aimed.
struct Scene {
    shot: Cells,
    hits: Cells,
    unshot: Cells,
    beside_hits: Cells,
    /// For each direction, the cells whose next one is unshot.
    before_unshot: [Cells; DIRECTIONS],
    /// For each direction, the cells from which a *run* of 1, 2 and 3 cells has no miss.
    runs: [[Cells; LONGEST_RUN]; DIRECTIONS],
    /// The directions from a hit in which the next cell is unshot, and those with a run of 2.
    probes: f32,
    long_probes: f32,
    /// The lines of three unshot cells, over the cells of the water.
    room: f32,
    /// Of the directions from the shot: the share with a run of 1 and of 2, and the number with a hit.
    open_sides: f32,
    long_sides: f32,
    hit_sides: f32,
}

impl Scene {
    #[inline(always)]
    fn new(game: &Tracker, shot: &Shot) -> Scene {
        let (bitboard, hits, unshot) = (&game.chart.bitboard, game.hits, game.unshot);
        let mut scene = Scene {
            shot: bitboard.of([shot.cell]),
            hits,
            unshot,
            beside_hits: 0,
            before_unshot: [0; DIRECTIONS],
            runs: [[0; LONGEST_RUN]; DIRECTIONS],
            probes: 0.0,
            long_probes: 0.0,
            room: 0.0,
            open_sides: 0.0,
            long_sides: 0.0,
            hit_sides: 0.0,
        };
        for direction in 0..DIRECTIONS {
            let mut run = !0;
            for shorter in &mut scene.runs[direction] {
                run = bitboard.before(run & (hits | unshot), direction);
                *shorter = run;
            }
            let [one, two, _] = scene.runs[direction];
            let before_unshot = bitboard.before(unshot, direction);
            let before_hits = one & !before_unshot;
            scene.before_unshot[direction] = before_unshot;
            scene.beside_hits |= before_hits;
            scene.probes += PROBE_SCALE * count(hits & before_unshot);
            scene.long_probes += PROBE_SCALE * count(hits & before_unshot & two);
            scene.open_sides += COUNT_SCALE * f32::from(scene.shot & one != 0);
            scene.long_sides += COUNT_SCALE * f32::from(scene.shot & two != 0);
            scene.hit_sides += f32::from(scene.shot & before_hits != 0);
        }
        let [left, right, up, down] = scene.before_unshot;
        let lines = count(unshot & left & right) + count(unshot & up & down);
        scene.room = lines / count(game.chart.water);
        scene
    }

    /// Whether some of `cells` have a run of this `length`.
    #[inline(always)]
    fn has_run(&self, cells: Cells, length: usize) -> bool {
        self.runs.iter().any(|runs| runs[length - 1] & cells != 0)
    }

    /// What a berth through the shot would bring.
    #[inline(always)]
    fn neighbourhood(&self, berth: &Footprint) -> Neighbourhood {
        let ([back, forth], [one_side, other_side]) = along_and_aside(berth.is_down).into();
        let run = |direction: usize, goes_on: bool| {
            let has = |&&run: &&Cells| goes_on && run & self.shot != 0;
            self.runs[direction].iter().filter(has).count()
        };
        let (earlier, later) = (berth.cells & (self.shot - 1), berth.cells & !(self.shot - 1));
        let longest = run(back, earlier != 0).max(run(forth, later != self.shot));
        let probed = |side: usize| berth.cells & self.before_unshot[side];
        let long = |side: usize| count(probed(side) & self.runs[side][1]);
        [
            f32::from(longest == 1),
            f32::from(longest == 2),
            COUNT_SCALE * count(berth.sides & self.unshot),
            COUNT_SCALE * (long(one_side) + long(other_side)),
            COUNT_SCALE * count(probed(one_side) & probed(other_side)),
            COUNT_SCALE * count(berth.sides & self.unshot & self.beside_hits),
            count(berth.sides & self.hits),
            count(berth.ends & self.unshot),
            count(berth.ends & self.hits),
        ]
    }
}

/// For a berth through the shot: whether the longest run in which it goes on is 1, or 2; its probes to
/// the sides, its long ones, its cells with two, and the probes that are due anyway; the hits at its
/// sides; and the unshot cells and the hits at its ends.
type Neighbourhood = [f32; 9];

/// Adds the terms of a shot that the `game` has yet to record.
#[inline(always)]
pub(super) fn fire(game: &Tracker, shot: &Shot, sums: &mut ExtraSums) {
    let scene = Scene::new(game, shot);
    let Scene { probes, long_probes, room, open_sides, long_sides, hit_sides, .. } = scene;
    let (mut wounded, mut is_one_left, mut is_one_hemmed_in) = (0, false, false);
    for ship in game.ships.iter().filter(|ship| ship.is_wounded()) {
        let hits = game.chart.footprint(ship.id).cells & game.hits;
        wounded += 1;
        is_one_left |= game.shots - ship.last_hit > PATIENCE;
        is_one_hemmed_in |= ship.hits == 1 && !scene.has_run(hits, 2);
    }
    for (index, ship) in game.ships.iter().enumerate() {
        let on_shot = game.chart.table.crossing(shot.cell)[ship.id.kind];
        let crossing = ship.open() & on_shot;
        let open_crossing = crossing.len() as f32;
        if open_crossing == 0.0 {
            continue;
        }
        let is_struck = f32::from(shot.struck == Some(index));
        let surprise = is_struck - open_crossing / ship.open().len() as f32;
        let mut sums = shot.sums_of::<LATER_HIT>(ship, sums);
        if ship.hits > 0 {
            let heard_chance = (ship.heard & on_shot).len() as f32 / ship.heard.len() as f32;
            let later_hit = [
                room * f32::from(ship.hits + 1 == ship.length),
                room * open_sides,
                room * COUNT_SCALE * ((game.shots - ship.last_hit) as f32).sqrt(),
                probes * heard_chance,
                hit_sides * open_sides,
                f32::from(shot.outlook.unhit == 0.0 && wounded > 1),
            ];
            sums.add(later_hit, surprise);
            continue;
        }
        let [saving, by_berths, by_length] = shot.kind(ship).prospect.savings;
        let is_last = f32::from(shot.outlook.unhit == 1.0);
        let first_hit = [
            probes * by_berths,
            probes * by_length,
            probes * is_last,
            probes * probes,
            long_probes * saving,
            long_probes * by_berths,
            long_probes * is_last,
            long_probes * probes,
            room * by_length,
            open_sides * open_sides,
            long_sides * saving,
            hit_sides * is_last,
            f32::from(is_one_left) * hit_sides,
            f32::from(is_one_left) * by_length,
            f32::from(is_one_hemmed_in) * saving,
        ];
        sums.add(first_hit, surprise);
        // The mean values take long, and as weights they matter little but for the smallest ships.
        let is_smallest = shot.rank(ship) == 0;
        if !is_smallest && shot.struck != Some(index) {
            continue;
        }
        let (mut mean, mut placement) = (Neighbourhood::default(), Neighbourhood::default());
        for number in crossing.iter() {
            let found = scene.neighbourhood(game.chart.footprint(BerthId { number, ..ship.id }));
            add(&mut mean, found, 1.0 / open_crossing);
            add(&mut placement, found, f32::from(number == ship.id.number));
        }
        add(&mut placement, mean, -is_struck);
        sums.add(values(placement, game, shot, ship, room), 1.0);
        sums.add(values(mean, game, shot, ship, room), f32::from(is_smallest) * surprise);
    }
}

/// The values of a berth for an unhit `ship`. They are linear, so a mean has the mean values.
#[inline(always)]
fn values(
    found: Neighbourhood,
    game: &Tracker,
    shot: &Shot,
    ship: &Ship,
    room: f32,
) -> [f32; VALUES] {
    let [run_of_one, run_of_two, probes, long, double, due, side_hits, ends, end_hits] = found;
    let (saving, unshot) = (shot.kind(ship).prospect.savings[0], game.unshot_share());
    [
        run_of_one * saving,
        run_of_two,
        probes * room,
        probes * f32::from(shot.outlook.unhit == 1.0),
        long * unshot,
        double * unshot,
        due * f32::from(game.ships.iter().any(Ship::is_wounded)),
        side_hits * room,
        side_hits * saving,
        ends * unshot,
        end_hits * saving,
    ]
}
