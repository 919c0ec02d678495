//! What a rule file hands down to a child: its statements, merged with those of its ancestors.
//!
//! They are taken from the syntax tree, and put in the form in which the converter makes its own, so that the two can
//! be compared.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use qigen_rules_dsl::ast::{self, Body, Expr, ExprKind, Infix, Item, MarkDuration};
use qigen_rules_dsl::syntax::{self, one_line};
use qigen_rules_dsl::{Bundle, Library, Model, Report, Source, Sources, Span};

use crate::rule_file::{Letter, OneLeg, PieceBlock, Royalty, RuleFile, Sort, Statement, overwrite};
use crate::sides::BySide;

/// A game that has a rule file, as a child of format 1 inherits it.
pub(crate) struct LoadedGame {
    /// The whole game.
    pub rules: RuleFile,
    pub side_names: BySide<String>,
    /// Whether the second side sees the board turned round, and not in a mirror.
    pub is_rotated: bool,
    /// Whether the pieces stand on points, and not on squares.
    pub has_points: bool,
}

/// The bundled games, each of which is loaded at most once.
pub(crate) struct BundledGames {
    pub library: Library,
    loaded: RefCell<HashMap<String, Option<Rc<LoadedGame>>>>,
}

impl BundledGames {
    pub fn new(bundle: Bundle) -> Self {
        // No file in the working folder may stand in for a bundled game.
        Self { library: Library { is_confined: true, ..Library::new(bundle) }, loaded: RefCell::default() }
    }

    /// Returns the game of this name, or `None` if none is bundled.
    pub fn get(&self, name: &str) -> Option<Rc<LoadedGame>> {
        let load = || {
            self.library.bundled(name)?;
            LoadedGame::load(&self.library, name).map(Rc::new)
        };
        self.loaded.borrow_mut().entry(name.to_owned()).or_insert_with(load).clone()
    }
}

impl LoadedGame {
    /// Loads an empty child of a variant, which is of format 1 as imported files are. Returns `None` if that has
    /// errors.
    pub fn load(library: &Library, name: &str) -> Option<Self> {
        let child = Source::Text("child.rules".into(), format!("variant child-of-{name} extends {name}"));
        let (model, _) = qigen_rules_dsl::load(library, &child);
        model.as_ref().map(Self::of)
    }

    fn of(model: &Model) -> Self {
        let reader = Reader { sources: &model.sources };
        let mut rules = RuleFile::default();
        // The model does not say which rules are common or lent, so the files are read once more, from the eldest.
        let mut report = Report::blank(&model.sources);
        for index in (0..=model.ancestors.len()).rev() {
            let file = syntax::parse(index, &mut report);
            reader.merge(&mut rules, &file.items);
            // These statements begin `for format 1:`, which is the format of an imported file.
            reader.merge(&mut rules, &file.legacy);
        }
        for definition in &model.definitions {
            rules.add(reader.definition(definition));
        }
        Self {
            rules,
            side_names: BySide(model.sides.clone()),
            is_rotated: model.board.rotated,
            has_points: model.board.points,
        }
    }
}

/// Turns parts of a syntax tree into parts of a [`RuleFile`].
struct Reader<'a> {
    sources: &'a Sources,
}

