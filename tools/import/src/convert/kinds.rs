//! The kinds of piece that can appear, and their names.
//!
//! A variant inherits all of its parent's types, and often has no use for some. So a kind is made only for a face that
//! play can bring to the board, or that the section itself defines.

use qigen_runtime::Side;

use super::{Converted, Parent, Purpose};
use crate::betza::Moves;
use crate::config::Config;
use crate::names;
use crate::rule_file::{Letter, PieceBlock};
use crate::sides::{BySide, Sides};
use crate::start::{Face, Start};
use crate::types::{PieceType, TypeSet};

/// One piece of the rule file.
#[derive(Clone)]
pub(super) struct Kind {
    pub name: String,
    pub face: Face,
    pub letter: Letter,
    /// The other letters that a FEN may have for the kind.
    pub aliases: Vec<Letter>,
    /// The type whose moves the kind has. For a turned kind, that is not the type of its letter.
    pub piece_type: PieceType,
    pub moves: Moves,
    /// The sides that can have the kind on the board.
    pub on_board: Sides,
    /// The sides that can have the kind in hand.
    pub in_hand: Sides,
    /// How many each side has at the start, on the board or in hand.
    pub at_start: BySide<i32>,

    // The steps of the conversion fill in the rest.
    /// What follows `royal` in the kind's header, or `None` if it is not royal.
    pub royalty: Option<String>,
    /// The names of the rules for its ordinary and initial moves: not en passant, castling, a pass or a drop.
    pub move_names: Vec<String>,
    /// The names of the rules by which it turns over.
    pub turning_rules: Vec<String>,
    /// Whether all its moves reset the halfmove clock.
    pub always_resets_clock: bool,
}

/// What one side can come to have.
#[derive(Clone, Copy, Default, PartialEq)]
struct Reachable {
    /// The pieces on the board that are not turned over.
    plain: TypeSet,
    /// The pieces on the board that are turned over, by the types of their letters.
    turned: TypeSet,
    held: TypeSet,
}

impl Kind {
    pub fn is_turned(&self) -> bool {
        self.face.is_turned
    }

    pub fn is_royal(&self) -> bool {
        self.royalty.is_some()
    }

    pub fn has_moves(&self) -> bool {
        !self.move_names.is_empty()
    }

    /// Returns the moves of [`Self::move_names`], as an `on` rule lists them.
    pub fn listed_moves(&self) -> String {
        self.move_names.join(" | ")
    }

    /// Whether a side has pawns of this kind with something to promote to.
    pub fn promotes_by_choice(&self, side: Side, config: &Config) -> bool {
        self.on_board[side]
            && config.pawn_types(side).contains(self.piece_type)
            && !config.promotion_choices(side).is_empty()
    }

    /// Returns a kind that has no name yet, or refuses a turned face that a rule file cannot have.
    fn new(face: Face, config: &Config, start: &Start, reachable: BySide<Reachable>) -> Converted<Self> {
        let letter = Letter { is_turned: face.is_turned, symbol: config.pieces[&face.base].letter.to_string() };
        let refusal = |cause: &str| config.remark("promotedPieceType", &format!("`{}` {cause}", letter.text()));
        let piece_type = face.piece_type(config).filter(|piece_type| config.pieces.contains_key(piece_type));
        let piece_type = piece_type.ok_or_else(|| refusal("is no piece of this game"))?;
        if face.is_turned && (config.promoted_type(piece_type).is_some() || config.is_pawn_type(piece_type)) {
            return Err(refusal("would promote again, and a piece has only two faces"));
        }
        let moves = Moves::parse(&config.pieces[&piece_type].betza);
        let count = |side| start.pieces.iter().filter(|piece| piece.side == side && piece.face == face).count() as i32;
        Ok(Self {
            name: String::new(),
            face,
            letter,
            aliases: Vec::new(),
            piece_type,
            moves: moves.map_err(|cause| config.remark(&piece_type.option(), &cause))?,
            on_board: BySide::new(|side| reachable[side].has(face)),
            in_hand: BySide::new(|side| !face.is_turned && reachable[side].held.contains(face.base)),
            at_start: BySide::new(count),
            royalty: None,
            move_names: Vec::new(),
            turning_rules: Vec::new(),
            always_resets_clock: false,
        })
    }
}

