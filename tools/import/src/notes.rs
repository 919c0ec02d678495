//! Notes on what Fairy-Stockfish reads otherwise than a section's author will have meant.
//!
//! Where it trips over the way a line is written, the line is converted as it was meant. Where it reads a line and then
//! makes less of it than one would think, the rule file does the same, since that is the game as it has been played.

use qigen_text::excerpt;

use crate::Remark;
use crate::betza::{is_atom, word_with_paired_directions};
use crate::config::Config;
use crate::ini::{Entry, Section};
use crate::options::{COLOURS, PLAIN_LAST, SPECS, Sort};
use crate::start::{Start, StartPiece};
use crate::types::PieceType;

const AS_MEANT: &str = "it is converted as it was meant";

/// The fields of a FEN, after which Fairy-Stockfish reads no further.
const FEN_FIELDS: usize = 6;

/// `inherited` has the parent's options, and `config` the section's laid over them.
pub(crate) fn notes(section: &Section, inherited: &Config, config: &Config) -> Vec<Remark> {
    let mut notes = Vec::new();
    if section.is_head_misread {
        notes.push(
            section.remark(&format!("Fairy-Stockfish misreads this heading, for its spaces or signs; {AS_MEANT}")),
        );
    }
    for entry in &section.entries {
        let Some(spec) = SPECS.public().find(|spec| spec.key == entry.key) else { continue };
        let last = section.get(&entry.key).unwrap_or(entry);
        if last.line != entry.line {
            notes.extend((last.value != entry.value).then(|| entry.remark(format!("line {} overrides it", last.line))));
            continue;
        }
        let misreading = misreading(entry, spec.sort).map(|cause| format!("Fairy-Stockfish {cause}; {AS_MEANT}"));
        let causes = [misreading, shortfall(entry, spec.sort), overridden(entry, section)];
        notes.extend(causes.into_iter().flatten().map(|cause| entry.remark(cause)));
        notes.extend(lost_promotion(entry, spec.sort, section, inherited, config));
    }
    notes.extend(lost_double_step(section, config));
    notes
}

/// What Fairy-Stockfish does with a line, if that is not what the line means.
fn misreading(entry: &Entry, sort: Sort) -> Option<String> {
    let Entry { raw, value, .. } = entry;
    if sort == Sort::Idle {
        return None;
    }
    if entry.is_key_misread {
        return Some("passes over this line, for the spaces or signs around the option's name".to_owned());
    }
    // What follows the value, if it begins as it should.
    let tail = raw.strip_prefix(&**value);
    let shown = excerpt(raw);
    let is_sound = match sort {
        Sort::Flag if value == "true" && raw != value => return Some(format!("takes `{shown}` as false")),
        Sort::Flag | Sort::Idle => true,
        Sort::Word(_) if value.eq_ignore_ascii_case("none") || *raw == value.to_ascii_lowercase() => true,
        Sort::Word(_) => return Some(format!("does not read `{shown}` as `{}`", excerpt(&value.to_ascii_lowercase()))),
        // It takes every such letter on the line, up to a `-`.
        Sort::Wings if !value.contains('-') => {
            tail.is_some_and(|tail| !tail.split('-').next().unwrap_or_default().contains(['K', 'Q', 'k', 'q']))
        }
        Sort::Piece(slot) => match tail {
            Some(tail) if value != "-" && takes_moves(slot, value, tail) => {
                return Some(format!("takes what follows `{value}` in `{shown}` for the piece's moves"));
            }
            _ => tail.is_some(),
        },
        Sort::Fen => tail.is_some_and(|tail| tail.trim().is_empty() || value.split_whitespace().count() >= FEN_FIELDS),
        // These are read word by word, up to the first that makes no sense.
        Sort::Number | Sort::Rank | Sort::File | Sort::Region | Sort::Wings => tail.is_some(),
        Sort::Types | Sort::TypesOrAll | Sort::OneType | Sort::Limits | Sort::Promotions => tail.is_some(),
    };
    (!is_sound).then(|| format!("does not read `{shown}` as `{}`", excerpt(value)))
}

