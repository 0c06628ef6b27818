//! The small types keep the habits of Rust.

use crate::{assert_fails, cell, rules, strategy};
use battlesim::*;
use std::fmt::{Debug, Display};
use std::str::FromStr;

#[track_caller]
fn assert_reads_back<T: FromStr<Err: Debug> + Display>(texts: &[&str]) {
    for text in texts {
        assert_eq!(text.parse::<T>().unwrap().to_string(), *text);
    }
}

#[test]
fn what_prints_also_parses() {
    assert_reads_back::<Berth>(&["F7-H7", "C3-C3"]);
    assert_reads_back::<Grid>(&["", "A1 Z1 B2"]);
    assert_reads_back::<Answer>(&["miss", "hit", "hit 3", "sunk", "sunk 3", "sunk 3 F7-H7"]);
    assert_reads_back::<Rules>(&["board 12x10, fleet 6,4,4,2, touch none, reveal hits"]);
    assert_reads_back::<Placer>(&["uniform", "sequential", "edge", "all"]);
    assert_reads_back::<Strategy>(&["hunt", "density:edge=0.1:hit=12", "bot:python3 bot.py"]);
    assert_reads_back::<Shard>(&["3/100"]);
    assert_reads_back::<Outcome>(&["won", "timeout"]);
    assert_reads_back::<Format>(&["csv", "markdown"]);
    assert_reads_back::<LayoutCount>(&["1000000000000000000000000000000000000000000"]);
    assert!(format!("{:#}", rules("compact, turns rounds")).ends_with(", turns rounds"));
    for name in Rules::presets() {
        assert_eq!(rules(name), Rules::preset(name).unwrap());
    }
}

#[test]
fn what_is_ill_formed_does_not_parse() {
    for text in ["", "miss 3", "hit 0", "hit 3 F7-H7", "sunk 2 F7-H7", "sunk 27", "sunk 3 F7-H7 x"]
    {
        assert_fails!(text.parse::<Answer>(), Error::Input(_));
    }
    for text in ["", "board", "board 3", "classic, size 9", "fleet 11"] {
        assert_fails!(text.parse::<Rules>(), Error::Input(_));
    }
    assert_fails!("A1-B2".parse::<Berth>(), Error::Input(_));
}

#[test]
fn the_default_berth_is_an_ordinary_one() {
    let berth = Berth::default();
    assert_eq!((berth.to_string(), berth.length(), berth.cells().len()), ("A1-A1".into(), 1, 1));
}

#[test]
fn berths_of_any_length_can_be_asked_for() {
    let board = Board::new(4, 3).unwrap();
    let counts = [0, 1, 3, 4, 5, usize::MAX].map(|length| Berth::all(board, length).count());
    assert_eq!(counts, [0, 12, 10, 3, 0, 0]);
}

#[test]
fn a_grid_iterates_and_a_board_numbers_its_cells() {
    let board = Board::new(3, 2).unwrap();
    for (index, cell) in board.cells().into_iter().enumerate() {
        assert_eq!((board.cell(index), board.index_of(cell)), (Some(cell), Some(index)));
    }
    assert_eq!((board.cell(6), board.index_of(cell("D1"))), (None, None));
}

#[test]
fn a_fleet_is_built_from_lengths() {
    assert_eq!(Fleet::from_lengths(&[2, 5, 3]), "5,3,2".parse());
    for lengths in [&[][..], &[0], &[27], &[1; 65]] {
        assert_fails!(Fleet::from_lengths(lengths), Error::Input(_));
    }
}

#[test]
fn errors_tell_their_kinds_apart_and_name_their_settings() {
    let run = Run::new(rules("board 3, fleet 3,3,3, touch none")).strategy(strategy("hunt"));
    assert_fails!(run.play(), Error::DoesNotFit(_));
    let run = Run::new(Rules::default()).strategy(strategy("optimal"));
    assert_fails!(run.play(), Error::OutOfReach(_));
    let message = run.play().unwrap_err().message();
    assert_eq!(message.mentions().next(), Some(&battlesim::Mention::given("board", 4)));
}
