//! Where the cursor is: in which word, of which statement, and what the grammar allows there.

use std::ops::Range;

use qigen_rules_dsl::syntax::{self, Rule, Token, TokenKind, beginning, probing};

use crate::index::{code, is_apostrophe, statements};

/// Stands for the word at the cursor while the file is cut into statements, so that the cursor is always in one.
const PLACEHOLDER: &str = "x";
/// The most words of one phrase that may be typed already: `victim goes to`.
const MAX_TYPED_WORDS: usize = 3;

pub(super) struct Cursor<'a> {
    pub grammar: Rule,
    /// The statement up to the word at the cursor.
    start: &'a str,
    /// The tokens of that.
    pub before: Vec<Token<'a>>,
    /// The line before the braces in which the statement stands.
    pub head: Option<&'a str>,
    /// Whether a statement of the top level may begin here.
    pub may_begin_statement: bool,
    /// Whether the statement follows `for format 1:`.
    pub is_legacy: bool,
}

/// What the grammar allows at the cursor.
#[derive(Default)]
pub(super) struct Allowed {
    /// The keywords of the statement itself, and not of an expression in it.
    pub phrases: Vec<&'static str>,
    /// Those that finish a phrase whose first words are typed.
    pub continuations: Vec<&'static str>,
    pub names: Vec<Rule>,
    pub part: Option<Part>,
}

/// What an expression can go on with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    Operand,
    Operator,
}

impl Part {
    pub fn phrases(self) -> impl Iterator<Item = &'static str> {
        let rules: &[Rule] = match self {
            Self::Operand => &[Rule::expr],
            Self::Operator => &[Rule::infix, Rule::in_hand],
        };
        rules.iter().flat_map(|&rule| beginning(rule).phrases).copied()
    }
}

/// The word that a completion replaces, which may be empty. In a comment or a text there is none.
pub(super) fn word_at(text: &str, offset: usize) -> Option<Range<usize>> {
    let line_start = text.get(..offset)?.rfind('\n').map_or(0, |newline| newline + 1);
    let line = text[line_start..].lines().next().unwrap_or_default();
    let column = offset - line_start;
    let tokens = syntax::tokens(line);
    let end = |token: &Token| token.start + token.text.len();
    let is_wordlike = |token: &Token| token.text.starts_with(char::is_alphanumeric);

    let begun = &tokens[..tokens.partition_point(|token| token.start < column)];
    if begun.iter().any(|token| token.kind == TokenKind::Comment || token.text == "\"") {
        return None;
    }
    let range = match begun {
        [.., last] if end(last) >= column && (last.text.starts_with('"') || is_apostrophe(last.text)) => return None,
        [.., last] if end(last) >= column && is_wordlike(last) => last.start..end(last),
        // `flying-` is on its way to be one word.
        [.., word, hyphen] if is_wordlike(word) && hyphen.text == "-" && end(word) + 1 == column => word.start..column,
        _ => {
            let next = tokens.get(begun.len()).filter(|next| next.start == column && is_wordlike(next));
            column..next.map_or(column, end)
        }
    };
    Some(line_start + range.start..line_start + range.end)
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str, word: &Range<usize>) -> Option<Self> {
        let statements = statements(&[&text[..word.start], PLACEHOLDER, &text[word.end..]].concat());
        let position = statements.iter().position(|statement| statement.range.contains(&word.start))?;
        let statement = &statements[position];
        let start = &text[statement.range.start..word.start];
        let head = statement.head.map(|head| &statements[head]);
        // A block that is not closed yet ends at the next statement, which its author will not indent.
        let is_at_margin = text[..word.start].ends_with('\n');
        Some(Self {
            grammar: statement.grammar,
            start,
            before: code(start),
            is_legacy: statements[..position].last().is_some_and(|previous| previous.grammar == Rule::legacy),
            head: head.map(|head| &text[head.range.clone()]),
            may_begin_statement: start.is_empty() && (head.is_none() || is_at_margin),
        })
    }

    /// The token before the cursor's word.
    pub fn previous(&self) -> &'a str {
        self.before.last().map_or("", |token| token.text)
    }

    pub fn allowed(&self) -> Allowed {
        let mut allowed = Allowed::default();
        for rule in self.expected_at(self.start.len()) {
            allowed.phrases.extend(beginning(rule).phrases);
            allowed.names.extend(beginning(rule).names);
        }
        // The parser names a phrase that has one way to begin by its first word alone, so words are compared.
        let first_word = |phrase: &'static str| phrase.split(' ').next();
        let is_allowed = |phrase| allowed.phrases.iter().any(|&other| first_word(other) == first_word(phrase));
        allowed.part = [Part::Operand, Part::Operator].into_iter().find(|part| part.phrases().all(is_allowed));
        if let Some(part) = allowed.part {
            allowed.phrases.retain(|&phrase| part.phrases().all(|own| first_word(own) != first_word(phrase)));
        }
        // This one begins with its number, so no list of phrases has it.
        if allowed.phrases.contains(&"plies") {
            allowed.phrases.push("shuttles by");
        } else if self.previous() == "shuttles" {
            allowed.continuations.push("by");
        }
        // The parser takes a phrase such as `seen from` in one bite, so it is asked again from where one may have begun.
        for count in 1..=self.before.len().min(MAX_TYPED_WORDS) {
            let words = &self.before[self.before.len() - count..];
            let typed: String = words.iter().flat_map(|word| [word.text, " "]).collect();
            let phrases = self.expected_at(words[0].start).into_iter().flat_map(|rule| beginning(rule).phrases);
            allowed.continuations.extend(phrases.filter_map(|phrase| phrase.strip_prefix(&typed)));
        }
        allowed
    }

    /// What may follow the statement's first so many bytes.
    fn expected_at(&self, length: usize) -> Vec<Rule> {
        let start = &self.start[..length];
        let expected = probing::expected_after(self.grammar, start).or_else(|| {
            // A mistake earlier in a rule says nothing about this clause, which is tried after a path that is sound.
            let is_comma = |token: &&Token| token.text == "," && token.start < length;
            let comma = self.before.iter().rfind(is_comma).filter(|_| self.grammar == Rule::move_rule)?;
            probing::expected_after(Rule::move_rule, &format!("{PLACEHOLDER}: stay{}", &start[comma.start..]))
        });
        expected.unwrap_or_default()
    }
}
