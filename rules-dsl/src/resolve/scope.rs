//! Names: what each one stands for, and the errors of using one that is unknown or of the wrong sort.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use qigen_runtime::internal::SCALE;
use qigen_runtime::{Kind, Side};
use qigen_sort::Order;

use super::words::{BuiltinWord, vocabulary};
use super::{Reported, Resolved, Resolver, cost};
use crate::ast::{self, Body, Expr, ExprKind, Word};
use crate::merge::{MAX_RULES, Merged};
use crate::model::{KindSet, WrittenId};
use crate::slips::{correction, plain};
use crate::{Diagnostic, Help, Remedy, Report, Span, nearest};

/// The sides of a game that has no `sides` line.
pub const DEFAULT_SIDES: [&str; 2] = ["white", "black"];

/// What a name stands for.
#[derive(Clone, Copy, Debug)]
pub(super) enum Meaning<'a> {
    Definition(&'a ast::Definition),
    Kind(Kind),
    Side(Side),
    /// The rules of that name, of any piece.
    Rules,
    Builtin(BuiltinWord),
}

impl Meaning<'_> {
    /// What the name is, as a message says it.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Definition(definition) => definition.body.noun(),
            Self::Kind(_) => "a piece",
            Self::Side(_) => "a side",
            Self::Rules => "a move",
            Self::Builtin(word) => word.sort().noun(),
        }
    }
}

pub(super) struct Scope<'a> {
    names: BTreeMap<&'a str, (Meaning<'a>, Option<Span>)>,
    pub sides: [&'a str; 2],
    /// Every rule of every piece, in the model's order.
    pub rules: Vec<(Kind, &'a ast::Rule)>,
    pub all_kinds: KindSet,
}

impl<'a> Scope<'a> {
    pub fn new(merged: &'a Merged, report: &mut Report) -> Option<Self> {
        let pieces = (0..).map(Kind::new).zip(&merged.pieces);
        let rules = pieces.clone().flat_map(|(kind, piece)| merged.rules_of(piece).into_iter().map(move |r| (kind, r)));
        let mut scope = Self {
            names: BTreeMap::new(),
            sides: merged.sides.as_ref().map_or(DEFAULT_SIDES, |sides| sides.names.each_ref().map(|n| &*n.text)),
            rules: rules.collect(),
            all_kinds: pieces.clone().map(|(kind, _)| kind).collect(),
        };
        if let Some((_, rule)) = scope.rules.get(MAX_RULES) {
            let message = format!("a game has at most {MAX_RULES} rules of movement");
            report.add(Diagnostic::error("limit", rule.span, message, "join some with `|`"));
            return None;
        }
        let vocabulary = vocabulary();
        for entry in vocabulary.iter().filter(|entry| entry.is_reserved) {
            scope.names.insert(entry.word, (Meaning::Builtin(entry.meaning), None));
        }

        let sides = merged.sides.iter().flat_map(|sides| sides.names.iter().zip(Side::BOTH.map(Meaning::Side)));
        let mut declared: Vec<(&Word, Meaning)> = sides.collect();
        declared.extend(pieces.map(|(kind, piece)| (&piece.name, Meaning::Kind(kind))));
        declared.extend(merged.definitions.iter().map(|d| (&d.name, Meaning::Definition(d))));
        declared.extend(scope.rules.iter().map(|(_, rule)| (&rule.name, Meaning::Rules)));
        declared.order_by_key(|(name, _)| (std::cmp::Reverse(name.span.file), name.span.start));
        for (name, meaning) in declared {
            scope.declare(name, meaning).unwrap_or_else(|error| report.add(*error));
        }
        for side in Side::BOTH {
            scope.names.entry(scope.sides[side.index()]).or_insert((Meaning::Side(side), None));
        }
        for entry in vocabulary.iter().filter(|entry| !entry.is_reserved) {
            // A name that a child has removed must be missed, and not quietly mean something else.
            if merged.removed.iter().all(|removed| removed.text != entry.word) {
                scope.names.entry(entry.word).or_insert((Meaning::Builtin(entry.meaning), None));
            }
        }
        Some(scope)
    }

    fn declare(&mut self, name: &'a Word, meaning: Meaning<'a>) -> Result<(), Box<Diagnostic>> {
        let text = &*name.text;
        let error = |code, message: String| Diagnostic::error(code, name.span, message, "choose another name");
        if matches!(text.as_bytes(), [b'a'..=b'z', b'0'..=b'9', ..]) {
            return Err(Box::new(error("reserved-name", format!("`{text}` begins like the name of a square"))));
        }
        match (*self.names.entry(text).or_insert((meaning, Some(name.span))), meaning) {
            ((_, Some(first)), _) if first == name.span => Ok(()),
            ((Meaning::Rules, _), Meaning::Rules) => Ok(()),
            ((old, Some(first)), _) => {
                let error = error("duplicate", format!("`{text}` is already the name of {}", old.noun()));
                Err(Box::new(error.also(first, "named here")))
            }
            ((old, None), _) => {
                Err(Box::new(error("reserved-name", format!("`{text}` is {} of the language", old.noun()))))
            }
        }
    }

    pub fn get(&self, name: &str) -> Option<Meaning<'a>> {
        self.names.get(name).map(|&(meaning, _)| meaning)
    }

    /// The indices of the rules that pass a test of their kind and name.
    pub fn rules_where(&self, wanted: impl Fn(Kind, &str) -> bool) -> Vec<WrittenId> {
        self.each_rule().filter(|&(_, kind, rule)| wanted(kind, &rule.name.text)).map(|(id, ..)| id).collect()
    }

    /// Each written rule, with its index and its piece.
    pub fn each_rule(&self) -> impl Iterator<Item = (WrittenId, Kind, &'a ast::Rule)> {
        self.rules.iter().enumerate().map(|(position, &(kind, rule))| (WrittenId::new(position), kind, rule))
    }

    pub fn rule(&self, id: WrittenId) -> &'a ast::Rule {
        self.rules[id.index()].1
    }
}

