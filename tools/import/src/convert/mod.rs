//! A variant's options, spelt out as a whole game.
//!
//! Each module converts one group of options, by adding methods to the [`Converter`]. Where a bundled game has the same
//! rule, it is worded and named as in that game, so that a child of the game need not say it again.
//!
//! A method with the name of a topic, such as `castling`, adds that topic's statements to the output. One whose name
//! begins with `check_` only refuses the combinations of options that no rule file is known to play exactly.

mod borrowing;
mod castling;
mod claims;
mod clock;
mod connection;
mod directions;
mod drops;
mod effects;
mod enclosure;
mod endings;
mod expr;
mod gating;
mod geometry;
mod goals;
mod kinds;
mod layout;
mod move_rule;
mod moves;
mod palace;
mod passes;
mod pawns;
mod promotion;
mod rights;
mod royalty;
mod setups;
mod shared_names;
mod walls;
mod zones;

use std::rc::Rc;

use qigen_runtime::Side;

use self::expr::Expr;
use self::geometry::Geometry;
use self::kinds::Kind;
pub use self::rights::{Castling, Rights};
pub use self::shared_names::OPENING_LEAP;
use self::zones::SidedRegion;
use crate::config::Config;
use crate::loaded::{BundledGames, LoadedGame};
use crate::remark::Remark;
use crate::rule_file::RuleFile;
use crate::sides::{BySide, colour};
use crate::start::{Face, Start};
use crate::types::{PieceType, TypeSet};

/// The nearest ancestor that has a rule file. The child takes over its names for sides and pieces.
pub(crate) struct Parent<'a> {
    pub name: String,
    pub game: Rc<LoadedGame>,
    pub config: &'a Config,
}

/// What the rules are wanted for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// A file for people, which holds no more than play from the start position needs.
    File,
    /// To stand in for Fairy-Stockfish. The halfmove clock runs as it does there, and a game on two boards is one of
    /// them, whose hands are filled from outside.
    StandIn,
    /// To stand in for it from any FEN, in which either side may have any of the game's pieces, on the board or in
    /// hand.
    StandInForAnyPieces,
}

/// A result, or why the variant is refused.
type Converted<T = ()> = Result<T, Remark>;

struct Converter<'a> {
    config: &'a Config,
    parent: Option<&'a Parent<'a>>,
    bundled: &'a BundledGames,
    purpose: Purpose,
    board: Geometry,
    side_names: BySide<String>,
    start: Start,
    /// The rights to castle and to gate in the start position.
    rights: BySide<Rights>,
    kinds: Vec<Kind>,
    /// The moves that reset the halfmove clock, each as a rule file names it.
    resets: Vec<String>,
    /// The names of the rules by which a pawn becomes a piece of its side's choice.
    promotions: Vec<String>,
    /// The regions of options that have been given a name, so that an equal one gets no second name.
    named_regions: Vec<(String, SidedRegion)>,
    output: RuleFile,
    notes: Vec<Remark>,
}

/// Returns the whole game and the notes on it, or the first reason to refuse it.
pub(crate) fn convert(
    config: &Config,
    parent: Option<&Parent>,
    bundled: &BundledGames,
    purpose: Purpose,
) -> Converted<(RuleFile, Vec<Remark>)> {
    if config.flag("twoBoards") && purpose == Purpose::File {
        return Err(config.remark("twoBoards", "games on two boards are not converted"));
    }
    let mut converter = Converter::new(config, parent, bundled, purpose)?;
    // The order counts twice: a step reads what the earlier ones have added, and a rule file's `on` rules and endings
    // act in the order in which they stand.
    converter.royalty()?;
    converter.moves()?;
    converter.castling()?;
    converter.drops()?;
    converter.gating()?;
    converter.promotion()?;
    converter.effects()?;
    converter.passes()?;
    converter.endings()?;
    converter.claims()?;
    converter.layout()?;
    converter.setups();
    Ok((converter.output, converter.notes))
}

