//! The choices that are made in the start position before the first move.
//!
//! A `shuffle` lets the pieces of a zone begin in any order, the same for both sides. A `setup` lets one side choose
//! which of some pairs of its pieces to swap. A game has one shuffle, or a setup for each side, or neither.

use qigen_runtime::internal::{SetupChoice, SetupStep};
use qigen_runtime::{Description, Piece, Side, Square, SquareSet};

use super::{Context, Resolved, Resolver, Site, Wanted};
use crate::ast::{Expr, Word};
use crate::model::{Board, Condition, Model, Shuffle, Zone};

/// Each swap doubles the number of choices.
const MAX_SWAPS: usize = 8;

impl<'a> Resolver<'a> {
    /// Gives the model its shuffle of the pieces in `zone`, among the orders for which `condition` holds.
    pub(super) fn shuffle(&mut self, model: &mut Model, zone: &'a Expr, condition: Option<&'a Expr>) -> Resolved<()> {
        let cx = Context::new(Site::Position);
        let condition = condition.map_or(Ok(Condition::Always(true)), |condition| self.condition(condition, cx));
        let Zone::Fixed(squares) = self.zone(zone, cx)? else {
            return self.mismatch(zone, Wanted::FIXED_ZONE, "`rank 1`");
        };
        let Some(squares) = shuffled_squares(model, squares) else {
            let help = "name squares on which the sides' pieces, each of one plain letter, are mirror images; or one side's alone";
            return self.fail("bad-setup", zone.span, "the pieces here cannot be shuffled alike", help);
        };
        let earlier = model.shuffle.replace(Shuffle { squares, condition: condition? });
        if earlier.is_some() || !model.setups.is_empty() {
            return self.fail("duplicate", zone.span, "a shuffled game has no other setup", "remove one of them");
        }
        Ok(())
    }

    /// Gives the model one side's choice among `swaps`, whose squares are written for the first side.
    pub(super) fn setup(
        &mut self,
        model: &mut Model,
        game: &Description,
        chooser: &Word,
        swaps: &[[Word; 2]],
    ) -> Resolved<()> {
        let side = self.side(chooser)?;
        if model.shuffle.is_some() || model.setups.iter().any(|step| step.side == side) {
            let help = "give each side one `setup`, with all of its swaps";
            return self.fail("duplicate", chooser.span, format!("{} chooses twice", chooser.text), help);
        }
        if let Some([extra, _]) = swaps.get(MAX_SWAPS) {
            return self.fail("limit", extra.span, format!("a setup has at most {MAX_SWAPS} swaps"), "remove some");
        }
        let mut involved = SquareSet::EMPTY;
        let squares = self.each(swaps.as_flattened(), |this, word| {
            let written = this.square(word)?;
            let square = if side == Side::First { written } else { this.board.opposite(written) };
            if involved.contains(square) || model.diagram.cells[square.index()].is_none_or(|piece| piece.side != side) {
                let message = format!("{} has no piece left to swap on {}", chooser.text, game.grid().name(square));
                return this.fail("bad-setup", word.span, message, "name squares of its own start pieces, each once");
            }
            involved.toggle(square);
            Ok(square)
        })?;

        let (pairs, _) = squares.as_chunks::<2>();
        let choices = setup_choices(model, game, pairs, involved);
        model.setups.push(SetupStep { side, choices });
        Ok(())
    }
}

/// Each side that has pieces in the zone, with their squares. Both sides take one order, so the two lists match place
/// by place. `None` means that there are no pieces, that they do not stand alike, or that one has no plain letter.
fn shuffled_squares(model: &Model, zone: [SquareSet; 2]) -> Option<Vec<(Side, Vec<Square>)>> {
    let cells = &model.diagram.cells;
    let mut sides: Vec<(Side, Vec<Square>)> = Vec::new();
    for side in Side::BOTH {
        let own = zone[side.index()].filter(|at| cells[at.index()].is_some_and(|piece| piece.side == side));
        if !own.is_empty() {
            sides.push((side, own.into_iter().collect()));
        }
    }
    if let [(_, first), (_, second)] = &mut sides[..] {
        *second = counterparts(model, first, second.iter().copied().collect())?;
    }
    let mut pieces = sides.iter().flat_map(|(_, squares)| squares).filter_map(|at| cells[at.index()]);
    let has_second_face = pieces.any(|piece| model.pieces[piece.kind.index()].letter().len() > 1);
    if sides.is_empty() || has_second_face { None } else { Some(sides) }
}

/// The `second` side's squares in the order of the `first` side's, if the same kinds stand on them once the board is
/// mirrored between the sides, turned round, or mirrored from left to right.
fn counterparts(model: &Model, first: &[Square], second: SquareSet) -> Option<Vec<Square>> {
    let mirrored = Board { rotated: false, ..model.board };
    let turned = Board { rotated: true, ..model.board };
    let symmetries: [&dyn Fn(Square) -> Square; 3] =
        [&|at| mirrored.opposite(at), &|at| turned.opposite(at), &|at| mirrored.opposite(turned.opposite(at))];
    let kind = |at: &Square| model.diagram.cells[at.index()].map(|piece| piece.kind);
    let mut images = symmetries.into_iter().map(|symmetry| first.iter().copied().map(symmetry).collect::<Vec<_>>());
    images.find(|image| {
        image.iter().copied().collect::<SquareSet>() == second && image.iter().map(kind).eq(first.iter().map(kind))
    })
}

/// Each arrangement that some of the swaps give, once. Its name is the small letters on the `involved` squares.
fn setup_choices(model: &Model, game: &Description, pairs: &[[Square; 2]], involved: SquareSet) -> Vec<SetupChoice> {
    let mut choices: Vec<SetupChoice> = Vec::new();
    // Each bit says whether one pair is swapped.
    for taken in 0..1_u32 << pairs.len() {
        let swaps: Vec<[Square; 2]> =
            (0..pairs.len()).filter(|bit| taken >> bit & 1 != 0).map(|bit| pairs[bit]).collect();
        let mut cells = model.diagram.cells.clone();
        for [a, b] in &swaps {
            cells.swap(a.index(), b.index());
        }
        let pieces = involved.into_iter().filter_map(|square| cells[square.index()]);
        // The small letters are the second side's, whichever side chooses.
        let name: String = pieces.map(|piece| game.letter(Piece::new(Side::Second, piece.kind))).collect();
        if choices.iter().all(|choice| choice.name != name) {
            choices.push(SetupChoice { name, swaps });
        }
    }
    choices
}
