//! Why a text names no one legal move, in words that follow "cannot be played:".

use qigen_rules_dsl::model::Style;
use qigen_runtime::{Move, Position, Side, Variant};
use qigen_sort::Order;

use super::query::{Mover, Query};
use super::{Context, MoveCodec, Notation, Numbering, coordinates};
use crate::text::narrowed;

/// How many legal moves a message suggests.
const SUGGESTIONS: usize = 3;
/// So many characters of a text are compared with the legal moves. No move has more, and this bounds the work.
const MAX_COMPARED: usize = 32;
/// So many legal moves are written to be compared. No bundled game has more, and writing each takes a look at all.
const MAX_WRITTEN: usize = 4000;

impl MoveCodec {
    /// Why a narrow text is no move in a position, with the legal moves that are written most like it.
    pub(crate) fn trouble(&self, position: &Position<Variant>, text: &str, context: Context) -> String {
        if let Some(cause) = position.refusal_by_ending() {
            return cause;
        }
        let legal = position.legal_moves();
        let meant: Vec<Move> =
            self.meanings(position, &legal, text, context).iter().map(|reading| reading.mv).collect();
        if meant.len() > 1 {
            let choices = self.nearest_moves(position, &meant, text, context, meant.len());
            return format!("it is ambiguous, and may mean {}", choices.join(" or "));
        }
        if let Some(side) = self.signed_side(text).filter(|&side| side != position.turn()) {
            return format!("it has the sign of {}", position.description().side_name(side));
        }
        let cause = self.cause(position, &legal, text, context);
        let nearest = self.nearest_moves(position, &legal, text, context, SUGGESTIONS);
        if nearest.is_empty() { cause } else { format!("{cause}; the nearest legal moves are {}", nearest.join(", ")) }
    }

    /// The side whose sign begins a text, in a style whose moves have one.
    fn signed_side(&self, text: &str) -> Option<Side> {
        let (side, _) =
            [Style::Japanese, Style::Csa].into_iter().find_map(|style| self.lexicon(style)?.sides.strip(text))?;
        Some(side)
    }

    /// What is wrong with a text that is not ambiguous.
    fn cause(&self, position: &Position<Variant>, legal: &[Move], text: &str, context: Context) -> String {
        match self.first_query(position, text, context) {
            Some((query, rest)) if query.matches(position, legal).next().is_some() => {
                format!("`{rest}` follows the move")
            }
            Some((query, _)) => self.refusal(position, &query),
            // The runtime knows best what is wrong with coordinates, such as a square that is off the board.
            None if resembles_coordinates(text) => {
                let error = position.parse_move(&coordinates::with_ranks_from_one(text, context.numbering)).err();
                error.map(|error| error.cause().to_owned()).unwrap_or_default()
            }
            None => format!("it is no move in any notation of {}", position.description().name()),
        }
    }

    /// Why no legal move fits a query. If it is plain which move is meant, that is the reason why this one is illegal.
    fn refusal(&self, position: &Position<Variant>, query: &Query) -> String {
        let mover = position.description().side_name(position.turn());
        let meant = self.meant_by(position, query);
        if let [only] = &meant[..] {
            match position.parse_move(only) {
                Ok(_) => format!("{only} is legal, but does not do what is written"),
                Err(error) => error.cause().to_owned(),
            }
        } else if matches!(query.mover, Mover::From(origins) if origins.is_empty()) {
            format!("{mover} has no such piece there")
        } else if meant.iter().any(|guess| position.parse_move(guess).is_ok()) {
            "no legal move does what is written".to_owned()
        } else if query.aim.is_wing() {
            format!("{mover} cannot castle that way")
        } else {
            format!("no such piece of {mover}'s can go there")
        }
    }

    /// The `count` of these moves that are written most like a text, each in backticks.
    ///
    /// They are all in one notation: that in which their edit distances from the text add up to the least.
    fn nearest_moves(
        &self,
        position: &Position<Variant>,
        moves: &[Move],
        text: &str,
        context: Context,
        count: usize,
    ) -> Vec<String> {
        let text = text.chars().take(MAX_COMPARED).collect::<String>().to_lowercase();
        let legal = position.legal_moves();
        let nearest_in = |notation: &Notation| {
            let mut by_distance: Vec<(usize, String)> = Vec::new();
            for &mv in moves.iter().take(MAX_WRITTEN) {
                let written = self.suggestion(position, &legal, mv, notation, context);
                by_distance.push((strsim::levenshtein(&narrowed(&written).to_lowercase(), &text), written));
            }
            by_distance.order();
            by_distance.truncate(count);
            by_distance
        };
        // A move with ranks from 0 would mislead a user who counts from 1.
        let is_from_zero = context.numbering == Numbering::RanksFromZero;
        let is_suitable = |notation: &&Notation| is_from_zero || Numbering::of(notation) != Numbering::RanksFromZero;
        let lists = self.notations.iter().filter(is_suitable).map(nearest_in);
        let best = lists.min_by_key(|list| list.iter().map(|(distance, _)| distance).sum::<usize>());
        best.into_iter().flatten().map(|(_, written)| format!("`{written}`")).collect()
    }

    /// A legal move in a notation, with its ranks numbered as those of the text that it is suggested for.
    fn suggestion(
        &self,
        position: &Position<Variant>,
        legal: &[Move],
        mv: Move,
        notation: &Notation,
        context: Context,
    ) -> String {
        let written = self.write_among(position, legal, context.last_target, mv, notation);
        let has_ranks_from_one = notation.style.names_ranks() && Numbering::of(notation) != Numbering::RanksFromZero;
        if has_ranks_from_one && context.numbering == Numbering::RanksFromZero {
            coordinates::renumbered(&written, -1)
        } else {
            written
        }
    }
}

/// Whether a text begins with a square, and either ends with another or has a file's letter next.
fn resembles_coordinates(text: &str) -> bool {
    let [b'a'..=b'z', b'0'..=b'9', rest @ ..] = text.as_bytes() else { return false };
    matches!(rest, [.., b'a'..=b'z', b'0'..=b'9'] | [b'a'..=b'z', ..])
}
