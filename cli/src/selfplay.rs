//! What the commands that play many games share: their options, their threads and their report.

use std::num::NonZero;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{Args, value_parser};
use indicatif::{ProgressBar, ProgressStyle};
use qigen_playtest::{Report, Run, Settings};
use qigen_search::STACK_BYTES;
use rayon::prelude::*;

use crate::output;
use crate::progress::Progress;

/// A bound on `--threads`, against a slip that would exhaust the system.
pub const MAX_THREADS: i64 = 1024;

/// How many games are played, and how.
#[derive(Args)]
pub struct Play {
    /// How many games to play of each variant
    #[arg(long, default_value_t = 200, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(qigen_playtest::MAX_GAMES)))]
    pub games: u32,
    /// How many moves the search may try for each move that it plays
    #[arg(long, default_value_t = 2000, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: u64,
    /// What the openings are drawn from
    #[arg(long, default_value_t = 1, value_name = "N")]
    seed: u64,
    /// How many plies are drawn by lot, among the moves that are nearly as good as the best
    #[arg(long, default_value_t = 6, value_name = "PLIES")]
    opening: u16,
    /// Cut a game off at this length
    #[arg(long, default_value_t = 600, value_name = "PLIES", value_parser = value_parser!(u16).range(1..))]
    max_plies: u16,
    /// How many games to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=MAX_THREADS))]
    threads: Option<u16>,
}

/// The form in which a report is written.
#[derive(Args)]
pub struct Form {
    /// Write the report as JSON
    #[arg(long)]
    pub json: bool,
    /// Write the report as one page with plots: to standard output, or to FILE besides the usual report
    #[arg(long, value_name = "FILE")]
    pub html: Option<Option<PathBuf>>,
}

impl Play {
    pub fn settings(&self) -> Settings {
        Settings { seed: self.seed, nodes: self.nodes, opening: self.opening.into(), max_plies: self.max_plies.into() }
    }

    /// Plays each game on a pool of threads, roughly in order. The first error stops all. A terminal shows a progress
    /// bar meanwhile, and a log gets notes.
    pub fn play_each<T: Send + Sync>(&self, games: Vec<T>, play: impl Fn(&T) -> Result<()> + Sync) -> Result<()> {
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} games, about {eta} left")?;
        let bar = ProgressBar::new(games.len() as u64).with_style(style);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.thread_count()).stack_size(STACK_BYTES).build()?;
        bar.tick();
        let task = || format!("playing, with {} of {} done", bar.position(), output::counted(games.len(), "game"));
        let notes = bar.is_hidden().then(|| Progress::start(task()));
        let play_one = |game: &T| {
            play(game)?;
            bar.inc(1);
            if let Some(notes) = &notes {
                notes.set_task(task());
            }
            Ok(())
        };
        // Unlike `par_iter`, the bridge hands the games out from the front.
        let played = pool.install(|| games.iter().par_bridge().try_for_each(play_one));
        bar.finish_and_clear();
        played
    }

    fn thread_count(&self) -> usize {
        match self.threads {
            Some(threads) => threads.into(),
            None => std::thread::available_parallelism().map_or(1, NonZero::get),
        }
    }
}

impl Form {
    /// Refuses options that would spoil the output, or put the page in place of one of the `game_files`.
    pub fn check(&self, game_files: &[PathBuf]) -> Result<()> {
        if self.prints_page() {
            ensure!(!self.json, "--json and --html cannot both go to standard output; give --html a file");
        }
        // The value of `--html` is optional, so the option may swallow the argument after it.
        if let Some(page) = self.page_file() {
            let extension = page.extension().unwrap_or_default();
            let is_page = extension.eq_ignore_ascii_case("html") || extension.eq_ignore_ascii_case("htm");
            ensure!(
                is_page && !game_files.contains(page),
                "--html would write {}; give it a file of its own that ends in .html, or put it last",
                page.display()
            );
        }
        Ok(())
    }

    /// Writes the report on a run.
    pub fn report(&self, run: &Run) -> Result<()> {
        let report = Report::new(run);
        if let Some(page) = self.page_file() {
            qigen_files::replace(page, report.html())?;
        }
        let text = if self.prints_page() {
            report.html()
        } else if self.json {
            report.json()
        } else {
            report.text()
        };
        Ok(output::print(text)?)
    }

    /// Whether `--html` was given without a file.
    fn prints_page(&self) -> bool {
        self.html == Some(None)
    }

    /// The file that `--html` was given, if any.
    fn page_file(&self) -> Option<&PathBuf> {
        self.html.as_ref()?.as_ref()
    }
}
