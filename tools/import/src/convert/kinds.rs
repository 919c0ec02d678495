//! The kinds of piece that can appear, and their names.

use std::collections::BTreeSet;

use super::{Converted, Parent, Purpose, SIDES};
use crate::betza::Moves;
use crate::config::Config;
use crate::names;
use crate::options::{COLOURS, MAIN_PAWN};
use crate::start::Start;
use crate::types::PieceType;

/// A piece as a FEN writes it: its letter's type, and whether it is turned over.
type Face = (PieceType, bool);

#[derive(Clone)]
pub(super) struct Kind {
    pub name: String,
    /// `P`, or `+P`.
    pub letter: String,
    /// The other letters that the parent's file reads for it, each after a slash.
    pub aliases: String,
    /// The type whose moves it has.
    pub slot: PieceType,
    pub moves: Moves,
    /// By side: whether it can stand on the board, whether it can be in hand, and how many there are at the start.
    pub sides: [bool; 2],
    pub held: [bool; 2],
    pub first: [i32; 2],
    /// What its header says of that, or nothing if it is not royal.
    pub royalty: String,
    /// The names of its ordinary moves.
    pub walks: Vec<String>,
}

impl Kind {
    pub fn is_turned(&self) -> bool {
        self.letter.starts_with('+')
    }
}

/// Whether a promoted pawn that is taken goes to the hand as a pawn.
pub(super) fn demotes_victims(config: &Config) -> bool {
    config.flag("capturesToHand") && !config.flag("dropLoop") && !config.flag("freeDrops")
}

/// By side: the types that promote as pawns do. The predefined pawn always does.
pub(super) fn pawn_types(config: &Config) -> [BTreeSet<PieceType>; 2] {
    config.sided_types("promotionPawnTypes").map(|types| types.into_iter().chain([PieceType::PAWN]).collect())
}

pub(super) fn kinds(config: &Config, start: &Start, parent: Option<&Parent>, purpose: Purpose) -> Converted<Vec<Kind>> {
    let (present, held) = closure(config, start, purpose);
    let is_present = |face: Face| present.iter().any(|faces| faces.contains(&face));
    let is_target = |slot: PieceType| config.pieces.keys().any(|&other| config.promoted(other) == Some(slot));
    let is_own = |slot: PieceType| {
        config.pieces[&slot].line.is_some()
            && parent.is_none_or(|parent| parent.config.pieces.get(&slot) != config.pieces.get(&slot))
    };
    let is_kept = |&(slot, is_turned): &Face| {
        is_present((slot, true)) || !is_turned && (is_present((slot, false)) || is_own(slot) && !is_target(slot))
    };
    let faces =
        [false, true].into_iter().flat_map(|is_turned| config.pieces.keys().map(move |&slot| (slot, is_turned)));

    let mut kinds = Vec::new();
    for face @ (base, is_turned) in faces.filter(is_kept) {
        let slot =
            if is_turned { config.promoted(base) } else { Some(base) }.filter(|slot| config.pieces.contains_key(slot));
        let letter = format!("{}{}", if is_turned { "+" } else { "" }, config.pieces[&base].letter);
        let slot =
            slot.ok_or_else(|| config.remark("promotedPieceType", &format!("`{letter}` is no piece of this game")))?;
        if is_turned
            && (config.promoted(slot).is_some() || pawn_types(config).iter().any(|types| types.contains(&slot)))
        {
            return Err(config.remark(
                "promotedPieceType",
                &format!("`{letter}` would promote again, and a piece has only two faces"),
            ));
        }
        kinds.push(Kind {
            name: String::new(),
            letter,
            aliases: String::new(),
            slot,
            moves: Moves::parse(&config.pieces[&slot].betza).map_err(|cause| config.remark(&slot.option(), &cause))?,
            sides: present.each_ref().map(|faces| faces.contains(&face)),
            held: held.each_ref().map(|types| !is_turned && types.contains(&base)),
            first: SIDES.map(|side| {
                start.men.iter().filter(|man| man.side == side && (man.base, man.is_turned) == face).count() as i32
            }),
            royalty: String::new(),
            walks: Vec::new(),
        });
    }
    name(config, parent, &mut kinds);
    if purpose != Purpose::File {
        for kind in kinds.iter_mut().filter(|kind| !kind.is_turned()) {
            let synonym = config.pieces[&kind.slot].synonym.filter(|&letter| config.type_of(letter).is_none());
            kind.aliases.extend(synonym.map(|letter| format!("/{letter}")));
        }
    }
    Ok(kinds)
}

