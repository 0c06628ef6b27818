//! A run for every combination of some settings.
//!
//! `plan` turns what is varied into runs, and `results` holds what they found.

mod plan;
pub(crate) mod results;
mod tasks;

use crate::base::error::{Error, Result, refuse};
use crate::base::game_numbers::MAX_GAMES;
use crate::base::message::Mention::{Call, Setting};
use crate::layouts::Placer;
use crate::runner::checkpoint::Checkpoint;
use crate::runner::files::Files;
use crate::runner::results::{Results, add_notes};
use crate::runner::run::Run;
use crate::runner::run::tasks::Submitted;
use plan::{Variant, Variation};
use results::{Combination, Fields, SweepResults, named_like};
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

/// A [`Run`] for every combination of some settings.
///
/// ```
/// use battlesim::{Rules, Run, Sweep};
///
/// let run = Run::new(Rules::default()).strategy("hunt".parse()?).games(1000);
/// let sweep = Sweep::new(run).vary("board", [4, 8, 10]).vary("density:hit", [4, 8]).play()?;
/// assert_eq!((sweep.runs().count(), sweep.unplayable()), (2, 1));
/// assert_eq!(sweep.to_table().rows().len(), 9);
/// # Ok::<(), battlesim::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Sweep {
    run: Run,
    variations: Vec<Variation>,
    change: Option<String>,
}

impl Sweep {
    /// Each setting is played as `run` says, but for what is varied. Its
    /// [`output`](Run::output) gets them all, and its [`control`](Run::control) follows them all.
    pub fn new(run: Run) -> Sweep {
        Sweep { run, variations: Vec::new(), change: None }
    }

    /// Gives `key` each of `values` in turn. It is `rules` (a preset, which the others override),
    /// `board`, `fleet`, `land`, `touch`, `reveal`, `salvo` or `placer`. Or it is a parameter, such
    /// as `density:hit` or one of a [family](crate::Strategy::family), whose values make strategies
    /// within each setting, each named with its value.
    pub fn vary(mut self, key: &str, values: impl IntoIterator<Item = impl ToString>) -> Sweep {
        let values = values.into_iter().map(|value| value.to_string().trim().to_owned()).collect();
        self.variations.push(Variation { key: key.trim().to_lowercase(), values });
        self
    }

    /// As [`SweepResults::change`]. The run must have a [baseline](Run::baseline).
    pub fn change(self, key: &str) -> Sweep {
        Sweep { change: Some(key.into()), ..self }
    }

    /// Plays the settings in turn. One that cannot be played gets a note. A sweep that is cancelled
    /// saves and gives the games that it has finished.
    ///
    /// # Errors
    ///
    /// [`Error::Input`] for a key or a value that makes no sense, for over 1,000 settings, or for a
    /// [`per_game`](Run::per_game) file. If no setting can be played, the error of the first. Also
    /// those of [`Run::play_watched`] that are about files and strategies.
    pub fn play(&self) -> Result<SweepResults> {
        self.play_after(|_, _| Ok(()))
    }

    /// `submit` may hand the games to an executor, once it is known which are left to play.
    fn play_after(
        &self,
        submit: impl FnOnce(&mut Sweeping, &[Variant]) -> Result<()>,
    ) -> Result<SweepResults> {
        if self.run.files.per_game.is_some() {
            refuse!([
                "a per-game file holds only one setting, so a sweep cannot write one; give ",
                Setting("per_game"),
                " to ",
                Call("run")
            ]);
        }
        let variants = plan::variants(&self.run.rules, &self.run.placer, &self.variations)?;
        let mut base = self.run.clone();
        base.strategies = plan::strategies(base.strategies, &self.variations)?;
        base.files = Files { vouched: base.files.vouched, ..Files::default() };
        base.clone().placer(Placer::Uniform).check()?;
        let mut inputs = base.inputs();
        inputs.extend(plan::input_files(&self.variations));
        self.run.files.check(&inputs)?;

        let mut sweeping = Sweeping {
            results: SweepResults::of_runs(Vec::new()),
            checkpoint: None,
            first_refusal: None,
            games_played: 0,
            submitted: BTreeMap::new(),
            base,
        };
        let variants = sweeping.prepare(variants);
        if let Some(key) = self.change.as_ref().filter(|_| sweeping.results.runs().next().is_some())
        {
            sweeping.results = sweeping.results.change(key)?;
        }
        sweeping.open(&self.run.files)?;
        submit(&mut sweeping, &variants)?;
        let ending = variants
            .iter()
            .enumerate()
            .try_for_each(|(index, variant)| sweeping.play(index, variant));
        sweeping.finish(ending)
    }
}

/// A sweep under way.
struct Sweeping {
    /// It has no files.
    base: Run,
    results: SweepResults,
    checkpoint: Option<Checkpoint<SweepResults>>,
    first_refusal: Option<Error>,
    /// In the settings that are done with.
    games_played: u64,
    /// The tasks that an executor has, by the index of their setting.
    submitted: BTreeMap<usize, Submitted>,
}

impl Sweeping {
    fn run_of(&self, variant: &Variant) -> Result<Run> {
        let mut run = self.base.clone();
        (run.rules, run.placer) = variant.rules_and_placer()?;
        run.check()?;
        Ok(run)
    }

