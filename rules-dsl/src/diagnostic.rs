//! Errors and warnings as data, and the one place that renders them.

use std::error::Error;
use std::fmt;

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Renderer, Snippet};

use qigen_sort::Order;

use crate::{Help, Remedy, Sources, Span};

/// Places that are so many bytes apart, or more, are shown in excerpts of their own.
const NEAR_BYTES: usize = 10_000;

/// How much a finding matters. Only an error keeps a file from being loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Error,
    Warning,
    Note,
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Note => "note",
        }
    }
}

/// One finding about a rule file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub severity: Severity,
    /// The sort of finding, for programs: `unknown-name`.
    pub code: &'static str,
    pub span: Span,
    pub message: String,
    /// What the author can do about the finding.
    pub help: String,
    /// Other places that are involved, each with its label.
    pub related: Vec<(Span, String)>,
    /// Whether the finding is about the whole game. It then stands at the variant's name, for want of a better line.
    pub is_about_all: bool,
    /// Whether the message speaks of its place as the cause of a fault, and so begins "with this, ".
    pub is_worded_as_cause: bool,
    /// Whether the help is a question, after which more help needs a sentence of its own.
    pub is_help_a_question: bool,
    /// A text for the finding's place that ends the finding and keeps the meaning, which `upgrade` writes there.
    pub rewording: Option<Box<str>>,
    /// The changes of which the help speaks. Any one of them ends the finding.
    pub remedies: Vec<Remedy>,
}

impl Diagnostic {
    pub fn error(code: &'static str, span: Span, message: impl Into<String>, help: impl Into<Help>) -> Self {
        Self::new(code, span, message.into(), help.into())
    }

    /// The body of [`error`](Self::error), kept apart so that it is compiled once and not for each type of text.
    fn new(code: &'static str, span: Span, message: String, help: Help) -> Self {
        Self {
            severity: Severity::Error,
            code,
            span,
            message,
            help: help.text,
            related: Vec::new(),
            is_about_all: false,
            is_worded_as_cause: false,
            is_help_a_question: help.is_question,
            rewording: None,
            remedies: help.replacement.map_or_else(Vec::new, |text| vec![Remedy::Write(span, text)]),
        }
    }

    pub fn warning(code: &'static str, span: Span, message: impl Into<String>, help: impl Into<Help>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(code, span, message, help) }
    }

    /// Adds a related place.
    pub fn also(mut self, span: Span, label: impl Into<String>) -> Self {
        self.related.push((span, label.into()));
        self
    }

    /// Adds a change that an editor can offer.
    pub(crate) fn mended_by(mut self, remedy: Remedy) -> Self {
        self.remedies.push(remedy);
        self
    }

    /// Makes the message speak of its place as the cause of the fault, unless it does already.
    pub(crate) fn worded_as_cause(mut self) -> Self {
        if !self.is_worded_as_cause {
            self.message.insert_str(0, "with this, ");
            self.is_worded_as_cause = true;
        }
        self
    }

    /// Marks the finding as one about the whole game.
    pub(crate) fn about_all(self) -> Self {
        Self { is_about_all: true, ..self }
    }
}

/// All that was found in one rule file and its ancestors.
#[derive(Clone, Default)]
pub struct Report {
    pub sources: Sources,
    pub diagnostics: Vec<Diagnostic>,
}

impl Report {
    /// The most findings of one severity that are kept. Past that, a file is no rule file at all.
    const MAX: usize = 100;

    /// A report on files that have been read, with no findings yet.
    pub fn blank(sources: &Sources) -> Self {
        Self { sources: sources.clone(), diagnostics: Vec::new() }
    }

    /// Adds a finding, unless it is there already: a definition is checked wherever it is used.
    pub fn add(&mut self, diagnostic: Diagnostic) {
        let repeats = |old: &Diagnostic| old.span == diagnostic.span && old.message == diagnostic.message;
        let alike = self.diagnostics.iter().filter(|old| old.severity == diagnostic.severity).count();
        if alike < Self::MAX && !self.diagnostics.iter().any(repeats) {
            self.diagnostics.push(diagnostic);
        }
    }

