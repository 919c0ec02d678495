//! A test that is made in every position, laid out for one side as a flat list of steps.
//!
//! Each step asks one plain question, and names the step that follows each answer. So `not`, `and`, `or` and the choice
//! of a side cost nothing when the test is made. `a and (not b or c)` becomes:
//!
//! | Step | Question | If yes | If no |
//! |---|---|---|---|
//! | 2, the first | `a` | step 1 | `NO` |
//! | 1 | `b` | step 0 | `YES` |
//! | 0 | `c` | `YES` | `NO` |
//!
//! The steps are laid out from the last to the first, so that a step's exits are known when it is added. Every exit
//! thus leads to a lower index or to an answer, and a decision always ends.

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

/// A [`Test`], laid out for one side. [`Runner::decide`] gives its answer.
pub struct Decision<const N: usize> {
    first: StepId,
    steps: Vec<Step<N>>,
}

/// An index into the steps, or one of the two answers.
///
/// The answers lie beyond all steps, so the bounds check that fetches a step also finds the end of the decision.
#[derive(Clone, Copy, PartialEq, Eq)]
struct StepId(usize);

impl StepId {
    const YES: Self = Self(usize::MAX);
    const NO: Self = Self(usize::MAX - 1);
}

/// Where to go on after each answer.
#[derive(Clone, Copy)]
struct Exits {
    yes: StepId,
    no: StepId,
}

struct Step<const N: usize> {
    question: Question<N>,
    exits: Exits,
    /// The side that the question is read for.
    side: Side,
}

/// What one step asks. The first four read only the state, and [`Runner::decide`] answers them without a call.
#[repr(u8)]
enum Question<const N: usize> {
    /// Whether this bit of the position's memory is set.
    Remembers(u32),
    /// Whether the side has this mark on any square.
    AnyMarked(Label, Side),
    /// Whether a piece of some kinds stands in the zone that is given for its side.
    AnyPiece(Kinds, [Bits<N>; 2]),
    /// Compares a stored number with a constant, which is in the units of [`Number`].
    StoredNumber(StoredNumber, Comparison, i64),
    /// Whether the set has a square.
    Any(SideSet<N>),
    /// Whether the set has this end of the move.
    Has(SideSet<N>, End),
    /// Compares the size of the set with a constant, which is in the units of [`Number`].
    Count(SideSet<N>, Comparison, i64),
    Compare(Comparison, [Number; 2]),
    /// Whether some route is open from a square of the first set to one of the second.
    Sees(Box<[SideSet<N>; 2]>, Links),
    /// A test with no quicker form, which is read from the plan's tree.
    Other(Test),
}

/// A number that a state keeps.
#[derive(Clone, Copy)]
enum StoredNumber {
    Counter(Side, usize),
    SharedCounter(usize),
    MovesMade,
}

impl StoredNumber {
    /// The number as `side` reads it, or `None` if the state does not store it as it stands.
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

    /// The number's value, in the units of [`Number`].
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
        Self { first: if answer { StepId::YES } else { StepId::NO }, steps: Vec::new() }
    }

    pub fn new(test: &Test, plan: &Plan, side: Side) -> Self {
        let mut layout = Layout { plan, steps: Vec::new(), room: MAX_COPIED };
        let first = layout.add(test, side, Exits { yes: StepId::YES, no: StepId::NO });
        Self { first, steps: layout.steps }
    }

    /// The decision for a test that a game may lack. Without the test, it always gives `answer`.
    pub fn or_always(test: Option<&Test>, answer: bool, plan: &Plan, side: Side) -> Self {
        test.map_or(Self::always(answer), |test| Self::new(test, plan, side))
    }
}

/// A decision while it is laid out, from its last steps to its first.
struct Layout<'a, const N: usize> {
    plan: &'a Plan,
    steps: Vec<Step<N>>,
    /// How many more operations may be copied from routines.
    room: u64,
}

