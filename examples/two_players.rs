//! Two players to the end: `cargo run --example two_players -- game.log`.

use battlesim::Player;
use std::fmt::Write;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args().nth(1).unwrap_or("game.log".into());
    let (mut players, mut hits, mut log) = ([Player::new(), Player::new()], [0, 0], String::new());
    for (number, player) in (1..).zip(&players) {
        writeln!(log, "Player {number}'s fleet\n{}", player.display())?;
    }

    let mut shooter = 0;
    while players[1 - shooter].ships_remaining() > 0 {
        let target = players[shooter].next_target().ok_or("no cell is left")?;
        let reply = players[1 - shooter].incoming(&target)?;
        writeln!(log, "Player {} fires at {target}: {reply}", shooter + 1)?;
        // Under the flotilla rules, a hit shoots again.
        if reply.is_hit() {
            hits[shooter] += 1;
        } else {
            shooter = 1 - shooter;
        }
    }

    let verdict =
        format!("Player {} wins. Hits: {} to {}.", shooter + 1, hits[shooter], hits[1 - shooter]);
    std::fs::write(&path, format!("{log}{verdict}\n"))?;
    println!("{verdict} The log is in {path}.");
    Ok(())
}
