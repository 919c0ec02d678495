//! `qigen playtest`: plays the games of a run that are still missing, and reports on all of them.
//!
//! Each finished game is added to a file: that of `--out`, or else one in the user's cache, which is named after the
//! rules and the settings. A run that was killed finds its file again, and goes on from there.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result};
use qigen_playtest::{Header, Log, Record, Run, Subject};
use qigen_rules_dsl::Source;

use crate::games::Games;
use crate::selfplay::{Form, Play};
use crate::{output, progress};

pub const EXAMPLES: &[&str] = &["playtest xiangqi xiangqi-crossing --games 200 --nodes 2000"];

/// Let a search play variants against itself, and report their draws, balance, endings and use of rules
///
/// Each game is saved as it ends, so the same command takes up a run that was killed.
#[derive(clap::Args)]
pub struct Arguments {
    /// Bundled games' names, or paths of rule files. The others are compared with the first
    #[arg(required = true, value_name = "VARIANT")]
    variants: Vec<String>,
    #[command(flatten)]
    play: Play,
    /// Keep the games in this file, and play only those that it lacks
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Play only the Kth of N shares of the games, counted from 1, for `qigen merge` to join
    #[arg(long, value_name = "K/N", value_parser = Shard::parse, requires = "out", conflicts_with_all = ["json", "html"])]
    shard: Option<Shard>,
    #[command(flatten)]
    form: Form,
}

/// One of several shares of a run. The games are dealt to the shares in turn.
#[derive(Clone, Copy)]
struct Shard {
    /// Which share this is, counted from 1.
    number: u32,
    /// How many shares there are.
    count: u32,
}

impl Shard {
    const WHOLE: Self = Self { number: 1, count: 1 };

    /// Reads `K/N`.
    fn parse(text: &str) -> Result<Self, &'static str> {
        if let Some((number, count)) = text.split_once('/')
            && let (Ok(number), Ok(count)) = (number.parse(), count.parse())
            && (1..=count).contains(&number)
        {
            return Ok(Self { number, count });
        }
        Err("write K/N with K from 1 to N, such as 2/8")
    }

    /// Whether the game with this number, counted from 0, belongs to this share.
    fn has(self, game: u32) -> bool {
        game % self.count == self.number - 1
    }
}

pub fn run(arguments: Arguments, games: &Games) -> Result<()> {
    arguments.form.check(arguments.out.as_slice())?;
    let subjects = arguments.variants.iter().map(|name| Ok(games.subject(&games.load(name)?)));
    let mut subjects = subjects.collect::<Result<Vec<_>>>()?;
    // This fails without `--out`, and for a new file. One that cannot be read is refused when it is opened for writing.
    if let Ok(saved) = Run::merge(arguments.out.as_slice()) {
        keep_earlier_rules(&mut subjects, &saved.header, games);
    }
    let header = progress::during("counting moves, to identify the rules", || {
        Header::new(&subjects, arguments.play.games, arguments.play.settings())
    });
    match &arguments.out {
        Some(path) => run_in_file(path, header, &subjects, &arguments),
        None => run_in_cache(header, &subjects, &arguments),
    }
}

/// Plays a run, or a shard of one, whose games stay in the user's file.
fn run_in_file(path: &Path, header: Header, subjects: &[Subject], arguments: &Arguments) -> Result<()> {
    let log = play_missing(Log::open(path, header)?, path, subjects, arguments)?;
    if arguments.shard.is_some() {
        output::note(format_args!("note: {} has its share of the games; `qigen merge` reports on all", path.display()));
        return Ok(());
    }
    arguments.form.report(&log.run)
}

/// Plays a run whose games are kept only until its report is written. Without a cache, they are kept in memory.
fn run_in_cache(header: Header, subjects: &[Subject], arguments: &Arguments) -> Result<()> {
    match open_in_cache(&header) {
        Ok((log, path)) => {
            let log = play_missing(log, &path, subjects, arguments)?;
            arguments.form.report(&log.run)?;
            std::fs::remove_file(path).ok();
            Ok(())
        }
        Err(error) => {
            output::note(format_args!("note: without --out this run could not be resumed: {error:#}"));
            let mut run = Run::new(header);
            play(run.missing().collect(), subjects, arguments, |record| run.add(record))?;
            arguments.form.report(&run)
        }
    }
}

/// Lets a run that began before a bundled game gained a rule go on under the rules that it began with. A file of format
/// 1 inherits just those, so an empty child of the game stands in for it if that matches the `saved` header.
fn keep_earlier_rules(subjects: &mut [Subject], saved: &Header, games: &Games) {
    for (index, subject) in subjects.iter_mut().enumerate().filter(|(index, subject)| !saved.has(*index, subject)) {
        let child = Source::Text("earlier.rules".into(), format!("variant earlier-{0} extends {0}", subject.name));
        let Ok(child) = games.try_load(&child) else { continue };
        let mut earlier = games.subject(&child);
        earlier.name.clone_from(&subject.name);
        if saved.has(index, &earlier) {
            output::note(format_args!(
                "note: {} has gained a rule since this run began, and goes on without it",
                earlier.name
            ));
            *subject = earlier;
        }
    }
}

/// Opens the file in the user's cache that belongs to a run, and returns it with its path.
fn open_in_cache(header: &Header) -> Result<(Log, PathBuf)> {
    let folder = dirs::cache_dir().context("there is no folder for caches")?.join("qigen");
    std::fs::create_dir_all(&folder)?;
    let path = folder.join(format!("playtest-{}.jsonl", header.fingerprint()));
    Ok((Log::open(&path, header.clone())?, path))
}

/// Plays the games of this share that the file lacks.
fn play_missing(mut log: Log, path: &Path, subjects: &[Subject], arguments: &Arguments) -> Result<Log> {
    let shard = arguments.shard.unwrap_or(Shard::WHOLE);
    let missing: Vec<(u32, usize)> = log.run.missing().filter(|&(game, _)| shard.has(game)).collect();
    let wanted = (0..arguments.play.games).filter(|&game| shard.has(game)).count() * subjects.len();
    let found = wanted - missing.len();
    if found > 0 {
        output::note(format_args!("note: going on from {} in {}", output::counted(found, "game"), path.display()));
    }
    play(missing, subjects, arguments, |record| log.append(record))?;
    Ok(log)
}

/// Plays games, each given by its number and the index of its subject. `keep` gets each record as its game ends, from
/// one thread at a time.
fn play(
    games: Vec<(u32, usize)>,
    subjects: &[Subject],
    arguments: &Arguments,
    keep: impl FnMut(Record) -> Result<()> + Send,
) -> Result<()> {
    let keep = Mutex::new(keep);
    arguments.play.play_each(games, |&(game, variant)| {
        let record = qigen_playtest::play(&subjects[variant], variant, arguments.play.settings(), game)?;
        keep.lock().unwrap_or_else(PoisonError::into_inner)(record)
    })
}
