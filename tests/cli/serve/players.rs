//! A server on loopback, and players who speak to it as the page does. `benches/serve.rs` has them too.

use battlesim::{Game, Invitation, RemoteMatch, Rules};
use serde_json::{Value, json};
use std::io::{BufRead, BufReader};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use tungstenite::WebSocket;
use tungstenite::protocol::WebSocketConfig;

pub struct Server {
    process: Child,
    pub address: String,
}

impl Server {
    pub fn start(flags: &[&str]) -> Server {
        let page = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&page, "<html><head></head>The page</html>").unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_battlesim"));
        command.args(["serve", "--bind", "127.0.0.1:0", "--page"]).arg(page.path()).args(flags);
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let link =
            BufReader::new(process.stdout.as_mut().unwrap()).lines().nth(1).unwrap().unwrap();
        Server { process, address: link.split('/').nth(2).unwrap().into() }
    }

    pub fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(&self.address).unwrap();
        // This turns a hang into a failure.
        stream.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
        stream.set_nodelay(true).unwrap();
        stream
    }

    pub fn socket(&self) -> Socket {
        let link = format!("ws://{}/", self.address);
        let config = WebSocketConfig::default().read_buffer_size(1024);
        Socket(
            tungstenite::client::client_with_config(link, self.connect(), Some(config)).unwrap().0,
        )
    }

    /// Opens a room, and gives its code.
    pub fn open(&self, rules: &Rules) -> (Socket, String) {
        let mut socket = self.socket();
        let invitation = Invitation::new(rules.clone(), false);
        let token = "h".repeat(16);
        socket.say(json!({"say": "open", "invitation": invitation, "name": "Ann", "token": token}));
        let code = socket.next_message()["code"].as_str().unwrap().into();
        (socket, code)
    }

    /// The most memory that it has held, as Linux tells it.
    pub fn peak_megabytes(&self) -> u64 {
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", self.process.id())).unwrap();
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
        peak.trim_end_matches("kB").trim().parse::<u64>().unwrap().div_ceil(1024)
    }

    /// Seats all the players before the first shot, and then has the games take a step each in turn.
    pub fn play_at_once(&self, rules: &Rules, games: u64) {
        rlimit::increase_nofile_limit(4 * games).unwrap();
        let mut pairs = Vec::from_iter((0..games).map(|seed| {
            let (host, code) = self.open(rules);
            let mut guest = self.socket();
            guest.say(json!({"say": "join", "code": code, "name": "Bob", "token": "g".repeat(16)}));
            [Player::new(host, rules, 0, seed), Player::new(guest, rules, 1, games + seed)]
        }));
        while pairs.iter().flatten().any(|player| !player.game.is_verified()) {
            for (from, to) in [(0, 1), (1, 0)] {
                let counts = Vec::from_iter(pairs.iter_mut().map(|pair| pair[from].speak()));
                for (pair, count) in pairs.iter_mut().zip(counts) {
                    (0..count).for_each(|_| pair[to].listen());
                }
            }
        }
        for [host, guest] in &pairs {
            assert_eq!(host.game.game().layout(1), guest.game.game().layout(1));
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

pub struct Socket(pub WebSocket<TcpStream>);

impl Socket {
    pub fn say(&mut self, message: impl ToString) {
        self.0.send(message.to_string().into()).unwrap();
    }

    pub fn next_message(&mut self) -> Value {
        serde_json::from_str(self.0.read().unwrap().to_text().unwrap()).unwrap()
    }
}

/// Shoots in reading order.
pub struct Player {
    socket: Socket,
    side: usize,
    pub game: RemoteMatch,
}

impl Player {
    pub fn new(socket: Socket, rules: &Rules, side: usize, seed: u64) -> Player {
        let invitation = Invitation::new(rules.clone(), false);
        let mut game = RemoteMatch::new(&invitation, side, ["", ""], [seed as u8; 16]).unwrap();
        game.place(Game::from_seed(rules, seed).unwrap().layout()).unwrap();
        Player { socket, side, game }
    }

    /// Fires if it may, and gives the number of messages that it has sent.
    pub fn speak(&mut self) -> usize {
        if self.game.may_fire() {
            let game = self.game.game();
            let cells = Vec::from_iter(game.view(self.side).unshot().iter().take(game.shots_due()));
            self.game.fire(&cells).unwrap();
        }
        let lines = self.game.take_lines();
        lines.iter().for_each(|line| self.socket.say(line));
        lines.len()
    }

    /// Waits for the other side's next message.
    pub fn listen(&mut self) {
        loop {
            let message = self.socket.next_message();
            match message["say"].as_str().unwrap() {
                "ping" => self.socket.say(message),
                "welcome" | "seated" | "friend" => {}
                _ => break self.game.hear(&message.to_string()),
            }
        }
        assert_eq!(self.game.breakdown(), None);
    }
}
