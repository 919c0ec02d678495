//! The sorts of question.

use std::time::Duration;

use serde::de::DeserializeOwned;

use crate::{
    Answer, Desk, arrangement, books, catalogue, engine, examples, import, language, moves, pgn, playtest, position,
    statements,
};

/// A sort of question, with the function that answers it.
#[derive(Clone, Copy)]
pub struct Job {
    pub name: &'static str,
    /// Whether it may take seconds. The others answer a keystroke or a click, and must not wait for such a one.
    pub is_long: bool,
    run: Run,
}

type Run = fn(&Desk, &[u8]) -> Answer;

impl Job {
    pub const ALL: &[Self] = &[
        Self::short("start", |desk, _| catalogue::start(desk)),
        Self::short("bundled", |desk, json| catalogue::bundled(desk, &parse(json)?)),
        Self::short("template", |desk, json| catalogue::template(desk, &parse(json)?)),
        Self::short("position", |desk, json| position::answer(desk, parse(json)?)),
        Self::short("attempt", |desk, json| moves::attempt(desk, &parse(json)?)),
        Self::short("arrange", |desk, json| arrangement::answer(desk, parse(json)?)),
        Self::short("statement", |desk, json| statements::answer(desk, &parse(json)?)),
        Self::short("complete", |desk, json| language::complete(desk, &parse(json)?)),
        Self::short("hover", |desk, json| language::hover(desk, &parse(json)?)),
        Self::short("format", |desk, json| language::format(desk, &parse(json)?)),
        Self::long("tests", |desk, json| examples::answer(desk, &parse(json)?)),
        Self::long("scoresheet", |desk, json| moves::scoresheet(desk, &parse(json)?)),
        Self::long("write-pgn", |desk, json| pgn::write(desk, &parse(json)?)),
        Self::long("read-pgn", |desk, json| pgn::read(desk, &parse(json)?)),
        Self::long("import", |desk, json| import::answer(desk, &parse(json)?)),
        Self::long("rulebook", |desk, json| books::rulebook(desk, &parse(json)?)),
        Self::long("diff", |desk, json| books::diff(desk, &parse(json)?)),
        Self::long("engine", |desk, json| engine::answer(desk, &parse(json)?)),
        Self::long("playtest", |desk, json| playtest::answer(desk, parse(json)?)),
    ];

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|job| job.name == name)
    }

    /// How long to wait for its answer.
    pub fn patience(self) -> Duration {
        Duration::from_secs(if self.is_long { 30 } else { 5 })
    }

    pub(crate) fn run(self, desk: &Desk, question: &[u8]) -> Answer {
        (self.run)(desk, question)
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
