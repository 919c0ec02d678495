//! The writer, which draws patterns and fills in their blanks. `patterns/mod.rs` has an example.
//!
//! It keeps a record of the patterns in each statement, so that the tests can tell whether every pattern gets played.

use std::mem;

use super::dice::Dice;
use super::layout::{KING, KindIndex, Layout, ROOK, SECOND, Square, file_letter};
use super::patterns::{Pattern, Sort};

/// From this depth of phrases within phrases, each sort gives its first pattern, so that the nesting ends.
const MAX_DEPTH: usize = 11;
/// After so many draws, a sort is taken to have no pattern that suits the game.
const MAX_DRAWS: usize = 30;

/// Some lines of a rule file.
#[derive(Clone)]
pub struct Statement {
    /// What `<name>` and `<new>` stand for in this statement. It is `None` in one that is made from no pattern.
    name: Option<String>,
    pub text: String,
    /// Each pattern that went into the text, at any depth.
    pub patterns: Vec<Pattern>,
}

impl Statement {
    /// The beginning of every name that the writer makes up.
    pub const NAME_PREFIX: &str = "rule-";

    /// A statement that is made from no pattern.
    pub fn plain(text: String) -> Self {
        Self { name: None, text, patterns: Vec::new() }
    }

    /// Whether a word is this statement's name, or is made from it, as `rule-7-too` is from `rule-7`.
    pub fn declares(&self, word: &str) -> bool {
        let suffix = self.name.as_ref().and_then(|name| word.strip_prefix(name));
        suffix.is_some_and(|suffix| suffix.is_empty() || suffix.starts_with('-'))
    }
}

/// The names and keywords in a text, and the names of its blanks. Adjacent separators give an empty word.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '-')
}

/// Writes the statements of one game.
pub struct Writer<'a> {
    pub dice: &'a mut Dice,
    layout: &'a Layout,
    /// A pattern that has one of these words, even as the name of a blank, is passed over. Either the game lacks the
    /// thing, or the language forbids it in the phrase that is being written.
    pub avoided: Vec<&'static str>,
    /// The kind that fills `<mover>`.
    pub mover: KindIndex,
    /// The names that `<new>` has given to rules so far, from which `<rule>` is filled.
    rules: Vec<String>,
    /// How many statements have been begun. Each takes its name from its number.
    count: usize,
    /// The patterns of the statement that is being written.
    drawn: Vec<Pattern>,
}

impl<'a> Writer<'a> {
    pub fn new(dice: &'a mut Dice, layout: &'a Layout) -> Self {
        Self { dice, layout, avoided: Vec::new(), mover: KING, rules: Vec::new(), count: 0, drawn: Vec::new() }
    }

    /// Writes a statement of the sort. Returns `None` if the game lacks something that the drawn patterns need.
    pub fn statement(&mut self, sort: &Sort) -> Option<Statement> {
        let pattern = self.draw(sort)?;
        self.statement_from(pattern)
    }

    /// Writes a statement from the pattern. Returns `None` if no pattern suits one of its blanks.
    pub fn statement_from(&mut self, pattern: Pattern) -> Option<Statement> {
        self.count += 1;
        self.drawn.clear();
        let text = self.fill(pattern, 0)?;
        if self.drawn.iter().any(|pattern| pattern.text.contains("<new>")) {
            self.rules.push(self.name());
        }
        Some(Statement { name: Some(self.name()), text, patterns: mem::take(&mut self.drawn) })
    }

    /// The name of the statement that is being written.
    fn name(&self) -> String {
        format!("{}{}", Statement::NAME_PREFIX, self.count)
    }

    /// Whether a pattern has none of the avoided words.
    fn suits(&self, pattern: &str) -> bool {
        !words(pattern).any(|word| self.avoided.contains(&word))
    }

    /// Draws a pattern of the sort that suits the game. Returns `None` if many draws find none.
    fn draw(&mut self, sort: &Sort) -> Option<Pattern> {
        for _ in 0..MAX_DRAWS {
            let text = *self.dice.pick(sort.patterns);
            if self.suits(text) {
                return Some(sort.pattern(text));
            }
        }
        None
    }

