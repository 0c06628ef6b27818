use crate::support::*;

pub const RULES: &str = "--board 3x2 --fleet 2";

pub fn command(fault: &str) -> String {
    format!("sh '{}' {fault}", project_file("tests/data/bot.sh"))
}

fn many_command(fault: &str) -> String {
    format!("sh '{}' {fault}", project_file("tests/data/many-bot.sh"))
}

fn games(sandbox: &Sandbox, fault: &str, flags: &str) -> Vec<Row> {
    sandbox.ok(&format!(
        "{RULES} --games 8 --strategy \"bot:{}\" --per-game g.csv --overwrite {flags}",
        command(fault)
    ));
    rows(&sandbox.read("g.csv"))
}

pub fn assert_no_bot_is_left(sandbox: &Sandbox) {
    for pid in sandbox.read("pids").lines() {
        // A zombie is dead, and only waits for its new parent.
        let state = || std::fs::read_to_string(format!("/proc/{pid}/stat")).unwrap_or(") Z".into());
        wait_until(|| state().contains(") Z"));
    }
}

#[test]
fn a_fault_forfeits_its_own_game_and_no_other() {
    let sandbox = Sandbox::new();
    let good = games(&sandbox, "good", "");
    let faulty: Vec<_> =
        games(&sandbox, "off-board", "").iter().map(|row| row["outcome"] != "won").collect();
    assert!(faulty.contains(&true) && faulty.contains(&false));
    for (fault, outcome) in [
        ("exits", "crash"),
        ("killed", "crash"),
        ("orphans", "crash"),
        ("twice", "illegal"),
        ("repeats", "illegal"),
        ("off-board", "illegal"),
        ("bytes", "illegal"),
        ("endless", "illegal"),
        ("stops-reading", "timeout"),
        ("floods", "won"),
        ("child", "won"),
        ("done-twice", "won"),
        ("bad-layout", "won"),
    ] {
        let flags = if outcome == "timeout" { "--move-time 1" } else { "--move-time 60" };
        for ((row, good), &faulty) in games(&sandbox, fault, flags).iter().zip(&good).zip(&faulty) {
            let expected =
                if faulty && outcome != "won" { [outcome, "6"] } else { ["won", &good["shots"]] };
            assert_eq!([&row["outcome"], &row["shots"]], expected, "{fault}");
        }
    }
    assert_no_bot_is_left(&sandbox);
}

#[test]
fn a_forfeit_keeps_the_luck_of_its_shots_at_one_table_or_many() {
    let sandbox = Sandbox::new();
    let luck = |bot: String| {
        sandbox.ok(&format!(
            "{RULES} --games 40 --adjust --strategy \"bot:{bot}\" --per-game g --overwrite"
        ));
        let games = rows(&sandbox.read("g"));
        Vec::from_iter(games.iter().map(|row| (row["outcome"] == "won", number(row, "luck_hunt"))))
    };
    let alone = luck(many_command("exits"));
    assert!(alone.iter().any(|&(is_won, _)| !is_won));
    assert!(alone.iter().all(|&(is_won, luck)| is_won || luck != 0.0));
    assert_eq!(luck(many_command("off-board")), alone);
    let won = |games: &[(bool, f64)]| {
        let both = games.iter().zip(&alone).filter(|(_, (is_won, _))| *is_won);
        Vec::from_iter(both.map(|(&game, _)| game))
    };
    assert_eq!(won(&luck(command("good"))), won(&alone));
}

#[test]
fn a_slow_start_loses_no_game() {
    assert!(games(&Sandbox::new(), "slow-start", "").iter().all(|row| row["outcome"] == "won"));
}

#[test]
fn a_bot_that_only_keeps_us_waiting_ends_the_run_with_the_reason() {
    let sandbox = Sandbox::new();
    for (fault, flags, cause) in
        [("never-flushes", "--start-time 0.2", "did not start"), ("hangs", "", "5 games in a row")]
    {
        let message = sandbox.fails(&format!(
            "{RULES} --move-time 0.1 {flags} --strategy \"bot:{}\"",
            command(fault)
        ));
        assert!(message.contains(cause) && message.contains("flush"), "{message}");
    }
    assert_no_bot_is_left(&sandbox);
    sandbox.refuses("--strategy bot:./no-such-program", "cannot start the bot");
    sandbox.refuses("--strategy hunt,bot:", "needs a command");
}

