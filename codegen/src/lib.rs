//! The emitter: it spells a plan out as Rust, and formats it. A build script calls this through `qigen-build`.
//!
//! A generated module has this shape. The comments name the file here that writes each part, and
//! `qigen compile chess --no-tables` prints a whole one.
//!
//! ```text
//! pub struct Rules;                         // interface.rs
//! impl qigen_runtime::Rules for Rules { .. }
//!
//! pub(crate) mod generator {
//!     pub mod kinds { .. }                  // entries.rs: constants and types,
//!     fn list(..)  fn count(..)             //   and the choice of a path for the processor
//!     fn playable(..)                       // turn.rs: second actions and compulsions
//!     fn generate(..)                       // generator.rs: a block for each group of moves
//!     fn add_pinned(..)                     // pinned.rs
//!     fn safety(..)  fn attackers(..)       // legality.rs
//!     fn play(..)                           // play.rs
//!     const ..  fn ..                       // tables.rs, reach.rs, expr.rs: zones, tables, movements, routines
//! }
//!
//! mod tables { .. }                         // the tables' bytes, which the games of a build share
//! ```
//!
//! Generated code is written once, for a `side` that is a parameter. The fast entry points pass a constant, so the
//! optimiser makes a copy for each side. Throughout it, `p` is the state, and `origin` and `target` the move in hand.
//! The fragments pass values to one another in such variables, so each emitting function names those that it sets.
//!
//! A constant or a function is declared, and named, when it is first used. So the order in which fragments are built
//! shows in the output.
//!
//! No text from a rule file reaches the output but as a string literal, or as a name that `names.rs` has made safe.
//!
//! This crate serves qigen's other crates, and all of it may change in any release.

#![doc(hidden)]
#![warn(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

mod entries;
mod expr;
mod generator;
mod interface;
mod legality;
mod names;
mod pinned;
mod play;
mod reach;
mod tables;
mod turn;

use std::collections::{BTreeMap, HashMap};

use proc_macro2::{Ident, Literal, TokenStream};
use qigen_plan::{Plan, Table};
use quote::{format_ident, quote};
use syn::visit_mut::VisitMut;

use self::names::Names;
pub use self::names::module_names;

/// One game's generated code, which expects the [`index`] as its parent module.
pub struct Module {
    /// The game's public items, its description and its endings.
    interface: String,
    /// The inner module that lists, validates and plays the moves. Games that differ only in their setups or their
    /// endings have the same one.
    pub generator: String,
    /// The tables that the code reads, by name.
    pub tables: BTreeMap<String, Table>,
}

/// One game's code while it is written. Each file of this crate adds the methods for its part.
struct Emitter<'a> {
    plan: &'a Plan,
    names: Names,
    /// The name of each value of the plan that has been declared, by its identity.
    declared: HashMap<usize, Ident>,
    /// The declarations that have not yet been put in a module.
    declarations: Vec<TokenStream>,
    tables: BTreeMap<String, Table>,
}

/// The two parts of a [`Module`] as tokens, and its tables.
struct Items {
    interface: TokenStream,
    generator: TokenStream,
    tables: BTreeMap<String, Table>,
}

