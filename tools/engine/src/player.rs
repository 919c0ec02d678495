//! What all protocols drive: the rules that are played, the transposition table, and the job under way.

use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::Duration;

use anyhow::{Result, anyhow};
use qigen_search::{Search, Skill, Table};

use crate::catalogue::{Catalogue, GameRules};
use crate::inbox::{Event, JobId};
use crate::job::{Job, Report, Terms};
use crate::settings::{self, Settings};
use crate::work::{Progress, Question, Task};

/// The part of the engine that outlasts a change of protocol.
pub struct Player<'a> {
    pub games: &'a dyn Catalogue,
    /// The VARIANT on the command line.
    first_game: Option<String>,
    pub settings: Settings,
    /// The game that was last asked for, unless it failed to load.
    rules: Option<GameRules>,
    /// The transposition table. It is allocated when it is first needed, or when its size is set.
    table: Option<Arc<Table>>,
    /// Whether a search has written to the table since it was cleared. A large one takes long to clear.
    is_table_used: bool,
    /// The search with what it has learnt, unless a job has it or none was needed yet.
    search: Option<Box<Search>>,
    job: Option<Job>,
    /// The id of the job that was started last.
    last_job: JobId,
    /// The channel on which a job's thread sends its progress.
    events: Sender<Event>,
}

impl<'a> Player<'a> {
    pub fn new(games: &'a dyn Catalogue, first_game: Option<GameRules>, events: Sender<Event>) -> Self {
        Self {
            games,
            first_game: first_game.as_ref().map(|rules| rules.name.clone()),
            settings: Settings::DEFAULT,
            rules: first_game,
            table: None,
            is_table_used: false,
            search: None,
            job: None,
            last_job: JobId::default(),
            events,
        }
    }

    /// The VARIANT that is played until the GUI names another, under the protocol that begins with this greeting.
    pub fn default_game(&self, greeting: &str) -> &str {
        self.first_game.as_deref().unwrap_or(self.games.default_for(greeting))
    }

    /// Plays from now on by the rules that a VARIANT names, and returns them. They are loaded unless they are in use.
    pub fn switch_rules(&mut self, name: &str) -> Result<&GameRules> {
        let rules = match self.rules.take().filter(|rules| rules.name == name) {
            Some(rules) => rules,
            None => {
                self.forget();
                self.games.load(name)?
            }
        };
        Ok(self.rules.insert(rules))
    }

    /// Does ahead of time what would otherwise be done on the clock. A failure is reported when a search meets it.
    pub fn prepare(&mut self, game: &str) {
        if self.job.is_none() {
            self.switch_rules(game).ok();
            self.get_or_allocate_table().ok();
        }
    }

    /// Forgets what earlier searches have learnt.
    pub fn forget(&mut self) {
        self.search = None;
        if self.is_table_used
            && let Some(table) = &self.table
        {
            table.clear();
        }
        self.is_table_used = false;
    }

    /// Sets one of the options that every protocol has. Returns false if there is none of this name.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<bool> {
        match &*settings::plain_name(name) {
            "hash" | "hashsize" | "memory" => self.resize_table(settings::HASH.read(name, value)?)?,
            "threads" | "cores" => self.settings.threads = settings::THREADS.read(name, value)?,
            "multipv" => self.settings.lines = settings::LINES.read(name, value)?,
            "skill level" => self.settings.skill = Skill(settings::SKILL.read(name, value)? as u8),
            "move overhead" => {
                self.settings.overhead = Duration::from_millis(settings::OVERHEAD.read(name, value)? as u64);
            }
            "batch" => self.settings.is_batch = settings::read_flag(name, value)?,
            "clear hash" | "newgame" => self.forget(),
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// The job under way, if there is one.
    pub fn job(&mut self) -> Option<&mut Job> {
        self.job.as_mut()
    }

    /// Begins to look for a move under the rules that a VARIANT names.
    pub fn think(&mut self, game: &str, question: Question, terms: Terms) -> Result<()> {
        let weights = self.switch_rules(game)?.weights.clone();
        let table = self.get_or_allocate_table()?;
        self.is_table_used = true;
        let search = self.search.take().unwrap_or_else(|| Box::new(Search::with_table(weights, table)));
        self.start(Task::Think { search, question, settings: self.settings }, terms)
    }

    /// Begins a job. There must be no other under way.
    pub fn start(&mut self, task: Task, terms: Terms) -> Result<()> {
        self.last_job = self.last_job.next();
        self.job = Some(Job::start(self.last_job, task, terms, self.events.clone())?);
        Ok(())
    }

    /// Brings the job up to date with the time, and with what its thread has sent. Returns what the GUI is to be told.
    pub fn advance(&mut self, progress: Option<(JobId, Progress)>) -> Vec<Report> {
        let Some(job) = &mut self.job else { return Vec::new() };
        // A job that was given up may still be heard from.
        let progress = progress.filter(|&(id, _)| id == self.last_job).map(|(_, progress)| progress);
        let reports = job.advance(progress);
        if job.is_over() {
            if let Some(search) = job.take_search() {
                self.search = Some(search);
            }
            self.job = None;
        }
        reports
    }

    /// The transposition table, which is allocated if there is none.
    fn get_or_allocate_table(&mut self) -> Result<Arc<Table>> {
        let table = match self.table.take() {
            Some(table) => table,
            None => allocate(self.settings.hash_megabytes)?,
        };
        Ok(self.table.insert(table).clone())
    }

    /// Gives the table a new size. If the memory cannot be had, the setting stays as it was.
    fn resize_table(&mut self, megabytes: usize) -> Result<()> {
        if megabytes != self.settings.hash_megabytes {
            // The old table goes first, so that there need not be room for both.
            self.table = None;
            self.forget();
            self.table = Some(allocate(megabytes)?);
            self.settings.hash_megabytes = megabytes;
        }
        Ok(())
    }
}

fn allocate(megabytes: usize) -> Result<Arc<Table>> {
    let table = megabytes.checked_mul(1 << 20).and_then(|bytes| Table::try_new(bytes).ok());
    table.map(Arc::new).ok_or_else(|| anyhow!("the system has no memory for a Hash of {megabytes} MB"))
}
