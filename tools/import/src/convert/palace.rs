//! What the games of xiangqi's family have: a palace, its diagonals, and kings that face each other.

use super::kinds::Kind;
use super::zones::of;
use super::{Converted, Converter, SIDES};
use crate::region::{Region, Square, square};
use crate::types::PieceType;

/// A line's steps, as ranks and files.
const DIAGONALS: [Square; 2] = [(1, 1), (1, -1)];

impl Converter<'_> {
    /// The clause that keeps a kind in its region. There is none if that has no square on the board.
    pub(super) fn confinement(&mut self, kind: &Kind) -> Option<String> {
        let regions = self.mobility(kind, kind.sides);
        let king = self.kinds.iter().find(|kind| kind.slot == PieceType::KING);
        let is_palace = !self.is_whole(&regions) && king.is_some_and(|king| self.mobility(king, kind.sides) == regions);
        // `within` also asks where the move begins, so it will do only for a kind that is never outside.
        let is_inside =
            |side: usize, at: Square| self.board.seen(Region::from_iter([at]), side).is_subset(of(&regions, side));
        let mut men = self.start.men.iter().filter(|man| man.slot(self.config) == kind.slot);
        let starts_inside = men.all(|man| man.square.is_none_or(|at| is_inside(man.side, at)));
        let may_be_put_outside = kind.is_turned()
            || self.has_turned_kinds()
            || self.may_castle(kind)
            || self.config.flag("cambodianMoves")
            || self.config.text("flipEnclosedPieces") != "none"
            || self.config.sided_types("promotionPieceTypes").iter().any(|types| types.contains(&kind.slot));
        if is_palace && starts_inside && !may_be_put_outside {
            return self.named_regions("palace", &regions).map(|palace| format!(", within {palace}"));
        }
        self.clause("to", &regions)
    }

    /// For a kind that takes the `diagonalLines`: the direction of its moves along them.
    pub(super) fn palace_direction(&mut self, kind: &Kind) -> Converted<Option<&'static str>> {
        let config = self.config;
        let region = config.region("diagonalLines").unwrap_or_default() & self.board.all();
        let direction = match kind.slot {
            _ if region.is_empty() => return Ok(None),
            PieceType::WAZIR | PieceType::ROOK | PieceType::JANGGI_CANNON => "palace-lines",
            PieceType::KING if config.flag("kingIsWazir") => "palace-lines",
            PieceType::SOLDIER => "(palace-lines & advancing)",
            _ => return Ok(None),
        };
        let is_plain_soldier = config.number("soldierPromotionRank") == 0 && !self.counts_moves(kind);
        self.refuse_if(
            kind.slot == PieceType::SOLDIER && !is_plain_soldier,
            "diagonalLines",
            "they are not converted for a soldier that gains moves, or that resets the clock",
        )?;
        self.refuse_if(
            self.board.seen(region, 1) != region,
            "diagonalLines",
            "they are converted only if both sides see the same",
        )?;
        let lines = self.palace_lines(region)?;
        if lines.is_empty() {
            return Ok(None);
        }
        self.output.add(format!("lines palace-lines = {}", lines.join(", ")));
        Ok(Some(direction))
    }

    /// Each diagonal that has several of the squares, from its lowest one.
    fn palace_lines(&self, region: Region) -> Converted<Vec<String>> {
        let mut lines = Vec::new();
        for (rank, file) in region.squares() {
            for (up, across) in DIAGONALS {
                let at = |steps: i32| (rank + steps * up, file + steps * across);
                let all = (-self.board.ranks..self.board.ranks).filter(|&steps| region.contains(at(steps)));
                let all: Vec<i32> = all.collect();
                if all[0] < 0 || all.len() < 2 {
                    continue;
                }
                self.refuse_if(
                    !all.iter().copied().eq(0..all.len() as i32),
                    "diagonalLines",
                    &format!(
                        "the diagonal from {} has a gap, which Fairy-Stockfish lets a rook cross",
                        square(rank, file)
                    ),
                )?;
                let squares: Vec<String> = all.into_iter().map(at).map(|(rank, file)| square(rank, file)).collect();
                lines.push(squares.join("-"));
            }
        }
        Ok(lines)
    }

    /// Whether the kings, when they face each other, must part or end the game.
    pub(super) fn has_bikjang(&self) -> bool {
        let king = self.kinds.iter().find(|kind| kind.slot == PieceType::KING);
        self.config.flag("bikjangRule") && king.is_some_and(|king| SIDES.iter().all(|&side| king.sides[side]))
    }

    /// The prohibitions on facing kings.
    pub(super) fn facing(&mut self, king: &str) -> Converted {
        let has_flying_general = self.config.flag("flyingGeneral");
        if has_flying_general || self.has_bikjang() {
            self.output.add(format!("condition facing = {king} sees enemy {king} orthogonal"));
        }
        self.refuse_if(
            has_flying_general && self.has_bikjang(),
            "bikjangRule",
            "it is not converted beside `flyingGeneral`",
        )?;
        // Fairy-Stockfish asks neither of a capture en passant.
        let mut exempt: Vec<&str> = Vec::new();
        exempt.extend(self.output.has_rule("en-passant").then_some("en-passant"));
        let unless = |exempt: &[&str]| exempt.iter().map(|rule| format!(" and not {rule}")).collect::<String>();
        if has_flying_general {
            self.output.add(format!("forbid flying-general: facing{}", unless(&exempt)));
        }
        if self.has_bikjang() {
            exempt.extend(self.has_pass().then_some("pass"));
            exempt.extend(["short", "long"].into_iter().filter(|_| self.has_castling()));
            self.output.add(format!("forbid keep-facing: was facing and facing{}", unless(&exempt)));
        }
        Ok(())
    }
}
