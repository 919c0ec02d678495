//! From text to the syntax tree.

mod alternatives;
mod beginnings;
mod continuation;
mod errors;
mod expr;
mod items;
mod move_rules;
mod node;
mod outline;
mod prefix_scope;
pub mod probing;
mod tokens;
mod typing;

use pest::Parser;

pub(crate) use beginnings::first_words;
pub use beginnings::{Beginning, beginning};
pub use continuation::Continuation;
pub use grammar::Rule;
pub use outline::Statement;
pub use tokens::{Token, TokenKind, one_line, spaced, tokens};
pub use typing::plain_mark;

use self::grammar::Grammar;
use self::node::Node;
use crate::slips::suggest;
use crate::{Diagnostic, Remedy, Report, Span, ast};

mod grammar {
    #[derive(pest_derive::Parser)]
    #[grammar = "syntax/grammar.pest"]
    pub(super) struct Grammar;
}

/// Each word that begins a statement, with the statement's grammar and an example of it.
///
/// Messages list them in this order. A test holds the words and the rules against the grammar.
const STATEMENTS: [(&str, Rule, &str); 28] = [
    ("variant", Rule::variant, "variant my-game \"My game\" extends its-parent"),
    ("format", Rule::format, "format 2"),
    ("for", Rule::legacy, "for format 1: remove my-new-rule"),
    ("board", Rule::board, "board 9x10 points"),
    ("sides", Rule::sides, "sides red, black"),
    ("start", Rule::start, "start \"k2/3/2K\""),
    ("setup", Rule::setup, "setup swaps by black, red: may swap b1 c1"),
    ("zone", Rule::formula, "zone castle = d1..f3"),
    ("direction", Rule::formula, "direction ring = orthogonal | diagonal"),
    ("condition", Rule::formula, "condition alone = count(piece) = 1"),
    ("number", Rule::cases, "number lead = count(piece) - count(enemy piece)"),
    ("lines", Rule::lines, "lines cross = d1-e2-f3, f1-e2-d3"),
    ("boundary", Rule::boundary, "boundary river after rank 5"),
    ("look", Rule::look, "look discs: red \"#b3201b\", guard 0.8"),
    ("piece", Rule::piece, "piece guard G { walk: step diagonal }"),
    ("neutral", Rule::neutral, "neutral wall \"#\""),
    ("forbid", Rule::forbid, "forbid checking: enemy in check"),
    ("compel", Rule::forbid, "compel must-take: capture"),
    ("mark", Rule::mark, "mark unmoved until moved"),
    ("counter", Rule::counter, "counter lives = 3 per side"),
    ("end", Rule::ending, "end mate: no moves and in check -> loss"),
    ("claim", Rule::ending, "claim repetition: repeated 3 -> draw"),
    ("hopeless", Rule::hopeless, "hopeless bare-king: count(piece) = 1"),
    ("threat", Rule::threat, "threat loose: piece attacks enemy piece, if not protected"),
    ("tiebreak", Rule::tiebreak, "tiebreak points: guard 3, black 1.5"),
    ("notation", Rule::notation, "notation san: guard \"Gu\""),
    ("remove", Rule::remove, "remove repetition, guard's walk"),
    ("test", Rule::test, "test opening { allows \"a1a2\" }"),
];

const RULE_EXAMPLE: &str = "walk: step orthogonal, within castle, quiet";

/// The newest format of rule file. A file without a `format` line is of format 1.
///
/// It rises when a file that was valid would be refused or mean something else.
pub const FORMAT: u32 = 2;

/// The statements that are newer than format 1, in which a line may begin with such a word and be no statement.
const NEWER_STATEMENTS: [Rule; 2] = [Rule::legacy, Rule::hopeless];

/// Limits that keep the recursion of every later stage shallow.
const MAX_STATEMENT_TOKENS: usize = 1000;
const MAX_NESTING: usize = 32;
const MAX_NAME_CHARS: usize = 120;

/// Parses the file numbered `file` in the report's sources. What cannot be read is reported, and left out.
pub fn parse(file: usize, report: &mut Report) -> ast::File {
    let text = report.sources.0[file].text.clone();
    let statements = outline::outline(file, &text, report);
    if let Some(error) = statements.iter().find_map(|statement| foreign_format(statement.span, &text)) {
        report.diagnostics.retain(|found| found.span.file != file);
        report.add(error);
        return ast::File { unread: vec![Vec::new()], ..ast::File::default() };
    }
    let mut parser = FileParser { text: &text, report, file: ast::File::default() };
    parser.file.about = about(&text);
    for (index, statement) in statements.iter().enumerate() {
        parser.statement(statement, index == 0);
    }
    if let Some(&span) = parser.file.legacy_places.first().filter(|_| parser.file.is_first_format()) {
        let message = "this file is of format 1 itself, so it has no other game to hand down";
        let error = Diagnostic::error("format", span, message, "add the line `format 2` after `variant`");
        parser.report.add(error.mended_by(Remedy::SecondFormat));
    }
    parser.file
}

