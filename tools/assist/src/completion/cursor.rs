//! Where the cursor is: in which word, of which statement, and what the grammar allows there.

use std::ops::Range;

use qigen_rules_dsl::syntax::{self, Rule, Token, TokenKind, beginning, probing};

use crate::statements::statements;
use crate::words::{code, is_apostrophe_s};

/// Stands for the word at the cursor while the file is cut into statements, so that the cursor is always in one.
const PLACEHOLDER: &str = "x";
/// A move rule that is sound up to its first clause.
const SOUND_RULE: &str = "x: stay";
/// The most words of one phrase that may be typed already: `victim goes to`.
const MAX_TYPED_WORDS: usize = 3;

pub(super) struct Cursor<'a> {
    /// The word at the cursor, which may be empty.
    pub word: Range<usize>,
    /// The rule that reads the statement.
    pub grammar: Rule,
    /// The statement up to the word at the cursor.
    text_before: &'a str,
    /// The code of `text_before`, as tokens.
    pub before: Vec<Token<'a>>,
    /// The line before the braces in which the statement stands, or `None` at the top level.
    pub head: Option<&'a str>,
    /// Whether a statement of the top level may begin here.
    pub may_begin_statement: bool,
    /// Whether the statement follows `for format 1:`.
    pub is_legacy: bool,
}

/// What the grammar allows at the cursor.
pub(super) struct Allowed {
    /// The keywords of the statement itself, and not of an expression in it.
    pub phrases: Vec<&'static str>,
    /// The rest of each phrase whose first words are typed: `to hand` after `victim goes`.
    pub phrase_endings: Vec<&'static str>,
    /// Which of the rules `name`, `new_name` and `variant_name` may come.
    pub names: Vec<Rule>,
    /// The part of an expression that may come, or `None` outside expressions.
    pub expression: Option<ExpressionPart>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ExpressionPart {
    Operand,
    Operator,
}

impl ExpressionPart {
    /// The keywords and phrases with which such a part can begin.
    pub fn phrases(self) -> impl Iterator<Item = &'static str> {
        let rules: &[Rule] = match self {
            Self::Operand => &[Rule::expr],
            Self::Operator => &[Rule::infix, Rule::in_hand],
        };
        rules.iter().flat_map(|&rule| beginning(rule).phrases).copied()
    }
}

/// The word that a completion at an offset replaces, which may be empty. In a comment or a quoted text there is none.
pub(super) fn word_at(text: &str, offset: usize) -> Option<Range<usize>> {
    let line_start = text.get(..offset)?.rfind('\n').map_or(0, |newline| newline + 1);
    let line = text[line_start..].lines().next().unwrap_or_default();
    let column = offset - line_start;
    let tokens = syntax::tokens(line);
    let (begun, ahead) = tokens.split_at(tokens.partition_point(|token| token.start < column));
    // A quotation mark is a token by itself only if nothing closes it.
    if begun.iter().any(|token| token.kind == TokenKind::Comment || token.text == "\"") {
        return None;
    }
    let is_wordlike = |token: &Token| token.text.starts_with(char::is_alphanumeric);
    let range = match begun {
        [.., last] if last.end() >= column && (last.is_quoted() || is_apostrophe_s(last.text)) => return None,
        [.., last] if last.end() >= column && is_wordlike(last) => last.range(),
        // `flying-` is on its way to be one word.
        [.., word, hyphen] if is_wordlike(word) && hyphen.text == "-" && word.end() + 1 == column => word.start..column,
        _ => match ahead.first() {
            Some(next) if next.start == column && is_wordlike(next) => next.range(),
            _ => column..column,
        },
    };
    Some(line_start + range.start..line_start + range.end)
}