#[test]
fn the_time_to_start_may_be_less_than_that_for_a_move() {
    let line =
        format!("bot check {RULES} --start-time 0.2 --move-time 60 {}", command("slow-start"));
    assert!(
        Sandbox::new().fails(&line).contains("did not say 'ready' within its start time of 0.2 s")
    );
}

#[test]
fn a_bots_identity_covers_its_command_and_its_files() {
    let sandbox = Sandbox::new();
    let path = sandbox.path("bot").display().to_string();
    let bot = |command: &str| battlesim::Strategy::bot(command, Default::default()).unwrap();
    for command in [format!("sh '{path}'"), format!("'{path}' fast")] {
        sandbox.write("bot", "broken");
        let before = bot(&command);
        let identity = before.identity();
        assert_eq!(bot(&format!(" {command}")).identity(), identity);
        assert_ne!(bot(&format!("{command} 2")).identity(), identity);
        sandbox.write("bot", "repaired");
        assert_ne!(bot(&command).identity(), identity);
        assert_eq!(before.identity(), identity);
    }
    let with_flag = bot(&format!("sh '--book={path}' no-file"));
    let names = with_flag.input_files().iter().map(|path| path.file_name().unwrap());
    assert_eq!(Vec::from_iter(names), ["sh", "bot"]);
}

#[test]
fn a_fault_is_blamed_on_its_true_cause() {
    let sandbox = Sandbox::new();
    for (fault, cause) in [
        ("tires", "did not answer 'shoot' within its move time of 2 s"),
        ("no-done", "did not answer 'over' with 'done'"),
        ("no-newline", "it wrote 'A1' and did not end the line"),
        ("zero-width", "it said '<U+200B>ready'"),
        ("utf-16", "looks like UTF-16"),
    ] {
        let message = sandbox.fails(&format!("bot check {RULES} --move-time 2 {}", command(fault)));
        assert!(message.contains(cause) && !message.contains("flush"), "{message}");
    }
}

#[test]
fn a_byte_order_mark_is_passed_over() {
    assert!(Sandbox::new().ok(&format!("bot check {RULES} {}", command("bom"))).starts_with("OK"));
}

#[test]
fn a_bot_may_be_given_any_time() {
    let games = games(&Sandbox::new(), "good", "--move-time 1e18 --start-time 1e300");
    assert_eq!(games.iter().filter(|row| row["outcome"] == "won").count(), 8);
}

#[test]
fn standard_error_is_shown_when_asked_for_and_by_a_check() {
    let sandbox = Sandbox::new();
    let bot = command("chatty");
    for (line, is_shown) in [
        (format!("--strategy \"bot:{bot}\""), false),
        (format!("--strategy \"bot:{bot}\" --bot-stderr"), true),
        (format!("bot check {bot}"), true),
    ] {
        let output = sandbox.command(&format!("{line} {RULES} --games 2")).output().unwrap();
        assert!(output.status.success(), "{line}");
        assert_eq!(stderr(&output).contains("bot: thinking?[2J\n"), is_shown, "{line}");
    }
}

#[test]
fn a_bot_places_its_fleet_in_a_duel_unless_a_placer_is_given() {
    let sandbox = Sandbox::new();
    let duel =
        |fault, flags| format!("duel \"bot:{}\" hunt {RULES} --games 8 {flags}", command(fault));
    let own_fleets = |flags| sandbox.ok(&duel("places", flags)).matches("\n 2 . 1 1 ").count();
    assert_eq!(own_fleets("--log -"), 8);
    assert!(own_fleets("--log - --placer-a uniform") < 8);
    let row = &sandbox.rows(&duel("bad-layout", ""))[0];
    assert!(number(row, "a_forfeits") > 0.0 && number(row, "b_wins") >= number(row, "a_forfeits"));
    assert!(
        sandbox
            .ok(&duel("bad-layout", "--log -"))
            .contains("forfeits: its layout is illegal: A1-B2 is bent")
    );
}

