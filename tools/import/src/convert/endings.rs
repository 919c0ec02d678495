//! How a game ends, in the order in which Fairy-Stockfish asks.

use qigen_runtime::Side;

use super::expr::NOWHERE;
use super::kinds::Kind;
use super::shared_names::{CHECKS_LEFT, FACING, PASS};
use super::{Converted, Converter};
use crate::rule_file::Statement;
use crate::sides::{Sides, both};
use crate::types::{PieceType, TypeSet};
use crate::values::Outcome;

impl Converter<'_> {
    pub(super) fn endings(&mut self) -> Converted {
        self.extinction();
        self.goal()?;
        self.castling_wins()?;
        self.counted_checks();
        self.connection()?;
        let draw = self.award_with_odds(Outcome::Draw);
        if self.has_bikjang() {
            self.end("bikjang", &format!("was {FACING} and {FACING}"), &draw);
        }
        if self.passing_sides() == Sides::BOTH {
            self.end("double-pass", &format!("was {PASS} and {PASS}"), &draw);
        }
        if self.config.flag("adjudicateFullBoard") {
            self.end("full-board", "no empty", &draw);
        }
        self.checkmate()?;
        self.stalemate();
        Ok(())
    }

    fn end(&mut self, name: &str, condition: &str, award: &str) {
        self.output.add(Statement::end(name, condition, award));
    }

    fn checkmate(&mut self) -> Converted {
        if !self.has_royals() {
            return Ok(());
        }
        if self.config.flag("shatarMateRule") {
            self.shatar_mates()?;
        }
        // The enemy's king cannot take one that would turn to stone, but Fairy-Stockfish counts its attack here.
        let check = match self.kinds.iter().find(|kind| self.is_petrifying_royal(kind)) {
            Some(Kind { name, .. }) => format!("(in check or {name} on range of enemy {name})"),
            None => "in check".to_owned(),
        };
        self.end("checkmate", &format!("no moves and {check}"), self.config.outcome("checkmateValue").word());
        Ok(())
    }

    /// In shatar a knight may not mate. And a mate is a draw, *niol*, unless a *shak* was among the checks that led to
    /// it without a break. A shak is a check by a knight, a rook or a bers.
    fn shatar_mates(&mut self) -> Converted {
        let Some(king) = self.pieces_of_type(PieceType::KING) else { return Ok(()) };
        let cause = "it is not converted beside `countingRule`";
        self.refuse_if(self.config.counting_rule().is_some(), "shatarMateRule", cause)?;
        if let Some(knight) = self.pieces_of_type(PieceType::KNIGHT) {
            let condition = format!("no moves and in check and no (enemy (piece & not {knight}) attacks {king})");
            self.end("knight-mate", &condition, "win");
        }
        let shak_types = TypeSet::single(PieceType::KNIGHT).with(PieceType::ROOK).with(PieceType::BERS);
        let Some(shak_pieces) = self.pieces_of(shak_types) else {
            self.end("niol", "no moves and in check", "draw");
            return Ok(());
        };
        // A counter for each side would tell repeated positions apart, so a shared one has a bit for each.
        self.output.add(Statement::counter("shaks", "in field 4"));
        self.output.add(Statement::number("own-bit", &format!("1 if piece for {}, 2", self.side_names[Side::First])));
        self.output.add(Statement::condition("has-shak", "shaks = own-bit or shaks = 3"));
        let is_shak = format!("{} attacks enemy {king}", shak_pieces.factor());
        let set_bit = format!("if not has-shak and ({is_shak}), sets shaks to shaks + own-bit");
        let clear_bit = "if has-shak and not enemy in check, sets shaks to shaks - own-bit";
        self.output.add(Statement::after("shak", "move", &set_bit));
        self.output.add(Statement::after("respite", "move", clear_bit));
        self.end("niol", "no moves and in check and not enemy has-shak", "draw");
        Ok(())
    }

    fn stalemate(&mut self) {
        let config = self.config;
        // A king that is not in check can always pass, unless `flyingGeneral` forbids it to stay facing the other.
        if self.passing_sides() == Sides::BOTH && self.always_has_kings() && !config.flag("flyingGeneral") {
            return;
        }
        let mut outcome = config.outcome("stalemateValue");
        if config.flag("stalematePieceCount") && outcome != Outcome::Draw {
            self.end("stalemate-behind", "no moves and count(piece) < count(enemy piece)", outcome.word());
            self.end("stalemate-ahead", "no moves and count(piece) > count(enemy piece)", outcome.opposite().word());
            outcome = Outcome::Draw;
        }
        self.end("stalemate", "no moves", &self.award_with_odds(outcome));
    }

    /// Ends the game when a side has too few pieces left of one of the `extinctionPieceTypes`, or for `*`, of all
    /// together.
    fn extinction(&mut self) {
        let config = self.config;
        let Some(outcome) = config.extinction_value() else { return };
        let types = config.types("extinctionPieceTypes");
        // Only a blast can take a pseudo-royal piece.
        let is_pseudo_royal = config.flag("extinctionPseudoRoyal");
        if types.is_empty() || is_pseudo_royal && !config.flag("blastOnCapture") {
            return;
        }
        let mut condition = self.some_type_has_died_out(types);
        if self.may_both_die_out(types) && !is_pseudo_royal && outcome != Outcome::Draw {
            // Then only the side that has just moved counts.
            self.output.add(Statement::condition("extinct", &condition));
            condition = "extinct and (not to move or not enemy extinct)".to_owned();
        }
        self.end(if is_pseudo_royal { "explosion" } else { "extinction" }, &condition, outcome.word());
    }

    fn some_type_has_died_out(&self, types: TypeSet) -> String {
        if types == TypeSet::ALL {
            return self.has_died_out(Some("piece"));
        }
        let of_type = |piece_type| self.has_died_out(self.pieces_of_type(piece_type).as_ref().map(|it| it.as_str()));
        types.iter().map(of_type).collect::<Vec<_>>().join(" or ")
    }

    /// Returns the condition that a side has too few of some `pieces` left, while the enemy has enough. `None` stands
    /// for a type of which the game has no kind, and which has died out from the start.
    fn has_died_out(&self, pieces: Option<&str>) -> String {
        let may_be_held = self.has_hands() && pieces.is_some();
        let pieces = pieces.unwrap_or(NOWHERE);
        let count = |zone: &str| {
            if may_be_held { format!("count({zone}) + count({zone} in hand)") } else { format!("count({zone})") }
        };
        let too_few = match self.config.number("extinctionPieceCount") {
            0 if !may_be_held => format!("no {pieces}"),
            most => format!("{} <= {most}", count(pieces)),
        };
        let enemy = count(&format!("enemy {pieces}"));
        let least = self.config.number("extinctionOpponentPieceCount");
        if self.config.flag("extinctionClaim") {
            // The side to move gets the chance to take one more.
            format!("{too_few} and {enemy} >= {least} and (not to move or {enemy} > {least})")
        } else if least > 0 {
            format!("{too_few} and {enemy} >= {least}")
        } else {
            too_few
        }
    }

    /// Whether both sides can have died out at once. That takes a start without the pieces, a capturer that explodes or
    /// turns to stone, or a capture with which the last pawn promotes.
    fn may_both_die_out(&self, types: TypeSet) -> bool {
        let config = self.config;
        let starts_without = both(|side| self.kinds_of(types).all(|kind| kind.at_start[side] == 0));
        if starts_without || config.flag("blastOnCapture") || self.petrifies() {
            return true;
        }
        if types == TypeSet::ALL {
            return false;
        }
        let can_change_type = |kind: &Kind| {
            kind.is_turned() || config.promoted_type(kind.piece_type).is_some() || config.is_pawn_type(kind.piece_type)
        };
        types.len() > 1
            || !self.is_every_piece(types)
                && (config.flag("extinctionPieceCount") || self.kinds_of(types).any(can_change_type))
    }

    /// Under `checkCounting`, a side wins once it has given enough checks.
    fn counted_checks(&mut self) {
        if !self.config.flag("checkCounting") {
            return;
        }
        if self.true_king().is_none() {
            let cause = "Fairy-Stockfish counts only checks to a true king, and there is none; it is left out";
            self.note("checkCounting", cause);
            return;
        }
        if self.start.checks.is_some_and(|checks| !checks.is_legible) {
            let cause = "Fairy-Stockfish reads a count of checks only as one digit a side, after all the fields \
                         before it; it is converted as it was meant";
            self.note("startFen", cause);
        }
        let needed = self.checks_to_win();
        self.output.add(Statement::counter(CHECKS_LEFT, &format!("= {needed} per side")));
        let count_down = format!("if enemy in check, sets {CHECKS_LEFT} to {CHECKS_LEFT} - 1");
        self.output.add(Statement::after("tally", "move", &count_down));
        self.end(if needed == 3 { "third-check" } else { "last-check" }, &format!("{CHECKS_LEFT} = 0"), "win");
    }
}
