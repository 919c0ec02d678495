//! Cutting a file into statements and blocks, with recovery from a missing or stray brace.
//!
//! The grammar cuts the text into braces and *fragments*: the code of a line, or its part between braces. Each fragment
//! then goes to one of three places:
//!
//! 1. It continues the last statement, if that leaves something open and the fragment begins no statement itself.
//! 2. It is the next statement in the open block, if there is one.
//! 3. It is the next top-level statement.
//!
//! A forgotten brace should cost one error, and not one for each line after it. So a top-level statement ends an open
//! block, and a line that belongs in a block opens one. Each reports the brace that is missing.

use pest::Parser;

use super::Continuation;
use super::alternatives::cannot_begin;
use super::grammar::{Grammar, Rule};
use super::probing::parse_as;
use super::statements::{NEWER_STATEMENTS, form_of};
use super::tokens::token_texts;
use crate::{Diagnostic, Help, Remedy, Report, Span};

/// How many lines ahead a closing brace may tell of a missing opening one.
const MAX_LOOKAHEAD: usize = 50;

/// A top-level statement.
pub struct Statement {
    /// The statement without its block.
    pub span: Span,
    /// The statements between its braces, if it has braces.
    pub block: Option<Vec<Span>>,
}

impl Statement {
    /// The statements between its braces. There are none if it has no braces.
    pub fn inner(&self) -> &[Span] {
        self.block.as_deref().unwrap_or_default()
    }
}

/// The statements of the file numbered `file`. Missing and stray braces are reported.
pub(super) fn outline(file: usize, text: &str, report: &mut Report) -> Vec<Statement> {
    let mut outliner = Outliner { text, report, statements: Vec::new(), open_brace: None, continuation: None };
    // This rule of the grammar accepts any text, so no error is lost here.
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
            Rule::newline | Rule::comment => {}
            // Of these, only the end of the text occurs.
            cannot_begin!(outline) => {}
        }
    }
    outliner.close_unclosed();
    outliner.statements
}

struct Outliner<'a> {
    text: &'a str,
    report: &'a mut Report,
    statements: Vec<Statement>,
    /// The `{` of the last statement's block, while that is open. The span is empty if the author left the brace out.
    open_brace: Option<Span>,
    /// What the last statement leaves open, or `None` if a brace has ended it.
    continuation: Option<Continuation>,
}

/// What a fragment seems to begin, to judge by its first words.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Appearance {
    /// A statement with a keyword, which this rule reads. No block can hold one.
    TopLevel(Rule),
    /// A move rule, which may stand in a piece's block or outside.
    MoveRule,
    /// A step of a test, the rest of a statement, or a mistake.
    Other,
}

