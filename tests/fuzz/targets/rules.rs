//! Any text is checked without a panic. One that is accepted can be formatted, played, explained, drawn and compiled.

#![no_main]

use qigen_plan::Plan;
use qigen_rules_dsl::{Library, Source};
use qigen_runtime::{Game, Position, Side};
use qigen_drafting::{format};
use qigen_drawing::{picture};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let library = Library { is_confined: true, ..Library::new(qigen_variants::FILES) };
    let source = |text: String| Source::Text("fuzz.rules".into(), text);
    let Ok(written) = qigen_rules_dsl::decode(data).map(source) else { return };
    let (rules, report) = qigen_interpreter::load(&library, &written);
    assert_eq!(rules.is_none(), report.has_errors());
    drop(report.to_string());
    // What follows takes far longer than checking.
    let Some(rules) = rules.filter(|_| data.len().is_multiple_of(4)) else { return };

    let formatted = format::format(&library, &written).unwrap();
    assert_eq!(format::format(&library, &source(formatted.clone())).unwrap(), formatted);
    let again = qigen_interpreter::load(&library, &source(formatted)).0.unwrap();
    assert!(qigen_diff::is_same([rules.model(), again.model()]));
    qigen_interpreter::within(5_000_000, || {
        let mut game = Game::new(Position::new(rules.clone()));
        for &choice in data.iter().rev().take(6) {
            let moves = game.position().legal_moves();
            let Some(&mv) = moves.get(usize::from(choice) % moves.len().max(1)) else { break };
            assert_eq!(game.play_text(&game.position().spell(mv)), Ok(mv));
            game.outcome();
        }
        picture::draw(rules.model(), game.position(), game.moves().last().copied(), Side::Second);
        qigen_explain::illustrated(&rules).html();
    });
    if data.len().is_multiple_of(16) && rules.model().board.grid.area() <= 49 {
        qigen_codegen::module(&Plan::new(rules.model()));
    }
});
