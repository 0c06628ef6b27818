//! Every parser, as a function of bytes that must never panic. `fuzz/` calls these, and the tests
//! call them on samples with random damage.

use crate::base::error::Error;
use crate::bots;
use crate::cli::serve::channel::Channel;
use crate::cli::serve::site::Site;
use crate::experiments::compare::comparison::{Samples, read_files};
use crate::experiments::contest::standings::Standings;
use crate::formats::options::TableOptions;
use crate::formats::reader::{Reader, TextFile};
use crate::formats::{cell_counts, layouts, log, shots};
use crate::game::answer::Answer;
use crate::game::history::History;
use crate::game::settings::{Letters, Settings};
use crate::game::two_player::TwoPlayerGame;
use crate::game::view::View;
use crate::layouts::Habit;
use crate::play::network::packet::Packet;
use crate::play::network::remote::Remote;
use crate::play::network::rooms::Rooms;
use crate::play::network::rooms::outbox::Order;
use crate::play::network::wire;
use crate::play::saved_game;
use crate::play::session::action::Action;
use crate::rules::cell::Cell;
use crate::rules::grid::Grid;
use crate::rules::{Berth, Fleet, Rules};
use crate::runner::results::file;
use crate::strategies::lookahead::weights::Weights;
use crate::strategies::strategy::Strategy;
use crate::{Control, Grader, Placer, count_position};
use std::fmt::Display;
use std::net::Ipv4Addr;
use std::str::FromStr;
use std::time::Instant;

type Parser = fn(&[u8]);

/// The name of each parser, which is also that of its sample in `tests/data/samples`.
pub const PARSERS: [(&str, Parser); 33] = [
    ("cells", cells),
    ("fleets", fleets),
    ("strategies", strategies),
    ("results", results_file),
    ("sweep", results_file),
    ("contest", contest_file),
    ("shaped-contest", contest_file),
    ("per-game", any_scores),
    ("adjusted-per-game", any_scores),
    ("land-results", results_file),
    ("layouts", |bytes| layouts_file(bytes, &Rules::default())),
    ("shaped-layouts", |bytes| layouts_file(bytes, &shaped_rules())),
    ("habit", |bytes| habit_file(bytes, &rules(&[("board", "4"), ("fleet", "3,2")]))),
    ("shaped-habit", |bytes| habit_file(bytes, &shaped_rules())),
    ("weights", weights_file),
    ("cell-counts", counts_file),
    ("grids", |bytes| layouts_file(bytes, &Rules::default())),
    ("shaped-grids", |bytes| layouts_file(bytes, &shaped_rules())),
    ("shots", |bytes| shots_file(bytes, &rules(&[("board", "5"), ("fleet", "Big:3,Small:2")]))),
    ("shaped-shots", |bytes| shots_file(bytes, &shaped_rules())),
    ("drawing", drawing),
    ("spreadsheet-drawing", drawing),
    ("clues", clues),
    ("log", log_file),
    ("saves", |bytes| drop(saved_game::parse(bytes, false))),
    ("shaped-saves", |bytes| drop(saved_game::parse(bytes, false))),
    ("bot-lines", bot_lines),
    ("network", network),
    ("salvo-network", network),
    ("shaped-network", network),
    ("room-messages", room_messages),
    ("websocket", connection),
    ("salvo-saves", |bytes| drop(saved_game::parse(bytes, false))),
];

fn rules(changes: &[(&str, &str)]) -> Rules {
    Rules::default().with_values(changes.iter().copied()).unwrap()
}

fn shaped_rules() -> Rules {
    rules(&[("board", "4x3"), ("fleet", "Jet:.H./XXX,2"), ("land", "D1 D2"), ("reveal", "wrecks")])
}

fn lines(bytes: &[u8]) -> Vec<String> {
    String::from_utf8_lossy(bytes).lines().map(String::from).collect()
}

fn file(bytes: &[u8]) -> Result<TextFile, Error> {
    TextFile::of_text("input", bytes)
}

/// Whatever parses must print as something that parses the same.
fn reads_back<T: FromStr<Err = Error> + Display>(text: &str) {
    if let Ok(value) = text.parse::<T>() {
        let printed = value.to_string();
        assert_eq!(printed.parse::<T>().map(|again| again.to_string()), Ok(printed));
    }
}

