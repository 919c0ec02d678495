//! Reading no more than is wanted, whatever a file or another program sends.

use std::fs::File;
use std::io::{self, BufRead, Read};
use std::path::Path;

pub const MAX_LINE_BYTES: usize = 1 << 20;

/// Each line with its end. Of one that is too long, only [`MAX_LINE_BYTES`] and one more are kept.
pub fn lines(mut input: impl BufRead) -> impl Iterator<Item = io::Result<Vec<u8>>> {
    let mut next = move || {
        let mut line = Vec::new();
        input.by_ref().take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut line)?;
        if line.len() > MAX_LINE_BYTES && !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
        }
        Ok((!line.is_empty()).then_some(line))
    };
    std::iter::from_fn(move || next().transpose())
}

/// A file of at most so many MiB.
pub fn file(path: &Path, mebibytes: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if File::open(path)?.take((mebibytes << 20) + 1).read_to_end(&mut bytes)? as u64 > mebibytes << 20 {
        return Err(io::Error::other(format!("it is larger than {mebibytes} MiB")));
    }
    Ok(bytes)
}
