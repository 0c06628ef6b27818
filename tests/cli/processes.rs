//! Signals, child processes and resources.

use crate::bots::{RULES, assert_no_bot_is_left, command as bot};
use crate::support::*;
use std::fs::File;
use std::io::Read;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Output};

const ENDLESS: &str = "--games 1e12 --strategy hunt --threads 1";

/// Kills the process if a test fails first.
struct Running(Option<Child>);

impl Running {
    fn start(mut command: Command) -> Running {
        Running(Some(command.spawn().unwrap()))
    }

    fn child(&mut self) -> &mut Child {
        self.0.as_mut().unwrap()
    }

    fn end_by(mut self, name: &str) -> Output {
        signal(self.child(), name);
        wait_until(|| self.child().try_wait().unwrap().is_some());
        self.0.take().unwrap().wait_with_output().unwrap()
    }

    /// A line of what Linux tells about the process.
    #[cfg(target_os = "linux")]
    fn status(&mut self, field: &str) -> String {
        process_status(&self.child().id().to_string(), field).unwrap()
    }

    #[cfg(target_os = "linux")]
    fn wait_until_it_catches_signals(&mut self) {
        let term = 1 << (15 - 1);
        wait_until(|| u64::from_str_radix(&self.status("SigCgt"), 16).unwrap() & term != 0);
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if let Some(child) = &mut self.0 {
            let _ = child.kill();
            let _ = child.wait();
        }
    }
}

fn with_fifo() -> Sandbox {
    let sandbox = Sandbox::new();
    assert!(Command::new("mkfifo").arg(sandbox.path("fifo")).status().unwrap().success());
    sandbox
}

/// Returns once the bot and its child have started.
fn run_with_a_hanging_bot(sandbox: &Sandbox, flags: &str) -> Running {
    let line = format!("{RULES} {flags} --move-time 600 --strategy \"bot:{}\"", bot("hangs"));
    let running = Running::start(sandbox.command(&line));
    wait_until(|| sandbox.size("pids") > 0 && sandbox.read("pids").lines().count() == 2);
    running
}

#[test]
fn an_ignored_signal_stays_ignored() {
    let sandbox = Sandbox::new();
    let script = format!("trap '' HUP INT; exec battlesim {ENDLESS} --output r.csv");
    let mut running = Running::start(sandbox.shell(&script));
    wait_until(|| sandbox.size("r.csv") > 0);
    signal(running.child(), "HUP");
    signal(running.child(), "INT");
    // An interrupted run would save once more, and no more than that.
    for _ in 0..2 {
        let saved = sandbox.read("r.csv");
        wait_until(|| {
            assert_eq!(running.child().try_wait().unwrap(), None);
            sandbox.read("r.csv") != saved
        });
    }
    assert_eq!(running.end_by("TERM").status.code(), Some(130));
}

#[test]
fn no_bot_outlives_us_however_we_end() {
    let caught = ["INT", "TERM", "HUP"].map(|name| (name, Some(130)));
    for (name, code) in caught.into_iter().chain([("KILL", None), ("QUIT", None)]) {
        let sandbox = Sandbox::new();
        let running = run_with_a_hanging_bot(&sandbox, "--threads 1");
        assert_eq!(running.end_by(name).status.code(), code, "{name}");
        assert_no_bot_is_left(&sandbox);
    }
}

/// A tournament of a dozen good bots on eight threads, after `ulimit` with these arguments.
fn tournament_under(limit: &str) -> Output {
    let bots = String::from_iter((0..12).map(|index| format!(" \"b{index}=bot:{}\"", bot("good"))));
    let line = format!("tournament {bots} {RULES} --games 16 --threads 8 --format csv");
    Sandbox::new().shell(&format!("ulimit {limit} && battlesim {line}")).output().unwrap()
}

#[test]
fn a_limit_on_open_files_changes_no_result() {
    let unlimited = tournament_under("-n >/dev/null");
    assert_eq!(rows(&stdout(&unlimited)).len(), 12 * 11 / 2);
    for limit in ["-n 256", "-n 100", "-S -n 32"] {
        let limited = tournament_under(limit);
        assert_eq!(stdout(&limited), stdout(&unlimited), "{limit}: {}", stderr(&limited));
    }
}