fn cells(bytes: &[u8]) {
    for line in lines(bytes) {
        if let Ok(cell) = line.parse::<Cell>() {
            assert_eq!(cell.to_string().parse(), Ok(cell));
        }
        drop((Action::parse(&line, Letters::Rows), line.parse::<crate::rules::Board>()));
        let _ = (
            crate::base::number::whole_number(&line),
            line.parse::<crate::runner::results::setup::Shard>(),
        );
        for preset in ["classic", "hasbro"] {
            drop(History::parse(&Rules::preset(preset).unwrap(), &line));
        }
        reads_back::<Answer>(&line);
        reads_back::<Berth>(&line);
        reads_back::<Grid>(&line);
    }
}

fn fleets(bytes: &[u8]) {
    for line in lines(bytes) {
        reads_back::<Rules>(&format!("fleet {line}"));
        reads_back::<Rules>(&format!("land {line}"));
    }
    for fleet in lines(bytes).iter().filter_map(|line| line.parse::<Fleet>().ok()) {
        assert_eq!(fleet.to_string().parse(), Ok(fleet));
    }
}

fn strategies(bytes: &[u8]) {
    for line in lines(bytes) {
        for strategy in line.split(',').filter_map(|text| text.parse::<Strategy>().ok()) {
            assert_eq!(strategy.as_typed().parse::<Strategy>().unwrap().name(), strategy.name());
        }
    }
}

fn results_file(bytes: &[u8]) {
    let reader = file(bytes).and_then(|file| Reader::new(file, &["shots"]));
    for run in reader.and_then(file::read).into_iter().flatten() {
        drop(run.results.to_string() + &run.results.histograms());
    }
    any_scores(bytes);
}

fn habit_file(bytes: &[u8], rules: &Rules) {
    let Ok(habit) = Habit::from_json(&String::from_utf8_lossy(bytes)) else { return };
    if let Ok(text) = habit.to_json(rules.board()) {
        drop(habit.weightings(rules));
        assert_eq!(Habit::from_json(&text), Ok(habit));
    }
}

fn weights_file(bytes: &[u8]) {
    if let Ok(weights) = Weights::from_json(&String::from_utf8_lossy(bytes)) {
        assert_eq!(Weights::from_json(&weights.to_json()), Ok(weights));
    }
}

fn counts_file(bytes: &[u8]) {
    drop(file(bytes).and_then(|file| {
        cell_counts::read(file, &"board 2, fleet 1".parse()?, &TableOptions::new())
    }));
}

fn contest_file(bytes: &[u8]) {
    let reader = file(bytes).and_then(|file| Reader::new(file, &["contest"]));
    drop(reader.and_then(Standings::read).map(|standings| standings.to_string()));
}

fn any_scores(bytes: &[u8]) {
    let files = [file(bytes).map(|file| (file, "".as_ref()))];
    let comparison = read_files(files, &TableOptions::default()).and_then(Samples::all_pairs);
    if let Ok(comparison) = comparison {
        drop(comparison.to_string());
    }
}

fn layouts_file(bytes: &[u8], rules: &Rules) {
    drop(file(bytes).and_then(|file| layouts::read(file, rules, None)));
}

fn shots_file(bytes: &[u8], rules: &Rules) {
    let mut history = History::new(rules);
    if file(bytes).and_then(|file| shots::read(file, &TableOptions::new(), &mut history)).is_ok() {
        use crate::exact::odds::{Effort, OddsTables};
        OddsTables::new(rules, crate::base::simd::Simd::widest())
            .counter()
            .odds(history.shots(), Effort::QUICK);
    }
}

fn drawing(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    // The reader has cases of its own for one column, and for rows that are lettered O and X.
    for rules in [shaped_rules(), rules(&[("board", "1x26"), ("fleet", "2")])] {
        for mut history in [History::new(&rules), History::with_rows_lettered(&rules)] {
            if history.add_drawing(&text).is_ok() {
                drop(count_position(&history, &Control::new()));
            }
        }
    }
}

fn clues(bytes: &[u8]) {
    let mut history = History::parse(&shaped_rules(), "A2 sunk Jet").unwrap();
    for line in lines(bytes) {
        drop(history.add_clue(&line));
    }
    drop(count_position(&history, &Control::new()));
}

/// Also grades the last turn of each game that is possible.
fn log_file(bytes: &[u8]) {
    /// So large that a grade takes the fewest layouts.
    const STANDARD_ERROR: f64 = 100.0;
    let rules = shaped_rules().with_values([("salvo", "2")]).unwrap();
    let read = |file| log::read(file, &TableOptions::new(), &History::new(&rules));
    let Ok((games, _)) = file(bytes).and_then(read) else { return };
    let reference = "hunt".parse().unwrap();
    let grader = Grader::new(&rules, &reference, &Placer::default(), &Control::new()).unwrap();
    let mut grader = grader.standard_error(STANDARD_ERROR);
    for game in &games {
        if grader.check(game).is_ok() {
            grader.grade(game, game.turns().len() - 1).unwrap();
        }
    }
}

