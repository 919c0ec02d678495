//! Notes on what Fairy-Stockfish reads otherwise than a section's author will have meant.
//!
//! Where it trips over the way a line is written, the line is converted as it was meant. Where it reads a line and then
//! makes less of it than one would think, the rule file does the same, since that is the game as it has been played.

use qigen_text::excerpt;

use crate::betza::{is_atom, word_with_paired_directions};
use crate::config::Config;
use crate::ini::{Entry, Section};
use crate::options::{PLAIN_LAST, SPECS, Syntax};
use crate::remark::Remark;
use crate::sides::{colour, either};
use crate::start::{Start, StartPiece};
use crate::types::PieceType;

const AS_MEANT: &str = "it is converted as it was meant";

/// The fields of a FEN, after which Fairy-Stockfish reads no further.
const FEN_FIELDS: usize = 6;

/// Returns the notes on a section. `inherited` has the parent's options, and `config` the section's laid over them.
pub(crate) fn on_section(section: &Section, inherited: &Config, config: &Config) -> Vec<Remark> {
    let mut notes = Vec::new();
    if section.is_heading_misread {
        let cause = format!("Fairy-Stockfish misreads this heading, for its spaces or signs; {AS_MEANT}");
        notes.push(section.remark(&cause));
    }
    for entry in &section.entries {
        let Some(spec) = SPECS.public().find(|spec| spec.key == entry.key) else { continue };
        let last = section.get(&entry.key).unwrap_or(entry);
        if last.line != entry.line {
            if last.value != entry.value {
                notes.push(entry.remark(format!("line {} overrides it", last.line)));
            }
            continue;
        }
        if let Some(cause) = misreading(entry, spec.syntax) {
            notes.push(entry.remark(format!("Fairy-Stockfish {cause}; {AS_MEANT}")));
        }
        if let Some(cause) = unexpected_meaning(entry, spec.syntax) {
            notes.push(entry.remark(cause));
        }
        if let Some(stronger) = overriding_option(entry, section) {
            let cause = format!("Fairy-Stockfish passes over it beside `{stronger}`, and so does the rule file");
            notes.push(entry.remark(cause));
        }
        if let Syntax::Piece(piece_type) = spec.syntax
            && let Some(letter) = lost_promotion(piece_type, section, inherited, config)
        {
            let cause = format!("no pawn promotes to `{letter}` any more, unless `promotionPieceTypes` names it again");
            notes.push(entry.remark(cause));
        }
    }
    if let Some(entry) = vain_double_step(section, config) {
        notes.push(entry.remark(
            "there is no double step, as in Fairy-Stockfish: after a parent without one, it takes both \
             `doubleStep = true` and `doubleStepRegionWhite` or `doubleStepRegionBlack`",
        ));
    }
    notes
}

/// Returns what Fairy-Stockfish does with a line, if that is not what the line means.
fn misreading(entry: &Entry, syntax: Syntax) -> Option<String> {
    let Entry { raw, value, .. } = entry;
    if entry.is_key_misread && syntax != Syntax::Ignored {
        return Some("passes over this line, for the spaces or signs around the option's name".to_owned());
    }
    // What follows the value on its line, such as a comment. It is `None` if the raw value begins otherwise.
    let tail = raw.strip_prefix(&**value);
    let shown = excerpt(raw);
    let is_read_right = match syntax {
        // To Fairy-Stockfish anything but exactly `true` is false, so only that value can be misread.
        Syntax::Flag if value == "true" && raw != value => return Some(format!("takes `{shown}` as false")),
        Syntax::Flag | Syntax::Ignored => true,
        Syntax::Word(_) | Syntax::WordOrNone(_) => {
            let word = value.to_ascii_lowercase();
            // Fairy-Stockfish takes a word that it does not know for `none`.
            if word != "none" && *raw != word {
                return Some(format!("does not read `{shown}` as `{}`", excerpt(&word)));
            }
            true
        }
        // Fairy-Stockfish takes every such letter on the line, up to a `-`.
        Syntax::Wings if !value.contains('-') => {
            tail.is_some_and(|tail| !tail.split('-').next().unwrap_or_default().contains(['K', 'Q', 'k', 'q']))
        }
        Syntax::Piece(piece_type) => {
            if value != "-" && tail.is_some_and(|tail| is_taken_for_moves(tail, piece_type, value)) {
                return Some(format!("takes what follows `{value}` in `{shown}` for the piece's moves"));
            }
            tail.is_some()
        }
        Syntax::Fen => {
            tail.is_some_and(|tail| tail.trim().is_empty() || value.split_whitespace().count() >= FEN_FIELDS)
        }
        // These are read word by word, up to the first that makes no sense.
        Syntax::Number
        | Syntax::Rank
        | Syntax::File
        | Syntax::Region
        | Syntax::Wings
        | Syntax::Types
        | Syntax::TypesOrAll
        | Syntax::OneType
        | Syntax::Limits
        | Syntax::Promotions => tail.is_some(),
    };
    if is_read_right { None } else { Some(format!("does not read `{shown}` as `{}`", excerpt(value))) }
}

