//! The threads that read the input, check files and run tests.
//!
//! A job holds its analysis weakly. An edit drops the document's own hold on it, and so cancels what is not yet begun.

use std::io::{self, BufReader, ErrorKind, Read};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Weak;
use std::sync::mpsc::{self, Sender};
use std::thread;

use lsp_server::Message;
use qigen_assist::{Analysis, TestResult, test_results};

/// The stack of each thread: as much as a main thread usually has, for which the language's limits on nesting were
/// chosen.
const STACK_BYTES: usize = 8 << 20;

/// What the server waits for.
pub enum Event {
    Message(Message),
    /// Input that is no message.
    Garbage,
    InputEnded,
    /// The findings of this analysis are ready.
    Checked(Weak<Analysis>),
    /// The tests of this analysis have run, and no more events follow for it. A file with errors has no results.
    Tested(Weak<Analysis>, Vec<TestResult>),
}

/// Starts the thread that turns the input into events.
pub fn start_reading(input: impl Read + Send + 'static, events: Sender<Event>) -> io::Result<()> {
    spawn("input", move || {
        let mut input = BufReader::new(input);
        loop {
            let event = match catching_panic(|| Message::read(&mut input)) {
                Some(Ok(Some(message))) => Event::Message(message),
                Some(Err(error)) if error.kind() == ErrorKind::InvalidData => Event::Garbage,
                Some(Ok(None) | Err(_)) | None => break,
            };
            events.send(event).ok();
        }
        events.send(Event::InputEnded).ok();
    })
}

/// Starts the threads that check and test, and returns the way to hand them an analysis. Sending fails only once the
/// server has ended.
pub fn start_checking(events: Sender<Event>) -> io::Result<Sender<Weak<Analysis>>> {
    let tester = start_testing(events.clone())?;
    let (checker, jobs) = mpsc::channel::<Weak<Analysis>>();
    spawn("checks", move || {
        for job in jobs {
            let Some(analysis) = job.upgrade() else { continue };
            // To load the rules is the check, and the analysis keeps its report. `None` means that it has panicked.
            let has_tests = catching_panic(|| analysis.loaded().is_ok_and(|loaded| !loaded.model().tests.is_empty()));
            if has_tests.is_some() {
                events.send(Event::Checked(job.clone())).ok();
            }
            if has_tests == Some(true) {
                tester.send(job).ok();
            } else {
                events.send(Event::Tested(job, Vec::new())).ok();
            }
        }
    })?;
    Ok(checker)
}

/// Starts the thread that runs tests. It is apart from the checks, so that a long test does not delay the next
/// findings.
fn start_testing(events: Sender<Event>) -> io::Result<Sender<Weak<Analysis>>> {
    let (tester, jobs) = mpsc::channel::<Weak<Analysis>>();
    spawn("tests", move || {
        for job in jobs {
            // The game is copied out, since to hold the analysis would hide that it is no longer wanted.
            let Some(loaded) = job.upgrade().and_then(|analysis| analysis.loaded().ok().cloned()) else { continue };
            let is_wanted = || job.strong_count() > 0;
            let results = catching_panic(|| test_results(&loaded).take_while(|_| is_wanted()).collect());
            events.send(Event::Tested(job, results.unwrap_or_default())).ok();
        }
    })?;
    Ok(tester)
}

fn spawn(name: &str, work: impl FnOnce() + Send + 'static) -> io::Result<()> {
    thread::Builder::new().name(name.to_owned()).stack_size(STACK_BYTES).spawn(work).map(drop)
}

/// The result of some work, or `None` if it panics. That is a bug, but should cost one answer and not the editor's
/// session.
pub fn catching_panic<T>(work: impl FnOnce() -> T) -> Option<T> {
    catch_unwind(AssertUnwindSafe(work)).ok()
}
