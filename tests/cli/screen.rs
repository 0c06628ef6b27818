use crate::support::*;
use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use std::io::{Read, Write};
use std::sync::{Arc, Mutex};

/// The command in a pseudo-terminal of 80x24.
struct Window {
    child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    keys: Box<dyn Write + Send>,
    parser: Arc<Mutex<vt100::Parser>>,
    cooked: String,
}

fn size(cols: u16, rows: u16) -> PtySize {
    PtySize { rows, cols, ..PtySize::default() }
}

impl Window {
    fn open(sandbox: &Sandbox, line: &str, variables: &[&str]) -> Window {
        let pair = native_pty_system().openpty(size(80, 24)).unwrap();
        let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_battlesim"));
        command.args(shlex::split(line).unwrap());
        command.cwd(sandbox.path(""));
        command.env("TERM", "xterm-256color");
        command.env_remove("NO_COLOR");
        variables.iter().for_each(|name| command.env(name, "1"));
        let (cooked, parser) = (
            format!("{:?}", pair.master.get_termios()),
            Arc::new(Mutex::new(vt100::Parser::new(
                24.try_into().unwrap(),
                80.try_into().unwrap(),
                0,
            ))),
        );
        let (mut output, screen) = (pair.master.try_clone_reader().unwrap(), parser.clone());
        std::thread::spawn(move || {
            let mut bytes = [0; 1 << 16];
            while let Ok(count @ 1..) = output.read(&mut bytes) {
                screen.lock().unwrap().process(&bytes[..count]);
            }
        });
        let (child, keys) =
            (pair.slave.spawn_command(command).unwrap(), pair.master.take_writer().unwrap());
        Window { child, master: pair.master, keys, parser, cooked }
    }

    fn screen(&self) -> vt100::Screen {
        self.parser.lock().unwrap().screen().clone()
    }

    fn text(&self) -> String {
        self.screen().contents()
    }

