//! The sections and lines of an ini file.
//!
//! A line is read as its author meant it: without stray spaces, full-width signs, quotes, or a comment at its end.
//! Fairy-Stockfish is stricter, so what it would have read is kept too, for `notes` to compare.

use std::io;

use qigen_text::{excerpt, narrow, printable};

use crate::remark::Remark;

/// As many as the largest file that the command reads can hold.
const MAX_CHARACTERS: usize = 1 << 20;
/// These two bound the work that a stranger's file can ask for. Fairy-Stockfish's own has about 150 short sections.
const MAX_SECTIONS: usize = 2000;
const MAX_SECTION_LINES: usize = 400;

const COMMENT_MARKS: [char; 2] = ['#', ';'];

#[derive(Default)]
pub(crate) struct Ini {
    pub sections: Vec<Section>,
    /// A fault for each line before the first section that is no comment.
    pub strays: Vec<Remark>,
}

/// A heading, `[name]` or `[name:parent]`, with the lines under it.
#[derive(Default)]
pub(crate) struct Section {
    pub name: String,
    pub parent: Option<String>,
    pub line: usize,
    /// Whether Fairy-Stockfish would miss the heading, or find another name or parent there.
    pub is_heading_misread: bool,
    /// The comments that stand directly above the heading.
    pub comments: Vec<String>,
    pub entries: Vec<Entry>,
    /// The lines that could not be read.
    pub faults: Vec<Remark>,
}

/// A line `key = value`.
pub(crate) struct Entry {
    pub key: String,
    /// The value as it was meant.
    pub value: String,
    /// The value as Fairy-Stockfish has it: all the rest of the line.
    pub raw: String,
    /// Whether Fairy-Stockfish would find another key.
    pub is_key_misread: bool,
    pub line: usize,
}

/// A line that is neither empty nor a comment.
struct Line<'a> {
    number: usize,
    raw: &'a str,
    /// The line without the spaces around it, and with ASCII in place of full-width signs.
    text: &'a str,
}

impl Ini {
    /// Reads a text from outside, unless it has too many characters or sections.
    pub fn parse_within_limits(text: &str) -> io::Result<Self> {
        if text.chars().count() > MAX_CHARACTERS {
            return Err(io::Error::other(format!("a file has at most {MAX_CHARACTERS} characters")));
        }
        let ini = Self::parse(text);
        if let Some(extra) = ini.sections.get(MAX_SECTIONS) {
            return Err(io::Error::other(format!("line {}: a file has at most {MAX_SECTIONS} sections", extra.line)));
        }
        Ok(ini)
    }

    pub fn parse(text: &str) -> Self {
        let is_comment_mark = |c| COMMENT_MARKS.contains(&narrow(c));
        let mut ini = Self::default();
        let mut comments = Vec::new();
        for (number, raw) in (1..).zip(text.lines()) {
            let trimmed = raw.trim();
            if trimmed.starts_with(is_comment_mark) {
                comments.push(printable(trimmed.trim_start_matches(is_comment_mark).trim()));
                continue;
            }
            let comments_above = std::mem::take(&mut comments);
            let narrowed: String = printable(trimmed).chars().map(narrow).collect();
            let line = Line { number, raw, text: narrowed.trim() };
            if line.text.is_empty() {
                continue;
            }
            if let Some(heading) = line.text.strip_prefix('[') {
                ini.sections.push(Section::begin(&line, heading, comments_above));
            } else if let Some(section) = ini.sections.last_mut() {
                section.add(&line);
            } else {
                ini.strays.push(line.fault("this stands before the first `[section]`"));
            }
        }
        ini
    }
}

impl Section {
    /// Begins a section at a line, of which `heading` is what follows the `[`.
    fn begin(line: &Line, heading: &str, comments: Vec<String>) -> Self {
        let mut faults = Vec::new();
        let inside = match heading.split_once(']') {
            Some((inside, _)) => inside,
            None => {
                faults.push(line.fault("the `[` is not closed"));
                heading
            }
        };
        let (name, parent) = inside.split_once(':').unwrap_or((inside, ""));
        let name = name.trim();
        let parent = parent.trim();
        let tidy = if parent.is_empty() { format!("[{name}]") } else { format!("[{name}:{parent}]") };
        Self {
            name: name.to_owned(),
            parent: if parent.is_empty() { None } else { Some(parent.to_owned()) },
            line: line.number,
            is_heading_misread: !line.raw.starts_with(&tidy) && !line.raw.starts_with(&format!("[{name}:]")),
            comments,
            entries: Vec::new(),
            faults,
        }
    }

    /// Adds a line as an entry, or as a fault. Of the lines beyond the limit, only the first is reported.
    fn add(&mut self, line: &Line) {
        let count = self.entries.len() + self.faults.len();
        if count == MAX_SECTION_LINES {
            self.faults.push(line.fault(&format!("a section has at most {MAX_SECTION_LINES} lines")));
        }
        if count >= MAX_SECTION_LINES {
            return;
        }
        match Entry::parse(line) {
            Some(entry) => self.entries.push(entry),
            None => self.faults.push(line.fault("an option is written `name = value`")),
        }
    }

    /// Returns the line with this key. Of several, the last counts.
    pub fn get(&self, key: &str) -> Option<&Entry> {
        self.entries.iter().rfind(|entry| entry.key == key)
    }

    /// Returns a remark on the heading.
    pub fn remark(&self, cause: &str) -> Remark {
        Remark { line: Some(self.line), option: String::new(), cause: cause.to_owned() }
    }
}

impl Entry {
    /// Returns `None` if the line has no `=`.
    fn parse(line: &Line) -> Option<Self> {
        let (key, value) = line.text.split_once('=')?;
        let key = key.trim();
        let (raw_key, raw_value) = line.raw.split_once('=').unwrap_or_default();
        Some(Self {
            key: key.to_owned(),
            value: meant_value(value),
            raw: raw_value.trim_ascii_start().to_owned(),
            is_key_misread: raw_key.trim_end_matches(' ') != key,
            line: line.number,
        })
    }

    pub fn remark(&self, cause: impl Into<String>) -> Remark {
        Remark { line: Some(self.line), option: self.key.clone(), cause: cause.into() }
    }
}

impl Line<'_> {
    fn fault(&self, cause: &str) -> Remark {
        Remark { line: Some(self.number), option: excerpt(self.text).into_owned(), cause: cause.to_owned() }
    }
}

/// Returns a value without a comment after it or quotes around it. A truth value is put in lower case.
fn meant_value(value: &str) -> String {
    let comment = value.match_indices(COMMENT_MARKS).find(|&(at, _)| value[..at].ends_with(char::is_whitespace));
    let value = comment.map_or(value, |(at, _)| &value[..at]).trim();
    let value = value.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(value);
    ["true", "false"].into_iter().find(|truth| value.eq_ignore_ascii_case(truth)).unwrap_or(value).to_owned()
}
