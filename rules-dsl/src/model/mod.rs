//! The model: what a variant means, with every name resolved.
//!
//! The resolver builds one [`Model`] from the syntax trees of a variant and its ancestors. The back ends and the tools
//! read it, and none changes it.
//!
//! # From a line of a file to a move
//!
//! A piece's rules go through four stages, each of which the model keeps. Take this pawn:
//!
//! ```text
//! walk: step forward, quiet
//! promote on move: to rank 8, becomes queen | rook
//! ```
//!
//! | Stage | In | What it is | For the pawn |
//! |---|---|---|---|
//! | *written rule* | [`Model::written`] | One piece's rule as the file has it | `walk`, `promote` |
//! | *base* | [`Model::bases`] | A written rule that has a path, resolved on its own | `walk` |
//! | *strand* | [`Model::strands`] | A base with the clauses of its `limits` rules. It is cut into one strand for each first step of a `take`, or each rule that an `as` borrows | `walk` |
//! | *form* | [`Model::rules`] | A strand with one choice of the `on` rules that hold. The forms give the moves | `walk` short of rank 8, and `walk+promote` to it |
//!
//! A base, a strand and a form are each a [`Rule`]. A rule says where its piece may go, and what the move then does:
//!
//! - A [`Route`] is one way from an origin to a target, with the squares that must be empty or hold a screen. A rule's
//!   routes are its [`Path`] spelt out over the board. Its [`Clause`]s ask for the rest.
//! - An [`Action`] is all that a move does besides travelling. `walk+promote` has two, one for each new kind. A move is
//!   an origin, a target and an action.
//!
//! Clauses, [`Effect`]s, prohibitions and [`Ending`]s are made of three sorts of expression: [`Zone`], [`Condition`]
//! and [`Number`].
//!
//! # Sides
//!
//! Whatever differs between the sides is an array by [`Side::index`](qigen_runtime::Side::index), so no later stage
//! mirrors anything.

mod action;
mod alias;
mod consequences;
mod description;
mod effect;
mod ending;
mod expr;
mod footprint;
mod geometry;
mod ids;
mod kinds;
mod limit;
mod look;
mod measure;
mod memory;
mod move_names;
mod notation;
mod path;
mod piece;
mod plausibility;
mod query;
mod relation;
mod rule;
mod ruler;
mod shapes;
mod store;
mod strides;
mod verdicts;
mod visit;
mod waypoints;
mod written_squares;

pub use action::{Action, MoveSet};
pub use alias::{Alias, Value};
pub use consequences::{Consequences, DeferredRule, PartnerMove, SecondAction};
pub use description::Probes;
pub use effect::{Destination, Effect, Need, Rearrangement};
pub use ending::{Ending, Fact, Term, Threat};
pub(crate) use expr::is_relative;
pub use expr::{Condition, Map, MapKind, Number, Zone};
pub use geometry::{Board, Direction, Turn, Vector};
pub(crate) use geometry::{DARK, LIGHT};
pub use ids::{ActionId, BaseId, WrittenId};
pub use kinds::KindSet;
pub use limit::{Clause, Limit};
pub use look::{Colour, Look, Shape};
pub use measure::{Counter, Measure};
pub use memory::Memory;
pub use move_names::{MoveName, MoveNames};
pub use notation::{Notation, Sign, Style};
pub use path::{Leg, Path, Route};
pub(crate) use piece::reverse;
pub use piece::{Piece, Royal};
pub use query::Query;
pub use relation::{Extent, Relation};
pub use rule::{Host, OnRule, Rule, WrittenRule};
pub use ruler::{Ruler, Stretch};
pub use shapes::{Area, Patch};
pub use store::Store;
pub use strides::{Half, Stride, Way};
pub use visit::{Operand, Visitor};
pub use waypoints::Waypoint;
pub(crate) use waypoints::Waypoints;

use qigen_runtime::internal::{Coding, Diagram, Label, Mark, Neutral, Newcomer, SecondPiece, SetupStep, Tiebreak};
use qigen_runtime::{Kind, Side, Square};

use self::visit::{ConditionFinder, OperandMut};
use crate::{Sources, Span, ast};

