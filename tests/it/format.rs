//! The formatter is idempotent, keeps every word and comment, and changes no meaning.

use fastrand::Rng;
use qigen_rules_dsl::syntax::{TokenKind, tokens};
use qigen_tools::diff::is_same;

use crate::support::{bundled_texts, library, load, text};

fn format(source: &str) -> String {
    qigen_tools::format::format(&library(), &text(source)).unwrap()
}

#[test]
fn any_spacing_of_a_bundled_file_formats_back_to_it() {
    let mut rng = Rng::with_seed(6);
    for (path, tidy) in bundled_texts() {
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
    let report = qigen_tools::format::format(&library(), &text("variant sample\npiece horse {")).unwrap_err();
    assert!(report.to_string().contains("expected `}`"), "{report}");
}
