//! Figures as SVG: lines, and dots with intervals. A legend has rows of its own below the data.

use super::axis::Axis;
use super::looks::{Look, colour_of, looks};
use crate::base::text::{excerpt, joined, printable};
use crate::formats::markup::html;
use crate::formats::paper::estimate;
use crate::formats::table::Value;

// All in pixels.
const WIDTH: f64 = 760.0;
const PLOT_HEIGHT: f64 = 300.0;
const ROW: f64 = 20.0;
const EDGE: f64 = 16.0;
/// A generous width for a character, since the font is the reader's.
const LETTER: f64 = 7.4;
const LEFT_OF_LINES: f64 = 68.0;
const LEGEND_SAMPLE: f64 = 40.0;
/// The most room that the lines share at one tick.
const DODGE: f64 = 30.0;

// In characters.
const LONGEST_NAME: usize = 36;
const LONGEST_LEGEND: usize = 88;
const LONGEST_TICK: usize = 20;

const MOST_MARKERS: usize = 12;
const GRID: &str = "#ddd";
const FRAME: &str = "#555";

pub(super) type Interval = Option<(f64, f64)>;

#[derive(Clone, Copy)]
pub(super) struct Point {
    pub x: f64,
    pub y: f64,
    /// Of `y`.
    pub interval: Interval,
}

pub(super) struct Line {
    pub label: String,
    /// The strategy that gives the colour.
    pub strategy: String,
    pub points: Vec<Point>,
}

pub(super) struct Dot {
    pub label: String,
    /// The strategy that gives the colour.
    pub strategy: String,
    pub value: f64,
    pub interval: Interval,
}

/// What stands above a figure.
pub(super) struct Heading<'a> {
    pub title: &'a str,
    /// Its setting, and after a semicolon its games, its seed and whether it is adjusted.
    pub notes: &'a str,
}

/// A figure that grows downwards.
struct Canvas {
    title: String,
    elements: String,
    /// Of what has been drawn so far.
    bottom: f64,
}

fn width_of(text: &str) -> f64 {
    LETTER * text.chars().count() as f64
}

/// `text` in lines that are no wider than `width`, unless a word is.
fn wrapped(text: &str, width: f64) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut().filter(|line| width_of(line) + width_of(word) < width) {
            Some(line) => line.extend([" ", word]),
            None => lines.push(word.into()),
        }
    }
    lines
}

/// A value and the ends of its interval.
fn extent(value: f64, interval: Interval) -> [f64; 3] {
    let (low, high) = interval.unwrap_or((value, value));
    [value, low, high]
}

