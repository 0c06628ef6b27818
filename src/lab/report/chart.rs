//! A histogram drawn with block characters.

use crate::lab::stats::Histogram;

const HEIGHT: u64 = 5;
const MOST_COLUMNS: u32 = 70;
const BLOCKS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

/// Draws the shots from `fewest` to `most`, which must span the histogram.
pub(super) fn draw(name: &str, histogram: &Histogram, fewest: u32, most: u32) -> String {
    let span = most - fewest + 1;
    let per_bar = span.div_ceil(MOST_COLUMNS);
    let bars = span.div_ceil(per_bar) as usize;
    let thickness = (MOST_COLUMNS as usize / bars).min(3);
    // Bars are counted from the right, where `random` has its peak, so that the last one is full.
    let bar_of = |shots: u32| bars - 1 - ((most - shots) / per_bar) as usize;
    let mut games = vec![0; bars];
    histogram.iter().for_each(|(shots, count)| games[bar_of(shots)] += count);
    let tallest = games.iter().copied().fold(1, u64::max);

    let unit = if per_bar == 1 { "1 shot".into() } else { format!("{per_bar} shots") };
    let mut text = format!("{name}: share of games by shots to win, {unit} to a bar\n");
    for level in (0..HEIGHT).rev() {
        let block = |&count: &u64| {
            let eighths = (count * HEIGHT * 8 + tallest / 2) / tallest;
            std::iter::repeat_n(
                BLOCKS[eighths.saturating_sub(level * 8).min(8) as usize],
                thickness,
            )
        };
        let top = format!("{:.1}%", 100.0 * tallest as f64 / histogram.games() as f64);
        let label = if level == HEIGHT - 1 { top.as_str() } else { "" };
        let line: String = games.iter().flat_map(block).collect();
        text += format!("{label:>6} │{line}").trim_end();
        text.push('\n');
    }
    let step =
        [1, 2, 5, 10, 20, 50, 100].into_iter().find(|step| step * thickness as u32 >= 5 * per_bar);
    let (mut axis, mut labels) = (vec!['─'; bars * thickness], String::new());
    let ticks: Vec<u32> =
        (fewest..=most).filter(|shots| shots % step.unwrap_or(200) == 0).collect();
    for shots in if ticks.is_empty() { vec![fewest] } else { ticks } {
        let column = bar_of(shots) * thickness + thickness / 2;
        axis[column] = '┬';
        labels = format!("{labels:column$}{shots}");
    }
    text + &format!("       └{}\n        {labels}\n", String::from_iter(axis))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bars_are_in_proportion_and_stand_over_their_shots() {
        let chart = draw("x", &Histogram::from_iter([(2, 1), (4, 4)]), 2, 4);
        let expected = [
            "x: share of games by shots to win, 1 shot to a bar",
            " 80.0% │      ███",
            "       │      ███",
            "       │      ███",
            "       │▂▂▂   ███",
            "       │███   ███",
            "       └─┬─────┬─",
            "         2     4",
        ];
        assert_eq!(chart.lines().collect::<Vec<_>>(), expected);
    }
}
