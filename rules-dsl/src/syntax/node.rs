//! A node of pest's parse of one statement, with its place in the file.
//!
//! Children are found by their rule, and not by their position, so an optional part of the grammar needs no counting.

use pest::iterators::Pair;

use super::grammar::Rule;
use crate::Span;
use crate::ast::Word;

#[derive(Clone)]
pub(super) struct Node<'a> {
    pub pair: Pair<'a, Rule>,
    /// The statement, from whose start the pair's offsets count.
    pub statement: Span,
}

impl<'a> Node<'a> {
    pub fn new(pair: Pair<'a, Rule>, statement: Span) -> Self {
        Self { pair, statement }
    }

    pub fn rule(&self) -> Rule {
        self.pair.as_rule()
    }

    pub fn text(&self) -> &'a str {
        self.pair.as_str()
    }

    /// From the node's first token to its last. pest's own span takes in the blanks before a part that is absent.
    pub fn span(&self) -> Span {
        let start = self.statement.start + self.pair.as_span().start();
        let last = self.pair.clone().into_inner().rfind(|child| child.as_rule() != Rule::EOI);
        let end = match last {
            Some(last) => Self::new(last, self.statement).span().end,
            None => start + self.text().len(),
        };
        Span { start, end, ..self.statement }
    }

    /// The node's own text, less its quotes or its `'s`.
    pub fn to_word(&self) -> Word {
        let mut text = self.text();
        let mut start = self.span().start;
        if self.rule() == Rule::text {
            text = text.trim_matches('"');
            start += 1;
        } else if self.rule() == Rule::possessive {
            let without_s = &text[..text.len() - 1];
            text = without_s.trim_end_matches(['\'', '’']);
        }
        Word { text: text.to_owned(), span: Span { start, end: start + text.len(), ..self.statement } }
    }

    pub fn children(&self) -> impl Iterator<Item = Self> + use<'a> {
        let statement = self.statement;
        self.pair.clone().into_inner().map(move |pair| Self::new(pair, statement))
    }

    /// The children of one rule, in the order of the text.
    pub fn all(&self, rule: Rule) -> impl Iterator<Item = Self> + use<'a> {
        self.children().filter(move |child| child.rule() == rule)
    }

    /// The first child of a rule, if there is one.
    pub fn find(&self, rule: Rule) -> Option<Self> {
        self.all(rule).next()
    }

    pub fn has(&self, rule: Rule) -> bool {
        self.find(rule).is_some()
    }

    /// The first child of a rule, where the grammar promises one.
    pub fn child(&self, rule: Rule) -> Self {
        self.find(rule).unwrap_or_else(|| self.mismatch())
    }

    /// The rule of the first child, which tells the alternatives of most rules apart.
    pub fn first_rule(&self) -> Rule {
        // No alternative begins with `EOI`, so a node without children falls to the caller's `cannot_begin!` arm.
        self.children().next().map_or(Rule::EOI, |first| first.rule())
    }

    /// The first child of a rule as a word, where the grammar promises one.
    pub fn word(&self, rule: Rule) -> Word {
        self.child(rule).to_word()
    }

    pub fn maybe_word(&self, rule: Rule) -> Option<Word> {
        self.find(rule).map(|child| child.to_word())
    }

    pub fn words(&self, rule: Rule) -> Vec<Word> {
        self.all(rule).map(|child| child.to_word()).collect()
    }

    /// The first and the last child of a rule as words, which may be one: `rank 2` has the ends of `ranks 2..2`.
    pub fn ends(&self, rule: Rule) -> [Word; 2] {
        let first = self.word(rule);
        let last = self.words(rule).pop().unwrap_or_else(|| first.clone());
        [first, last]
    }

    /// Fails because the grammar has given this node a shape that the code does not know. No input alone can cause
    /// that.
    #[cold]
    pub fn mismatch(&self) -> ! {
        unreachable!("the parser has no case for `{}` as the grammar's {:?}", self.text(), self.rule())
    }
}
