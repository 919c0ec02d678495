//! What differs between two games.

use std::fmt;

use crate::Ruleset;

/// What differs between two games. It is written as `qigen diff` prints it.
///
/// ```
/// use qigen_library::Ruleset;
///
/// let text = "variant slow extends xiangqi\nformat 2\npiece chariot { walk: step orthogonal }";
/// let diff = Ruleset::named("xiangqi")?.diff(&Ruleset::from_text("slow.rules", text)?);
/// assert!(!diff.is_same());
/// assert_eq!((&*diff.changes()[0].verb, &*diff.changes()[0].name), ("changed", "chariot's walk"));
/// assert!(diff.witness().is_some());
/// # Ok::<(), qigen_library::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Diff {
    changes: Vec<Change>,
    witness: Option<Witness>,
    text: String,
}

/// One named thing that the second game adds, removes or changes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Change {
    /// `added`, `removed` or `changed`.
    pub verb: String,
    /// `move`, `piece`, `claim`, and so on.
    pub sort: String,
    /// The thing's name in the rule files.
    pub name: String,
}

/// A short game after which the two games' answers differ.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Witness {
    /// The position in which the moves begin, or `None` if each game begins in its own start position.
    pub fen: Option<String>,
    /// The moves, as coordinates.
    pub moves: Vec<String>,
}

impl Ruleset {
    /// Compares the meaning of two games, and looks for a position that shows the difference.
    pub fn diff(&self, other: &Self) -> Diff {
        let both = [self, other];
        let interpreters = both.map(|rules| rules.loaded().interpreter());
        let diff = qigen_diff::diff(interpreters, || both.map(|rules| rules.variant().clone()));
        let changes = diff.changes.iter().map(|change| Change {
            verb: change.verb().to_owned(),
            sort: change.sort.to_owned(),
            name: change.name.clone(),
        });
        let witness = diff.search.as_ref().and_then(|search| search.witness.as_ref());
        let witness = witness.map(|witness| Witness { fen: witness.fen.clone(), moves: witness.moves.clone() });
        Diff { changes: changes.collect(), witness, text: diff.to_string() }
    }
}

impl Diff {
    /// Whether the rules mean the same.
    pub fn is_same(&self) -> bool {
        self.changes.is_empty()
    }

    /// Each thing that differs.
    pub fn changes(&self) -> &[Change] {
        &self.changes
    }

    /// A game that shows the difference, or `None` if the search found none.
    pub fn witness(&self) -> Option<&Witness> {
        self.witness.as_ref()
    }
}

impl fmt::Display for Diff {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
