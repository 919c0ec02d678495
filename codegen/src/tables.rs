//! The constants through which generated code reads its zones and tables. Each is declared when it is first used.

use proc_macro2::{Ident, TokenStream};
use qigen_plan::{Fans, Indices, Links, Lookup, Named, Sets, Sided, Table, Walk, Zone};
use qigen_runtime::SquareSet;
use quote::{format_ident, quote};

use crate::Emitter;
use crate::expr::{Code, literal};

/// The name of the `static` that holds a table's bytes. It comes from their hash, so equal tables share it.
pub fn static_name(table: &Table) -> Ident {
    format_ident!("T{}", table.name().to_ascii_uppercase())
}

impl Emitter<'_> {
    /// Emits a zone's `Set`, as `side` has it.
    pub fn zone(&mut self, zone: &Zone) -> Code {
        if **zone == [self.plan.board; 2] {
            return Code::new(quote!(BOARD));
        }
        Code::new(self.constant(zone, quote!(Set), &quote!(side), |this, &squares| this.set_literal(squares)))
    }

    /// Emits the `rt::Sets` of the given side: a set for each square.
    pub fn sets(&mut self, sets: &Sets, side: &TokenStream) -> TokenStream {
        self.constant(sets, quote!(rt::Sets<'static, WORDS>), side, Self::sets_reader)
    }

    /// Emits the `rt::Lookup` of the given side: targets by origin and occupancy.
    pub fn lookup(&mut self, lookup: &Named<Sided<Lookup>>, side: &TokenStream) -> TokenStream {
        self.constant(lookup, quote!(rt::Lookup<'static, WORDS>), side, |this, tables| {
            let Indices { masks, factors, terms } = &tables.rows;
            let masks = this.bytes(masks);
            let factors = this.bytes(factors);
            let terms = literal(*terms);
            let targets = this.sets_reader(&tables.targets);
            quote!(rt::Lookup { rows: rt::Indices { masks: #masks, factors: #factors, terms: #terms }, targets: #targets })
        })
    }

    /// Emits the `rt::Fans` of `side`, by which a piece's moves are written several at a time.
    pub fn fans(&mut self, fans: &Named<Sided<Fans>>) -> TokenStream {
        self.constant(fans, quote!(rt::Fans<'static, WORDS>), &quote!(side), |this, fans| {
            let rows = this.bytes(&fans.rows);
            let blades = literal(fans.blades);
            quote!(rt::Fans { rows: #rows, blades: #blades })
        })
    }

    /// Emits the `rt::Walk` of the given side: the routes from each origin, to be followed one by one.
    pub fn walk(&mut self, walk: &Named<Sided<Walk>>, side: &TokenStream) -> TokenStream {
        self.constant(walk, quote!(rt::Walk<'static, WORDS>), side, |this, tables| {
            let offsets = this.bytes(&tables.offsets);
            let routes = this.sets_reader(&tables.routes);
            quote!(rt::Walk { offsets: #offsets, routes: #routes })
        })
    }

    /// Emits the `rt::Links` of the given side: the origins of each target, and the route from each.
    pub fn links(&mut self, links: &Named<Sided<Links>>, side: &TokenStream) -> TokenStream {
        self.constant(links, quote!(rt::Links<'static, WORDS>), side, |this, tables| {
            let origins = this.sets_reader(&tables.origins);
            let routes = this.sets_reader(&tables.routes);
            let numbers = this.bytes(&tables.numbers);
            quote!(rt::Links { origins: #origins, numbers: #numbers, routes: #routes })
        })
    }

    /// Emits a table's bytes as a `&'static [u8]`, and notes that the module needs the table.
    pub fn bytes(&mut self, table: &Table) -> TokenStream {
        self.tables.insert(table.name(), table.clone());
        let name = static_name(table);
        quote!(&tables::#name.0)
    }

    /// Emits a constant `Set`, word by word.
    pub fn set_literal(&self, squares: SquareSet) -> TokenStream {
        let hex = |word: u64| syn::LitInt::new(&format!("{word:#x}"), proc_macro2::Span::call_site()).token();
        let words = squares.words().into_iter().take(self.plan.sizes.words).map(hex);
        quote!(Set::from_words([#(#words),*]))
    }

    /// The name of a function for some value of the plan. `define` is given the name, the first time.
    pub fn function<T>(&mut self, value: &Named<T>, define: impl FnOnce(&mut Self, &Ident) -> TokenStream) -> Ident {
        if let Some(name) = self.declared.get(&value.identity()) {
            return name.clone();
        }
        let name = self.names.function(value.name());
        let definition = define(self, &name);
        self.declare(value, name, definition)
    }

    /// Emits the value that `side` has of a constant, which is an array only if the sides' values differ.
    ///
    /// The first use declares the constant, with the type `ty` and the values that `spell` emits.
    fn constant<T: PartialEq>(
        &mut self,
        values: &Named<Sided<T>>,
        ty: TokenStream,
        side: &TokenStream,
        spell: impl Fn(&mut Self, &T) -> TokenStream,
    ) -> TokenStream {
        let is_shared = values[0] == values[1];
        let name = self.declared.get(&values.identity()).cloned().unwrap_or_else(|| {
            let name = self.names.constant(values.name());
            let [first, second] = values.each_ref().map(|value| spell(self, value));
            let (ty, value) = if is_shared { (ty, first) } else { (quote!([#ty; 2]), quote!([#first, #second])) };
            self.declare(values, name.clone(), quote!(pub(crate) const #name: #ty = #value;))
        });
        if is_shared { quote!(#name) } else { quote!(#name[#side.index()]) }
    }

    /// Queues the declaration of a value, and notes its name for later uses.
    fn declare<T>(&mut self, value: &Named<T>, name: Ident, declaration: TokenStream) -> Ident {
        self.declarations.push(declaration);
        self.declared.insert(value.identity(), name.clone());
        name
    }

    fn sets_reader(&mut self, table: &Table) -> TokenStream {
        let bytes = self.bytes(table);
        quote!(rt::Sets(#bytes))
    }
}
