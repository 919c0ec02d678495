//! The model: what a variant means, with every name resolved.
//!
//! Whatever differs between the sides is an array by [`Side::index`](qigen_runtime::Side::index), so no later stage
//! mirrors anything.

mod alias;
mod description;
mod effect;
mod expr;
mod footprint;
mod geometry;
mod ids;
mod kinds;
mod limit;
mod look;
mod measure;
mod memory;
mod notation;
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

pub use alias::{Alias, Value};
pub use description::Probes;
pub use effect::{Destination, Effect, Need, Rearrangement};
pub(crate) use expr::is_relative;
pub use expr::{Condition, Map, MapKind, Number, Zone};
pub use geometry::{Board, Direction, Turn, Vector};
pub use ids::{ActionId, BaseId, WrittenId};
pub use kinds::KindSet;
pub use limit::{Clause, Limit};
pub use look::{Colour, Look, Shape};
pub use measure::{Counter, Measure};
pub use memory::Memory;
pub use notation::{Notation, Sign, Style};
use qigen_runtime::internal::{
    Award, Coding, Diagram, Label, Mark, Neutral, Newcomer, SecondPiece, SetupStep, Tiebreak, Who,
};
use qigen_runtime::{Kind, Side, Square};
pub use query::Query;
pub use relation::{Extent, Relation};
pub use rule::{
    Consequences, DeferredRule, Host, Leg, OnRule, PartnerMove, Path, Route, Rule, SecondAction, WrittenRule,
};
pub use ruler::{Ruler, Stretch};
pub use shapes::{Area, MoveName, MoveNames, Patch};
pub use store::Store;
pub use strides::{Half, Stride, Way};
use visit::OperandMut;
pub use visit::{Operand, Visitor};
pub use waypoints::Waypoint;
pub(crate) use waypoints::Waypoints;

use crate::{Sources, Span, ast};

#[derive(Clone, Debug)]
pub struct Model {
    pub name: ast::Word,
    pub title: Option<String>,
    pub about: String,
    /// The ancestors' names, nearest first.
    pub ancestors: Vec<String>,
    pub sources: Sources,
    pub board: Board,
    pub sides: [String; 2],
    pub start: ast::Word,
    /// The start position, before any choice of setup.
    pub diagram: Diagram,
    pub setups: Vec<SetupStep>,
    pub shuffle: Option<Shuffle>,
    /// By kind.
    pub pieces: Vec<Piece>,
    pub royal_limit: usize,
    pub neutrals: Vec<Neutral>,
    /// Each piece's rules as they were written, kind by kind.
    pub written: Vec<WrittenRule>,
    /// The rules that have a path, each on its own.
    pub bases: Vec<Rule>,
    /// The `limits` rules. They have clauses and hosts as `on` rules do, and nothing else.
    pub limit_rules: Vec<OnRule>,
    /// The bases under those, each cut into as many plain rules as it takes. These decide what a piece attacks.
    pub strands: Vec<Rule>,
    pub on_rules: Vec<OnRule>,
    /// The rules that give the moves: each strand in every form that the `on` rules give it.
    pub rules: Vec<Rule>,
    /// Whether some base has fewer forms than if each `on` rule had split it.
    pub is_compact: bool,
    pub afters: Vec<After>,
    /// The sorts of mark that the game has.
    pub marks: Vec<Mark>,
    /// Each mark and each neutral piece, by name.
    pub labels: Vec<(String, Label)>,
    /// Each counter's name and first value.
    pub counters: Vec<(String, u16)>,
    /// The names of the counters in a FEN's fourth and fifth fields.
    pub shared: Vec<String>,
    pub has_hands: bool,
    /// Whether some rule has `moves again`.
    pub has_long_turns: bool,
    pub actions: Vec<Action>,
    /// All that the second actions put down.
    pub second_pieces: Vec<SecondPiece>,
    pub memory: Memory,
    /// The moves that reset the halfmove clock.
    pub clock: MoveSet,
    pub forbids: Vec<Forbid>,
    /// In order: if a move of one of these sets is legal, no other is.
    pub compels: Vec<(String, MoveSet)>,
    /// Each `end` in order, then each automatic `claim`, and then each other one.
    pub endings: Vec<Ending>,
    pub threats: Vec<Threat>,
    /// The conditions under which a side cannot win. No move and no result depends on them.
    pub hopeless: Vec<(String, Condition)>,
    pub tiebreak: Option<Tiebreak>,
    /// By side: what [`Query::Harmless`] comes to in this game.
    pub harmless: [Condition; 2],
    pub aliases: Vec<Alias>,
    /// The declared lines, as the first side sees them.
    pub lines: Vec<(String, Vec<Vec<Square>>)>,
    /// Each boundary, with the rank above which it runs, counted from 0.
    pub boundaries: Vec<(String, usize)>,
    pub look: Look,
    /// The file's own notations, and then those that every game has. No rule depends on them.
    pub notations: Vec<Notation>,
    /// All that has a name, as it was written.
    pub definitions: Vec<ast::Definition>,
    pub tests: Vec<ast::Test>,
}

