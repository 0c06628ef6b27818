//! Every pair of some samples: their labels, their differences and their p-values.

use super::files;
use super::sample::{self, MAX_SAMPLES, SETTINGS, Sample};
use crate::base::error::{Result, refuse};
use crate::base::message::Mention::Switch;
use crate::base::text::joined;
use crate::formats::options::TableOptions;
use crate::formats::reader::TextFile;
use crate::runner::results::Results;
use crate::runner::results::basis::Basis;
use crate::runner::results::setup::is_implied;
use crate::runner::results::summary::{Difference, Summary};
use crate::stats::holm;
use crate::system::output::resolved;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// Every pair of some strategies' results. It prints as the command's tables.
#[derive(Clone, Debug, PartialEq)]
pub struct Comparison {
    /// A summary for each strategy, named with whatever sets it apart from the others.
    pub summaries: Vec<Summary>,
    /// Each pair of them.
    pub pairs: Vec<Pair>,
    /// What makes a figure mean less than it seems to.
    pub warnings: Vec<String>,
    /// The settings that all the files which give them agree on.
    pub(crate) shared: Vec<(&'static str, String)>,
}

/// Two strategies of a [`Comparison`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pair {
    /// The index of the first among the summaries.
    pub a: usize,
    /// That of the second.
    pub b: usize,
    /// The mean of `a` less that of `b`.
    pub difference: Difference,
    /// Its p-value, adjusted by Holm's method over all the pairs.
    pub p: Option<f64>,
    /// The chance that `a` needs fewer shots than `b`, on independent layouts.
    pub a_faster: Option<f64>,
    /// The difference with the luck taken out, if both runs were to [`adjust`](crate::Run::adjust).
    pub adjusted: Option<Difference>,
}

/// Compares the strategies in results files, per-game files, other programs' tables and lists of
/// scores. The path `-` is standard input.
///
/// # Errors
///
/// [`Error::Input`](crate::Error::Input), with the file, the line and the cause. A table is refused
/// if a column looks as if it would change the result, until `options` say what it is.
pub fn compare(paths: &[impl AsRef<Path>], options: &TableOptions) -> Result<Comparison> {
    read(paths, options)?.all_pairs()
}

/// What some files hold, before it is compared.
#[derive(Clone)]
pub(crate) struct Samples {
    pub(super) samples: Vec<Sample>,
    pub(super) warnings: Vec<String>,
}

impl Samples {
    fn new(mut samples: Vec<Sample>, warnings: Vec<String>) -> Result<Samples> {
        if samples.is_empty() {
            refuse!("there are no games to compare");
        }
        share_settings(&mut samples);
        share_lists(&mut samples);
        Ok(Samples { samples, warnings })
    }

    pub fn all_pairs(self) -> Result<Comparison> {
        if self.samples.len() > MAX_SAMPLES {
            refuse!([
                "there are over {MAX_SAMPLES} strategies and settings; merge shards first, or add ",
                Switch("by_setting")
            ]);
        }
        Ok(compare_samples(&self.samples, self.warnings))
    }
}

pub(crate) fn read(paths: &[impl AsRef<Path>], options: &TableOptions) -> Result<Samples> {
    let mut seen = BTreeSet::new();
    let files = paths.iter().map(AsRef::as_ref).map(|path| {
        if !seen.insert(resolved(path)) {
            refuse!("{} is given twice", path.display());
        }
        Ok((TextFile::open(path)?, path))
    });
    read_files(files, options)
}

impl Comparison {
    /// Compares the strategies of results in memory. Those of one run are paired, and so are others
    /// that met the same layouts, if their runs were to [`keep_scores`](crate::Run::keep_scores).
    ///
    /// # Errors
    ///
    /// [`Error::Input`](crate::Error::Input) if there are no games, or over 500 strategies.
    pub fn of<'a>(runs: impl IntoIterator<Item = &'a Results>) -> Result<Comparison> {
        let mut samples = Vec::new();
        let mut warnings = Vec::new();
        for (number, results) in (1..).zip(runs) {
            samples.extend(sample::of_results(results, &format!("run {number}"), &mut warnings));
        }
        Samples::new(samples, warnings)?.all_pairs()
    }
}

pub(crate) fn read_files<'a>(
    files: impl IntoIterator<Item = Result<(TextFile, &'a Path)>>,
    options: &TableOptions,
) -> Result<Samples> {
    let (samples, warnings) = files::read(files, options)?;
    Samples::new(samples, warnings)
}

fn compare_samples(samples: &[Sample], mut warnings: Vec<String>) -> Comparison {
    let differing = differing_settings(samples);
    if differing == ["setup"] {
        warnings.push(
            "the setups differ in their rules, placer or seed, and some files do not record which"
                .into(),
        );
    } else if !differing.is_empty() {
        let names = joined(&differing, ", ");
        warnings.push(format!(
            "the games differ in {names}, so a difference in scores may not be caused by the strategies"
        ));
    }
    let agreed = |&name| {
        let value = samples.iter().find_map(|sample| sample.traits.get(name))?;
        samples
            .iter()
            .all(|sample| sample.traits.get(name) == Some(value))
            .then(|| (name, value.clone()))
    };
    let names = ["board", "fleet", "land", "touch", "reveal", "salvo", "placer", "seed"];
    let mut shared: Vec<_> = names.iter().filter_map(agreed).collect();
    shared.retain(|(name, value)| !is_implied(name, value));
    let labelled = |sample: &Sample| Summary {
        name: label(sample, samples, &differing),
        ..sample.summary.clone()
    };
    Comparison {
        summaries: samples.iter().map(labelled).collect(),
        shared,
        pairs: pairs(samples),
        warnings,
    }
}

