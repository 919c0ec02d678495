//! The answers to the page's questions. Each question brings the text of the rules, and the game so far.

mod books;
mod engine;
mod line;
mod moves;
mod position;

use std::io::Read;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use qigen_loader::{Loaded, Loader};
use qigen_rules_dsl::{Library, Source, syntax};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::document::NO_FILE;
use crate::routes::MAX_BODY_BYTES;

const CONFINED_HELP: &str = "name a bundled variant; or, to extend another file, save this one and open it again";

/// What a worker knows besides its question.
pub struct Desk {
    loader: Loader,
    /// The file for which a question's text stands.
    path: PathBuf,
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
    /// It has the loader's bundled games and back ends, and reads no file but these parents.
    pub fn new(loader: &Loader, path: PathBuf, parents: Vec<PathBuf>) -> Self {
        let library = Library {
            together: parents,
            is_confined: true,
            confined_help: Some(CONFINED_HELP),
            ..Library::new(loader.library().bundle)
        };
        Self { loader: loader.with_library(library), path }
    }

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
        self.unedited(text).unwrap_or_else(|| Source::Text(self.path.clone(), text.to_owned()))
    }

    /// The bundled game that this text is, which may have generated code.
    fn unedited(&self, text: &str) -> Option<Source> {
        let library = self.loader.library();
        let bundled = library.bundled(syntax::declared_name(text)?)?;
        // Answers cite lines by the file's name, and a parent on the disk may differ from the bundled one.
        let is_named_alike =
            self.path == Path::new(NO_FILE) || self.path.file_name() == library.path(&bundled).file_name();
        let is_same = is_named_alike && library.together.is_empty() && library.bytes(&bundled).ok()? == text.as_bytes();
        is_same.then_some(bundled)
    }

    fn load(&self, source: &Source) -> Result<Loaded, String> {
        self.loader.load_source(source).map_err(|_| "the rules have errors".to_owned())
    }
}

fn parse<T: DeserializeOwned>(json: &[u8]) -> Result<T, String> {
    serde_json::from_slice(json).map_err(|error| format!("the question cannot be read: {error}"))
}
