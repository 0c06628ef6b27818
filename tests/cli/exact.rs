use crate::support::*;

#[test]
fn known_counts_are_reproduced() {
    let sandbox = Sandbox::new();
    for row in recorded("counts.csv") {
        let line = format!(
            "count --board {} --fleet {} --touch {}",
            row["board"], row["fleet"], row["touch"]
        );
        assert_eq!(sandbox.ok(&line), format!("{}\n", row["layouts"]), "{line}");
    }
}

#[test]
fn a_count_in_csv_has_a_header() {
    assert_eq!(Sandbox::new().ok("count --board 3 --fleet 2 --format csv"), "layouts\n12\n");
}

#[test]
fn known_optima_of_one_ship_are_reproduced_by_solve_and_reached_by_optimal() {
    check_optima(|fleet| !fleet.contains('+'));
}

#[test]
#[ignore = "long"]
fn known_optima_of_two_ships_are_reproduced_by_solve() {
    check_optima(|fleet| fleet.contains('+'));
}

fn check_optima(has_fleet: fn(&str) -> bool) {
    let sandbox = Sandbox::new();
    for row in recorded("optima.csv").into_iter().filter(|row| has_fleet(&row["fleet"])) {
        let rules =
            format!("--board {} --fleet {} --reveal {}", row["board"], row["fleet"], row["reveal"]);
        let solved = &sandbox.rows(&format!("solve {rules}"))[0];
        assert_eq!(
            (&solved["layouts"], &solved["total_shots"]),
            (&row["layouts"], &row["total_shots"])
        );
        // It would take seconds to solve the largest case again.
        if row["layouts"] == "264" {
            continue;
        }
        let played = &sandbox.rows(&format!("{rules} --strategy optimal --games all"))[0];
        assert_eq!(played["games"], row["layouts"]);
        assert_eq!([&played["mean"], &played["ci_low"], &played["ci_high"]], [&solved["mean"]; 3]);
    }
}

#[test]
fn what_is_out_of_reach_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.refuses("solve", "out of reach");
    sandbox.refuses("--strategy optimal", "out of reach");
    sandbox.refuses("count --rules russian --board 26", "out of reach");
    sandbox.refuses("solve --board 3 --fleet 3,3,3 --touch none", "does not fit");
    sandbox.refuses("analyze --board 6 --touch none", "does not fit");
    sandbox.refuses("--rules russian --games all", "too many layouts");
    sandbox.refuses("--games all --placer edge", "no other --placer");
    sandbox.refuses("replay --board 5 --fleet 5 --placer all --game 11", "10 layouts");
}

#[test]
fn only_a_whole_run_of_a_deterministic_strategy_is_exact() {
    let sandbox = Sandbox::new();
    let played = sandbox
        .rows("--board 5 --games all --strategy density,hunt --output r.csv --per-game g.csv");
    assert_eq!(sandbox.rows("compare g.csv")[0]["ci_low"], "");
    assert_eq!(played[0]["ci_low"], played[0]["ci_high"]);
    assert!(number(&played[1], "ci_low") < number(&played[1], "ci_high"));
    let lines = |name| {
        sandbox.ok(&format!("compare {name}")).lines().filter(|line| line.contains("exact")).count()
    };
    assert_eq!(lines("r.csv"), 1);
    sandbox.write("part.csv", sandbox.read("r.csv").replace("40424,40424", "40424,50000"));
    assert_eq!(lines("part.csv"), 0);
}

#[test]
fn analyze_gives_exact_chances_and_uses_a_hit_that_did_not_sink() {
    let sandbox = Sandbox::new();
    let chances = |line: &str| -> Vec<f64> {
        let rows = sandbox.rows(&format!("analyze --board 6x1 --fleet 3,2 {line}"));
        assert!(rows.iter().all(|row| row["error"] == "0"));
        rows.iter().map(|row| (6.0 * number(row, "probability")).round()).collect()
    };
    assert_eq!(chances(""), [4.0, 6.0, 5.0, 5.0, 6.0, 4.0]);
    assert_eq!(chances("--shots 'A1 hit, B1 hit'")[2], 6.0);
    assert_eq!(chances("--shots 'A1 hit, B1 hit' --reveal hits")[2], 5.0);
}

