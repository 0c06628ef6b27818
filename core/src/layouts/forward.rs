//! Counts the [ways](super::ways) to get to each frontier: a broken-profile dynamic program.
//!
//! The frontiers whose first undecided cell is the same make a *layer*, and every move leads to a
//! later layer. The frontiers that wait for their turn are divided among *partitions* by their hashes,
//! one partition to a thread. A layer moves on in batches: threads list its moves, and then each partition
//! takes those that lead to it, in order. So the lists, and the memory that they hold after each
//! frontier, are the same for any number of threads.

use super::frontier::Frontier;
use super::ways::{FleetField, Moves, NO_SHIPS, WaysByFleet};
use crate::base::error::Result;
use crate::base::pool::parallel_map;
use crate::rules::cell::Cell;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::collections::BTreeMap;
use std::hash::BuildHasher;

/// What a frontier takes beside its list.
const WORDS_PER_FRONTIER: usize = 14;
/// Each partition looks at every move, so more would gain little.
const MOST_PARTITIONS: usize = 16;
/// Lists of so many words take about a millisecond to move on, which is worth a thread.
const WORDS_PER_THREAD: usize = 1 << 15;
/// The words of a batch, for each partition. A lone partition starts no threads, and so has small batches,
/// which waste less work when the count is given up.
const BATCH_WORDS: usize = 1 << 18;
const LONE_BATCH_WORDS: usize = 1 << 12;

type Reached = (Frontier, WaysByFleet);

/// The number of layouts, lowest word first.
///
/// `goes_on` gets each list that is done with, in order, and the words that are still held. The
/// result is `None` once it says `false`.
pub(crate) fn count_ways(
    moves: &Moves,
    threads: usize,
    goes_on: &mut dyn FnMut(Cell, Frontier, WaysByFleet, usize) -> bool,
) -> Result<Option<Vec<u64>>> {
    let threads = threads.min(MOST_PARTITIONS);
    let batch_words = if threads == 1 { LONE_BATCH_WORDS } else { threads * BATCH_WORDS };
    let mut partitions: Vec<Partition> = (0..threads).map(|_| Partition::new(moves)).collect();
    // There is one way to have placed nothing.
    let mut one_way = vec![moves.whole_fleet, 1];
    one_way.resize(moves.stride, 0);
    let mut held_words = partitions[0].add(moves.scan.start(), &one_way);
    while let Some(cell) = partitions.iter().filter_map(Partition::first_cell).min() {
        let mut layer = take_layer(&mut partitions, cell, held_words)?.into_iter();
        while layer.len() > 0 {
            let mut words = 0;
            let mut size = 0;
            while size < layer.len() && words < batch_words {
                words += words_of(&layer.as_slice()[size].1);
                size += 1;
            }
            let growths = move_on(moves, cell, &layer.as_slice()[..size], words, &mut partitions)?;
            for (growth, (frontier, ways)) in growths.into_iter().zip(&mut layer) {
                held_words = held_words + growth - words_of(&ways);
                if !goes_on(cell, frontier, ways, held_words) {
                    return Ok(None);
                }
            }
        }
    }
    let mut total = vec![0; moves.stride - 1];
    for partition in &partitions {
        add_words(&mut total, &partition.layouts);
    }
    Ok(Some(total))
}

/// The memory that a frontier takes with this list.
pub(crate) fn words_of(ways: &[u64]) -> usize {
    ways.len() + WORDS_PER_FRONTIER
}

/// The threads that lists of so many `words` are worth.
pub(crate) fn threads_for(words: usize, most_threads: usize) -> usize {
    (words / WORDS_PER_THREAD).clamp(1, most_threads)
}

/// Takes the layer of `cell` out of the partitions. It is sorted, because the order of a hash table
/// differs between platforms, and must not decide a refusal.
fn take_layer(partitions: &mut [Partition], cell: Cell, held_words: usize) -> Result<Vec<Reached>> {
    let threads = threads_for(held_words, partitions.len());
    let runs = parallel_map(threads, partitions.iter_mut().collect(), |partition| {
        let mut run = Vec::from_iter(partition.waiting.remove(&cell).unwrap_or_default());
        run.sort_unstable_by_key(|&(frontier, _)| frontier);
        run
    })?;
    let mut layer = Vec::new();
    for mut run in runs {
        layer.append(&mut run);
    }
    // This sort finds the runs, and only merges them.
    layer.sort_by_key(|&(frontier, _)| frontier);
    Ok(layer)
}

/// One move out of a batch.
struct Step {
    /// An index into the batch.
    from: u32,
    partition: u16,
    field: FleetField,
    to: Frontier,
}

