//! The full-screen game: the terminal, keys and mouse.

use super::draw::{Controls, Target};
use super::{TICK, draw};
use crate::base::error::{Result, failure};
use crate::base::stop::Stop;
use crate::cli::terminal::wants_colour;
use crate::io::session::command::Command;
use crate::io::session::{Phase, Session};
use crate::rules::cell::Cell;
use ratatui::crossterm::event::{
    self, DisableMouseCapture, EnableMouseCapture, Event, KeyCode, KeyEvent, KeyModifiers,
    MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::crossterm::{cursor, execute};
use ratatui::layout::{Position, Rect};
use std::io;
use std::sync::mpsc::{self, Receiver};

const MAX_TYPED: usize = 200;

fn restore() {
    let _ = execute!(io::stdout(), DisableMouseCapture, cursor::Show);
    let _ = ratatui::try_restore();
}

/// On a thread of its own, for a read never returns once the terminal has been closed.
fn events(stop: Stop) -> Receiver<io::Result<Event>> {
    let (send, events) = mpsc::sync_channel(64);
    std::thread::spawn(move || {
        loop {
            let event = event::read();
            // Here, so that it works while a command waits, as a save to a pipe may.
            if matches!(&event, Ok(Event::Key(key)) if is_ctrl_c(key)) {
                stop.request();
            }
            if send.send(event).is_err() {
                return;
            }
        }
    });
    events
}

fn is_ctrl_c(key: &KeyEvent) -> bool {
    key.code == KeyCode::Char('c') && key.modifiers == KeyModifiers::CONTROL
}

pub(super) fn run(session: &mut Session, stop: &Stop) -> Result<()> {
    let report_panic = std::panic::take_hook();
    let own_stop = stop.clone();
    std::panic::set_hook(Box::new(move |panic| {
        restore();
        report_panic(panic);
        // After a panic on another thread, nothing more may be drawn.
        own_stop.request();
    }));
    let ending = Screen {
        session,
        controls: Controls::new(wants_colour()),
        targets: Vec::new(),
        asked: None,
        stop,
    }
    .run();
    restore();
    ending.map_err(|cause| failure!("cannot use the terminal: {cause}; try --plain"))
}

struct Screen<'a> {
    session: &'a mut Session,
    controls: Controls,
    /// What can be clicked in the last frame.
    targets: Vec<(Rect, Target)>,
    /// A command that would lose the game, and has been given once.
    asked: Option<Command>,
    stop: &'a Stop,
}

