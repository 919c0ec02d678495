//! Winning by bringing pieces to a region, which Fairy-Stockfish calls the flag.
//!
//! A *runner* is a piece that counts there: one of the type `flagPiece`, or any piece if that option names none.

use qigen_runtime::Side;

use super::zones::SidedRegion;
use super::{Converted, Converter};
use crate::region::Region;
use crate::rule_file::Statement;
use crate::sides::{BySide, Sides};
use crate::types::{PieceType, TypeSet};

impl Converter<'_> {
    pub(super) fn goal(&mut self) -> Converted {
        let has_runner = BySide::new(|side| self.kinds_of(self.runner_types(side)).any(|kind| kind.on_board[side]));
        let goals = self.regions("flagRegion", has_runner);
        let Some(mut zone) = self.zone(&goals) else { return Ok(()) };
        // A side without a runner of its own must not win with the other's sort.
        if let Some(side) = has_runner.sole()
            && self.runner_types(side) != self.runner_types(!side)
        {
            zone = zone.only_for(&self.side_names[side]);
        }
        self.check_goal()?;

        let goal = self.define_zone("goal", zone.as_str());
        let arrived = format!("{} on {goal}", self.runners(&goals));
        let count = self.config.number("flagPieceCount");
        let enough_arrived = if count <= 1 {
            arrived.clone()
        } else if self.config.flag("flagPieceBlockedWin") {
            format!("(count({arrived}) >= {count} or {arrived} and no empty on {goal})")
        } else {
            format!("count({arrived}) >= {count}")
        };
        let is_race = self.config.flag("flagMove") && self.running_kings().any();
        let ending = if is_race { self.race(&enough_arrived) } else { self.arrival(&arrived, enough_arrived, &goals) };
        self.output.add(ending);
        Ok(())
    }

    fn check_goal(&self) -> Converted {
        let config = self.config;
        let must_be_safe = config.flag("flagPieceSafe");
        self.refuse_if(
            must_be_safe && (config.number("flagPieceCount") != 1 || config.flag("flagPieceBlockedWin")),
            "flagPieceSafe",
            "it is converted only for one piece in the goal",
        )?;
        let kings = self.running_kings();
        self.refuse_if(
            config.flag("flagMove") && kings.any() && (must_be_safe || kings != Sides::BOTH),
            "flagMove",
            "with a king it is converted only as a plain race of both",
        )
    }

    /// Returns the ending of a race of kings, which waits while the second side can still draw level.
    fn race(&self, reached: &str) -> Statement {
        let second = &self.side_names[Side::Second];
        let can_follow = format!("not ({reached}) and not in check and legal({reached})");
        Statement::end("race", &format!("{reached} and not {second}'s ({can_follow})"), "win")
    }

    /// Returns the ending of any other game with a goal. `arrived` is the zone of a side's runners in the goal, and
    /// `reached` the condition that those are enough.
    fn arrival(&self, arrived: &str, reached: String, goals: &SidedRegion) -> Statement {
        let config = self.config;
        let enemy_may_reply = config.flag("flagMove");
        let must_be_safe = config.flag("flagPieceSafe");
        let is_safe = format!("({arrived} & not attacked or count({arrived}) > 1)");
        let condition = match (enemy_may_reply, must_be_safe) {
            (true, false) => format!("{reached} and to move"),
            (true, true) => format!("{arrived} and (to move or {is_safe} and no enemy ({arrived}))"),
            (false, true) => is_safe,
            // Where the condition can hold without its side's move, it counts only after one.
            (false, false) if config.flag("flagPieceBlockedWin") || self.runner_starts_in(goals) => {
                format!("{reached} and not to move")
            }
            (false, false) => reached,
        };
        Statement::end("arrival", &condition, "win")
    }

    fn runner_types(&self, side: Side) -> TypeSet {
        self.config.one_type_for("flagPiece", side).map_or(TypeSet::ALL, TypeSet::single)
    }

    /// Returns the sides whose runner is the true king.
    fn running_kings(&self) -> Sides {
        BySide::new(|side| self.runner_types(side) == TypeSet::single(PieceType::KING))
    }

    /// Returns the zone of the runners, for the sides that have a goal.
    fn runners(&self, goals: &SidedRegion) -> String {
        let of_side = |side| {
            if goals.of(side).is_empty() {
                return None;
            }
            self.pieces_of(self.runner_types(side)).map(|pieces| pieces.factor().to_string())
        };
        let BySide([first_name, second_name]) = &self.side_names;
        match (of_side(Side::First), of_side(Side::Second)) {
            (Some(first), Some(second)) if first != second => {
                format!("({first} for {first_name} | {second} for {second_name})")
            }
            (first, second) => first.or(second).unwrap_or_default(),
        }
    }

    /// Whether a runner stands in its goal at the start.
    fn runner_starts_in(&self, goals: &SidedRegion) -> bool {
        self.start.pieces.iter().any(|piece| {
            let Some(square) = piece.square else { return false };
            self.runner_types(piece.side).contains(piece.piece_type(self.config))
                && self.board.seen_by(piece.side, Region::single(square)).intersects(goals.of(piece.side))
        })
    }
}
