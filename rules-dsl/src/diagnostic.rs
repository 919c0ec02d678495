//! Errors and warnings as data, and the one place that renders them.

use std::error::Error;
use std::fmt;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use qigen_sort::Order;

use crate::{Help, Remedy, Sources, Span};

/// Places that are further apart than this are shown one by one.
const NEAR_BYTES: usize = 10_000;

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
    /// The way out.
    pub help: String,
    /// Other places that are involved.
    pub related: Vec<(Span, String)>,
    /// Whether it stands at the variant's name because no line shows it better than another.
    pub is_about_all: bool,
    /// A text for its place that ends the finding, and keeps the meaning.
    pub rewording: Option<Box<str>>,
    /// The changes of which the help speaks. Any one of them ends the finding.
    pub remedies: Vec<Remedy>,
}

impl Diagnostic {
    pub fn error(code: &'static str, span: Span, message: impl Into<String>, help: impl Into<Help>) -> Self {
        Self::new(code, span, message.into(), help.into())
    }

    /// Apart from [`error`](Self::error), so that it is compiled once and not for each type of text.
    fn new(code: &'static str, span: Span, message: String, help: Help) -> Self {
        Self {
            severity: Severity::Error,
            code,
            span,
            message,
            help: help.text,
            related: Vec::new(),
            is_about_all: false,
            rewording: None,
            remedies: help.replacement.map_or_else(Vec::new, |text| vec![Remedy::Write(span, text)]),
        }
    }

    pub fn warning(code: &'static str, span: Span, message: impl Into<String>, help: impl Into<Help>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(code, span, message, help) }
    }

    pub fn also(mut self, span: Span, label: impl Into<String>) -> Self {
        self.related.push((span, label.into()));
        self
    }

    pub(crate) fn mended_by(mut self, remedy: Remedy) -> Self {
        self.remedies.push(remedy);
        self
    }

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
    /// The most findings that are kept. Past that, a file is no rule file at all.
    const MAX: usize = 100;

    /// A report on files that have been read, with no findings yet.
    pub fn blank(sources: &Sources) -> Self {
        Self { sources: sources.clone(), diagnostics: Vec::new() }
    }

    /// Adds a finding, unless it is there already: a definition is checked wherever it is used.
    pub fn add(&mut self, diagnostic: Diagnostic) {
        let repeats = |old: &Diagnostic| (old.span, &old.message) == (diagnostic.span, &diagnostic.message);
        let alike = self.diagnostics.iter().filter(|old| old.severity == diagnostic.severity).count();
        if alike < Self::MAX && !self.diagnostics.iter().any(repeats) {
            self.diagnostics.push(diagnostic);
        }
    }

    /// Whether it has so many errors that there is no sense in looking for more.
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
        let related = diagnostic.related.iter().map(|(span, label)| (*span, Some(label)));
        let mut places: Vec<_> = [(diagnostic.span, None)].into_iter().chain(related).collect();
        places.order_by_key(|(span, _)| (span.file != diagnostic.span.file, span.file));
        // The renderer works through all that it is given, so it gets only the lines that it will show.
        for near in places.chunk_by(|(a, _), (b, _)| a.file == b.file && a.start.abs_diff(b.start) < NEAR_BYTES) {
            let (spans, file) = (near.iter().map(|(span, _)| span), &self.sources.0[near[0].0.file]);
            let (first, last) =
                spans.fold((usize::MAX, 0), |(first, last), span| (first.min(span.start), last.max(span.end)));
            let start = file.text[..first]
                .strip_suffix('\n')
                .unwrap_or(&file.text[..first])
                .rfind('\n')
                .map_or(0, |newline| newline + 1);
            let end = file.text[last..].find('\n').map_or(file.text.len(), |newline| last + newline + 1);
            let annotations = near.iter().map(|(span, label)| {
                let range = span.start - start..span.end - start;
                label.map_or(AnnotationKind::Primary.span(range.clone()), |label| {
                    AnnotationKind::Context.span(range).label(label)
                })
            });
            let line = self.sources.locate(Span { start, ..near[0].0 }).line;
            group = group.element(
                Snippet::source(&file.text[start..end]).line_start(line).path(&file.path).annotations(annotations),
            );
        }
        let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
        renderer.render(&[group.element(Level::HELP.message(&diagnostic.help))])
    }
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
