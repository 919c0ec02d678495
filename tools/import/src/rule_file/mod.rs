//! A rule file as data: its layout, its pieces and its other statements, each as one line of text.
//!
//! A sheet holds a whole game, or the differences from a parent. `inherit` makes the second out of the first.

use qigen_sort::Order;

use crate::ini::Section;

/// The longest line that holds a list of removals, or a piece with its one rule.
const WIDTH: usize = 116;

#[derive(Clone, Default)]
pub(crate) struct RuleFile {
    /// The statements `board`, `sides` and `start`. One that is inherited is empty.
    pub layout: [String; 3],
    /// The names that follow `remove`.
    pub removals: Vec<String>,
    pub pieces: Vec<Piece>,
    /// All that stands outside the pieces.
    pub statements: Vec<Statement>,
}

/// A piece's block. What is inherited is empty.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Piece {
    pub name: String,
    /// `N/H`.
    pub letters: String,
    /// Its characters, each in quotes.
    pub glyphs: String,
    /// `royal up to 2`, or `not royal`.
    pub royalty: String,
    pub like: Vec<String>,
    pub rules: Vec<Statement>,
    /// The common rules, and those of the pieces that it is like, which it does not have.
    pub without: Vec<String>,
}

#[derive(Clone, PartialEq)]
pub(crate) struct Statement {
    pub sort: Sort,
    pub name: String,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sort {
    /// A zone, a condition or the like. It changes nothing unless a rule names it.
    Helper,
    Neutral,
    LastingMark,
    OnePlyMark,
    Counter,
    Setup,
    /// A move on the board, which `like` hands on.
    Walk,
    Drop,
    On,
    Limits,
    After,
    Compel,
    Forbid,
    Threat,
    End,
    Claim,
    /// A tiebreak, or a `hopeless` rule.
    Verdict,
}

impl Sort {
    /// Whether pieces have it.
    pub fn is_rule(self) -> bool {
        matches!(self, Self::Walk | Self::Drop | Self::On | Self::Limits)
    }

    /// The paragraph of a file that it stands in. The pieces come between the first and the second.
    fn paragraph(self) -> usize {
        match self {
            Self::Helper | Self::Neutral | Self::LastingMark | Self::OnePlyMark | Self::Counter | Self::Setup => 0,
            Self::Walk | Self::Drop | Self::On | Self::Limits => 1,
            Self::After | Self::Compel | Self::Forbid | Self::Threat => 1,
            Self::End | Self::Claim | Self::Verdict => 2,
        }
    }
}

impl Statement {
    /// Reads the sort and the name off a line in the standard spacing.
    pub fn new(text: impl Into<String>) -> Self {
        let text = text.into();
        let mut words = text.split(' ');
        let first = words.next().unwrap_or_default();
        let second = words.next().unwrap_or_default().trim_end_matches(':');
        let (sort, name) = match (first.strip_suffix(':'), first, second) {
            (Some(name), _, "from") => (Sort::Drop, name),
            (Some(name), ..) => (Sort::Walk, name),
            (None, _, "on") => (Sort::On, first),
            (None, _, "limits") => (Sort::Limits, first),
            (None, _, "after") => (Sort::After, first),
            (None, "neutral", _) => (Sort::Neutral, second),
            (None, "mark", _) if text.ends_with("moved") => (Sort::LastingMark, second),
            (None, "mark", _) => (Sort::OnePlyMark, second),
            (None, "counter", _) => (Sort::Counter, second),
            (None, "setup", _) => (Sort::Setup, second),
            (None, "compel", _) => (Sort::Compel, second),
            (None, "forbid", _) => (Sort::Forbid, second),
            (None, "threat", _) => (Sort::Threat, second),
            (None, "end", _) => (Sort::End, second),
            (None, "claim", _) => (Sort::Claim, second),
            (None, "tiebreak" | "hopeless", _) => (Sort::Verdict, second),
            (None, ..) => (Sort::Helper, second),
        };
        Self { sort, name: name.to_owned(), text }
    }

    pub fn keyword(&self) -> &str {
        self.text.split(' ').next().unwrap_or_default()
    }

    /// Its names, keywords, squares and numbers.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.text.split(|c| !is_in_word(c)).filter(|word| !word.is_empty())
    }

    /// Whether both say the same, but perhaps for the order in which a path lists its directions.
    pub fn is_like(&self, other: &Self) -> bool {
        self.text == other.text || self.name == other.name && self.path().is_some_and(|path| Some(path) == other.path())
    }

    /// For a move of one leg: its movement, its directions in order, and its clauses.
    fn path(&self) -> Option<(&str, Vec<&str>, &str)> {
        let (_, rule) = self.text.split_once(": ").filter(|_| self.sort == Sort::Walk)?;
        let (path, clauses) = rule.split_once(", ").unwrap_or((rule, ""));
        let (movement, directions) = path.split_once(' ')?;
        let has_range = movement != "step" && directions.starts_with(|c: char| c.is_ascii_digit());
        let mut directions: Vec<&str> = directions.split(" | ").collect();
        let is_balanced = |part: &&str| part.matches('(').count() == part.matches(')').count();
        if has_range || path.contains(" then ") || !directions.iter().all(is_balanced) {
            return None;
        }
        directions.order();
        Some((movement, directions, clauses))
    }
}

pub(crate) fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '-' | '_')
}

impl RuleFile {
    /// Adds a statement outside the pieces, unless it is there.
    pub fn add(&mut self, text: impl Into<String>) {
        let statement = Statement::new(text);
        if !self.statements.contains(&statement) {
            self.statements.push(statement);
        }
    }

