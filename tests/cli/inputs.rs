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

/// The name, games and mean of each strategy that `compare` finds in `table`.
#[track_caller]
fn means(flags: &str, table: impl AsRef<[u8]>) -> Vec<String> {
    let (text, _) = run(&format!("compare f.csv {flags}"), table);
    let lines = text.lines().skip_while(|line| !line.starts_with("strategy")).skip(1);
    let summary = |line: &str| {
        let words: Vec<&str> = line.split_whitespace().collect();
        format!("{} {} {}", words[0], words[1], words[2].parse::<f64>().unwrap())
    };
    lines.take_while(|line| line.contains("  ")).map(summary).collect()
}

#[test]
fn a_column_that_may_matter_is_refused_until_the_user_says_what_it_is() {
    for (table, column, remedy) in [
        ("shots,games\n40,7\n30,2\n", "games", "--column count=games"),
        ("shots,anzahl\n30,2\n40,70\n50,4\n", "anzahl", "--column count=anzahl"),
        ("shots,percent,n\n30,20,1\n40,80,4\n", "n", "--column count=n"),
        ("shots,freq,seconds\n30,2,1\n40,70,1\n", "freq", "--column count=freq"),
        (&format!("k,shots\n{}", "1,40\n2,30\n".repeat(5)), "k", "--where k=1"),
        ("AgentName,shots\na,40\nb,30\n", "agentname", "--column strategy=agentname"),
        ("kind,shots\na,40\nb,30\na,42\n", "kind", "--column strategy=kind"),
        ("strategy,player,shots\na,p,40\na,q,30\n", "player", "--where player=p"),
        ("won,shots\n0,40\n1,30\n", "won", "--where won=1"),
        ("outcome,shots\nwon,40\ncrash,3\n", "outcome", "--where outcome=won"),
    ] {
        refuses("compare f.csv", table, remedy);
        refuses("compare f.csv", table, &format!("--ignore {column}"));
        run(&format!("compare f.csv {remedy}"), table);
    }
    let turns = "game,shots\n1,40\n1,30\n2,35\n";
    refuses("compare f.csv", turns, "'game' may be a game with several rows");
    assert_eq!(means("--ignore game", turns), ["f 3 35"]);
    refuses("compare f.csv --ignore gam", turns, "there is no column 'gam'");
}

#[test]
fn harmless_columns_are_read_past_in_silence() {
    for table in [
        "game,seconds,shots\n1,0.2,40\n2,0.3,30\n3,0.1,35\n",
        "shots,hits,misses,total_time,seed\n40,17,23,9,5\n30,17,13,4,88\n35,17,18,7,12\n",
        "game_id,shots,points,games\n7,40,60,3\n9,30,70,3\n12,35,65,3\n",
        "date,host,notes,shots\n1 May,a,,40\n1 May,b,lucky,30\n2 May,a,,35\n",
        "\"\",\"shots\"\n\"4\",40\n\"9\",30\n\"11\",35\n",
        "run,game,shots,won\n1,1,40,1\n1,2,30,1\n2,1,35,1\n",
    ] {
        assert_eq!(means("", table), ["f 3 35"], "{table}");
        assert!(!run("compare f.csv", table).1.contains("column"), "{table}");
    }
}

#[test]
fn a_histogram_gives_the_mean_of_its_games() {
    assert_eq!(means("", "shots,freq\n40,1\n50,1000\n70,1\n"), ["f 1002 50.01"]);
    assert_eq!(means("", "\"\",\"shots\",\"Freq\"\n\"1\",\"40\",3\n\"2\",\"60\",1\n"), ["f 4 45"]);
    let wide = "shots,a_games,b_games\n40,3,\n44,1,2\n52,NA,2\n";
    let flags = "--column count=a_games --column count=b_games";
    refuses("compare f.csv", wide, flags);
    assert_eq!(means(flags, wide), ["a_games 4 41", "b_games 4 48"]);
}

#[test]
fn a_row_of_totals_is_never_a_game() {
    for (table, cause) in [
        ("game,shots\n1,40\n2,30\nTotal,70\n", "line 4: the row 'Total'"),
        ("game,shots\nAverage:,35\n1,40\n2,30\n", "line 2: the row 'Average:'"),
        ("strategy,shots\na,40\na,30\na Total,70\n", "line 4: the row 'a Total'"),
        ("game,shots\n1,40\n2,30\nMittel,35\n", "line 4: the last row may be a total"),
        ("40\n30\n35\n45\n150\n", "line 5: the last row may be a total"),
        ("shots,count\n40,2\nTotal,2\n", "if the row is a total, delete it"),
    ] {
        refuses("compare f.csv", table, cause);
    }
    assert_eq!(means("", "strategy,shots\nmedian,40\nmedian,30\n"), ["median 2 35"]);
}

