use crate::support::*;

const RUN: &str = "--board 7 --fleet 4,3,2 --strategy hunt,density,random";

fn same(sandbox: &Sandbox, a: &str, b: &str) -> bool {
    sandbox.read(a) == sandbox.read(b)
}

fn play_shards(sandbox: &Sandbox, flags: &str, shards: usize) -> [String; 2] {
    for shard in 1..=shards {
        sandbox
            .ok(&format!("{flags} --shard {shard}/{shards} --output r{shard} --per-game g{shard}"));
    }
    ["r", "g"].map(|kind| (1..=shards).rev().map(|shard| format!("{kind}{shard} ")).collect())
}

#[test]
fn merged_shards_have_the_bytes_of_one_run() {
    for (flags, shards) in [
        ("--games 20002", 2),
        ("--games 3", 7),
        ("--games all --touch none", 3),
        ("--games 4103 --adjust", 3),
        ("--games 2 --adjust", 3),
    ] {
        let (sandbox, flags) = (Sandbox::new(), format!("{RUN} {flags}"));
        let summary = sandbox.rows(&format!("{flags} --output r --per-game g"));
        let [results, games] = play_shards(&sandbox, &flags, shards);
        assert!(
            sandbox
                .ok(&format!("merge {games} {results} --output r0 --per-game g0"))
                .contains("paired game by game")
        );
        assert!(same(&sandbox, "r", "r0") && same(&sandbox, "g", "g0"));
        assert!(sandbox.ok(&format!("merge {results} --output r9")).contains("unpaired"));
        sandbox.ok(&format!("merge {games} --output g9"));
        assert!(same(&sandbox, "r", "r9") && same(&sandbox, "g", "g9"));
        assert_eq!(sandbox.rows(&format!("merge {results}")), summary);
    }
}

#[test]
fn merge_names_the_shards_at_fault_and_leaves_the_output() {
    let sandbox = Sandbox::new();
    play_shards(&sandbox, &format!("{RUN} --games 400"), 4);
    sandbox
        .ok(&format!("{RUN} --games 400 --seed 2 --shard 1/4 --output odd --per-game odd-games"));
    sandbox.ok(&format!("{RUN} --games 200 --shard 1/4 --output part"));
    sandbox.write("part", sandbox.read("part").replace(",50,200,", ",50,400,"));
    sandbox.write("cut", sandbox.read("r1").split("random").next().unwrap());
    sandbox.write("out", "kept");
    for (files, cause) in [
        ("r1 r4", "shards 2 to 3 of 4 are missing"),
        ("r1 r2 r3", "shard 4 of 4 is missing"),
        ("r1 r2 r3 r4 r2", "shard 2 is repeated: r2, r2"),
        ("odd r2 r3 r4", "odd has seed 2"),
        ("part r2 r3 r4", "shard 1 is unfinished: part has 50 of 100"),
        ("cut r2 r3 r4", "cut is cut short"),
        ("g1 g3", "g3, line 2: games 101 to 200 are missing"),
        ("g1 g2 g2", "game 101 is repeated"),
        ("odd-games g2", "mixed settings"),
        ("r1 r2 r3 r4 g1 g2 g3 --per-game all", "end at game 300"),
    ] {
        sandbox.refuses(&format!("merge {files} --output out --overwrite"), cause);
    }
    assert_eq!(sandbox.read("out"), "kept");
    assert!(!sandbox.path("all").exists());
}

#[test]
fn resume_starts_afresh_extends_and_refuses_any_other_run() {
    let sandbox = Sandbox::new();
    let line = |flags: &str| format!("{RUN} {flags} --output r --per-game g --resume");
    sandbox.ok(&format!("{RUN} --games 1200 --output whole --per-game whole-games"));
    assert!(sandbox.ok(&line("--games 95")).contains("(paired"));
    sandbox.write("g", sandbox.read("g") + "96,hunt,3");
    let before = [sandbox.read("r"), sandbox.read("g")];
    for (flags, cause) in [
        ("--games 95 --seed 2", "seed 1, not 2"),
        ("--games 95 --touch none", "touch any"),
        ("--games 95 --strategy parity", "strategies hunt,density,random,"),
        ("--games 95 --shard 1/2", "shard 1/1"),
        ("--games 94", "--games 95"),
        ("--seed random", "--seed random"),
        ("--until-decided", "--resume"),
    ] {
        sandbox.refuses(&line(flags), cause);
    }
    sandbox.write("old", before[0].replace(",3,1,1,b", ",3,0,1,b"));
    sandbox.refuses(&format!("{RUN} --output old --resume"), "revision 0, not 1");
    sandbox.refuses(&format!("{RUN} --output r --per-game none --resume"), "cannot resume none");
    assert_eq!([sandbox.read("r"), sandbox.read("g")], before);
    assert!(sandbox.ok(&line("--games 1200")).contains("(unpaired"));
    assert!(same(&sandbox, "r", "whole") && same(&sandbox, "g", "whole-games"));
}

