//! The one channel on which the main thread waits: for the GUI's lines, and for a job's progress.

use std::io::{self, BufReader, Read};
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::thread;
use std::time::Instant;

use qigen_stdio::TooLong;

use crate::work::Progress;

/// How far the input is read ahead of the command that is being obeyed.
const MAX_WAITING_LINES: usize = 1000;

/// What wakes the main thread.
pub enum Event {
    Line(io::Result<Line>),
    EndOfInput,
    Progress(JobId, Progress),
}

/// Tells the progress of the job under way from that of an earlier one, whose thread may still be running.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct JobId(u64);

/// A line of input that is not blank, without the white space around it.
pub struct Line {
    pub text: String,
    /// An error if the line was too long, so that `text` is only its start.
    length: Result<(), TooLong>,
}

/// The main thread's end of the channel.
pub struct Inbox {
    sender: Sender<Event>,
    events: Receiver<Event>,
    /// Holds one ticket for each line that has been read and not yet obeyed, and blocks the reader when it is full. A
    /// bound on `events` would not do, since the main thread must keep emptying that to hear from its job.
    tickets: Receiver<()>,
}

impl JobId {
    pub fn next(self) -> Self {
        Self(self.0 + 1)
    }
}

impl Line {
    /// Refuses a line that was cut short.
    pub fn check_length(&self) -> anyhow::Result<()> {
        Ok(self.length?)
    }
}

impl Inbox {
    /// Begins to read standard input, on a thread that lasts as long as the program.
    pub fn open() -> io::Result<Self> {
        let (sender, events) = mpsc::channel();
        let (ticket_sender, tickets) = mpsc::sync_channel(MAX_WAITING_LINES);
        let line_sender = sender.clone();
        thread::Builder::new().spawn(move || read_input(&line_sender, &ticket_sender))?;
        Ok(Self { sender, events, tickets })
    }

    /// The way for a job's thread to send its progress.
    pub fn sender(&self) -> Sender<Event> {
        self.sender.clone()
    }

    /// Waits for the next event. `None` means that the alarm came first.
    pub fn next(&self, alarm: Option<Instant>) -> Option<Event> {
        match alarm {
            Some(alarm) => self.events.recv_timeout(alarm.saturating_duration_since(Instant::now())).ok(),
            None => self.events.recv().ok(),
        }
    }

    /// Notes that a line has been taken up, so that another may be read.
    pub fn make_room(&self) {
        self.tickets.try_recv().ok();
    }
}

/// Sends each line of standard input, until that ends or the main thread has gone.
fn read_input(events: &Sender<Event>, tickets: &SyncSender<()>) {
    for bytes in qigen_stdio::read_lines(BufReader::new(AnyLineEnd(io::stdin().lock()))) {
        let line = bytes.map(|bytes| Line {
            // A script that is piped in may begin with a byte-order mark.
            text: String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim().to_owned(),
            length: qigen_stdio::check_length(&bytes),
        });
        let is_blank = line.as_ref().is_ok_and(|line| line.text.is_empty());
        if is_blank {
            continue;
        }
        if tickets.send(()).is_err() || events.send(Event::Line(line)).is_err() {
            return;
        }
    }
    events.send(Event::EndOfInput).ok();
}

/// Turns each carriage return into a line feed, since UCI lets a line end with either.
struct AnyLineEnd<R>(R);

impl<R: Read> Read for AnyLineEnd<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.0.read(buffer)?;
        for byte in &mut buffer[..length] {
            if *byte == b'\r' {
                *byte = b'\n';
            }
        }
        Ok(length)
    }
}
