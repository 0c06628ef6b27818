//! A game as lines of text.

use crate::base::error::Result;
use crate::base::message::Message;
use crate::base::stop::Stop;
use crate::base::text::joined;
use crate::cli::terminal::{self, print};
use crate::cli::wording::with_flags;
use crate::exact::odds::Odds;
use crate::game::heat::percent;
use crate::game::picture;
use crate::play::session::action::Action;
use crate::play::session::background::TaskState;
use crate::play::session::visible::{Mark, Preview, WhichBoard};
use crate::play::session::{POLL_INTERVAL, Phase, Session};
use crate::rules::cell::Cell;
use std::io::{self, BufRead, IsTerminal, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};

const MAX_LINE: u64 = 4096;
const SALVO_HELP: &str = "Type a volley's cells on one line, as in A1 B2 C3, or one by one. \
    They show as + until it is whole, and undo takes one back.\n";

/// Reading on another thread lets the opponent's moves and signals through meanwhile.
fn typed_lines() -> Receiver<String> {
    let (sender, lines) = mpsc::sync_channel(0);
    std::thread::spawn(move || {
        let mut input = io::stdin().lock();
        while let Some(line) = read_line(&mut input) {
            let _ = sender.send(line);
        }
    });
    lines
}

/// The rest of a line that is too long is passed over.
fn read_line(input: &mut impl BufRead) -> Option<String> {
    let mut line = Vec::new();
    input.by_ref().take(MAX_LINE).read_until(b'\n', &mut line).ok()?;
    if line.is_empty() {
        return None;
    }
    if !line.ends_with(b"\n") && line.len() as u64 == MAX_LINE {
        let _ = input.skip_until(b'\n');
    }
    Some(String::from_utf8_lossy(&line).replace('\u{feff}', ""))
}

fn grid(session: &Session, width: usize, text: impl Fn(Cell) -> String) -> Vec<String> {
    let board = session.settings().rules.board();
    let letters = session.settings().letters;
    let column_label = |column| letters.column_label(column);
    let width = width.max(1 + column_label(board.width() - 1).len());
    picture::labelled_grid(board, width, column_label, |row| letters.row_label(row), text)
}

fn symbol(mark: Mark) -> String {
    match mark {
        Mark::Water => "~",
        Mark::Ship => "S",
        Mark::Hit | Mark::Sunk => "X",
        Mark::Miss => "O",
        Mark::Called => "+",
        Mark::Head => "H",
        Mark::HitHead => "@",
        Mark::Land => return picture::LAND.into(),
    }
    .into()
}

/// One above the other, for a screen reader goes line by line.
fn boards(session: &Session) -> String {
    let board = |which| {
        let picture = grid(session, 2, |cell| symbol(session.mark(which, cell)));
        format!("\n{}. {}\n{}\n", session.title(which), session.afloat(which), picture.join("\n"))
    };
    match session.phase() {
        _ if !session.shows_boards() => String::new(),
        Phase::Placing => board(WhichBoard::Own),
        _ => board(WhichBoard::Own) + &board(WhichBoard::Enemy),
    }
}

/// The next ship as it is turned, unless it is straight.
fn next_ship(session: &Session) -> String {
    let preview = session.preview(Cell::at(0, 0)).filter(|_| session.is_placing_a_shape());
    let Some(Preview { berth, .. }) = preview else { return String::new() };
    let text = |cell| match (berth.contains(cell), berth.heads().contains(cell)) {
        (true, true) => symbol(Mark::Head),
        (true, false) => symbol(Mark::Ship),
        (false, _) => ".".into(),
    };
    let corner = berth.far_corner();
    let line = |row| joined((0..=corner.column()).map(|column| text(Cell::at(column, row))), " ");
    joined((0..=corner.row()).map(|row| format!("   {}\n", line(row))), "")
}

fn hint(session: &Session, odds: &Odds) -> String {
    let board = session.settings().rules.board();
    let letters = session.settings().letters;
    let is_unshot = |&cell: &Cell| session.mark(WhichBoard::Enemy, cell) == Mark::Water;
    let Some(best) = session.likeliest(odds) else {
        return "There is no hint here.\n".into();
    };
    let text = |cell| match odds.chance(board.index(cell)) {
        Some((chance, _)) if is_unshot(&cell) => percent(chance),
        _ => symbol(session.mark(WhichBoard::Enemy, cell)),
    };
    format!(
        "Chance of a ship in %\n{}\nThe likeliest cell is {}.\n",
        grid(session, 4, text).join("\n"),
        letters.swap(best)
    )
}