#[derive(Clone, Debug)]
pub struct Piece {
    pub name: ast::Word,
    pub letters: Vec<String>,
    pub glyphs: Vec<String>,
    /// What a search should take it to be worth, scaled like any number. No rule depends on it.
    pub worth: Option<i64>,
    pub royal: Option<Royal>,
}

#[derive(Clone, Debug)]
pub struct Royal {
    /// When check counts.
    pub condition: Condition,
    pub is_each: bool,
    pub written: Option<ast::Expr>,
}

/// All that a move does besides travelling. Rules that do the same share one, and so give the same moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Action {
    pub kind: Kind,
    pub becomes: Option<Kind>,
    pub drops: bool,
    pub consequences: Consequences,
    pub resets_clock: bool,
    /// By compulsion: whether it names such a move.
    pub compelled: Vec<bool>,
    /// The bits of the [`Memory`] that name such a move.
    pub memory: u32,
}

/// The moves that capture, if `captures`, those that some rules have a part in, and any `others`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveSet {
    pub captures: bool,
    /// In order.
    pub rules: Vec<WrittenId>,
    /// Moves such as `white's capture`, as what holds for the mover after one.
    pub others: Condition,
    /// For a compulsion or the clock: what holds after those of the moves that neither their action nor a capture shows
    /// to be in the set.
    pub test: Condition,
}

/// Effects that follow each move after which a condition holds for the mover.
#[derive(Clone, Debug)]
pub struct After {
    pub name: String,
    pub condition: Condition,
    pub effects: Vec<Effect>,
}

#[derive(Clone, Debug)]
pub struct Shuffle {
    /// Each side that takes part, with its squares in matching order.
    pub squares: Vec<(Side, Vec<Square>)>,
    pub condition: Condition,
}

#[derive(Clone, Debug)]
pub struct Forbid {
    pub name: ast::Word,
    pub condition: Condition,
    /// Whether it asks which moves would follow.
    pub looks_ahead: bool,
    pub written: ast::Expr,
}

#[derive(Clone, Debug)]
pub struct Ending {
    pub name: ast::Word,
    pub is_final: bool,
    /// True for an `end`, and for a `claim` that no player needs to make.
    pub is_automatic: bool,
    /// The operands of its outermost `and`.
    pub terms: Vec<Term>,
    pub award: Award,
    pub written: ast::Expr,
}

#[derive(Clone, Debug)]
pub struct Term {
    pub span: Span,
    pub fact: Fact,
    /// Never set for a [`Fact::Position`], whose condition can say so itself.
    pub negated: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fact {
    Position(Condition),
    Repeated(usize),
    Checking(Who),
    /// It held after each turn of this side in the cycle.
    Throughout(Who, Condition),
    Chasing {
        who: Who,
        actively: bool,
        victims: Zone,
    },
    Shuttles {
        who: Who,
        moves: usize,
        pieces: Zone,
    },
    Clock {
        plies: u32,
        checks: Option<u32>,
    },
}

#[derive(Clone, Debug)]
pub struct Threat {
    pub name: ast::Word,
    pub attackers: Zone,
    pub victims: Zone,
    /// By whether the victim is protected, and then by whether the attacker is offered to it.
    pub counts: [[bool; 2]; 2],
}

impl Model {
    pub fn kinds(&self) -> impl DoubleEndedIterator<Item = Kind> + Clone + use<> {
        (0..self.pieces.len() as u8).map(Kind::new)
    }

