//! From bytes to lines of text.

use std::io::{self, Read};

use encoding_rs::{Decoder, Encoding};

use super::encoding;

const CHUNK_BYTES: usize = 1 << 16;
/// A longer line is handed on in parts.
const MAX_LINE_BYTES: usize = 1 << 20;

pub(super) struct Lines<R> {
    input: R,
    /// Read, and not yet decoded.
    bytes: Vec<u8>,
    is_input_spent: bool,
    declared: Option<&'static Encoding>,
    /// None while all has been ASCII, which the encodings share.
    decoder: Option<Decoder>,
    text: String,
    /// Where the next line begins in `text`, and its number.
    start: usize,
    number: usize,
    /// Adds to `text`. Through a pointer, a program that reads only [`Lines::of_text`] holds no encoding's tables.
    refill: fn(&mut Self) -> io::Result<()>,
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
    pub fn new(input: R, encoding: Option<&'static Encoding>) -> Self {
        let decoder = encoding.map(Encoding::new_decoder_with_bom_removal);
        let (bytes, text) = (Vec::new(), String::new());
        Self {
            input,
            bytes,
            is_input_spent: false,
            declared: None,
            decoder,
            text,
            start: 0,
            number: 1,
            refill: Self::fill,
        }
    }

    /// The start of the file. This is the first thing to ask.
    pub fn first_bytes(&mut self) -> io::Result<&[u8]> {
        self.read(CHUNK_BYTES)?;
        self.declared = encoding::declared(&self.bytes);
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

    /// None while all has been ASCII.
    pub fn encoding(&self) -> Option<&'static Encoding> {
        self.decoder.as_ref().map(Decoder::encoding)
    }

    /// The next line, with its number. It may end in LF, CRLF or CR.
    pub fn next(&mut self) -> io::Result<Option<(usize, &str)>> {
        let (length, skip) = loop {
            let rest = &self.text[self.start..];
            match rest.bytes().position(|byte| matches!(byte, b'\n' | b'\r')) {
                Some(end) if end + 1 < rest.len() || self.is_input_spent => {
                    break (end, 1 + usize::from(rest[end..].starts_with("\r\n")));
                }
                None if rest.is_empty() && self.is_input_spent => return Ok(None),
                None if self.is_input_spent => break (rest.len(), 0),
                None if rest.len() > MAX_LINE_BYTES => {
                    break (rest.rfind(' ').map_or(rest.len(), |space| space + 1), 0);
                }
                _ => (self.refill)(self)?,
            }
        };
        let (start, number) = (self.start, self.number);
        self.start += length + skip;
        self.number += skip.min(1);
        Ok(Some((number, &self.text[start..start + length])))
    }

    /// The text after the last line that was given: a chunk at least, if the file has so much.
    pub fn ahead(&mut self) -> &str {
        if self.text.len() - self.start < CHUNK_BYTES && !self.is_input_spent {
            // A fault of the input will come again when those lines are read.
            (self.refill)(self).ok();
        }
        &self.text[self.start..]
    }

    fn read(&mut self, count: usize) -> io::Result<()> {
        if !self.is_input_spent {
            self.is_input_spent = (&mut self.input).take(count as u64).read_to_end(&mut self.bytes)? < count;
        }
        Ok(())
    }

    /// Decodes one more chunk.
    fn fill(&mut self) -> io::Result<()> {
        self.text.drain(..std::mem::take(&mut self.start));
        self.read(CHUNK_BYTES)?;
        if self.decoder.is_none() && !self.bytes.is_ascii() {
            // The first telling byte may be the chunk's last.
            self.read(CHUNK_BYTES)?;
            // This sort of decoder lets a byte order mark overrule the encoding.
            self.decoder = Some(encoding::of(&self.bytes, self.declared).new_decoder());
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
