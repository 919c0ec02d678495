//! Which pieces can be in check.
//!
//! The true king always can. Under `extinctionPseudoRoyal`, so can a side's last few pieces of a type that must not die
//! out, which Fairy-Stockfish calls *pseudo-royal*. Under `dupleCheck`, several of those are in check if all are
//! attacked.
//!
//! A rule file must say how many royal pieces a side can have, so this module also bounds their number. A *crowning* is
//! a promotion by which a common piece turns over into a royal one.

use qigen_runtime::Side;

use super::expr::RING;
use super::kinds::Kind;
use super::shared_names::{FACING, PASS};
use super::{Converted, Converter};
use crate::rule_file::Statement;
use crate::sides::{Sides, both, either};
use crate::types::{PieceType, TypeSet};
use crate::values::Outcome;

const OPTION: &str = "extinctionPseudoRoyal";

/// The most that `royal up to` takes.
const MAX_ROYALS: i32 = 256;

/// What a game's royal pieces are, taken together.
struct Royals {
    /// The royal types of which the game has a kind.
    types: TypeSet,
    /// The most pieces of those types that a side can have.
    most: i32,
    /// Whether `dupleCheck` is on, and there are pseudo-royal pieces for it.
    is_duple: bool,
}

/// A kind that is not royal, and the royal one into which it turns over.
struct Crowning<'a> {
    plain: &'a Kind,
    crowned: &'a Kind,
}

