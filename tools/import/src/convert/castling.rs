//! Castling, and how the rights to it are lost.
//!
//! A right is the mark `unmoved` on the king's partner, which goes when that piece moves. The king loses all its rights
//! when it moves, which is said in one of the three ways of [`KingsRight`].

use qigen_runtime::Side;

use super::expr::Expr;
use super::kinds::Kind;
use super::shared_names::{LONG_CASTLING, SHORT_CASTLING};
use super::zones::SidedRegion;
use super::{Converted, Converter};
use crate::region::Region;
use crate::rule_file::{Path, Statement};
use crate::sides::{BySide, either, letter_for};
use crate::squares::Square;
use crate::types::{PieceType, TypeSet};

/// The zone of the rank on which a side castles.
const CASTLING_RANK: &str = "castling-rank";
/// The zone of the square from which a king castles.
const THRONE: &str = "throne";
/// The rule that drops the marks that can no longer serve.
const LAPSE: &str = "lapse";

/// One of the two ways to castle.
struct Wing {
    /// The wing's letter in `castlingWins`, for the second side.
    letter: char,
    rule: &'static str,
    /// The direction in which the king goes.
    way: &'static str,
    /// The option with the file on which the king lands.
    landing: &'static str,
    /// The step from there to the partner's landing, in files.
    inward: i32,
}

const WINGS: [Wing; 2] = [
    Wing { letter: 'k', rule: SHORT_CASTLING, way: "right", landing: "castlingKingsideFile", inward: -1 },
    Wing { letter: 'q', rule: LONG_CASTLING, way: "left", landing: "castlingQueensideFile", inward: 1 },
];

/// How the rules know the king that may still castle.
enum KingsRight {
    /// It is its side's only one, and its first move unmarks all partners.
    OnlyKing,
    /// Another king may come to the castling rank, so the first is known by this zone of its square. A move from there
    /// unmarks all partners.
    OnSquare(Expr),
    /// It has the mark itself: in a shuffled game with several kings, and where the mark is the right to gate too.
    Marked,
}

