//! The results of a duel, and what a tournament has in common with one.

use super::{aligned, chart, decimals, fixed, in_percent, range, rounded};
use crate::base::text::{counted, grouped, printable};
use crate::experiments::contest::details::FORFEITS;
use crate::experiments::contest::file::{DETAIL_COLUMNS, PAIR_COLUMNS, detail_values};
use crate::experiments::contest::record::Record;
use crate::experiments::contest::standings::{Kind, Standings, Terms};
use crate::formats::paper::{estimate, with_interval};
use crate::formats::table::{Table, Value, row};
use crate::runner::results::stopping::Verdict;
use crate::stats::Histogram;
use std::fmt;

impl Standings {
    pub(super) fn name(&self, side: usize) -> &str {
        &self.entrants[side].id.name
    }

    /// A row for each pair:
    /// `a,b,games,a_wins,b_wins,draws,first_mover_wins,a_forfeits,b_forfeits,both_forfeit`, and then
    /// `mean_turns,a_timeouts,a_crashes,a_illegal,b_timeouts,b_crashes,b_illegal` from its
    /// [details](Standings::details).
    pub fn to_table(&self) -> Table {
        let row = |record: Record| {
            let [a, b] = record.sides.map(|side| self.name(side));
            let details = detail_values(self.details(&record).as_ref());
            [row![a, b, record.games()], record.counts().map(Value::from).into(), details].concat()
        };
        Table::new(&format!("{PAIR_COLUMNS},{DETAIL_COLUMNS}"), self.records().into_iter().map(row))
    }

    /// A row for each pair and each [length](crate::GameDetails) that its games had:
    /// `a,b,turns,games`.
    pub fn lengths_table(&self) -> Table {
        let mut rows = Vec::new();
        for record in self.records() {
            let [a, b] = record.sides.map(|side| self.name(side));
            let details = self.details(&record).unwrap_or_default();
            rows.extend(details.distribution().map(|(turns, games)| row![a, b, turns, games]));
        }
        Table::new("a,b,turns,games", rows)
    }

    /// The verdict of a duel that was to go on [until decided](crate::Contest::until_decided), in
    /// words.
    pub fn decision(&self) -> Option<String> {
        let ((lead, interval), margin) = self.lead().zip(self.margin)?;
        let [a, b] = [0, 1].map(|side| printable(self.name(side)));
        let verdict = match self.verdict()? {
            Verdict::Apart if lead > 0.0 => format!("Decided: A ({a}) beats B ({b})."),
            Verdict::Apart => format!("Decided: B ({b}) beats A ({a})."),
            Verdict::WithinMargin => {
                let points = (margin * 1e8).round() / 1e6;
                format!("No winner: their wins differ by under {points} percentage points.")
            }
            Verdict::Open => "Undecided: they cannot be told apart yet.".into(),
        };
        Some(format!(
            "A's lead is {}.\n{verdict}\nThe chance that this verdict is wrong is at most 5%.",
            in_points(lead, interval, "sequential 95% interval")
        ))
    }

    /// The table for a paper. A duel has each outcome's share, and a gauntlet each pair's, rounded
    /// to their intervals. A tournament has its ratings and its cross table.
    pub fn paper_table(&self) -> Table {
        let (table, what) = match self.terms.kind {
            Kind::Duel => (self.outcomes_for_paper(), "A duel"),
            Kind::Gauntlet => (self.gauntlet_for_paper(), "A gauntlet"),
            Kind::Tournament => (
                self.cross_table_for_paper(),
                "Ratings on the Elo scale, and the score in % against each rank, a draw counting half",
            ),
        };
        let mut caption = format!("{what}: {}; {}.", self.rules_in_words(), self.games_in_words());
        for out in self.disqualified() {
            caption +=
                &format!(" {} is disqualified: {}.", printable(&out.name), printable(&out.reason));
        }
        caption.extend(self.caveat().map(|caveat| format!(" {caveat}")));
        table.with_caption(caption)
    }

    fn outcomes_for_paper(&self) -> Table {
        let record = self.records()[0];
        let outcomes = self.outcomes(&record).into_iter();
        let rows = outcomes.map(|(outcome, count)| row![outcome, count, share(&record, count)]);
        Table::new(&format!("outcome,games,{}", with_interval("%")), rows)
    }

    fn gauntlet_for_paper(&self) -> Table {
        let rows = self.records().into_iter().map(|record| {
            let [a, b] = record.sides.map(|side| self.name(side));
            let [won, lost] = record.wins.map(|wins| share(&record, wins));
            row![a, b, won, lost]
        });
        let [won, lost] = ["% won", "% lost"].map(with_interval);
        Table::new(&format!("strategy,against,{won},{lost}"), rows)
    }

    pub(super) fn rules_in_words(&self) -> String {
        let rules = format!("{:#}", self.terms.rules);
        match &self.terms.fleet_b {
            Some(fleet) => {
                rules.replacen(", touch", &format!(" for A and {fleet} for B, touch"), 1)
            }
            None => rules,
        }
    }

    pub(super) fn games_in_words(&self) -> String {
        format!("{}{}", counted(self.games(), "game"), self.how_played())
    }