impl Reader<'_> {
    /// Lays a file's layout, pieces and common rules over those of its ancestors, as the language does.
    fn merge(&self, rules: &mut RuleFile, items: &[Item]) {
        let removals = || items.iter().flat_map(|item| if let Item::Remove(list) = item { &list[..] } else { &[] });
        for removal in removals().filter(|removal| removal.owner.is_none()) {
            rules.remove(&removal.name.text);
        }
        for item in items {
            match item {
                Item::Board(board) => rules.layout.board = Some(self.line(board.span)),
                Item::Sides(sides) => rules.layout.sides = Some(self.line(sides.span)),
                Item::Start(start) => rules.layout.start = Some(format!("start \"{}\"", start.text)),
                Item::Piece(block) => {
                    for name in &block.names {
                        self.merge_piece(rules.block(&name.text), block);
                    }
                }
                Item::Rule(rule) => overwrite(&mut rules.statements, self.rule(rule)),
                Item::Definition(_) | Item::Remove(_) | Item::Notation(_) | Item::Look(_) | Item::Test(_) => {}
            }
        }
        for ast::Removal { owner, name } in removals() {
            if let Some(owner) = owner {
                let piece = rules.block(&owner.text);
                piece.rules.retain(|rule| rule.name != name.text);
                piece.without.push(name.text.clone());
            }
        }
    }

    /// Lays what a block says over what the piece has inherited.
    fn merge_piece(&self, piece: &mut PieceBlock, block: &ast::Piece) {
        let texts = |words: &[ast::Word]| words.iter().map(|word| word.text.clone()).collect();
        if !block.letters.is_empty() {
            piece.letters = block.letters.iter().map(letter).collect();
        }
        if !block.glyphs.is_empty() {
            piece.glyphs = texts(&block.glyphs);
        }
        if !block.like.is_empty() {
            piece.like = texts(&block.like);
        }
        if let Some(royalty) = &block.royalty {
            piece.royalty = self.royalty(royalty);
        }
        for rule in &block.rules {
            overwrite(&mut piece.rules, self.rule(rule));
        }
    }

    fn royalty(&self, royalty: &ast::Royalty) -> Royalty {
        match royalty {
            ast::Royalty::Common => Royalty::Unsaid,
            ast::Royalty::Royal { limit, is_each, condition } => {
                let mut terms = String::new();
                if let Some(limit) = limit {
                    terms += &format!(" up to {}", limit.text);
                }
                if *is_each {
                    terms += " each";
                }
                if let Some(condition) = condition {
                    terms += &format!(" if {}", self.line(condition.span));
                }
                Royalty::Royal(terms)
            }
        }
    }

    fn rule(&self, rule: &ast::Rule) -> Statement {
        let sort = match rule.path {
            ast::Path::Legs(_) | ast::Path::Jump(_) | ast::Path::As(_) | ast::Path::Stay => Sort::Move,
            ast::Path::Drop { .. } => Sort::Drop,
            ast::Path::On(_) => Sort::On,
            ast::Path::After(_) => Sort::After,
            ast::Path::Limits(_) => Sort::Limits,
        };
        let mut statement = Statement::new(sort, &rule.name.text, &[&self.tail(&rule.name, rule.span)]);
        statement.one_leg = self.one_leg(rule);
        statement
    }

    /// Returns the parts of a move whose path is one leg without a range, or `None` for any other rule.
    fn one_leg(&self, rule: &ast::Rule) -> Option<OneLeg> {
        let ast::Path::Legs(legs) = &rule.path else { return None };
        let [leg @ ast::Leg { range: None, .. }] = &legs[..] else { return None };
        let keyword = match leg.gait {
            ast::Gait::Step => "step",
            ast::Gait::Slide => "slide",
            ast::Gait::Hop => "hop",
            ast::Gait::Take => "take",
        };
        let mut directions = Vec::new();
        self.add_alternatives(&leg.direction, &mut directions);
        let clauses = self.line(leg.span.after().to(rule.span));
        Some(OneLeg::new(keyword, directions, clauses))
    }

    /// Adds the texts that stand between the bars of `a | b | c`. What is in brackets stays one.
    fn add_alternatives(&self, expr: &Expr, texts: &mut Vec<String>) {
        if let ExprKind::Infix(left, Infix::Either, right) = &expr.kind
            && !expr.is_bracketed
        {
            self.add_alternatives(left, texts);
            self.add_alternatives(right, texts);
        } else {
            texts.push(self.line(expr.span));
        }
    }

    fn definition(&self, definition: &ast::Definition) -> Statement {
        let ast::Definition { span, name, body } = definition;
        let tail = if let Body::Ending(ast::Ending { before: Some(other), .. }) = body {
            // The model has the endings in their final order, so `before` has no more to say.
            self.tail(other, *span)
        } else if let Body::Neutral { letter, .. } = body {
            // The character that shows a neutral piece is no rule.
            self.tail(name, letter.as_ref().unwrap_or(name).span)
        } else {
            self.tail(name, *span)
        };
        let mut statement = Statement::new(sort_of(body), &name.text, &[&tail]);
        for expr in body.expressions() {
            add_mentions(expr, &mut statement.mentions);
        }
        statement
    }

    /// Returns what follows a word up to the end of `last`, with the space that the standard spacing puts after the
    /// word.
    fn tail(&self, word: &ast::Word, last: Span) -> String {
        self.line(word.span.to(last)).split_off(word.text.len())
    }

    /// Returns a stretch of a file as one line in the standard spacing.
    fn line(&self, span: Span) -> String {
        one_line(self.sources.text(span))
    }
}

fn letter(word: &ast::Word) -> Letter {
    match word.text.strip_prefix('+') {
        Some(symbol) => Letter { is_turned: true, symbol: symbol.to_owned() },
        None => Letter { is_turned: false, symbol: word.text.clone() },
    }
}

fn sort_of(body: &Body) -> Sort {
    match body {
        Body::Zone(_) => Sort::Zone,
        Body::Direction(_) => Sort::Direction,
        Body::Condition(_) => Sort::Condition,
        Body::Number(_) => Sort::Number,
        Body::Lines(_) => Sort::Lines,
        Body::Boundary(_) => Sort::Boundary,
        Body::Setup { .. } | Body::Shuffle { .. } => Sort::Setup,
        Body::Mark(MarkDuration::UntilMoved) => Sort::LastingMark,
        Body::Mark(MarkDuration::OnePly) => Sort::OnePlyMark,
        Body::Counter(_) | Body::Shared(_) => Sort::Counter,
        Body::Neutral { .. } => Sort::Neutral,
        Body::After(..) => Sort::After,
        Body::Forbid(_) => Sort::Forbid,
        Body::Compel(_) => Sort::Compel,
        Body::Hopeless(_) => Sort::Hopeless,
        Body::Ending(ending) if ending.is_final => Sort::End,
        Body::Ending(_) => Sort::Claim,
        Body::Threat { .. } => Sort::Threat,
        Body::Tiebreak(_) => Sort::Tiebreak,
    }
}

/// Adds the names that an expression uses, in the order of the text.
fn add_mentions(expr: &Expr, names: &mut Vec<String>) {
    if let ExprKind::Name(name) | ExprKind::Possessive(ast::Word { text: name, .. }, _) = &expr.kind {
        names.push(name.clone());
    }
    for operand in expr.operands() {
        add_mentions(operand, names);
    }
}
