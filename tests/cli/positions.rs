use crate::support::*;

const SMALL: &str = "--board 5 --fleet 3,2";
const DRAWING: &str =
    "  A B C D E\n1 . . . . .\n2 O X X . .\n3 . . X . .\n4 . . . O .\n5 . . . . .\n";

fn with_drawing() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("board.txt", DRAWING);
    sandbox
}

/// The clues of a puzzle on a square board.
fn sums(rows: &[usize], columns: &[usize]) -> String {
    let letter = |index: usize| char::from(b'A' + index as u8);
    let (side, last) = (rows.len(), letter(rows.len() - 1));
    let across = (1..).zip(rows).map(|(row, sum)| format!("A{row}:{last}{row}={sum}"));
    let down =
        (0..).map(letter).zip(columns).map(|(name, sum)| format!("{name}1:{name}{side}={sum}"));
    across.chain(down).map(|clue| format!(" --clue {clue}")).collect()
}

#[test]
fn every_command_finds_the_known_layouts_of_a_position() {
    let sandbox = with_drawing();
    let puzzle = sums(&[3, 1, 2, 1, 1, 2], &[2, 1, 3, 0, 3, 1]);
    for (position, layouts) in [
        (format!("{SMALL} --clue 'A1:B2 >= 1'"), 422),
        (format!("{SMALL} --clue 'A1 C3 E4 = 1'"), 441),
        (format!("{SMALL} board.txt"), 7),
        (format!("{SMALL} board.txt --clue 'sunk = 1'"), 6),
        (format!("{SMALL} board.txt --reveal hits"), 13),
        (format!("--board 6 --fleet 3,2,2,1,1,1 --touch none {puzzle}"), 12),
    ] {
        assert_eq!(sandbox.ok(&format!("count {position}")), format!("{layouts}\n"));
        let analysis = sandbox.ok(&format!("analyze {position}"));
        assert!(analysis.contains(&format!("{layouts} layouts left; the chances are exact")));
        let listed = sandbox.rows(&format!("place {position} --games all"));
        assert_eq!(number(listed.last().unwrap(), "layout"), f64::from(layouts));
        if layouts < 20 {
            let solved = sandbox.rows(&format!("solve {position}"));
            assert_eq!(number(&solved[0], "layouts"), f64::from(layouts));
        }
    }
}

#[test]
fn a_region_has_its_known_distribution_and_entropy() {
    let (sandbox, line) = (Sandbox::new(), format!("analyze {SMALL} --ask B2:D4"));
    let layouts =
        |row: &Row| (number(row, "ship_cells"), (956.0 * number(row, "probability")).round());
    let found: Vec<_> = sandbox.rows(&line).iter().map(layouts).collect();
    assert_eq!(found, [(0., 144.), (1., 116.), (2., 312.), (3., 212.), (4., 136.), (5., 36.)]);
    assert!(sandbox.ok(&line).contains("2.368 bits"));
}

#[test]
fn sinks_and_bits_are_the_last_columns() {
    let sandbox = Sandbox::new();
    let line = "analyze --board 3x1 --fleet 2 --shots 'B1 hit' --format csv";
    let expected =
        "cell,probability,error,sinks,bits\nA1,0.5,0,0.5,1\nB1,1,0,0,0\nC1,0.5,0,0.5,1\n";
    assert_eq!(sandbox.ok(line), expected);
    assert!(sandbox.ok(&format!("{line} --strategy hunt")).contains("error,shot,sinks,bits"));
}

#[test]
fn drawn_layouts_agree_with_the_position_and_can_be_played() {
    let sandbox = with_drawing();
    let line = format!("place {SMALL} board.txt --clue 'D2 = 1' --games 40");
    sandbox.ok(&format!("{line} --output drawn.csv"));
    let played = format!("{SMALL} --placer file:drawn.csv --strategy hunt");
    for game in [1, 40] {
        let shots = sandbox.rows(&format!("replay {played} --game {game}"));
        let is_hit =
            |cell| shots.iter().any(|shot| shot["cell"] == cell && shot["result"] != "miss");
        assert!(["B2", "C2", "C3", "D2"].into_iter().all(is_hit));
    }
    assert_ne!(sandbox.ok(&line), sandbox.ok(&format!("{line} --seed 2")));
    sandbox.refuses(&format!("{line} --output board.txt --overwrite"), "board.txt");
    assert_eq!(sandbox.read("board.txt"), DRAWING);
    sandbox.refuses(&format!("{line} --placer file:drawn.csv"), "a list of layouts");
}

#[test]
fn draws_that_are_not_exact_come_with_a_warning_and_their_weights() {
    let sandbox = Sandbox::new();
    let line = "place --board 8 --fleet 4,3,3,2,2,2,1,1,1,1 --touch none --placer sequential \
                --shots A1=miss --format csv";
    let output = sandbox.command(line).output().unwrap();
    assert!(stderr(&output).contains("exact draws are out of reach"), "{}", stderr(&output));
    assert!(number(&rows(&stdout(&output))[0], "weight") > 0.0);
}