    /// Whether the report has so many errors that there is no sense in looking for more.
    pub(crate) fn is_full(&self) -> bool {
        self.diagnostics.iter().filter(|diagnostic| diagnostic.severity == Severity::Error).count() >= Self::MAX
    }

    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error)
    }

    /// Orders the findings by file and place.
    pub fn sort(&mut self) {
        self.diagnostics.order_by_key(|diagnostic| (diagnostic.span.file, diagnostic.span.start));
    }

    /// One finding with its source lines, as rustc would show it.
    pub fn render(&self, diagnostic: &Diagnostic, colour: bool) -> String {
        let level = match diagnostic.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Note => Level::NOTE,
        };
        let mut group = Group::with_title(level.primary_title(&diagnostic.message).id(diagnostic.code));
        let mut places = vec![Place { span: diagnostic.span, label: None }];
        places.extend(diagnostic.related.iter().map(|(span, label)| Place { span: *span, label: Some(label) }));
        // The finding's own file comes first.
        places.order_by_key(|place| (place.span.file != diagnostic.span.file, place.span.file));
        for near in places.chunk_by(Place::is_near) {
            group = group.element(self.excerpt(near));
        }
        let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
        renderer.render(&[group.element(Level::HELP.message(&diagnostic.help))])
    }

    /// The lines around some places of one file, with those places marked. There must be at least one.
    ///
    /// The renderer works through all the text that it is given, so it gets only the lines that it will show.
    fn excerpt<'a>(&'a self, places: &[Place<'a>]) -> Snippet<'a, Annotation<'a>> {
        let mut all = places[0].span;
        for place in places {
            all.start = all.start.min(place.span.start);
            all.end = all.end.max(place.span.end);
        }
        let file = &self.sources.0[all.file];
        let lines = lines_around(&file.text, all);
        let first_line = self.sources.locate(lines).line;
        let annotations = places.iter().map(|place| place.annotation(lines.start));
        Snippet::source(&file.text[lines.range()]).line_start(first_line).path(&file.path).annotations(annotations)
    }
}

/// A place that a rendered finding marks.
struct Place<'a> {
    span: Span,
    /// The label of a related place. The finding's own place has none.
    label: Option<&'a str>,
}

impl<'a> Place<'a> {
    /// Whether two places can share an excerpt.
    fn is_near(&self, other: &Self) -> bool {
        self.span.file == other.span.file && self.span.start.abs_diff(other.span.start) < NEAR_BYTES
    }

    /// The mark for this place, in an excerpt that begins at the byte `offset` of its file.
    fn annotation(&self, offset: usize) -> Annotation<'a> {
        let range = self.span.start - offset..self.span.end - offset;
        match self.label {
            Some(label) => AnnotationKind::Context.span(range).label(label),
            None => AnnotationKind::Primary.span(range),
        }
    }
}

/// The whole lines of `text` that a span touches, and the line before them if the span begins its line.
fn lines_around(text: &str, span: Span) -> Span {
    let before = &text[..span.start];
    // A span after a file's last line feed would otherwise have no text to be shown in.
    let before = before.strip_suffix('\n').unwrap_or(before);
    let start = before.rfind('\n').map_or(0, |newline| newline + 1);
    let end = text[span.end..].find('\n').map_or(text.len(), |newline| span.end + newline + 1);
    Span { start, end, ..span }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rendered: Vec<String> = self.diagnostics.iter().map(|diagnostic| self.render(diagnostic, false)).collect();
        f.write_str(&rendered.join("\n\n"))
    }
}

/// As `Display`, since this is what `unwrap` and a `main` that fails print.
impl fmt::Debug for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl Error for Report {}
