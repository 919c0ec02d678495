//! The quick way to write the moves that are just two squares, or a letter and a square, as nearly all are.
//!
//! A program in another language gets each position's moves as text, and the general way to spell them is slower than
//! finding them.

use std::fmt;

use crate::Move;
use crate::data::{Action, Data};

/// The most bytes in a [`Word`].
const WORD_BYTES: usize = 4;
/// The bytes that writing a plain move may touch: two words, and the space after them.
const ROOM: usize = 2 * WORD_BYTES + 1;

/// The halves from which the texts of one game's plain moves are put together.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct PlainMoves {
    /// By square: its name. A board of overlaid layers has none, since its moves leave the layer out.
    names: Vec<Word>,
    /// By the action's index. A move with a second action has a number beyond the end, and so is not plain.
    starts: Vec<Start>,
}

/// A few letters of ASCII, padded so that they are copied at once.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Word {
    bytes: [u8; WORD_BYTES],
    length: u8,
}

/// What an action's moves have before their target.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Start {
    /// The name of the origin.
    Origin,
    /// A letter with its `@`, as in `P@`.
    Drop(Word),
    /// The moves have more than a start and a target, or name another square than their target.
    NotPlain,
}

/// The tables are left out, since they say nothing that the game's board and actions do not.
impl fmt::Debug for PlainMoves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PlainMoves").finish_non_exhaustive()
    }
}

impl PlainMoves {
    pub fn new(game: &Data) -> Self {
        let mut names = Vec::new();
        if !game.grid.is_overlaid() {
            names = game.grid.squares().map_while(|square| Word::new(&game.grid.name(square))).collect();
        }
        Self { names, starts: game.actions.iter().map(|action| Start::of(action, game)).collect() }
    }

    /// The two halves of a move's text, if it is plain.
    #[inline(always)]
    fn words(&self, mv: Move) -> Option<[Word; 2]> {
        let start = match *self.starts.get(mv.action())? {
            Start::Origin => *self.names.get(mv.origin().index())?,
            Start::Drop(word) => word,
            Start::NotPlain => return None,
        };
        Some([start, *self.names.get(mv.target().index())?])
    }

    /// Adds a move to a text if it is plain, and returns whether it was.
    #[inline]
    pub fn write(&self, mv: Move, text: &mut String) -> bool {
        let Some(words) = self.words(mv) else { return false };
        for Word { bytes, length } in words {
            for &byte in &bytes[..length.into()] {
                text.push(byte.into());
            }
        }
        true
    }

    /// The texts of some moves, with a space between them. `spell` writes those that are not plain.
    pub fn write_all(&self, moves: &[Move], spell: &dyn Fn(Move) -> String) -> String {
        // Invariant: there is `ROOM` for each move that is still to come.
        let mut bytes = vec![0; ROOM * moves.len()];
        let mut end = 0;
        for &mv in moves {
            if let Some([start, target]) = self.words(mv) {
                end = start.put(&mut bytes, end);
                end = target.put(&mut bytes, end);
            } else {
                let text = spell(mv);
                bytes.resize(bytes.len() + text.len(), 0);
                bytes[end..][..text.len()].copy_from_slice(text.as_bytes());
                end += text.len();
            }
            bytes[end] = b' ';
            end += 1;
        }
        bytes.truncate(end.saturating_sub(1));
        String::from_utf8(bytes).unwrap_or_default()
    }
}

impl Start {
    /// How the moves of an action begin.
    fn of(action: &Action, game: &Data) -> Self {
        if action.becomes.is_some() || action.meets || !action.via.is_empty() {
            return Self::NotPlain;
        }
        if !action.drops {
            return Self::Origin;
        }
        let letter = game.kinds[action.kind.index()].letters.first();
        letter.and_then(|letter| Word::new(&format!("{letter}@"))).map_or(Self::NotPlain, Self::Drop)
    }
}

impl Word {
    /// The word with this text, unless that is too long or not ASCII.
    fn new(text: &str) -> Option<Self> {
        let mut bytes = [0; WORD_BYTES];
        bytes.get_mut(..text.len())?.copy_from_slice(text.as_bytes());
        text.is_ascii().then_some(Self { bytes, length: text.len() as u8 })
    }

    /// Writes the word with its padding, at a place that has room for that. Returns the place after its last letter.
    #[inline(always)]
    fn put(self, bytes: &mut [u8], place: usize) -> usize {
        if let Some(room) = bytes[place..].first_chunk_mut() {
            *room = self.bytes;
        }
        place + usize::from(self.length)
    }
}