impl<const N: usize> Layout<'_, N> {
    /// Adds the steps of a test, and returns where they begin.
    fn add(&mut self, test: &Test, side: Side, exits: Exits) -> StepId {
        let Exits { yes, no } = exits;
        match test {
            Test::Always(true) => yes,
            Test::Always(false) => no,
            Test::Not(inner) => self.add(inner, side, Exits { yes: no, no: yes }),
            // Each operand leads on to the one after it, which must therefore be laid out first.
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
                StepId(self.steps.len() - 1)
            }
        }
    }

    /// The quickest question that answers a test which `add` does not take apart.
    fn question(&self, test: &Test, side: Side) -> Question<N> {
        let squares = |set: &Set| SideSet::new(set, self.plan, side);
        match test {
            Test::Remembers(bit) => Question::Remembers(*bit),
            // The second side's bit follows the first side's.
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
                    && let Some(stored) = StoredNumber::new(number, side)
                {
                    Question::StoredNumber(stored, *comparison, limit[side.index()])
                } else {
                    Question::Compare(*comparison, (**numbers).clone())
                }
            }
            // A path has further layers only if two of its routes have the same ends. That is rare, and left to
            // `Other`.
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
    /// Whether the decision's test passes. The scope gives only the ends of the move, since each step has its side.
    #[inline(always)]
    pub fn decide(&self, decision: &Decision<N>, p: &State<N, KINDS, C>, scope: Scope) -> bool {
        let mut next = decision.first;
        while let Some(step) = decision.steps.get(next.0) {
            // The quickest questions are worth no call.
            #[expect(clippy::wildcard_enum_match_arm, reason = "`answer` lists every question")]
            let answer = match step.question {
                Question::Remembers(bit) => p.remembers(bit),
                Question::AnyMarked(label, side) => !p.marked(label, side).is_empty(),
                Question::AnyPiece(kinds, zones) => has_piece(p, kinds, zones),
                Question::StoredNumber(stored, comparison, limit) => comparison.holds(stored.value(p), limit),
                _ => return self.decide_from(next, &decision.steps, p, scope),
            };
            next = if answer { step.exits.yes } else { step.exits.no };
        }
        next == StepId::YES
    }

    /// Finishes a decision from the step `next`. It is not inlined, since `decide` is copied into many callers.
    #[inline(never)]
    fn decide_from(&self, mut next: StepId, steps: &[Step<N>], p: &State<N, KINDS, C>, scope: Scope) -> bool {
        while let Some(step) = steps.get(next.0) {
            let answer = self.answer(&step.question, p, Scope { side: step.side, ..scope });
            next = if answer { step.exits.yes } else { step.exits.no };
        }
        next == StepId::YES
    }

    #[inline(always)]
    fn answer(&self, question: &Question<N>, p: &State<N, KINDS, C>, scope: Scope) -> bool {
        match question {
            Question::Remembers(bit) => p.remembers(*bit),
            Question::AnyMarked(label, side) => !p.marked(*label, *side).is_empty(),
            Question::AnyPiece(kinds, zones) => has_piece(p, *kinds, *zones),
            Question::StoredNumber(stored, comparison, limit) => comparison.holds(stored.value(p), *limit),
            Question::Any(squares) => !self.squares(squares, p, scope).is_empty(),
            Question::Has(squares, end) => self.squares(squares, p, scope).contains(scope.end(*end)),
            Question::Count(squares, comparison, limit) => {
                comparison.holds(self.squares(squares, p, scope).len() as i64 * SCALE, *limit)
            }
            Question::Compare(comparison, [left, right]) => {
                comparison.holds(self.number(left, p, scope), self.number(right, p, scope))
            }
            Question::Sees(ends, links) => {
                let watchers = self.squares(&ends[0], p, scope);
                let seen = self.squares(&ends[1], p, scope);
                Self::sees(links, p, watchers, seen)
            }
            Question::Other(test) => self.test(test, p, scope),
        }
    }
}

/// Whether either side has a piece of these kinds in its own zone.
#[inline(always)]
fn has_piece<const N: usize, const KINDS: usize, C: Counters>(
    p: &State<N, KINDS, C>,
    kinds: Kinds,
    [first_zone, second_zone]: [Bits<N>; 2],
) -> bool {
    let in_zones = p.army(Side::First) & first_zone | p.army(Side::Second) & second_zone;
    !(kinds.pieces(p) & in_zones).is_empty()
}
