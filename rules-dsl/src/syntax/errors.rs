//! Syntax errors in the author's words.

use pest::error::{Error, ErrorVariant, InputLocation};
use qigen_runtime::internal::{Order, enumeration};

use super::grammar::Rule;
use super::{TokenKind, tokens};
use crate::slips::correction;
use crate::{Diagnostic, Span, nearest};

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
        return Diagnostic::error("syntax", span, "this text has no closing `\"`", "end it with `\"` on the same line");
    }
    let keywords: Vec<String> = rules.iter().flat_map(|&rule| keywords(rule)).collect();
    let help = match nearest(found.text, keywords.iter().map(String::as_str)) {
        Some(keyword) if keyword != found.text => correction(found.text, keyword),
        _ if text[..found.start].ends_with('=') && found.text == "=" => "one `=` compares".to_owned(),
        _ if text[found.start..].starts_with("//") => "a comment begins with `#`".to_owned(),
        _ if rules.contains(&Rule::comma) && self::keywords(Rule::clause).iter().any(|word| word == found.text) => {
            format!("put a comma before `{}`", found.text)
        }
        _ => example,
    };
    Diagnostic::error("syntax", span, format!("expected {wanted}, found `{}`", found.text), help)
}

/// `a, b or c`.
fn expectation(rules: &[Rule]) -> String {
    let mut phrases: Vec<String> = Vec::new();
    let (is_value, is_operator) = (rules.contains(&Rule::kw_any), rules.contains(&Rule::kw_and));
    for &rule in rules {
        let found = match phrase(rule) {
            _ if is_value => vec![VALUE.to_owned()],
            Some(phrase) => vec![phrase.to_owned()],
            None if is_operator && matches!(rule, Rule::kw_and | Rule::kw_or | Rule::kw_on | Rule::kw_of) => continue,
            None if is_operator
                && matches!(rule, Rule::kw_attacks | Rule::kw_sees | Rule::kw_pinned | Rule::kw_for) =>
            {
                continue;
            }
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
        Rule::path => "step slide hop take jump as stay from",
        Rule::leg => "step slide hop",
        Rule::passing => "take",
        Rule::clause => {
            "from to within quiet capture takes over if becomes optional meets lands partner safely removes captures converts gives sends returns places marks unmarks sets moves victim then"
        }
        Rule::seam => "files ranks",
        Rule::trigger => "on after limits",
        Rule::shape => "discs octagons wedges figures",
        Rule::shuffle => "shuffle",
        Rule::step => "start play allows refuses only reaches perft result in not",
        Rule::award => "win loss draw arbiter scores",
        Rule::royalty => "royal not",
        _ => return format!("{rule:?}").strip_prefix("kw_").map(str::to_owned).into_iter().collect(),
    };
    words.split(' ').map(str::to_owned).collect()
}
