use super::outbox::Order;
use super::*;
use crate::play::network::remote_match::Invitation;
use serde_json::{Value, json};
use std::net::Ipv4Addr;

const ANN: &str = "the token of Ann.";
const BOB: &str = "the token of Bob.";

/// Rooms whose clients all come from one address.
struct Server {
    rooms: Rooms,
    from: IpAddr,
    now: Instant,
}

impl Server {
    fn new() -> Server {
        Server { rooms: Rooms::default(), from: Ipv4Addr::LOCALHOST.into(), now: Instant::now() }
    }

    fn say(&mut self, client: Client, message: Value) {
        self.rooms.hear(client, self.from, message.to_string().as_bytes(), self.now);
    }

    /// What `client` has been sent since it last looked, one to a line.
    fn inbox(&mut self, client: Client) -> String {
        let orders = self.rooms.outbox.0.extract_if(.., |(to, _)| *to == client);
        let line = |(_, order)| if let Order::Send(line) = order { line } else { "closed".into() };
        Vec::from_iter(orders.map(line)).join("\n")
    }

    /// Gives the code, or else the refusal.
    fn open(&mut self, client: Client) -> String {
        let invitation = Invitation::new("salvo 2".parse().unwrap(), false);
        self.say(
            client,
            json!({"say": "open", "invitation": invitation, "name": "Ann", "token": ANN}),
        );
        let first: Value =
            serde_json::from_str(self.inbox(client).lines().next().unwrap()).unwrap();
        first["code"].as_str().or(first["reason"].as_str()).unwrap().into()
    }

    fn join(&mut self, client: Client, code: &str, token: &str, heard: usize) -> String {
        self.say(
            client,
            json!({"say": "join", "code": code, "name": "Bob", "token": token, "heard": heard}),
        );
        self.inbox(client)
    }

    fn shoot(&mut self, client: Client, cell: &str) {
        self.say(client, json!({"say": "shot", "cell": cell}));
    }

    fn wait(&mut self, hours: u64) {
        self.now += Duration::from_secs(hours * 3600);
        self.rooms.tick(self.now);
    }
}

/// Ann is client 0, and Bob is client 1.
fn paired() -> (Server, String) {
    let mut server = Server::new();
    let code = server.open(0);
    server.join(1, &code, BOB, 0);
    server.inbox(0);
    (server, code)
}

