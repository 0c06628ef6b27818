//! Nothing is printed that no game could give.

use crate::support::*;

#[test]
fn there_is_no_first_mover_where_both_sides_fire_in_every_round() {
    let sandbox = Sandbox::new();
    let duel = |turns| {
        sandbox.ok(&format!("duel hunt hunt --board 4 --fleet 2 --games 99 --turns {turns}"))
    };
    assert!(!duel("rounds").contains("mover"));
    assert!(duel("alternate").contains("first mover's advantage"));
}

#[test]
fn adjusted_means_stay_within_the_possible_shots() {
    let sandbox = Sandbox::new();
    for (board, cells) in [("3x1", 3.0), ("3x2", 6.0)] {
        for games in [2, 3, 25] {
            let line = format!("--board {board} --fleet 2 --strategy random,density --adjust");
            for row in sandbox.rows(&format!("{line} --games {games}")) {
                for column in ["adjusted", "adjusted_low", "adjusted_high"] {
                    let is_possible = || (2.0..=cells).contains(&number(&row, column));
                    assert!(row[column].is_empty() || is_possible(), "{row:?}");
                }
            }
        }
    }
}

#[test]
fn a_letter_of_another_alphabet_is_named() {
    let sandbox = Sandbox::new();
    sandbox.refuses("analyze --shots '\u{410}5 m'", "Cyrillic");
    assert!(
        sandbox.typing("play --board 4 --fleet 2", "random\n\n\u{410}1\n").contains("Cyrillic")
    );
}

#[test]
fn a_row_of_numbers_is_not_taken_for_a_header() {
    let sandbox = Sandbox::new();
    sandbox.write("bare.csv", "40,10\n50,30\n");
    sandbox.refuses("compare bare.csv", "add a line with the names of the columns");
    sandbox.refuses("compare bare.csv --column shots=40", "only numbers");
    sandbox.write("pandas.csv", "0,1\n40,10\n50,30\n");
    assert!(sandbox.ok("compare pandas.csv --column shots=0 --column count=1").contains("47.5"));
}

#[test]
fn zero_has_no_sign() {
    let sandbox = Sandbox::new();
    let sweep = "sweep --fleet 2 --vary board=3,4,5 --strategy a=density,b=density,hunt --games 50";
    for flags in ["", "--adjust", "--adjust --format csv", "--format json", "--format markdown"] {
        let text = sandbox.ok(&format!("{sweep} {flags}"));
        let is_signed_zero = |word: &&str| word.starts_with('-') && word.parse() == Ok(0.0);
        assert_eq!(text.split([' ', ',', '\n', '}']).find(is_signed_zero), None, "{text}");
    }
}
