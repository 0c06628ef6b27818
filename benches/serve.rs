//! Plays 500 classic games at once through `serve`, and prints the most memory that it held.

#[path = "../tests/cli/serve/players.rs"]
mod players;

const GAMES: u64 = 500;

fn main() {
    let server = players::Server::start(&[]);
    server.play_at_once(&battlesim::Rules::default(), GAMES);
    println!("{GAMES} games at once: the server held at most {} MB", server.peak_megabytes());
}
