//! Files that other programs and people wrote.

use crate::support::*;

/// The standard output and error of a command that must succeed on the file `f.csv`.
#[track_caller]
fn run(line: &str, content: impl AsRef<[u8]>) -> (String, String) {
    let sandbox = Sandbox::new();
    sandbox.write("f.csv", content);
    let output = sandbox.command(line).output().unwrap();
    assert!(output.status.success(), "{line}: {}", stderr(&output));
    (stdout(&output), stderr(&output))
}

#[track_caller]
fn refuses(line: &str, content: &str, cause: &str) {
    let sandbox = Sandbox::new();
    sandbox.write("f.csv", content);
    sandbox.refuses(line, cause);
}

#[test]
fn a_column_that_may_matter_is_named_with_its_flag() {
    for (table, flag) in [
        ("shots,games\n40,7\n30,2\n", "--column count=games"),
        ("shots,anzahl\n30,2\n40,70\n50,4\n", "--column count=anzahl"),
        ("shots,anzahl\n40,70\n50,4\n30,2\n", "--column count=anzahl"),
        ("game,shots\n1,40\n2,30\nTotal,70\n", "line 4: the row 'Total' is counted"),
        (&format!("k,shots\n{}", "1,40\n2,30\n".repeat(5)), "--where k=1"),
        ("AgentName,shots\na,40\nb,30\n", "--column strategy=agentname"),
        ("kind,shots\na,40\nb,30\na,42\n", "--column strategy=kind"),
        ("strategy,player,shots\na,p,40\na,q,30\n", "--where player=p"),
        ("won,shots\n0,40\n1,30\n", "--where won=1"),
        ("outcome,shots\nwon,40\ncrash,3\n", "--where outcome=won"),
        ("game,shots\n1,40\n1,30\n2,35\n", "--where game=1"),
    ] {
        let (_, warnings) = run("compare f.csv", table);
        assert!(warnings.contains(flag), "{table}: {warnings}");
    }
    let (_, warnings) = run("compare f.csv", "game,seconds,shots\n1,0.2,40\n2,0.3,30\n3,0.1,35\n");
    assert!(!warnings.contains("warning"), "{warnings}");
}

#[test]
fn named_columns_and_chosen_rows_read_like_the_clean_file() {
    let (clean, _) = run("compare f.csv", "strategy,shots,count\na,30,2\na,40,5\nb,50,3\n");
    let theirs = "Agent;Moves;Games;won;shots\na;30;2;1;9\na;40;5;1.0;9\na;7;1;0;9\nb;50;3;1;9\n";
    let line = "compare f.csv --column shots=moves --column strategy=agent --column count=Games";
    assert_eq!(run(&format!("{line} --where won=1"), theirs), (clean, String::new()));
    refuses(&format!("{line} --where won=2"), theirs, "no row has '2' in 'won' (seen: '1'");
    refuses(&format!("{line} --where win=1"), theirs, "there is no column 'win'");
    refuses("compare f.csv --column shot=moves", theirs, "did you mean 'shots'");
    refuses("compare f.csv", "id,moves\n1,40\n", "seen are 'id', 'moves'; if one of them is it");
}

#[test]
fn our_own_files_keep_their_columns_and_raise_no_doubt() {
    let sandbox = Sandbox::new();
    sandbox.ok("--games 50 --strategy hunt,parity --output r.csv --per-game g.csv");
    sandbox.write("f.csv", "shots,games\n40,7\n30,2\n");
    let output =
        sandbox.command("compare r.csv g.csv f.csv --column count=games").output().unwrap();
    assert!(output.status.success(), "{}", stderr(&output));
    assert!(!stderr(&output).contains("ignored"), "{}", stderr(&output));
}

#[test]
fn a_bare_list_is_one_of_scores() {
    let (clean, _) = run("compare f.csv", "shots\n41\n30\n55\n");
    assert_eq!(run("compare f.csv", "41\r\n30\r\n\r\n55").0, clean);
    refuses("compare f.csv", "41,2\n30,5\n", "found no header row");
}

#[test]
fn joined_files_may_differ_by_their_last_columns() {
    let (clean, _) = run("compare f.csv", "strategy,shots,count\na,30,1\na,40,5\n");
    let (short, long) = ("strategy,shots\na,30\n", "strategy,shots,count\na,40,5\n");
    assert_eq!(run("compare f.csv", [short, long].concat()).0, clean);
    assert_eq!(run("compare f.csv", [long, short].concat()).0, clean);
}

#[test]
fn windows_1252_is_read_however_late_it_comes() {
    let mut table = format!("strategy,shots\n{}", "a,40\n".repeat(300_000)).into_bytes();
    table.extend(b"\x8aime\x92s,30\n");
    assert!(run("compare f.csv", table).0.contains("Šime’s"));
}

