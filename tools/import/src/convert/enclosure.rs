//! Drops that depend on the pieces around them, and moves that turn enemies into friends, as in Ataxx and Reversi.

use qigen_runtime::Side;

use super::expr::{Expr, RING};
use super::shared_names::{DROP, SKIPPED};
use super::{Converted, Converter};
use crate::rule_file::Statement;
use crate::sides::{BySide, Sides};
use crate::values::{EnclosingDrop, FlipRule};

/// One of the eight ways along a line.
#[derive(Clone, Copy)]
struct Way {
    /// The end of the names of the zones that lie this way.
    name: &'static str,
    direction: &'static str,
}

/// Each line's two opposite ways.
const LINES: [[Way; 2]; 4] = [
    [Way { name: "ahead", direction: "forward" }, Way { name: "back", direction: "backward" }],
    [Way { name: "left", direction: "left" }, Way { name: "right", direction: "right" }],
    [
        Way { name: "ahead-left", direction: "(forward + left)" },
        Way { name: "back-right", direction: "(backward + right)" },
    ],
    [
        Way { name: "ahead-right", direction: "(forward + right)" },
        Way { name: "back-left", direction: "(backward + left)" },
    ],
];

impl Converter<'_> {
    /// Returns the clause that every drop has under `enclosingDrop`, or nothing without that option.
    pub(super) fn enclosing_clause(&mut self) -> Converted<String> {
        let config = self.config;
        let Some(rule) = config.enclosing_drop() else { return Ok(String::new()) };
        let zone = match rule {
            EnclosingDrop::Reversi => self.define_flanking_squares(),
            EnclosingDrop::Ataxx | EnclosingDrop::Quadwrangle => format!("{RING} of piece"),
            EnclosingDrop::Snort => "not (orthogonal of enemy piece)".to_owned(),
            // The pieces fall towards the first side, whoever drops them.
            EnclosingDrop::Top => format!("{}'s (rank 1 | forward of (not empty))", self.side_names[Side::First]),
            EnclosingDrop::AnySide => {
                let cause =
                    "`anyside` is not converted: from two of the edges, Fairy-Stockfish slides a piece through others";
                return Err(config.remark("enclosingDrop", cause));
            }
        };
        Ok(match self.name_opening_squares()? {
            Some(opening) => format!(", if (target & {opening}) or (no (empty & {opening}) and (target & ({zone})))"),
            None => format!(", to {zone}"),
        })
    }

    /// Adds the rule by which a move converts enemies under `flipEnclosedPieces`.
    pub(super) fn flips(&mut self) -> Converted {
        let config = self.config;
        let Some(rule) = config.flip_rule() else { return Ok(()) };
        self.refuse_if(
            self.has_royals()
                || self.has_turned_kinds()
                || self.has_castling()
                || self.output.has_statement(SKIPPED)
                || self.petrifies()
                || config.flag("blastOnCapture")
                || config.flag("capturesToHand"),
            "flipEnclosedPieces",
            "it is not converted beside royal or turned pieces, castling, en passant, blasts or captures to hand",
        )?;
        let moves = Self::moves_but_passes(self.has_pass());
        let neighbours = format!("{RING} of target");
        let flip = match rule {
            FlipRule::Reversi => Statement::on("flip", &moves, &format!("converts {}", self.define_flanked_squares())),
            FlipRule::Quadwrangle if self.output.has_rule(DROP) => {
                // A drop converts only next to a friend.
                let clauses = format!("if (origin & piece) or (piece & {neighbours}), converts {neighbours}");
                Statement::on("infect", &moves, &clauses)
            }
            FlipRule::Ataxx | FlipRule::Quadwrangle => {
                Statement::on("infect", &moves, &format!("converts {neighbours}"))
            }
        };
        self.output.add(flip);
        Ok(())
    }

    /// Returns the zone of `enclosingDropStart`, which must be filled before any other drop. Returns `None` if none of
    /// its squares can ever be empty.
    fn name_opening_squares(&mut self) -> Converted<Option<Expr>> {
        let squares = self.config.region("enclosingDropStart").unwrap_or_default();
        self.refuse_if(
            !squares.is_subset(self.board.all()),
            "enclosingDropStart",
            "it has a square off the board, which Fairy-Stockfish would wait for ever to see filled",
        )?;
        let starts_full = squares.squares().all(|square| self.start.at(square).is_some());
        if starts_full && self.kinds.iter().all(|kind| !kind.has_moves()) {
            return Ok(None);
        }
        Ok(self.name_regions("opening", &self.seen_by_each(Sides::BOTH, BySide([squares; 2]))))
    }

    /// Returns the squares just beyond a row of enemies that begins next to an own piece.
    fn define_flanking_squares(&mut self) -> String {
        let has_walls = self.may_have_walls();
        let mut beyond_rows = Vec::new();
        for &way in LINES.as_flattened() {
            // Fairy-Stockfish looks through walls for the row, though not for the pieces to flip.
            let row = if has_walls {
                self.define_row("line", "piece", "(wall | enemy piece)", way)
            } else {
                self.define_row("row", "piece", "enemy piece", way)
            };
            beyond_rows.push(format!("{} of {row}", way.direction));
        }
        let squares = self.define_zone("flanking", &beyond_rows.join(" | "));
        if has_walls { format!("{squares} & {RING} of enemy piece") } else { squares.to_string() }
    }

    /// Returns the enemies that are in a row from the target, and in the same row from an own piece at its other end.
    fn define_flanked_squares(&mut self) -> Expr {
        let mut rows = Vec::new();
        for [one, other] in LINES {
            for (way, way_back) in [(one, other), (other, one)] {
                let from_target = self.define_row("ray", "target", "enemy piece", way);
                let from_friend = self.define_row("row", "piece", "enemy piece", way_back);
                rows.push(format!("{from_target} & {from_friend}"));
            }
        }
        self.define_zone("flanked", &rows.join(" | "))
    }

    /// Defines the unbroken row of squares of the zone `through` that begins next to the zone `from`, under a name that
    /// begins with `prefix`.
    ///
    /// No zone follows a row of any length, so it is unrolled as far as the board allows. A square is in the row if it
    /// is of `through`, and follows a square of `from` or of the row that is one shorter.
    fn define_row(&mut self, prefix: &str, from: &str, through: &str, way: Way) -> Expr {
        let Way { name, direction } = way;
        let mut row = format!("{through} & {direction} of {from}");
        for _ in 1..self.board.longest_gap() {
            row = format!("{through} & {direction} of ({from} | {row})");
        }
        self.define_zone(&format!("{prefix}-{name}"), &row)
    }
}
