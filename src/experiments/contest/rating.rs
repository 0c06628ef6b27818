//! Bradley–Terry ratings on the Elo scale.
//!
//! Pairs share solo games, so their results are not independent. The intervals come from a
//! jackknife over whole games, which needs no such assumption.

use super::record::{Record, Scoreboard};
use crate::stats::Estimate;

/// Each pair starts with a drawn tenth of a game, which keeps an unbeaten rating finite.
const PRIOR: f64 = 0.05;

/// With fewer games for each pair, the jackknife's intervals are too short.
pub(crate) const FEWEST_GAMES: u64 = 20;

/// Ratings that average zero. Where some sides never took a point off the others, the data set
/// no bound on the gap, and there are no intervals.
pub(super) fn ratings(scoreboard: &Scoreboard, sides: &[usize]) -> Vec<Estimate> {
    let all = scoreboard.records_of(sides, None);
    let mut partial_fits = Vec::new();
    if !all.is_empty()
        && is_connected(&points(&all, sides, 0.0))
        && scoreboard.games >= FEWEST_GAMES
    {
        for group in 0..scoreboard.groups_used() {
            let others = scoreboard.records_of(sides, Some(group));
            partial_fits.push(fit(&points(&others, sides, PRIOR)));
        }
    }
    let estimate = |(side, rating): (usize, f64)| {
        let partial: Vec<f64> = partial_fits.iter().map(|fit| fit[side]).collect();
        Estimate::jackknife(rating, &partial)
    };
    let fitted =
        if all.is_empty() { vec![0.0; sides.len()] } else { fit(&points(&all, sides, PRIOR)) };
    fitted.into_iter().enumerate().map(estimate).collect()
}

/// What each of `sides` took off each other one, and a `prior` more if they have met.
pub(crate) fn points(records: &[Record], sides: &[usize], prior: f64) -> Vec<Vec<f64>> {
    let mut points = vec![vec![0.0; sides.len()]; sides.len()];
    for record in records {
        let place = |side| sides.iter().position(|&other| other == side);
        let [Some(a), Some(b)] = record.sides.map(place) else { continue };
        points[a][b] = record.points(0) + prior;
        points[b][a] = record.points(1) + prior;
    }
    points
}

fn is_connected(points: &[Vec<f64>]) -> bool {
    let reaches_all = |start: usize| {
        let mut reached = vec![start];
        let beaten = |reached: &[usize], side| reached.iter().any(|&by| points[by][side] > 0.0);
        while let Some(side) =
            (0..points.len()).find(|side| !reached.contains(side) && beaten(&reached, *side))
        {
            reached.push(side);
        }
        reached.len() == points.len()
    };
    (0..points.len()).all(reaches_all)
}

/// By Newman's iteration (2023).
pub(super) fn fit(points: &[Vec<f64>]) -> Vec<f64> {
    let mut strengths = vec![1.0_f64; points.len()];
    for _ in 0..5000 {
        let mut settled = true;
        for own in 0..points.len() {
            let (mut won, mut lost) = (0.0, 0.0);
            for other in (0..points.len()).filter(|&other| other != own) {
                let both = strengths[own] + strengths[other];
                won += points[own][other] * strengths[other] / both;
                lost += points[other][own] / both;
            }
            settled &= (won / lost / strengths[own] - 1.0).abs() < 1e-12;
            strengths[own] = won / lost;
        }
        if settled {
            break;
        }
    }
    let mean = strengths.iter().map(|strength| strength.log10()).sum::<f64>() / points.len() as f64;
    strengths.iter().map(|strength| 400.0 * (strength.log10() - mean)).collect()
}
