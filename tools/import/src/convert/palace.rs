//! What the games of xiangqi's family have: a palace, its diagonals, and kings that face each other.
//!
//! The *palace* is the region to which the true king is confined. *Bikjang* is janggi's rule that kings which face each
//! other must part at once, or end the game.

use qigen_runtime::Side;

use super::expr::Expr;
use super::kinds::Kind;
use super::shared_names::{EN_PASSANT, FACING, LONG_CASTLING, PASS, SHORT_CASTLING};
use super::zones::SidedRegion;
use super::{Converted, Converter};
use crate::region::Region;
use crate::rule_file::Statement;
use crate::sides::Sides;
use crate::squares::Step;
use crate::types::PieceType;

/// The step up each of the two diagonals.
const DIAGONALS: [Step; 2] = [Step::new(1, 1), Step::new(1, -1)];

const PALACE_LINES: &str = "palace-lines";

impl Converter<'_> {
    /// Returns the clause that keeps a kind in its region, which is empty for the whole board. Returns `None` if the
    /// region has no square on the board, so that the kind cannot move.
    pub(super) fn confinement(&mut self, kind: &Kind) -> Option<String> {
        let regions = self.mobility(kind, kind.on_board);
        let is_palace = !self.is_whole_board(&regions)
            && self.true_king().is_some_and(|king| self.mobility(king, kind.on_board) == regions);
        // `within` also asks where the move begins, so it will do only for a kind that is never outside.
        if is_palace && !self.may_stand_outside(kind, &regions) {
            return self.name_regions("palace", &regions).map(|palace| format!(", within {palace}"));
        }
        self.target_clause(&regions)
    }

    /// Returns the direction of a kind's moves along the `diagonalLines`, or `None` if it has no such moves.
    pub(super) fn palace_direction(&mut self, kind: &Kind) -> Converted<Option<Expr>> {
        let config = self.config;
        let region = config.region("diagonalLines").unwrap_or_default() & self.board.all();
        if region.is_empty() {
            return Ok(None);
        }
        let direction = match kind.piece_type {
            PieceType::WAZIR | PieceType::ROOK | PieceType::JANGGI_CANNON => Expr::word(PALACE_LINES),
            PieceType::KING if config.flag("kingIsWazir") => Expr::word(PALACE_LINES),
            PieceType::SOLDIER => Expr::phrase(format!("({PALACE_LINES} & advancing)")),
            _ => return Ok(None),
        };
        self.refuse_if(
            kind.piece_type == PieceType::SOLDIER
                && (config.number("soldierPromotionRank") > 0 || self.is_clocked(kind)),
            "diagonalLines",
            "they are not converted for a soldier that gains moves, or that resets the clock",
        )?;
        self.refuse_if(
            self.board.seen_by(Side::Second, region) != region,
            "diagonalLines",
            "they are converted only if both sides see the same",
        )?;
        let lines = self.diagonals_in(region)?;
        if lines.is_empty() {
            return Ok(None);
        }
        self.output.add(Statement::lines(PALACE_LINES, &lines.join(", ")));
        Ok(Some(direction))
    }

    /// Whether the game has bikjang, and both sides have a king for it.
    pub(super) fn has_bikjang(&self) -> bool {
        self.config.flag("bikjangRule") && self.true_king().is_some_and(|king| king.on_board == Sides::BOTH)
    }

    /// Adds the prohibitions on facing kings: that they face each other at all, or under bikjang, twice in a row.
    pub(super) fn facing_kings(&mut self, king: &Expr) -> Converted {
        let has_flying_general = self.config.flag("flyingGeneral");
        let has_bikjang = self.has_bikjang();
        if !has_flying_general && !has_bikjang {
            return Ok(());
        }
        self.refuse_if(has_flying_general && has_bikjang, "bikjangRule", "it is not converted beside `flyingGeneral`")?;
        self.output.add(Statement::condition(FACING, &format!("{king} sees enemy {king} orthogonal")));

        // Fairy-Stockfish asks neither rule of a capture en passant, nor bikjang of a pass or of castling.
        let mut exceptions = String::new();
        if self.output.has_rule(EN_PASSANT) {
            exceptions += &format!(" and not {EN_PASSANT}");
        }
        if has_flying_general {
            self.output.add(Statement::forbid("flying-general", &format!("{FACING}{exceptions}")));
            return Ok(());
        }
        if self.has_pass() {
            exceptions += &format!(" and not {PASS}");
        }
        if self.has_castling() {
            exceptions += &format!(" and not {SHORT_CASTLING} and not {LONG_CASTLING}");
        }
        self.output.add(Statement::forbid("keep-facing", &format!("was {FACING} and {FACING}{exceptions}")));
        Ok(())
    }

    /// Whether a piece of a kind may start outside its regions, or come to stand there otherwise than by its own moves.
    fn may_stand_outside(&self, kind: &Kind, regions: &SidedRegion) -> bool {
        let config = self.config;
        let starts_outside = self.start.pieces.iter().any(|piece| {
            let Some(square) = piece.square else { return false };
            piece.piece_type(config) == kind.piece_type
                && !self.board.seen_by(piece.side, Region::single(square)).is_subset(regions.of(piece.side))
        });
        starts_outside
            || self.has_turned_kinds()
            || self.may_castle(kind)
            || config.flag("cambodianMoves")
            || config.flip_rule().is_some()
            || config.types_for_either("promotionPieceTypes").contains(kind.piece_type)
    }

    /// Returns each diagonal that has several squares of a region, from its lowest one: `d1-e2-f3`.
    fn diagonals_in(&self, region: Region) -> Converted<Vec<String>> {
        let mut lines = Vec::new();
        for first in region.squares() {
            for step in DIAGONALS {
                // How many steps from `first` each of the region's squares on this diagonal lies.
                let whole_diagonal = -self.board.ranks..self.board.ranks;
                let distances: Vec<i32> =
                    whole_diagonal.filter(|&steps| region.contains(first + step * steps)).collect();
                // Each diagonal is taken once, from its lowest square, and only if it has another.
                let [0, .., last] = distances[..] else { continue };
                self.refuse_if(
                    last as usize + 1 != distances.len(),
                    "diagonalLines",
                    &format!("the diagonal from {first} has a gap, which Fairy-Stockfish lets a rook cross"),
                )?;
                let squares: Vec<String> = (0..=last).map(|steps| (first + step * steps).to_string()).collect();
                lines.push(squares.join("-"));
            }
        }
        Ok(lines)
    }
}
