//! Fairy-Stockfish's estimate of whether a side lacks the material to win.
//!
//! It goes by classes of pieces, and is not always right: a rule file's `hopeless` rules are. But servers have ended games
//! by it, so the stand-in gives the same answers.

use qigen_import::{Config, MaterialCounting, Outcome, PieceType};
use qigen_runtime::{Description, Kind, Piece, Position, Side, SquareSet, Variant};

use crate::options::{mobility_region, sided_region};
use crate::piece_types::{Strength, strength};

pub(crate) struct Material {
    /// Whether the game can be won in a way that needs no particular material.
    is_always_winnable: bool,
    /// Whether one piece is enough, since a check can win without a helper to hem the king in.
    needs_no_helper: bool,
    stalemate: Stalemate,
    /// Whether a stalemate is a mate when a pseudo-royal piece is attacked.
    has_pseudo_mate: bool,
    /// By side: whether a king that moves unlike chess's could stalemate the other alone.
    king_can_stalemate: [bool; 2],
    /// By side: whether a pawn can become a piece that mates.
    can_promote_to_major: [bool; 2],
    /// By side, and then by kind.
    roles: [Vec<Role>; 2],
}

/// When a stalemate is not a draw.
#[derive(Clone, Copy)]
enum Stalemate {
    Never,
    IfArmiesDiffer,
    Always,
}

#[derive(Clone, Copy)]
struct Role {
    is_king: bool,
    /// None if it can never threaten the enemy's king.
    strength: Option<Strength>,
    promotes: bool,
    can_take_flag: bool,
}

impl Material {
    pub fn new(config: &Config, slots: &[PieceType], game: &Description) -> Self {
        let is_pseudo_royal = config.flag("extinctionPseudoRoyal");
        let can_meet_king = |slot, side: Side| {
            let palace = mobility_region(config, PieceType::KING, !side, game);
            !(mobility_region(config, slot, side, game) & palace).is_empty()
        };
        let strength_of = |slot, side| {
            let would_explode =
                is_pseudo_royal && config.flag("blastOnCapture") && config.types("extinctionPieceTypes").contains(slot);
            (slot != PieceType::KING && can_meet_king(slot, side) && !would_explode).then(|| strength(slot))
        };
        let role = |slot, side: Side| Role {
            is_king: slot == PieceType::KING,
            strength: strength_of(slot, side),
            promotes: config.types_for("promotionPawnTypes", side).contains(slot),
            can_take_flag: sided_region(config, "flagRegion", side, game).is_some_and(|region| !region.is_empty())
                && config.one_type_for("flagPiece", side).is_none_or(|bearer| bearer == slot),
        };
        let has_odd_king = config.has_unusual_king();
        Self {
            is_always_winnable: config.flag("capturesToHand")
                || config.extinction_value().is_some() && !is_pseudo_royal
                || config.flag("nFoldRule") && config.outcome("nFoldValue") != Outcome::Draw,
            needs_no_helper: config.flag("checkCounting") || config.flag("makpongRule"),
            stalemate: Stalemate::of(config),
            has_pseudo_mate: is_pseudo_royal && config.outcome("checkmateValue") != Outcome::Draw,
            king_can_stalemate: Side::BOTH.map(|side| has_odd_king && can_meet_king(PieceType::KING, side)),
            can_promote_to_major: Side::BOTH.map(|side| {
                let choices = config.promotion_choices(side);
                choices.iter().any(|slot| strength_of(slot, side) == Some(Strength::Major))
            }),
            roles: Side::BOTH.map(|side| slots.iter().map(|&slot| role(slot, side)).collect()),
        }
    }

    pub fn is_lacking(&self, position: &Position<Variant>, side: Side) -> bool {
        let game = position.description();
        if self.is_always_winnable || game.kinds().any(|kind| position.in_hand(Piece::new(side, kind)) > 0) {
            return false;
        }
        let own = position.side(side);
        // Both sides' pieces are classed by what they would be for this one.
        let with_role = |is_wanted: &dyn Fn(Role) -> bool| {
            let kinds = game.kinds().filter(|kind| is_wanted(self.roles[side.index()][kind.index()]));
            kinds.fold(SquareSet::EMPTY, |all, kind| all | of_both_sides(position, kind))
        };
        let has = |is_wanted: &dyn Fn(Role) -> bool| !(own & with_role(is_wanted)).is_empty();
        if has(&|role| role.can_take_flag || role.strength == Some(Strength::Major))
            || self.can_promote_to_major[side.index()] && has(&|role| role.promotes)
        {
            return false;
        }

        let idle = with_role(&|role| role.is_king) | own & with_role(&|role| role.strength.is_none());
        let colourbound = with_role(&|role| role.strength == Some(Strength::Colourbound));
        let free = position.occupied() & !idle & !colourbound;
        let stalemate_wins = self.stalemate_wins(position);
        let needs_no_helper = self.needs_no_helper || stalemate_wins;
        let dark = colourbound.filter(|square| (game.grid().file(square) + game.grid().rank(square)).is_multiple_of(2));
        let has_both_colours = !dark.is_empty() && dark != colourbound;

        let colourbound_wins =
            !(own & colourbound).is_empty() && (needs_no_helper || has_both_colours || !free.is_empty());
        let free_wins = !(own & free).is_empty() && (needs_no_helper || (free | colourbound).len() > 1);
        let king_wins = stalemate_wins && self.king_can_stalemate[side.index()] && has(&|role| role.is_king);
        !(colourbound_wins || free_wins || king_wins)
    }

    fn stalemate_wins(&self, position: &Position<Variant>) -> bool {
        let is_decisive = match self.stalemate {
            Stalemate::Never => false,
            Stalemate::IfArmiesDiffer => position.side(Side::First).len() != position.side(Side::Second).len(),
            Stalemate::Always => true,
        };
        is_decisive || self.has_pseudo_mate && position.is_check()
    }
}

impl Stalemate {
    fn of(config: &Config) -> Self {
        let is_draw = config.outcome("stalemateValue") == Outcome::Draw;
        match config.material_counting() {
            None | Some(MaterialCounting::Unweighted) if !is_draw && config.flag("stalematePieceCount") => {
                Self::IfArmiesDiffer
            }
            None if is_draw => Self::Never,
            Some(MaterialCounting::Unweighted) if is_draw => Self::IfArmiesDiffer,
            _ => Self::Always,
        }
    }
}

fn of_both_sides(position: &Position<Variant>, kind: Kind) -> SquareSet {
    position.pieces(Piece::new(Side::First, kind)) | position.pieces(Piece::new(Side::Second, kind))
}
