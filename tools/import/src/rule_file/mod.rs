//! A rule file as data: its layout, its pieces and its other statements.
//!
//! A [`RuleFile`] holds a whole game, or the differences from a parent. `convert` makes a whole game out of options,
//! `loaded` makes one out of a parent's files, and `differences` compares the two. `text` prints either form.

mod statement;
mod text;

pub(crate) use self::statement::{OneLeg, Path, Sort, Statement, overwrite};

#[derive(Clone, Default)]
pub(crate) struct RuleFile {
    pub layout: Layout,
    /// The names that follow `remove`.
    pub removals: Vec<String>,
    pub pieces: Vec<PieceBlock>,
    /// All that stands outside the pieces. A rule among these is *common*: each piece has it, unless the piece has one
    /// of the same name.
    pub statements: Vec<Statement>,
}

/// The whole text of the three statements that have no name. One that is inherited is `None`.
#[derive(Clone, Default)]
pub(crate) struct Layout {
    pub board: Option<String>,
    pub sides: Option<String>,
    pub start: Option<String>,
}

/// A `piece` statement with its rules. What is inherited is empty.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct PieceBlock {
    pub name: String,
    /// The letter that a FEN is written with, and then the others that are read.
    pub letters: Vec<Letter>,
    /// The characters that show the piece.
    pub glyphs: Vec<String>,
    pub royalty: Royalty,
    /// The pieces whose moves on the board this one has too.
    pub like: Vec<String>,
    pub rules: Vec<Statement>,
    /// The common rules, and those of the pieces that it is like, which this piece does not have.
    pub without: Vec<String>,
}

/// A piece's letter in a FEN: `N`, or `+N` for a piece that is turned over.
#[derive(Clone, PartialEq)]
pub(crate) struct Letter {
    pub is_turned: bool,
    /// What follows the `+`.
    pub symbol: String,
}

/// What a piece's header says about check.
#[derive(Clone, Default, PartialEq)]
pub(crate) enum Royalty {
    /// Nothing. In a whole game the piece is then not royal, and in a child it is as it is in the parent.
    #[default]
    Unsaid,
    /// `not royal`, which only a child needs to say.
    NotRoyal,
    /// `royal`, and what follows that word, as in ` up to 2 each`.
    Royal(String),
}

impl RuleFile {
    /// Adds a statement outside the pieces, unless it is there.
    pub fn add(&mut self, statement: Statement) {
        if !self.statements.contains(&statement) {
            self.statements.push(statement);
        }
    }

    /// Adds a rule to a piece's block.
    pub fn add_rule(&mut self, piece: &str, rule: Statement) {
        self.block(piece).rules.push(rule);
    }

    /// Returns a piece's block, which is begun if need be.
    pub fn block(&mut self, name: &str) -> &mut PieceBlock {
        let index = self.pieces.iter().position(|piece| piece.name == name).unwrap_or_else(|| {
            self.pieces.push(PieceBlock::new(name));
            self.pieces.len() - 1
        });
        &mut self.pieces[index]
    }

    pub fn piece(&self, name: &str) -> Option<&PieceBlock> {
        self.pieces.iter().find(|piece| piece.name == name)
    }

    /// Returns the statement of this name that stands outside the pieces.
    pub fn statement(&self, name: &str) -> Option<&Statement> {
        self.statements.iter().find(|statement| statement.name == name)
    }

    pub fn has_statement(&self, name: &str) -> bool {
        self.statement(name).is_some()
    }

    pub fn of_sort(&self, sort: Sort) -> impl Iterator<Item = &Statement> {
        self.statements.iter().filter(move |statement| statement.sort == sort)
    }

    /// Whether there is a rule of this name, inside a piece or outside.
    pub fn has_rule(&self, name: &str) -> bool {
        let mut all = self.pieces.iter().flat_map(|piece| &piece.rules).chain(&self.statements);
        all.any(|statement| statement.name == name && statement.sort.is_rule())
    }

    /// Whether a piece has a rule of this name, be that its own, lent to it or common.
    pub fn piece_has_rule(&self, piece: &str, rule: &str) -> bool {
        self.piece(piece).is_some_and(|piece| self.rules_of(piece).iter().any(|own| own.name == rule))
    }

    /// Does what `remove NAME` does.
    pub fn remove(&mut self, name: &str) {
        self.statements.retain(|statement| statement.name != name);
        self.pieces.retain(|piece| piece.name != name);
        for piece in &mut self.pieces {
            piece.rules.retain(|rule| rule.name != name);
        }
    }

    /// Returns all the rules that the language gives a piece: those of the pieces that it is like, its own, and the
    /// common ones.
    pub fn rules_of<'a>(&'a self, piece: &'a PieceBlock) -> Vec<&'a Statement> {
        let mut rules = self.lent_and_own_rules(piece, &mut Vec::new());
        for common in self.statements.iter().filter(|statement| statement.sort.is_rule()) {
            let is_hidden = rules.iter().any(|own| own.name == common.name) || piece.without.contains(&common.name);
            if !is_hidden && (common.sort != Sort::Drop || piece.can_be_held()) {
                rules.push(common);
            }
        }
        rules
    }

    /// `seen` has the names of the pieces that have been asked already, which cuts a circle of `like` short.
    fn lent_and_own_rules<'a>(&'a self, piece: &'a PieceBlock, seen: &mut Vec<&'a str>) -> Vec<&'a Statement> {
        let mut rules = Vec::new();
        if seen.contains(&&*piece.name) {
            return rules;
        }
        seen.push(&piece.name);
        for lender in piece.like.iter().filter_map(|name| self.piece(name)) {
            for lent in self.lent_and_own_rules(lender, seen) {
                let is_hidden =
                    piece.rules.iter().any(|own| own.name == lent.name) || piece.without.contains(&lent.name);
                if lent.sort == Sort::Move && !is_hidden {
                    rules.push(lent);
                }
            }
        }
        rules.extend(&piece.rules);
        rules
    }
}

impl PieceBlock {
    /// Returns a block that says nothing yet.
    pub fn new(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    /// Whether a capture can bring the piece to a hand. A royal piece is not taken, and a turned one turns back.
    fn can_be_held(&self) -> bool {
        let is_turned = self.letters.first().is_some_and(|letter| letter.is_turned);
        !is_turned && !matches!(self.royalty, Royalty::Royal(_))
    }
}
