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
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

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

    /// Plays each game, roughly in order, with a progress bar on a terminal and notes elsewhere. The first error stops all.
    pub fn each<T: Send + Sync>(&self, games: Vec<T>, play: impl Fn(&T) -> Result<()> + Sync) -> Result<()> {
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} games, about {eta} left")?;
        let bar = ProgressBar::new(games.len() as u64).with_style(style);
        let threads =
            self.threads.map_or_else(|| std::thread::available_parallelism().map_or(1, NonZero::get), usize::from);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build()?;
        bar.tick();
        let task = || format!("playing, with {} of {} done", bar.position(), output::counted(games.len(), "game"));
        let notes = bar.is_hidden().then(|| Progress::start(task()));
        let play_one = |game: &T| {
            play(game)?;
            bar.inc(1);
            notes.iter().for_each(|notes| notes.now(task()));
            Ok(())
        };
        let played = pool.install(|| games.iter().par_bridge().try_for_each(play_one));
        bar.finish_and_clear();
        played
    }
}

impl Form {
    /// Refuses what would spoil the output, or put the page in place of a file of games.
    pub fn check(&self, games: &[PathBuf]) -> Result<()> {
        let Some(page) = &self.html else { return Ok(()) };
        let Some(page) = page else {
            ensure!(!self.json, "--json and --html cannot both go to standard output; give --html a file");
            return Ok(());
        };
        let is_page = page
            .extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case("html") || extension.eq_ignore_ascii_case("htm"));
        ensure!(
            is_page && !games.contains(page),
            "--html would write {}; give it a file of its own that ends in .html, or put it last",
            page.display()
        );
        Ok(())
    }

    pub fn report(&self, run: &Run) -> Result<()> {
        let report = Report::new(run);
        if let Some(Some(path)) = &self.html {
            qigen_files::replace(path, report.html())?;
        }
        Ok(output::print(match self.html {
            Some(None) => report.html(),
            _ if self.json => report.json(),
            _ => report.text(),
        })?)
    }
}
