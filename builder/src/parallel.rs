//! Doing the same work for each game, on several threads.
//!
//! This is the standard library's scoped threads and no more. Every user's cold build compiles this crate and all that
//! it depends on, and rayon would add about a tenth to that of a crate with one game, which has no use for it.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{env, thread};

use crate::cargo::fail;

/// The stack of each thread. An expression may be deep, and a build script is not optimised.
const STACK_BYTES: usize = 32 << 20;

/// The result of `work` for each item, in the order of the items.
pub fn map<I: Sync, T: Send + Sync>(items: &[I], work: impl Fn(&I) -> T + Sync) -> Vec<T> {
    let results: Vec<OnceLock<T>> = items.iter().map(|_| OnceLock::new()).collect();
    // Games differ widely in size, so each thread takes the next item when it is free, and has no fixed share.
    let next = AtomicUsize::new(0);
    let take_items = || {
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(item) = items.get(index) else { break };
            results[index].get_or_init(|| work(item));
        }
    };
    thread::scope(|scope| {
        for _ in 0..allowed_threads() {
            if let Err(error) = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, take_items) {
                fail(&error.to_string());
            }
        }
    });
    results.into_iter().map(|result| result.into_inner().expect("some thread has taken each item")).collect()
}

/// How many jobs Cargo allows at once, which is at least 1.
fn allowed_threads() -> usize {
    let jobs = env::var("NUM_JOBS").ok().and_then(|jobs| jobs.parse().ok());
    jobs.unwrap_or(1).max(1)
}
