//! Says in a few words what a file holds, for a refusal to replace it.

use crate::base::text::{counted, quoted};
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// Enough for the header of any of our files.
const BYTES_READ: u64 = 1024;

/// Each kind of file that battlesim writes, with words that all appear near its start.
const KINDS: [(&str, &[&str]); 10] = [
    ("a report", &["doctype", "generator", "battlesim"]),
    ("a saved game", &["battlesim_save"]),
    ("a habit", &["battlesim_habit"]),
    ("weights", &["battlesim_weights"]),
    ("a duel or a tournament", &["a_wins", "groups"]),
    ("the results of a sweep", &["shots", "planned", "pairs"]),
    ("the results of a run", &["shots", "planned"]),
    ("the single games of a run", &["game", "shots", "setup"]),
    ("layouts", &["layout", "from", "to"]),
    ("the shots of a game", &["shot", "cell", "result"]),
];

pub(super) fn describe(path: &Path) -> String {
    read_and_describe(path).unwrap_or_else(|_| "something that cannot be read".into())
}

fn read_and_describe(path: &Path) -> io::Result<String> {
    let file = File::open(path)?;
    let size = counted(file.metadata()?.len(), "byte");
    let mut start = Vec::new();
    file.take(BYTES_READ).read_to_end(&mut start)?;
    let start = String::from_utf8_lossy(&start);

    let words: Vec<&str> = start.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
    let kind = KINDS.iter().find(|(_, marks)| marks.iter().all(|mark| words.contains(mark)));
    Ok(match kind {
        Some((kind, _)) => kind.to_string(),
        None => {
            let first_line = start.trim_start().lines().next().unwrap_or_default();
            format!("{size}, beginning {}", quoted(first_line))
        }
    })
}