    /// Lists every setting, with no games yet, so that a file shows what is still to come. It gives
    /// the variants that have one: two files may hold the same layouts.
    fn prepare(&mut self, mut variants: Vec<Variant>) -> Vec<Variant> {
        let mut seen = std::collections::BTreeSet::new();
        variants.retain(|variant| {
            let setting = match self.run_of(variant) {
                // How many layouts there are in all is not known yet.
                Ok(run) if run.placer == Placer::All => {
                    Combination::Playable(run.empty_results(MAX_GAMES))
                }
                Ok(run) => Combination::Playable(run.empty_results(run.most_games())),
                Err(refusal) => self.unplayable(variant.fields(), refusal),
            };
            let is_new = seen.insert(setting.fields());
            self.results.settings.extend(is_new.then_some(setting));
            is_new
        });
        variants
    }

    fn unplayable(&mut self, fields: Fields, refusal: Error) -> Combination {
        let reason = refusal.message();
        self.first_refusal.get_or_insert(refusal);
        let strategies =
            self.base.strategies.iter().map(|strategy| strategy.name().into()).collect();
        Combination::Unplayable { fields, strategies, reason }
    }

    /// Checks the output. If the sweep resumes, each setting gets the games that the file has of it.
    fn open(&mut self, files: &Files) -> Result<()> {
        self.checkpoint = Checkpoint::open(files, &self.results)?;
        let Some(checkpoint) = &mut self.checkpoint else { return Ok(()) };
        let Some(resumed) = checkpoint.resumed.take() else { return Ok(()) };
        let path = checkpoint.output.name();
        for saved in resumed.runs() {
            let run = self.results.settings.iter_mut().find_map(|setting| match setting {
                Combination::Playable(run) if run.setup == saved.setup => Some(run),
                _ => None,
            });
            match run {
                Some(run) => {
                    resume(run, named_like(saved, run), path, &files.vouched)?;
                    add_notes(&mut self.results.notes, run.notes.clone());
                }
                None if saved.games() == 0 => {}
                None => {
                    let (name, setup) = (path.display(), &saved.setup);
                    return Err(Error::Mismatch(format!(
                        "cannot resume {name}: it has games of {setup}, a setting that is not in this sweep"
                    ).into()));
                }
            }
        }
        Ok(())
    }

    fn play(&mut self, index: usize, variant: &Variant) -> Result<()> {
        let Some(results) = self.results.settings[index].results() else { return Ok(()) };
        let games_before = results.games();
        if !results.is_finished() && !self.base.control.is_cancelled() {
            match self.play_rest(index, variant) {
                Ok(()) | Err(Error::Cancelled) => {}
                Err(refusal) if refusal.is_bad_input() && games_before == 0 => {
                    self.results.settings[index] =
                        self.unplayable(self.results.settings[index].fields(), refusal);
                }
                Err(error) => return Err(error),
            }
        }
        self.games_played += self.results.settings[index].results().map_or(0, Results::games);
        Ok(())
    }

    fn play_rest(&mut self, index: usize, variant: &Variant) -> Result<()> {
        let (whole, done) = (self.base.control.clone(), self.games_played);
        // The later settings are taken to need as many games as this one.
        let left =
            self.results.settings[index..].iter().filter_map(Combination::results).count() as u64;
        let control = whole
            .clone()
            .on_progress(move |part| whole.report(done + part.done, done + left * part.total));
        let run = self.run_of(variant)?.control(control);
        let mut results = self.results.settings[index].results().expect("it can be played").clone();
        let mut saved = Ok(());
        let watch = |so_far: &Results| {
            if let Some(checkpoint) = &mut self.checkpoint
                && checkpoint.is_due()
                && saved.is_ok()
            {
                self.results.settings[index] = Combination::Playable(so_far.clone());
                saved = checkpoint.tick(&self.results).inspect_err(|_| run.control.cancel());
            }
        };
        let results = if let Some(tasks) = self.submitted.remove(&index) {
            run.gather(results, watch, |_, fold| run.collect(tasks, fold))?
        } else {
            let groundwork = Arc::new(run.groundwork()?);
            results.planned = groundwork.dealer.all().unwrap_or(results.planned);
            run.with_workers(results.planned, |workers| {
                run.play_rest(workers, groundwork, results, watch)
            })?
        };
        self.results.settings[index] = Combination::Playable(results);
        saved
    }

    fn finish(mut self, ending: Result<()>) -> Result<SweepResults> {
        if self.results.runs().next().is_none() {
            return ending.and(self.first_refusal.map_or(Ok(self.results), Err));
        }
        let saved = self.checkpoint.map_or(Ok(None), |file| file.finish(&self.results));
        let note = ending.and(saved)?;
        self.results.notes.extend(note);
        Ok(self.results)
    }
}

/// As for a run, and a setting may also go on towards its goal.
fn resume(run: &mut Results, mut saved: Results, path: &Path, vouched: &[String]) -> Result<()> {
    saved.until = run.until;
    let has_met_its_goal = saved.is_finished() && run.until.is_met(&saved);
    if run.setup.is_all() || has_met_its_goal {
        run.planned = saved.planned;
    }
    run.resume(saved, path, vouched)
}
