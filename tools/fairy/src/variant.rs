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
use crate::piece_types::{NO_THAI_LETTER, thai_letters};

pub struct FairyVariant {
    pub(crate) name: String,
    pub(crate) rules: Ruleset,
    /// None for a game that is known by its rule file alone.
    pub(crate) options: Option<Options>,
    /// By kind.
    pub(crate) kinds: Vec<KindFacts>,
    /// The kinds in the order in which a hand is written.
    pub(crate) hand_order: Vec<Kind>,
}

/// What a notation needs to know of a kind. Kinds that move alike, such as a gold and a promoted pawn, are of one type.
pub(crate) struct KindFacts {
    /// The letter of its type, in upper case.
    pub letter: String,
    /// The one that a move is written with.
    pub written_letter: String,
    /// For a second face: the letter of the first.
    pub base_letter: Option<String>,
    /// Whether SAN leaves its letter out.
    pub is_pawn: bool,
    /// Whether an attack on it is written as a check.
    pub is_king: bool,
    /// Its usual letter, and the one for a promoted pawn.
    pub thai_letters: [&'static str; 2],
    /// By side: the squares to which it is confined.
    pub regions: [SquareSet; 2],
}

impl FairyVariant {
    /// Converts a variant's options. To allow for any army makes some games too hard, and those get the usual ones.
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
        let mut hand_order: Vec<Kind> = game.kinds().collect();
        hand_order.order_by_key(|&kind| std::cmp::Reverse(options.slot(kind)));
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

    /// The start position, as its options or its rule file give it.
    pub fn start_fen(&self) -> String {
        match &self.options {
            Some(options) => options.config.start_fen().to_owned(),
            None => self.rules.variant().start().to_string(),
        }
    }

    pub fn has_two_boards(&self) -> bool {
        self.options.as_ref().is_some_and(|options| options.config.flag("twoBoards"))
    }

    pub fn captures_to_hand(&self) -> bool {
        match &self.options {
            Some(options) => options.config.flag("capturesToHand"),
            None => self.rules.loaded().model().rules.iter().any(|rule| rule.consequences.may_keep()),
        }
    }

    /// Pyffish takes the variant's usual notation for [`Notation::Default`].
    pub fn in_place_of_default(&self, notation: Notation) -> Notation {
        let is_japanese = match &self.options {
            Some(options) => options.config.template == Some(Template::Shogi),
            None => self.description().data().stores.has_sfen,
        };
        match notation {
            Notation::Default if is_japanese => Notation::ShogiHodgesNumber,
            Notation::Default => Notation::San,
            named => named,
        }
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
        let slot = options.slot(kind);
        let piece = &options.config.pieces[&slot];
        Self {
            letter: piece.letter.to_string(),
            written_letter: piece.synonym.unwrap_or(piece.letter).to_string(),
            base_letter: base_letter(kind, game),
            is_pawn: slot == PieceType::PAWN,
            is_king: slot == PieceType::KING,
            thai_letters: thai_letters(slot),
            regions: Side::BOTH.map(|side| options.region_of(slot, side, game)),
        }
    }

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
            thai_letters: [NO_THAI_LETTER; 2],
            regions: Side::BOTH.map(|side| {
                let strands = rules.loaded().model().strands_of(kind);
                strands.flat_map(|rule| &*rule.routes[side.index()]).map(|route| route.target).collect()
            }),
        }
    }
}

fn base_letter(kind: Kind, game: &Description) -> Option<String> {
    game.letter(Piece::new(Side::First, kind)).strip_prefix('+').map(str::to_owned)
}
