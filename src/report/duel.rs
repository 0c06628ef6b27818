//! The results of duels and tournaments.

use super::{decimals, fixed, range};
use crate::base::text::{counted, grouped, joined, printable};
use crate::duel::Contest;
use crate::duel::rating::{points, ratings};
use crate::duel::record::{Record, Standings};
use crate::files::table::{Format, Table, Value, row};
use crate::stats::{Moments, wilson};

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
            let Record { wins, draws, first_mover_wins, forfeits } = record;
            row![
                name(a),
                name(b),
                record.games(),
                wins[0],
                wins[1],
                draws,
                first_mover_wins,
                forfeits[0],
                forfeits[1]
            ]
        };
        let columns = "a,b,games,a_wins,b_wins,draws,first_mover_wins,a_forfeits,b_forfeits";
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
            _ if as_duel => duel([name(0), name(1)], standings.records()[0].1),
            _ => tournament(contest, standings),
        }
}

fn duel(names: [&str; 2], record: Record) -> String {
    let games = record.games();
    let percent = |(low, high): (f64, f64)| (100.0 * low, 100.0 * high);
    let decimals = decimals(Some(percent(wilson(games / 2, games))));
    let second_mover_wins = games - record.draws - record.first_mover_wins;
    let rows = [
        (format!("A wins: {}", names[0]), record.wins[0]),
        (format!("B wins: {}", names[1]), record.wins[1]),
        ("draw".into(), record.draws),
        ("first mover wins".into(), record.first_mover_wins),
        ("second mover wins".into(), second_mover_wins),
    ];
    let rows = rows.map(|(outcome, count)| {
        let share = fixed(Some(100.0 * count as f64 / games as f64), decimals);
        row![outcome, count, share, range(Some(percent(wilson(count, games))), decimals)]
    });
    let mut text =
        format!("\n{}", Table::new("outcome,games,%,95% interval", rows).render(Format::Table));

    let mut lead = Moments::default();
    [(100, record.first_mover_wins), (-100, second_mover_wins), (0, record.draws)]
        .into_iter()
        .for_each(|(points, games)| lead.add(points, games));
    if let Some(lead) = lead.estimate() {
        let within = lead
            .half_width()
            .map_or("interval unknown".into(), |half| format!("95% interval ± {half:.decimals$}"));
        text += &format!(
            "\nThe first mover's advantage is {:.decimals$} percentage points ({within}).\n",
            lead.value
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
            fixed((own != other).then(|| 100.0 * points[own][other] / standings.games as f64), 2)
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
                range(rating.interval(), 1),
                shown.then_some(forfeits[order[rank]])
            ],
        ]
        .concat()
    };
    let rated = Table::new("rank,strategy,rating,95% interval,forfeits", (0..sides).map(rated))
        .without_empty_columns();
    let unknown =
        "An interval is unknown until each part of the table has taken a point off the rest.\n";
    format!(
        "\nScore in %, a draw counting half\n{}\nRatings (Elo scale, averaging 0)\n{}{}",
        cross.render(Format::Table),
        rated.render(Format::Table),
        if ratings[0].interval().is_none() { unknown } else { "" }
    )
}
