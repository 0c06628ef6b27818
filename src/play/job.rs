//! Work on another thread, which the screen does not wait for.

use crate::base::simd::Simd;
use crate::base::stop::Stop;
use crate::base::text::joined;
use crate::engine::strategy::Context;
use crate::exact::odds::{Effort, Odds, Oracle};
use crate::game::{referee::Referee, solo};
use crate::{Berth, Rules, Strategy, View};
use std::sync::{Arc, OnceLock};

pub(super) struct Job<T> {
    outcome: Arc<OnceLock<T>>,
    stop: Stop,
}

impl<T: Send + Sync + 'static> Job<T> {
    fn start(work: impl FnOnce(&Stop) -> T + Send + 'static) -> Job<T> {
        let job = Job { outcome: Arc::default(), stop: Stop::default() };
        let (outcome, stop) = (job.outcome.clone(), job.stop.clone());
        std::thread::spawn(move || drop(outcome.set(work(&stop))));
        job
    }

    pub fn outcome(&self) -> Option<&T> {
        self.outcome.get()
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.stop.request();
    }
}

pub(super) fn hint(view: &View, simd: Simd) -> Job<Odds> {
    let view = view.clone();
    Job::start(move |_| {
        Oracle::new(view.rules(), simd).reckoner().odds(view.history(), Effort::QUICK)
    })
}

/// The shots that each built-in strategy needs for `layout`, where it can play at all.
pub(super) fn benchmark(rules: &Rules, layout: &[Berth], seed: u64, simd: Simd) -> Job<String> {
    let (rules, layout) = (rules.clone(), layout.to_vec());
    Job::start(move |stop| {
        let shots = |name: &str| {
            let mut shooter = name
                .parse::<Strategy>()
                .ok()?
                .shooter(Context { rules: &rules, simd, stop })
                .ok()?;
            let mut referee = Referee::new(&rules, &layout);
            solo::play(&mut *shooter, &mut referee, solo::strategy_rng(seed, 1), stop).ok()?;
            Some(format!("{name} {}", referee.view().history().len()))
        };
        joined(Strategy::built_in().filter_map(shots), ", ")
    })
}
