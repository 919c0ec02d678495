//! Reading single words: names, with the errors for unknown and circular ones, and numbers.

use std::ops::RangeInclusive;

use qigen_runtime::internal::SCALE;
use qigen_runtime::{Kind, Side};

use super::directions::DirectionWord;
use super::scope::Meaning;
use super::words::BuiltinWord;
use super::{Reported, Resolved, Resolver, cost};
use crate::ast::{self, Expr, ExprKind, Word};
use crate::slips::{correction, plain};
use crate::{Diagnostic, Help, Remedy, Span, nearest};

/// The decimals that [`SCALE`] keeps.
const DECIMALS: usize = SCALE.ilog10() as usize;
const MAX_NUMBER: i64 = 1_000_000;
/// The most uses of a removed name that its error points at. More would not fit a screen.
const MAX_USES_SHOWN: usize = 12;

impl<'a> Resolver<'a> {
    /// What the name at `span` stands for. The name then counts as used.
    pub(super) fn look_up(&mut self, name: &str, span: Span) -> Resolved<Meaning<'a>> {
        if let Some((&key, binding)) = self.scope.names.get_key_value(name) {
            self.used.insert(key);
            return Ok(binding.meaning);
        }
        let bytes: u64 = self.report.sources.0.iter().map(|file| file.text.len() as u64).sum();
        self.spend(span, cost::of_unknown_name(self.scope.names.len(), self.merged.unread.len(), bytes))?;
        if let Some(removal) = self.merged.removed.iter().find(|removed| removed.text == name) {
            self.report_use_of_removed(removal, span);
            return Err(Reported);
        }
        if let Some(error) = self.merged.withholding(name, span) {
            return self.reject(error);
        }
        if self.merged.may_be_unread(name) {
            return Err(Reported);
        }
        self.reject(self.unknown_name(name, span))
    }

    /// Reports that the name which `removal` takes away is used at `place`. Its uses go into one error, so that the
    /// author sees at once what else must go.
    fn report_use_of_removed(&mut self, removal: &Word, place: Span) {
        const CODE: &str = "still-used";
        let one_use = (place, "used here".to_owned());
        let is_about_removal = |error: &&mut Diagnostic| error.code == CODE && error.span == removal.span;
        if let Some(error) = self.report.diagnostics.iter_mut().find(is_about_removal) {
            if error.related.len() < MAX_USES_SHOWN && !error.related.contains(&one_use) {
                error.related.push(one_use);
            }
            return;
        }
        let message = format!("`{}` is removed, but still used", removal.text);
        let help = "remove or replace each thing that uses it as well";
        self.report.add(Diagnostic { related: vec![one_use], ..Diagnostic::error(CODE, removal.span, message, help) });
    }

    /// The error for a name that nothing has declared, with the best guess at what was meant.
    fn unknown_name(&self, name: &str, span: Span) -> Diagnostic {
        let near = nearest(name, self.scope.names.keys().copied());
        let mut help = self.help_for_unknown(name, near);
        let replacement = help.replacement.take();
        let mut error = Diagnostic::error("unknown-name", span, format!("there is no `{name}` in this game"), help);
        if let Some(replacement) = replacement {
            // The span of a name that stands alone in brackets includes them.
            let start = span.start + self.report.sources.text(span).find(name).unwrap_or(0);
            error.remedies.push(Remedy::Write(Span { start, end: start + name.len(), ..span }, replacement));
        }
        if let Some(near) = near
            && let Some(declared) = self.scope.names[near].declared
        {
            return self
                .blame_declaration(name, span, near, declared)
                .unwrap_or(error.also(declared, "a similar name"));
        }
        error
    }

    /// An unknown name may be two directions with a hyphen, a subtraction without spaces, a square that is oddly
    /// written, or a slip for `near`.
    fn help_for_unknown(&self, name: &str, near: Option<&str>) -> Help {
        let is_known = |name: &str| self.scope.names.contains_key(name);
        if let Some(help) = self.help_for_joined_directions(name) {
            return help;
        }
        if let Some((left, right)) = name.rsplit_once('-')
            && is_known(left)
            && (right.parse::<u32>().is_ok() || is_known(right))
        {
            let spaced = format!("{left} - {right}");
            return Help::replacing(format!("a minus needs spaces: `{spaced}`"), spaced);
        }
        if self.board.grid.parse(&plain(name)).is_some() {
            return correction(name, &plain(name));
        }
        match near {
            Some(near) => correction(name, near),
            None => "define it, or check its spelling".into(),
        }
    }

    /// The help for a name such as `forward-left`. Its dash is English's hyphen: as a minus it would lead to the right.
    fn help_for_joined_directions(&self, name: &str) -> Option<Help> {
        let direction = |word: &str| {
            let meaning = self.scope.names.get(word)?.meaning;
            if let Meaning::Builtin(BuiltinWord::Direction(direction)) = meaning { Some(direction) } else { None }
        };
        let (first, second) = name.split_once('-')?;
        let pair = [direction(first)?, direction(second)?];
        let has_one_of = |words: &[DirectionWord]| pair.iter().any(|direction| words.contains(direction));
        let is_lengthwise = has_one_of(&[DirectionWord::Forward, DirectionWord::Backward]);
        let is_crosswise = has_one_of(&[DirectionWord::Left, DirectionWord::Right, DirectionWord::Sideways]);
        if !(is_lengthwise && is_crosswise) {
            // The sum of such a pair as `diagonal-forward` is a longer leap, which nobody means by it.
            let help = "join two directions with an operator: `diagonal & advancing`, or `orthogonal & not backward`";
            return Some(help.into());
        }
        // The brackets keep the sum whole after `2 *`, and before `of`.
        let sum = format!("({first} + {second})");
        Some(Help::replacing(format!("`+` makes one step of two directions: `{sum}`"), sum))
    }

    /// The error for a name that is spelt one way where it is declared, and another way in each of its several uses.
    fn blame_declaration(&self, used: &str, span: Span, near: &str, declared: Span) -> Option<Diagnostic> {
        let is_part = |c: char| c.is_alphanumeric() || c == '-' || c == '_';
        let code = self.report.sources.0.iter().flat_map(|file| file.text.lines()).filter_map(|l| l.split('#').next());
        let mentions =
            |name: &str| code.clone().flat_map(|line| line.split(|c| !is_part(c))).filter(|&w| w == name).count();
        if mentions(near) != 1 || mentions(used) <= 1 {
            return None;
        }
        let message = format!("`{near}` is declared here, but the rules call it `{used}`");
        let help = Help::guessing(used);
        Some(Diagnostic::error("unknown-name", declared, message, help).also(span, "used here"))
    }

    /// The meaning of an expression that is a bare name. `None` means that it is some other expression.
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

    /// Looks up a bare word that must be of one sort, which `pick` tests. `noun` names that sort in the error.
    pub(super) fn word_as<T>(&mut self, word: &Word, noun: &str, pick: fn(Meaning<'a>) -> Option<T>) -> Resolved<T> {
        let meaning = self.look_up(&word.text, word.span)?;
        if let Some(picked) = pick(meaning) {
            return Ok(picked);
        }
        let message = format!("expected {noun}, but `{}` is {}", word.text, meaning.noun());
        self.fail("wrong-sort", word.span, message, format!("name {noun} here"))
    }

    pub(super) fn side(&mut self, word: &Word) -> Resolved<Side> {
        self.word_as(word, "a side", |meaning| if let Meaning::Side(side) = meaning { Some(side) } else { None })
    }

    pub(super) fn kind(&mut self, word: &Word) -> Resolved<Kind> {
        self.word_as(word, "a piece", |meaning| if let Meaning::Kind(kind) = meaning { Some(kind) } else { None })
    }

    /// A whole number within a range. `what` says what it counts, for the error.
    pub(super) fn whole(&mut self, word: &Word, range: RangeInclusive<usize>, what: &str) -> Resolved<usize> {
        if let Ok(number) = word.text.parse()
            && range.contains(&number)
        {
            return Ok(number);
        }
        let help = format!("write a whole number from {} to {}", range.start(), range.end());
        self.fail("out-of-range", word.span, format!("{what} cannot be {}", word.text), help)
    }

    /// A number in units of one [`SCALE`]th.
    pub(super) fn decimal(&mut self, word: &Word) -> Resolved<i64> {
        let (whole, fraction) = word.text.split_once('.').unwrap_or((&word.text, ""));
        if let Ok(scaled) = format!("{whole}{fraction:0<DECIMALS$}").parse::<i64>()
            && fraction.len() <= DECIMALS
            && scaled <= MAX_NUMBER * SCALE
        {
            return Ok(scaled);
        }
        let help = "a number is at most 1000000, with at most three decimals";
        self.fail("out-of-range", word.span, format!("{} is out of range", word.text), help)
    }
}
