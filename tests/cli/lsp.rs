//! `qigen lsp`, with this test as the editor: the protocol, open documents and files on the disk. What the answers say
//! about a text is tested in `../it/assist.rs`.

use std::collections::{BTreeSet, VecDeque};
use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::Child;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;

/// How long a message is awaited. The limit is only there so that a server which never answers fails the test, and
/// does not hang it.
const PATIENCE: Duration = Duration::from_secs(120);

/// A client of the Language Server Protocol, with a server and an empty workspace of its own.
struct Editor {
    folder: TempDir,
    server: Child,
    /// What the server sends, as a thread reads it.
    messages: Receiver<Value>,
    /// The messages that came while another was awaited.
    passed_over: VecDeque<Value>,
    /// The id of the latest request.
    last_id: i64,
    /// The result of `initialize`.
    greeting: Value,
}

impl Editor {
    /// An editor that can show Markdown, and has no other capability.
    fn start() -> Self {
        Self::with(json!({ "textDocument": { "hover": { "contentFormat": ["markdown"] } } }))
    }

    /// Starts a server, and initializes it as an editor with these capabilities.
    fn with(capabilities: Value) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut server = crate::command(folder.path(), &["lsp", "--stdio"]).spawn().unwrap();
        let mut output = BufReader::new(server.stdout.take().unwrap());
        let (sender, messages) = mpsc::channel();
        std::thread::spawn(move || {
            while let Some(message) = read(&mut output) {
                if sender.send(message).is_err() {
                    break;
                }
            }
        });
        let mut editor =
            Self { folder, server, messages, passed_over: VecDeque::new(), last_id: 0, greeting: Value::Null };
        let params = json!({ "capabilities": capabilities, "rootUri": editor.uri("") });
        editor.greeting = editor.request("initialize", params)["result"].take();
        editor.notify("initialized", json!({}));
        editor
    }

    /// The URI of a file in the workspace, with all but ASCII's letters, digits, slashes and full stops escaped.
    fn uri(&self, name: &str) -> String {
        let path = self.folder.path().join(name);
        let spelt = |byte: u8| {
            let is_plain = byte.is_ascii_alphanumeric() || b"/.".contains(&byte);
            if is_plain { char::from(byte).to_string() } else { format!("%{byte:02X}") }
        };
        format!("file://{}", path.to_str().unwrap().bytes().map(spelt).collect::<String>())
    }

    /// Writes a file to the disk, and does not tell the server.
    fn save(&self, name: &str, text: &str) {
        let path = self.folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    /// Sends any text as one message.
    fn write(&mut self, body: &str) {
        write!(self.server.stdin.as_ref().unwrap(), "Content-Length: {}\r\n\r\n{body}", body.len()).unwrap();
    }

    fn notify(&mut self, method: &str, params: Value) {
        self.write(&json!({ "jsonrpc": "2.0", "method": method, "params": params }).to_string());
    }

    /// Sends a request without waiting for its response, and returns its id.
    fn send(&mut self, method: &str, params: Value) -> i64 {
        self.last_id += 1;
        self.write(&json!({ "jsonrpc": "2.0", "id": self.last_id, "method": method, "params": params }).to_string());
        self.last_id
    }

    /// Takes the earliest message that is wanted, and waits for one if none has come.
    fn next(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            if let Some(found) = self.passed_over.iter().position(&is_wanted) {
                return self.passed_over.remove(found).unwrap();
            }
            self.passed_over.push_back(self.messages.recv_timeout(PATIENCE).unwrap());
        }
    }

    /// Waits for the response to a request. The server's own requests have ids too, but also a method.
    fn response(&mut self, id: i64) -> Value {
        self.next(|message| message["id"] == id && message["method"].is_null())
    }

    /// Sends a request, and waits for its response.
    fn request(&mut self, method: &str, params: Value) -> Value {
        let id = self.send(method, params);
        self.response(id)
    }

    /// The result of a request about a document, or its error's message.
    fn ask(&mut self, method: &str, uri: &str, mut params: Value) -> Value {
        params["textDocument"] = json!({ "uri": uri });
        let mut response = self.request(&format!("textDocument/{method}"), params);
        if response["error"].is_null() { response["result"].take() } else { response["error"]["message"].take() }
    }

    fn open_uri(&mut self, uri: &str, text: &str) {
        let document = json!({ "uri": uri, "languageId": "qigen", "version": 1, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
    }

    /// Opens a document in the workspace, without saving it, and returns its URI.
    fn open(&mut self, name: &str, text: &str) -> String {
        let uri = self.uri(name);
        self.open_uri(&uri, text);
        uri
    }

    /// Tells the server of one change to a document: a new `text`, for a `range` or for the whole.
    fn change(&mut self, uri: &str, change: Value) {
        let params = json!({ "textDocument": { "uri": uri, "version": 2 }, "contentChanges": [change] });
        self.notify("textDocument/didChange", params);
    }

    /// The next diagnostics that are published for a document.
    fn diagnostics(&mut self, uri: &str) -> Vec<Value> {
        let message = self
            .next(|message| message["method"] == "textDocument/publishDiagnostics" && message["params"]["uri"] == uri);
        message["params"]["diagnostics"].as_array().unwrap().clone()
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        self.server.kill().ok();
        self.server.wait().unwrap();
    }
}

/// Reads one message from the server. Returns `None` once its output has ended.
fn read(output: &mut impl BufRead) -> Option<Value> {
    let mut header = String::new();
    output.read_line(&mut header).ok()?;
    let mut body = vec![0; header.strip_prefix("Content-Length: ")?.trim().parse().ok()?];
    output.read_line(&mut header).ok()?;
    output.read_exact(&mut body).ok()?;
    serde_json::from_slice(&body).ok()
}

/// The parameters of a request about a place. Lines and characters count from 0.
fn at(line: u32, character: u32) -> Value {
    json!({ "position": { "line": line, "character": character } })
}

/// A range within one line.
fn range(line: u32, start: u32, end: u32) -> Value {
    json!({ "start": { "line": line, "character": start }, "end": { "line": line, "character": end } })
}

/// The parameters of a request about a range that holds the whole document.
fn everywhere() -> Value {
    json!({ "range": { "start": { "line": 0, "character": 0 }, "end": { "line": 9999, "character": 0 } } })
}

/// The value of a key in each object of a list.
fn values_of<'a>(list: &'a Value, key: &str) -> Vec<&'a Value> {
    list.as_array().unwrap_or_else(|| panic!("{list}")).iter().map(|item| &item[key]).collect()
}