#[test]
fn running_out_of_files_is_our_failure_and_not_a_bots() {
    let output = tournament_under("-n 32");
    assert_eq!(output.status.code(), Some(1), "{}", stderr(&output));
    assert!(stderr(&output).contains("Too many open files"), "{}", stderr(&output));
    assert_eq!(stdout(&output), "");
}

#[test]
fn an_interrupt_that_reaches_a_bot_first_saves_no_crash() {
    // In its third game the bot is interrupted, and a little later so are we. Its process group
    // is killed when it ends, so the test sends the second signal.
    for (trap, name) in [("", "TERM"), ("", "INT"), ("trap 'exit 129' HUP", "HUP")] {
        let sandbox = Sandbox::new();
        let script = format!(
            "{trap}
            while read -r word rest; do case $word in
                battlesim) echo ready ;;
                game) set -- A1 B1 C1 A2 B2 C2; echo >>games ;;
                shoot) [ $(wc -l <games) -eq 3 ] && echo >signalled && kill -s {name} $$
                    echo $1; shift ;;
                over) echo done ;;
            esac; done"
        );
        sandbox.write("bot.sh", script);
        let line =
            format!("{RULES} --games 1e6 --threads 1 --strategy 'bot:sh bot.sh' --per-game g");
        let running = Running::start(sandbox.command(&line));
        wait_until(|| sandbox.size("signalled") > 0);
        std::thread::sleep(std::time::Duration::from_millis(600));
        assert_eq!(running.end_by(name).status.code(), Some(130), "{name}");
        let games = rows(&sandbox.read("g"));
        assert!(!games.is_empty() && games.iter().all(|row| row["outcome"] == "won"), "{games:?}");
    }
}

#[test]
fn the_time_for_which_we_are_suspended_is_not_a_bots() {
    let sandbox = Sandbox::new();
    // The bot suspends us for longer than a move may take, before it answers its first question.
    let script = format!(
        "read -r greeting; echo ready; read -r rules; read -r game; read -r shoot
        sleep 0.2; kill -s STOP $PPID; sleep 2; kill -s CONT $PPID; sleep 0.1
        {{ echo $game; echo $shoot; cat; }} | {}",
        bot("good")
    );
    sandbox.write("bot.sh", script);
    let verdict = sandbox.ok(&format!("bot check {RULES} --games 1 --move-time 2 sh bot.sh"));
    assert!(verdict.starts_with("OK"), "{verdict}");
}

#[cfg(target_os = "linux")]
#[test]
fn no_thread_is_started_without_a_game_for_it() {
    let sandbox = Sandbox::new();
    let mut running = run_with_a_hanging_bot(&sandbox, "--threads 1024 --games 1");
    assert!(running.status("Threads").parse::<u32>().unwrap() < 10);
}

#[test]
fn a_log_behind_a_descriptor_is_only_added_to() {
    let sandbox = Sandbox::new();
    std::os::unix::fs::symlink("/dev/stdout", sandbox.path("link")).unwrap();
    sandbox.ok("--games 5 --strategy hunt --output r.csv");
    sandbox.write("typed", "random\n\nsave\n");
    for (line, mark) in [
        ("--games 5 --output /dev/stdout >>log", "strategy,shots,"),
        ("--games 5 --output /dev/stderr 2>>log", "strategy,shots,"),
        ("--games 5 --output /dev/fd/7 7>>log", "strategy,shots,"),
        ("--games 5 --output link >>log", "strategy,shots,"),
        #[cfg(target_os = "linux")]
        ("--games 5 --output /proc/self/fd/1 >>log", "strategy,shots,"),
        ("--games 5 --per-game /dev/stdout >>log", "game,"),
        ("duel hunt parity --games 1 --log /dev/fd/7 7>>log", "Game 1"),
        ("place --output /dev/stdout >>log", "layout,"),
        ("merge r.csv --output /dev/stdout >>log", "strategy,shots,"),
        ("hide --strategy hunt --games 2k --layouts 5 --output /dev/stdout >>log", "layout,"),
        ("play --save /dev/fd/7 <typed 7>>log", "battlesim_save"),
    ] {
        sandbox.write("log", "earlier\n");
        let output = sandbox.shell(&format!("battlesim {line}")).output().unwrap();
        assert!(output.status.success(), "{line}: {}", stderr(&output));
        let log = sandbox.read("log");
        assert!(log.starts_with("earlier\n") && log.contains(mark), "{line}: {log}");
    }
}

