//! From a text file's bytes to its text, and back.

use encoding_rs::{DecoderResult, Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// What to do about a file that [`decode`] refuses.
pub const ENCODING_HELP: &str = "save the file as UTF-8; it may now be in GBK, Big5, CP949 or Latin-1";

/// Decodes UTF-8 or UTF-16. An error holds the text up to the first bad byte.
///
/// A lone carriage return becomes a line feed, and the Ctrl-Z with which DOS ends a file is dropped.
pub fn decode(bytes: &[u8]) -> Result<String, String> {
    let mut decoder = encoding_of(bytes).new_decoder_with_bom_removal();
    let room = decoder.max_utf8_buffer_length_without_replacement(bytes.len());
    let mut text = String::with_capacity(room.unwrap_or_default());
    let (result, _) = decoder.decode_to_string_without_replacement(bytes, &mut text, true);
    if result != DecoderResult::InputEmpty {
        return Err(text);
    }
    let lines: Vec<String> = text.trim_end_matches('\x1a').split("\r\n").map(|part| part.replace('\r', "\n")).collect();
    Ok(lines.join("\r\n"))
}

/// The text in the encoding of an older one, with a byte-order mark if that had one.
pub fn encode_like(old: &[u8], text: &str) -> Vec<u8> {
    let mark = if Encoding::for_bom(old).is_some() { "\u{feff}" } else { "" };
    let text = format!("{mark}{text}");
    // encoding_rs writes no UTF-16.
    match encoding_of(old) {
        encoding if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        encoding if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => text.into_bytes(),
    }
}

/// Format 1 allows UTF-16 without a byte-order mark, if its first character is ASCII.
fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    match bytes {
        [1..=0x7f, 0, ..] => UTF_16LE,
        [0, 1..=0x7f, ..] => UTF_16BE,
        _ => Encoding::for_bom(bytes).map_or(UTF_8, |(encoding, _)| encoding),
    }
}