/// One game as a module of a build.
pub fn module(plan: &Plan) -> Module {
    let Items { interface, generator, tables } = items(plan);
    let interface = format(quote! { use super::__tables as tables; #interface });
    Module {
        interface: format!("{}\n{interface}", heading(plan.description.name())),
        generator: format(generator),
        tables,
    }
}

impl Module {
    /// The module's text.
    pub fn rust(&self) -> String {
        format!("{}\n{}", self.interface, self.generator)
    }

    /// The module's text if it borrows the generator of a sibling module, which must be equal to its own.
    pub fn rust_borrowing(&self, sibling: &str) -> String {
        format!("{}\nuse super::{sibling}::generator;\n", self.interface)
    }
}

/// One game as a file that needs only `qigen-runtime`. Without its tables it is for reading only.
pub fn standalone(plan: &Plan, with_tables: bool) -> String {
    let Items { interface, generator, tables } = items(plan);
    let allowance = allow_lints();
    let needs = format!(
        "// It needs `qigen-runtime = \"={}\"`. For any other version, generate it again.\n",
        env!("CARGO_PKG_VERSION")
    );
    let mut rust = format(quote! { #![#allowance] #interface #generator });
    if with_tables {
        let tables: String = tables.values().map(table_with_bytes).collect();
        rust += &format!("mod tables {{\n{tables}}}\n");
    }
    format!("{}{needs}\n{rust}", heading(plan.description.name()))
}

/// The text of a table's `static`, with its bytes as a literal.
///
/// The bytes are put in after formatting, since to parse them would take longer than all the rest.
fn table_with_bytes(table: &Table) -> String {
    let item = format(table_item(table, quote!(BYTES)));
    item.replace("BYTES", &Literal::byte_string(table.bytes()).to_string())
}

/// The file that gathers a build's games, each of which is in `games/MODULE.rs` beside it, and their tables, each in
/// `tables/NAME.bin`.
pub fn index(games: &[&str], tables: &BTreeMap<String, Table>) -> String {
    let modules: Vec<Ident> = module_names(games).iter().map(|module| format_ident!("{module}")).collect();
    let files = modules.iter().map(|module| format!("games/{module}.rs"));
    let docs = games.iter().map(|game| format!(" The generated rules of `{game}`."));
    let tables = tables.values().map(|table| {
        let file = format!("tables/{}.bin", table.name());
        table_item(table, quote!(include_bytes!(#file)))
    });
    let allowance = allow_lints();
    let items = quote! {
        #(#[doc = #docs] #[#allowance] pub mod #modules { include!(#files); })*

        /// The name of each game, in order.
        #[#allowance]
        pub const NAMES: &[&str] = &[#(#games),*];

        /// The game of this name, behind a type that is the same for all.
        #[#allowance]
        pub fn by_name(name: &str) -> Option<::qigen_runtime::Variant> {
            match name {
                #(#games => Some(::qigen_runtime::Variant::new(#modules::Rules)),)*
                _ => None,
            }
        }

        mod __tables { #(#tables)* }
    };
    format!("{}\n{}", heading("the rule files"), format(items))
}

/// Emits all of a game's code.
fn items(plan: &Plan) -> Items {
    let names = Names::new(plan);
    let mut emitter =
        Emitter { plan, names, declared: HashMap::new(), declarations: Vec::new(), tables: BTreeMap::new() };
    let sections =
        [emitter.types(), emitter.entries(), emitter.turn(), emitter.generator(), emitter.legality(), emitter.play()];
    let declarations = std::mem::take(&mut emitter.declarations);
    let generator = quote! {
        pub(crate) mod generator {
            use super::tables;
            #(#sections)*
            #(#declarations)*
        }
    };
    // What only the interface uses is declared outside the generator, so that games can share that.
    let interface = emitter.interface();
    let declarations = emitter.declarations;
    Items { interface: quote!(#interface #(#declarations)*), generator, tables: emitter.tables }
}

/// Emits a table's `static`, given an expression for a reference to its bytes.
fn table_item(table: &Table, bytes: TokenStream) -> TokenStream {
    let name = tables::static_name(table);
    let length = Literal::usize_unsuffixed(table.bytes().len());
    quote! {
        pub(super) static #name: ::qigen_runtime::internal::Aligned<[u8; #length]> =
            ::qigen_runtime::internal::Aligned(*#bytes);
    }
}

/// Emits the attribute that silences lints. The same functions are written for every game, whether or not it needs each
/// parameter.
fn allow_lints() -> TokenStream {
    quote!(allow(unused, clippy::all, clippy::pedantic))
}

/// The comment that opens a generated file.
fn heading(source: &str) -> String {
    format!("// Generated by qigen from {source}. Do not edit.\n")
}

/// The items as formatted Rust.
fn format(items: TokenStream) -> String {
    let mut file: syn::File = syn::parse2(items).expect("the emitter writes whole items");
    Ungroup.visit_file_mut(&mut file);
    prettyplease::unparse(&file)
}

/// Takes the invisible brackets off each expression. Through them the formatter misjudges which parentheses it needs,
/// and writes `!(a == b) && c` without any.
struct Ungroup;

impl VisitMut for Ungroup {
    fn visit_expr_mut(&mut self, expr: &mut syn::Expr) {
        while let syn::Expr::Group(group) = expr {
            *expr = std::mem::replace(&mut *group.expr, syn::Expr::PLACEHOLDER);
        }
        syn::visit_mut::visit_expr_mut(self, expr);
    }
}
