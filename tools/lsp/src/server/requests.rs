//! Taking each request to what answers it.

use gen_lsp_types::{self as lsp, Uri};
use lsp_server::{ErrorCode, Request};
use serde_json::Value;

use super::{Outcome, Server, Stage, failure};
use crate::answers::{Answer, Subject};
use crate::background::catching_panic;
use crate::capabilities::{self, Client};

impl Server<'_> {
    /// Answers a request, or puts it aside until its document's tests have run.
    pub(super) fn respond(&mut self, request: Request) {
        if let Some(uri) = catching_panic(|| self.document_awaited_by(&request)).flatten() {
            self.waiting.entry(uri).or_default().push(request);
            return;
        }
        let outcome = catching_panic(|| self.answer(&request.method, request.params));
        let bug = || Err(failure(ErrorCode::InternalError, "qigen has met a bug of its own"));
        self.reply(request.id, outcome.unwrap_or_else(bug));
    }

    /// The document for whose tests a request must wait, or `None` if it can be answered now. Only a request for hints
    /// waits, and only from an editor that cannot be told to ask again.
    fn document_awaited_by(&mut self, request: &Request) -> Option<Uri> {
        if request.method != "textDocument/inlayHint" || self.workspace.client.refreshes_hints {
            return None;
        }
        let uri = document_of(&request.params)?;
        // A stale document may still have the results from before a change to its parent.
        self.refresh(&uri);
        self.workspace.documents.get(&uri)?.results.is_none().then_some(uri)
    }

    fn answer(&mut self, method: &str, params: Value) -> Outcome {
        match (self.stage, method) {
            (Stage::Starting, "initialize") => {
                self.stage = Stage::Running;
                self.workspace.client = Client::new(&params);
                self.workspace.roots = capabilities::roots(&params);
                Ok(self.workspace.client.greeting())
            }
            (Stage::Starting, _) => Err(failure(ErrorCode::ServerNotInitialized, "`initialize` must come first")),
            (Stage::Running, "initialize") => Err(failure(ErrorCode::InvalidRequest, "the server is running already")),
            (Stage::Running, "shutdown") => {
                self.stage = Stage::ShutDown;
                // To drop the analyses cancels the checks and tests that have not begun.
                self.workspace.documents.clear();
                Ok(Value::Null)
            }
            (Stage::Running, _) => self.answer_about_document(method, params),
            (Stage::ShutDown, _) => Err(failure(ErrorCode::InvalidRequest, "the server has been shut down")),
        }
    }

    fn answer_about_document(&mut self, method: &str, params: Value) -> Outcome {
        match method {
            "textDocument/completion" => self.ask::<lsp::CompletionRequest>(params, |subject, params| {
                subject.completion(params.text_document_position_params.position)
            }),
            "textDocument/hover" => self.ask::<lsp::HoverRequest>(params, |subject, params| {
                subject.hover(params.text_document_position_params.position)
            }),
            "textDocument/definition" => self.ask::<lsp::DefinitionRequest>(params, |subject, params| {
                subject.definition(params.text_document_position_params.position)
            }),
            "textDocument/references" => self.ask::<lsp::ReferencesRequest>(params, |subject, params| {
                subject.references(params.text_document_position_params.position, &params.context)
            }),
            "textDocument/documentHighlight" => self.ask::<lsp::DocumentHighlightRequest>(params, |subject, params| {
                subject.highlights(params.text_document_position_params.position)
            }),
            "textDocument/prepareRename" => self.ask::<lsp::PrepareRenameRequest>(params, |subject, params| {
                subject.prepare_rename(params.text_document_position_params.position)
            }),
            "textDocument/rename" => self.ask::<lsp::RenameRequest>(params, |subject, params| {
                subject.rename(params.text_document_position_params.position, &params.new_name)
            }),
            "textDocument/codeAction" => {
                self.ask::<lsp::CodeActionRequest>(params, |subject, params| subject.code_actions(params.range))
            }
            "textDocument/inlayHint" => {
                self.ask::<lsp::InlayHintRequest>(params, |subject, params| subject.hints(params.range))
            }
            "textDocument/documentSymbol" => {
                self.ask::<lsp::DocumentSymbolRequest>(params, |subject, _| subject.symbols())
            }
            "textDocument/formatting" => {
                self.ask::<lsp::DocumentFormattingRequest>(params, |subject, _| subject.formatting())
            }
            "textDocument/semanticTokens/full" => {
                self.ask::<lsp::SemanticTokensRequest>(params, |subject, _| subject.colours())
            }
            _ => Err(failure(ErrorCode::MethodNotFound, format!("there is no request `{method}` here"))),
        }
    }

    /// Reads the parameters of a request about a document, and has it answered.
    fn ask<R: lsp::Request>(&mut self, params: Value, answer: fn(&Subject, R::Params) -> Answer<R::Result>) -> Outcome {
        let uri = document_of(&params).ok_or_else(|| failure(ErrorCode::InvalidParams, "no document is named"))?;
        let params = serde_json::from_value(params).map_err(|error| failure(ErrorCode::InvalidParams, error))?;
        self.refresh(&uri);
        let subject =
            self.subject(&uri).ok_or_else(|| failure(ErrorCode::InvalidParams, format!("{uri} is not open")))?;
        let result = answer(&subject, params).map_err(|error| failure(ErrorCode::RequestFailed, error))?;
        serde_json::to_value(result).map_err(|error| failure(ErrorCode::InternalError, error))
    }
}

/// The document that a request's parameters name.
fn document_of(params: &Value) -> Option<Uri> {
    Some(params.pointer("/textDocument/uri")?.as_str()?.into())
}