/// Whether a promoted pawn that is taken goes to the hand as a pawn.
pub(super) fn demotes_victims(config: &Config) -> bool {
    config.flag("capturesToHand") && !config.flag("dropLoop") && !config.flag("freeDrops")
}

/// Returns the game's kinds in the order of their types, but with the turned ones last.
pub(super) fn all(config: &Config, start: &Start, parent: Option<&Parent>, purpose: Purpose) -> Converted<Vec<Kind>> {
    let reachable = Reachable::in_play(config, start, purpose);
    let BySide([first, second]) = reachable;
    let turned = first.turned | second.turned;
    // A turned kind needs its first face, even where that never stands on the board.
    let plain = first.plain | second.plain | turned | own_types(config, parent);

    let mut kinds = Vec::new();
    for base in plain.iter() {
        kinds.push(Kind::new(Face::plain(base), config, start, reachable)?);
    }
    for base in turned.iter() {
        kinds.push(Kind::new(Face::plain(base).reverse(), config, start, reachable)?);
    }
    if let Some(parent) = parent {
        inherit_names(&mut kinds, config, parent);
    }
    // The turned kinds come last, so their first faces have their names by then.
    for index in 0..kinds.len() {
        if kinds[index].name.is_empty() {
            kinds[index].name = new_name(&kinds[index], &kinds, config);
        }
    }
    if purpose != Purpose::File {
        add_synonyms(&mut kinds, config);
    }
    Ok(kinds)
}

/// Returns the types that a section defines, and that the parent's file does not have so. Their author wants them even
/// if no game from the start has them, unless they only lend their moves to a turned piece.
fn own_types(config: &Config, parent: Option<&Parent>) -> TypeSet {
    let mut own = TypeSet::EMPTY;
    let mut lenders = TypeSet::EMPTY;
    for (&piece_type, piece) in &config.pieces {
        let is_inherited = parent.is_some_and(|parent| parent.config.pieces.get(&piece_type) == Some(piece));
        if piece.line.is_some() && !is_inherited {
            own.insert(piece_type);
        }
        if let Some(promoted) = config.promoted_type(piece_type) {
            lenders.insert(promoted);
        }
    }
    own - lenders
}

impl Reachable {
    /// Returns what each side can come to have: the start position's pieces, and then all that one move can make of
    /// those, until nothing is new.
    fn in_play(config: &Config, start: &Start, purpose: Purpose) -> BySide<Self> {
        let mut reachable = BySide::new(|side| Self::at_start(side, config, start, purpose));
        loop {
            let known = reachable;
            for side in Side::BOTH {
                reachable[side].add_drops_and_promotions(side, config);
                let enemy = reachable[!side];
                reachable[side].add_gains_from(enemy, config);
            }
            if reachable == known {
                return reachable;
            }
        }
    }

    fn at_start(side: Side, config: &Config, start: &Start, purpose: Purpose) -> Self {
        let defined = config.defined_types();
        let mut own = Self::default();
        for piece in start.pieces.iter().filter(|piece| piece.side == side) {
            own.add(piece.face);
            if piece.square.is_none() {
                own.held.insert(piece.face.base);
            }
            // The pawn that it has been comes back when it is taken.
            if piece.was_pawn
                && demotes_victims(config)
                && let Some(pawn) = config.main_pawn(side).filter(|&pawn| defined.contains(pawn))
            {
                own.plain.insert(pawn);
            }
        }
        if purpose == Purpose::StandInForAnyPieces {
            own.plain = defined;
            if config.lets_pieces_enter() {
                own.held = own.held | defined.without(PieceType::KING);
            }
        }
        if config.flag("freeDrops") && config.flag("pieceDrops") {
            own.held = defined;
        }
        own
    }

    fn add_drops_and_promotions(&mut self, side: Side, config: &Config) {
        let defined = config.defined_types();
        let turning: TypeSet =
            defined.iter().filter(|&piece_type| config.promoted_type(piece_type).is_some()).collect();
        let has_zone = config.region_for("promotionRegion", side).is_some_and(|zone| !zone.is_empty());

        self.plain = self.plain | self.held;
        if config.flag("dropPromoted") && config.flag("pieceDrops") {
            self.turned = self.turned | (self.held & turning);
        }
        if has_zone {
            self.turned = self.turned | (self.plain & turning);
        }
        if config.flag("pieceDemotion") {
            self.plain = self.plain | self.turned;
        }
        if self.plain.intersects(config.pawn_types(side)) && (has_zone || config.flag("sittuyinPromotion")) {
            self.plain = self.plain | (config.promotion_choices(side) & defined);
        }
    }

