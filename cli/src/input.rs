//! Reading no more of a file than is wanted, even if it is a device that never ends.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// A file's bytes, or an error if there are more than `mebibytes` MiB of them.
pub fn file(path: &Path, mebibytes: u64) -> io::Result<Vec<u8>> {
    let max_bytes = mebibytes << 20;
    let mut bytes = Vec::new();
    File::open(path)?.take(max_bytes + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > max_bytes {
        return Err(io::Error::other(format!("it is larger than {mebibytes} MiB")));
    }
    Ok(bytes)
}
