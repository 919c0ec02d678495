//! The parser's own steps, for an editor, which must make sense of statements that are not finished.

use pest::Parser;
use pest::error::{ErrorVariant, InputLocation};
use pest::iterators::Pairs;

use super::grammar::{Grammar, Rule};
use super::outline::{Statement, outline};
use super::{STATEMENTS, is_rule, too_large};
use crate::Report;

/// Cuts any text into statements, as the parser does.
pub fn statements(text: &str) -> Vec<Statement> {
    outline(0, text, &mut Report::default())
}

/// Each word that begins a statement, with an example of that.
pub fn examples() -> impl Iterator<Item = (&'static str, &'static str)> {
    STATEMENTS.into_iter().map(|(word, _, example)| (word, example))
}

/// The rule for a statement of these words, outside any block. One that no keyword begins can only be a rule of movement.
pub fn grammar_of(words: &[&str]) -> Rule {
    let first = words.first().copied().unwrap_or_default();
    let known = STATEMENTS.iter().find(|(word, ..)| word.eq_ignore_ascii_case(first));
    match known {
        Some(&(_, rule, _)) if !is_rule(words) => rule,
        _ => Rule::move_rule,
    }
}

/// A statement's parse, unless it has a mistake.
pub fn parse_as(rule: Rule, text: &str) -> Option<Pairs<'_, Rule>> {
    if too_large(text).is_some() {
        return None;
    }
    Grammar::parse(rule, text).ok()
}

/// The rules that could follow the start of a statement, unless that has a mistake already.
pub fn expected_after(rule: Rule, start: &str) -> Option<Vec<Rule>> {
    if too_large(start).is_some() {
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
