//! A parsed piece of a statement, with its place in the file.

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

    /// From the first token to the last. The parser's own span takes in the blanks before a part that is absent.
    pub fn span(&self) -> Span {
        let start = self.statement.start + self.pair.as_span().start();
        let last = self.pair.clone().into_inner().rfind(|child| child.as_rule() != Rule::EOI);
        let end = match last {
            Some(last) => Self::new(last, self.statement).span().end,
            None => start + self.pair.as_str().len(),
        };
        Span { start, end, ..self.statement }
    }

    /// The node's own text, less its quotes or its `'s`.
    pub fn to_word(&self) -> Word {
        let (text, span) = (self.pair.as_str(), self.span());
        let (skip, text) = match self.rule() {
            Rule::text => (1, text.trim_matches('"')),
            Rule::possessive => (0, text[..text.len() - 1].trim_end_matches(['\'', '’'])),
            _ => (0, text),
        };
        Word {
            text: text.to_owned(),
            span: Span { start: span.start + skip, end: span.start + skip + text.len(), ..span },
        }
    }

    pub fn children(&self) -> impl Iterator<Item = Self> + use<'a> {
        let statement = self.statement;
        self.pair.clone().into_inner().map(move |pair| Self::new(pair, statement))
    }

    pub fn all(&self, rule: Rule) -> impl Iterator<Item = Self> + use<'a> {
        self.children().filter(move |child| child.rule() == rule)
    }

    pub fn find(&self, rule: Rule) -> Option<Self> {
        self.all(rule).next()
    }

    pub fn has(&self, rule: Rule) -> bool {
        self.find(rule).is_some()
    }

    /// A child that the grammar promises.
    pub fn child(&self, rule: Rule) -> Self {
        self.find(rule).unwrap_or_else(|| unreachable!("the grammar gives {:?} a {rule:?}", self.rule()))
    }

    /// The rule of the first child, which is the keyword where there is a choice of them.
    pub fn keyword(&self) -> Rule {
        self.children().next().map_or(Rule::EOI, |first| first.rule())
    }

    pub fn word(&self, rule: Rule) -> Word {
        self.child(rule).to_word()
    }

    pub fn maybe_word(&self, rule: Rule) -> Option<Word> {
        self.find(rule).map(|child| child.to_word())
    }

    pub fn words(&self, rule: Rule) -> Vec<Word> {
        self.all(rule).map(|child| child.to_word()).collect()
    }

    /// The first and the last such child, which may be one.
    pub fn ends(&self, rule: Rule) -> [Word; 2] {
        let first = self.word(rule);
        [first.clone(), self.words(rule).pop().unwrap_or(first)]
    }
}
