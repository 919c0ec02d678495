//! Promotion by choice and by turning over, and the squares on which a piece may not stay as it is.

use super::directions::direction;
use super::kinds::{Kind, pawn_types};
use super::zones::{Sided, each, is_void, of};
use super::{Converted, Converter, SIDES, operand};
use crate::betza::{Mode, Movement};
use crate::region::{Region, Square};
use crate::types::PieceType;

/// The kinds that a pawn may become in the same squares and under the same limit.
struct Choice {
    zones: Sided,
    /// The condition under which the side may have one more.
    limit: Option<String>,
    names: Vec<String>,
}

impl Converter<'_> {
    pub(super) fn promotion(&mut self) -> Converted {
        let is_limited = self.config.flag("immobilityIllegal") && self.may_have_walls();
        self.refuse_if(is_limited, "immobilityIllegal", "it is not converted for a board with walls")?;
        let pawns = pawn_types(self.config);
        let is_custom_pawn =
            |kind: &Kind| kind.slot != PieceType::PAWN && pawns.iter().any(|types| types.contains(&kind.slot));
        self.refuse_if(
            self.config.flag("sittuyinPromotion") && self.kinds.iter().any(is_custom_pawn),
            "sittuyinPromotion",
            "it is converted only where the predefined pawn alone promotes",
        )?;
        for kind in self.kinds.clone().iter().filter(|kind| !kind.walks.is_empty()) {
            let mut zones = self.regions("promotionRegion", kind.sides);
            if kind.slot == PieceType::PAWN && self.config.flag("sittuyinPromotion") {
                self.promote_in_place(kind, &zones)?;
                zones = each(&zones, |_, _| Region::EMPTY);
            }
            // Where it must change, and where some rule sees to that already.
            let mut barred = each(&zones, |_, _| self.dead_ends(kind));
            let mut settled = self.turn_over(kind, &zones, &barred);
            self.choose(kind, &zones, &mut barred, &mut settled)?;
            if let Some(zone) = self.zone(&each(&barred, |region, side| region - of(&settled, side))) {
                let name = &kind.name;
                self.output.add_rule(name, format!("arrive on {}: to {zone}", kind.walks.join(" | ")));
                self.output.add(format!("forbid stranded-{name}: {name}'s arrive and {name} on target"));
            }
        }
        self.crowning();
        Ok(())
    }

    /// The squares from which it could never move again, if it may not go there.
    pub(super) fn dead_ends(&self, kind: &Kind) -> Region {
        if !self.config.flag("immobilityIllegal") {
            return Region::EMPTY;
        }
        let all = self.board.all();
        let is_dead = |&(rank, file): &Square| {
            kind.moves.of(Mode::Quiet).all(|((ranks, files), _)| !all.contains((rank + ranks, file + files)))
        };
        all.squares().filter(is_dead).collect()
    }

    /// Adds the rules by which a kind turns to its other face. Returns the squares on which they make it turn.
    fn turn_over(&mut self, kind: &Kind, zones: &Sided, dead: &Sided) -> Sided {
        let config = self.config;
        let nowhere = each(zones, |_, _| Region::EMPTY);
        let face = self.kinds.iter().find(|face| face.letter == format!("+{}", kind.letter)).map(|face| face.slot);
        let turns = face.is_some() || kind.is_turned() && config.flag("pieceDemotion");
        if !turns || is_void(zones) {
            return nowhere;
        }
        let is_pawn = kind.slot == PieceType::PAWN;
        let on_capture = config.flag("piecePromotionOnCapture");
        let moves = match (on_capture, is_pawn) {
            (true, false) if !self.has_rule(kind, super::move_rule::EN_PASSANT) => "capture".to_owned(),
            (true, false) => format!("capture and not {}", super::move_rule::EN_PASSANT),
            (true, true) => "strike".to_owned(),
            (false, _) => self.walks_of(kind),
        };
        let place = match self.is_whole(zones) {
            true => String::new(),
            false => {
                let zone = self.zone(zones).unwrap_or_default();
                format!("{} {}, ", if is_pawn { "to" } else { "from or to" }, self.named("far-ranks", zone))
            }
        };
        let limit = face.filter(|_| !is_pawn).and_then(|face| self.limit(face));
        let condition = limit.as_ref().map(|limit| format!("if {limit}, ")).unwrap_or_default();
        let is_mandatory = config.flag(if is_pawn { "mandatoryPawnPromotion" } else { "mandatoryPiecePromotion" });
        let optional = if is_mandatory { "" } else { ", optional" };
        let name = if kind.is_turned() { "demote" } else { "promote" };
        self.output.add_rule(&kind.name, format!("{name} on {moves}: {place}{condition}becomes reverse{optional}"));
        let resets = !config.flag("pieceDemotion");
        if resets {
            self.reset_by(name);
        }
        if limit.is_some() || on_capture {
            return nowhere;
        }
        if is_mandatory {
            return *zones;
        }
        let forced = each(dead, |dead, side| dead & of(zones, side));
        if let Some(zone) = self.far_zone(&forced) {
            self.output.add_rule(&kind.name, format!("must-{name} on {moves}: to {zone}, becomes reverse"));
            if resets {
                self.reset_by(format!("must-{name}"));
            }
        }
        forced
    }

    fn has_rule(&self, kind: &Kind, name: &str) -> bool {
        self.output
            .piece(&kind.name)
            .is_some_and(|piece| self.output.rules_of(piece).iter().any(|rule| rule.name == name))
    }

    /// A kind's ordinary moves, as a set.
    fn walks_of(&self, kind: &Kind) -> String {
        let has_others =
            self.passes_with(kind) || self.may_castle(kind) || self.has_rule(kind, super::move_rule::EN_PASSANT);
        if self.has_rule(kind, "drop") && !has_others { "not drop".to_owned() } else { kind.walks.join(" | ") }
    }

    /// A pawn's promotion to one of several kinds.
    fn choose(&mut self, kind: &Kind, zones: &Sided, barred: &mut Sided, settled: &mut Sided) -> Converted {
        let config = self.config;
        let pawns = pawn_types(config);
        let zones = each(zones, |zone, side| if pawns[side].contains(&kind.slot) { zone } else { Region::EMPTY });
        if is_void(&zones) {
            return Ok(());
        }
        let is_mandatory = config.flag("mandatoryPawnPromotion");
        if is_mandatory {
            *barred = each(barred, |dead, side| dead | of(&zones, side));
        }
        let choices = self.choices(&zones);
        let is_to_itself = choices.iter().any(|choice| choice.names.contains(&kind.name));
        self.refuse_if(is_to_itself, "promotionPieceTypes", "a pawn's promotion to a pawn is not converted")?;
        self.refuse_if(
            !choices.is_empty() && config.flag("pieceDemotion"),
            "pieceDemotion",
            "it is not converted beside a pawn's promotion by choice",
        )?;
        let is_only = choices.len() == 1 && config.promoted(kind.slot).is_none();
        for Choice { zones, limit, names } in choices {
            let name = if is_only { "promote".to_owned() } else { format!("to-{}", names[0]) };
            let zone = self.zone(&zones).unwrap_or_default();
            let zone = self.named("last-rank", zone);
            let kinds = if names.len() > 1 { self.named("officers", self.listed(&names)) } else { names.concat() };
            let is_firm = is_mandatory && limit.is_none();
            let condition = limit.map(|limit| format!("if {limit}, ")).unwrap_or_default();
            let optional = if is_firm { "" } else { ", optional" };
            // A piece that is put down anew has no past as a pawn.
            let renewal = if self.keeps_promotions() {
                format!(", removes target, places {kinds} at target")
            } else {
                String::new()
            };
            let moves = self.promoting_moves(kind, &zones);
            self.output.add_rule(
                &kind.name,
                format!("{name} on {moves}: to {zone}, {condition}becomes {kinds}{optional}{renewal}"),
            );
            if is_firm {
                *settled = each(settled, |region, side| region | of(&zones, side));
            }
            self.count_promotion(kind, name);
        }
        Ok(())
    }

    /// Whether a promoted piece that is taken goes to the hand as it is.
    fn keeps_promotions(&self) -> bool {
        self.config.flag("dropLoop") && self.config.flag("capturesToHand")
    }

    fn choices(&self, zones: &Sided) -> Vec<Choice> {
        let types = self.config.sided_types("promotionPieceTypes");
        let mut choices: Vec<Choice> = Vec::new();
        for new in self.kinds.iter().filter(|new| !new.is_turned()) {
            let zones = each(zones, |zone, side| if types[side].contains(&new.slot) { zone } else { Region::EMPTY });
            let limit = self.limit(new.slot);
            let may_share = limit.is_none() && !self.keeps_promotions();
            match choices.iter_mut().find(|known| may_share && known.zones == zones && known.limit.is_none()) {
                _ if is_void(&zones) => {}
                Some(known) => known.names.push(new.name.clone()),
                None => choices.push(Choice { zones, limit, names: vec![new.name.clone()] }),
            }
        }
        choices
    }

    fn count_promotion(&mut self, kind: &Kind, rule: String) {
        if !self.resets.contains(&format!("{}'s move", kind.name)) {
            self.reset_by(&rule);
        }
        if !self.promotions.contains(&rule) {
            self.promotions.push(rule);
        }
    }

    /// In sittuyin a promotion is a move of its own: the pawn stays, or makes a step of the new piece, and attacks
    /// nothing.
    fn promote_in_place(&mut self, pawn: &Kind, zones: &Sided) -> Converted {
        const OPTION: &str = "sittuyinPromotion";
        let types = self.config.sided_types("promotionPieceTypes");
        self.refuse_if(types[0] != types[1], OPTION, "it is converted only for the same choices on both sides")?;
        let is_odd = self.keeps_promotions()
            || self.kinds.iter().any(|kind| !kind.royalty.is_empty() && kind.slot != PieceType::KING);
        self.refuse_if(is_odd, OPTION, "it is not converted beside `dropLoop` or pseudo-royal pieces")?;
        let news: Vec<Kind> =
            self.kinds.iter().filter(|new| !new.is_turned() && types[0].contains(&new.slot)).cloned().collect();
        let is_last = format!("count({}) = 1", pawn.name);
        let is_due = match self.zone(zones) {
            Some(zone) => format!("(origin on {} or {is_last})", self.named("diagonals", zone)),
            None => is_last,
        };
        let mut rules = Vec::new();
        for new in &news {
            let is_leaper = new.moves.of(Mode::Capture).all(|(_, movement)| movement == Movement::Leap)
                && new.slot != PieceType::SOLDIER;
            let steps = direction(&new.moves.of(Mode::Capture).map(|(step, _)| step).collect());
            let is_plain = is_leaper && !steps.is_empty() && self.is_whole(&self.mobility(new, [true; 2]));
            self.refuse_if(
                !is_plain,
                OPTION,
                "it is converted only for a promotion to a piece that leaps, and may go anywhere",
            )?;
            let name = if news.len() == 1 { "promote".to_owned() } else { format!("to-{}", new.name) };
            let limit = self.limit(new.slot).map(|limit| format!("{limit} and ")).unwrap_or_default();
            let rule = format!("slide 0..1 {}, quiet, if {limit}{is_due}, becomes {}", operand(&steps), new.name);
            self.output.add_rule(&pawn.name, format!("{name}: {rule}"));
            self.count_promotion(pawn, name.clone());
            rules.push(name);
        }
        if !rules.is_empty() {
            let check = if self.has_royals() { " or enemy in check" } else { "" };
            let moves = operand(&rules.join(" or "));
            self.output.add(format!("forbid bold-promotion: {moves} and (target attacks enemy piece{check})"));
        }
        Ok(())
    }

    /// Its moves, but for a double step that never ends in the zone.
    fn promoting_moves(&self, kind: &Kind, zones: &Sided) -> String {
        let homes = self.regions("doubleStepRegion", kind.sides);
        let lands =
            |side: usize| of(&homes, side).squares().any(|(rank, file)| of(zones, side).contains((rank + 2, file)));
        let is_idle =
            |name: &&String| kind.slot == PieceType::PAWN && *name == "charge" && !SIDES.into_iter().any(lands);
        kind.walks.iter().filter(|name| !is_idle(name)).cloned().collect::<Vec<_>>().join(" | ")
    }

    /// The condition under which a piece may become one more of a type.
    fn limit(&self, slot: PieceType) -> Option<String> {
        let limit = self.config.limit(slot)?;
        let names = self.name_of(slot)?;
        Some(if limit == 1 { format!("no {names}") } else { format!("count({names}) < {limit}") })
    }
}
