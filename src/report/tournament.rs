//! The cross table and the ratings of a tournament.

use super::{aligned, aligned_if_filled, fixed, range};
use crate::base::text::{excerpt, joined, printable};
use crate::experiments::contest::rating::{FEWEST_GAMES, points};
use crate::experiments::contest::standings::{Kind, Rating, Standings};
use crate::formats::paper::{estimate, with_interval};
use crate::formats::table::{Table, Value, row};
use std::fmt;

/// With more sides, a cross table has whole percents and short names, in bands that fit a terminal.
const MOST_SIDES_IN_FULL: usize = 8;
const SIDES_IN_A_BAND: usize = 11;
const SHORT_NAME: usize = 16;

/// One side's games against all the others.
struct Ranked {
    side: usize,
    /// Equal ratings share one.
    rank: usize,
    rating: Rating,
    wins: u64,
    draws: u64,
    /// A game that both sides forfeited is lost by both.
    losses: u64,
    forfeits: u64,
}

impl Standings {
    /// Those of the sides that were not disqualified, the best first.
    fn places(&self) -> Vec<Ranked> {
        let (records, ratings) = (self.records(), self.ratings());
        let mut places = Vec::new();
        for (side, rating) in self.sides_left().into_iter().zip(&ratings) {
            let rank = 1 + ratings.iter().filter(|other| other.value > rating.value + 1e-6).count();
            let ([mut wins, mut draws, mut losses], mut forfeits) = ([0; 3], 0);
            for record in &records {
                let Some(seat) = record.sides.iter().position(|&seated| seated == side) else {
                    continue;
                };
                wins += record.wins[seat];
                draws += record.draws - record.both_forfeit;
                losses += record.wins[1 - seat] + record.both_forfeit;
                forfeits += record.forfeits[seat];
            }
            places.push(Ranked {
                side,
                rank,
                rating: rating.clone(),
                wins,
                draws,
                losses,
                forfeits,
            });
        }
        places.sort_by_key(|place| place.rank);
        places
    }

    /// A row for each strategy, the best first:
    /// `rank,strategy,rating,ci_low,ci_high,games,wins,draws,losses,forfeits,note`. Those that were
    /// disqualified come last, with only their reasons.
    pub fn ratings_table(&self) -> Table {
        let row = |Ranked { rank, rating, wins, draws, losses, forfeits, .. }| {
            let ((low, high), games) = (rating.interval.unzip(), wins + draws + losses);
            let (rank, value) = (games > 0).then_some((rank, rating.value)).unzip();
            let (name, note) = (rating.name, Value::Empty);
            row![rank, name, value, low, high, games, wins, draws, losses, forfeits, note]
        };
        let out = self.disqualified().into_iter().map(|out| {
            let note = format!("disqualified: {}", out.reason);
            [row![Value::Empty, out.name.as_str()], vec![Value::Empty; 8], row![note]].concat()
        });
        let columns = "rank,strategy,rating,ci_low,ci_high,games,wins,draws,losses,forfeits,note";
        Table::new(columns, self.places().into_iter().map(row).chain(out))
    }

    /// The ratings as people read them, with who was disqualified and why.
    pub fn leaderboard(&self) -> String {
        let places = self.places();
        let any_forfeits = places.iter().any(|place| place.forfeits > 0);
        let row = |&Ranked { rank, ref rating, wins, draws, losses, forfeits, .. }| {
            let (value, interval) = (fixed(Some(rating.value), 1), range(rating.interval, 1));
            let forfeits = any_forfeits.then_some(forfeits);
            row![rank, rating.name.as_str(), value, interval, wins, draws, losses, forfeits]
        };
        let mut text = String::new();
        if self.games() > 0 && !self.records().is_empty() {
            let columns = "rank,strategy,rating,95% interval,wins,draws,losses,forfeits";
            text += "Ratings (Elo scale, averaging 0)\n";
            text += &aligned_if_filled(columns, places.iter().map(row));
            if places[0].rating.interval.is_none() && self.caveat().is_none() {
                text += &format!(
                    "An interval is unknown until each pair has played {FEWEST_GAMES} games, \
                     and each part of the table has taken a point off the rest.\n"
                );
            }
        }
        for out in self.disqualified() {
            text +=
                &format!("{} is disqualified: {}\n", printable(&out.name), printable(&out.reason));
        }
        text
    }

    pub(super) fn write_tournament(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let places = self.places();
        writeln!(f)?;
        if !self.records().is_empty() {
            writeln!(f, "Score in %, a draw counting half")?;
            match self.terms.kind {
                Kind::Gauntlet => writeln!(f, "{}", self.gauntlet_table())?,
                _ => writeln!(f, "{}", self.cross_tables(&places).join("\n"))?,
            }
        }
        f.write_str(&self.leaderboard())
    }

    /// The columns are in the order of the rows.
    pub(super) fn cross_table_for_paper(&self) -> Table {
        let places = self.places();
        let order = Vec::from_iter(places.iter().map(|place| place.side));
        let points = points(&self.records(), &order, 0.0);
        let decimals = usize::from(order.len() <= MOST_SIDES_IN_FULL);
        let rows = places.iter().enumerate().map(|(place, Ranked { rating, .. })| {
            let value = (self.games() > 0).then(|| estimate(rating.value, rating.interval));
            let mut row = row![place + 1, rating.name.as_str(), value];
            for (other, of_other) in points.iter().enumerate() {
                let score = score(points[place][other], of_other[place], decimals);
                row.push((other != place).then_some(score).into());
            }
            row
        });
        let mut columns = vec!["rank".into(), "strategy".into(), with_interval("rating")];
        columns.extend((1..=order.len()).map(|rank| rank.to_string()));
        Table::with_columns(columns, rows.collect())
    }

    fn gauntlet_table(&self) -> String {
        let rows = self.records().into_iter().map(|record| {
            let ([a, b], [wins, losses]) = (record.sides.map(|side| self.name(side)), record.wins);
            row![a, b, score(record.points(0), record.points(1), 2), wins, record.draws, losses]
        });
        aligned("strategy,against,score,wins,draws,losses", rows)
    }

    /// The columns are in the order of the rows.
    fn cross_tables(&self, places: &[Ranked]) -> Vec<String> {
        let order: Vec<usize> = places.iter().map(|place| place.side).collect();
        let points = points(&self.records(), &order, 0.0);
        let is_full = order.len() <= MOST_SIDES_IN_FULL;
        let band = |opponents: &[usize]| {
            let rows = order.iter().enumerate().map(|(place, &side)| {
                let name = self.name(side);
                let name = if is_full { name.into() } else { excerpt(name, SHORT_NAME) };
                let against = |&other: &usize| {
                    score(points[place][other], points[other][place], if is_full { 2 } else { 0 })
                };
                [row![place + 1, name], opponents.iter().map(against).collect()].concat()
            });
            let heading =
                |other: &usize| format!("{}{}", if is_full { "vs " } else { "v" }, other + 1);
            aligned(&format!("rank,strategy,{}", joined(opponents.iter().map(heading), ",")), rows)
        };
        Vec::from_iter(0..order.len()).chunks(SIDES_IN_A_BAND).map(band).collect()
    }
}

/// In percent.
fn score(earned: f64, others: f64, decimals: usize) -> Value {
    fixed((earned + others > 0.0).then(|| 100.0 * earned / (earned + others)), decimals)
}