#[test]
fn a_setting_with_decimals_is_the_whole_number() {
    assert_eq!(means("", "shots;salvo\n40;2\n30;2.00\n35;2,0\n"), ["f 3 35"]);
    let results = Sandbox::new().ok("--games 9 --board 4 --fleet 3 --salvo 2 --output -");
    let saved = results.replace(",2,b", ",2.00,b");
    assert_ne!(saved, results);
    assert_eq!(run("compare f.csv", saved), run("compare f.csv", results));
}

/// A table as R's `write.csv` saves it after `read.csv`.
fn through_r(table: &str) -> String {
    let mut saved = String::new();
    for (number, line) in table.lines().enumerate() {
        saved += &if number == 0 { "\"\"".into() } else { format!("\"{number}\"") };
        for value in line.split(',') {
            saved += &match value {
                "" | "NA" => ",NA".into(),
                _ if value.parse::<f64>().is_ok() => format!(",{value}"),
                _ => format!(",\"{value}\""),
            };
        }
        saved += "\n";
    }
    saved
}

#[test]
fn files_that_have_been_through_r_read_like_the_clean_ones() {
    let sandbox = Sandbox::new();
    let rules = "--board 4 --fleet 3,2";
    for (writing, reading) in [
        ("--games 9 --strategy NA=hunt,random --output -", "compare f.csv"),
        ("replay --game 1 --format csv", "analyze f.csv --board 4 --fleet 3,2"),
    ] {
        let clean = sandbox.ok(&format!("{writing} {rules}"));
        assert_eq!(run(reading, through_r(&clean)), run(reading, &clean), "{writing}");
    }
    let contest = format!("tournament NA=hunt random {rules} --format csv");
    sandbox.ok(&format!("{contest} --games 10 --output c.csv"));
    sandbox.write("c.csv", through_r(&sandbox.read("c.csv")));
    assert_eq!(
        sandbox.ok(&format!("{contest} --games 20 --output c.csv --resume")),
        sandbox.ok(&format!("{contest} --games 20"))
    );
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
    refuses("compare f.csv", "id,moves\n1,40\n", "seen are 'id', 'moves'; to read a column under");
}

