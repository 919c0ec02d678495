//! Hands and drops.

use super::kinds::{Kind, demotes_victims, pawn_types};
use super::zones::{Sided, bracketed, each, of};
use super::{Converted, Converter, SIDES};
use crate::options::MAIN_PAWN;
use crate::types::PieceType;

impl Converter<'_> {
    /// Whether the rule file has hands.
    pub(super) fn has_hands(&self) -> bool {
        let has_drop = self.output.has_rule("drop") && !self.config.flag("freeDrops");
        has_drop || self.output.has_rule("keep") || self.output.has_rule("gate")
    }

    pub(super) fn drops(&mut self) -> Converted {
        let config = self.config;
        if config.flag("capturesToHand") && !config.flag("freeDrops") {
            self.check_victims()?;
            self.output.add("keep on capture: victim goes to hand");
        }
        let holders = SIDES.map(|side| self.kinds.iter().any(|kind| kind.held[side]));
        if !config.flag("pieceDrops") || holders == [false; 2] {
            return Ok(());
        }
        let source = if config.flag("freeDrops") { "drop: from supply" } else { "drop: from hand" };
        let enclosing = self.enclosing_clause()?;
        let usual = self.regions_or_all("dropRegion", holders);
        let usual_condition = self.keeps_a_shade(None);
        let common = self.clause("to", &usual).map(|zone| format!("{source}{zone}{enclosing}{usual_condition}"));
        common.iter().for_each(|text| self.output.add(text));

        for kind in self.kinds.clone().iter().filter(|kind| kind.held.contains(&true)) {
            let zones = each(&self.drop_zones(kind), |zone, _| zone - self.dead_ends(kind));
            let condition = self.file_limit(kind) + &self.keeps_a_shade(Some(kind));
            let has_usual_zone = SIDES.iter().all(|&side| zones[side].is_none() || zones[side] == usual[side]);
            // The common rule is not given to a royal piece, which no capture brings to a hand.
            let is_common = kind.royalty.is_empty();
            let starts_in_hand = self.start.in_hand().any(|man| man.base == kind.slot);
            if is_common && has_usual_zone && condition == usual_condition || !is_common && !starts_in_hand {
                continue;
            }
            match self.drop_clause(&zones) {
                Some(zone) => self.output.add_rule(&kind.name, format!("{source}{zone}{enclosing}{condition}")),
                None if is_common && common.is_some() => self.output.block(&kind.name).without.push("drop".to_owned()),
                None => {}
            }
        }
        if !self.output.has_rule("drop") {
            return Ok(());
        }
        self.reset_by("drop");
        self.limit_drops()
    }

    /// A promoted pawn goes to the hand as its side's main pawn, and in a rule file as the first kind that can become
    /// it.
    fn check_victims(&self) -> Converted {
        let config = self.config;
        let can_enter = config.flag("pieceDrops") || config.flag("seirawanGating");
        self.refuse_if(!can_enter, "capturesToHand", "it is converted only with `pieceDrops`")?;
        self.refuse_if(
            config.flag("dropLoop") && self.has_turned_kinds(),
            "dropLoop",
            "it is not converted beside turned pieces",
        )?;
        if !demotes_victims(config) {
            return Ok(());
        }
        let pawns = pawn_types(config);
        let choices = config.sided_types("promotionPieceTypes");
        let main_pawns = config.sided_type(MAIN_PAWN);
        let promotes = |kind: &Kind, side: usize| {
            kind.sides[side] && pawns[side].contains(&kind.slot) && !choices[side].is_empty()
        };
        let promoting: Vec<&Kind> = self.kinds.iter().filter(|kind| promotes(kind, 0) || promotes(kind, 1)).collect();
        self.refuse_if(
            promoting.len() > 1,
            "capturesToHand",
            "a promoted piece could have been several sorts of pawn",
        )?;
        let turns_again = |&slot: &PieceType| config.promoted(slot).is_some();
        self.refuse_if(
            !promoting.is_empty() && choices.iter().flatten().any(turns_again),
            "promotedPieceType",
            "a promoted pawn that turns over would go to the hand as a pawn, and does not in Fairy-Stockfish",
        )?;
        let is_other =
            |kind: &&Kind| SIDES.iter().any(|&side| promotes(kind, side) && main_pawns[side] != Some(kind.slot));
        self.refuse_if(
            promoting.iter().any(is_other),
            "promotionPawnTypes",
            "Fairy-Stockfish would put a promoted pawn in the hand as the last piece named here, which it has not been",
        )?;
        let was_promoted = |man: &crate::start::StartPiece| {
            let is_choice =
                |side: usize| promoting.iter().any(|kind| promotes(kind, side)) && choices[side].contains(&man.base);
            promoting.iter().all(|kind| main_pawns[man.side] == Some(kind.slot)) && SIDES.into_iter().any(is_choice)
        };
        let is_stray = self.start.men.iter().any(|man| man.was_pawn && !was_promoted(man));
        self.refuse_if(is_stray, "startFen", "a piece with `~` is converted only if a pawn can become it")
    }

    /// `, to ZONE`, by the names of the ranks that are left out, if they have any.
    fn drop_clause(&mut self, zones: &Sided) -> Option<String> {
        let plain = self.clause("to", zones)?;
        let first_rank = self.board.ranks(0..=0);
        let barred = each(zones, |zone, _| self.board.all() - zone);
        let bars_first_rank = barred.iter().flatten().all(|&barred| first_rank.is_subset(barred));
        let far = each(&barred, |barred, _| if bars_first_rank { barred - first_rank } else { barred });
        Some(match self.far_zone(&far).filter(|name| name.starts_with("last-")) {
            Some(name) if bars_first_rank => format!(", to not (rank 1 | {name})"),
            Some(name) => format!(", to not {name}"),
            None => plain,
        })
    }

    fn limit_drops(&mut self) -> Converted {
        let config = self.config;
        if config.flag("dropPromoted") && self.has_turned_kinds() {
            let has_dead_ends = self.kinds.iter().any(|kind| !self.dead_ends(kind).is_empty());
            self.refuse_if(has_dead_ends, "dropPromoted", "it is not converted beside `immobilityIllegal`")?;
            self.output.add("choose-face on drop: becomes reverse, optional");
        }
        let Some(king) = self.name_of(PieceType::KING) else { return Ok(()) };
        if !config.flag("dropChecks") {
            self.output.add("forbid drop-check: drop and enemy in check");
        }
        let has_drop = |kind: &&Kind| {
            let rules = self.output.piece(&kind.name).map(|piece| self.output.rules_of(piece)).unwrap_or_default();
            kind.held.contains(&true) && rules.iter().any(|rule| rule.name == "drop")
        };
        let pawn = self.kinds.iter().filter(|kind| kind.slot == PieceType::SHOGI_PAWN).find(has_drop);
        if let Some(pawn) = pawn.filter(|_| config.flag("shogiPawnDropMateIllegal")) {
            self.output.add_rule(&pawn.name, format!("checking-drop on drop: to backward of enemy {king}"));
            self.output.add("forbid pawn-drop-mate: checking-drop and enemy no moves");
        }
        Ok(())
    }

    /// A side that holds a piece, or one of a certain type, must drop it if it can.
    pub(super) fn must_drop(&mut self) {
        let config = self.config;
        if !config.flag("mustDrop") || config.flag("freeDrops") || !self.output.has_rule("drop") {
            return;
        }
        let Some(slot) = config.one_type("mustDropType") else { return self.output.add("compel place-first: drop") };
        if let Some(Kind { name, .. }) = self.kinds.iter().find(|kind| kind.slot == slot && kind.held.contains(&true)) {
            self.output.add(format!("compel place-first: {name}'s drop"));
            self.output.add(format!("forbid other-drop: drop and not {name}'s drop and {name} in hand"));
        }
    }

    /// Where each side may drop a kind, or gate it, as far as the squares alone decide.
    pub(super) fn drop_zones(&self, kind: &Kind) -> Sided {
        let config = self.config;
        let mobility = self.mobility(kind, kind.held);
        let far = self.regions("promotionRegion", kind.held);
        let first_rank = self.board.ranks(0..=0);
        each(&self.regions_or_all("dropRegion", kind.held), |region, side| {
            let mut region = region & of(&mobility, side);
            if kind.slot == PieceType::PAWN && !config.flag("promotionZonePawnDrops") {
                region = region - of(&far, side);
            }
            if kind.slot == PieceType::PAWN && !config.flag("firstRankPawnDrops") {
                region = region - first_rank;
            }
            if kind.slot == PieceType::ROOK && config.flag("sittuyinRookDrop") {
                region = region & first_rank;
            }
            region
        })
    }

    pub(super) fn file_limit(&self, kind: &Kind) -> String {
        let names = self.name_of(kind.slot).filter(|_| self.config.one_type("dropNoDoubled") == Some(kind.slot));
        match (names, self.config.number("dropNoDoubledCount")) {
            (None, _) => String::new(),
            (Some(names), 1) => format!(", to not file of {names}"),
            (Some(names), count) => format!(", if count({names} & file of target) < {count}"),
        }
    }

    /// The condition that leaves room for half of the bishops on each colour.
    fn keeps_a_shade(&mut self, kind: Option<&Kind>) -> String {
        let bishop = self.kinds.iter().find(|kind| kind.slot == PieceType::BISHOP);
        let Some(bishop) = bishop.filter(|_| self.config.flag("dropOppositeColoredBishop")) else {
            return String::new();
        };
        let name = &bishop.name;
        self.output.add(format!("number bishops = count({name}) + count({name} in hand)"));
        if kind.is_some_and(|kind| kind.slot == PieceType::BISHOP) {
            return format!(", if 2 * count({name} & colour of target) < bishops");
        }
        let either_side = Kind { held: [true; 2], ..bishop.clone() };
        let zone = bracketed(&self.zone(&self.drop_zones(&either_side)).unwrap_or_else(|| "piece".to_owned()));
        self.output.add(format!("zone berths = {name} | empty & {zone} & not target"));
        let has_room = |shade: &str| format!("2 * count({shade} & berths) + 1 >= bishops");
        self.output.add(format!("condition leaves-room = {} and {}", has_room("dark"), has_room("light")));
        ", if leaves-room".to_owned()
    }
}
