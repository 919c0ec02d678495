//! A test that is made in every position, laid out for one side as a flat list of steps.
//!
//! Each step asks one plain question, and names the step that follows each answer. So `not`, `and`, `or` and the choice
//! of a side cost nothing when the test is made.

use qigen_plan::{Comparison, End, Links, Number, Plan, Set, Test};
use qigen_runtime::internal::{Counters, Label, SCALE};
use qigen_runtime::{Bits, Side};

use crate::Runner;
use crate::expr::Scope;
use crate::side_set::SideSet;
use crate::state::{Kinds, State};

/// The most operations that a decision copies from the routines that it calls. Beyond that they stay calls, which burn
/// fuel, since routines may call each other many times over.
const MAX_COPIED: u64 = 64;

pub struct Decision<const N: usize> {
    first: Place,
    steps: Vec<Step<N>>,
}

/// An index into the steps, or an answer, which is beyond them all.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Place(usize);

impl Place {
    const YES: Self = Self(usize::MAX);
    const NO: Self = Self(usize::MAX - 1);
}

/// Where to go on after each answer.
#[derive(Clone, Copy)]
struct Exits {
    yes: Place,
    no: Place,
}

struct Step<const N: usize> {
    question: Question<N>,
    exits: Exits,
    /// The side that the question is read for.
    side: Side,
}

#[repr(u8)]
enum Question<const N: usize> {
    Remembers(u32),
    AnyMarked(Label, Side),
    /// Whether a piece of some kinds stands in the zone that is given for its side.
    AnyPiece(Kinds, [Bits<N>; 2]),
    /// Against a number in the units of [`Number`].
    Tally(Tally, Comparison, i64),
    Any(SideSet<N>),
    Has(SideSet<N>, End),
    /// How many they are, against a number in the units of [`Number`].
    Count(SideSet<N>, Comparison, i64),
    Compare(Comparison, [Number; 2]),
    Sees(Box<[SideSet<N>; 2]>, Links),
    Other(Test),
}

/// A number that a state keeps.
#[derive(Clone, Copy)]
enum Tally {
    Counter(Side, usize),
    SharedCounter(usize),
    MovesMade,
}

impl Tally {
    fn new(number: &Number, side: Side) -> Option<Self> {
        match *number {
            Number::Counter(who, counter) => Some(Self::Counter(who.of(side), counter)),
            Number::SharedCounter(counter) => Some(Self::SharedCounter(counter)),
            Number::MovesMade => Some(Self::MovesMade),
            Number::Fixed(_)
            | Number::Count(_)
            | Number::InHand(..)
            | Number::Choice(..)
            | Number::Sum(_)
            | Number::Difference(_)
            | Number::Product(_) => None,
        }
    }

    /// In the units of [`Number`].
    #[inline(always)]
    fn value<const N: usize, const KINDS: usize, C: Counters>(self, p: &State<N, KINDS, C>) -> i64 {
        let whole = match self {
            Self::Counter(side, counter) => i64::from(p.counter(counter, side)),
            Self::SharedCounter(counter) => i64::from(p.shared(counter)),
            Self::MovesMade => i64::from(p.made()),
        };
        whole * SCALE
    }
}

impl<const N: usize> Decision<N> {
    pub fn always(answer: bool) -> Self {
        Self { first: if answer { Place::YES } else { Place::NO }, steps: Vec::new() }
    }

    pub fn new(test: &Test, plan: &Plan, side: Side) -> Self {
        let mut layout = Layout { plan, steps: Vec::new(), room: MAX_COPIED };
        let first = layout.add(test, side, Exits { yes: Place::YES, no: Place::NO });
        Self { first, steps: layout.steps }
    }

    /// With the answer for a game that has no such test.
    pub fn or_always(test: Option<&Test>, answer: bool, plan: &Plan, side: Side) -> Self {
        test.map_or(Self::always(answer), |test| Self::new(test, plan, side))
    }
}

/// A decision while it is laid out, from its last steps to its first.
struct Layout<'a, const N: usize> {
    plan: &'a Plan,
    steps: Vec<Step<N>>,
    /// How many more operations it may copy from routines.
    room: u64,
}

