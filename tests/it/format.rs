//! The formatter is idempotent, keeps every word and comment, and changes no meaning.

use fastrand::Rng;
use qigen_diff::is_same;
use qigen_rules_dsl::syntax::{TokenKind, tokens};

use crate::support::{bundled_texts, check, library, load, text};

/// Formats a text, which must have no syntax error.
fn format(source: &str) -> String {
    qigen_drafting::format::format(&library(), &text(source)).unwrap()
}

#[test]
fn any_spacing_of_a_bundled_file_formats_back_to_it() {
    let mut rng = Rng::with_seed(6);
    for (path, tidy) in bundled_texts() {
        // Some white space goes before each token but a possessive, which must touch its word.
        let untidy = tokens(tidy).into_iter().map(|token| match token.kind {
            TokenKind::Code if matches!(token.text, "'s" | "’s") => token.text.to_owned(),
            _ => [" ", "  ", "\t", "\u{3000}", "\u{a0}"][rng.usize(..5)].to_owned() + token.text,
        });
        let untidy = format!("\n\n{}\n\n", untidy.collect::<String>());
        assert_eq!(format(&untidy), tidy, "{path}");
        assert_eq!(format(&tidy.replace('\n', "\r\n")), tidy.replace('\n', "\r\n"), "{path}");
    }
}

#[test]
fn braces_comments_and_blank_lines() {
    let untidy = "variant sample   extends xiangqi # the parent  \n\n\n\npiece horse\n{ walk:step( 1 , 2 ),to not d1 .. f3,\n\
                  # why\nif count (soldier)<5\n\n   rest:slide 2..   2*forward }  # done\npiece soldier{advance:step forward}\
                  remove   cannon's fire";
    let tidy = "variant sample extends xiangqi  # the parent\n\npiece horse {\n  walk: step (1,2), to not d1..f3,\n    # why\n    \
                if count(soldier) < 5\n\n  rest: slide 2.. 2 * forward\n}  # done\npiece soldier { advance: step forward }\n\
                remove cannon's fire\n";
    assert_eq!(format(untidy), tidy);
    assert_eq!(format(tidy), tidy);
    assert!(is_same([load(&text(untidy)).model(), load(&text(tidy)).model()]));
}

#[test]
fn a_file_with_a_syntax_error_is_refused() {
    let report = qigen_drafting::format::format(&library(), &text("variant sample\npiece horse {")).unwrap_err();
    assert!(report.to_string().contains("expected `}`"), "{report}");
}

#[test]
fn a_statement_goes_on_after_an_operator_and_inside_brackets() {
    let one_line = "variant sample extends xiangqi\nzone start = a1 | b1\nzone camp = (c1 | start) & forward of any piece on home\n\
                    piece horse { walk: step orthogonal then outward, if count(camp) + 1 >= 2 * count(enemy horse) }\n\
                    claim rest: general sees enemy general diagonal or chariot pinned by enemy piece -> draw\n";
    let game = load(&text(one_line));
    let operators =
        ["|", "&", "of", "on", "any", "then", "if", "+", ">=", "*", "enemy", "sees", "or", "by", "->", "=", ":", "("];
    for operator in operators {
        let token = if matches!(operator, ":" | "(") { operator.to_owned() } else { format!(" {operator} ") };
        for indent in [" ", "\t"] {
            let broken = one_line.replace(&token, &format!("{token}  # why\n\n{indent}"));
            assert_ne!(broken, one_line);
            assert!(is_same([game.model(), load(&text(&broken)).model()]), "{broken}");
            let formatted = format(&broken);
            assert!(is_same([game.model(), load(&text(&formatted)).model()]), "{formatted}");
            assert_eq!(format(&formatted), formatted);
        }
    }
    let untidy =
        "variant sample extends xiangqi\nzone palace = (\nd1..f3\n) &\npiece on rank 1\n| a1\nzone home = a1\n";
    let tidy =
        "variant sample extends xiangqi\nzone palace = (\n  d1..f3\n  ) &\n  piece on rank 1\n  | a1\nzone home = a1\n";
    assert_eq!(format(untidy), tidy);
}

#[test]
fn an_unfinished_statement_is_one_error_and_hides_no_other() {
    for unfinished in ["zone home = a1 |", "zone home = (a1 | b1", "end rest: no moves ->"] {
        let report = check(&format!("variant sample extends xiangqi\n{unfinished}\nzone palace = z9\n"));
        let lines: Vec<usize> = report.diagnostics.iter().map(|found| report.sources.locate(found.span).line).collect();
        assert_eq!(lines, [2, 3], "{report}");
    }
}
