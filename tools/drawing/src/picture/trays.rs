//! What lies beyond each end of the board: a side's hand, and then its counters.

use qigen_runtime::{Piece, Position, Rules, Side};
use qigen_text::escaped;

use super::{CELL, INK, MARGIN, Painter, SCORE_ROW, TRAY, text};

impl Painter<'_> {
    /// Draws both sides' hands and counters, as far as the game has such.
    pub(super) fn draw_trays<R: Rules>(&mut self, position: &Position<R>) {
        let height = self.height();
        for side in [self.viewer, !self.viewer] {
            let is_below = side == self.viewer;
            let from_edge = |distance: i32| if is_below { height - distance } else { distance };
            if self.has_trays {
                self.draw_hand(position, side, from_edge(self.top - TRAY / 2));
            }
            if !self.model.counters.is_empty() {
                self.draw_score(position, side, from_edge(SCORE_ROW / 2));
            }
        }
    }

    /// Writes a side's counters, in one line.
    fn draw_score<R: Rules>(&mut self, position: &Position<R>, side: Side, y: i32) {
        let values = position.diagram().extras.counters;
        let counters = self.model.counters.iter().zip(values);
        let entries: Vec<String> =
            counters.map(|((name, _), value)| format!("{name} {}", value[side.index()])).collect();
        let line = format!("{}: {}", self.game.side_name(side), entries.join(", "));
        let width = self.width();
        // A letter is about two thirds as wide as its font's size.
        let size = 16.min(3 * width / (2 * line.chars().count() as i32));
        self.body += &text((width / 2, y), size, &format!(r#"fill="{INK}" font-family="sans-serif""#), &line);
    }

    /// Draws what a side holds, and what it has an endless supply of.
    fn draw_hand<R: Rules>(&mut self, position: &Position<R>, side: Side, y: i32) {
        let is_supplied = |kind| self.model.rules_of(kind).any(|(_, rule)| rule.consequences.is_supplied);
        let pieces = self.game.kinds().map(|kind| Piece::new(side, kind));
        let held: Vec<Piece> = pieces.filter(|&piece| position.in_hand(piece) > 0 || is_supplied(piece.kind)).collect();
        // The pieces shrink if there are too many for the row.
        let step = CELL.min((self.width() - 2 * MARGIN) / (held.len() as i32).max(1));
        for (index, &piece) in (0..).zip(&held) {
            let x = MARGIN + step / 2 + index * step;
            let scale = 0.85 * f64::from(step) / f64::from(CELL);
            let badge = count_badge(position.in_hand(piece));
            let hand = if side == position.turn() {
                self.data("hand", &piece.kind.index().to_string())
            } else {
                String::new()
            };
            self.body += &format!(
                r#"<g{hand} transform="translate({x} {y}) scale({scale:.2})"><title>{}</title><rect x="-33" y="-32" width="66" height="64" rx="8" fill-opacity="0"/>{}{badge}</g>"#,
                escaped(&self.name(piece)),
                self.piece(piece)
            );
        }
    }
}

/// The number on a piece in a tray. A single piece has none, and one that is shown though none is held is supplied
/// without end.
fn count_badge(held: usize) -> String {
    let count = match held {
        0 => "∞".to_owned(),
        1 => return String::new(),
        _ => held.to_string(),
    };
    format!(r#"<circle cx="21" cy="19" r="11" fill="{INK}"/>"#)
        + &text((21, 19), 15, r##"fill="#fff" font-family="sans-serif" font-weight="bold""##, &count)
}
