//! Notes on standard error which say that long work is still under way.
//!
//! They are whole lines, so they suit a log as well as a terminal, and do not garble what the command prints meanwhile.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::output;

/// Work that ends sooner than this gets no note.
const FIRST_NOTE: Duration = Duration::from_secs(1);
/// The pause doubles with each note, up to this.
const LONGEST_PAUSE: Duration = Duration::from_secs(60);

/// A thread that writes the notes, until this is dropped.
pub struct Progress {
    /// What the next note is to say.
    task: Arc<Mutex<String>>,
    /// `None` if the system gave no thread. The work then goes on in silence.
    writer: Option<Writer>,
}

struct Writer {
    /// Nothing is sent on this channel. To close it wakes the thread, and ends it.
    stop: Sender<()>,
    thread: JoinHandle<()>,
}

impl Progress {
    /// `task` completes the sentence "still …": `comparing the games`.
    pub fn start(task: impl Into<String>) -> Self {
        let task = Arc::new(Mutex::new(task.into()));
        let (stop, stopped) = mpsc::channel();
        let shared = Arc::clone(&task);
        let thread = thread::Builder::new().spawn(move || write_notes(&shared, &stopped));
        Self { task, writer: thread.ok().map(|thread| Writer { stop, thread }) }
    }

    /// Says what the next note is to tell.
    pub fn set_task(&self, task: impl Into<String>) {
        *self.task.lock().unwrap_or_else(PoisonError::into_inner) = task.into();
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some(Writer { stop, thread }) = self.writer.take() {
            drop(stop);
            thread.join().ok();
        }
    }
}

/// Does some work, with notes if it takes long.
pub fn during<T>(task: impl Into<String>, work: impl FnOnce() -> T) -> T {
    let _progress = Progress::start(task);
    work()
}

fn write_notes(task: &Mutex<String>, stopped: &Receiver<()>) {
    let begun = Instant::now();
    let mut pause = FIRST_NOTE;
    while stopped.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
        let task = task.lock().unwrap_or_else(PoisonError::into_inner).clone();
        output::note(format_args!("note: still {task}, after {} s", begun.elapsed().as_secs()));
        pause = LONGEST_PAUSE.min(2 * pause);
    }
}
