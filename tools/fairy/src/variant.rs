//! One variant: its rules, and how Fairy-Stockfish sees its pieces.

use qigen_import::{Config, PieceType, Purpose, Remark, Template, whole_game};
use qigen_library::Ruleset;
use qigen_loader::{Loaded, Loader, Severity};
use qigen_rules_dsl::Library;
use qigen_rules_dsl::model::Sign;
use qigen_runtime::{Description, Kind, Piece, Side, SquareSet};
use qigen_sort::Order;

use crate::Notation;
use crate::options::Options;
use crate::piece_types::ThaiLetters;
use crate::regions::mobility_region;

/// A game that can be played in Fairy-Stockfish's text: one that was converted from options, or a rule file.
pub struct FairyVariant {
    pub(crate) name: String,
    pub(crate) rules: Ruleset,
    /// `None` for a game that is known by its rule file alone.
    pub(crate) options: Option<Options>,
    /// By kind: what a notation needs to know of it.
    pub(crate) kinds: Vec<KindFacts>,
    /// The kinds in the order in which a hand is written.
    pub(crate) hand_order: Vec<Kind>,
}

/// What a notation needs to know of a kind. Kinds that move alike, such as a gold and a promoted pawn, are of one type.
pub(crate) struct KindFacts {
    /// The letter of the kind's type, in upper case.
    pub letter: String,
    /// The letter that a move is written with, which may be a synonym.
    pub written_letter: String,
    /// The letter of the first face, if the kind is a piece's second.
    pub base_letter: Option<String>,
    /// Whether SAN leaves the kind's letter out.
    pub is_pawn: bool,
    /// Whether an attack on the kind is written as a check.
    pub is_king: bool,
    pub thai_letters: ThaiLetters,
    /// By side: the squares to which the kind is confined.
    pub regions: [SquareSet; 2],
}

impl FairyVariant {
    /// Converts a variant's options to rules that take a FEN with any of its pieces. That makes some games too hard,
    /// and their rules take only the pieces that play from the start can bring.
    pub(crate) fn convert(name: &str, config: &Config) -> Result<Loaded, Remark> {
        let convert = |purpose| {
            let text = whole_game(name, config, qigen_variants::FILES, purpose)?;
            Loader::from_library(Library::new(&[])).load_text(name, &text).map_err(|error| {
                let mut errors = error.diagnostics().iter().filter(|found| found.severity() == Severity::Error);
                let (code, message) = errors.next().map_or(("", ""), |first| (first.code(), first.message()));
                config.remark_on_rules(code, message)
            })
        };
        convert(Purpose::StandInForAnyPieces).or_else(|_| convert(Purpose::StandIn))
    }

    pub(crate) fn from_options(name: &str, config: Config) -> Result<Self, Remark> {
        let rules = Ruleset::from(Self::convert(name, &config)?);
        let game = rules.description();
        let options = Options::new(config, game);
        let kinds = game.kinds().map(|kind| KindFacts::from_options(kind, &options, game)).collect();
        // Fairy-Stockfish writes a hand from its last type to its first.
        let mut hand_order: Vec<Kind> = game.kinds().collect();
        hand_order.order_by_key(|&kind| std::cmp::Reverse(options.type_of(kind)));
        Ok(Self { name: name.to_owned(), rules, options: Some(options), kinds, hand_order })
    }

    pub(crate) fn from_rules(rules: Ruleset) -> Self {
        let game = rules.description();
        Self {
            name: game.name().to_owned(),
            options: None,
            kinds: game.kinds().map(|kind| KindFacts::from_rules(kind, &rules)).collect(),
            hand_order: game.kinds().collect(),
            rules,
        }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn rules(&self) -> &Ruleset {
        &self.rules
    }

    /// Returns the start position, as its options or its rule file give it.
    pub fn start_fen(&self) -> String {
        match &self.options {
            Some(options) => options.config.start_fen().to_owned(),
            None => self.rules.variant().start().to_string(),
        }
    }

    pub fn has_two_boards(&self) -> bool {
        self.has_flag("twoBoards")
    }

    /// Whether a piece that is taken can go to its capturer's hand.
    pub fn captures_to_hand(&self) -> bool {
        match &self.options {
            Some(options) => options.config.flag("capturesToHand"),
            None => self.rules.loaded().model().rules.iter().any(|rule| rule.consequences.may_keep()),
        }
    }

    /// Returns the notation that pyffish writes when it is asked for this one: for [`Notation::Default`], the variant's
    /// usual one.
    pub fn in_place_of_default(&self, notation: Notation) -> Notation {
        let is_japanese = match &self.options {
            Some(options) => options.config.template == Some(Template::Shogi),
            None => self.description().data().stores.has_sfen,
        };
        let usual = if is_japanese { Notation::ShogiHodgesNumber } else { Notation::San };
        if notation == Notation::Default { usual } else { notation }
    }

    /// Whether the variant has options, and this flag among them is on.
    pub(crate) fn has_flag(&self, option: &str) -> bool {
        self.options.as_ref().is_some_and(|options| options.config.flag(option))
    }

    pub(crate) fn description(&self) -> &Description {
        self.rules.description()
    }

    pub(crate) fn facts(&self, kind: Kind) -> &KindFacts {
        &self.kinds[kind.index()]
    }
}

impl KindFacts {
    fn from_options(kind: Kind, options: &Options, game: &Description) -> Self {
        let piece_type = options.type_of(kind);
        let piece = &options.config.pieces[&piece_type];
        Self {
            letter: piece.letter.to_string(),
            written_letter: piece.synonym.unwrap_or(piece.letter).to_string(),
            base_letter: base_letter(kind, game),
            is_pawn: piece_type == PieceType::PAWN,
            is_king: piece_type == PieceType::KING,
            thai_letters: ThaiLetters::of(piece_type),
            regions: Side::BOTH.map(|side| mobility_region(&options.config, piece_type, side, game)),
        }
    }

    /// The facts of a kind in a game without options. It is a type of its own, which is written as the game's SAN
    /// writes it, and is confined to the squares that its moves can end on.
    fn from_rules(kind: Kind, rules: &Ruleset) -> Self {
        let game = rules.description();
        let letter = game.letter(Piece::new(Side::First, kind));
        let san = rules.codec().notation("san").ok();
        let word = san.and_then(|san| san.word(Sign::Piece(kind), Side::First));
        Self {
            written_letter: word.unwrap_or(&letter).to_owned(),
            letter,
            base_letter: base_letter(kind, game),
            is_pawn: word.is_none(),
            is_king: game.is_royal(kind),
            thai_letters: ThaiLetters::UNKNOWN,
            regions: Side::BOTH.map(|side| {
                let strands = rules.loaded().model().strands_of(kind);
                strands.flat_map(|rule| &*rule.routes[side.index()]).map(|route| route.target).collect()
            }),
        }
    }
}

/// Returns `P` for the kind `+P`, and `None` for a first face.
fn base_letter(kind: Kind, game: &Description) -> Option<String> {
    game.letter(Piece::new(Side::First, kind)).strip_prefix('+').map(str::to_owned)
}