    /// Adds what the side can take or convert of the enemy's pieces.
    fn add_gains_from(&mut self, enemy: Self, config: &Config) {
        if config.flag("capturesToHand") || config.flag("twoBoards") {
            self.held = self.held | (enemy.plain | enemy.turned).without(PieceType::KING);
        }
        if config.flip_rule().is_some() {
            self.plain = self.plain | enemy.plain;
            self.turned = self.turned | enemy.turned;
        }
    }

    fn add(&mut self, face: Face) {
        if face.is_turned { self.turned.insert(face.base) } else { self.plain.insert(face.base) }
    }

    fn has(self, face: Face) -> bool {
        if face.is_turned { self.turned.contains(face.base) } else { self.plain.contains(face.base) }
    }
}

/// Gives each kind that the parent's file has its name there, and those of its other letters that are still free.
fn inherit_names(kinds: &mut [Kind], config: &Config, parent: &Parent) {
    let taken: Vec<Letter> = kinds.iter().map(|kind| kind.letter.clone()).collect();
    for kind in kinds {
        if let Some(piece) = same_piece_in(parent, kind, config) {
            kind.name.clone_from(&piece.name);
            kind.aliases = piece.letters.iter().filter(|letter| !taken.contains(letter)).cloned().collect();
        }
    }
}

/// Returns the piece of the parent's file that has a kind's letter, if it has the same type and moves too.
fn same_piece_in<'a>(parent: &'a Parent, kind: &Kind, config: &Config) -> Option<&'a PieceBlock> {
    let old_base = parent.config.type_of(config.pieces[&kind.face.base].letter)?;
    let old_type = Face { base: old_base, ..kind.face }.piece_type(parent.config)?;
    if old_type != kind.piece_type || parent.config.pieces.get(&old_type)?.betza != config.pieces[&old_type].betza {
        return None;
    }
    parent.game.rules.pieces.iter().find(|piece| piece.letters.first() == Some(&kind.letter))
}

/// Returns the best name for a kind that none of the `kinds` has: after its role, its type or moves, its first face, or
/// at last its letter.
fn new_name(kind: &Kind, kinds: &[Kind], config: &Config) -> String {
    let letter = config.pieces[&kind.face.base].letter.to_ascii_lowercase();
    let mut candidates = Vec::new();
    let stands_in_for_king = letter == 'k'
        && !kind.is_turned()
        && !config.pieces.contains_key(&PieceType::KING)
        && Moves::parse("K").as_ref() == Ok(&kind.moves);
    if stands_in_for_king {
        candidates.push("king".to_owned());
    }
    if config.is_pawn_type(kind.piece_type) || kind.piece_type == PieceType::SHOGI_PAWN && !kind.is_turned() {
        candidates.push("pawn".to_owned());
    }
    candidates.append(&mut names::candidates(kind.piece_type, &kind.moves));
    if kind.is_turned() {
        if let Some(first_face) = kinds.iter().find(|other| other.face == kind.face.reverse()) {
            candidates.push(format!("promoted-{}", first_face.name));
        }
        candidates.push(format!("piece-plus-{letter}"));
    } else {
        candidates.push(format!("piece-{letter}"));
    }
    candidates.into_iter().find(|name| kinds.iter().all(|other| other.name != *name)).unwrap_or_default()
}

/// Lets a FEN have the other letters that Fairy-Stockfish reads, where no type has taken them.
fn add_synonyms(kinds: &mut [Kind], config: &Config) {
    for kind in kinds.iter_mut().filter(|kind| !kind.is_turned()) {
        if let Some(synonym) = config.pieces[&kind.piece_type].synonym
            && config.type_of(synonym).is_none()
        {
            kind.aliases.push(Letter { is_turned: false, symbol: synonym.to_string() });
        }
    }
}
