//! Seeded one-token mistakes in the bundled files: none panics, and the first error is nearly always on their line.

use fastrand::Rng;
use qigen_rules_dsl::Severity;
use qigen_rules_dsl::syntax::{Token, TokenKind, tokens};

use crate::support::{bundled_texts, check};

#[test]
fn the_first_error_is_on_the_line_of_the_mistake() {
    let mut rng = Rng::with_seed(std::env::var("QIGEN_TEST_SEED").map_or(4, |seed| seed.parse().unwrap()));
    let texts: Vec<&str> = bundled_texts().map(|(_, text)| text).collect();
    let (mut refused, mut astray) = (0, Vec::new());
    for round in 0..200 {
        let text = texts[rng.usize(..texts.len())];
        let code: Vec<Token> = tokens(text).into_iter().filter(|token| token.kind == TokenKind::Code).collect();
        let index = rng.usize(..code.len() - 1);
        let mistaken = mistake(text, code[index], code[index + 1], round % 4, &mut rng);
        let report = check(&mistaken);
        let Some(first) = report.diagnostics.iter().find(|found| found.severity == Severity::Error) else { continue };
        refused += 1;
        let line = text[..code[index].start].matches('\n').count() + 1;
        if (first.span.file, report.sources.locate(first.span).line) != (0, line) {
            astray.push(format!(
                "line {line}: {}\n{}",
                mistaken.lines().nth(line - 1).unwrap_or(""),
                report.render(first, false)
            ));
        }
    }
    println!("{} of {refused} refused files have their first error on the line of the mistake", refused - astray.len());
    assert!(refused > 150 && astray.len() * 10 <= refused, "{} of {refused}:\n{}", astray.len(), astray.join("\n\n"));
}

/// Drops, doubles or misspells a token, or swaps it with the next.
fn mistake(text: &str, token: Token, next: Token, sort: usize, rng: &mut Rng) -> String {
    let (before, after) = (&text[..token.start], &text[token.start + token.text.len()..]);
    match sort {
        0 => format!("{before}{after}"),
        1 => format!("{before}{0} {0}{after}", token.text),
        2 => {
            let mut letters: Vec<char> = token.text.chars().collect();
            let at = rng.usize(..letters.len());
            letters[at] = if letters[at] == 'x' { 'q' } else { 'x' };
            format!("{before}{}{after}", String::from_iter(letters))
        }
        _ => {
            let between = &text[token.start + token.text.len()..next.start];
            format!("{before}{} {between}{}{}", next.text, token.text, &text[next.start + next.text.len()..])
        }
    }
}
