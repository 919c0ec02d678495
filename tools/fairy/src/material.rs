//! Fairy-Stockfish's estimate of whether a side lacks the material to win.
//!
//! It goes by classes of pieces, and is not always right: a rule file's `hopeless` rules are. But servers have ended
//! games by it, so the stand-in gives the same answers.
//!
//! A side has enough if it has any of these. A *helper* is another piece, of either side, that could hem the king in.
//!
//! | The side has | And needs besides |
//! |---|---|
//! | A piece in hand, a major piece, a pawn that can become one, or a piece that can take the flag | Nothing |
//! | A minor piece | Any helper |
//! | A colourbound piece | A helper that is not bound to the same colour |
//! | A king with unusual moves | That a stalemate wins |

use qigen_import::{Config, MaterialCounting, Outcome, PieceType};
use qigen_runtime::{Description, Kind, Piece, Position, Side, SquareSet, Variant};

use crate::piece_types::{Strength, strength};
use crate::regions::{mobility_region, sided_region};

/// What the estimate needs of a variant's options.
pub(crate) struct Material {
    /// Whether the game can be won in a way that needs no particular material.
    is_always_winnable: bool,
    /// Whether one piece is enough, since a check can win without a helper to hem the king in.
    needs_no_helper: bool,
    decisive_stalemate: DecisiveStalemate,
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
enum DecisiveStalemate {
    Never,
    /// If one side has more pieces than the other.
    IfCountsDiffer,
    Always,
}

/// What a kind can do towards one side's win.
#[derive(Clone, Copy)]
struct Role {
    is_king: bool,
    /// `None` if the kind can never threaten the enemy's king.
    strength: Option<Strength>,
    promotes: bool,
    can_take_flag: bool,
}

impl Material {
    /// `types` has the type of each kind of the `game`.
    pub fn new(config: &Config, types: &[PieceType], game: &Description) -> Self {
        let has_pseudo_royals = config.flag("extinctionPseudoRoyal");
        let is_major = |piece_type, side| strength_for(piece_type, side, config, game) == Some(Strength::Major);
        Self {
            is_always_winnable: config.flag("capturesToHand")
                || config.extinction_value().is_some() && !has_pseudo_royals
                || config.flag("nFoldRule") && config.outcome("nFoldValue") != Outcome::Draw,
            needs_no_helper: config.flag("checkCounting") || config.flag("makpongRule"),
            decisive_stalemate: DecisiveStalemate::of(config),
            has_pseudo_mate: has_pseudo_royals && config.outcome("checkmateValue") != Outcome::Draw,
            king_can_stalemate: Side::BOTH
                .map(|side| config.has_unusual_king() && can_meet_king(PieceType::KING, side, config, game)),
            can_promote_to_major: Side::BOTH
                .map(|side| config.promotion_choices(side).iter().any(|choice| is_major(choice, side))),
            roles: Side::BOTH
                .map(|side| types.iter().map(|&piece_type| Role::new(piece_type, side, config, game)).collect()),
        }
    }

    /// Whether a side lacks the material to win.
    pub fn is_lacking(&self, position: &Position<Variant>, side: Side) -> bool {
        let game = position.description();
        if self.is_always_winnable || game.kinds().any(|kind| position.in_hand(Piece::new(side, kind)) > 0) {
            return false;
        }
        let own = position.side(side);
        let with_role = |is_wanted: fn(Role) -> bool| self.pieces_with_role(position, side, is_wanted);
        let has_any = |pieces: SquareSet| !(own & pieces).is_empty();
        if has_any(with_role(|role| role.can_take_flag || role.strength == Some(Strength::Major)))
            || self.can_promote_to_major[side.index()] && has_any(with_role(|role| role.promotes))
        {
            return false;
        }

        let kings = with_role(|role| role.is_king);
        let harmless = own & with_role(|role| role.strength.is_none());
        let colourbound = with_role(|role| role.strength == Some(Strength::Colourbound));
        let unbound = position.occupied() & !kings & !harmless & !colourbound;
        let dark = colourbound.filter(|square| (game.grid().file(square) + game.grid().rank(square)).is_multiple_of(2));
        let has_both_colours = !dark.is_empty() && dark != colourbound;
        let stalemate_wins = self.stalemate_wins(position);
        let needs_no_helper = self.needs_no_helper || stalemate_wins;

        let colourbound_wins = has_any(colourbound) && (needs_no_helper || has_both_colours || !unbound.is_empty());
        let unbound_wins = has_any(unbound) && (needs_no_helper || (unbound | colourbound).len() > 1);
        let king_wins = has_any(kings) && stalemate_wins && self.king_can_stalemate[side.index()];
        !(colourbound_wins || unbound_wins || king_wins)
    }

