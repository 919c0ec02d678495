//! The lines by which qigen talks to other programs: read within a bound, and written at once.
//!
//! This crate serves qigen's other crates, and all of it may change in any release.

#![doc(hidden)]

use std::fmt::{self, Display};
use std::io::{self, BufRead, Read, Write};

/// The longest line that is read whole, so that input without line ends cannot use up the memory.
const MAX_LINE_BYTES: usize = 1 << 20;

/// The error for a line of which [`read_lines`] has kept only the start.
#[derive(Clone, Copy, Debug)]
pub struct TooLong;

impl Display for TooLong {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the line is longer than {MAX_LINE_BYTES} bytes")
    }
}

impl std::error::Error for TooLong {}

/// Each line of the input, with its line end. A line that is too long is cut short, which [`check_length`] tells.
pub fn read_lines(mut input: impl BufRead) -> impl Iterator<Item = io::Result<Vec<u8>>> {
    std::iter::from_fn(move || read_line(&mut input).transpose())
}

/// Refuses a line from [`read_lines`] that was too long.
pub fn check_length(line: &[u8]) -> Result<(), TooLong> {
    if line.len() > MAX_LINE_BYTES { Err(TooLong) } else { Ok(()) }
}

/// Writes to standard output, and flushes it. Unlike `print!`, this returns a closed pipe as an error.
pub fn print(text: impl Display) -> io::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(text.to_string().as_bytes())?;
    out.flush()
}

/// Writes a text and a line end, as [`print()`] does.
pub fn line(text: impl Display) -> io::Result<()> {
    print(format_args!("{text}\n"))
}

/// The next line, or `None` at the end of the input.
fn read_line(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let mut line = Vec::new();
    // The one byte more tells a line that is too long from one that just fits.
    input.by_ref().take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut line)?;
    if line.len() > MAX_LINE_BYTES && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    Ok(if line.is_empty() { None } else { Some(line) })
}
