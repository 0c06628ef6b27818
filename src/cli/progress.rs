//! A progress bar on standard error, shown only on a terminal and only for long work.

use super::terminal;
use crate::base::control::{Control, Progress};
use indicatif::{HumanDuration, ProgressBar, ProgressStyle};
use std::sync::{Arc, Once, OnceLock};
use std::time::{Duration, Instant};

const DELAY: Duration = Duration::from_millis(700);
/// In seconds.
const FORECAST_AFTER: f64 = 3.0;
const LONG_WAIT: f64 = 60.0;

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
            if start.elapsed() > DELAY && progress.done > 0 {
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

    /// As [`Meter::control`]. It also says once, bar or no bar, if the work will take long.
    pub fn control_with_forecast(&self) -> Control {
        let (start, bar, shown) = (self.start, self.bar.clone(), self.control());
        let (first, told) = (OnceLock::new(), Once::new());
        terminal::control().on_progress(move |Progress { done, total, .. }| {
            shown.report(done, total);
            let played = done.saturating_sub(*first.get_or_init(|| done));
            let seconds = start.elapsed().as_secs_f64();
            let left = seconds * total.saturating_sub(done) as f64 / played as f64;
            if played > 0 && seconds > FORECAST_AFTER && left > LONG_WAIT {
                let time = HumanDuration(Duration::from_secs(left as u64));
                told.call_once(|| {
                    say(
                        &bar,
                        &format!(
                            "About {time} left at this pace. To finish sooner, give fewer --games."
                        ),
                    )
                });
            }
        })
    }

    /// The seconds since the start.
    pub fn seconds(&self) -> f64 {
        self.start.elapsed().as_secs_f64()
    }

    /// Says something above the bar.
    pub fn note(&self, message: &str) {
        say(&self.bar, message);
    }

    /// Takes the bar away, and returns the seconds since the start.
    pub fn finish(self) -> f64 {
        self.seconds()
    }
}

fn say(bar: &OnceLock<ProgressBar>, message: &str) {
    match bar.get() {
        Some(bar) => bar.suspend(|| terminal::note(message)),
        None => terminal::note(message),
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