    #[track_caller]
    fn expect(&self, text: &str) {
        let start = std::time::Instant::now();
        while !self.text().contains(text) {
            assert!(start.elapsed().as_secs() < 60, "no {text:?} in:\n{}", self.text());
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
    }

    #[track_caller]
    fn press(&mut self, keys: &str, then: &str) {
        self.keys.write_all(keys.as_bytes()).unwrap();
        self.expect(then);
    }

    #[track_caller]
    fn click(&mut self, (x, y): (usize, usize), then: &str) {
        self.press(&format!("\x1b[<0;{0};{1}M\x1b[<0;{0};{1}m", x + 1, y + 1), then);
    }

    #[track_caller]
    fn push(&mut self, button: &str, then: &str) {
        self.expect(&format!("[{button}"));
        let rows: Vec<_> = self.screen().rows(0, 80).collect();
        self.click(
            rows.iter()
                .zip(0..)
                .find_map(|(row, y)| Some((row.find(&format!("[{button}"))? + 1, y)))
                .unwrap(),
            then,
        );
    }

    /// Everything drawn, colours too, once all keys so far have been taken in.
    fn settled(&mut self) -> String {
        self.press("@", "> @");
        self.press("\x7f%", "> %");
        let screen = self.screen();
        // By cell, for a space and a cell never written look the same but are encoded apart.
        let look = |index: u16| {
            let cell = screen.cell(index / 80, index % 80).unwrap();
            let style = [cell.bold(), cell.dim(), cell.italic(), cell.underline(), cell.inverse()];
            format!("{:1}{:?}{:?}{style:?}", cell.contents(), cell.fgcolor(), cell.bgcolor())
        };
        let drawn = (0..22 * 80).map(look).collect();
        self.press("\x7f", "");
        drawn
    }

    /// The exit status, after checking that the terminal is as it was.
    fn close(mut self) -> u32 {
        let status = self.child.wait().unwrap().exit_code();
        wait_until(|| {
            let screen = self.screen();
            !screen.alternate_screen()
                && !screen.hide_cursor()
                && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
        });
        assert_eq!(format!("{:?}", self.master.get_termios()), self.cooked);
        status
    }
}

fn own(cell: &str) -> (usize, usize) {
    let cell: battlesim::Cell = cell.parse().unwrap();
    (4 + 3 * cell.column(), 4 + cell.row())
}

fn enemy(cell: &str) -> (usize, usize) {
    (own(cell).0 + 37, own(cell).1)
}

#[test]
fn a_whole_game_by_keys() {
    let sandbox = Sandbox::new();
    let mut window = Window::open(&sandbox, "play --seed 31337", &["NO_COLOR"]);
    window.expect("Place the Carrier (length 5, across)");
    window.press("\r\r", "A1-D1 is overlapping A1-E1");
    window.press("\x1b[B\t\r", "Place the Destroyer (length 3, down)");
    window.press("\x7f", "Place the Battleship");
    window.press("*\r", "Your turn");
    window.press("?", "21 21 21 21");
    for cell in sandbox.enemy_cells("--seed 31337") {
        assert!(!window.text().contains("31337"));
        window.press(&format!("{cell}\r"), &format!("You fired at {cell}."));

        wait_until(|| !window.text().contains("Waiting"));
    }
    window.expect("You: 17 shots, accuracy 100%");
    window.expect("tuned");
    window.expect("The seed was 31337");
    let screen = window.screen();
    assert!((0..24).all(|y| (0..80).all(|x| screen.cell(y, x).unwrap().bgcolor() == vt100::Color::Default)));
    window.press("\x11", "");
    assert_eq!(window.close(), 0);
}

#[test]
fn a_shaped_ship_is_placed_by_keys_beside_land() {
    let sandbox = Sandbox::new();
    let line = "play --seed 5 --fleet HXX/X..,2x2,XXX/.X.,XX/X.,2 --land 'C1 E5:F6' --salvo 2 --opponent random";
    let mut window = Window::open(&sandbox, line, &[]);
    window.expect("Place the HXX/X.. ship");
    window.press("A1\r", "is on the land at C1");
    window.press("\t", " 1 [+] H  ^");
    window.press("\x1b[Z", " 1 [H] +  ^");
    window.press("\r", "Place the XXX/.X. ship");
    window.click(own("G1"), " 1  H  S  ^");
    window.push("Mirror", "Place the 2x2 ship");
    window.press("*\r", "call 2 cells");
    window.click(enemy("E5"), "E5 is land");
    window.press("?", "hint in %");
    window.expect("^  land");
    window.press("\x11\x11", "");
    assert_eq!(window.close(), 0);
}

#[test]
fn a_volley_by_mouse_and_keys() {
    let sandbox = Sandbox::new();
    let mut window = Window::open(&sandbox, "play --seed 5 --salvo 3", &[]);
    window.expect("Place the Carrier");
    window.press("*\r", "call 3 cells");
    window.click(enemy("B2"), "call 2 more cells");
    window.click(enemy("B2"), "call 3 cells");
    window.press("C3 D4\r", "call 1 more cell.");
    window.press("\x7f", "call 2 more cells");
    window.click(enemy("E5"), "call 1 more cell.");
    window.push("Undo", "call 2 more cells");
    window.press("F6 G7\r", "You fired at C3 F6 G7.");
    window.expect("density fired at");
    window.press("\x11\x11", "");
    assert_eq!(window.close(), 0);
}

#[test]
fn a_whole_game_by_mouse() {
    let sandbox = Sandbox::new();
    let mut window = Window::open(&sandbox, "play --seed 5 --rules streak", &[]);
    window.expect("Place the Carrier");
    window.click(own("G1"), "off the board");
    window.push("Rotate", "down");
    for cell in ["A1", "B1", "C1", "D1", "E1"] {
        window.click(own(cell), "");
    }
    window.push("Start", "Your turn");
    let before = window.settled();
    for place in [own("A1"), own("H8"), (36, 8), (79, 0)] {
        window.click(place, "");
    }
    assert_eq!(window.settled(), before);
    let cells = sandbox.enemy_cells("--seed 5");
    window.click(enemy(&cells[0]), "Hit.");
    window.click(enemy(&cells[0]), "already shot");
    window.push("Save", "Saved");
    window.push("New", "Place the Carrier (length 5, across)");
    window.push("Load", "Loaded");
    cells[1..].iter().for_each(|cell| window.click(enemy(cell), &format!("You fired at {cell}.")));
    window.expect("You won!");
    window.push("Quit", "");
    assert_eq!(window.close(), 0);
}

#[test]
fn no_screen_depends_on_an_unhit_ship_and_the_last_one_shows_it() {
    let play = |hidden: &str, shown: &str| {
        let sandbox = Sandbox::new();
        sandbox.write("l.csv", format!("layout,length,from,to\n1,3,{hidden}\n"));
        let mut window = Window::open(
            &sandbox,
            "play --fleet 3 --placer file:l.csv --seed 1 --turns alternate",
            &[],
        );
        window.expect("Place");
        let mut screens = vec![window.settled()];
        for (keys, then) in
            [("D5\r\r", "Your turn"), ("D4\r", "density fired"), ("?", "hint in %"), ("\x1b[B", "")]
        {
            window.press(keys, then);
            screens.push(window.settled());
        }
        for cell in every_cell(10).lines().rev().take(30) {
            window.press(&format!("{cell}\r"), "");
            wait_until(|| {
                [format!("You fired at {cell}"), "won!".into()]
                    .iter()
                    .any(|text| window.text().contains(text))
                    && !window.text().contains("Waiting")
            });
        }
        window.expect("density won!");
        let (x, y) = enemy(shown);
        wait_until(|| window.screen().cell(y as u16, x as u16).unwrap().contents() == "S");
        window.press("\x03", "");
        assert_eq!(window.close(), 130);
        screens
    };
    assert_eq!(play("C4,E4", "E4"), play("D4,D6", "D6"));
}

#[test]
fn a_hand_over_hides_both_fleets() {
    let sandbox = Sandbox::new();
    let mut window =
        Window::open(&sandbox, "play --opponent human --fleet 1 --turns alternate", &[]);
    window.expect("what is your name?");
    for (keys, next) in [("Ann\rC3\r\r", "Player 2"), ("\rBob\rD4\r\r", "Ann"), ("\rA1\r", "Bob")] {
        window.press(keys, &format!("Pass the keyboard to {next}"));
        assert!(!window.text().contains(" S ") && !window.text().contains('~'));
    }
    window.press("\rC3\r", "Bob won!");
    window.press("\x11", "");
    assert_eq!(window.close(), 0);
}

#[test]
fn the_screen_follows_keys_and_resizing_while_the_opponent_thinks() {
    let sandbox = Sandbox::new();
    sandbox.write("bot.sh", "read line; echo ready; exec sleep 500");
    let mut window = Window::open(&sandbox, "play --opponent 'bot:sh bot.sh' --move-time 500", &[]);
    window.expect("Place");
    window.press("*\rA1\r", "Waiting for");
    window.press("?", "hint in %");
    window.master.resize(size(60, 12)).unwrap();
    window.expect("needs a window of 72x24");
    window.master.resize(size(80, 24)).unwrap();
    window.expect("Waiting for");
    window.press("\x11", "Ask again");
    window.press("\x11", "");
    assert_eq!(window.close(), 0);
}

#[cfg(debug_assertions)]
#[test]
fn a_panic_restores_the_terminal() {
    let sandbox = Sandbox::new();
    let window = Window::open(&sandbox, "play", &["BATTLESIM_TEST_PANIC"]);
    window.expect("a panic was asked for");
    assert_eq!(window.close(), 101);
}

#[test]
fn the_game_ends_when_its_terminal_is_closed() {
    let pair = native_pty_system().openpty(size(80, 24)).unwrap();
    let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_battlesim"));
    command.arg("play");
    command.env("TERM", "xterm");
    let child = Mutex::new(pair.slave.spawn_command(command).unwrap());
    let mut bytes = std::io::BufReader::new(pair.master.try_clone_reader().unwrap()).bytes();
    assert!(bytes.any(|byte| byte.unwrap() == b'>'));
    drop((bytes, pair));
    wait_until(|| child.lock().unwrap().try_wait().unwrap().is_some());
}