fn introduction(session: &Session) -> String {
    let settings = session.settings();
    let heads = if settings.rules.fleet().has_heads() { ", H head, @ hit head" } else { "" };
    let land = if settings.rules.has_land() { ", ^ land" } else { "" };
    let salvo = if settings.rules.has_salvo() { SALVO_HELP } else { "" };
    let help = session.help();
    format!("Rules: {settings}\n~ water, S ship, X hit, O miss{heads}{land}. {help}\n{salvo}")
}

fn hide_the_last_turn() -> Result<()> {
    if terminal::obeys_escapes() {
        // The scrollback goes too, or the last fleet could be read there.
        return print("\x1b[H\x1b[2J\x1b[3J");
    }
    let blank_lines = if io::stdout().is_terminal() { 100 } else { 3 };
    print(&"\n".repeat(blank_lines))
}

pub(super) fn run(session: &mut Session, stop: &Stop) -> Result<()> {
    let lines = typed_lines();
    print(&introduction(session))?;
    let mut dialogue = Dialogue { session, messages_printed: 0, shown: None, draws_boards: true };
    loop {
        stop.check()?;
        match dialogue.catch_up()? {
            Next::Wait => std::thread::sleep(POLL_INTERVAL / 10),
            Next::Leave => return Ok(()),
            Next::Read => match lines.recv_timeout(POLL_INTERVAL) {
                Ok(line) => match dialogue.session.understand(&line) {
                    Ok(Action::Quit) => return Ok(()),
                    understood => dialogue.obey(understood)?,
                },
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
            },
        }
    }
}

/// A session, and how much of it has been printed.
struct Dialogue<'a> {
    session: &'a mut Session,
    messages_printed: usize,
    /// The phase whose prompt needs no repeating.
    shown: Option<Phase>,
    /// Whether the next prompt comes with the boards.
    draws_boards: bool,
}

enum Next {
    Wait,
    Read,
    Leave,
}

impl Dialogue<'_> {
    /// Prints whatever is new.
    fn catch_up(&mut self) -> Result<Next> {
        self.session.poll();
        let phase = self.session.phase();
        let is_new = self.shown != Some(phase);
        self.shown = Some(phase);
        if is_new && phase == Phase::HandOver {
            hide_the_last_turn()?;
        }
        self.print_messages()?;
        let is_busy = matches!(self.session.hint(), TaskState::Working)
            || matches!(self.session.benchmark(), TaskState::Working);
        if is_busy || phase == Phase::Waiting {
            // A quick opponent would say this or not by chance, and scripts want the same lines.
            if is_new && phase == Phase::Waiting && self.session.is_remote() {
                print(&format!("{}\n", self.session.status()))?;
            }
            if is_busy {
                self.shown = None;
            }
            return Ok(Next::Wait);
        }
        if let TaskState::Done(odds) = self.session.hint() {
            print(&hint(self.session, odds))?;
            // Asking again turns the hint off.
            let _ = self.session.obey(Action::Hint);
            self.draws_boards = false;
        }
        if is_new { self.prompt(phase) } else { Ok(Next::Read) }
    }

    fn print_messages(&mut self) -> Result<()> {
        let messages = &self.session.messages[self.messages_printed..];
        self.messages_printed = self.session.messages.len();
        print(&joined(messages.iter().map(|line| format!("{line}\n")), ""))
    }

    fn prompt(&self, phase: Phase) -> Result<Next> {
        if self.draws_boards || phase == Phase::Over {
            print(&boards(self.session))?;
        }
        print(&format!("{}\n{}", self.session.status(), next_ship(self.session)))?;
        if phase == Phase::Over {
            print(&(self.session.epilogue().join("\n") + "\n"))?;
            if self.session.is_remote() {
                return Ok(Next::Leave);
            }
            print("Type new or quit.\n")?;
        }
        Ok(Next::Read)
    }

    fn obey(&mut self, understood: Result<Action, String>) -> Result<()> {
        let obeyed = understood.map_err(Message::from).and_then(|action| {
            self.session.obey(action.clone())?;
            Ok(action)
        });
        self.draws_boards = !matches!(
            obeyed,
            Err(_) | Ok(Action::Help | Action::Save(_) | Action::Rotate | Action::Mirror)
        );
        // Every line brings the prompt again, but the end of a game is told once.
        if self.draws_boards || self.shown != Some(Phase::Over) {
            self.shown = None;
        }
        match obeyed {
            Ok(Action::New | Action::Load(_)) => {
                self.messages_printed = 0;
                print(&introduction(self.session))
            }
            Ok(_) => Ok(()),
            Err(cause) => print(&format!("Sorry: {}.\n", with_flags(&cause))),
        }
    }
}
