//! From a text file's bytes to its text, and back.
//!
//! The standard library has both of the encodings. A crate for all of them would add a fifth to the WebAssembly module.

/// What to do about a file that [`decode`] refuses.
pub const ENCODING_HELP: &str = "save the file as UTF-8; it may now be in GBK, Big5, CP949 or Latin-1";

const BYTE_ORDER_MARK: char = '\u{feff}';
/// Ctrl-Z, with which DOS ends a file.
const DOS_END_OF_FILE: char = '\x1a';

#[derive(Clone, Copy)]
enum Encoding {
    Utf8,
    Utf16Le,
    Utf16Be,
}

/// Decodes UTF-8 or UTF-16. An error holds the text up to the first bad byte.
///
/// A lone carriage return becomes a line feed, and the Ctrl-Z with which DOS ends a file is dropped.
pub fn decode(bytes: &[u8]) -> Result<String, String> {
    let encoding = Encoding::of(bytes);
    let start = encoding.decode_start(bytes);
    let text = start.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&start);
    // Decoding stopped early if what it gave does not account for all of the bytes.
    if encoding.encode(&start).len() < bytes.len() {
        return Err(text.to_owned());
    }
    let lines: Vec<String> =
        text.trim_end_matches(DOS_END_OF_FILE).split("\r\n").map(|part| part.replace('\r', "\n")).collect();
    Ok(lines.join("\r\n"))
}

/// The bytes of `text` in the encoding of the `old` bytes, with a byte-order mark if those had one.
pub fn encode_like(old: &[u8], text: &str) -> Vec<u8> {
    let encoding = Encoding::of(old);
    let mark = encoding.encode(&BYTE_ORDER_MARK.to_string());
    let mark = if old.starts_with(&mark) { mark } else { Vec::new() };
    [mark, encoding.encode(text)].concat()
}

impl Encoding {
    /// The encoding that the first two bytes show. Format 1 allows UTF-16 without a byte-order mark, if its first
    /// character is ASCII.
    fn of(bytes: &[u8]) -> Self {
        match bytes {
            [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => Self::Utf16Le,
            [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => Self::Utf16Be,
            _ => Self::Utf8,
        }
    }

    /// The text up to the first bad byte.
    fn decode_start(self, bytes: &[u8]) -> String {
        let unit = match self {
            Self::Utf8 => return bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid()).to_owned(),
            Self::Utf16Le => u16::from_le_bytes,
            Self::Utf16Be => u16::from_be_bytes,
        };
        let (pairs, _) = bytes.as_chunks::<2>();
        char::decode_utf16(pairs.iter().copied().map(unit)).map_while(Result::ok).collect()
    }

    fn encode(self, text: &str) -> Vec<u8> {
        match self {
            Self::Utf8 => text.as_bytes().to_owned(),
            Self::Utf16Le => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Self::Utf16Be => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }
}
