//! Which pieces can be in check.
//!
//! Besides the king, a side's last few pieces of a type that must not die out may be royal. Fairy-Stockfish calls those
//! pseudo-royal.

use std::collections::BTreeSet;

use super::kinds::{Kind, pawn_types};
use super::zones::{RING, is_void};
use super::{Converted, Converter, SIDES};
use crate::types::PieceType;

const OPTION: &str = "extinctionPseudoRoyal";

/// The most that `royal up to` takes.
const MAX_ROYALS: i32 = 256;

impl Converter<'_> {
    pub(super) fn royalty(&mut self) -> Converted {
        let config = self.config;
        self.refuse_if(
            config.flag(OPTION) && config.is_all_types("extinctionPieceTypes"),
            OPTION,
            "it is not converted for `extinctionPieceTypes = *`",
        )?;
        let slots: BTreeSet<PieceType> =
            self.kinds.iter().map(|kind| kind.slot).filter(|&slot| self.is_royal(slot)).collect();
        let most = SIDES.map(|side| slots.iter().map(|&slot| self.most_royals(slot, side)).sum::<i32>());
        let most = most[0].max(most[1]).min(MAX_ROYALS);
        let last = self.last_royals();
        let is_duple = config.flag("dupleCheck") && slots.iter().any(|&slot| slot != PieceType::KING);
        // Whether a type's pieces are royal however many a side comes to have.
        let is_always =
            |slot: PieceType| slot == PieceType::KING || SIDES.iter().all(|&side| self.most_royals(slot, side) <= last);

        let has_several_kings = SIDES.iter().any(|&side| self.most_royals(PieceType::KING, side) > 1);
        self.refuse_if(
            has_several_kings && self.is_chosen(PieceType::KING),
            "promotionPieceTypes",
            "a promotion to a true king is not converted",
        )?;
        self.refuse_if(has_several_kings, "startFen", "a side has several kings, or can come to")?;
        let can_be_taken = most > 1 && (is_duple || !slots.iter().all(|&slot| is_always(slot)));
        let may_be_dropped =
            |kind: &Kind| self.is_royal(kind.slot) && kind.slot != PieceType::KING && kind.held.contains(&true);
        self.refuse_if(
            can_be_taken && config.flag("pieceDrops") && self.kinds.iter().any(may_be_dropped),
            OPTION,
            "a piece that is dropped, and is royal only while a side has few of its type, is not converted",
        )?;
        self.refuse_if(
            most > 1 && is_duple && (slots.len() > 1 || last > 1),
            "dupleCheck",
            "it is converted only for one type, of which the last is royal",
        )?;
        let is_lone = most <= 1 && last == 1 && self.kinds.iter().filter(|kind| self.is_royal(kind.slot)).count() == 1;
        let is_lone = is_lone && !slots.contains(&PieceType::KING);
        let has_blast = config.flag("blastOnCapture") && !slots.is_empty();
        let cause = "with royal pieces it is converted only for one pseudo-royal piece a side";
        self.refuse_if(has_blast && !(is_lone && config.text("extinctionValue") == "loss"), "blastOnCapture", cause)?;
        let has_stone = !slots.is_disjoint(&config.types("petrifyOnCaptureTypes"));
        self.refuse_if(has_stone && !is_lone, "petrifyOnCaptureTypes", cause)?;
        self.check_crowning(is_duple)?;

        let royalty = |kind: &Kind| match &kind.name {
            _ if !self.is_royal(kind.slot) => String::new(),
            name if has_blast => format!("royal if enemy {name} and no enemy {name} on {RING} of {name}"),
            // Check does not count against a pass while the kings face each other.
            _ if kind.slot == PieceType::KING && most <= 1 && self.has_bikjang() && self.has_pass() => {
                "royal if not (pass and facing)".to_owned()
            }
            _ if most <= 1 => "royal".to_owned(),
            _ if is_duple => format!("royal up to {most}"),
            _ if is_always(kind.slot) => format!("royal up to {most} each"),
            _ => format!("royal up to {most} each if count({}) <= {last}", self.name_of(kind.slot).unwrap_or_default()),
        };
        let texts: Vec<String> = self.kinds.iter().map(royalty).collect();
        self.kinds.iter_mut().zip(texts).for_each(|(kind, text)| kind.royalty = text);
        self.refuse_if(most > 1 && self.has_bikjang(), "bikjangRule", "it is not converted beside pseudo-royal pieces")
    }

    pub(super) fn has_royals(&self) -> bool {
        self.kinds.iter().any(|kind| !kind.royalty.is_empty())
    }

    fn is_royal(&self, slot: PieceType) -> bool {
        slot == PieceType::KING || self.config.flag(OPTION) && self.config.types("extinctionPieceTypes").contains(&slot)
    }

    /// How many of a pseudo-royal type a side may have for them to be royal.
    fn last_royals(&self) -> i32 {
        self.config.number("extinctionPieceCount") + 1
    }

    /// Whether some pawn may choose to become one of this type.
    fn is_chosen(&self, slot: PieceType) -> bool {
        SIDES.into_iter().any(|side| self.choosers(slot, side) > 0)
    }

    /// How many pawns a side can have that may become one of this type.
    fn choosers(&self, slot: PieceType, side: usize) -> i32 {
        let pawns = &pawn_types(self.config)[side];
        let can_promote =
            !is_void(&self.regions("promotionRegion", [side == 0, side == 1])) || self.config.flag("sittuyinPromotion");
        if !can_promote || !self.config.sided_types("promotionPieceTypes")[side].contains(&slot) {
            return 0;
        }
        self.kinds.iter().filter(|kind| pawns.contains(&kind.slot)).map(|kind| self.stock(kind, side)).sum()
    }

    /// How many pieces of a kind a side has at the start, or can get by captures.
    fn stock(&self, kind: &Kind, side: usize) -> i32 {
        kind.first[side] + if self.config.flag("capturesToHand") { kind.first[1 - side] } else { 0 }
    }

    /// Each kind that is not royal, and that turns over into one that is.
    fn crownings(&self) -> impl Iterator<Item = (&Kind, &Kind)> {
        let faces = self.kinds.iter().filter_map(|kind| Some((kind, self.reverse_of(kind)?)));
        faces.filter(|(plain, turned)| !plain.is_turned() && !self.is_royal(plain.slot) && self.is_royal(turned.slot))
    }

    fn reverse_of(&self, kind: &Kind) -> Option<&Kind> {
        let letter = kind.letter.strip_prefix('+').map_or_else(|| format!("+{}", kind.letter), str::to_owned);
        self.kinds.iter().find(|other| other.letter == letter)
    }

    /// The most pieces of a type that a side can have by promotions. One that is royal before it turns counts as it
    /// began.
    fn most_royals(&self, slot: PieceType, side: usize) -> i32 {
        let first: i32 = self.kinds.iter().filter(|kind| kind.slot == slot).map(|kind| kind.first[side]).sum();
        let crowned = self.crownings().filter(|(_, turned)| turned.slot == slot && turned.sides[side]);
        let gains = self.choosers(slot, side) + crowned.map(|(plain, _)| self.stock(plain, side)).sum::<i32>();
        // A predefined pawn turns over whatever the limit.
        let limit = self.config.limit(slot).filter(|_| self.config.promoted(PieceType::PAWN) != Some(slot));
        (first + gains).min(limit.unwrap_or(i32::MAX)).max(first)
    }

    /// The most pieces of a type that a side can have, also by drops.
    pub(super) fn most(&self, slot: PieceType, side: usize) -> i32 {
        let is_gained = self.config.flag("capturesToHand") && !self.is_royal(slot)
            || self.config.flag("freeDrops")
            || self.kinds.iter().any(|kind| kind.slot == slot && kind.is_turned());
        self.most_royals(slot, side) + i32::from(is_gained)
    }

    fn check_crowning(&self, is_duple: bool) -> Converted {
        let config = self.config;
        let can_turn = !is_void(&self.regions("promotionRegion", [true; 2]));
        let is_dethroned = |kind: &Kind| {
            let may_turn = can_turn && (!kind.is_turned() || config.flag("pieceDemotion"));
            may_turn
                && self.is_royal(kind.slot)
                && self.reverse_of(kind).is_some_and(|reverse| !self.is_royal(reverse.slot))
        };
        self.refuse_if(
            self.kinds.iter().any(is_dethroned),
            "promotedPieceType",
            "a royal piece that turns into a common one is not converted",
        )?;
        let pawns = pawn_types(config);
        let choices = config.sided_types("promotionPieceTypes");
        let is_pawn = |kind: &Kind| {
            SIDES.iter().any(|&side| kind.sides[side] && pawns[side].contains(&kind.slot) && !choices[side].is_empty())
        };
        self.refuse_if(
            can_turn && self.kinds.iter().any(|kind| self.is_royal(kind.slot) && is_pawn(kind)),
            if config.flag(OPTION) { OPTION } else { "promotionPawnTypes" },
            "a royal piece that promotes as a pawn does is not converted",
        )?;
        let is_plain = |turned: &Kind| {
            let has_first =
                |side: usize| self.kinds.iter().any(|kind| kind.slot == turned.slot && kind.first[side] > 0);
            turned.slot != PieceType::KING && SIDES.into_iter().all(|side| !turned.sides[side] || has_first(side))
        };
        let is_odd = is_duple || self.last_royals() > 1 || config.flag("dropPromoted");
        self.refuse_if(
            can_turn && self.crownings().any(|(_, turned)| is_odd || !is_plain(turned)),
            "promotedPieceType",
            "a piece that turns into a royal one is converted only where a side's last such piece is pseudo-royal",
        )
    }

    /// Fairy-Stockfish judges a move that turns a piece over by the royal pieces before it. So to gain a second one in
    /// that way does not answer a check.
    pub(super) fn crowning(&mut self) {
        let mut forbids = Vec::new();
        for (plain, turned) in self.crownings() {
            let rules = self.output.piece(&plain.name).into_iter().flat_map(|piece| &piece.rules);
            let turns = rules.filter(|rule| rule.text.contains("becomes reverse"));
            let moves: Vec<String> = turns.map(|rule| format!("{}'s {}", plain.name, rule.name)).collect();
            let royals = self.name_of(turned.slot).unwrap_or_default();
            if !moves.is_empty() {
                let first_is_attacked = format!("count({royals}) = 2 and ({royals} & attacked & not target)");
                forbids.push(format!(
                    "forbid crowned-{}: ({}) and {first_is_attacked}",
                    plain.name,
                    moves.join(" or ")
                ));
            }
        }
        forbids.into_iter().for_each(|forbid| self.output.add(forbid));
    }
}
