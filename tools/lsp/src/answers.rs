//! The answer to each request about a document.

use std::collections::HashMap;
use std::error::Error;
use std::ops;

use gen_lsp_types::{
    CodeAction, CodeActionKind, CodeActionResponse, CompletionItem, CompletionItemTextEdit, CompletionResponse,
    Contents, Definition, DefinitionResponse, DocumentHighlight, DocumentHighlightKind, DocumentSymbol,
    DocumentSymbolResponse, Hover, InlayHint, Label, Location, MarkupContent, MarkupKind, Position,
    PrepareRenameResult, Range, ReferenceContext, SemanticToken, SemanticTokens, TextEdit, Uri, WorkspaceEdit,
};
use qigen_assist::{Analysis, Edit, Symbol, Verdict, fixes};
use qigen_drafting::format::format;
use qigen_rules_dsl::decode;

use crate::lines::Lines;
use crate::workspace::{Document, Workspace};
use crate::{diagnostics, kinds};

/// The answer to a request. An error is a sentence for the user.
pub type Answer<T> = Result<T, Box<dyn Error>>;

/// A document whose analysis is up to date.
pub struct Subject<'a> {
    pub workspace: &'a Workspace,
    pub uri: &'a Uri,
    pub document: &'a Document,
    pub analysis: &'a Analysis,
    /// The document's text, for converting between offsets and positions.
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
            // An editor sorts by this as a text, so the zeros keep our order.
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

    pub fn references(&self, position: Position, context: &ReferenceContext) -> Answer<Option<Vec<Location>>> {
        let analysis = self.fresh_analysis();
        let all = analysis.references(self.lines.offset(position), &self.workspace.neighbours(&analysis));
        let wanted = all.into_iter().filter(|found| context.include_declaration || !found.is_declaration);
        let places: Vec<_> = wanted.map(|found| found.place).collect();
        Ok(Some(self.workspace.locations(&places)?))
    }

    /// The uses, within this document, of the name at a position.
    pub fn highlights(&self, position: Position) -> Answer<Option<Vec<DocumentHighlight>>> {
        let all = self.analysis.references(self.lines.offset(position), &[]).into_iter();
        let own_source = &self.analysis.lineage()[0];
        let own = all.filter(|found| found.place.source == *own_source);
        let highlights = own.map(|found| DocumentHighlight {
            range: self.lines.range(&found.place.range),
            kind: Some(if found.is_declaration { DocumentHighlightKind::Write } else { DocumentHighlightKind::Read }),
        });
        Ok(Some(highlights.collect()))
    }

    /// The range of the name at a position, or why that cannot be renamed.
    pub fn prepare_rename(&self, position: Position) -> Answer<Option<PrepareRenameResult>> {
        let range = self.analysis.renamable_range(self.lines.offset(position))?;
        Ok(Some(PrepareRenameResult::Range(self.lines.range(&range))))
    }

    pub fn rename(&self, position: Position, new: &str) -> Answer<Option<WorkspaceEdit>> {
        let analysis = self.fresh_analysis();
        let places = analysis.rename(self.lines.offset(position), new, &self.workspace.neighbours(&analysis))?;
        let mut changes: HashMap<Uri, Vec<TextEdit>> = HashMap::new();
        for Location { uri, range } in self.workspace.locations(&places)? {
            changes.entry(uri).or_default().push(TextEdit { range, new_text: new.to_owned() });
        }
        Ok(Some(WorkspaceEdit { changes: Some(changes), ..WorkspaceEdit::default() }))
    }

    /// A new analysis, for a request that reaches into other files. The document's own is kept while its ancestors stay
    /// the same, so it may know only older texts of its children.
    fn fresh_analysis(&self) -> Analysis {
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

    /// The edit that lays the document out. A file with a syntax error is left as it is, without a message: many
    /// editors format each time that they save.
    pub fn formatting(&self) -> Answer<Option<Vec<TextEdit>>> {
        let source = self.workspace.source(self.uri, self.document);
        // The formatter reads the decoded text, and the offsets of `lines` count in that too.
        let Ok(old) = decode(self.document.text.as_bytes()) else { return Ok(None) };
        let Ok(new) = format(&self.workspace.library(), &source) else { return Ok(None) };
        if old == new {
            return Ok(Some(Vec::new()));
        }
        let (range, text) = changed_lines(&old, &new);
        Ok(Some(vec![TextEdit { range: self.lines.range(&range), new_text: text.to_owned() }]))
    }

    /// The fixes of each finding in the range's lines.
    pub fn code_actions(&self, range: Range) -> Answer<Option<Vec<CodeActionResponse>>> {
        let report = self.analysis.report();
        let mut actions = Vec::new();
        // File 0 is the document itself. A finding in an ancestor has no fix.
        for found in report.diagnostics.iter().filter(|found| found.span.file == 0) {
            let shown = diagnostics::to_protocol(self.workspace, self.analysis, &self.lines, found);
            if shown.range.end.line < range.start.line || range.end.line < shown.range.start.line {
                continue;
            }
            let fixes = fixes(report, found);
            // An editor may apply a preferred fix without asking, which is right only if there is no other.
            let is_preferred = Some(fixes.len() == 1);
            for fix in fixes {
                actions.push(CodeActionResponse::CodeAction(CodeAction {
                    title: fix.title,
                    kind: Some(CodeActionKind::QuickFix),
                    diagnostics: Some(vec![shown.clone()]),
                    is_preferred,
                    edit: Some(self.workspace_edit(fix.edits)),
                    ..CodeAction::default()
                }));
            }
        }
        Ok(Some(actions))
    }

    /// Some edits of this document, in the protocol's form.
    fn workspace_edit(&self, edits: Vec<Edit>) -> WorkspaceEdit {
        let edits =
            edits.into_iter().map(|edit| TextEdit { range: self.lines.range(&edit.range), new_text: edit.text });
        let changes = HashMap::from([(self.uri.clone(), edits.collect())]);
        WorkspaceEdit { changes: Some(changes), ..WorkspaceEdit::default() }
    }

    /// The colour of each word, which the protocol calls its semantic token.
    pub fn colours(&self) -> Answer<Option<SemanticTokens>> {
        let mut data = Vec::new();
        let mut previous = Position::default();
        for highlight in self.analysis.highlights() {
            let Range { start, end } = self.lines.range(&highlight.range);
            let token = kinds::token(highlight.colour);
            // A token's place counts from the start of the one before.
            let delta_line = start.line - previous.line;
            data.push(SemanticToken {
                delta_line,
                delta_start: if delta_line == 0 { start.character - previous.character } else { start.character },
                length: end.character.saturating_sub(start.character),
                token_type: token.sort.index(),
                token_modifiers_bitset: token.modifiers,
            });
            previous = start;
        }
        Ok(Some(SemanticTokens { result_id: None, data }))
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

/// The bytes of the old text's lines from the first that differs to the last, and the new text for them. To replace no
/// more than that keeps the editor's cursor and marks elsewhere.
fn changed_lines<'a>(old: &str, new: &'a str) -> (ops::Range<usize>, &'a str) {
    let head = common_bytes(old.split_inclusive('\n'), new.split_inclusive('\n'));
    let tail = common_bytes(old[head..].split_inclusive('\n').rev(), new[head..].split_inclusive('\n').rev());
    (head..old.len() - tail, &new[head..new.len() - tail])
}

/// The length of the lines with which two rows of lines both begin.
fn common_bytes<'a>(old: impl Iterator<Item = &'a str>, new: impl Iterator<Item = &'a str>) -> usize {
    old.zip(new).take_while(|(old, new)| old == new).map(|(line, _)| line.len()).sum()
}
