//! A loaded game, with all that is derived from its rule file.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use qigen_loader::{Diagnostic, Loaded, Loader};
use qigen_meaning::snapshots::{self, Format};
use qigen_records::{MoveCodec, Notation, Numbering};
use qigen_rules_dsl::Library;
use qigen_rules_dsl::model::{Condition, Fact, Query, Term};
use qigen_runtime::internal::Ending;
use qigen_runtime::{Description, Leaves, Move, Position, Rules, Side, Variant};
use qigen_sort::Order;
use qigen_text::excerpt;

use crate::work::bounded;
use crate::{Error, ErrorKind, MoveNumbering};

/// The deepest perft, as in the command.
const MAX_DEPTH: u32 = 64;
/// Perft counts so many plies in one go, which takes a moment in a usual game.
const UNBROKEN_DEPTH: u32 = 2;

/// The bundled games that have been loaded, by name.
static BUNDLED: Mutex<BTreeMap<String, Ruleset>> = Mutex::new(BTreeMap::new());

/// A game whose rules have no error. It is cheap to clone, and to share between threads.
///
/// Its methods take positions of the type that [`Ruleset::variant`] gives, and these must be of this game.
#[derive(Clone)]
pub struct Ruleset(Arc<Parts>);

/// What the clones of a [`Ruleset`] share. What not every caller needs is made when it is first asked for.
struct Parts {
    loaded: Loaded,
    variant: Variant,
    /// What the importer had to say of the section that the rules come from.
    notes: Vec<Diagnostic>,
    /// Reads and writes moves in the game's notations.
    codec: OnceLock<Arc<MoveCodec>>,
    numbering: OnceLock<Result<MoveNumbering, Error>>,
}

/// Returns a loader that knows the bundled games.
pub fn loader() -> Loader {
    Loader::from_library(Library::new(qigen_variants::FILES))
}

impl Ruleset {
    /// The bundled game of this name. Each is loaded once in a process, and then kept.
    pub fn named(name: &str) -> Result<Self, Error> {
        let mut known = BUNDLED.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(rules) = known.get(name) {
            return Ok(rules.clone());
        }
        let rules = Self::from(loader().load_name(name)?);
        known.insert(name.to_owned(), rules.clone());
        Ok(rules)
    }

    /// The names of the bundled games, in the order of the alphabet.
    pub fn bundled_names() -> Vec<String> {
        let mut names = loader().library().names();
        names.order();
        names
    }

    /// The game of a rule file. Its parents may be bundled games, lie beside it, or be named by their paths.
    pub fn from_path(path: impl AsRef<Path>) -> Result<Self, Error> {
        Ok(loader().load_path(path)?.into())
    }

    /// The game of a rule file's text, which may be a stranger's. It can extend a bundled game, and reads no file.
    ///
    /// Diagnostics show it under the name `file`. For other parents, use a `Loader`, and [`Ruleset::from`] what it
    /// gives.
    pub fn from_text(file: &str, text: &str) -> Result<Self, Error> {
        Ok(loader().load_text(file, text)?.into())
    }

    /// Takes a loaded game, with the importer's notes on it.
    pub(crate) fn with_notes(loaded: Loaded, notes: Vec<Diagnostic>) -> Self {
        let variant = loaded.variant();
        Self(Arc::new(Parts { loaded, variant, notes, codec: OnceLock::new(), numbering: OnceLock::new() }))
    }

    /// The rules, to play with.
    pub fn variant(&self) -> &Variant {
        &self.0.variant
    }

    /// The game's names and board.
    pub fn description(&self) -> &Description {
        self.0.variant.description()
    }