/// One variant, with all that it inherits.
#[derive(Clone, Debug)]
pub struct Model {
    /// The name after `variant`.
    pub name: ast::Word,
    /// The name for people to read, if the file gives one.
    pub title: Option<String>,
    /// The file's description of the game.
    pub about: String,
    /// The ancestors' names, nearest first.
    pub ancestors: Vec<String>,
    /// The texts that the model's spans point into.
    pub sources: Sources,
    pub board: Board,
    /// The names of the sides.
    pub sides: [String; 2],
    /// The start position, as the file writes it.
    pub start: ast::Word,
    /// The start position, before any choice of setup.
    pub diagram: Diagram,
    /// The choices of setup that the players make before play, in order.
    pub setups: Vec<SetupStep>,
    /// How the start position is shuffled, if it is.
    pub shuffle: Option<Shuffle>,
    /// Each kind of piece, by [`Kind::index`].
    pub pieces: Vec<Piece>,
    /// The most royal pieces that one side may have.
    pub royal_limit: usize,
    /// The kinds of piece that belong to neither side.
    pub neutrals: Vec<Neutral>,
    /// The written rules: each piece's rules as the file has them, kind by kind.
    pub written: Vec<WrittenRule>,
    /// The bases: the written rules that have a path, each resolved on its own.
    pub bases: Vec<Rule>,
    /// The `limits` rules. They have clauses and hosts as `on` rules do, and nothing else.
    pub limit_rules: Vec<OnRule>,
    /// The strands: the bases under their `limits` rules, each cut into as many plain rules as it takes. These decide
    /// what a piece attacks.
    pub strands: Vec<Rule>,
    /// The `on` rules, which add effects or a change of kind to the moves of other rules.
    pub on_rules: Vec<OnRule>,
    /// The forms, which give the moves: each strand as the `on` rules split it.
    pub rules: Vec<Rule>,
    /// Whether some base has fewer forms than if each `on` rule had split it, since some are [`DeferredRule`]s.
    pub is_compact: bool,
    /// The `after` rules, in order.
    pub afters: Vec<After>,
    /// The sorts of mark that the game has.
    pub marks: Vec<Mark>,
    /// Each mark and each neutral piece, by name.
    pub labels: Vec<(String, Label)>,
    /// The name and first value of each counter of which each side has one.
    pub counters: Vec<(String, u16)>,
    /// The names of the counters that the sides share, which a FEN has in its fourth and fifth fields.
    pub shared: Vec<String>,
    /// Whether the sides may hold pieces off the board.
    pub has_hands: bool,
    /// Whether some rule has `moves again`.
    pub has_long_turns: bool,
    /// Every different thing that a move may do besides travelling.
    pub actions: Vec<Action>,
    /// Every piece that some second action may put down.
    pub second_pieces: Vec<SecondPiece>,
    /// What a position remembers of the moves that led to it.
    pub memory: Memory,
    /// The moves that reset the halfmove clock.
    pub clock: MoveSet,
    /// The prohibitions.
    pub forbids: Vec<Forbid>,
    /// The compulsions, by name and in order: if a move of one of these sets is legal, no other is.
    pub compels: Vec<(String, MoveSet)>,
    /// Each `end` in order, then each automatic `claim`, and then each other one.
    pub endings: Vec<Ending>,
    /// The attacks that count as a chase.
    pub threats: Vec<Threat>,
    /// The conditions, by name, under which a side cannot win. No move and no result depends on them.
    pub hopeless: Vec<(String, Condition)>,
    /// The points that decide a drawn game, if it has any.
    pub tiebreak: Option<Tiebreak>,
    /// By side: what [`Query::Harmless`] comes to in this game.
    pub harmless: [Condition; 2],
    /// The file's names for zones, conditions and numbers.
    pub aliases: Vec<Alias>,
    /// The declared lines, by name, as the first side sees them.
    pub lines: Vec<(String, Vec<Vec<Square>>)>,
    /// Each boundary, with the rank above which it runs, counted from 0.
    pub boundaries: Vec<(String, usize)>,
    /// How the board and the pieces are drawn.
    pub look: Look,
    /// The file's own notations, and then those that every game has. No rule depends on them.
    pub notations: Vec<Notation>,
    /// All that has a name, as it was written.
    pub definitions: Vec<ast::Definition>,
    /// The file's own tests, as they were written.
    pub tests: Vec<ast::Test>,
}

