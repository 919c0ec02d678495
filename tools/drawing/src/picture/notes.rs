//! What a player must know of a piece, but cannot see from its kind and its square.

use qigen_rules_dsl::Model;
use qigen_rules_dsl::model::Zone;
use qigen_runtime::internal::{Label, SecondPiece, Source};
use qigen_runtime::{Piece, Position, Rules, Side, SquareSet};

use super::INK;

/// Something about a piece, which a dot beside it shows.
#[derive(Clone, Copy)]
pub(super) enum Note {
    /// The piece has a mark by which a second action may bring in a piece from the hand, as in Seirawan chess.
    Gate,
    /// The piece is promoted, and would go to a hand as the kind that it was.
    Changed,
}

impl Note {
    pub const ALL: [Self; 2] = [Self::Gate, Self::Changed];

    /// The squares of the pieces that have this note.
    pub fn bearers<R: Rules>(self, model: &Model, position: &Position<R>) -> SquareSet {
        match self {
            Self::Gate => gates(model, position),
            Self::Changed => position.diagram().extras.labelled(Label::CHANGED),
        }
    }

    /// The note as a square's title tells it.
    pub fn words(self) -> &'static str {
        match self {
            Self::Gate => "a piece may enter here",
            Self::Changed => "promoted",
        }
    }

    /// The note's dot, in the lower right corner of the piece's square.
    pub fn dot(self) -> String {
        let (y, fill) = match self {
            Self::Gate => (23, "#3584e4"),
            Self::Changed => (13, "#ff9a1f"),
        };
        format!(r#"<circle cx="24" cy="{y}" r="4" fill="{fill}" stroke="{INK}"/>"#)
    }
}

/// The pieces behind which another may enter: those with the mark that a second action asks for, while its side holds a
/// piece to bring in.
fn gates<R: Rules>(model: &Model, position: &Position<R>) -> SquareSet {
    let extras = position.diagram().extras;
    let mut gates = SquareSet::EMPTY;
    for second_action in model.rules.iter().filter_map(|rule| rule.consequences.second_action.as_ref()) {
        let Zone::Marked(label, owner) = second_action.zone else { continue };
        for side in Side::BOTH {
            let is_held = |kind| position.in_hand(Piece::new(side, kind)) > 0;
            let may_enter = |second_piece: &SecondPiece| {
                second_piece.source == Source::Hand && second_piece.kind.is_some_and(is_held)
            };
            if second_action.second_pieces.iter().any(may_enter) {
                gates |= extras.labelled(label) & position.side(owner.of(side));
            }
        }
    }
    gates
}
