use std::collections::HashMap;
use std::path::PathBuf;
use std::process::{Child, Command, Output, Stdio};
use std::time::{Duration, Instant};

/// A folder of its own, to run the command in.
pub struct Sandbox(tempfile::TempDir);

pub type Row = HashMap<String, String>;

impl Sandbox {
    pub fn new() -> Sandbox {
        Sandbox(tempfile::tempdir().unwrap())
    }

    /// `line` is split as a shell would split it.
    pub fn command(&self, line: &str) -> Command {
        let mut command = self.program(env!("CARGO_BIN_EXE_battlesim"));
        command.args(shlex::split(line).unwrap());
        command
    }

    /// A shell that runs `script`, and finds the command as `battlesim`.
    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Command {
        let folder = std::path::Path::new(env!("CARGO_BIN_EXE_battlesim")).parent().unwrap();
        let mut command = self.program("sh");
        command.env("PATH", format!("{}:{}", folder.display(), std::env::var("PATH").unwrap()));
        command.args(["-c", script]);
        command
    }

    fn program(&self, program: &str) -> Command {
        #[cfg(target_os = "linux")]
        keep_ignored_signals_from_children();
        let mut command = Command::new(program);
        command.current_dir(self.0.path());
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// The standard output of a command that must succeed.
    pub fn ok(&self, line: &str) -> String {
        let output = self.command(line).output().unwrap();
        assert!(output.status.success(), "{line}: {}", stderr(&output));
        stdout(&output)
    }

    /// The standard output of a command that must succeed on this input.
    #[track_caller]
    pub fn typing(&self, line: &str, input: &str) -> String {
        self.write("typed", input);
        let output = self
            .command(line)
            .stdin(std::fs::File::open(self.path("typed")).unwrap())
            .output()
            .unwrap();
        assert!(output.status.success(), "{line}: {}", stderr(&output));
        stdout(&output)
    }

    /// The cells of the fleet that the computer has under these flags, which give the seed.
    pub fn enemy_cells(&self, flags: &str) -> Vec<String> {
        let shots = self.rows(&format!("replay --game 1 {flags}"));
        shots
            .iter()
            .filter(|shot| shot["result"] != "miss")
            .map(|shot| shot["cell"].clone())
            .collect()
    }

    pub fn rows(&self, line: &str) -> Vec<Row> {
        rows(&self.ok(&format!("{line} --format csv")))
    }

    /// Checks that the command is refused as bad input, with a message that holds `cause`.
    #[track_caller]
    pub fn refuses(&self, line: &str, cause: &str) {
        let output = self.command(line).output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{line}: {}", stderr(&output));
        assert!(stderr(&output).contains(cause), "{line}: {}", stderr(&output));
        assert_eq!(stdout(&output), "", "{line}");
    }

    /// The standard error of a command that must fail for another reason than bad input.
    #[track_caller]
    pub fn fails(&self, line: &str) -> String {
        let output = self.command(line).output().unwrap();
        assert_eq!(output.status.code(), Some(1), "{line}: {}", stderr(&output));
        stderr(&output)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), content).unwrap();
    }

    pub fn size(&self, name: &str) -> u64 {
        self.path(name).metadata().map_or(0, |file| file.len())
    }
}

pub fn stdout(output: &Output) -> String {
    String::from_utf8_lossy(&output.stdout).into()
}

pub fn stderr(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into()
}

pub fn rows(text: &str) -> Vec<Row> {
    let mut reader = csv::Reader::from_reader(text.as_bytes());
    let names = reader.headers().unwrap().clone();
    let row = |values: csv::StringRecord| {
        names.iter().map(String::from).zip(values.iter().map(String::from)).collect()
    };
    reader.records().map(Result::unwrap).map(row).collect()
}

pub fn number(row: &Row, column: &str) -> f64 {
    row[column].parse().unwrap()
}

/// The path of a file of this project.
pub fn project_file(name: &str) -> String {
    format!("{}/{name}", env!("CARGO_MANIFEST_DIR"))
}

/// The limit is there to turn a hang into a failure, not to measure speed.
#[track_caller]
pub fn wait_until(mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < Duration::from_secs(120), "waited in vain");
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// A field of `/proc/PID/status`, while there is such a process.
#[cfg(target_os = "linux")]
pub fn process_status(pid: &str, field: &str) -> Option<String> {
    let status = std::fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
    let value = status.lines().find_map(|line| line.strip_prefix(field)?.strip_prefix(':'))?;
    Some(value.trim().into())
}

/// Tests may be started by `nohup`, or in the background. Children inherit an ignored signal but
/// no handler, so a handler that does nothing takes its place.
#[cfg(target_os = "linux")]
fn keep_ignored_signals_from_children() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    let ignored = u64::from_str_radix(&process_status("self", "SigIgn").unwrap(), 16).unwrap();
    for signal in [SIGHUP, SIGINT, SIGQUIT, SIGTERM] {
        if ignored & (1 << (signal - 1)) != 0 {
            signal_hook::flag::register(signal, Default::default()).unwrap();
        }
    }
}

#[cfg(unix)]
pub fn signal(child: &Child, name: &str) {
    let script = format!("kill -s {name} {}", child.id());
    assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
}

/// The rows of a file in `tests/data`.
pub fn recorded(name: &str) -> Vec<Row> {
    rows(&std::fs::read_to_string(project_file(&format!("tests/data/{name}"))).unwrap())
}

/// The cells of a square board, one to a line.
pub fn every_cell(side: u8) -> String {
    (1..=side)
        .flat_map(|row| {
            (0..side).map(move |column| format!("{}{row}\n", char::from(b'A' + column)))
        })
        .collect()
}

/// The columns of a duel's table that stay empty where version 0.2 began its file.
pub const DETAIL_COLUMNS: [&str; 7] =
    ["mean_turns", "a_timeouts", "a_crashes", "a_illegal", "b_timeouts", "b_crashes", "b_illegal"];

/// A table without the columns that later versions put at its end.
pub fn released_columns(table: &str) -> String {
    const LATER: [&str; 3] = ["revision", "identity", "setting"];
    let header = table.lines().next().unwrap_or_default();
    let later = header.rsplit(',').take_while(|name| LATER.contains(name)).count();
    let shortened = |line: &str| line.rsplitn(later + 1, ',').last().unwrap().to_owned() + "\n";
    table.lines().map(shortened).collect()
}
