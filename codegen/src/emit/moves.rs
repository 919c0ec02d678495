//! The generator itself: each group's targets, and the loops that hand them to a sink.

use proc_macro2::{Ident, TokenStream};
use qigen_rules_dsl::model::{Condition, KindSet, Zone};
use qigen_runtime::internal::Who;
use qigen_runtime::{Side, SquareSet};
use quote::quote;

use super::Emitter;
use super::expr::{Code, number, union};
use crate::plan::{Group, Part, Scrutiny, Shift};

impl Emitter<'_> {
    pub(super) fn moves(&mut self) -> TokenStream {
        let (mut loops, mut functions) = (Vec::new(), Vec::new());
        for group in &self.plan.groups {
            let name =
                self.names.function(&format!("moves of {}", self.plan.model.kind_name(group.kind)).replace(' ', "_"));
            functions.push(self.targets_function(&name, &group.parts));
            loops.push(self.group(group, &name));
        }
        let has_passes = self.plan.groups.iter().any(|group| group.passes);
        let open_pass = has_passes.then(|| quote!(let mut pass = rt::Pass::default();));
        let close_pass = has_passes.then(|| quote!(pass.add_to(sink, wanted);));
        let rule = self.rule_function();
        quote! {
            /// Hands the sink each move of `side` to a wanted square that is legal, the endings aside.
            #[inline(always)]
            fn generate(cpu: impl rt::Cpu, p: &State, side: Side, wanted: Set, sink: &mut impl rt::Sink) {
                let safety = safety(p, side, p.occupied());
                #open_pass
                #(#loops)*
                #close_pass
            }
            #(#functions)*
            #rule
        }
    }

    fn targets_function(&mut self, name: &Ident, parts: &[Part]) -> TokenStream {
        let model = self.plan.model;
        let rules = parts.iter().flat_map(|part| &part.rules).map(|&rule| &model.rules[rule]);
        let cited: Vec<String> =
            rules.map(|rule| format!("`{}` at {}", rule.name(), self.cite(rule.written.span))).collect();
        let doc = format!(" {}", cited.join(", "));
        let targets = self.targets(parts);
        quote! {
            #[doc = #doc]
            #[inline(always)]
            fn #name(cpu: impl rt::Cpu, p: &State, side: Side, origin: Square) -> Set {
                let occupied = p.occupied();
                #targets
            }
        }
    }

    /// A rule's place, with nothing in it that a doc comment would read as markup.
    fn cite(&self, span: qigen_rules_dsl::Span) -> String {
        self.plan.model.sources.cite(span).replace(|c: char| !c.is_alphanumeric() && !".:-_".contains(c), "_")
    }

    fn targets(&mut self, parts: &[Part]) -> Code {
        union(parts.iter().map(|part| self.part(part)).collect::<Vec<_>>())
    }

    fn part(&mut self, part: &Part) -> Code {
        let mut targets = self.reach(&part.form, &quote!(side));
        if !part.needs.still {
            let landing = self.landing(part.needs.quiet, part.needs.takes);
            targets = Code::new(quote!(#targets & #landing));
        }
        let conjuncts = part.needs.guard.clone().into_conjuncts();
        let (for_each_target, for_all): (Vec<_>, Vec<_>) = conjuncts.into_iter().partition(|c| c.reads(&Zone::Target));
        for condition in for_each_target {
            targets = Code::new(match condition {
                Condition::Any(Zone::And(end, zone))
                    if *end == Zone::Target && !Condition::Any((*zone).clone()).reads(&end) =>
                {
                    let zone = self.zone(&zone);
                    quote!(#targets & #zone)
                }
                condition => {
                    let condition = self.condition(&condition);
                    quote!(#targets.filter(|target| #condition))
                }
            });
        }
        if for_all.is_empty() {
            return targets;
        }
        let (origins, guard) = (self.squares(part.origins()), self.condition(&Condition::all(for_all)));
        Code::new(quote!(if #origins.contains(origin) && #guard { #targets } else { Set::EMPTY }))
    }

    /// The squares on which what stands there lets a move end.
    fn landing(&self, quiet: bool, takes: KindSet) -> Code {
        let spared = self.plan.model.all_kinds().without(takes);
        let (victims, of_spared) = (self.pieces(Who::Enemy, takes), self.kinds(spared));
        Code::new(match quiet {
            false => return victims,
            true if takes.is_empty() => quote!(!p.occupied()),
            true if spared.is_empty() => quote!(!p.army(side)),
            true => quote!(!(p.army(side) | #of_spared)),
        })
    }

    fn group(&mut self, group: &Group, targets: &Ident) -> TokenStream {
        let mut pieces = self.pieces(Who::Own, KindSet::single(group.kind));
        let union_of =
            |side: Side| group.parts.iter().fold(SquareSet::EMPTY, |all, part| all | part.origins()[side.index()]);
        let origins = Side::BOTH.map(union_of);
        if group.parts.iter().all(|part| part.needs.guard != Condition::Always(true)) {
            let origins = self.squares(origins);
            pieces = Code::new(quote!(#pieces & #origins));
        }
        let shifts: Vec<TokenStream> = group.shifts.iter().map(|shift| self.shift(group, shift, &pieces)).collect();
        if !shifts.is_empty() {
            pieces = Code::new(quote!(#pieces & safety.pinned));
        }
        let actions = group.actions.iter().map(|&action| self.action(group, action));
        quote! {
            #(#shifts)*
            for origin in #pieces {
                let targets = #targets(cpu, p, side, origin);
                #(#actions)*
            }
        }
    }

    fn shift(&mut self, group: &Group, shift: &Shift, pieces: &Code) -> TokenStream {
        let needs = &group.parts[shift.part].needs;
        let (origins, landing) = (self.squares(shift.origins), self.landing(needs.quiet, needs.takes));
        let [first, second] = shift.delta.map(number);
        let actions = group.actions.iter().map(|&action| {
            let (classes, action) = (self.classes(action), number(action));
            quote!(sink.add_shifted(delta, targets & (wanted & safety.landing(#classes)), #action);)
        });
        quote! {
            let delta = [#first, #second][side.index()];
            let targets = (#pieces & !safety.pinned & #origins).shift(delta) & #landing;
            #(#actions)*
        }
    }

    /// Judges the `targets` of one piece for one action, and hands on those that are legal.
    fn action(&self, group: &Group, index: u16) -> TokenStream {
        let (classes, action) = (self.classes(index), number(index));
        let wanted = if group.passes { quote!(BOARD) } else { quote!(wanted) };
        let trial = |targets| quote!(tried(p, origin, #targets, #action));
        let everything = trial(quote!(targets & #wanted));
        let (mut legal, lenient) = match self.plan.legality.scrutiny[usize::from(index)] {
            Scrutiny::Trial => (everything, false),
            Scrutiny::Royal { lenient } if !group.passes => (
                quote!(if safety.unsure { #everything } else { targets & wanted & !danger(cpu, p, side, origin) }),
                lenient,
            ),
            Scrutiny::Masks { lenient } | Scrutiny::Royal { lenient } => {
                let pinned = quote!(despite_pin(p, origin, targets & #wanted, #action, #classes));
                let free = quote!(targets & (#wanted & safety.landing(#classes)));
                (quote!(if safety.pinned.contains(origin) { #pinned } else { #free }), lenient)
            }
        };
        if lenient {
            let excused = trial(quote!(refused));
            legal = quote!({
                let legal = #legal;
                let refused = targets & #wanted & !legal;
                if refused.is_empty() { legal } else { legal | #excused }
            });
        }
        let is_royal = self.plan.model.royal_kinds().contains(group.kind);
        match group.passes {
            true => quote!(let legal = #legal; if !legal.is_empty() { pass.offer(#is_royal, origin, #action); }),
            false => quote!(let legal = #legal; sink.add(origin, legal, #action);),
        }
    }

    fn classes(&self, action: u16) -> proc_macro2::Literal {
        let action = self.plan.model.actions[usize::from(action)];
        number(self.plan.legality.classes(action.becomes.unwrap_or(action.kind)))
    }

    fn rule_function(&mut self) -> TokenStream {
        let plan = self.plan;
        let tests = plan.model.rules.iter().zip(&plan.rules).enumerate().map(|(index, (rule, parts))| {
            let (index, actions, targets) =
                (number(index), rule.actions.iter().map(|&a| number(a)), self.targets(parts));
            quote!(if matches!(mv.action(), #(#actions)|*) && #targets.contains(mv.target()) { return Some(#index); })
        });
        quote! {
            /// The first rule that gives the move, before check and the prohibitions judge it.
            #[inline(never)]
            fn rule(p: &State, mv: Move) -> Option<usize> {
                let (cpu, side, origin, occupied) = (rt::Portable, p.turn(), mv.origin(), p.occupied());
                if !(p.kind(EFFECTS.get(mv.action())?.kind) & p.army(side)).contains(origin) {
                    return None;
                }
                #(#tests)*
                None
            }
        }
    }
}
