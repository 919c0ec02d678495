//! Cutting a file into records.
//!
//! A file's first bytes tell a binary format from text, and its first telling line tells one text format from another
//! (`formats`). Text is decoded and cut into lines (`encoding`, `lines`), and a reader takes one line at a time, so a
//! file may have any length.
//!
//! Each format has a module, which opens with an example. Its reader knows no game: it gives a [`Record`] whose moves
//! are still words. A fault in one record is kept in that record, and the reader goes on with the next.

mod commands;
mod csa;
mod dhtmlxq;
mod encoding;
mod formats;
mod kif;
mod lines;
mod pgn;
mod slots;
mod tree;
mod xqf;

use std::collections::VecDeque;
use std::io::{self, Read};

pub use encoding_rs::Encoding;

pub use self::encoding::encoding_called;
use self::formats::Binary;
use self::lines::Lines;
pub(crate) use self::pgn::{is_idle, recorded_results, split_number};
use crate::record::MAX_RECORD_BYTES;
use crate::{Format, Record};

const NO_TEXT: &str =
    "this file is no text, or is UTF-16 without a byte order mark; `--encoding utf-16le` or `utf-16be` reads that";

/// The records of a file, in order.
pub struct Records<R> {
    lines: Lines<R>,
    /// The encoding that the user has named.
    encoding: Option<&'static Encoding>,
    progress: Progress,
    /// The records that are whole, and have not been handed out. One line may end several.
    done: VecDeque<Record>,
    /// A copy of the line being read, so that its reader may look ahead in `lines`.
    line: String,
}

/// How far a file has been read.
enum Progress {
    Unopened,
    Reading(Box<Reader>),
    Ended,
}

/// The reader of one text format.
enum Reader {
    Pgn(Box<pgn::Reader>),
    Kif(kif::Reader),
    Csa(csa::Reader),
    DhtmlXq(dhtmlxq::Reader),
}

impl<R: Read> Records<R> {
    /// Reads `input` in this encoding. Without one, it takes the one that the file declares, or else seems to have.
    pub fn new(input: R, encoding: Option<&'static Encoding>) -> Self {
        let lines = Lines::new(input, encoding);
        Self { lines, encoding, progress: Progress::Unopened, done: VecDeque::new(), line: String::new() }
    }

    /// Finds the format. A binary file is one record, and is read at once.
    fn open(&mut self) -> io::Result<Progress> {
        let first_bytes = self.lines.first_bytes()?;
        let record = match Binary::of(first_bytes) {
            // The one byte more shows that a file is too large.
            Some(Binary::Xqf) => xqf::read(&self.lines.all_bytes(MAX_RECORD_BYTES + 1)?, self.encoding),
            Some(Binary::Unsupported(cause)) => unreadable(cause),
            None if self.encoding.is_none() && formats::has_zero_bytes(first_bytes) => unreadable(NO_TEXT.to_owned()),
            None => {
                let format = formats::of_text(self.lines.first_text()?);
                return Ok(Progress::Reading(Box::new(Reader::of(format))));
            }
        };
        self.done.push_back(record);
        Ok(Progress::Ended)
    }

    /// Reads on by one line.
    fn advance(&mut self, mut reader: Box<Reader>) -> io::Result<Progress> {
        let Some((number, line)) = self.lines.next()? else {
            self.done.extend(reader.finish());
            return Ok(Progress::Ended);
        };
        line.clone_into(&mut self.line);
        let line = self.line.trim_matches(is_padding);
        let done = &mut self.done;
        // Files of several formats may have been joined.
        if reader.is_between_games()
            && let Some(format) = formats::of_line(line).filter(|&format| format != reader.format())
        {
            done.extend(reader.finish());
            *reader = Reader::of(format);
        }
        match &mut *reader {
            Reader::Pgn(reader) => reader.take_line(number, line, &mut self.lines, done),
            Reader::Kif(reader) => reader.take_line(number, line, done),
            Reader::Csa(reader) => reader.take_line(number, line, done),
            Reader::DhtmlXq(reader) => reader.take_line(number, line, done),
        }
        Ok(Progress::Reading(reader))
    }
}

/// The one record of a file that cannot be read at all.
fn unreadable(cause: String) -> Record {
    let mut record = Record::new(Format::Pgn, 1);
    record.fail(1, cause);
    record
}

/// The first game of a text in PGN.
///
/// Unlike [`Records`], this needs no other format and no encoding, which keeps those out of the WebAssembly modules.
pub fn first_pgn_record(text: &str) -> Option<Record> {
    let mut lines = Lines::of_text(text);
    let mut reader = pgn::Reader::default();
    let mut done = VecDeque::new();
    while done.is_empty() {
        let Ok(Some((number, line))) = lines.next() else { return reader.finish() };
        let line = line.trim_matches(is_padding).to_owned();
        reader.take_line(number, &line, &mut lines, &mut done);
    }
    done.pop_front()
}

/// Whether a character means nothing at the ends of a line. A byte order mark gets there when files are joined.
fn is_padding(c: char) -> bool {
    c.is_whitespace() || c.is_control() || matches!(c, '\u{feff}' | '\u{fffd}')
}

impl<R: Read> Iterator for Records<R> {
    type Item = io::Result<Record>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.done.is_empty() {
            let progress = match std::mem::replace(&mut self.progress, Progress::Ended) {
                Progress::Unopened => self.open(),
                Progress::Reading(reader) => self.advance(reader),
                Progress::Ended => return None,
            };
            match progress {
                Ok(progress) => self.progress = progress,
                Err(error) => return Some(Err(error)),
            }
        }
        let record = self.done.pop_front()?;
        Some(Ok(record.decoded_from(self.lines.encoding())))
    }
}

impl Reader {
    fn of(format: Format) -> Self {
        match format {
            Format::Kif => Self::Kif(kif::Reader::default()),
            Format::Csa => Self::Csa(csa::Reader::default()),
            Format::DhtmlXq => Self::DhtmlXq(dhtmlxq::Reader::default()),
            Format::Pgn | Format::Usi | Format::Xqf => Self::Pgn(Box::default()),
        }
    }

    fn format(&self) -> Format {
        match self {
            Self::Pgn(_) => Format::Pgn,
            Self::Kif(_) => Format::Kif,
            Self::Csa(_) => Format::Csa,
            Self::DhtmlXq(_) => Format::DhtmlXq,
        }
    }

    /// Whether no record is under way that the next line could belong to.
    fn is_between_games(&self) -> bool {
        match self {
            Self::Pgn(reader) => reader.is_between_games(),
            Self::Kif(reader) => reader.is_between_games(),
            Self::Csa(reader) => reader.is_between_games(),
            Self::DhtmlXq(reader) => reader.is_between_games(),
        }
    }

    /// Ends the record that was under way, and returns it if there was one.
    fn finish(&mut self) -> Option<Record> {
        match self {
            Self::Pgn(reader) => reader.finish(),
            Self::Kif(reader) => reader.finish(),
            Self::Csa(reader) => reader.finish(),
            Self::DhtmlXq(reader) => reader.finish(),
        }
    }
}