#[test]
fn a_slip_is_shown_and_mended_at_its_place_in_either_encoding() {
    // The name has a character that UTF-16 writes in two units.
    let text = "\u{feff}variant 棋 extends xiangqi\r\nforbid 𩧢: no palase\r\n";
    for (encoding, start) in [("utf-16", 14), ("utf-8", 16)] {
        let mut editor = Editor::with(json!({ "general": { "positionEncodings": [encoding] } }));
        assert_eq!(editor.greeting["capabilities"]["positionEncoding"], encoding);
        let uri = editor.open("我的 棋/棋.rules", text);
        let [found] = &editor.diagnostics(&uri)[..] else { panic!() };
        assert_eq!(found["range"], range(1, start, start + 6));
        assert_eq!(found["code"], "unknown-name");
        assert_eq!(found["message"], "there is no `palase` in this game\nhelp: did you mean `palace`?");

        let actions =
            editor.ask("codeAction", &uri, json!({ "range": range(1, 0, 0), "context": { "diagnostics": [] } }));
        assert_eq!(values_of(&actions, "title"), ["Write `palace`"]);
        let edit = &actions[0]["edit"]["changes"][&uri][0];
        editor.change(&uri, json!({ "range": edit["range"], "text": edit["newText"] }));
        assert!(editor.diagnostics(&uri).iter().all(|found| found["severity"] != 1));
    }
}