#[test]
fn an_impossible_position_is_refused_with_the_part_that_is() {
    let sandbox = with_drawing();
    sandbox.write("line.txt", ".....\nOXXXO\n.OOO.\n.....\n..#..");
    sandbox.write("sunk.txt", ".....\nOXXXO\n.OOO.\n.....\n.....");
    for command in ["count", "analyze", "solve", "place"] {
        for (position, cause) in [
            ("line.txt", "the drawing is impossible: no layout explains all the hits at B2 C2"),
            ("sunk.txt", "Mark every cell of a sunk ship"),
            ("board.txt --shots 'E5 hit'", "shot 1 (E5 hit) is impossible"),
            ("board.txt --shots 'B2 hit'", "already shot, in the drawing"),
            ("board.txt --clue 'A1 = 0' --clue 'B2 = 0'", "the clue 'B2 = 0' is impossible"),
            (
                "--clue A1:E1=4 --clue C3=0 --clue 'A5:E5>=2'",
                "'A1:E1 = 4', 'A5:E5 >= 2' are impossible",
            ),
            ("--clue 'A1:F1 = 1'", "F1, in 'A1:F1', is off the 5x5 board"),
            ("--clue A1", "is not a clue"),
        ] {
            sandbox.refuses(&format!("{command} {SMALL} {position}"), cause);
        }
    }
    sandbox.refuses(&format!("analyze {SMALL} board.txt --expect edge"), "under the habit edge");
    sandbox
        .refuses(&format!("analyze {SMALL} --clue A1=1 --strategy hunt"), "cannot be given clues");
    sandbox.refuses("analyze board.txt", "board.txt: row 1 has 5 cells, and the board is 10x10");
}

#[test]
fn land_is_shown_and_named_as_the_shots_are() {
    let sandbox = Sandbox::new();
    sandbox.write("board.txt", "  1 2 3 4 5\nA . . . . ^\nB . . . . .\nC O . . . .");
    let line = "analyze --board 5x3 --fleet 2 --letters rows --land A5";
    let map = sandbox.ok(&format!("{line} board.txt"));
    assert_eq!(map, sandbox.ok(&format!("{line} --shots 'C1 miss'")));
    assert!(map.contains("land A5") && map.contains("18 layouts"), "{map}");
    assert!(map.lines().any(|row| row.starts_with(" A") && row.ends_with('^')), "{map}");
    sandbox.refuses(&format!("{line} --shots 'A5 miss'"), "A5 is land");
}

#[test]
#[ignore = "long"]
fn clues_are_counted_exactly_on_full_boards() {
    let sandbox = Sandbox::new();
    let count = |line: &str| sandbox.ok(&format!("count {line}")).trim().parse::<u64>().unwrap();
    let parts = ["A1:E10 <= 7", "A1:E10 >= 8"].map(|clue| count(&format!("--clue '{clue}'")));
    assert_eq!(parts[0] + parts[1], 15_046_987_768);
    // The board turned on its diagonal has as many layouts, and is counted in another order.
    let (rows, columns) = ([4, 1, 2, 3, 0, 3, 1, 2, 1, 3], [3, 1, 4, 1, 2, 1, 3, 0, 4, 1]);
    let puzzles = [sums(&rows, &columns), sums(&columns, &rows)];
    let counts = puzzles.map(|clues| count(&format!("--rules russian {clues}")));
    assert_eq!(counts[0], counts[1]);
}

#[test]
fn with_heads_only_cells_that_must_be_hit_are_suggested() {
    let analyze = |rest: &str| Sandbox::new().ok(&format!("analyze --board 4 {rest}"));
    // C1 is sure to be hit, but it is the tail of the wreck.
    let text = analyze("--fleet HXX,1 --shots 'A1 sunk HXX, B1 hit'");
    assert!(text.contains("must be hit: D1 7.7%, A2 7.7%"), "{text}");
    let text = analyze("--fleet HXX,1 --salvo 2 --shots 'A1 sunk HXX, B1 hit'");
    assert!(text.contains("volley: D1 7.7%, A2 7.7%"), "{text}");
    assert!(
        analyze("--fleet HXX --reveal sinks --shots 'A1 sunk'")
            .contains("The whole fleet is sunk.")
    );
    assert!(
        analyze("--fleet 2 --land B2 --format csv")
            .starts_with("cell,probability,error,sinks,bits,land\n")
    );
}

#[test]
fn drawn_layouts_keep_the_numbers_that_the_shots_told() {
    let line = "place --board 5x1 --fleet 2,2 --reveal labels --shots 'A1 hit ship=2'";
    let second_cells = |games: &str| -> Vec<String> {
        let ships = Sandbox::new().rows(&format!("{line} --games {games}"));
        ships.chunks(2).map(|layout| layout[1]["from"].clone()).collect()
    };
    assert_eq!(second_cells("20"), ["A1"; 20]);
    assert_eq!(second_cells("all"), ["A1"; 2]);
}

#[test]
fn every_layout_of_a_position_takes_no_number_of_games() {
    let (sandbox, line) = (Sandbox::new(), "place --board 3x1 --fleet 1 --placer all");
    sandbox.refuses(&format!("{line} --shots 'A1 m' --games 1"), "no number of --games");
    assert_eq!(sandbox.rows(&format!("{line} --shots 'A1 m'")).len(), 2);
    assert_eq!(sandbox.rows(&format!("{line} --games 2")).len(), 2);
}
