//! Compares strategies only with those that played under the same setting.

use super::comparison::{Comparison, Samples, differing_settings, in_words, read};
use super::sample::Sample;
use crate::base::error::Result;
use crate::base::text::{joined, printable};
use crate::experiments::sweep::results::SETTING_COLUMNS;
use crate::formats::options::TableOptions;
use std::collections::BTreeMap;
use std::path::Path;

/// A [`Comparison`] for each setting. It prints as the command's tables.
#[derive(Clone, Debug, PartialEq)]
pub struct ComparisonBySetting {
    /// In the order that the files have them. Each has p-values that are adjusted within it.
    pub settings: Vec<Comparison>,
    /// What makes a figure mean less than it seems to.
    pub warnings: Vec<String>,
    /// The names of what sets them apart.
    pub(crate) differing: Vec<&'static str>,
    /// What sets each one apart, in words.
    pub(crate) titles: Vec<String>,
    /// What each one's files say of it.
    pub(crate) values: Vec<BTreeMap<&'static str, String>>,
}

/// As [`compare`](crate::compare), with only the pairs that share a board, a fleet, their other rules
/// and a placer.
///
/// # Errors
///
/// As for that.
pub fn compare_by_setting(
    paths: &[impl AsRef<Path>],
    options: &TableOptions,
) -> Result<ComparisonBySetting> {
    read(paths, options)?.by_setting()
}

impl Samples {
    fn groups(&self) -> Vec<Vec<&Sample>> {
        let differing = differing_settings(&self.samples);
        let mut indices = BTreeMap::new();
        let mut groups: Vec<Vec<&Sample>> = Vec::new();
        for sample in &self.samples {
            let key: Vec<_> = differing.iter().map(|name| sample.traits.get(name)).collect();
            let index = *indices.entry(key).or_insert(groups.len());
            groups.resize_with(groups.len().max(index + 1), Vec::new);
            groups[index].push(sample);
        }
        groups
    }

    /// Whether there are several settings, and some has a pair of its own.
    #[cfg(feature = "cli")]
    pub fn has_pairs_in_several_settings(&self) -> bool {
        (2..self.samples.len()).contains(&self.groups().len())
    }

    pub fn by_setting(self) -> Result<ComparisonBySetting> {
        let differing = differing_settings(&self.samples);
        let (mut settings, mut titles, mut values) = (Vec::new(), Vec::new(), Vec::new());
        for group in self.groups() {
            let words = differing.iter().filter_map(|name| in_words(group[0], &self.samples, name));
            titles.push(printable(&joined(words, ", ")));
            let mut traits = group[0].traits.clone();
            traits.retain(|name, _| SETTING_COLUMNS.contains(name) || differing.contains(name));
            values.push(traits);
            let samples = group.into_iter().cloned().collect();
            settings.push(Samples { samples, warnings: Vec::new() }.all_pairs()?);
        }
        Ok(ComparisonBySetting { settings, warnings: self.warnings, differing, titles, values })
    }
}
