//! *Probing* is trying the parser on a piece of text to learn something of it, without building a tree or reporting
//! errors. Editors need that, since the statement at the cursor is seldom finished.

use pest::Parser;
use pest::error::{ErrorVariant, InputLocation};
use pest::iterators::Pairs;

use super::grammar::{Grammar, Rule};
use super::limits;
use super::outline::{Statement, outline};
use super::statements::{MOVE_RULE, STATEMENTS, form_of};
use crate::Report;

/// Cuts any text into statements, as the parser does.
pub fn statements(text: &str) -> Vec<Statement> {
    outline(0, text, &mut Report::default())
}

/// Each word that begins a statement, with an example of such a statement.
pub fn examples() -> impl Iterator<Item = (&'static str, &'static str)> {
    STATEMENTS.iter().map(|form| (form.keyword, form.example))
}

/// The rule that reads a top-level statement of these tokens. One that no keyword begins can only become a move rule.
pub fn grammar_of(words: &[&str]) -> Rule {
    form_of(words).unwrap_or(MOVE_RULE).rule
}

/// The parse of a text by a rule, or `None` if the text has a mistake or is too large.
pub fn parse_as(rule: Rule, text: &str) -> Option<Pairs<'_, Rule>> {
    if limits::excess(text).is_some() {
        return None;
    }
    Grammar::parse(rule, text).ok()
}

/// The rules that could follow the start of a statement, or `None` if that start has a mistake already.
pub fn expected_after(rule: Rule, start: &str) -> Option<Vec<Rule>> {
    if limits::excess(start).is_some() {
        return None;
    }
    // No rule takes this character, so the parser fails there at the latest, and tells what it has tried.
    let error = Grammar::parse(rule, &format!("{start}\0")).err()?;
    match (error.location, error.variant) {
        (InputLocation::Pos(offset), ErrorVariant::ParsingError { positives, .. }) if offset == start.len() => {
            Some(positives)
        }
        _ => None,
    }
}

/// Whether a statement that begins with this keyword goes on with a new name.
pub fn declares(keyword: &str) -> bool {
    let expected = expected_after(grammar_of(&[keyword]), &format!("{keyword} ")).unwrap_or_default();
    expected.iter().any(|rule| matches!(rule, Rule::new_name | Rule::variant_name))
}
