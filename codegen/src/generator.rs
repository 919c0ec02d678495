//! The generator: each group's targets, and the loops that judge them and hand them to a sink.

use proc_macro2::TokenStream;
use qigen_plan::{Group, Judge, Manner, Member, Scrutiny, Shift};
use quote::quote;

use crate::Emitter;
use crate::expr::{Code, by_side, intersection, literal};
use crate::play::landings;
use crate::reach::landing;

impl Emitter<'_> {
    pub fn generator(&mut self) -> TokenStream {
        let generator = &self.plan.generator;
        let batches = generator.batches.iter().map(|batch| {
            let groups = batch.iter().map(|group| self.group(group));
            match generator.is_small() {
                true => quote!(#(#groups)*),
                false => quote!(cpu.call(p, sink, #[inline(always)] |p, sink| { #(#groups)* });),
            }
        });
        let batches: TokenStream = batches.collect();
        let has_passes = generator.groups().any(|group| matches!(group.manner, Manner::Pass { .. }));
        let open_pass = has_passes.then(|| quote!(let mut pass = rt::Pass::default();));
        let close_pass = has_passes.then(|| quote!(pass.add_to(sink, wanted);));
        let exposure = generator.minds_check.then(|| quote!(let exposure = safety(p, !side, p.occupied());));
        let rule = self.rule();
        quote! {
            /// Hands the sink each first action of `side` to a wanted square that is legal, the endings aside.
            #[inline(always)]
            fn generate(cpu: impl rt::Cpu, p: &State, side: Side, wanted: Set, sink: &mut impl rt::Sink) {
                #exposure
                let safety = safety(p, side, p.occupied());
                #open_pass
                #batches
                #close_pass
            }

            #rule
        }
    }

    /// The group's code, once for all its members. In it they are `kind`, and `action` or `actions`.
    fn group(&mut self, group: &Group) -> TokenStream {
        let body = match group.manner {
            Manner::Move | Manner::Pass { .. } => self.pieces_on_the_board(group),
            Manner::Drop { is_supplied: true } => self.drops(group),
            Manner::Drop { is_supplied: false } => {
                let drops = self.drops(group);
                quote!(if p.held(side, kind) > 0 { #drops })
            }
        };
        let variables = if has_one_action(group) { quote!((kind, action)) } else { quote!((kind, actions)) };
        let members: Vec<TokenStream> = group.members.iter().map(|member| self.member(member)).collect();
        match &members[..] {
            [only] => quote!(let #variables = #only; #body),
            _ => quote!(for &#variables in &[#(#members),*] { #body }),
        }
    }

    fn member(&self, member: &Member) -> TokenStream {
        let kind = self.names.kind(member.kind);
        let actions: Vec<TokenStream> = member.actions.iter().map(|&action| self.names.action(action)).collect();
        match &actions[..] {
            [only] => quote!((#kind, #only)),
            _ => quote!((#kind, &[#(#actions),*])),
        }
    }

    fn pieces_on_the_board(&mut self, group: &Group) -> TokenStream {
        let origins = group.origins.as_ref().map(|origins| self.zone(origins));
        let pieces = intersection([Code::new(quote!(p.kind(kind) & p.army(side)))].into_iter().chain(origins));
        let shifts: TokenStream = group.shifts.iter().map(|shift| self.shift(group, shift)).collect();
        let one_by_one = if shifts.is_empty() { quote!(pieces) } else { quote!(pieces & safety.pinned) };

        let (movement, legal) = (self.movement(&group.movement), self.legal(group));
        // Which pass stands for all does not depend on the squares that are wanted.
        let (wanted, deliver) = match group.manner {
            Manner::Pass { is_royal } => {
                (quote!(BOARD), quote!(if !legal.is_empty() { pass.offer(#is_royal, origin, action); }))
            }
            Manner::Move | Manner::Drop { .. } => (quote!(wanted), quote!(sink.add(origin, legal, action);)),
        };
        let actions = for_each_action(group, quote!(#legal #deliver));
        let body = quote! {
            #shifts
            for origin in #one_by_one {
                let targets = #movement(cpu, p, side, origin) & #wanted;
                #actions
            }
        };

        let gate = group.gate.as_ref().map(|gate| self.test(gate));
        let waits = group.is_rare && (gate.is_some() || !shifts.is_empty());
        let tests: Vec<Code> = waits.then(|| Code::new(quote!(!pieces.is_empty()))).into_iter().chain(gate).collect();
        let body = if tests.is_empty() { body } else { quote!(if #(#tests)&&* { #body }) };
        quote!(let pieces = #pieces; #body)
    }

    fn shift(&mut self, group: &Group, shift: &Shift) -> TokenStream {
        let Scrutiny::Masks { classes } = group.judge.scrutiny else { unreachable!("only masks can judge a shift") };
        let (origins, delta, classes) =
            (self.zone(&shift.origins), by_side(shift.delta.map(literal)), literal(classes));
        let back = shift.gate.map(|gate| by_side(gate.map(|delta| literal(-delta))));
        let unblocked = back.map(|back| quote!(& !p.occupied().shift(#back)));
        let mask = shift.mask.as_ref().map(|mask| self.set(mask));
        let limits = landing(shift.landing).into_iter().chain(mask);
        let actions = for_each_action(group, quote!(sink.add_shifted(delta, legal, action);));
        quote! {
            let delta = #delta;
            let targets = (pieces & !safety.pinned & #origins #unblocked).shift(delta) #(& #limits)*;
            let legal = targets & (wanted & safety.landing(#classes));
            #actions
        }
    }

    fn drops(&mut self, group: &Group) -> TokenStream {
        let trial = quote!(tried(p, origin, targets, action));
        let legal = match group.judge.scrutiny {
            Scrutiny::Masks { classes } => {
                let classes = literal(classes);
                quote!(if safety.unsure { #trial } else { targets & safety.landing(#classes) })
            }
            Scrutiny::Royal | Scrutiny::Escort { .. } | Scrutiny::Trial => {
                quote!(if targets.is_empty() { targets } else { #trial })
            }
        };
        let excuse = excuse(&group.judge);
        let actions = for_each_action(group, quote!(let legal = #legal; #excuse sink.add_shifted(0, legal, action);));
        let movement = self.movement(&group.movement);
        quote! {
            let origin = Square::new(0);
            let targets = #movement(cpu, p, side, origin) & wanted;
            #actions
        }
    }

    /// Statements that leave in `legal` those of one piece's `targets` that are legal with `action`.
    fn legal(&mut self, group: &Group) -> TokenStream {
        let trial = quote!(tried(p, origin, targets, action));
        let legal = match &group.judge.scrutiny {
            Scrutiny::Masks { classes } => {
                let classes = literal(*classes);
                let pinned = quote!(despite_pin(p, origin, targets, action, #classes));
                match group.shifts.is_empty() {
                    true => {
                        quote!(if safety.pinned.contains(origin) { #pinned } else { targets & safety.landing(#classes) })
                    }
                    false => pinned,
                }
            }
            Scrutiny::Royal => {
                let safe = quote!(targets & !danger(cpu, p, side, origin));
                quote!(if targets.is_empty() { targets } else if safety.unsure { #trial } else { #safe })
            }
            Scrutiny::Escort { crossed, landings: both } => {
                let (crossed, both) = (self.sets(crossed, &quote!(side)), landings(*both));
                let is_safe = quote!(is_safe_escort(p, side, origin, target, #crossed.of(origin), #both));
                quote!(targets.filter(#[inline(always)] |target| safety.open.contains(origin) && #is_safe))
            }
            Scrutiny::Trial => quote!(if targets.is_empty() { targets } else { #trial }),
        };
        let excuse = excuse(&group.judge);
        let checks = group.judge.checking_posts.as_ref().map(|posts| self.set(posts)).map(|posts| {
            quote! {
                let risky = legal & (exposure.openings(origin) | #posts);
                let legal = if risky.is_empty() { legal } else { legal ^ risky | tried(p, origin, risky, action) };
            }
        });
        quote!(let legal = #legal; #excuse #checks)
    }

    fn rule(&mut self) -> TokenStream {
        let by_action = self.plan.actions.iter().map(|action| {
            let givers = action.givers.iter().map(|giver| {
                let (rule, movement) = (literal(giver.rule), self.movement(&giver.movement));
                quote!((#rule, #movement))
            });
            quote!(&[#(#givers),*])
        });
        let by_action: Vec<TokenStream> = by_action.collect();
        quote! {
            /// By action: the rules that give it, each with its targets.
            static GIVERS: [&[(usize, fn(rt::Portable, &State, Side, Square) -> Set)]; ACTIONS] = [#(#by_action),*];

            /// The first rule that gives the move, before check and the prohibitions judge it.
            #[inline(never)]
            pub(crate) fn rule(p: &State, mv: Move) -> Option<usize> {
                let mv = CODING.first(mv);
                if !p.can_begin(mv, *EFFECTS.get(mv.action())?) {
                    return None;
                }
                for &(rule, targets) in GIVERS[mv.action()] {
                    if targets(rt::Portable, p, p.turn(), mv.origin()).contains(mv.target()) {
                        return Some(rule);
                    }
                }
                None
            }
        }
    }
}

/// For a lenient judge: statements that add to `legal` those of the other `targets` that a trial allows.
fn excuse(judge: &Judge) -> Option<TokenStream> {
    judge.is_lenient.then(|| {
        quote! {
            let refused = targets & !legal;
            let legal = if refused.is_empty() { legal } else { legal | tried(p, origin, refused, action) };
        }
    })
}

fn has_one_action(group: &Group) -> bool {
    group.members.iter().all(|member| member.actions.len() == 1)
}

fn for_each_action(group: &Group, body: TokenStream) -> TokenStream {
    if has_one_action(group) { body } else { quote!(for &action in actions { #body }) }
}
