//! A progress bar on standard error, shown only on a terminal and only for long work.

use indicatif::{ProgressBar, ProgressStyle};
use std::time::{Duration, Instant};

const DELAY: Duration = Duration::from_millis(700);

pub(crate) struct Progress {
    unit: &'static str,
    start: Instant,
    bar: Option<ProgressBar>,
}

impl Progress {
    pub fn new(unit: &'static str) -> Progress {
        Progress { unit, start: Instant::now(), bar: None }
    }

    pub fn update(&mut self, done: u64, total: u64) {
        if let Some(bar) = &self.bar {
            bar.set_length(total);
            bar.set_position(done);
        } else if self.start.elapsed() > DELAY {
            let template = "{wide_bar} {human_pos}/{human_len} {msg}, {eta} left";
            let style =
                ProgressStyle::with_template(template).expect("the template is well formed");
            let bar = ProgressBar::new(total).with_style(style).with_message(self.unit);
            bar.set_position(done);
            bar.reset_eta();
            self.bar = Some(bar);
        }
    }

    /// Takes the bar away, and returns the seconds since the start.
    pub fn finish(self) -> f64 {
        self.start.elapsed().as_secs_f64()
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
    }
}