impl Outliner<'_> {
    fn fragment(&mut self, span: Span) {
        let words = token_texts(&self.text[span.range()]);
        let appearance = self.appearance(span, &words);
        if self.continues_last(span, &words, appearance) {
            if let Some(last) = self.last_span() {
                last.end = span.end;
            }
        } else {
            self.continuation = None;
            self.add_statement(span, appearance);
        }
        self.continuation.get_or_insert_default().read(&words);
    }

    fn appearance(&self, span: Span, words: &[&str]) -> Appearance {
        let Some(form) = form_of(words) else { return Appearance::Other };
        if form.rule == Rule::move_rule {
            return Appearance::MoveRule;
        }
        // `start` is both a statement and a step. `setup` is no step, but authors try it as one. Here that is plain if
        // a text follows, which the statement never takes, or if the test's `}` is still to come.
        let tries_setup = || words.get(1).is_some_and(|word| word.starts_with('"')) || self.is_closed_later(span);
        let is_step = self.is_in_test(span) && (form.rule == Rule::start || form.rule == Rule::setup && tries_setup());
        if is_step { Appearance::Other } else { Appearance::TopLevel(form.rule) }
    }

    /// Whether a fragment is the next line of the last statement.
    fn continues_last(&self, span: Span, words: &[&str], appearance: Appearance) -> bool {
        if !self.continuation.is_some_and(|continuation| continuation.takes(words)) {
            return false;
        }
        // Only the head of a piece can go on up to a brace.
        let precedes_brace = self.text[span.end..].trim_start_matches([' ', '\t']).starts_with('{');
        if precedes_brace && !self.last_keyword().eq_ignore_ascii_case("piece") {
            return false;
        }
        match appearance {
            Appearance::TopLevel(rule) => !self.interrupts(span, rule),
            Appearance::MoveRule => false,
            Appearance::Other => true,
        }
    }

    /// Whether a line that opens with a statement's keyword is such a statement, although the last one is not finished.
    ///
    /// The keyword may as well be an operand: `piece` is also a zone, and the other keywords may be names. Authors
    /// indent the lines that continue a statement, so an indented line needs more evidence than one at the margin.
    fn interrupts(&self, line: Span, rule: Rule) -> bool {
        let text = &self.text[line.range()];
        let is_indented = self.is_indented(line);
        let parses = || parse_as(rule, text).is_some();
        if rule == Rule::piece {
            // `piece on a1` parses as the head of a piece that is called `on`.
            !is_indented && parses() && !text.starts_with("piece on ")
        } else if is_indented || NEWER_STATEMENTS.contains(&rule) {
            parses()
        } else {
            true
        }
    }

    /// Adds a statement to the open block or to the top level, after mending the braces if it shows one to be missing.
    fn add_statement(&mut self, span: Span, appearance: Appearance) {
        if let Appearance::TopLevel(_) = appearance {
            self.close_unclosed();
        } else if self.open_brace.is_none() {
            let is_in_piece = appearance == Appearance::MoveRule && self.is_closed_later(span);
            if is_in_piece || self.is_in_test(span) {
                self.open_unopened();
            }
        }
        match self.statements.last_mut() {
            Some(head) if self.open_brace.is_some() => head.block.get_or_insert_default().push(span),
            _ => self.statements.push(Statement { span, block: None }),
        }
    }

    fn open(&mut self, brace: Span) {
        self.continuation = None;
        match self.statements.last_mut() {
            Some(statement) if statement.block.is_none() => {
                statement.block = Some(Vec::new());
                self.open_brace = Some(brace);
            }
            _ => {
                self.report_stray(brace, "this `{` opens nothing", "a block follows `piece NAME` or `test NAME`, once")
            }
        }
    }

    fn close(&mut self, brace: Span) {
        self.continuation = None;
        if self.open_brace.take().is_none() {
            self.report_stray(brace, "this `}` closes nothing", "delete it");
        }
    }

    /// Opens a block for a line that belongs in one, if the last statement can take it, and reports the missing `{`.
    fn open_unopened(&mut self) {
        let takes_block = matches!(self.last_keyword(), "piece" | "test");
        if let Some(statement) = self.statements.last_mut().filter(|last| takes_block && last.block.is_none()) {
            let place = statement.span.after();
            statement.block = Some(Vec::new());
            self.open_brace = Some(place);
            let message = "expected `{` before the lines that belong to this";
            let error = Diagnostic::error("syntax", place, message, "add `{` here");
            self.report.add(error.mended_by(Remedy::OpenBlock(place)));
        }
    }

    /// Ends the open block, if there is one, and reports the missing `}`.
    fn close_unclosed(&mut self) {
        let Some(brace) = self.open_brace.take() else { return };
        // A block that lacks both braces has its one error already.
        if brace.range().is_empty() {
            return;
        }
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

    /// Reports a brace that is best deleted.
    fn report_stray(&mut self, span: Span, message: &str, help: &str) {
        self.report.add(Diagnostic::error("syntax", span, message, Help::replacing(help, "")));
    }

    /// The place of the last statement, be that at the top level or in a block.
    fn last_span(&mut self) -> Option<&mut Span> {
        let Statement { span, block } = self.statements.last_mut()?;
        Some(block.as_mut().and_then(|block| block.last_mut()).unwrap_or(span))
    }

    /// The first word of the last top-level statement, or `""` if there is none.
    fn last_keyword(&self) -> &str {
        self.statements.last().and_then(|last| self.text[last.span.range()].split_whitespace().next()).unwrap_or("")
    }

    /// Whether a fragment stands in the block of a test, or is indented under a test as if it did.
    fn is_in_test(&self, span: Span) -> bool {
        self.last_keyword().eq_ignore_ascii_case("test") && (self.open_brace.is_some() || self.is_indented(span))
    }

    /// Whether the next brace after a fragment is a closing one.
    fn is_closed_later(&self, span: Span) -> bool {
        let code = self.text[span.end..].lines().take(MAX_LOOKAHEAD).filter_map(|line| line.split('#').next());
        code.flat_map(str::chars).find(|c| matches!(c, '{' | '}')) == Some('}')
    }

    fn is_indented(&self, span: Span) -> bool {
        self.text[..span.start].ends_with(|c: char| c.is_whitespace() && c != '\n' && c != '\r')
    }
}