#[test]
fn a_document_without_a_title_that_is_half_typed_gets_answers() {
    let mut editor = Editor::start();
    let uri = "untitled:Untitled-1";
    editor
        .open_uri(uri, "variant mine extends xiangqi\nzone 营 = a1\npiece horse {\n  跳: step forward, from 营, to pa");
    let items = editor.ask("completion", uri, at(3, 32));
    assert_eq!(items[0]["textEdit"], json!({ "range": range(3, 30, 32), "newText": "palace" }));
    let hover = editor.ask("hover", uri, at(2, 7));
    assert!(hover["contents"]["value"].as_str().unwrap().contains("```text\nwalk\n10 ."), "{hover}");
    assert_eq!(editor.ask("definition", uri, at(3, 24)), json!([{ "uri": uri, "range": range(1, 5, 6) }]));
    assert_eq!(
        values_of(&editor.ask("documentHighlight", uri, at(1, 5)), "range"),
        [&range(1, 5, 6), &range(3, 24, 25)]
    );
    let symbols = editor.ask("documentSymbol", uri, json!({}));
    assert_eq!(values_of(&symbols, "name"), ["mine", "营", "horse"]);
    assert_eq!(values_of(&symbols[2]["children"], "name"), ["跳"]);
}

#[test]
fn a_bundled_parent_is_shown_in_a_copy_that_cannot_be_changed() {
    let mut editor = Editor::start();
    let uri = editor.open("mine.rules", "variant mine extends janggimodern");
    let parent = editor.ask("definition", &uri, at(0, 22))[0]["uri"].as_str().unwrap().to_owned();
    let path = parent.strip_prefix("file://").unwrap();
    let text = fs::read_to_string(path).unwrap();
    assert_eq!(text, fs::read_to_string("variants/xiangqi/janggimodern.rules").unwrap());
    assert!(fs::metadata(path).unwrap().permissions().readonly());

    editor.open_uri(&parent, &text);
    assert_eq!(editor.diagnostics(&parent), [Value::Null; 0]);
    let line = text.lines().position(|line| line.starts_with("claim move-repetition")).unwrap();
    let refusal = editor.ask("prepareRename", &parent, at(line as u32, 7));
    assert_eq!(refusal, "`move-repetition` belongs to the bundled `janggimodern`, which cannot be changed");
}

#[test]
fn a_child_follows_its_parent_s_unsaved_text() {
    let mut editor = Editor::start();
    let saved = "variant base extends xiangqi\nzone camp = a1\n";
    editor.save("base.rules", saved);
    // One of the same name in another folder is no parent.
    editor.open("other/base.rules", "variant base extends nothing");
    let child = editor.open("child.rules", "variant child extends base\nrest: stay, from camp");
    assert_eq!(editor.diagnostics(&child), [Value::Null; 0]);

    let base = editor.open("base.rules", saved);
    editor.change(&base, json!({ "text": "variant base extends xiangqi\nzone camp = a1 |\n" }));
    let [found] = &editor.diagnostics(&child)[..] else { panic!() };
    assert_eq!(found["range"], range(0, 22, 26));
    assert!(found["message"].as_str().unwrap().starts_with("in base.rules:2: expected"), "{found}");
    assert_eq!(found["relatedInformation"][0]["location"]["uri"], base);

    editor.notify("textDocument/didClose", json!({ "textDocument": { "uri": base } }));
    assert_eq!(editor.diagnostics(&child), [Value::Null; 0]);
    editor.save("base.rules", "variant base extends xiangqi\n");
    editor.notify("workspace/didChangeWatchedFiles", json!({ "changes": [{ "uri": base, "type": 2 }] }));
    assert_eq!(editor.diagnostics(&child)[0]["code"], "unknown-name");
}

