//! The playtest file: JSON Lines, appended to as games end.
//!
//! The first line is the header. A later header raises the number of games. A last line that breaks off is the remains
//! of a killed run, and is dropped. Other programs may have reordered the keys, or changed the line ends.

use std::collections::BTreeMap;
use std::fs::{File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::record::{FORMAT, line};
use crate::{Header, Record};

/// More than a header takes.
const MAX_HEADER_BYTES: u64 = 16 << 20;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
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
        let mut lines = lines(whole_lines(bytes));
        let first = lines.next().filter(|first| is_header(first));
        let first = first.with_context(|| format!("{} is no playtest file", path.display()))?;
        let mut run = Self::new(read_header(first).with_context(|| format!("{}:1", path.display()))?);
        for (number, text) in (2..).zip(lines).filter(|(_, text)| !text.trim_ascii().is_empty()) {
            run.read_line(text).with_context(|| format!("{}:{number}", path.display()))?;
        }
        Ok(run)
    }

    fn read_line(&mut self, text: &[u8]) -> Result<()> {
        if !is_header(text) {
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
        // Nothing is lost with the start of the very header that is about to be written.
        let is_new = header.line().as_bytes().starts_with(&bytes);
        let mut run = if is_new { Run::new(Header { games: 0, ..header.clone() }) } else { Run::parse(&bytes, path)? };
        if let Some(mismatch) = run.header.mismatch(&header) {
            bail!("{} holds another playtest: it has {mismatch}", path.display());
        }
        let kept = if is_new { &[] } else { whole_lines(&bytes) };
        let end = kept.len() as u64;
        file.set_len(end).and_then(|()| file.seek(SeekFrom::Start(end))).with_context(failure)?;
        if kept.last().is_some_and(|&last| !is_line_end(last)) {
            file.write_all(b"\n").with_context(failure)?;
        }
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
fn read(mut file: &File) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.take(MAX_HEADER_BYTES).read_to_end(&mut bytes)?;
    if lines(&bytes).next().is_some_and(is_header) {
        file.read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

fn is_header(line: &[u8]) -> bool {
    #[derive(Deserialize)]
    struct Marked {
        #[serde(rename = "qigen-playtest")]
        _format: IgnoredAny,
    }
    line.trim_ascii_start().starts_with(b"{") && serde_json::from_slice::<Marked>(line).is_ok()
}

fn read_header(text: &[u8]) -> Result<Header> {
    let value: serde_json::Value = serde_json::from_slice(text).context("the header is damaged")?;
    let format = &value["qigen-playtest"];
    ensure!(*format == FORMAT, "the file has format {format}, and this qigen reads only {FORMAT}");
    let header: Header = serde_json::from_slice(text).context("the header is damaged")?;
    ensure!(header.games <= MAX_GAMES, "a playtest has at most {MAX_GAMES} games");
    Ok(header)
}

/// All but a last line that breaks off.
fn whole_lines(bytes: &[u8]) -> &[u8] {
    let start = bytes.iter().rposition(|&byte| is_line_end(byte)).map_or(0, |end| end + 1);
    let last = &bytes[start..];
    let breaks_off = serde_json::from_slice::<IgnoredAny>(last).is_err_and(|error| error.is_eof());
    if breaks_off { &bytes[..start] } else { bytes }
}

/// Each line, whether it ends in LF, CRLF or CR.
fn lines(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    let bytes = bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes);
    let up_to_feeds = bytes.split(|&byte| byte == b'\n').map(|part| part.strip_suffix(b"\r").unwrap_or(part));
    up_to_feeds.flat_map(|part| part.split(|&byte| byte == b'\r'))
}

fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}
