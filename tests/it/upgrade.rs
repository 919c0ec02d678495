//! Files of both formats side by side, and the conversion of the older ones.
//!
//! A game may gain a rule in format 2. Its descendants of format 1 were written without that rule, so the game takes it
//! back for them under `for format 1`.

use qigen_diff::is_same;
use qigen_interpreter::Interpreter;
use qigen_rules_dsl::{Library, Report, Severity, Source, upgrade};
use qigen_runtime::Position;

use crate::support::{BUNDLED, bundled_texts, in_parallel, library, text};

/// The rule that the game `grown` has gained.
const BARE: &str = "end bare: count(piece) = 1 -> loss";

/// The bundled games, with `grown`, which has gained `BARE`, and a child of it in each format.
fn family() -> Library {
    let texts = [
        (
            "grown.rules",
            format!("variant grown extends chess in format 1\nformat 2\n{BARE}\nfor format 1: remove bare\n"),
        ),
        ("older.rules", "variant older extends grown\n".to_owned()),
        ("newer.rules", "variant newer extends grown\nformat 2\n".to_owned()),
    ];
    Library { texts: texts.map(|(path, text)| (path.into(), text)).to_vec(), ..library() }
}

/// The errors and warnings of a text whose parent may be one of the [`family`].
fn check_in_family(source: &str) -> Report {
    qigen_interpreter::load(&family(), &text(source)).1
}

/// Loads a text whose parent may be one of the [`family`]. It must have no errors.
fn game(source: &str) -> Interpreter {
    let (game, report) = qigen_interpreter::load(&family(), &text(source));
    game.unwrap_or_else(|| panic!("{report}"))
}

/// The messages of a text's errors.
fn errors(source: &str) -> Vec<String> {
    let errors = check_in_family(source).diagnostics.into_iter().filter(|found| found.severity == Severity::Error);
    errors.map(|found| found.message).collect()
}

#[test]
fn a_new_rule_is_kept_from_each_descendant_of_a_file_of_format_1() {
    let without = game("variant sample extends chess");
    let with = game(&format!("variant sample extends chess\n{BARE}"));
    for (rest, has_rule) in [
        ("grown", false),
        ("grown\nformat 1", false),
        ("grown\nformat 2", true),
        ("grown in format 1\nformat 2", false),
        ("older\nformat 2", false),
        ("newer", false),
        ("newer\nformat 2", true),
    ] {
        let child = game(&format!("variant sample extends {rest}"));
        assert_eq!(is_same([child.model(), with.model()]), has_rule, "{rest}");
        assert_eq!(is_same([child.model(), without.model()]), !has_rule, "{rest}");
    }
}

#[test]
fn what_follows_for_format_1_overrides_its_file_as_a_child_would() {
    let head = "variant parent extends chess\nformat 2\npiece fairy F like rook\n";
    let change = "piece fairy like knight\n";
    let child = |parent: String, body: &str| {
        let library = Library { texts: vec![("parent.rules".into(), parent)], ..library() };
        let (model, report) = qigen_rules_dsl::load(&library, &text(&format!("variant sample extends parent\n{body}")));
        model.unwrap_or_else(|| panic!("{report}"))
    };
    assert!(is_same([&child(format!("{head}for format 1: {change}"), ""), &child(head.to_owned(), change)]));
    let above = head.replace("piece", &format!("for format 1: {change}piece"));
    assert!(is_same([&child(above, ""), &child(head.to_owned(), change)]));
}

#[test]
fn a_statement_after_one_for_format_1_is_for_every_format() {
    let file = "variant sample extends chess\nformat 2\nfor format 1: remove stalemate\nzone a = b";
    assert!(!errors(file)[0].starts_with("for format 1"), "{:?}", errors(file));
}

#[test]
fn the_use_of_a_rule_that_is_kept_back_asks_for_format_2() {
    let report = check_in_family("variant sample extends grown\nremove bare");
    assert_eq!(report.diagnostics[0].message, "a file of format 1 does not inherit `bare`");
    assert!(report.diagnostics[0].help.contains("`format 2`"), "{report}");
    assert_eq!(errors("variant sample extends grown\nformat 2\nremove bare"), [""; 0]);
}

