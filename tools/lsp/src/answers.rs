//! The answer to each request about a document.

use std::collections::HashMap;
use std::error::Error;
use std::ops;

use gen_lsp_types::{
    CodeAction, CodeActionKind, CodeActionResponse, CompletionItem, CompletionItemTextEdit, CompletionResponse,
    Contents, Definition, DefinitionResponse, DocumentHighlight, DocumentHighlightKind, DocumentSymbol,
    DocumentSymbolResponse, Hover, InlayHint, Label, Location, MarkupContent, MarkupKind, Position,
    PrepareRenameResult, Range, SemanticToken, SemanticTokens, TextEdit, Uri, WorkspaceEdit,
};
use qigen_assist::{Analysis, Symbol, Verdict, fixes};
use qigen_drafting::format::format;
use qigen_rules_dsl::decode;

use crate::lines::Lines;
use crate::workspace::{Document, Workspace};
use crate::{diagnostics, kinds};

/// An error is a sentence for the user.
pub type Answer<T> = Result<T, Box<dyn Error>>;

/// A document whose analysis is up to date.
pub struct Subject<'a> {
    pub workspace: &'a Workspace,
    pub uri: &'a Uri,
    pub document: &'a Document,
    pub analysis: &'a Analysis,
    pub lines: Lines<'a>,
}

