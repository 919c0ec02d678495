//! From merged syntax to the model: names are looked up, and each expression is read as its place demands.
//!
//! A named zone or condition is read anew wherever it is used, since `enemy` and the place change what it means.

mod aliases;
mod bases;
mod budget;
mod clauses;
mod conditions;
mod cost;
mod directions;
mod effects;
mod endings;
mod forms;
mod hosts;
mod layout;
mod look;
mod mismatch;
mod moves;
mod notations;
mod pieces;
mod precedence;
mod relations;
mod roles;
mod rules;
mod scope;
mod setups;
mod stores;
mod strands;
mod words;
mod zones;

use std::cell::Cell;
use std::collections::HashSet;

use qigen_runtime::internal::{Diagram, Extras, Label, Mark, Source, Who};
use qigen_runtime::{Side, Square};
use qigen_sort::Order;

use self::aliases::Aliases;
pub(crate) use self::forms::Splitting;
pub(crate) use self::layout::bare_board;
use self::mismatch::Wanted;
use self::roles::Roles;
pub use self::scope::DEFAULT_SIDES;
use self::scope::Scope;
pub use self::words::{Builtin, BuiltinSort, builtin_names, builtins};
use crate::analysis::{self, Budget, Reach};
use crate::ast::{Body, ClauseKind, Word};
use crate::merge::Merged;
use crate::model::{
    Action, ActionId, Alias, Board, Condition, Forbid, Memory, Model, MoveSet, Path, Rule, Value, WrittenRule,
};
use crate::{Diagnostic, Help, Remedy, Report, Span};

/// The report has the error.
#[derive(Clone, Copy, Debug)]
struct Reported;

type Resolved<T> = Result<T, Reported>;

struct Resolver<'a> {
    merged: &'a Merged,
    report: &'a mut Report,
    scope: Scope<'a>,
    board: Board,
    /// The names that something outside their own definitions has used.
    used: HashSet<&'a str>,
    aliases: Aliases<'a>,
    roles: Roles,
    /// The pieces of the start position, once their letters are known.
    opening: Option<Vec<(Square, qigen_runtime::Piece)>>,
    /// Each mark and neutral piece, by name.
    labels: Vec<(String, Label)>,
    /// The definitions that are being read, outermost first.
    reading: Vec<&'a Word>,
    /// How deep the expression in hand is, and how many parts have been read.
    depth: usize,
    parts: usize,
    /// The work of evaluating all that has been read, once. What a rule adds to it is that rule's weight.
    weight: u64,
    /// By written rule.
    weights: Vec<u64>,
    budget: &'a Budget,
    splitting: Splitting,
    has_compacted: Cell<bool>,
    has_exceeded: bool,
    /// Whether some rule has a word that each strand must settle.
    has_waypoints: bool,
    /// The moves that reset the clock, and where that was said.
    clock: Option<(MoveSet, Span)>,
}

/// For whom an expression is read, and where.
#[derive(Clone, Copy, Debug)]
struct Context {
    /// The side from whose seat it is read.
    view: Who,
    site: Site,
}

/// The place of an expression, which decides what it may ask about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Site {
    /// A definition on its own, which may be meant for any place.
    Anywhere,
    /// `from`, `to`, `within` or `jump`.
    Ends {
        captures: bool,
    },
    If {
        captures: bool,
    },
    Royal,
    /// What a move does, or an `after` rule: read once the piece has travelled.
    Effect,
    Forbid,
    Ending,
    /// Inside so many `legal(…)`, in an ending or else in a prohibition.
    Ahead {
        plies: u8,
        is_ending: bool,
    },
    /// A set of moves.
    Moves,
    /// Any other question about a position alone: after `was`, in a threat, or for the board's holes.
    Position,
}

impl Context {
    fn new(site: Site) -> Self {
        Self { view: Who::Own, site }
    }

    fn seen_by(self, view: Who) -> Self {
        Self { view, ..self }
    }

    fn enemy(self) -> Self {
        self.seen_by(self.view.opponent())
    }

    /// A value for each side that reads the expression, from the side in whose seat that puts it.
    fn for_each_side<T>(self, mut value: impl FnMut(Side) -> T) -> [T; 2] {
        Side::BOTH.map(|side| value(self.view.of(side)))
    }
}

