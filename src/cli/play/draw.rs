//! One frame of the full-screen game.

use crate::exact::odds::Odds;
use crate::game::heat::{heat, percent};
use crate::io::session::command::Command;
use crate::io::session::sight::{Mark, Waters};
use crate::io::session::{Phase, Session};
use crate::rules::cell::Cell;
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Wrap};

/// The lines above the cells, and those below them.
const ABOVE: u16 = 4;
const BELOW: u16 = 10;
const LABEL: u16 = 3;
const GAP: u16 = 4;
const NARROWEST: u16 = 72;

/// What the person has done that is no part of the game.
pub(super) struct Controls {
    pub cursor: Cell,
    pub typed: String,
    pub complaint: Option<String>,
    has_colour: bool,
}

impl Controls {
    pub fn new(has_colour: bool) -> Controls {
        Controls { cursor: Cell::at(0, 0), typed: String::new(), complaint: None, has_colour }
    }

    fn paint(&self, ink: u8, background: u8) -> Style {
        if self.has_colour {
            Style::new().fg(Color::Indexed(ink)).bg(Color::Indexed(background))
        } else {
            Style::new()
        }
    }

    /// The backgrounds differ in brightness as well as in hue.
    fn look(&self, mark: Mark) -> (&'static str, Style) {
        match mark {
            Mark::Water => ("~", self.paint(33, 17)),
            Mark::Miss => ("o", self.paint(231, 31)),
            Mark::Hit => ("X", self.paint(16, 214).bold()),
            Mark::Sunk => ("#", self.paint(231, 124).bold()),
            Mark::Ship => ("S", self.paint(16, 250)),
        }
    }
}

#[derive(Clone)]
pub(super) enum Target {
    Cell(Cell),
    Button(Command),
}

struct Painter<'a, 'b> {
    frame: &'a mut Frame<'b>,
    session: &'a Session,
    controls: &'a Controls,
    cell_width: u16,
    targets: Vec<(Rect, Target)>,
}

/// Draws the game, and returns what can be clicked.
pub(super) fn draw(
    frame: &mut Frame,
    session: &Session,
    controls: &Controls,
) -> Vec<(Rect, Target)> {
    let (area, rules) = (frame.area(), &session.settings().rules);
    let (columns, rows) = (rules.board().width() as u16, rules.board().height() as u16);
    let panel = |cell_width: u16| (LABEL + columns * cell_width).max(NARROWEST / 2 - GAP);
    let (needed_width, needed_height) = ((2 * panel(2) + GAP).max(NARROWEST), ABOVE + rows + BELOW);
    if area.width < needed_width || area.height < needed_height {
        let text = format!(
            "This board needs a window of {needed_width}x{needed_height}, and this one is {}x{}. Enlarge it, or quit with Ctrl-C and add --plain.",
            area.width, area.height
        );
        frame.render_widget(Paragraph::new(text).wrap(Wrap { trim: true }), area);
        return Vec::new();
    }
    let cell_width = if 2 * panel(3) + GAP <= area.width { 3 } else { 2 };
    let mut painter = Painter { frame, session, controls, cell_width, targets: Vec::new() };
    let subtitle =
        format!("  touch {}, reveal {}, turns {}", rules.touch(), rules.reveal(), rules.turns());
    painter.put(0, 0, Line::from(vec!["battlesim".bold(), subtitle.dim()]));
    if session.shows_boards() {
        painter.board(0, Waters::Own);
        painter.board(panel(cell_width) + GAP, Waters::Enemy);
        painter.legend(ABOVE + rows + 1);
    }
    let height = area.height.min(needed_height + 4);
    painter.words(ABOVE + rows + 2, height - 2);
    painter.buttons(height - 1);
    painter.targets
}

