//! A progress bar on standard error, shown only on a terminal and only for long work.

use super::terminal;
use crate::base::control::{Control, Progress};
use indicatif::{ProgressBar, ProgressStyle};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

const DELAY: Duration = Duration::from_millis(700);

pub(super) struct Meter {
    unit: &'static str,
    start: Instant,
    bar: Arc<OnceLock<ProgressBar>>,
}

impl Meter {
    pub fn new(unit: &'static str) -> Meter {
        Meter { unit, start: Instant::now(), bar: Arc::default() }
    }

    /// Makes `control` move the bar.
    pub fn attach(&self, control: Control) -> Control {
        let (unit, start, bar) = (self.unit, self.start, self.bar.clone());
        control.on_progress(move |progress| {
            if start.elapsed() > DELAY {
                let bar = bar.get_or_init(|| new_bar(unit, progress));
                bar.set_length(progress.total);
                bar.set_position(progress.done);
            }
        })
    }

    /// A control that moves the bar, and that an interrupt cancels.
    pub fn control(&self) -> Control {
        self.attach(terminal::control())
    }

    /// The seconds since the start.
    pub fn seconds(&self) -> f64 {
        self.start.elapsed().as_secs_f64()
    }

    /// Says something above the bar.
    pub fn note(&self, message: &str) {
        match self.bar.get() {
            Some(bar) => bar.suspend(|| terminal::note(message)),
            None => terminal::note(message),
        }
    }

    /// Takes the bar away, and returns the seconds since the start.
    pub fn finish(self) -> f64 {
        self.seconds()
    }
}

fn new_bar(unit: &'static str, progress: Progress) -> ProgressBar {
    let template = "{wide_bar} {human_pos}/{human_len} {msg}, {eta} left";
    let style = ProgressStyle::with_template(template).expect("the template is well formed");
    let bar = ProgressBar::new(progress.total).with_style(style).with_message(unit);
    bar.set_position(progress.done);
    bar.reset_eta();
    bar
}

impl Drop for Meter {
    fn drop(&mut self) {
        if let Some(bar) = self.bar.get() {
            bar.finish_and_clear();
        }
    }
}