#[test]
fn what_is_handed_down_to_format_1_is_checked_too() {
    let file = |body: &str| format!("variant sample extends chess\n{body}");
    for (body, error) in [
        ("format 2\nfor format 1: remove dragon", "for format 1, there is no `dragon` to remove"),
        ("format 2\nfor format 1: remove unmoved", "for format 1, `unmoved` is removed, but still used"),
        ("format 2\nfor format 1: test one { allows \"e2e4\" }", "a test is not inherited, so it would never run here"),
        ("for format 1: remove stalemate", "this file is of format 1 itself, so it has no other game to hand down"),
        (
            "format 2\nfor format 1: end x: no rook -> loss\nfor format 1: end x: no queen -> loss",
            "for format 1, `x` is given twice",
        ),
        ("format 2\nfor format 1: format 1", "`format` cannot be for one format alone"),
        ("format 2\nfor format 1:", "no statement follows this on its line"),
        ("format 2\nformat 1", "the file names two formats"),
    ] {
        assert_eq!(errors(&file(body)).first().map(String::as_str), Some(error), "{body}");
    }
}

#[test]
fn a_trap_of_precedence_is_an_error_in_format_2_alone() {
    let file = |format: u32| format!("variant sample extends chess\nformat {format}\nforbid odd: no rook or queen");
    assert_eq!(errors(&file(1)), [""; 0]);
    assert_eq!(errors(&file(2)), ["this may mean `(no rook) or queen`, or `no (rook or queen)`"]);
}

#[test]
fn an_upgrade_keeps_the_meaning_and_the_comments() {
    for (old, new) in [
        ("variant sample extends ataxx", "variant sample extends ataxx\nformat 2"),
        ("variant sample extends ataxx\nformat 1  # old\n", "variant sample extends ataxx\nformat 2  # old\n"),
        ("variant sample extends grown  # why\n", "variant sample extends grown in format 1  # why\nformat 2\n"),
        ("variant sample extends newer", "variant sample extends newer in format 1\nformat 2"),
        (
            "variant sample extends chess\nforbid odd: not rook on a4 and\n  count(enemy rook | queen) > 5  # rare\n",
            "variant sample extends chess in format 1\nformat 2\nforbid odd: (not rook) on a4 and\n  count((enemy rook) | queen) > 5  # rare\n",
        ),
    ] {
        let upgraded = |source| upgrade(&family(), &text(source)).unwrap();
        assert_eq!(upgraded(old), new);
        assert_eq!(upgraded(new), new);
        assert!(is_same([game(old).model(), game(new).model()]), "{old}");
    }
}

#[test]
fn each_bundled_game_is_the_same_after_an_upgrade() {
    for (index, (path, old)) in bundled_texts().enumerate() {
        let new = upgrade(&library(), &Source::Bundled(index)).unwrap();
        assert!(new.contains("\nformat 2\n"), "{path}");
        let [old, new] = [Source::Bundled(index), Source::Text(path.into(), new)]
            .map(|source| qigen_rules_dsl::load(&library(), &source).0.unwrap_or_else(|| panic!("{path}\n{old}")));
        assert!(is_same([&old, &new]), "{path}");
    }
}

#[test]
fn a_file_of_format_1_may_extend_each_bundled_game_and_gets_its_moves() {
    in_parallel(&BUNDLED, |parent| {
        let mut child = Position::new(game(&format!("variant sample extends {}", parent.name)));
        let mut position = parent.planned.start();
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..20 {
            let moves: Vec<String> = position.sorted_moves().into_iter().map(|mv| position.spell(mv)).collect();
            // The child runs on the interpreter, which would take too long over so many moves.
            if moves.len() >= 200 {
                break;
            }
            let Some(text) = rng.choice(&moves) else { break };
            position.play_unchecked(position.parse_move(text).unwrap());
            child.play_unchecked(child.parse_move(text).unwrap());
            assert_eq!(child.to_string(), position.to_string(), "{}", parent.name);
        }
    });
}