    /// The warnings and notes about the rules.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        [self.0.notes.clone(), self.0.loaded.warnings()].concat()
    }

    /// The names of the game's notations. Every game has `coordinates` and `san`.
    pub fn notations(&self) -> Vec<&str> {
        self.codec().notations().iter().map(|notation| &*notation.name).collect()
    }

    /// The one legal move that a text names, in any of the game's notations. Ranks count from 1.
    ///
    /// `last` is the move that led to the position, if that is known. A Japanese move may refer to it.
    pub fn read_move(&self, position: &Position<Variant>, last: Option<Move>, text: &str) -> Result<Move, Error> {
        self.read_numbered(position, last, text, Numbering::RanksFromOne)
    }

    /// Reads a move as [`Ruleset::read_move`] does, but with the ranks as `notation` counts them: from 0 in `iccs`.
    pub fn read_move_in(
        &self,
        position: &Position<Variant>,
        last: Option<Move>,
        text: &str,
        notation: &str,
    ) -> Result<Move, Error> {
        self.read_numbered(position, last, text, Numbering::of(self.notation(notation)?))
    }

    /// A move in one of the game's notations. One that the notation cannot tell from another is written as coordinates.
    pub fn write_move(
        &self,
        position: &Position<Variant>,
        last: Option<Move>,
        mv: Move,
        notation: &str,
    ) -> Result<String, Error> {
        self.check_game(position)?;
        let codec = self.codec();
        let notation = self.notation(notation)?;
        bounded(|| {
            // This refuses an illegal move.
            position.clone().play(mv)?;
            Ok(codec.write_after(position, last, mv, notation))
        })?
    }

    /// The numbers of the game's moves. They are worked out on the first call.
    pub fn move_numbering(&self) -> Result<&MoveNumbering, Error> {
        let numbering = || MoveNumbering::new(self.0.loaded.model(), self.description());
        self.0.numbering.get_or_init(numbering).as_ref().map_err(Error::clone)
    }

    /// The whole rules in plain English, as `qigen explain` prints them.
    pub fn explain(&self) -> String {
        qigen_explain::explain(self.0.loaded.interpreter()).text()
    }

    /// The text of [`Ruleset::explain`] as Markdown, with the diagrams as SVG.
    pub fn explain_as_markdown(&self) -> String {
        qigen_explain::explain(self.0.loaded.interpreter()).markdown(|_, svg| svg)
    }

    /// What `qigen snapshot --format N` prints: a text that changes only when the rules do.
    pub fn snapshot(&self, format: u8) -> Result<String, Error> {
        let unknown = || Error::new(ErrorKind::Argument, format!("there is no snapshot format {format}; use 1 or 2"));
        let format = Format::ALL.into_iter().find(|known| known.number() == format).ok_or_else(unknown)?;
        Ok(snapshots::of(self.0.loaded.model(), self.variant(), format))
    }

    /// A position as SVG, with `viewer` at the bottom and the squares of the `last` move marked.
    pub fn svg(&self, position: &Position<Variant>, last: Option<Move>, viewer: Side) -> Result<String, Error> {
        self.check_game(position)?;
        bounded(|| qigen_drawing::picture::draw(self.0.loaded.model(), position, last, viewer))
    }

    /// Perft that can be given up: `should_go_on` is asked every so often, and its error ends the count.
    #[doc(hidden)]
    pub fn perft<E: From<Error>>(
        position: &Position<Variant>,
        depth: u32,
        should_go_on: &mut impl FnMut() -> Result<(), E>,
    ) -> Result<u64, E> {
        if depth > MAX_DEPTH {
            return Err(Error::new(ErrorKind::Argument, format!("the depth of perft is at most {MAX_DEPTH}")).into());
        }
        should_go_on()?;
        if depth <= UNBROKEN_DEPTH {
            return Ok(bounded(|| position.perft(depth, Leaves::Count))?);
        }
        let mut total = 0;
        for mv in bounded(|| position.legal_moves())? {
            total += Self::perft(&bounded(|| position.after(mv))?, depth - 1, should_go_on)?;
        }
        Ok(total)
    }

    /// The game as the loader gave it, with its model.
    #[doc(hidden)]
    pub fn loaded(&self) -> &Loaded {
        &self.0.loaded
    }

    /// The reader and writer of the game's notations.
    #[doc(hidden)]
    pub fn codec(&self) -> &Arc<MoveCodec> {
        self.0.codec.get_or_init(|| Arc::new(MoveCodec::new(self.0.variant.clone(), self.0.loaded.model())))
    }

    /// Whether an ending stops play by itself, and not, like mate and stalemate, because a side has no move.
    #[doc(hidden)]
    pub fn is_immediate(&self, ending: &Ending) -> bool {
        // The runtime knows a condition only by its number, so the model's ending of this name is asked.
        let endings = self.0.loaded.model().endings.iter();
        let mut terms = endings.filter(|known| known.name.text == ending.name).flat_map(|known| &known.terms);
        ending.is_final && !terms.any(needs_no_moves)
    }

    /// Whether the two are clones of one loading of a game.
    #[doc(hidden)]
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub(crate) fn notation(&self, name: &str) -> Result<&Notation, Error> {
        self.codec().notation(name).map_err(|cause| Error::new(ErrorKind::Argument, cause))
    }

    /// Refuses a position of another game, which could have kinds and actions that this one lacks.
    pub(crate) fn check_game<R: Rules>(&self, position: &Position<R>) -> Result<(), Error> {
        let own = self.description();
        let given = position.description();
        // To compare the addresses is quicker, and nearly always enough.
        if std::ptr::eq(own, given) || own == given {
            return Ok(());
        }
        let message = format!("the position is of {}, not of these rules of {}", given.name(), own.name());
        Err(Error::new(ErrorKind::Argument, message))
    }

    fn read_numbered(
        &self,
        position: &Position<Variant>,
        last: Option<Move>,
        text: &str,
        numbering: Numbering,
    ) -> Result<Move, Error> {
        self.check_game(position)?;
        let codec = self.codec();
        // No move is longer than an excerpt, so this only bounds the work and the message.
        let text = excerpt(text);
        let read = bounded(|| codec.read_after(position, last, &text, numbering))?;
        read.map_err(|cause| Error::new(ErrorKind::Move, format!("`{text}` cannot be played: {cause}")))
    }
}

/// Whether a term of an ending holds only where a side has no move.
fn needs_no_moves(term: &Term) -> bool {
    matches!(term.fact, Fact::Position(Condition::Query(Query::NoMoves(_)))) && !term.negated
}

/// Takes a game from a `Loader`, which can find parents in folders and run generated code.
impl From<Loaded> for Ruleset {
    fn from(loaded: Loaded) -> Self {
        Self::with_notes(loaded, Vec::new())
    }
}

impl fmt::Debug for Ruleset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Ruleset({})", self.description().name())
    }
}
