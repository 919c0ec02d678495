//! The trial, which tells whether a rule file is a game worth comparing: `check` accepts it, and random play lasts some
//! moves without much work.

use qigen_interpreter::{Interpreter, within};
use qigen_rules_dsl::{Diagnostic, Library, Severity, Source};
use qigen_runtime::Position;

use super::dice::Dice;

/// A game must last so many plies, in one of so many tries.
const PLIES: usize = 4;
const TRIES: u64 = 2;
/// The most steps that the interpreter may take for the start position, and for one try.
const START_STEPS: u64 = 350_000;
const PLAY_STEPS: u64 = 1_000_000;

/// One reason why a file fails the trial. It may give no clue at all to the statement that is at fault.
#[derive(Default)]
pub struct Complaint {
    /// The offsets in the text at which the complaint points.
    pub offsets: Vec<usize>,
    /// A diagnostic's message or an ending's name, either of which may name the rule that is at fault.
    pub message: String,
}

/// Puts a file on trial. If it passes, returns the offsets of its rules that can never be played.
///
/// A file that takes too much work to load fails with no complaint.
pub fn judge(text: &str) -> Result<Vec<usize>, Vec<Complaint>> {
    let source = Source::Text("random.rules".into(), text.to_owned());
    let Some((rules, report)) = within(START_STEPS, || qigen_interpreter::load(&Library::default(), &source)) else {
        return Err(Vec::new());
    };
    // The comparison reads each move back from its text, so no two may share one.
    let is_fatal = |found: &&Diagnostic| found.severity == Severity::Error || found.code == "shared-spelling";
    let complaints: Vec<Complaint> = report.diagnostics.iter().filter(is_fatal).map(complaint).collect();
    let rules = match rules {
        Some(rules) if complaints.is_empty() => rules,
        _ => return Err(complaints),
    };
    require_long_game(rules).map_err(|complaint| vec![complaint])?;
    let unplayable = report.diagnostics.iter().filter(|diagnostic| diagnostic.code == "unplayable-move");
    Ok(unplayable.map(|warning| warning.span.start).collect())
}

fn complaint(error: &Diagnostic) -> Complaint {
    let spans = error.related.iter().map(|(span, _)| span).chain([&error.span]);
    Complaint { offsets: spans.map(|span| span.start).collect(), message: error.message.clone() }
}

/// Succeeds if one of a few random games lasts long enough. A game that takes too much work fails at once.
fn require_long_game(rules: Interpreter) -> Result<(), Complaint> {
    let start = Position::new(rules);
    let mut complaint = Complaint::default();
    for seed in 0..TRIES {
        match within(PLAY_STEPS, || play(start.clone(), &mut Dice::new(seed))) {
            Some(Ok(())) => return Ok(()),
            Some(Err(ended)) => complaint = ended,
            None => return Err(Complaint::default()),
        }
    }
    Err(complaint)
}

/// Plays at random. If the moves run out, the complaint names the ending.
fn play(mut position: Position<Interpreter>, dice: &mut Dice) -> Result<(), Complaint> {
    for _ in 0..PLIES {
        let moves = position.legal_moves();
        if moves.is_empty() {
            let message = position.outcome().map_or_else(String::new, |outcome| outcome.reason().to_owned());
            return Err(Complaint { offsets: Vec::new(), message });
        }
        position.play_unchecked(*dice.pick(&moves));
    }
    Ok(())
}
