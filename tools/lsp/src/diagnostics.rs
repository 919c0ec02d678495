//! Findings, as an editor shows them.

use gen_lsp_types::{self as lsp, Code, DiagnosticRelatedInformation, DiagnosticSeverity, DiagnosticTag, Message};
use qigen_assist::{Analysis, Place, Verdict};
use qigen_rules_dsl::{Diagnostic, Severity, Span};

use crate::lines::Lines;
use crate::workspace::{Document, Workspace};

/// What a document's check has found, and those of its tests' failures that are known by now.
pub fn all(workspace: &Workspace, document: &Document, analysis: &Analysis) -> Vec<lsp::Diagnostic> {
    let failures = document.results.iter().flatten().flat_map(|result| match &result.verdict {
        Verdict::Failed(failures) => &failures[..],
        Verdict::Passed | Verdict::TooLong => &[],
    });
    let lines = workspace.lines(&document.text);
    let findings = analysis.report().diagnostics.iter().chain(failures);
    findings.map(|found| to_protocol(workspace, analysis, &lines, found)).collect()
}

/// One finding in the protocol's form. A finding in an ancestor is shown at `extends`, with a link to its own place.
pub fn to_protocol(workspace: &Workspace, analysis: &Analysis, lines: &Lines, found: &Diagnostic) -> lsp::Diagnostic {
    let mut message = format!("{}\nhelp: {}", found.message, found.help);
    let mut related = found.related.clone();
    let mut range = found.span.range();
    let is_inherited = found.span.file > 0;
    if is_inherited {
        message.insert_str(0, &format!("in {}: ", analysis.report().sources.cite(found.span)));
        related.insert(0, (found.span, "it is here".to_owned()));
        range = analysis.parent_range().unwrap_or_default();
    }
    let related = related.into_iter().filter_map(|(span, message)| {
        Some(DiagnosticRelatedInformation { location: location(workspace, analysis, span)?, message })
    });
    lsp::Diagnostic {
        range: lines.range(&range),
        severity: Some(match found.severity {
            Severity::Error => DiagnosticSeverity::Error,
            Severity::Warning => DiagnosticSeverity::Warning,
            Severity::Note => DiagnosticSeverity::Information,
        }),
        code: Some(Code::String(found.code.to_owned())),
        code_description: None,
        source: Some("qigen".to_owned()),
        message: Message::String(message),
        // An editor fades such a range. For an ancestor's finding that would be the `extends`, which is in use.
        tags: (found.code == "unused" && !is_inherited).then(|| vec![DiagnosticTag::Unnecessary]),
        related_information: Some(related.collect()),
        data: None,
    }
}

/// A span of the document or of an ancestor as a link, or `None` if the editor could not open its file.
fn location(workspace: &Workspace, analysis: &Analysis, span: Span) -> Option<lsp::Location> {
    let source = analysis.lineage().get(span.file)?.clone();
    let text = analysis.report().sources.0[span.file].text.clone();
    workspace.locations(&[Place { source, text, range: span.range() }]).ok()?.pop()
}