impl<const N: usize> Layout<'_, N> {
    /// Adds the steps of a test, and returns where they begin.
    fn add(&mut self, test: &Test, side: Side, exits: Exits) -> Place {
        let Exits { yes, no } = exits;
        match test {
            Test::Always(true) => yes,
            Test::Always(false) => no,
            Test::Not(inner) => self.add(inner, side, Exits { yes: no, no: yes }),
            Test::All(tests) => tests.iter().rfold(yes, |next, test| self.add(test, side, Exits { yes: next, no })),
            Test::OneOf(tests) => tests.iter().rfold(no, |next, test| self.add(test, side, Exits { yes, no: next })),
            Test::BySide(who, tests) => self.add(&tests[who.of(side).index()], side, exits),
            Test::ForEitherSide(inner) => {
                let second = self.add(inner, Side::Second, exits);
                self.add(inner, Side::First, Exits { yes, no: second })
            }
            Test::Call(routine) if routine.profile.size <= self.room => {
                self.room -= routine.profile.size;
                self.add(&routine.body, side, exits)
            }
            Test::Any(_)
            | Test::Has(..)
            | Test::Compare(..)
            | Test::Sees(..)
            | Test::InCheck(_)
            | Test::ToMove(_)
            | Test::Moved(_)
            | Test::Stuck
            | Test::HasMove(_)
            | Test::AfterPass(_)
            | Test::Remembers(_)
            | Test::RemembersForSide(_)
            | Test::Call(_) => {
                self.steps.push(Step { question: self.question(test, side), exits, side });
                Place(self.steps.len() - 1)
            }
        }
    }

    fn question(&self, test: &Test, side: Side) -> Question<N> {
        let squares = |set: &Set| SideSet::new(set, self.plan, side);
        match test {
            Test::Remembers(bit) => Question::Remembers(*bit),
            Test::RemembersForSide(bit) => Question::Remembers(bit + side.index() as u32),
            Test::Any(Set::Marked(label, who)) => Question::AnyMarked(*label, who.of(side)),
            Test::Any(set) => {
                let set = squares(set);
                set.as_pieces().map_or(Question::Any(set), |(kinds, zones)| Question::AnyPiece(kinds, zones))
            }
            Test::Has(set, end) => Question::Has(squares(set), *end),
            Test::Compare(comparison, numbers) => {
                if let [Number::Count(set), Number::Fixed(limit)] = &**numbers {
                    Question::Count(squares(set), *comparison, limit[side.index()])
                } else if let [number, Number::Fixed(limit)] = &**numbers
                    && let Some(tally) = Tally::new(number, side)
                {
                    Question::Tally(tally, *comparison, limit[side.index()])
                } else {
                    Question::Compare(*comparison, (**numbers).clone())
                }
            }
            Test::Sees(sets, layers) if layers.len() == 1 => {
                Question::Sees(Box::new(sets.each_ref().map(squares)), layers[0][side.index()].clone())
            }
            Test::Always(_)
            | Test::Not(_)
            | Test::All(_)
            | Test::OneOf(_)
            | Test::Sees(..)
            | Test::InCheck(_)
            | Test::ToMove(_)
            | Test::Moved(_)
            | Test::Stuck
            | Test::HasMove(_)
            | Test::AfterPass(_)
            | Test::BySide(..)
            | Test::ForEitherSide(_)
            | Test::Call(_) => Question::Other(test.clone()),
        }
    }
}

impl<const N: usize, const KINDS: usize, C: Counters> Runner<N, KINDS, C> {
    /// The scope gives the ends of the move. Its side is not read.
    #[inline(always)]
    pub fn decide(&self, decision: &Decision<N>, p: &State<N, KINDS, C>, scope: Scope) -> bool {
        let mut place = decision.first;
        while let Some(step) = decision.steps.get(place.0) {
            // The quickest questions are worth no call.
            #[expect(clippy::wildcard_enum_match_arm, reason = "`decide_from` lists every question")]
            let answer = match step.question {
                Question::Remembers(bit) => p.remembers(bit),
                Question::AnyMarked(label, side) => !p.marked(label, side).is_empty(),
                Question::AnyPiece(kinds, zones) => has_piece(p, kinds, zones),
                Question::Tally(tally, comparison, limit) => comparison.holds(tally.value(p), limit),
                _ => return self.decide_from(place, &decision.steps, p, scope),
            };
            place = if answer { step.exits.yes } else { step.exits.no };
        }
        place == Place::YES
    }

    #[inline(never)]
    fn decide_from(&self, mut place: Place, steps: &[Step<N>], p: &State<N, KINDS, C>, scope: Scope) -> bool {
        while let Some(step) = steps.get(place.0) {
            let answer = self.answer(&step.question, p, Scope { side: step.side, ..scope });
            place = if answer { step.exits.yes } else { step.exits.no };
        }
        place == Place::YES
    }

    #[inline(always)]
    fn answer(&self, question: &Question<N>, p: &State<N, KINDS, C>, scope: Scope) -> bool {
        match question {
            Question::Remembers(bit) => p.remembers(*bit),
            Question::AnyMarked(label, side) => !p.marked(*label, *side).is_empty(),
            Question::AnyPiece(kinds, zones) => has_piece(p, *kinds, *zones),
            Question::Tally(tally, comparison, limit) => comparison.holds(tally.value(p), *limit),
            Question::Any(squares) => !self.squares(squares, p, scope).is_empty(),
            Question::Has(squares, end) => self.squares(squares, p, scope).contains(scope.end(*end)),
            Question::Count(squares, comparison, limit) => {
                comparison.holds(self.squares(squares, p, scope).len() as i64 * SCALE, *limit)
            }
            Question::Compare(comparison, [left, right]) => {
                comparison.holds(self.number(left, p, scope), self.number(right, p, scope))
            }
            Question::Sees(ends, links) => {
                let (watchers, seen) = (self.squares(&ends[0], p, scope), self.squares(&ends[1], p, scope));
                Self::sees(links, p, watchers, seen)
            }
            Question::Other(test) => self.test(test, p, scope),
        }
    }
}

#[inline(always)]
fn has_piece<const N: usize, const KINDS: usize, C: Counters>(
    p: &State<N, KINDS, C>,
    kinds: Kinds,
    [first_zone, second_zone]: [Bits<N>; 2],
) -> bool {
    let in_zones = p.army(Side::First) & first_zone | p.army(Side::Second) & second_zone;
    !(kinds.pieces(p) & in_zones).is_empty()
}
