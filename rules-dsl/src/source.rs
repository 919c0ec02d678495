//! The text of rule files, and places in it.

use std::ops::Range;
use std::sync::Arc;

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

    /// The empty span at this one's end.
    pub fn after(self) -> Self {
        Self { start: self.end, ..self }
    }
}

#[derive(Clone, Debug)]
pub struct SourceFile {
    /// As messages show it.
    pub path: String,
    pub text: Arc<str>,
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

    /// The span's text on one line, without comments.
    pub fn quote(&self, span: Span) -> String {
        crate::syntax::one_line(self.text(span))
    }

    /// Where the span begins.
    pub fn locate(&self, span: Span) -> Location<'_> {
        let file = &self.0[span.file];
        let before = &file.text[..span.start];
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        let (line, column) = (before.matches('\n').count() + 1, before[line_start..].chars().count() + 1);
        Location { path: &file.path, line, column }
    }

    /// `xiangqi.rules:12`: the place without its folders, which differ from machine to machine.
    pub fn cite(&self, span: Span) -> String {
        let Location { path, line, .. } = self.locate(span);
        format!("{}:{line}", path.rsplit(['/', '\\']).next().unwrap_or(path))
    }
}

/// The most bytes that a rule file may have.
pub const MAX_FILE_BYTES: usize = 1 << 20;

/// Decodes UTF-8, or UTF-16 with a byte-order mark. An error holds the text up to the first bad byte.
pub fn decode(bytes: &[u8]) -> Result<String, String> {
    let utf16 = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        let (pairs, odd) = rest.as_chunks::<2>();
        let mut text = String::new();
        for letter in char::decode_utf16(pairs.iter().copied().map(unit)) {
            let Ok(letter) = letter else { return Err(text) };
            text.push(letter);
        }
        if odd.is_empty() { Ok(text) } else { Err(text) }
    };
    match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => match str::from_utf8(rest) {
            Ok(text) => Ok(text.to_owned()),
            Err(error) => Err(String::from_utf8_lossy(&rest[..error.valid_up_to()]).into_owned()),
        },
    }
}
