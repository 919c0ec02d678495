//! The playtest file: JSON Lines, appended to as games end.
//!
//! ```text
//! {"qigen-playtest":1,"games":200,"search":1,"settings":{…},"variants":[…]}
//! {"variant":0,"game":0,"result":"1-0","ending":"checkmate","moves":"h3e3 h10g8 …",…}
//! {"variant":1,"game":0,"result":"1/2-1/2","end
//! ```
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

use crate::record::{FORMAT, json_line};
use crate::{Header, Record};

/// More than a header takes. No more than this is read of a file that is no playtest's.
const MAX_HEADER_BYTES: u64 = 16 << 20;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
/// The most games of each variant in one playtest.
pub const MAX_GAMES: u32 = 10_000_000;

/// The games of one playtest, or some of them.
pub struct Run {
    pub header: Header,
    /// By the game's number, and then by its variant's index.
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

    /// The games of several files together. They must agree in their rules and settings, and in any game that they
    /// share.
    pub fn merge(paths: &[PathBuf]) -> Result<Self> {
        let mut merged: Option<Self> = None;
        for path in paths {
            let file = File::open(path).with_context(|| cannot_read(path))?;
            let bytes = read(&file).with_context(|| cannot_read(path))?;
            let run = Self::parse(&bytes, path)?;
            let all = merged.get_or_insert_with(|| Self::new(run.header.clone()));
            if let Some(mismatch) = mismatch_for_merging(&run.header, &all.header) {
                bail!("{} does not go with {}: it has {mismatch}", path.display(), paths[0].display());
            }
            for record in run.records.into_values() {
                all.add(record).with_context(|| format!("in {}", path.display()))?;
            }
        }
        merged.context("there is no file to merge")
    }

    /// Each game that is still to be played, as its number and its variant.
    pub fn missing(&self) -> impl Iterator<Item = (u32, usize)> {
        let variants = self.header.variants.len();
        let all = (0..self.header.games).flat_map(move |game| (0..variants).map(move |variant| (game, variant)));
        all.filter(|key| !self.records.contains_key(key))
    }

    /// The text of the file that the run would have if one thread had played all its games.
    pub fn text(&self) -> String {
        let mut text = json_line(&self.header);
        text.extend(self.records.values().map(json_line));
        text
    }

    /// Adds a game. One that the run already has must have the same record.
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

    /// Reads a file's bytes. Its path is only for messages.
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

    /// Takes a line after the first: a game, or a further header.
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
    /// Begins a file, or takes up one of the same rules and settings. Any other file is an error, and is left as it is.
    pub fn open(path: &Path, header: Header) -> Result<Self> {
        let mut file = open_locked(path)?;
        let bytes = read(&file).with_context(|| cannot_read(path))?;
        let header_line = json_line(&header);
        // Nothing is lost with the start of the very header that is about to be written.
        let is_new = header_line.as_bytes().starts_with(&bytes);
        // A new file counts as having no games, so that it is given its header below.
        let mut run = if is_new { Run::new(Header { games: 0, ..header.clone() }) } else { Run::parse(&bytes, path)? };
        if let Some(mismatch) = run.header.mismatch(&header) {
            bail!("{} holds another playtest: it has {mismatch}", path.display());
        }

        let kept = if is_new { &[] } else { whole_lines(&bytes) };
        cut_back_to(&mut file, kept).with_context(|| cannot_write(path))?;
        if header.games > run.header.games {
            file.write_all(header_line.as_bytes()).with_context(|| cannot_write(path))?;
        }
        run.header = header;
        Ok(Self { run, file, path: path.to_owned() })
    }

    /// Adds a game to the file and to the run.
    pub fn append(&mut self, record: Record) -> Result<()> {
        self.file.write_all(json_line(&record).as_bytes()).with_context(|| cannot_write(&self.path))?;
        self.run.add(record)
    }
}

/// Like [`Header::mismatch`], but the shares of one playtest must agree in its number of games too.
fn mismatch_for_merging(own: &Header, other: &Header) -> Option<String> {
    let by_games = || (own.games != other.games).then(|| format!("--games {}, not --games {}", own.games, other.games));
    own.mismatch(other).or_else(by_games)
}

fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", path.display())
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// Opens or creates a file, and keeps other playtests from it until it is closed.
fn open_locked(path: &Path) -> Result<File> {
    let file = File::options().read(true).write(true).create(true).truncate(false).open(path);
    let file = file.with_context(|| cannot_write(path))?;
    // Any other error is that of a file system without locks, which is no reason to stop.
    if let Err(TryLockError::WouldBlock) = file.try_lock() {
        bail!("another playtest is writing {}", path.display());
    }
    Ok(file)
}

/// Drops all of a file that follows `kept`, which it begins with, and makes it ready for a new line.
fn cut_back_to(file: &mut File, kept: &[u8]) -> io::Result<()> {
    let end = kept.len() as u64;
    file.set_len(end)?;
    file.seek(SeekFrom::Start(end))?;
    if kept.last().is_some_and(|&last| !is_line_end(last)) {
        file.write_all(b"\n")?;
    }
    Ok(())
}

/// All the bytes of a playtest file, and of any other only the start.
fn read(mut file: &File) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.take(MAX_HEADER_BYTES).read_to_end(&mut bytes)?;
    if lines(&bytes).next().is_some_and(is_header) {
        file.read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

/// Whether a line is an object with a header's key, whatever else it has or lacks.
fn is_header(line: &[u8]) -> bool {
    #[derive(Deserialize)]
    struct Marked {
        #[serde(rename = "qigen-playtest")]
        _format: IgnoredAny,
    }
    line.trim_ascii_start().starts_with(b"{") && serde_json::from_slice::<Marked>(line).is_ok()
}

/// Reads a header. Its format is looked at first, since one of another format may have other keys.
fn read_header(text: &[u8]) -> Result<Header> {
    let value: serde_json::Value = serde_json::from_slice(text).context("the header is damaged")?;
    let format = &value["qigen-playtest"];
    ensure!(*format == FORMAT, "the file has format {format}, and this qigen reads only {FORMAT}");
    let header: Header = serde_json::from_slice(text).context("the header is damaged")?;
    ensure!(header.games <= MAX_GAMES, "a playtest has at most {MAX_GAMES} games");
    Ok(header)
}

/// A file's bytes, without a last line that breaks off.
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
