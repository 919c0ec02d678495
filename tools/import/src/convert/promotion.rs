//! Promotion, and the squares on which a piece may not stay as it is.
//!
//! A piece promotes *by turning over*, as in shogi, or if it is a pawn also *by choice* of a new kind, as in chess.
//!
//! On some squares a piece must change: where it could never move again, under `immobilityIllegal`, and in the whole
//! zone for a pawn under `mandatoryPawnPromotion`. Mostly a rule that is not `optional` forces the change there. Where
//! none does, as when a limit may leave no choice, a prohibition forbids the piece to arrive unchanged.

use qigen_runtime::Side;

use super::directions::{Steps, direction};
use super::expr::{any_rule, text_if};
use super::kinds::Kind;
use super::shared_names::{DROP, EN_PASSANT, INITIAL_MOVE, LAST_RANK, STRIKE};
use super::zones::SidedRegion;
use super::{Converted, Converter};
use crate::betza::{Mode, Movement};
use crate::region::Region;
use crate::rule_file::{Path, Statement};
use crate::sides::Sides;
use crate::squares::Square;
use crate::types::PieceType;

const IN_PLACE_OPTION: &str = "sittuyinPromotion";

/// The kinds that a pawn may become on the same squares and under the same limit.
struct Choice {
    zone: SidedRegion,
    /// The condition under which the side may have one more, if there is a limit.
    limit: Option<String>,
    names: Vec<String>,
}

