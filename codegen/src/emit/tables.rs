//! The constants through which generated code reads its tables, and the code for each form of move.

use proc_macro2::{Ident, TokenStream};
use qigen_rules_dsl::model::KindSet;
use quote::{format_ident, quote};

use super::Emitter;
use super::expr::{Code, union};
use crate::Table;
use crate::plan::{Form, Links, LookupTables, Sided};

pub(super) fn static_name(table: &Table) -> Ident {
    format_ident!("T{}", table.name().to_ascii_uppercase())
}

impl Emitter<'_> {
    /// The squares that the routes of a form reach from `origin` for `side`, when the pieces stand on `occupied`.
    pub(super) fn reach(&mut self, form: &Form, side: &TokenStream) -> Code {
        match form {
            Form::Leap(tables) => {
                let table = self.sets(tables, side);
                Code::new(quote!(#table.of(origin)))
            }
            Form::Lookup(lookups) => self.lookups(lookups, side, &quote!(occupied)),
            Form::Screened { hop, unobstructed, unfit } => {
                let (hop, unfit) = (self.lookups(hop, side, &quote!(occupied)), self.kinds(*unfit));
                let unobstructed = self.lookups(unobstructed, side, &quote!(#unfit & occupied));
                Code::new(quote!(#hop & #unobstructed))
            }
            Form::Walk { tables, unfit } => {
                let values = tables.each_ref().map(|[offsets, routes]| {
                    let (offsets, routes) = (self.bytes(offsets), self.bytes(routes));
                    quote!(rt::Walk { offsets: #offsets, routes: rt::Sets(#routes) })
                });
                let (walk, unfit) = (self.constant("walk", quote!(rt::Walk<WORDS>), values, side), self.kinds(*unfit));
                Code::new(quote!(#walk.targets(origin, occupied, #unfit)))
            }
        }
    }

    fn lookups(&mut self, lookups: &[Sided<LookupTables>], side: &TokenStream, occupied: &TokenStream) -> Code {
        union(lookups.iter().map(|sided| {
            let values = sided.each_ref().map(|tables| {
                let [passed, offsets, targets] =
                    [&tables.passed, &tables.offsets, &tables.targets].map(|t| self.bytes(t));
                quote!(rt::Lookup { passed: rt::Sets(#passed), offsets: #offsets, targets: rt::Sets(#targets) })
            });
            let lookup = self.constant("lookup", quote!(rt::Lookup<WORDS>), values, side);
            Code::new(quote!(#lookup.targets(cpu, origin, #occupied)))
        }))
    }

    /// An `rt::Sets`.
    pub(super) fn sets(&mut self, tables: &Sided<Table>, side: &TokenStream) -> TokenStream {
        let values = tables.each_ref().map(|table| self.bytes(table)).map(|bytes| quote!(rt::Sets(#bytes)));
        self.constant("sets", quote!(rt::Sets<WORDS>), values, side)
    }

    /// An `rt::Sets` of the origins alone.
    pub(super) fn origins(&mut self, links: &Sided<Links>, side: &TokenStream) -> TokenStream {
        self.sets(&links.each_ref().map(|links| links.origins.clone()), side)
    }

    /// An `rt::Links`.
    pub(super) fn links(&mut self, links: &Sided<Links>, side: &TokenStream) -> TokenStream {
        let values = links.each_ref().map(|links| {
            let [origins, numbers, routes] = [&links.origins, &links.numbers, &links.routes].map(|t| self.bytes(t));
            quote!(rt::Links { origins: rt::Sets(#origins), numbers: #numbers, routes: rt::Sets(#routes) })
        });
        self.constant("links", quote!(rt::Links<WORDS>), values, side)
    }

    /// The pieces of these kinds, of both sides.
    pub(super) fn kinds(&self, kinds: KindSet) -> Code {
        let all = self.plan.model.all_kinds();
        let each = |kinds: KindSet| {
            union(kinds.iter().map(|kind| self.names.kind(kind)).map(|kind| Code::new(quote!(p.kind(#kind)))))
        };
        let others = all.without(kinds);
        match each(others) {
            _ if others.is_empty() => Code::new(quote!(p.occupied())),
            rest if others.iter().count() + 1 < kinds.iter().count() => Code::new(quote!(p.occupied() & !#rest)),
            _ => each(kinds),
        }
    }

    /// The value that `side` has, of a constant that is declared once for all its uses.
    pub(super) fn constant(
        &mut self,
        hint: &str,
        ty: TokenStream,
        values: Sided<TokenStream>,
        side: &TokenStream,
    ) -> TokenStream {
        let [first, second] = values;
        let is_shared = first.to_string() == second.to_string();
        let (ty, value) = if is_shared { (ty, first) } else { (quote!([#ty; 2]), quote!([#first, #second])) };
        let name = self.known.entry(value.to_string()).or_insert_with(|| {
            let name = self.names.constant(hint);
            self.constants.push(quote!(const #name: #ty = #value;));
            name
        });
        if is_shared { quote!(#name) } else { quote!(#name[#side.index()]) }
    }

    fn bytes(&mut self, table: &Table) -> TokenStream {
        self.tables.insert(table.name(), table.clone());
        let name = static_name(table);
        quote!(&tables::#name)
    }
}
