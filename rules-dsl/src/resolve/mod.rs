//! From merged syntax to the model: names are looked up, and each expression is read as its place demands.
//!
//! One grammar serves all expressions. Whether `forward of pawn` is a zone or a condition depends on where it stands,
//! so there is a reader for each sort, and a [`Context`] tells it whose view to take and what may be asked there. A
//! named formula is read anew wherever it is used, since `enemy` and the place change what it means.
//!
//! - `scope`, `words`, `lookup` and `mismatch` tell what a name stands for, and explain a wrong one.
//! - `zones`, `relations`, `directions`, `conditions` and `numbers` read expressions, with the help of `context`,
//!   `maps`, `roles` and `aliases`. `precedence` finds those that English would group otherwise.
//! - `moves`, `clauses` and `effects` read the parts of a rule.
//! - `rules`, `bases`, `hosts`, `strands`, `forms` and `actions` turn the pieces' rules into plain ones that give the
//!   moves. `forms` has an example.
//! - `layout`, `pieces`, `definitions`, `stores`, `endings`, `setups`, `notations`, `look` and `expectations` read the
//!   other statements.
//! - `budget` and `cost` bound the work that a file can cause.
//!
//! An error does not stop the resolver. What has the error is left out of the model, and the rest is still read, so
//! that the author sees all the errors at once. That is why operands are often read first, and their `?` applied
//! afterwards.

mod actions;
mod aliases;
mod bases;
mod budget;
mod clauses;
mod conditions;
mod context;
mod cost;
mod definitions;
mod directions;
mod effects;
mod endings;
mod expectations;
mod forms;
mod hosts;
mod layout;
mod look;
mod lookup;
mod maps;
mod mismatch;
mod moves;
mod notations;
mod numbers;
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

use qigen_runtime::internal::{Diagram, Extras, Label, Mark, Source};
use qigen_runtime::{Side, Square};
use qigen_sort::Order;

use self::aliases::Aliases;
use self::budget::Meter;
use self::context::{Context, Site};
pub(crate) use self::forms::Splitting;
pub(crate) use self::layout::bare_board;
use self::mismatch::Wanted;
use self::roles::Roles;
pub use self::scope::DEFAULT_SIDES;
use self::scope::Scope;
pub use self::words::{Builtin, BuiltinSort, builtin_names, builtins};
use crate::analysis::{self, Budget, Reach};
use crate::ast::Word;
use crate::merge::Merged;
use crate::model::{Board, Condition, Memory, Model, MoveSet, Path, Piece, Rule, WrittenRule};
use crate::{Diagnostic, Help, Report, Span};

/// A failure whose error is in the report already, or follows from one that is.
#[derive(Clone, Copy, Debug)]
struct Reported;

type Resolved<T> = Result<T, Reported>;

/// The state of resolving one game. Each module of the resolver adds its own methods.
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
    meter: Meter,
    budget: &'a Budget,
    splitting: Splitting,
    /// Whether some strand has been made compact, as [`forms`] describes.
    has_compacted: Cell<bool>,
    /// Whether some rule uses `via` or `landing`, which each strand must then settle.
    has_waypoints: bool,
    /// The moves that reset the clock, and where that was said.
    clock: Option<(MoveSet, Span)>,
}

/// The model of a merged game. `None` means that the report has an error, whether found here or before.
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
        meter: Meter::default(),
        budget,
        splitting,
        has_compacted: Cell::new(false),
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
    // These need a model from which nothing is missing.
    resolver.warn_of_precedence();
    resolver.assign_actions(&mut model).ok()?;
    resolver.bound_moves(&model).ok()?;
    let reach = Reach::new(&model);
    model.harmless = Side::BOTH.map(|side| analysis::harmless(&model, &reach, side));
    Some(model)
}

impl<'a> Resolver<'a> {
    /// The model, less whatever has an error, and less the start position, the actions and what is derived from them.
    fn model(&mut self) -> Model {
        self.labels = self.labels();
        let (pieces, royal_limit) = self.pieces();
        let mut model = self.model_without_rules(pieces, royal_limit);
        self.opening = Some(self.opening_pieces(&model));

        self.rules(&mut model);
        model.has_hands = model.rules.iter().any(uses_hand);
        model.is_compact = self.has_compacted.get();

        self.definitions(&mut model);
        let overlay = self.overlay_prohibition(&model);
        model.forbids.extend(overlay);
        model.aliases.append(&mut self.aliases.found);
        model.notations = self.notations(&model.pieces);
        self.check_tests();

        if must_mark_changed_pieces(&model) {
            model.marks.push(Mark::Changed);
        }
        // Each `end` is tried before any claim, and automatic claims before the others.
        model.endings.order_by_key(|ending| (!ending.is_final, !ending.is_automatic));
        if let Some((resets, _)) = self.clock.take() {
            model.clock = resets;
        }
        for moves in model.compels.iter_mut().map(|(_, moves)| moves).chain([&mut model.clock]) {
            moves.test = moves::test_for(moves, &model.rules);
        }
        model
    }

    /// A model with the board, the pieces and the look, in which all that rules and definitions give is still empty.
    fn model_without_rules(&mut self, pieces: Vec<Piece>, royal_limit: usize) -> Model {
        let merged = self.merged;
        Model {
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
        }
    }

    /// Reports an error, and fails.
    fn fail<T>(
        &mut self,
        code: &'static str,
        span: Span,
        message: impl Into<String>,
        help: impl Into<Help>,
    ) -> Resolved<T> {
        self.reject(Diagnostic::error(code, span, message, help))
    }

    /// Reports an error that has more to it than [`Self::fail`] can say, and fails.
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
        let results: Vec<Resolved<T>> = items.into_iter().map(|item| read(self, item)).collect();
        results.into_iter().collect()
    }

    /// Resolves two operands in the same way, the second even if the first fails.
    fn both<I, T>(&mut self, left: I, right: I, mut read: impl FnMut(&mut Self, I) -> Resolved<T>) -> Resolved<(T, T)> {
        let left = read(self, left);
        let right = read(self, right);
        Ok((left?, right?))
    }
}

/// Whether a rule's moves may put a piece into a hand, or take one from it.
fn uses_hand(rule: &Rule) -> bool {
    let mut second_pieces = rule.consequences.second_action.iter().flat_map(|action| &action.second_pieces);
    rule.consequences.may_keep()
        || matches!(rule.path, Path::Drop) && !rule.consequences.is_supplied
        || second_pieces.any(|second_piece| second_piece.source == Source::Hand)
}

/// Whether a position must tell which pieces have changed their kind. Such a piece goes to the hand as what it was, and
/// only a second face shows that by itself.
fn must_mark_changed_pieces(model: &Model) -> bool {
    let changes = |rule: &Rule| rule.becomes.iter().any(|&new| new.is_some() && new != model.reverse(rule.kind));
    model.rules.iter().any(|rule| rule.consequences.may_keep()) && model.rules.iter().any(changes)
}