#[test]
fn a_very_long_name_is_printed() {
    let name = "x".repeat(65_536);
    let (text, _) = run("compare f.csv", format!("strategy,shots\n{name},40\nb,30\n"));
    assert!(text.contains(&name));
}

const ANALYZE: &str = "analyze f.csv --board 5 --fleet 3,2";

#[test]
fn the_shots_of_two_players_are_told_apart() {
    let both = "shot,player,cell,result\n1,p,A2,miss\n2,q,C3,hit\n3,p,D1,hit\n";
    assert!(run(ANALYZE, both).1.contains("--where player=p"));
    let clean = run(ANALYZE, "cell,result\nA2,miss\nD1,hit\n");
    assert_eq!(run(&format!("{ANALYZE} --where player=p"), both), clean);
    refuses(ANALYZE, "game,cell,result\n1,A1,miss\n2,A1,hit\n", "--where game=1");
}

#[test]
fn rows_and_columns_count_from_where_the_user_says() {
    let clean = run(ANALYZE, "cell,result\nC2,hit\n");
    refuses(ANALYZE, "row,col,result\n2,3,hit\n", "from 0 or 1; add --count-from");
    assert_eq!(run(&format!("{ANALYZE} --count-from 1"), "row,col,result\n2,3,hit\n"), clean);
    let line = format!("{ANALYZE} --count-from 0 --column row=y --column col=x");
    assert_eq!(run(&line, "x,y,result\n2,1,hit\n"), clean);
    assert_eq!(run(ANALYZE, "row,column,result\n2,c,hit\n"), clean);
}

#[test]
fn an_impossible_shot_is_refused_with_its_reason() {
    let sandbox = Sandbox::new();
    for (shots, cause) in [
        ("A1 hit, A2 sunk destroyer", "Destroyer and Submarine have 3 cells, and A2 is in a line"),
        ("A1 sunk", "the shortest ship has 2 cells"),
        ("A1 hit, A2 sunk 2, C1 hit, C2 sunk 2", "already sunk"),
        ("A2 miss, B1 miss, A1 hit", "room for only 1 cell"),
    ] {
        let fleet = "--board 5 --fleet Destroyer:3,Submarine:3,Boat:2";
        sandbox.refuses(&format!("analyze {fleet} --shots '{shots}'"), cause);
    }
}

const PLACE: &str = "place --placer file:f.csv --board 4x3 --fleet 3,2 --games 2 --format csv";

#[test]
fn grids_read_like_the_table_of_their_ships() {
    let (clean, _) = run(PLACE, "layout,length,from,to\n1,3,A1,C1\n1,2,A3,B3\n");
    for drawing in [
        "A A A .\n. . . .\nB B . .\n",
        "Fleet one\n###~\n~~~~\n##~~\n\n\nXXX_\n____\nXX__",
        "1,1,1,0\r\n0,0,0,0\r\n1,1,0,0\r\n,,,\r\n3,3,3,0\r\n0,0,0,0\r\n2,2,0,0\r\n",
        ";A;B;C;D\n1;x;x;x;\n2;;;;\n3;x;x;;\n",
        "x,x,x,\n,,,\nx,x,,\n",
        "  0 1 2 3\n0 0 0 0 .\n1 . . . .\n2 1 1 . .\n",
        "  ABCD\n1 SSS.\n2 ....\n3 SS..\n",
        "game,length,from,to\n1,3,A1,C1\n1,2,A3,B3\n",
    ] {
        assert_eq!(run(PLACE, drawing).0, clean, "{drawing}");
    }
    let (touching, _) = run(PLACE, "layout,length,from,to\n1,3,A1,C1\n1,2,A2,B2\n");
    assert_eq!(run(PLACE, "XXX.\nXX..\n....\n").0, touching);
}

#[test]
fn a_doubtful_grid_is_refused_with_its_cause() {
    for (drawing, cause) in [
        ("XXX.\nX...\nX...\n", "line 1: layout 1: it is ambiguous"),
        ("AAA.\n....\nB...\n", "ships cover 4 cells, but the fleet has 5"),
        ("AA..\n.A..\nBB..\n", "straight ships of lengths [3,2]"),
        ("AAA.\n.....\nBB..\n", "line 2: layout 1: the row has 5 cells"),
        ("AAA.\nBB..\n", "the grid has 2 rows"),
        (
            "game,layout,length,from,to\n1,1,3,A1,C1\n1,1,2,A3,B3\n2,1,2,A2,B2\n",
            "'game' is ignored",
        ),
    ] {
        refuses(PLACE, drawing, cause);
    }
    refuses(&format!("{PLACE} --touch none"), "AAA.\nBB..\n....\n", "touching");
}
