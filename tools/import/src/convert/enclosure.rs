//! Drops that depend on the pieces around them, and moves that turn enemies into friends, as in Ataxx and Reversi.

use super::zones::{RING, bracketed};
use super::{Converted, Converter};

/// Each of the eight ways along a line: its name and its direction. Opposite ones are neighbours here.
const WAYS: [(&str, &str); 8] = [
    ("ahead", "forward"),
    ("back", "backward"),
    ("left", "left"),
    ("right", "right"),
    ("ahead-left", "(forward + left)"),
    ("back-right", "(backward + right)"),
    ("ahead-right", "(forward + right)"),
    ("back-left", "(backward + left)"),
];

impl Converter<'_> {
    /// The clause that every drop has under `enclosingDrop`.
    pub(super) fn enclosing_clause(&mut self) -> Converted<String> {
        let config = self.config;
        let zone = match config.text("enclosingDrop") {
            "none" => return Ok(String::new()),
            "snort" => "not (orthogonal of enemy piece)".to_owned(),
            // The pieces fall towards the first side, whoever drops them.
            "top" => format!("{}'s (rank 1 | forward of (not empty))", self.sides[0]),
            "reversi" => self.flanking_squares(),
            "anyside" => {
                let cause =
                    "`anyside` is not converted: from two of the edges, Fairy-Stockfish slides a piece through others";
                return Err(config.remark("enclosingDrop", cause));
            }
            _ => format!("{RING} of piece"),
        };
        let first_squares = config.region("enclosingDropStart").unwrap_or_default();
        self.refuse_if(
            !first_squares.is_subset(self.board.all()),
            "enclosingDropStart",
            "it has a square off the board, which Fairy-Stockfish would wait for ever to see filled",
        )?;
        let stays_full = first_squares.squares().all(|square| self.start.at(square).is_some())
            && self.kinds.iter().all(|kind| kind.walks.is_empty());
        match self.named_regions("opening", &self.sided([!stays_full; 2], |_| first_squares)) {
            Some(opening) => {
                Ok(format!(", if (target & {opening}) or (no (empty & {opening}) and (target & ({zone})))"))
            }
            None => Ok(format!(", to {zone}")),
        }
    }

    /// The squares just beyond a row of enemies that begins next to an own piece.
    fn flanking_squares(&mut self) -> String {
        let has_walls = self.may_have_walls();
        let beyond_row = |(way, direction): (&str, &str)| {
            // Fairy-Stockfish looks through walls for the row, though not for the pieces to flip.
            let row = match has_walls {
                true => self.row(&format!("line-{way}"), "piece", "(wall | enemy piece)", direction),
                false => self.row(&format!("row-{way}"), "piece", "enemy piece", direction),
            };
            format!("{direction} of {row}")
        };
        let squares = WAYS.map(beyond_row).join(" | ");
        let squares = self.named("flanking", squares);
        if has_walls { format!("{squares} & {RING} of enemy piece") } else { squares }
    }

    /// Names the unbroken row of squares of `through` that begins next to `from`. No zone says that, so it is unrolled.
    fn row(&mut self, name: &str, from: &str, through: &str, direction: &str) -> String {
        let mut row = format!("{through} & {direction} of {from}");
        for _ in 1..self.longest_gap() {
            row = format!("{through} & {direction} of ({from} | {row})");
        }
        self.named(name, row)
    }

    pub(super) fn flips(&mut self) -> Converted {
        let config = self.config;
        let rule = config.text("flipEnclosedPieces");
        if rule == "none" {
            return Ok(());
        }
        let is_odd = self.has_royals()
            || self.has_castling()
            || self.has_turned_kinds()
            || self.petrifies()
            || self.output.statement("skipped").is_some()
            || config.flag("capturesToHand")
            || config.flag("blastOnCapture");
        let cause =
            "it is not converted beside royal or turned pieces, castling, en passant, blasts or captures to hand";
        self.refuse_if(is_odd, "flipEnclosedPieces", cause)?;

        let moves = if self.has_pass() { "not pass" } else { "move" };
        if rule == "reversi" {
            let flanked = self.flanked_squares();
            self.output.add(format!("flip on {moves}: converts {}", bracketed(&flanked)));
        } else if rule == "quadwrangle" && self.output.has_rule("drop") {
            // A drop converts only next to a friend.
            let condition = format!("if (origin & piece) or (piece & {RING} of target)");
            self.output.add(format!("infect on {moves}: {condition}, converts {RING} of target"));
        } else {
            self.output.add(format!("infect on {moves}: converts {RING} of target"));
        }
        Ok(())
    }

    /// The enemies that are in a row from the target, and in the same row from an own piece at its other end.
    fn flanked_squares(&mut self) -> String {
        let mut rows = Vec::new();
        for (index, (way, direction)) in WAYS.into_iter().enumerate() {
            let (opposite_way, opposite) = WAYS[index ^ 1];
            let from_target = self.row(&format!("ray-{way}"), "target", "enemy piece", direction);
            let from_friend = self.row(&format!("row-{opposite_way}"), "piece", "enemy piece", opposite);
            rows.push(format!("{from_target} & {from_friend}"));
        }
        self.named("flanked", rows.join(" | "))
    }
}