fn bot_lines(bytes: &[u8]) {
    for (rules, strategy) in [
        ("reveal=wrecks", "parity"),
        ("reveal=labels salvo=2", "density"),
        ("reveal=wrecks fleet=HX,2x2 land=A1", "random"),
    ] {
        let greeting = format!("rules board=4 fleet=3,2 {rules}\ngame 1\nshoot 2\n");
        let input = [greeting.as_bytes(), bytes].concat();
        drop(strategy.parse::<Strategy>().unwrap().serve(&input[..], Vec::new()));
    }
    let (rules, salvo) = (Rules::default(), "salvo 2".parse().unwrap());
    for line in lines(bytes) {
        drop(bots::lines::parse_shot(&line, &View::new(&rules)));
        drop(bots::lines::parse_volley(&line, &View::new(&salvo)));
        drop(crate::layouts::layout::parse_layout(&rules, &line));
        drop(crate::layouts::layout::parse_layout(&shaped_rules(), &line));
    }
}

/// We shoot in reading order whenever we may, under the rules of the last welcome.
fn network(mut bytes: &[u8]) {
    let mut table: Option<(TwoPlayerGame, Remote)> = None;
    while let Ok(message) = wire::receive(&mut bytes) {
        match (message, &mut table) {
            (Some(Packet::Welcome { rules, .. }), _) => table = rules.parse().ok().and_then(seat),
            (Some(message), Some((game, remote))) => {
                if remote.hear(game, message).is_err() {
                    return;
                }
                drop((game.last_turn(0), game.last_turn(1)));
                if remote.is_ready() && game.shooter() == Some(1) {
                    let cells = game.sides[1].view.unshot().iter().take(game.volley_size(1));
                    remote.fire(&game.settings.rules, cells.collect());
                }
            }
            _ => {}
        }
    }
}

fn seat(settings: Settings) -> Option<(TwoPlayerGame, Remote)> {
    let (mut game, mut layout) = (TwoPlayerGame::new(&settings, Default::default()), Vec::new());
    for &shape in settings.rules.fleet().shapes() {
        let is_free = |&berth: &Berth| settings.check_berth(&layout, berth).is_ok();
        layout.push(settings.rules.berths(shape).find(is_free)?);
    }
    game.set_fleet(1, &layout);
    Some((game, Remote::new(0, [0; 16])))
}

/// Each line has the digit of a client, and then its message. `CODE` stands for the last code.
fn room_messages(bytes: &[u8]) {
    let (mut rooms, mut code) = (Rooms::default(), String::new());
    for line in lines(bytes) {
        let line = line.replace("CODE", &code);
        let Some((&client, message)) = line.as_bytes().split_first() else { continue };
        rooms.hear(client.into(), Ipv4Addr::LOCALHOST.into(), message, Instant::now());
        for (_, order) in rooms.outbox.0.drain(..) {
            let Order::Send(sent) = order else { continue };
            let sent: serde_json::Value = serde_json::from_str(&sent).unwrap();
            code = sent["code"].as_str().map_or(code, String::from);
        }
    }
}

/// All that a client sends to `serve`, from its HTTP request on. Each message is sent back.
fn connection(bytes: &[u8]) {
    let site = Site::new("<html></html>", Vec::new()).unwrap();
    let mut channel = Channel::new();
    for part in bytes.chunks(100) {
        channel.take_in(part);
        while let Some(outcome) = channel.next_message(&site).transpose() {
            match outcome {
                Ok(message) => channel.send(String::from_utf8_lossy(&message).into()),
                Err(_) => channel.close(),
            }
        }
    }
    channel.write_to(&mut Vec::new()).unwrap();
}

#[test]
fn no_parser_panics_on_a_damaged_sample() {
    let mut rng = crate::base::rng::Rng::new(1);
    for (name, parse) in PARSERS {
        let sample =
            std::fs::read(format!("{}/tests/data/samples/{name}", env!("CARGO_MANIFEST_DIR")))
                .unwrap();
        parse(&sample);
        for _ in 0..1000 {
            let mut bytes = sample.clone();
            for _ in 0..=rng.below(3) {
                let (at, from) = (rng.index(bytes.len()), rng.index(sample.len()));
                let patch = [sample[from], rng.next_u32() as u8];
                bytes.splice(
                    at..(at + rng.index(3)).min(bytes.len()),
                    patch[..rng.index(3)].iter().copied(),
                );
            }
            parse(&bytes);
        }
    }
}
