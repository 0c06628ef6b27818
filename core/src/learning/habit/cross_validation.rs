//! Chooses how much detail a fit may have, by five-fold cross-validation.
//!
//! Models are tried from the simplest up. One takes the place of the best so far only if it
//! predicts unseen layouts clearly better.

use super::kind::Prior;
use super::mixture::{Example, Fitter, Model};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::pool::parallel_map;
use std::ops::Range;

const FOLDS: usize = 5;
/// Once the folds hold so many layouts, no further one is fitted.
const ENOUGH_TESTED: usize = 300;
/// The widths of prior that are tried with one kind. More kinds keep the best of them.
const PRIOR_SCALES: [f64; 4] = [0.5, 1.0, 3.0, 15.0];
const MOST_KINDS: usize = 4;
const FEWEST_LAYOUTS_PER_KIND: usize = 40;
/// In standard errors, what a model must gain over one with fewer kinds, and over one with as many.
const MARGIN_FOR_A_KIND: f64 = 1.5;
const MARGIN_FOR_A_PRIOR: f64 = 0.5;
/// A gain in the mean log-likelihood that errors in the whole weights could make.
const NEGLIGIBLE_GAIN: f64 = 0.01;

const UNIFORM: Model = Model { kinds: 0, prior: Prior { scale: 1.0, tells_sides: false } };

/// The model that best predicts layouts which it was not fitted to. The `examples` must be in a
/// random order.
pub fn best_model(
    fitter: &Fitter,
    examples: &[&Example],
    threads: usize,
    control: &Control,
) -> Result<Model> {
    if examples.len() < 2 {
        return Ok(UNIFORM);
    }
    let folds = folds(examples.len());
    let tested = &examples[..folds[folds.len() - 1].end];
    let mut best = UNIFORM;
    let mut best_scores = fitter.log_likelihoods(&[], tested)?;
    let most_kinds = (examples.len() / FEWEST_LAYOUTS_PER_KIND).clamp(1, MOST_KINDS);
    for kinds in 1..=most_kinds {
        // The fit to all the layouts is one step more.
        control.report(kinds as u64 - 1, most_kinds as u64 + 1);
        let models = candidates(kinds, best.prior);
        let scores = held_out_scores(fitter, examples, &folds, &models, threads)?;
        for (model, scores) in models.into_iter().zip(scores) {
            let margin = if kinds > best.kinds { MARGIN_FOR_A_KIND } else { MARGIN_FOR_A_PRIOR };
            if is_better(&scores, &best_scores, margin) {
                best = model;
                best_scores = scores;
            }
        }
        // Two more kinds have gained nothing.
        if kinds >= best.kinds + 2 {
            break;
        }
    }
    Ok(best)
}

/// The layouts that each fold leaves out of its fit, and is tested on.
fn folds(layouts: usize) -> Vec<Range<usize>> {
    let size = layouts.div_ceil(FOLDS);
    let starts = (0..layouts.min(ENOUGH_TESTED)).step_by(size);
    starts.map(|start| start..layouts.min(start + size)).collect()
}

/// The models to try with so many `kinds`, simplest first.
fn candidates(kinds: usize, best: Prior) -> Vec<Model> {
    let scales = if kinds == 1 { &PRIOR_SCALES[..] } else { &[best.scale] };
    let mut models = Vec::new();
    for tells_sides in [false, true] {
        for &scale in scales {
            models.push(Model { kinds, prior: Prior { scale, tells_sides } });
        }
    }
    models
}

/// For each model, the log-likelihood of each tested layout under the fit that left it out. Every
/// model and fold is a task of its own.
fn held_out_scores(
    fitter: &Fitter,
    examples: &[&Example],
    folds: &[Range<usize>],
    models: &[Model],
    threads: usize,
) -> Result<Vec<Vec<f64>>> {
    let score = |(model, fold): (Model, &Range<usize>)| {
        let training = [&examples[..fold.start], &examples[fold.end..]].concat();
        let kinds = fitter.fit(&training, model)?;
        fitter.log_likelihoods(&kinds, &examples[fold.clone()])
    };
    let tasks = models.iter().flat_map(|&model| folds.iter().map(move |fold| (model, fold)));
    let by_task = parallel_map(threads, tasks.collect(), score)?;
    let by_task: Vec<Vec<f64>> = by_task.into_iter().collect::<Result<_>>()?;
    Ok(by_task.chunks(folds.len()).map(|by_fold| by_fold.concat()).collect())
}

/// Whether `scores` beat the `others` on the same layouts by a `margin` of so many standard errors.
fn is_better(scores: &[f64], others: &[f64], margin: f64) -> bool {
    let gains: Vec<f64> = scores.iter().zip(others).map(|(score, other)| score - other).collect();
    let count = gains.len() as f64;
    let mean = gains.iter().sum::<f64>() / count;
    let squares: f64 = gains.iter().map(|gain| (gain - mean) * (gain - mean)).sum();
    let variance = squares / (count - 1.0);
    mean > NEGLIGIBLE_GAIN + margin * (variance / count).sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn folds_cover_the_layouts_until_enough_are_tested() {
        assert_eq!(folds(2), [0..1, 1..2]);
        assert_eq!(folds(11), [0..3, 3..6, 6..9, 9..11]);
        assert_eq!(folds(750), [0..150, 150..300]);
        assert_eq!(folds(700), [0..140, 140..280, 280..420]);
    }
}