/// Effects that follow each move after which a condition holds for the mover.
#[derive(Clone, Debug)]
pub struct After {
    pub name: String,
    /// What must hold for the mover, which includes that the move is one of those that the rule names.
    pub condition: Condition,
    pub effects: Vec<Effect>,
}

/// A start position whose pieces are rearranged by lot, as in Chess960.
#[derive(Clone, Debug)]
pub struct Shuffle {
    /// Each side that takes part, with its squares in matching order.
    pub squares: Vec<(Side, Vec<Square>)>,
    /// What an arrangement must meet.
    pub condition: Condition,
}

/// A prohibition: a move is illegal if the condition holds for the mover after it.
#[derive(Clone, Debug)]
pub struct Forbid {
    pub name: ast::Word,
    pub condition: Condition,
    /// Whether the condition asks which moves would follow.
    pub looks_ahead: bool,
    /// The condition as the file has it.
    pub written: ast::Expr,
}

impl Model {
    /// Every kind of piece, in order.
    pub fn kinds(&self) -> impl DoubleEndedIterator<Item = Kind> + Clone + use<> {
        (0..self.pieces.len() as u8).map(Kind::new)
    }

    /// The set of every kind of piece.
    pub fn all_kinds(&self) -> KindSet {
        self.kinds().collect()
    }

    /// The kinds that are royal, if only under some condition.
    pub fn royal_kinds(&self) -> KindSet {
        self.kinds().filter(|kind| self.pieces[kind.index()].royal.is_some()).collect()
    }

    /// Whether an attack on one of several royal pieces is check.
    pub fn guards_each_royal(&self) -> bool {
        self.pieces.iter().flat_map(|piece| &piece.royal).any(|royal| royal.is_each)
    }

    pub fn kind_name(&self, kind: Kind) -> &str {
        &self.pieces[kind.index()].name.text
    }

    pub fn counter_name(&self, counter: Counter) -> &str {
        match counter {
            Counter::PerSide(index) => {
                let (name, _) = &self.counters[index];
                name
            }
            Counter::Shared(index) => &self.shared[index],
        }
    }

    /// The file's name for a mark or a neutral piece, or a general word if the file gives it none.
    pub fn mark_name(&self, label: Label) -> &str {
        let unnamed = if label == Label::CHANGED { "changed" } else { "neutral piece" };
        self.labels.iter().find(|(_, other)| *other == label).map_or(unnamed, |(name, _)| name)
    }

    /// The label of the mark or the neutral piece that has this name.
    pub fn label(&self, name: &str) -> Option<Label> {
        self.labels.iter().find(|(other, _)| other == name).map(|&(_, label)| label)
    }

    /// Each mark that the file declares.
    pub fn named_marks(&self) -> impl Iterator<Item = (&str, Label)> {
        self.labels.iter().filter(|(_, label)| label.sort != Mark::Neutral).map(|(name, label)| (&**name, *label))
    }

    /// Where the definition of this name is written, or the variant's name if there is no such definition.
    pub fn span_of(&self, name: &str) -> Span {
        let definition = self.definitions.iter().find(|definition| definition.name.text == name);
        definition.map_or(self.name.span, |definition| definition.span)
    }

    /// Every effect of the game's moves and `after` rules, case by case.
    pub fn effects(&self) -> impl Iterator<Item = &Effect> {
        let of_moves = self.rules.iter().flat_map(|rule| rule.consequences.possible_effects());
        of_moves.chain(self.afters.iter().flat_map(|after| &after.effects))
    }

    /// What `places` calls a piece.
    pub fn newcomer_name(&self, newcomer: Newcomer) -> String {
        match newcomer {
            Newcomer::Own(kind) => self.kind_name(kind).to_owned(),
            Newcomer::Enemy(kind) => format!("enemy {}", self.kind_name(kind)),
            Newcomer::Neutral(tag) => self.mark_name(Label::neutral(tag)).to_owned(),
        }
    }

    /// How a move holds its second action. Returns `None` if a move has no room for that.
    pub fn coding(&self) -> Option<Coding> {
        Coding::new(self.actions.len(), self.second_pieces.len(), self.board.grid.area())
    }

