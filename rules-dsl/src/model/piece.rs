//! A kind of piece, apart from its moves.

use qigen_runtime::Kind;

use super::Condition;
use crate::ast;

/// A kind of piece. Its rules are in the [`Model`](super::Model)'s lists.
#[derive(Clone, Debug)]
pub struct Piece {
    pub name: ast::Word,
    /// The letters that stand for the kind in a FEN or a move. The first is written, and all are read.
    ///
    /// A kind without one is an error, so the list can be empty only while a faulty file is being resolved.
    pub letters: Vec<String>,
    /// The characters with which the kind is drawn.
    pub glyphs: Vec<String>,
    /// What a search should take the kind to be worth, scaled like any number. No rule depends on it.
    pub worth: Option<i64>,
    /// How the kind is royal, or `None` if it is not.
    pub royal: Option<Royal>,
}

/// What makes a kind royal, so that it may not be left under attack.
#[derive(Clone, Debug)]
pub struct Royal {
    /// The condition under which check counts.
    pub condition: Condition,
    /// Whether an attack on any one of a side's several royal pieces is check.
    pub is_each: bool,
    /// The condition as the file has it, if it has one.
    pub written: Option<ast::Expr>,
}

impl Piece {
    /// The letter with which the kind is written.
    pub fn letter(&self) -> &str {
        &self.letters[0]
    }

    /// Whether this is the second face of a piece that has two, as `+P` is of `P`.
    pub fn is_turned_over(&self) -> bool {
        self.letter().starts_with('+')
    }
}

/// The kind on a piece's other face, if it has one. The language pairs the faces by their letters: `P` with `+P`.
pub(crate) fn reverse(pieces: &[Piece], kind: Kind) -> Option<Kind> {
    let letter = pieces[kind.index()].letters.first()?;
    let other = letter.strip_prefix('+').map_or_else(|| format!("+{letter}"), str::to_owned);
    pieces.iter().position(|piece| piece.letters.first() == Some(&other)).map(|index| Kind::new(index as u8))
}