impl Screen<'_> {
    fn run(mut self) -> io::Result<()> {
        let mut terminal = ratatui::try_init()?;
        execute!(io::stdout(), EnableMouseCapture)?;
        // Lets a test see that a panic restores the terminal. No release build has it.
        debug_assert!(std::env::var_os("BATTLESIM_TEST_PANIC").is_none(), "a panic was asked for");
        let events = events(self.stop.clone());
        while !self.stop.is_requested() {
            let phase = self.session.phase();
            self.session.poll();
            self.controls.complaint.take_if(|_| self.session.phase() != phase);
            terminal
                .draw(|frame| self.targets = draw::draw(frame, self.session, &self.controls))?;
            let command = match events.recv_timeout(TICK).ok().transpose()? {
                Some(Event::Key(key)) if !key.is_release() => self.key(key),
                Some(Event::Mouse(mouse)) => self.mouse(mouse),
                _ => None,
            };
            if command.is_some_and(|command| !self.obey(command)) {
                break;
            }
        }
        Ok(())
    }

    /// Says whether to go on.
    fn obey(&mut self, command: Command) -> bool {
        let phase = self.session.phase();
        let is_drastic = matches!(command, Command::Quit | Command::New | Command::Load(_));
        let is_at_stake = matches!(phase, Phase::Aiming | Phase::Waiting | Phase::HandOver)
            && !self.session.is_saved();
        if self.asked.take().as_ref() != Some(&command) && is_drastic && is_at_stake {
            (self.asked, self.controls.complaint) =
                (Some(command), Some("That would end this game. Ask again to confirm.".into()));
            return true;
        }
        if command == Command::Quit {
            return false;
        }
        self.controls.typed.clear();
        self.controls.complaint =
            self.session.obey(command).err().map(|cause| format!("Sorry: {cause}."));
        // Where the cursor was left would show where the last ship lies.
        if self.controls.complaint.is_none()
            && (is_drastic || phase == Phase::Placing && self.session.phase() != phase)
        {
            self.controls.cursor = Cell::at(0, 0);
        }
        true
    }

    fn key(&mut self, key: KeyEvent) -> Option<Command> {
        let (phase, Controls { typed, cursor, .. }) = (self.session.phase(), &mut self.controls);
        let board = self.session.settings().rules.board();
        let mut step = |right, down| {
            *cursor =
                cursor.offset(right, down).filter(|&cell| board.contains(cell)).unwrap_or(*cursor)
        };
        let is_idle = typed.is_empty() && phase != Phase::Naming;
        match key.code {
            KeyCode::Char(letter) if key.modifiers == KeyModifiers::CONTROL => match letter {
                'q' | 'd' => return Some(Command::Quit),
                'n' => return Some(Command::New),
                's' => return Some(Command::Save(None)),
                'o' => return Some(Command::Load(None)),
                _ => {}
            },
            KeyCode::Left => step(-1, 0),
            KeyCode::Right => step(1, 0),
            KeyCode::Up => step(0, -1),
            KeyCode::Down => step(0, 1),
            KeyCode::Tab => return Some(Command::Rotate),
            KeyCode::Esc if typed.is_empty() => return Some(Command::Quit),
            KeyCode::Esc => typed.clear(),
            KeyCode::Backspace if is_idle && phase == Phase::Placing => return Some(Command::Undo),
            KeyCode::Backspace => drop(typed.pop()),
            KeyCode::Char('?') if is_idle => return Some(Command::Hint),
            KeyCode::Char('*') if is_idle => return Some(Command::Random),
            KeyCode::Char(' ') if is_idle => return self.enter(),
            KeyCode::Enter => return self.enter(),
            KeyCode::Char(letter) if typed.len() < MAX_TYPED && !letter.is_control() => {
                typed.push(letter)
            }
            _ => {}
        }
        if let Ok(Command::At(cell)) = self.session.understand(typed) {
            *cursor = if board.contains(cell) { cell } else { *cursor };
        }
        None
    }

    fn enter(&mut self) -> Option<Command> {
        let (phase, typed) = (self.session.phase(), std::mem::take(&mut self.controls.typed));
        let uses_cursor =
            phase == Phase::Aiming || phase == Phase::Placing && !self.session.is_fleet_placed();
        match self.session.understand(&typed) {
            _ if typed.is_empty() && uses_cursor => Some(Command::At(self.controls.cursor)),
            Ok(command) => Some(command),
            Err(cause) => {
                self.controls.complaint = Some(format!("Sorry: {cause}."));
                None
            }
        }
    }

    fn mouse(&mut self, mouse: MouseEvent) -> Option<Command> {
        let place = Position::new(mouse.column, mouse.row);
        let (_, target) = self.targets.iter().find(|(area, _)| area.contains(place))?.clone();
        if let Target::Cell(cell) = target {
            self.controls.cursor = cell;
        }
        match (mouse.kind, target) {
            (MouseEventKind::Down(MouseButton::Left), Target::Cell(cell)) => {
                Some(Command::At(cell))
            }
            (MouseEventKind::Down(MouseButton::Left), Target::Button(Command::Proceed)) => {
                self.enter()
            }
            (MouseEventKind::Down(MouseButton::Left), Target::Button(command)) => Some(command),
            (MouseEventKind::Down(MouseButton::Right), _)
                if self.session.phase() == Phase::Placing =>
            {
                Some(Command::Rotate)
            }
            _ => None,
        }
    }
}
