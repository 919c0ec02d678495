//! The grammar from which random games are drawn.
//!
//! A *sort* is one part of a rule file, such as a path, and has a list of *patterns*, of which one is drawn. A word in
//! angle brackets is a *blank*. The writer fills it with a pattern of the sort of that name, or else with a word of the
//! game, such as a piece's name for `<piece>`. `Writer::word` lists those. For example:
//!
//! ```text
//! piece <piece> { <new>: <path>, <clause> }        a pattern of the sort `move-rule`
//! piece horse { rule-7: slide <direction>, quiet }
//! piece horse { rule-7: slide diagonal, quiet }
//! ```
//!
//! In each list of patterns:
//!
//! - a pattern that stands twice is twice as likely;
//! - a pattern with a name that the game does not declare, such as `wall`, is passed over;
//! - the first pattern is a plain one, since it is what ends a phrase that has grown too deep.
//!
//! # Adding a construct of the language
//!
//! | The construct | Add a pattern to | In |
//! |---|---|---|
//! | A direction, or a way to move | `DIRECTION`, `PATH` or `TURN` | `paths.rs` |
//! | A zone | `SIMPLE_ZONE`, or `ZONE` if it holds another zone | `zones.rs` |
//! | A number or a condition | `NUMBER`, `SIMPLE_CONDITION`, `OUTLOOK` or `HABIT` | `conditions.rs` |
//! | A clause of a rule | `LIMIT`, `CLAUSE` or `EFFECT` | `clauses.rs` |
//! | A name that other patterns use | `DECLARATION` | `basics.rs` |
//! | A statement | One of the sorts that `STATEMENT` lists | `statements.rs` |
//!
//! A new sort must also be listed in its file's `SORTS`. If the language allows a new word only in some places, add it
//! to [`OF_A_MOVE`] or [`OF_ATTACKS`].
//!
//! A pattern need not be valid in every game, since a statement that `check` refuses is left out. So that this hides no
//! mistake, `QIGEN_RUNNER_SEEDS=0..300 cargo test the_runner_agrees` names each pattern that is in none of its games.
//! Any change to a list changes the games that the seeds give.

pub mod basics;
mod clauses;
mod conditions;
mod paths;
pub mod statements;
mod zones;

use std::collections::BTreeSet;
use std::fmt;

/// Words that speak of the move that is being made. There is none in an ending, after `was`, or inside `legal(…)`.
const OF_A_MOVE: &[&str] = &["origin", "target", "mirrored", "this", "vicinity", "between", "beyond", "behind"];

/// Words that ask who attacks what. A rule that captures may not, nor the condition under which a piece is royal.
const OF_ATTACKS: &[&str] = &["attacked", "attacks", "pinned", "check", "peril"];

/// The ways to write one part of a rule file.
pub struct Sort {
    /// The name by which a blank asks for this sort.
    pub name: &'static str,
    pub patterns: &'static [&'static str],
    /// Lists of the words that the language does not allow in this place, however deep in the phrase.
    pub avoids: &'static [&'static [&'static str]],
}

impl Sort {
    const fn new(name: &'static str, patterns: &'static [&'static str]) -> Self {
        Self { name, patterns, avoids: &[] }
    }

    const fn avoiding(self, avoids: &'static [&'static [&'static str]]) -> Self {
        Self { avoids, ..self }
    }

    /// The sort that a blank asks for. Panics if there is none, since the blank is then misspelt.
    pub fn named(name: &str) -> &'static Self {
        all_sorts().find(|sort| sort.name == name).unwrap_or_else(|| panic!("no sort is called `{name}`"))
    }

    /// One of this sort's texts, as a pattern.
    pub fn pattern(&self, text: &'static str) -> Pattern {
        Pattern { sort: self.name, text }
    }
}

/// One of the alternatives of a sort.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pattern {
    /// The name of its sort.
    pub sort: &'static str,
    pub text: &'static str,
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "<{}>: {:?}", self.sort, self.text)
    }
}

/// Every pattern of every sort.
pub fn all_patterns() -> BTreeSet<Pattern> {
    all_sorts().flat_map(|sort| sort.patterns.iter().map(|text| sort.pattern(text))).collect()
}

fn all_sorts() -> impl Iterator<Item = &'static Sort> {
    [paths::SORTS, zones::SORTS, conditions::SORTS, clauses::SORTS, basics::SORTS, statements::SORTS]
        .into_iter()
        .flatten()
}