#[test]
fn forfeits_show_in_every_summary() {
    let (sandbox, bot) = (Sandbox::new(), format!("\"bot:{}\"", command("exits")));
    for line in [
        format!("--strategy {bot} --output r.csv"),
        format!("duel {bot} hunt"),
        format!("tournament {bot} hunt parity"),
    ] {
        assert!(sandbox.ok(&format!("{line} {RULES} --games 8")).contains("forfeit"), "{line}");
    }
    assert!(sandbox.ok("compare r.csv").contains("forfeits"));
}

#[test]
fn a_check_passes_a_good_bot_and_explains_a_bad_one() {
    let sandbox = Sandbox::new();
    let verdict = sandbox.ok(&format!("bot check {RULES} {}", command("places")));
    assert!(
        verdict.starts_with("OK: '=Evil?[31m'") && verdict.contains("its own fleet"),
        "{verdict}"
    );
    for (fault, parts) in [
        ("exits", ["exited", "> shoot", "out of cheese"]),
        ("off-board", ["off the board", "> shoot", "< K11"]),
    ] {
        let message = sandbox.fails(&format!("bot check {RULES} \"{}\"", command(fault)));
        assert!(
            parts.iter().all(|part| message.contains(part)) && !message.contains('\x1b'),
            "{message}"
        );
    }
}

#[test]
fn the_threads_leave_no_trace_in_the_games_of_a_bot_that_can_many() {
    let sandbox = Sandbox::new();
    for (fault, outcome) in
        [("backwards", "won"), ("repeats", "illegal"), ("no-table", "illegal"), ("exits", "crash")]
    {
        let bot = many_command(fault);
        let line = format!("{RULES} --games 200 --move-time 60 --strategy \"bot:{bot}\"");
        let [one, three] = [1, 3].map(|threads| {
            sandbox.ok(&format!("{line} --threads {threads} --per-game g.csv --overwrite"));
            sandbox.read("g.csv")
        });
        assert!(one == three && one.contains(outcome) && one.contains("won"), "{fault}");
    }
}

#[test]
fn a_bot_that_can_many_duels_and_replays_as_any_other() {
    let sandbox = Sandbox::new();
    let bots = [command("places"), many_command("backwards")];
    for line in ["duel BOT hunt --games 8 --log -", "replay --strategy BOT --game 3"] {
        let [plain, many] = bots.clone().map(|bot| {
            sandbox.write("bot", format!("exec {bot}"));
            sandbox.ok(&format!("{} {RULES}", line.replace("BOT", "'bot:sh bot'")))
        });
        assert_eq!(plain, many);
    }
}

#[test]
fn a_check_tries_many_tables_and_explains_a_fault_at_them() {
    let sandbox = Sandbox::new();
    let check =
        |fault| format!("bot check {RULES} --games 10 --move-time 1 {}", many_command(fault));
    let verdict = sandbox.ok(&check("backwards"));
    assert!(verdict.contains("at 8 tables, with the same scores"), "{verdict}");
    assert!(!sandbox.ok(&format!("bot check {RULES} {}", command("good"))).contains("table"));
    for (fault, parts) in [
        ("no-table", ["forfeited game", "lacks '@1 '", "> @1 shoot"]),
        ("one-memory", ["failed at 8 tables (illegal)", "at table 6", "< @5 C2"]),
        ("shy", ["failed at 2 tables (timeout)", "did not answer at table 2", "> go"]),
    ] {
        let message = sandbox.fails(&check(fault));
        assert!(parts.iter().all(|part| message.contains(part)), "{message}");
    }
}

#[test]
fn a_bot_that_is_slow_by_the_round_still_gets_many_tables() {
    let sandbox = Sandbox::new();
    let bot = many_command("slow-rounds");
    sandbox.ok(&format!("{RULES} --games 20 --threads 1 --strategy \"bot:{bot}\""));
    let most = sandbox.read("busy").lines().map(|line| line.parse::<u32>().unwrap()).max();
    assert!(most >= Some(10), "{most:?}");
}
