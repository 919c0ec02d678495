//! The one place where zones, conditions and numbers are put into English.
//!
//! It reads the model and not the syntax, so it says what the rules do. The model has no names for zones and
//! conditions. So where a part equals something that the statement in hand names, it is told by that name.
//!
//! # How a sentence is made
//!
//! Take the condition that the zone `enemy pawn & not king & rank 2` has a square.
//!
//! 1. The zone is taken apart into *demands*, the things that it asks of a square, all of which must be met.
//! 2. The parts that ask only what stands there are merged into one demand, of *occupants*: the set of things that the
//!    square may hold. Here `enemy pawn & not king` comes to the enemy's pawns, and `rank 2` is a second demand.
//! 3. The occupants give the noun, "an enemy pawn". The *head* of the sentence, the thing that it speaks of, is now a
//!    piece and not a square. The head chooses the verbs: a piece "is" a pawn where a square "holds" one.
//! 4. Each other demand gives a predicate of that head: "is on rank 2".
//! 5. Each of those is a [`Phrase`], words that remember their grouping by `and` and `or`. Phrases are built from the
//!    end, and [`Phrase::after`] puts the noun in front: "an enemy pawn is on rank 2".
//!
//! Many functions take a `truth`. With `false` they say the opposite, and carry the denial down to the verbs: "is not
//! on rank 2 or is empty", and never "not (...)".
//!
//! | Module | What it tells |
//! |---|---|
//! | `conditions` | Conditions and the terms of endings, as sentences. A new query gets its words here |
//! | `zones` | Zones, as nouns and predicates. A new relation gets its words here |
//! | `demands` | Nothing: it takes a zone apart for the others |
//! | `occupants` | Pieces and their kinds |
//! | `places` | Fixed sets of squares, and zones that have names |
//! | `moves`, `numbers`, `directions` | Sets of moves, numbers and their comparisons, and directions |

mod conditions;
mod demands;
mod directions;
mod moves;
mod numbers;
mod occupants;
mod phrase;
mod places;
mod zones;

use std::collections::HashSet;

use qigen_runtime::Side;
use qigen_runtime::internal::Who;

pub use self::phrase::{Joint, Phrase, Role};
pub use self::zones::{Determiner, Head};
use crate::model::{Alias, Model};
use crate::{Span, syntax};

/// Puts the parts of one statement of a game into English.
#[derive(Clone)]
pub struct English<'a> {
    model: &'a Model,
    voice: Voice,
    /// The named zones, conditions and numbers that the statement mentions. No other name is used.
    aliases: Vec<&'a Alias>,
    /// Whether verbs are in the past tense, as they are within `was`.
    is_past: bool,
    /// The words before "move" that point at the one which has just been played: "the last", "that".
    which_move: &'static str,
    /// The words for the move's target.
    target: &'static str,
}

/// To whom the English speaks.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Voice {
    /// A rulebook speaks to the side that reads the rule, and puts the file's names in backticks.
    Rulebook,
    /// A referee speaks of the rule as this side reads it, with the sides' names and the true squares, and no markup.
    Referee(Side),
}

impl<'a> English<'a> {
    /// The English in which a rulebook tells the statement that is written at `span`.
    pub fn of_statement(model: &'a Model, span: Span) -> Self {
        let words: HashSet<&str> = syntax::tokens(model.sources.text(span)).iter().map(|token| token.text).collect();
        let aliases = model.aliases.iter().filter(|alias| words.contains(&*alias.name)).collect();
        Self {
            model,
            voice: Voice::Rulebook,
            aliases,
            is_past: false,
            which_move: "the last",
            target: "the arrival square",
        }
    }

    /// The English in which a referee tells what holds for a side. Only numbers keep their names, since a player can
    /// see the rest.
    pub fn of_verdict(model: &'a Model, span: Span, side: Side) -> Self {
        let mut english = Self::of_statement(model, span);
        english.aliases.retain(|alias| alias.number().is_some());
        Self { voice: Voice::Referee(side), ..english }
    }

