//! A fault that a child causes in what it inherits is shown at the child's statement, with the way out.

use qigen_rules_dsl::{Library, Severity};

use crate::support::{check, library, text};

/// Each case is a parent, the statement that is at fault, the text that must be pointed at, and a part of the help. The
/// harmless statements around it must not get the blame.
#[test]
fn the_childs_statement_is_pointed_at() {
    let harmless = "zone wing = files a..c\nforbid crowded: count(piece on wing) > 20";
    for (parent, culprit, shown, way_out) in [
        ("xiangqi", "board 9x9 points", "board 9x9 points", "a `start` of its own"),
        ("xiangqi", "remove flying-general, elephant", "elephant", "a `start` of its own"),
        ("xiangqi", "piece horse Z", "piece horse Z", "a `start` of its own"),
        ("xiangqi", "piece chariot { leap: jump enemy palace }", "leap: jump enemy palace", "a `start` of its own"),
        ("chess", "zone officers = rank 1", "rank 1", "a piece"),
        ("chess", "piece king not royal", "piece king not royal", "`remove checkmate`"),
        ("chess", "forbid frozen: king", "forbid frozen: king", "change this rule"),
        ("chess", "end stuck: no moves -> loss", "end stuck: no moves -> loss", "`end checkmate before stuck:`"),
        // The zone that comes first names a piece that comes last.
        (
            "chess",
            "forbid odd: imps on rank 5\nremove stalemate\nzone imps = imp | pawn\npiece imp I\npiece pawn { hatch: stay, becomes imp }",
            "stalemate",
            "`end stalemate",
        ),
        ("chess", "remove stalemate", "stalemate", "`end stalemate"),
    ] {
        let report =
            check(&format!("variant sample extends {parent}\n{harmless}\n{culprit}\ncounter spare = 0 per side"));
        assert!(report.diagnostics.iter().all(|found| found.span.file == 0), "{report}");
        let is_right = |found: &qigen_rules_dsl::Diagnostic| {
            report.sources.quote(found.span) == shown && found.help.contains(way_out)
        };
        assert!(report.diagnostics.iter().any(is_right), "{culprit}\n{report}");
    }
}

#[test]
fn each_inherited_statement_is_told_once() {
    let report = check("variant sample extends janggi\nboard 9x9 points");
    let mut helps: Vec<&str> = report.diagnostics.iter().map(|found| &*found.help).collect();
    helps.sort_unstable();
    let expected = [
        "give this variant a `start` of its own",
        "write `palace-lines` anew in this variant, or `remove palace-lines`",
    ];
    assert_eq!(helps, expected, "{report}");
}

#[test]
fn the_file_that_causes_it_may_be_an_ancestor() {
    let texts = vec![("middle.rules".into(), "variant middle extends xiangqi\nboard 9x9 points".to_owned())];
    let child = text("variant sample extends middle\nremove flying-general");
    let (_, report) = qigen_interpreter::load(&Library { texts, ..library() }, &child);
    let places: Vec<String> = report.diagnostics.iter().map(|found| report.sources.cite(found.span)).collect();
    assert_eq!(places, ["middle.rules:2"], "{report}");
}

#[test]
fn a_parents_own_error_stays_in_the_parent() {
    let texts = vec![("middle.rules".into(), "variant middle extends xiangqi\nforbid odd: nothing-such".to_owned())];
    let child = text("variant sample extends middle\nremove flying-general");
    let (_, report) = qigen_interpreter::load(&Library { texts, ..library() }, &child);
    let errors = report.diagnostics.iter().filter(|found| found.severity == Severity::Error);
    assert_eq!(Vec::from_iter(errors.map(|found| report.sources.cite(found.span))), ["middle.rules:2"], "{report}");
}

#[test]
fn a_limit_of_the_whole_game_is_shown_where_it_is_passed() {
    // Each `was` takes two of the 32 bits.
    let forbids: String = (1..=30).map(|n| format!("forbid old-{n}: was count(piece) = {}\n", 40 + n)).collect();
    let report = check(&format!("variant sample extends xiangqi\n{forbids}"));
    assert!(report.sources.quote(report.diagnostics[0].span).starts_with("forbid old-17:"), "{report}");
}