impl Painter<'_, '_> {
    fn put<'t>(&mut self, x: u16, y: u16, line: impl Into<Line<'t>>) -> Rect {
        let line = line.into();
        let area = Rect::new(x, y, line.width() as u16, 1).intersection(self.frame.area());
        self.frame.render_widget(line, area);
        area
    }

    fn board(&mut self, left: u16, waters: Waters) {
        let (session, width) = (self.session, usize::from(self.cell_width));
        let (board, letters) = (session.settings().rules.board(), session.settings().letters);
        let is_active = match session.phase() {
            Phase::Placing => waters == Waters::Own && !session.is_fleet_placed(),
            Phase::Aiming | Phase::Waiting => waters == Waters::Enemy,
            _ => false,
        };
        let x = |column: usize| left + LABEL + (column * width) as u16;
        self.put(x(0), ABOVE - 2, session.title(waters).bold());
        for column in 0..board.width() {
            self.put(x(column), ABOVE - 1, format!("{:>2}", letters.column(column)));
        }
        for row in 0..board.height() {
            self.put(left, ABOVE + row as u16, format!("{:>2}", letters.row(row)));
        }
        let odds = session.hint().flatten().filter(|_| waters == Waters::Enemy);
        let unshot = board
            .cells()
            .iter()
            .filter(|&cell| session.mark(waters, cell) == Mark::Water)
            .collect();
        let hint = odds.and_then(|odds| Some((odds, odds.likeliest(board, unshot)?)));
        for cell in board.cells().iter() {
            let look = self.cell(waters, cell, is_active, hint);
            let area = self.put(x(cell.column()), ABOVE + cell.row() as u16, look);
            self.targets.extend(is_active.then_some((area, Target::Cell(cell))));
        }
        self.put(x(0), ABOVE + board.height() as u16, session.afloat(waters));
    }

    fn cell(
        &self,
        waters: Waters,
        cell: Cell,
        is_active: bool,
        hint: Option<(&Odds, Cell)>,
    ) -> Span<'static> {
        let (session, controls, mark) =
            (self.session, self.controls, self.session.mark(waters, cell));
        let (symbol, mut style) = controls.look(mark);
        let mut text = format!(" {symbol}");
        if let Some((odds, best)) = hint.filter(|_| mark == Mark::Water) {
            let chance = |cell| {
                odds.chance(session.settings().rules.board().index(cell)).unwrap_or_default().0
            };
            let (background, is_light) = heat(chance(cell) / chance(best));
            text = format!("{:>2}", percent(chance(cell)));
            text = if text.len() > usize::from(self.cell_width) { "!!".into() } else { text };
            style = controls.paint(if is_light { 16 } else { 231 }, background);
            style = if chance(cell) == chance(best) { style.bold().underlined() } else { style };
        }
        match session
            .preview(controls.cursor)
            .filter(|(berth, _)| is_active && berth.contains(cell))
        {
            Some((_, true)) => (text, style) = (" +".into(), controls.paint(16, 159).bold()),
            Some((_, false)) => (text, style) = (" !".into(), controls.paint(231, 90).bold()),
            None if session.last_shot(waters) == Some(cell) => style = style.underlined(),
            None => {}
        }
        let is_cursor = is_active && cell == controls.cursor;
        text = format!("{text:0$}", usize::from(self.cell_width));
        if is_cursor && text.starts_with(' ') {
            text = format!("[{}{}", &text[1..2], &"]"[..text.len() - 2]);
        }
        Span::styled(text, if is_cursor { style.reversed() } else { style })
    }

    fn legend(&mut self, y: u16) {
        let marks = [
            (Mark::Water, "unknown"),
            (Mark::Miss, "miss"),
            (Mark::Hit, "hit"),
            (Mark::Sunk, "sunk"),
            (Mark::Ship, "ship"),
        ];
        let entry = |(mark, name)| {
            let (symbol, style) = self.controls.look(mark);
            [Span::styled(format!(" {symbol} "), style), format!(" {name}  ").dim()]
        };
        let mut line = Line::from_iter(marks.into_iter().flat_map(entry));
        line.extend(
            self.session
                .hint()
                .map(|odds| match odds {
                    None => "working...",
                    Some(Odds::Impossible | Odds::Unknown) => "no hint here",
                    Some(_) => "hint in %",
                })
                .map(Span::from),
        );
        self.put(LABEL, y, line);
    }

    /// The news, then whose turn it is, then what is being typed. The earliest lines give way.
    fn words(&mut self, top: u16, prompt: u16) {
        let (session, controls, width) =
            (self.session, self.controls, self.frame.area().width.into());
        let mut texts: Vec<_> = session
            .news
            .last_chunk::<8>()
            .map_or(&session.news[..], |last| last)
            .iter()
            .map(|text| (text.clone(), Style::new()))
            .collect();
        if session.phase() == Phase::Over {
            texts.extend(session.epilogue().0.into_iter().map(|text| (text, Style::new())));
        }
        texts.push((session.status(), Style::new().bold()));
        texts.extend(controls.complaint.clone().map(|text| (text, controls.paint(16, 214))));
        let lines = texts.iter().flat_map(|(text, style)| {
            wrapped(text, width).into_iter().map(|line| Span::styled(line, *style))
        });
        for (y, line) in (top..prompt).rev().zip(lines.rev()) {
            self.put(0, y, line);
        }
        let tail: String = controls
            .typed
            .chars()
            .skip(controls.typed.chars().count().saturating_sub(60))
            .collect();
        let end = self.put(0, prompt, format!("> {tail}")).right();
        self.frame.set_cursor_position((end, prompt));
        if tail.is_empty() && matches!(session.phase(), Phase::Placing | Phase::Aiming) {
            self.put(
                end + 1,
                prompt,
                "click a cell, or pick one by the arrows or by name and press Enter".dim(),
            );
        }
    }

    fn buttons(&mut self, y: u16) {
        let (save, load, new) = (
            ("Save ^S", Command::Save(None)),
            ("Load ^O", Command::Load(None)),
            ("New ^N", Command::New),
        );
        let mut buttons = match self.session.phase() {
            Phase::Naming | Phase::HandOver => vec![("Continue Enter", Command::Proceed)],
            Phase::Placing if self.session.is_fleet_placed() => vec![
                ("Start Enter", Command::Proceed),
                ("Undo Bksp", Command::Undo),
                ("Random *", Command::Random),
            ],
            Phase::Placing => vec![
                ("Rotate Tab", Command::Rotate),
                ("Undo Bksp", Command::Undo),
                ("Random *", Command::Random),
            ],
            Phase::Aiming | Phase::Waiting => vec![("Hint ?", Command::Hint)],
            Phase::Over => Vec::new(),
        };
        match self.session.phase() {
            _ if self.session.is_remote() => {}
            Phase::Naming | Phase::Placing => buttons.push(load),
            _ => buttons.extend([save, load, new]),
        }
        let mut x = 0;
        for (label, command) in buttons.into_iter().chain([("Quit Esc", Command::Quit)]) {
            let (name, key) = label.split_once(' ').unwrap_or_default();
            let area = self.put(
                x,
                y,
                Line::from(vec!["[".into(), name.bold(), format!(" {key}").dim(), "]".into()]),
            );
            self.targets.push((area, Target::Button(command)));
            x = area.right() + 1;
        }
    }
}

/// Breaks `text` at spaces.
fn wrapped(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines
            .last_mut()
            .filter(|line| Span::raw(line.as_str()).width() + Span::raw(word).width() < width)
        {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(word.into()),
        }
    }
    lines
}
