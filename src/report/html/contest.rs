//! The part of a page about a duel or a tournament.

use super::axis::Axis;
use super::bots::{self, Bot};
use super::elements::{element, table};
use super::svg::{self, Dot, Heading, Line, Point};
use crate::experiments::contest::details::FORFEITS;
use crate::experiments::contest::standings::{Kind, Rating, Standings};
use crate::report::in_percent;
use crate::stats::Histogram;

pub(super) fn section(standings: &Standings, program: &str) -> String {
    let notes =
        &format!("{}; {}, not adjusted", standings.rules_in_words(), standings.games_in_words());
    let mut page = table(&standings.paper_table());
    let counting = if standings.terms.kind == Kind::Duel {
        page.extend(standings.decision().map(|decision| element("p", &decision)));
        page += &wins(standings, notes);
        ""
    } else {
        let caption = "Ratings on the Elo scale, averaging 0.".into();
        page += &table(&standings.ratings_table().for_paper().with_caption(caption));
        page += &ratings(standings, notes);
        ", against all its opponents"
    };
    page += &lengths(standings, notes);
    page + &bots::section(&bots_of(standings), counting, program)
}

fn wins(standings: &Standings, notes: &str) -> String {
    let record = standings.records()[0];
    let dot = |side: usize| Dot {
        label: format!("{}: {}", ["A", "B"][side], standings.name(side)),
        strategy: standings.name(side).into(),
        value: 100.0 * record.wins[side] as f64 / record.games() as f64,
        interval: record.win_interval(side).map(in_percent),
    };
    let dots = Vec::from_iter((0..2).filter(|_| record.games() > 0).map(dot));
    svg::dots(Heading { title: "Games won", notes }, "% of games, with the 95% interval", &dots)
}

fn ratings(standings: &Standings, notes: &str) -> String {
    let dot = |Rating { name, value, interval }| Dot {
        label: name.clone(),
        strategy: name,
        value,
        interval,
    };
    let has_games = standings.records().iter().any(|record| record.games() > 0);
    let mut dots = Vec::from_iter(standings.ratings().into_iter().filter(|_| has_games).map(dot));
    dots.sort_by(|a, b| b.value.total_cmp(&a.value));
    svg::dots(
        Heading { title: "Ratings", notes },
        "rating on the Elo scale, with the 95% interval",
        &dots,
    )
}

/// Of the games of all pairs together.
fn lengths(standings: &Standings, notes: &str) -> String {
    let pairs =
        Vec::from_iter(standings.records().iter().filter_map(|record| standings.details(record)));
    let lengths: Histogram = pairs.iter().flat_map(|pair| pair.distribution()).collect();
    let all = lengths.games() as f64;
    let point = |(turns, games): (u32, u64)| Point {
        x: turns.into(),
        y: 100.0 * games as f64 / all,
        interval: None,
    };
    let points = Vec::from_iter(lengths.with_zeros().map(point));
    if points.len() < 2 {
        return String::new();
    }
    let axis = Axis::of_numbers("turns that the winner took", points.iter().map(|point| point.x));
    let line = Line { label: "all games".into(), strategy: String::new(), points };
    svg::lines(Heading { title: "Games by length", notes }, &axis, "% of games", &[line])
}

/// The entrants that are bots or have forfeited.
fn bots_of(standings: &Standings) -> Vec<Bot<'_>> {
    let records = standings.records();
    let mut bots = Vec::new();
    for (side, entrant) in standings.entrants.iter().enumerate() {
        let (mut faults, mut forfeits) = (entrant.disqualification.is_none().then_some([0; 3]), 0);
        for record in &records {
            let Some(seat) = record.sides.iter().position(|&seated| seated == side) else {
                continue;
            };
            forfeits += record.forfeits[seat];
            faults = faults.zip(standings.details(record)).map(|(sums, details)| {
                std::array::from_fn(|cause| sums[cause] + details.forfeits(seat, FORFEITS[cause]))
            });
        }
        if bots::is_bot(&entrant.id) || forfeits > 0 {
            let (record, disqualification) =
                (entrant.bot.as_ref(), entrant.disqualification.as_ref());
            bots.push(Bot { name: entrant.id.name.clone(), faults, record, disqualification });
        }
    }
    bots
}
