//! Cutting a file into records.
//!
//! A file's first bytes tell a binary format from text, and its first telling line tells one text format from another.
//! The readers of text take a line at a time, so a file may have any length.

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
pub(crate) use self::pgn::{is_idle, recorded_results, unnumbered};
use crate::record::MAX_RECORD_BYTES;
use crate::{Format, Record};

const NO_TEXT: &str =
    "this file is no text, or is UTF-16 without a byte order mark; `--encoding utf-16le` or `utf-16be` reads that";

/// The records of a file, in order.
pub struct Records<R> {
    lines: Lines<R>,
    encoding: Option<&'static Encoding>,
    progress: Progress,
    /// Those that are whole, and have not been handed out. One line may end several.
    done: VecDeque<Record>,
    line: String,
}

enum Progress {
    Unopened,
    Reading(Box<Reader>),
    Ended,
}

enum Reader {
    Pgn(Box<pgn::Reader>),
    Kif(kif::Reader),
    Csa(csa::Reader),
    DhtmlXq(dhtmlxq::Reader),
}

impl<R: Read> Records<R> {
    /// Without an encoding, it takes the one that the file declares, or else seems to have.
    pub fn new(input: R, encoding: Option<&'static Encoding>) -> Self {
        let lines = Lines::new(input, encoding);
        Self { lines, encoding, progress: Progress::Unopened, done: VecDeque::new(), line: String::new() }
    }

    /// Finds the format. A binary file is one record, and is read at once.
    fn open(&mut self) -> io::Result<Progress> {
        let first_bytes = self.lines.first_bytes()?;
        let is_no_text = self.encoding.is_none() && formats::has_zero_bytes(first_bytes);
        let no_text = || is_no_text.then(|| Binary::Unread(NO_TEXT.to_owned()));
        let record = match Binary::of(first_bytes).or_else(no_text) {
            Some(Binary::Xqf) => xqf::read(&self.lines.all_bytes(MAX_RECORD_BYTES + 1)?, self.encoding),
            Some(Binary::Unread(cause)) => {
                let mut record = Record::new(Format::Pgn, 1);
                record.fail(1, cause);
                record
            }
            None => return Ok(Progress::Reading(Box::new(Reader::of(formats::of_text(self.lines.first_text()?))))),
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
        let (line, done) = (self.line.trim_matches(is_padding), &mut self.done);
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

/// The first game of a text in PGN.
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

    fn is_between_games(&self) -> bool {
        match self {
            Self::Pgn(reader) => reader.is_between_games(),
            Self::Kif(reader) => reader.is_between_games(),
            Self::Csa(reader) => reader.is_between_games(),
            Self::DhtmlXq(reader) => reader.is_between_games(),
        }
    }

    /// The record that was under way.
    fn finish(&mut self) -> Option<Record> {
        match self {
            Self::Pgn(reader) => reader.finish(),
            Self::Kif(reader) => reader.finish(),
            Self::Csa(reader) => reader.finish(),
            Self::DhtmlXq(reader) => reader.finish(),
        }
    }
}
