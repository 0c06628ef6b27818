//! One frame of the full-screen game.

use crate::base::text::excerpt;
use crate::exact::odds::Odds;
use crate::game::heat::{heat, percent};
use crate::play::session::action::Action;
use crate::play::session::background::TaskState;
use crate::play::session::visible::{Mark, Preview, WhichBoard};
use crate::play::session::{Phase, Session};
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
/// The most messages, and the most typed characters, that are shown.
const MESSAGES_SHOWN: usize = 8;
const TYPED_SHOWN: usize = 60;

/// A list of drawings is cut to so many characters, or it would run into the other board's.
const AFLOAT_SHOWN: usize = 32;

// Of the terminal's 256 colours.
const BLACK: u8 = 16;
const NAVY: u8 = 17;
const TEAL: u8 = 31;
const BLUE: u8 = 33;
const GREEN: u8 = 64;
const PURPLE: u8 = 90;
const RED: u8 = 124;
const PALE_BLUE: u8 = 159;
const ORANGE: u8 = 214;
const WHITE: u8 = 231;
const GREY: u8 = 250;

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
            Mark::Water => ("~", self.paint(BLUE, NAVY)),
            Mark::Miss => ("o", self.paint(WHITE, TEAL)),
            Mark::Hit => ("X", self.paint(BLACK, ORANGE).bold()),
            Mark::Sunk => ("#", self.paint(WHITE, RED).bold()),
            Mark::Ship => ("S", self.paint(BLACK, GREY)),
            Mark::Head => ("H", self.paint(BLACK, WHITE).bold()),
            Mark::HitHead => ("@", self.paint(WHITE, RED).bold()),
            Mark::Land => ("^", self.paint(BLACK, GREEN)),
            Mark::Called => ("+", self.paint(BLACK, PALE_BLUE).bold()),
        }
    }
}

#[derive(Clone)]
pub(super) enum Clickable {
    Cell(Cell),
    Button(Action),
}

/// The odds that are drawn on the enemy's board.
#[derive(Clone, Copy)]
struct Hint<'a> {
    odds: &'a Odds,
    likeliest: Cell,
}

struct Painter<'a, 'b> {
    frame: &'a mut Frame<'b>,
    session: &'a Session,
    controls: &'a Controls,
    cell_width: u16,
    /// The next ship at the cursor, while one is to be placed.
    preview: Option<Preview>,
    targets: Vec<(Rect, Clickable)>,
}

/// Draws the game, and returns what can be clicked.
pub(super) fn draw(
    frame: &mut Frame,
    session: &Session,
    controls: &Controls,
) -> Vec<(Rect, Clickable)> {
    let area = frame.area();
    let rules = &session.settings().rules;
    let columns = rules.board().width() as u16;
    let rows = rules.board().height() as u16;
    let panel_width = |cell_width: u16| (LABEL + columns * cell_width).max(NARROWEST / 2 - GAP);
    let needed_width = (2 * panel_width(2) + GAP).max(NARROWEST);
    let needed_height = ABOVE + rows + BELOW;
    if area.width < needed_width || area.height < needed_height {
        let text = format!(
            "This board needs a window of {needed_width}x{needed_height}, and this one is {}x{}. Enlarge it, or quit with Ctrl-C and add --plain.",
            area.width, area.height
        );
        frame.render_widget(Paragraph::new(text).wrap(Wrap { trim: true }), area);
        return Vec::new();
    }
    let cell_width = if 2 * panel_width(3) + GAP <= area.width { 3 } else { 2 };
    let preview = session.preview(controls.cursor);
    let mut painter =
        Painter { frame, session, controls, cell_width, preview, targets: Vec::new() };
    let mut subtitle =
        format!("  touch {}, reveal {}, turns {}", rules.touch(), rules.reveal(), rules.turns());
    if rules.has_salvo() {
        subtitle += &format!(", salvo {}", rules.salvo());
    }
    painter.put(0, 0, Line::from(vec!["battlesim".bold(), subtitle.dim()]));
    let mut legend_end = ABOVE + rows + 2;
    if session.shows_boards() {
        painter.board(0, WhichBoard::Own);
        painter.board(panel_width(cell_width) + GAP, WhichBoard::Enemy);
        legend_end = painter.legend(ABOVE + rows + 1);
    }
    let height = area.height.min(needed_height + 4);
    painter.messages(legend_end, height - 2);
    painter.prompt(height - 2);
    painter.buttons(height - 1);
    painter.targets
}