impl<'a> Cursor<'a> {
    /// The cursor at a word, or `None` if no statement reaches there, as in a file with too many errors.
    pub fn new(text: &'a str, word: Range<usize>) -> Option<Self> {
        // Only offsets up to the word are used, and those are the same in both texts.
        let statements = statements(&[&text[..word.start], PLACEHOLDER, &text[word.end..]].concat());
        let position = statements.iter().position(|statement| statement.range.contains(&word.start))?;
        let statement = &statements[position];
        let text_before = &text[statement.range.start..word.start];
        let head = statement.head.map(|head| &text[statements[head.0].range.clone()]);
        // A block that is not closed yet ends at the next statement, which its author will not indent.
        let is_at_margin = text[..word.start].ends_with('\n');
        Some(Self {
            word,
            grammar: statement.grammar,
            text_before,
            before: code(text_before),
            head,
            may_begin_statement: text_before.is_empty() && (head.is_none() || is_at_margin),
            is_legacy: statements[..position].last().is_some_and(|previous| previous.grammar == Rule::legacy),
        })
    }

    /// The token before the cursor's word, or `""` at the start of the statement.
    pub fn previous(&self) -> &'a str {
        self.before.last().map_or("", |token| token.text)
    }

    pub fn allowed(&self) -> Allowed {
        let mut phrases = Vec::new();
        let mut names = Vec::new();
        for rule in self.expected_at(self.text_before.len()) {
            phrases.extend(beginning(rule).phrases);
            names.extend(beginning(rule).names);
        }

        // A part of an expression may come if each of its phrases may. Those are then offered only where they make
        // sense.
        let is_allowed = |phrase| phrases.iter().any(|&allowed| begin_alike(allowed, phrase));
        let parts = [ExpressionPart::Operand, ExpressionPart::Operator];
        let expression = parts.into_iter().find(|part| part.phrases().all(is_allowed));
        if let Some(part) = expression {
            phrases.retain(|&phrase| !part.phrases().any(|own| begin_alike(own, phrase)));
        }

        // `3 shuttles by` begins with its number, so no list of phrases has it. It may stand wherever `3 plies` may.
        let mut phrase_endings = Vec::new();
        if phrases.contains(&"plies") {
            phrases.push("shuttles by");
        } else if self.previous() == "shuttles" {
            phrase_endings.push("by");
        }
        phrase_endings.extend(self.phrase_endings());
        Allowed { phrases, phrase_endings, names, expression }
    }

    /// The rest of each phrase that the last few words begin.
    ///
    /// The parser takes a phrase such as `seen from` as one token, and cannot say what follows `seen`. So it is asked
    /// again at each place where a phrase may have begun.
    fn phrase_endings(&self) -> Vec<&'static str> {
        let mut endings = Vec::new();
        for count in 1..=self.before.len().min(MAX_TYPED_WORDS) {
            let words = &self.before[self.before.len() - count..];
            let typed: String = words.iter().flat_map(|word| [word.text, " "]).collect();
            for rule in self.expected_at(words[0].start) {
                endings.extend(beginning(rule).phrases.iter().filter_map(|phrase| phrase.strip_prefix(&typed)));
            }
        }
        endings
    }

    /// The rules that may follow the statement's first `length` bytes. After a mistake there may be none.
    fn expected_at(&self, length: usize) -> Vec<Rule> {
        if let Some(expected) = probing::expected_after(self.grammar, &self.text_before[..length]) {
            return expected;
        }
        // A mistake earlier in a move rule says nothing about this clause, which is tried after a path that is sound.
        if self.grammar == Rule::move_rule
            && let Some(comma) = self.before.iter().rfind(|token| token.text == "," && token.start < length)
        {
            let clause = &self.text_before[comma.start..length];
            return probing::expected_after(Rule::move_rule, &format!("{SOUND_RULE}{clause}")).unwrap_or_default();
        }
        Vec::new()
    }
}

/// Whether two phrases have the same first word. The parser may name a phrase by that word alone.
fn begin_alike(a: &str, b: &str) -> bool {
    a.split(' ').next() == b.split(' ').next()
}