/// The model, unless there is an error, whether found here or before.
pub(crate) fn resolve(merged: &Merged, splitting: Splitting, budget: &Budget, report: &mut Report) -> Option<Model> {
    let board = bare_board(merged, report)?;
    let scope = Scope::new(merged, report)?;
    let mut resolver = Resolver {
        merged,
        report,
        scope,
        board,
        used: HashSet::new(),
        aliases: Aliases::default(),
        roles: Roles::default(),
        opening: None,
        labels: Vec::new(),
        reading: Vec::new(),
        depth: 0,
        parts: 0,
        weight: 0,
        weights: Vec::new(),
        budget,
        splitting,
        has_compacted: Cell::new(false),
        has_exceeded: false,
        has_waypoints: false,
        clock: None,
    };
    resolver.cut_holes().ok()?;
    let mut model = resolver.model();
    resolver.place_start(&mut model);
    resolver.warn_of_unused();
    if resolver.report.has_errors() {
        return None;
    }
    resolver.warn_of_precedence();
    resolver.assign_actions(&mut model).ok()?;
    resolver.bound_moves(&model).ok()?;
    let reach = Reach::new(&model);
    model.harmless = Side::BOTH.map(|side| analysis::harmless(&model, &reach, side));
    Some(model)
}

fn uses_hand(rule: &Rule) -> bool {
    let mut second_pieces =
        rule.consequences.second_action.iter().flat_map(|second_action| &second_action.second_pieces);
    rule.consequences.may_keep()
        || matches!(rule.path, Path::Drop) && !rule.consequences.is_supplied
        || second_pieces.any(|second_piece| second_piece.source == Source::Hand)
}

impl<'a> Resolver<'a> {
    /// The model, less whatever has an error and whatever is derived from the rest.
    fn model(&mut self) -> Model {
        let merged = self.merged;
        self.labels = self.labels();
        let (pieces, royal_limit) = self.pieces();
        let mut model = Model {
            name: merged.header.name.clone(),
            title: merged.header.title.as_ref().map(|title| title.text.clone()),
            about: merged.about.clone(),
            ancestors: merged.ancestors.clone(),
            sources: self.report.sources.clone(),
            board: self.board,
            sides: self.scope.sides.map(str::to_owned),
            start: Word { text: String::new(), span: merged.header.name.span },
            diagram: Diagram {
                cells: Vec::new(),
                extras: Extras::default(),
                turn: Side::First,
                made: 0,
                clock: 0,
                move_number: 1,
            },
            setups: Vec::new(),
            shuffle: None,
            pieces,
            royal_limit,
            written: self.scope.rules.iter().map(|&(kind, rule)| WrittenRule { kind, syntax: rule.clone() }).collect(),
            has_hands: false,
            has_long_turns: self.has_long_turns(),
            neutrals: self.neutrals(),
            labels: self.labels.clone(),
            shared: Vec::new(),
            second_pieces: Vec::new(),
            bases: Vec::new(),
            limit_rules: Vec::new(),
            strands: Vec::new(),
            on_rules: Vec::new(),
            rules: Vec::new(),
            is_compact: false,
            afters: Vec::new(),
            marks: Mark::ALL
                .into_iter()
                .filter(|&sort| self.labels.iter().any(|(_, label)| label.sort == sort))
                .collect(),
            counters: Vec::new(),
            compels: Vec::new(),
            actions: Vec::new(),
            memory: Memory::default(),
            clock: MoveSet { captures: true, ..MoveSet::default() },
            forbids: Vec::new(),
            endings: Vec::new(),
            threats: Vec::new(),
            hopeless: Vec::new(),
            tiebreak: None,
            harmless: [Condition::Always(false), Condition::Always(false)],
            aliases: Vec::new(),
            lines: Vec::new(),
            boundaries: Vec::new(),
            look: self.look(),
            notations: Vec::new(),
            definitions: merged.definitions.clone(),
            tests: merged.tests.clone(),
        };
        self.opening = Some(self.opening_pieces(&model));
        self.rules(&mut model);
        (model.has_hands, model.is_compact) = (model.rules.iter().any(uses_hand), self.has_compacted.get());
        for definition in &merged.definitions {
            self.reading.push(&definition.name);
            self.define(&mut model, &definition.name, &definition.body).ok();
            self.reading.pop();
        }
        let overlay = self.overlay_prohibition(&model);
        model.forbids.extend(overlay);
        model.aliases.append(&mut self.aliases.found);
        model.notations = self.notations(&model.pieces);
        self.check_tests();
        let changes = |rule: &Rule| rule.becomes.iter().any(|&new| new.is_some() && new != model.reverse(rule.kind));
        if model.rules.iter().any(|rule| rule.consequences.may_keep()) && model.rules.iter().any(changes) {
            model.marks.push(Mark::Changed);
        }
        model.endings.order_by_key(|ending| (!ending.is_final, !ending.is_automatic));
        model.clock = self.clock.take().map_or(model.clock, |(clock, _)| clock);
        for moves in model.compels.iter_mut().map(|(_, moves)| moves).chain([&mut model.clock]) {
            moves.test = moves::test_for(moves, &model.rules);
        }
        model
    }

