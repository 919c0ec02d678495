//! From bytes to lines of text.
//!
//! A file is read in chunks, and only the text from the next line on is kept. Its encoding is not chosen until a byte
//! comes that is not ASCII, since a long file may have none in its first chunks.

use std::io::{self, Read};

use encoding_rs::{Decoder, Encoding};

use super::encoding;

const CHUNK_BYTES: usize = 1 << 16;
/// A longer line is handed on in parts.
const MAX_LINE_BYTES: usize = 1 << 20;

/// The lines of a file, with their numbers.
pub(super) struct Lines<R> {
    input: R,
    /// What has been read, and not yet decoded.
    bytes: Vec<u8>,
    is_input_spent: bool,
    /// The encoding that the file's first line declares.
    declared: Option<&'static Encoding>,
    /// `None` while all has been ASCII, which the encodings share.
    decoder: Option<Decoder>,
    /// What has been decoded, and not yet dropped.
    text: String,
    /// Where the next line begins in `text`, and its number.
    start: usize,
    number: usize,
    /// Adds to `text`. Through a pointer, a program that reads only [`Lines::of_text`] holds no encoding's tables.
    refill: fn(&mut Self) -> io::Result<()>,
}

/// How far the next line reaches in the text, in bytes.
struct Extent {
    length: usize,
    /// The length of its line break. It is 0 at the end of the file, and for a part of a long line.
    break_length: usize,
}

impl Lines<io::Empty> {
    /// The lines of a text that has been decoded already.
    pub fn of_text(text: &str) -> Self {
        Self {
            input: io::empty(),
            bytes: Vec::new(),
            is_input_spent: true,
            declared: None,
            decoder: None,
            text: text.to_owned(),
            start: 0,
            number: 1,
            refill: |_| Ok(()),
        }
    }
}

impl<R: Read> Lines<R> {
    /// The lines of `input` in this encoding, or else in the one that it declares or seems to have.
    pub fn new(input: R, encoding: Option<&'static Encoding>) -> Self {
        let decoder = encoding.map(Encoding::new_decoder_with_bom_removal);
        Self {
            input,
            bytes: Vec::new(),
            is_input_spent: false,
            declared: None,
            decoder,
            text: String::new(),
            start: 0,
            number: 1,
            refill: Self::fill,
        }
    }

    /// The start of the file. This is the first thing to ask.
    pub fn first_bytes(&mut self) -> io::Result<&[u8]> {
        self.read(CHUNK_BYTES)?;
        self.declared = encoding::declared_in(&self.bytes);
        Ok(&self.bytes)
    }

    /// The whole of a file that is no text, up to a limit.
    pub fn all_bytes(&mut self, most: usize) -> io::Result<Vec<u8>> {
        self.read(most.saturating_sub(self.bytes.len()))?;
        Ok(std::mem::take(&mut self.bytes))
    }

    /// The start of the text, which the lines will give again.
    pub fn first_text(&mut self) -> io::Result<&str> {
        (self.refill)(self)?;
        Ok(&self.text)
    }

    /// The encoding that the file is read in, or `None` while all has been ASCII.
    pub fn encoding(&self) -> Option<&'static Encoding> {
        self.decoder.as_ref().map(Decoder::encoding)
    }

    /// The next line, after its number. It may end in LF, CRLF or CR. `None` at the end of the file.
    pub fn next(&mut self) -> io::Result<Option<(usize, &str)>> {
        let Some(Extent { length, break_length }) = self.next_extent()? else { return Ok(None) };
        let line = &self.text[self.start..self.start + length];
        let number = self.number;
        self.start += length + break_length;
        if break_length > 0 {
            self.number += 1;
        }
        Ok(Some((number, line)))
    }

    /// Decodes until the text has the whole of the next line, or too much of it.
    fn next_extent(&mut self) -> io::Result<Option<Extent>> {
        loop {
            let rest = &self.text[self.start..];
            match rest.bytes().position(|byte| matches!(byte, b'\n' | b'\r')) {
                // If the text ends with the break, that may be only the first half of a CRLF.
                Some(length) if length + 1 < rest.len() || self.is_input_spent => {
                    let break_length = if rest[length..].starts_with("\r\n") { 2 } else { 1 };
                    return Ok(Some(Extent { length, break_length }));
                }
                None if self.is_input_spent && rest.is_empty() => return Ok(None),
                None if self.is_input_spent => return Ok(Some(Extent { length: rest.len(), break_length: 0 })),
                None if rest.len() > MAX_LINE_BYTES => {
                    // A cut after a space leaves each word whole.
                    let length = rest.rfind(' ').map_or(rest.len(), |space| space + 1);
                    return Ok(Some(Extent { length, break_length: 0 }));
                }
                Some(_) | None => (self.refill)(self)?,
            }
        }
    }

    /// The text after the last line that was given: a chunk at least, if the file has so much.
    pub fn ahead(&mut self) -> &str {
        if self.text.len() - self.start < CHUNK_BYTES && !self.is_input_spent {
            // A fault of the input will come again when those lines are read.
            (self.refill)(self).ok();
        }
        &self.text[self.start..]
    }

    /// Adds so many bytes of the input to `bytes`, or as many as are left.
    fn read(&mut self, count: usize) -> io::Result<()> {
        if !self.is_input_spent {
            let added = (&mut self.input).take(count as u64).read_to_end(&mut self.bytes)?;
            self.is_input_spent = added < count;
        }
        Ok(())
    }

    /// Drops the lines that have been given, and decodes one more chunk.
    fn fill(&mut self) -> io::Result<()> {
        self.text.drain(..self.start);
        self.start = 0;
        self.read(CHUNK_BYTES)?;
        if self.decoder.is_none() && !self.bytes.is_ascii() {
            // The first byte that is not ASCII may be the chunk's last, which would be too little to guess from.
            self.read(CHUNK_BYTES)?;
            // This sort of decoder lets a byte order mark overrule the encoding.
            self.decoder = Some(encoding::detect(&self.bytes, self.declared).new_decoder());
        }
        match &mut self.decoder {
            None => self.text.push_str(&String::from_utf8_lossy(&self.bytes)),
            Some(decoder) => {
                self.text.reserve(decoder.max_utf8_buffer_length(self.bytes.len()).unwrap_or_default());
                _ = decoder.decode_to_string(&self.bytes, &mut self.text, self.is_input_spent);
            }
        }
        self.bytes.clear();
        Ok(())
    }
}
