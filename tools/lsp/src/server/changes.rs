//! Changes to the documents, and the checks and tests that follow from them.

use std::sync::{Arc, Weak};

use gen_lsp_types::{self as lsp, Uri};
use lsp_server::{ErrorCode, Notification};
use qigen_assist::{Analysis, Sort, TestResult, Verdict};
use serde_json::Value;

use super::{Server, Stage, failure};
use crate::answers::Subject;
use crate::{capabilities, diagnostics, uri};

impl Server<'_> {
    /// Acts on a notification. Any that is about a file or a folder makes all documents stale.
    pub(super) fn take_notification(&mut self, Notification { method, params }: Notification) {
        if self.stage != Stage::Running {
            return;
        }
        let read = match &*method {
            "textDocument/didOpen" => serde_json::from_value(params).map(|params| self.open_document(params)),
            "textDocument/didChange" => serde_json::from_value(params).map(|params| self.change_document(params)),
            "textDocument/didClose" => serde_json::from_value(params).map(|params| self.close_document(params)),
            "textDocument/didSave" | "workspace/didChangeWatchedFiles" => Ok(()),
            "workspace/didChangeWorkspaceFolders" => {
                serde_json::from_value(params).map(|params| self.change_folders(params))
            }
            "initialized" if self.workspace.client.watches_files => {
                self.request("client/registerCapability", capabilities::watch_registration());
                return;
            }
            _ => return,
        };
        if let Err(error) = read {
            self.log(&format!("`{method}` is ignored: {error}"));
        }
        self.workspace.mark_all_stale();
    }

    fn open_document(&mut self, params: lsp::DidOpenTextDocumentParams) {
        let lsp::TextDocumentItem { uri, version, text, .. } = params.text_document;
        self.workspace.put(uri, version, &text);
    }

    fn change_document(&mut self, params: lsp::DidChangeTextDocumentParams) {
        use lsp::TextDocumentContentChangeEvent::{
            TextDocumentContentChangePartial, TextDocumentContentChangeWholeDocument,
        };

        let uri = params.text_document.text_document_identifier.uri;
        let Some(document) = self.workspace.documents.get(&uri) else { return };
        let mut text = document.text.to_string();
        for change in params.content_changes {
            match change {
                TextDocumentContentChangeWholeDocument(change) => text = change.text,
                // The server has asked for whole texts, but an editor may send parts all the same.
                TextDocumentContentChangePartial(change) => {
                    let lines = self.workspace.lines(&text);
                    let [start, end] = [change.range.start, change.range.end].map(|end| lines.offset_with_mark(end));
                    text.replace_range(start..end.max(start), &change.text);
                }
            }
        }
        self.dismiss_waiting(&uri);
        self.workspace.put(uri, params.text_document.version, &text);
    }

    fn close_document(&mut self, params: lsp::DidCloseTextDocumentParams) {
        let uri = params.text_document.uri;
        self.dismiss_waiting(&uri);
        self.workspace.documents.remove(&uri);
        // An editor keeps a file's findings until the server replaces them.
        self.publish(lsp::PublishDiagnosticsParams { uri, version: None, diagnostics: Vec::new() });
    }

    fn change_folders(&mut self, params: lsp::DidChangeWorkspaceFoldersParams) {
        let paths = |folders: &[lsp::WorkspaceFolder]| -> Vec<_> {
            folders.iter().filter_map(|folder| uri::to_path(&folder.uri)).collect()
        };
        let removed = paths(&params.event.removed);
        self.workspace.roots.retain(|root| !removed.contains(root));
        self.workspace.roots.extend(paths(&params.event.added));
    }

    /// Refuses the requests that wait for the tests of a text which is no more.
    fn dismiss_waiting(&mut self, uri: &Uri) {
        for request in self.waiting.remove(uri).unwrap_or_default() {
            self.reply(request.id, Err(failure(ErrorCode::ContentModified, "the document has changed")));
        }
    }

    /// A document that may be out of date. One that has been edited has no analysis, and so comes before its children.
    pub(super) fn next_stale(&self) -> Option<Uri> {
        let stale = self.workspace.documents.iter().filter(|(_, document)| document.is_stale);
        stale.min_by_key(|(_, document)| document.analysis.is_some()).map(|(uri, _)| uri.clone())
    }

    /// Reads a stale document and its ancestors again, and has it checked if any of them has changed.
    pub(super) fn refresh(&mut self, uri: &Uri) {
        let Some(document) = self.workspace.documents.get_mut(uri).filter(|document| document.is_stale) else { return };
        // This comes first, so that a document whose reading panics is not tried for ever.
        document.is_stale = false;
        let new = self.workspace.analyse(uri, &self.workspace.documents[uri]);
        let Some(document) = self.workspace.documents.get_mut(uri) else { return };
        if document.analysis.as_ref().is_some_and(|old| old.has_same_files(&new)) {
            return;
        }
        let new = Arc::new(new);
        self.checker.send(Arc::downgrade(&new)).ok();
        document.results = None;
        // After an edit of its own the editor asks by itself, but it cannot know that a parent's has a bearing.
        let has_parent_changed = document.analysis.is_some();
        document.analysis = Some(new);
        if has_parent_changed && self.workspace.client.refreshes_colours {
            self.request("workspace/semanticTokens/refresh", Value::Null);
        }
    }

    /// Publishes the findings of an analysis, unless its document has changed since.
    pub(super) fn finish_check(&mut self, analysis: &Weak<Analysis>) {
        if let Some(uri) = self.workspace.owner_of(analysis) {
            self.publish_findings(uri);
        }
    }

    /// Records and shows the results of an analysis's tests, unless its document has changed since.
    pub(super) fn finish_tests(&mut self, analysis: &Weak<Analysis>, results: Vec<TestResult>) {
        let Some(uri) = self.workspace.owner_of(analysis) else { return };
        let has_failures = results.iter().any(|result| matches!(result.verdict, Verdict::Failed(_)));
        let Some(document) = self.workspace.documents.get_mut(&uri) else { return };
        // The outline is asked whether there are tests, and not the results. An error in a parent leaves no results,
        // and must take away those that the editor shows.
        let mut outline = document.analysis.iter().flat_map(|analysis| analysis.outline());
        let has_tests = outline.any(|symbol| symbol.sort == Sort::Test);
        document.results = Some(results);
        for request in self.waiting.remove(&uri).unwrap_or_default() {
            self.respond(request);
        }
        if has_tests && self.workspace.client.refreshes_hints {
            self.request("workspace/inlayHint/refresh", Value::Null);
        }
        // The check's findings are published already, and only a failure adds to them.
        if has_failures {
            self.publish_findings(uri);
        }
    }

    fn publish_findings(&mut self, uri: Uri) {
        let Some(Subject { workspace, document, analysis, .. }) = self.subject(&uri) else { return };
        let diagnostics = diagnostics::all(workspace, document, analysis);
        let version = Some(document.version);
        self.publish(lsp::PublishDiagnosticsParams { uri, version, diagnostics });
    }
}
