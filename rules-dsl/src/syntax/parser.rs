//! Parsing a file one statement at a time, and the checks on the statements that are about the file itself.

use pest::Parser;

use super::grammar::{Grammar, Rule};
use super::mistyped::{capitals_error, lookalike_error};
use super::move_rules::move_rule;
use super::node::Node;
use super::outline::{Statement, outline};
use super::statements::{self, Form, MOVE_RULE, STEP, form_of, is_move_rule};
use super::tokens::token_texts;
use super::{FORMAT, errors, items, limits};
use crate::slips::suggest;
use crate::{Diagnostic, Remedy, Report, Span, ast};

/// How many of the first tokens of an unreadable statement are kept. The names that it declares are among them.
const MAX_UNREAD_TOKENS: usize = 8;

/// Parses the file numbered `file` in the report's sources. What cannot be read is reported, and left out.
pub fn parse(file: usize, report: &mut Report) -> ast::File {
    let text = report.sources.0[file].text.clone();
    let statements = outline(file, &text, report);
    if let Some(error) = statements.iter().find_map(|statement| unknown_format(statement.span, &text)) {
        // Nothing else in such a file can be judged, not even its braces. It counts as one unreadable statement.
        report.diagnostics.retain(|found| found.span.file != file);
        report.add(error);
        return ast::File { unread: vec![Vec::new()], ..ast::File::default() };
    }
    let mut parser = FileParser { text: &text, report, file: ast::File::default() };
    parser.file.about = about(&text);
    for statement in &statements {
        parser.statement(statement);
    }
    parser.check_legacy_is_allowed();
    parser.file
}

/// The error for a statement that is a `format` line, and names a format that this version does not read.
fn unknown_format(statement: Span, text: &str) -> Option<Diagnostic> {
    let number = text[statement.range()].strip_prefix("format")?.strip_prefix(char::is_whitespace)?.trim();
    let is_number = number.bytes().all(|byte| byte.is_ascii_digit());
    let is_known = number.parse().is_ok_and(|number| (1..=FORMAT).contains(&number));
    if is_known || !is_number {
        return None;
    }
    let message = format!("this file is of format {number}, and this qigen reads up to format {FORMAT}");
    Some(Diagnostic::error("format", statement, message, "use a newer qigen"))
}

/// The `##` lines that open a file, as one paragraph.
fn about(text: &str) -> String {
    let before_code = text.lines().map(str::trim).take_while(|line| line.is_empty() || line.starts_with('#'));
    before_code.filter_map(|line| line.strip_prefix("##")).map(str::trim).collect::<Vec<_>>().join(" ")
}

struct FileParser<'a> {
    text: &'a str,
    report: &'a mut Report,
    /// The tree so far.
    file: ast::File,
}

impl<'a> FileParser<'a> {
    /// Adds a top-level statement to the tree, or reports why it cannot.
    fn statement(&mut self, statement: &Statement) {
        if self.report.is_full() {
            return;
        }
        let words = token_texts(&self.text[statement.span.range()]);
        match form_of(&words) {
            Some(form) if form.rule == Rule::piece => self.piece(statement, form),
            Some(form) if form.rule == Rule::test => self.test(statement, form),
            Some(form) if form.rule == Rule::legacy => self.legacy(statement, form),
            Some(form) => self.without_block(statement, form),
            None => self.report_unknown(statement, words.first().copied().unwrap_or_default()),
        }
    }

    fn piece(&mut self, statement: &Statement, form: Form) {
        let head = self.read(statement.span, form);
        // The rules are read even if the head is not, for the sake of their own errors.
        let nodes = statement.inner().iter().filter_map(|&span| self.read(span, MOVE_RULE));
        let rules = nodes.map(|node| move_rule(&node)).collect();
        match head {
            Some(head) => self.file.items.push(ast::Item::Piece(items::piece(&head, rules))),
            None => self.note_block_unread(statement),
        }
    }

    fn test(&mut self, statement: &Statement, form: Form) {
        let head = self.read(statement.span, form);
        let nodes = statement.inner().iter().filter_map(|&span| self.read_step(span));
        let steps = nodes.map(|node| items::step(&node)).collect();
        if let Some(head) = head {
            self.file.items.push(ast::Item::Test(ast::Test { name: head.word(Rule::variant_name), steps }));
        }
    }