#[test]
fn a_file_as_standard_output_gets_what_a_pipe_would() {
    let sandbox = Sandbox::new();
    let line = "--games 5 --per-game /dev/stdout";
    assert!(sandbox.shell(&format!("battlesim {line} >log")).output().unwrap().status.success());
    assert_eq!(sandbox.read("log"), sandbox.ok(line));
}

#[test]
fn a_fifo_gets_what_a_file_would() {
    let sandbox = with_fifo();
    for line in ["--games 50k --strategy hunt --per-game", "place --games 20k --output"] {
        sandbox.ok(&format!("{line} file --overwrite"));
        let mut running = Running::start(sandbox.command(&format!("{line} fifo")));
        assert!(sandbox.read("fifo") == sandbox.read("file"), "{line}");
        assert!(running.child().wait().unwrap().success());
    }
}

#[test]
fn a_reader_that_leaves_a_fifo_ends_the_run() {
    let sandbox = with_fifo();
    let mut running = Running::start(sandbox.command(&format!("{ENDLESS} --per-game fifo")));
    File::open(sandbox.path("fifo")).unwrap().read_exact(&mut [0]).unwrap();
    wait_until(|| running.child().try_wait().unwrap().is_some());
    assert_eq!(running.child().wait().unwrap().code(), Some(1));
}

#[test]
fn an_interrupted_run_saves_and_sums_up_though_a_fifo_is_not_read() {
    let sandbox = with_fifo();
    let line = format!("{ENDLESS} --per-game fifo --output r.csv");
    let running = Running::start(sandbox.command(&line));
    let mut reader = File::open(sandbox.path("fifo")).unwrap();
    reader.read_exact(&mut [0; 1000]).unwrap();
    let output = running.end_by("INT");
    assert_eq!(output.status.code(), Some(130));
    assert!(stdout(&output).contains("hunt"), "{}", stderr(&output));
    assert!(sandbox.read("r.csv").contains("hunt"));
}

#[test]
fn an_interrupted_run_sums_up_though_a_fifo_has_no_reader() {
    let sandbox = with_fifo();
    let line = format!("{ENDLESS} --per-game g.csv --output fifo");
    let running = Running::start(sandbox.command(&line));
    wait_until(|| sandbox.size("g.csv") > 1000);
    let output = running.end_by("TERM");
    assert_eq!(output.status.code(), Some(130));
    assert!(stdout(&output).contains("hunt"));
    assert!(stderr(&output).contains("nothing is reading fifo"), "{}", stderr(&output));
}

#[cfg(target_os = "linux")]
#[test]
fn no_command_waits_for_a_reader_after_an_interrupt() {
    let sandbox = with_fifo();
    for line in ["place --games 1e9 --output fifo", "duel hunt parity --games 1e9 --log fifo"] {
        let mut running = Running::start(sandbox.command(line));
        running.wait_until_it_catches_signals();
        assert_eq!(running.end_by("TERM").status.code(), Some(130), "{line}");
    }
}

#[test]
fn an_interrupt_ends_the_wait_for_a_full_standard_output() {
    let sandbox = Sandbox::new();
    let (_reader, writer) = std::io::pipe().unwrap();
    let mut command = sandbox.command("place --games 1e9 --format csv");
    command.stdout(writer.try_clone().unwrap());
    let running = Running::start(command);
    wait_until(|| {
        use rustix::event::{PollFd, PollFlags, Timespec, poll};
        poll(&mut [PollFd::new(&writer, PollFlags::OUT)], Some(&Timespec::default())) == Ok(0)
    });
    assert_eq!(running.end_by("INT").status.code(), Some(130));
}

#[test]
fn an_interrupt_ends_the_wait_for_an_input() {
    let sandbox = with_fifo();
    for line in ["play --load fifo", "--placer file:fifo", "compare fifo"] {
        let running = Running::start(sandbox.command(line));
        let _silent_writer = File::create(sandbox.path("fifo")).unwrap();
        assert_eq!(running.end_by("INT").status.signal(), Some(2), "{line}");
    }
    assert!(sandbox.typing("play", "load fifo\n").contains("fifo: it is not a file"));
}

#[test]
fn an_interrupt_ends_the_wait_for_a_host() {
    let host = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let sandbox = Sandbox::new();
    let line = format!("join {} --code x", host.local_addr().unwrap());
    let running = Running::start(sandbox.command(&line));
    let _silent_link = host.accept().unwrap();
    assert_eq!(running.end_by("INT").status.signal(), Some(2));
}
