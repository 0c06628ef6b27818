//! The colour, dashes and marker of each line, by the rule of `scripts/plot.py`.
//!
//! A colour depends on the strategy's name alone, so it is the same in every figure.

use crate::base::text::joined;
use std::f64::consts::PI;

/// The first eight are Okabe and Ito's palette for colour-blind readers, with grey for its yellow.
const BUILT_IN_COLOURS: [(&str, &str); 10] = [
    ("random", "#999999"),
    ("hunt", "#E69F00"),
    ("parity", "#009E73"),
    ("density", "#0072B2"),
    ("tuned", "#D55E00"),
    ("posterior", "#CC79A7"),
    ("lookahead", "#000000"),
    ("optimal", "#56B4E9"),
    ("adaptive", "#882255"),
    ("robust", "#999933"),
];
/// Their number is prime, so two names that differ in one digit never get the same one.
const OTHER_COLOURS: [&str; 11] = [
    "#7B3FE4", "#00B8C4", "#8C510A", "#E7298A", "#66C21F", "#1B2A80", "#F4877F", "#14591D",
    "#B39DDB", "#D4C200", "#C1121F",
];
/// The lengths of the strokes and the gaps, in pixels.
const DASHES: [&str; 6] = ["none", "7 3", "2 3", "10 3 2 3", "15 5", "7 3 2 3 2 3"];
/// Each is a star: its points, the degrees that it is turned by, and how far out its notches are.
/// They are a circle, a square, triangles, a diamond, crosses, a star, a pentagon and a hexagon.
const MARKERS: [(usize, f64, f64); 12] = [
    (8, 0.0, 1.0),
    (4, 45.0, 0.71),
    (3, 0.0, 0.5),
    (4, 0.0, 0.71),
    (3, 180.0, 0.5),
    (4, 0.0, 0.3),
    (3, 270.0, 0.5),
    (4, 45.0, 0.3),
    (3, 90.0, 0.5),
    (5, 0.0, 0.45),
    (5, 0.0, 0.81),
    (6, 0.0, 0.87),
];

/// Any name but a built-in one, such as `density:hit=2`, picks its colour by a hash.
pub(super) fn colour_of(strategy: &str) -> &'static str {
    let step = |index: usize, byte| (31 * index + usize::from(byte)) % OTHER_COLOURS.len();
    let built_in = BUILT_IN_COLOURS.iter().find(|(name, _)| *name == strategy);
    built_in.map_or(OTHER_COLOURS[strategy.bytes().fold(0, step)], |(_, colour)| colour)
}

pub(super) struct Look {
    pub colour: &'static str,
    pub dashes: &'static str,
    marker: usize,
}

/// Each line gets the next marker. The first line of a colour is solid, and each later line of that
/// colour gets the next pattern of dashes.
pub(super) fn looks<'a>(strategies: impl Iterator<Item = &'a str>) -> Vec<Look> {
    let mut looks: Vec<Look> = Vec::new();
    for (index, colour) in strategies.map(colour_of).enumerate() {
        let uses = looks.iter().filter(|look| look.colour == colour).count();
        looks.push(Look {
            colour,
            dashes: DASHES[uses % DASHES.len()],
            marker: index % MARKERS.len(),
        });
    }
    looks
}

impl Look {
    /// Its marker at a place, as an element of SVG.
    pub fn marker_at(&self, x: f64, y: f64) -> String {
        let (points, turn, notch) = MARKERS[self.marker];
        // A thinner shape is drawn larger, so that all look as heavy.
        let radius = 6.8 - 3.3 * notch;
        let corner = |index: usize| {
            let angle = turn.to_radians() + PI * index as f64 / points as f64;
            let reach = if index.is_multiple_of(2) { radius } else { radius * notch };
            format!("{:.1},{:.1}", x + reach * libm::sin(angle), y - reach * libm::cos(angle))
        };
        format!(
            r#"<polygon fill="{}" points="{}"/>"#,
            self.colour,
            joined((0..2 * points).map(corner), " ")
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn twelve_lines_of_any_names_differ() {
        let looks = looks(["same"; 12].into_iter());
        let markers = std::collections::BTreeSet::from_iter(
            looks.iter().map(|look| look.marker_at(0.0, 0.0)),
        );
        assert_eq!(markers.len(), 12);
        assert_ne!(looks[0].dashes, looks[1].dashes);
    }
}
