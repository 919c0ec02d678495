//! The statements of the language: which rule of the grammar reads each, and how that is told from its first words.

use super::grammar::Rule;

/// One sort of statement.
#[derive(Clone, Copy)]
pub(super) struct Form {
    /// The word with which it begins.
    pub keyword: &'static str,
    pub rule: Rule,
    /// What a syntax error shows as a model.
    pub example: &'static str,
}

const fn form(keyword: &'static str, rule: Rule, example: &'static str) -> Form {
    Form { keyword, rule, example }
}

/// The top-level statements that begin with a keyword, in the order in which messages list them.
pub(super) const STATEMENTS: &[Form] = &[
    form("variant", Rule::variant, "variant my-game \"My game\" extends its-parent"),
    form("format", Rule::format, "format 2"),
    form("for", Rule::legacy, "for format 1: remove my-new-rule"),
    form("board", Rule::board, "board 9x10 points"),
    form("sides", Rule::sides, "sides red, black"),
    form("start", Rule::start, "start \"k2/3/2K\""),
    form("setup", Rule::setup, "setup swaps by black, red: may swap b1 c1"),
    form("zone", Rule::formula, "zone castle = d1..f3"),
    form("direction", Rule::formula, "direction ring = orthogonal | diagonal"),
    form("condition", Rule::formula, "condition alone = count(piece) = 1"),
    form("number", Rule::cases, "number lead = count(piece) - count(enemy piece)"),
    form("lines", Rule::lines, "lines cross = d1-e2-f3, f1-e2-d3"),
    form("boundary", Rule::boundary, "boundary river after rank 5"),
    form("look", Rule::look, "look discs: red \"#b3201b\", guard 0.8"),
    form("piece", Rule::piece, "piece guard G { walk: step diagonal }"),
    form("neutral", Rule::neutral, "neutral wall \"#\""),
    form("forbid", Rule::forbid, "forbid checking: enemy in check"),
    form("compel", Rule::forbid, "compel must-take: capture"),
    form("mark", Rule::mark, "mark unmoved until moved"),
    form("counter", Rule::counter, "counter lives = 3 per side"),
    form("end", Rule::ending, "end mate: no moves and in check -> loss"),
    form("claim", Rule::ending, "claim repetition: repeated 3 -> draw"),
    form("hopeless", Rule::hopeless, "hopeless bare-king: count(piece) = 1"),
    form("threat", Rule::threat, "threat loose: piece attacks enemy piece, if not protected"),
    form("tiebreak", Rule::tiebreak, "tiebreak points: guard 3, black 1.5"),
    form("notation", Rule::notation, "notation san: guard \"Gu\""),
    form("remove", Rule::remove, "remove repetition, guard's walk"),
    form("test", Rule::test, "test opening { allows \"a1a2\" }"),
];

/// A move rule begins with its own name, and so has no keyword.
pub(super) const MOVE_RULE: Form = form("", Rule::move_rule, "walk: step orthogonal, within castle, quiet");

/// A line of a test, which has several keywords to choose from.
pub(super) const STEP: Form = form("", Rule::step, "allows \"a1a2 b1c3\"");

/// The statements that are newer than format 1. In such a file, a line may begin with their word and be no statement.
pub(super) const NEWER_STATEMENTS: [Rule; 2] = [Rule::legacy, Rule::hopeless];

/// The words that begin a statement.
pub(super) fn keywords() -> Vec<&'static str> {
    STATEMENTS.iter().map(|form| form.keyword).collect()
}

/// The form of a top-level statement of these tokens, or `None` if no statement begins so.
///
/// A keyword with capitals counts, so that the error can be about the capitals.
pub(super) fn form_of(words: &[&str]) -> Option<Form> {
    if is_move_rule(words) {
        return Some(MOVE_RULE);
    }
    let first = words.first()?;
    STATEMENTS.iter().find(|form| form.keyword.eq_ignore_ascii_case(first)).copied()
}

/// Whether a statement begins as a move rule does: `NAME:`, `NAME on …:`, `NAME after …:` or `NAME limits …:`.
pub(super) fn is_move_rule(words: &[&str]) -> bool {
    match words {
        [_, ":", ..] => true,
        [_, "on" | "after", rest @ ..] => rest.contains(&":"),
        // In `forbid limits: …` the second word is a name.
        [first, "limits", rest @ ..] => rest.contains(&":") && STATEMENTS.iter().all(|form| form.keyword != *first),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::beginning;

    /// The table adds an example to each statement, and an order for messages. It must not differ in anything else.
    #[test]
    fn the_table_of_statements_is_the_grammar_s() {
        let definitions = include_str!("grammar.pest").lines().filter_map(|line| line.split_once(" = { SOI ~ "));
        let names: Vec<&str> = definitions.map(|(name, _)| name.trim()).collect();
        let mut in_grammar = Vec::new();
        for &rule in Rule::all_rules().iter().filter(|rule| names.contains(&&*format!("{rule:?}"))) {
            for phrase in beginning(rule).phrases {
                in_grammar.push((phrase.split(' ').next().unwrap(), rule));
            }
        }
        let mut in_table: Vec<_> = STATEMENTS.iter().map(|form| (form.keyword, form.rule)).collect();
        in_grammar.sort();
        in_table.sort();
        assert_eq!(in_grammar, in_table);
    }
}
