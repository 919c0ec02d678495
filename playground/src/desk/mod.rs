//! The answers to the page's questions. Each question brings the text of the rules, and the game so far.

mod books;
mod engine;
mod line;
mod moves;
mod position;

use std::io::Read;
use std::path::PathBuf;
use std::thread;
use std::time::Duration;

use qigen_interpreter::Interpreter;
use qigen_rules_dsl::{Library, Source};
use qigen_runtime::Variant;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::routes::MAX_BODY_BYTES;

/// What a worker knows besides its question.
pub struct Desk {
    pub library: Library,
    /// The file for which a question's text stands.
    pub path: PathBuf,
    /// A bundled game's generated code.
    pub compiled: fn(&str) -> Option<Variant>,
}

/// An answer, or why there is none.
type Answer = Result<Value, String>;
type Run = fn(&Desk, &[u8]) -> Answer;

#[derive(Clone, Copy)]
pub(crate) struct Job {
    run: Run,
    pub patience: Duration,
}

impl Job {
    pub fn named(name: &str) -> Option<Self> {
        let (run, seconds): (Run, u64) = match name {
            "position" => (|desk, json| position::answer(desk, parse(json)?), 5),
            "attempt" => (|desk, json| moves::attempt(desk, &parse(json)?), 5),
            "scoresheet" => (|desk, json| moves::scoresheet(desk, &parse(json)?), 30),
            "rulebook" => (|desk, json| books::rulebook(desk, &parse(json)?), 30),
            "diff" => (|desk, json| books::diff(desk, &parse(json)?), 30),
            "engine" => (|desk, json| engine::answer(desk, &parse(json)?), 30),
            _ => return None,
        };
        Some(Self { run, patience: Duration::from_secs(seconds) })
    }
}

impl Desk {
    /// Reads a question, and gives its answer or `{"error": …}`.
    ///
    /// It ends the process soon after the job's time is up, in case the server is no longer there to do so.
    pub fn answer(&self, job: &str, input: impl Read) -> Value {
        let answer = Job::named(job).ok_or_else(|| format!("there is no job `{job}`")).and_then(|job| {
            thread::spawn(move || {
                thread::sleep(job.patience + Duration::from_secs(1));
                std::process::exit(2)
            });
            let mut question = Vec::new();
            input.take(MAX_BODY_BYTES as u64).read_to_end(&mut question).map_err(|error| error.to_string())?;
            thread::scope(|scope| {
                let work = thread::Builder::new()
                    .stack_size(qigen_search::STACK_BYTES)
                    .spawn_scoped(scope, || (job.run)(self, &question));
                work.map_err(|error| error.to_string())?.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            })
        });
        answer.unwrap_or_else(|cause| json!({ "error": cause }))
    }

    fn source(&self, text: &str) -> Source {
        Source::Text(self.path.clone(), text.to_owned())
    }

    fn load(&self, source: &Source) -> Result<Interpreter, String> {
        let (rules, _) = qigen_interpreter::load(&self.library, source);
        rules.ok_or_else(|| "the rules have errors".to_owned())
    }
}

fn parse<T: DeserializeOwned>(json: &[u8]) -> Result<T, String> {
    serde_json::from_slice(json).map_err(|error| format!("the question cannot be read: {error}"))
}