/// A per-game file of version 0.2 or earlier has only a digest of its settings, which another file
/// may spell out.
fn share_settings(samples: &mut [Sample]) {
    let whole = samples.iter().rev().filter(|sample| sample.traits.contains_key("seed"));
    let spelt: BTreeMap<_, _> =
        whole.map(|sample| (sample.traits["setup"].clone(), sample.traits.clone())).collect();
    for sample in samples {
        if let Some(twin) = sample.traits.get("setup").and_then(|setup| spelt.get(setup)) {
            sample.traits.extend(
                SETTINGS.into_iter().chain(["seed"]).map(|name| (name, twin[name].clone())),
            );
        }
    }
}

/// A per-game file of version 0.1 does not say that its games are of a list, but another file may.
fn share_lists(samples: &mut [Sample]) {
    let list_of = |sample: &Sample| match sample.summary.basis {
        list @ (Basis::List(_) | Basis::UnknownList) => {
            Some((sample.traits.get("setup")?.clone(), list))
        }
        _ => None,
    };
    let lists: BTreeMap<_, _> = samples.iter().filter_map(list_of).collect();
    for sample in samples.iter_mut().filter(|sample| sample.summary.basis == Basis::Sample) {
        if let Some(&list) = sample.traits.get("setup").and_then(|setup| lists.get(setup)) {
            sample.summary.basis = list;
        }
    }
}

fn differs<'a>(samples: impl IntoIterator<Item = &'a Sample>, name: &str) -> bool {
    samples.into_iter().filter_map(|sample| sample.traits.get(name)).collect::<BTreeSet<_>>().len()
        > 1
}

pub(super) fn differing_settings(samples: &[Sample]) -> Vec<&'static str> {
    // Where every setup is spelt out, the digests add nothing but the seed.
    let opaque =
        samples.iter().any(|s| s.traits.contains_key("setup") && !s.traits.contains_key("seed"));
    SETTINGS
        .into_iter()
        .filter(|&name| differs(samples, name) && (name != "setup" || opaque))
        .collect()
}

fn label(sample: &Sample, all: &[Sample], differing: &[&'static str]) -> String {
    let agree = |other: &Sample, name| other.traits.get(name) == sample.traits.get(name);
    let mut alike: Vec<&Sample> =
        all.iter().filter(|other| other.summary.name == sample.summary.name).collect();
    alike.retain(|other| differing.iter().all(|name| agree(other, name)));
    let mut shown = differing.to_vec();
    for name in &["revision", "seed", "shard", "file", "identity"] {
        if differs(alike.iter().copied(), name) {
            shown.push(name);
            alike.retain(|other| agree(other, name) || !other.traits.contains_key(name));
        }
    }
    let mut parts: Vec<_> = shown.iter().filter_map(|name| in_words(sample, all, name)).collect();
    parts.dedup();
    // Runs that were joined in one file may differ in nothing but their games.
    alike.retain(|other| other.traits == sample.traits);
    if alike.len() > 1 {
        let index = alike.iter().position(|&other| std::ptr::eq(other, sample));
        parts.extend(index.map(|index| format!("run {}", index + 1)));
    }
    let name = &sample.summary.name;
    if parts.is_empty() { name.clone() } else { format!("{name} ({})", parts.join("; ")) }
}

/// What a label says of a trait. A setup's digest gives way to its file, if the file has no other.
/// Placers that are known only by their digests are numbered.
pub(super) fn in_words(sample: &Sample, all: &[Sample], name: &str) -> Option<String> {
    let (value, file) = (sample.traits.get(name)?, &sample.traits["file"]);
    let of_file = all.iter().filter(|other| other.traits["file"] == *file);
    if name == "setup" && !differs(of_file, name) {
        return Some(format!("file {file}"));
    }
    let kind_of = |placer: &str| {
        let (kind, digest) = placer.split_once(':')?;
        u64::from_str_radix(digest, 16).ok().map(|_| kind.to_owned())
    };
    if let Some(kind) = kind_of(value).filter(|_| name == "placer") {
        let earlier = all
            .iter()
            .filter_map(|other| other.traits.get(name))
            .take_while(|&other| other != value);
        let alike =
            BTreeSet::from_iter(earlier.filter(|other| kind_of(other).as_ref() == Some(&kind)));
        return Some(format!("placer {kind} {}", alike.len() + 1));
    }
    Some(format!("{name} {value}"))
}

fn pairs(samples: &[Sample]) -> Vec<Pair> {
    let pair = |(a, b): (usize, usize)| {
        let (first, second) = (&samples[a].summary, &samples[b].summary);
        let difference = Difference::new(first, second, samples[a].paired_with(&samples[b]))?;
        let a_faster = first.histogram.chance_below(&second.histogram);
        let paired = difference.is_paired().then(|| samples[a].adjusted_with(&samples[b]));
        let adjusted = Difference::adjusted(first, second, paired.flatten());
        Some(Pair { a, b, difference, p: difference.estimate.p(), a_faster, adjusted })
    };
    let indices = (0..samples.len()).flat_map(|a| (a + 1..samples.len()).map(move |b| (a, b)));
    let mut pairs: Vec<Pair> = indices.filter_map(pair).collect();
    let p_values = holm(&pairs.iter().map(|pair| pair.p).collect::<Vec<_>>());
    for (pair, p) in pairs.iter_mut().zip(p_values) {
        pair.p = p;
    }
    pairs
}
