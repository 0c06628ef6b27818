//! The range and the ticks of an axis.

use crate::formats::paper::rounded;

const MOST_STEPS: f64 = 9.0;
/// Of the range, left free at each end.
const MARGIN: f64 = 0.04;
/// Values whose last is so many times the first may go on a logarithmic scale.
const LEAST_RATIO_FOR_LOG: f64 = 8.0;

pub(super) struct Axis {
    pub title: String,
    low: f64,
    high: f64,
    /// Each one's position and label.
    pub ticks: Vec<(f64, String)>,
}

impl Axis {
    fn around(title: &str, positions: impl Iterator<Item = f64>) -> Axis {
        let widen = |(low, high): (f64, f64), position| (low.min(position), high.max(position));
        let (low, high) = positions.fold((f64::MAX, f64::MIN), widen);
        let margin = if high - low > 1e-9 { MARGIN * (high - low) } else { 1.0 };
        Axis { title: title.into(), low: low - margin, high: high + margin, ticks: Vec::new() }
    }

    /// It spans some `numbers`, at least one, and has round ticks.
    pub fn of_numbers(title: &str, numbers: impl Iterator<Item = f64>) -> Axis {
        let axis = Axis::around(title, numbers);
        let least = (axis.high - axis.low) / MOST_STEPS;
        let power = libm::pow(10.0, libm::log10(least).floor());
        let mut steps = [1.0, 2.0, 5.0].into_iter().map(|factor| factor * power);
        let step = steps.find(|&step| step >= least).unwrap_or(10.0 * power);
        let decimals = -libm::log10(step * 1.001).floor() as usize;
        let multiples = (axis.low / step).ceil() as i64..=(axis.high / step).floor() as i64;
        let tick = |multiple| (multiple as f64 * step, rounded(multiple as f64 * step, decimals));
        Axis { ticks: multiples.map(tick).collect(), ..axis }
    }

    /// It has a tick for each of a setting's `values`, in their order. Numbers lie to scale, and
    /// anything else is evenly spaced.
    pub fn of_values(title: &str, values: &[&str]) -> Axis {
        let number = |value: &&str| value.parse().ok().filter(|number: &f64| number.is_finite());
        let numbers: Option<Vec<f64>> = values.iter().map(number).collect();
        let (title, positions) = match numbers {
            Some(numbers) if is_geometric(&numbers) => {
                (format!("{title} (log scale)"), numbers.into_iter().map(libm::log).collect())
            }
            Some(numbers) => (title.into(), numbers),
            None => (title.into(), Vec::from_iter((0..values.len()).map(|index| index as f64))),
        };
        let ticks =
            positions.iter().zip(values).map(|(&position, &value)| (position, value.into()));
        Axis { ticks: ticks.collect(), ..Axis::around(&title, positions.iter().copied()) }
    }

    /// How far along the axis a position is, from 0 to 1.
    pub fn share(&self, position: f64) -> f64 {
        (position - self.low) / (self.high - self.low)
    }
}

/// Whether their median is nearer to the middle of a logarithmic scale than of a linear one.
fn is_geometric(numbers: &[f64]) -> bool {
    let mut sorted = numbers.to_vec();
    sorted.sort_by(f64::total_cmp);
    let [first, _, .., last] = sorted[..] else { return false };
    let median = (sorted[(sorted.len() - 1) / 2] + sorted[sorted.len() / 2]) / 2.0;
    let is_wide = first > 0.0 && last >= LEAST_RATIO_FOR_LOG * first;
    is_wide && median < ((first * last).sqrt() + (first + last) / 2.0) / 2.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_lie_to_scale_and_ticks_are_round() {
        let middle = |values: [&str; 3]| {
            let axis = Axis::of_values("", &values);
            (100.0 * axis.share(axis.ticks[1].0)).round()
        };
        assert_eq!(
            [["2", "8", "32"], ["0", "1", "4"], ["a", "b", "9"]].map(middle),
            [50.0, 27.0, 50.0]
        );
        let ticks = Axis::of_numbers("", [-0.17, 0.27].into_iter()).ticks;
        assert_eq!(
            Vec::from_iter(ticks.iter().map(|(_, label)| label)),
            ["-0.1", "0.0", "0.1", "0.2"]
        );
    }
}
