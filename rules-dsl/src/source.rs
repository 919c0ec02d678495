//! The text of rule files, and places in it.

use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::decode;

/// A stretch of one file's text, in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    /// An index into the [`Sources`]. The file that was asked for is 0, its parent 1, and so on.
    pub file: usize,
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub fn range(self) -> Range<usize> {
        self.start..self.end
    }

    /// From the start of this span to the end of a later one.
    pub fn to(self, last: Self) -> Self {
        Self { end: last.end, ..self }
    }

    pub fn contains(self, inner: Self) -> bool {
        self.file == inner.file && self.start <= inner.start && inner.end <= self.end
    }

    /// Whether the span begins in one of some places, which must be in order and apart.
    pub(crate) fn is_in(self, places: &[Self]) -> bool {
        let place = places.get(places.partition_point(|place| place.end <= self.start));
        place.is_some_and(|place| place.file == self.file && place.start <= self.start)
    }

    /// The empty span at this one's end.
    pub fn after(self) -> Self {
        Self { start: self.end, ..self }
    }
}

/// One rule file as it was read.
#[derive(Clone, Debug)]
pub struct SourceFile {
    /// The path as messages show it.
    pub path: String,
    pub text: Arc<str>,
    /// The file from which the text was read, if it can be read again.
    pub on_disk: Option<PathBuf>,
}

impl SourceFile {
    /// Whether the file on the disk is gone, or holds another text by now. The texts are compared, since the time of
    /// the last change would miss a quick edit.
    pub fn has_changed(&self) -> bool {
        let Some(path) = &self.on_disk else { return false };
        let Ok(bytes) = read_file(path) else { return true };
        // Most files are plain UTF-8, and need no decoding.
        bytes != self.text.as_bytes() && decode(&bytes).as_deref() != Ok(&*self.text)
    }
}

/// A rule file and its ancestors.
#[derive(Clone, Debug, Default)]
pub struct Sources(pub Vec<SourceFile>);

/// A place as people count it: lines and characters from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location<'a> {
    pub path: &'a str,
    pub line: usize,
    pub column: usize,
}

impl Sources {
    pub fn text(&self, span: Span) -> &str {
        &self.0[span.file].text[span.range()]
    }

    /// The same files, with another text for the one that was asked for.
    pub(crate) fn with_first_text(&self, text: &str) -> Self {
        let mut sources = self.clone();
        sources.0[0].text = text.into();
        sources
    }

    /// The span's text on one line, without comments.
    pub fn quote(&self, span: Span) -> String {
        crate::syntax::one_line(self.text(span))
    }

    /// Where the span begins.
    pub fn locate(&self, span: Span) -> Location<'_> {
        let file = &self.0[span.file];
        let before = &file.text[..span.start];
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        let line = before.matches('\n').count() + 1;
        let column = before[line_start..].chars().count() + 1;
        Location { path: &file.path, line, column }
    }

    /// `xiangqi.rules:12`: the place without its folders, which differ from machine to machine.
    pub fn cite(&self, span: Span) -> String {
        let Location { path, line, .. } = self.locate(span);
        format!("{}:{line}", path.rsplit(['/', '\\']).next().unwrap_or(path))
    }
}

/// The most bytes that a rule file may have, and the most that it may have together with its ancestors.
pub const MAX_FILE_BYTES: usize = 1 << 20;
/// The most characters in a line. Messages quote whole lines.
const MAX_LINE_CHARS: usize = 10_000;

/// A file's bytes. Of a file that is too large it reads one byte more than [`MAX_FILE_BYTES`], so that the caller can
/// tell.
pub(crate) fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    /// Room for most rule files, so that one call of the system reads them.
    const USUAL_BYTES: usize = 16 << 10;

    let mut bytes = Vec::with_capacity(USUAL_BYTES);
    File::open(path)?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The reason why a file's text cannot be used from some place on.
pub(crate) struct Flaw {
    /// The length in bytes of the text that comes before the flaw, and is kept.
    pub offset: usize,
    pub code: &'static str,
    pub message: String,
    pub help: &'static str,
}

/// The first place at which a text is not safe to show in a message, if there is one.
pub(crate) fn first_flaw(text: &str) -> Option<Flaw> {
    let mut column = 0;
    for (offset, c) in text.char_indices() {
        column = if c == '\n' { 0 } else { column + 1 };
        if is_deceptive(c) {
            let message = format!("the control character U+{:04X} stands here", u32::from(c));
            let help = "delete it, or check that this is a text file";
            return Some(Flaw { offset, code: "unreadable", message, help });
        }
        if column > MAX_LINE_CHARS {
            let message = format!("this line has over {MAX_LINE_CHARS} characters");
            return Some(Flaw { offset, code: "limit", message, help: "break it after a comma or an operator" });
        }
    }
    None
}

/// Whether a character could steer a terminal, or make a line look like another by changing the direction of writing.
fn is_deceptive(c: char) -> bool {
    let changes_direction = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    c.is_control() && !c.is_ascii_whitespace() || changes_direction
}
