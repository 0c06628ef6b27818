//! The rayon pools that all parallel computation runs on.
//!
//! Each call has a private pool, no larger than its work, whose threads end with the call. So no
//! idle thread spins, and a process that forks between calls can go on using the library. Rayon's
//! global pool is never used.

use super::error::{Result, failure, refuse};
use rayon::prelude::*;
use rayon::{ThreadBuilder, ThreadPool, ThreadPoolBuilder};
use std::sync::Mutex;

/// The most threads that any work may use.
pub const MAX_THREADS: usize = 1024;

/// The cores that this process may use. WebAssembly has one.
pub fn default_threads() -> usize {
    std::thread::available_parallelism().map_or(1, |cores| cores.get().min(MAX_THREADS))
}

pub fn check_threads(threads: usize) -> Result<()> {
    if !(1..=MAX_THREADS).contains(&threads) {
        refuse!("the number of threads must be 1 to {MAX_THREADS}, not {threads}");
    }
    Ok(())
}

fn with_pool(threads: usize, work: &mut dyn FnMut(&ThreadPool)) -> Result<()> {
    ThreadPoolBuilder::new()
        .num_threads(threads.max(1))
        .build_scoped(ThreadBuilder::run, work)
        .map_err(|cause| failure!("cannot start {threads} threads: {cause}"))
}

/// Has each of so many threads `serve`, while the calling thread does `lead`. It returns once all
/// have ended, and passes on any panic.
pub fn broadcast(threads: usize, serve: &(dyn Fn() + Sync), lead: &mut dyn FnMut()) -> Result<()> {
    with_pool(threads, &mut |pool| {
        pool.in_place_scope(|scope| {
            scope.spawn_broadcast(|_, _| serve());
            lead();
        });
    })
}

/// It is not generic, so that rayon's large machinery is compiled once.
fn for_each_index(threads: usize, count: usize, task: &(dyn Fn(usize) + Sync)) -> Result<()> {
    // Tasks are few and uneven, so each is a job of its own for an idle thread to take.
    let in_parallel = || (0..count).into_par_iter().with_max_len(1).for_each(task);
    with_pool(threads, &mut |pool| pool.install(in_parallel))
}

/// The result of `task` for each item, in their order. With one thread or one item, and in
/// WebAssembly, the calling thread does it all.
pub fn parallel_map<I: Send, T: Send>(
    threads: usize,
    items: Vec<I>,
    task: impl Fn(I) -> T + Sync,
) -> Result<Vec<T>> {
    check_threads(threads)?;
    let threads = threads.min(items.len());
    if threads <= 1 || cfg!(target_family = "wasm") {
        return Ok(items.into_iter().map(task).collect());
    }
    // Each slot has an item at first, and its result in the end.
    let slots = Vec::from_iter(items.into_iter().map(|item| Mutex::new((Some(item), None))));
    for_each_index(threads, slots.len(), &|index| {
        let mut slot = slots[index].lock().expect("one task has it");
        slot.1 = slot.0.take().map(&task);
    })?;
    Ok(slots.into_iter().filter_map(|slot| slot.into_inner().ok()?.1).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_keep_their_order_for_any_threads() {
        for threads in [1, 2, 7, MAX_THREADS] {
            let squares = parallel_map(threads, (0..9).collect(), |number| number * number);
            assert_eq!(squares.unwrap(), [0, 1, 4, 9, 16, 25, 36, 49, 64]);
        }
    }

    #[test]
    fn a_pool_is_no_larger_than_its_work() {
        let sizes = parallel_map(MAX_THREADS, vec![(); 3], |()| rayon::current_num_threads());
        assert_eq!(sizes.unwrap(), [3; 3]);
    }
}
