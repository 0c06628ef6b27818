//! `adaptive`: it weighs several habits as the answers come in.

use super::belief::{BeliefTables, has_room};
use super::cache::cached;
use super::engine::book::sharing_an_opening;
use super::lookahead::scorer::Scorer;
use super::lookahead::weights::Weights;
use super::strategy::{Context, Expectation, Nature, Strategy};
use crate::base::error::Result;
use crate::base::simd::Simd;
use crate::exact::habit_odds::whole_weight;
use crate::exact::odds::Effort;
use crate::layouts::Habit;
use crate::layouts::habit::{HabitKind, Weighting};
use crate::rules::{Berth, Rules};

/// What it has seen of its opponent never rules a kind out: each keeps this part of its share.
const DOUBT: f64 = 0.2;
/// The share of the kind that lies where earlier fleets did, before that has been put to the test.
const REPEATING: f64 = 0.15;

/// For an opponent whose earlier `fleets` are known.
pub fn strategy(name: &str, fleets: Vec<Vec<Berth>>) -> Strategy {
    let tables = cached(1, move |context: Context| {
        Ok(BeliefTables::new(context.rules, kinds(context.rules, &fleets, context.simd)?))
    });
    let make = move |context: Context| {
        Ok(Scorer::new(context, &*tables(context)?, Weights::shipped(context.rules, false)))
    };
    Strategy::from_parts(name, Nature::Deterministic, make, sharing_an_opening())
        .with_fit(|rules| Weights::shipped(rules, false).fit(rules, false))
        .with_expectation(Expectation::Inferred)
}

impl Habit {
    /// What `adaptive` believes of a stranger: the named habits that fit these rules, each with its
    /// share. Under it, the chances of a position weigh those habits by the answers so far.
    ///
    /// ```
    /// # use battlesim_core as battlesim;
    /// use battlesim::{Habit, History, analyze, analyze_expecting};
    ///
    /// let history = History::parse(&"board 5, fleet 3,2".parse()?, "A1 hit, B1 sunk 2")?;
    /// let inferred = analyze_expecting(&history, &Habit::unknown(history.rules())?)?;
    /// assert!(inferred.chance("E5".parse()?) > analyze(&history)?.chance("E5".parse()?));
    /// # Ok::<(), battlesim::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Input`](crate::Error::Input) if `BATTLESIM_SIMD` names what this CPU lacks.
    pub fn unknown(rules: &Rules) -> Result<Habit> {
        let (simd, mut kinds) = (Simd::chosen()?, Vec::new());
        for kind in usual_mixture(rules)? {
            let weighting = Weighting::new(rules, &kind, kind.share)?;
            // The uniform kind comes first, and stays even where the fleet does not fit.
            if kinds.is_empty() || whole_weight(rules, &weighting, simd, Effort::GLANCE).1 > 0.0 {
                kinds.push(kind);
            }
        }
        Ok(Habit::of_kinds(rules.board(), kinds))
    }
}

/// Before any fleet has been seen.
fn usual_mixture(rules: &Rules) -> Result<[HabitKind; 4]> {
    let board = rules.board();
    let people = Habit::PEOPLE.kinds(board).unwrap_or_else(|_| vec![HabitKind::level(rules)]);
    let kinds = [
        (0.69, &HabitKind::default()),
        (0.06, &people[0]),
        (0.15, &Habit::APART.kinds(board)?[0]),
        (0.10, &Habit::EDGE.kinds(board)?[0]),
    ];
    Ok(kinds.map(|(share, kind)| HabitKind { share, ..kind.clone() }))
}

fn usual_kinds(rules: &Rules) -> Result<Vec<Weighting>> {
    let mixture = usual_mixture(rules)?;
    let kinds = mixture.iter().map(|kind| Weighting::new(rules, kind, kind.share));
    Ok(kinds.collect::<Result<Vec<_>>>()?.into_iter().filter(has_room).collect())
}

/// Each kind's share grows with the chance that it gave the `fleets`.
fn kinds(rules: &Rules, fleets: &[Vec<Berth>], simd: Simd) -> Result<Vec<Weighting>> {
    let mut kinds = usual_kinds(rules)?;
    if fleets.is_empty() {
        return Ok(kinds);
    }
    let whole = |kind: &Weighting| whole_weight(rules, kind, simd, Effort::GLANCE).1;
    let mut wholes: Vec<f64> = kinds.iter().map(whole).collect();
    kinds.push(repeating(rules, &[])?);
    wholes.push(wholes[0]);
    let last = kinds.len() - 1;
    let mut shares: Vec<f64> = kinds.iter().map(|kind| kind.share).collect();
    for (seen, fleet) in fleets.iter().enumerate() {
        for ((share, kind), whole) in shares.iter_mut().zip(&kinds).zip(&wholes) {
            *share *= kind.of_layout(fleet) / whole.max(f64::MIN_POSITIVE);
        }
        let total = shares.iter().sum::<f64>().max(f64::MIN_POSITIVE);
        for (share, kind) in shares.iter_mut().zip(&kinds) {
            *share = (1.0 - DOUBT) * *share / total + DOUBT * kind.share;
        }
        kinds[last] = repeating(rules, &fleets[..=seen])?;
        wholes[last] = whole(&kinds[last]);
    }
    Ok(kinds.into_iter().zip(shares).map(|(kind, share)| kind.with_share(share)).collect())
}

/// A kind in which each ship is as likely to lie where it lay in any one of the `fleets` as
/// anywhere else at all.
fn repeating(rules: &Rules, fleets: &[Vec<Berth>]) -> Result<Weighting> {
    let mut kind = HabitKind::default();
    for &berth in fleets.iter().flatten() {
        let anywhere = rules.berths(berth.shape()).count() as f64;
        *kind.berths.entry(berth).or_insert(1.0) += anywhere;
    }
    Weighting::new(rules, &kind, REPEATING)
}
