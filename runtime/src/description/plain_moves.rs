//! The quick way to write the moves that are just two squares, or a letter and a square, as nearly all are.
//!
//! A program in another language gets each position's moves as text, and the general way to spell them is slower than
//! finding them.

use std::fmt;

use crate::Move;
use crate::data::{Action, Data};

/// More than the text of such a move has, with the space after it.
const ROOM: usize = 2 * size_of::<u32>() + 1;

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct PlainMoves {
    /// By square. A board of overlaid layers has none, since its moves leave the layer out.
    names: Vec<Word>,
    /// By the action's index, which is larger still for a move with a second action.
    starts: Vec<Start>,
}

/// Up to four letters of ASCII, which are copied at once.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Word {
    bytes: [u8; 4],
    length: u8,
}

/// What an action's moves have before their target.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Start {
    Origin,
    /// `P@`
    Drop(Word),
    /// They have more than that.
    NotPlain,
}

/// It says nothing that the game's board and actions do not.
impl fmt::Debug for PlainMoves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PlainMoves").finish_non_exhaustive()
    }
}

impl PlainMoves {
    pub fn new(game: &Data) -> Self {
        let start = |action: &Action| match action {
            Action { becomes: Some(_), .. } | Action { meets: true, .. } => Start::NotPlain,
            Action { via, .. } if !via.is_empty() => Start::NotPlain,
            Action { drops: true, kind, .. } => {
                let letter = game.kinds[kind.index()].letters.first();
                letter.and_then(|letter| Word::new(&format!("{letter}@"))).map_or(Start::NotPlain, Start::Drop)
            }
            Action { drops: false, .. } => Start::Origin,
        };
        let squares = game.grid.squares().filter(|_| !game.grid.is_overlaid());
        let names = squares.map_while(|square| Word::new(&game.grid.name(square))).collect();
        Self { names, starts: game.actions.iter().map(start).collect() }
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

    /// Adds a move to a text, and returns true, if it is plain.
    #[inline]
    pub fn write(&self, mv: Move, text: &mut String) -> bool {
        let Some(words) = self.words(mv) else { return false };
        for Word { bytes, length } in words {
            bytes[..length.into()].iter().for_each(|&byte| text.push(byte.into()));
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

impl Word {
    fn new(text: &str) -> Option<Self> {
        let mut bytes = [0; 4];
        bytes.get_mut(..text.len())?.copy_from_slice(text.as_bytes());
        text.is_ascii().then_some(Self { bytes, length: text.len() as u8 })
    }

    /// Writes it at a place that has room for four bytes, and returns the place after it.
    #[inline(always)]
    fn put(self, bytes: &mut [u8], place: usize) -> usize {
        if let Some(room) = bytes[place..].first_chunk_mut() {
            *room = self.bytes;
        }
        place + usize::from(self.length)
    }
}
