//! The moves that reset the halfmove clock.
//!
//! In Fairy-Stockfish a capture does, and so does each move of a piece in `nMoveRuleTypes` that no quiet move of that
//! piece could take back. A rule file can only name whole rules, so such moves must have rules of their own.

use qigen_runtime::Side;

use super::kinds::Kind;
use super::move_rule::MoveRule;
use super::shared_names::PASS;
use super::{Converted, Converter, Purpose};
use crate::betza::{Mode, Move};
use crate::sides::either;
use crate::squares::Step;

const OPTION: &str = "nMoveRuleTypes";

/// Directions in one of which all the steps of a usual pawn make headway.
const HEADINGS: [Step; 6] =
    [Step::new(1, 0), Step::new(-1, 0), Step::new(0, 1), Step::new(0, -1), Step::new(1, 1), Step::new(1, -1)];

impl Converter<'_> {
    /// Adds to the moves that reset the clock.
    pub(super) fn reset_clock_by(&mut self, moves: &str) {
        if self.resets.iter().all(|known| known != moves) {
            self.resets.push(moves.to_owned());
        }
    }

    /// Whether a kind's irreversible moves reset the clock, in a game in which anything reads the clock.
    pub(super) fn is_clocked(&self, kind: &Kind) -> bool {
        self.is_of_clocked_type(kind)
            && (self.config.flag("nMoveRule") || self.purpose != Purpose::File || self.forgets_positions())
    }

    /// Whether no quiet move of a kind takes this one back. It is refused if that would depend on how far the piece
    /// went.
    pub(super) fn is_irreversible(&self, kind: &Kind, mv: Move) -> Converted<bool> {
        let ways_back = || kind.moves.of(Mode::Quiet).filter(|other| other.step.is_opposite_to(mv.step));
        let goes_as_far = |other: Move| {
            other.movement == mv.movement || other.movement.is_single_step() && mv.movement.is_single_step()
        };
        let cause = format!("only some of the {}'s slides could be taken back", kind.name);
        self.refuse_if(!ways_back().all(goes_as_far), OPTION, &cause)?;
        Ok(!kind.moves.has_quiet_step(-mv.step))
    }

    /// Notes which of a kind's own `rules` reset the clock.
    pub(super) fn reset_clock_by_moves(&mut self, kind: &Kind, rules: &[MoveRule]) -> Converted {
        if !self.is_clocked(kind) {
            return Ok(());
        }
        let name = &kind.name;
        let is_one_sided = either(|side| kind.on_board[side] && !self.is_clocked_for(kind, side));
        self.refuse_if(is_one_sided, OPTION, &format!("the {name} would reset the clock for only one side"))?;
        if !rules.is_empty() && rules.iter().all(|rule| rule.is_irreversible) {
            self.reset_clock_by(&format!("{name}'s move"));
            self.update_kind(kind, |kind| kind.always_resets_clock = true);
            return Ok(());
        }
        // Every capture resets the clock anyway.
        for rule in rules.iter().filter(|rule| rule.is_irreversible && !rule.always_captures) {
            self.reset_clock_by(&format!("{name}'s {}", rule.name));
        }
        if self.passes_with(kind) {
            self.reset_clock_by(&format!("{name}'s {PASS}"));
        }
        Ok(())
    }

    /// Whether a position can come back after a move that resets the clock. Fairy-Stockfish has by then forgotten it,
    /// and does not count it as repeated.
    pub(super) fn forgets_positions(&self) -> bool {
        let can_return = |kind: &Kind| self.passes_with(kind) || can_undo_by_detour(kind);
        self.config.flag("nFoldRule")
            && !self.config.flag("capturesToHand")
            && self.kinds.iter().any(|kind| self.is_of_clocked_type(kind) && can_return(kind))
    }

    fn is_of_clocked_type(&self, kind: &Kind) -> bool {
        either(|side| kind.on_board[side] && self.is_clocked_for(kind, side))
    }

    fn is_clocked_for(&self, kind: &Kind, side: Side) -> bool {
        self.config.types_for(OPTION, side).contains(kind.piece_type)
    }
}

/// Whether a kind may be able to undo with several moves a step that it cannot undo with one, as a silver can.
fn can_undo_by_detour(kind: &Kind) -> bool {
    let steps = || kind.moves.of(Mode::Quiet).map(|mv| mv.step);
    // Steps that all lie on one side of a line never add up to nothing.
    if HEADINGS.iter().any(|&heading| steps().all(|step| step.dot(heading) > 0)) {
        return false;
    }
    let mut one_way_steps = steps().filter(|&step| !kind.moves.has_quiet_step(-step));
    one_way_steps.any(|step| steps().any(|other| other.dot(step) < 0))
}