    /// What a second action may put down, each with its index in [`Model::second_pieces`].
    pub fn second_pieces_of<'a>(
        &'a self,
        second_action: &'a SecondAction,
    ) -> impl Iterator<Item = (usize, SecondPiece)> + 'a {
        let numbered = self.second_pieces.iter().copied().enumerate();
        numbered.filter(|(_, piece)| second_action.second_pieces.contains(piece))
    }

    /// One kind's forms, each with its index in [`Model::rules`].
    pub fn rules_of(&self, kind: Kind) -> impl Iterator<Item = (usize, &Rule)> + Clone {
        self.rules.iter().enumerate().filter(move |(_, rule)| rule.kind == kind)
    }

    /// One kind's bases.
    pub fn bases_of(&self, kind: Kind) -> impl Iterator<Item = &Rule> + Clone {
        self.bases.iter().filter(move |rule| rule.kind == kind)
    }

    /// One kind's strands.
    pub fn strands_of(&self, kind: Kind) -> impl Iterator<Item = &Rule> + Clone {
        self.strands.iter().filter(move |rule| rule.kind == kind)
    }

    /// The `on` rules that may add to a base's moves, in order, each with its [`Host`] for that base.
    pub fn guests_of<'a>(&'a self, base: &'a Rule) -> impl Iterator<Item = (&'a OnRule, &'a Host)> {
        let is_base = |host: &&Host| self.bases[host.base].sources == base.sources;
        let own = self.on_rules.iter().filter(|on_rule| on_rule.kind == base.kind);
        own.filter_map(move |on_rule| Some((on_rule, on_rule.hosts.iter().find(is_base)?)))
    }

    /// The kind on a piece's other face, if it has one.
    pub fn reverse(&self, kind: Kind) -> Option<Kind> {
        reverse(&self.pieces, kind)
    }

    /// Whether the action turns its piece into another that is not its reverse, in a game where that is remembered.
    pub fn leaves_changed(&self, action: &Action) -> bool {
        self.marks.contains(&Mark::Changed) && action.becomes.is_some() && action.becomes != self.reverse(action.kind)
    }

    /// The kind that a captured piece is in the hand, which is always a first face. A piece that `is_changed`, such as
    /// a promoted pawn in crazyhouse, goes back to the first kind that can become it.
    pub fn in_hand(&self, kind: Kind, is_changed: bool) -> Kind {
        let changes_into_it = |action: &&Action| action.becomes == Some(kind) && self.leaves_changed(action);
        let change = if is_changed { self.actions.iter().find(changes_into_it) } else { None };
        let kind = change.map_or(kind, |action| action.kind);
        if self.pieces[kind.index()].is_turned_over() { self.reverse(kind).unwrap_or(kind) } else { kind }
    }

    /// Whether some condition of the rules passes a test.
    pub fn reads(&self, test: impl Fn(&Condition) -> bool) -> bool {
        let mut finder = ConditionFinder { test, is_found: false };
        self.visit(&mut finder);
        finder.is_found
    }

    /// Shows the visitor every condition of the rules, with all its parts.
    pub fn visit(&self, visitor: &mut dyn Visitor) {
        // The bits of the `Memory` are given out in this order.
        for royal in self.pieces.iter().flat_map(|piece| &piece.royal) {
            royal.condition.visit(visitor);
        }
        for forbid in &self.forbids {
            forbid.condition.visit(visitor);
        }
        for after in &self.afters {
            after.condition.visit(visitor);
        }
        if let Some(shuffle) = &self.shuffle {
            shuffle.condition.visit(visitor);
        }
        for (_, moves) in &self.compels {
            moves.test.visit(visitor);
        }
        self.clock.test.visit(visitor);
        for (_, condition) in &self.hopeless {
            condition.visit(visitor);
        }
        for clause in self.bases.iter().chain(&self.rules).chain(&self.strands).flat_map(|rule| &rule.clauses) {
            if let Limit::If(condition) = &clause.limit {
                condition.visit(visitor);
            }
        }
        for deferred_rule in self.rules.iter().flat_map(|rule| &rule.consequences.deferred_rules) {
            deferred_rule.condition.visit(visitor);
        }
        for operand in self.effects().flat_map(Effect::operands) {
            // A zone has no condition within it.
            if !matches!(operand, Operand::Zone(_)) {
                operand.visit(visitor);
            }
        }
        for term in self.endings.iter().flat_map(|ending| &ending.terms) {
            if let Fact::Position(condition) | Fact::Throughout(_, condition) = &term.fact {
                condition.visit(visitor);
            }
        }
    }
}