/// Whether the comment or space in `tail`, after a piece's `value`, changes the piece.
fn is_taken_for_moves(tail: &str, piece_type: PieceType, value: &str) -> bool {
    if value.contains(':') {
        // An `e` anywhere lets the piece capture en passant.
        tail.contains(|c| is_atom(c) || c == 'e')
    } else {
        piece_type == PieceType::KING && !tail.is_empty()
    }
}

/// Returns a note on a value that is read correctly, but does not do what one would think.
fn unexpected_meaning(entry: &Entry, syntax: Syntax) -> Option<String> {
    let letters: Vec<char> = entry.value.chars().filter(|c| !c.is_whitespace()).collect();
    let is_flag_piece = entry.key.starts_with("flagPiece");
    let in_both = |reading: &str| Some(format!("Fairy-Stockfish takes {reading}, and so does the rule file"));
    match (syntax, &letters[..]) {
        (Syntax::Ignored, _) if entry.key.starts_with("pieceValue") => {
            Some("it is no rule, and is left out; `worth` gives a piece's value".to_owned())
        }
        (Syntax::Piece(_), _) => {
            let (_, betza) = entry.value.split_once(':')?;
            let word = word_with_paired_directions(betza)?;
            Some(format!(
                "Fairy-Stockfish pairs the directions in `{word}` as it would for a knight, and so does the rule file; \
                 to have each direction, write the straight and the diagonal moves apart, as in `sbWbF`"
            ))
        }
        (Syntax::OneType, [_, .., last]) => in_both(&format!("only the last letter, `{last}`")),
        (Syntax::OneType, ['-']) if is_flag_piece => in_both("`-` here for any piece"),
        // For these two, no piece in particular does mean any piece.
        (Syntax::OneType, ['*']) if is_flag_piece || entry.key == "mustDropType" => None,
        (Syntax::OneType | Syntax::Types, ['*']) => in_both("`*` here for no piece"),
        (Syntax::Region, ['-']) if entry.key.starts_with("mobilityRegion") => in_both("`-` here for the whole board"),
        _ => None,
    }
}

/// Returns the option of the section that silences this entry, although the two would seem to go well together.
fn overriding_option(entry: &Entry, section: &Section) -> Option<&'static str> {
    let stronger = if either(|side| entry.key.strip_prefix(PLAIN_LAST) == Some(colour(side))) {
        PLAIN_LAST
    } else if entry.key == "doubleStepRankMin" && entry.value != "2" {
        // The double step then begins on the second rank, so only another rank is lost.
        "doubleStepRank"
    } else {
        return None;
    };
    section.get(stronger).map(|_| stronger)
}

/// Returns the letter that a section gives to a type, if that strikes the letter from the pawns' promotions. It does so
/// even where the same type had the letter before.
fn lost_promotion(piece_type: PieceType, section: &Section, inherited: &Config, config: &Config) -> Option<char> {
    let letter = config.pieces.get(&piece_type)?.letter;
    let was_choice = inherited.types_for_either("promotionPieceTypes").contains(inherited.type_of(letter)?);
    let is_restated = section.entries.iter().any(|entry| entry.key.starts_with("promotionPieceTypes"));
    (was_choice && !is_restated && starts_with_pawns(config)).then_some(letter)
}

fn starts_with_pawns(config: &Config) -> bool {
    let is_pawn = |piece: &StartPiece| config.pawn_types(piece.side).contains(piece.face.base);
    Start::parse(config).is_ok_and(|start| start.pieces.iter().any(is_pawn))
}

/// Returns the first line that asks for a double step, if the game has none all the same. A game without the double
/// step hands down neither the option nor its regions, so a child must give both.
fn vain_double_step<'a>(section: &'a Section, config: &Config) -> Option<&'a Entry> {
    let is_switched_off = section.get("doubleStep").is_some_and(|entry| entry.value == "false");
    if is_switched_off || config.flag("doubleStep") {
        return None;
    }
    section.entries.iter().find(|entry| entry.key.starts_with("doubleStep") && entry.value != "-")
}
