//! The games that were last asked about.
//!
//! Pyffish has no board, so a server sends a game's first position and all its moves, several times for each ply.
//! Keeping the games makes that cost one move, and not the whole game. An answer never depends on what is kept.

use std::collections::VecDeque;
use std::sync::Arc;

use qigen_library::Error;

use crate::{Board, FairyVariant};

/// How many games are kept. With more under way than that, each is played anew.
const KEPT_GAMES: usize = 256;
/// A shorter game is quicker to play than to look for.
const MIN_MOVES: usize = 4;
/// A longer one is not kept, for the memory that it takes: about half a KiB for each ply.
const MAX_MOVES: usize = 1000;

/// A game as pyffish is given it.
#[derive(Clone, Copy)]
pub struct Question<'a> {
    pub variant: &'a str,
    /// The first position, or `startpos`.
    pub fen: &'a str,
    /// The moves from there, as coordinates.
    pub moves: &'a [&'a str],
    pub is_960: bool,
}

/// The games that are kept, the latest first.
#[derive(Default)]
pub(crate) struct Recent(VecDeque<Kept>);

/// A board on which the game of an earlier question has been played.
struct Kept {
    fen: String,
    is_960: bool,
    /// The board's moves, as the questions spelt them.
    moves: Vec<String>,
    board: Board,
}

impl Recent {
    /// Plays a question's game, as far as no kept one has played it, and asks about its last position.
    pub fn answer<T>(
        &mut self,
        variant: Arc<FairyVariant>,
        question: Question,
        ask: impl FnOnce(&Board) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let Question { fen, moves, is_960, .. } = question;
        if !(MIN_MOVES..=MAX_MOVES).contains(&moves.len()) {
            let mut board = Board::new(variant, fen, is_960)?;
            for text in moves {
                board.push_text(text)?;
            }
            return ask(&board);
        }
        let found = self.0.iter().position(|kept| kept.leads_to(&variant, question));
        let mut kept = match found.and_then(|index| self.0.remove(index)) {
            Some(kept) => kept,
            None => Kept { fen: fen.to_owned(), is_960, moves: Vec::new(), board: Board::new(variant, fen, is_960)? },
        };
        for &text in &moves[kept.moves.len()..] {
            kept.board.push_text(text)?;
            kept.moves.push(text.to_owned());
        }
        let answer = ask(&kept.board);
        self.0.truncate(KEPT_GAMES - 1);
        self.0.push_front(kept);
        answer
    }
}

impl Kept {
    /// Whether the question's game is this one, or goes on from it. Games differ soonest in their last moves.
    fn leads_to(&self, variant: &Arc<FairyVariant>, question: Question) -> bool {
        let start = question.moves.get(..self.moves.len());
        Arc::ptr_eq(self.board.variant(), variant)
            && start.is_some_and(|start| start.iter().rev().eq(self.moves.iter().rev()))
            && self.is_960 == question.is_960
            && self.fen == question.fen
    }
}
