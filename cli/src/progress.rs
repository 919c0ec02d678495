//! Notes on standard error which say that long work is still under way.
//!
//! They are whole lines, so they suit a log as well as a terminal, and do not garble what the command prints meanwhile.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::output;

const FIRST_NOTE: Duration = Duration::from_secs(1);
/// The pause doubles with each note, up to this.
const LONGEST_PAUSE: Duration = Duration::from_secs(60);

/// The notes end when this is dropped.
pub struct Progress {
    task: Arc<Mutex<String>>,
    /// The thread that writes the notes, and the channel whose closing ends it.
    teller: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Progress {
    /// `task` completes the sentence "still …": `comparing the games`.
    pub fn start(task: impl Into<String>) -> Self {
        let task = Arc::new(Mutex::new(task.into()));
        let (sender, receiver) = mpsc::channel();
        let shared = Arc::clone(&task);
        let tell = move || {
            let begun = Instant::now();
            let mut pause = FIRST_NOTE;
            while receiver.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
                let task = shared.lock().unwrap_or_else(PoisonError::into_inner).clone();
                output::note(format_args!("note: still {task}, after {} s", begun.elapsed().as_secs()));
                pause = LONGEST_PAUSE.min(2 * pause);
            }
        };
        // Without a thread the work goes on in silence.
        let teller = thread::Builder::new().spawn(tell).ok().map(|thread| (sender, thread));
        Self { task, teller }
    }

    /// Says what the next note is to tell.
    pub fn now(&self, task: impl Into<String>) {
        *self.task.lock().unwrap_or_else(PoisonError::into_inner) = task.into();
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.teller.take() {
            drop(sender);
            thread.join().ok();
        }
    }
}

/// Does some work, with notes if it takes long.
pub fn during<T>(task: impl Into<String>, work: impl FnOnce() -> T) -> T {
    let _progress = Progress::start(task);
    work()
}
