//! The endings that read the game's history, and what decides a game that would be drawn.

use qigen_runtime::Side;

use super::borrowing::listed_points;
use super::expr::{Expr, NOWHERE, any_rule, text_if};
use super::{Converted, Converter, Purpose};
use crate::rule_file::Statement;
use crate::sides::{Sides, either};
use crate::types::PieceType;
use crate::values::{MaterialCounting, Outcome};

/// Under the chase rule, a side's checks beyond so many put off the move limit.
const COUNTED_CHECKS: u32 = 10;

/// The fewest plies in which a position can come back.
const CYCLE: i32 = 4;

/// Under `moveRepetitionIllegal`, a side loses with its fifth move in a row between two squares, which is eight plies
/// after the first.
const SHUTTLES: i32 = 5;
const SHUTTLE_PLIES: i32 = 2 * (SHUTTLES - 1);

impl Converter<'_> {
    pub(super) fn claims(&mut self) -> Converted {
        let resets = self.resets.join(" | ");
        if self.config.flag("sittuyinPromotion") {
            self.only_promotion();
        }
        self.move_limit(&resets);
        if self.config.flag("nFoldRule") {
            self.repetition(&resets)?;
        }
        self.refuse_if(
            self.config.counting_rule().is_some() && self.has_turned_kinds(),
            "countingRule",
            "it is not converted beside turned pieces",
        )?;
        self.borrow_counting_rule();
        self.borrow_lack_of_material();
        self.tiebreak()
    }

    /// Returns the award of an ending whose draws Fairy-Stockfish decides by `materialCounting`.
    pub(super) fn award_with_odds(&self, outcome: Outcome) -> String {
        match self.side_awarded_draws() {
            Some(side) if outcome == Outcome::Draw => format!("{} wins", self.side_names[side]),
            Some(_) | None => outcome.word().to_owned(),
        }
    }

    fn claim(&mut self, name: &str, condition: &str, award: &str) {
        self.output.add(Statement::claim(name, condition, award));
    }

    /// In sittuyin a side need not promote its last pawn to escape stalemate.
    fn only_promotion(&mut self) {
        let Some(pawn) = self.pieces_of_type(PieceType::PAWN) else { return };
        if self.promotions.is_empty() {
            return;
        }
        let is_last = format!("count(piece) = 2 and {pawn}");
        let not_in_check = text_if(self.has_royals(), " and not in check");
        let no_other_move = format!("not legal(not {})", any_rule(&self.promotions));
        self.claim("only-promotion", &format!("to move and {is_last}{not_in_check} and {no_other_move}"), "draw");
    }

    /// `resets` lists the moves that reset the clock.
    fn move_limit(&mut self, resets: &str) {
        if self.config.flag("nMoveRule") {
            let mut condition = format!("{} plies without {resets}", 2 * self.config.number("nMoveRule"));
            if self.config.chasing_rule().is_some() {
                condition += &format!(", counting at most {COUNTED_CHECKS} checks");
            }
            self.claim("move-limit", &condition, &self.award_with_odds(Outcome::Draw));
        } else if self.purpose != Purpose::File {
            // Only a claim can say which moves reset the clock, so this is one that never holds.
            self.claim("clock", &format!("1 plies without {resets} and {NOWHERE}"), "draw");
        }
    }

    /// Adds the claims on a repeated position: first the offences, which lose, and then the repetition itself.
    fn repetition(&mut self, resets: &str) -> Converted {
        let config = self.config;
        // Fairy-Stockfish wants an earlier occurrence even if the option is 1.
        let times = config.number("nFoldRule").max(2);
        let mut repeated = format!("repeated {times}");
        if self.forgets_positions() {
            repeated += &format!(" and {} plies without {resets}", CYCLE * (times - 1));
            self.note(
                "nFoldRule",
                "Fairy-Stockfish forgets the earlier positions when a pawn passes or makes a one-way move; the \
                 rule file only waits until they could have stood again, so it may find a repetition sooner",
            );
        }
        if config.flag("moveRepetitionIllegal") {
            self.move_repetition(resets)?;
        }
        if config.flag("perpetualCheckIllegal") && self.true_king().is_some() {
            self.claim("perpetual-check", &format!("{repeated} and always checking"), "loss");
        }
        self.borrow_chase_rule(&repeated);

        let outcome = config.outcome("nFoldValue");
        if outcome == Outcome::Draw {
            self.claim("repetition", &repeated, &self.award_with_odds(outcome));
        } else if config.flag("nFoldValueAbsolute") {
            // The outcome is White's.
            let winner = if outcome == Outcome::Win { Side::First } else { Side::Second };
            self.claim("repetition", &repeated, &format!("{} wins", self.side_names[winner]));
        } else {
            self.claim("repetition", &format!("{repeated} and to move"), outcome.word());
        }
        Ok(())
    }

    /// Moving to and fro loses, for a piece that could ever reach the enemy's king.
    fn move_repetition(&mut self, resets: &str) -> Converted {
        const OPTION: &str = "moveRepetitionIllegal";
        let config = self.config;
        self.refuse_if(
            config.number("nFoldRule") <= 3 || !config.flag("nMoveRule") || config.flag("capturesToHand"),
            OPTION,
            "it is converted only before a fourfold repetition, with a move limit, and without captures to hand",
        )?;
        let palaces = self.true_king().map(|king| self.mobility(king, Sides::BOTH));
        // Each region is as its own side sees it, so the enemy's palace is turned round.
        let enemy_palace = |side: Side| match palaces {
            Some(palaces) => self.board.seen_by(Side::Second, palaces.of(!side)),
            None => self.board.all(),
        };
        let mut exempt = Vec::new();
        // The king is named first, as in the bundled claim, so that a child of that game need not say it again.
        for kind in self.kinds.iter().rev() {
            let regions = self.mobility(kind, kind.on_board);
            let can_reach = |side| regions.of(side).intersects(enemy_palace(side));
            if either(|side| kind.on_board[side] && !can_reach(side)) {
                self.refuse_if(either(can_reach), OPTION, "it would bind a piece for only one side")?;
                exempt.push(Expr::word(&kind.name));
            }
        }
        let movers = if exempt.is_empty() { Expr::word("piece") } else { Expr::union(&exempt).negated() };
        let condition = format!("{SHUTTLES} shuttles by {movers} and {SHUTTLE_PLIES} plies without {resets}");
        self.claim("move-repetition", &condition, "loss");
        Ok(())
    }

    /// Says `materialCounting` as a tiebreak, unless the endings have said it in their awards.
    fn tiebreak(&mut self) -> Converted {
        let Some(counting) = self.config.material_counting() else { return Ok(()) };
        if self.side_awarded_draws().is_some() {
            return Ok(());
        }
        // A tiebreak decides every draw.
        let cause = "it would decide only some of this game's draws";
        self.refuse_if(self.has_undecided_draws(), "materialCounting", cause)?;
        let points = match counting {
            MaterialCounting::WhiteDrawOdds => vec![format!("{} 1", self.side_names[Side::First])],
            MaterialCounting::BlackDrawOdds => vec![format!("{} 1", self.side_names[Side::Second])],
            MaterialCounting::Unweighted => self.kinds.iter().map(|kind| format!("{} 1", kind.name)).collect(),
            MaterialCounting::Janggi => self.janggi_points(),
        };
        self.output.add(Statement::tiebreak("points", &points.join(", ")));
        Ok(())
    }

    /// Returns the side that has draw odds, if each ending must give it its win, since a tiebreak would decide too many
    /// draws.
    fn side_awarded_draws(&self) -> Option<Side> {
        let side = match self.config.material_counting()? {
            MaterialCounting::WhiteDrawOdds => Side::First,
            MaterialCounting::BlackDrawOdds => Side::Second,
            MaterialCounting::Janggi | MaterialCounting::Unweighted => return None,
        };
        // Offences by both sides are a draw too, and no award can name that one.
        let has_offences = self.config.flag("perpetualCheckIllegal") || self.config.chasing_rule().is_some();
        (self.has_undecided_draws() && !has_offences).then_some(side)
    }

    /// Whether the game has draws that Fairy-Stockfish leaves as they are, whatever `materialCounting` says.
    fn has_undecided_draws(&self) -> bool {
        let config = self.config;
        config.extinction_value() == Some(Outcome::Draw)
            || config.outcome("checkmateValue") == Outcome::Draw
            || self.has_connection() && config.outcome("connectValue") == Outcome::Draw
            || config.counting_rule().is_some()
            || ["flagMove", "flagPieceSafe", "shatarMateRule", "sittuyinPromotion"].iter().any(|flag| config.flag(flag))
    }

    /// Returns each kind with its points, and the second side with those that make up for its moving second.
    fn janggi_points(&self) -> Vec<String> {
        let mut points = Vec::new();
        for entry in listed_points() {
            let Some(piece_type) = PieceType::of_option(&entry.key) else {
                points.push(format!("{} {}", self.side_names[Side::Second], entry.value));
                continue;
            };
            for kind in self.kinds_of_type(piece_type) {
                points.push(format!("{} {}", kind.name, entry.value));
            }
        }
        points
    }
}