#[test]
fn flags_that_cannot_go_together_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.refuses("--shard 1/2 --seed random", "--seed random");
    sandbox.refuses("--shard 1/1 --until-precision 1", "--until-precision");
    sandbox.refuses("--board 5 --games all --until-decided", "--games all");
    sandbox.refuses("--resume", "--output");
    sandbox.refuses("--resume --output -", "name of a file");
    ["0/2", "3/2", "2"]
        .iter()
        .for_each(|shard| sandbox.refuses(&format!("--shard {shard}"), "I/N"));
}

#[cfg(unix)]
#[test]
fn a_run_that_is_killed_again_and_again_ends_with_the_same_bytes() {
    let (sandbox, mut rng) = (Sandbox::new(), battlesim::Rng::new(1));
    // The bot sets the pace, so that saves come between the kills on any machine.
    sandbox.write("bot.sh", "while read w r; do case $w in battlesim) echo ready;; game) n=0;; over) [ -e slow ] && sleep 0.02; echo done;; shoot) n=$((n+1)); echo A$n;; esac; done");
    let run =
        "--board 1x6 --fleet 2 --strategy 'hunt,density,bot:sh bot.sh' --games 3000 --threads 2";
    sandbox.ok(&format!("{run} --output whole --per-game whole-games"));
    sandbox.write("slow", "");
    let line = format!("{run} --output r --per-game g --resume");
    let saved = || std::fs::read_to_string(sandbox.path("r")).unwrap_or_default();
    for round in 0..20 {
        let (before, mut child) = (saved(), sandbox.command(&line).spawn().unwrap());
        if round % 7 == 1 {
            wait_until(|| saved() != before);
            sandbox.refuses(&line, "another run is writing it");
        }
        std::thread::sleep(std::time::Duration::from_millis(rng.below(400).into()));
        signal(&child, if round == 8 { "TERM" } else { "KILL" });
        assert_eq!(child.wait().unwrap().code(), (round == 8).then_some(130));
    }
    sandbox.refuses(&format!("{run} --output r"), "--resume");
    for line in ["--per-game r", "place --output r", "hide --output r", "duel hunt hunt --log r"] {
        sandbox.refuses(line, "r holds the results of a run");
    }
    sandbox.write("copy", saved());
    sandbox.ok("--games 5 --output copy --overwrite");
    std::fs::remove_file(sandbox.path("slow")).unwrap();
    sandbox.ok(&line);
    assert!(same(&sandbox, "r", "whole") && same(&sandbox, "g", "whole-games"));
}

#[cfg(unix)]
#[test]
fn a_disk_that_takes_no_more_leaves_the_last_good_save() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{RUN} --games 5 --output r --per-game g"));
    let before = sandbox.read("r");
    for (files, name) in [("--output r", "r"), ("--output r --per-game g", "g")] {
        let script =
            format!("trap '' XFSZ; ulimit -f 2; exec \"$0\" {RUN} --games 9000 {files} --resume");
        let mut command = std::process::Command::new("sh");
        let output = command
            .args(["-c", &script, env!("CARGO_BIN_EXE_battlesim")])
            .current_dir(sandbox.path(""))
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert!(stderr(&output).contains(&format!("cannot write {name}")), "{}", stderr(&output));
        assert_eq!(sandbox.read("r"), before);
    }
    sandbox.ok(&format!("{RUN} --games 9000 --output r --per-game g --resume"));
    sandbox.ok(&format!("{RUN} --games 9000 --output whole --per-game whole-games"));
    assert!(same(&sandbox, "r", "whole") && same(&sandbox, "g", "whole-games"));
}
