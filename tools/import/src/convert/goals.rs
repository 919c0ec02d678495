//! Winning by bringing pieces to a region, which Fairy-Stockfish calls the flag.

use super::zones::{Sided, bracketed, of};
use super::{Converted, Converter, SIDES};
use crate::region::Region;
use crate::types::PieceType;

/// By side: the type that must reach the goal, or none if any will do.
type Runners = [Option<PieceType>; 2];

impl Converter<'_> {
    pub(super) fn goal(&mut self) -> Converted {
        let config = self.config;
        let runners = config.sided_type("flagPiece");
        let runs =
            SIDES.map(|side| self.kinds.iter().any(|kind| kind.sides[side] && is_runner(runners[side], kind.slot)));
        let goals = self.regions("flagRegion", runs);
        let Some(mut zone) = self.zone(&goals) else { return Ok(()) };
        // A side without a runner of its own must not win with the other's sort.
        if runs != [true; 2] && runners[0] != runners[1] {
            zone = format!("{} for {}", bracketed(&zone), self.sides[usize::from(runs[1])]);
        }
        let goal = self.named("goal", zone);
        let there = format!("{} on {goal}", self.runner_zone(runners, &goals));

        let count = config.number("flagPieceCount");
        let may_be_blocked = config.flag("flagPieceBlockedWin");
        let reached = match (count, may_be_blocked) {
            (..=1, _) => there.clone(),
            (_, false) => format!("count({there}) >= {count}"),
            (_, true) => format!("(count({there}) >= {count} or {there} and no empty on {goal})"),
        };
        let must_be_safe = config.flag("flagPieceSafe");
        let has_reply = config.flag("flagMove");
        let is_king = runners.map(|runner| runner == Some(PieceType::KING));
        self.refuse_if(
            must_be_safe && (count != 1 || may_be_blocked),
            "flagPieceSafe",
            "it is converted only for one piece in the goal",
        )?;
        self.refuse_if(
            has_reply && is_king.contains(&true) && (must_be_safe || is_king[0] != is_king[1]),
            "flagMove",
            "with a king it is converted only as a plain race of both",
        )?;
        let is_race = has_reply && is_king[0];
        let safely = format!("({there} & not attacked or count({there}) > 1)");
        let condition = match (has_reply, must_be_safe) {
            // The second side may still draw level.
            _ if is_race => {
                format!("{reached} and not {}'s (not ({reached}) and not in check and legal({reached}))", self.sides[1])
            }
            (true, false) => format!("{reached} and to move"),
            (true, true) => format!("{there} and (to move or {safely} and no enemy ({there}))"),
            (false, true) => safely,
            (false, false) if may_be_blocked || self.starts_in(&goals, runners) => format!("{reached} and not to move"),
            (false, false) => reached,
        };
        self.output.add(format!("end {}: {condition} -> win", if is_race { "race" } else { "arrival" }));
        Ok(())
    }

    /// The pieces that count, for the sides that have a goal.
    fn runner_zone(&self, runners: Runners, goals: &Sided) -> String {
        let names =
            |side: usize| self.names(|slot| is_runner(runners[side], slot)).filter(|_| !of(goals, side).is_empty());
        match SIDES.map(|side| names(side).map(|names| bracketed(&names))) {
            [Some(first), Some(second)] if first != second => {
                format!("({first} for {} | {second} for {})", self.sides[0], self.sides[1])
            }
            [first, second] => first.or(second).unwrap_or_default(),
        }
    }

    /// Whether a runner stands in its goal at the start. It then wins only after its side's move.
    fn starts_in(&self, goals: &Sided, runners: Runners) -> bool {
        self.start.men.iter().any(|man| {
            let square = self.board.seen(Region::from_iter(man.square), man.side);
            is_runner(runners[man.side], man.slot(self.config)) && !(square & of(goals, man.side)).is_empty()
        })
    }
}

fn is_runner(runner: Option<PieceType>, slot: PieceType) -> bool {
    runner.is_none_or(|runner| runner == slot)
}
