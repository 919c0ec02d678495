//! The choices that are made in the start position before the first move.

use qigen_runtime::internal::{SetupChoice, SetupStep};
use qigen_runtime::{Description, Piece, Side, Square, SquareSet};

use super::{Context, Resolved, Resolver, Site, Wanted};
use crate::ast::{Expr, Word};
use crate::model::{Board, Condition, Model, Shuffle, Zone};

/// Each swap doubles the number of choices.
const MAX_SWAPS: usize = 8;

impl<'a> Resolver<'a> {
    /// Each side's pieces in the zone take the same order, so they must stand alike at the start.
    pub(super) fn shuffle(&mut self, model: &mut Model, zone: &'a Expr, condition: Option<&'a Expr>) -> Resolved<()> {
        let cx = Context::new(Site::Position);
        let condition = condition.map_or(Ok(Condition::Always(true)), |condition| self.condition(condition, cx));
        let Zone::Fixed(squares) = self.zone(zone, cx)? else {
            return self.mismatch(zone, Wanted::FIXED_ZONE, "`rank 1`");
        };
        let cells = &model.diagram.cells;
        let own = Side::BOTH
            .map(|side| squares[side.index()].filter(|at| cells[at.index()].is_some_and(|piece| piece.side == side)));
        let kinds =
            |squares: &[Square]| squares.iter().map(|at| cells[at.index()].map(|piece| piece.kind)).collect::<Vec<_>>();
        let mut sides: Vec<(Side, Vec<Square>)> =
            Side::BOTH.into_iter().map(|side| (side, own[side.index()].into_iter().collect())).collect();
        sides.retain(|(_, squares)| !squares.is_empty());
        if let [(_, first), (_, second)] = &mut sides[..] {
            let board = self.board;
            let (mirrored, turned) = (Board { rotated: false, ..board }, Board { rotated: true, ..board });
            let ways: [&dyn Fn(Square) -> Square; 3] =
                [&|at| mirrored.opposite(at), &|at| turned.opposite(at), &|at| mirrored.opposite(turned.opposite(at))];
            let images = ways.map(|image| first.iter().copied().map(image).collect::<Vec<_>>());
            let matching = images
                .into_iter()
                .find(|image| image.iter().copied().collect::<SquareSet>() == own[1] && kinds(image) == kinds(first));
            *second = matching.unwrap_or_default();
        }
        let has_face = |squares: &[Square]| {
            kinds(squares).into_iter().flatten().any(|kind| model.pieces[kind.index()].letters[0].len() > 1)
        };
        if sides.is_empty() || sides.iter().any(|(_, squares)| squares.is_empty() || has_face(squares)) {
            let help = "name squares on which the sides' pieces, each of one plain letter, are mirror images; or one side's alone";
            return self.fail("bad-setup", zone.span, "the pieces here cannot be shuffled alike", help);
        }
        if model.shuffle.replace(Shuffle { squares: sides, condition: condition? }).is_some()
            || !model.setups.is_empty()
        {
            return self.fail("duplicate", zone.span, "a shuffled game has no other setup", "remove one of them");
        }
        Ok(())
    }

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

        let mut choices: Vec<SetupChoice> = Vec::new();
        for taken in 0..1_u32 << swaps.len() {
            let pairs = squares.as_chunks::<2>().0.iter().enumerate();
            let swaps: Vec<[Square; 2]> = pairs.filter(|(i, _)| taken >> i & 1 != 0).map(|(_, &pair)| pair).collect();
            let mut cells = model.diagram.cells.clone();
            swaps.iter().for_each(|[a, b]| cells.swap(a.index(), b.index()));
            let pieces = involved.into_iter().filter_map(|square| cells[square.index()]);
            let name: String = pieces.map(|piece| game.letter(Piece::new(Side::Second, piece.kind))).collect();
            if choices.iter().all(|choice| choice.name != name) {
                choices.push(SetupChoice { name, swaps });
            }
        }
        model.setups.push(SetupStep { side, choices });
        Ok(())
    }
}
