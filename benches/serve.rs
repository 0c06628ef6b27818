//! Plays 500 classic games at once through `serve`, and prints the most memory that it held.

#[path = "../tests/cli/serve/players.rs"]
mod players;

const GAMES: u64 = 500;

fn main() {
    let server = players::Server::start(&[]);
    server.play_at_once(&battlesim::Rules::default(), GAMES);
    let status = std::fs::read_to_string(format!("/proc/{}/status", server.process.id()));
    let status = status.expect("the memory is read as Linux tells it");
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    println!("{GAMES} games at once: the server held at most {}", peak.trim());
}
