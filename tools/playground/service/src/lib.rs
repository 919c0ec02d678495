//! The answers to the questions of the playground's page.
//!
//! Each question is JSON, and brings all that its answer depends on: the rules with their parents, and the game so far.
//! A [`Service`] reads no file and starts no thread, so it runs in a process of `qigen serve` and in a browser's worker
//! alike. It bounds no work either. Whoever runs it ends it once a job's [patience](Job::patience) is up.
//!
//! [`Job::ALL`] leads from each sort of question to its function. `web/page/shapes.d.ts` describes the answers.
//!
//! This crate serves qigen's other crates, and all of it may change in any release.

#![doc(hidden)]

mod arrangement;
mod books;
mod catalogue;
mod engine;
mod examples;
mod findings;
mod import;
mod job;
mod language;
mod line;
mod moves;
mod new_start;
mod offsets;
mod pgn;
mod playtest;
mod position;
mod rules;
mod statements;

use std::time::Duration;

use qigen_loader::Loader;
use qigen_records::names::Names;
use serde_json::{Value, json};

pub use self::job::Job;
use self::rules::Recent;
pub use self::rules::RuleFile;

/// What answers the questions. It holds all that a question does not bring.
pub struct Service {
    /// The loader that knows the bundled games and the back ends.
    loader: Loader,
    record_names: Names,
    /// The time since some fixed moment. WebAssembly has no clock of its own.
    clock: fn() -> Duration,
    recent: Recent,
}

/// An answer, or why there is none.
type Answer = Result<Value, String>;

impl Service {
    /// `record_names` is the table of what game records call the bundled games.
    pub fn new(loader: Loader, record_names: &'static str, clock: fn() -> Duration) -> Self {
        Self { loader, record_names: Names(record_names), clock, recent: Recent::default() }
    }

    /// The answer to a question, or `{"error": …}`.
    pub fn answer(&self, job: &str, question: &[u8]) -> Value {
        let job = Job::named(job).ok_or_else(|| format!("there is no job `{job}`"));
        let answer = job.and_then(|job| job.run(self, question));
        answer.unwrap_or_else(|cause| json!({ "error": cause }))
    }

    fn now(&self) -> Duration {
        (self.clock)()
    }
}