impl Converter<'_> {
    pub(super) fn promotion(&mut self) -> Converted {
        let config = self.config;
        self.refuse_if(
            config.flag("immobilityIllegal") && self.may_have_walls(),
            "immobilityIllegal",
            "it is not converted for a board with walls",
        )?;
        let custom_pawns = config.types_for_either("promotionPawnTypes").without(PieceType::PAWN);
        self.refuse_if(
            config.flag(IN_PLACE_OPTION) && self.kinds_of(custom_pawns).next().is_some(),
            IN_PLACE_OPTION,
            "it is converted only where the predefined pawn alone promotes",
        )?;
        for kind in self.kinds.clone().iter().filter(|kind| kind.has_moves()) {
            self.promote(kind)?;
        }
        self.forbid_escape_by_crowning();
        Ok(())
    }

    /// Returns the squares from which a kind could never move again. Without `immobilityIllegal` none counts.
    pub(super) fn dead_ends(&self, kind: &Kind) -> Region {
        if !self.config.flag("immobilityIllegal") {
            return Region::EMPTY;
        }
        let board = self.board.all();
        let is_dead_end = |&square: &Square| kind.moves.of(Mode::Quiet).all(|mv| !board.contains(square + mv.step));
        board.squares().filter(is_dead_end).collect()
    }

    /// Adds all of one kind's promotions, and forbids it to stay as it is where it must change.
    fn promote(&mut self, kind: &Kind) -> Converted {
        let mut zone = self.regions("promotionRegion", kind.on_board);
        if kind.piece_type == PieceType::PAWN && self.config.flag(IN_PLACE_OPTION) {
            self.promote_in_place(kind, &zone)?;
            zone = zone.replaced_by(Region::EMPTY);
        }
        let is_pawn_for = |side| self.config.pawn_types(side).contains(kind.piece_type);
        let zone_of_choice = zone.map(|region, side| if is_pawn_for(side) { region } else { Region::EMPTY });

        let dead_ends = self.dead_ends(kind);
        let must_change = if self.config.flag("mandatoryPawnPromotion") {
            zone_of_choice.map(|region, _| region | dead_ends)
        } else {
            zone.replaced_by(dead_ends)
        };
        let must_turn = self.promote_by_turning(kind, &zone, dead_ends);
        let must_choose = self.promote_by_choice(kind, &zone_of_choice)?;
        let unforced = must_change.map(|region, side| region - must_turn.of(side) - must_choose.of(side));
        if let Some(unforced) = self.zone(&unforced) {
            let name = &kind.name;
            self.output.add_rule(name, Statement::on("arrive", &kind.listed_moves(), &format!("to {unforced}")));
            let is_unchanged = format!("{name}'s arrive and {name} on target");
            self.output.add(Statement::forbid(&format!("stranded-{name}"), &is_unchanged));
        }
        Ok(())
    }

    /// Adds the rules by which a kind turns to its other face. Returns the squares on which they force it to.
    fn promote_by_turning(&mut self, kind: &Kind, zone: &SidedRegion, dead_ends: Region) -> SidedRegion {
        let config = self.config;
        let nowhere = zone.replaced_by(Region::EMPTY);
        let Some(reverse) = self.kind_with(kind.face.reverse()) else { return nowhere };
        if zone.is_empty() || kind.is_turned() && !config.flag("pieceDemotion") {
            return nowhere;
        }
        let is_pawn = kind.piece_type == PieceType::PAWN;
        // The predefined pawn turns whatever the limit, and so does a piece that turns back.
        let limit = if is_pawn || kind.is_turned() { None } else { self.limit_condition(reverse.piece_type) };
        let is_mandatory = config.flag(if is_pawn { "mandatoryPawnPromotion" } else { "mandatoryPiecePromotion" });

        let mut clauses = String::new();
        if !self.is_whole_board(zone) {
            let far_ranks = self.name_zone("far-ranks", &self.zone(zone).unwrap_or_default());
            clauses += &format!("{} {far_ranks}, ", if is_pawn { "to" } else { "from or to" });
        }
        if let Some(limit) = &limit {
            clauses += &format!("if {limit}, ");
        }
        clauses += if is_mandatory { "becomes reverse" } else { "becomes reverse, optional" };
        let name = if kind.is_turned() { "demote" } else { "promote" };
        self.add_turning_rule(kind, name, &clauses);

        // The rule then holds for only some of the moves to a square, so it forces the change nowhere.
        if limit.is_some() || config.flag("piecePromotionOnCapture") {
            return nowhere;
        }
        if is_mandatory {
            return *zone;
        }
        let forced = zone.map(|region, _| region & dead_ends);
        if let Some(squares) = self.name_last_ranks(&forced).or_else(|| self.zone(&forced)) {
            self.add_turning_rule(kind, &format!("must-{name}"), &format!("to {squares}, becomes reverse"));
        }
        forced
    }

    fn add_turning_rule(&mut self, kind: &Kind, name: &str, clauses: &str) {
        self.output.add_rule(&kind.name, Statement::on(name, &self.turning_moves(kind), clauses));
        self.update_kind(kind, |kind| kind.turning_rules.push(name.to_owned()));
        // Where pieces turn back, a promotion is no progress.
        if !self.config.flag("pieceDemotion") {
            self.reset_clock_by(name);
        }
    }

    /// Returns the moves with which a kind may turn over. A capture en passant, castling, a pass and a drop never are.
    fn turning_moves(&self, kind: &Kind) -> String {
        let takes_en_passant = self.output.piece_has_rule(&kind.name, EN_PASSANT);
        if self.config.flag("piecePromotionOnCapture") {
            return if kind.piece_type == PieceType::PAWN {
                STRIKE.to_owned()
            } else if takes_en_passant {
                format!("capture and not {EN_PASSANT}")
            } else {
                "capture".to_owned()
            };
        }
        let has_special_moves = takes_en_passant || self.may_castle(kind) || self.passes_with(kind);
        if self.output.piece_has_rule(&kind.name, DROP) && !has_special_moves {
            format!("not {DROP}")
        } else {
            kind.listed_moves()
        }
    }

    /// Adds the rules by which a pawn becomes one of several kinds. Returns the squares on which they force it to.
    fn promote_by_choice(&mut self, pawn: &Kind, zone: &SidedRegion) -> Converted<SidedRegion> {
        let config = self.config;
        let choices = self.choices(zone);
        self.refuse_if(
            choices.iter().any(|choice| choice.names.contains(&pawn.name)),
            "promotionPieceTypes",
            "a pawn's promotion to a pawn is not converted",
        )?;
        self.refuse_if(
            !choices.is_empty() && config.flag("pieceDemotion"),
            "pieceDemotion",
            "it is not converted beside a pawn's promotion by choice",
        )?;
        let has_one_rule = choices.len() == 1 && config.promoted_type(pawn.piece_type).is_none();
        let mut forced = zone.replaced_by(Region::EMPTY);
        for choice in &choices {
            let first_kind = &choice.names[0];
            let name = if has_one_rule { "promote".to_owned() } else { format!("to-{first_kind}") };
            let clauses = self.choice_clauses(choice);
            self.output.add_rule(&pawn.name, Statement::on(&name, &self.promoting_moves(pawn, &choice.zone), &clauses));
            self.note_promotion(pawn, &name);
            if self.is_forced(choice) {
                forced = forced.map(|region, side| region | choice.zone.of(side));
            }
        }
        Ok(forced)
    }

    /// Returns what a pawn may become in its zone, with as many kinds to a choice as can share one rule.
    fn choices(&self, zone: &SidedRegion) -> Vec<Choice> {
        let mut choices: Vec<Choice> = Vec::new();
        for new in self.kinds.iter().filter(|new| !new.is_turned()) {
            let is_allowed = |side| self.config.promotion_choices(side).contains(new.piece_type);
            let zone = zone.map(|region, side| if is_allowed(side) { region } else { Region::EMPTY });
            if zone.is_empty() {
                continue;
            }
            let limit = self.limit_condition(new.piece_type);
            // A limit counts one type, and a rule that keeps promotions puts down one kind, so neither can be shared.
            if limit.is_none()
                && !self.keeps_promotions()
                && let Some(alike) = choices.iter_mut().find(|known| known.zone == zone && known.limit.is_none())
            {
                alike.names.push(new.name.clone());
            } else {
                choices.push(Choice { zone, limit, names: vec![new.name.clone()] });
            }
        }
        choices
    }

    fn choice_clauses(&mut self, choice: &Choice) -> String {
        let zone = self.name_zone(LAST_RANK, &self.zone(&choice.zone).unwrap_or_default());
        let kinds = match &choice.names[..] {
            [only] => only.clone(),
            names => self.name_zone("officers", &self.shortest_list(names)).to_string(),
        };
        let mut clauses = format!("to {zone}");
        if let Some(limit) = &choice.limit {
            clauses += &format!(", if {limit}");
        }
        clauses += &format!(", becomes {kinds}");
        if !self.is_forced(choice) {
            clauses += ", optional";
        }
        if self.keeps_promotions() {
            // A piece that is put down anew has no past as a pawn.
            clauses += &format!(", removes target, places {kinds} at target");
        }
        clauses
    }

    /// Whether a choice's rule leaves no move on which the pawn stays a pawn.
    fn is_forced(&self, choice: &Choice) -> bool {
        self.config.flag("mandatoryPawnPromotion") && choice.limit.is_none()
    }

    /// Whether a promoted piece that is taken goes to the hand as it is.
    fn keeps_promotions(&self) -> bool {
        self.config.flag("dropLoop") && self.config.flag("capturesToHand")
    }

    /// Returns the moves with which a pawn may promote: all its moves, but for a double step that never ends in the
    /// zone.
    fn promoting_moves(&self, pawn: &Kind, zone: &SidedRegion) -> String {
        let mut names = pawn.move_names.clone();
        if pawn.piece_type == PieceType::PAWN && !self.regions("doubleStepRegion", pawn.on_board).leads_into(zone, 2) {
            names.retain(|name| name != INITIAL_MOVE);
        }
        names.join(" | ")
    }

    /// Notes a rule by which a pawn promotes by choice, for the claims that ask about those.
    fn note_promotion(&mut self, pawn: &Kind, rule: &str) {
        if !pawn.always_resets_clock {
            self.reset_clock_by(rule);
        }
        if self.promotions.iter().all(|known| known != rule) {
            self.promotions.push(rule.to_owned());
        }
    }

    /// In sittuyin a promotion is a move of its own: the pawn stays, or makes a step of the new piece, and then attacks
    /// nothing. It must stand in the zone, or be its side's last.
    fn promote_in_place(&mut self, pawn: &Kind, zone: &SidedRegion) -> Converted {
        let choices = self.config.promotion_choices(Side::First);
        self.refuse_if(
            choices != self.config.promotion_choices(Side::Second),
            IN_PLACE_OPTION,
            "it is converted only for the same choices on both sides",
        )?;
        self.refuse_if(
            self.keeps_promotions() || self.has_pseudo_royals(),
            IN_PLACE_OPTION,
            "it is not converted beside `dropLoop` or pseudo-royal pieces",
        )?;
        let is_last = format!("count({}) = 1", pawn.name);
        let may_promote = match self.zone(zone) {
            Some(zone) => format!("(origin on {} or {is_last})", self.define_zone("diagonals", zone.as_str())),
            None => is_last,
        };
        let new_kinds: Vec<Kind> = self.kinds_of(choices).filter(|new| !new.is_turned()).cloned().collect();
        let mut rules = Vec::new();
        for new in &new_kinds {
            let name = if new_kinds.len() == 1 { "promote".to_owned() } else { format!("to-{}", new.name) };
            let path = Path::Other(format!("slide 0..1 {}", direction(&self.steps_on_promotion(new)?).operand()));
            let limit = self.limit_condition(new.piece_type).map(|limit| format!("{limit} and ")).unwrap_or_default();
            let clauses = format!(", quiet, if {limit}{may_promote}, becomes {}", new.name);
            self.output.add_rule(&pawn.name, Statement::moves(&name, &path, &clauses));
            self.note_promotion(pawn, &name);
            rules.push(name);
        }
        if !rules.is_empty() {
            let or_check = text_if(self.has_royals(), " or enemy in check");
            let attacks = format!("{} and (target attacks enemy piece{or_check})", any_rule(&rules));
            self.output.add(Statement::forbid("bold-promotion", &attacks));
        }
        Ok(())
    }

    /// Returns the steps that a pawn may make as it becomes a kind in place, which are those of that kind's captures.
    fn steps_on_promotion(&self, new: &Kind) -> Converted<Steps> {
        let steps: Steps = new.moves.of(Mode::Capture).map(|mv| mv.step).collect();
        // A soldier's steps depend on its rank.
        let just_leaps =
            new.moves.of(Mode::Capture).all(|mv| mv.movement == Movement::Leap) && new.piece_type != PieceType::SOLDIER;
        self.refuse_if(
            !just_leaps || steps.is_empty() || !self.is_whole_board(&self.mobility(new, Sides::BOTH)),
            IN_PLACE_OPTION,
            "it is converted only for a promotion to a piece that leaps, and may go anywhere",
        )?;
        Ok(steps)
    }

    /// Returns the condition under which a piece may become one more of a type, or `None` if there is no limit.
    fn limit_condition(&self, piece_type: PieceType) -> Option<String> {
        let limit = self.config.promotion_limit(piece_type)?;
        let pieces = self.pieces_of_type(piece_type)?;
        Some(if limit == 1 { format!("no {pieces}") } else { format!("count({pieces}) < {limit}") })
    }
}
