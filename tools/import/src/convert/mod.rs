//! A variant's options, spelt out as a whole game.
//!
//! Each module converts one group of options. Where a bundled game has the same rule, it is worded as that game words
//! it, so that a child of the game need not say it again.

mod borrowing;
mod castling;
mod claims;
mod connection;
mod directions;
mod drops;
mod effects;
mod enclosure;
mod endings;
mod gating;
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
mod walls;
mod zones;

use std::rc::Rc;

pub use self::gating::OPENING_LEAP;
use self::kinds::Kind;
pub use self::rights::{Castling, Rights};
use self::zones::Sided;
use crate::Remark;
use crate::config::Config;
use crate::loaded::{BundledGames, LoadedGame};
use crate::options::COLOURS;
use crate::region::Geometry;
use crate::rule_file::RuleFile;
use crate::start::Start;
use crate::types::PieceType;

/// The nearest ancestor that has a rule file. The child takes over its names.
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
    /// To stand in for Fairy-Stockfish. The halfmove clock runs as it does there, and a game on two boards is one of them,
    /// whose hands are filled from outside.
    StandIn,
    /// The same, for a FEN in which either side has any of the game's pieces, on the board or in hand.
    StandInForAnyPieces,
}

type Converted<T = ()> = Result<T, Remark>;

/// Both sides, as indices.
const SIDES: [usize; 2] = [0, 1];

/// A zone without a square, which stands for the pieces of a type that the game lacks.
const NOWHERE: &str = "(piece & empty)";

struct Converter<'a> {
    config: &'a Config,
    parent: Option<&'a Parent<'a>>,
    bundled: &'a BundledGames,
    purpose: Purpose,
    board: Geometry,
    sides: [String; 2],
    start: Start,
    rights: [Rights; 2],
    kinds: Vec<Kind>,
    /// The moves that reset the clock.
    resets: Vec<String>,
    /// The rules by which a pawn becomes a piece of its side's choice.
    promotions: Vec<String>,
    /// The fixed zones that have a name.
    zones: Vec<(String, Sided)>,
    output: RuleFile,
    notes: Vec<Remark>,
}

/// The whole game, and notes on it.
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
        let kinds = kinds::kinds(config, &start, parent, purpose)?;
        // Fairy-Stockfish turns the board for Black. A mirror serves as well where no piece is one-handed.
        let is_rotated = kinds.iter().any(|kind| kind.sides[1] && !kind.moves.is_symmetric())
            || parent.is_some_and(|parent| parent.game.is_rotated);
        let board = Geometry { files: config.number("maxFile") + 1, ranks: config.number("maxRank") + 1, is_rotated };
        Ok(Self {
            config,
            parent,
            bundled,
            purpose,
            board,
            sides: parent.map_or(COLOURS.map(str::to_lowercase), |parent| parent.game.sides.clone()),
            rights: SIDES.map(|side| Rights::at_start(config, &start, side)),
            start,
            kinds,
            resets: vec!["capture".to_owned()],
            promotions: Vec::new(),
            zones: Vec::new(),
            output: RuleFile::default(),
            notes: Vec::new(),
        })
    }

    fn refuse_if(&self, condition: bool, option: &str, cause: &str) -> Converted {
        if condition { Err(self.config.remark(option, cause)) } else { Ok(()) }
    }

    fn note(&mut self, option: &str, cause: &str) {
        self.notes.push(self.config.remark(option, cause));
    }

    /// The kinds of some types, as a zone.
    fn names(&self, wanted: impl Fn(PieceType) -> bool) -> Option<String> {
        let names: Vec<&str> = self.kinds.iter().filter(|kind| wanted(kind.slot)).map(|kind| &*kind.name).collect();
        match names.len() {
            0 => None,
            count if count == self.kinds.len() && count > 1 => Some("piece".to_owned()),
            _ => Some(names.join(" | ")),
        }
    }

    fn name_of(&self, slot: PieceType) -> Option<String> {
        self.names(|other| other == slot).map(|names| operand(&names))
    }

    /// Some kinds as a zone: by their names, or if that is shorter by those of the few others.
    fn listed(&self, names: &[String]) -> String {
        let others: Vec<&str> = self.kinds.iter().map(|kind| &*kind.name).collect();
        let others: Vec<&str> = others.into_iter().filter(|name| names.iter().all(|listed| listed != name)).collect();
        match others.len() {
            1 | 2 if names.len() > 2 => format!("not {}", operand(&others.join(" | "))),
            _ => names.join(" | "),
        }
    }

    fn has_turned_kinds(&self) -> bool {
        self.kinds.iter().any(Kind::is_turned)
    }

    fn reset_by(&mut self, moves: impl Into<String>) {
        let moves = moves.into();
        if !self.resets.contains(&moves) {
            self.resets.push(moves);
        }
    }
}

/// A zone that stays one beside any operator.
fn operand(zone: &str) -> String {
    if zone.contains(' ') { format!("({zone})") } else { zone.to_owned() }
}
