//! The keys whose exclusive or is a position's hash.
//!
//! They are a fixed function of small numbers, so a hash is the same in every build, on every machine and under every
//! back end. Users store hashes in opening books: do not change them.
//!
//! Each key is [`mix`] of a number that names what it stands for. `mix` keeps 0, and that is used throughout: a count
//! or a word of a set is multiplied in, so that an empty hand or set has the key 0, whether or not a back end has room
//! for it.

use crate::label::{Mark, Tag};
use crate::{Bits, Piece, Side, Square};

// The high bits of the number that is mixed, which keep the keys of different things apart.
const PIECE: u64 = 1 << 32;
const TURN: u64 = 2 << 32;
const HAND: u64 = 3 << 32;
const SET: u64 = 1 << 48;
const COUNTER: u64 = 2 << 48;
const MOVES_MADE: u64 = 3 << 48;

/// The kinds whose keys are looked up, which is quicker than to mix them. Few games have more. No compression
/// shrinks a table of keys, so WebAssembly, which must be downloaded, has next to none.
const TABLED_KINDS: usize = if cfg!(target_family = "wasm") { 1 } else { 16 };

/// By square, kind and side.
static PIECE_KEYS: [[[u64; 2]; TABLED_KINDS]; Square::COUNT] = {
    let mut keys = [[[0; 2]; TABLED_KINDS]; Square::COUNT];
    let mut index = 0;
    while index < keys.len() * TABLED_KINDS {
        let (square, kind) = (index / TABLED_KINDS, index % TABLED_KINDS);
        keys[square][kind] = [mixed_piece_key(kind, 0, square), mixed_piece_key(kind, 1, square)];
        index += 1;
    }
    keys
};

/// The key of a piece on a square.
#[inline(always)]
pub fn piece_key(piece: Piece, square: Square) -> u64 {
    let (kind, side, square) = (piece.kind.index(), piece.side.index(), square.index());
    if kind < TABLED_KINDS { PIECE_KEYS[square][kind][side] } else { mixed_piece_key(kind, side, square) }
}

#[inline(always)]
const fn mixed_piece_key(kind: usize, side: usize, square: usize) -> u64 {
    mix(PIECE | (kind << 9 | side << 8 | square) as u64)
}

/// The key of so many of a piece in hand. It is 0 for none.
#[inline(always)]
pub fn hand_key(piece: Piece, count: u8) -> u64 {
    mix((HAND | (piece.kind.index() << 1 | piece.side.index()) as u64) * u64::from(count))
}

/// The key of the marks and the counters. It is 0 for none, however many words hold them.
#[inline(always)]
pub fn stores_key<const N: usize>(marks: &[Bits<N>], counters: &[[u16; 2]]) -> u64 {
    let mut key = 0;
    for (mark, squares) in marks.iter().enumerate() {
        key ^= set_key(mark, squares);
    }
    for (index, [first, second]) in counters.iter().enumerate() {
        key ^= mix(COUNTER | (index as u64) << 32 | u64::from(*first) << 16 | u64::from(*second));
    }
    key
}

/// The key of the tags. It is 0 if none has a square.
#[inline(always)]
pub fn tags_key(tags: &[Tag]) -> u64 {
    (Mark::ALL.len()..).zip(tags).fold(0, |key, (set, tag)| key ^ set_key(set, &tag.squares))
}

/// What the marks for one ply add to [`stores_key`] and [`tags_key`].
#[inline(always)]
pub fn one_ply_key<const N: usize>(marks: &[Bits<N>], tags: &[Tag]) -> u64 {
    let own_set = Mark::OnePly as usize;
    let key = marks.get(own_set).map_or(0, |squares| set_key(own_set, squares));
    let tagged = (Mark::ALL.len()..).zip(tags).filter(|(_, tag)| tag.sort == Mark::OnePly);
    tagged.fold(key, |key, (set, tag)| key ^ set_key(set, &tag.squares))
}

/// The key of one set of squares. The marks' own sets are numbered first, and then the tags.
#[inline(always)]
fn set_key<const N: usize>(set: usize, squares: &Bits<N>) -> u64 {
    let mut key = 0;
    for (index, &word) in squares.words().iter().enumerate() {
        // The factor is odd, so that different words give different products.
        let factor = mix(SET | (set << 8 | index) as u64) | 1;
        key ^= mix(word.wrapping_mul(factor));
    }
    key
}

/// The key of the side to move. It is 0 for the first side.
#[inline(always)]
pub fn turn_key(turn: Side) -> u64 {
    mix(TURN) * turn.index() as u64
}

/// The key of the moves that the turn under way has had. It is 0 for none.
#[inline(always)]
pub fn made_key(made: u8) -> u64 {
    mix(MOVES_MADE * u64::from(made))
}

/// The key of what a position remembers of the moves before it. It is 0 when that is nothing.
#[inline(always)]
pub(crate) fn memory_key(memory: u32) -> u64 {
    mix(u64::from(memory))
}

/// The output function of SplitMix64: a bijection that keeps 0.
#[inline(always)]
const fn mix(mut x: u64) -> u64 {
    x = (x ^ x >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    x = (x ^ x >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    x ^ x >> 31
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Kind;

    #[test]
    fn a_key_from_the_table_is_the_one_that_mixing_gives() {
        for (kind, square) in [(0, 0), (1, 255), (15, 89), (16, 89)] {
            for side in Side::BOTH {
                let mixed = mix(1 << 32 | u64::from(kind) << 9 | (side.index() as u64) << 8 | u64::from(square));
                assert_eq!(piece_key(Piece::new(side, Kind::new(kind)), Square::new(square)), mixed);
            }
        }
    }
}