#[test]
fn shots_read_the_same_typed_or_saved_in_any_way() {
    let sandbox = Sandbox::new();
    let analyze = |shots: &str| sandbox.ok(&format!("analyze --reveal wrecks {shots}"));
    let expected = analyze("--shots 'E5 miss, F6 hit, F7 sunk Patrol Boat F6-F7, A2 hit'");
    assert_eq!(analyze("--shots e5=miss f6:HIT 7F sunk 2 F7-F6 A2 hit"), expected);
    for file in [
        "shot,cell,result,ship,from,to\n1,E5,miss,,,\n2,F6,hit,,,\n3,F7,sunk,Patrol Boat,F6,F7\n",
        "\u{feff}My game\r\n\r\nResult; Cell ;Shot;ship\r\nSunk;f 7;3.0;2.0\r\n;;\r\nMISS;E-5;1\r\nhit;F06;2",
        "cell\tresult\nE5\tmiss\nF6\thit\nF7\tsunk\n",
    ] {
        sandbox.write("s.csv", file);
        assert_eq!(analyze("s.csv --shots 'A2 hit'"), expected, "{file}");
    }
    assert!(
        stderr(&sandbox.command("analyze --shots E5 hit Carrier").output().unwrap())
            .contains("tells more")
    );
    sandbox.write("s.csv", sandbox.ok("replay --game 3 --reveal wrecks --format csv"));
    assert!(
        analyze("s.csv")
            .contains("1 layout left; the chances are exact.\nThe whole fleet is sunk.")
    );
}

#[test]
fn a_wrong_history_is_refused_at_its_first_wrong_shot() {
    let sandbox = Sandbox::new();
    for (shots, cause) in [
        ("A1 hit, A2 miss, B1 miss, C4 miss", "shot 3 (B1 miss) is impossible"),
        ("A1 sunk", "shot 1 (A1 sunk) is impossible"),
        ("A1 miss, a1 hit", "shot 2: A1 was already shot"),
        ("K1 miss", "off the 10x10 board"),
        ("A1 hit, A2 sunk Canoe", "no ship 'Canoe'"),
        ("A1 mis", "needs miss, hit or sunk"),
        ("A1 miss B2", "shot 1"),
    ] {
        sandbox.refuses(&format!("analyze --shots '{shots}'"), cause);
    }
    for (rows, cause) in [
        ("1,A1,miss\n1,A2,miss", "line 3: two shots"),
        ("1,A1,miss\n3,A2,miss", "shot 2 is missing"),
    ] {
        sandbox.write("s.csv", format!("shot,cell,result\n{rows}\n"));
        sandbox.refuses("analyze s.csv", cause);
    }
}

#[test]
fn a_sampled_analysis_says_so_and_reproduces() {
    let (sandbox, line) = (Sandbox::new(), "analyze --rules russian --board 20 --shots A1=miss");
    assert!(sandbox.ok(line).contains("estimates"));
    let rows = sandbox.rows(line);
    assert_eq!(rows, sandbox.rows(line));
    assert!(
        number(&rows[0], "error") == 0.0 && rows[1..].iter().all(|row| number(row, "error") > 0.0)
    );
}

/// The least total of shots that sink a lone ship, over these berths, by trying every shot.
fn least_total(berths: &[u16], shot: u16) -> u32 {
    let useful = berths.iter().fold(0, |cells, berth| cells | berth) & !shot;
    let cells = (0..10).filter(|cell| useful >> cell & 1 == 1);
    cells.map(|cell| total_after(berths, shot, cell)).min().unwrap_or(0)
}