impl Converter<'_> {
    pub(super) fn castling(&mut self) -> Converted {
        let kings: Vec<Kind> = self.kinds.iter().filter(|kind| self.may_castle(kind)).cloned().collect();
        if !kings.is_empty() || self.has_gates() {
            self.output.add(Statement::mark_until_moved("unmoved"));
        }
        self.refuse_if(kings.len() > 1, "castlingKingPiece", "only one kind of piece can castle")?;
        let Some(king) = kings.first() else { return Ok(()) };
        self.check_castling(king)?;

        let right = self.choose_kings_right(king);
        let rank = self.define_zone(CASTLING_RANK, &format!("rank {}", self.config.number("castlingRank") + 1));
        let origin = match &right {
            KingsRight::OnlyKing => format!(", from {rank}"),
            KingsRight::OnSquare(square) => format!(", from {square}"),
            KingsRight::Marked => format!(", from {rank}, from unmoved"),
        };
        for wing in &WINGS {
            self.castle(king, wing, &origin)?;
        }
        match &right {
            KingsRight::OnlyKing => self.lose_rights_with_king(king),
            KingsRight::OnSquare(square) => self.lose_rights_with_square(king, square),
            // Gating sees to the marks, which then serve it too.
            KingsRight::Marked if self.has_gates() => {}
            KingsRight::Marked => self.drop_idle_marks(None),
        }
        self.opposite_castling(king)?;
        self.rights_by_drops(king)
    }

    /// Whether a kind is one that castles, for a side that can have the right.
    pub(super) fn may_castle(&self, kind: &Kind) -> bool {
        either(|side| self.castles_for(kind, side))
    }

    pub(super) fn has_castling(&self) -> bool {
        self.castling_king().is_some()
    }

    /// Returns the types that a king may castle with. Those of either side will do for both, since only a side's own
    /// have the mark.
    pub(super) fn partner_types(&self) -> TypeSet {
        self.config.types_for_either("castlingRookPieces")
    }

    /// Returns the zone of the pieces that a king may castle with, or `None` if the game has none.
    fn partners(&self) -> Option<Expr> {
        self.pieces_of(self.partner_types())
    }

    fn castling_king(&self) -> Option<&Kind> {
        self.kinds.iter().find(|kind| self.may_castle(kind))
    }

    fn castles_for(&self, kind: &Kind, side: Side) -> bool {
        let gains_right = self.gains_rights_by_drops() && kind.in_hand[side] && self.partners().is_some();
        self.config.one_type_for("castlingKingPiece", side) == Some(kind.piece_type)
            && kind.at_start[side] > 0
            && (gains_right || !self.rights[side].rooks.is_empty())
    }

    /// Whether a dropped king gives rights. Fairy-Stockfish grants those even if `castling` is off.
    fn gains_rights_by_drops(&self) -> bool {
        self.config.flag("castlingDroppedPiece") && self.config.flag("pieceDrops")
    }

    fn check_castling(&self, king: &Kind) -> Converted {
        self.refuse_if(
            self.board.is_rotated,
            "castling",
            "castling is not converted beside pieces that move differently to left and right, as Betza such as `rlbK` does",
        )?;
        let has_true_king = |side| self.kinds_of_type(PieceType::KING).any(|kind| kind.on_board[side]);
        self.refuse_if(
            king.piece_type != PieceType::KING && either(|side| self.castles_for(king, side) && has_true_king(side)),
            "castlingKingPiece",
            "Fairy-Stockfish lets no other piece castle for a side that has a true king",
        )?;
        self.refuse_if(
            self.kinds_of(self.partner_types()).any(Kind::is_royal),
            "castlingRookPieces",
            "Fairy-Stockfish does not castle with a partner while that is royal, which is not converted",
        )?;
        let is_ambiguous = |side| self.rights[side].has_several_kings && !self.rights[side].rooks.is_empty();
        self.refuse_if(
            self.config.flag("chess960") && either(is_ambiguous),
            "chess960",
            "castling is not converted for a shuffled start with several kings",
        )
    }

    /// Chooses how the king's right is known, and defines the zone for that if it needs one.
    fn choose_kings_right(&mut self, king: &Kind) -> KingsRight {
        let may_be_several =
            king.piece_type != PieceType::KING && either(|side| self.may_have_several(king.piece_type, side));
        if self.has_gates() || may_be_several && self.config.flag("chess960") {
            return KingsRight::Marked;
        }
        if may_be_several && let Some(square) = self.name_regions(THRONE, &self.kings_squares()) {
            return KingsRight::OnSquare(square);
        }
        KingsRight::OnlyKing
    }

    /// Returns the square from which each side's king castles.
    fn kings_squares(&self) -> SidedRegion {
        let rank = self.config.number("castlingRank");
        let file_of_drop = self.gains_rights_by_drops().then(|| self.config.number("castlingKingFile"));
        SidedRegion(BySide::new(|side| {
            let rights = &self.rights[side];
            let file = if rights.rooks.is_empty() { file_of_drop } else { rights.king };
            Some(Region::single(Square { rank, file: file? }))
        }))
    }

    /// Adds the rule for one wing. `origin` has the clauses that say where the king must stand.
    fn castle(&mut self, king: &Kind, wing: &Wing, origin: &str) -> Converted {
        let landing = Square { rank: self.config.number("castlingRank"), file: self.config.number(wing.landing) };
        let partners_landing = Square { file: landing.file + wing.inward, ..landing };
        let files = 0..self.board.files;
        let is_on_board = files.contains(&landing.file) && files.contains(&partners_landing.file);
        self.refuse_if(!is_on_board, wing.landing, "the king or its partner would land off the board")?;

        let mut partners = self.partners().unwrap_or_default();
        if !self.has_gates() {
            partners = self.define_zone("castles", partners.as_str());
        }
        let mut clauses =
            format!("{origin}, to unmoved, meets {partners}, lands on {landing}, partner lands on {partners_landing}");
        // Without any royal piece, `safely` asks nothing.
        if king.is_royal() || !self.has_royals() {
            clauses += ", safely";
        }
        if self.is_petrifying_royal(king) {
            // The enemy's king cannot take this one, but Fairy-Stockfish counts its attacks on the way.
            let way = format!("(origin | between) & not ({landing} | {}ward of {landing})", wing.way);
            clauses += &format!(", if no ({way} & range of enemy {})", king.name);
        }
        self.output.add_rule(&king.name, Statement::moves(wing.rule, &Path::along("slide", wing.way), &clauses));
        Ok(())
    }

    /// Under `oppositeCastling`, to castle on a wing takes away the enemy's right on the same one.
    fn opposite_castling(&mut self, king: &Kind) -> Converted {
        if !self.config.flag("oppositeCastling") {
            return Ok(());
        }
        self.refuse_if(self.has_gates(), "oppositeCastling", "it is not converted beside gating")?;
        for Wing { rule, way, .. } in &WINGS {
            let same_wing = format!("enemy piece & {way}ward of enemy ({} & {CASTLING_RANK})", king.name);
            let bar = Statement::on(&format!("bar-{rule}"), rule, &format!("unmarks {same_wing} as unmoved"));
            self.output.add_rule(&king.name, bar);
        }
        Ok(())
    }

    /// Takes away a side's rights when its only king moves, and where it matters, when that is taken. A pass keeps
    /// them.
    fn lose_rights_with_king(&mut self, king: &Kind) {
        let name = &king.name;
        let moves = Self::moves_but_passes(self.passes_with(king));
        self.output.add_rule(name, Statement::on("forfeit", &moves, "unmarks piece as unmoved"));
        // Only a blast can take a royal king. Once any other is gone, no rule but `castlingWins` asks for the marks.
        let loss_matters =
            if king.is_royal() { self.config.flag("blastOnCapture") } else { self.config.castling_wins().is_some() };
        if loss_matters {
            let clauses = format!("if no enemy {name}, unmarks enemy piece as unmoved");
            self.output.add(Statement::after("fallout", "capture", &clauses));
        }
    }

    /// Takes away a side's rights when the king on its `square` moves, is taken, or is lost in its own side's blast.
    fn lose_rights_with_square(&mut self, king: &Kind, square: &Expr) {
        let name = &king.name;
        let moves = Self::moves_but_passes(self.passes_with(king));
        let clauses = format!("from {square}, unmarks piece as unmoved");
        self.output.add_rule(name, Statement::on("forfeit", &moves, &clauses));

        let clauses = format!("if no enemy ({name} & {square}), unmarks enemy piece as unmoved");
        self.output.add(Statement::after("dethrone", "capture", &clauses));
        if self.config.flag("blastOnCapture") {
            let clauses = format!("if no ({name} & {square}), unmarks piece as unmoved");
            self.output.add(Statement::after("abdicate", "capture", &clauses));
        }
    }

    /// Drops the marks that can no longer serve for castling, so that they do not tell equal positions apart. With a
    /// `condition`, that is done only for a side for which it holds.
    pub(super) fn drop_idle_marks(&mut self, condition: Option<&str>) {
        let mut idle = "piece".to_owned();
        if let Some(Kind { name: king, .. }) = self.castling_king()
            && let Some(partners) = self.partners()
        {
            let rook = partners.factor();
            let castlers = format!("{king} & rank of ({rook} & unmoved) | {rook} & rank of ({king} & unmoved)");
            idle = format!("piece & not {}", self.define_zone("castlers", &castlers));
        }
        let if_own = condition.map(|condition| format!("if {condition}, ")).unwrap_or_default();
        self.output.add(Statement::after(LAPSE, "move", &format!("{if_own}unmarks {idle} as unmoved")));
        if self.has_castling() {
            let if_enemy = condition.map(|condition| format!("if enemy {condition}, ")).unwrap_or_default();
            let clauses = format!("{if_enemy}unmarks enemy ({idle}) as unmoved");
            self.output.add(Statement::after("bereave", "capture", &clauses));
        }
    }

    /// Under `castlingDroppedPiece`, a king on its usual square and a partner in a corner gain the right by any drop.
    fn rights_by_drops(&mut self, king: &Kind) -> Converted {
        let config = self.config;
        if !self.gains_rights_by_drops() {
            return Ok(());
        }
        let partners_for = |side| config.types_for("castlingRookPieces", side);
        self.refuse_if(
            !config.flag("mustDrop")
                || config.flag("capturesToHand")
                || partners_for(Side::First) != partners_for(Side::Second)
                || self.has_gates()
                || config.flag("chess960"),
            "castlingDroppedPiece",
            "it is converted only where all drops come first, for the same partners, and without gating or a shuffle",
        )?;
        let rank = config.number("castlingRank");
        let usual_square = Square { rank, file: config.number("castlingKingFile") };
        let corners = format!("{} | {}", Square { rank, file: 0 }, Square { rank, file: self.board.files - 1 });
        let partners = self.partners().unwrap_or_default().factor();
        let clauses = format!("if {} on {usual_square}, marks {partners} & ({corners}) as unmoved", king.name);
        self.output.add(Statement::after("rights", "drop", &clauses));
        Ok(())
    }

    /// A side wins by castling on one of its wings in `castlingWins`, and loses once it no longer can.
    pub(super) fn castling_wins(&mut self) -> Converted {
        let Some(letters) = self.config.castling_wins() else { return Ok(()) };
        // The other two ways of `KingsRight` each leave one of these in the game.
        let is_only_king = !self.has_gates() && !self.output.has_statement(LAPSE) && !self.output.has_statement(THRONE);
        let cause = "it is converted only where one king a side may castle, without gating";
        let king =
            self.castling_king().filter(|_| is_only_king).ok_or_else(|| self.config.remark("castlingWins", cause))?;
        let mut wins = Vec::new();
        let mut losses = Vec::new();
        for side in Side::BOTH {
            let side_name = &self.side_names[side];
            let wings: Vec<&Wing> =
                WINGS.iter().filter(|wing| letters.contains(letter_for(wing.letter, side))).collect();
            let partners = match wings[..] {
                [] => continue,
                [wing] => format!("unmoved & {}ward of {}", wing.way, king.name),
                [_, _, ..] => "unmoved".to_owned(),
            };
            wins.extend(wings.iter().map(|wing| format!("{side_name}'s {}", wing.rule)));
            losses.push(format!("((piece for {side_name}) and no ({partners}))"));
        }
        self.output.add(Statement::condition("stripped", &losses.join(" or ")));
        self.output.add(Statement::end("castled", &format!("({}) and not to move", wins.join(" or ")), "win"));
        self.output.add(Statement::end("right-lost", "stripped and (not to move or not enemy stripped)", "loss"));
        Ok(())
    }
}
