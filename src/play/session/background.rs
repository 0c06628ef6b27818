//! Work on another thread, which the screen does not wait for.

use crate::base::simd::Simd;
use crate::base::stop::Stop;
use crate::base::text::joined;
use crate::exact::odds::{Effort, Odds, OddsTables};
use crate::game::referee::Referee;
use crate::game::view::View;
use crate::rules::{Berth, Rules};
use crate::strategies::shooter;
use crate::strategies::strategy::{Context, Strategy};
use std::collections::HashMap;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

/// The strategies that can take seconds over one game, with the slowest last.
const SLOW: [&str; 5] = ["adaptive", "robust", "lookahead", "optimal", "posterior"];

/// How far a task has come.
pub(crate) enum TaskState<'a, T> {
    NotWanted,
    Working,
    Done(&'a T),
}

pub(super) struct Task<T> {
    outcome: Arc<OnceLock<T>>,
    stop: Stop,
    started: Instant,
}

impl<T: Send + Sync + 'static> Task<T> {
    fn start(work: impl FnOnce(&Stop) -> T + Send + 'static) -> Task<T> {
        let task = Task { outcome: Arc::default(), stop: Stop::default(), started: Instant::now() };
        let outcome = task.outcome.clone();
        let stop = task.stop.clone();
        std::thread::spawn(move || {
            let _ = outcome.set(work(&stop));
        });
        task
    }

    pub fn state(&self) -> TaskState<'_, T> {
        self.outcome.get().map_or(TaskState::Working, TaskState::Done)
    }

    /// Asks for what there is so far, if the work has gone on for `most`.
    pub fn hurry_after(&self, most: Duration) {
        if self.started.elapsed() >= most {
            self.stop.request();
        }
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.stop.request();
    }
}

pub(super) fn hint(view: &View, simd: Simd) -> Task<Odds> {
    let view = view.clone();
    Task::start(move |_| {
        OddsTables::new(view.rules(), simd).counter().odds(view.history(), Effort::QUICK)
    })
}

/// The shots that each built-in strategy needs for `layout`, where it can play at all. A hurried
/// task leaves out the slow strategies that have not finished.
pub(super) fn benchmark(rules: &Rules, layout: &[Berth], seed: u64, simd: Simd) -> Task<String> {
    let rules = rules.clone();
    let layout = layout.to_vec();
    Task::start(move |stop| {
        let mut shots = HashMap::new();
        for name in Strategy::built_in().filter(|name| !SLOW.contains(name)) {
            let context = Context { rules: &rules, simd, stop: &Stop::default() };
            shots.insert(name, shots_needed(name, context, &layout, seed));
        }
        for name in SLOW {
            if name != "optimal" || is_quickly_solved(&rules) {
                let context = Context { rules: &rules, simd, stop };
                shots.insert(name, shots_needed(name, context, &layout, seed));
            }
        }
        let entry = |name| {
            let needed = shots.get(name).copied().flatten()?;
            Some(format!("{name} {needed}"))
        };
        joined(Strategy::built_in().filter_map(entry), ", ")
    })
}

/// Beyond this, the search for the best play takes seconds, and mostly fails.
fn is_quickly_solved(rules: &Rules) -> bool {
    let most_cells = match rules.fleet().len() {
        1 => 16,
        2 => 12,
        _ => 9,
    };
    rules.water_area() <= most_cells
}

fn shots_needed(name: &str, context: Context, layout: &[Berth], seed: u64) -> Option<usize> {
    let mut shooter = name.parse::<Strategy>().ok()?.shooter(context).ok()?;
    let mut referee = Referee::new(context.rules, layout);
    shooter::play(&mut *shooter, &mut referee, seed, 1, context.stop).ok()?;
    Some(referee.view().history().len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hurried_benchmark_keeps_the_quick_strategies() {
        let rules = Rules::new("26".parse().unwrap(), "5,4,3,3,2".parse().unwrap()).unwrap();
        let layout = "A1-A5 C3-F3 Z24-Z26 B18-D18 M13-M14";
        let layout = crate::layouts::layout::parse_layout(&rules, layout).unwrap();
        let task = benchmark(&rules, &layout, 1, Simd::chosen().unwrap());
        task.hurry_after(Duration::ZERO);
        let line = task.outcome.wait();
        assert!(line.contains("density ") && !line.contains("posterior"), "{line}");
    }
}
