//! Tables as bytes, in the layouts that `qigen-runtime`'s `kernel/table.rs` reads.

use std::sync::Arc;

use qigen_runtime::{Square, SquareSet};

/// The bytes of one table, named by their content so that games share them.
#[derive(Clone, Debug)]
pub struct Table {
    hash: u128,
    bytes: Arc<[u8]>,
}

impl PartialEq for Table {
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash
    }
}

impl Table {
    /// Hexadecimal digits.
    pub fn name(&self) -> String {
        format!("{:016x}", (self.hash >> 64) as u64 ^ self.hash as u64)
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub(crate) fn new(bytes: Vec<u8>) -> Self {
        // FNV-1a, which no version of Rust can change.
        let mut hash: u128 = 0x6c62_272e_07bb_0142_62b8_2175_6295_c58d;
        for &byte in &bytes {
            hash = (hash ^ u128::from(byte)).wrapping_mul(1 << 88 | 0x13b);
        }
        Self { hash, bytes: bytes.into() }
    }

    pub(crate) fn of_sets(words: usize, sets: &[SquareSet]) -> Self {
        let mut bytes = Vec::with_capacity(sets.len() * words * 8);
        for set in sets {
            for word in &set.words()[..words] {
                bytes.extend_from_slice(&word.to_le_bytes());
            }
        }
        Self::new(bytes)
    }

    /// A row for each square that the words can hold: the union of the sets that are given for it.
    pub(crate) fn by_square(words: usize, entries: impl IntoIterator<Item = (Square, SquareSet)>) -> Self {
        let mut rows = vec![SquareSet::EMPTY; 64 * words];
        for (square, set) in entries {
            rows[square.index()] |= set;
        }
        Self::of_sets(words, &rows)
    }

    pub(crate) fn of_offsets(offsets: &[usize]) -> Self {
        Self::new(offsets.iter().flat_map(|&offset| (offset as u32).to_le_bytes()).collect())
    }
}
