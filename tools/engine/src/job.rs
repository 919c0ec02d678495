//! Work on another thread, as the main thread sees it: when it must stop, and when its answer is given.
//!
//! A job is in one of these states. Only [`Job::advance`] moves it on, and [`Job::alarm`] says when that is next
//! needed.
//!
//! | State | Told by | It ends |
//! |---|---|---|
//! | Running | No `patience_ends` | When the thread is done, or when the clock or a command says that it must stop |
//! | Stopping | `patience_ends` | When the thread is done. If it takes too long, the job answers without it |
//! | Done | `is_done` | At once, unless the answer is *held*: the protocol wants none before `stop` or `ponderhit` |
//! | Over | No `answer` | The player drops the job |
//!
//! A job gives exactly one answer, unless it is cancelled. A search that knows a legal move answers in time, even if
//! slow rules keep its thread from noticing that it should stop.

use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::Ordering;
use std::sync::mpsc::Sender;
use std::sync::{Arc, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use qigen_runtime::{Move, Position, Variant};
use qigen_search::{STACK_BYTES, Search, Thought};

use crate::clock::Allowance;
use crate::inbox::{Event, JobId};
use crate::work::{Answer, Progress, Shared, Sort, Task};

/// For so long neither the clock nor `stop` ends a search that has not finished depth 1. Only very slow rules need
/// more.
const FIRST_DEPTH: Duration = Duration::from_millis(90);
/// How long a thread may take to stop. After that the job answers without it, and leaves it to end by itself.
const PATIENCE: Duration = Duration::from_millis(10);
/// Work that has a limit may reach this age although `quit` is waiting, so that a piped script gets its results.
const GRACE: Duration = Duration::from_secs(1);

/// What ends a job.
#[derive(Clone, Copy)]
pub struct Terms {
    /// When the GUI asked. The game may have had to be loaded since.
    pub asked: Instant,
    /// The time that the job has, or `None` for no limit.
    pub allowance: Option<Allowance>,
    /// Whether the job has a limit besides time, such as a depth.
    pub is_bounded: bool,
    /// Whether the answer must wait for `stop`.
    pub is_infinite: bool,
    /// Whether the clock, and the answer, wait for `ponderhit`.
    pub ponders: bool,
}

/// News of a job for the GUI.
pub struct Report {
    /// The position from which the job's moves are played.
    pub root: Position<Variant>,
    /// The time since the GUI asked.
    pub elapsed: Duration,
    pub news: News,
}

pub enum News {
    /// The best lines so far, the best first.
    Lines(Vec<Thought>),
    /// The leaves of a perft below one first move.
    Counted(Move, u64),
    /// The search has had its [`GRACE`], and ends before its own limit.
    Hurried,
    /// The answer, after which no news follows.
    Finished(Answer),
}

pub struct Job {
    root: Position<Variant>,
    terms: Terms,
    pub sort: Sort,
    shared: Arc<Shared>,
    /// When the thread was started.
    begun: Instant,
    /// When the clock was started. While the job ponders it has not been.
    clock: Option<Instant>,
    /// When a command wants the job to stop.
    deadline: Option<Instant>,
    /// Whether `quit`, the end of the input or the like is waiting for the job.
    is_hurried: bool,
    /// Whether the GUI is to hear nothing more of the job.
    is_cancelled: bool,
    /// When to answer without the thread, which has been told to stop.
    patience_ends: Option<Instant>,
    /// The lines that were last reported. There are none before depth 1 is finished.
    told: Vec<Thought>,
    /// The thread's answer if `is_done`, and until then the one for a job that is given up. `None` once it has been
    /// given.
    answer: Option<Answer>,
    /// Whether the thread has sent its answer.
    is_done: bool,
    /// The search with what it has learnt, once the thread has given it back.
    search: Option<Box<Search>>,
}

impl Terms {
    /// The terms of work that ends by itself.
    pub fn bounded(allowance: Option<Allowance>) -> Self {
        Self { asked: Instant::now(), allowance, is_bounded: true, is_infinite: false, ponders: false }
    }

    /// The terms of work that goes on until it is stopped.
    pub fn infinite() -> Self {
        Self { is_bounded: false, is_infinite: true, ..Self::bounded(None) }
    }
}

impl Job {
    /// Starts a thread for the task, which sends its progress to `events` under this `id`.
    pub fn start(id: JobId, task: Task, terms: Terms, events: Sender<Event>) -> Result<Self> {
        let job = Self {
            root: task.position().clone(),
            terms,
            sort: task.sort(),
            shared: Arc::default(),
            begun: Instant::now(),
            clock: (!terms.ponders).then_some(terms.asked),
            deadline: None,
            is_hurried: false,
            is_cancelled: false,
            patience_ends: None,
            told: Vec::new(),
            answer: Some(task.empty_answer()),
            is_done: false,
            search: None,
        };
        let shared = job.shared.clone();
        let work = move || {
            let send = |progress| _ = events.send(Event::Progress(id, progress));
            let failure = task.empty_answer();
            // Even after a bug the GUI must get an answer, or it would wait for ever.
            if panic::catch_unwind(AssertUnwindSafe(|| task.run(&shared, &send))).is_err() {
                send(Progress::Done(failure, None));
            }
        };
        thread::Builder::new().stack_size(STACK_BYTES).spawn(work).context("cannot start a thread")?;
        Ok(job)
    }

    /// Makes the job answer as soon as it can.
    pub fn stop(&mut self) {
        self.stop_at(Instant::now());
    }

    /// Stops the job if nothing but a command would.
    pub fn stop_if_endless(&mut self) {
        let has_limit = self.terms.is_bounded || self.terms.allowance.is_some();
        if self.is_held() || !has_limit {
            self.stop();
        }
    }

    /// Stops the job once it has had its [`GRACE`].
    pub fn hurry(&mut self) {
        self.is_hurried = true;
        self.stop_at(self.begun + GRACE);
    }

    /// Ends the job without an answer.
    pub fn cancel(&mut self) {
        self.is_cancelled = true;
        self.stop();
    }

    /// Obeys `ponderhit`: the job's time runs from now.
    pub fn start_clock(&mut self) {
        self.clock.get_or_insert_with(Instant::now);
    }

    /// When [`Job::advance`] is next due, if nothing happens before.
    pub fn alarm(&self) -> Option<Instant> {
        if !self.is_done {
            self.patience_ends.or_else(|| self.stopping_time())
        } else if self.is_held() {
            self.deadline
        } else {
            Some(Instant::now())
        }
    }

    /// Takes note of the time and of any progress, and returns what the GUI is to be told.
    pub fn advance(&mut self, progress: Option<Progress>) -> Vec<Report> {
        let mut news = Vec::new();
        match progress {
            Some(Progress::Lines { lines, is_forced }) => {
                if self.has_thought_enough(is_forced) {
                    self.stop();
                }
                self.told.clone_from(&lines);
                news.push(News::Lines(lines));
            }
            Some(Progress::Counted(mv, count)) => news.push(News::Counted(mv, count)),
            Some(Progress::Done(answer, search)) => {
                self.answer = Some(answer);
                self.search = search;
                self.is_done = true;
            }
            None => {}
        }
        if let Some(answer) = self.take_due_answer(Instant::now()) {
            // The last `info` must be about the move that is played.
            if let Answer::Lines(lines) = &answer
                && *lines != self.told
            {
                news.push(News::Lines(lines.clone()));
            }
            if self.sort == Sort::Search && self.is_out_of_grace(Instant::now()) && !self.is_held() {
                news.push(News::Hurried);
            }
            news.push(News::Finished(answer));
        }
        if self.is_cancelled {
            news.clear();
        }
        let report = |news| Report { root: self.root.clone(), elapsed: self.terms.asked.elapsed(), news };
        news.into_iter().map(report).collect()
    }

    /// Whether the answer has been given.
    pub fn is_over(&self) -> bool {
        self.answer.is_none()
    }

    /// The search, if the thread has given it back.
    pub fn take_search(&mut self) -> Option<Box<Search>> {
        self.search.take()
    }

    /// The answer, if it is time to give it. The thread is told to stop when it is time for that.
    fn take_due_answer(&mut self, now: Instant) -> Option<Answer> {
        if self.is_done {
            let is_released = !self.is_held() || self.deadline.is_some_and(|deadline| deadline <= now);
            return if is_released { self.answer.take() } else { None };
        }
        match self.patience_ends {
            Some(end) if end <= now => self.take_answer_without_thread(now),
            Some(_) => None,
            None => {
                if self.stopping_time().is_some_and(|time| time <= now) {
                    self.shared.stop.store(true, Ordering::Relaxed);
                    self.patience_ends = Some(now + PATIENCE);
                }
                None
            }
        }
    }

    /// The best answer that is known while the thread has still not stopped, or `None` if it is better to wait on.
    fn take_answer_without_thread(&mut self, now: Instant) -> Option<Answer> {
        let latest = self.shared.latest.lock().unwrap_or_else(PoisonError::into_inner).clone();
        let must_end = self.is_cancelled || self.is_out_of_grace(now);
        if self.sort == Sort::Search && latest.is_none() && !must_end {
            // No legal move is known yet, and to answer that there is none would lose at once.
            self.patience_ends = Some(now + PATIENCE);
            return None;
        }
        let empty_answer = self.answer.take()?;
        Some(match latest {
            // The one line that is known of this iteration must not replace several of the last.
            Some(_) if self.told.len() > 1 => Answer::Lines(self.told.clone()),
            Some(thought) => Answer::Lines(vec![thought]),
            None => empty_answer,
        })
    }

    fn is_out_of_grace(&self, now: Instant) -> bool {
        self.is_hurried && now >= self.begun + GRACE
    }

    /// When the thread is to be told to stop, or `None` if neither the clock nor a command has set a time.
    fn stopping_time(&self) -> Option<Instant> {
        let time_is_up = self.running_clock().map(|(started, allowance)| started + allowance.hard);
        let earliest = [time_is_up, self.deadline].into_iter().flatten().min()?;
        let needs_first_depth = self.told.is_empty() && !self.is_cancelled;
        Some(if needs_first_depth { earliest.max(self.begun + FIRST_DEPTH) } else { earliest })
    }

    /// Whether, after an iteration, another is not worth the time. It never is for a forced move.
    fn has_thought_enough(&self, is_forced: bool) -> bool {
        self.running_clock().is_some_and(|(started, allowance)| is_forced || started.elapsed() >= allowance.soft)
    }

    /// When the job's clock was started and what it allows, or `None` if time does not limit the job for now.
    fn running_clock(&self) -> Option<(Instant, Allowance)> {
        if self.terms.is_infinite { None } else { self.clock.zip(self.terms.allowance) }
    }

    /// Whether the protocol wants no answer before `stop` or `ponderhit`.
    fn is_held(&self) -> bool {
        self.terms.is_infinite || self.clock.is_none()
    }

    /// Sets the deadline, unless there is an earlier one.
    fn stop_at(&mut self, time: Instant) {
        self.deadline = Some(self.deadline.map_or(time, |deadline| deadline.min(time)));
    }
}