    pub fn add_rule(&mut self, piece: &str, text: impl Into<String>) {
        self.block(piece).rules.push(Statement::new(text));
    }

    /// A piece's block, which is begun if need be.
    pub fn block(&mut self, name: &str) -> &mut Piece {
        let index = self.pieces.iter().position(|piece| piece.name == name).unwrap_or_else(|| {
            self.pieces.push(Piece { name: name.to_owned(), ..Piece::default() });
            self.pieces.len() - 1
        });
        &mut self.pieces[index]
    }

    pub fn piece(&self, name: &str) -> Option<&Piece> {
        self.pieces.iter().find(|piece| piece.name == name)
    }

    pub fn statement(&self, name: &str) -> Option<&Statement> {
        self.statements.iter().find(|statement| statement.name == name)
    }

    pub fn of_sort(&self, sort: Sort) -> impl Iterator<Item = &Statement> {
        self.statements.iter().filter(move |statement| statement.sort == sort)
    }

    /// Whether there is a rule of this name, inside a piece or outside.
    pub fn has_rule(&self, name: &str) -> bool {
        let mut all = self.pieces.iter().flat_map(|piece| &piece.rules).chain(&self.statements);
        all.any(|statement| statement.name == name && statement.sort.is_rule())
    }

    /// Does what `remove NAME` does.
    pub fn remove(&mut self, name: &str) {
        self.statements.retain(|statement| statement.name != name);
        self.pieces.retain(|piece| piece.name != name);
        for piece in &mut self.pieces {
            piece.rules.retain(|rule| rule.name != name);
        }
    }

    /// All the rules that the language gives a piece: those of the pieces that it is like, its own, and the common
    /// ones.
    pub fn rules_of<'a>(&'a self, piece: &'a Piece) -> Vec<&'a Statement> {
        let mut rules = self.lent_and_own(piece, &mut Vec::new());
        let can_be_held = !piece.royalty.starts_with("royal") && !piece.letters.starts_with('+');
        for common in self.statements.iter().filter(|statement| statement.sort.is_rule()) {
            let is_hidden = rules.iter().any(|own| own.name == common.name) || piece.without.contains(&common.name);
            if !is_hidden && (can_be_held || common.sort != Sort::Drop) {
                rules.push(common);
            }
        }
        rules
    }

    /// `seen` cuts a circle of `like` short.
    fn lent_and_own<'a>(&'a self, piece: &'a Piece, seen: &mut Vec<&'a str>) -> Vec<&'a Statement> {
        if seen.contains(&&*piece.name) {
            return Vec::new();
        }
        seen.push(&piece.name);
        let lenders = piece.like.iter().filter_map(|name| self.piece(name));
        let mut rules: Vec<&Statement> = lenders.flat_map(|lender| self.lent_and_own(lender, seen)).collect();
        rules.retain(|lent| {
            let is_hidden = piece.rules.iter().any(|own| own.name == lent.name) || piece.without.contains(&lent.name);
            lent.sort == Sort::Walk && !is_hidden
        });
        rules.extend(&piece.rules);
        rules
    }

    /// The rule file of a section.
    pub fn text(&self, section: &Section, parent: Option<&str>) -> String {
        let comments = section.comments.iter().filter(|comment| !comment.is_empty());
        let comments: String = comments.map(|comment| format!("# {comment}\n")).collect();
        let parent = parent.map(|parent| format!(" extends {parent}")).unwrap_or_default();
        let name = &section.name;
        let paragraph = |index: usize| {
            let statements = self.statements.iter().filter(|statement| statement.sort.paragraph() == index);
            lines(statements.map(|statement| &statement.text))
        };
        // In format 1 the game inherits no rule that its parent gains later, and that the configuration never had.
        let parts = [
            format!("## Imported from Fairy-Stockfish's configuration.\n{comments}variant {name}{parent}\nformat 1\n"),
            lines(self.layout.iter().filter(|line| !line.is_empty())),
            self.removal_lines(),
            paragraph(0),
            self.pieces.iter().map(Piece::text).collect(),
            paragraph(1),
            paragraph(2),
        ];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
    }

    fn removal_lines(&self) -> String {
        let of_piece = |piece: &Piece| piece.without.iter().map(|rule| format!("{}'s {rule}", piece.name)).collect();
        let owned = self.pieces.iter().flat_map::<Vec<String>, _>(of_piece);
        let mut statements: Vec<String> = Vec::new();
        for name in self.removals.iter().cloned().chain(owned) {
            match statements.last_mut() {
                Some(line) if line.len() + name.len() < WIDTH => line.extend([", ", &name]),
                _ => statements.push(format!("remove {name}")),
            }
        }
        lines(statements.iter())
    }
}

impl Piece {
    /// Its block, or nothing if that would say nothing.
    fn text(&self) -> String {
        let like = if self.like.is_empty() { String::new() } else { format!("like {}", self.like.join(", ")) };
        let mut words = vec![&*self.letters, &self.glyphs, &self.royalty, &like];
        words.retain(|word| !word.is_empty());
        let head = format!("piece {} {}", self.name, words.join(" "));
        let head = head.trim_end();
        match &self.rules[..] {
            [] if words.is_empty() => String::new(),
            [] => format!("{head}\n"),
            [rule] if head.len() + rule.text.len() < WIDTH => format!("{head} {{ {} }}\n", rule.text),
            rules => format!("{head} {{\n{}}}\n", lines(rules.iter().map(|rule| &rule.text))),
        }
    }
}

fn lines<'a>(texts: impl Iterator<Item = &'a String>) -> String {
    texts.map(|text| format!("{text}\n")).collect()
}
