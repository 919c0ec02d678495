//! The generator: the code that finds each group's targets, keeps the legal ones, and hands them to a sink.
//!
//! `generate` first finds the masks, `safety`, and then has a block for each group. For a knight that is roughly:
//!
//! ```text
//! let (kind, action) = (kinds::KNIGHT, actions::KNIGHT);           // for_each_member
//! let pieces = p.kind(kind) & p.army(side) & !safety.pinned;       // pieces_on_the_board
//! pieces.visit(|origin| {                                          // one_by_one
//!     let targets = knight_targets(cpu, p, side, origin) & wanted;
//!     let legal = targets & safety.landing(0);                     // legal
//!     sink.add(origin, legal, action);
//! });
//! ```
//!
//! The pinned pieces are left to `pinned.rs`.

use std::ops::Range;

use proc_macro2::TokenStream;
use qigen_plan::{CheckSquares, Group, Manner, Member, Method, Population, Shift, Sided, Validation, Writing};
use quote::quote;

use crate::Emitter;
use crate::expr::{Code, by_side, intersection, literal};
use crate::play::landings;
use crate::reach::landing;

impl Emitter<'_> {
    /// Emits `generate`, the functions for pinned pieces, and `rule`.
    pub fn generator(&mut self) -> TokenStream {
        let generator = &self.plan.generator;
        let batches = generator.batches.iter().map(|batch| {
            let groups = batch.iter().map(|group| self.group(group));
            match generator.is_small() {
                true => quote!(#(#groups)*),
                // `cpu.call` makes a function of each batch, which keeps down the time that rustc takes.
                false => quote!(cpu.call(p, sink, #[inline(always)] |p, sink| { #(#groups)* });),
            }
        });
        let batches: TokenStream = batches.collect();
        let has_passes = generator.groups().any(|group| matches!(group.manner, Manner::Pass { .. }));
        let open_pass = has_passes.then(|| quote!(let mut pass = rt::Pass::default();));
        let close_pass = has_passes.then(|| quote!(pass.add_to(sink, wanted);));
        let enemy_safety = generator.minds_check.then(|| quote!(let enemy_safety = safety(p, !side, p.occupied());));
        let retry_when = generator.retry_when.as_ref().map(|test| self.test(test));
        // Where a check may be excused, all pieces count as pinned, since only the code for those retries a move.
        let retry_when = retry_when.map(|test| quote!(if !safety.is_calm() && #test { safety.pinned = Set::ALL; }));
        let pinned = self.pinned_pieces();
        let rule = self.rule();
        quote! {
            /// Hands the sink each first action of `side` to a wanted square that is legal, the endings aside.
            #[inline(always)]
            fn generate(cpu: impl rt::Cpu, p: &State, side: Side, wanted: Set, sink: &mut impl rt::Sink<WORDS>) {
                #enemy_safety
                let mut safety = safety(p, side, p.occupied());
                #retry_when
                #open_pass
                #batches
                #close_pass
                let pinned = p.army(side) & safety.pinned;
                if !pinned.is_empty() {
                    sink.lend(#[inline(always)] |sink| add_pinned(cpu, p, &pinned, &wanted, sink));
                }
            }

            #pinned

            #rule
        }
    }

    /// Emits the statements that list a group's moves, but for those of pinned pieces.
    fn group(&mut self, group: &Group) -> TokenStream {
        let body = match group.manner {
            Manner::Move | Manner::Pass { .. } => self.pieces_on_the_board(group),
            Manner::Drop { is_supplied: true } => self.drops(group),
            Manner::Drop { is_supplied: false } => {
                let drops = self.drops(group);
                quote!(if p.held(side, kind) > 0 { #drops })
            }
        };
        self.for_each_member(group, body)
    }

    /// Emits code that runs `body` for each member of the group, with `kind` set, and `action` or `actions`.
    pub fn for_each_member(&self, group: &Group, body: TokenStream) -> TokenStream {
        let variables = if has_one_action(group) { quote!((kind, action)) } else { quote!((kind, actions)) };
        let members: Vec<TokenStream> = group.members.iter().map(|member| self.member(member)).collect();
        match &members[..] {
            [only] => quote!(let #variables = #only; #body),
            _ => quote!(for &#variables in &[#(#members),*] { #body }),
        }
    }

    /// Emits a member's kind and its action, or its actions, as a tuple.
    fn member(&self, member: &Member) -> TokenStream {
        let kind = self.names.kind(member.kind);
        let actions: Vec<TokenStream> = member.actions.iter().map(|&action| self.names.action(action)).collect();
        match &actions[..] {
            [only] => quote!((#kind, #only)),
            _ => quote!((#kind, &[#(#actions),*])),
        }
    }

    /// Emits the set of the pieces of `kind` that stand where the group has moves.
    pub fn movers(&mut self, group: &Group) -> Code {
        let mut sets = vec![Code::new(quote!(p.kind(kind) & p.army(side)))];
        if let Some(origins) = &group.origins {
            sets.push(self.zone(origins));
        }
        intersection(sets)
    }

    /// Emits the statements that set `pieces` and, if the group's gate passes, list their moves.
    fn pieces_on_the_board(&mut self, group: &Group) -> TokenStream {
        let movers = self.movers(group);
        // A position lists only one pass, which is picked from those of all the pieces. So a pinned piece's pass is
        // offered here too, and not in `pinned.rs`.
        let pieces = if group.manner == Manner::Move { quote!(#movers & !safety.pinned) } else { quote!(#movers) };
        let body = match &group.shifts[..] {
            [] => self.one_by_one(group),
            shifts => shifts.iter().map(|shift| self.shift(group, shift)).collect(),
        };

        let mut tests = Vec::new();
        // A gate or a shift costs something even without a piece, so a group that seldom has one looks for that first.
        if group.population == Population::Few && (group.gate.is_some() || !group.shifts.is_empty()) {
            tests.push(Code::new(quote!(!pieces.is_empty())));
        }
        if let Some(gate) = &group.gate {
            tests.push(self.test(gate));
        }
        let body = if tests.is_empty() { body } else { quote!(if #(#tests)&&* { #body }) };
        quote!(let pieces = #pieces; #body)
    }

    /// Emits a loop over `pieces` that lists each one's legal moves, or offers its pass.
    fn one_by_one(&mut self, group: &Group) -> TokenStream {
        let movement = self.movement(&group.movement);
        let legal = self.keep_legal(group);
        let deliver = match (group.manner, &group.writing) {
            (Manner::Pass { is_royal }, _) => quote!(if !legal.is_empty() { pass.offer(#is_royal, origin, action); }),
            (_, Writing::Fanned(fans)) => {
                let fans = self.fans(fans);
                quote!(sink.add_fanned(cpu, #fans, origin, legal, action);)
            }
            (_, Writing::OneByOne | Writing::Crowd(_)) => quote!(sink.add(origin, legal, action);),
        };
        // Which pass stands for all does not depend on the squares that are wanted.
        let wanted = if group.manner == Manner::Move { quote!(wanted) } else { quote!(BOARD) };
        let actions = for_each_action(group, quote!(#legal #deliver));
        let body = quote! {
            let targets = #movement(cpu, p, side, origin) & #wanted;
            #actions
        };
        match group.population {
            // For at most one piece an `if` will do. A loop would be slower: the optimiser would hoist out of it, and
            // store, values that only a rare branch of the body needs.
            Population::One => quote!(if let Some(origin) = pieces.first() { #body }),
            Population::Few => quote!(pieces.visit_few(#[inline(always)] |origin| { #body });),
            Population::Usual => quote!(pieces.visit(#[inline(always)] |origin| { #body });),
        }
    }

    /// Emits the statements that list one step for all the `pieces` at once, by shifting their set.
    fn shift(&mut self, group: &Group, shift: &Shift) -> TokenStream {
        let Method::Masks { classes } = group.validation.method else {
            unreachable!("only masks can validate a shift")
        };
        let origins = self.zone(&shift.origins);
        let delta = by_side(shift.delta.map(literal));
        let classes = literal(classes);
        // Shifted back by the gate's step, the occupied squares fall on the pieces that they block.
        let back = shift.gate.map(|gate| by_side(gate.map(|delta| literal(-delta))));
        let unblocked = back.map(|back| quote!(& !p.occupied().shift(#back)));
        let mask = shift.mask.as_ref().map(|mask| self.set(mask));
        let limits = landing(shift.landing).into_iter().chain(mask);
        let actions = for_each_action(group, add_shifted(shift.crowd.as_ref()));
        let body = quote! {
            let delta = #delta;
            let targets = (pieces & #origins #unblocked).shift(delta) #(& #limits)*;
            let legal = targets & (wanted & safety.landing(#classes));
            #actions
        };
        if shift.is_rare { quote!(if !(pieces & #origins).is_empty() { #body }) } else { body }
    }

    /// Emits the statements that list the legal drops of `kind`. A drop is written as a shift by nothing.
    fn drops(&mut self, group: &Group) -> TokenStream {
        let trial = quote!(tried(p, origin, targets, action));
        let legal = match group.validation.method {
            Method::Masks { classes } => {
                let classes = literal(classes);
                quote!(if safety.unsure { #trial } else { targets & safety.landing(#classes) })
            }
            Method::Royal | Method::Castling { .. } | Method::Removal { .. } | Method::Trial => {
                quote!(if targets.is_empty() { targets } else { #trial })
            }
        };
        let retry = self.retry(&group.validation);
        let add = match &group.writing {
            Writing::Crowd(bytes) => add_shifted(Some(bytes)),
            Writing::OneByOne | Writing::Fanned(_) => add_shifted(None),
        };
        let actions = for_each_action(group, quote!(let legal = #legal; #retry #add));
        let movement = self.movement(&group.movement);
        quote! {
            let (origin, delta) = (Square::new(0), 0);
            let targets = #movement(cpu, p, side, origin) & wanted;
            #actions
        }
    }

    /// Emits the statements that leave in `legal` those of one piece's `targets` that are legal with `action`.
    fn keep_legal(&mut self, group: &Group) -> TokenStream {
        let trial = quote!(tried(p, origin, targets, action));
        let legal = match &group.validation.method {
            Method::Masks { classes } => {
                let classes = literal(*classes);
                let masked = quote!(targets & safety.landing(#classes));
                // The masks do not hold for a pinned piece, and unsure masks call every piece pinned. Such a piece's
                // moves are left to `pinned.rs`, but its pass comes here, and must be tried.
                match group.manner {
                    Manner::Pass { .. } => {
                        quote!(if (safety.pinned & Set::single(origin)).is_empty() { #masked } else { #trial })
                    }
                    Manner::Move | Manner::Drop { .. } => masked,
                }
            }
            Method::Royal => {
                quote!(if targets.is_empty() { targets } else { targets & !danger(cpu, p, side, origin) })
            }
            Method::Castling { crossed, landings: both } => {
                let crossed = self.sets(crossed, &quote!(side));
                let both = landings(*both);
                let is_safe = quote!(is_safe_castling(p, side, origin, target, #crossed.of(origin), #both));
                // The masks close the royal piece's own square when it is in check.
                quote!(targets.filter(#[inline(always)] |target| safety.open.contains(origin) && #is_safe))
            }
            Method::Removal { removed } => {
                let removed = self.sets(removed, &quote!(side));
                quote!(if targets.is_empty() { targets } else { safe_removals(p, origin, targets, action, safety.open, #removed) })
            }
            Method::Trial => quote!(if targets.is_empty() { targets } else { #trial }),
        };
        // While such a group needs a retry, all its pieces count as pinned, and `pinned.rs` retries their moves.
        let retry = if group.retries_as_pinned() { None } else { self.retry(&group.validation) };
        let checks = group.validation.check_squares.as_ref().map(|squares| self.without_forbidden_checks(squares));
        quote!(let legal = #legal; #retry #checks)
    }

    /// Emits the statements that try each `legal` move that might give check, and drop it if that is forbidden.
    ///
    /// They read `enemy_safety`, the enemy's masks, to find the moves that may uncover another piece's route.
    fn without_forbidden_checks(&mut self, check_squares: &CheckSquares) -> TokenStream {
        let royals = self.pieces(check_squares.royals);
        let reach = self.reach(&check_squares.reach, &quote!(side));
        // `reach` reads the variables `origin` and `occupied`. Its routes run backwards, so within the closure `origin`
        // is the square of an enemy royal piece. The mover is lifted first, since it may have stood in the way.
        quote! {
            let occupied = p.occupied() ^ Set::single(origin);
            let check_squares = #royals.flat_map(#[inline(always)] |origin| #reach);
            let risky = legal & (enemy_safety.openings(origin) | check_squares);
            let legal = if risky.is_empty() { legal } else { legal ^ risky | tried(p, origin, risky, action) };
        }
    }

    /// Emits the statements that add to `legal` those of the other `targets` that a trial allows, while the
    /// validation's `retry_when` passes. Returns `None` if it has no such test.
    pub fn retry(&mut self, validation: &Validation) -> Option<TokenStream> {
        let test = self.test(validation.retry_when.as_ref()?);
        Some(quote! {
            let refused = targets & !legal;
            let legal = if !refused.is_empty() && #test { legal | tried(p, origin, refused, action) } else { legal };
        })
    }

    /// Emits `rule`, which tells which rule gives a move, and the table that it searches.
    fn rule(&mut self) -> TokenStream {
        let by_action = self.plan.actions.iter().map(|action| {
            let rule_moves = action.rule_moves.iter().map(|moves| {
                let rule = literal(moves.rule);
                let movement = self.movement(&moves.movement);
                quote!((#rule, #movement))
            });
            quote!(&[#(#rule_moves),*])
        });
        let by_action: Vec<TokenStream> = by_action.collect();
        quote! {
            /// By action: the rules that give it, each with its targets.
            static RULE_MOVES: [&[(usize, fn(rt::Portable, &State, Side, Square) -> Set)]; ACTIONS] = [#(#by_action),*];

            /// The first rule that gives the move, before check and the prohibitions judge it.
            #[inline(never)]
            pub(crate) fn rule(p: &State, mv: Move) -> Option<usize> {
                let mv = CODING.first(mv);
                if !p.can_begin(mv, *EFFECTS.get(mv.action())?) {
                    return None;
                }
                for &(rule, targets) in RULE_MOVES[mv.action()] {
                    if targets(rt::Portable, p, p.turn(), mv.origin()).contains(mv.target()) {
                        return Some(rule);
                    }
                }
                None
            }
        }
    }
}

/// Emits the statement that hands the sink the moves to the `legal` targets, each from the square that is `delta`
/// lower.
fn add_shifted(crowd: Option<&Sided<Range<usize>>>) -> TokenStream {
    let Some(bytes) = crowd else { return quote!(sink.add_shifted(delta, legal, action);) };
    let first = by_side(bytes.each_ref().map(|bytes| literal(bytes.start)));
    let end = by_side(bytes.each_ref().map(|bytes| literal(bytes.end)));
    quote!(sink.add_crowd(cpu, #first..#end, delta, legal, action);)
}

/// Whether each member of the group has just one action.
fn has_one_action(group: &Group) -> bool {
    group.members.iter().all(|member| member.actions.len() == 1)
}

/// Emits code that runs `body` with `action` set to each action of the member in hand.
pub fn for_each_action(group: &Group, body: TokenStream) -> TokenStream {
    if has_one_action(group) { body } else { quote!(for &action in actions { #body }) }
}
