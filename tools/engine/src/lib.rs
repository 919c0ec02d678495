//! The engine: one player, which a GUI drives by one of several protocols.
//!
//! ```text
//! standard input ─▶ inbox ─▶ this loop ─▶ uci or xboard ─▶ player ─▶ a job's thread
//!                     ▲                                                   │
//!                     └───────────────────── progress ────────────────────┘
//! ```
//!
//! A *job* is one search, perft or mating problem, and at most one is under way. All commands are obeyed, all output is
//! written and all clocks are watched on the main thread, which never waits for a job. So a command or a deadline is
//! met even while slow rules hold a job up.
//!
//! Lines are obeyed in the order in which they came. A GUI sends one and waits, but a script pipes in all of its lines
//! at once, `quit` included. Both must work, so each line has a [`Timing`], which says what it does to the job.
//!
//! This crate serves qigen's other crates, and all of it may change in any release.

#![doc(hidden)]

mod catalogue;
mod clock;
mod inbox;
mod job;
mod player;
mod settings;
mod uci;
mod work;
mod xboard;

use std::collections::VecDeque;
use std::io;
use std::ops::ControlFlow;

use anyhow::Result;

pub use self::catalogue::{Catalogue, GameRules, Origin};
use self::inbox::{Event, Inbox, Line};
use self::job::{Job, Report};
use self::player::Player;
use self::uci::Uci;
use self::xboard::XBoard;

/// Far more plies than a real game could be counted to. The bound keeps perft's recursion within its stack.
pub const MAX_PERFT_DEPTH: u64 = 64;

/// One way to talk to a GUI.
trait Protocol {
    /// What a line does to this job, which is under way.
    fn timing(&self, line: &Line, job: &Job) -> Timing;

    /// Whether a line needs the job's answer, or begins a job of its own. The lines after it are not about this job.
    fn is_barrier(&self, line: &Line) -> bool;

    /// Obeys a line, or tells the GUI what is wrong with it. `Break` ends the program.
    fn obey(&mut self, line: &Line, player: &mut Player) -> io::Result<ControlFlow<()>>;

    /// Tells the GUI how a job is getting on, or how it ended.
    fn report(&mut self, report: Report, player: &mut Player) -> io::Result<()>;
}

/// What a command does to a job that is under way.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Timing {
    /// The command is obeyed while the job goes on.
    AtOnce,
    /// The command waits, so that a script may send all its commands together. A job that would never end is stopped.
    AfterWork,
    /// The job must answer now.
    Stops,
    /// The job ends without an answer.
    Cancels,
    /// The program ends, once a short job has had its grace: see [`Job::hurry`].
    Quits,
}

/// One conversation with a GUI. It begins in UCI, and changes its protocol whenever the other one's greeting comes.
struct Session<'a> {
    player: Player<'a>,
    protocol: Box<dyn Protocol>,
    speaks_xboard: bool,
    inbox: Inbox,
    /// The lines that have been read, but not yet obeyed.
    waiting: VecDeque<Line>,
    has_input_ended: bool,
}

/// Answers commands until `quit` or the end of the input. `first_game` replaces each protocol's own default.
pub fn serve(games: &dyn Catalogue, first_game: Option<GameRules>) -> Result<()> {
    let inbox = Inbox::open()?;
    let player = Player::new(games, first_game, inbox.sender());
    let protocol = Box::new(Uci::new());
    Session { player, protocol, speaks_xboard: false, inbox, waiting: VecDeque::new(), has_input_ended: false }.run()
}

impl Session<'_> {
    fn run(mut self) -> Result<()> {
        loop {
            while let Some(line) = self.take_due_line() {
                if self.changes_protocol(&line) {
                    self.speaks_xboard = !self.speaks_xboard;
                    self.protocol = if self.speaks_xboard { Box::new(XBoard::new()) } else { Box::new(Uci::new()) };
                }
                if self.protocol.obey(&line, &mut self.player)?.is_break() {
                    return Ok(());
                }
            }
            if self.has_input_ended && self.player.job().is_none() {
                return Ok(());
            }
            self.hurry_if_awaited();
            self.await_event()?;
        }
    }

    /// Sleeps until a line comes, the job has news or its alarm is due, and then tells the GUI what there is to tell.
    fn await_event(&mut self) -> io::Result<()> {
        let alarm = self.player.job().and_then(|job| job.alarm());
        let mut news = None;
        match self.inbox.next(alarm) {
            Some(Event::Line(line)) => self.waiting.push_back(line?),
            Some(Event::EndOfInput) => self.has_input_ended = true,
            Some(Event::Progress(job, progress)) => news = Some((job, progress)),
            None => {}
        }
        for report in self.player.advance(news) {
            self.protocol.report(report, &mut self.player)?;
        }
        Ok(())
    }

    /// The first waiting line, if its time has come. Otherwise the job is told what that line wants of it.
    fn take_due_line(&mut self) -> Option<Line> {
        let line = self.waiting.front()?;
        let changes_protocol = self.changes_protocol(line);
        let Some(job) = self.player.job() else { return self.take_line() };
        let timing = if changes_protocol { Timing::AfterWork } else { self.protocol.timing(line, job) };
        match timing {
            Timing::AtOnce => return self.take_line(),
            Timing::Stops => job.stop(),
            Timing::Cancels => job.cancel(),
            Timing::AfterWork | Timing::Quits => job.stop_if_endless(),
        }
        None
    }

    fn take_line(&mut self) -> Option<Line> {
        self.inbox.make_room();
        self.waiting.pop_front()
    }

    /// Ends the job if a line that waits behind others says so. If that line may be about a later job, or if the input
    /// has ended, the job first has its grace.
    fn hurry_if_awaited(&mut self) {
        let is_batch = self.player.settings.is_batch;
        let Some(job) = self.player.job() else { return };
        if self.has_input_ended && self.waiting.is_empty() {
            job.stop_if_endless();
        }
        // Up to the first barrier, a line can only be about this job.
        for line in self.waiting.iter().take_while(|line| !self.protocol.is_barrier(line)) {
            match self.protocol.timing(line, job) {
                Timing::Stops => job.stop(),
                Timing::Cancels => job.cancel(),
                Timing::AtOnce | Timing::AfterWork | Timing::Quits => {}
            }
        }
        let ends_work = |line| match self.protocol.timing(line, job) {
            Timing::Stops | Timing::Cancels | Timing::Quits => true,
            Timing::AtOnce | Timing::AfterWork => false,
        };
        if !is_batch && (self.has_input_ended || self.waiting.iter().any(ends_work)) {
            job.hurry();
        }
    }

    /// Whether a line is the greeting of the other protocol.
    fn changes_protocol(&self, line: &Line) -> bool {
        let (word, _) = split_word(&line.text);
        if self.speaks_xboard { uci::is_greeting(word) } else { word == "xboard" }
    }
}

/// A text's first word, and the rest without the white space around it.
fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

/// An error as one line of a protocol.
fn one_line(error: &anyhow::Error) -> String {
    format!("{error:#}").replace(['\r', '\n'], " ")
}

/// What the engine calls itself.
const NAME: &str = concat!("qigen ", env!("CARGO_PKG_VERSION"));