impl Converter<'_> {
    pub(super) fn royalty(&mut self) -> Converted {
        self.refuse_if(
            self.config.flag(OPTION) && self.config.types("extinctionPieceTypes") == TypeSet::ALL,
            OPTION,
            "it is not converted for `extinctionPieceTypes = *`",
        )?;
        let royals = self.royals();
        self.check_numbers(&royals)?;
        self.check_blasts_and_stones(&royals)?;
        self.check_royal_promotions(&royals)?;
        self.refuse_if(
            royals.most > 1 && self.has_bikjang(),
            "bikjangRule",
            "it is not converted beside pseudo-royal pieces",
        )?;
        for index in 0..self.kinds.len() {
            if royals.types.contains(self.kinds[index].piece_type) {
                self.kinds[index].royalty = Some(self.royal_terms(&self.kinds[index], &royals));
            }
        }
        Ok(())
    }

    pub(super) fn has_royals(&self) -> bool {
        self.kinds.iter().any(Kind::is_royal)
    }

    pub(super) fn has_pseudo_royals(&self) -> bool {
        self.kinds.iter().any(|kind| kind.is_royal() && kind.piece_type != PieceType::KING)
    }

    /// Whether a side can come to have more than one piece of a type, by promotions or by drops.
    pub(super) fn may_have_several(&self, piece_type: PieceType, side: Side) -> bool {
        let can_gain_one = self.config.flag("capturesToHand") && !self.royal_types().contains(piece_type)
            || self.config.flag("freeDrops")
            || self.kinds_of_type(piece_type).any(Kind::is_turned);
        self.most_by_promotions(piece_type, side) + i32::from(can_gain_one) > 1
    }

    /// Fairy-Stockfish judges a move that turns a piece over by the royal pieces before it. So to gain a second one in
    /// that way does not answer a check.
    pub(super) fn forbid_escape_by_crowning(&mut self) {
        let mut prohibitions = Vec::new();
        for Crowning { plain, crowned } in self.crownings() {
            if plain.turning_rules.is_empty() {
                continue;
            }
            let moves: Vec<String> =
                plain.turning_rules.iter().map(|rule| format!("{}'s {rule}", plain.name)).collect();
            let royals = self.pieces_of_type(crowned.piece_type).unwrap_or_default();
            let first_is_attacked = format!("count({royals}) = 2 and ({royals} & attacked & not target)");
            let condition = format!("({}) and {first_is_attacked}", moves.join(" or "));
            prohibitions.push(Statement::forbid(&format!("crowned-{}", plain.name), &condition));
        }
        for prohibition in prohibitions {
            self.output.add(prohibition);
        }
    }

    fn royals(&self) -> Royals {
        let types: TypeSet = self.kinds_of(self.royal_types()).map(|kind| kind.piece_type).collect();
        let most_for = |side| types.iter().map(|piece_type| self.most_by_promotions(piece_type, side)).sum::<i32>();
        Royals {
            types,
            most: most_for(Side::First).max(most_for(Side::Second)).min(MAX_ROYALS),
            is_duple: self.config.flag("dupleCheck") && !types.without(PieceType::KING).is_empty(),
        }
    }

    /// Returns what follows `royal` in the header of a royal kind.
    fn royal_terms(&self, kind: &Kind, royals: &Royals) -> String {
        let Kind { name, piece_type, .. } = kind;
        let most = royals.most;
        if self.config.flag("blastOnCapture") {
            // No check counts once the enemy's king has exploded, or while the kings touch, since to take one would
            // blow up the other.
            format!(" if enemy {name} and no enemy {name} on {RING} of {name}")
        } else if most <= 1 && *piece_type == PieceType::KING && self.has_bikjang() && self.has_pass() {
            // Check does not count against a pass while the kings face each other.
            format!(" if not ({PASS} and {FACING})")
        } else if most <= 1 {
            String::new()
        } else if royals.is_duple {
            format!(" up to {most}")
        } else if self.is_always_royal(*piece_type) {
            format!(" up to {most} each")
        } else {
            let pieces = self.pieces_of_type(*piece_type).unwrap_or_default();
            format!(" up to {most} each if count({pieces}) <= {}", self.last_few())
        }
    }

    /// Returns the types that the options make royal or pseudo-royal, whether or not the game has them.
    fn royal_types(&self) -> TypeSet {
        let pseudo_royal =
            if self.config.flag(OPTION) { self.config.types("extinctionPieceTypes") } else { TypeSet::EMPTY };
        pseudo_royal.with(PieceType::KING)
    }

    /// Returns how many pieces of a pseudo-royal type a side may have for them to be royal.
    fn last_few(&self) -> i32 {
        self.config.number("extinctionPieceCount") + 1
    }

    /// Whether the pieces of a royal type are royal however many a side comes to have.
    fn is_always_royal(&self, piece_type: PieceType) -> bool {
        piece_type == PieceType::KING || both(|side| self.most_by_promotions(piece_type, side) <= self.last_few())
    }

    fn crownings(&self) -> Vec<Crowning<'_>> {
        let royal_types = self.royal_types();
        let mut crownings = Vec::new();
        for plain in self.kinds_of(TypeSet::ALL - royal_types).filter(|kind| !kind.is_turned()) {
            if let Some(crowned) = self.kind_with(plain.face.reverse())
                && royal_types.contains(crowned.piece_type)
            {
                crownings.push(Crowning { plain, crowned });
            }
        }
        crownings
    }

    /// Returns the most pieces of a type that a side can have by promotions. A piece that is royal before it turns
    /// counts as the type with which it began.
    fn most_by_promotions(&self, piece_type: PieceType, side: Side) -> i32 {
        let at_start: i32 = self.kinds_of_type(piece_type).map(|kind| kind.at_start[side]).sum();
        let mut most = at_start + self.pawns_that_may_become(piece_type, side);
        for Crowning { plain, crowned } in self.crownings() {
            if crowned.piece_type == piece_type && crowned.on_board[side] {
                most += self.most_unpromoted(plain, side);
            }
        }
        // A predefined pawn turns over whatever the limit.
        if let Some(limit) = self.config.promotion_limit(piece_type)
            && self.config.promoted_type(PieceType::PAWN) != Some(piece_type)
        {
            most = most.min(limit).max(at_start);
        }
        most
    }

    /// Returns how many pawns a side can have that may choose to become a piece of this type.
    fn pawns_that_may_become(&self, piece_type: PieceType, side: Side) -> i32 {
        let can_promote =
            !self.regions("promotionRegion", Sides::only(side)).is_empty() || self.config.flag("sittuyinPromotion");
        if !can_promote || !self.config.promotion_choices(side).contains(piece_type) {
            return 0;
        }
        self.kinds_of(self.config.pawn_types(side)).map(|pawn| self.most_unpromoted(pawn, side)).sum()
    }

    /// Returns how many pieces of a kind a side has at the start, or can get by captures.
    fn most_unpromoted(&self, kind: &Kind, side: Side) -> i32 {
        let captured = if self.config.flag("capturesToHand") { kind.at_start[!side] } else { 0 };
        kind.at_start[side] + captured
    }

    /// Refuses the games in which a side has more royal pieces than a rule file can treat as Fairy-Stockfish does.
    fn check_numbers(&self, royals: &Royals) -> Converted {
        let has_several_kings = either(|side| self.most_by_promotions(PieceType::KING, side) > 1);
        self.refuse_if(
            has_several_kings && either(|side| self.pawns_that_may_become(PieceType::KING, side) > 0),
            "promotionPieceTypes",
            "a promotion to a true king is not converted",
        )?;
        self.refuse_if(has_several_kings, "startFen", "a side has several kings, or can come to")?;

        let are_always_royal = royals.types.iter().all(|piece_type| self.is_always_royal(piece_type));
        let can_be_taken = royals.most > 1 && (royals.is_duple || !are_always_royal);
        let can_be_dropped = self.config.flag("pieceDrops")
            && self.kinds_of(royals.types.without(PieceType::KING)).any(|kind| kind.in_hand.any());
        self.refuse_if(
            can_be_taken && can_be_dropped,
            OPTION,
            "a piece that is dropped, and is royal only while a side has few of its type, is not converted",
        )?;
        self.refuse_if(
            royals.most > 1 && royals.is_duple && (royals.types.len() > 1 || self.last_few() > 1),
            "dupleCheck",
            "it is converted only for one type, of which the last is royal",
        )
    }

    /// Refuses royal pieces that a blast can take or that turn to stone, unless each side has a single pseudo-royal
    /// one.
    fn check_blasts_and_stones(&self, royals: &Royals) -> Converted {
        let config = self.config;
        let is_single = royals.most <= 1
            && self.last_few() == 1
            && self.kinds_of(royals.types).count() == 1
            && !royals.types.contains(PieceType::KING);
        let cause = "with royal pieces it is converted only for one pseudo-royal piece a side";
        let can_explode = config.flag("blastOnCapture") && !royals.types.is_empty();
        let loses_with_it = config.extinction_value() == Some(Outcome::Loss);
        self.refuse_if(can_explode && !(is_single && loses_with_it), "blastOnCapture", cause)?;
        let can_petrify = royals.types.intersects(config.types("petrifyOnCaptureTypes"));
        self.refuse_if(can_petrify && !is_single, "petrifyOnCaptureTypes", cause)
    }

    /// Refuses the promotions that make or unmake a royal piece, but for the plainest crownings.
    fn check_royal_promotions(&self, royals: &Royals) -> Converted {
        let config = self.config;
        if self.regions("promotionRegion", Sides::BOTH).is_empty() {
            return Ok(());
        }
        let turns_common = |kind: &Kind| {
            (!kind.is_turned() || config.flag("pieceDemotion"))
                && self.kind_with(kind.face.reverse()).is_some_and(|reverse| !royals.types.contains(reverse.piece_type))
        };
        self.refuse_if(
            self.kinds_of(royals.types).any(turns_common),
            "promotedPieceType",
            "a royal piece that turns into a common one is not converted",
        )?;
        self.refuse_if(
            self.kinds_of(royals.types).any(|kind| either(|side| kind.promotes_by_choice(side, config))),
            if config.flag(OPTION) { OPTION } else { "promotionPawnTypes" },
            "a royal piece that promotes as a pawn does is not converted",
        )?;
        let only_last_is_royal = !royals.is_duple && self.last_few() == 1;
        let is_plain = |Crowning { crowned, .. }: &Crowning| {
            let starts_with_one = |side| self.kinds_of_type(crowned.piece_type).any(|kind| kind.at_start[side] > 0);
            only_last_is_royal
                && !config.flag("dropPromoted")
                && crowned.piece_type != PieceType::KING
                && both(|side| !crowned.on_board[side] || starts_with_one(side))
        };
        self.refuse_if(
            !self.crownings().iter().all(is_plain),
            "promotedPieceType",
            "a piece that turns into a royal one is converted only where a side's last such piece is pseudo-royal",
        )
    }
}