#[test]
fn a_player_who_comes_back_hears_just_what_was_missed() {
    let (mut server, code) = paired();
    server.shoot(0, "A1");
    server.shoot(1, "B1");
    server.rooms.disconnect(1);
    assert!(server.inbox(0).contains("away"));
    server.shoot(0, "A2");
    server.rooms.disconnect(0);
    server.wait(HOURS_KEPT - 1);
    let heard = server.join(2, &code, BOB, 1);
    assert!(heard.contains(r#""side":1,"said":1"#) && heard.contains("A2"), "{heard}");
    assert!(!heard.contains("A1") && !heard.contains(ANN), "{heard}");
}

#[test]
fn a_room_is_forgotten_once_both_have_left_or_it_has_long_been_empty() {
    let (mut server, code) = paired();
    server.wait(2 * HOURS_KEPT);
    server.say(0, json!({"say": "leave"}));
    assert!(server.inbox(1).contains("left"));
    assert!(server.join(2, &code, ANN, 0).contains("you have left"));
    server.say(1, json!({"say": "leave"}));
    assert!(server.join(3, &code, BOB, 0).contains("no such game"));

    let code = server.open(4);
    server.rooms.disconnect(4);
    server.wait(HOURS_KEPT);
    assert!(server.join(5, &code, ANN, 0).contains("no such game"));
}

#[test]
fn a_third_person_gets_no_seat_and_hears_nothing() {
    let (mut server, code) = paired();
    server.shoot(0, "A1");
    server.rooms.disconnect(1);
    let refusal = r#"{"say":"refused","reason":"this game already has its two players"}"#;
    assert_eq!(server.join(2, &code, "the token of Eve.", 0), format!("{refusal}\nclosed"));
    assert!(server.join(3, &code, "", 0).contains("from 16 to 64 characters"));
    server.shoot(4, "A1");
    assert!(server.inbox(4).contains("join a game first"));
}

#[test]
fn a_second_tab_takes_the_seat_from_the_first() {
    let (mut server, code) = paired();
    assert!(server.join(2, &code, BOB, 0).contains("seated"));
    assert!(server.inbox(1).ends_with("another tab\"}\nclosed"));
    server.rooms.disconnect(1);
    server.shoot(0, "A1");
    assert!(server.inbox(2).contains("A1"));
}

#[test]
fn a_player_cannot_speak_as_the_server() {
    let (mut server, _) = paired();
    server.say(1, json!({"say": "refused", "reason": "go away"}));
    server.say(1, json!({"say": "seated", "game": 1, "side": 0, "said": 0}));
    assert_eq!(server.inbox(0), "");
}

#[test]
fn a_rematch_takes_both_and_swaps_the_sides() {
    let (mut server, code) = paired();
    server.shoot(0, "A1");
    server.say(1, json!({"say": "rematch", "game": 0}));
    server.rooms.disconnect(1);
    let heard = server.inbox(0);
    assert!(heard.contains(r#""rematch":true"#) && !heard.contains("seated"), "{heard}");
    for _ in 0..2 {
        server.say(0, json!({"say": "rematch", "game": 0}));
    }
    assert!(server.inbox(0).contains(r#""game":1,"side":1,"said":0"#));
    server.shoot(0, "A2");
    let heard = server.join(2, &code, BOB, 1);
    assert!(heard.contains(r#""game":1,"side":0"#) && heard.contains("A2"), "{heard}");
    assert!(heard.contains(r#""rematch":false"#) && !heard.contains("A1"), "{heard}");
}

#[test]
fn a_terminal_must_know_the_rules_and_is_let_go_when_the_host_leaves() {
    let mut server = Server::new();
    let code = server.open(0).to_uppercase();
    let hello = |can| json!({"say": "hello", "version": 1, "code": code, "name": "", "can": [can]});
    server.say(1, hello("land"));
    assert!(server.inbox(1).contains("'salvo', which your battlesim lacks"));
    server.say(2, hello("salvo"));
    assert!(server.inbox(2).starts_with(r#"{"say":"welcome","name":"Ann""#));
    server.rooms.disconnect(0);
    assert!(!server.inbox(2).contains("closed"));
    server.join(3, &code, ANN, 0);
    server.say(3, json!({"say": "leave"}));
    assert!(server.inbox(2).ends_with("closed") && server.rooms.by_code.is_empty());
}

#[test]
fn rooms_and_their_logs_have_limits() {
    let (mut server, _) = paired();
    for _ in 0..5 {
        server.say(0, json!({"say": "commit", "hash": "0".repeat(30_000)}));
    }
    assert!(server.inbox(0).contains("at most 128 KB in one game"));

    let mut server = Server::new();
    let mut clients = 0..;
    let mut open = |from: Ipv4Addr, count: usize| {
        server.from = from.into();
        Vec::from_iter(clients.by_ref().take(count).map(|client| server.open(client)))
    };
    let is_code = |text: &String| text.len() == CODE_LENGTH;
    let mut replies = open(Ipv4Addr::new(192, 0, 2, 1), MAX_ROOMS_PER_ADDRESS + 1);
    assert!(replies.pop().unwrap().contains("at most 100 games") && replies.iter().all(is_code));
    let mut replies = open(Ipv4Addr::LOCALHOST, MAX_ROOMS - MAX_ROOMS_PER_ADDRESS + 1);
    assert!(replies.pop().unwrap().contains("has 1000 games") && replies.iter().all(is_code));
}
