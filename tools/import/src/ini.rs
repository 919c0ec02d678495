//! The sections and lines of an ini file.

use qigen_text::{excerpt, narrow, printable};

use crate::Remark;

const MAX_LINES: usize = 400;

#[derive(Default)]
pub(crate) struct Section {
    pub name: String,
    pub parent: Option<String>,
    pub line: usize,
    /// Whether Fairy-Stockfish would miss its heading, or find another name or parent there.
    pub is_head_misread: bool,
    /// The comments that stand directly above it.
    pub comments: Vec<String>,
    pub entries: Vec<Entry>,
    /// The lines that could not be read.
    pub faults: Vec<Remark>,
}

pub(crate) struct Entry {
    pub key: String,
    /// As it was meant.
    pub value: String,
    /// As Fairy-Stockfish has it: all the rest of the line.
    pub raw: String,
    /// Whether Fairy-Stockfish would find another key.
    pub is_key_misread: bool,
    pub line: usize,
}

/// The sections, and the faults before the first.
pub(crate) fn parse(text: &str) -> (Vec<Section>, Vec<Remark>) {
    let (mut sections, mut strays, mut comments) = (Vec::<Section>::new(), Vec::new(), Vec::new());
    for (line, raw) in (1..).zip(text.lines()) {
        let text = raw.trim();
        let is_comment_mark = |c| matches!(narrow(c), '#' | ';');
        if text.starts_with(is_comment_mark) {
            comments.push(printable(text.trim_start_matches(is_comment_mark).trim()));
            continue;
        }
        let plain: String = printable(text).chars().map(narrow).collect();
        let text = plain.trim();
        let comments = std::mem::take(&mut comments);
        let fault =
            |cause: &str| Remark { line: Some(line), option: excerpt(text).into_owned(), cause: cause.to_owned() };
        match (text.strip_prefix('['), text.split_once('='), sections.last_mut()) {
            _ if text.is_empty() => {}
            (Some(rest), ..) => {
                let (head, is_closed) = rest.split_once(']').map_or((rest, false), |(head, _)| (head, true));
                let (name, parent) =
                    head.split_once(':').map_or((head, None), |(name, parent)| (name, Some(parent.trim().to_owned())));
                let faults = (!is_closed).then(|| fault("the `[` is not closed")).into_iter().collect();
                let parent = parent.filter(|parent| !parent.is_empty());
                let name = name.trim();
                let tidy = parent.as_ref().map_or(format!("[{name}]"), |parent| format!("[{name}:{parent}]"));
                sections.push(Section {
                    name: name.to_owned(),
                    is_head_misread: !raw.starts_with(&tidy) && !raw.starts_with(&format!("[{name}:]")),
                    parent,
                    line,
                    comments,
                    entries: Vec::new(),
                    faults,
                });
            }
            (_, _, None) => strays.push(fault("this stands before the first `[section]`")),
            (_, _, Some(section)) if section.entries.len() + section.faults.len() >= MAX_LINES => {
                let is_first = section.entries.len() + section.faults.len() == MAX_LINES;
                section.faults.extend(is_first.then(|| fault(&format!("a section has at most {MAX_LINES} lines"))));
            }
            (_, Some((key, value)), Some(section)) => {
                let key = key.trim();
                let (raw_key, raw_value) = raw.split_once('=').unwrap_or_default();
                section.entries.push(Entry {
                    key: key.to_owned(),
                    value: bare(value),
                    raw: raw_value.trim_ascii_start().to_owned(),
                    is_key_misread: raw_key.trim_end_matches(' ') != key,
                    line,
                });
            }
            (_, None, Some(section)) => section.faults.push(fault("an option is written `name = value`")),
        }
    }
    (sections, strays)
}

/// A value without a comment after it or quotes around it, and if it is a truth value, in lower case.
fn bare(value: &str) -> String {
    let comment = value.match_indices(['#', ';']).find(|&(at, _)| value[..at].ends_with(char::is_whitespace));
    let value = comment.map_or(value, |(at, _)| &value[..at]).trim();
    let value = value.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(value);
    ["true", "false"].into_iter().find(|truth| value.eq_ignore_ascii_case(truth)).unwrap_or(value).to_owned()
}

impl Section {
    /// Of several lines with one key, the last counts.
    pub fn get(&self, key: &str) -> Option<&Entry> {
        self.entries.iter().rfind(|entry| entry.key == key)
    }

    pub fn remark(&self, cause: &str) -> Remark {
        Remark { line: Some(self.line), option: String::new(), cause: cause.to_owned() }
    }
}

impl Entry {
    pub fn remark(&self, cause: impl Into<String>) -> Remark {
        Remark { line: Some(self.line), option: self.key.clone(), cause: cause.into() }
    }
}