/// By side: the pieces that it can come to have, and the types that it can hold.
fn closure(config: &Config, start: &Start, purpose: Purpose) -> ([BTreeSet<Face>; 2], [BTreeSet<PieceType>; 2]) {
    let mut present: [BTreeSet<Face>; 2] = Default::default();
    let mut held: [BTreeSet<PieceType>; 2] = Default::default();
    let main_pawns = config.sided_type(MAIN_PAWN);
    for man in &start.men {
        present[man.side].insert((man.base, man.is_turned));
        held[man.side].extend(man.square.is_none().then_some(man.base));
        // The pawn that it has been comes back when it is taken.
        let pawn = main_pawns[man.side].filter(|pawn| man.was_pawn && config.pieces.contains_key(pawn));
        present[man.side].extend(pawn.filter(|_| demotes_victims(config)).map(|pawn| (pawn, false)));
    }
    if purpose == Purpose::StandInForAnyPieces {
        let has_hands = config.flag("pieceDrops") || config.flag("seirawanGating");
        for side in SIDES {
            present[side].extend(config.pieces.keys().map(|&slot| (slot, false)));
            held[side].extend(config.pieces.keys().filter(|&&slot| has_hands && slot != PieceType::KING));
        }
    }
    if config.flag("freeDrops") && config.flag("pieceDrops") {
        held = SIDES.map(|_| config.pieces.keys().copied().collect());
    }
    let pawns = pawn_types(config);
    let choices = config.sided_types("promotionPieceTypes");
    let has_zone =
        COLOURS.map(|colour| config.region(&format!("promotionRegion{colour}")).is_some_and(|zone| !zone.is_empty()));
    loop {
        let known = (present.clone(), held.clone());
        for side in SIDES {
            for &slot in &known.1[side] {
                present[side].insert((slot, false));
                if config.flag("dropPromoted") && config.flag("pieceDrops") && config.promoted(slot).is_some() {
                    present[side].insert((slot, true));
                }
            }
            for &(slot, is_turned) in &known.0[side] {
                let turns = if is_turned {
                    config.flag("pieceDemotion")
                } else {
                    has_zone[side] && config.promoted(slot).is_some()
                };
                if turns {
                    present[side].insert((slot, !is_turned));
                }
                if !is_turned && pawns[side].contains(&slot) && (has_zone[side] || config.flag("sittuyinPromotion")) {
                    let news = choices[side].iter().filter(|new| config.pieces.contains_key(new));
                    present[side].extend(news.map(|&new| (new, false)));
                }
                if (config.flag("capturesToHand") || config.flag("twoBoards")) && slot != PieceType::KING {
                    held[1 - side].insert(slot);
                }
                if config.text("flipEnclosedPieces") != "none" {
                    present[1 - side].insert((slot, is_turned));
                }
            }
        }
        if (&present, &held) == (&known.0, &known.1) {
            return known;
        }
    }
}

/// A piece keeps the name that the parent's file has for it. Any other is called after its type or its moves.
fn name(config: &Config, parent: Option<&Parent>, kinds: &mut [Kind]) {
    let inherited = |kind: &Kind| {
        let Parent { game, config: old, .. } = parent?;
        let base = old.type_of(kind.letter.chars().next_back()?)?;
        let slot = if kind.is_turned() { old.promoted(base)? } else { base };
        let piece = game.rules.pieces.iter().find(|piece| piece.letters.split('/').next() == Some(&kind.letter))?;
        (slot == kind.slot && old.pieces.get(&slot)?.betza == config.pieces[&slot].betza).then_some(piece)
    };
    let letters: Vec<String> = kinds.iter().map(|kind| kind.letter.clone()).collect();
    for kind in kinds.iter_mut() {
        let Some(piece) = inherited(kind) else { continue };
        kind.name.clone_from(&piece.name);
        let free = piece.letters.split('/').filter(|letter| letters.iter().all(|taken| taken != letter));
        kind.aliases = free.map(|letter| format!("/{letter}")).collect();
    }
    let is_pawn = |slot| pawn_types(config).iter().any(|types| types.contains(&slot));
    for is_turned in [false, true] {
        for index in 0..kinds.len() {
            let kind = &kinds[index];
            if !kind.name.is_empty() || kind.is_turned() != is_turned {
                continue;
            }
            let base = kinds.iter().find(|base| kind.letter.strip_prefix('+') == Some(&base.letter));
            let is_king = kind.letter == "K"
                && !config.pieces.contains_key(&PieceType::KING)
                && Moves::parse("K").as_ref() == Ok(&kind.moves);
            let mut candidates: Vec<String> = Vec::new();
            candidates.extend(is_king.then(|| "king".to_owned()));
            candidates.extend(
                (is_pawn(kind.slot) || kind.slot == PieceType::SHOGI_PAWN && !is_turned).then(|| "pawn".to_owned()),
            );
            candidates.extend(names::usual(kind.slot, &kind.moves));
            candidates.extend(base.map(|base| format!("promoted-{}", base.name)));
            candidates.push(format!("piece-{}", kind.letter.to_lowercase().replace('+', "plus-")));
            let is_free = |name: &String| kinds.iter().all(|other| other.name != *name);
            kinds[index].name = candidates.into_iter().find(is_free).unwrap_or_default();
        }
    }
}