#[test]
fn a_change_on_the_disk_is_noticed_although_the_editor_tells_of_none() {
    let mut editor = Editor::start();
    let child = editor.open("child.rules", "variant child extends base");
    assert_eq!(editor.diagnostics(&child)[0]["code"], "unknown-parent");
    editor.save("base.rules", "variant base extends xiangqi");
    assert_eq!(editor.diagnostics(&child), [Value::Null; 0]);
}

#[test]
fn a_rename_reaches_the_closed_files_and_the_unsaved_ones() {
    let mut editor = Editor::start();
    editor.save("deep/er/far.rules", "\u{feff}variant far extends \"../../base.rules\"\nzone 营 = a2");
    editor.save("node_modules/alien.rules", "variant alien extends \"../base.rules\"\nzone 营 = a2");
    let base = editor.open("base.rules", "variant base extends xiangqi\nzone 营 = a1");
    let child = editor.open("child.rules", "variant child extends base");
    editor.diagnostics(&base);
    editor.change(&child, json!({ "text": "variant child extends base\nrest: stay, from 营" }));

    let mut params = at(1, 5);
    params["newName"] = json!("寨");
    let changes = editor.ask("rename", &base, params.clone())["changes"].take();
    let edit = |start| json!([{ "range": range(1, start, start + 1), "newText": "寨" }]);
    assert_eq!(changes, json!({ &base: edit(5), &child: edit(17), editor.uri("deep/er/far.rules"): edit(5) }));
    params["newName"] = json!("rest");
    assert_eq!(editor.ask("rename", &base, params.clone()), "`rest` is already the name of a rule, at child.rules:2");
    params["context"] = json!({ "includeDeclaration": false });
    assert_eq!(values_of(&editor.ask("references", &base, params), "uri"), [&child]);
}

#[cfg(unix)]
#[test]
fn a_file_with_a_link_to_it_is_edited_once() {
    let mut editor = Editor::start();
    editor.save("heir.rules", "variant heir extends base\nforbid odd: camp");
    std::os::unix::fs::symlink("heir.rules", editor.folder.path().join("alias.rules")).unwrap();
    let base = editor.open("base.rules", "variant base extends xiangqi\nzone camp = a1");
    let params = json!({ "position": { "line": 1, "character": 6 }, "newName": "fort" });
    let edit = editor.ask("rename", &base, params);
    let edited = edit["changes"].as_object().unwrap().keys().map(|uri| uri.rsplit('/').next().unwrap());
    assert_eq!(BTreeSet::from_iter(edited), BTreeSet::from(["base.rules", "heir.rules"]));
}

#[test]
fn formatting_changes_only_the_lines_that_need_it() {
    let mut editor = Editor::start();
    let options = json!({ "options": { "tabSize": 8, "insertSpaces": false } });
    let uri = editor.open("a.rules", "\u{feff}variant a extends xiangqi\r\nzone  camp=a1\r\nremove fire\r\n");
    let lines = json!({ "start": { "line": 1, "character": 0 }, "end": { "line": 2, "character": 0 } });
    assert_eq!(
        editor.ask("formatting", &uri, options.clone()),
        json!([{ "range": lines, "newText": "zone camp = a1\r\n" }])
    );
    editor.change(&uri, json!({ "text": "variant a\nzone  camp=" }));
    assert_eq!(editor.ask("formatting", &uri, options), Value::Null);
}

#[test]
fn a_name_is_coloured_by_what_it_is() {
    let mut editor = Editor::start();
    let uri =
        editor.open("a.rules", "variant a extends xiangqi\n跳: stay, quiet, if quiet & horse # why\nzone quiet = e4");
    let data = editor.ask("semanticTokens/full", &uri, json!({}))["data"].take();
    // A token is five numbers: its line and its column, both from the token before, its length, its type and modifiers.
    let numbers: Vec<usize> = serde_json::from_value(data).unwrap();
    let legend = &editor.greeting["capabilities"]["semanticTokensProvider"]["legend"]["tokenTypes"];
    let types: Vec<&str> = numbers.chunks(5).map(|token| legend[token[3]].as_str().unwrap()).collect();
    let second_line = ["function", "keyword", "keyword", "keyword", "variable", "operator", "class", "comment"];
    assert_eq!(types[4..], [&second_line[..], &["keyword", "variable", "operator", "number"]].concat());
    let places: Vec<&[usize]> = numbers.chunks(5).map(|token| &token[..3]).collect();
    assert_eq!(places[4..6], [[1, 0, 1], [0, 3, 4]]);
}

