mod players;

use crate::support::*;
use battlesim::Rules;
use players::{Player, Server, Socket};
use serde_json::json;
use std::io::{Read, Write};
use std::net::Shutdown;
use std::process::Stdio;

const UPGRADE: &str = "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n\
                       Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n";

/// All that the server sends for `request`.
fn exchange(server: &Server, request: &str) -> String {
    let mut stream = server.connect();
    stream.write_all(request.as_bytes()).unwrap();
    stream.shutdown(Shutdown::Write).unwrap();
    let mut reply = Vec::new();
    stream.read_to_end(&mut reply).unwrap();
    String::from_utf8_lossy(&reply).into()
}

fn get(server: &Server, path: &str, host: &str, more: &str) -> String {
    exchange(server, &format!("GET {path} HTTP/1.1\r\nHost: {host}\r\n{more}\r\n"))
}

fn refusal(mut socket: Socket) -> String {
    loop {
        if let Some(reason) = socket.next_message()["reason"].as_str() {
            assert!(socket.0.read().unwrap().is_close());
            return reason.into();
        }
    }
}

#[test]
fn serve_says_how_to_get_the_page_and_refuses_what_is_not_one() {
    let sandbox = Sandbox::new();
    if !cfg!(feature = "page") {
        sandbox.refuses("serve", "run web/build");
    }
    sandbox.write("notes.txt", "notes");
    sandbox.write("index.html", r#"<meta name="engine" content="engine-1.bin"></html>"#);
    sandbox.write("page.html", "</html>");
    sandbox.refuses("serve --page none.html", "cannot read the page 'none.html'");
    sandbox.refuses("serve --page notes.txt", "not an HTML page");
    sandbox.refuses("serve --page index.html", "give battlesim.html");
    sandbox
        .refuses("serve --page page.html --origin example.org", "needs an address like https://");
    let server = Server::start(&[]);
    sandbox.refuses(&format!("serve --page page.html --bind {}", server.address), "cannot listen");
}

#[test]
fn only_the_page_is_served() {
    let server = Server::start(&[]);
    let page = get(&server, "/?from=chat", "192.168.1.5:8080", "");
    assert!(page.starts_with("HTTP/1.1 200") && page.contains(r#"name="server""#), "{page}");
    assert!(page.ends_with("The page</html>"), "{page}");
    for (reply, part) in [
        (get(&server, "/../Cargo.toml", "localhost", ""), "404"),
        (get(&server, "/", "games.example.org", ""), "--origin"),
        (get(&server, "/", "localhost", "Upgrade: websocket\r\n"), "400"),
        (get(&server, "/", "localhost", &format!("Cookie: {}\r\n", "x".repeat(50_000))), "431"),
        (exchange(&server, "POST / HTTP/1.1\r\n\r\n"), "only GET"),
        (exchange(&server, "{nonsense\n{}\n"), "no message of battlesim's"),
    ] {
        assert!(reply.matches(part).count() == 1 && !reply.contains("The page"), "{reply}");
    }
}

#[test]
fn another_sites_page_cannot_connect() {
    let server = Server::start(&["--origin", "HTTPS://Games.example.org:443/ships/"]);
    for (host, origin, status) in [
        ("192.168.1.5:8080", "http://192.168.1.5:8080", "101"),
        ("[::1]:8080", "http://[::1]:8080", "101"),
        ("ann.local:8080", "http://ann.local:8080", "101"),
        ("127.0.0.1:8080", "https://games.example.org", "101"),
        ("127.0.0.1:8080", "http://games.example.org", "403"),
        ("127.0.0.1:8080", "http://127.0.0.1:8081", "403"),
        ("127.0.0.1:8080", "null", "403"),
        ("other.example.org:8080", "http://other.example.org:8080", "403"),
    ] {
        let reply = get(&server, "/", host, &format!("{UPGRADE}Origin: {origin}\r\n"));
        assert!(reply.starts_with(&format!("HTTP/1.1 {status}")), "{origin}: {reply}");
    }
}

#[test]
fn a_message_that_is_too_long_or_too_frequent_is_refused_with_the_limit() {
    let server = Server::start(&[]);
    let padded = |length| json!({"say": "ping", "padding": "x".repeat(length)});
    let (mut socket, _) = server.open(&Rules::default());
    socket.say(padded(33_000));
    assert_eq!(refusal(socket), "a message may have at most 32 KB");
    assert!(exchange(&server, &padded(33_000).to_string()).contains("at most 32 KB"));

    let (mut socket, _) = server.open(&Rules::default());
    (0..9).for_each(|_| socket.say(padded(32_000)));
    assert_eq!(refusal(socket), "a player may send at most 256 KB in 10 seconds");
}

#[test]
fn a_terminal_joins_a_served_game_and_plays_it_out() {
    let (sandbox, server) = (Sandbox::new(), Server::start(&[]));
    let rules = "board 4, fleet HX/X.,2, land B1, salvo 2".parse().unwrap();
    let (socket, code) = server.open(&rules);
    sandbox.refuses(&format!("join {} --code wrong", server.address), "no such game");
    let join = format!("join {} --code {code}", server.address);
    let mut terminal = sandbox.command(&join).stdin(Stdio::piped()).spawn().unwrap();
    write!(terminal.stdin.take().unwrap(), "random\n\n{}", every_cell(4)).unwrap();
    let mut host = Player::new(socket, &rules, 0, 1);
    while !host.game.is_verified() {
        host.speak();
        host.listen();
    }
    host.speak();
    let text = stdout(&terminal.wait_with_output().unwrap());
    assert!(text.contains("Every answer of Ann's was true"), "{text}");
    sandbox.refuses(&join, "already has its two players");
}

#[test]
fn five_hundred_games_are_played_at_once_in_under_200_mb() {
    let server = Server::start(&[]);
    server.play_at_once(&"board 3x1, fleet 1".parse().unwrap(), 500);
    if cfg!(target_os = "linux") {
        let peak = server.peak_megabytes();
        assert!((1..200).contains(&peak), "{peak} MB");
    }
}
