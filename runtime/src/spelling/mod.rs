//! Moves as coordinates, in the notation of UCI as Fairy-Stockfish extends it.
//!
//! | Text | The move |
//! |---|---|
//! | `h3e3` | An origin and a target |
//! | `e7e8q` | A promotion, or any other change of kind |
//! | `c3c7+`, `c7c3-` | A piece turns over to its other face, as in shogi |
//! | `P@e4` | A drop |
//! | `f7f8g9` | A move that also captures in passing, on the middle square |
//! | `b1c3h` | A second action puts a piece on the square that the move has left |
//! | `e2e4,N@c3` | A second action puts a piece on any square |
//! | `e2e4,e4e5` | A second action puts down a neutral piece that has no letter. The move's target is repeated |
//!
//! A [`Spelling`] stands between the text and the [`Move`]. Writing goes from a move to its spelling to the text.
//! Reading, in `reading.rs`, goes from the text to a spelling, and then tries which moves would be spelt so. So each
//! convention is stated only here, for writing.

mod reading;

use crate::data::{Action, Neutral};
use crate::{Description, Kind, Move, Piece, Side, Square};

/// The parts of a written move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spelling {
    /// The first square, or `None` for a drop.
    pub origin: Option<Square>,
    /// A square between the two, on which the move captures in passing.
    pub via: Option<Square>,
    /// The last square. For castling it may be where the king lands, and so differ from [`Move::target`].
    pub target: Square,
    /// For a drop: the letter before the `@`, in upper case.
    pub prefix: String,
    /// What follows the target: a letter in lower case, `+` or `-`, or nothing.
    pub suffix: String,
    /// A second action after a comma: its letter, which a neutral piece may lack, and its square.
    pub second_action: Option<(String, Square)>,
}

impl Description {
    /// The move as Fairy-Stockfish writes it: `h3e3`, `e7e8q`, `c3c7+`, `P@e4`, `e2e4,e4e5`.
    ///
    /// A capture in passing has three squares, `f7f8g9`, unless the two ends tell it.
    pub fn spell(&self, mv: Move) -> String {
        let mut text = String::new();
        self.write_move(mv, &mut text);
        text
    }

    /// The coordinates of some moves, with a space between them. `spell` writes all but the plainest of them.
    #[doc(hidden)]
    pub fn spell_all(&self, moves: &[Move], spell: &dyn Fn(Move) -> String) -> String {
        self.plain_moves().write_all(moves, spell)
    }

    /// Adds what [`Description::spell`] gives to a text. Nearly every move needs no allocation for that.
    fn write_move(&self, mv: Move, text: &mut String) {
        if !self.plain_moves().write(mv, text) {
            *text += &self.write_spelling(self.spelling(mv));
        }
    }

    /// The text that has these parts.
    #[doc(hidden)]
    pub fn write_spelling(&self, Spelling { origin, via, target, prefix, suffix, second_action }: Spelling) -> String {
        let grid = self.grid();
        // Of overlaid layers, the piece on the origin tells which one is meant, unless the move leaves that one.
        let keeps_layer =
            |origin| via.into_iter().chain([target]).all(|square| grid.layer(square) == grid.layer(origin));
        let omits_layer = grid.is_overlaid() && origin.is_some_and(keeps_layer);
        let name = |square| grid.name(if omits_layer { grid.footprint(square) } else { square });

        let mut text = origin.map_or(prefix + "@", name);
        if let Some(via) = via {
            text += &name(via);
        }
        text += &name(target);
        text += &suffix;
        if let Some((letter, square)) = second_action {
            text.push(',');
            text += &if letter.is_empty() { name(target) } else { letter + "@" };
            text += &grid.name(square);
        }
        text
    }

    /// The parts with which a move is written.
    #[doc(hidden)]
    pub fn spelling(&self, mv: Move) -> Spelling {
        let Some(action) = self.action(mv) else { return Spelling::of_ends(mv) };
        let first = self.first_spelling(mv, action);
        let Some((second_piece, square)) = self.second_piece(mv) else { return first };
        let Some(kind) = second_piece.kind else {
            // A FEN writes a star for a neutral piece that has no letter, and a move writes nothing.
            let letter = self.neutral(second_piece.tag).map(|neutral| neutral.letter.replace(Neutral::STAR, ""));
            return Spelling { second_action: Some((letter.unwrap_or_default(), square)), ..first };
        };

        // A piece that follows on a square which the move has left is only a letter, unless that could be misread.
        let letter = self.letter(Piece::new(Side::First, kind));
        let is_like_promotion =
            self.0.actions.iter().any(|other| other.kind == action.kind && other.becomes == Some(kind));
        let may_be_suffix = letter.len() == 1 && !is_like_promotion && !action.drops && first.suffix.is_empty();
        let suffix = letter.to_ascii_lowercase();
        if may_be_suffix && square == mv.origin() {
            Spelling { suffix, ..first }
        } else if may_be_suffix && square == mv.target() && action.meets {
            // Castling leaves two squares. To mean the partner's, it is written from there: `h1e1h`.
            Spelling { origin: Some(square), target: mv.origin(), suffix, ..first }
        } else {
            Spelling { second_action: Some((letter, square)), ..first }
        }
    }

    /// The spelling of a move's first action alone.
    fn first_spelling(&self, mv: Move, action: &Action) -> Spelling {
        // Of a kind's letters, the first is the one that is written.
        let letter = |kind: Kind| &self.0.kinds[kind.index()].letters[0];
        let before = letter(action.kind);
        let after = letter(action.becomes.unwrap_or(action.kind));
        // `P` and `+P` are the two faces of one piece.
        let turns_over = before != after && before.trim_start_matches('+') == after.trim_start_matches('+');

        let mut spelling = Spelling::of_ends(mv);
        spelling.via = action.written_via(mv);
        spelling.target = action.written_target(mv);
        if action.drops {
            spelling.origin = None;
            spelling.prefix = if turns_over { after } else { before }.clone();
        }
        if turns_over && !action.drops {
            spelling.suffix = if after.starts_with('+') { "+" } else { "-" }.to_owned();
        } else if !turns_over && before != after {
            spelling.suffix = after.to_ascii_lowercase();
        }
        spelling
    }
}

impl Spelling {
    /// A move's origin and target, and nothing else.
    fn of_ends(mv: Move) -> Self {
        Self {
            origin: Some(mv.origin()),
            via: None,
            target: mv.target(),
            prefix: String::new(),
            suffix: String::new(),
            second_action: None,
        }
    }
}

impl Action {
    /// The square on which a move of this action captures in passing, if that must be written.
    fn written_via(&self, mv: Move) -> Option<Square> {
        self.via.iter().find(|&&[origin, _]| origin == mv.origin()).map(|&[_, via]| via)
    }

    /// The square that is written as a move's target: `g1` for the king that meets its rook on `h1`.
    fn written_target(&self, mv: Move) -> Square {
        let respelt = self.respelt.iter().find(|&&[origin, target, _]| origin == mv.origin() && target == mv.target());
        respelt.map_or(mv.target(), |&[_, _, written]| written)
    }
}
