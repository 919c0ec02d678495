//! Between the byte offsets of a decoded text, and an editor's lines and columns.

use std::ops;

use gen_lsp_types::{Position, Range};

const BYTE_ORDER_MARK: &str = "\u{feff}";

/// What an editor's columns count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Encoding {
    Utf8,
    #[default]
    Utf16,
}

/// A text as an editor has it. A place beyond a line's end, or inside a character, counts as the nearest one before.
pub struct Lines<'a> {
    text: &'a str,
    encoding: Encoding,
    /// Where each line begins.
    starts: Vec<usize>,
    /// The length of the text's byte-order mark, if it has one. The editor counts that, and the offsets do not.
    skipped: usize,
}

impl Encoding {
    /// How many columns a character takes.
    fn width(self, c: char) -> usize {
        match self {
            Self::Utf8 => c.len_utf8(),
            Self::Utf16 => c.len_utf16(),
        }
    }
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str, encoding: Encoding) -> Self {
        // A line ends with `\n`, with `\r`, or with both, which count once.
        let ends = text.match_indices(['\n', '\r']).filter(|&(offset, _)| !text[offset..].starts_with("\r\n"));
        let starts = [0].into_iter().chain(ends.map(|(offset, _)| offset + 1)).collect();
        let skipped = if text.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { 0 };
        Self { text, encoding, starts, skipped }
    }

    /// The line and column of an offset in the decoded text.
    pub fn position(&self, offset: usize) -> Position {
        let offset = offset + self.skipped;
        let line = self.starts.partition_point(|&start| start <= offset) - 1;
        let before =
            self.line(line).char_indices().take_while(|(at, c)| self.starts[line] + at + c.len_utf8() <= offset);
        let column: usize = before.map(|(_, c)| self.encoding.width(c)).sum();
        Position { line: line as u32, character: column as u32 }
    }

    pub fn range(&self, range: &ops::Range<usize>) -> Range {
        Range { start: self.position(range.start), end: self.position(range.end) }
    }

    /// The offset in the decoded text of a line and column.
    pub fn offset(&self, position: Position) -> usize {
        self.offset_with_mark(position).saturating_sub(self.skipped)
    }

    /// The offset of a line and column in the editor's own text, which may begin with a byte-order mark.
    pub fn offset_with_mark(&self, position: Position) -> usize {
        let Some(&start) = self.starts.get(position.line as usize) else { return self.text.len() };
        let line = self.line(position.line as usize);
        let mut column = 0;
        for (offset, c) in line.char_indices() {
            column += self.encoding.width(c);
            if column > position.character as usize {
                return start + offset;
            }
        }
        start + line.len()
    }

    /// The text of the line with this number, without its line end.
    fn line(&self, line: usize) -> &'a str {
        let end = self.starts.get(line + 1).copied().unwrap_or(self.text.len());
        self.text[self.starts[line]..end].trim_end_matches(['\r', '\n'])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_the_encoding_s_units_in_lines_with_any_end() {
        let text = "\u{feff}a\r\n馬𩧢b\rc\n";
        let offset = |part| text.find(part).unwrap() - BYTE_ORDER_MARK.len();
        for (encoding, part, line, character) in [
            (Encoding::Utf16, 'a', 0, 1),
            (Encoding::Utf16, 'b', 1, 3),
            (Encoding::Utf8, 'b', 1, 7),
            (Encoding::Utf16, 'c', 2, 0),
        ] {
            let lines = Lines::new(text, encoding);
            assert_eq!(lines.position(offset(part)), Position { line, character });
            assert_eq!(lines.offset(Position { line, character }), offset(part));
        }
    }

    #[test]
    fn a_place_that_does_not_exist_is_the_nearest_before() {
        let lines = Lines::new("𩧢\r\nb", Encoding::Utf16);
        let offsets = [(0, 1), (0, 99), (9, 0)].map(|(line, character)| lines.offset(Position { line, character }));
        assert_eq!(offsets, [0, 4, 7]);
        assert_eq!(lines.position(99), Position { line: 1, character: 1 });
    }
}
