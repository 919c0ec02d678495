//! Changing a position so that a square comes into a zone, or leaves it.

use qigen_rules_dsl::model::{Extent, Zone};
use qigen_runtime::internal::{Label, Mark, Who, burn};
use qigen_runtime::{Square, SquareSet};

use crate::witness::builder::Builder;

/// The fuel for finding the room of one part of a zone. An image takes a step for each square instead.
const ROOM_FUEL: u64 = 2;

/// Where pieces are taken to be able to stand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Placement {
    /// Only where play could bring them.
    Likely,
    Anywhere,
}

impl Builder<'_> {
    /// Tries to bring one more square into a zone.
    pub(super) fn add_member(&mut self, zone: &Zone) {
        let others = !self.squares(zone);
        if let Some(square) = self.pick_for(zone, others) {
            self.set_member(zone, square, true);
        }
    }

    /// Tries to bring a square into a zone, or to take it out.
    pub(super) fn set_member(&mut self, zone: &Zone, square: Square, is_in: bool) {
        if self.is_exhausted() || self.squares(zone).contains(square) == is_in {
            return;
        }
        let side = self.side;
        match (zone, is_in) {
            (Zone::Fixed(_) | Zone::Origin | Zone::Target | Zone::Along(_) | Zone::Waypoint(_), _) => {}
            (Zone::Pieces(whose, kinds), true) => {
                let owner = whose.map_or_else(|| self.any_side(), |who| who.of(side));
                self.put_one_of(owner, *kinds, square);
            }
            (Zone::Pieces(_, kinds), false) => {
                // A royal piece usually goes elsewhere. But a zone of only royal pieces may be asking whether any is
                // left.
                if kinds.without(self.model.royal_kinds()).is_empty() && self.one_in(2) {
                    self.take_off(square);
                } else {
                    self.clear(square);
                }
            }
            (Zone::Marked(Label { sort: Mark::Neutral, .. }, _), false) => self.clear(square),
            (Zone::Marked(label, _), false) => *self.diagram.extras.labelled_mut(*label) &= !SquareSet::single(square),
            (Zone::Marked(label, who), true) => self.add_mark(*label, *who, square),
            (Zone::Image(map, inner), _) => {
                // The square is in the image if any of these is in the inner zone.
                let images = &map.images[side.index()];
                let sources = self.model.board.squares.filter(|source| images[source.index()].contains(square));
                if !is_in {
                    for source in sources & self.squares(inner) {
                        self.set_member(inner, source, false);
                    }
                } else if let Some(source) = self.pick_for(inner, sources) {
                    self.set_member(inner, source, true);
                }
            }
            (Zone::Not(inner), _) => self.set_member(inner, square, !is_in),
            // Both parts must change. To mend one may spoil the other, so each is mended twice.
            (Zone::And(a, b), true) | (Zone::Or(a, b), false) => {
                let mut parts = [a, b];
                qigen_dice::shuffle(self.rng, &mut parts);
                for part in parts.into_iter().chain(parts) {
                    self.set_member(part, square, is_in);
                }
            }
            // One part is enough, so the second is tried only if the first did not help.
            (Zone::And(a, b), false) | (Zone::Or(a, b), true) => {
                let mut parts = [a, b];
                qigen_dice::shuffle(self.rng, &mut parts);
                for part in parts {
                    let is_done = self.squares(zone).contains(square) == is_in;
                    if !is_done && (!is_in || self.room(part, Placement::Anywhere).contains(square)) {
                        self.set_member(part, square, is_in);
                    }
                }
            }
            (Zone::Relation(relation), _) => self.set_related(relation, square, is_in),
        }
    }

    /// Tries to give a square a mark, and the piece that such a mark needs.
    fn add_mark(&mut self, label: Label, who: Who, square: Square) {
        // In a game that keeps no victims, no piece counts as changed.
        if label == Label::CHANGED && !self.model.marks.contains(&Mark::Changed) {
            return;
        }
        match label.sort {
            Mark::Neutral if self.locked.contains(square) => return,
            Mark::Neutral => {
                self.clear(square);
                let tag = label.tag.or(self.model.neutrals.first().and_then(|neutral| neutral.tag));
                self.diagram.extras.add_neutral(tag, square);
            }
            Mark::OnePly => {}
            Mark::UntilMoved | Mark::Changed => {
                self.set_member(&Zone::Pieces(Some(who), self.model.all_kinds()), square, true);
            }
        }
        *self.diagram.extras.labelled_mut(label) |= SquareSet::single(square);
    }

    /// One of some squares that could be in a zone, and best a likely and empty one. `None` means that none could.
    pub(super) fn pick_for(&mut self, zone: &Zone, among: SquareSet) -> Option<Square> {
        let likely = self.room(zone, Placement::Likely) & among;
        let possible = self.room(zone, Placement::Anywhere) & among;
        let choices = [likely & self.empty_squares(), likely & !self.locked, likely, possible];
        self.pick(choices.into_iter().find(|squares| !squares.is_empty())?)
    }

    /// The squares that could be in a zone in some position, for the current side and move. This is only an estimate.
    pub(super) fn room(&self, zone: &Zone, placement: Placement) -> SquareSet {
        let board = self.model.board.squares;
        let side = self.side;
        if !burn(if matches!(zone, Zone::Image(..)) { board.len() as u64 } else { ROOM_FUEL }) {
            return SquareSet::EMPTY;
        }
        match zone {
            Zone::Fixed(squares) => squares[side.index()],
            Zone::Origin => self.ends.into_iter().map(|(origin, _)| origin).collect(),
            Zone::Target | Zone::Waypoint(_) => self.ends.into_iter().map(|(_, target)| target).collect(),
            Zone::Pieces(Some(who), kinds) if placement == Placement::Likely => {
                self.likely_squares(who.of(side), *kinds)
            }
            Zone::Along(ruler) => self.ends.map_or(SquareSet::EMPTY, |(origin, target)| ruler.squares(origin, target)),
            Zone::Pieces(..) | Zone::Marked(..) => board,
            Zone::Image(map, inner) => map.apply(side, self.room(inner, placement)),
            Zone::Not(inner) => {
                // Only squares that the move alone puts in the inner zone can be ruled out.
                let certain =
                    self.ends.and_then(|(origin, target)| inner.squares_for_move(board, side, origin, Some(target)));
                board & !certain.unwrap_or_default()
            }
            Zone::And(a, b) => self.room(a, placement) & self.room(b, placement),
            Zone::Or(a, b) => self.room(a, placement) | self.room(b, placement),
            Zone::Relation(relation) => match relation.extent() {
                Extent::Operand(operand) => self.room(operand, placement),
                Extent::PiecesOf(_) | Extent::Board => board,
            },
        }
    }
}
