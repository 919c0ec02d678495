//! The form in which a table is stored: plain bytes, so that generated code can embed it with `include_bytes!`.

/// One little-endian `u64` of a table.
pub(super) type Word = [u8; WORD_BYTES];

pub(super) const WORD_BYTES: usize = size_of::<u64>();

/// Bytes that begin a cache line.
#[derive(Debug)]
#[repr(C, align(64))]
pub struct Aligned<T>(pub T);
