//! Joins the odds of a habit's kinds, with their errors.

use crate::exact::odds::Odds;
use crate::exact::sampler::Sampled;

/// What one kind adds to a mixture.
pub(super) struct Part {
    pub odds: Odds,
    /// In proportion to the chance of the kind, given the answers.
    pub weight: f64,
    /// Of that weight; `None` where it is exact.
    pub relative_variance: Option<f64>,
}

/// It `is_in_doubt` if some kind is left out only because sampling found no layout of it.
pub(super) fn mixed(parts: &[Part], cells: usize, is_in_doubt: bool) -> Odds {
    let total: f64 = parts.iter().map(|part| part.weight).sum();
    let estimate = |index: usize| {
        let of_part = |part: &Part| part.odds.chance(index).unwrap_or_default();
        let chance = parts.iter().map(|part| part.weight * of_part(part).0).sum::<f64>() / total;
        let mut variance = 0.0;
        for part in parts {
            let (share, (part_chance, error)) = (part.weight / total, of_part(part));
            let gap = part_chance - chance;
            let of_the_share = gap * gap * part.relative_variance.unwrap_or(0.0);
            variance += share * share * (error * error + of_the_share);
        }
        (chance, variance.sqrt())
    };
    let chances = (0..cells).map(estimate);
    let mut by_berth = Vec::new();
    for part in parts {
        let scaled = |(berth, chance): (_, f64)| (berth, chance * part.weight / total);
        by_berth.extend(part.odds.by_berth().into_iter().map(scaled));
    }
    if !is_in_doubt && parts.iter().all(|part| part.relative_variance.is_none()) {
        return Odds::Weighted(chances.map(|(chance, _)| chance).collect(), by_berth);
    }
    let draws =
        |part: &Part| if let Odds::Sampled(sampled) = &part.odds { sampled.draws } else { 0 };
    let draws = parts.iter().map(draws).sum();
    Odds::Sampled(Sampled {
        layouts: total,
        relative_variance: 0.0,
        draws,
        chances: chances.collect(),
        by_berth,
    })
}