    /// Calls the last move "that move", for a rule that judges or follows a move and so has spoken of it already.
    pub fn after_the_move(self) -> Self {
        Self { which_move: "that", ..self }
    }

    /// Calls the target "the partner's square", for a rule that `meets`, whose piece may land elsewhere.
    pub fn with_a_partner(self) -> Self {
        Self { target: "the partner's square", ..self }
    }

    /// The English for the position before the last move.
    fn in_the_past(&self) -> Self {
        Self { is_past: true, which_move: "the previous", ..self.clone() }
    }

    /// The side as this voice names it. A referee knows which side is meant by "you" and by "your opponent".
    fn side_meant(&self, who: Who) -> Who {
        match self.voice {
            Voice::Rulebook => who,
            Voice::Referee(side) => Who::Fixed(who.of(side)),
        }
    }

    /// `you`, `your opponent` or `red`.
    pub fn player(&self, who: Who) -> &'a str {
        match self.side_meant(who) {
            Who::Own => "you",
            Who::Enemy => "your opponent",
            Who::Fixed(side) => &self.model.sides[side.index()],
        }
    }

    /// `your`, `your opponent's` or `red's`.
    fn possessive(&self, who: Who) -> String {
        if self.side_meant(who) == Who::Own { "your".to_owned() } else { format!("{}'s", self.player(who)) }
    }

    /// `you are`, `red is not`.
    fn player_is(&self, who: Who, truth: bool) -> String {
        let verb = if self.side_meant(who) == Who::Own { self.tense("are", "were") } else { self.tense("is", "was") };
        format!("{} {verb}{}", self.player(who), if truth { "" } else { " not" })
    }

    /// `you have`, `red had`.
    fn player_has(&self, who: Who) -> String {
        let present = if self.side_meant(who) == Who::Own { "have" } else { "has" };
        format!("{} {}", self.player(who), self.tense(present, "had"))
    }

    /// `is`, `is not`, `was` or `was not`.
    fn is(&self, truth: bool) -> &'static str {
        if truth { self.tense("is", "was") } else { self.tense("is not", "was not") }
    }

    /// A verb in the third person, from its plain form and its past.
    fn verb(&self, plain: &str, past: &str, truth: bool) -> String {
        match (truth, self.is_past) {
            (true, false) => format!("{plain}s"),
            (true, true) => past.to_owned(),
            (false, _) => format!("{} not {plain}", self.tense("does", "did")),
        }
    }

    fn tense(&self, present: &'static str, past: &'static str) -> &'static str {
        if self.is_past { past } else { present }
    }

    /// One of the file's own names, marked up as the voice has it.
    fn name(&self, name: &str) -> String {
        match self.voice {
            Voice::Rulebook => format!("`{name}`"),
            Voice::Referee(_) => name.to_owned(),
        }
    }

    /// Tells something that each side has its own of. A referee tells that of the side in question. A rulebook tells
    /// only the first side's if the other's is its `mirror` image, and otherwise says how they differ.
    fn tell_per_side<T: PartialEq>(
        &self,
        values: &[T; 2],
        mirror: impl Fn(&T) -> T,
        tell: impl Fn(&T) -> String,
    ) -> String {
        let [first, second] = values;
        let [first_name, second_name] = &self.model.sides;
        match self.voice {
            Voice::Referee(side) => tell(&values[side.index()]),
            Voice::Rulebook if mirror(first) == *second => tell(first),
            Voice::Rulebook if first == second => format!("{} (for both sides, not mirrored)", tell(first)),
            Voice::Rulebook => {
                format!(
                    "{} if you are {first_name} (if you are {second_name}: {}, not mirrored)",
                    tell(first),
                    tell(second)
                )
            }
        }
    }
}

/// `a rook`, `an elephant`.
pub fn with_article(noun: &str) -> String {
    // A unicorn begins with the sound of a consonant.
    let word = noun.trim_start_matches('`');
    let begins_with_vowel = word.starts_with(['a', 'e', 'i', 'o', 'u']) && !word.starts_with("uni");
    format!("{} {noun}", if begins_with_vowel { "an" } else { "a" })
}
