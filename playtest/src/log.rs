//! The playtest file: JSON Lines, appended to as games end.
//!
//! The first line is the header. A later header raises the number of games. A last line without its newline is the
//! remains of a killed run, and is dropped.

use std::collections::BTreeMap;
use std::fs::{File, TryLockError};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::record::{FORMAT, line};
use crate::{Header, Record};

const MAGIC: &[u8] = b"{\"qigen-playtest\"";
/// Of each variant.
pub const MAX_GAMES: u32 = 10_000_000;

/// The games of one playtest, or some of them.
pub struct Run {
    pub header: Header,
    /// By number, and then by variant.
    pub(crate) records: BTreeMap<(u32, usize), Record>,
}

/// A run with the file that keeps it, which no other process may write meanwhile.
pub struct Log {
    pub run: Run,
    file: File,
    path: PathBuf,
}

impl Run {
    pub fn new(header: Header) -> Self {
        Self { header, records: BTreeMap::new() }
    }

    /// The games of several files together. They must agree in their rules and settings, and in any game that they share.
    pub fn merge(paths: &[PathBuf]) -> Result<Self> {
        let mut merged: Option<Self> = None;
        for path in paths {
            let bytes = File::open(path)
                .and_then(|file| read(&file))
                .with_context(|| format!("cannot read {}", path.display()))?;
            let run = Self::parse(&bytes, path)?;
            let all = merged.get_or_insert_with(|| Self::new(run.header.clone()));
            let (own, other) = (run.header.games, all.header.games);
            let mismatch = run
                .header
                .mismatch(&all.header)
                .or_else(|| (own != other).then(|| format!("--games {own}, not --games {other}")));
            if let Some(mismatch) = mismatch {
                bail!("{} does not go with {}: it has {mismatch}", path.display(), paths[0].display());
            }
            run.records
                .into_values()
                .try_for_each(|record| all.add(record))
                .with_context(|| format!("in {}", path.display()))?;
        }
        merged.context("there is no file to merge")
    }

    /// Each game that is still to be played, as its number and its variant.
    pub fn missing(&self) -> impl Iterator<Item = (u32, usize)> {
        let all =
            (0..self.header.games).flat_map(|game| (0..self.header.variants.len()).map(move |variant| (game, variant)));
        all.filter(|key| !self.records.contains_key(key))
    }

    /// The file that one run on one thread writes.
    pub fn text(&self) -> String {
        [self.header.line()].into_iter().chain(self.records.values().map(line)).collect()
    }

    pub fn add(&mut self, record: Record) -> Result<()> {
        ensure!(record.fits(&self.header), "the game does not fit the header");
        let known = self.records.entry((record.game, record.variant)).or_insert_with(|| record.clone());
        ensure!(
            *known == record,
            "game {} of {} has two different records",
            record.game,
            self.header.variants[record.variant].name
        );
        Ok(())
    }

    fn parse(bytes: &[u8], path: &Path) -> Result<Self> {
        let mut lines = whole_lines(bytes).split_inclusive(|&byte| byte == b'\n');
        let first = lines.next().filter(|first| first.starts_with(MAGIC));
        let first = first.with_context(|| format!("{} is no playtest file", path.display()))?;
        let mut run = Self::new(read_header(first).with_context(|| format!("{}:1", path.display()))?);
        for (number, text) in (2..).zip(lines).filter(|(_, text)| !text.trim_ascii().is_empty()) {
            run.read_line(text).with_context(|| format!("{}:{number}", path.display()))?;
        }
        Ok(run)
    }

    fn read_line(&mut self, text: &[u8]) -> Result<()> {
        if !text.starts_with(MAGIC) {
            return self.add(serde_json::from_slice(text).context("this is no record of a game")?);
        }
        let header = read_header(text)?;
        if let Some(mismatch) = header.mismatch(&self.header) {
            bail!("another playtest begins here, with {mismatch}");
        }
        self.header.games = self.header.games.max(header.games);
        Ok(())
    }
}

impl Log {
    /// Begins a file, or takes up one of the same rules and settings. Any other is left as it is.
    pub fn open(path: &Path, header: Header) -> Result<Self> {
        let failure = || format!("cannot write {}", path.display());
        let mut file =
            File::options().read(true).write(true).create(true).truncate(false).open(path).with_context(failure)?;
        // A file system that has no locks is no reason to stop.
        ensure!(
            !matches!(file.try_lock(), Err(TryLockError::WouldBlock)),
            "another playtest is writing {}",
            path.display()
        );
        let bytes = read(&file).with_context(|| format!("cannot read {}", path.display()))?;
        let is_new = whole_lines(&bytes).is_empty() && (bytes.starts_with(MAGIC) || MAGIC.starts_with(&bytes));
        let mut run = if is_new { Run::new(Header { games: 0, ..header.clone() }) } else { Run::parse(&bytes, path)? };
        if let Some(mismatch) = run.header.mismatch(&header) {
            bail!("{} holds another playtest: it has {mismatch}", path.display());
        }
        let end = whole_lines(&bytes).len() as u64;
        file.set_len(end).and_then(|()| file.seek(SeekFrom::Start(end))).with_context(failure)?;
        if header.games > run.header.games {
            file.write_all(header.line().as_bytes()).with_context(failure)?;
        }
        run.header = header;
        Ok(Self { run, file, path: path.to_owned() })
    }

    pub fn append(&mut self, record: Record) -> Result<()> {
        self.file
            .write_all(line(&record).as_bytes())
            .with_context(|| format!("cannot write {}", self.path.display()))?;
        self.run.add(record)
    }
}

/// All of a playtest file, and of any other only the start.
fn read(mut file: &File) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.take(MAGIC.len() as u64).read_to_end(&mut bytes)?;
    if bytes == MAGIC {
        file.read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

fn read_header(text: &[u8]) -> Result<Header> {
    let value: serde_json::Value = serde_json::from_slice(text).context("the header is damaged")?;
    let format = &value["qigen-playtest"];
    ensure!(*format == FORMAT, "the file has format {format}, and this qigen reads only {FORMAT}");
    let header: Header = serde_json::from_slice(text).context("the header is damaged")?;
    ensure!(header.games <= MAX_GAMES, "a playtest has at most {MAX_GAMES} games");
    Ok(header)
}

fn whole_lines(bytes: &[u8]) -> &[u8] {
    &bytes[..bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1)]
}