impl<'a> Converter<'a> {
    fn new(
        config: &'a Config,
        parent: Option<&'a Parent<'a>>,
        bundled: &'a BundledGames,
        purpose: Purpose,
    ) -> Converted<Self> {
        let start = Start::parse(config).map_err(|cause| config.remark("startFen", &cause))?;
        let kinds = kinds::all(config, &start, parent, purpose)?;
        // Fairy-Stockfish turns the board for Black. A mirror serves as well where all pieces move alike to both hands.
        let is_rotated = kinds.iter().any(|kind| kind.on_board[Side::Second] && !kind.moves.is_symmetric())
            || parent.is_some_and(|parent| parent.game.is_rotated);
        let side_names = match parent {
            Some(parent) => parent.game.side_names.clone(),
            None => BySide::new(|side| colour(side).to_lowercase()),
        };
        Ok(Self {
            config,
            parent,
            bundled,
            purpose,
            board: Geometry { files: config.number("maxFile") + 1, ranks: config.number("maxRank") + 1, is_rotated },
            side_names,
            rights: BySide::new(|side| Rights::at_start(config, &start, side)),
            start,
            kinds,
            resets: vec!["capture".to_owned()],
            promotions: Vec::new(),
            named_regions: Vec::new(),
            output: RuleFile::default(),
            notes: Vec::new(),
        })
    }

    /// Refuses the variant if a condition holds, and blames the line of an option.
    fn refuse_if(&self, condition: bool, option: &str, cause: &str) -> Converted {
        if condition { Err(self.config.remark(option, cause)) } else { Ok(()) }
    }

    fn note(&mut self, option: &str, cause: &str) {
        self.notes.push(self.config.remark(option, cause));
    }

    fn kinds_of(&self, types: TypeSet) -> impl Iterator<Item = &Kind> {
        self.kinds.iter().filter(move |kind| types.contains(kind.piece_type))
    }

    fn kinds_of_type(&self, piece_type: PieceType) -> impl Iterator<Item = &Kind> {
        self.kinds_of(TypeSet::single(piece_type))
    }

    fn kind_with(&self, face: Face) -> Option<&Kind> {
        self.kinds.iter().find(|kind| kind.face == face)
    }

    /// Changes what is known of a kind, of which the caller has a copy.
    fn update_kind(&mut self, kind: &Kind, update: impl FnOnce(&mut Kind)) {
        if let Some(own) = self.kinds.iter_mut().find(|own| own.face == kind.face) {
            update(own);
        }
    }

    fn true_king(&self) -> Option<&Kind> {
        self.kinds_of_type(PieceType::KING).next()
    }

    fn has_turned_kinds(&self) -> bool {
        self.kinds.iter().any(Kind::is_turned)
    }

    /// Whether the game has several kinds, and all are of these types. The word `piece` then names them.
    fn is_every_piece(&self, types: TypeSet) -> bool {
        self.kinds.len() > 1 && self.kinds_of(types).count() == self.kinds.len()
    }

    /// Returns the zone of the pieces of some types, or `None` if the game has no such kind.
    fn pieces_of(&self, types: TypeSet) -> Option<Expr> {
        if self.is_every_piece(types) {
            return Some(Expr::word("piece"));
        }
        let names: Vec<Expr> = self.kinds_of(types).map(|kind| Expr::word(&kind.name)).collect();
        if names.is_empty() { None } else { Some(Expr::union(&names)) }
    }

    /// Returns the zone of the pieces of one type as an operand, or `None` if the game has no such kind.
    fn pieces_of_type(&self, piece_type: PieceType) -> Option<Expr> {
        self.pieces_of(TypeSet::single(piece_type)).map(|pieces| pieces.operand())
    }

    /// Returns the zone of the kinds with these names: as a list of them, or if that is shorter, of the one or two
    /// others.
    fn shortest_list(&self, names: &[String]) -> Expr {
        let others = self.kinds.iter().filter(|kind| !names.contains(&kind.name));
        let others: Vec<Expr> = others.map(|kind| Expr::word(&kind.name)).collect();
        if matches!(others.len(), 1 | 2) && names.len() > 2 {
            return Expr::union(&others).negated();
        }
        let names: Vec<Expr> = names.iter().map(|name| Expr::word(name)).collect();
        Expr::union(&names)
    }
}