    fn define(&mut self, model: &mut Model, name: &Word, body: &'a Body) -> Resolved<()> {
        let anywhere = Context::new(Site::Anywhere);
        let alias = |value| Alias { name: name.text.clone(), view: Who::Own, value };
        match body {
            Body::Zone(expr) => model.aliases.push(alias(Value::Zone(self.zone(expr, anywhere)?))),
            Body::Direction(expr) => drop(self.direction(expr)?),
            Body::Condition(expr) => model.aliases.push(alias(Value::Condition(self.condition(expr, anywhere)?))),
            Body::Number(expr) => model.aliases.push(alias(Value::Number(self.number(expr, anywhere)?))),
            Body::Lines(lines) => model.lines.push((name.text.clone(), self.lines(lines)?)),
            Body::Boundary(rank) if self.board.grid.is_hexagonal() => {
                let help = "remove it; a zone can name the squares on each side";
                return self.fail("misplaced", rank.span, "no boundary is drawn between hexagons", help);
            }
            Body::Boundary(rank) => {
                let rank = self.whole(rank, 1..=self.board.grid.ranks() - 1, "the rank before a boundary")?;
                model.boundaries.push((name.text.clone(), rank - 1));
            }
            Body::Setup { .. } | Body::Shuffle { .. } => {}
            Body::Mark(_) => drop(self.label(name)?),
            Body::Neutral { letter, glyph } => self.define_neutral(model, name, letter.as_ref(), glyph.as_ref())?,
            Body::Counter(first) => {
                model.counters.push((name.text.clone(), self.whole(first, 0..=u16::MAX.into(), "a counter")? as u16))
            }
            Body::Shared(field) => self.define_shared_counter(model, name, field)?,
            Body::After(moves, clauses) => model.afters.push(self.after(name, moves, clauses)?),
            Body::Compel(moves) => model.compels.push((name.text.clone(), self.move_set(moves)?)),
            Body::Hopeless(expr) => {
                model.hopeless.push((name.text.clone(), self.condition(expr, Context::new(Site::Ending))?))
            }
            Body::Forbid(expr) => {
                let condition = self.condition(expr, Context::new(Site::Forbid))?;
                model.forbids.push(Forbid {
                    name: name.clone(),
                    looks_ahead: condition.looks_ahead(),
                    condition,
                    written: expr.clone(),
                });
            }
            Body::Ending(ending) => model.endings.push(self.ending(name, ending)?),
            Body::Threat { attack, condition } => model.threats.push(self.threat(name, attack, condition.as_ref())?),
            Body::Tiebreak(worths) => {
                if let Some(other) = &model.tiebreak {
                    let help = format!("remove `{}`, or give this one its name", other.name);
                    return self.fail("duplicate", name.span, "a game has at most one tiebreak", help);
                }
                let tiebreak = self.tiebreak(name, worths)?;
                model.aliases.push(alias(Value::Number(self.points(&tiebreak, anywhere))));
                model.tiebreak = Some(tiebreak);
            }
        }
        Ok(())
    }

