//! Hands and drops.
//!
//! One common rule drops every piece. A kind that is restricted further, as a pawn is, has its own in place of that.

use qigen_runtime::Side;

use super::expr::Expr;
use super::kinds::{Kind, demotes_victims};
use super::shared_names::{DROP, GATE, KEEP};
use super::zones::SidedRegion;
use super::{Converted, Converter};
use crate::rule_file::Statement;
use crate::sides::{BySide, Sides, both, either};
use crate::start::StartPiece;
use crate::types::PieceType;

/// The parts of the common rule for drops.
struct CommonDrop {
    /// `hand` or `supply`.
    source: &'static str,
    regions: SidedRegion,
    /// The clause for `enclosingDrop`, which every kind's own rule has too.
    enclosing: String,
    /// The clause that leaves room for the bishops.
    condition: String,
}

impl Converter<'_> {
    pub(super) fn drops(&mut self) -> Converted {
        let config = self.config;
        // With `freeDrops` the pieces come from a supply, so a victim has no hand to go to.
        if config.flag("capturesToHand") && !config.flag("freeDrops") {
            self.check_captures_to_hand()?;
            self.output.add(Statement::on(KEEP, "capture", "victim goes to hand"));
        }
        let holders = BySide::new(|side| self.kinds.iter().any(|kind| kind.in_hand[side]));
        if !config.flag("pieceDrops") || !holders.any() {
            return Ok(());
        }
        let common = CommonDrop {
            source: if config.flag("freeDrops") { "supply" } else { "hand" },
            regions: self.regions_or_all("dropRegion", holders),
            enclosing: self.enclosing_clause()?,
            condition: self.define_room_for_bishops(),
        };
        if let Some(target) = self.target_clause(&common.regions) {
            self.output.add(common.rule(&target, &common.condition));
        }
        for kind in self.kinds.clone().iter().filter(|kind| kind.in_hand.any()) {
            self.own_drop(kind, &common);
        }
        if self.output.has_rule(DROP) {
            self.reset_clock_by(DROP);
            self.turned_drops()?;
            self.checking_drops();
        }
        Ok(())
    }

    /// Whether the rule file has hands.
    pub(super) fn has_hands(&self) -> bool {
        let drops_from_hand = self.output.has_rule(DROP) && !self.config.flag("freeDrops");
        drops_from_hand || self.output.has_rule(KEEP) || self.output.has_rule(GATE)
    }

    /// Under `mustDrop`, a side that holds a piece, or one of a certain type, must drop it if it can.
    pub(super) fn must_drop(&mut self) {
        let config = self.config;
        if !config.flag("mustDrop") || config.flag("freeDrops") || !self.output.has_rule(DROP) {
            return;
        }
        let Some(piece_type) = config.one_type("mustDropType") else {
            self.output.add(Statement::compel("place-first", DROP));
            return;
        };
        let is_meant = |kind: &&Kind| kind.piece_type == piece_type && kind.in_hand.any();
        if let Some(Kind { name, .. }) = self.kinds.iter().find(is_meant) {
            let own_drop = format!("{name}'s {DROP}");
            self.output.add(Statement::compel("place-first", &own_drop));
            self.output.add(Statement::forbid("other-drop", &format!("{DROP} and not {own_drop} and {name} in hand")));
        }
    }

    /// Returns where the `holders` may drop a kind, or gate it, as far as the squares alone decide.
    pub(super) fn drop_regions(&self, kind: &Kind, holders: Sides) -> SidedRegion {
        let config = self.config;
        let mobility = self.mobility(kind, holders);
        let promotion_zone = self.regions("promotionRegion", holders);
        self.regions_or_all("dropRegion", holders).map(|region, side| {
            let mut region = region & mobility.of(side);
            if kind.piece_type == PieceType::PAWN && !config.flag("promotionZonePawnDrops") {
                region = region - promotion_zone.of(side);
            }
            if kind.piece_type == PieceType::PAWN && !config.flag("firstRankPawnDrops") {
                region = region - self.board.first_rank();
            }
            if kind.piece_type == PieceType::ROOK && config.flag("sittuyinRookDrop") {
                region = region & self.board.first_rank();
            }
            region
        })
    }

    /// Returns the clause by which `dropNoDoubled` limits a kind's number on a file, or nothing if it does not.
    pub(super) fn file_limit(&self, kind: &Kind) -> String {
        if self.config.one_type("dropNoDoubled") != Some(kind.piece_type) {
            return String::new();
        }
        let pieces = self.pieces_of_type(kind.piece_type).unwrap_or_default();
        match self.config.number("dropNoDoubledCount") {
            1 => format!(", to not file of {pieces}"),
            limit => format!(", if count({pieces} & file of target) < {limit}"),
        }
    }

    /// Gives a kind a rule of its own, or none at all, if the common rule is not right for it.
    fn own_drop(&mut self, kind: &Kind, common: &CommonDrop) {
        let dead_ends = self.dead_ends(kind);
        let regions = self.drop_regions(kind, kind.in_hand).map(|region, _| region - dead_ends);
        let bishops_clause =
            if kind.piece_type == PieceType::BISHOP { self.bishop_on_own_colour() } else { common.condition.clone() };
        let condition = self.file_limit(kind) + &bishops_clause;
        // The common rule is not given to a royal piece, which no capture brings to a hand.
        let needs_own_rule = if kind.is_royal() {
            self.start.in_hand().any(|piece| piece.face.base == kind.piece_type)
        } else {
            !regions.is_served_by(&common.regions) || condition != common.condition
        };
        if !needs_own_rule {
            return;
        }
        if let Some(target) = self.drop_target_clause(&regions) {
            self.output.add_rule(&kind.name, common.rule(&target, &condition));
        } else if !kind.is_royal() && self.output.has_statement(DROP) {
            self.output.block(&kind.name).without.push(DROP.to_owned());
        }
    }

    /// Returns a drop's [`Self::target_clause`]. If only the last ranks are left out, and perhaps the first, it names
    /// those.
    fn drop_target_clause(&mut self, regions: &SidedRegion) -> Option<String> {
        let plain = self.target_clause(regions)?;
        let first_rank = self.board.first_rank();
        let barred = regions.map(|region, _| self.board.all() - region);
        let bars_first_rank = both(|side| !regions.of(side).intersects(first_rank));
        let barred_far = if bars_first_rank { barred.map(|region, _| region - first_rank) } else { barred };
        Some(match self.name_last_ranks(&barred_far) {
            Some(last_ranks) if bars_first_rank => format!(", to not (rank 1 | {last_ranks})"),
            Some(last_ranks) => format!(", to not {last_ranks}"),
            None => plain,
        })
    }

    /// Under `dropPromoted`, a piece may be dropped with either face up.
    fn turned_drops(&mut self) -> Converted {
        if self.config.flag("dropPromoted") && self.has_turned_kinds() {
            let has_dead_ends = self.kinds.iter().any(|kind| !self.dead_ends(kind).is_empty());
            self.refuse_if(has_dead_ends, "dropPromoted", "it is not converted beside `immobilityIllegal`")?;
            self.output.add(Statement::on("choose-face", DROP, "becomes reverse, optional"));
        }
        Ok(())
    }

    /// Forbids the drops that check a true king, or with which a shogi pawn mates it, if the options do.
    fn checking_drops(&mut self) {
        let Some(king) = self.pieces_of_type(PieceType::KING) else { return };
        if !self.config.flag("dropChecks") {
            self.output.add(Statement::forbid("drop-check", &format!("{DROP} and enemy in check")));
        }
        let is_dropped_pawn = |kind: &&Kind| {
            kind.piece_type == PieceType::SHOGI_PAWN
                && kind.in_hand.any()
                && self.output.piece_has_rule(&kind.name, DROP)
        };
        if self.config.flag("shogiPawnDropMateIllegal")
            && let Some(pawn) = self.kinds.iter().find(is_dropped_pawn)
        {
            let checking_drop = Statement::on("checking-drop", DROP, &format!("to backward of enemy {king}"));
            self.output.add_rule(&pawn.name, checking_drop);
            self.output.add(Statement::forbid("pawn-drop-mate", "checking-drop and enemy no moves"));
        }
    }

    /// Returns the bishop, if `dropOppositeColoredBishop` wants half of a side's bishops on each colour.
    fn balanced_bishop(&self) -> Option<&Kind> {
        if self.config.flag("dropOppositeColoredBishop") { self.kinds_of_type(PieceType::BISHOP).next() } else { None }
    }

    /// Returns the clause by which another piece's drop leaves room for half of the bishops on each colour, and adds
    /// the definitions that it needs. The clause is empty if the game does not ask for that.
    fn define_room_for_bishops(&mut self) -> String {
        let Some(bishop) = self.balanced_bishop() else { return String::new() };
        let name = &bishop.name;
        let all_bishops = format!("count({name}) + count({name} in hand)");
        let targets = self.zone(&self.drop_regions(bishop, Sides::BOTH)).unwrap_or_else(|| Expr::word("piece"));
        // The squares on which a bishop stands, or could still be dropped after this drop.
        let berths = format!("{name} | empty & {} & not target", targets.factor());
        let has_room = |colour: &str| format!("2 * count({colour} & berths) + 1 >= bishops");

        self.output.add(Statement::number("bishops", &all_bishops));
        self.output.add(Statement::zone("berths", &berths));
        self.output.add(Statement::condition("leaves-room", &[has_room("dark"), has_room("light")].join(" and ")));
        ", if leaves-room".to_owned()
    }

    /// Returns the clause by which a bishop is not dropped on a colour that has its half of them, or nothing if the
    /// game does not ask for that.
    fn bishop_on_own_colour(&self) -> String {
        let clause = |bishop: &Kind| format!(", if 2 * count({} & colour of target) < bishops", bishop.name);
        self.balanced_bishop().map(clause).unwrap_or_default()
    }

    fn check_captures_to_hand(&self) -> Converted {
        let config = self.config;
        self.refuse_if(!config.lets_pieces_enter(), "capturesToHand", "it is converted only with `pieceDrops`")?;
        self.refuse_if(
            config.flag("dropLoop") && self.has_turned_kinds(),
            "dropLoop",
            "it is not converted beside turned pieces",
        )?;
        if demotes_victims(config) { self.check_demotion() } else { Ok(()) }
    }

    /// A promoted pawn goes to the hand as its side's main pawn, and in a rule file as the first kind that can become
    /// it. This refuses the games in which those could differ.
    fn check_demotion(&self) -> Converted {
        let config = self.config;
        let mut pawns = self.kinds.iter().filter(|kind| either(|side| kind.promotes_by_choice(side, config)));
        let pawn = pawns.next();
        let cause = "a promoted piece could have been several sorts of pawn";
        self.refuse_if(pawns.next().is_some(), "capturesToHand", cause)?;

        let mut choices = config.types_for_either("promotionPieceTypes").iter();
        self.refuse_if(
            pawn.is_some() && choices.any(|choice| config.promoted_type(choice).is_some()),
            "promotedPieceType",
            "a promoted pawn that turns over would go to the hand as a pawn, and does not in Fairy-Stockfish",
        )?;
        let promotes = |side| pawn.is_some_and(|pawn| pawn.promotes_by_choice(side, config));
        let is_main_pawn = |side: Side| pawn.is_some_and(|pawn| config.main_pawn(side) == Some(pawn.piece_type));
        self.refuse_if(
            either(|side| promotes(side) && !is_main_pawn(side)),
            "promotionPawnTypes",
            "Fairy-Stockfish would put a promoted pawn in the hand as the last piece named here, which it has not been",
        )?;
        let could_be_promoted = |piece: &StartPiece| {
            is_main_pawn(piece.side)
                && either(|side| promotes(side) && config.promotion_choices(side).contains(piece.face.base))
        };
        self.refuse_if(
            self.start.pieces.iter().any(|piece| piece.was_pawn && !could_be_promoted(piece)),
            "startFen",
            "a piece with `~` is converted only if a pawn can become it",
        )
    }
}

impl CommonDrop {
    /// Returns a rule for drops with these clauses for its targets and its condition.
    fn rule(&self, target: &str, condition: &str) -> Statement {
        Statement::drop(DROP, self.source, &[target, &self.enclosing, condition].concat())
    }
}
