//! Doing the same work for each game, on as many threads as Cargo allows.

use std::env;

use rayon::ThreadPoolBuilder;
use rayon::prelude::{IndexedParallelIterator, IntoParallelRefIterator, ParallelIterator};

use crate::cargo::fail;

/// The stack of each thread. An expression may be deep, and a build script is not optimised.
const STACK_BYTES: usize = 32 << 20;

/// The result of `work` for each item, in the order of the items.
pub fn map<I: Sync, T: Send>(items: &[I], work: impl Fn(&I) -> T + Send + Sync) -> Vec<T> {
    // A pool of our own leaves the global one to the user's build script.
    let pool = ThreadPoolBuilder::new().num_threads(allowed_threads()).stack_size(STACK_BYTES).build();
    let pool = pool.unwrap_or_else(|error| fail(&error.to_string()));
    // Games differ widely in size, so each is a task that any free thread may take.
    pool.install(|| items.par_iter().with_max_len(1).map(work).collect())
}

/// How many jobs Cargo allows at once, which is at least 1.
fn allowed_threads() -> usize {
    let jobs = env::var("NUM_JOBS").ok().and_then(|jobs| jobs.parse().ok());
    jobs.unwrap_or(1).max(1)
}
