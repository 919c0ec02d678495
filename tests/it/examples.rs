//! The `test` blocks of the bundled files, the odd games and `cases/`, on each back end.

use qigen_drafting::examples::run;
use qigen_rules_dsl::ast::{StepKind, Test};
use qigen_rules_dsl::{Model, Report, Source};
use qigen_runtime::{Description, Variant};

use crate::mirror::Mirror;
use crate::support::{BUNDLED, bundled, every_game, files, load, text};

/// Runs one of a model's `test` blocks on each of the back ends.
fn assert_passes(model: &Model, test: &Test, back_ends: &[Variant]) {
    for rules in back_ends {
        let report = Report { sources: model.sources.clone(), diagnostics: run(test, rules) };
        assert!(!report.has_errors(), "{report}");
    }
}

#[test]
fn each_games_own_examples_hold() {
    for game in every_game() {
        let model = game.interpreter.model();
        for test in &model.tests {
            assert_passes(model, test, &game.all());
        }
    }
}

#[test]
fn each_bundled_game_has_examples() {
    let bare: Vec<&str> = BUNDLED
        .iter()
        .filter(|game| game.interpreter.model().tests.is_empty())
        .map(|game| game.name.as_str())
        .collect();
    assert!(bare.is_empty(), "no `test` in {bare:?}");
}

/// Each file in `cases/` extends a bundled game, and its tests are run on that game.
#[test]
fn the_edge_cases_hold_for_both_sides() {
    for file in files("cases") {
        let cases = load(&Source::File(file));
        let model = cases.model();
        let game = bundled(&model.ancestors[0]);
        for test in &model.tests {
            assert_passes(model, test, &game.all());
            assert_passes(model, &with_colours_swapped(test, game.fastest().description(), model), &game.all());
        }
    }
}

/// A test's mirror image. Where points may decide, its results are left out, since the second side has a bonus.
fn with_colours_swapped(test: &Test, game: &Description, model: &Model) -> Test {
    let mut test = test.clone();
    if model.tiebreak.is_some() {
        test.steps.retain(|step| !matches!(step.kind, StepKind::Result { result: Some(_), .. }));
    }
    for step in &mut test.steps {
        match &mut step.kind {
            StepKind::Start(fen) => fen.text = Mirror::Colours.fen(game, &fen.text),
            StepKind::Play(moves) | StepKind::Allows(moves) | StepKind::Refuses(moves) | StepKind::Only(moves) => {
                moves.text = Mirror::Colours.moves(game, &moves.text);
            }
            StepKind::Result { result: Some(result), .. } => result.text = Mirror::Colours.result(&result.text),
            // No case has a `reaches`, whose FEN would need mirroring too. The other steps hold for either side.
            StepKind::Reaches(_)
            | StepKind::Check(_)
            | StepKind::Perft { .. }
            | StepKind::Result { result: None, .. } => {}
        }
    }
    test
}

#[test]
fn each_sort_of_step_can_fail() {
    for (step, cause) in [
        ("start \"9/9\"", "has 10 ranks, not 2"),
        ("play \"a1a5\"", "no rule lets the chariot on a1 go to a5"),
        ("allows \"a1a2 e1e3\"", "`e1e3` cannot be played"),
        ("refuses \"a1a2\"", "`a1a2` is legal, by the rule `walk`"),
        ("refuses \"a1a12\"", "a12 is not on the board"),
        ("only \"a1a2\"", "these are legal too: a1a3"),
        ("reaches \"9/9 w\"", "the position is rnbakabnr/"),
        ("in check", "is not in check"),
        ("perft 1 = 45", "the count is 44"),
        ("result \"1-0\"", "play goes on"),
        ("", "checks nothing"),
    ] {
        let game = load(&text(&format!("variant sample extends xiangqi\ntest wrong {{ {step} }}")));
        let failures = run(&game.model().tests[0], &Variant::new(game.clone()));
        assert!(failures.first().is_some_and(|failure| failure.message.contains(cause)), "{step}: {failures:?}");
    }
}

#[test]
fn refusing_a_move_at_a_hole_fails_with_the_reason() {
    for (refused, cause) in [
        ("a1a10", "a10 is a hole in the board"),
        ("b4-b5", "b4 is a hole in the board"),
        ("a1a11", "a11 is not on the board"),
    ] {
        let game = load(&text(&format!(
            "variant sample
             board 2x10 squares without a10 | b4
             start \"*k/2/2/2/2/2/1*/2/2/K1\"
             piece king K royal {{ walk: step orthogonal }}
             end mate: no moves -> loss
             test wrong {{ refuses \"{refused}\" }}"
        )));
        let failures = run(&game.model().tests[0], &Variant::new(game.clone()));
        assert!(matches!(&failures[..], [failure] if failure.message.ends_with(cause)), "{refused}: {failures:?}");
    }
}
