//! The server's loop: it takes each message in turn, and between them brings the documents up to date.

mod changes;
mod requests;

use std::collections::HashMap;
use std::io::{self, Read, Write};
use std::path::Path;
use std::sync::Weak;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use gen_lsp_types::{self as lsp, Uri};
use lsp_server::{ErrorCode, Message, Notification, Request, RequestId, Response, ResponseError};
use qigen_assist::Analysis;
use qigen_rules_dsl::Library;
use serde_json::{Value, json};

use crate::answers::Subject;
use crate::background::{self, Event, catching_panic};
use crate::bundled::Copies;
use crate::workspace::Workspace;

/// Some editors tell of no change on the disk. For those the parents are read again after each pause of this length.
const DISK_PAUSE: Duration = Duration::from_secs(2);

/// How a session has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parting {
    /// The editor has sent `shutdown`, as it should.
    AfterShutdown,
    /// The editor has left without that.
    Abrupt,
}

/// Where a session stands: before `initialize`, after it, or after `shutdown`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Starting,
    Running,
    ShutDown,
}

struct Server<'a> {
    stage: Stage,
    workspace: Workspace,
    /// The way to have an analysis checked and tested in the background.
    checker: Sender<Weak<Analysis>>,
    /// The requests for tests' results that are not answered yet, since the editor could not be told to ask again.
    waiting: HashMap<Uri, Vec<Request>>,
    /// How many requests the server has made, which gives each its id.
    requests_sent: i32,
    /// The messages that the current event has caused. They are written when it has been handled, so that no handler
    /// need deal with a failure to write.
    outbox: Vec<Message>,
    output: &'a mut dyn Write,
}

/// What a response holds.
type Outcome = Result<Value, ResponseError>;

/// Serves one editor until it leaves. The copies of bundled files that it is to show go under the folder `copies`.
pub fn serve(
    library: Library,
    copies: &Path,
    input: Box<dyn Read + Send>,
    output: &mut dyn Write,
) -> io::Result<Parting> {
    let (sender, events) = mpsc::channel();
    background::start_reading(input, sender.clone())?;
    let copies = Copies::new(library.bundle, copies);
    let mut server = Server {
        stage: Stage::Starting,
        workspace: Workspace::new(library, copies),
        checker: background::start_checking(sender)?,
        waiting: HashMap::new(),
        requests_sent: 0,
        outbox: Vec::new(),
        output,
    };
    loop {
        match server.next_event(&events)? {
            Event::InputEnded => break,
            Event::Message(Message::Notification(notice)) if notice.method == "exit" => break,
            Event::Message(Message::Notification(notice)) => drop(catching_panic(|| server.take_notification(notice))),
            Event::Message(Message::Request(request)) => server.respond(request),
            // Nothing that the server asks has an answer that matters.
            Event::Message(Message::Response(_)) => {}
            Event::Garbage => server.log("some input is no message of the protocol, and is ignored"),
            Event::Checked(analysis) => drop(catching_panic(|| server.finish_check(&analysis))),
            Event::Tested(analysis, results) => drop(catching_panic(|| server.finish_tests(&analysis, results))),
        }
        server.flush()?;
    }
    Ok(if server.stage == Stage::ShutDown { Parting::AfterShutdown } else { Parting::Abrupt })
}

impl Server<'_> {
    /// Waits for the next event, and meanwhile brings the stale documents up to date, one at a time. An event always
    /// comes first, so a burst of edits is taken in whole before any of them is checked.
    fn next_event(&mut self, events: &Receiver<Event>) -> io::Result<Event> {
        loop {
            if let Ok(event) = events.try_recv() {
                return Ok(event);
            }
            if let Some(uri) = self.next_stale() {
                catching_panic(|| self.refresh(&uri));
                self.flush()?;
                continue;
            }
            match events.recv_timeout(DISK_PAUSE) {
                Ok(event) => return Ok(event),
                Err(RecvTimeoutError::Disconnected) => return Ok(Event::InputEnded),
                Err(RecvTimeoutError::Timeout) if self.workspace.client.watches_files => {}
                Err(RecvTimeoutError::Timeout) => self.workspace.mark_all_stale(),
            }
        }
    }

    /// A document as a request needs it, or `None` if it is not open or has no analysis yet.
    fn subject<'a>(&'a self, uri: &'a Uri) -> Option<Subject<'a>> {
        let workspace = &self.workspace;
        let document = workspace.documents.get(uri)?;
        let analysis = document.analysis.as_deref()?;
        Some(Subject { workspace, uri, document, analysis, lines: workspace.lines(&document.text) })
    }

    fn reply(&mut self, id: RequestId, outcome: Outcome) {
        self.outbox.push(Response { id, response_result: outcome }.into());
    }

    /// Asks something of the editor. Its answer will be ignored.
    fn request(&mut self, method: &str, params: Value) {
        self.requests_sent = self.requests_sent.wrapping_add(1);
        self.outbox.push(Request { id: self.requests_sent.into(), method: method.to_owned(), params }.into());
    }

    fn publish(&mut self, params: lsp::PublishDiagnosticsParams) {
        self.outbox.push(Notification::new("textDocument/publishDiagnostics".to_owned(), params).into());
    }

    /// Writes a warning to the editor's log.
    fn log(&mut self, message: &str) {
        let params = json!({ "type": lsp::MessageType::Warning, "message": message });
        self.outbox.push(Notification::new("window/logMessage".to_owned(), params).into());
    }

    fn flush(&mut self) -> io::Result<()> {
        for message in self.outbox.drain(..) {
            message.write(&mut self.output)?;
        }
        Ok(())
    }
}

fn failure(code: ErrorCode, message: impl ToString) -> ResponseError {
    ResponseError { code: code as i32, message: message.to_string(), data: None }
}
