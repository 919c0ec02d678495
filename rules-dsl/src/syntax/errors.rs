//! Syntax errors in the author's words.

use pest::error::{Error, ErrorVariant, InputLocation};
use qigen_sort::Order;
use qigen_text::enumeration;

use super::grammar::Rule;
use super::{TokenKind, first_words, tokens};
use crate::slips::correction;
use crate::{Diagnostic, Help, Remedy, Span, nearest};

const OPERATOR: &str = "an operator";
const VALUE: &str = "a name, a square or a number";

/// Words the failure to parse the statement `text`, which stands at `statement`.
pub(super) fn explain(error: &Error<Rule>, statement: Span, text: &str, example: &str) -> Diagnostic {
    let (InputLocation::Pos(offset) | InputLocation::Span((offset, _))) = error.location;
    let found = tokens(text).into_iter().find(|t| t.kind == TokenKind::Code && t.start + t.text.len() > offset);
    let rules = match &error.variant {
        ErrorVariant::ParsingError { positives, .. } => positives.as_slice(),
        ErrorVariant::CustomError { .. } => &[],
    };
    let wanted = expectation(rules);
    let example = format!("such a line reads like `{example}`");
    let Some(found) = found else {
        return Diagnostic::error(
            "syntax",
            statement.after(),
            format!("expected {wanted}, but the line ends"),
            example,
        );
    };
    let start = statement.start + found.start;
    let span = Span { start, end: start + found.text.len(), ..statement };
    if found.text == "\"" {
        let error =
            Diagnostic::error("syntax", span, "this text has no closing `\"`", "end it with `\"` on the same line");
        return error.mended_by(Remedy::Write(statement.after(), "\"".to_owned()));
    }
    let keywords: Vec<String> = rules.iter().flat_map(|&rule| keywords(rule)).collect();
    let mut remedy = None;
    let help = match nearest(found.text, keywords.iter().map(String::as_str)) {
        Some(keyword) if keyword != found.text => correction(found.text, keyword),
        _ if text[..found.start].ends_with('=') && found.text == "=" => Help::replacing("one `=` compares", ""),
        _ if text[found.start..].starts_with("//") => {
            remedy = Some(Remedy::Write(Span { end: start + "//".len(), ..span }, "#".to_owned()));
            "a comment begins with `#`".into()
        }
        _ if rules.contains(&Rule::comma) && self::keywords(Rule::clause).iter().any(|word| word == found.text) => {
            remedy = Some(Remedy::Comma(span));
            format!("put a comma before `{}`", found.text).into()
        }
        _ => example.into(),
    };
    let mut error = Diagnostic::error("syntax", span, format!("expected {wanted}, found `{}`", found.text), help);
    error.remedies.extend(remedy);
    error
}

/// `a, b or c`.
fn expectation(rules: &[Rule]) -> String {
    let mut phrases: Vec<String> = Vec::new();
    let (is_value, is_operator) = (rules.contains(&Rule::kw_any), rules.contains(&Rule::kw_and));
    for &rule in rules {
        let found = match phrase(rule) {
            _ if is_value => vec![VALUE.to_owned()],
            Some(phrase) => vec![phrase.to_owned()],
            None if is_operator && is_infix(rule) => continue,
            None => keywords(rule).iter().map(|word| format!("`{word}`")).collect(),
        };
        for phrase in found {
            if !phrases.contains(&phrase) {
                phrases.push(phrase);
            }
        }
    }
    phrases.order_by_key(|phrase| (phrase.starts_with("the end"), phrase == OPERATOR));
    if phrases.is_empty() { "something else".to_owned() } else { enumeration(phrases, "or") }
}

/// Whether a rule is a keyword that stands between two operands.
fn is_infix(rule: Rule) -> bool {
    matches!(&keywords(rule)[..], [word] if first_words::INFIX.split(' ').any(|infix| infix == word))
}

/// What a rule stands for, unless its keywords say it.
fn phrase(rule: Rule) -> Option<&'static str> {
    Some(match rule {
        Rule::EOI => "the end of the line",
        Rule::name | Rule::new_name | Rule::variant_name | Rule::names | Rule::removal | Rule::worth => "a name",
        Rule::possessive | Rule::move_rule | Rule::spelling | Rule::feature => "a name",
        Rule::expr | Rule::bare | Rule::seen | Rule::resets => VALUE,
        Rule::in_hand
        | Rule::seen_from
        | Rule::times
        | Rule::plus
        | Rule::minus
        | Rule::both
        | Rule::either
        | Rule::comparison => OPERATOR,
        Rule::letter | Rule::letters => "a capital letter",
        Rule::square | Rule::line => "a square",
        Rule::file_letter => "a file's letter",
        Rule::size => "a size such as `9x10`",
        Rule::stack => "a number of layers",
        Rule::whole | Rule::range => "a whole number",
        Rule::first => "`1`",
        Rule::decimal => "a number",
        Rule::text => "a text in quotes",
        Rule::award => "`win`, `loss`, `draw`, `arbiter`, `scores 1/4` or `SIDE wins`",
        Rule::comma => "`,`",
        Rule::colon => "`:`",
        Rule::equals => "`=`",
        Rule::arrow => "`->`",
        Rule::dash => "`-`",
        Rule::dots => "`..`",
        Rule::slash => "`/`",
        Rule::left_paren => "`(`",
        Rule::right_paren => "`)`",
        _ => return None,
    })
}

/// The keywords with which a rule can begin.
fn keywords(rule: Rule) -> Vec<String> {
    let words = match rule {
        Rule::path => first_words::PATH,
        Rule::leg => first_words::LEG,
        Rule::passing => first_words::PASSING,
        Rule::clause => first_words::CLAUSE,
        Rule::seam => first_words::SEAM,
        Rule::trigger => first_words::TRIGGER,
        Rule::shape => first_words::SHAPE,
        Rule::shuffle => first_words::SHUFFLE,
        Rule::step => first_words::STEP,
        Rule::award => first_words::AWARD,
        Rule::royalty => first_words::ROYALTY,
        _ => return format!("{rule:?}").strip_prefix("kw_").map(str::to_owned).into_iter().collect(),
    };
    words.split(' ').map(str::to_owned).collect()
}