impl<'a> Painter<'a, '_> {
    fn put<'t>(&mut self, x: u16, y: u16, line: impl Into<Line<'t>>) -> Rect {
        let line = line.into();
        let area = Rect::new(x, y, line.width() as u16, 1).intersection(self.frame.area());
        self.frame.render_widget(line, area);
        area
    }

    fn board(&mut self, left: u16, which: WhichBoard) {
        let session = self.session;
        let width = usize::from(self.cell_width);
        let board = session.settings().rules.board();
        let letters = session.settings().letters;
        let is_active = match session.phase() {
            Phase::Placing => which == WhichBoard::Own && !session.is_fleet_placed(),
            Phase::Aiming | Phase::Waiting => which == WhichBoard::Enemy,
            _ => false,
        };
        let x = |column: usize| left + LABEL + (column * width) as u16;
        self.put(x(0), ABOVE - 2, session.title(which).bold());
        for column in 0..board.width() {
            self.put(x(column), ABOVE - 1, format!("{:>2}", letters.column_label(column)));
        }
        for row in 0..board.height() {
            self.put(left, ABOVE + row as u16, format!("{:>2}", letters.row_label(row)));
        }
        let hint = self.hint(which);
        for cell in board.cells().iter() {
            let look = self.cell(which, cell, is_active, hint);
            let area = self.put(x(cell.column()), ABOVE + cell.row() as u16, look);
            if is_active {
                self.targets.push((area, Clickable::Cell(cell)));
            }
        }
        let mut afloat = session.afloat(which);
        if !session.settings().rules.fleet().is_straight() {
            afloat = excerpt(&afloat, AFLOAT_SHOWN);
        }
        self.put(x(0), ABOVE + board.height() as u16, afloat);
    }

    fn hint(&self, which: WhichBoard) -> Option<Hint<'a>> {
        if which == WhichBoard::Own {
            return None;
        }
        let TaskState::Done(odds) = self.session.hint() else { return None };
        Some(Hint { odds, likeliest: self.session.likeliest(odds)? })
    }

    fn cell(
        &self,
        which: WhichBoard,
        cell: Cell,
        is_active: bool,
        hint: Option<Hint>,
    ) -> Span<'static> {
        let mark = self.session.mark(which, cell);
        let (mut text, mut style) = match hint {
            Some(hint) if mark == Mark::Water => self.hinted_look(hint, cell),
            _ => {
                let (symbol, style) = self.controls.look(mark);
                (format!(" {symbol}"), style)
            }
        };
        if is_active
            && let Some(preview) = &self.preview
            && preview.berth.contains(cell)
        {
            if preview.is_legal {
                text = if preview.berth.heads().contains(cell) { " H" } else { " +" }.into();
                style = self.controls.paint(BLACK, PALE_BLUE).bold();
            } else {
                text = " !".into();
                style = self.controls.paint(WHITE, PURPLE).bold();
            }
        } else if self.session.is_newly_shot(which, cell) {
            style = style.underlined();
        }
        let width = usize::from(self.cell_width);
        text = format!("{text:width$}");
        if is_active && cell == self.controls.cursor {
            style = style.reversed();
            if text.starts_with(' ') {
                let closing = if text.len() > 2 { "]" } else { "" };
                text = format!("[{}{closing}", &text[1..2]);
            }
        }
        Span::styled(text, style)
    }

    /// The chance of a ship, on a colour that shows how near it comes to the best.
    fn hinted_look(&self, hint: Hint, cell: Cell) -> (String, Style) {
        let board = self.session.settings().rules.board();
        let chance_at =
            |cell| hint.odds.chance(board.index(cell)).map_or(0.0, |(chance, _)| chance);
        let chance = chance_at(cell);
        let best = chance_at(hint.likeliest);
        let mut text = format!("{:>2}", percent(chance));
        if text.len() > usize::from(self.cell_width) {
            text = "!!".into();
        }
        let (background, is_light) = heat((chance / best).min(1.0));
        let mut style = self.controls.paint(if is_light { BLACK } else { WHITE }, background);
        if chance == best {
            style = style.bold().underlined();
        }
        (text, style)
    }

    /// Starts at the line `y`, and gives the first line that it leaves free.
    fn legend(&mut self, mut y: u16) -> u16 {
        let rules = &self.session.settings().rules;
        let mut marks = vec![
            (Mark::Water, "unknown"),
            (Mark::Miss, "miss"),
            (Mark::Hit, "hit"),
            (Mark::Sunk, "sunk"),
            (Mark::Ship, "ship"),
        ];
        if rules.fleet().has_heads() {
            marks.extend([(Mark::Head, "head"), (Mark::HitHead, "hit head")]);
        }
        marks.extend(rules.has_land().then_some((Mark::Land, "land")));
        marks.extend(rules.has_salvo().then_some((Mark::Called, "called")));
        let entry = |(mark, name)| {
            let (symbol, style) = self.controls.look(mark);
            Line::from(vec![Span::styled(format!(" {symbol} "), style), format!(" {name}  ").dim()])
        };
        let mut entries: Vec<Line> = marks.into_iter().map(entry).collect();
        match self.session.hint() {
            TaskState::NotWanted => {}
            TaskState::Working => entries.push("working...".into()),
            TaskState::Done(Odds::Impossible | Odds::Unknown) => {
                entries.push("no hint here".into())
            }
            TaskState::Done(_) => entries.push("hint in %".into()),
        }
        let mut x = LABEL;
        for entry in entries {
            if x + entry.width() as u16 > self.frame.area().width {
                (x, y) = (LABEL, y + 1);
            }
            x = self.put(x, y, entry).right();
        }
        y + 1
    }

    /// The messages, then whose turn it is, ending above `bottom`. The earliest lines give way.
    fn messages(&mut self, top: u16, bottom: u16) {
        let session = self.session;
        let messages = &session.messages[session.messages.len().saturating_sub(MESSAGES_SHOWN)..];
        let mut texts: Vec<_> = messages.iter().map(|text| (text.clone(), Style::new())).collect();
        if session.phase() == Phase::Over {
            texts.extend(session.epilogue().into_iter().map(|text| (text, Style::new())));
        }
        texts.push((session.status(), Style::new().bold()));
        if let Some(complaint) = &self.controls.complaint {
            texts.push((complaint.clone(), self.controls.paint(BLACK, ORANGE)));
        }
        let width = self.frame.area().width.into();
        let lines = texts.iter().flat_map(|(text, style)| {
            wrapped(text, width).into_iter().map(|line| Span::styled(line, *style))
        });
        for (y, line) in (top..bottom).rev().zip(lines.rev()) {
            self.put(0, y, line);
        }
    }

    /// What is being typed.
    fn prompt(&mut self, y: u16) {
        let typed = &self.controls.typed;
        let hidden = typed.chars().count().saturating_sub(TYPED_SHOWN);
        let tail: String = typed.chars().skip(hidden).collect();
        let end = self.put(0, y, format!("> {tail}")).right();
        self.frame.set_cursor_position((end, y));
        if tail.is_empty() && matches!(self.session.phase(), Phase::Placing | Phase::Aiming) {
            let advice = "click a cell, or pick one by the arrows or by name and press Enter";
            self.put(end + 1, y, advice.dim());
        }
    }

    fn buttons(&mut self, y: u16) {
        let mut x = 0;
        for (name, key, action) in buttons(self.session) {
            let label = vec!["[".into(), name.bold(), format!(" {key}").dim(), "]".into()];
            let area = self.put(x, y, Line::from(label));
            self.targets.push((area, Clickable::Button(action)));
            x = area.right() + 1;
        }
    }
}

