//! Work on another thread, as the main thread sees it: when it must stop, and when its answer is given.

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
use crate::inbox::Event;
use crate::work::{Answer, Progress, Shared, Task};

/// For so long neither the clock nor `stop` ends a search that has not finished depth 1. Only very slow rules need more.
const FIRST_DEPTH: Duration = Duration::from_millis(90);
/// How long a thread may take to stop. After that the job answers without it, and leaves it to end by itself.
const PATIENCE: Duration = Duration::from_millis(10);
/// Work that has a limit may reach this age although `quit` is waiting, so that a piped script gets its results.
const GRACE: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct JobId(u64);

/// What ends a job.
#[derive(Clone, Copy)]
pub struct Terms {
    /// When the GUI asked. The game may have had to be loaded since.
    pub asked: Instant,
    pub allowance: Option<Allowance>,
    /// Whether it has a limit besides time, such as a depth.
    pub is_bounded: bool,
    /// Whether its answer must wait for `stop`.
    pub is_infinite: bool,
    /// Whether its clock, and its answer, wait for `ponderhit`.
    pub ponders: bool,
}

/// News of a job for the GUI.
pub struct Report {
    pub root: Position<Variant>,
    pub elapsed: Duration,
    pub news: News,
}

pub enum News {
    Lines(Vec<Thought>),
    Counted(Move, u64),
    /// The search has had its grace, and ends before its own limit.
    Hurried,
    Finished(Answer),
}

pub struct Job {
    root: Position<Variant>,
    terms: Terms,
    pub is_perft: bool,
    is_search: bool,
    shared: Arc<Shared>,
    begun: Instant,
    /// When the clock was started. While the job ponders it has not been.
    clock: Option<Instant>,
    /// When a command wants the job to stop.
    deadline: Option<Instant>,
    /// Whether `quit` is waiting, or the like.
    is_hurried: bool,
    is_cancelled: bool,
    /// When to answer without the thread, which has been told to stop.
    patience_ends: Option<Instant>,
    /// The lines that were last reported. There are none before depth 1 is finished.
    told: Vec<Thought>,
    /// The thread's answer if `is_done`, and until then the one for a job that is given up. None once it is given.
    answer: Option<Answer>,
    is_done: bool,
    search: Option<Box<Search>>,
}

impl JobId {
    pub fn next(self) -> Self {
        Self(self.0 + 1)
    }
}

impl Terms {
    /// Those of work that ends by itself.
    pub fn bounded(allowance: Option<Allowance>) -> Self {
        Self { asked: Instant::now(), allowance, is_bounded: true, is_infinite: false, ponders: false }
    }

    pub fn infinite() -> Self {
        Self { is_bounded: false, is_infinite: true, ..Self::bounded(None) }
    }
}

impl Job {
    pub fn start(id: JobId, task: Task, terms: Terms, events: Sender<Event>) -> Result<Self> {
        let job = Self {
            root: task.position().clone(),
            terms,
            is_perft: matches!(task, Task::Perft { .. }),
            is_search: matches!(task, Task::Think { .. }),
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

    /// Makes it answer as soon as it can.
    pub fn stop(&mut self) {
        self.stop_at(Instant::now());
    }

    /// Stops it if nothing but a command would.
    pub fn stop_if_endless(&mut self) {
        if self.is_held() || !self.terms.is_bounded && self.terms.allowance.is_none() {
            self.stop();
        }
    }

    /// Stops it once it has had its grace.
    pub fn hurry(&mut self) {
        self.is_hurried = true;
        self.stop_at(self.begun + GRACE);
    }

    /// Ends it without an answer.
    pub fn cancel(&mut self) {
        self.is_cancelled = true;
        self.stop();
    }

    pub fn start_clock(&mut self) {
        self.clock.get_or_insert_with(Instant::now);
    }

    /// When [`Job::advance`] is next due, if nothing happens before.
    pub fn alarm(&self) -> Option<Instant> {
        match self.is_done {
            true if self.is_held() => self.deadline,
            true => Some(Instant::now()),
            false => self.patience_ends.or_else(|| self.stopping_time()),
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
        if let Some(answer) = self.due_answer(Instant::now()) {
            if let Answer::Lines(lines) = &answer
                && *lines != self.told
            {
                news.push(News::Lines(lines.clone()));
            }
            if self.is_search && self.is_out_of_grace(Instant::now()) && !self.is_held() {
                news.push(News::Hurried);
            }
            news.push(News::Finished(answer));
        }
        if self.is_cancelled {
            news.clear();
        }
        news.into_iter()
            .map(|news| Report { root: self.root.clone(), elapsed: self.terms.asked.elapsed(), news })
            .collect()
    }

    pub fn is_over(&self) -> bool {
        self.answer.is_none()
    }

    /// The search, if the thread has given it back.
    pub fn take_search(&mut self) -> Option<Box<Search>> {
        self.search.take()
    }

    /// The answer, if it is time to give it. The thread is told to stop when it is time for that.
    fn due_answer(&mut self, now: Instant) -> Option<Answer> {
        if self.is_done {
            let is_released = !self.is_held() || self.deadline.is_some_and(|deadline| deadline <= now);
            return self.answer.take_if(|_| is_released);
        }
        let Some(patience_ends) = self.patience_ends else {
            if self.stopping_time().is_some_and(|time| time <= now) {
                self.shared.stop.store(true, Ordering::Relaxed);
                self.patience_ends = Some(now + PATIENCE);
            }
            return None;
        };
        if now < patience_ends {
            return None;
        }
        let latest = self.shared.latest.lock().unwrap_or_else(PoisonError::into_inner).clone();
        let must_end = self.is_cancelled || self.is_out_of_grace(now);
        match latest {
            // The one line that is known of this iteration must not replace several of the last.
            Some(_) if self.told.len() > 1 => self.answer.take().map(|_| Answer::Lines(self.told.clone())),
            Some(thought) => self.answer.take().map(|_| Answer::Lines(vec![thought])),
            None if must_end || !self.is_search => self.answer.take(),
            // No legal move is known yet, and to answer that there is none would lose at once.
            None => {
                self.patience_ends = Some(now + PATIENCE);
                None
            }
        }
    }

    fn is_out_of_grace(&self, now: Instant) -> bool {
        self.is_hurried && now >= self.begun + GRACE
    }

    /// When the thread is to be told to stop.
    fn stopping_time(&self) -> Option<Instant> {
        let time_is_up = self.clock.zip(self.terms.allowance).map(|(clock, allowance)| clock + allowance.hard);
        let time = time_is_up.filter(|_| !self.terms.is_infinite).into_iter().chain(self.deadline).min()?;
        let is_protected = self.told.is_empty() && !self.is_cancelled;
        Some(if is_protected { time.max(self.begun + FIRST_DEPTH) } else { time })
    }

    /// Whether, after an iteration, another is not worth the time.
    fn has_thought_enough(&self, is_forced: bool) -> bool {
        let Some((clock, allowance)) = self.clock.zip(self.terms.allowance) else { return false };
        !self.terms.is_infinite && (is_forced || clock.elapsed() >= allowance.soft)
    }

    /// Whether the protocol wants no answer before `stop` or `ponderhit`.
    fn is_held(&self) -> bool {
        self.terms.is_infinite || self.clock.is_none()
    }

    fn stop_at(&mut self, time: Instant) {
        self.deadline = Some(self.deadline.map_or(time, |deadline| deadline.min(time)));
    }
}
