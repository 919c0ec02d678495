//! Errors and warnings as data, and the one place that renders them.

use std::error::Error;
use std::fmt;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::{Sources, Span};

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
}

impl Diagnostic {
    pub fn error(code: &'static str, span: Span, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { severity: Severity::Error, code, span, message: message.into(), help: help.into(), related: Vec::new() }
    }

    pub fn warning(code: &'static str, span: Span, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(code, span, message, help) }
    }

    pub fn also(mut self, span: Span, label: impl Into<String>) -> Self {
        self.related.push((span, label.into()));
        self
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

    /// Adds a finding, unless it is there already: a definition is checked wherever it is used.
    pub fn add(&mut self, diagnostic: Diagnostic) {
        let repeats = |old: &Diagnostic| (old.span, &old.message) == (diagnostic.span, &diagnostic.message);
        let alike = self.diagnostics.iter().filter(|old| old.severity == diagnostic.severity).count();
        if alike < Self::MAX && !self.diagnostics.iter().any(repeats) {
            self.diagnostics.push(diagnostic);
        }
    }

    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error)
    }

    /// Orders the findings by file and place.
    pub fn sort(&mut self) {
        self.diagnostics.sort_by_key(|diagnostic| (diagnostic.span.file, diagnostic.span.start));
    }

    /// One finding with its source lines, as rustc would show it.
    pub fn render(&self, diagnostic: &Diagnostic, colour: bool) -> String {
        let level = match diagnostic.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Note => Level::NOTE,
        };
        let mut group = Group::with_title(level.primary_title(&diagnostic.message).id(diagnostic.code));
        let mut files = vec![diagnostic.span.file];
        for (span, _) in &diagnostic.related {
            if !files.contains(&span.file) {
                files.push(span.file);
            }
        }
        for index in files {
            let file = &self.sources.0[index];
            let primary =
                (index == diagnostic.span.file).then(|| AnnotationKind::Primary.span(diagnostic.span.range()));
            let related = diagnostic.related.iter().filter(|(span, _)| span.file == index);
            let related = related.map(|(span, label)| AnnotationKind::Context.span(span.range()).label(label));
            let snippet = Snippet::source(&*file.text).path(&file.path);
            group = group.element(snippet.annotations(primary.into_iter().chain(related)));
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

/// The candidate that `word` is most likely a slip for.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = word.to_lowercase().chars().take(80).collect();
    let tolerance = word.chars().count().div_ceil(3).min(word.chars().count().saturating_sub(1));
    let distance = |candidate: &str| strsim::osa_distance(&word, &candidate.to_lowercase());
    let scored = candidates.into_iter().map(|candidate| (distance(candidate), candidate));
    scored.filter(|&(distance, _)| distance <= tolerance).min_by_key(|&(distance, _)| distance).map(|(_, name)| name)
}

/// "did you mean `x`?", or else `otherwise`.
pub(crate) fn suggest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>, otherwise: &str) -> String {
    nearest(word, candidates).map_or_else(|| otherwise.to_owned(), |name| format!("did you mean `{name}`?"))
}
