//! Cutting a file into statements and blocks, with recovery from a missing or stray brace.
//!
//! A statement ends with its line, unless that leaves something open, and the next one begins no statement.

use pest::Parser;

use super::grammar::{Grammar, Rule};
use super::{Continuation, NEWER_STATEMENTS, STATEMENTS, tokens, too_large};
use crate::{Diagnostic, Help, Remedy, Report, Span};

/// How many lines ahead a closing brace may tell of a missing opening one.
const MAX_LOOKAHEAD: usize = 50;

/// A top-level statement, with the statements between its braces.
pub struct Statement {
    pub span: Span,
    pub block: Option<Vec<Span>>,
}

pub(super) fn outline(file: usize, text: &str, report: &mut Report) -> Vec<Statement> {
    let mut outliner = Outliner { text, report, statements: Vec::new(), opened: None, continuation: None };
    for pair in Grammar::parse(Rule::outline, text).into_iter().flatten().flat_map(|all| all.into_inner()) {
        if outliner.report.is_full() {
            break;
        }
        let start = pair.as_span().start();
        let span = Span { file, start, end: start + pair.as_str().trim_end().len() };
        match pair.as_rule() {
            Rule::fragment => outliner.fragment(span),
            Rule::open => outliner.open(span),
            Rule::close => outliner.close(span),
            _ => {}
        }
    }
    outliner.close_unclosed();
    outliner.statements
}

struct Outliner<'a> {
    text: &'a str,
    report: &'a mut Report,
    statements: Vec<Statement>,
    /// The brace of the last statement's block, while that is open. It is empty if the author left it out.
    opened: Option<Span>,
    /// What the last statement leaves open, unless a brace has ended it.
    continuation: Option<Continuation>,
}

impl Outliner<'_> {
    fn fragment(&mut self, span: Span) {
        let words: Vec<&str> = tokens(&self.text[span.range()]).iter().map(|token| token.text).collect();
        let is_rule = super::is_rule(&words);
        let is_step =
            self.last_keyword().eq_ignore_ascii_case("test") && (self.opened.is_some() || self.is_indented(span));
        let first = words.first().copied().unwrap_or_default();
        let grammar = STATEMENTS.iter().find(|(word, ..)| word.eq_ignore_ascii_case(first)).map(|&(_, rule, _)| rule);
        let is_item = grammar.is_some() && !is_rule && !(is_step && first.eq_ignore_ascii_case("start"));

        // Only the head of a piece can go on up to a brace.
        let is_head = self.text[span.end..].trim_start_matches([' ', '\t']).starts_with('{')
            && !self.last_keyword().eq_ignore_ascii_case("piece");
        let open = self.continuation.filter(|open| open.takes(&words) && !is_rule && !is_head);
        let open = open.filter(|_| !is_item || grammar.is_some_and(|rule| !self.begins_statement(span, rule)));
        self.continuation.insert(open.unwrap_or_default()).read(&words);
        if open.is_some()
            && let Some(last) = self.last_span()
        {
            last.end = span.end;
            return;
        }
        if is_item {
            self.close_unclosed();
        } else if self.opened.is_none() && (is_rule && self.is_closed_later(span) || is_step) {
            self.open_unopened();
        }
        match self.statements.last_mut().filter(|_| self.opened.is_some()) {
            Some(statement) => statement.block.get_or_insert_default().push(span),
            None => self.statements.push(Statement { span, block: None }),
        }
    }

    /// Whether a line that opens with a statement's keyword is such a statement, although the last one is not finished.
    fn begins_statement(&self, line: Span, rule: Rule) -> bool {
        let text = &self.text[line.range()];
        let reads_so = || too_large(text).is_none() && Grammar::parse(rule, text).is_ok();
        // `piece` is also a zone, and the other keywords may be the names of zones.
        match (rule == Rule::piece, self.is_indented(line)) {
            (true, true) => false,
            (true, false) => reads_so() && !text.starts_with("piece on "),
            (false, true) => reads_so(),
            (false, false) => !NEWER_STATEMENTS.contains(&rule) || reads_so(),
        }
    }

    fn open(&mut self, brace: Span) {
        self.continuation = None;
        match self.statements.last_mut() {
            Some(statement) if statement.block.is_none() => {
                statement.block = Some(Vec::new());
                self.opened = Some(brace);
            }
            _ => self.stray(brace, "this `{` opens nothing", "a block follows `piece NAME` or `test NAME`, once"),
        }
    }

    fn close(&mut self, brace: Span) {
        self.continuation = None;
        if self.opened.take().is_none() {
            self.stray(brace, "this `}` closes nothing", "delete it");
        }
    }

    /// Opens a block for a line that belongs in one.
    fn open_unopened(&mut self) {
        let takes_block = matches!(self.last_keyword(), "piece" | "test");
        if let Some(statement) = self.statements.last_mut().filter(|last| takes_block && last.block.is_none()) {
            let place = statement.span.after();
            statement.block = Some(Vec::new());
            self.opened = Some(place);
            let message = "expected `{` before the lines that belong to this";
            let error = Diagnostic::error("syntax", place, message, "add `{` here");
            self.report.add(error.mended_by(Remedy::OpenBlock(place)));
        }
    }

    /// Ends a block that the author has not ended.
    fn close_unclosed(&mut self) {
        let Some(brace) = self.opened.take().filter(|brace| !brace.range().is_empty()) else { return };
        let mut end = self.last_span().map_or(brace.end, |last| last.end).max(brace.end);
        if self.text[brace.end..end].contains('\n') {
            // The brace of a block of several lines belongs on the next one.
            end += self.text[end..].find('\n').map_or(0, |newline| newline + 1);
        }
        let place = Span { start: end, end, ..brace };
        let error =
            Diagnostic::error("syntax", place, "expected `}`", "add `}` here").mended_by(Remedy::CloseBlock(place));
        self.report.add(error.also(brace, "this block is still open"));
    }

    fn stray(&mut self, span: Span, message: &str, help: &str) {
        self.report.add(Diagnostic::error("syntax", span, message, Help::replacing(help, "")));
    }

    fn last_span(&mut self) -> Option<&mut Span> {
        let Statement { span, block } = self.statements.last_mut()?;
        Some(block.as_mut().and_then(|block| block.last_mut()).unwrap_or(span))
    }

    fn last_keyword(&self) -> &str {
        self.statements.last().and_then(|last| self.text[last.span.range()].split_whitespace().next()).unwrap_or("")
    }

    /// Whether the next brace is a closing one.
    fn is_closed_later(&self, span: Span) -> bool {
        let code = self.text[span.end..].lines().take(MAX_LOOKAHEAD).filter_map(|line| line.split('#').next());
        code.flat_map(str::chars).find(|c| matches!(c, '{' | '}')) == Some('}')
    }

    fn is_indented(&self, span: Span) -> bool {
        self.text[..span.start].ends_with(|c: char| c.is_whitespace() && c != '\n' && c != '\r')
    }
}
