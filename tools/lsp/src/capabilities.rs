//! What the editor and the server tell each other at the start.

use std::path::PathBuf;

use serde_json::{Value, json};

use crate::kinds::{TOKEN_MODIFIERS, TokenType};
use crate::lines::Encoding;
use crate::uri;

/// What an editor can do.
#[derive(Clone, Copy, Default)]
pub struct Client {
    pub encoding: Encoding,
    /// Whether a hover may be Markdown, and not only plain text.
    pub shows_markdown: bool,
    /// Whether the editor can be told to ask again for the hints that show the tests' results.
    pub refreshes_hints: bool,
    /// Whether the editor can be told to ask again for the colours.
    pub refreshes_colours: bool,
    /// Whether the editor can tell of changes to files that it has not opened.
    pub watches_files: bool,
}

impl Client {
    /// Reads only what is needed from the parameters of `initialize`, so that nothing else in them can be wrong.
    pub fn new(params: &Value) -> Self {
        let at = |path: &str| params["capabilities"].pointer(path);
        let has = |path| at(path) == Some(&Value::Bool(true));
        let lists = |path, item: &str| at(path).and_then(Value::as_array).is_some_and(|all| all.contains(&item.into()));
        Self {
            encoding: if lists("/general/positionEncodings", "utf-8") { Encoding::Utf8 } else { Encoding::Utf16 },
            shows_markdown: lists("/textDocument/hover/contentFormat", "markdown"),
            refreshes_hints: has("/workspace/inlayHint/refreshSupport"),
            refreshes_colours: has("/workspace/semanticTokens/refreshSupport"),
            watches_files: has("/workspace/didChangeWatchedFiles/dynamicRegistration"),
        }
    }

    /// The answer to `initialize`.
    pub fn greeting(self) -> Value {
        /// A rule file is small, so each change may bring all of it.
        const WHOLE_TEXT: u8 = 1;

        let encoding = match self.encoding {
            Encoding::Utf8 => "utf-8",
            Encoding::Utf16 => "utf-16",
        };
        json!({
            "serverInfo": { "name": "qigen", "version": env!("CARGO_PKG_VERSION") },
            "capabilities": {
                "positionEncoding": encoding,
                "textDocumentSync": { "openClose": true, "change": WHOLE_TEXT, "save": true },
                "completionProvider": {},
                "hoverProvider": true,
                "definitionProvider": true,
                "referencesProvider": true,
                "documentHighlightProvider": true,
                "renameProvider": { "prepareProvider": true },
                "documentSymbolProvider": true,
                "documentFormattingProvider": true,
                "codeActionProvider": { "codeActionKinds": ["quickfix"] },
                "inlayHintProvider": true,
                "semanticTokensProvider": {
                    "legend": { "tokenTypes": TokenType::LEGEND.map(|(_, name)| name), "tokenModifiers": TOKEN_MODIFIERS },
                    "full": true,
                },
                "workspace": { "workspaceFolders": { "supported": true, "changeNotifications": true } },
            },
        })
    }
}

/// The workspace's folders, from the parameters of `initialize`.
pub fn roots(params: &Value) -> Vec<PathBuf> {
    let uris: Vec<&Value> = match params["workspaceFolders"].as_array() {
        Some(folders) => folders.iter().map(|folder| &folder["uri"]).collect(),
        None => vec![&params["rootUri"]],
    };
    uris.into_iter().filter_map(|uri| uri::to_path(&uri.as_str()?.into())).collect()
}

/// The parameters that ask an editor to tell of changes to rule files that it has not opened.
pub fn watch_registration() -> Value {
    json!({ "registrations": [{
        "id": "rule-files",
        "method": "workspace/didChangeWatchedFiles",
        "registerOptions": { "watchers": [{ "globPattern": "**/*.rules" }] },
    }] })
}
