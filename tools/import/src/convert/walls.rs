//! Walls: those of the start position, those that a move builds, and pieces that turn to stone.
//!
//! A wall is a square that no piece may enter or pass. A rule file has it as a neutral piece.

use super::directions::{Steps, direction};
use super::expr::Expr;
use super::kinds::Kind;
use super::{Converted, Converter, Purpose};
use crate::betza::{Mode, Movement, UNLIMITED};
use crate::rule_file::Statement;
use crate::sides::{Sides, either};
use crate::squares::file_letter;
use crate::types::TypeSet;
use crate::values::WallingRule;

const PETRIFY_OPTION: &str = "petrifyOnCaptureTypes";

impl Converter<'_> {
    pub(super) fn walls(&mut self) -> Converted {
        let config = self.config;
        self.refuse_if(
            config.flag("wallOrMove"),
            "wallOrMove",
            "a wall in place of a move is not converted, since Fairy-Stockfish writes it as a move of another piece",
        )?;
        if self.may_have_walls() {
            let is_duck = config.walling_rule() == Some(WallingRule::Duck);
            self.output.add(Statement::neutral(if is_duck { "duck" } else { "wall" }));
        }
        let Some(rule) = config.walling_rule() else { return Ok(()) };
        self.refuse_if(
            self.has_royals()
                || self.has_turned_kinds()
                || self.petrifies()
                || config.flag("pieceDrops")
                || config.flag("blastOnCapture")
                || config.flag("sittuyinPromotion"),
            "wallingRule",
            "walls are not converted beside royal pieces, drops, blasts, or pieces that turn over or to stone",
        )?;
        self.build_walls(rule)
    }

    pub(super) fn starts_with_walls(&self) -> bool {
        !self.start.walls.is_empty()
    }

    pub(super) fn may_have_walls(&self) -> bool {
        // Servers choose a layout of walls for games such as Ataxx, which have no piece that could be in check.
        // The two options are refused beside walls, so a game with either gets none that it does not need.
        let takes_any_layout = self.purpose == Purpose::StandInForAnyPieces
            && !self.has_royals()
            && !self.config.flag("immobilityIllegal")
            && !self.config.flag("seirawanGating");
        self.starts_with_walls() || self.config.walling_rule().is_some() || self.petrifies() || takes_any_layout
    }

    /// Whether a capture can leave a wall.
    pub(super) fn petrifies(&self) -> bool {
        self.kinds_of(self.config.types(PETRIFY_OPTION)).next().is_some() || self.blast_leaves_walls()
    }

    pub(super) fn blast_leaves_walls(&self) -> bool {
        self.config.flag("petrifyBlastPieces") && self.config.flag("blastOnCapture")
    }

    /// Whether a kind is royal and would turn to stone by a capture. It may then not capture, and gives no check.
    pub(super) fn is_petrifying_royal(&self, kind: &Kind) -> bool {
        kind.is_royal() && self.config.types(PETRIFY_OPTION).contains(kind.piece_type)
    }

    /// Adds the rule by which a piece that captures becomes a wall.
    pub(super) fn petrification(&mut self) -> Converted {
        let config = self.config;
        if let Some(king) = self.kinds.iter().find(|kind| self.is_petrifying_royal(kind)) {
            self.output.add(Statement::forbid("stone-king", &format!("{}'s capture", king.name)));
        }
        let has_blast = config.flag("blastOnCapture");
        let survivors = if has_blast { config.types("blastImmuneTypes") } else { TypeSet::EMPTY };
        let petrifying = config.types(PETRIFY_OPTION) - survivors;
        let common = self.kinds_of(petrifying).filter(|kind| !kind.is_royal()).map(|kind| kind.piece_type).collect();
        let Some(pieces) = self.pieces_of(common) else { return Ok(()) };

        self.refuse_if(
            self.has_turned_kinds()
                || config.flag("capturesToHand")
                || self.kinds.iter().any(|kind| self.promotion_changes_fate(kind, petrifying)),
            PETRIFY_OPTION,
            "it is not converted beside turned pieces or captures to hand, or if a promotion changes whether a \
             piece turns to stone",
        )?;
        // A blast has removed the piece by now.
        let removal = if has_blast { String::new() } else { format!("removes target & {}, ", pieces.factor()) };
        self.output.add(Statement::on("petrify", "capture", &format!("from {pieces}, {removal}places wall at target")));
        Ok(())
    }

    /// Whether a kind is a pawn that a capture removes, and that can promote into or out of the `petrifying` types with
    /// that capture. Fairy-Stockfish removes the piece by the type that it had, and leaves a wall by the type that it
    /// has become.
    fn promotion_changes_fate(&self, kind: &Kind, petrifying: TypeSet) -> bool {
        let config = self.config;
        let petrifies = petrifying.contains(kind.piece_type);
        let of_other_fate = if petrifies { TypeSet::ALL - petrifying } else { petrifying };
        let may_change =
            |side| kind.promotes_by_choice(side, config) && config.promotion_choices(side).intersects(of_other_fate);
        (petrifies || config.flag("blastOnCapture")) && either(may_change)
    }

    /// Adds the second action by which each move builds a wall.
    fn build_walls(&mut self, rule: WallingRule) -> Converted {
        let regions = self.regions_or_all("wallingRegion", Sides::BOTH);
        let zone = self.zone(&regions).ok_or_else(|| self.config.remark("wallingRegion", "it leaves no square"))?;
        // The two ways to keep a wall within `wallingRegion`: as its whole zone, and as the end of another.
        let mut at_region = String::new();
        let mut and_region = String::new();
        if !self.is_whole_board(&regions) {
            at_region = format!(" at {zone}");
            and_region = format!(" & {}", zone.factor());
        }
        let (name, action) = match rule {
            WallingRule::Arrow => return self.shoot_arrows(&and_region),
            WallingRule::Duck => ("waddle", format!("then move duck{at_region}")),
            WallingRule::Edge => {
                let rim = format!("any rank 1 | file a | file {}", file_letter(self.board.files - 1));
                ("build", format!("then place wall at ({rim} | orthogonal of wall){and_region}"))
            }
            WallingRule::Past => ("trail", format!("then place wall at origin{and_region}")),
            WallingRule::Static => ("build", format!("then place wall{at_region}")),
        };
        self.output.add(Statement::on(name, "move", &action));
        Ok(())
    }

    /// Lets each piece put a wall where it could move on to. `and_region` ends the zone of those squares.
    fn shoot_arrows(&mut self, and_region: &str) -> Converted {
        self.refuse_if(self.has_castling(), "wallingRule", "arrows are not converted beside castling")?;
        for kind in self.kinds.iter().filter(|kind| kind.has_moves()) {
            let action = format!("then place wall at {}{and_region}", self.arrow_range(kind)?.factor());
            self.output.add_rule(&kind.name, Statement::on("shoot", "move", &action));
        }
        Ok(())
    }

    /// Returns where a kind could move on to from its target, as a zone that is read before the move.
    fn arrow_range(&self, kind: &Kind) -> Converted<Expr> {
        let steps: Steps = kind.moves.of(Mode::Quiet).map(|mv| mv.step).collect();
        let ways = direction(&steps);
        if !steps.is_empty() && kind.moves.of(Mode::Quiet).all(|mv| mv.movement == Movement::Leap) {
            return Ok(Expr::phrase_with(format!("({ways}) of target"), &ways));
        }
        let just_slides =
            kind.moves.all().all(|mv| mv.movement == Movement::Slide(UNLIMITED) && steps.contains(&mv.step));
        let goes_both_ways_along_lines = steps.iter().all(|&step| step.atom().is_adjacent() && steps.contains(&-step));
        if just_slides && goes_both_ways_along_lines {
            // The piece still stands on its origin, so the line that leads back is continued from there.
            let ahead = Expr::phrase_with(format!("({ways}) seen from target"), &ways);
            let behind = Expr::phrase_with(format!("behind & ({ways}) seen from origin"), &ways);
            return Ok(Expr::union(&[ahead, behind]));
        }
        let cause =
            format!("arrows are converted only for a piece that just leaps or just slides, unlike the {}", kind.name);
        Err(self.config.remark("wallingRule", &cause))
    }
}
