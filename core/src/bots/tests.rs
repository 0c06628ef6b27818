//! A run's batches follow the clock, so these tests deal their own, to be sure of many tables.

use super::lines::game_seed;
use super::process::{Deadline, Process};
use super::*;
use crate::base::game_numbers::GameNumbers;
use crate::base::rng::Rng;
use crate::base::simd::Simd;
use crate::base::stop::Stop;
use crate::game::score::{Outcome, Score};
use crate::layouts::layout::Layouts;
use crate::layouts::{Dealer, Placer};
use crate::strategies::engine::DealtGames;
use crate::testing::rules;
use std::time::Duration;

const SEED: u64 = 1;

/// The scores of games 1 to `games`, in batches of `size`.
fn scores(fault: &str, games: usize, size: usize, move_time: f64) -> Result<Vec<Score>> {
    let (rules, stop) = (rules("3x2 2 any names"), Stop::default());
    let command = format!("sh '{}/../tests/data/many-bot.sh' {fault}", env!("CARGO_MANIFEST_DIR"));
    let options =
        BotOptions { move_time: Duration::from_secs_f64(move_time), ..Default::default() };
    let context = Context { rules: &rules, simd: Simd::widest(), stop: &stop };
    let mut engine = Strategy::bot(&command, options)?.engine(context)?;
    let dealer = Dealer::new(&rules, &Placer::Uniform, context.simd)?;
    let mut layouts = Layouts::new(&rules);
    let mut scores = vec![Score::default(); games];
    for (first, scores) in (1..).step_by(size).zip(scores.chunks_mut(size)) {
        let games = GameNumbers::consecutive(first, scores.len());
        dealer.deal(SEED, games, &mut layouts);
        engine.play(
            DealtGames { seed: SEED, games, layouts: &layouts, stop: &stop },
            scores,
            &mut Default::default(),
        )?;
    }
    Ok(scores)
}

/// The scores of a good bot, one game at a time, with `outcome` where the script has its fault.
fn expected(games: usize, outcome: Outcome) -> Vec<Score> {
    let mut scores = scores("good", games, 1, 60.0).unwrap();
    let has_fault = |game| matches!(game_seed(&mut Rng::of_strategy(SEED, game)) % 10, 1 | 2);
    assert!((1..=games as u64).any(has_fault) && !scores.iter().any(|score| score.is_forfeit()));
    for (game, score) in (1..).zip(&mut scores) {
        if has_fault(game) && outcome != Outcome::Won {
            *score = Score::new(outcome, 6);
        }
    }
    scores
}

#[test]
fn a_fault_at_a_table_forfeits_its_own_game_and_no_other() {
    for (outcome, faults) in [
        (Outcome::Won, "good backwards done-twice"),
        (Outcome::Crash, "exits killed"),
        (Outcome::Illegal, "repeats off-board bytes not-done spoils"),
        (Outcome::Illegal, "endless twice no-table idle-table next-table meddles"),
    ] {
        let expected = expected(60, outcome);
        for fault in faults.split(' ') {
            for size in [1, 7, 60] {
                assert_eq!(scores(fault, 60, size, 60.0).unwrap(), expected, "{fault} by {size}");
            }
        }
    }
}

#[test]
fn a_silent_table_times_out_alone() {
    for fault in ["skips", "stops-reading"] {
        assert_eq!(scores(fault, 12, 12, 1.0).unwrap(), expected(12, Outcome::Timeout), "{fault}");
    }
}

#[test]
fn five_timeouts_in_a_row_end_a_batch_of_any_size() {
    let error = scores("hangs", 5000, 5000, 0.1).unwrap_err();
    assert!(error.message().contains("5 games in a row"), "{error}");
}

#[test]
fn a_round_that_takes_longer_than_a_move_may_loses_no_game() {
    assert_eq!(scores("slow", 24, 24, 1.0).unwrap(), expected(24, Outcome::Won));
}

#[test]
fn a_table_takes_one_game_after_another() {
    let games = 3 * tables::MOST_TABLES;
    for fault in ["backwards", "done-twice"] {
        assert_eq!(scores(fault, games, games, 60.0).unwrap(), expected(games, Outcome::Won));
    }
}

#[test]
fn a_round_may_be_more_than_both_pipes_hold() {
    let mut echo = Process::spawn(std::process::Command::new("cat"), None).unwrap();
    let lines = (0..2000).map(|number| format!("{number:0500}"));
    lines.clone().for_each(|line| echo.tell(line));
    let mut deadline = Deadline::after(Duration::from_secs(60));
    for line in lines {
        assert_eq!(echo.listen(&mut deadline, &Stop::default()), Ok(&*line));
    }
}