    /// Returns both sides' pieces of the kinds that have a wanted role. All are classed by what they would be for
    /// `side`.
    fn pieces_with_role(&self, position: &Position<Variant>, side: Side, is_wanted: fn(Role) -> bool) -> SquareSet {
        let kinds = position.description().kinds().filter(|kind| is_wanted(self.roles[side.index()][kind.index()]));
        kinds.fold(SquareSet::EMPTY, |all, kind| all | of_both_sides(position, kind))
    }

    fn stalemate_wins(&self, position: &Position<Variant>) -> bool {
        let is_decisive = match self.decisive_stalemate {
            DecisiveStalemate::Never => false,
            DecisiveStalemate::IfCountsDiffer => position.side(Side::First).len() != position.side(Side::Second).len(),
            DecisiveStalemate::Always => true,
        };
        is_decisive || self.has_pseudo_mate && position.is_check()
    }
}

impl DecisiveStalemate {
    fn of(config: &Config) -> Self {
        let is_draw = config.outcome("stalemateValue") == Outcome::Draw;
        let goes_by_count = config.flag("stalematePieceCount");
        match config.material_counting() {
            None if is_draw => Self::Never,
            None if goes_by_count => Self::IfCountsDiffer,
            Some(MaterialCounting::Unweighted) if is_draw || goes_by_count => Self::IfCountsDiffer,
            Some(_) | None => Self::Always,
        }
    }
}

impl Role {
    fn new(piece_type: PieceType, side: Side, config: &Config, game: &Description) -> Self {
        let has_flag = sided_region(config, "flagRegion", side, game).is_some_and(|region| !region.is_empty());
        Self {
            is_king: piece_type == PieceType::KING,
            strength: strength_for(piece_type, side, config, game),
            promotes: config.types_for("promotionPawnTypes", side).contains(piece_type),
            can_take_flag: has_flag && config.one_type_for("flagPiece", side).is_none_or(|only| only == piece_type),
        }
    }
}

/// Returns the strength of a side's pieces of a type, or `None` if they can never threaten the enemy's king.
fn strength_for(piece_type: PieceType, side: Side, config: &Config, game: &Description) -> Option<Strength> {
    // A pseudo-royal piece that would explode by its own capture takes nothing.
    let would_explode = config.flag("extinctionPseudoRoyal")
        && config.flag("blastOnCapture")
        && config.types("extinctionPieceTypes").contains(piece_type);
    let can_threaten = piece_type != PieceType::KING && can_meet_king(piece_type, side, config, game) && !would_explode;
    can_threaten.then(|| strength(piece_type))
}

/// Whether a side's pieces of a type may go to any square on which the enemy's king may stand.
fn can_meet_king(piece_type: PieceType, side: Side, config: &Config, game: &Description) -> bool {
    let palace = mobility_region(config, PieceType::KING, !side, game);
    !(mobility_region(config, piece_type, side, game) & palace).is_empty()
}

/// Returns both sides' pieces of a kind.
pub(crate) fn of_both_sides(position: &Position<Variant>, kind: Kind) -> SquareSet {
    position.pieces(Piece::new(Side::First, kind)) | position.pieces(Piece::new(Side::Second, kind))
}