#[test]
fn our_own_files_keep_their_columns() {
    let sandbox = Sandbox::new();
    sandbox.ok("--games 50 --strategy hunt,parity --output r.csv --per-game g.csv");
    sandbox.write("f.csv", "shots,games\n40,7\n30,2\n");
    let output =
        sandbox.command("compare r.csv g.csv f.csv --column count=games").output().unwrap();
    assert!(output.status.success(), "{}", stderr(&output));
    assert_eq!(stdout(&output).matches("  50  ").count(), 4, "{}", stdout(&output));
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
fn text_that_is_not_utf_8_is_refused_only_where_it_is_used() {
    let sandbox = Sandbox::new();
    let mut table = format!("strategy,shots\n{}", "a,40\n".repeat(20_000)).into_bytes();
    table.extend(b"\xc8\xe2\xe0\xed,30\n");
    sandbox.write("f.csv", table);
    let cause = "line 20002: the value of 'strategy' is not in UTF-8; save the file as UTF-8";
    sandbox.refuses("compare f.csv", cause);

    let table = b"\xc8\xe3\xf0\xfb\nshots,note\n40,\xe4\xe0\n30,\xed\xe5\xf2\n";
    assert_eq!(means("", table), ["f 2 35"]);
    sandbox.write("f.csv", table);
    sandbox.refuses("compare f.csv --where note=да", "line 3: the value of 'note' is not in");
    sandbox.write("f.csv", b"XXX\xb7\n\xb7\xb7\xb7\xb7\nXX\xb7\xb7\n");
    sandbox.refuses(PLACE, "line 1: layout 1: the row is not in UTF-8");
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
    refuses(ANALYZE, both, "--where player=p");
    refuses(ANALYZE, &both.replace("player", "wer"), "--ignore wer");
    let clean = run(ANALYZE, "cell,result\nA2,miss\nD1,hit\n");
    assert_eq!(run(&format!("{ANALYZE} --where player=p"), both), clean);
    refuses(ANALYZE, "game,cell,result\n1,A1,miss\n2,A1,hit\n", "--where game=1");
}

#[test]
fn a_log_is_read_past_what_describes_its_shots_but_not_their_order() {
    let clean = run(ANALYZE, "cell,result\nA2,miss\nD1,hit\nD2,hit\n");
    let log = "turn,cell,result,mode,ms\n1,A2,miss,hunt,3\n2,D1,hit,hunt,3\n3,D2,hit,target,4\n";
    assert_eq!(run(ANALYZE, log), clean);
    let sorted = "move,cell,result\n2,A1,sunk\n1,A2,hit\n";
    refuses(ANALYZE, sorted, "--column shot=move");
    let line = format!("{ANALYZE} --column shot=move");
    assert_eq!(run(&line, sorted), run(ANALYZE, "cell,result\nA2,hit\nA1,sunk\n"));
}

#[test]
fn a_cell_may_be_two_numbers_or_one() {
    let clean = run(ANALYZE, "cell,result\nC2,hit\n");
    for (cell, first) in [("\"2,3\"", 1), ("\"(1, 2)\"", 0), ("8", 1), ("7", 0)] {
        let log = format!("position,result\n{cell},hit\n");
        let line = format!("{ANALYZE} --column cell=position");
        refuses(&line, &log, "from 0 or 1; add --count-from");
        assert_eq!(run(&format!("{line} --count-from {first}"), log), clean, "{cell}");
    }
    refuses(ANALYZE, "cell,result\n\u{410}5,hit\n", "(U+0410) is a Cyrillic letter");
}

#[test]
fn learn_names_columns_and_chooses_rows() {
    let learn = "learn f.csv --board 3x2 --fleet 2 --output -";
    let (clean, _) = run(learn, "cell,count\nA1,30\nB1,50\nC1,20\nA2,30\nB2,40\nC2,30\n");
    let named = format!("{learn} --column cell=square --column count=games");
    for first in [0, 1] {
        let row = |(square, games)| format!("{square},person,{games}\n{square},program,25\n");
        let rows: String = (first..).zip([30, 50, 20, 30, 40, 30]).map(row).collect();
        let table = format!("square,whose,games\n{rows}");
        refuses(learn, &table, "--column cell=NAME");
        refuses(&named, &table, "--where whose=person");
        assert_eq!(run(&format!("{named} --where whose=person"), table).0, clean);
    }
    let theirs = "who,board_no,length,from,to\np,1,2,A1,B1\nq,1,2,A2,B2\n";
    let line = format!("{learn} --column layout=board_no --where who=p");
    assert_eq!(run(&line, theirs), run(learn, "layout,length,from,to\n1,2,A1,B1\n"));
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
        "G,G,G,W\nW,W,W,W\nR,R,W,W\n",
        "XXXO\nOOOO\nXXOO\n",
        "1,1,1,0E+00,0,0,0,0,1,1,0,0,\n",
        "1.0,1.0,1.0,0.0,0.0,0.0,0.0,0.0,1.0,1.0,0.0,0.0\n",
        "1.00e+00 1.00e+00 1.00e+00 0.00e+00 0 0 0 0 1 1 0 0\n111000001100\n",
        ",0,1,2,3,4,5,6,7,8,9,10,11\n0,1,1,1,0,0,0,0,0,1,1,0,0\n",
        "\"\",\"V1\",\"V2\",\"V3\",\"V4\"\n\"1\",1,1,1,NA\n\"2\",NA,NA,NA,NA\n\"3\",1,1,NA,NA\n",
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
        ("1,1,1,0,0,0,0,0,1,1,0,0\n#DIV/0!,1,1,0,0,0,0,0,1,1,0,0\n", "line 2: layout 2"),
        ("OOOO\nXXXO\nOOOO\nXXOO\n", "the grid has 4 rows"),
        (
            "layout,length,from,to,freq\n1,3,A1,C1,9\n1,2,A3,B3,9\n2,3,A1,C1,1\n2,2,A2,B2,1\n",
            "'freq' may be how often each layout occurs",
        ),
        (
            "game,layout,length,from,to\n1,1,3,A1,C1\n1,1,2,A3,B3\n2,1,2,A2,B2\n",
            "'game' is ignored",
        ),
    ] {
        refuses(PLACE, drawing, cause);
    }
    refuses("place --placer file:f.csv --board 2 --fleet 2", "X X\nO O\n", "which mark is water");
    refuses(&format!("{PLACE} --touch none"), "AAA.\nBB..\n....\n", "touching");
}