impl<'a> Resolver<'a> {
    pub(super) fn look_up(&mut self, name: &str, span: Span) -> Resolved<Meaning<'a>> {
        if let Some((&key, &(meaning, _))) = self.scope.names.get_key_value(name) {
            self.used.insert(key);
            return Ok(meaning);
        }
        let bytes: u64 = self.report.sources.0.iter().map(|file| file.text.len() as u64).sum();
        self.spend(span, cost::of_unknown_name(self.scope.names.len(), self.merged.unread.len(), bytes))?;
        if let Some(removal) = self.merged.removed.iter().find(|removed| removed.text == name) {
            let help = "remove or override the rule that uses it as well";
            let error =
                Diagnostic::error("still-used", removal.span, format!("`{name}` is removed, but still used"), help);
            return self.reject(error.also(span, "used here"));
        }
        if let Some(error) = self.merged.withholding(name, span) {
            return self.reject(error);
        }
        if self.merged.may_be_unread(name) {
            return Err(Reported);
        }
        let near = nearest(name, self.scope.names.keys().copied());
        let difference = name.rsplit_once('-').filter(|(left, right)| {
            self.scope.names.contains_key(left)
                && (right.parse::<u32>().is_ok() || self.scope.names.contains_key(right))
        });
        let help = match (self.board.grid.parse(&plain(name)), near) {
            (Some(_), _) => correction(name, &plain(name)),
            (None, Some(near)) => correction(name, near),
            (None, None) => "define it, or check its spelling".into(),
        };
        let help = difference.map_or(help, |(left, right)| {
            let spaced = format!("{left} - {right}");
            Help::replacing(format!("a minus needs spaces: `{spaced}`"), spaced)
        });
        // The span of a name that stands alone in brackets includes them.
        let start = span.start + self.report.sources.text(span).find(name).unwrap_or(0);
        let remedy = help.replacement.map(|text| Remedy::Write(Span { start, end: start + name.len(), ..span }, text));
        let mut error =
            Diagnostic::error("unknown-name", span, format!("there is no `{name}` in this game"), help.text);
        error.remedies.extend(remedy);
        if let Some((near, &(_, Some(declared)))) = near.map(|near| (near, &self.scope.names[near])) {
            error =
                self.blame_declaration(name, span, near, declared).unwrap_or(error.also(declared, "a similar name"));
        }
        self.reject(error)
    }

    /// The error for a name that is spelt one way where it is declared, and another way in each of its several uses.
    fn blame_declaration(&self, used: &str, span: Span, near: &str, declared: Span) -> Option<Diagnostic> {
        let is_part = |c: char| c.is_alphanumeric() || c == '-' || c == '_';
        let code = self.report.sources.0.iter().flat_map(|file| file.text.lines()).filter_map(|l| l.split('#').next());
        let mentions =
            |name: &str| code.clone().flat_map(|line| line.split(|c| !is_part(c))).filter(|&w| w == name).count();
        (mentions(near) == 1 && mentions(used) > 1).then(|| {
            let message = format!("`{near}` is declared here, but the rules call it `{used}`");
            Diagnostic::error(
                "unknown-name",
                declared,
                message,
                Help::replacing(format!("did you mean `{used}`?"), used),
            )
            .also(span, "used here")
        })
    }

    /// The meaning of an expression that is a bare name.
    pub(super) fn meaning_of(&mut self, expr: &Expr) -> Resolved<Option<Meaning<'a>>> {
        let ExprKind::Name(name) = &expr.kind else { return Ok(None) };
        self.look_up(name, expr.span).map(Some)
    }

    /// Reads the formula that a name stands for, unless that would go in a circle.
    pub(super) fn inside<T>(
        &mut self,
        definition: &'a ast::Definition,
        used_at: Span,
        read: impl FnOnce(&mut Self) -> Resolved<T>,
    ) -> Resolved<T> {
        let name = &definition.name;
        if self.reading.contains(&name) {
            let message = format!("`{}` is defined in terms of itself", name.text);
            let error =
                Diagnostic::error("circular", used_at, message, "spell out one of the definitions in the circle");
            return self.reject(error.also(name.span, "defined here"));
        }
        self.reading.push(name);
        let result = read(self);
        self.reading.pop();
        result
    }

    /// Looks up a bare word that must be of one sort.
    pub(super) fn word_as<T>(&mut self, word: &Word, wanted: &str, pick: fn(Meaning<'a>) -> Option<T>) -> Resolved<T> {
        let meaning = self.look_up(&word.text, word.span)?;
        let message = format!("expected {wanted}, but `{}` is {}", word.text, meaning.noun());
        pick(meaning).map_or_else(|| self.fail("wrong-sort", word.span, message, format!("name {wanted} here")), Ok)
    }

    pub(super) fn side(&mut self, word: &Word) -> Resolved<Side> {
        self.word_as(word, "a side", |meaning| if let Meaning::Side(side) = meaning { Some(side) } else { None })
    }

    pub(super) fn kind(&mut self, word: &Word) -> Resolved<Kind> {
        self.word_as(word, "a piece", |meaning| if let Meaning::Kind(kind) = meaning { Some(kind) } else { None })
    }

    pub(super) fn whole(&mut self, word: &Word, range: RangeInclusive<usize>, what: &str) -> Resolved<usize> {
        let help = format!("write a whole number from {} to {}", range.start(), range.end());
        let number = word.text.parse().ok().filter(|number| range.contains(number));
        number.map_or_else(|| self.fail("out-of-range", word.span, format!("{what} cannot be {}", word.text), help), Ok)
    }

    /// A number in units of one `SCALE`th.
    pub(super) fn decimal(&mut self, word: &Word) -> Resolved<i64> {
        let (whole, fraction) = word.text.split_once('.').unwrap_or((&word.text, ""));
        let scaled = format!("{whole}{fraction:0<3}").parse().ok();
        let scaled = scaled.filter(|&scaled: &i64| fraction.len() <= 3 && scaled <= 1_000_000 * SCALE);
        let help = "a number is at most 1000000, with at most three decimals";
        scaled.map_or_else(|| self.fail("out-of-range", word.span, format!("{} is out of range", word.text), help), Ok)
    }

    /// Checks the names and numbers in the file's tests. Playing them is the business of `qigen test`.
    pub(super) fn check_tests(&mut self) {
        for step in self.merged.tests.iter().flat_map(|test| &test.steps) {
            self.check_step(&step.kind).ok();
        }
    }

    fn check_step(&mut self, step: &ast::StepKind) -> Resolved<()> {
        match step {
            ast::StepKind::Perft { depth, nodes } => {
                self.whole(depth, 0..=16, "the depth of a test's perft")?;
                let message = format!("a count of moves cannot be {}", nodes.text);
                nodes
                    .text
                    .parse::<u64>()
                    .map(drop)
                    .or_else(|_| self.fail("out-of-range", nodes.span, message, "check the number"))
            }
            ast::StepKind::Result { result: Some(result), .. } if !is_result(&result.text) => {
                let help = "write \"1-0\", \"0-1\", \"1/2-1/2\", \"3/4-1/4\" or \"*\", or `none` without quotes";
                self.fail("wrong-sort", result.span, format!("`{}` is no result", result.text), help)
            }
            ast::StepKind::Result { by: Some(ending), .. } => self.word_as(ending, "an ending", |meaning| {
                matches!(meaning, Meaning::Definition(ast::Definition { body: Body::Ending(_), .. })).then_some(())
            }),
            ast::StepKind::Start(_)
            | ast::StepKind::Play(_)
            | ast::StepKind::Allows(_)
            | ast::StepKind::Refuses(_)
            | ast::StepKind::Only(_)
            | ast::StepKind::Reaches(_)
            | ast::StepKind::Check(_)
            | ast::StepKind::Result { .. } => Ok(()),
        }
    }
}

/// Whether a text is written as a result is: `*`, or two scores such as `1-0` and `3/4-1/4`.
fn is_result(text: &str) -> bool {
    let is_fraction = |score: &str| {
        score
            .split_once('/')
            .is_some_and(|(parts, whole)| [parts, whole].iter().all(|number| number.parse::<u8>().is_ok()))
    };
    matches!(text, "1-0" | "0-1" | "*")
        || text.split_once('-').is_some_and(|(first, second)| is_fraction(first) && is_fraction(second))
}
