//! Values as JSON, in the shapes that `src/types.ts` declares. They are structs, since `serde_json::Value` is a larger
//! download.

use qigen_fairy::PgnGame;
use qigen_library::ErrorKind;
use serde::Serialize;

#[derive(Serialize)]
struct Error<'a> {
    kind: &'a str,
    message: String,
    diagnostics: Vec<Diagnostic<'a>>,
}

#[derive(Serialize)]
struct Diagnostic<'a> {
    severity: String,
    code: &'a str,
    message: &'a str,
    help: &'a str,
    file: &'a str,
    line: usize,
    column: usize,
}

#[derive(Serialize)]
struct Diff<'a> {
    same: bool,
    changes: Vec<Change<'a>>,
    witness: Option<Witness<'a>>,
    text: String,
}

#[derive(Serialize)]
struct Change<'a> {
    verb: &'a str,
    sort: &'a str,
    name: &'a str,
}

#[derive(Serialize)]
struct Witness<'a> {
    fen: Option<&'a str>,
    moves: &'a [String],
}

#[derive(Serialize)]
struct Game<'a> {
    tags: &'a [(String, String)],
    moves: &'a str,
}

pub fn error(error: &qigen_library::Error) -> String {
    let kind = match error.kind() {
        ErrorKind::Rules => "rules",
        ErrorKind::Position => "position",
        ErrorKind::Move => "move",
        ErrorKind::Record => "record",
        ErrorKind::Limit => "limit",
        // `Argument`, `Input`, which cannot arise here, and whatever else this non-exhaustive enum may gain.
        _ => "argument",
    };
    text(&Error { kind, message: error.to_string(), diagnostics: converted(error.diagnostics()) })
}

pub fn diagnostics(diagnostics: &[qigen_library::Diagnostic]) -> String {
    text(&converted(diagnostics))
}

pub fn diff(diff: &qigen_library::Diff) -> String {
    let changes = diff.changes().iter().map(|it| Change { verb: &it.verb, sort: &it.sort, name: &it.name }).collect();
    let witness = diff.witness().map(|it| Witness { fen: it.fen.as_deref(), moves: &it.moves });
    text(&Diff { same: diff.is_same(), changes, witness, text: diff.to_string() })
}

pub fn game(game: &PgnGame) -> String {
    text(&Game { tags: &game.tags, moves: &game.moves })
}

fn converted(diagnostics: &[qigen_library::Diagnostic]) -> Vec<Diagnostic<'_>> {
    let converted = diagnostics.iter().map(|found| Diagnostic {
        severity: found.severity().to_string(),
        code: found.code(),
        message: found.message(),
        help: found.help(),
        file: found.file(),
        line: found.line(),
        column: found.column(),
    });
    converted.collect()
}

/// Returns a value as JSON. Only a map whose keys are no strings could fail, and there is none.
fn text(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}
