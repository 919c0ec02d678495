//! The reason why a move is refused.

use crate::rules::PositionState;
use crate::spelling::Spelling;
use crate::{Kind, Move, Piece, Position, Rules, Square};

impl<R: Rules> Position<R> {
    /// Why no legal move has these parts.
    pub(crate) fn refusal(&self, written: &Spelling) -> String {
        let (game, side, target) = (self.description(), self.turn(), written.target);
        let (to, mover) = (game.grid().name(target), game.side_name(side));
        if let Some(outcome) = self.outcome() {
            return format!("the game has ended ({})", outcome.reason());
        }
        let is_given = |mv: &Move| self.rules.rule(&self.state, *mv).is_some();
        if let Some(mv) = game.moves_written(written).find(is_given) {
            return self.second_action_refusal(mv).unwrap_or_else(|| self.judgement(game.coding().first(mv)));
        }
        let Some(origin) = written.origin else {
            let kind = game.kind_of_letter(written.prefix.trim_start_matches('+')).unwrap_or(Kind::new(0));
            return match self.in_hand(Piece::new(side, kind)) {
                0 if game.0.stores.hands => format!("{mover} has no {} in hand", game.kind_name(kind)),
                _ => format!("no rule lets {mover} drop `{}` on {to}", written.prefix),
            };
        };
        let from = game.grid().name(origin);
        let Some(piece) = self.piece_at(origin) else { return format!("no piece stands on {from}") };
        let kind = game.kind_name(piece.kind);
        let forms: Vec<String> = game
            .moves_between(written.origin, target)
            .filter(is_given)
            .map(|mv| format!("`{}`", game.spell(mv)))
            .collect();
        if piece.side != side {
            format!("the {kind} on {from} is {}'s, and {mover} is to move", game.side_name(piece.side))
        } else if !forms.is_empty() {
            format!("the {kind}'s move from {from} to {to} is written {}", forms.join(" or "))
        } else if origin == target {
            format!("no rule lets the {kind} on {from} spend a move there")
        } else if let Some(neutral) = self.neutral_at(target) {
            format!("the {neutral} stands on {to}")
        } else if self.side(side).contains(target) {
            format!("{mover}'s own piece stands on {to}")
        } else {
            format!("no rule lets the {kind} on {from} go to {to}")
        }
    }

    /// Why a move is not legal, if its first action is.
    fn second_action_refusal(&self, mv: Move) -> Option<String> {
        let (game, first) = (self.description(), self.description().coding().first(mv));
        let legal = self.legal_moves().into_iter().filter(|&other| game.coding().first(other) == first);
        let example = game.spell(legal.max()?);
        let Some((second_piece, square)) = game.second_piece(mv) else {
            return Some(format!("a second action must follow, as in `{example}`"));
        };
        let name = match second_piece.kind {
            Some(kind) => game.kind_name(kind),
            None => &game.neutral(second_piece.tag)?.name,
        };
        let at = game.grid().name(square);
        Some(match self.after(first).occupied().contains(square) {
            true => format!("{at} is not empty for the {name}"),
            false => format!("the {name} may not follow on {at}; `{example}` is legal"),
        })
    }

    /// Why a move that some rule gives is not legal.
    fn judgement(&self, mv: Move) -> String {
        let (game, side, after) = (self.description(), self.turn(), self.after(mv));
        let (mover, royal) = (game.side_name(side), game.royal_name());
        if self.rules.in_check(&after.state, side) {
            let attackers = after.royals(side).flat_map(|square| after.attackers(!side, square));
            let names: Vec<String> = attackers.into_iter().map(|square| after.mention(square)).collect();
            return format!("it leaves {mover}'s {royal} in check from {}", names.join(" and "));
        }
        if let Some(forbid) = self.rules.forbidden(&after.state, mv) {
            return format!("the rule `{}` forbids it", game.0.forbids[forbid]);
        }
        if after.royals(side).len() > game.0.royal_limit {
            return format!("{mover} may have at most {} of the {royal}", game.0.royal_limit);
        }
        let key = after.state.status().key;
        let is_alike = |position: Self| position.state.status().key == key && position.has_board_of(&after);
        let same = |other: &Move| is_alike(self.after(*other));
        match self.legal_moves().iter().copied().find(same) {
            Some(other) if game.spell(other) != game.spell(mv) => format!("it is written `{}`", game.spell(other)),
            Some(_) => "it was made for another position".to_owned(),
            None => {
                let action = &game.0.actions[mv.action()];
                let causes = [
                    action.safely.then(|| format!("the {} would not be safe on its way", game.kind_name(action.kind))),
                    (!game.0.second_pieces.is_empty()).then(|| "it has no legal second action".to_owned()),
                    (!game.0.compels.is_empty())
                        .then(|| format!("another move is compulsory (`{}`)", game.0.compels.join("`, `"))),
                ];
                let causes: Vec<String> = causes.into_iter().flatten().collect();
                if causes.is_empty() { "it is not legal here".to_owned() } else { causes.join(", or ") }
            }
        }
    }

    /// A piece as a sentence names it: `the cannon on h3`.
    pub(crate) fn mention(&self, square: Square) -> String {
        let game = self.description();
        let kind = self.piece_at(square).map_or("point", |piece| game.kind_name(piece.kind));
        format!("the {kind} on {}", game.grid().name(square))
    }
}