impl Subject<'_> {
    pub fn completion(&self, position: Position) -> Answer<Option<CompletionResponse>> {
        let completions = self.analysis.completions(self.lines.offset(position));
        let range = self.lines.range(&completions.range);
        let items = completions.items.into_iter().enumerate().map(|(rank, item)| CompletionItem {
            text_edit: Some(CompletionItemTextEdit::TextEdit(TextEdit { range, new_text: item.label.clone() })),
            label: item.label,
            kind: Some(kinds::of(item.sort).completion),
            detail: Some(item.detail),
            // An editor sorts these as texts.
            sort_text: Some(format!("{rank:05}")),
            ..CompletionItem::default()
        });
        Ok(Some(CompletionResponse::CompletionItemList(items.collect())))
    }

    pub fn hover(&self, position: Position) -> Answer<Option<Hover>> {
        Ok(self.analysis.hover(self.lines.offset(position)).map(|hover| {
            let content = if self.workspace.client.shows_markdown {
                MarkupContent { kind: MarkupKind::Markdown, value: hover.page.into_plain_markdown() }
            } else {
                MarkupContent { kind: MarkupKind::PlainText, value: hover.page.text() }
            };
            Hover { contents: Contents::MarkupContent(content), range: Some(self.lines.range(&hover.range)) }
        }))
    }

    pub fn definition(&self, position: Position) -> Answer<Option<DefinitionResponse>> {
        let locations = self.workspace.locations(&self.analysis.definitions(self.lines.offset(position)))?;
        Ok(Some(DefinitionResponse::Definition(Definition::LocationList(locations))))
    }

    pub fn references(&self, position: Position, with_declarations: bool) -> Answer<Option<Vec<Location>>> {
        let analysis = self.with_latest_children();
        let all = analysis.references(self.lines.offset(position), &self.workspace.neighbours(&analysis));
        let wanted = all.into_iter().filter(|&(_, is_declaration)| with_declarations || !is_declaration);
        Ok(Some(self.workspace.locations(&wanted.map(|(place, _)| place).collect::<Vec<_>>())?))
    }

    pub fn highlights(&self, position: Position) -> Answer<Option<Vec<DocumentHighlight>>> {
        let all = self.analysis.references(self.lines.offset(position), &[]).into_iter();
        let own = all.filter(|(place, _)| place.source == self.analysis.lineage()[0]);
        let highlights = own.map(|(place, is_declaration)| DocumentHighlight {
            range: self.lines.range(&place.range),
            kind: Some(if is_declaration { DocumentHighlightKind::Write } else { DocumentHighlightKind::Read }),
        });
        Ok(Some(highlights.collect()))
    }

    pub fn prepare_rename(&self, position: Position) -> Answer<Option<PrepareRenameResult>> {
        let range = self.analysis.renamable(self.lines.offset(position))?;
        Ok(Some(PrepareRenameResult::Range(self.lines.range(&range))))
    }

    pub fn rename(&self, position: Position, new: &str) -> Answer<Option<WorkspaceEdit>> {
        let analysis = self.with_latest_children();
        let places = analysis.rename(self.lines.offset(position), new, &self.workspace.neighbours(&analysis))?;
        let mut changes: HashMap<Uri, Vec<TextEdit>> = HashMap::new();
        for Location { uri, range } in self.workspace.locations(&places)? {
            changes.entry(uri).or_default().push(TextEdit { range, new_text: new.to_owned() });
        }
        Ok(Some(WorkspaceEdit { changes: Some(changes), ..WorkspaceEdit::default() }))
    }

    /// An analysis is kept while its own lineage stays the same, and then knows only older texts of other documents.
    fn with_latest_children(&self) -> Analysis {
        self.workspace.analyse(self.uri, self.document)
    }

    pub fn symbols(&self) -> Answer<Option<DocumentSymbolResponse>> {
        let symbols = self.analysis.outline().into_iter().map(|symbol| self.symbol(symbol));
        Ok(Some(DocumentSymbolResponse::DocumentSymbolList(symbols.collect())))
    }

    fn symbol(&self, symbol: Symbol) -> DocumentSymbol {
        // The protocol still has this field, so it must be named.
        #[allow(deprecated)]
        DocumentSymbol {
            name: symbol.name,
            detail: Some(symbol.sort.name().to_owned()),
            kind: kinds::of(symbol.sort).symbol,
            tags: None,
            deprecated: None,
            range: self.lines.range(&symbol.range),
            selection_range: self.lines.range(&symbol.name_range),
            children: Some(symbol.children.into_iter().map(|child| self.symbol(child)).collect()),
        }
    }

    /// A file with a syntax error is left as it is, without a message: many editors format each time that they save.
    pub fn formatting(&self) -> Answer<Option<Vec<TextEdit>>> {
        let source = self.workspace.source(self.uri, self.document);
        let (Ok(old), Ok(new)) = (decode(self.document.text.as_bytes()), format(&self.workspace.library(), &source))
        else {
            return Ok(None);
        };
        let (range, text) = changed_lines(&old, &new);
        let edit = TextEdit { range: self.lines.range(&range), new_text: text.to_owned() };
        Ok(Some(if old == new { Vec::new() } else { vec![edit] }))
    }

    /// The fixes of each finding in the range's lines.
    pub fn code_actions(&self, range: Range) -> Answer<Option<Vec<CodeActionResponse>>> {
        let report = self.analysis.report();
        let mut actions = Vec::new();
        for found in report.diagnostics.iter().filter(|found| found.span.file == 0) {
            let shown = diagnostics::shown(self.workspace, self.analysis, &self.lines, found);
            if shown.range.end.line < range.start.line || range.end.line < shown.range.start.line {
                continue;
            }
            let fixes = fixes(report, found);
            let is_preferred = Some(fixes.len() == 1);
            actions.extend(fixes.into_iter().map(|fix| {
                let edits = fix.edits.into_iter();
                let edits = edits.map(|edit| TextEdit { range: self.lines.range(&edit.range), new_text: edit.text });
                let changes = Some(HashMap::from([(self.uri.clone(), edits.collect())]));
                CodeActionResponse::CodeAction(CodeAction {
                    title: fix.title,
                    kind: Some(CodeActionKind::QuickFix),
                    diagnostics: Some(vec![shown.clone()]),
                    is_preferred,
                    edit: Some(WorkspaceEdit { changes, ..WorkspaceEdit::default() }),
                    ..CodeAction::default()
                })
            }));
        }
        Ok(Some(actions))
    }

    pub fn colours(&self) -> Answer<Option<SemanticTokens>> {
        let mut previous = Position::default();
        let tokens = self.analysis.highlights().into_iter().map(|highlight| {
            let Range { start, end } = self.lines.range(&highlight.range);
            let (token_type, token_modifiers_bitset) = kinds::token(highlight.colour);
            // Each counts from the one before.
            let delta_line = start.line - previous.line;
            let delta_start = if delta_line == 0 { start.character - previous.character } else { start.character };
            previous = start;
            let length = end.character.saturating_sub(start.character);
            SemanticToken { delta_line, delta_start, length, token_type, token_modifiers_bitset }
        });
        Ok(Some(SemanticTokens { result_id: None, data: tokens.collect() }))
    }

    /// The result after each test's name, as far as they are known.
    pub fn hints(&self, range: Range) -> Answer<Option<Vec<InlayHint>>> {
        let hints = self.document.results.iter().flatten().map(|result| {
            let label = match result.verdict {
                Verdict::Passed => "✓ passes",
                Verdict::Failed(_) => "✗ fails",
                Verdict::TooLong => "… too long: run qigen test",
            };
            InlayHint {
                position: self.lines.position(result.name.span.end),
                label: Label::String(label.to_owned()),
                kind: None,
                text_edits: None,
                tooltip: None,
                padding_left: Some(true),
                padding_right: None,
                data: None,
            }
        });
        Ok(Some(hints.filter(|hint| (range.start..=range.end).contains(&hint.position)).collect()))
    }
}

/// The old text's lines from the first that differs to the last, and the new text for them.
fn changed_lines<'a>(old: &str, new: &'a str) -> (ops::Range<usize>, &'a str) {
    let common = |(old, new): (&str, &str)| (old == new).then_some(old.len());
    let start: usize = old.split_inclusive('\n').zip(new.split_inclusive('\n')).map_while(common).sum();
    let old_rest = old[start..].split_inclusive('\n').rev();
    let end: usize = old_rest.zip(new[start..].split_inclusive('\n').rev()).map_while(common).sum();
    (start..old.len() - end, &new[start..new.len() - end])
}
