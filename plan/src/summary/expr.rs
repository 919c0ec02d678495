//! Sets, tests and numbers as text.

use qigen_runtime::Kind;
use qigen_runtime::internal::{Label, Mark, Who, decimal};

use super::Summary;
use crate::{End, KindSet, Named, Number, Pieces, Set, Test};

impl Summary<'_> {
    pub(super) fn set(&mut self, set: &Set) -> String {
        match set {
            Set::Zone(zone) => self.name(zone),
            Set::Pieces(pieces) => self.pieces(*pieces),
            Set::Marked(sort, whose) => format!("{} {}", self.who(*whose), mark(*sort)),
            Set::End(which) => end(*which).to_owned(),
            Set::Row(table, which) => format!("{} of {}", self.name(table), end(*which)),
            Set::PairRow(table) => format!("{} of both ends", self.name(table)),
            Set::Reached(reach, inner) => format!("({} from {})", self.reach(reach), self.set(inner)),
            Set::Movers(who, kind, movement) => {
                let movement = self.name(movement);
                format!("({} {} with {movement})", self.who(*who), self.kind(*kind))
            }
            Set::Image(table, inner) => format!("{} of {}", self.name(table), self.set(inner)),
            Set::Outside(inner) => format!("outside {}", self.set(inner)),
            Set::Intersection(sets) => self.join_in_brackets(sets, " & ", Self::set),
            Set::Union(sets) => self.join_in_brackets(sets, " | ", Self::set),
            Set::When(test, inner) => format!("({} while {})", self.set(inner), self.test(test)),
            Set::Attacked(by, inner) => format!("({} attacked by {})", self.set(inner), self.who(*by)),
            Set::Attackers(victims) => format!("attackers of {}", self.set(victims)),
            Set::Pinned(sets) => self.join_in_brackets(&sets[..], " pinned by ", Self::set),
            Set::Call(routine) => self.call(routine, |summary| summary.set(&routine.body)),
        }
    }

    pub(super) fn test(&mut self, test: &Test) -> String {
        match test {
            Test::Always(truth) => truth.to_string(),
            Test::Not(inner) => format!("not {}", self.test(inner)),
            Test::All(tests) => self.join_in_brackets(tests, " and ", Self::test),
            Test::OneOf(tests) => self.join_in_brackets(tests, " or ", Self::test),
            Test::Any(set) => format!("any {}", self.set(set)),
            Test::Has(set, which) => format!("{} in {}", end(*which), self.set(set)),
            Test::Compare(comparison, numbers) => {
                self.join_in_brackets(&numbers[..], &format!(" {} ", comparison.symbol()), Self::number)
            }
            Test::Sees(sets, _) => self.join_in_brackets(&sets[..], " sees ", Self::set),
            Test::InCheck(who) => format!("{} in check", self.who(*who)),
            Test::ToMove(who) => format!("{} to move", self.who(*who)),
            Test::Moved(who) => format!("{} has moved", self.who(*who)),
            Test::Stuck => "no moves".to_owned(),
            Test::HasMove(wanted) => format!("a move to {}", self.test(wanted)),
            Test::AfterPass(test) => format!("after a pass {}", self.test(test)),
            Test::Remembers(bit) => format!("bit {bit}"),
            Test::RemembersForSide(bit) => format!("bit {bit} + side"),
            Test::BySide(who, tests) => {
                let tests = self.join_in_brackets(&tests[..], "; ", Self::test);
                format!("by {} side {tests}", self.who(*who))
            }
            Test::ForEitherSide(inner) => format!("for either side {}", self.test(inner)),
            Test::Call(routine) => self.call(routine, |summary| summary.test(&routine.body)),
        }
    }

    pub(super) fn number(&mut self, number: &Number) -> String {
        match number {
            Number::Fixed([first, second]) if first == second => decimal(*first),
            Number::Fixed([first, second]) => format!("by own side ({}; {})", decimal(*first), decimal(*second)),
            Number::Count(set) => format!("count {}", self.set(set)),
            Number::InHand(who, kinds) => format!("{} {} in hand", self.who(*who), self.kinds(*kinds)),
            Number::MovesMade => "moves made".to_owned(),
            Number::Counter(who, index) => format!("{} counter {index}", self.who(*who)),
            Number::SharedCounter(index) => format!("shared counter {index}"),
            Number::Choice(test, numbers) => {
                format!("if {} {}", self.test(test), self.join_in_brackets(&numbers[..], " else ", Self::number))
            }
            Number::Sum(numbers) => self.join_in_brackets(&numbers[..], " + ", Self::number),
            Number::Difference(numbers) => self.join_in_brackets(&numbers[..], " - ", Self::number),
            Number::Product(numbers) => self.join_in_brackets(&numbers[..], " * ", Self::number),
        }
    }

    pub(super) fn pieces(&self, pieces: Pieces) -> String {
        let whose = pieces.whose.map_or("either side's", |who| self.who(who));
        match (pieces.is_inverted, pieces.kinds.is_empty()) {
            (true, true) => format!("{whose} pieces"),
            (true, false) => format!("{whose} pieces but {}", self.kinds(pieces.kinds)),
            (false, true) => "no piece".to_owned(),
            (false, false) => format!("{whose} {}", self.kinds(pieces.kinds)),
        }
    }

    pub(super) fn kind(&self, kind: Kind) -> &str {
        &self.plan.description.data().kinds[kind.index()].name
    }

    pub(super) fn kinds(&self, kinds: KindSet) -> String {
        kinds.iter().map(|kind| self.kind(kind)).collect::<Vec<_>>().join("/")
    }

    fn who(&self, who: Who) -> &str {
        match who {
            Who::Own => "own",
            Who::Enemy => "enemy",
            Who::Fixed(side) => &self.plan.description.data().sides[side.index()],
        }
    }

    /// The operands in brackets, with each one written by `each`.
    fn join_in_brackets<T>(&mut self, operands: &[T], separator: &str, each: fn(&mut Self, &T) -> String) -> String {
        let operands: Vec<String> = operands.iter().map(|operand| each(self, operand)).collect();
        format!("({})", operands.join(separator))
    }

    /// A routine's name. The first call also notes its body, for the last section of the text.
    fn call<T>(&mut self, routine: &Named<T>, body: impl FnOnce(&mut Self) -> String) -> String {
        let is_new = !self.names.contains_key(&routine.identity());
        let name = self.name(routine);
        if is_new {
            let body = body(self);
            self.routines.push(format!("{name} = {body}"));
        }
        name
    }
}

pub(super) fn mark(label: Label) -> String {
    let sort = match label.sort {
        Mark::UntilMoved => "marks until moved",
        Mark::OnePly => "marks for one ply",
        Mark::Changed => "changed pieces",
        Mark::Neutral => "neutral pieces",
    };
    label.tag.map_or(sort.to_owned(), |tag| format!("{sort} of tag {}", tag.index()))
}

fn end(end: End) -> &'static str {
    match end {
        End::Origin => "origin",
        End::Target => "target",
    }
}