/// The error for a `format` line that names none which is known. Nothing else in such a file can be judged.
fn foreign_format(span: Span, text: &str) -> Option<Diagnostic> {
    let number = text[span.range()].strip_prefix("format")?.strip_prefix(char::is_whitespace)?.trim();
    let is_known = number.parse().is_ok_and(|number| (1..=FORMAT).contains(&number));
    (!is_known && number.bytes().all(|byte| byte.is_ascii_digit())).then(|| {
        let message = format!("this file is of format {number}, and this qigen reads up to format {FORMAT}");
        Diagnostic::error("format", span, message, "use a newer qigen")
    })
}

/// The words of the grammar, and those of them that begin a statement.
pub fn keywords() -> (Vec<String>, Vec<&'static str>) {
    let all = Rule::all_rules().iter().filter_map(|rule| Some(format!("{rule:?}").strip_prefix("kw_")?.to_owned()));
    (all.collect(), STATEMENTS.map(|(word, ..)| word).to_vec())
}

/// The name in a file's `variant` line, found without parsing the rest.
pub fn declared_name(text: &str) -> Option<&str> {
    let mut lines = text.lines().map(|line| line.split(|c: char| c.is_whitespace() || c == '"' || c == '#'));
    lines.find_map(|words| {
        let mut words = words.filter(|word| !word.is_empty());
        words.next().filter(|&word| word == "variant").and(words.next())
    })
}

/// Whether a statement begins as a rule does: `NAME:`, `NAME on …:`, `NAME after …:` or `NAME limits …:`.
fn is_rule(words: &[&str]) -> bool {
    match words {
        [_, ":", ..] => true,
        [_, "on" | "after", rest @ ..] => rest.contains(&":"),
        // In `forbid limits: …` the second word is a name.
        [first, "limits", rest @ ..] => rest.contains(&":") && STATEMENTS.iter().all(|(word, ..)| word != first),
        _ => false,
    }
}

/// The `##` lines that open a file, as one paragraph.
fn about(text: &str) -> String {
    let opening = text.lines().map(str::trim).take_while(|line| line.is_empty() || line.starts_with('#'));
    opening.filter_map(|line| line.strip_prefix("##")).map(str::trim).collect::<Vec<_>>().join(" ")
}

struct FileParser<'a> {
    text: &'a str,
    report: &'a mut Report,
    file: ast::File,
}

impl<'a> FileParser<'a> {
    fn statement(&mut self, statement: &Statement, is_first: bool) {
        if self.report.is_full() {
            return;
        }
        let head = tokens(&self.text[statement.span.range()]);
        let keyword = head.first().map_or("", |token| token.text);
        let known = STATEMENTS
            .iter()
            .find(|(word, ..)| word.eq_ignore_ascii_case(keyword))
            .map(|&(_, rule, example)| (rule, example));
        let words: Vec<&str> = head.iter().map(|token| token.text).collect();
        let Some((rule, example)) = is_rule(&words).then_some((Rule::move_rule, RULE_EXAMPLE)).or(known) else {
            let span = Span { end: statement.span.start + keyword.len(), ..statement.span };
            let words = STATEMENTS.map(|(word, ..)| word);
            let help = suggest(
                keyword,
                words,
                &format!("a comment begins with `#`, and a statement with one of: {}", words.join(", ")),
            );
            let unknown = Diagnostic::error("syntax", span, format!("no statement begins with `{keyword}`"), help);
            self.report
                .add(typing::foreign_mark(statement.span, &self.text[statement.span.range()]).unwrap_or(unknown));
            self.skip(statement.span);
            return statement.block.iter().flatten().for_each(|&inner| self.skip(inner));
        };
        if rule == Rule::legacy {
            return self.legacy(statement, example);
        }
        let node = self.read(rule, statement.span, example);
        let block = statement.block.iter().flatten().copied();
        let item = match rule {
            Rule::piece => {
                let rules = block.clone().filter_map(|span| self.read(Rule::move_rule, span, RULE_EXAMPLE));
                let rules = rules.map(|node| move_rules::move_rule(&node)).collect();
                if node.is_none() {
                    block.for_each(|span| self.skip(span));
                }
                node.map(|node| ast::Item::Piece(items::piece(&node, rules)))
            }
            Rule::test => {
                let steps = block.filter_map(|span| self.read(Rule::step, span, "allows \"a1a2 b1c3\""));
                let steps = steps.map(|node| items::step(&node)).collect();
                node.map(|node| ast::Item::Test(ast::Test { name: node.word(Rule::variant_name), steps }))
            }
            _ if statement.block.is_some() => {
                let help = "only `piece` and `test` take braces";
                return self.report.add(Diagnostic::error("syntax", statement.span, "this takes no `{ }`", help));
            }
            Rule::format => return node.into_iter().for_each(|node| self.format(&node)),
            Rule::variant => return node.into_iter().for_each(|node| self.header(&node, is_first)),
            _ => node.map(|node| items::item(&node)),
        };
        self.file.items.extend(item);
    }

