//! Draws patterns and fills in their blanks, keeping a record of what it drew.

use std::mem;

use super::dice::Dice;
use super::layout::{KING, Layout, ROOK, SECOND, Square, file_letter};
use super::phrases::{Pattern, Sort, all_sorts};

/// Below so many phrases within phrases, each sort gives its first pattern.
const MAX_DEPTH: usize = 11;
/// After so many draws, a sort is taken to have no pattern that suits the game.
const MAX_DRAWS: usize = 30;

/// Some lines of a rule file.
#[derive(Clone)]
pub struct Statement {
    /// What its `<name>` and `<new>` stand for.
    name: Option<String>,
    pub text: String,
    pub patterns: Vec<Pattern>,
}

impl Statement {
    /// How every name begins that a statement makes up.
    pub const NAME_PREFIX: &str = "rule-";

    /// A statement that is made from no pattern.
    pub fn plain(text: String) -> Self {
        Self { name: None, text, patterns: Vec::new() }
    }

    /// Whether a word is its name, or one made from that, as `<name>-too` is.
    pub fn declares(&self, word: &str) -> bool {
        let suffix = self.name.as_ref().and_then(|name| word.strip_prefix(name));
        suffix.is_some_and(|suffix| suffix.is_empty() || suffix.starts_with('-'))
    }
}

/// The names in a text, its keywords, and the names of its blanks.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '-')
}

pub struct Writer<'a> {
    pub dice: &'a mut Dice,
    layout: &'a Layout,
    /// A pattern that has one of these words is passed over: the game lacks the thing, or the place forbids it.
    pub avoided: Vec<&'static str>,
    /// The kind for `<mover>`. Those before it are its `<elder>`s.
    pub mover: usize,
    /// The names of the rules so far.
    rules: Vec<String>,
    /// How many statements have been written.
    count: usize,
    /// The patterns of the statement in hand.
    drawn: Vec<Pattern>,
}

impl<'a> Writer<'a> {
    pub fn new(dice: &'a mut Dice, layout: &'a Layout) -> Self {
        Self { dice, layout, avoided: Vec::new(), mover: KING, rules: Vec::new(), count: 0, drawn: Vec::new() }
    }

    /// A statement of the sort, unless the game lacks what that needs.
    pub fn statement(&mut self, sort: &Sort) -> Option<Statement> {
        let pattern = self.draw(sort)?;
        self.statement_from(pattern)
    }

    pub fn statement_from(&mut self, pattern: Pattern) -> Option<Statement> {
        self.count += 1;
        self.drawn.clear();
        let text = self.fill(pattern, 0)?;
        if self.drawn.iter().any(|pattern| pattern.text.contains("<new>")) {
            self.rules.push(self.name());
        }
        Some(Statement { name: Some(self.name()), text, patterns: mem::take(&mut self.drawn) })
    }

    fn name(&self) -> String {
        format!("{}{}", Statement::NAME_PREFIX, self.count)
    }

    fn suits(&self, pattern: &str) -> bool {
        !words(pattern).any(|word| self.avoided.contains(&word))
    }

    fn draw(&mut self, sort: &Sort) -> Option<Pattern> {
        for _ in 0..MAX_DRAWS {
            let text = *self.dice.pick(sort.patterns);
            if self.suits(text) {
                return Some(Pattern { sort: sort.name, text });
            }
        }
        None
    }

    fn fill(&mut self, pattern: Pattern, depth: usize) -> Option<String> {
        self.drawn.push(pattern);
        let mut text = String::new();
        let mut rest = pattern.text;
        while let Some((before, blank, after)) = next_blank(rest) {
            text += before;
            text += &self.word(blank).or_else(|| self.phrase(blank, depth + 1))?;
            rest = after;
        }
        Some(text + rest)
    }

    fn phrase(&mut self, name: &str, depth: usize) -> Option<String> {
        let sort = all_sorts().find(|sort| sort.name == name).unwrap_or_else(|| panic!("no sort is called `{name}`"));
        let outer = self.avoided.len();
        self.avoided.extend(sort.avoids.concat());
        let plainest = Pattern { sort: sort.name, text: sort.patterns[0] };
        let pattern = if depth < MAX_DEPTH { self.draw(sort) } else { Some(plainest) };
        let text = pattern.and_then(|pattern| self.fill(pattern, depth));
        self.avoided.truncate(outer);
        text
    }

    /// What fills a blank that stands for no sort.
    fn word(&mut self, blank: &str) -> Option<String> {
        let layout = self.layout;
        let kind = |index: usize| layout.kinds[index].name.clone();
        Some(match blank {
            "name" | "new" => self.name(),
            "rule" if self.rules.is_empty() || self.dice.chance(30) => "walk".to_owned(),
            "rule" => self.dice.pick(&self.rules).clone(),
            "piece" => self.dice.pick(&layout.kinds).name.clone(),
            "commoner" => kind(layout.commoner(self.dice)),
            "king" => kind(KING),
            "pawn" | "second" => kind(SECOND),
            "rook" => kind(ROOK),
            "mover" => kind(self.mover),
            "elder" => kind(self.dice.roll(0..=self.mover - 1)),
            "digit" => self.dice.roll(0..=5).to_string(),
            "rank" => self.dice.roll(1..=layout.ranks).to_string(),
            "file" => file_letter(self.dice.roll(0..=layout.files - 1)).to_string(),
            "inner-file" => file_letter(self.dice.roll(2..=layout.files - 2)).to_string(),
            "square" => self.square().name(),
            "line" => self.line(),
            "pair" => self.pair(),
            _ => return None,
        })
    }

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
        let mut names: Vec<String> = self.layout.army.iter().map(|(square, _)| square.name()).collect();
        self.dice.shuffle(&mut names);
        names.truncate(2);
        names.join(" ")
    }
}

/// What stands before the first blank, its name, and what follows it. A `<` with no letter after it is a comparison.
fn next_blank(text: &str) -> Option<(&str, &str, &str)> {
    let opens_a_blank = |&at: &usize| text[at + 1..].starts_with(char::is_alphabetic);
    let open = text.match_indices('<').map(|(at, _)| at).find(opens_a_blank)?;
    let (name, after) = text[open + 1..].split_once('>')?;
    Some((&text[..open], name, after))
}
