//! The digests that stand for routes and maps in a snapshot of format 1.
//!
//! Stored snapshots hold them, so neither the hash nor the words that it is fed may change.

use qigen_rules_dsl::model::{Map, Route};

/// The digest of the image of each square under a map.
pub(super) fn of_map(map: &Map) -> String {
    digest(map.images.iter().flatten().flat_map(|image| image.words()))
}

/// The digest of each side's routes, which must be sorted.
pub(super) fn of_routes(by_side: &[Vec<Route>; 2]) -> String {
    let mut words = Vec::new();
    for (side, routes) in by_side.iter().enumerate() {
        for route in routes {
            // The side, the origin and the target each have a byte of one word.
            words.push((side << 16 | route.origin.index() << 8 | route.target.index()) as u64);
            words.extend(route.clear.words());
            words.extend(route.screens.words());
            if route.is_multi_hop {
                words.push(u64::MAX);
            }
        }
    }
    digest(words.into_iter())
}

/// The 64-bit FNV-1a hash of some words, folded to 48 bits and written as twelve hexadecimal digits.
fn digest(words: impl Iterator<Item = u64>) -> String {
    const OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
    const PRIME: u64 = 0x100_0000_01b3;
    const KEPT_BITS: u32 = 48;
    let mut hash = OFFSET_BASIS;
    for word in words {
        for byte in &word.to_le_bytes() {
            hash = (hash ^ u64::from(*byte)).wrapping_mul(PRIME);
        }
    }
    format!("#{:012x}", (hash ^ hash >> KEPT_BITS) & ((1 << KEPT_BITS) - 1))
}