    /// The pattern's text with its blanks filled, from left to right. `depth` counts the phrases around it.
    fn fill(&mut self, pattern: Pattern, depth: usize) -> Option<String> {
        self.drawn.push(pattern);
        let mut text = String::new();
        let mut rest = pattern.text;
        while let Some(blank) = next_blank(rest) {
            let filling = match self.word(blank.name) {
                Some(word) => word,
                None => self.phrase(Sort::named(blank.name), depth + 1)?,
            };
            text += blank.before;
            text += &filling;
            rest = blank.after;
        }
        Some(text + rest)
    }

    /// Writes a phrase of the sort. The words that the sort avoids are avoided all through it, and no further.
    fn phrase(&mut self, sort: &Sort, depth: usize) -> Option<String> {
        let avoided_outside = self.avoided.len();
        self.avoided.extend(sort.avoids.concat());
        let pattern = if depth < MAX_DEPTH { self.draw(sort) } else { Some(sort.pattern(sort.patterns[0])) };
        let text = pattern.and_then(|pattern| self.fill(pattern, depth));
        self.avoided.truncate(avoided_outside);
        text
    }

    /// What fills a blank that stands for a word of this game. Returns `None` for any other blank, which names a sort.
    fn word(&mut self, blank: &str) -> Option<String> {
        let layout = self.layout;
        let kind = |index: KindIndex| layout.kinds[index].name.clone();
        Some(match blank {
            // A name that is new to the game, and the same all through one statement. With `<new>` it names a rule that
            // later statements may speak of.
            "name" | "new" => self.name(),
            // The name of some rule for moves. Every game has a `walk`.
            "rule" if self.rules.is_empty() || self.dice.chance(30) => "walk".to_owned(),
            "rule" => self.dice.pick(&self.rules).clone(),
            "piece" => self.dice.pick(&layout.kinds).name.clone(),
            "commoner" => kind(layout.commoner(self.dice)),
            "king" => kind(KING),
            // These are one kind, but a game without pawns passes over the patterns with `<pawn>`.
            "pawn" | "second" => kind(SECOND),
            "rook" => kind(ROOK),
            "mover" => kind(self.mover),
            // A kind before the mover, which already has its moves.
            "elder" => kind(self.dice.roll(0..=self.mover - 1)),
            "digit" => self.dice.roll(0..=5).to_string(),
            "rank" => self.dice.roll(1..=layout.ranks).to_string(),
            "file" => file_letter(self.dice.roll(0..=layout.files - 1)).to_string(),
            // A file on which a castling king may land: neither a corner's, nor b, which the patterns give its partner.
            "inner-file" => file_letter(self.dice.roll(2..=layout.files - 2)).to_string(),
            "square" => self.square().name(),
            "line" => self.line(),
            "pair" => self.pair(),
            _ => return None,
        })
    }

    /// Draws a square that is on the board.
    fn square(&mut self) -> Square {
        loop {
            let file = self.dice.roll(0..=self.layout.files - 1);
            let rank = self.dice.roll(0..=self.layout.ranks - 1);
            if self.layout.hole != Some(Square { file, rank }) && rank < self.layout.height(file) {
                return Square { file, rank };
            }
        }
    }

    /// A line up the first three ranks, which may bend.
    fn line(&mut self) -> String {
        let last_file = self.layout.files - 1;
        let mut file = self.dice.roll(0..=last_file);
        let mut squares = Vec::new();
        for rank in 0..3 {
            squares.push(Square { file, rank }.name());
            file = self.dice.roll(file.saturating_sub(1)..=last_file.min(file + 1));
        }
        squares.join("-")
    }

    /// Two squares on which the first side's pieces begin, if it has two.
    fn pair(&mut self) -> String {
        let mut names: Vec<String> = self.layout.army.iter().map(|piece| piece.square.name()).collect();
        self.dice.shuffle(&mut names);
        names.truncate(2);
        names.join(" ")
    }
}

/// A text that is cut at a blank: `before<name>after`.
struct Blank<'a> {
    before: &'a str,
    name: &'a str,
    after: &'a str,
}

/// The first blank in a text, if it has any. A `<` with no letter after it is a comparison.
fn next_blank(text: &str) -> Option<Blank<'_>> {
    let opens_a_blank = |&at: &usize| text[at + 1..].starts_with(char::is_alphabetic);
    let open = text.match_indices('<').map(|(at, _)| at).find(opens_a_blank)?;
    let (name, after) = text[open + 1..].split_once('>')?;
    Some(Blank { before: &text[..open], name, after })
}
