//! A game as lines of text.

use super::TICK;
use crate::base::error::Result;
use crate::base::stop::Stop;
use crate::base::text::joined;
use crate::cli::terminal;
use crate::cli::terminal::print;
use crate::exact::odds::Odds;
use crate::game::heat::percent;
use crate::game::picture;
use crate::io::session::command::{Command, HELP};
use crate::io::session::sight::{Mark, Waters};
use crate::io::session::{Phase, Session};
use crate::rules::cell::Cell;
use std::io::{self, BufRead, IsTerminal, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};

const MAX_LINE: u64 = 4096;

/// Reading on another thread lets news and signals through meanwhile.
fn typed_lines() -> Receiver<String> {
    let (send, lines) = mpsc::sync_channel(0);
    std::thread::spawn(move || {
        let (mut input, mut line) = (io::stdin().lock(), Vec::new());
        while input
            .by_ref()
            .take(MAX_LINE)
            .read_until(b'\n', &mut line)
            .is_ok_and(|bytes| bytes > 0)
        {
            if !line.ends_with(b"\n") && line.len() as u64 == MAX_LINE {
                let _ = input.skip_until(b'\n');
            }
            let _ = send
                .send(String::from_utf8_lossy(&std::mem::take(&mut line)).replace('\u{feff}', ""));
        }
    });
    lines
}

fn grid(session: &Session, width: usize, text: impl Fn(Cell) -> String) -> Vec<String> {
    let (board, letters) = (session.settings().rules.board(), session.settings().letters);
    let width = width.max(1 + letters.column(board.width() - 1).len());
    picture::labelled_grid(
        board,
        width,
        |column| letters.column(column),
        |row| letters.row(row),
        text,
    )
}

fn symbol(mark: Mark) -> String {
    match mark {
        Mark::Water => "~",
        Mark::Ship => "S",
        Mark::Hit | Mark::Sunk => "X",
        Mark::Miss => "O",
    }
    .into()
}

/// One above the other, for a screen reader goes line by line.
fn boards(session: &Session) -> String {
    let board = |waters| {
        let picture = grid(session, 2, |cell| symbol(session.mark(waters, cell)));
        format!("\n{}. {}\n{}\n", session.title(waters), session.afloat(waters), picture.join("\n"))
    };
    match session.phase() {
        _ if !session.shows_boards() => String::new(),
        Phase::Placing => board(Waters::Own),
        _ => board(Waters::Own) + &board(Waters::Enemy),
    }
}

fn hint(session: &Session, odds: &Odds) -> String {
    let (board, letters) = (session.settings().rules.board(), session.settings().letters);
    let is_unshot = |&cell: &Cell| session.mark(Waters::Enemy, cell) == Mark::Water;
    let Some(best) = odds.likeliest(board, board.cells().iter().filter(is_unshot).collect()) else {
        return "There is no hint here.\n".into();
    };
    let text = |cell| match odds.chance(board.index(cell)).filter(|_| is_unshot(&cell)) {
        Some((chance, _)) => percent(chance),
        None => symbol(session.mark(Waters::Enemy, cell)),
    };
    format!(
        "Chance of a ship in %\n{}\nThe likeliest cell is {}.\n",
        grid(session, 4, text).join("\n"),
        letters.swap(best)
    )
}

fn introduction(session: &Session) -> String {
    let rules = &session.settings().rules;
    format!("Rules: {rules}, turns {}\n~ water, S ship, X hit, O miss. {HELP}\n", rules.turns())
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
    let (mut told, mut shown, mut draws_boards) = (0, None, true);
    print(&introduction(session))?;
    loop {
        stop.check()?;
        session.poll();
        let phase = session.phase();
        let is_new = shown.replace(phase) != Some(phase);
        if is_new && phase == Phase::HandOver {
            hide_the_last_turn()?;
        }
        print(&joined(session.news[told..].iter().map(|line| format!("{line}\n")), ""))?;
        told = session.news.len();
        let is_busy = session.hint() == Some(None) || phase == Phase::Over && !session.epilogue().1;
        if is_busy || phase == Phase::Waiting {
            // A quick opponent would say this or not by chance, and scripts want the same lines.
            if is_new && phase == Phase::Waiting && session.is_remote() {
                print(&format!("{}\n", session.status()))?;
            }
            shown = shown.filter(|_| !is_busy);
            std::thread::sleep(TICK / 10);
            continue;
        }
        if let Some(odds) = session.hint().flatten() {
            print(&hint(session, odds))?;
            let _ = session.obey(Command::Hint);
            draws_boards = false;
        }
        if is_new {
            print(&if draws_boards || phase == Phase::Over {
                boards(session)
            } else {
                String::new()
            })?;
            print(&format!("{}\n", session.status()))?;
            if phase == Phase::Over {
                print(&(session.epilogue().0.join("\n") + "\n"))?;
                if session.is_remote() {
                    return Ok(());
                }
                print("Type new or quit.\n")?;
            }
        }
        let line = match lines.recv_timeout(TICK) {
            Ok(line) => line,
            Err(RecvTimeoutError::Timeout) => continue,
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        };
        let obeyed = match session.understand(&line) {
            Ok(Command::Quit) => return Ok(()),
            command => command.and_then(|command| session.obey(command.clone()).map(|()| command)),
        };
        draws_boards =
            !matches!(obeyed, Err(_) | Ok(Command::Help | Command::Save(_) | Command::Rotate));
        shown = shown.filter(|_| phase == Phase::Over && !draws_boards);
        match obeyed {
            Ok(Command::New | Command::Load(_)) => (told, ()) = (0, print(&introduction(session))?),
            Ok(_) => {}
            Err(cause) => print(&format!("Sorry: {cause}.\n"))?,
        }
    }
}