/// Makes every move from `batch`, and gives the words that each of its frontiers added.
fn move_on(
    moves: &Moves,
    cell: Cell,
    batch: &[Reached],
    words: usize,
    partitions: &mut [Partition],
) -> Result<Vec<usize>> {
    let partition_count = partitions.len();
    let threads = threads_for(words, partition_count);
    let share = batch.len().div_ceil(threads);
    let steps = parallel_map(threads, (0..batch.len()).step_by(share).collect(), |first| {
        let mut steps = Vec::with_capacity(share);
        for (from, &(frontier, _)) in batch.iter().enumerate().skip(first).take(share) {
            moves.each(frontier, cell, |_, &field, to| {
                steps.push(Step {
                    from: from as u32,
                    partition: partition_of(&to, partition_count),
                    field,
                    to,
                });
            });
        }
        steps
    })?;
    let by_partition =
        parallel_map(threads, (0..).zip(partitions).collect(), |(index, partition)| {
            let mut growths = vec![0; batch.len()];
            let mut moved = Vec::new();
            for step in steps.iter().flatten().filter(|step| step.partition == index) {
                let (_, ways) = &batch[step.from as usize];
                moved.clear();
                for entry in ways.chunks_exact(moves.stride) {
                    let Some(fleet_left) = step.field.take(entry[0]) else { continue };
                    moved.push(fleet_left);
                    moved.extend(entry[1..].iter().copied());
                }
                growths[step.from as usize] += partition.add(step.to, &moved);
            }
            growths
        })?;
    Ok((0..batch.len())
        .map(|from| by_partition.iter().map(|growths| growths[from]).sum())
        .collect())
}

fn partition_of(frontier: &Frontier, partitions: usize) -> u16 {
    if partitions == 1 {
        return 0;
    }
    // A hash table uses the lowest and the highest bits, so these come from the middle.
    let fraction = usize::from((FxBuildHasher.hash_one(frontier) >> 32) as u16);
    ((fraction * partitions) >> u16::BITS) as u16
}

/// Threads write to their partitions all the time, so no two share a line of the cache.
#[repr(align(128))]
struct Partition<'a> {
    moves: &'a Moves<'a>,
    /// By their first undecided cell.
    waiting: BTreeMap<Cell, FxHashMap<Frontier, WaysByFleet>>,
    /// The number of layouts that were completed here, lowest word first.
    layouts: Vec<u64>,
    /// Working space.
    merged: WaysByFleet,
}

impl<'a> Partition<'a> {
    fn new(moves: &'a Moves) -> Self {
        let layouts = vec![0; moves.stride - 1];
        Partition { moves, waiting: BTreeMap::new(), layouts, merged: Vec::new() }
    }

    fn first_cell(&self) -> Option<Cell> {
        self.waiting.keys().next().copied()
    }

    /// Adds more ways to get to `frontier`, and gives the words that it holds more than before.
    fn add(&mut self, frontier: Frontier, mut entries: &[u64]) -> usize {
        let stride = self.moves.stride;
        if entries.first() == Some(&NO_SHIPS) {
            if self.moves.covers_all(&frontier) {
                add_words(&mut self.layouts, &entries[1..stride]);
            }
            entries = &entries[stride..];
        }
        if entries.is_empty() {
            return 0;
        }
        let Some(cell) = self.moves.scan.next_cell(&frontier) else { return 0 };
        let ways = self.waiting.entry(cell).or_default().entry(frontier).or_default();
        if ways.is_empty() {
            *ways = entries.to_vec();
            return words_of(ways);
        }
        self.merged.clear();
        let mut old = ways.chunks_exact(stride).peekable();
        for entry in entries.chunks_exact(stride) {
            while let Some(earlier) = old.next_if(|old| old[0] < entry[0]) {
                self.merged.extend(earlier.iter().copied());
            }
            let at = self.merged.len();
            self.merged.extend(entry.iter().copied());
            if let Some(same) = old.next_if(|old| old[0] == entry[0]) {
                add_words(&mut self.merged[at + 1..], &same[1..]);
            }
        }
        self.merged.extend(old.flatten());
        let growth = self.merged.len() - ways.len();
        ways.reserve_exact(growth);
        ways.clone_from(&self.merged);
        growth
    }
}

/// Adds in place, for a big integer to each entry would take several times the memory.
fn add_words(sum: &mut [u64], more: &[u64]) {
    let mut carry = 0;
    for (word, &more) in sum.iter_mut().zip(more) {
        carry += u128::from(*word) + u128::from(more);
        *word = carry as u64;
        carry >>= 64;
    }
}
