//! A histogram drawn with block characters.

use crate::base::text::counted;
use crate::stats::Histogram;

const HEIGHT: u64 = 5;
const MOST_COLUMNS: u32 = 70;
const BLOCKS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

/// Where the shots from `fewest` to `most` lie across the chart.
struct Axis {
    fewest: u32,
    most: u32,
    shots_per_bar: u32,
    bars: usize,
    bar_width: usize,
}

impl Axis {
    fn new(fewest: u32, most: u32) -> Axis {
        let span = most - fewest + 1;
        let shots_per_bar = span.div_ceil(MOST_COLUMNS);
        let bars = span.div_ceil(shots_per_bar) as usize;
        let bar_width = (MOST_COLUMNS as usize / bars).min(3);
        Axis { fewest, most, shots_per_bar, bars, bar_width }
    }

    /// Bars are counted from the right, where `random` has its peak, so that the last one is full.
    fn bar_of(&self, shots: u32) -> usize {
        self.bars - 1 - ((self.most - shots) / self.shots_per_bar) as usize
    }

    /// Round numbers of shots, at least five columns apart.
    fn ticks(&self) -> Vec<u32> {
        let leaves_room = |step: &u32| step * self.bar_width as u32 >= 5 * self.shots_per_bar;
        let step = [1, 2, 5, 10, 20, 50, 100].into_iter().find(leaves_room).unwrap_or(200);
        let ticks: Vec<u32> = (self.fewest..=self.most).filter(|shots| shots % step == 0).collect();
        if ticks.is_empty() { vec![self.fewest] } else { ticks }
    }

    fn draw(&self) -> String {
        let mut line = vec!['─'; self.bars * self.bar_width];
        let mut labels = String::new();
        for shots in self.ticks() {
            let column = self.bar_of(shots) * self.bar_width + self.bar_width / 2;
            line[column] = '┬';
            labels = format!("{labels:column$}{shots}");
        }
        format!("       └{}\n        {labels}\n", String::from_iter(line))
    }
}

/// Draws the shots, or another `unit`, from `fewest` to `most`, which must span the histogram.
pub(super) fn draw(
    title: &str,
    unit: &str,
    histogram: &Histogram,
    fewest: u32,
    most: u32,
) -> String {
    let axis = Axis::new(fewest, most);
    let mut games_by_bar = vec![0; axis.bars];
    for (shots, games) in histogram.iter() {
        games_by_bar[axis.bar_of(shots)] += games;
    }
    let tallest = games_by_bar.iter().copied().max().unwrap_or(0).max(1);
    let top_label = format!("{:.1}%", 100.0 * tallest as f64 / histogram.games() as f64);

    let unit = counted(axis.shots_per_bar as usize, unit);
    let mut text = format!("{title}, {unit} to a bar\n");
    for level in (0..HEIGHT).rev() {
        let label = if level == HEIGHT - 1 { top_label.as_str() } else { "" };
        let mut line = format!("{label:>6} │");
        for games in &games_by_bar {
            let eighths = (games * HEIGHT * 8 + tallest / 2) / tallest;
            let block = BLOCKS[eighths.saturating_sub(level * 8).min(8) as usize];
            line.extend(std::iter::repeat_n(block, axis.bar_width));
        }
        text += line.trim_end();
        text.push('\n');
    }
    text + &axis.draw()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bars_are_in_proportion_and_stand_over_their_shots() {
        let chart = draw(
            "x: share of games by shots to win",
            "shot",
            &Histogram::from_iter([(2, 1), (4, 4)]),
            2,
            4,
        );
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
