//! The one place where zones, conditions and numbers are put into English.
//!
//! It reads the model and not the syntax, so it says what the rules do. The model has no names for zones and
//! conditions. So where a part equals something that the statement in hand names, it is told by that name.

mod conditions;
mod directions;
mod numbers;
mod occupants;
mod phrase;
mod zones;

use std::collections::HashSet;

use qigen_runtime::Side;
use qigen_runtime::internal::Who;

pub use self::phrase::{Joint, Phrase, Role};
pub use self::zones::{Determiner, Head};
use crate::model::{Alias, Model};
use crate::{Span, syntax};

/// A teller of one statement of a game.
#[derive(Clone)]
pub struct English<'a> {
    model: &'a Model,
    voice: Voice,
    aliases: Vec<&'a Alias>,
    is_past: bool,
    /// What it calls the move that has just been played.
    last_move: &'static str,
    /// What it calls the move's target.
    target: &'static str,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Voice {
    /// It speaks to the side that reads the rule, and puts the file's names in backticks.
    Rulebook,
    /// It speaks of the rule as this side reads it, with the sides' names and the true squares, and no markup.
    Referee(Side),
}

impl<'a> English<'a> {
    /// As a rulebook tells the statement that is written at `span`.
    pub fn of_statement(model: &'a Model, span: Span) -> Self {
        let words: HashSet<&str> = syntax::tokens(model.sources.text(span)).iter().map(|token| token.text).collect();
        let aliases = model.aliases.iter().filter(|alias| words.contains(&*alias.name)).collect();
        Self {
            model,
            voice: Voice::Rulebook,
            aliases,
            is_past: false,
            last_move: "the last move",
            target: "the arrival square",
        }
    }

    /// As a referee tells what holds for a side. Only numbers keep their names, since a player can see the rest.
    pub fn of_verdict(model: &'a Model, span: Span, side: Side) -> Self {
        let mut english = Self::of_statement(model, span);
        english.aliases.retain(|alias| alias.number().is_some());
        Self { voice: Voice::Referee(side), ..english }
    }

    /// For a rule that judges or follows a move, so that the last move is the one that it is about.
    pub fn after_the_move(self) -> Self {
        Self { last_move: "that move", ..self }
    }

    /// For a rule that `meets`, whose piece may land elsewhere than on its target.
    pub fn with_a_partner(self) -> Self {
        Self { target: "the partner's square", ..self }
    }

    fn in_the_past(&self) -> Self {
        let last_move = "the previous move";
        Self { is_past: true, last_move, ..self.clone() }
    }

    /// A referee knows which side is meant.
    fn settled(&self, who: Who) -> Who {
        match self.voice {
            Voice::Rulebook => who,
            Voice::Referee(side) => Who::Fixed(who.of(side)),
        }
    }

    /// `you`, `your opponent` or `red`.
    pub fn player(&self, who: Who) -> &'a str {
        match self.settled(who) {
            Who::Own => "you",
            Who::Enemy => "your opponent",
            Who::Fixed(side) => &self.model.sides[side.index()],
        }
    }

    /// `your`, `your opponent's` or `red's`.
    fn possessive(&self, who: Who) -> String {
        if self.settled(who) == Who::Own { "your".to_owned() } else { format!("{}'s", self.player(who)) }
    }

    /// `you are`, `red is not`.
    fn player_is(&self, who: Who, truth: bool) -> String {
        let verb = if self.settled(who) == Who::Own { self.tense("are", "were") } else { self.tense("is", "was") };
        format!("{} {verb}{}", self.player(who), if truth { "" } else { " not" })
    }

    /// `you have`, `red had`.
    fn player_has(&self, who: Who) -> String {
        let present = if self.settled(who) == Who::Own { "have" } else { "has" };
        format!("{} {}", self.player(who), self.tense(present, "had"))
    }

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

    /// One of the file's own names.
    fn name(&self, name: &str) -> String {
        match self.voice {
            Voice::Rulebook => format!("`{name}`"),
            Voice::Referee(_) => name.to_owned(),
        }
    }

    /// Tells something that each side has its own of. A rulebook tells the first side's, if the other's is its mirror image.
    fn sided<T: PartialEq>(&self, values: &[T; 2], mirror: impl Fn(&T) -> T, tell: impl Fn(&T) -> String) -> String {
        let ([first, second], [first_name, second_name]) = (values, &self.model.sides);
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
    let begins_with_vowel =
        noun.trim_start_matches('`').starts_with(['a', 'e', 'i', 'o', 'u']) && !noun.starts_with("uni");
    format!("{} {noun}", if begins_with_vowel { "an" } else { "a" })
}