    /// What follows the number of games.
    fn how_played(&self) -> String {
        let Terms { kind, placer, seed, .. } = &self.terms;
        let each = if *kind == Kind::Duel { "" } else { " for each pair" };
        let mut text = format!("{each}, placer {placer}, seed {seed}");
        if !self.is_finished() {
            text += &format!(" (unfinished: {} planned)", counted(self.planned, "game"));
        }
        text
    }

    fn write_settings(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "Rules: {}", self.rules_in_words())?;
        writeln!(f, "Games: {}{}", grouped(self.games()), self.how_played())
    }

    /// Each way in which a duel's game can end, with its games.
    pub(super) fn outcomes(&self, record: &Record) -> Vec<(String, u64)> {
        let mut outcomes = vec![
            (format!("A wins: {}", self.name(0)), record.wins[0]),
            (format!("B wins: {}", self.name(1)), record.wins[1]),
            ("draw".into(), record.draws - record.both_forfeit),
        ];
        if record.both_forfeit > 0 {
            outcomes.push(("both forfeit".into(), record.both_forfeit));
        }
        if record.has_first_mover {
            outcomes.push(("first mover wins".into(), record.first_mover_wins));
            outcomes.push(("second mover wins".into(), record.second_mover_wins()));
        }
        outcomes
    }

    fn write_duel(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let record = self.records()[0];
        let interval = |count| record.interval_of(count).map(in_percent);
        let decimals = decimals(interval(self.games() / 2));
        let rows = self.outcomes(&record).into_iter().map(|(outcome, count)| {
            let share = fixed(Some(100.0 * count as f64 / self.games() as f64), decimals);
            row![outcome, count, share, range(interval(count), decimals)]
        });
        writeln!(f, "\n{}", aligned("outcome,games,%,95% interval", rows))?;
        if let Some((lead, interval)) = record.first_mover_advantage() {
            let advantage = in_points(lead, interval, "95% interval");
            writeln!(f, "The first mover's advantage is {advantage}.")?;
        }
        for (side, forfeits) in record.forfeits.into_iter().enumerate() {
            if forfeits > 0 {
                let name = printable(self.name(side));
                write!(f, "{name} forfeited {}.", counted(forfeits, "game"))?;
                if let Some(details) = self.details(&record) {
                    let [late, crashed, illegal] =
                        FORFEITS.map(|outcome| grouped(details.forfeits(side, outcome)));
                    write!(f, " Timeouts: {late}, crashes: {crashed}, illegal: {illegal}.")?;
                }
                writeln!(f)?;
            }
        }
        Ok(())
    }

    /// The lengths of the games of all pairs together. Pairs share solo games, so only a single
    /// pair has an interval.
    fn write_lengths(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let pairs = Vec::from_iter(self.records().iter().filter_map(|record| self.details(record)));
        let lengths: Histogram = pairs.iter().flat_map(|pair| pair.distribution()).collect();
        let Some(mean) = lengths.moments().mean() else { return Ok(()) };
        if self.terms.kind != Kind::Duel {
            writeln!(f)?;
        }
        let [fewest, p10, median, p90, most] =
            [0, 10, 50, 90, 100].map(|percent| lengths.percentile(percent).unwrap_or_default());
        if fewest == most {
            let games = if lengths.games() == 1 { "The game" } else { "Every game" };
            return writeln!(f, "{games} lasted {}.", counted(u64::from(most), "turn"));
        }
        let interval = if let [only] = &pairs[..] { only.turns_interval() } else { None };
        let round = |turns| rounded(turns, decimals(interval));
        write!(f, "A game lasts {} turns on average", round(mean))?;
        if let Some((low, high)) = interval {
            write!(f, " (95% interval {} to {})", round(low), round(high))?;
        }
        writeln!(
            f,
            ".\nShortest {fewest}, p10 {p10}, median {median}, p90 {p90}, longest {most}."
        )?;
        write!(f, "\n{}", chart::draw("Share of games by length", "turn", &lengths, fewest, most))
    }
}

/// So many of a pair's games in percent, with their interval.
fn share(record: &Record, count: u64) -> Option<Value> {
    let percent = 100.0 * count as f64 / record.games() as f64;
    (record.games() > 0).then(|| estimate(percent, record.interval_of(count).map(in_percent)))
}

/// A difference of two chances, with its interval of this `kind`.
fn in_points(lead: f64, interval: (f64, f64), kind: &str) -> String {
    let decimals = decimals(Some(in_percent(interval)));
    let [lead, low, high] =
        [lead, interval.0, interval.1].map(|share| rounded(100.0 * share, decimals));
    format!("{lead} percentage points ({kind} {low} to {high})")
}

impl fmt::Display for Standings {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.write_settings(f)?;
        if self.games() == 0 {
            return Ok(());
        }
        if self.terms.kind == Kind::Duel {
            self.write_duel(f)?;
            self.write_lengths(f)?;
            self.decision().map_or(Ok(()), |decision| writeln!(f, "\n{decision}"))?;
        } else {
            self.write_tournament(f)?;
            self.write_lengths(f)?;
        }
        self.caveat().map_or(Ok(()), |caveat| writeln!(f, "{caveat}"))
    }
}
