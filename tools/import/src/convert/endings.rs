//! How a game ends, in the order in which Fairy-Stockfish asks.

use std::collections::BTreeSet;

use super::kinds::{Kind, pawn_types};
use super::zones::bracketed;
use super::{Converted, Converter, NOWHERE, SIDES};
use crate::types::PieceType;

impl Converter<'_> {
    pub(super) fn endings(&mut self) -> Converted {
        self.extinction();
        self.goal()?;
        self.castling_wins()?;
        self.checks();
        self.connection()?;
        if self.has_bikjang() {
            self.end("end bikjang: was facing and facing -> draw");
        }
        if self.passers() == [true; 2] {
            self.end("end double-pass: was pass and pass -> draw");
        }
        if self.config.flag("adjudicateFullBoard") {
            self.end("end full-board: no empty -> draw");
        }
        self.checkmate()?;
        self.stalemate();
        Ok(())
    }

    fn end(&mut self, text: impl Into<String>) {
        self.output.add(text);
    }

    fn checkmate(&mut self) -> Converted {
        if !self.has_royals() {
            return Ok(());
        }
        self.shatar_mates()?;
        // The enemy's king cannot take one that would turn to stone, but Fairy-Stockfish counts its attack here.
        let check = match self.kinds.iter().find(|kind| self.is_petrified_king(kind)) {
            Some(king) => format!("(in check or {0} on range of enemy {0})", king.name),
            None => "in check".to_owned(),
        };
        self.end(format!("end checkmate: no moves and {check} -> {}", self.config.text("checkmateValue")));
        Ok(())
    }

    /// In shatar a knight may not mate, and a mate is a draw unless a *shak* was among the checks that led to it.
    fn shatar_mates(&mut self) -> Converted {
        let Some(king) = self.name_of(PieceType::KING).filter(|_| self.config.flag("shatarMateRule")) else {
            return Ok(());
        };
        self.refuse_if(
            self.config.text("countingRule") != "none",
            "shatarMateRule",
            "it is not converted beside `countingRule`",
        )?;
        if let Some(knight) = self.name_of(PieceType::KNIGHT) {
            self.end(format!(
                "end knight-mate: no moves and in check and no (enemy (piece & not {knight}) attacks {king}) -> win"
            ));
        }
        let Some(strong) = self.names(|slot| matches!(slot, PieceType::KNIGHT | PieceType::ROOK | PieceType::BERS))
        else {
            self.end("end niol: no moves and in check -> draw");
            return Ok(());
        };
        // A counter for each side would tell repeated positions apart, so a shared one has a bit for each.
        self.output.add("counter shaks in field 4");
        self.output.add(format!("number own-bit = 1 if piece for {}, 2", self.sides[0]));
        self.output.add("condition has-shak = shaks = own-bit or shaks = 3");
        let is_shak = format!("{} attacks enemy {king}", bracketed(&strong));
        self.output.add(format!("shak after move: if not has-shak and ({is_shak}), sets shaks to shaks + own-bit"));
        self.output.add("respite after move: if has-shak and not enemy in check, sets shaks to shaks - own-bit");
        self.end("end niol: no moves and in check and not enemy has-shak -> draw");
        Ok(())
    }

    fn stalemate(&mut self) {
        let config = self.config;
        // A king that is not in check can always pass.
        if self.passers() == [true; 2] && self.always_has_kings() && !config.flag("flyingGeneral") {
            return;
        }
        let value = config.text("stalemateValue");
        let by_count = config.flag("stalematePieceCount");
        if by_count && value != "draw" {
            self.end(format!("end stalemate-behind: no moves and count(piece) < count(enemy piece) -> {value}"));
            self.end(format!(
                "end stalemate-ahead: no moves and count(piece) > count(enemy piece) -> {}",
                opposite(value)
            ));
        }
        self.end(format!("end stalemate: no moves -> {}", if by_count { "draw" } else { value }));
    }

    fn extinction(&mut self) {
        let config = self.config;
        let types = config.types("extinctionPieceTypes");
        let value = config.text("extinctionValue");
        let has_blast = config.flag("blastOnCapture");
        // Only a blast can take a pseudo-royal piece.
        let is_guarded = config.flag("extinctionPseudoRoyal");
        if value == "none" || types.is_empty() || is_guarded && !has_blast {
            return;
        }
        // Each type dies out on its own. One of which the game has no piece has done so from the start.
        let groups: Vec<String> = match config.is_all_types("extinctionPieceTypes") {
            true => vec!["piece".to_owned()],
            false => types.iter().map(|&slot| self.name_of(slot).unwrap_or_else(|| NOWHERE.to_owned())).collect(),
        };
        let mut condition = groups.iter().map(|names| self.has_died_out(names)).collect::<Vec<_>>().join(" or ");

        // If both sides have died out, only the one that has just moved counts. That takes a start without the pieces,
        // a capturer that explodes or turns to stone, or a capture with which the last pawn promotes.
        let is_lacking =
            |side: usize| self.kinds.iter().all(|kind| kind.first[side] == 0 || !types.contains(&kind.slot));
        let may_end_both = SIDES.into_iter().all(is_lacking)
            || has_blast
            || self.petrifies()
            || groups.len() > 1
            || groups[0] != "piece" && (config.flag("extinctionPieceCount") || self.may_change(&types));
        if may_end_both && !is_guarded && value != "draw" {
            self.output.add(format!("condition extinct = {condition}"));
            condition = "extinct and (not to move or not enemy extinct)".to_owned();
        }
        self.end(format!("end {}: {condition} -> {value}", if is_guarded { "explosion" } else { "extinction" }));
    }

    /// Whether a piece of one of these types can become another.
    fn may_change(&self, types: &BTreeSet<PieceType>) -> bool {
        let pawns = pawn_types(self.config);
        let changes = |kind: &Kind| {
            kind.is_turned()
                || self.config.promoted(kind.slot).is_some()
                || pawns.iter().any(|pawns| pawns.contains(&kind.slot))
        };
        self.kinds.iter().filter(|kind| types.contains(&kind.slot)).any(changes)
    }

    /// The condition that a side has too few of some kinds left, while the enemy has enough.
    fn has_died_out(&self, names: &str) -> String {
        let may_be_held = self.has_hands() && names != NOWHERE;
        let count = |names: &str| match may_be_held {
            true => format!("count({names}) + count({names} in hand)"),
            false => format!("count({names})"),
        };
        let own = match self.config.number("extinctionPieceCount") {
            0 if !may_be_held => format!("no {names}"),
            most => format!("{} <= {most}", count(names)),
        };
        let enemy = count(&format!("enemy {names}"));
        match (self.config.number("extinctionOpponentPieceCount"), self.config.flag("extinctionClaim")) {
            (0, false) => own,
            (least, false) => format!("{own} and {enemy} >= {least}"),
            // The side to move gets the chance to take one more.
            (least, true) => format!("{own} and {enemy} >= {least} and (not to move or {enemy} > {least})"),
        }
    }

    fn checks(&mut self) {
        if !self.config.flag("checkCounting") {
            return;
        }
        if self.name_of(PieceType::KING).is_none() {
            self.note(
                "checkCounting",
                "Fairy-Stockfish counts only checks to a true king, and there is none; it is left out",
            );
            return;
        }
        if self.start.checks.is_some_and(|checks| !checks.is_legible) {
            let cause = "Fairy-Stockfish reads a count of checks only as one digit a side, after all the fields \
                         before it; it is converted as it was meant";
            self.note("startFen", cause);
        }
        let first = self.checks_to_win();
        self.output.add(format!("counter checks-left = {first} per side"));
        self.output.add("tally after move: if enemy in check, sets checks-left to checks-left - 1");
        self.end(format!("end {}: checks-left = 0 -> win", if first == 3 { "third-check" } else { "last-check" }));
    }
}

fn opposite(result: &str) -> &'static str {
    if result == "win" { "loss" } else { "win" }
}
