//! The statements of any text as one flat list, each with the rule of the grammar that reads it.

use std::ops::Range;

use qigen_rules_dsl::syntax::{Rule, probing};

use crate::words::{code, texts};

/// A position in the list of a text's [`statements`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct StatementId(pub usize);

#[derive(Clone, Debug)]
pub(crate) struct Statement {
    /// The statement without its block.
    pub range: Range<usize>,
    /// The statement with its block and the braces.
    pub extent: Range<usize>,
    /// The rule that should read the statement, which may have mistakes all the same.
    pub grammar: Rule,
    /// The `piece` or the `test` in whose block the statement stands, or `None` at the top level.
    pub head: Option<StatementId>,
}

impl Statement {
    fn without_block(range: Range<usize>, grammar: Rule, head: Option<StatementId>) -> Self {
        Self { extent: range.clone(), range, grammar, head }
    }
}

/// Every statement of a text in its order, those in blocks too. `for format 1:` and what follows it are two.
pub(crate) fn statements(text: &str) -> Vec<Statement> {
    let mut all = Vec::new();
    for outlined in probing::statements(text) {
        let mut range = outlined.span.range();
        let mut grammar = grammar_of(&text[range.clone()]);
        if grammar == Rule::legacy
            && let Some((_, inner)) = text[range.clone()].split_once(':')
        {
            all.push(Statement::without_block(range.start..range.end - inner.len(), grammar, None));
            range.start = range.end - inner.trim_start().len();
            grammar = grammar_of(inner);
        }

        let mut end = outlined.inner().last().map_or(range.end, |last| last.end);
        if outlined.block.is_some() {
            end = past_closing_brace(text, end).unwrap_or(end);
        }
        let head = StatementId(all.len());
        all.push(Statement { extent: range.start..end, range, grammar, head: None });

        let inner_grammar = if grammar == Rule::test { Rule::step } else { Rule::move_rule };
        for span in outlined.inner() {
            all.push(Statement::without_block(span.range(), inner_grammar, Some(head)));
        }
    }
    all
}

fn grammar_of(statement: &str) -> Rule {
    probing::grammar_of(&texts(&code(statement)))
}

/// The offset after the `}` of a block whose last statement ends at `last_end`, or `None` if that is not written yet.
fn past_closing_brace(text: &str, last_end: usize) -> Option<usize> {
    let mut line_start = last_end;
    for line in text[last_end..].split_inclusive('\n') {
        // In an empty block, the opening brace is still ahead.
        let rest = line.trim_start_matches(|c: char| c.is_whitespace() || c == '{');
        if rest.starts_with('}') {
            return Some(line_start + (line.len() - rest.len()) + 1);
        }
        if !rest.is_empty() && !rest.starts_with('#') {
            return None;
        }
        line_start += line.len();
    }
    None
}
