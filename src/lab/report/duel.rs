//! The results of duels and tournaments.

use super::{decimals, fixed, range};
use crate::base::text::{counted, grouped, joined, printable};
use crate::io::table::{Format, Table, Value, row};
use crate::lab::contest::Contest;
use crate::lab::contest::rating::{FEWEST_GAMES, points, ratings};
use crate::lab::contest::record::{Record, Standings};
use crate::lab::stats::{lead_interval, wilson};

/// Why a contest on a layouts file has no intervals.
pub(crate) const NO_SAMPLE: &str = "A layouts file fixes which layouts meet, so these games are no sample, \
    and there is no interval. A solo run on the file has one.";

/// `as_duel` asks for the detail of one pair, and not for a cross table.
pub(crate) fn render(
    contest: &Contest,
    standings: &Standings,
    format: Format,
    as_duel: bool,
) -> String {
    let name = |side: usize| contest.sides[side].strategy.name();
    if format != Format::Table {
        let row = |([a, b], record): ([usize; 2], Record)| {
            let Record { wins, draws, first_mover_wins, forfeits, both_forfeit } = record;
            row![
                name(a),
                name(b),
                record.games(),
                wins[0],
                wins[1],
                draws,
                first_mover_wins,
                forfeits[0],
                forfeits[1],
                both_forfeit
            ]
        };
        let columns =
            "a,b,games,a_wins,b_wins,draws,first_mover_wins,a_forfeits,b_forfeits,both_forfeit";
        return Table::new(columns, standings.records().into_iter().map(row)).render(format);
    }
    let mut placers: Vec<_> =
        contest.sides[..2].iter().map(|side| side.placer.clone().unwrap_or_default()).collect();
    placers.dedup();
    let mut text = format!(
        "Rules: {}, turns {}\nGames: {}{}, placer {}{}, seed {}",
        contest.rules,
        contest.rules.turns(),
        grouped(standings.games),
        if as_duel { "" } else { " for each pair" },
        joined(placers, " against "),
        if contest.may_place() { " (or a bot's own)" } else { "" },
        contest.seed
    );
    if standings.games < contest.games {
        text += &format!(" (unfinished: {} planned)", counted(contest.games, "game"));
    }
    text + "\n"
        + &match standings.games {
            0 => String::new(),
            _ if as_duel => duel([name(0), name(1)], standings.records()[0].1, contest.is_sample()),
            _ => tournament(contest, standings),
        }
}

fn in_percent((low, high): (f64, f64)) -> (f64, f64) {
    (100.0 * low, 100.0 * high)
}

fn duel(names: [&str; 2], record: Record, is_sample: bool) -> String {
    let games = record.games();
    let interval = |count| is_sample.then(|| in_percent(wilson(count, games)));
    let decimals = decimals(interval(games / 2));
    let mover_wins = [record.first_mover_wins, games - record.draws - record.first_mover_wins];
    let mut outcomes = vec![
        (format!("A wins: {}", names[0]), record.wins[0]),
        (format!("B wins: {}", names[1]), record.wins[1]),
        ("draw".into(), record.draws - record.both_forfeit),
    ];
    if record.both_forfeit > 0 {
        outcomes.push(("both forfeit".into(), record.both_forfeit));
    }
    outcomes.push(("first mover wins".into(), mover_wins[0]));
    outcomes.push(("second mover wins".into(), mover_wins[1]));
    let rows = outcomes.into_iter().map(|(outcome, count)| {
        let share = fixed(Some(100.0 * count as f64 / games as f64), decimals);
        row![outcome, count, share, range(interval(count), decimals)]
    });
    let mut text =
        format!("\n{}\n", Table::new("outcome,games,%,95% interval", rows).render(Format::Table));

    if !is_sample {
        text += &format!("{NO_SAMPLE}\n");
    } else if let contested @ 1.. = record.contested() {
        let lead = 100.0 * (mover_wins[0] as f64 - mover_wins[1] as f64) / contested as f64;
        let (low, high) = in_percent(lead_interval(mover_wins, contested));
        text += &format!(
            "The first mover's advantage is {lead:.decimals$} percentage points (95% interval {low:.decimals$} to {high:.decimals$}).\n"
        );
    }
    for (name, forfeits) in
        names.into_iter().zip(record.forfeits).filter(|&(_, forfeits)| forfeits > 0)
    {
        text += &format!("{} forfeited {}.\n", printable(name), counted(forfeits, "game"));
    }
    text
}

fn tournament(contest: &Contest, standings: &Standings) -> String {
    let (sides, records) = (contest.sides.len(), standings.records());
    let (ratings, points) = (ratings(standings, sides), points(&records, sides));
    let mut order: Vec<usize> = (0..sides).collect();
    order.sort_by(|&a, &b| ratings[b].value.total_cmp(&ratings[a].value));
    let mut forfeits = vec![0; sides];
    for (pair, record) in &records {
        pair.iter().zip(record.forfeits).for_each(|(&side, count)| forfeits[side] += count);
    }

    let start = |rank: usize| row![rank + 1, contest.sides[order[rank]].strategy.name()];
    let cross = |rank: usize| {
        let own = order[rank];
        let score = |&other: &usize| {
            let contested = points[own][other] + points[other][own];
            fixed((contested > 0.0).then(|| 100.0 * points[own][other] / contested), 2)
        };
        start(rank).into_iter().chain(order.iter().map(score)).collect()
    };
    let cross = Table::new(
        &format!("rank,strategy,{}", joined((1..=sides).map(|rank| format!("vs {rank}")), ",")),
        (0..sides).map(cross),
    );
    let rated = |rank: usize| -> Vec<Value> {
        let (rating, shown) = (ratings[order[rank]], forfeits.iter().any(|&count| count > 0));
        [
            start(rank),
            row![
                fixed(Some(rating.value), 1),
                range(rating.interval().filter(|_| contest.is_sample()), 1),
                shown.then_some(forfeits[order[rank]])
            ],
        ]
        .concat()
    };
    let rated = Table::new("rank,strategy,rating,95% interval,forfeits", (0..sides).map(rated))
        .without_empty_columns();
    let caveat = if !contest.is_sample() {
        format!("{NO_SAMPLE}\n")
    } else if ratings[0].interval().is_none() {
        format!(
            "An interval is unknown until each pair has played {FEWEST_GAMES} games, and each part of the table has taken a point off the rest.\n"
        )
    } else {
        String::new()
    };
    format!(
        "\nScore in %, a draw counting half\n{}\nRatings (Elo scale, averaging 0)\n{}{}",
        cross.render(Format::Table),
        rated.render(Format::Table),
        caveat
    )
}
