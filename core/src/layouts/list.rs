//! Layouts that are given, not drawn.

use super::layout::{Layouts, canonical, check_layout};
use super::source::Source;
use crate::base::error::{Error, Result, refuse};
use crate::base::rng::Rng;
use crate::rules::{Berth, Rules};
use rustc_hash::FxHashMap;
use std::path::Path;
use std::sync::Arc;

/// How much evidence a list of layouts holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ListSize {
    pub layouts: u64,
    /// How many different layouts it is worth, which is fewer if some come twice.
    pub cases: u64,
}

/// One or more legal layouts, for [`Placer::List`](crate::Placer::List).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LayoutList {
    rules: Rules,
    layouts: Arc<Layouts>,
    digest: String,
    cases: u64,
    pub(super) source: Source,
}

impl LayoutList {
    /// `layouts` must be legal under `rules`, and not empty.
    pub(crate) fn new(rules: &Rules, layouts: Layouts) -> LayoutList {
        LayoutList {
            rules: rules.clone(),
            digest: layouts.digest(),
            cases: layouts.cases(),
            layouts: Arc::new(layouts),
            source: Source::default(),
        }
    }

    pub(crate) fn read_from(self, path: &Path) -> LayoutList {
        LayoutList { source: Source(Some(path.into())), ..self }
    }

    /// From layouts that may be illegal, with their ships in any order.
    #[doc(hidden)]
    pub fn checking(
        rules: &Rules,
        layouts: impl IntoIterator<Item = impl AsRef<[Berth]>>,
    ) -> Result<LayoutList> {
        let mut list = Layouts::new(rules);
        for (number, ships) in (1_u64..).zip(layouts) {
            let layout = check_layout(rules, ships.as_ref().to_vec())
                .map_err(|cause| Error::IllegalLayout(format!("layout {number}: {cause}")))?;
            list.push(&layout);
        }
        if list.len() == 0 {
            refuse!("a list needs at least one layout");
        }
        Ok(LayoutList::new(rules, list))
    }

    /// As [`LayoutList::new`].
    pub(super) fn of_layouts(
        rules: &Rules,
        layouts: impl IntoIterator<Item = impl AsRef<[Berth]>>,
    ) -> LayoutList {
        let mut list = Layouts::new(rules);
        for layout in layouts {
            list.push(layout.as_ref());
        }
        LayoutList::new(rules, list)
    }

    pub(super) fn len(&self) -> u64 {
        self.layouts.len() as u64
    }

    pub(super) fn size(&self) -> ListSize {
        ListSize { layouts: self.len(), cases: self.cases }
    }

    pub(super) fn digest(&self) -> &str {
        &self.digest
    }

    /// The list, if its layouts are layouts under `rules` too.
    #[doc(hidden)]
    pub fn checked(&self, rules: &Rules) -> Result<LayoutList> {
        if !rules.places_as(&self.rules) {
            refuse!("the layouts were read for other rules: {}", self.rules);
        }
        Ok(self.clone())
    }

    #[doc(hidden)]
    pub fn iter(&self) -> impl Iterator<Item = &[Berth]> {
        self.layouts.iter()
    }

    pub(super) fn for_game(&self, game: u64) -> &[Berth] {
        self.layouts.get(((game - 1) % self.len()) as usize)
    }

    /// Two lists that share no layout. New layouts go to each in turn, and a repeat joins its like.
    pub(super) fn halves(&self) -> Result<[LayoutList; 2]> {
        let mut half_of = FxHashMap::default();
        let mut halves = [Vec::new(), Vec::new()];
        for layout in self.layouts.iter() {
            let next = half_of.len() % 2;
            let half = *half_of.entry(canonical(layout)).or_insert(next);
            halves[half].push(layout);
        }
        if half_of.len() < 2 {
            refuse!(
                "a search measures its result on layouts that it has not seen, so the file \
                 must have two or more that differ"
            );
        }
        Ok(halves.map(|half| LayoutList::of_layouts(&self.rules, half)))
    }

    /// The first `count` layouts in a random order of them all.
    #[doc(hidden)]
    pub fn sampled(&self, count: u64, rng: &mut Rng) -> LayoutList {
        let mut layouts: Vec<_> = self.layouts.iter().collect();
        rng.shuffle(&mut layouts);
        layouts.truncate(count as usize);
        LayoutList::of_layouts(&self.rules, layouts)
    }
}