/// A file with a test that passes, one that would take too long, and one that fails.
const TESTED: &str = "variant a extends xiangqi\ntest good { allows \"h3h10\" }\n\
                      test deep { perft 12 = 1 }\ntest bad { allows \"a1a9\" }";
/// The inlay hints of those tests.
const RESULTS: [&str; 3] = ["✓ passes", "… too long: run qigen test", "✗ fails"];

#[test]
fn each_test_s_result_is_shown_once_it_is_known() {
    let mut editor = Editor::with(json!({ "workspace": { "inlayHint": { "refreshSupport": true } } }));
    let uri = editor.open("a.rules", TESTED);
    assert_eq!(editor.diagnostics(&uri), [Value::Null; 0]);
    editor.next(|message| message["method"] == "workspace/inlayHint/refresh");
    let hints = editor.ask("inlayHint", &uri, everywhere());
    assert_eq!(values_of(&hints, "label"), RESULTS);
    assert_eq!(hints[0]["position"], at(1, 9)["position"]);
    assert_eq!(values_of(&editor.diagnostics(&uri).into(), "range"), [&range(3, 19, 23)]);
}

#[test]
fn an_editor_that_cannot_be_told_to_ask_again_waits_for_the_results_but_for_nothing_else() {
    let mut editor = Editor::start();
    let uri = editor.open("a.rules", TESTED);
    let mut params = everywhere();
    params["textDocument"] = json!({ "uri": uri });
    let hints = editor.send("textDocument/inlayHint", params);
    assert_eq!(editor.ask("documentSymbol", &uri, json!({})).as_array().unwrap().len(), 4);
    assert!(editor.passed_over.iter().all(|message| message["id"] != hints));
    assert_eq!(values_of(&editor.response(hints)["result"], "label"), RESULTS);
}

#[test]
fn bad_input_gets_an_error_and_ends_nothing() {
    let mut editor = Editor::start();
    let uri = editor.open("a.rules", "variant a extends xiangqi\n\0 馬");
    editor.write("{ no json");
    editor.notify("textDocument/didChange", json!({ "textDocument": 3 }));
    editor.change(&uri, json!({ "range": range(7, 9, 2), "text": "x" }));
    // These are JSON-RPC's codes for an unknown method, and for invalid parameters.
    assert_eq!(editor.request("no/such", json!({}))["error"]["code"], -32601);
    assert_eq!(editor.request("textDocument/hover", json!([]))["error"]["code"], -32602);
    assert_eq!(editor.ask("hover", "file:///shut.rules", at(0, 0)), "file:///shut.rules is not open");
    assert!(editor.ask("hover", &uri, json!({ "position": -1 })).is_string());
    assert_eq!(editor.ask("completion", &uri, at(99, 99)), json!([]));
    assert_eq!(editor.diagnostics(&uri)[0]["code"], "unreadable");

    assert_eq!(editor.request("shutdown", Value::Null)["result"], Value::Null);
    assert_eq!(editor.ask("hover", &uri, at(0, 0)), "the server has been shut down");
    editor.notify("exit", Value::Null);
    assert_eq!(editor.server.wait().unwrap().code(), Some(0));
    let mut complaints = String::new();
    editor.server.stderr.take().unwrap().read_to_string(&mut complaints).unwrap();
    assert_eq!(complaints, "");
}

#[test]
fn an_editor_that_just_leaves_ends_the_server() {
    crate::run(&["lsp"]).gives(1, "the editor has left without `shutdown`");
}