/// Whether a comment or a space after a piece's value changes the piece.
fn takes_moves(slot: PieceType, value: &str, tail: &str) -> bool {
    if value.contains(':') {
        // An `e` anywhere lets it capture en passant.
        tail.contains(|c| is_atom(c) || c == 'e')
    } else {
        slot == PieceType::KING && !tail.is_empty()
    }
}

/// What a value that is read correctly does not do.
fn shortfall(entry: &Entry, sort: Sort) -> Option<String> {
    let letters: Vec<char> = entry.value.chars().filter(|c| !c.is_whitespace()).collect();
    let is_flag_piece = entry.key.starts_with("flagPiece");
    match (sort, &letters[..]) {
        (Sort::Idle, _) if entry.key.starts_with("pieceValue") => {
            Some("it is no rule, and is left out; `worth` gives a piece's value".to_owned())
        }
        (Sort::Piece(_), _) => {
            let word = word_with_paired_directions(entry.value.split_once(':')?.1)?;
            Some(format!(
                "Fairy-Stockfish pairs the directions in `{word}` as it would for a knight, and so does the rule file; \
                 to have each direction, write the straight and the diagonal moves apart, as in `sbWbF`"
            ))
        }
        (Sort::OneType, [_, .., last]) => {
            Some(format!("Fairy-Stockfish takes only the last letter, `{last}`, and so does the rule file"))
        }
        (Sort::OneType, ['-']) if is_flag_piece => {
            Some("Fairy-Stockfish takes `-` here for any piece, and so does the rule file".to_owned())
        }
        (Sort::OneType, ['*']) if is_flag_piece || entry.key == "mustDropType" => None,
        (Sort::OneType | Sort::Types, ['*']) => {
            Some("Fairy-Stockfish takes `*` here for no piece, and so does the rule file".to_owned())
        }
        (Sort::Region, ['-']) if entry.key.starts_with("mobilityRegion") => {
            Some("Fairy-Stockfish takes `-` here for the whole board, and so does the rule file".to_owned())
        }
        _ => None,
    }
}

/// Two options yield to another that would seem to go well with them.
fn overridden(entry: &Entry, section: &Section) -> Option<String> {
    let stronger = match entry.key.strip_prefix(PLAIN_LAST) {
        Some(colour) if COLOURS.contains(&colour) => PLAIN_LAST,
        _ if entry.key == "doubleStepRankMin" && entry.value != "2" => "doubleStepRank",
        _ => return None,
    };
    section.get(stronger)?;
    Some(format!("Fairy-Stockfish passes over it beside `{stronger}`, and so does the rule file"))
}

/// To give a letter anew, even to the same piece, strikes it from the promotions.
fn lost_promotion(entry: &Entry, sort: Sort, section: &Section, inherited: &Config, config: &Config) -> Option<Remark> {
    let Sort::Piece(slot) = sort else { return None };
    let letter = config.pieces.get(&slot)?.letter;
    let old = inherited.type_of(letter)?;
    let was_choice = inherited.sided_types("promotionPieceTypes").iter().any(|types| types.contains(&old));
    let is_restated = section.entries.iter().any(|other| other.key.starts_with("promotionPieceTypes"));
    let cause = format!("no pawn promotes to `{letter}` any more, unless `promotionPieceTypes` names it again");
    (was_choice && !is_restated && has_pawns(config)).then(|| entry.remark(cause))
}

fn has_pawns(config: &Config) -> bool {
    let pawns = config.sided_types("promotionPawnTypes");
    let is_pawn = |man: &StartPiece| man.base == PieceType::PAWN || pawns[man.side].contains(&man.base);
    Start::parse(config).is_ok_and(|start| start.men.iter().any(is_pawn))
}

/// A game without the double step hands down neither the option nor its regions, so a child must give both.
fn lost_double_step(section: &Section, config: &Config) -> Option<Remark> {
    let is_off = section.get("doubleStep").is_some_and(|entry| entry.value == "false");
    let asks = |entry: &&Entry| entry.key.starts_with("doubleStep") && entry.value != "-";
    let entry = section.entries.iter().find(asks).filter(|_| !is_off && !config.flag("doubleStep"))?;
    Some(entry.remark(
        "there is no double step, as in Fairy-Stockfish: after a parent without one, it takes both \
         `doubleStep = true` and `doubleStepRegionWhite` or `doubleStepRegionBlack`",
    ))
}
