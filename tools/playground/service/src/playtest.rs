//! A playtest, a few games at a time. The page keeps the games, and hands them back with each question.

use std::time::Duration;

use qigen_loader::Loaded;
use qigen_playtest::{Header, Record, Report, Run, Settings, Subject};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::rules::{Baseline, Rules};
use crate::{Answer, Service};

/// After so long no further game is begun for one question, so that the page can show its progress.
const BATCH_TIME: Duration = Duration::from_millis(600);
/// The games of a longer playtest would not fit in a question.
const MAX_GAMES: u32 = 200;

#[derive(Deserialize)]
pub(crate) struct Question {
    rules: Rules,
    baseline: Option<Baseline>,
    games: u32,
    settings: Settings,
    /// What the last answer gave, or `None` at the beginning.
    progress: Option<Progress>,
}

/// The games so far. The page hands this back unread.
#[derive(Deserialize, Serialize)]
struct Progress {
    header: Header,
    records: Vec<Record>,
}

/// Plays a few more games, and reports on all that have been played.
pub(crate) fn answer(service: &Service, question: Question) -> Answer {
    if !(1..=MAX_GAMES).contains(&question.games) {
        return Err(format!("a playtest has 1 to {MAX_GAMES} games here; `qigen playtest` plays more"));
    }
    let subjects = subjects(service, &question)?;
    let begin = || Progress { header: Header::new(&subjects, question.games, question.settings), records: Vec::new() };
    let mut progress = question.progress.unwrap_or_else(begin);
    let mut run = Run::new(progress.header.clone());
    for record in &progress.records {
        run.add(record.clone()).map_err(|error| error.to_string())?;
    }

    let deadline = service.now() + BATCH_TIME;
    while service.now() < deadline {
        let Some((game, variant)) = run.missing().next() else { break };
        let subject = subjects.get(variant).ok_or("the games so far are of another playtest")?;
        let record =
            qigen_playtest::play(subject, variant, question.settings, game).map_err(|error| error.to_string())?;
        run.add(record.clone()).map_err(|error| error.to_string())?;
        progress.records.push(record);
    }
    let played = progress.records.len();
    let left = run.missing().count();
    Ok(json!({ "progress": progress, "played": played, "left": left, "html": Report::new(&run).html() }))
}

/// The games to play. The baseline stands first, since a report compares the others with the first.
fn subjects(service: &Service, question: &Question) -> Result<Vec<Subject>, String> {
    let subject = |loaded: &Loaded| Subject::new(loaded.variant(), loaded.interpreter().clone());
    let mut subjects = Vec::new();
    if let Some(baseline) = &question.baseline {
        let (loaded, name) = service.load_baseline(&question.rules, baseline)?;
        let mut other = subject(&loaded);
        other.name = name;
        subjects.push(other);
    }
    subjects.push(subject(service.load(&question.rules)?.as_ref()));
    Ok(subjects)
}
