//! Any text is checked without a panic. One that is accepted can be formatted, played, explained, drawn and compiled.

#![no_main]

use qigen_drafting::format::format;
use qigen_drawing::picture;
use qigen_interpreter::Interpreter;
use qigen_plan::Plan;
use qigen_rules_dsl::{Library, Source};
use qigen_runtime::{Game, Position, Side};

/// The tools take far longer than checking, so only one accepted input in so many gets them. Its length decides.
const TOOLS_ONE_IN: usize = 4;
/// Compiling takes longer still. It is for fewer inputs, and only for small boards.
const COMPILED_ONE_IN: usize = 16;
const MAX_COMPILED_AREA: usize = 49;
/// So many moves are played.
const PLIES: usize = 6;
/// The fuel for playing, drawing and explaining one game.
const STEPS: u64 = 5_000_000;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let library = Library { is_confined: true, ..Library::new(qigen_variants::FILES) };
    let Ok(written) = qigen_rules_dsl::decode(data).map(source) else { return };
    let (rules, report) = qigen_interpreter::load(&library, &written);
    assert_eq!(rules.is_none(), report.has_errors());
    drop(report.to_string());

    let Some(rules) = rules else { return };
    if !data.len().is_multiple_of(TOOLS_ONE_IN) {
        return;
    }
    check_formatting(&library, &written, &rules);
    qigen_interpreter::within(STEPS, || play_and_describe(&rules, data));
    if data.len().is_multiple_of(COMPILED_ONE_IN) && rules.model().board.grid.area() <= MAX_COMPILED_AREA {
        qigen_codegen::module(&Plan::new(rules.model()));
    }
});

fn source(text: String) -> Source {
    Source::Text("fuzz.rules".into(), text)
}

/// Asserts that formatting keeps a file's meaning, and that to format it again changes nothing.
fn check_formatting(library: &Library, written: &Source, rules: &Interpreter) {
    let formatted = format(library, written).unwrap();
    assert_eq!(format(library, &source(formatted.clone())).unwrap(), formatted);
    let again = qigen_interpreter::load(library, &source(formatted)).0.unwrap();
    assert!(qigen_diff::is_same([rules.model(), again.model()]));
}

/// Plays the moves that the input's last bytes choose, draws the position after them, and writes the rulebook.
fn play_and_describe(rules: &Interpreter, data: &[u8]) {
    let mut game = Game::new(Position::new(rules.clone()));
    for &choice in data.iter().rev().take(PLIES) {
        let moves = game.position().legal_moves();
        let Some(&mv) = moves.get(usize::from(choice) % moves.len().max(1)) else { break };
        assert_eq!(game.play_text(&game.position().spell(mv)), Ok(mv));
        game.outcome();
    }
    picture::draw(rules.model(), game.position(), game.moves().last().copied(), Side::Second);
    qigen_explain::illustrated(rules).html();
}