    /// Gives the memory its bits, and each form of each rule its action.
    fn assign_actions(&mut self, model: &mut Model) -> Resolved<()> {
        let mut memory = Memory::default();
        model.visit(&mut memory);
        if memory.bits > Memory::MAX_BITS {
            let message = "the game asks too many different things about earlier moves";
            let help = format!("a move's name takes one bit and a `was` two, of {} in all", Memory::MAX_BITS);
            return self.reject(Diagnostic::error("limit", model.name.span, message, help).about_all());
        }
        for rule in &mut model.rules {
            let steps = cost::of_actions(rule, self.weight_of(rule), model.compels.len(), model.actions.len());
            self.spend(rule.written.span, steps)?;
            for &becomes in &rule.becomes {
                let action = Action {
                    kind: rule.kind,
                    becomes,
                    drops: matches!(rule.path, Path::Drop),
                    consequences: rule.consequences.clone(),
                    resets_clock: model.clock.names(rule),
                    compelled: model.compels.iter().map(|(_, moves)| moves.names(rule)).collect(),
                    memory: memory.of_rules(&rule.sources),
                };
                let known = model.actions.iter().position(|known| *known == action);
                // At most 64 forms of each of `MAX_RULES` rules: the index fits.
                rule.actions.push(ActionId::new(known.unwrap_or(model.actions.len())));
                model.actions.extend(known.is_none().then_some(action));
            }
        }
        model.memory = memory;
        for second_piece in model
            .actions
            .iter()
            .flat_map(|action| &action.consequences.second_action)
            .flat_map(|second_action| &second_action.second_pieces)
        {
            if !model.second_pieces.contains(second_piece) {
                model.second_pieces.push(*second_piece);
            }
        }
        if model.coding().is_none() {
            let message = "a move has no room for so many different second actions";
            let help =
                "the forms of move, times the pieces that may follow, times the squares, must stay under about 32,000";
            let clauses = model.written.iter().flat_map(|rule| &rule.syntax.clauses);
            let second_actions = clauses.filter(|clause| matches!(clause.kind, ClauseKind::Then { .. }));
            let newest = second_actions.map(|clause| clause.span).min_by_key(|span| span.file);
            return self.fail("limit", newest.unwrap_or(model.name.span), message, help);
        }
        Ok(())
    }

    /// Warns of the file's own formulas that nothing uses. A use may be hidden in a statement with an error.
    fn warn_of_unused(&mut self) {
        let is_formula =
            |body: &Body| matches!(body, Body::Zone(_) | Body::Direction(_) | Body::Condition(_) | Body::Number(_));
        let unsure = self.report.has_errors();
        for definition in self.merged.definitions.iter().filter(|d| d.span.file == 0 && is_formula(&d.body)) {
            let name = &definition.name;
            let text = &self.report.sources.0[0].text;
            if self.used.contains(&*name.text)
                || unsure && (self.has_exceeded || text.matches(&name.text).nth(1).is_some())
            {
                continue;
            }
            let message = format!("`{}` is {} that nothing uses", name.text, definition.body.noun());
            let warning = Diagnostic::warning("unused", name.span, message, "use it in a rule, or delete it");
            self.report.add(warning.mended_by(Remedy::DeleteStatement(definition.span)));
        }
    }

    fn fail<T>(
        &mut self,
        code: &'static str,
        span: Span,
        message: impl Into<String>,
        help: impl Into<Help>,
    ) -> Resolved<T> {
        self.reject(Diagnostic::error(code, span, message, help))
    }

    fn reject<T>(&mut self, diagnostic: Diagnostic) -> Resolved<T> {
        self.report.add(diagnostic);
        Err(Reported)
    }

    /// Resolves every item, so that each error is reported, and only then fails.
    fn each<I, T>(
        &mut self,
        items: impl IntoIterator<Item = I>,
        mut read: impl FnMut(&mut Self, I) -> Resolved<T>,
    ) -> Resolved<Vec<T>> {
        items.into_iter().map(|item| read(self, item)).collect::<Vec<_>>().into_iter().collect()
    }

    /// Resolves two operands in the same way.
    fn both<I, T>(&mut self, left: I, right: I, mut read: impl FnMut(&mut Self, I) -> Resolved<T>) -> Resolved<(T, T)> {
        let (left, right) = (read(self, left), read(self, right));
        Ok((left?, right?))
    }
}
