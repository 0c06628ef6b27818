use crate::support::*;
use sha2::{Digest, Sha256};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, ChildStdout, Stdio};

struct Host {
    child: Child,
    output: BufReader<ChildStdout>,
    address: String,
    code: String,
}

impl Host {
    fn start(sandbox: &Sandbox, flags: &str, input: &str) -> Host {
        let mut child =
            sandbox.command(&format!("host {flags}")).stdin(Stdio::piped()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let mut output = BufReader::new(child.stdout.take().unwrap());
        let command = output.by_ref().lines().nth(1).unwrap().unwrap();
        let words: Vec<_> = command.split_whitespace().collect();
        assert!(words[2].starts_with("127.0.0.1:"));
        Host { child, output, address: words[2].into(), code: words[4].into() }
    }

    fn finish(mut self) -> (Option<i32>, String) {
        let mut text = String::new();
        self.output.read_to_string(&mut text).unwrap();
        (self.child.wait().unwrap().code(), text)
    }
}

#[test]
fn a_host_waits_out_strangers_and_plays_a_whole_game() {
    for reveal in ["hits", "names", "wrecks", "ships"] {
        let (sandbox, input) = (Sandbox::new(), format!("random\n\n{}", every_cell(6)));
        let host = Host::start(
            &sandbox,
            &format!("--board 6 --fleet A:3,B:2,B:2 --turns streak --reveal {reveal} --name Ann"),
            &input,
        );
        let connect = || TcpStream::connect(&host.address).unwrap();
        let _silent: Vec<_> = (0..70).map(|_| connect()).collect();
        let _ = connect().write_all(b"\xff\x00 GET /\n");
        let _ = connect().write_all(&vec![b'x'; 1 << 20]);
        sandbox.refuses(&format!("join {} --code wrong", host.address), "code is wrong");
        let guest = sandbox.typing(
            &format!("join {} --code {} --name 'B\u{1b}[2Job'", host.address, host.code),
            &input,
        );
        let (status, text) = host.finish();
        assert_eq!(status, Some(0), "{text}");
        assert!(
            text.contains("Every answer of B?[2Job's was true")
                && guest.contains("Every answer of Ann's was true"),
            "{text}"
        );
        let verdict = |text: &str| {
            text.lines()
                .find(|line| line.contains("won!"))
                .and_then(|line| line.split("won!").next())
                .map(String::from)
                .unwrap()
        };
        assert_eq!(verdict(&text), verdict(&guest));
    }
}

/// A guest commits to a ship at A1, misses twice or not at all, gives `answers`, and shows `shown`.
fn play_against(answers: &[&str], shown: Option<&str>) -> (Option<i32>, String, String) {
    let sandbox = Sandbox::new();
    let host = Host::start(
        &sandbox,
        "--board 3x1 --fleet 1 --reveal hits --turns alternate",
        "C1\n\nA1\nB1\nC1\n",
    );
    let mut stream = TcpStream::connect(&host.address).unwrap();
    let (mut lines, mut heard) =
        (BufReader::new(stream.try_clone().unwrap()).lines(), String::new());
    let mut say = |text: String, until: &str| {
        writeln!(stream, "{text}").unwrap();
        while !heard.lines().last().unwrap_or_default().contains(until) {
            let Some(Ok(line)) = lines.next() else { break };
            heard += &format!("{line}\n");
        }
    };
    say(
        format!(r#"{{"say":"hello","version":1,"code":"{}","name":"\u001bEve"}}"#, host.code),
        "commit",
    );
    say("garbage\n".repeat(3) + &"x".repeat(100_000), "");
    let hash: String =
        Sha256::digest("salt\nA1").iter().map(|byte| format!("{byte:02x}")).collect();
    say(format!(r#"{{"say":"commit","hash":"{hash}"}}"#), "shot");
    for (index, (answer, cell)) in answers.iter().zip(["A1", "B1", "C1"]).enumerate() {
        say(format!(r#"{{"say":"answer","result":"{answer}"}}"#), "");
        if index + 1 < answers.len() {
            say(format!(r#"{{"say":"shot","cell":"{cell}"}}"#), "answer");
            say(String::new(), "shot");
        }
    }
    shown.into_iter().for_each(|layout| {
        say(format!(r#"{{"say":"reveal","salt":"salt","layout":"{layout}"}}"#), "")
    });
    stream.shutdown(std::net::Shutdown::Write).unwrap();
    let (status, text) = host.finish();
    (status, text, heard)
}

#[test]
fn every_kind_of_lie_is_exposed_and_a_dropped_peer_is_named() {
    let (status, text, heard) = play_against(&["hit"], Some("A1"));
    assert!(status == Some(0) && text.contains("was true") && !text.contains('\u{1b}'), "{text}");
    assert!(!heard.contains("C1"), "{heard}");
    for (answers, shown, cause) in [
        (&["miss", "hit"][..], Some("A1"), "?Eve lied about the shot at A1"),
        (&["miss", "hit"], Some("B1"), "not the one that they committed to"),
        (&["miss", "miss", "miss"], None, "cannot hold the fleet"),
        (&["sunk"], None, "no fleet could give that answer"),
        (&["hit"], None, "left without showing their fleet"),
        (&[], None, "has left"),
    ] {
        let (status, text, _) = play_against(answers, shown);
        assert!(status == Some(1) && text.contains(cause), "{cause}: {text}");
    }
}

#[test]
fn salvos_and_labels_go_over_the_network() {
    for rules in [
        "--salvo 4 --reveal labels",
        "--salvo ships --reveal hits",
        "--salvo ships --turns alternate",
    ] {
        let (sandbox, input) = (Sandbox::new(), format!("random\n\n{}", every_cell(6)));
        let host = Host::start(&sandbox, &format!("--board 6 --fleet 3,2,2 {rules}"), &input);
        let guest = sandbox.typing(&format!("join {} --code {}", host.address, host.code), &input);
        let (status, text) = host.finish();
        assert_eq!(status, Some(0), "{text}");
        assert!(text.contains("was true") && guest.contains("Host fired at A1 B1 C1"), "{text}");
    }
}

/// Says each of `lines` after `hello` as version 0.1 says it, with anything `more` in it. A line
/// waits until so many messages other than pings have come.
fn scripted_guest(host: &Host, more: &str, lines: &[(usize, String)]) -> String {
    let mut stream = TcpStream::connect(&host.address).unwrap();
    let replies = BufReader::new(stream.try_clone().unwrap()).lines().map_while(Result::ok);
    let mut replies = replies.filter(|line| !line.contains("ping"));
    writeln!(stream, r#"{{"say":"hello","version":1,"code":"{}","name":"Eve"{more}}}"#, host.code)
        .unwrap();
    let mut heard = Vec::new();
    for (due, line) in lines {
        heard.extend(replies.by_ref().take(due - heard.len()));
        let _ = writeln!(stream, "{line}");
    }
    heard.join("\n")
}

#[test]
fn a_guest_of_the_first_version_is_refused_for_new_rules_and_the_host_waits_on() {
    for (flags, rule) in [
        ("--salvo 2", "'salvo'"),
        ("--reveal labels", "'labels'"),
        ("--fleet 2x2", "'shapes'"),
        ("--land A1", "'land'"),
    ] {
        let sandbox = Sandbox::new();
        let mut host = Host::start(&sandbox, flags, "");
        let heard = scripted_guest(&host, "", &[(1, String::new())]);
        assert!(
            heard.contains("refused") && heard.contains(rule) && heard.contains("upgrade"),
            "{heard}"
        );
        let heard = scripted_guest(
            &host,
            r#","can":["salvo","labels","shapes","land"]"#,
            &[(1, String::new())],
        );
        assert!(heard.contains("welcome"), "{heard}");
        host.child.wait().unwrap();
    }
}

#[test]
fn a_guest_that_fires_more_shots_than_it_has_ships_is_exposed() {
    for (reveal, sunk, cause) in
        [("sinks", "sunk", "firing 2 shots, not 1"), ("hits", "hit", "each of their ships afloat")]
    {
        let sandbox = Sandbox::new();
        let flags =
            format!("--board 4x1 --fleet 1,1 --salvo ships --turns alternate --reveal {reveal}");
        let host = Host::start(&sandbox, &flags, "C1\nD1\n\nA1 B1\nC1 D1\n");
        let hash: String =
            Sha256::digest("s\nA1 D1").iter().map(|byte| format!("{byte:02x}")).collect();
        let answers = |first: &str, second: &str| {
            [first, second]
                .map(|result| format!(r#"{{"say":"answer","result":"{result}"}}"#))
                .join("\n")
        };
        let lines = [
            (2, format!(r#"{{"say":"commit","hash":"{hash}"}}"#)),
            (3, answers(sunk, "miss")),
            (3, r#"{"say":"volley","cells":["A1","B1"]}"#.into()),
            (6, answers("miss", sunk)),
            (7, r#"{"say":"reveal","salt":"s","layout":"A1 D1"}"#.into()),
        ];
        scripted_guest(
            &host,
            r#","can":["salvo"]"#,
            &lines[..if reveal == "hits" { 5 } else { 4 }],
        );
        let (status, text) = host.finish();
        assert!(status == Some(1) && text.contains(cause), "{text}");
    }
}

#[test]
fn shapes_heads_and_land_go_over_the_network() {
    for rules in [
        "--reveal hits",
        "--reveal hits --salvo ships --turns alternate",
        "--reveal wrecks --turns streak",
        "--reveal sinks --salvo 7",
        "--reveal labels --letters rows",
    ] {
        let (sandbox, input) = (Sandbox::new(), format!("random\n\n{}", every_cell(3)));
        let flags = format!("--board 3 --fleet HX/X.,HX --land B1 {rules}");
        let host = Host::start(&sandbox, &flags, &input);
        let guest = sandbox.typing(&format!("join {} --code {}", host.address, host.code), &input);
        let (status, text) = host.finish();
        assert!(status == Some(0) && text.contains("was true"), "{text}");
        assert!(guest.contains("was true") && guest.contains("land B1"), "{guest}");
    }
}

#[test]
fn a_guest_that_hides_or_feigns_the_end_is_exposed() {
    let hit = |more| format!(r#"{{"say":"answer","result":"hit"{more}}}"#);
    let over = hit(r#","over":true"#);
    for (layout, early_over, verdict) in [
        ("A1*+B1", true, "was true"),
        ("B1*+A1", true, "lied about whether their whole fleet was sunk"),
        ("A1*+B1", false, "lied about whether their whole fleet was sunk"),
    ] {
        let sandbox = Sandbox::new();
        let flags = "--board 3x1 --fleet HX --reveal hits --turns streak";
        let host = Host::start(&sandbox, flags, "A1\n\nA1\nB1\n");
        let digest = Sha256::digest(format!("s\n{layout}"));
        let hash: String = digest.iter().map(|byte| format!("{byte:02x}")).collect();
        let mut lines = vec![(2, format!(r#"{{"say":"commit","hash":"{hash}"}}"#))];
        lines.extend((!early_over).then(|| (3, hit(""))));
        lines.push((lines.len() + 2, over.clone()));
        lines.push((
            lines.len() + 2,
            format!(r#"{{"say":"reveal","salt":"s","layout":"{layout}"}}"#),
        ));
        scripted_guest(&host, r#","can":["shapes"]"#, &lines);
        let (_, text) = host.finish();
        assert!(text.contains(verdict), "{text}");
    }
}