    pub fn all_kinds(&self) -> KindSet {
        self.kinds().collect()
    }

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
            Counter::PerSide(index) => &self.counters[index].0,
            Counter::Shared(index) => &self.shared[index],
        }
    }

    /// The file's name for a mark, or for a neutral piece.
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

    /// Where the definition of this name is written.
    pub fn span_of(&self, name: &str) -> Span {
        self.definitions
            .iter()
            .find(|definition| definition.name.text == name)
            .map_or(self.name.span, |found| found.span)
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

    /// How a move holds its second action, unless it has no room for that.
    pub fn coding(&self) -> Option<Coding> {
        Coding::new(self.actions.len(), self.second_pieces.len(), self.board.grid.area())
    }

    /// What a second action may put down, each with its index.
    pub fn second_pieces_of<'a>(
        &'a self,
        second_action: &'a SecondAction,
    ) -> impl Iterator<Item = (usize, SecondPiece)> + 'a {
        self.second_pieces
            .iter()
            .copied()
            .enumerate()
            .filter(|(_, second_piece)| second_action.second_pieces.contains(second_piece))
    }

    /// One kind's rules, each with its index.
    pub fn rules_of(&self, kind: Kind) -> impl Iterator<Item = (usize, &Rule)> + Clone {
        self.rules.iter().enumerate().filter(move |(_, rule)| rule.kind == kind)
    }

    /// One kind's rules with a path, on their own.
    pub fn bases_of(&self, kind: Kind) -> impl Iterator<Item = &Rule> + Clone {
        self.bases.iter().filter(move |rule| rule.kind == kind)
    }

    pub fn strands_of(&self, kind: Kind) -> impl Iterator<Item = &Rule> + Clone {
        self.strands.iter().filter(move |rule| rule.kind == kind)
    }

    /// The `on` rules that may add to a base's moves, in order.
    pub fn guests_of<'a>(&'a self, base: &'a Rule) -> impl Iterator<Item = (&'a OnRule, &'a Host)> {
        let is_base = |host: &&Host| self.bases[host.base].sources == base.sources;
        let own = self.on_rules.iter().filter(|on_rule| on_rule.kind == base.kind);
        own.filter_map(move |on_rule| Some((on_rule, on_rule.hosts.iter().find(is_base)?)))
    }

    /// The kind on a piece's other face.
    pub fn reverse(&self, kind: Kind) -> Option<Kind> {
        reverse(&self.pieces, kind)
    }

    /// Whether the action turns its piece into another that is not its reverse, in a game where that is remembered.
    pub fn leaves_changed(&self, action: &Action) -> bool {
        self.marks.contains(&Mark::Changed) && action.becomes.is_some() && action.becomes != self.reverse(action.kind)
    }

    /// What a captured piece is in the hand: its first face, and if it has changed, that of the first kind that can
    /// become it.
    pub fn in_hand(&self, kind: Kind, is_changed: bool) -> Kind {
        let former = self
            .actions
            .iter()
            .find(|action| is_changed && action.becomes == Some(kind) && self.leaves_changed(action));
        let kind = former.map_or(kind, |action| action.kind);
        self.reverse(kind).filter(|_| self.pieces[kind.index()].letters[0].starts_with('+')).unwrap_or(kind)
    }

    /// Whether some condition of the rules passes a test.
    pub fn reads(&self, test: impl Fn(&Condition) -> bool) -> bool {
        let mut finder = visit::Finder(test, false);
        self.visit(&mut finder);
        finder.1
    }

    /// Shows the visitor every condition of the rules, with all its parts.
    pub fn visit(&self, visitor: &mut dyn Visitor) {
        let royals = self.pieces.iter().filter_map(|piece| piece.royal.as_ref()).map(|royal| &royal.condition);
        let others =
            self.forbids.iter().map(|forbid| &forbid.condition).chain(self.afters.iter().map(|after| &after.condition));
        royals
            .chain(others)
            .chain(self.shuffle.iter().map(|shuffle| &shuffle.condition))
            .chain(self.compels.iter().map(|(_, moves)| &moves.test))
            .chain([&self.clock.test])
            .chain(self.hopeless.iter().map(|(_, condition)| condition))
            .for_each(|c| c.visit(visitor));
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

pub(crate) fn reverse(pieces: &[Piece], kind: Kind) -> Option<Kind> {
    let letter = pieces[kind.index()].letters.first()?;
    let other = letter.strip_prefix('+').map_or_else(|| format!("+{letter}"), str::to_owned);
    pieces.iter().position(|piece| piece.letters.first() == Some(&other)).map(|index| Kind::new(index as u8))
}

impl Action {
    /// The kind that stands on the target afterwards.
    pub fn lands(&self) -> Kind {
        self.becomes.unwrap_or(self.kind)
    }

    /// Whether it changes nothing on the board, and ends the turn, when its piece stays where it is.
    pub fn can_pass(&self) -> bool {
        self.becomes.is_none()
            && !self.drops
            && !self.consequences.rearranges()
            && !self.consequences.possible_effects().any(Effect::is_more_than_a_pass)
    }
}

impl Default for MoveSet {
    fn default() -> Self {
        Self { captures: false, rules: Vec::new(), others: Condition::Always(false), test: Condition::Always(false) }
    }
}

impl MoveSet {
    /// Whether the set holds the rule's moves by name.
    pub fn names(&self, rule: &Rule) -> bool {
        rule.sources.iter().any(|source| self.rules.contains(source))
    }
}

impl Ending {
    /// The number after its `repeated`.
    pub fn repetitions(&self) -> Option<usize> {
        let mut asserted = self.terms.iter().filter(|term| !term.negated);
        asserted.find_map(|term| if let Fact::Repeated(times) = term.fact { Some(times) } else { None })
    }
}
