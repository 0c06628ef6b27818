//! The full-screen game: the terminal, keys and mouse.

use super::draw::{self, Clickable, Controls};
use crate::base::error::{Result, failure};
use crate::base::message::Message;
use crate::base::stop::Stop;
use crate::cli::terminal::wants_colour;
use crate::cli::wording::with_flags;
use crate::play::session::action::Action;
use crate::play::session::{POLL_INTERVAL, Phase, Session};
use crate::rules::cell::Cell;
use ratatui::crossterm::event::{
    self, DisableMouseCapture, EnableMouseCapture, Event, KeyCode, KeyEvent, KeyModifiers,
    MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::crossterm::{cursor, execute};
use ratatui::layout::{Position, Rect};
use std::io;
use std::ops::ControlFlow;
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
            // Here, so that it works while an action waits, as a save to a pipe may.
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
    let hook_stop = stop.clone();
    std::panic::set_hook(Box::new(move |panic| {
        restore();
        report_panic(panic);
        // After a panic on another thread, nothing more may be drawn.
        hook_stop.request();
    }));
    let controls = Controls::new(wants_colour());
    let screen = Screen { session, controls, targets: Vec::new(), unconfirmed: None, stop };
    let ending = screen.run();
    restore();
    ending.map_err(|cause| failure!("cannot use the terminal: {cause}; try --plain"))
}

struct Screen<'a> {
    session: &'a mut Session,
    controls: Controls,
    /// What can be clicked in the last frame.
    targets: Vec<(Rect, Clickable)>,
    /// An action that would lose the game, and has been given once.
    unconfirmed: Option<Action>,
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
            if self.session.phase() != phase {
                self.controls.complaint = None;
            }
            terminal
                .draw(|frame| self.targets = draw::draw(frame, self.session, &self.controls))?;
            let action = match events.recv_timeout(POLL_INTERVAL).ok().transpose()? {
                Some(Event::Key(key)) if !key.is_release() => self.key(key),
                Some(Event::Mouse(mouse)) => self.mouse(mouse),
                _ => None,
            };
            if let Some(action) = action
                && self.obey(action).is_break()
            {
                break;
            }
        }
        Ok(())
    }

    fn obey(&mut self, action: Action) -> ControlFlow<()> {
        let phase = self.session.phase();
        let is_drastic = matches!(action, Action::Quit | Action::New | Action::Load(_));
        let is_at_stake = matches!(phase, Phase::Aiming | Phase::Waiting | Phase::HandOver)
            && !self.session.is_saved();
        let is_confirmed = self.unconfirmed.take().as_ref() == Some(&action);
        if is_drastic && is_at_stake && !is_confirmed {
            self.unconfirmed = Some(action);
            self.controls.complaint =
                Some("That would end this game. Ask again to confirm.".into());
            return ControlFlow::Continue(());
        }
        if action == Action::Quit {
            return ControlFlow::Break(());
        }
        self.controls.typed.clear();
        self.controls.complaint = None;
        if let Err(cause) = self.session.obey(action) {
            self.complain(cause);
        } else if is_drastic || (phase == Phase::Placing && self.session.phase() != phase) {
            // Where the cursor was left would show where the last ship lies.
            self.controls.cursor = Cell::at(0, 0);
        }
        ControlFlow::Continue(())
    }

    fn complain(&mut self, cause: impl Into<Message>) {
        self.controls.complaint = Some(format!("Sorry: {}.", with_flags(&cause.into())));
    }

    /// The cursor stays where it is if `cell` is off the board.
    fn move_cursor_to(&mut self, cell: Cell) {
        if self.session.settings().rules.board().contains(cell) {
            self.controls.cursor = cell;
        }
    }

    fn move_cursor_by(&mut self, right: isize, down: isize) {
        if let Some(cell) = self.controls.cursor.offset(right, down) {
            self.move_cursor_to(cell);
        }
    }

    fn key(&mut self, key: KeyEvent) -> Option<Action> {
        let phase = self.session.phase();
        let can_undo = phase == Phase::Placing || self.session.has_called();
        let typed = &mut self.controls.typed;
        let is_idle = typed.is_empty() && phase != Phase::Naming;
        match key.code {
            KeyCode::Char(letter) if key.modifiers == KeyModifiers::CONTROL => match letter {
                'q' | 'd' => return Some(Action::Quit),
                'n' => return Some(Action::New),
                's' => return Some(Action::Save(None)),
                'o' => return Some(Action::Load(None)),
                _ => {}
            },
            KeyCode::Left => self.move_cursor_by(-1, 0),
            KeyCode::Right => self.move_cursor_by(1, 0),
            KeyCode::Up => self.move_cursor_by(0, -1),
            KeyCode::Down => self.move_cursor_by(0, 1),
            KeyCode::Tab => return Some(Action::Rotate),
            KeyCode::BackTab => return Some(Action::Mirror),
            KeyCode::Esc if typed.is_empty() => return Some(Action::Quit),
            KeyCode::Esc => typed.clear(),
            KeyCode::Backspace if is_idle && can_undo => return Some(Action::Undo),
            KeyCode::Backspace => {
                typed.pop();
            }
            KeyCode::Char('?') if is_idle => return Some(Action::Hint),
            KeyCode::Char('*') if is_idle => return Some(Action::Random),
            KeyCode::Char(' ') if is_idle => return self.enter(),
            KeyCode::Enter => return self.enter(),
            KeyCode::Char(letter) if typed.len() < MAX_TYPED && !letter.is_control() => {
                typed.push(letter)
            }
            _ => {}
        }
        if let Ok(Action::At(cell)) = self.session.understand(&self.controls.typed) {
            self.move_cursor_to(cell);
        }
        None
    }

    fn enter(&mut self) -> Option<Action> {
        let phase = self.session.phase();
        let typed = std::mem::take(&mut self.controls.typed);
        let uses_cursor =
            phase == Phase::Aiming || (phase == Phase::Placing && !self.session.is_fleet_placed());
        if typed.is_empty() && uses_cursor {
            return Some(Action::At(self.controls.cursor));
        }
        match self.session.understand(&typed) {
            Ok(action) => Some(action),
            Err(cause) => {
                self.complain(cause);
                None
            }
        }
    }

    fn mouse(&mut self, mouse: MouseEvent) -> Option<Action> {
        let place = Position::new(mouse.column, mouse.row);
        let (_, target) = self.targets.iter().find(|(area, _)| area.contains(place))?.clone();
        if let Clickable::Cell(cell) = target {
            self.controls.cursor = cell;
        }
        let MouseEventKind::Down(button) = mouse.kind else { return None };
        match (button, target) {
            (MouseButton::Left, Clickable::Cell(cell)) => Some(Action::At(cell)),
            (MouseButton::Left, Clickable::Button(Action::Proceed)) => self.enter(),
            (MouseButton::Left, Clickable::Button(action)) => Some(action),
            (MouseButton::Right, _) if self.session.phase() == Phase::Placing => {
                Some(Action::Rotate)
            }
            _ => None,
        }
    }
}