    /// Reads `for format 1:` and the statement that follows it.
    fn legacy(&mut self, whole: &Statement, example: &str) {
        let text = &self.text[whole.span.range()];
        let inner = text.split_once(':').map_or("", |(_, inner)| inner);
        let prefix = Span { end: whole.span.end - inner.len(), ..whole.span };
        if self.read(Rule::legacy, prefix, example).is_none() {
            return;
        }
        let end = whole.block.iter().flatten().last().unwrap_or(&whole.span).end;
        self.file.legacy_places.push(Span { end, ..whole.span });
        let span = Span { start: whole.span.end - inner.trim_start().len(), ..whole.span };
        let words: Vec<&str> = tokens(inner).iter().map(|token| token.text).collect();
        let fault = match words.first().map(|word| word.to_ascii_lowercase()).as_deref() {
            _ if is_rule(&words) => None,
            None => Some("no statement follows this on its line".to_owned()),
            Some("test") => Some("a test is not inherited, so it would never run here".to_owned()),
            Some(word @ ("variant" | "format" | "for")) => Some(format!("`{word}` cannot be for one format alone")),
            Some(_) => None,
        };
        if let Some(message) = fault {
            return self.report.add(Diagnostic::error(
                "misplaced",
                prefix,
                message,
                format!("write it like `{example}`"),
            ));
        }
        let items = self.file.items.len();
        self.statement(&Statement { span, block: whole.block.clone() }, false);
        self.file.legacy.extend(self.file.items.drain(items..));
    }

    fn format(&mut self, node: &Node) {
        let number = node.word(Rule::whole);
        let first = self.file.format.get_or_insert_with(|| number.clone());
        if first.text.parse::<u32>() != number.text.parse() {
            let error = Diagnostic::error("duplicate", number.span, "the file names two formats", "keep one line");
            self.report.add(error.also(first.span, "first given here"));
        }
    }

    fn header(&mut self, node: &Node, is_first: bool) {
        if !is_first && (self.file.header.is_some() || !self.file.items.is_empty()) {
            let help = "a file holds one variant, and opens with its `variant` line";
            self.report.add(Diagnostic::error("syntax", node.span(), "`variant` must be the first statement", help));
        }
        self.file.header.get_or_insert_with(|| items::header(node));
    }

    fn read(&mut self, rule: Rule, span: Span, example: &str) -> Option<Node<'a>> {
        let text = Some(&self.text[span.range()]).filter(|_| !self.report.is_full())?;
        let parsed = match too_large(text) {
            Some((excess, help)) => Err(Diagnostic::error("limit", span, excess, help)),
            None => Grammar::parse(rule, text).map_err(|error| {
                let mistyped = typing::foreign_mark(span, text).or_else(|| typing::capital(span, text, rule));
                mistyped.unwrap_or_else(|| errors::explain(&error, span, text, example))
            }),
        };
        match parsed {
            Ok(mut pairs) => pairs.next().map(|pair| Node::new(pair, span)),
            Err(diagnostic) => {
                self.report.add(diagnostic);
                self.skip(span);
                None
            }
        }
    }

    /// Notes the words with which a statement that cannot be read begins.
    fn skip(&mut self, span: Span) {
        let words = tokens(&self.text[span.range()]).into_iter().map(|token| token.text.to_owned());
        self.file.unread.push(words.take_while(|word| word != "=" && word != ":").take(8).collect());
    }
}

/// What a statement has too much of, and the way out.
fn too_large(statement: &str) -> Option<(String, &'static str)> {
    let help = "give a part of it a name of its own";
    let tokens = tokens(statement);
    let depths = tokens.iter().scan(0_usize, |depth, token| {
        *depth = (*depth + usize::from(token.text == "(")).saturating_sub(usize::from(token.text == ")"));
        Some(*depth)
    });
    let nested_verbs = tokens.iter().filter(|token| matches!(token.text, "plies" | "sees")).count();
    if depths.max().unwrap_or(0).max(nested_verbs) > MAX_NESTING {
        return Some((format!("this statement nests more than {MAX_NESTING} deep"), help));
    }
    // A line's squares, with the hyphens between them, are one token.
    let mut words = tokens
        .iter()
        .filter(|token| !matches!(token.text.as_bytes(), [b'"' | b'#', ..] | [b'a'..=b'z', b'0'..=b'9', ..]));
    if words.any(|word| word.text.chars().count() > MAX_NAME_CHARS) {
        return Some((format!("a word here has over {MAX_NAME_CHARS} characters"), "shorten it"));
    }
    (tokens.len() > MAX_STATEMENT_TOKENS)
        .then(|| (format!("this statement has over {MAX_STATEMENT_TOKENS} words and marks"), help))
}