    /// Parses one line of a test, as [`read`](Self::read) does, but with an error of its own for a `setup`.
    fn read_step(&mut self, span: Span) -> Option<Node<'a>> {
        let words = token_texts(&self.text[span.range()]);
        if form_of(&words).is_some_and(|form| form.rule == Rule::setup) {
            let help = "write `start \"FEN\"` instead. `qigen show FILE --setup CHOICES` prints the FEN of a setup";
            self.report.add(Diagnostic::error("misplaced", span, "a test cannot choose a setup", help));
            self.note_unread(span);
            return None;
        }
        self.read(span, STEP)
    }

    fn without_block(&mut self, statement: &Statement, form: Form) {
        let node = self.read(statement.span, form);
        if statement.block.is_some() {
            let help = "only `piece` and `test` take braces";
            self.report.add(Diagnostic::error("syntax", statement.span, "this takes no `{ }`", help));
            return;
        }
        let Some(node) = node else { return };
        if form.rule == Rule::variant {
            self.header(&node);
        } else if form.rule == Rule::format {
            self.format(&node);
        } else {
            self.file.items.push(items::item(&node));
        }
    }

    /// Reports a statement whose first word begins none.
    fn report_unknown(&mut self, statement: &Statement, first_word: &str) {
        let error = lookalike_error(statement.span, &self.text[statement.span.range()]).unwrap_or_else(|| {
            let keywords = statements::keywords();
            let list = format!("a comment begins with `#`, and a statement with one of: {}", keywords.join(", "));
            let help = suggest(first_word, keywords.iter().copied(), &list);
            let span = Span { end: statement.span.start + first_word.len(), ..statement.span };
            Diagnostic::error("syntax", span, format!("no statement begins with `{first_word}`"), help)
        });
        self.report.add(error);
        self.note_unread(statement.span);
        self.note_block_unread(statement);
    }

    /// Reads `for format 1: STATEMENT`. Such a statement holds only in the game that children of format 1 inherit.
    fn legacy(&mut self, whole: &Statement, form: Form) {
        let inner = self.text[whole.span.range()].split_once(':').map_or("", |(_, inner)| inner);
        let prefix = Span { end: whole.span.end - inner.len(), ..whole.span };
        if self.read(prefix, form).is_none() {
            return;
        }
        let end = whole.inner().last().unwrap_or(&whole.span).end;
        self.file.legacy_places.push(Span { end, ..whole.span });
        if let Some(message) = why_not_legacy(inner) {
            let help = format!("write it like `{}`", form.example);
            self.report.add(Diagnostic::error("misplaced", prefix, message, help));
            return;
        }
        // The statement is read like any other, and what it adds is then moved to the other list.
        let span = Span { start: whole.span.end - inner.trim_start().len(), ..whole.span };
        let earlier_items = self.file.items.len();
        self.statement(&Statement { span, block: whole.block.clone() });
        self.file.legacy.extend(self.file.items.drain(earlier_items..));
    }

    /// Reports `for format 1:` in a file of format 1. The `format` line may come later, so this waits for the end.
    fn check_legacy_is_allowed(&mut self) {
        if let Some(&span) = self.file.legacy_places.first()
            && self.file.is_first_format()
        {
            let message = "this file is of format 1 itself, so it has no other game to hand down";
            let error = Diagnostic::error("format", span, message, "add the line `format 2` after `variant`");
            self.report.add(error.mended_by(Remedy::SecondFormat));
        }
    }

    /// Takes in a `format` line. A second one may repeat the first.
    fn format(&mut self, node: &Node) {
        let number = node.word(Rule::whole);
        let first = self.file.format.get_or_insert_with(|| number.clone());
        if first.text.parse::<u32>() != number.text.parse() {
            let error = Diagnostic::error("duplicate", number.span, "the file names two formats", "keep one line");
            self.report.add(error.also(first.span, "first given here"));
        }
    }

    /// Takes in a `variant` line. Of several, the first counts.
    fn header(&mut self, node: &Node) {
        if self.file.header.is_some() || !self.file.items.is_empty() {
            let help = "a file holds one variant, and opens with its `variant` line";
            self.report.add(Diagnostic::error("syntax", node.span(), "`variant` must be the first statement", help));
        }
        self.file.header.get_or_insert_with(|| items::header(node));
    }

    /// Parses the text at `span` as a statement of one form. If that fails, it reports the error and returns `None`.
    fn read(&mut self, span: Span, form: Form) -> Option<Node<'a>> {
        if self.report.is_full() {
            return None;
        }
        let text = &self.text[span.range()];
        let error = match limits::excess(text) {
            Some(excess) => excess.error(span),
            None => match Grammar::parse(form.rule, text) {
                Ok(mut pairs) => return Some(Node::new(pairs.next()?, span)),
                Err(failure) => lookalike_error(span, text)
                    .or_else(|| capitals_error(span, text, form.rule))
                    .unwrap_or_else(|| errors::explain(&failure, span, text, form.example)),
            },
        };
        self.report.add(error);
        self.note_unread(span);
        None
    }

    /// Keeps the first words of a statement that is left out, so that a use of a name among them is no second error.
    fn note_unread(&mut self, span: Span) {
        let words = token_texts(&self.text[span.range()]).into_iter();
        let declaring = words.take_while(|&word| word != "=" && word != ":").take(MAX_UNREAD_TOKENS);
        self.file.unread.push(declaring.map(str::to_owned).collect());
    }

    fn note_block_unread(&mut self, statement: &Statement) {
        for &span in statement.inner() {
            self.note_unread(span);
        }
    }
}

/// Why a statement may not follow `for format 1:`, or `None` if it may.
fn why_not_legacy(statement: &str) -> Option<String> {
    let words = token_texts(statement);
    if is_move_rule(&words) {
        return None;
    }
    let Some(first) = words.first() else { return Some("no statement follows this on its line".to_owned()) };
    match &*first.to_ascii_lowercase() {
        "test" => Some("a test is not inherited, so it would never run here".to_owned()),
        word @ ("variant" | "format" | "for") => Some(format!("`{word}` cannot be for one format alone")),
        _ => None,
    }
}
