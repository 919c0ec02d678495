//! The sorts of question.

use std::time::Duration;

use serde::de::DeserializeOwned;

use crate::{
    Answer, Service, arrangement, books, catalogue, engine, examples, import, language, moves, pgn, playtest, position,
    statements,
};

/// How long the page waits for a job that answers a keystroke or a click.
const SHORT_PATIENCE: Duration = Duration::from_secs(5);
/// How long the page waits for any other job.
const LONG_PATIENCE: Duration = Duration::from_secs(30);

/// A sort of question, with the function that answers it.
#[derive(Clone, Copy)]
pub struct Job {
    pub name: &'static str,
    /// Whether the job may take seconds. The others answer a keystroke or a click, and must not wait for such a one.
    pub is_long: bool,
    run: Run,
}

/// Reads a question from its JSON, and answers it.
type Run = fn(&Service, &[u8]) -> Answer;

impl Job {
    pub const ALL: &[Self] = &[
        Self::short("start", |service, _| catalogue::start(service)),
        Self::short("bundled", |service, json| catalogue::bundled(service, &parse(json)?)),
        Self::short("template", |service, json| catalogue::template(service, &parse(json)?)),
        Self::short("position", |service, json| position::answer(service, parse(json)?)),
        Self::short("attempt", |service, json| moves::attempt(service, &parse(json)?)),
        Self::short("arrange", |service, json| arrangement::answer(service, parse(json)?)),
        Self::short("statement", |service, json| statements::answer(service, &parse(json)?)),
        Self::short("complete", |service, json| language::complete(service, &parse(json)?)),
        Self::short("hover", |service, json| language::hover(service, &parse(json)?)),
        Self::short("format", |service, json| language::format(service, &parse(json)?)),
        Self::long("tests", |service, json| examples::answer(service, &parse(json)?)),
        Self::long("scoresheet", |service, json| moves::scoresheet(service, &parse(json)?)),
        Self::long("write-pgn", |service, json| pgn::write(service, &parse(json)?)),
        Self::long("read-pgn", |service, json| pgn::read(service, &parse(json)?)),
        Self::long("import", |service, json| import::answer(service, &parse(json)?)),
        Self::long("rulebook", |service, json| books::rulebook(service, &parse(json)?)),
        Self::long("diff", |service, json| books::diff(service, &parse(json)?)),
        Self::long("engine", |service, json| engine::answer(service, &parse(json)?)),
        Self::long("playtest", |service, json| playtest::answer(service, parse(json)?)),
    ];

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|job| job.name == name)
    }

    /// How long to wait for the job's answer.
    pub fn patience(self) -> Duration {
        if self.is_long { LONG_PATIENCE } else { SHORT_PATIENCE }
    }

    pub(crate) fn run(self, service: &Service, question: &[u8]) -> Answer {
        (self.run)(service, question)
    }

    const fn short(name: &'static str, run: Run) -> Self {
        Self { name, is_long: false, run }
    }

    const fn long(name: &'static str, run: Run) -> Self {
        Self { name, is_long: true, run }
    }
}

fn parse<T: DeserializeOwned>(json: &[u8]) -> Result<T, String> {
    serde_json::from_slice(json).map_err(|error| format!("the question cannot be read: {error}"))
}