/// The buttons that are of use just now, each with its name and its key.
fn buttons(session: &Session) -> Vec<(&'static str, &'static str, Action)> {
    let mut buttons = Vec::new();
    let mut add = |name, key, action| buttons.push((name, key, action));
    let phase = session.phase();
    match phase {
        Phase::Naming | Phase::HandOver => add("Continue", "Enter", Action::Proceed),
        Phase::Placing => {
            if session.is_fleet_placed() {
                add("Start", "Enter", Action::Proceed);
            } else {
                add("Rotate", "Tab", Action::Rotate);
            }
            if session.is_placing_a_shape() {
                add("Mirror", "S-Tab", Action::Mirror);
            }
            add("Undo", "Bksp", Action::Undo);
            add("Random", "*", Action::Random);
        }
        Phase::Aiming | Phase::Waiting => {
            add("Hint", "?", Action::Hint);
            if session.has_called() {
                add("Undo", "Bksp", Action::Undo);
            }
        }
        Phase::Over => {}
    }
    if !session.is_remote() {
        if matches!(phase, Phase::Naming | Phase::Placing) {
            add("Load", "^O", Action::Load(None));
        } else {
            add("Save", "^S", Action::Save(None));
            add("Load", "^O", Action::Load(None));
            add("New", "^N", Action::New);
        }
    }
    add("Quit", "Esc", Action::Quit);
    buttons
}

/// Breaks `text` at spaces.
fn wrapped(text: &str, width: usize) -> Vec<String> {
    let width_of = |text: &str| Span::raw(text).width();
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if width_of(line) + width_of(word) < width => *line += &format!(" {word}"),
            _ => lines.push(word.into()),
        }
    }
    lines
}
