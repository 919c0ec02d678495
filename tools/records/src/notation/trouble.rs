//! Why a text names no one legal move.

use qigen_rules_dsl::model::Style;
use qigen_runtime::Move;
use qigen_sort::Order;

use super::query::{Aim, Mover, Query};
use super::{Board, Context, MoveCodec, Numbering, coordinates};
use crate::text::narrowed;

const SUGGESTIONS: usize = 3;
/// More than any move has. It bounds the search for similar ones.
const MAX_COMPARED: usize = 32;
/// More legal moves than a bundled game has. Writing each takes a look at all.
const MAX_WRITTEN: usize = 4000;

impl MoveCodec {
    /// The cause, and the legal moves that are written most like the text.
    pub(crate) fn trouble(&self, position: &Board, text: &str, context: Context) -> String {
        if let Some(cause) = position.refusal_by_ending() {
            return cause;
        }
        let legal = position.legal_moves();
        let queries = || self.lexicons.iter().filter_map(|lexicon| Self::parse(position, lexicon, text, context));
        let moves: Vec<Move> =
            self.meanings(position, &legal, text, context).iter().map(|reading| reading.mv).collect();
        if moves.len() > 1 {
            return format!(
                "it is ambiguous, and may mean {}",
                self.nearest(position, &moves, text, context, moves.len()).join(" or ")
            );
        }
        let signed = [Style::Japanese, Style::Csa].into_iter().find_map(|style| self.lexicon(style)?.sides.strip(text));
        if let Some((side, _)) = signed.filter(|&(side, _)| side != position.turn()) {
            return format!("it has the sign of {}", position.description().side_name(side));
        }
        let plain = || {
            position
                .parse_move(&coordinates::plain(text, context.numbering))
                .err()
                .map(|error| error.cause().to_owned())
        };
        let cause = match queries().next() {
            Some((query, rest)) if query.matches(position, &legal).next().is_some() => {
                format!("`{rest}` follows the move")
            }
            Some((query, _)) => self.refusal(position, &query),
            None if matches!(
                text.as_bytes(),
                [b'a'..=b'z', b'0'..=b'9', .., b'a'..=b'z', b'0'..=b'9'] | [b'a'..=b'z', b'0'..=b'9', b'a'..=b'z', ..]
            ) =>
            {
                plain().unwrap_or_default()
            }
            None => format!("it is no move in any notation of {}", position.description().name()),
        };
        match self.nearest(position, &legal, text, context, SUGGESTIONS).join(", ") {
            none if none.is_empty() => cause,
            nearest => format!("{cause}; the nearest legal moves are {nearest}"),
        }
    }

    /// Some of the moves, in the notation that comes closest to the text.
    fn nearest(&self, position: &Board, moves: &[Move], text: &str, context: Context, count: usize) -> Vec<String> {
        let text: String = text.chars().take(MAX_COMPARED).collect();
        let numbering = context.numbering;
        let (from_zero, legal) = (numbering == Numbering::RanksFromZero, position.legal_moves());
        let lists = self
            .notations
            .iter()
            .filter(|notation| from_zero || Numbering::of(notation) != Numbering::RanksFromZero)
            .map(|notation| {
                let write = |mv: Move| match self.write_among(position, &legal, context.last_target, mv, notation) {
                    written if from_zero && notation.style.names_ranks() && Numbering::of(notation) != numbering => {
                        coordinates::renumbered(&written, -1)
                    }
                    written => written,
                };
                let distance =
                    |written: &str| strsim::levenshtein(&narrowed(written).to_lowercase(), &text.to_lowercase());
                let mut list: Vec<(usize, String)> = moves
                    .iter()
                    .take(MAX_WRITTEN)
                    .map(|&mv| write(mv))
                    .map(|written| (distance(&written), written))
                    .collect();
                list.order();
                list.truncate(count);
                list
            });
        let best = lists.min_by_key(|list| list.iter().map(|(distance, _)| distance).sum::<usize>());
        best.into_iter().flatten().map(|(_, written)| format!("`{written}`")).collect()
    }

    /// Why no legal move fits: as for the coordinates that are meant, if those are plain.
    fn refusal(&self, position: &Board, query: &Query) -> String {
        let mover = position.description().side_name(position.turn());
        let cause = |meant: &String| match position.parse_move(meant) {
            Ok(_) => format!("{meant} is legal, but does not do what is written"),
            Err(error) => error.cause().to_owned(),
        };
        let meant = self.meant_by(position, query);
        match (&query.mover, query.aim) {
            _ if meant.len() == 1 => cause(&meant[0]),
            (Mover::From(origins), _) if origins.is_empty() => format!("{mover} has no such piece there"),
            _ if meant.iter().any(|meant| position.parse_move(meant).is_ok()) => {
                "no legal move does what is written".to_owned()
            }
            (_, Aim::Wing { .. }) => format!("{mover} cannot castle that way"),
            _ => format!("no such piece of {mover}'s can go there"),
        }
    }
}
