//! Standard algebraic notation: `Nbd7`, `exd8=Q+`, `P@e4`, `O-O/Ed1`, `e4,d5`.

use qigen_rules_dsl::model::{KindSet, Sign};
use qigen_runtime::{Kind, Move, Side, Square};

use super::lexicon::optional;
use super::query::{Aim, Mover, Query, Second, changes, holders, second_faces};
use super::{Board, Context, Lexicon, Notation, Numbering, Plus};
use crate::text::digits;

/// The signs of a check and of a mate.
const CHECKS: [char; 4] = ['+', '#', '†', '‡'];
/// The ways to say that a capture is en passant, the longest first.
const EN_PASSANT: [&str; 3] = ["e.p.", "e.p", "ep"];

pub(super) fn parse(position: &Board, lexicon: &Lexicon, text: &str, context: Context) -> Option<Query> {
    let has_plus = text.trim_end_matches('#').ends_with('+');
    let text = text.trim_end_matches(CHECKS);
    let text = EN_PASSANT.iter().find_map(|mark| text.strip_suffix(mark)).unwrap_or(text);
    let query = parse_bare(position, lexicon, text.trim_end_matches(CHECKS), context.numbering)?;

    let faces = || second_faces(position.description());
    match (context.plus, has_plus, query.becomes) {
        (Plus::Check, true, None) => Some(Query { has_doubtful_check: !faces().is_empty(), ..query }),
        (Plus::Promotion, true, None) => Some(Query { becomes: Some(faces()), ..query }),
        // Whoever promotes by `+` does not do so by `=`.
        (Plus::Promotion, _, Some(kinds)) if !(kinds & faces()).is_empty() => None,
        (Plus::Check | Plus::Promotion, ..) => Some(query),
    }
}

/// A move without its last signs.
fn parse_bare(position: &Board, lexicon: &Lexicon, text: &str, numbering: Numbering) -> Option<Query> {
    let (grid, side) = (position.description().grid(), position.turn());
    let rank =
        |text: &str| (text.parse::<usize>().ok()? + usize::from(numbering == Numbering::RanksFromZero)).checked_sub(1);
    let file = |letter: char| letter.is_ascii_lowercase().then(|| grid.file_of_letter(letter).unwrap_or(grid.files()));
    let square = |text: &str| grid.square(file(text.chars().next()?)?, rank(&text[1..])?);

    let (text, second) = match text.split_once([',', '/']) {
        None => (text, None),
        Some((text, second)) => {
            let (kinds, rest) = optional(lexicon.pieces.strip(second), second);
            (
                text,
                Some(Second {
                    kinds,
                    square: if rest.is_empty() { None } else { Some(square(rest.trim_start_matches('@'))?) },
                }),
            )
        }
    };
    if let Some(wing) = ["O-O-O", "0-0-0", "O-O", "0-0"].iter().position(|castling| text.eq_ignore_ascii_case(castling))
    {
        return Some(Query {
            second,
            ..Query::new(Mover::From(position.side(side)), Aim::Wing { is_right: wing >= 2 })
        });
    }

    let (kinds, text) = optional(lexicon.pieces.strip(text), text);
    let (text, new) = text.split_at(text.rfind(|c: char| c.is_ascii_digit())? + 1);
    let new = new.strip_prefix('=').unwrap_or(new);
    let becomes = if new.is_empty() {
        None
    } else {
        Some(lexicon.pieces.strip(&new.to_ascii_uppercase()).filter(|(_, rest)| rest.is_empty())?.0)
    };
    let (text, target) =
        text.split_at_checked(text.trim_end_matches(|c: char| c.is_ascii_digit()).len().checked_sub(1)?)?;
    let target = square(target)?;
    if matches!(text, "@" | "*") {
        return Some(Query {
            becomes,
            second,
            ..Query::new(Mover::Dropped(kinds.unwrap_or(lexicon.unnamed)), Aim::To(target))
        });
    }

    let origin = text.strip_suffix(['x', ':', '-']).unwrap_or(text);
    let from_file = origin.chars().next().and_then(file);
    let (number, rest) = digits(&origin[usize::from(from_file.is_some())..]);
    let from_rank = if number.is_empty() { None } else { Some(rank(number)?) };
    // Without a letter, a whole square names any piece, and no square means the target's own file.
    let (kinds, from_file) = match (kinds, from_file, from_rank) {
        (Some(kinds), ..) => (kinds, from_file),
        (None, Some(_), Some(_)) => (position.description().kinds().collect::<KindSet>(), from_file),
        (None, ..) => (lexicon.unnamed, from_file.or(Some(grid.file(target)))),
    };
    let is_there = |at: Square| {
        from_file.is_none_or(|file| grid.file(at) == file) && from_rank.is_none_or(|rank| grid.rank(at) == rank)
    };
    let mover = Mover::From(holders(position, side, kinds).filter(is_there));
    let must_capture = text.ends_with(['x', ':']);
    rest.is_empty().then(|| Query { becomes, second, must_capture, ..Query::new(mover, Aim::To(target)) })
}

pub(super) fn spellings(position: &Board, mv: Move, notation: &Notation) -> Vec<String> {
    let game = position.description();
    let (grid, Some(action)) = (game.grid(), game.action(mv)) else { return Vec::new() };
    let short = |kind: Kind| notation.word(Sign::Piece(kind), position.turn());
    let full = |kind: Kind| {
        short(kind).map_or_else(|| game.letter(qigen_runtime::Piece::new(Side::First, kind)), str::to_owned)
    };

    let after = position.after(mv);
    let tail = [
        changes(game, mv).map(|kind| format!("={}", full(kind))),
        game.second_action(mv).map(|(kind, square)| match kind {
            None => format!(",{}", grid.name(square)),
            Some(kind) if square == mv.origin() && !action.meets => format!("/{}", full(kind)),
            Some(kind) => format!("/{}{}", full(kind), grid.name(square)),
        }),
        position
            .gives_check(mv)
            .then(|| if after.is_check() && after.count_moves() == 0 { "#" } else { "+" }.to_owned()),
    ];
    let name = |square| grid.name(if grid.is_overlaid() { grid.footprint(square) } else { square });
    let (tail, target) = (tail.into_iter().flatten().collect::<String>(), name(mv.target()));
    if action.drops {
        return vec![format!("{}@{target}{tail}", full(action.becomes.unwrap_or(action.kind)))];
    }
    if action.castles {
        return vec![format!("{}{tail}", if mv.target() > mv.origin() { "O-O" } else { "O-O-O" })];
    }
    let (takes, letter) = (if position.is_capture(mv) { "x" } else { "" }, short(action.kind));
    let (file, rank) = (grid.letter(grid.file(mv.origin())).to_string(), (grid.rank(mv.origin()) + 1).to_string());
    let origins = match letter {
        Some(_) => vec![String::new(), file, rank, name(mv.origin())],
        None if takes.is_empty() => vec![String::new(), file, name(mv.origin())],
        None => vec![file, name(mv.origin())],
    };
    origins.iter().map(|origin| format!("{}{origin}{takes}{target}{tail}", letter.unwrap_or_default())).collect()
}
