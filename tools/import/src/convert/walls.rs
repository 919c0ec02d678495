//! Walls: those of the start position, those that a move builds, and pieces that turn to stone.

use std::collections::BTreeSet;

use super::directions::{Steps, direction};
use super::kinds::{Kind, pawn_types};
use super::zones::bracketed;
use super::{Converted, Converter, Purpose, SIDES};
use crate::betza::{Mode, Movement};
use crate::region::letter;
use crate::types::PieceType;

impl Converter<'_> {
    pub(super) fn has_walls(&self) -> bool {
        !self.start.walls.is_empty()
    }

    pub(super) fn may_have_walls(&self) -> bool {
        // Servers choose a layout of walls for games such as Ataxx, which have no piece that could be in check.
        let takes_any_layout = self.purpose == Purpose::StandInForAnyPieces
            && !self.has_royals()
            && !self.config.flag("immobilityIllegal")
            && !self.config.flag("seirawanGating");
        self.has_walls() || self.config.text("wallingRule") != "none" || self.petrifies() || takes_any_layout
    }

    /// Whether a capture can leave a wall.
    pub(super) fn petrifies(&self) -> bool {
        let types = self.config.types("petrifyOnCaptureTypes");
        self.kinds.iter().any(|kind| types.contains(&kind.slot)) || self.petrifies_blast()
    }

    pub(super) fn petrifies_blast(&self) -> bool {
        self.config.flag("petrifyBlastPieces") && self.config.flag("blastOnCapture")
    }

    /// Whether a kind is royal and would turn to stone. It may then not capture, and gives no check.
    pub(super) fn is_petrified_king(&self, kind: &Kind) -> bool {
        !kind.royalty.is_empty() && self.config.types("petrifyOnCaptureTypes").contains(&kind.slot)
    }

    pub(super) fn walls(&mut self) -> Converted {
        let config = self.config;
        let rule = config.text("wallingRule");
        self.refuse_if(
            config.flag("wallOrMove"),
            "wallOrMove",
            "a wall in place of a move is not converted, since Fairy-Stockfish writes it as a move of another piece",
        )?;
        if self.may_have_walls() {
            self.output.add(if rule == "duck" { "neutral duck" } else { "neutral wall" });
        }
        if rule == "none" {
            return Ok(());
        }
        let is_odd = self.has_royals()
            || self.has_turned_kinds()
            || self.petrifies()
            || config.flag("pieceDrops")
            || config.flag("blastOnCapture")
            || config.flag("sittuyinPromotion");
        let cause = "walls are not converted beside royal pieces, drops, blasts, or pieces that turn over or to stone";
        self.refuse_if(is_odd, "wallingRule", cause)?;

        let regions = self.regions_or_all("wallingRegion", [true; 2]);
        let zone = self.zone(&regions).ok_or_else(|| config.remark("wallingRegion", "it leaves no square"))?;
        let zone = Some(zone).filter(|_| !self.is_whole(&regions));
        let anywhere = zone.as_ref().map(|zone| format!(" at {zone}")).unwrap_or_default();
        let allowed = zone.as_ref().map(|zone| format!(" & {}", bracketed(zone))).unwrap_or_default();
        match rule {
            "duck" => self.output.add(format!("waddle on move: then move duck{anywhere}")),
            "past" => self.output.add(format!("trail on move: then place wall at origin{allowed}")),
            "edge" => {
                let rim = format!("any rank 1 | file a | file {}", letter(self.board.files - 1));
                self.output.add(format!("build on move: then place wall at ({rim} | orthogonal of wall){allowed}"));
            }
            "arrow" => {
                self.refuse_if(self.has_castling(), "wallingRule", "arrows are not converted beside castling")?;
                for kind in self.kinds.clone().iter().filter(|kind| !kind.walks.is_empty()) {
                    let range = bracketed(&self.arrow_range(kind)?);
                    self.output.add_rule(&kind.name, format!("shoot on move: then place wall at {range}{allowed}"));
                }
            }
            _ => self.output.add(format!("build on move: then place wall{anywhere}")),
        }
        Ok(())
    }

    /// Where a kind could move on from its target, as a zone that is read before the move.
    fn arrow_range(&self, kind: &Kind) -> Converted<String> {
        let movements: BTreeSet<Movement> = kind.moves.of(Mode::Quiet).map(|(_, movement)| movement).collect();
        let steps: Steps = kind.moves.of(Mode::Quiet).map(|(step, _)| step).collect();
        let ways = format!("({})", direction(&steps));
        let is_two_way_line =
            |&(ranks, files): &(i32, i32)| ranks.abs().max(files.abs()) == 1 && steps.contains(&(-ranks, -files));
        let only_slides =
            kind.moves.0.iter().all(|&(_, step, movement)| movement == Movement::Slide(0) && steps.contains(&step));
        if movements == BTreeSet::from([Movement::Leap]) {
            Ok(format!("{ways} of target"))
        } else if only_slides && steps.iter().all(is_two_way_line) {
            // The piece still stands on its origin, so the line that leads back is continued from there.
            Ok(format!("{ways} seen from target | behind & {ways} seen from origin"))
        } else {
            let cause = format!(
                "arrows are converted only for a piece that just leaps or just slides, unlike the {}",
                kind.name
            );
            Err(self.config.remark("wallingRule", &cause))
        }
    }

    /// A piece that captures becomes a wall. With blasts it is gone by now.
    pub(super) fn petrification(&mut self) -> Converted {
        const OPTION: &str = "petrifyOnCaptureTypes";
        let config = self.config;
        let has_blast = config.flag("blastOnCapture");
        let immune = config.types("blastImmuneTypes");
        let types = config.types(OPTION);
        let is_stone = |slot: PieceType| types.contains(&slot) && !(has_blast && immune.contains(&slot));
        if let Some(king) = self.kinds.iter().find(|kind| self.is_petrified_king(kind)) {
            self.output.add(format!("forbid stone-king: {}'s capture", king.name));
        }
        let is_common = |slot: PieceType| self.kinds.iter().any(|kind| kind.slot == slot && kind.royalty.is_empty());
        let Some(stones) = self.names(|slot| is_stone(slot) && is_common(slot)) else { return Ok(()) };

        // Fairy-Stockfish removes the piece by the type that it had, and leaves a wall by the type that it has become.
        let pawns = pawn_types(config);
        let choices = config.sided_types("promotionPieceTypes");
        let changes_fate = |kind: &Kind| {
            let is_pawn = |&side: &usize| kind.sides[side] && pawns[side].contains(&kind.slot);
            let mut news = SIDES.into_iter().filter(is_pawn).flat_map(|side| choices[side].iter().copied());
            (has_blast || is_stone(kind.slot)) && news.any(|new| is_stone(new) != is_stone(kind.slot))
        };
        self.refuse_if(
            self.kinds.iter().any(changes_fate) || self.has_turned_kinds() || config.flag("capturesToHand"),
            OPTION,
            "it is not converted beside turned pieces or captures to hand, or if a promotion changes whether a \
             piece turns to stone",
        )?;
        let removal = if has_blast { String::new() } else { format!("removes target & {}, ", bracketed(&stones)) };
        self.output.add(format!("petrify on capture: from {stones}, {removal}places wall at target"));
        Ok(())
    }
}
