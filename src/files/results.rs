//! The results file: a histogram for each strategy, with all that decides the games.

use super::table::{Format, Table, row};
use crate::game::score::Score;
use crate::sim::results::Results;

const COLUMNS: &str = "strategy,shots,count,outcome,board,fleet,touch,reveal,placer,seed,\
                       games,planned,shard,shards,strategies,revision,format";
const FORMAT: u64 = 1;

pub(crate) fn to_csv(results: &Results) -> String {
    let Results { setup, planned, shard, entrants, tally } = results;
    let mut rows = Vec::new();
    for (entrant, counts) in entrants.iter().zip(&tally.counts) {
        let no_games = counts.by_score.is_empty().then_some((Score::won(0), 0));
        for (score, count) in counts.by_score.iter().map(|(&s, &n)| (s, n)).chain(no_games) {
            let (shots, outcome) = (u32::from(score.shots()), score.outcome().to_string());
            let mut row = row![entrant.name.as_str(), shots, count, outcome];
            row.extend(setup.fields().map(|(_, value)| value.into()));
            row.extend(row![tally.games, *planned, shard.index, shard.count, entrants.len()]);
            row.extend(row![entrant.revision, FORMAT]);
            rows.push(row);
        }
    }
    Table::new(COLUMNS, rows).render(Format::Csv)
}
