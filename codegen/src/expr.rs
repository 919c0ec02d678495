//! Sets, tests and numbers as Rust expressions.
//!
//! Each expression reads the variables `p` and `side`, and `origin` or `target` if it asks about the move in hand. To
//! read an operand for another state or side, the emitted code shadows the variable.

use proc_macro2::{Delimiter, Group, Literal, TokenStream};
use qigen_plan::{Comparison, End, Named, Number, Pieces, Routine, Set, Sided, Test};
use qigen_runtime::Side;
use qigen_runtime::internal::{Label, Mark, SCALE, TagId, Who};
use quote::{ToTokens, TokenStreamExt, quote};

use crate::Emitter;

/// An expression that keeps its meaning wherever it is put: `a | b` within `#code & c` gives `(a | b) & c`.
///
/// It is wrapped in invisible brackets, and the formatter adds only the parentheses that are needed.
#[derive(Clone)]
pub struct Code(TokenStream);

impl Code {
    pub fn new(tokens: TokenStream) -> Self {
        Self(tokens)
    }
}

impl ToTokens for Code {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.append(Group::new(Delimiter::None, self.0.clone()));
    }
}

/// Emits the union of some sets, which is empty if there are none.
pub fn union(sets: impl IntoIterator<Item = Code>) -> Code {
    let mut sets = sets.into_iter().peekable();
    Code(if sets.peek().is_some() { quote!(#(#sets)|*) } else { quote!(Set::EMPTY) })
}

/// Emits the intersection of some sets. There must be at least one.
pub fn intersection(sets: impl IntoIterator<Item = Code>) -> Code {
    let sets = sets.into_iter();
    Code(quote!(#(#sets)&*))
}

/// Emits an `rt::Label`.
pub fn mark(label: Label) -> TokenStream {
    let sort = match label.sort {
        Mark::UntilMoved => quote!(rt::Mark::UntilMoved),
        Mark::OnePly => quote!(rt::Mark::OnePly),
        Mark::Changed => quote!(rt::Mark::Changed),
        Mark::Neutral => quote!(rt::Mark::Neutral),
    };
    if label.tag.is_none() {
        return quote!(rt::Label::of(#sort));
    }
    let tag = tag(label.tag);
    quote!(rt::Label { sort: #sort, tag: #tag })
}

/// Emits an `Option<rt::TagId>`.
pub fn tag(tag: Option<TagId>) -> TokenStream {
    tag.map(|tag| literal(tag.index())).map_or(quote!(None), |index| quote!(Some(rt::TagId(#index))))
}

/// Emits a number with no suffix, so that it takes its type from where it stands. It saturates at `i64::MAX`.
pub fn literal(value: impl TryInto<i64>) -> Literal {
    Literal::i64_unsuffixed(value.try_into().unwrap_or(i64::MAX))
}

/// Emits the one of two literals that `side` has.
pub fn by_side([first, second]: Sided<Literal>) -> Code {
    // Literals cannot be compared, but their text can.
    Code(if first.to_string() == second.to_string() { quote!(#first) } else { quote!([#first, #second][side.index()]) })
}

impl Emitter<'_> {
    /// Emits the `Set` of the squares on which some pieces stand.
    pub fn pieces(&self, pieces: Pieces) -> Code {
        let kinds = pieces.kinds.iter().map(|kind| self.names.kind(kind));
        let of_kinds = union(kinds.map(|kind| Code(quote!(p.kind(#kind)))));
        let army = pieces.whose.map(who).map_or(quote!(p.armies()), |side| quote!(p.army(#side)));
        Code(match (pieces.is_inverted, pieces.whose) {
            (true, _) if pieces.kinds.is_empty() => army,
            (true, _) => quote!(#army & !#of_kinds),
            (false, None) => return of_kinds,
            (false, Some(_)) => quote!(#of_kinds & #army),
        })
    }

    /// Emits an expression of type `Set`.
    pub fn set(&mut self, set: &Set) -> Code {
        Code(match set {
            Set::Zone(zone) => return self.zone(zone),
            Set::Pieces(pieces) => return self.pieces(*pieces),
            Set::Marked(sort, whose) => {
                let sort = mark(*sort);
                let whose = who(*whose);
                quote!(p.marked(#sort, #whose))
            }
            Set::End(which) => {
                let square = end(*which);
                quote!(Set::single(#square))
            }
            Set::Row(table, which) => {
                let table = self.sets(table, &quote!(side));
                let square = end(*which);
                quote!(#table.of(#square))
            }
            Set::PairRow(table) => {
                let table = self.sets(table, &quote!(side));
                quote!(#table.of_pair(origin, target))
            }
            Set::Reached(reach, origins) => {
                let reach = self.reach(reach, &quote!(side));
                let origins = self.set(origins);
                quote!(#origins.flat_map(|origin| {
                    let (cpu, occupied) = (rt::Portable, p.occupied());
                    #reach
                }))
            }
            Set::Movers(whose, kind, movement) => {
                let whose = who(*whose);
                let kind = self.names.kind(*kind);
                let movement = self.movement(movement);
                quote!((p.kind(#kind) & p.army(#whose)).filter(|origin| !#movement(rt::Portable, p, #whose, origin).is_empty()))
            }
            Set::Image(table, inner) => {
                let table = self.sets(table, &quote!(side));
                let inner = self.set(inner);
                quote!(#inner.flat_map(|square| #table.of(square)))
            }
            Set::Outside(inner) => {
                let inner = self.set(inner);
                quote!(BOARD & !#inner)
            }
            Set::Intersection(sets) => return intersection(sets.iter().map(|set| self.set(set))),
            Set::Union(sets) => return union(sets.iter().map(|set| self.set(set))),
            Set::When(test, inner) => {
                let test = self.test(test);
                let inner = self.set(inner);
                quote!(if #test { #inner } else { Set::EMPTY })
            }
            Set::Attacked(by, inner) => {
                let by = who(*by);
                let inner = self.set(inner);
                quote!(attacked(p, #by, #inner))
            }
            Set::Attackers(victims) => {
                let victims = self.set(victims);
                quote!(attackers_of(p, #victims))
            }
            Set::Pinned(sets) => {
                let [shields, pinners] = sets.each_ref().map(|set| self.set(set));
                quote!(pinned_among(p, #shields, #pinners))
            }
            Set::Call(routine) => self.call(routine, quote!(Set), Self::set),
        })
    }

    /// Emits an expression of type `bool`.
    pub fn test(&mut self, test: &Test) -> Code {
        Code(match test {
            Test::Always(truth) => quote!(#truth),
            Test::Not(inner) => self.negation(inner),
            Test::All(tests) => {
                let tests = tests.iter().map(|test| self.test(test));
                quote!(#(#tests)&&*)
            }
            Test::OneOf(tests) => {
                let tests = tests.iter().map(|test| self.test(test));
                quote!(#(#tests)||*)
            }
            Test::Any(set) => {
                let set = self.set(set);
                quote!(!#set.is_empty())
            }
            Test::Has(set, which) => {
                let set = self.set(set);
                let square = end(*which);
                quote!(#set.contains(#square))
            }
            Test::Compare(comparison, numbers) => {
                let [a, b] = self.numbers(numbers);
                let comparison = operator(*comparison);
                quote!(#a #comparison #b)
            }
            Test::Sees(sets, layers) => {
                let [watchers, seen] = sets.each_ref().map(|set| self.set(set));
                let layers = layers.iter().map(|links| self.links(links, &quote!(side)));
                quote!({
                    let (watchers, seen) = (#watchers, #seen);
                    false #(|| #layers.sees(watchers, seen, p.occupied()))*
                })
            }
            Test::InCheck(side) => {
                let side = who(*side);
                quote!(in_check(p, #side))
            }
            Test::Moved(side) => {
                let side = who(*side);
                quote!(p.mover() == #side)
            }
            Test::ToMove(side) => {
                let side = who(*side);
                quote!(p.turn() == #side)
            }
            Test::Stuck => quote!(is_stuck(p)),
            Test::HasMove(wanted) => {
                let wanted = self.test(wanted);
                quote!(has_move(p, |p| #wanted))
            }
            Test::AfterPass(test) => {
                let test = self.test(test);
                quote!({ let p = &p.passed(); #test })
            }
            Test::Remembers(bit) => {
                let bit = literal(*bit);
                quote!(p.remembers(#bit))
            }
            Test::RemembersForSide(bit) => {
                let bit = literal(*bit);
                quote!(p.remembers(#bit + side.index() as u32))
            }
            Test::BySide(whose, tests) => {
                let whose = who(*whose);
                let [first, second] = tests.each_ref().map(|test| self.test(test));
                quote!(if #whose == Side::First { #first } else { #second })
            }
            Test::ForEitherSide(inner) => {
                let inner = self.test(inner);
                quote!({
                    let holds = |side: Side| #inner;
                    holds(Side::First) || holds(Side::Second)
                })
            }
            Test::Call(routine) => self.call(routine, quote!(bool), Self::test),
        })
    }

    /// Emits an expression of type `i64`, in units of one [`SCALE`]th.
    pub fn number(&mut self, number: &Number) -> Code {
        let scale = literal(SCALE);
        Code(match number {
            // Without a suffix, a method such as `saturating_add` could not be called on the literal.
            Number::Fixed(values) => return by_side(values.map(Literal::i64_suffixed)),
            Number::Count(set) => {
                let set = self.set(set);
                quote!(#set.len() as i64 * #scale)
            }
            Number::MovesMade => quote!(i64::from(p.made()) * #scale),
            Number::InHand(whose, kinds) => {
                let whose = who(*whose);
                let kinds = kinds.iter().map(|kind| self.names.kind(kind));
                quote!((0i64 #(+ i64::from(p.held(#whose, #kinds)))*) * #scale)
            }
            Number::Counter(whose, counter) => {
                let whose = who(*whose);
                let counter = literal(*counter);
                quote!(i64::from(p.counter(#counter, #whose)) * #scale)
            }
            Number::SharedCounter(counter) => {
                let counter = literal(*counter);
                quote!(i64::from(p.shared(#counter)) * #scale)
            }
            Number::Choice(test, numbers) => {
                let test = self.test(test);
                let [first, second] = self.numbers(numbers);
                quote!(if #test { #first } else { #second })
            }
            Number::Sum(numbers) => {
                let [a, b] = self.numbers(numbers);
                quote!(#a.saturating_add(#b))
            }
            Number::Difference(numbers) => {
                let [a, b] = self.numbers(numbers);
                quote!(#a.saturating_sub(#b))
            }
            Number::Product(numbers) => {
                let [a, b] = self.numbers(numbers);
                quote!(#a.saturating_mul(#b) / #scale)
            }
        })
    }

    /// Emits the opposite of a test, without the double negation in `!!set.is_empty()`.
    fn negation(&mut self, test: &Test) -> TokenStream {
        if let Test::Any(set) = test {
            let set = self.set(set);
            return quote!(#set.is_empty());
        }
        let test = self.test(test);
        quote!(!#test)
    }

    fn numbers(&mut self, numbers: &[Number; 2]) -> [Code; 2] {
        numbers.each_ref().map(|number| self.number(number))
    }

    /// Emits a call of the routine's function, which takes only those ends of the move that it reads.
    ///
    /// The first call declares the function, with the return type `ty` and the body that `spell` emits.
    fn call<T>(
        &mut self,
        routine: &Named<Routine<T>>,
        ty: TokenStream,
        spell: fn(&mut Self, &T) -> Code,
    ) -> TokenStream {
        let mut ends = Vec::new();
        if routine.profile.reads_origin {
            ends.push(end(End::Origin));
        }
        if routine.profile.reads_target {
            ends.push(end(End::Target));
        }
        let name = self.function(routine, |this, name| {
            let body = spell(this, &routine.body);
            quote!(#[inline] pub(crate) fn #name(p: &State, side: Side #(, #ends: Square)*) -> #ty { #body })
        });
        quote!(#name(p, side #(, #ends)*))
    }
}

/// Emits the `Side` that `who` means, where `side` is one's own.
fn who(who: Who) -> Code {
    Code(match who {
        Who::Own => quote!(side),
        Who::Enemy => quote!(!side),
        Who::Fixed(Side::First) => quote!(Side::First),
        Who::Fixed(Side::Second) => quote!(Side::Second),
    })
}

/// Emits the variable that holds one end of the move.
fn end(end: End) -> TokenStream {
    match end {
        End::Origin => quote!(origin),
        End::Target => quote!(target),
    }
}

fn operator(comparison: Comparison) -> TokenStream {
    match comparison {
        Comparison::Less => quote!(<),
        Comparison::AtMost => quote!(<=),
        Comparison::Equal => quote!(==),
        Comparison::Unequal => quote!(!=),
        Comparison::AtLeast => quote!(>=),
        Comparison::Greater => quote!(>),
    }
}