fn total_after(berths: &[u16], shot: u16, cell: usize) -> u32 {
    let shot = shot | 1 << cell;
    let afloat = berths.iter().filter(|&&berth| berth & !shot != 0);
    let (hit, missed): (Vec<u16>, Vec<u16>) = afloat.partition(|&&berth| berth >> cell & 1 == 1);
    berths.len() as u32 + least_total(&hit, shot) + least_total(&missed, shot)
}

#[test]
fn a_position_is_solved_as_brute_force_solves_it() {
    let names = ["A1", "B1", "C1", "D1", "E1", "A2", "B2", "C2", "D2", "E2"];
    let across = (0..9).filter(|&cell| cell != 4).map(|cell| 0b11 << cell);
    let all: Vec<u16> = across.chain((0..5).map(|cell| 0b100001 << cell)).collect();
    for (shots, missed) in [("B2 m, C2 m, D2 m", 0b111 << 6), ("B2 m", 1 << 6), ("A1 m", 1)] {
        let berths = Vec::from_iter(all.iter().copied().filter(|berth| berth & missed == 0));
        let least = least_total(&berths, missed);
        let best = (0..10).filter(|&cell| total_after(&berths, missed, cell) == least);
        let best = Vec::from_iter(best.map(|cell| names[cell])).join(" ");
        let row =
            &Sandbox::new().rows(&format!("solve --board 5x2 --fleet 2 --shots '{shots}'"))[0];
        assert_eq!((number(row, "total_shots"), &row["best"]), (least.into(), &best));
    }
}

#[test]
fn analyze_gives_a_strategys_next_shot() {
    let sandbox = Sandbox::new();
    let game = sandbox.ok("replay --strategy tuned --game 3 --format csv");
    sandbox.write("start.csv", Vec::from_iter(game.lines().take(13)).join("\n"));
    let cells = sandbox.rows("analyze start.csv --strategy tuned");
    let chosen = Vec::from_iter(cells.iter().filter(|row| row["shot"] == "1"));
    assert_eq!((chosen.len(), &chosen[0]["cell"]), (1, &rows(&game)[12]["cell"]));
}

#[test]
fn analyze_takes_lettered_rows() {
    let sandbox = Sandbox::new();
    let table = sandbox.ok("analyze --board 5x3 --fleet 2 --letters rows --shots 'A5 m'");
    assert!(table.contains("20 layouts"), "{table}");
    sandbox.refuses("analyze --board 5x3 --fleet 2 --shots 'A5 m'", "A5");
}

#[test]
fn the_limits_of_play_have_their_columns() {
    let sandbox = Sandbox::new();
    let csv = |flags: &str| sandbox.ok(&format!("solve --board 3 --fleet 2 {flags} --format csv"));
    assert!(csv("--within 4").starts_with("layouts,won,chance,best\n12,6,0.5,"));
    assert!(csv("--worst").starts_with("layouts,shots,best\n12,7,"));
    assert_eq!(csv("--worst --shots 'A1 hit'"), "layouts,shots,best\n2,2,B1 A2\n");
    assert_eq!(csv("--bounds"), "lower,upper,exact\n4.5,4.5,true\n");
    let hopeless = sandbox.ok("solve --board 3 --fleet 2 --within 1");
    assert!(hopeless.contains("no strategy can win within 1 shot."), "{hopeless}");
    sandbox.refuses("solve --worst --within 3", "cannot be used with");
    sandbox.refuses("solve --bounds --shots 'A1 miss'", "whole game");
    for question in ["--bounds", "--worst", "--within 3"] {
        sandbox.refuses(&format!("solve --board 3 --fleet 2 --salvo 2 {question}"), "single shots");
    }
}

#[test]
#[ignore = "long"]
fn the_classic_game_is_bounded() {
    let row = &Sandbox::new().rows("solve --bounds")[0];
    let (lower, upper) = (number(row, "lower"), number(row, "upper"));
    assert!((35.0..36.4).contains(&lower) && (43.4..43.8).contains(&upper), "{row:?}");
    assert_eq!(row["exact"], "false");
}
