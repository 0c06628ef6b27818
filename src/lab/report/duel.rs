//! The results of duels and tournaments.

use super::{decimals, fixed, range};
use crate::base::text::{counted, grouped, joined, printable};
use crate::io::table::{Format, Table, row};
use crate::lab::contest::rating::{FEWEST_GAMES, points};
use crate::lab::contest::record::Record;
use crate::lab::contest::standings::Standings;
use std::fmt;

fn in_percent((low, high): (f64, f64)) -> (f64, f64) {
    (100.0 * low, 100.0 * high)
}

impl Standings {
    fn name(&self, side: usize) -> &str {
        self.contest.strategies[side].name()
    }

    /// A row for each pair:
    /// `a,b,games,a_wins,b_wins,draws,first_mover_wins,a_forfeits,b_forfeits,both_forfeit`.
    pub fn to_table(&self) -> Table {
        let row = |record: Record| {
            let [a, b] = record.sides.map(|side| self.name(side));
            let Record { wins, draws, first_mover_wins, forfeits, both_forfeit, .. } = record;
            let outcomes = row![a, b, record.games(), wins[0], wins[1], draws, first_mover_wins];
            [outcomes, row![forfeits[0], forfeits[1], both_forfeit]].concat()
        };
        let columns =
            "a,b,games,a_wins,b_wins,draws,first_mover_wins,a_forfeits,b_forfeits,both_forfeit";
        Table::new(columns, self.records().into_iter().map(row))
    }

    fn write_settings(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let contest = &self.contest;
        let mut placers = contest.placers.clone().map(Option::unwrap_or_default).to_vec();
        placers.dedup();
        writeln!(f, "Rules: {}, turns {}", contest.rules, contest.rules.turns())?;
        write!(f, "Games: {}", grouped(self.games()))?;
        if !contest.is_duel {
            write!(f, " for each pair")?;
        }
        write!(f, ", placer {}", joined(placers, " against "))?;
        if contest.may_place() {
            write!(f, " (or a bot's own)")?;
        }
        write!(f, ", seed {}", contest.seed)?;
        if !self.is_finished() {
            write!(f, " (unfinished: {} planned)", counted(contest.games, "game"))?;
        }
        writeln!(f)
    }

    fn write_duel(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let record = self.records()[0];
        let interval = |count| record.interval_of(count).map(in_percent);
        let decimals = decimals(interval(self.games() / 2));
        let mut outcomes = vec![
            (format!("A wins: {}", self.name(0)), record.wins[0]),
            (format!("B wins: {}", self.name(1)), record.wins[1]),
            ("draw".into(), record.draws - record.both_forfeit),
        ];
        if record.both_forfeit > 0 {
            outcomes.push(("both forfeit".into(), record.both_forfeit));
        }
        outcomes.push(("first mover wins".into(), record.first_mover_wins));
        outcomes.push(("second mover wins".into(), record.second_mover_wins()));
        let rows = outcomes.into_iter().map(|(outcome, count)| {
            let share = fixed(Some(100.0 * count as f64 / self.games() as f64), decimals);
            row![outcome, count, share, range(interval(count), decimals)]
        });
        writeln!(
            f,
            "\n{}",
            Table::new("outcome,games,%,95% interval", rows).render(Format::Table)
        )?;

        if let Some((lead, interval)) = record.first_mover_advantage() {
            let (low, high) = in_percent(interval);
            write!(
                f,
                "The first mover's advantage is {:.decimals$} percentage points",
                100.0 * lead
            )?;
            writeln!(f, " (95% interval {low:.decimals$} to {high:.decimals$}).")?;
        }
        for (side, forfeits) in record.forfeits.into_iter().enumerate() {
            if forfeits > 0 {
                writeln!(
                    f,
                    "{} forfeited {}.",
                    printable(self.name(side)),
                    counted(forfeits, "game")
                )?;
            }
        }
        Ok(())
    }

    fn write_tournament(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let ratings = self.ratings();
        let mut order: Vec<usize> = (0..ratings.len()).collect();
        order.sort_by(|&a, &b| ratings[b].value.total_cmp(&ratings[a].value));
        let mut forfeits = vec![0; ratings.len()];
        for record in self.records() {
            forfeits[record.sides[0]] += record.forfeits[0];
            forfeits[record.sides[1]] += record.forfeits[1];
        }
        let any_forfeits = forfeits.iter().any(|&count| count > 0);
        let rows = (1_usize..).zip(&order).map(|(rank, &side)| {
            let rating = &ratings[side];
            let forfeits = any_forfeits.then_some(forfeits[side]);
            row![
                rank,
                self.name(side),
                fixed(Some(rating.value), 1),
                range(rating.interval, 1),
                forfeits
            ]
        });
        let rated =
            Table::new("rank,strategy,rating,95% interval,forfeits", rows).without_empty_columns();

        writeln!(
            f,
            "\nScore in %, a draw counting half\n{}",
            self.cross_table(&order).render(Format::Table)
        )?;
        write!(f, "Ratings (Elo scale, averaging 0)\n{}", rated.render(Format::Table))?;
        if ratings[0].interval.is_none() && self.caveat().is_none() {
            write!(f, "An interval is unknown until each pair has played {FEWEST_GAMES} games, ")?;
            writeln!(f, "and each part of the table has taken a point off the rest.")?;
        }
        Ok(())
    }

    /// `order` has the sides, the best first.
    fn cross_table(&self, order: &[usize]) -> Table {
        let points = points(&self.records(), order.len());
        let rows = (1_usize..).zip(order).map(|(rank, &own)| {
            let mut row = row![rank, self.name(own)];
            for &other in order {
                let contested = points[own][other] + points[other][own];
                row.push(fixed(
                    (contested > 0.0).then(|| 100.0 * points[own][other] / contested),
                    2,
                ));
            }
            row
        });
        let opponents = (1..=order.len()).map(|rank| format!("vs {rank}"));
        Table::new(&format!("rank,strategy,{}", joined(opponents, ",")), rows)
    }
}

impl fmt::Display for Standings {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.write_settings(f)?;
        if self.games() == 0 {
            return Ok(());
        }
        if self.contest.is_duel {
            self.write_duel(f)?;
        } else {
            self.write_tournament(f)?;
        }
        self.caveat().map_or(Ok(()), |caveat| writeln!(f, "{caveat}"))
    }
}