impl Canvas {
    fn new(Heading { title, notes }: Heading) -> Canvas {
        let mut canvas = Canvas { title: title.into(), elements: String::new(), bottom: 0.0 };
        let title_style = r#" font-size="15" font-weight="bold""#;
        let notes = notes.split("; ").map(|note| (note, 1.0, r##" fill="#555""##));
        for (text, width, style) in [(title, 0.75, title_style)].into_iter().chain(notes) {
            for line in wrapped(text, width * WIDTH) {
                canvas.bottom += ROW;
                canvas.text(EDGE, canvas.bottom, "start", &line, style);
            }
        }
        canvas.bottom += EDGE;
        canvas
    }

    /// `more` has any further attributes.
    fn text(&mut self, x: f64, y: f64, anchor: &str, text: &str, more: &str) {
        let text = html(&printable(text));
        self.elements += &format!(
            "<text x=\"{x:.1}\" y=\"{y:.1}\" text-anchor=\"{anchor}\"{more}>{text}</text>\n"
        );
    }

    fn turned_text(&mut self, x: f64, y: f64, anchor: &str, text: &str, degrees: i32) {
        self.text(x, y, anchor, text, &format!(" transform=\"rotate({degrees} {x:.1} {y:.1})\""));
    }

    fn stroke(&mut self, points: &[(f64, f64)], colour: &str, more: &str) {
        let points = joined(points.iter().map(|(x, y)| format!("{x:.1},{y:.1}")), " ");
        self.elements +=
            &format!("<polyline fill=\"none\" stroke=\"{colour}\"{more} points=\"{points}\"/>\n");
    }

    fn line(&mut self, points: &[(f64, f64)], look: &Look) {
        let more = format!(" stroke-width=\"1.7\" stroke-dasharray=\"{}\"", look.dashes);
        self.stroke(points, look.colour, &more);
    }

    /// The bar of an interval, with a cap across each end.
    fn bar(&mut self, ends: [(f64, f64); 2], (across, down): (f64, f64), colour: &str) {
        let cap =
            |(x, y): (f64, f64)| [(x, y), (x - across, y - down), (x + across, y + down), (x, y)];
        self.stroke(ends.map(cap).as_flattened(), colour, "");
    }

    /// Draws the frame of a plot of some `height` from `left` to `right`, with an `axis` below it.
    fn frame(&mut self, axis: &Axis, [left, right]: [f64; 2], height: f64) {
        let (top, foot) = (self.bottom, self.bottom + height);
        let tick = |(position, label): &(f64, String)| {
            (left + axis.share(*position) * (right - left), excerpt(label, LONGEST_TICK))
        };
        let mut ticks = Vec::from_iter(axis.ticks.iter().map(tick));
        ticks.sort_by(|a, b| a.0.total_cmp(&b.0));
        ticks.dedup_by(|later, earlier| later.0 - earlier.0 < ROW);
        let longest = ticks.iter().map(|(_, label)| width_of(label)).fold(0.0, f64::max);
        let is_crowded =
            longest > 4.0 * EDGE || ticks.windows(2).any(|pair| pair[1].0 - pair[0].0 < longest);
        for (x, label) in &ticks {
            self.stroke(&[(*x, top), (*x, foot)], GRID, "");
            match is_crowded {
                true => self.turned_text(*x, foot + EDGE, "end", label, -50),
                false => self.text(*x, foot + EDGE, "middle", label, ""),
            }
        }
        self.stroke(&[(left, top), (left, foot), (right, foot)], FRAME, "");
        self.bottom = foot + 2.0 * ROW + if is_crowded { 0.7 * longest } else { 0.0 };
        self.text((left + right) / 2.0, self.bottom, "middle", &axis.title, "");
    }

    fn legend(&mut self, lines: &[Line], looks: &[Look]) {
        let labels = Vec::from_iter(lines.iter().map(|line| excerpt(&line.label, LONGEST_LEGEND)));
        let longest = labels.iter().map(|label| width_of(label)).fold(0.0, f64::max);
        let column_width = LEGEND_SAMPLE + longest + 2.0 * EDGE;
        let columns = (((WIDTH - EDGE) / column_width) as usize).max(1);
        self.bottom += EDGE / 2.0;
        for (index, (label, look)) in labels.iter().zip(looks).enumerate() {
            if index % columns == 0 {
                self.bottom += ROW;
            }
            let (x, y) = (EDGE + (index % columns) as f64 * column_width, self.bottom - 4.0);
            self.line(&[(x, y), (x + LEGEND_SAMPLE, y)], look);
            self.elements += &look.marker_at(x + LEGEND_SAMPLE / 2.0, y);
            self.text(x + LEGEND_SAMPLE + 6.0, self.bottom, "start", label, "");
        }
    }

    fn finish(self) -> String {
        let (height, title) = (self.bottom + EDGE, html(&printable(&self.title)));
        format!(
            "<figure><svg role=\"img\" aria-label=\"{title}\" viewBox=\"0 0 {WIDTH} {height:.0}\" \
             font-family=\"sans-serif\" font-size=\"12\">\n{}</svg></figure>\n",
            self.elements
        )
    }
}

/// A figure of some `lines`, or nothing if they have no points.
pub(super) fn lines(heading: Heading, x_axis: &Axis, y_title: &str, lines: &[Line]) -> String {
    let points = || lines.iter().flat_map(|line| &line.points);
    if points().next().is_none() {
        return String::new();
    }
    // Without intervals these are shares of games, which start from zero.
    let has_intervals = points().any(|point| point.interval.is_some());
    let heights = points().flat_map(|point| extent(point.y, point.interval));
    let y_axis = Axis::of_numbers(y_title, heights.chain((!has_intervals).then_some(0.0)));
    let mut canvas = Canvas::new(heading);
    let (top, left, right) = (canvas.bottom, LEFT_OF_LINES, WIDTH - EDGE);
    let y_of = |y| top + (1.0 - y_axis.share(y)) * PLOT_HEIGHT;
    for (position, label) in &y_axis.ticks {
        canvas.stroke(&[(left, y_of(*position)), (right, y_of(*position))], GRID, "");
        canvas.text(left - 6.0, y_of(*position) + 4.0, "end", label, "");
    }
    canvas.turned_text(EDGE, top + PLOT_HEIGHT / 2.0, "middle", y_title, -90);
    canvas.frame(x_axis, [left, right], PLOT_HEIGHT);

    let looks = looks(lines.iter().map(|line| line.strategy.as_str()));
    for (index, (line, look)) in lines.iter().zip(&looks).enumerate() {
        // Lines with intervals are set a little apart, so that their bars do not hide each other.
        let apart = if has_intervals { (DODGE / lines.len() as f64).min(DODGE / 6.0) } else { 0.0 };
        let shift = apart * (index as f64 - (lines.len() - 1) as f64 / 2.0);
        let x_of = |x| left + x_axis.share(x) * (right - left) + shift;
        let mut places =
            Vec::from_iter(line.points.iter().map(|point| (x_of(point.x), y_of(point.y))));
        places.sort_by(|a, b| a.0.total_cmp(&b.0));
        canvas.line(&places, look);
        for &Point { x, interval, .. } in &line.points {
            let Some((low, high)) = interval else { continue };
            canvas.bar([low, high].map(|end| (x_of(x), y_of(end))), (3.0, 0.0), look.colour);
        }
        // The markers of long lines take turns, so that they do not hide each other.
        let step = places.len().div_ceil(MOST_MARKERS).max(1);
        for &(x, y) in places.iter().skip(index % step).step_by(step) {
            canvas.elements += &look.marker_at(x, y);
        }
    }
    canvas.legend(lines, &looks);
    canvas.finish()
}

/// A figure with a row for each of the `dots`, or nothing if there is none.
pub(super) fn dots(heading: Heading, x_title: &str, dots: &[Dot]) -> String {
    if dots.is_empty() {
        return String::new();
    }
    let axis =
        Axis::of_numbers(x_title, dots.iter().flat_map(|dot| extent(dot.value, dot.interval)));
    let words_of = |dot: &Dot| match estimate(dot.value, dot.interval) {
        Value::Number(number) => [excerpt(&dot.label, LONGEST_NAME), number],
        _ => unreachable!("an estimate is a number"),
    };
    let words = Vec::from_iter(dots.iter().map(words_of));
    let room = |side: usize| {
        words.iter().map(|words| width_of(&words[side])).fold(0.0, f64::max) + 1.5 * EDGE
    };
    let (left, right) = (room(0), WIDTH - room(1));
    let x_of = |x| left + axis.share(x) * (right - left);

    let mut canvas = Canvas::new(heading);
    let top = canvas.bottom;
    canvas.frame(&axis, [left, right], ROW * (dots.len() + 1) as f64);
    for (row, (dot, [label, number])) in (1..).zip(dots.iter().zip(&words)) {
        let (y, colour) = (top + ROW * f64::from(row), colour_of(&dot.strategy));
        canvas.text(left - 8.0, y + 4.0, "end", label, "");
        canvas.text(right + 8.0, y + 4.0, "start", number, "");
        if let Some((low, high)) = dot.interval {
            canvas.bar([low, high].map(|end| (x_of(end), y)), (0.0, 4.0), colour);
        }
        let x = x_of(dot.value);
        canvas.elements +=
            &format!("<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"4\" fill=\"{colour}\"/>\n");
    }
    canvas.finish()
}
